"""The part of a battle's sequence of play that carries special actions through, turn by turn."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import floor
from operator import attrgetter
from typing import Any, NamedTuple

from rulesbook.battlespace.battle import holds, maneuvers
from rulesbook.battlespace.battle.control import logged_roll, lose_control
from rulesbook.battlespace.battle.hits import take_effect
from rulesbook.battlespace.battle.planet import GROUND, HOVER_THRUST, UPWARD, control_number_here
from rulesbook.battlespace.battle.sections import Section
from rulesbook.battlespace.battle.state import Battle, Task, Unit
from rulesbook.battlespace.battle.victory import JUMPED
from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.craft.design import ESCAPE_CRAFT
from rulesbook.battlespace.craft.fuel import fuel_room, fuel_tons
from rulesbook.battlespace.operations import charging, docking, flight_deck, jumping, landing, liftoff, orders
from rulesbook.battlespace.operations.flight_deck import SMALL_CRAFT, craft_in
from rulesbook.battlespace.operations.ground_orders import Brake, Land, LiftOff, approaches, landing_site
from rulesbook.battlespace.operations.orders import (
    CastOff,
    Dock,
    Launch,
    PickUp,
    Recover,
    StartJump,
    Undock,
    WorkSail,
    under_way,
)
from rulesbook.battlespace.operations.transit import refuel
from rulesbook.core import Action, Actions, Bar, Dice, Log, Menu, Order, Total, allowed

_DOCKING_TIMES = (30, 5, 10, 15, 20, 25, 45, 60)
_TAKEOFF_VELOCITY = 2
_QUICKEST_SAIL = 50  # minutes; any less needs more than 12

_launching, _casting_off = lru_cache(maxsize=256)(Launch), lru_cache(maxsize=256)(CastOff)
_UNDOCK, _TASK = Undock(), attrgetter("task")

Hindrance = Callable[[Battle, Unit, Task], Bar | None]


def _give(battle: Battle, name: str, craft: Craft, dice: Dice, log: Log, **changes: Any) -> None:
    """End a unit's task, with the record sheet that it has come out with."""
    take_effect(battle, battle.units[name].but(task=None, **changes), craft, dice, log)


def _counted_down(battle: Battle, unit: Unit, task: Task) -> bool:
    """Spend this turn on the task. True if that finishes it."""
    battle.changing(unit).task = task._replace(turns=task.turns - 1)
    return task.turns <= 1


def _bar_to_launch(battle: Battle, carrier: Unit, task: Task) -> Bar | None:
    small = battle.units.get(task.other)
    return orders.bar_to_launch(battle, carrier, small) if small else Bar(task.rule, "{} is lost.", task.other)


def _launch(battle: Battle, carrier: Unit, task: Task, dice: Dice, log: Log) -> None:
    ship = under_way(battle, carrier)
    start = ship.trail[0] if ship.trail else ship.hex
    is_straight = start.step(task.heading, start.distance(ship.hex)) == ship.hex
    if ship.heading != task.heading or not is_straight or ship.evading:
        battle.put(carrier.but(task=task._replace(heading=ship.heading)))
        log.add(task.rule, "{} has not flown straight, so nothing leaves its bays this turn.", carrier.name)
    elif _counted_down(battle, carrier, task):
        _send_off(battle, carrier, task, log)


def _send_off(battle: Battle, carrier: Unit, task: Task, log: Log) -> None:
    """The unit's last craft is out. The next unit takes the places that are left at the doors this turn."""
    battle.clock += 1
    small = battle.units[task.other]
    used = orders.hangars_of(battle, carrier, small)
    battle.put(small.but(place="flying", host=None, facing=small.heading, arrival=battle.clock, trail=()))
    log.add(task.rule, "{} is away from {}.", small.name, carrier.name)
    behind = [name for name in task.behind if not _bar_to_launch(battle, carrier, task._replace(other=name))]
    if not behind:
        battle.put(carrier.but(task=None))
        return
    following = battle.units[behind[0]]
    has_own_doors = used.isdisjoint(orders.hangars_of(battle, carrier, following))
    spare = orders.launch_rate(battle, carrier, following) if has_own_doors else task.detail
    task = orders.launch_task(battle, carrier, following, spare)._replace(behind=tuple(behind[1:]))
    battle.put(carrier.but(task=task))
    if not task.turns:
        _send_off(battle, carrier, task, log)


def _bar_to_undock(battle: Battle, unit: Unit, task: Task) -> Bar | None:
    """`task.other` is the ship to be cast off, if it is not the unit that leaves."""
    name = task.other or unit.name
    return battle.bar_to_name(name, task.rule) or orders.bar_to_undock(battle, battle.units[name])


def _undock(battle: Battle, unit: Unit, task: Task, dice: Dice, log: Log) -> None:
    battle.put(unit.but(task=None))
    guest = battle.units[task.other or unit.name]
    host = battle.units[guest.host or ""]
    battle.put(guest.but(place="flying", host=None))
    log.add(task.rule, "{} undocks.", guest.name)
    if host.out_of_control and logged_roll(guest, _control(battle, guest), task.rule, "to get clear", dice, log):
        lose_control(battle, guest.name, log)


def _control(battle: Battle, unit: Unit) -> Total:
    return control_number_here(battle, unit, unit.is_overthrusting)


def _alongside(bar: Callable[[Battle, Unit, Unit], Bar | None]) -> Hindrance:
    """The bar of a task between two units, which must also stay matched."""

    def hindrance(battle: Battle, unit: Unit, task: Task) -> Bar | None:
        other = battle.units.get(task.other)
        if other is None or unit.place != "flying" or not unit.is_matched_with(under_way(battle, other)):
            return Bar(task.rule, "It is no longer alongside {}.", task.other)
        return Bar(task.rule, "It cannot do that while it evades.") if unit.evading else bar(battle, unit, other)

    return hindrance


def _stow(battle: Battle, name: str, craft: Craft, carrier: Unit, dice: Dice, log: Log) -> None:
    ready = battle.turn + flight_deck.TURNAROUND_MINUTES + 1
    craft, carrier = battle.after_burn(battle.units[name].but(craft=craft)), battle.units[carrier.name]
    spare = fuel_tons(battle.after_burn(carrier))
    if not craft.fate and (tons := min(fuel_room(craft), spare / craft_in(craft))):
        filled = refuel(craft, carrier.craft, floor(tons * 100) / 100)
        craft = filled.craft
        battle.put(carrier.but(craft=filled.tanker))
    at_rest = {"spent": 0, "speed_change": 0, "evading": False, "loose": False, "out_of_control": False}
    _give(battle, name, craft, dice, log, place="aboard", host=carrier.name, ready_turn=ready, **at_rest)
    if name in battle.units:
        shut = [hold for hold in range(len(carrier.craft.design.holds)) if not carrier.craft.working_doors(hold)]
        battle.put(battle.units[name].but(berths=holds.berths(battle, carrier.craft, shut)[name]))


def _dodge(battle: Battle, unit: Unit, task: Task, dice: Dice, log: Log) -> None:
    """A carrier's turn endangers a landing unit, whether or not it has kept alongside."""
    carrier = battle.units.get(task.other)
    if carrier is None or carrier.heading == task.heading:
        return
    landed = orders.already_aboard(unit, carrier)
    left = flight_deck.dodge_turning_carrier(unit.craft, landed, _control(battle, unit), dice, log)
    if left.fate:
        _give(battle, unit.name, left, dice, log)
    elif left != unit.craft:
        _stow(battle, unit.name, left, carrier, dice, log)
    else:
        battle.put(unit.but(task=task._replace(heading=carrier.heading)))


def _recover(battle: Battle, unit: Unit, task: Task, dice: Dice, log: Log) -> None:
    carrier = battle.units[task.other]
    task = task._replace(detail=task.detail + bool(under_way(battle, carrier).spent))
    if _counted_down(battle, unit, task):
        craft = flight_deck.recover(unit.craft, dice, task.detail, log, _control(battle, unit)).craft
        _stow(battle, unit.name, craft, carrier, dice, log)


def _pick_up(battle: Battle, ship: Unit, task: Task, dice: Dice, log: Log) -> None:
    if not _counted_down(battle, ship, task):
        return
    other, is_caught = battle.units[task.other], flight_deck.picks_up(dice)
    caught, number = task.detail + is_caught, craft_in(other.craft)
    told = "the try begins again" if not is_caught else f"{caught} of {number} aboard"
    parts = ship.name, flight_deck.PICKUP_NUMBER, other.name, dice.rolls[-1], told
    log.add(task.rule, "{} needs {} to pick up {}, and rolls {}: {}.", *parts)
    if caught < number:
        battle.put(ship.but(task=task._replace(turns=flight_deck.PICKUP_MINUTES, detail=caught)))
        return
    battle.put(ship.but(task=None))
    if other.craft.design.kind in ESCAPE_CRAFT:
        battle.remove(other.name, f"is picked up by {ship.name}", is_lost=False)
    else:
        _stow(battle, other.name, other.craft, ship, dice, log)


def _dock(battle: Battle, unit: Unit, task: Task, dice: Dice, log: Log) -> None:
    if not _counted_down(battle, unit, task):
        return
    other = battle.units[task.other]
    tried = docking.dock(unit.craft, other.craft, dice, unit.piloting, task.detail, combat=True, log=log)
    take_effect(battle, other, tried.target, dice, log)
    wait = 0 if tried.is_docked else docking.RETRY_MINUTES
    _give(battle, unit.name, tried.craft, dice, log, ready_turn=battle.turn + wait + 1)
    if tried.is_docked:
        guest, host = (other, unit) if other.craft.design.is_dropship > unit.craft.design.is_dropship else (unit, other)
        battle.put(battle.units[guest.name].but(place="docked", host=host.name, speed_change=0))
        maneuvers.bring_along(battle, battle.units[host.name])


def _land(battle: Battle, unit: Unit, task: Task, dice: Dice, log: Log) -> None:
    # A drive that was shot out this turn leaves the ship to come straight in.
    can_brake = task.kind == "brake" and unit.craft.max_thrust
    braking = landing.brake(unit.craft, dice, unit.piloting, log) if can_brake else None
    if braking and braking.may_circle and task.detail:
        log.add(task.rule, "{} circles for another try.", unit.name)
        _give(battle, unit.name, unit.craft, dice, log, hovering=True, spent=unit.spent + HOVER_THRUST)
        return
    craft = landing.land(unit.craft, dice, landing_site(battle), unit.piloting, braking, log).craft
    _give(battle, unit.name, craft, dice, log, place="landed", hovering=False)


def _lift_off(battle: Battle, unit: Unit, task: Task, dice: Dice, log: Log) -> None:
    site = landing_site(battle)
    tried = liftoff.lift_off(unit.craft, dice, site, unit.piloting, log)
    if tried.result != "lifts off":
        _give(battle, unit.name, tried.craft, dice, log)
    elif site.is_vertical_for(unit.craft):
        rising = {"heading": UPWARD[0], "facing": UPWARD[0], "hovering": True, "spent": HOVER_THRUST}
        _give(battle, unit.name, tried.craft, dice, log, place="flying", **rising)
    else:
        along = 0 if unit.heading in (0, 1, 5) else 3
        running = {"heading": along, "facing": along, "velocity": _TAKEOFF_VELOCITY}
        _give(battle, unit.name, tried.craft, dice, log, place="flying", **running)


def _work_sail(battle: Battle, unit: Unit, task: Task, dice: Dice, log: Log) -> None:
    if _counted_down(battle, unit, task):
        tried = charging.handle_sail(unit.craft, dice, unit.sail_out, task.detail, log)
        is_out = unit.sail_out != (tried.result == "sail intact")
        _give(battle, unit.name, tried.craft, dice, log, sail_out=is_out)


def _bar_to_jump(battle: Battle, unit: Unit, task: Task) -> Bar | None:
    """The program runs on whatever happens, and only its last minute counts."""
    return orders.bar_to_leave(battle, unit) if task.turns <= 1 else None


def _jump(battle: Battle, unit: Unit, task: Task, dice: Dice, log: Log) -> None:
    if not _counted_down(battle, unit, task):
        return
    tried = jumping.jump(unit.craft, dice, unit.quick_hours, log)
    unit = unit.but(craft=tried.craft, task=None, jump_ready=not tried.charge_used)
    battle.put(unit.but(reset_turn=battle.turn + jumping.RESET_MINUTES + 1) if unit.jump_ready else unit)
    if tried.has_arrived or tried.craft.fate:  # either way its riders go with it
        battle.remove(unit.name, tried.craft.fate or JUMPED, is_lost=not tried.has_arrived)


class _Job(NamedTuple):
    """A kind of task: what would make a unit give it up, and a turn's work on it."""

    bar: Hindrance
    work: Callable[[Battle, Unit, Task, Dice, Log], None]


_LANDING = _Job(lambda battle, unit, task: orders.bar_if_out_of_control(task.rule, unit), _land)
_AFTER_MOVEMENT = {"launch": _Job(_bar_to_launch, _launch), "undock": _Job(_bar_to_undock, _undock)}
_IN_END_PHASE = {
    "recover": _Job(_alongside(orders.bar_to_recover), _recover),
    "pick up": _Job(_alongside(orders.bar_to_pick_up), _pick_up),
    "dock": _Job(_alongside(orders.bar_to_dock_with), _dock),
    "land": _LANDING,
    "brake": _LANDING,
    "lift off": _Job(lambda battle, unit, task: liftoff.bar_to_lift_off(unit.craft, landing_site(battle)), _lift_off),
    "sail": _Job(lambda battle, unit, task: orders.bar_to_handle_sail(unit), _work_sail),
    "jump": _Job(_bar_to_jump, _jump),
}


def _is_anyone_busy(battle: Battle) -> bool:
    return any(map(_TASK, battle.units.values()))


def _busy(battle: Battle, *kinds: str) -> Iterator[tuple[Unit, Task]]:
    """Each unit with a task of these kinds, as it stands when its turn comes."""
    for name in [unit.name for unit in battle.units.values() if unit.task]:
        if (unit := battle.units.get(name)) and unit.task and unit.task.kind in kinds:
            yield unit, unit.task


def _work(battle: Battle, jobs: dict[str, _Job], dice: Dice, log: Log) -> None:
    """A turn of each task. One that the rules no longer allow is given up."""
    for unit, task in _busy(battle, *jobs):
        deserted = Bar(task.rule, "It has no crew.") if unit.abandoned and task.kind != "jump" else None
        if bar := deserted or jobs[task.kind].bar(battle, unit, task):
            battle.put(unit.but(task=None))
            log.add(bar.rule, "{} has to give up its special action. {}", unit.name, bar.reason)
        else:
            jobs[task.kind].work(battle, unit, task, dice, log)


def _partings(battle: Battle, host: Unit, guest: Unit) -> list[Order[Battle]]:
    if guest.place != "aboard":
        return [_casting_off(guest.name)]
    may_launch = guest.craft.design.kind in SMALL_CRAFT and not orders.bar_to_announce_launch(battle, host)
    return [_launching(guest.name)] if may_launch else []


def _candidates(battle: Battle, unit: Unit) -> list[Order[Battle]]:
    """Cheap guesses at what the unit might do, for their bars to sift."""
    found: list[Order[Battle]] = []
    name, velocity = unit.name, unit.velocity
    has_hexes_left = battle.move is None or maneuvers.hexes_left(unit, battle.move)
    for other in battle.units.values():
        ship = other
        if other.host:
            if other.host == name:
                found += _partings(battle, unit, other)
            if other.place == "aboard" or other.host == name:
                continue
            ship = under_way(battle, other)
        may_be_alongside = ship.velocity == velocity or (ship.spent and has_hexes_left)
        if may_be_alongside and other is not unit:
            is_near = ship.hex == unit.hex or (ship.trail and ship.trail[0] == unit.hex)
            if is_near and orders.is_alongside(battle, unit, ship):
                is_small = unit.craft.design.kind in SMALL_CRAFT
                found += [Recover(other.name)] if is_small else [Dock(other.name), PickUp(other.name)]
    if unit.place != "flying":
        found.append(_UNDOCK if unit.place == "docked" else LiftOff())
    elif battle.gravity and unit.hex.q == GROUND:
        found += approaches(battle, unit)
    if battle.turn_limit >= _QUICKEST_SAIL and unit.craft.sail_integrity and unit.craft.sail_time_multiple:
        found += map(WorkSail, orders.sail_times(battle, unit))
    return [*found, StartJump()] if unit.jump_ready else found


class ShipOperations(Section):
    movement_orders = (Launch, Recover, PickUp, Dock, Undock, CastOff, Land, Brake, LiftOff, WorkSail, StartJump)

    def offers(self, battle: Battle, unit: Unit) -> Sequence[Action]:
        is_busy = unit.task and unit.task.kind != "launch" and not unit.jump_ready
        if is_busy or orders.has_taken_another_special(battle) or not (likely := _candidates(battle, unit)):
            return ()
        found = allowed(battle, likely)
        if found and (targets := [order.target for order in found if isinstance(order, Dock)]):
            others = [order for order in found if not isinstance(order, Dock)]
            return Actions(others, Menu("Dock", Dock, {"target": targets, "minutes": _DOCKING_TIMES}))
        return found

    def after_movement(self, battle: Battle, dice: Dice, log: Log) -> None:
        if _is_anyone_busy(battle):
            _work(battle, _AFTER_MOVEMENT, dice, log)

    def end_phase(self, battle: Battle, dice: Dice, log: Log) -> None:
        if not _is_anyone_busy(battle):
            return
        for unit, task in _busy(battle, "recover"):
            _dodge(battle, unit, task, dice, log)
        _work(battle, _IN_END_PHASE, dice, log)
