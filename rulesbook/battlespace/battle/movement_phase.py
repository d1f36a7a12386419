"""The Movement Phase and its orders. A move is several small ones, closed by `EndMove`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rulesbook.battlespace.battle import maneuvers
from rulesbook.battlespace.battle.initiative import DRIFTING, SIZES, bring_forward, in_turn
from rulesbook.battlespace.battle.maneuvers import LEFT, RIGHT, RULE, moving
from rulesbook.battlespace.battle.order import Bar, Order, Phase
from rulesbook.battlespace.battle.state import Battle, Move, Unit
from rulesbook.battlespace.craft.design import GROUND_FORCES
from rulesbook.core.actions import Action, Actions
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction, refuse
from rulesbook.core.events import Log

_STEP = re.compile(r"[+-]\d{1,2}|F\d{0,2}|[LRH]")
MAX_ROUTE = 300


@dataclass(frozen=True, slots=True)
class EndMove(Order):
    """Fly straight on for any hexes that are left."""

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        maneuvers.finish_move(battle, dice, log)

    def __str__(self) -> str:
        return "Coast and end the move"


@dataclass(frozen=True, slots=True)
class Thrust(Order):
    change: int

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        if type(self.change) is not int or not self.change:
            raise IllegalAction(RULE, f"Change velocity by a whole number other than 0, not {self.change!r}.")
        refuse(maneuvers.bar_to_thrust(battle, *moving(battle), self.change))
        maneuvers.thrust(battle, self.change)

    def __str__(self) -> str:
        return f"{'Faster' if self.change > 0 else 'Slower'} by {abs(self.change)}"


@dataclass(frozen=True, slots=True)
class Forward(Order):
    hexes: int = 1

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        unit, move = moving(battle)
        left = maneuvers.hexes_left(unit, move)
        if type(self.hexes) is not int or not 0 < self.hexes <= left:
            raise IllegalAction(RULE, f"{unit.name} flies as many hexes as its velocity, and has {left} left.")
        maneuvers.fly(battle, self.hexes, dice, log)
        if unit.name not in battle.units:
            battle.finish()

    def __str__(self) -> str:
        return f"Forward {self.hexes}"


@dataclass(frozen=True, slots=True)
class Turn(Order):
    """One hexside to the "left" or "right"."""

    way: str

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        if self.way not in ("left", "right"):
            raise IllegalAction(RULE, f'Turn "left" or "right", not {self.way!r}.')
        (unit, move), way = moving(battle), LEFT if self.way == "left" else RIGHT
        refuse(maneuvers.bar_to_turn(battle, unit, move, way))
        maneuvers.turn(battle, way, maneuvers.cost_to_turn(battle, unit, way) or 0)

    def __str__(self) -> str:
        return f"Turn {self.way}"


def _bar_to_change_heading(battle: Battle, unit: Unit, move: Move) -> Bar:
    if unit.heading == unit.facing or move.is_halted:
        return "Optional Facing", "Only a unit whose nose points off its course, and is still moving, can do that."
    return maneuvers.bar_to_spend(unit, move, unit.velocity)


@dataclass(frozen=True, slots=True)
class ChangeHeading(Order):
    """Travel the way that the nose points, for thrust equal to the velocity [Optional Facing]."""

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        unit, move = moving(battle)
        refuse(_bar_to_change_heading(battle, unit, move))
        battle.put(unit._replace(heading=unit.facing, spent=unit.spent + unit.velocity))
        battle.move = move._replace(legs=maneuvers.extended(move, "heading", 0, unit.velocity))

    def __str__(self) -> str:
        return "Swing the course round to the nose"


END_MOVE, FASTER, SLOWER, ONE_HEX = EndMove(), Thrust(1), Thrust(-1), Forward()
TURN_LEFT, TURN_RIGHT, CHANGE_HEADING = Turn("left"), Turn("right"), ChangeHeading()


def steps(route: str) -> list[Order]:
    """The orders in a route such as "+2 F3 L F -1": thrust, forward, left, right, and H to change heading."""
    words = route.upper().replace("−", "-").replace(",", " ").split() if isinstance(route, str) else []
    if not words or len(route) > MAX_ROUTE or not all(map(_STEP.fullmatch, words)):
        raise IllegalAction(RULE, 'Write a route as steps such as "+2 F3 L F R -1": thrust, forward, left, right.')
    named = {"L": TURN_LEFT, "R": TURN_RIGHT, "H": CHANGE_HEADING}
    return [named.get(word) or (Forward(int(word[1:] or 1)) if word[0] == "F" else Thrust(int(word))) for word in words]


@dataclass(frozen=True, slots=True)
class Fly(Order):
    """Several steps at once, written as `steps` reads them. The move stays open."""

    route: str

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        for step in steps(self.route):
            step.carry_out(battle, dice, log)
            if battle.move is None or (type(step) is Forward and battle.move.is_halted):
                return

    def __str__(self) -> str:
        return f"Fly {self.route}"


def bar_to_special(move: Move) -> Bar:
    return ("Special Actions", "Announce one special action, before anything else in the move.") if move.legs else None


def _bar_to_evade(unit: Unit, move: Move) -> Bar:
    return bar_to_special(move) or maneuvers.bar_to_spend(unit, move, 1)


@dataclass(frozen=True, slots=True)
class Evade(Order):
    """If the move spends no other thrust, this takes one point [Evade]."""

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        unit, move = moving(battle)
        refuse(_bar_to_evade(unit, move))
        battle.put(unit._replace(evading=True))
        battle.move = move._replace(legs=maneuvers.extended(move, "evade"))

    def __str__(self) -> str:
        return "Evade"


def _bar_to_roll(unit: Unit, move: Move) -> Bar:
    design = unit.craft.design
    if design.sheet is None or design.kind == "station":
        return "Roll-Over", "Only DropShips, JumpShips and WarShips roll over."
    return bar_to_special(move) or maneuvers.bar_to_thrust_at_all(unit)


def _has_cause_to_roll(unit: Unit, move: Move) -> bool:
    """A JumpShip has no move to make, and is asked only once its two sides may differ."""
    return unit.craft.armor != unit.craft.design.armor and not _bar_to_roll(unit, move)


@dataclass(frozen=True, slots=True)
class RollOver(Order):
    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        unit, move = moving(battle)
        refuse(_bar_to_roll(unit, move))
        battle.put(unit._replace(rolled=not unit.rolled))
        battle.move = move._replace(legs=maneuvers.extended(move, "roll"))

    def __str__(self) -> str:
        return "Roll over"


def _bar_to_reform(unit: Unit, move: Move) -> Bar:
    if unit.craft.design.kind != "fighter":
        return "Change Formation", "Only fighter units have a formation."
    return bar_to_special(move) or maneuvers.bar_to_thrust_at_all(unit)


@dataclass(frozen=True, slots=True)
class ChangeFormation(Order):
    """To "loose" or "tight"."""

    to: str

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        unit, move = moving(battle)
        refuse(_bar_to_reform(unit, move))
        if self.to != (other := "tight" if unit.loose else "loose"):
            raise IllegalAction("Change Formation", f'{unit.name} can change to "{other}", not {self.to!r}.')
        battle.put(unit._replace(loose=not unit.loose))
        battle.move = move._replace(legs=maneuvers.extended(move, "formation"))

    def __str__(self) -> str:
        return f"Go {self.to}"


EVADE, ROLL_OVER, GO_LOOSE, GO_TIGHT = Evade(), RollOver(), ChangeFormation("loose"), ChangeFormation("tight")


def _size(battle: Battle, unit: Unit) -> int:
    craft = unit.craft
    can_store = battle.options.stored_thrust and craft.station_keeping and not maneuvers.bar_to_thrust_at_all(unit)
    return SIZES.get(craft.design.kind, DRIFTING) if can_store or maneuvers.thrust_budget(battle, unit) else DRIFTING


def _others(battle: Battle, unit: Unit, move: Move) -> list[str]:
    """Those of the same side and size that could move now instead."""
    if move.legs or not move.budget:
        return []
    size = SIZES.get(unit.craft.design.kind)
    waiting = [other for other in map(battle.units.get, battle.queue[1:]) if other and other.side == unit.side]
    return [other.name for other in waiting if SIZES.get(other.craft.design.kind) == size == _size(battle, other)]


@dataclass(frozen=True, slots=True)
class MoveInstead(Order):
    unit: str

    heading = "Switch"

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        bring_forward(battle, self.unit, _others(battle, *moving(battle)), "Movement Phase")

    def __str__(self) -> str:
        return f"Move {self.unit} first"


class MovementPhase(Phase):
    name = "movement"
    title = "Movement Phase"

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        for section in self.sections:
            section.before_movement(battle, dice, log)
        by_size: dict[int, list[Unit]] = {}
        for unit in battle.units.values():
            if unit.place != "aboard" and unit.craft.design.kind not in GROUND_FORCES:
                by_size.setdefault(_size(battle, unit), []).append(unit)
        battle.queue = tuple(name for size in sorted(by_size) for name in in_turn(battle.order, by_size[size]))

    def call_up(self, battle: Battle, dice: Dice, log: Log) -> None:
        unit = battle.units.get(battle.queue[0])
        if unit is None or unit.place == "aboard":
            battle.finish()
            return
        battle.put(unit := unit._replace(trail=(unit.hex,)))
        battle.move = Move(unit, maneuvers.thrust_budget(battle, unit))
        if unit.announced:
            self._do_as_announced(battle, dice, log)
        if battle.move and maneuvers.is_sluggish(unit):
            battle.move = battle.move._replace(budget=0)
        if battle.move is None:
            return
        if (
            battle.move.budget
            or _has_cause_to_roll(unit, battle.move)
            or any(section.offers(battle, battle.active) for section in self.sections)
        ):
            battle.waiting = unit.side
        else:
            maneuvers.finish_move(battle, dice, log)

    def _do_as_announced(self, battle: Battle, dice: Dice, log: Log) -> None:
        """As much of last turn's announcement as the ship can still manage [Life Support]."""
        unit = battle.active
        change, way = unit.announced or (0, 0)
        battle.put(unit._replace(announced=None))
        if change and not maneuvers.bar_to_thrust(battle, *moving(battle), change):
            maneuvers.thrust(battle, change)
        if left := maneuvers.hexes_left(*moving(battle)):
            Forward(left).carry_out(battle, dice, log)
        if way and battle.move and not maneuvers.bar_to_turn(battle, *moving(battle), way):
            (TURN_LEFT if way == LEFT else TURN_RIGHT).carry_out(battle, dice, log)

    def prompt(self, battle: Battle) -> str:
        unit, move = moving(battle)
        left, spare = maneuvers.hexes_left(unit, move), max(0, move.budget - unit.spent)
        told = f"Move {unit.name}. Velocity {unit.velocity + unit.speed_change}, {left} to fly"
        if not move.budget:
            return f"{told}. It cannot maneuver, but may take a special action."
        return f"{told}; {spare} thrust left, {min(spare, max(0, unit.craft.safe_thrust - unit.spent))} of it safe."

    def actions(self, battle: Battle) -> Sequence[Action]:
        unit, move = moving(battle)
        left = maneuvers.hexes_left(unit, move)
        found: list[Action] = [END_MOVE]
        if left:
            found += (ONE_HEX, Forward(left)) if left > 1 else (ONE_HEX,)
        if move.budget > unit.spent:
            found += _maneuvers(battle, unit, move)
        if left and move.legs and move.legs[-1].kind in ("thrust", "forward", "turn"):
            return found
        if not move.legs:
            found += _special_actions(unit, move)
            found += map(MoveInstead, _others(battle, unit, move))
        offers = [offer for section in self.sections if (offer := section.offers(battle, unit))]
        return Actions(found, *offers) if offers else found

    def end(self, battle: Battle, dice: Dice, log: Log) -> None:
        if battle.debris:
            drifted = [wreck._replace(hex=wreck.hex.step(wreck.heading, wreck.velocity)) for wreck in battle.debris]
            battle.debris = tuple(wreck for wreck in drifted if battle.holds(wreck.hex))
        for section in self.sections:
            section.after_movement(battle, dice, log)


def _maneuvers(battle: Battle, unit: Unit, move: Move) -> list[Action]:
    found: list[Action] = []
    if not maneuvers.bar_to_turn(battle, unit, move, LEFT):
        found += (TURN_LEFT,) if unit.craft.marked else (TURN_LEFT, TURN_RIGHT)
    if unit.craft.marked and not maneuvers.bar_to_turn(battle, unit, move, RIGHT):  # only damage tells the two apart
        found.append(TURN_RIGHT)
    if not maneuvers.bar_to_thrust(battle, unit, move, 1):
        found.append(FASTER)
    if not maneuvers.bar_to_thrust(battle, unit, move, -1):
        found.append(SLOWER)
    if unit.heading != unit.facing and not _bar_to_change_heading(battle, unit, move):
        found.append(CHANGE_HEADING)
    return found


def _special_actions(unit: Unit, move: Move) -> list[Action]:
    found: list[Action] = [] if _bar_to_evade(unit, move) else [EVADE]
    if not _bar_to_roll(unit, move):
        found.append(ROLL_OVER)
    if not _bar_to_reform(unit, move):
        found.append(GO_TIGHT if unit.loose else GO_LOOSE)
    return found


ORDERS = (EndMove, Thrust, Forward, Turn, ChangeHeading, Fly, Evade, RollOver, ChangeFormation, MoveInstead)
