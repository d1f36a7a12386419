"""What stands on the map, and the marks that go with it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from rulesbook.core import Hex
from rulesbook.core.events import Event
from rulesbook.core.hexes import DIRECTIONS
from rulesbook.galleons.altitudes import ALTITUDES, INITIALS
from rulesbook.galleons.battle.bombing import city_targets
from rulesbook.galleons.battle.courses import Helm
from rulesbook.galleons.battle.crew import headcount
from rulesbook.galleons.battle.plotting import plot_helms
from rulesbook.galleons.battle.ships import SHIP, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.battle.torpedoes import RUN
from rulesbook.galleons.battle.victory import RUIN
from rulesbook.galleons.boards.sheet import condition
from rulesbook.galleons.boards.silhouettes import MINE, TORPEDO, silhouette
from rulesbook.galleons.boards.terrain import rubble
from rulesbook.tabletop import Disc, Line, Piece, Point, Shape, Text

Colours = Mapping[str, str]
FIRE = "light-dark(#d23b22,#ff7a5c)"
SAFE = "light-dark(#0b7d55,#45d3a0)"


def _health(unit: Ship) -> float | None:
    if unit.kind == SHIP:
        return 1 - unit.hull_hits / (unit.top * unit.size)
    men = headcount(unit.complement)
    return unit.men / men if unit.men < men else None


def _label(unit: Ship) -> str:
    """Her name, and a word on what is most afoot."""
    afoot = {
        "boarded": unit.boarders,
        "grappled": unit.lashed,
        "stunned": unit.stunned,
        f"will {unit.intent}": unit.intent,
        "towing": unit.tow,
        "in tow": unit.tug,
        "drogues down": unit.drogues_down,
        "mines up": unit.mines_up,
    }
    return next((f"{unit.name}: {word}" for word, holds in afoot.items() if holds), unit.name)


def piece_of(view: Battle, unit: Ship, colours: Colours, is_named: bool = True) -> Piece:
    is_ship, height = unit.kind == SHIP, unit.altitude - view.chart.heights[unit.hex]
    facing = [f"facing {DIRECTIONS[unit.facing]}"] * is_ship
    return Piece(
        unit.name,
        unit.hex.centre,
        silhouette(unit),
        colours[unit.side],
        60 * unit.facing * is_ship,
        _label(unit) if is_named else "",
        INITIALS[unit.altitude] if is_ship or height else "",
        _health(unit),
        min(1.25, 0.98 + 0.035 * unit.size) if is_ship else 0.66,
        2 * height,
        is_faint=unit.struck,
        is_burning=bool(unit.fire),
        told=", ".join([unit.side, f"hex {unit.hex}", ALTITUDES[unit.altitude], *facing, *condition(unit)]),
    )


def devices(view: Battle, colours: Colours) -> Iterator[Piece]:
    badged = {mine: name for name, mine in view.moorings.items()}  # one badge does for all that are moored alike
    for name, (side, place, altitude) in view.moorings.items():
        badge, told = INITIALS[altitude] * (name in badged.values()), f"hex {place}, {ALTITUDES[altitude]}"
        yield Piece(name, place.centre, MINE, colours[side], badge=badge, size=0.5, told=told)
    for name, it in view.torpedoes.items():
        badge = INITIALS[it.altitude]
        yield Piece(name, it.hex.centre, TORPEDO, colours[it.side], 60 * it.facing, name, badge, size=0.7)


def path_of(helms: Sequence[Helm]) -> list[Point]:
    return [place.centre for place, _ in groupby(helm.hex for helm in helms)]


def wakes(view: Battle, events: Sequence[Event], colours: Colours) -> list[Line]:
    """Each ship's last move, and the shots since anyone last moved."""
    ends: dict[str, list[Hex]] = {}
    shots: dict[tuple[str, str], None] = {}
    for event in events:
        if event.kind == "sighting":  # what came before was another battle of the campaign
            ends, shots = {}, {}
        elif event.kind == "move" and event.shows:
            ends.setdefault(event.shows["ship"], []).append(Hex(*event.shows["to"]))
            shots.clear()
        elif event.kind == "shot" and event.shows:
            shots[event.shows["by"], event.shows["at"]] = None
    units, lines = view.units, []
    for name, places in ends.items():
        if name in units and (before := [place for place in places[-2:] if place != units[name].hex]):
            lines.append(Line([before[-1].centre, units[name].hex.centre], colours[units[name].side], 5, 0.14))
    pairs = ((units[by].hex.centre, units[at].hex.centre) for by, at in shots if by in units and at in units)
    return lines + [Line(pair, FIRE, 1, 0.3) for pair in pairs]


def standing_marks(view: Battle, events: Sequence[Event], colours: Colours) -> Iterator[Shape]:
    """Those that do not depend on the piece in hand."""
    city = city_targets(view, view.sides[0])
    yield from rubble([place for name, place in city.items() if view.ruin[name] >= RUIN])
    for name, place in city.items():
        if 0 < view.ruin[name] < RUIN:
            yield Text(place.centre, f"{view.ruin[name]}/{RUIN}", FIRE, 10, shift=(0, 16), is_bold=True)
    yield from wakes(view, events, colours)
    for it in view.torpedoes.values():
        yield Line([it.hex.centre, it.hex.step(it.facing, it.run or RUN).centre], FIRE, 1.2, 0.6, True, True)
    for name in view.plots if view.job.step in ("plot", "initiative") else ():
        yield Line(path_of(plot_helms(view, view.units[name])), colours[view.units[name].side], 2, 0.8, True, True)
    for unit in view.units.values():
        if unit.lashed or unit.tow:
            yield Disc(unit.hex.centre, 0.66, edge=colours[unit.side], width=2, is_dashed=True)
