"""The part of a battle's sequence of play that carries special actions through, turn by turn."""

from collections.abc import Callable, Sequence
from math import ceil, floor
from typing import Any

from rulesbook.battlespace.battle import maneuvers
from rulesbook.battlespace.battle.control import control_number, logged_roll, lose_control
from rulesbook.battlespace.battle.planet import GROUND, HOVER_THRUST, UPWARD
from rulesbook.battlespace.battle.sections import Section
from rulesbook.battlespace.battle.state import Battle, Task, Unit
from rulesbook.battlespace.battle.victory import JUMPED
from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.craft.fuel import fuel_room, fuel_tons
from rulesbook.battlespace.operations import charging, docking, flight_deck, jumping, landing, liftoff, orders
from rulesbook.battlespace.operations.attempts import require
from rulesbook.battlespace.operations.flight_deck import SMALL_CRAFT
from rulesbook.battlespace.operations.ground_orders import Brake, Land, LiftOff, approaches, landing_site
from rulesbook.battlespace.operations.orders import Dock, Launch, PickUp, Recover, StartJump, Undock, WorkSail
from rulesbook.battlespace.operations.transit import refuel
from rulesbook.core import Action, Actions, Dice, Log, Menu, Order, allowed, refuse
from rulesbook.core.errors import IllegalAction

_DOCKING_TIMES = (30, 5, 10, 15, 20, 25, 45, 60)
_TAKEOFF_VELOCITY = 2
_QUICKEST_SAIL = 50  # minutes; any less needs more than 12


def _give(battle: Battle, name: str, craft: Craft, **changes: Any) -> None:
    """Put a unit's new record sheet in play, with its task done. A wreck leaves the map."""
    battle.put(battle.units[name]._replace(craft=craft, task=None, **changes))
    if craft.fate:
        battle.remove(name, craft.fate)


def _counted_down(battle: Battle, unit: Unit, task: Task) -> bool:
    """Spend this turn on the task. True if that finishes it."""
    battle.put(unit._replace(task=task._replace(turns=task.turns - 1)))
    return task.turns <= 1


def _still_matched(battle: Battle, unit: Unit, task: Task) -> Unit:
    other = battle.units.get(task.other)
    if other is None or not unit.is_matched_with(other) or unit.place != "flying":
        raise IllegalAction(task.rule, f"It is no longer alongside {task.other}.")
    require(not unit.out_of_control and not other.out_of_control, task.rule, "One of the two is Out-of-Control.")
    return other


def _launch(battle: Battle, carrier: Unit, task: Task, dice: Dice, log: Log) -> None:
    small = battle.units.get(task.other)
    require(small and flight_deck.deck_rate(carrier.craft), task.rule, "The craft or the doors are destroyed.")
    refuse(orders.bar_to_launch(battle, carrier))
    start = carrier.trail[0] if carrier.trail else carrier.hex
    is_straight = start.step(task.heading, start.distance(carrier.hex)) == carrier.hex
    if carrier.heading != task.heading or not is_straight:
        battle.put(carrier._replace(task=task._replace(heading=carrier.heading)))
        log.add(task.rule, "{} has turned, so nothing leaves its bays this turn.", carrier.name)
    elif small and _counted_down(battle, carrier, task):
        battle.clock += 1
        battle.put(carrier._replace(task=None))
        battle.put(small._replace(place="flying", host=None, facing=small.heading, arrival=battle.clock, trail=()))
        log.add(task.rule, "{} is away from {}.", small.name, carrier.name)


def _undock(battle: Battle, unit: Unit, task: Task, dice: Dice, log: Log) -> None:
    host = battle.units.get(unit.host or "")
    battle.put(unit._replace(place="flying", host=None, task=None))
    log.add(task.rule, "{} undocks.", unit.name)
    if (
        host
        and host.out_of_control
        and logged_roll(unit, control_number(unit.craft), task.rule, "to get clear", dice, log)
    ):
        lose_control(battle, unit.name, log)


def _stow(battle: Battle, name: str, craft: Craft, carrier: Unit) -> None:
    ready = battle.turn + flight_deck.TURNAROUND_MINUTES + 1
    fuelled, tanker = craft, battle.units[carrier.name].craft
    if not craft.fate and (tons := min(fuel_room(craft), fuel_tons(tanker) / (craft.fighters or 1))):
        filled = refuel(craft, tanker, floor(tons * 100) / 100)
        fuelled = filled.craft
        battle.put(battle.units[carrier.name]._replace(craft=filled.tanker))
    _give(
        battle, name, fuelled, place="aboard", host=carrier.name, ready_turn=ready, spent=0, speed_change=0, loose=False
    )


def _recover(battle: Battle, unit: Unit, task: Task, dice: Dice, log: Log) -> None:
    carrier = battle.units.get(task.other)
    if carrier and carrier.heading != task.heading:
        rate = flight_deck.deck_rate(carrier.craft)
        landed = max(0, min(unit.craft.fighters - 1, (ceil(unit.craft.fighters / max(1, rate)) - task.turns) * rate))
        left = flight_deck.dodge_turning_carrier(unit.craft, landed, dice, log)
        if left != unit.craft:
            return _give(battle, unit.name, left) if left.fate else _stow(battle, unit.name, left, carrier)
        task = task._replace(heading=carrier.heading)
    carrier = _still_matched(battle, unit, task)
    require(flight_deck.deck_rate(carrier.craft), task.rule, "The doors are destroyed.")
    task = task._replace(detail=task.detail + bool(carrier.spent))
    if _counted_down(battle, unit, task):
        _stow(battle, unit.name, flight_deck.recover(unit.craft, dice, task.detail, log).craft, carrier)
    return None


def _pick_up(battle: Battle, ship: Unit, task: Task, dice: Dice, log: Log) -> None:
    other = _still_matched(battle, ship, task)
    if not _counted_down(battle, ship, task):
        return
    is_caught = flight_deck.picks_up(dice)
    told = "it is aboard" if is_caught else "the try begins again"
    parts = ship.name, flight_deck.PICKUP_NUMBER, other.name, dice.rolls[-1], told
    log.add(task.rule, "{} needs {} to pick up {}, and rolls {}: {}.", *parts)
    battle.put(ship._replace(task=None if is_caught else task._replace(turns=flight_deck.PICKUP_MINUTES)))
    if is_caught and other.craft.design.kind in orders.ESCAPE_CRAFT:
        battle.remove(other.name, f"is picked up by {ship.name}", is_lost=False)
    elif is_caught:
        _stow(battle, other.name, other.craft, ship)


def _dock(battle: Battle, unit: Unit, task: Task, dice: Dice, log: Log) -> None:
    other = _still_matched(battle, unit, task)
    require(not other.spent, task.rule, f"{other} has not held steady.")
    refuse(orders.bar_to_join(battle, unit, other))
    if not _counted_down(battle, unit, task):
        return
    tried = docking.dock(unit.craft, other.craft, dice, unit.piloting, task.detail, combat=True, log=log)
    battle.put(other._replace(craft=tried.target))
    if tried.target.fate:
        battle.remove(other.name, tried.target.fate)
    wait = 0 if tried.is_docked else docking.RETRY_MINUTES
    _give(battle, unit.name, tried.craft, ready_turn=battle.turn + wait)
    if tried.is_docked and not tried.craft.fate and not tried.target.fate:
        guest, host = (other, unit) if other.craft.design.is_dropship > unit.craft.design.is_dropship else (unit, other)
        battle.put(battle.units[guest.name]._replace(place="docked", host=host.name, speed_change=0))
        maneuvers.bring_along(battle, battle.units[host.name])


def _land(battle: Battle, unit: Unit, task: Task, dice: Dice, log: Log) -> None:
    require(not unit.out_of_control, task.rule, "It is Out-of-Control.")
    # A drive that was shot out this turn leaves the ship to come straight in.
    can_brake = task.kind == "brake" and unit.craft.max_thrust
    braking = landing.brake(unit.craft, dice, unit.piloting, log) if can_brake else None
    if braking and braking.may_circle and task.detail:
        log.add(task.rule, "{} circles for another try.", unit.name)
        _give(battle, unit.name, unit.craft, hovering=True, spent=unit.spent + HOVER_THRUST)
        return
    craft = landing.land(unit.craft, dice, landing_site(battle), unit.piloting, braking, log).craft
    _give(battle, unit.name, craft, place="landed", hovering=False)


def _lift_off(battle: Battle, unit: Unit, task: Task, dice: Dice, log: Log) -> None:
    site = landing_site(battle)
    tried = liftoff.lift_off(unit.craft, dice, site, unit.piloting, log)
    if tried.result != "lifts off":
        _give(battle, unit.name, tried.craft)
    elif site.is_vertical_for(unit.craft):
        nose = UPWARD[0]
        _give(
            battle, unit.name, tried.craft, place="flying", heading=nose, facing=nose, hovering=True, spent=HOVER_THRUST
        )
    else:
        along = 0 if unit.heading in (0, 1, 5) else 3
        _give(battle, unit.name, tried.craft, place="flying", heading=along, facing=along, velocity=_TAKEOFF_VELOCITY)


def _work_sail(battle: Battle, unit: Unit, task: Task, dice: Dice, log: Log) -> None:
    require(not (unit.velocity or unit.spent or unit.out_of_control), task.rule, "The ship has not stayed at rest.")
    if _counted_down(battle, unit, task):
        tried = charging.handle_sail(unit.craft, dice, unit.sail_out, task.detail, log)
        is_out = unit.sail_out != (tried.result == "sail intact") and tried.craft.sail_integrity > 0
        _give(battle, unit.name, tried.craft, sail_out=is_out)


def _jump(battle: Battle, unit: Unit, task: Task, dice: Dice, log: Log) -> None:
    if not _counted_down(battle, unit, task):
        return
    refuse(orders.bar_to_leave(battle, unit))
    tried = jumping.jump(unit.craft, dice, unit.quick_hours, log)
    _give(battle, unit.name, tried.craft, jump_ready=False)
    if tried.has_arrived:
        battle.remove(unit.name, JUMPED, is_lost=False)


Work = Callable[[Battle, Unit, Task, Dice, Log], None]
_AFTER_MOVEMENT: dict[str, Work] = {"launch": _launch, "undock": _undock}
_IN_END_PHASE: dict[str, Work] = {
    "recover": _recover,
    "pick up": _pick_up,
    "dock": _dock,
    "land": _land,
    "brake": _land,
    "lift off": _lift_off,
    "sail": _work_sail,
    "jump": _jump,
}


def _work(battle: Battle, steps: dict[str, Work], dice: Dice, log: Log) -> None:
    """A turn of each task. One that the rules no longer allow is given up."""
    for name in [unit.name for unit in battle.units.values() if unit.task]:
        unit = battle.units.get(name)  # unless it has gone with its carrier
        if unit and unit.task and unit.task.kind in steps:
            try:
                steps[unit.task.kind](battle, unit, unit.task, dice, log)
            except IllegalAction as bar:
                battle.put(battle.units[name]._replace(task=None))
                log.add(bar.rule, "{} has to give up its special action. {}", name, bar.reason)


def _candidates(battle: Battle, unit: Unit) -> list[Order[Battle]]:
    """Cheap guesses at what the unit might do, for their bars to sift."""
    found: list[Order[Battle]] = []
    name, here = unit.name, unit.hex
    for other in battle.units.values():
        if other.place == "aboard":
            if other.host == name and other.craft.design.kind in SMALL_CRAFT:
                found.append(Launch(other.name))
        elif other is not unit and here in (other.hex, *other.trail) and orders.is_alongside(battle, unit, other):
            is_small = unit.craft.design.kind in SMALL_CRAFT
            found += [Recover(other.name)] if is_small else [Dock(other.name), PickUp(other.name)]
    if unit.place != "flying":
        found.append(Undock() if unit.place == "docked" else LiftOff())
    elif battle.gravity and unit.hex.q == GROUND:
        found += approaches(battle, unit)
    if unit.craft.sail_integrity and battle.turn_limit >= _QUICKEST_SAIL and unit.craft.sail_time_multiple:
        found += map(WorkSail, orders.sail_times(battle, unit))
    return [*found, StartJump()] if unit.jump_ready else found


class ShipOperations(Section):
    movement_orders = (Launch, Recover, PickUp, Dock, Undock, Land, Brake, LiftOff, WorkSail, StartJump)

    def offers(self, battle: Battle, unit: Unit) -> Sequence[Action]:
        if unit.task or not (likely := _candidates(battle, unit)):
            return ()
        found = allowed(battle, likely)
        if found and (targets := [order.target for order in found if isinstance(order, Dock)]):
            others = [order for order in found if not isinstance(order, Dock)]
            return Actions(others, Menu("Dock", Dock, {"target": targets, "minutes": _DOCKING_TIMES}))
        return found

    def after_movement(self, battle: Battle, dice: Dice, log: Log) -> None:
        _work(battle, _AFTER_MOVEMENT, dice, log)

    def end_phase(self, battle: Battle, dice: Dice, log: Log) -> None:
        _work(battle, _IN_END_PHASE, dice, log)
