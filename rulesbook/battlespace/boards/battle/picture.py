"""The units on the map, with their trails, courses and fields of fire."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from rulesbook.battlespace.battle.falling import fall_of
from rulesbook.battlespace.battle.maneuvers import hexes_left
from rulesbook.battlespace.battle.sight import SECTORS, arcs_by_sector, bands, is_blocked, sight
from rulesbook.battlespace.battle.state import Battle, Unit
from rulesbook.battlespace.boards.battle.scenery import arrow, at, bearing, grid_of, scenery
from rulesbook.battlespace.boards.silhouettes import SILHOUETTES
from rulesbook.battlespace.craft.design import GROUND_FORCES, RANGES
from rulesbook.core import Hex
from rulesbook.tabletop import SPACE, Disc, Line, Pane, Patch, Piece, Shape, Text, box_around, towards, wedge
from rulesbook.tabletop.colours import on_dark
from rulesbook.tabletop.hexes import borders, bounds_of, hexes_of

FIRE, GRAVITY, MARINES = "#ff6b57", "#c9b8ff", "#ffe27a"
BAND_COLOURS = ("#f0e442", "#2fc397", "#56b4e9", "#cc79a7")
_SIZES = {"warship": 1.45, "jumpship": 1.4, "station": 1.3, "spheroid": 1.1, "aerodyne": 1.1, "ground base": 1.1}


def piece(battle: Battle, unit: Unit, colour: str) -> Piece:
    craft, design = unit.sheet, unit.craft.design
    is_upright, velocity = design.kind in GROUND_FORCES, unit.velocity + unit.speed_change
    return Piece(
        unit.name,
        at(battle, unit.hex),
        SILHOUETTES[design.kind],
        colour,
        0 if is_upright else bearing(battle, unit.facing),
        f"{unit.name} ×{craft.fighters}" if craft.fighters else unit.name,
        "!" if unit.out_of_control else f"v{velocity}" if velocity and unit.place == "flying" else "",
        sum(craft.armor) / (sum(design.armor) or 1),
        _SIZES.get(design.kind, 0.95),
        is_faint=unit.abandoned,
        is_burning=bool(craft.marked),
        told=f"{unit.side} {design.name}, hex {unit.hex}, facing {arrow(battle, unit.facing)}, velocity {velocity}",
    )


def fall_mark(battle: Battle, start: Hex, end: Hex) -> list[Shape]:
    return [
        Line([at(battle, start), at(battle, end)], GRAVITY, 1.4, 0.9, has_arrow=True),
        Disc(at(battle, end), 0.22, edge=GRAVITY, is_dashed=True),
    ]


def _course(battle: Battle, unit: Unit, colour: str) -> Iterator[Shape]:
    """Where it has come from, and where it goes if it coasts."""
    here, is_moving = at(battle, unit.hex), battle.move and unit is battle.active
    ahead = hexes_left(unit, battle.move) if battle.move and is_moving else unit.velocity + unit.speed_change
    yield Line([at(battle, place) for place in unit.trail], colour, 4, 0.2)
    if ahead:
        yield Line([here, at(battle, unit.hex.step(unit.heading, ahead))], colour, 1.3, 0.75, True, True)
    has_moved = not (battle.move and unit.name in battle.queue) or (is_moving and not ahead)
    if has_moved and battle.order and (below := fall_of(battle, unit)):
        yield from fall_mark(battle, unit.hex, below)
    if unit.sail_out:
        sail = towards(here, bearing(battle, unit.facing + 3), 0.85)
        yield Disc(sail, 0.5, "#d9c877", 0.22, "#d9c877")
        yield Disc(sail, 0.12, edge="#d9c877")


def _marks(battle: Battle, colours: Mapping[str, str]) -> Iterator[Shape]:
    units = battle.units
    for unit in units.values():
        if unit.place == "flying":
            yield from _course(battle, unit, colours[unit.side])
    for wreck in battle.debris:
        for shard in range(7):
            yield Disc(towards(at(battle, wreck.hex), 137 * shard, 0.08 + 0.045 * shard), 0.05, "#a3abba")
    for attacker, target in dict.fromkeys((attack.attacker, attack.target) for attack in battle.attacks):
        yield Line([at(battle, units[attacker].hex), at(battle, units[target].hex)], FIRE, 1.2, 0.6)
    for boarding in battle.boardings:
        if boarding.target in units:
            yield Disc(at(battle, units[boarding.target].hex), 0.85, MARINES, 0.12, MARINES, 1.5, True)


def arc_wedge(kind: str, arc: str, ship: Piece, radius: float, is_rolled: bool = False) -> list[Shape]:
    """The directions that an arc of that kind of craft takes in."""
    covered = [arc in arcs for arcs in arcs_by_sector(kind)]
    starts = [15 * place for place in range(SECTORS) if covered[place] and not covered[place - 1]]
    width = 15 * (sum(covered) - 1)
    edges = [ship.heading + (-start - width if is_rolled else start) for start in starts]
    return [wedge(ship.at, edge, edge + width, radius, ship.colour, 0.09) for edge in edges]


def field_of_fire(battle: Battle, unit: Unit, bays: Iterable[int]) -> list[Shape]:
    """The hexes that those bays reach, by range."""
    reach: dict[str, int] = {}
    for bay in (unit.craft.design.bays[place] for place in bays):
        reach[bay.arc] = max(reach.get(bay.arc, 0), sum(map(bool, bay.factors)))
    by_band: list[list[Hex]] = [[] for _ in RANGES]
    brackets, grid = bands(), grid_of(battle)
    for place in hexes_of(grid) if reach else ():
        if 0 < unit.hex.distance(place) < len(brackets):
            seen = sight(battle, unit, unit.but(hex=place))
            if seen.range is not None and seen.range < len(brackets) and not is_blocked(battle, unit.hex, place):
                band = brackets[seen.range]
                if any(band < reach.get(arc, 0) for arc in seen.arcs):
                    by_band[band].append(place)
    tints = zip(by_band, BAND_COLOURS, strict=True)
    return [Patch(borders(places, grid.is_sideways), colour, 0.2, colour, 0.6) for places, colour in tints if places]


def bay_counts(battle: Battle, unit: Unit, radius: int) -> list[Shape]:
    """How many working bays have each hex nearby in their arcs."""
    arcs = [unit.craft.design.bays[place].arc for place in unit.craft.working_bays]
    near = {place: sight(battle, unit, unit.but(hex=place)) for place in unit.hex.within(radius) if place != unit.hex}
    counts = {place: sum(arc in seen.arcs for arc in arcs) for place, seen in near.items()}
    most, is_sideways = max(1, *counts.values()), bool(battle.gravity)
    tints = [Patch(borders([place], is_sideways), "#4fa8f0", 0.7 * count / most) for place, count in counts.items()]
    return [*tints, *(Text(at(battle, place), str(count), size=12) for place, count in counts.items())]


def pane(battle: Battle, colours: Mapping[str, str], reach: Sequence[Shape] = ()) -> Pane:
    """Until the battle begins it shows every unit, however small they then are."""
    shown = [unit for unit in battle.units.values() if unit.place != "aboard"]
    has_begun, colours = bool(battle.order), {side: on_dark(colour) for side, colour in colours.items()}
    places = [at(battle, unit.hex) for unit in shown]
    return Pane(
        "map",
        box_around([*places, *[(x, 0) for x, _ in places if battle.gravity]], 1),
        SPACE,
        scenery(battle),
        [*reach, *_marks(battle, colours)],
        pieces=[piece(battle, unit, colours[unit.side]) for unit in shown],
        scene=has_begun,
        scales=(32 if has_begun else 10, 44),
        bounds=bounds_of(grid_of(battle)),
        piece_size=0.47,
        legend=list(zip(BAND_COLOURS, RANGES, strict=True)) if reach else (),
    )
