"""The Movement Phase: whose move it is, and what that unit is offered."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from rulesbook.battlespace.battle import holds, maneuvers
from rulesbook.battlespace.battle import move_orders as orders
from rulesbook.battlespace.battle.initiative import DRIFTING, SIZES, bar_to_switch, bring_forward, by_size
from rulesbook.battlespace.battle.maneuvers import LEFT, RIGHT, moving
from rulesbook.battlespace.battle.sections import Section
from rulesbook.battlespace.battle.state import Battle, Move, Unit
from rulesbook.battlespace.craft.craft import DRIVE
from rulesbook.battlespace.craft.design import GROUND_FORCES
from rulesbook.core import Action, Actions, Bar, Dice, Log, Order, Step, Who


def _has_a_helm(unit: Unit) -> bool:
    """Whether a ship with no Thrust Points may yet act: by rolling over, jumping or giving its drive power."""
    craft = unit.craft
    if not craft.design.sheet or unit.place != "flying" or unit.is_adrift:
        return False
    return craft.design.kind == "jumpship" or not craft.thrust_failure or (DRIVE in craft.unpowered and craft.power > 0)


def _size(battle: Battle, unit: Unit) -> int:
    can_act = maneuvers.thrust_budget(battle, unit) or _has_a_helm(unit)
    return SIZES.get(unit.craft.design.kind, DRIFTING) if can_act else DRIFTING


def _others(battle: Battle, unit: Unit, move: Move) -> list[str]:
    """Those of the same side and size that could move now instead."""
    if move.legs or not move.budget or len(battle.queue) == 1:
        return []
    side, size, found = unit.side, SIZES.get(unit.craft.design.kind), []
    for name in battle.queue[1:]:
        other = battle.units.get(name)
        if other and other.side == side and SIZES.get(other.craft.design.kind) == size == _size(battle, other):
            found.append(name)
    return found


class MoveInstead(Order[Battle]):
    unit: Who[str]

    heading = "Switch"

    def bar(self, battle: Battle) -> Bar | None:
        unit, move = moving(battle)
        return bar_to_switch(self.unit, _others(battle, unit, move), "Movement Phase")

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        bring_forward(battle, self.unit)

    def __str__(self) -> str:
        return f"Move {self.unit} first"


# The same orders come up again and again, so each is made once.
_move_instead = lru_cache(maxsize=256)(MoveInstead)
_SPEED_UP = orders.SpeedUpAfterwards()


class MovementPhase(Step[Battle]):
    name = "movement"
    title = rule = "Movement Phase"
    summary = "Largest craft first, sides in turn: change velocity, fly, turn."

    def __init__(self, sections: Sequence[Section]) -> None:
        self.sections = sections
        self._offering = [section.offers for section in sections if section.movement_orders]
        self.orders = (
            *(orders.EndMove, orders.Thrust, orders.Forward, orders.Turn, orders.ChangeHeading, orders.Fly),
            *(orders.Evade, orders.RollOver, orders.ChangeFormation, orders.SpeedUpAfterwards, MoveInstead),
            *(order for section in sections for order in section.movement_orders),
        )

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        for section in self.sections:
            section.before_movement(battle, dice, log)
        holds.note_berths(battle)
        names, ranks = [], []
        for name, unit in battle.units.items():
            if unit.place != "aboard" and unit.craft.design.kind not in GROUND_FORCES:
                names.append(name)
                ranks.append((_size(battle, unit), unit.side))
        battle.line_up(map(names.__getitem__, by_size(battle.order, tuple(ranks))))

    def asks(self, battle: Battle) -> bool:
        return battle.move is not None

    def pass_on(self, battle: Battle, dice: Dice, log: Log) -> None:
        """Open the next unit's move. If it has nothing to decide, it coasts."""
        unit = battle.units.get(battle.queue[0])
        if unit is None or unit.place == "aboard":
            battle.finish()
            return
        unit = battle.changing(unit)
        unit.trail = (unit.hex,)
        battle.move = Move(unit, maneuvers.thrust_budget(battle, unit))
        if unit.announced:
            self._do_as_announced(battle, dice, log)
        if battle.move and maneuvers.is_sluggish(unit):
            battle.move = replace(battle.move, budget=0)
        if battle.move and not (battle.move.budget or self._has_special_action(battle, battle.active)):
            maneuvers.finish_move(battle, dice, log)

    def _has_special_action(self, battle: Battle, unit: Unit) -> bool:
        """A JumpShip is asked about rolling over only once its two sides may differ."""
        is_damaged = unit.craft.marked or unit.craft.armor != unit.craft.design.armor
        may_roll = is_damaged and not orders.ROLL_OVER.bar(battle)
        return may_roll or any(offers(battle, unit) for offers in self._offering)

    def _do_as_announced(self, battle: Battle, dice: Dice, log: Log) -> None:
        """As much of last turn's announcement as the ship can still manage [Life Support]."""
        unit = battle.active
        change, way = unit.announced or (0, 0)
        battle.put(unit.but(announced=None))
        if change and not maneuvers.bar_to_thrust(battle, *moving(battle), change):
            maneuvers.thrust(battle, change)
        if left := maneuvers.hexes_left(*moving(battle)):
            orders.Forward(left).carry_out(battle, dice, log)
        if way and battle.move and not maneuvers.bar_to_turn(battle, *moving(battle), way):
            (orders.TURN_LEFT if way == LEFT else orders.TURN_RIGHT).carry_out(battle, dice, log)

    def prompt(self, battle: Battle) -> str:
        unit, move = moving(battle)
        left, spare = maneuvers.hexes_left(unit, move), max(0, move.budget - unit.spent)
        told = f"Move {unit.name}. Velocity {unit.velocity + unit.speed_change}, {left} to fly"
        if not move.budget:
            return f"{told}. It cannot maneuver, but may take a special action."
        return f"{told}; {spare} thrust left, {min(spare, max(0, unit.craft.safe_thrust - unit.spent))} of it safe."

    def offers(self, battle: Battle) -> Sequence[Action]:
        unit, move = moving(battle)
        left = maneuvers.hexes_left(unit, move)
        found: list[Action] = [orders.END_MOVE]
        if left:
            found += (orders.ONE_HEX, orders.forward(left)) if left > 1 else (orders.ONE_HEX,)
        if move.budget > unit.spent:
            _add_maneuvers(battle, unit, move, left, found)
        if left and move.legs and move.legs[-1].kind in ("thrust", "forward", "turn"):
            return found
        if not move.legs:
            reform = orders.GO_TIGHT if unit.loose else orders.GO_LOOSE
            for stance in orders.EVADE, orders.ROLL_OVER if unit.craft.design.sheet else reform:
                if not stance.bar(battle):
                    found.append(stance)
            if others := _others(battle, unit, move):
                found += map(_move_instead, others)
        menus: list[Sequence[Action]] = []
        for offers in self._offering:
            if offer := offers(battle, unit):
                if isinstance(offer, list) and not menus:
                    found += offer
                else:
                    menus.append(offer)
        return Actions(found, *menus) if menus else found

    def end(self, battle: Battle, dice: Dice, log: Log) -> None:
        if battle.debris:
            drifted = [wreck._replace(hex=wreck.hex.step(wreck.heading, wreck.velocity)) for wreck in battle.debris]
            battle.debris = tuple(wreck for wreck in drifted if battle.holds(wreck.hex))
        for section in self.sections:
            section.after_movement(battle, dice, log)


def _add_maneuvers(battle: Battle, unit: Unit, move: Move, left: int, found: list[Action]) -> None:
    if not (bar := maneuvers.bar_to_turn(battle, unit, move, LEFT)):
        found.append(orders.TURN_LEFT)
    if unit.craft.has_lame_thruster:  # nothing else tells left from right
        bar = maneuvers.bar_to_turn(battle, unit, move, RIGHT)
    if not bar:
        found.append(orders.TURN_RIGHT)
    if not (move.flown and left):
        if not maneuvers.bar_to_thrust(battle, unit, move, 1):
            found.append(orders.FASTER)
        if not maneuvers.bar_to_thrust(battle, unit, move, -1):
            found.append(orders.SLOWER)
    if not (unit.velocity or move.is_halted or _SPEED_UP.bar(battle)):
        found.append(_SPEED_UP)
    if unit.heading != unit.facing and not orders.CHANGE_HEADING.bar(battle):
        found.append(orders.CHANGE_HEADING)
