"""Special actions in a battle: launch, recover, dock, work the sail and jump.

Each is announced during a unit's move and becomes its `Task`. `tasks.py` carries the tasks through.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from math import ceil

from rulesbook.battlespace.battle import maneuvers
from rulesbook.battlespace.battle.movement_phase import bar_to_special
from rulesbook.battlespace.battle.order import Order
from rulesbook.battlespace.battle.planet import is_in_air
from rulesbook.battlespace.battle.state import Battle, Leg, Task, Unit
from rulesbook.battlespace.operations import charging, docking, flight_deck, jumping
from rulesbook.battlespace.operations.attempts import check, require
from rulesbook.battlespace.operations.docking import DOCKING_RULE
from rulesbook.battlespace.operations.flight_deck import LAUNCH_RULE, RECOVERY_RULE, SMALL_CRAFT
from rulesbook.battlespace.operations.jumping import JUMP_RULE
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction, refuse
from rulesbook.core.events import Log

LAUNCH_VELOCITY = 2
ESCAPE_CRAFT = ("lifeboat", "escape pod")


def is_matched(unit: Unit, other: Unit) -> bool:
    """In one hex, with one velocity and heading."""
    is_alike = (unit.hex, unit.velocity) == (other.hex, other.velocity)
    return is_alike and other.place == "flying" and (unit.heading == other.heading or not unit.velocity)


def is_alongside(battle: Battle, unit: Unit, other: Unit) -> bool:
    """Matched now, or in one hex before `other` moved this turn."""
    if other.name == unit.name or other.place != "flying":
        return False
    if other.name in battle.queue:
        return is_matched(unit, other) and not (battle.move and battle.move.flown)
    is_flown = battle.move is not None and not maneuvers.hexes_left(unit, battle.move)
    return is_matched(unit, other) if is_flown else other.trail[:1] == (unit.hex,)


def free_berths(battle: Battle, carrier: Unit) -> int:
    coming = [x for x in battle.units.values() if x.task and x.task[:2] == ("recover", carrier.name)]
    small = [x for x in (*battle.carried_by(carrier.name, "aboard"), *coming) if x.craft.design.kind in SMALL_CRAFT]
    return flight_deck.berths(carrier.craft) - sum(x.craft.fighters or 1 for x in small)


def check_collars(battle: Battle, unit: Unit, other: Unit) -> None:
    """The DropShip of the pair is the one that is carried. It needs collars that nothing else is on."""
    docking.check_can_dock(unit.craft, other.craft)
    for ship, guest in ((unit, other), (other, unit)):
        guests = [guest.craft, *(x.craft for x in battle.docked_ships(ship.name))]
        has_room = sum(docking.collars_taken(ship.craft, x) for x in guests) <= ship.craft.working_collars
        require(has_room, DOCKING_RULE, f"{ship} has no free collar for {guest}.")


class Operation(Order):
    """`plan` checks the order for the moving unit, and gives the task that it would take on."""

    __slots__ = ()

    def plan(self, battle: Battle, unit: Unit) -> Task:
        raise NotImplementedError

    def checked(self, battle: Battle) -> Task:
        unit = battle.active
        require(not unit.abandoned, "Special Actions", f"{unit} has no crew.")
        require(unit.task is None, "Special Actions", f"{unit} is already busy with a special action.")
        return self.plan(battle, unit)

    def is_allowed(self, battle: Battle) -> bool:
        try:
            self.checked(battle)
        except IllegalAction:
            return False
        return True

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        task = self.checked(battle)
        if task.kind == "jump":
            task = task._replace(turns=jumping.initiation_minutes(dice))
        battle.put(unit := battle.active._replace(task=task))
        when = f"; it will take {task.turns} turns" * (task.turns > 1)
        log.add(task.rule, "{} is ordered to {}{}{}.", unit.name, str(self)[0].lower(), str(self)[1:], when)
        assert battle.move
        # A carrier may still accelerate, and a craft may have to keep up with one that has.
        must_follow = (
            task.other in battle.units and battle.units[task.other].spent and maneuvers.hexes_left(unit, battle.move)
        )
        if battle.move.budget and (task.kind in ("launch", "jump") or must_follow):
            battle.move = battle.move._replace(legs=(*battle.move.legs, Leg("makes ready")))
        else:
            maneuvers.finish_move(battle, dice, log)


def require_control(rule: str, *units: Unit) -> None:
    for unit in units:
        require(not unit.out_of_control, rule, f"{unit} is Out-of-Control.")


def _partner(battle: Battle, unit: Unit, name: str, rule: str) -> Unit:
    other = battle.unit(name, rule)
    is_near = unit.place == "flying" and is_alongside(battle, unit, other)
    require(is_near, rule, f"{unit} must be in the hex of {other}, with its heading and velocity.")
    return other


def check_can_launch(battle: Battle, carrier: Unit) -> None:
    require_control(LAUNCH_RULE, carrier, *filter(None, [battle.units.get(carrier.host or "")]))
    require(carrier.place != "landed", LAUNCH_RULE, "Small craft are launched in flight, not on the ground.")
    is_slow = not is_in_air(battle, carrier.hex) or carrier.velocity <= LAUNCH_VELOCITY
    require(is_slow, LAUNCH_RULE, "In atmosphere a carrier must be at velocity 2 or less to launch.")


@dataclass(frozen=True, slots=True)
class Launch(Operation):
    unit: str

    heading = "Launch"

    def plan(self, battle: Battle, unit: Unit) -> Task:
        small = battle.unit(self.unit, LAUNCH_RULE)
        require((small.host, small.place) == (unit.name, "aboard"), LAUNCH_RULE, f"{small} is not aboard {unit}.")
        turns = flight_deck.deck_turns(unit.craft, small.craft)
        require(
            battle.turn >= small.ready_turn, LAUNCH_RULE, f"{small} is being serviced until turn {small.ready_turn}."
        )
        refuse(bar_to_special(maneuvers.moving(battle)[1]))
        check_can_launch(battle, unit)
        return Task("launch", small.name, LAUNCH_RULE, turns, unit.heading)

    def __str__(self) -> str:
        return f"Launch {self.unit}"


@dataclass(frozen=True, slots=True)
class Recover(Operation):
    """Given by the fighter unit or shuttle, once it has matched courses with its carrier."""

    carrier: str

    heading = "Land aboard"

    def plan(self, battle: Battle, unit: Unit) -> Task:
        carrier = _partner(battle, unit, self.carrier, RECOVERY_RULE)
        turns = flight_deck.deck_turns(carrier.craft, unit.craft)
        require_control(RECOVERY_RULE, unit, carrier)
        has_room = carrier.side == unit.side and free_berths(battle, carrier) >= (unit.craft.fighters or 1)
        require(has_room and not carrier.abandoned, RECOVERY_RULE, f"{carrier} has no bays free for {unit}.")
        return Task("recover", carrier.name, RECOVERY_RULE, turns, carrier.heading)

    def __str__(self) -> str:
        return f"Land aboard {self.carrier}"


@dataclass(frozen=True, slots=True)
class PickUp(Operation):
    """A DropShip fetches lifeboats, escape pods or a small craft that cannot thrust."""

    unit: str

    heading = "Pick up"

    def plan(self, battle: Battle, unit: Unit) -> Task:
        other = _partner(battle, unit, self.unit, RECOVERY_RULE)
        craft = other.craft
        is_stranded = craft.design.kind in SMALL_CRAFT and not craft.max_thrust and other.side == unit.side
        fits = is_stranded and free_berths(battle, unit) >= (craft.fighters or 1)
        is_rescue = unit.craft.design.is_dropship and (fits or craft.design.kind in ESCAPE_CRAFT)
        require(
            is_rescue, RECOVERY_RULE, "A DropShip picks up escape craft, or stranded small craft that it has bays for."
        )
        require_control(RECOVERY_RULE, unit)
        return Task("pick up", other.name, RECOVERY_RULE, flight_deck.PICKUP_MINUTES)

    def __str__(self) -> str:
        return f"Pick up {self.unit}"


@dataclass(frozen=True, slots=True)
class Dock(Operation):
    """A turn is a minute. The two must stay matched until the time is up."""

    target: str
    minutes: int = docking.USUAL_MINUTES

    def plan(self, battle: Battle, unit: Unit) -> Task:
        other = _partner(battle, unit, self.target, DOCKING_RULE)
        require(type(self.minutes) is int and 5 <= self.minutes <= 600, DOCKING_RULE, "Allow from 5 to 600 minutes.")
        check_collars(battle, unit, other)
        require_control(DOCKING_RULE, unit, other)
        is_helpless = other.abandoned or not (other.craft.max_thrust or other.craft.station_keeping)
        require(other.side == unit.side or is_helpless, DOCKING_RULE, "An enemy's drive must be disabled first.")
        require(battle.turn >= unit.ready_turn, DOCKING_RULE, f"{unit} may try again on turn {unit.ready_turn}.")
        turns = docking.docking_minutes(unit.craft, other.craft, self.minutes)
        return Task("dock", other.name, DOCKING_RULE, turns, detail=self.minutes)

    def forecast(self, battle: Battle) -> Callable[[Dice], Hashable]:
        target = docking.docking_target(battle.active.craft, battle.active.piloting, self.minutes, combat=True)
        return lambda dice: docking.docking_result(check(target, dice, "docking"))

    def __str__(self) -> str:
        return f"Dock with {self.target} in {self.minutes} minutes"


@dataclass(frozen=True, slots=True)
class Undock(Operation):
    def plan(self, battle: Battle, unit: Unit) -> Task:
        require(unit.place == "docked", DOCKING_RULE, f"{unit} is not docked.")
        require(not unit.locked, "Docking Collar", f"A wrecked collar holds {unit} fast.")
        is_boarding = any({x.attacker, x.target} == {unit.name, unit.host} for x in battle.boardings)
        require(not is_boarding, DOCKING_RULE, "The ships stay joined while a boarding action lasts.")
        return Task("undock", "", DOCKING_RULE)

    def __str__(self) -> str:
        return "Undock"


@dataclass(frozen=True, slots=True)
class WorkSail(Operation):
    """Furl the sail if it is out, and otherwise spread it."""

    minutes: int

    heading = "Furl or spread the sail"

    def plan(self, battle: Battle, unit: Unit) -> Task:
        rule = charging.SAIL_RULE
        require(type(self.minutes) is int and 1 <= self.minutes <= 100_000, rule, "Allow from 1 to 100,000 minutes.")
        charging.sail_minutes(unit.craft)
        require(not unit.velocity and not unit.spent, rule, "A sail is worked only at rest.")
        require_control(rule, unit)
        return Task("sail", "", rule, self.minutes, detail=self.minutes)

    def __str__(self) -> str:
        return f"Work the sail in {self.minutes} minutes"


def sail_times(battle: Battle, unit: Unit) -> list[int]:
    """The times that give a chance of success before the battle must end."""
    usual, left = charging.sail_minutes(unit.craft, unit.sail_out), battle.turn_limit - battle.turn + 1
    return list(range(10 * ceil(min(usual + 10, left - 9) / 10), usual - 31, -10))


def check_ready_to_jump(battle: Battle, unit: Unit) -> None:
    jumping.check_can_jump(unit.craft, [x.craft for x in battle.docked_ships(unit.name)], are_docked=True)
    require(unit.place == "flying" and not unit.sail_out, JUMP_RULE, f"{unit} must undock and furl its sail first.")
    require_control(JUMP_RULE, unit)


@dataclass(frozen=True, slots=True)
class StartJump(Operation):
    """There is no going back: the ship leaves in 1 to 6 turns."""

    def plan(self, battle: Battle, unit: Unit) -> Task:
        require(unit.jump_ready, JUMP_RULE, f"{unit} does not have its drive charged and its jump programmed.")
        require(not battle.gravity, "Jump Point", "No ship can jump so near a planet.")
        refuse(bar_to_special(maneuvers.moving(battle)[1]))
        check_ready_to_jump(battle, unit)
        return Task("jump", "", JUMP_RULE)

    def __str__(self) -> str:
        return "Start the jump"
