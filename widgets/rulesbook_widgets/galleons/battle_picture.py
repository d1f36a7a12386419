"""A battle as a hex map's picture."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from rulesbook.core.events import Event
from rulesbook.core.hexes import DIRECTIONS, Hex
from rulesbook.galleons.altitudes import ALTITUDES, INITIALS
from rulesbook.galleons.battle.aspects import aspects_at, bearing
from rulesbook.galleons.battle.charts import COLUMNS, ROWS, Chart
from rulesbook.galleons.battle.ships import SHIP, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.tabletop.colours import PINK, RED, SKY, livery
from rulesbook_widgets.hexes.live_map import Area, Compass, Counter, Track, Window

CONTOURS = ("#faf5e9", "#ecd9b4", "#dcb98a", "#c4946a", "#a06f50")
WHOLE_MAP = Window(0, 0, COLUMNS, ROWS)
ASPECT = 1.15


def window_on(places: Collection[Hex], last: Window | None) -> Window:
    """A window on the fight that never looks past the map's edge."""
    if last and last != WHOLE_MAP and all(last.holds(place) for place in places):
        return last
    wanted = Window.around(places, least=13, aspect=ASPECT)
    columns, rows = wanted.columns, wanted.rows
    if rows > 17:
        return WHOLE_MAP
    return Window(max(0, min(wanted.column, COLUMNS - columns)), max(0, min(wanted.row, ROWS - rows)), columns, rows)


def terrain(chart: Chart, ruins: Sequence[Hex] = ()) -> list[Area]:
    areas = [Area(chart.canals, "#d3e4dd", "canal")] if chart.canals else []
    for height in range(1, chart.summit + 1):
        hexes = [place for place, ground in chart.heights.items() if ground == height]
        areas.append(Area(hexes, CONTOURS[height], f"land at {ALTITUDES[height]}"))
    areas += [Area(chart.city, "#cfc6d9", "city"), Area(chart.island, "#a99bbd", "island")] if chart.city else []
    areas += [Area(chart.fortress, "#6e5a55", "fortress")] if chart.fortress else []
    return [*areas, Area(ruins, "#777777", "ruins")] if ruins else areas


def short_name(name: str) -> str:
    """Enough of a name to tell ships apart, under a small counter."""
    first, *rest = name.removeprefix("Your ").removeprefix("New ").split() or [name]
    return first[:10] + (rest[-1] if rest and rest[-1].isdecimal() else "")


def counters(view: Battle, selected: Collection[str]) -> list[Counter]:
    found = [
        Counter(
            unit.name,
            unit.hex,
            view.sides.index(unit.side),
            unit.facing if unit.kind == SHIP else None,
            short_name(unit.name) if unit.kind == SHIP or unit.name in selected else "",
            INITIALS[unit.altitude],
            1 if unit.kind == SHIP else 0.7,
            unit.struck,
            unit.name in selected,
        )
        for unit in view.units.values()
    ]
    found += [Counter(key, it.hex, None, None, "", INITIALS[it.altitude], 0.5) for key, it in view.moorings.items()]
    found += [
        Counter(key, it.hex, None, it.facing, "torpedo", INITIALS[it.altitude], 0.7)
        for key, it in view.torpedoes.items()
    ]
    return found


@lru_cache(maxsize=256)
def aspect_tints(place: Hex, facing: int, reach: int) -> tuple[Area, ...]:
    """Her four aspects, out to her longest range. A hex on a dividing line has both tints."""
    hexes = [(other, aspects_at(bearing(place, facing, other))) for other in place.within(reach) if other != place]
    return tuple(
        Area([other for other, aspects in hexes if any(aspect in wanted for aspect in aspects)], colour, name)
        for name, wanted, colour in (
            ("bow and stern", ("bow", "stern"), PINK),
            ("broadsides", ("port", "starboard"), SKY),
        )
    )


def wakes(view: Battle, events: Sequence[Event]) -> list[Track]:
    """Each ship's last move, and the shots since anyone last moved."""
    ends: dict[str, list[Hex]] = {}
    shots: dict[tuple[str, str], None] = {}
    for event in events[-150:]:
        if event.kind == "move" and event.shows:
            ends.setdefault(event.shows["ship"], []).append(Hex(*event.shows["to"]))
            shots.clear()
        elif event.kind == "shot" and event.shows:
            shots[event.shows["by"], event.shows["at"]] = None
    units, tracks = view.units, []
    for name, places in ends.items():
        if name in units and (before := [place for place in places[-2:] if place != units[name].hex]):
            colour = livery(view.sides.index(units[name].side)).colour
            tracks.append(Track([before[-1], units[name].hex], colour, has_arrow=False, is_faint=True))
    lines = [[units[a].hex, units[b].hex] for a, b in shots if a in units and b in units]
    return tracks + [Track(line, RED, "fire", is_faint=True) for line in lines if line[0] != line[1]]


def wind_vane(view: Battle) -> Compass | None:
    return None if view.job.step == "wind" else Compass((view.wind + 3) % 6, "Wind")


def describe(unit: Ship) -> str:
    if unit.kind != SHIP:
        return f"{unit.name}: {ALTITUDES[unit.altitude]}, {unit.men} men"
    speed = "" if unit.design.drive == "kite" else f", speed {unit.speed}"
    hull = f"hull {unit.top * unit.size - unit.hull_hits} of {unit.top * unit.size}"
    where = f"{ALTITUDES[unit.altitude]} (ceiling {ALTITUDES[unit.ceiling]}), facing {DIRECTIONS[unit.facing]}"
    return f"{unit.name}: {where}{speed}, {hull}, {len(unit.mounted)} guns, {unit.men} men"
