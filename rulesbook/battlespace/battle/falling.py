"""Drag and gravity, in the End Phase [Gravity]."""

from functools import lru_cache
from typing import Literal

from rulesbook.battlespace.battle import maneuvers
from rulesbook.battlespace.battle.hits import wreck
from rulesbook.battlespace.battle.planet import DOWNWARD, GROUND, INTERFACE, ROWS, is_in_air, is_in_space, may_enter
from rulesbook.battlespace.battle.state import Battle, Down, Unit, is_on_map
from rulesbook.battlespace.craft.design import TROOPS
from rulesbook.core import Bar, Dice, Hex, Log, Order, Who

RULE = "Gravity"
Side = Literal["left", "right"]
FALLS: dict[Side, Down] = {"right": 4, "left": 5}
_OTHER_SIDE: dict[int, Side] = {FALLS["right"]: "left", FALLS["left"]: "right"}


def other_side(unit: Unit) -> Side:
    """The way that it would not fall if left alone."""
    return _OTHER_SIDE[unit.falls]


def _dragged(battle: Battle, unit: Unit) -> int:
    velocity = unit.velocity + unit.speed_change
    return velocity - 1 if velocity and is_in_air(battle, unit.hex) else velocity


def _will_fall(battle: Battle, unit: Unit) -> bool:
    if (row := unit.hex.q) <= GROUND:
        return False
    if is_in_space(battle, unit.hex):
        return True
    return not (_dragged(battle, unit) or unit.hovering) or (unit.out_of_control and row < INTERFACE)


@lru_cache(maxsize=4096)
def _below(place: Hex, falls: int, columns: int, rows: int) -> Hex:
    below = place.step(falls)
    return below if is_on_map(below, columns, rows) else place.step(FALLS[_OTHER_SIDE[falls]])


def fall_of(battle: Battle, unit: Unit) -> Hex | None:
    """The hex that gravity is set to pull it into, if any."""
    will_fall = battle.gravity and unit.place == "flying" and _will_fall(battle, unit)
    return _below(unit.hex, unit.falls, battle.columns, battle.rows) if will_fall else None


def _has_a_choice(battle: Battle, unit: Unit) -> bool:
    if unit.place != "flying" or not _will_fall(battle, unit):
        return False
    return _has_two_below(unit.hex, battle.columns, battle.rows)


@lru_cache(maxsize=4096)
def _has_two_below(place: Hex, columns: int, rows: int) -> bool:
    return all(is_on_map(place.step(way), columns, rows) for way in DOWNWARD)


def note_falling(battle: Battle) -> None:
    """The units that are about to fall, and have two hexes below them. Choosing one changes no other's choice."""
    battle.falling = tuple([name for name, unit in battle.units.items() if _has_a_choice(battle, unit)])


def with_a_choice(battle: Battle) -> list[Unit]:
    """Those that belong to the side to act."""
    side = battle.side
    return [unit for name in battle.falling if (unit := battle.units[name]).side == side]


def could_choose_in_its_move(battle: Battle, unit: Unit) -> bool:
    return bool(unit.trail and maneuvers.thrust_budget(battle, unit)) and not maneuvers.is_sluggish(unit)


def has_yet_to_choose(battle: Battle) -> bool:
    """Whether a unit `with_a_choice` had no move in which to make it."""
    side = battle.side
    for name in reversed(battle.falling):  # troops, which never move, are mostly listed last
        unit = battle.units[name]
        if unit.side == side and not could_choose_in_its_move(battle, unit):
            return True
    return False


class FallTo(Order[Battle]):
    """Choose which of the two hexes below gravity takes the moving unit to, from now on."""

    side: Side

    def bar(self, battle: Battle) -> Bar | None:
        return None if battle.gravity else Bar(RULE, "There is no planet to fall towards.")

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.changing(battle.active).falls = FALLS[self.side]

    def __str__(self) -> str:
        return f"Fall to the {self.side}"


FALL_THE_OTHER_WAY = {falls: FallTo(side) for falls, side in _OTHER_SIDE.items()}


class LetFall(Order[Battle]):
    """The same choice for any falling unit, as the End Phase begins."""

    unit: Who[str]
    side: Side

    heading = "Change its fall"

    def bar(self, battle: Battle) -> Bar | None:
        if self.unit in battle.falling and battle.units[self.unit].side == battle.side:
            return None
        return Bar(RULE, "Name a unit of yours that is about to fall, and has two hexes below it.")

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.changing(battle.units[self.unit]).falls = FALLS[self.side]

    def __str__(self) -> str:
        return f"Let {self.unit} fall to the {self.side}"


@lru_cache(maxsize=256)
def _reversal(name: str, falls: int) -> LetFall:
    return LetFall(name, _OTHER_SIDE[falls])


def reversals(battle: Battle) -> list[LetFall]:
    """For each unit `with_a_choice`, the order that sends it the other way."""
    return [_reversal(unit.name, unit.falls) for unit in with_a_choice(battle)]


def drag_and_fall(battle: Battle, name: str, overthrust: bool, dice: Dice, log: Log) -> None:
    """The End Phase's work on one flying unit: drag first, then gravity."""
    unit = battle.units[name]
    is_troops = unit.craft.design.kind in TROOPS
    is_stalled = not unit.velocity and not unit.speed_change and not unit.hovering
    if (is_stalled or unit.out_of_control) and not is_troops and unit.hex.q == GROUND:
        wreck(battle, name, "crashes", RULE, log)
        return
    falls, velocity = _will_fall(battle, unit), _dragged(battle, unit)
    if velocity != unit.velocity or unit.speed_change:
        unit = battle.changing(unit)
        unit.velocity, unit.speed_change = velocity, 0
    below = _below(unit.hex, unit.falls, battle.columns, battle.rows) if falls else None
    if below and may_enter(battle, name, below, dice, log):
        battle.clock += 1
        unit = battle.changing(unit)
        unit.hex, unit.came_from, unit.arrival = below, unit.hex, battle.clock
        if unit.facing != unit.heading and is_in_air(battle, below):
            unit.facing = unit.heading
        if not is_troops and below.q <= (GROUND if battle.airless else INTERFACE):
            log.add(RULE, "{} falls to {}.", name, ROWS[below.q])
        if battle.rocks and below in battle.rocks:
            maneuvers.dodge_asteroid(battle, unit, overthrust, dice, log)
