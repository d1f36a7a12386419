"""The chapters' diagrams of a fleet battle. Each is a position that the engine has set up, and asks it the rule."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from rulesbook.battlespace.battle import gunnery, planet, sight
from rulesbook.battlespace.battle.move_orders import EndMove, Fly
from rulesbook.battlespace.battle.state import Attack, Battle, Options
from rulesbook.battlespace.boards.battle import picture
from rulesbook.battlespace.boards.battle.moving import outlook
from rulesbook.battlespace.boards.battle.picture import BAND_COLOURS, FIRE
from rulesbook.battlespace.boards.battle.scenery import arrow, at, grid_of
from rulesbook.battlespace.craft.damage import ANGLES
from rulesbook.battlespace.craft.design import RANGES
from rulesbook.battlespace.rules import BATTLE
from rulesbook.battlespace.scenarios.setup import Placement, scenario, unit
from rulesbook.battlespace.scenarios.shipped import SCENARIOS
from rulesbook.core import Hex
from rulesbook.core.hexes import DIRECTIONS
from rulesbook.tabletop import Bead, Line, Pane, Patch, Point, Shape, Text, box_around, towards, wedge
from rulesbook.tabletop.colours import side_colours
from rulesbook.tabletop.diagram import Diagram, flow
from rulesbook.tabletop.hexes import borders, bounds_of

_MIDDLE, _AWAY = Hex.at(20, 13), Hex.at(43, 0)
_BLUE, _AMBER, _BEAD = "#4fa8f0", "#e8c53a", "#9a5b00"
_FACING_COLOURS = (*BAND_COLOURS, "#e69f00", "#b9c2d0")
Forces = Placement | Sequence[Placement]


def _battle(blue: Forces, red: Forces = (), **rest: Any) -> Battle:
    """With no Red units, one stands out of sight."""
    away = unit("Leopard", (19, 37) if rest.get("gravity") else _AWAY, name="Elsewhere")
    return BATTLE.start(scenario({"Blue": blue, "Red": red or away}, **rest), Options())


def _pane(battle: Battle, title: str, seen: Iterable[Point], marks: Iterable[Shape] = (), named: bool = False) -> Pane:
    shown = picture.pane(battle, side_colours(battle.sides))
    pieces = [it._replace(label=it.label * named, health=None) for it in shown.pieces if it.key != "Elsewhere"]
    return shown._replace(
        title=title,
        focus=box_around(seen),
        bounds=None,
        ground=shown.ground._replace(has_stars=False),
        scenery=shown.scenery if battle.gravity or battle.asteroids else (grid_of(battle),),
        marks=[*marks, *shown.marks],
        pieces=pieces,
        scales=(0, 60),
    )


def _centres(places: Iterable[Hex]) -> list[Point]:
    return [place.centre for place in places]


def _tint(battle: Battle, places: Iterable[Hex], colour: str = _BLUE) -> Shape:
    return Patch(borders(places, bool(battle.gravity)), colour, 0.3, colour)


def _shot(start: Point, end: Point) -> Shape:
    short = end[0] + 0.12 * (start[0] - end[0]), end[1] + 0.12 * (start[1] - end[1])
    return Line([start, short], FIRE, 2, has_arrow=True)


def counter() -> Diagram:
    """What a counter shows, and how the hexes round it are numbered."""
    battle = _battle(unit("Union", here := Hex.at(7, 12), "north-east", 2))
    ring = [here.step(way) for way in range(6)]
    numbers = [Text(place.centre, str(place), size=10, shift=(0, 8)) for place in ring]
    ways = [Text(place.centre, arrow(battle, way), size=14, shift=(0, -7)) for way, place in enumerate(ring)]
    told = [
        Text(here.step(1, 2).centre, "where it will coast", size=12, anchor="start", shift=(10, 0)),
        Text(here.step(4).centre, "the white tip is the nose", size=12, anchor="end", shift=(-36, -30)),
        Text(here.step(4).centre, "v2 is velocity 2", size=12, anchor="end", shift=(-36, -12)),
    ]
    title = f"A ship in hex {here}, facing {DIRECTIONS[1]}"
    return Diagram(_pane(battle, title, _centres([*ring, here.step(1, 2)]), [*numbers, *ways, *told]), size=(560, 260))


def set_up(name: str) -> Diagram:
    """A scenario's whole map, with each unit's hex."""
    battle = BATTLE.start(SCENARIOS[name], Options())
    marks = [
        Text(at(battle, it.hex), f"{it.name}: {it.hex}, {DIRECTIONS[it.facing]}", size=12, shift=(0, 28), is_bold=True)
        for it in battle.units.values()
    ]
    last = battle.columns - 1, battle.rows - 1
    corners = [Hex.at(column, row) for column in (0, last[0]) for row in (0, last[1])]
    marks += [Text(at(battle, place), str(place), size=10) for place in corners]
    left, bottom, right, top = bounds_of(grid_of(battle))
    title = f"{battle.columns} columns and {battle.rows} rows"
    return Diagram(_pane(battle, title, [(left + 1, bottom + 1), (right - 1, top - 1)], marks), size=(680, 480))


def order_of_moves() -> Diagram:
    """Blue has lost the Initiative."""
    fleets = (("Shilone", "Union", "Union", "Leopard", "Lola III"), ("Stuka", "Union", "Leopard", "Aegis"))
    blue, red = (
        [unit(craft, (12 + 4 * n, row), way, name=f"{way} {n}") for n, craft in enumerate(fleet[::-1])]
        for fleet, row, way in zip(fleets, (13, 10), ("north", "south"), strict=True)
    )
    battle = _battle(blue, red, begin="movement")
    units = [battle.units[name] for name in battle.queue]
    marks: list[Shape] = [Bead(towards(it.hex.centre, 270, 1), str(n), _BEAD) for n, it in enumerate(units, 1)]
    marks += [Text(it.hex.centre, it.craft.design.name, shift=(0, 30)) for it in units]
    title = "Blue has lost the Initiative: the order of moves"
    seen = [towards(it.hex.centre, way, 0.9) for it in units for way in (0, 270)]
    return Diagram(_pane(battle, title, seen, marks), size=(680, 250))


def three_parts() -> Diagram:
    """One move, a part at a time."""
    start = _battle(unit("Leopard", _MIDDLE, "north", 3), begin="movement")
    parts = (("1. Slow from 3 to 2", "-1"), ("2. Fly 2, turning once", "-1 F R F"), ("3. Speed up to 4", "-1 F R F +2"))
    panes, seen = [], _centres([_MIDDLE, _MIDDLE.step(0).step(1, 5)])
    for title, route in parts:
        after = start.copy()
        after.put(flown := outlook(start, (Fly(route),)).unit)
        after.move = None
        if "F" not in route:
            after.put(flown.but(hex=_MIDDLE, trail=()))
        told = Text(_MIDDLE.step(2, 3).step(0).centre, f"{flown.spent} thrust so far", _AMBER, 12, shift=(0, 8))
        panes.append(_pane(after, title, seen, [Line(_centres(after.active.trail), _BLUE, 3), told]))
    return Diagram(*panes, size=(236, 220))


def arcs(craft: str, *only: str) -> Diagram:
    """Each of a craft's arcs, or `only` these, as far as three hexes."""
    battle = _battle(unit(craft, _MIDDLE))
    ship, near = battle.units[craft], [place for place in _MIDDLE.within(3) if place != _MIDDLE]
    bearing = {place: sight.sight(battle, ship, ship.but(hex=place)).arcs for place in near}
    covered = {arc: [place for place in near if arc in bearing[place]] for arc in only or ship.craft.design.arcs}
    seen = _centres(_MIDDLE.step(way, 3) for way in range(6))
    panes = (_pane(battle, arc.capitalize(), seen, [_tint(battle, places)]) for arc, places in covered.items())
    return Diagram(*panes, size=(236, 200))


def bays_bearing(*crafts: str) -> Diagram:
    """How many bays can fire into each hex."""
    panes = []
    for craft in crafts:
        battle = _battle(unit(craft, _MIDDLE))
        marks = picture.bay_counts(battle, battle.units[craft], 4)
        panes.append(_pane(battle, f"{craft}: bays that bear", _centres(_MIDDLE.within(4)), marks))
    return Diagram(*panes, size=(350, 340))


def range_bands() -> Diagram:
    """Out along a row of hexes, with the number that hits."""
    battle = _battle(unit("Union", start := Hex.at(12, 4), "right"), gravity=1, airless=True)
    marks: list[Shape] = []
    for name, colour in zip(RANGES, BAND_COLOURS, strict=True):
        spans = [hexes for hexes in range(1, len(sight.bands())) if sight.range_band(hexes) == name]
        places = [start.step(3, hexes) for hexes in spans]
        middle = at(battle, places[len(places) // 2])
        marks += [_tint(battle, places, colour), Text(middle, name, colour, 13, shift=(0, -26), is_bold=True)]
        marks += [Text(at(battle, start.step(3, hexes)), str(hexes), size=10) for hexes in spans]
        marks.append(Text(middle, f"hits on {gunnery.to_hit(spans[0]).value}", size=12, shift=(0, 26)))
    ends = [at(battle, start.step(3, hexes)) for hexes in (0, len(sight.bands()) - 1)]
    return Diagram(_pane(battle, "", ends, marks)._replace(scenery=()), size=(720, 100))


def _armor_marks(battle: Battle, name: str) -> Iterator[Shape]:
    ship, middle = battle.units[name], battle.units[name].hex.centre
    design = ship.craft.design
    colours = dict(zip(design.facings, _FACING_COLOURS, strict=False))
    for side in range(6):
        hour = sight.hour_struck(sight.sector(ship.hex, ship.facing, ship.hex.step(side), ship.rolled))
        [facing] = sight.facings_struck(design, hour)
        yield wedge(middle, 60 * side - 30, 60 * side + 30, 2.7, colours[facing], 0.28)
        yield Line([middle, towards(middle, 60 * side + 30, 2.7)], width=1, opacity=0.6, is_dashed=True)
        yield Text(towards(middle, 60 * side, 1.75), facing, size=12, is_bold=True)


def armor_clock(*crafts: str, has_modifiers: bool = False) -> Diagram:
    """Which armor is hit from each hour of the clock, and what that hour adds to the two dice of critical damage."""
    panes = []
    for craft in crafts:
        battle = _battle(unit(craft, _MIDDLE))
        marks = list(_armor_marks(battle, craft))
        for hour in range(1, 13):
            marks.append(Bead(towards(_MIDDLE.centre, 30 * hour, 2.7), str(hour), _BEAD if hour % 2 else "#2f6fb0"))
            if has_modifiers:
                dice = ", ".join(f"{ANGLES.number(hour, die):+}" for die in ("first die", "second die"))
                marks.append(Text(towards(_MIDDLE.centre, 30 * hour, 3.45), dice.replace("-", "−"), _AMBER, 12))
        seen = [towards(_MIDDLE.centre, way, 3 + 0.4 * has_modifiers) for way in (0, 90, 180, 270)]
        title = "Modifiers: first die, second die" if has_modifiers else craft
        panes.append(_pane(battle, title, seen, marks))
    return Diagram(*panes, size=(440, 400) if has_modifiers else (350, 320))


def roll_over() -> Diagram:
    panes = []
    for title, is_rolled in (("Upright", False), ("Rolled over", True)):
        battle = _battle(unit("Union", _MIDDLE))
        battle.put(battle.units["Union"].but(rolled=is_rolled))
        seen = [towards(_MIDDLE.centre, way, 2.4) for way in (0, 90, 180, 270)]
        panes.append(_pane(battle, title, seen, _armor_marks(battle, "Union")))
    return Diagram(*panes, size=(300, 240))


def shared_hex() -> Diagram:
    """A Leopard has flown into a Union's hex."""
    battle = _battle(
        unit("Leopard", _MIDDLE.step(4, 2), "north-east", 2), unit("Union", _MIDDLE, "north"), begin="movement"
    )
    after = outlook(battle, (EndMove(),)).battle
    late, early = after.units["Leopard"], after.units["Union"]
    here, there = sight.positions(late, early)
    told = f"it counts as here, at {sight.hour_of_attack(late, early)} o'clock"
    marks = [_tint(after, [here]), _shot(here.centre, there.centre)]
    marks.append(Text(here.centre, told, size=12, anchor="end", shift=(-34, -8)))
    seen = _centres([_MIDDLE.step(4, 3), _MIDDLE.step(1)])
    return Diagram(_pane(after, "The blue ship came into the hex second", seen, marks), size=(480, 200))


def dogfight() -> Diagram:
    """The Stukas keep to their target, though the escort has caught them."""
    blue = [unit("Sparrowhawk", _MIDDLE, "north", 2, "Escort"), unit("Union", _MIDDLE.step(4, 4), "south", 1)]
    battle = _battle(blue, unit("Stuka", _MIDDLE, "south-west", 2, "Stukas"))
    battle.attacks = Attack("Stukas", "Union", 0), Attack("Escort", "Stukas", 0)
    told = [f"{it.attacker} at {it.target}: {gunnery.shot(battle, it).to_hit}" for it in battle.attacks]
    marks = [Text(_MIDDLE.step(3, 3).centre, it, size=12, shift=(-50, 18 * n)) for n, it in enumerate(told)]
    seen = _centres([_MIDDLE.step(4, 4), _MIDDLE.step(3, 3), _MIDDLE.step(0), _MIDDLE.step(2, 2)])
    return Diagram(_pane(battle, "A dogfight", seen, [_tint(battle, [_MIDDLE]), *marks], True), size=(620, 270))


def the_planet() -> Diagram:
    """The rows, and the two hexes to which a ship in space may fall."""
    battle = _battle(unit("Union", here := Hex.at(8, 8), "right"), gravity=1)
    marks = [shape for way in planet.DOWNWARD for shape in picture.fall_mark(battle, here, here.step(way))]
    marks.append(Text(at(battle, here), "it falls to one of these", size=12, anchor="start", shift=(36, 28)))
    seen = [at(battle, Hex.at(*place)) for place in ((0, 2), (9, 12))]
    return Diagram(_pane(battle, "The rows, with their speed limits", seen, marks), size=(560, 380))


def battery_wedge() -> Diagram:
    """The hexes that a base on the ground can fire into."""
    battle = _battle(unit("SDS base", (0, 19)), gravity=1)
    base = battle.units["SDS base"]
    marks = picture.field_of_fire(battle, base, base.craft.working_bays)
    seen = [at(battle, Hex.at(*place)) for place in ((0, 14), (8, 24))]
    legend = list(zip(BAND_COLOURS, RANGES[:3], strict=False))
    return Diagram(_pane(battle, "A base's arc", seen, marks)._replace(legend=legend), size=(560, 360))


def point_defense() -> Diagram:
    """Missiles on their way to one ship pass beside another."""
    blue = [unit("Union", _MIDDLE, "north-east"), unit("Carrier", _MIDDLE.step(1, 3).step(0), "north-east")]
    battle = _battle(blue, unit("Leopard", _MIDDLE.step(1, 7), "south-west"))
    target, guard, attacker = (battle.units[name] for name in ("Union", "Carrier", "Leopard"))
    near = [place for place in sight.lines(attacker.hex, target.hex)[0] if place.distance(guard.hex) == 1]
    title = f"The Carrier takes {gunnery.point_defense(battle, attacker, target)} off each missile attack that passes"
    marks = [_tint(battle, near), _shot(attacker.hex.centre, target.hex.centre)]
    return Diagram(_pane(battle, title, _centres([target.hex, attacker.hex.step(0)]), marks, True), size=(560, 280))


def grappling() -> Diagram:
    """Three shuttles, each in its target's hex."""
    panes = []
    for way, velocity in (("north", 2), ("north-east", 1), ("north-east", 2)):
        battle = _battle(unit("Assault shuttle", _MIDDLE, way, velocity), unit("Union", _MIDDLE, "north-east", 2))
        shuttle, ship = battle.units["Assault shuttle"], battle.units["Union"]
        fault = "heading" if shuttle.heading != ship.heading else "velocity"
        title = "It may grapple" if shuttle.is_matched_with(ship) else f"Wrong {fault}"
        panes.append(_pane(battle, title, _centres([_MIDDLE, _MIDDLE.step(0, 2), _MIDDLE.step(1, 2)])))
    return Diagram(*panes, size=(236, 190))


def sequence_of_play() -> Diagram:
    return flow("One turn", [(step.title, step.summary) for step in BATTLE.steps if step.summary])


def kinds_of_craft() -> Diagram:
    kinds = {"Union": "spheroid", "Leopard": "aerodyne", "Invader": "JumpShip", "Aegis": "WarShip"}
    kinds |= {"Recharge station": "station", "Shilone": "fighters"}
    battle = _battle([unit(craft, (12 + 2 * place, 13)) for place, craft in enumerate(kinds)])
    places = {kind: battle.units[craft].hex.centre for craft, kind in kinds.items()}
    marks = [Text(place, kind, size=12, shift=(0, 48)) for kind, place in places.items()]
    return Diagram(_pane(battle, "", places.values(), marks), size=(640, 130))


def nose_and_heading() -> Diagram:
    """The same turn, by the basic rules and with separate facing."""
    panes = []
    for title, is_free in (("Basic rules", False), ("Separate facing", True)):
        battle = _battle(unit("Union", _MIDDLE, "north", 3), begin="movement")
        battle.options = Options(separate_facing=is_free)
        after = outlook(battle, (Fly("F3 R"),))
        seen = _centres([_MIDDLE, _MIDDLE.step(0, 6), _MIDDLE.step(0, 3).step(1, 3)])
        panes.append(_pane(after.battle, f"{title}: a right turn for {after.unit.spent} thrust", seen))
    return Diagram(*panes, size=(300, 270))
