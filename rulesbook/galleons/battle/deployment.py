"""Before the first turn: the wind, and each side's places."""

from collections import deque
from collections.abc import Collection, Sequence
from functools import cache, lru_cache, partial
from itertools import filterfalse, starmap
from typing import TypeVar

from rulesbook.core import Action, Actions, Bar, Dice, Hex, Log, Menu, Order, Step, Where, Who
from rulesbook.core.hexes import DIRECTIONS
from rulesbook.galleons.altitudes import ALTITUDES, VERY_HIGH
from rulesbook.galleons.battle.aspects import bearing
from rulesbook.galleons.battle.charts import CENTRE, EDGES, OPPOSITE, Heights, shared_hex, to_edge
from rulesbook.galleons.battle.commissioning import arm
from rulesbook.galleons.battle.offers import reused
from rulesbook.galleons.battle.orders import Listed
from rulesbook.galleons.battle.ships import BATTERY, SHIP, Ship
from rulesbook.galleons.battle.state import Battle, Mooring
from rulesbook.galleons.yard.classes import class_cells

T = TypeVar("T")
RULE = "Setting Up"
GROUNDED = ("city", "fortress")
ZONES = ("centre", *GROUNDED, "apart", "distant", "near", "edge", "mid-edge", "opposite")  # in order of set-up
_GAPS = {"apart": 4, "distant": 6, "near": 4}
_WAYS = tuple(range(6))
_ROOM = 8  # hexes between the "near" zone and leaving the map: more than any ship's move


def _edge(battle: Battle, side: str) -> str:
    if battle.zones[side] == "opposite":
        return OPPOSITE[battle.edges.get(battle.sides[0], EDGES[0])]
    return battle.edges.get(side if battle.teams[side] != battle.teams[battle.sides[0]] else battle.sides[0], EDGES[0])


@lru_cache(maxsize=1024)
def _around(centre: Hex, radius: int) -> tuple[Hex, ...]:
    return tuple(starmap(shared_hex, centre.within(radius)))


@lru_cache(maxsize=64)
def _clear_of(heights: Heights, settled: frozenset[Hex], gap: int) -> Collection[Hex]:
    clear = heights.copy()
    for centre in settled:
        for place in _around(centre, gap - 1):
            clear.pop(place, None)
    return clear.keys()


@cache
def _has_room(place: Hex) -> bool:
    return all(to_edge(place, edge) >= _ROOM for edge in EDGES)


@lru_cache(maxsize=64)
def _closing_in(heights: Heights, lowest: int, enemies: frozenset[Hex], gap: int) -> tuple[Hex, ...]:
    """The nearest hexes to the enemy in which her ships can fly, and of those the ones far from an edge."""
    clear = _clear_of(heights, enemies, gap)
    places = [place for place in clear if heights[place] < lowest] or list(clear)
    inner = list(filter(_has_room, places)) or places
    gaps = {place: min(map(place.distance, enemies)) for place in inner}
    nearest = min(gaps.values())
    return tuple(place for place in gaps if gaps[place] == nearest)


def zone(battle: Battle, side: str) -> Collection[Hex]:
    """The hexes in which `side` may set up."""
    kind, chart = battle.zones[side], battle.chart
    if kind in GROUNDED:
        return chart.city if kind == "city" else chart.fortress
    if kind == "centre":
        return [place for place in CENTRE.within(1) if place not in battle.closed]
    if kind in _GAPS:
        team, waiting = battle.teams[side], battle.waiting
        settled = frozenset([u.hex for u in battle.units.values() if u.side not in waiting and u.team != team])
        if kind == "near":
            lowest = min(unit.altitude for unit in battle.fleet(side))
            return _closing_in(chart.heights, lowest, settled, _GAPS[kind])
        return _clear_of(chart.heights, settled, _GAPS[kind])
    line = chart.edges[_edge(battle, side)]
    return line[len(line) // 3 : -(len(line) // 3)] if kind == "mid-edge" else line


def facings(battle: Battle, unit: Ship) -> tuple[int, ...]:
    if unit.kind != SHIP:
        return (0,)
    return _WAYS[: battle.wind] + _WAYS[battle.wind + 1 :] if unit.design.propulsion == "kite" else _WAYS


def altitudes(battle: Battle, name: str) -> range:
    """A moored mine floats at any height, and so does a ship whose scenario sets none."""
    if name in battle.moorings:
        return range(battle.chart.heights[battle.moorings[name].hex] + 1, VERY_HIGH + 1)
    unit = battle.units[name]
    is_free = battle.mission == "thieves" and unit.kind == SHIP
    return range(1, unit.top + 1) if is_free else range(unit.altitude, unit.altitude + 1)


@lru_cache(maxsize=256)
def _nearest_first(focus: Hex, places: tuple[Hex, ...]) -> list[Hex]:
    return sorted(places, key=focus.distance)


@lru_cache(maxsize=1024)
def _inward(place: Hex, ways: tuple[int, ...]) -> int:
    aim = CENTRE if place != CENTRE else CENTRE.step(1)
    return min(ways, key=lambda way: abs((bearing(place, way, aim) + 180) % 360 - 180))


def line_up(battle: Battle, side: str) -> None:
    """Put `side` in its usual places: spread about the middle of its zone, and facing the foe."""
    kind, room, chart = battle.zones[side], zone(battle, side), battle.chart
    if kind in _GAPS:
        focus = CENTRE.step(6 * battle.sides.index(side) // len(battle.sides) + 4, _GAPS[kind] + 1)
        places = tuple(filter(room.__contains__, _around(focus, 2))) or tuple(room)
    else:
        places = tuple(room)
        focus = places[len(places) // 2]
    if kind in ("edge", "mid-edge", "opposite"):
        battle.edges = {**battle.edges, side: _edge(battle, side)}
        places = places[len(places) // 2 % 2 :: 2] if len(battle.units) < 15 else places
    taken = {u.hex for u in battle.units.values() if u.side != side and u.side not in battle.waiting}
    for name in battle.stationed:
        taken.add(battle.units[name].hex)
    places = tuple(filterfalse(taken.__contains__, _nearest_first(focus, places))) or places
    for i, unit in enumerate(battle.fleet(side)):
        unit = battle.own(unit.name)
        if unit.name in battle.stationed:
            ways = facings(battle, unit)  # the wind may turn out to be dead ahead of a kite
            unit.facing = (
                unit.facing if unit.facing in ways or battle.job.step == Weather.name else _inward(unit.hex, ways)
            )
            continue
        unit.hex = place = places[i % len(places)]
        ground = chart.heights[place]
        unit.altitude = (
            ground if kind in GROUNDED or unit.kind == BATTERY else max(unit.altitude, min(ground + 1, unit.ceiling))
        )
        if tug := battle.units.get(unit.tug):
            unit.hex, unit.altitude = tug.hex, tug.altitude
        unit.facing = _inward(place, facings(battle, unit))
    for i, (name, mine) in enumerate(battle.moorings.items()):
        if mine.side == side:
            place = places[i % len(places)]
            height = min(VERY_HIGH, chart.heights[place] + 1 + i % 3)
            battle.moor(name, Mooring(side, place, height))


def _setting_up_order(battle: Battle) -> tuple[str, ...]:
    return tuple(sorted(battle.sides, key=lambda side: ZONES.index(battle.zones[side])))


def await_wind(battle: Battle) -> None:
    """Line every side up, so that there is something to look at, and ask for the first roll."""
    battle.waiting = _setting_up_order(battle)
    while battle.waiting:
        line_up(battle, battle.side)
        battle.finish()
    battle.waiting = battle.sides[:1]


class RollWind(Order[Battle]):
    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        die = dice.roll("the wind")
        battle.wind = die - 1
        log.add("Wind Direction", "A {}: the wind blows from the {}.", die, DIRECTIONS[battle.wind])
        battle.finish()

    def __str__(self) -> str:
        return "Roll for the wind"


class Place(Order[Battle]):
    """Move one ship, battery, party or mine from its usual place. Each may be placed once."""

    unit: Who[str]
    hex: Where[Hex]
    facing: str = DIRECTIONS[0]
    altitude: str = ""

    def bar(self, battle: Battle) -> Bar | None:
        if self.unit not in unplaced(battle):
            return Bar(RULE, "You have nothing called {!r} still to place.", self.unit)
        if self.hex not in zone(battle, battle.side):
            return Bar(RULE, "That hex is outside your set-up area.")
        heights = _named(ALTITUDES, altitudes(battle, self.unit))
        if self.altitude and self.altitude not in heights:
            return Bar(RULE, "Its altitude must be one of: {}.", Listed(heights))
        unit = battle.units.get(self.unit)
        if unit and unit.altitude < battle.chart.heights[self.hex]:
            return Bar(RULE, "The land in that hex rises above {}.", unit.name)
        if unit and self.facing not in (ways := _named(DIRECTIONS, facings(battle, unit))):
            return Bar(RULE, "{} may face only: {}. A kite never heads into the wind.", unit.name, Listed(ways))
        return None

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        altitude = ALTITUDES.index(self.altitude) if self.altitude else altitudes(battle, self.unit)[0]
        if self.unit in battle.units:
            unit = battle.own(self.unit)
            unit.hex, unit.facing, unit.altitude = self.hex, DIRECTIONS.index(self.facing), altitude
        else:
            battle.moor(self.unit, Mooring(battle.side, self.hex, altitude))
        battle.placed += (self.unit,)
        log.add(RULE, "{} is placed at {}, {}.", self.unit, self.hex, ALTITUDES[altitude])

    def __str__(self) -> str:
        return f"Place {self.unit} at {self.hex}"


def unplaced(battle: Battle) -> list[str]:
    side, settled = battle.side, battle.placed + battle.stationed
    names = [name for name, unit in battle.units.items() if unit.side == side and not (unit.tow or unit.tug)]
    if battle.moorings:
        names += [name for name, mine in battle.moorings.items() if mine.side == side]
    return [name for name in names if name not in settled] if settled else names


class Prepare(Order[Battle]):
    """A scenario's own choice: the edge to "enter" by, a ship to take a "mine", or the one that is "crack"."""

    choice: str
    subject: str

    heading = "Choose"

    def bar(self, battle: Battle) -> Bar | None:
        return None if self in preparations(battle) else Bar(RULE, "This scenario does not offer you that choice now.")

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        side = battle.side
        if self.choice == "enter":
            battle.edges = {**battle.edges, side: self.subject}
            line_up(battle, side)
        elif self.choice == "mine":
            ship = battle.own(self.subject)
            ship.stores = ship.stores | {"mines": ship.stores.get("mines", 0) + 1}
            battle.moorings = dict(list(battle.moorings.items())[:-1])
        else:
            for ship in battle.fleet(side):
                quality, arms = ("Crack", "Modern Rifles") if ship.name == self.subject else ("Trained", "Muskets")
                if ship.quality != quality:
                    battle.own(ship.name).quality = quality
                if ship.arms not in ("", arms):
                    arm(battle.own(ship.name), arms)
        log.add(RULE, "{}: {}.", side, self)

    def __str__(self) -> str:
        told = {"enter": "Enter from the {}", "mine": "Put a mine aboard {}", "crack": "Give {} the Crack crew"}
        return told.get(self.choice, "{}").format(self.subject)


_prepare = reused(Prepare)


def preparations(battle: Battle) -> list[Prepare]:
    side = battle.side
    if side == battle.sides[0]:
        may_enter = battle.zones[side] in ("edge", "mid-edge") and not battle.placed and unplaced(battle)
        if not may_enter or any(battle.units[name].passenger for name in battle.stationed):  # her far edge is fixed
            return []
        return [_prepare("enter", edge) for edge in EDGES if edge != battle.edges[side]]
    ships = [unit for unit in battle.units.values() if unit.side == side and unit.kind == SHIP]
    if battle.mission == "slash" and any(mine.side == side for mine in battle.moorings.values()):
        return [_prepare("mine", ship.name) for ship in ships if ship.stores.get("mines", 0) < ship.size]
    if battle.mission == "pitched" and [s.quality for s in ships if s.quality != "Trained"] == ["Crack"]:
        return [_prepare("crack", s.name) for s in ships if s.quality != "Crack"]
    return []


class Deploy(Order[Battle]):
    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        for ship in battle.fleet(battle.side):
            text = "{} sets up at {}, {}."
            log.add(RULE, text, ship.name, ship.hex, ALTITUDES[ship.altitude], rests_on=class_cells(ship.design))
        battle.finish()
        battle.placed = ()
        if battle.waiting:
            line_up(battle, battle.side)

    def __str__(self) -> str:
        return "Set up as shown"


def _led_by(first: T, values: Collection[T]) -> Sequence[T]:
    ring = deque(values)
    if first in values:
        ring.rotate(-ring.index(first))
    return ring


@lru_cache(maxsize=256)
def _named(names: tuple[str, ...], values: Sequence[int], first: int = -1) -> tuple[str, ...]:
    return tuple(names[value] for value in _led_by(first, values))


class Weather(Step[Battle]):
    name = "wind"
    title = "Set-up"
    rule = RULE
    summary = "Before the first turn, roll for the wind. Then each side takes its places."
    orders = (RollWind,)

    def prompt(self, battle: Battle) -> str:
        return f"{battle.title}. First, the wind."

    def offers(self, battle: Battle) -> Sequence[Action]:
        return [RollWind()]


class Deploying(Step[Battle]):
    name = "deploy"
    title = Weather.title
    orders = (Deploy, Prepare, Place)

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        log.add("The Battle Maps", "The battle is fought on the {} map.", battle.map, rests_on=(battle.chart.cell,))
        order = _setting_up_order(battle)
        if battle.zones[order[0]] == "apart":
            rivals = order
            while len(rivals) > 1:
                faces = [dice.roll(f"who sets up first ({side})") for side in rivals]
                rivals = tuple(side for side, face in zip(rivals, faces, strict=True) if face == min(faces))
            first = order.index(rivals[0])
            order = order[first:] + order[:first]
            log.add("Scenario 1", "{} rolls lowest, and sets up first.", order[0])
        battle.waiting = order
        line_up(battle, order[0])

    def prompt(self, battle: Battle) -> str:
        return "Set up as shown, or first move some of your force within the marked hexes."

    def offers(self, battle: Battle) -> Sequence[Action]:
        names, chart, menus = unplaced(battle), battle.chart, []
        places = zone(battle, battle.side) if names else ()
        for name in names:
            # Each list starts with things as they stand.
            unit = battle.units.get(name)
            here, height = (unit.hex, unit.altitude) if unit else battle.moorings[name].spot
            low = places if height >= chart.summit else [place for place in places if chart.heights[place] <= height]
            axes: dict[str, Sequence[object]] = {
                "hex": _led_by(here, low),
                "facing": _named(DIRECTIONS, facings(battle, unit), unit.facing) if unit else DIRECTIONS[:1],
                "altitude": _named(ALTITUDES, altitudes(battle, name), height),
            }
            menus.append(Menu("Place", partial(Place, name), axes, name))
        return Actions([Deploy(), *preparations(battle)], *menus)
