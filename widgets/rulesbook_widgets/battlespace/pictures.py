"""A battle as a picture for the shared hex map."""

from collections.abc import Iterable, Iterator, Mapping

from rulesbook.battlespace.battle.courses import Course
from rulesbook.battlespace.battle.maneuvers import hexes_left
from rulesbook.battlespace.battle.planet import GROUND, INTERFACE
from rulesbook.battlespace.battle.sight import bands, sight
from rulesbook.battlespace.battle.state import Battle, Unit
from rulesbook.battlespace.craft.design import RANGES
from rulesbook.core.hexes import Hex
from rulesbook.tabletop.colours import GREEN, PINK, RED, SKY, YELLOW, livery
from rulesbook_widgets.hexes.live_map import NIGHT, Area, Counter, Picture, Track, Window

BAND_COLOURS = (YELLOW, GREEN, SKY, PINK)
_BADGES = {
    "fighter": "F", "shuttle": "s", "spheroid": "D", "aerodyne": "A", "jumpship": "J", "warship": "W", "station": "S",
    "escape pod": "p", "lifeboat": "l", "mech": "M", "battle armor": "e", "ground base": "B",
}  # fmt: skip


def window_on(battle: Battle, last: Window | None, aspect: float, also: Iterable[Hex] = ()) -> Window:
    """A planet is seen whole, from the side. In open space the window follows the units."""
    if battle.gravity:
        return Window(0, 0, battle.columns, battle.rows, is_sideways=True)
    places = [*(unit.hex for unit in battle.units.values()), *also]
    found = Window.around(places, last, least=16, most=battle.rows + 2, aspect=aspect)

    def clamped(start: int, span: int, size: int) -> int:
        return (size - span) // 2 if span > size + 2 else min(max(start, -1), size + 1 - span)

    column, row = clamped(found.column, found.columns, battle.columns), clamped(found.row, found.rows, battle.rows)
    return found._replace(column=column, row=row)


def _terrain(battle: Battle, window: Window) -> list[Area]:
    hexes = window.hexes
    areas = [
        Area([place for place in hexes if not battle.holds(place)], "#3a3f4a", "off the map"),
        Area(battle.asteroids, "#8c7355", "asteroid"),
    ]
    if battle.has_air:
        areas += [
            Area([place for place in hexes if place.q == INTERFACE], "#4a3a6a", "interface"),
            Area([place for place in hexes if GROUND < place.q < INTERFACE], "#1d3d5c", "atmosphere, rows 1 to 4"),
        ]
    if battle.gravity:
        areas.append(Area([x for x in hexes if x.q == GROUND], "#5c5850" if battle.airless else "#3f5a2a", "ground"))
    return [area for area in areas if area.hexes]


def _counter(battle: Battle, unit: Unit, selected: str | None) -> Counter:
    craft = unit.craft
    notes = {"(rolled)": unit.rolled, "(loose)": unit.loose, "(!)": unit.out_of_control}
    return Counter(
        unit.name,
        unit.hex,
        battle.sides.index(unit.side),
        None if unit.is_ground_target else unit.facing,
        " ".join([unit.name, *(note for note, is_so in notes.items() if is_so)]),
        str(craft.fighters or _BADGES[craft.design.kind]),
        1.2 if craft.design.is_large else 1 if craft.design.sheet else 0.85,
        is_faint=unit.abandoned or (bool(craft.design.bays) and not craft.working_bays),
        is_selected=unit.name == selected,
    )


def _tracks(battle: Battle) -> Iterator[Track]:
    mover = battle.active if battle.move else None
    for unit in battle.units.values():
        if unit.place != "flying":
            continue
        colour = livery(battle.sides.index(unit.side)).colour
        yield Track(unit.trail, colour, has_arrow=False, is_faint=unit is not mover)
        if mover and battle.move and unit is mover:
            yield Track([unit.hex, unit.hex.step(unit.heading, hexes_left(unit, battle.move))], name="if it coasts")
        else:
            ahead = unit.hex.step(unit.heading, unit.velocity + unit.speed_change)
            yield Track([unit.hex, ahead], colour, is_faint=True)
    for attacker, target in dict.fromkeys((attack.attacker, attack.target) for attack in battle.attacks):
        yield Track([battle.units[attacker].hex, battle.units[target].hex], RED, "declared fire")


def move_tints(mover: Unit, ends: Mapping[Hex, Course]) -> list[Area]:
    """Where the moving unit can end its move."""
    safe = mover.craft.safe_thrust
    return [
        Area([place for place, course in ends.items() if course.spent <= safe], GREEN, "within Safe Thrust"),
        Area([place for place, course in ends.items() if course.spent > safe], RED, "overthrust"),
    ]


def arc_tints(battle: Battle, unit: Unit, bays: Iterable[int], window: Window) -> list[Area]:
    """The hexes that those bays reach, by range."""
    reach: dict[str, int] = {}
    for bay in (unit.craft.design.bays[place] for place in bays):
        reach[bay.arc] = max(reach.get(bay.arc, 0), sum(map(bool, bay.factors)))
    by_band: list[list[Hex]] = [[] for _ in RANGES]
    brackets = bands()
    for place in window.hexes:
        if 0 < unit.hex.distance(place) < len(brackets) and battle.holds(place):
            seen = sight(battle, unit, unit._replace(hex=place))
            if seen.range is not None and seen.range < len(brackets) and not seen.is_blocked:
                band = brackets[seen.range]
                if any(band < reach.get(arc, 0) for arc in seen.arcs):
                    by_band[band].append(place)
    return [Area(*area) for area in zip(by_band, BAND_COLOURS, RANGES, strict=True)]


def picture(battle: Battle, window: Window, selected: str | None = None, tints: Iterable[Area] = ()) -> Picture:
    counters = [_counter(battle, unit, selected) for unit in battle.units.values() if unit.place != "aboard"]
    counters += [Counter(i, wreck.hex, None, label="debris", size=0.6) for i, wreck in enumerate(battle.debris)]
    return Picture(
        window,
        counters,
        _terrain(battle, window),
        [area for area in tints if area.hexes],
        list(_tracks(battle)),
        sides=battle.sides,
        ground=NIGHT,
        title=battle.title,
    )
