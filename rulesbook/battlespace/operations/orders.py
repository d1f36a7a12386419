"""Special actions in a battle: launch, recover, dock, work the sail and jump.

Each is announced during a unit's move and becomes its `Task`. `tasks.py` carries the tasks through.
"""

from dataclasses import replace
from math import ceil

from rulesbook.battlespace.battle import holds, maneuvers
from rulesbook.battlespace.battle.move_orders import bar_to_special
from rulesbook.battlespace.battle.planet import is_in_air
from rulesbook.battlespace.battle.state import Battle, Leg, Task, Unit
from rulesbook.battlespace.craft.design import ESCAPE_CRAFT
from rulesbook.battlespace.operations import charging, docking, flight_deck, jumping
from rulesbook.battlespace.operations.charging import SAIL_RULE
from rulesbook.battlespace.operations.docking import DOCKING_RULE
from rulesbook.battlespace.operations.flight_deck import LAUNCH_RULE, RECOVERY_RULE, SMALL_CRAFT, craft_in
from rulesbook.battlespace.operations.jumping import JUMP_RULE
from rulesbook.core import Bar, Check, Dice, Forecast, Log, Order, Whom, allowed

LAUNCH_VELOCITY = 2
_READY = Leg("makes ready")
_OTHER_SPECIALS = ("evade", "roll", "formation")


def under_way(battle: Battle, unit: Unit) -> Unit:
    """The ship that steers for `unit`: itself, unless it is docked."""
    return under_way(battle, battle.units[unit.host]) if unit.host and unit.place == "docked" else unit


def is_alongside(battle: Battle, unit: Unit, other: Unit) -> bool:
    """Matched now, or before `other` moved this turn. If that has used thrust, its course is yet to be matched."""
    if other.name == unit.name or other.place != "flying":
        return False
    if other.name in battle.queue:
        return unit.is_matched_with(other) and not (battle.move and battle.move.flown)
    if battle.move is not None and not maneuvers.hexes_left(unit, battle.move):
        return unit.is_matched_with(other)
    return other.trail[:1] == (unit.hex,) and (other.spent > 0 or unit.is_matched_with(other.but(hex=unit.hex)))


def _coming(battle: Battle, carrier: Unit, besides: Unit) -> list[Unit]:
    """The other units that are landing aboard."""
    busy = [x for x in battle.units.values() if x.name != besides.name]
    return [x for x in busy if x.task and (x.task.kind, x.task.other) == ("recover", carrier.name)]


def already_aboard(unit: Unit, carrier: Unit) -> int:
    """How many of a landing unit's fighters are in. The last is not, until the roll is made."""
    assert unit.task
    number, rate = craft_in(unit.craft), flight_deck.deck_rate(carrier.craft)
    return rate and max(0, (ceil(number / rate) - unit.task.turns) * rate)


def _bar_to_stow(battle: Battle, small: Unit, carrier: Unit) -> Bar | None:
    if bar := flight_deck.bar_to_use_deck(carrier.craft, small.craft):
        return bar
    ship, taken = carrier.craft, [hold for places in holds.berths(battle, carrier.craft).values() for hold in places]
    free = sum(max(0, holds.room(ship, hold) - taken.count(hold)) for hold in flight_deck.open_hangars(ship))
    needed = sum(craft_in(x.craft) for x in (*_coming(battle, carrier, small), small))
    if carrier.side != small.side or carrier.abandoned or needed > free:
        return Bar(RECOVERY_RULE, "{} has no bays free for {}.", carrier, small)
    return None


def bar_to_join(battle: Battle, unit: Unit, other: Unit) -> Bar | None:
    """The DropShip of the pair is the one that is carried. It needs collars that nothing else is on."""
    if bar := docking.bar_to_dock(unit.craft, other.craft):
        return bar
    for ship, guest in ((unit, other), (other, unit)):
        guests = [guest.craft, *(x.craft for x in battle.docked_ships(ship.name))]
        if sum(docking.collars_taken(ship.craft, x) for x in guests) > ship.craft.working_collars:
            return Bar(DOCKING_RULE, "{} has no free collar for {}.", ship, guest)
    return None


def has_taken_another_special(battle: Battle) -> bool:
    """Whether the move began with a special action that rules out all of these."""
    if battle.move and battle.move.legs:
        return battle.move.legs[0].kind in _OTHER_SPECIALS
    return False


class Operation(Order[Battle]):
    """An order that gives the moving unit a task."""

    def bar_for(self, battle: Battle, unit: Unit) -> Bar | None:
        """What stops a unit that has a crew, and no other task."""
        raise NotImplementedError

    def task(self, battle: Battle, unit: Unit, dice: Dice) -> Task:
        raise NotImplementedError

    def is_allowed_during(self, task: Task) -> bool:
        return False

    def bar(self, battle: Battle) -> Bar | None:
        unit = battle.active
        if unit.abandoned:
            return Bar("Special Actions", "{} has no crew.", unit)
        if unit.task and not self.is_allowed_during(unit.task):
            return Bar("Special Actions", "{} is already busy.", unit)
        if has_taken_another_special(battle):
            return Bar("Special Actions", "{} has already taken a special action in this move.", unit)
        return self.bar_for(battle, unit)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        task = self.task(battle, battle.active, dice)
        unit = battle.changing(battle.active)
        unit.task = task
        when = f"; it will take {task.turns} turns" if task.turns > 1 and not task.behind else ""
        log.add(task.rule, "{} is ordered to {}{}{}.", unit.name, str(self)[0].lower(), str(self)[1:], when)
        assert battle.move
        # A carrier may still accelerate, and a craft may have to keep up with one that has.
        other = battle.units.get(task.other)
        must_follow = other and under_way(battle, other).spent and maneuvers.hexes_left(unit, battle.move)
        may_fly = task.kind in ("launch", "jump") or isinstance(self, CastOff) or must_follow
        if (battle.move.budget and may_fly) or (task.kind == "launch" and allowed(battle, launches(battle, unit))):
            battle.move = replace(battle.move, legs=(*(leg for leg in battle.move.legs if leg != _READY), _READY))
        else:
            maneuvers.finish_move(battle, dice, log)


def bar_if_out_of_control(rule: str, *units: Unit | None) -> Bar | None:
    lost = [unit for unit in units if unit and unit.out_of_control]
    return Bar(rule, "{} is Out-of-Control.", lost[0]) if lost else None


def _bar_to_meet(battle: Battle, unit: Unit, name: str, rule: str) -> Bar | None:
    if bar := battle.bar_to_name(name, rule):
        return bar
    if unit.place == "flying" and is_alongside(battle, unit, under_way(battle, battle.units[name])):
        return None
    return Bar(rule, "{} must be in the hex of {}, with its heading and velocity.", unit, name)


def hangars_of(battle: Battle, carrier: Unit, small: Unit) -> set[int]:
    """The holds that a carried unit's craft are in."""
    is_stowed = small.berths and small.host == carrier.name and small.place == "aboard"
    return set(small.berths if is_stowed else holds.berths(battle, carrier.craft).get(small.name, ()))


def bar_to_launch(battle: Battle, carrier: Unit, small: Unit) -> Bar | None:
    if bar := flight_deck.bar_to_use_deck(carrier.craft, small.craft):
        return bar
    if not all(map(carrier.craft.working_doors, hangars_of(battle, carrier, small))):
        return Bar("Bay Doors", "{} is shut in behind a wrecked door.", small)
    if bar := bar_if_out_of_control(LAUNCH_RULE, carrier, under_way(battle, carrier)):
        return bar
    if carrier.place == "landed":
        return Bar(LAUNCH_RULE, "Small craft are launched in flight, not on the ground.")
    if not is_in_air(battle, carrier.hex):
        return None if small.craft.design.conventional == "no" else Bar(LAUNCH_RULE, "{} needs air to fly in.", small)
    is_fast = carrier.velocity > LAUNCH_VELOCITY
    return Bar(LAUNCH_RULE, "In atmosphere a carrier must be at velocity 2 or less to launch.") if is_fast else None


def bar_to_recover(battle: Battle, unit: Unit, carrier: Unit) -> Bar | None:
    lost = bar_if_out_of_control(RECOVERY_RULE, unit, carrier, under_way(battle, carrier))
    return _bar_to_stow(battle, unit, carrier) or lost


def bar_to_pick_up(battle: Battle, ship: Unit, other: Unit) -> Bar | None:
    kind = other.craft.design.kind
    is_stranded = kind in SMALL_CRAFT and not other.craft.max_thrust
    if not (ship.craft.design.is_dropship and other.place == "flying" and (is_stranded or kind in ESCAPE_CRAFT)):
        return Bar(RECOVERY_RULE, "A DropShip picks up escape craft, or stranded small craft that it has bays for.")
    return (_bar_to_stow(battle, other, ship) if is_stranded else None) or bar_if_out_of_control(RECOVERY_RULE, ship)


def bar_to_close(battle: Battle, unit: Unit, other: Unit) -> Bar | None:
    """What stops a docking between two ships that are alongside."""
    if other.place != "flying":
        return Bar(DOCKING_RULE, "{} is docked already.", other)
    can_flee = other.craft.design.kind != "station" and (other.craft.max_thrust or other.craft.station_keeping)
    if other.side != unit.side and not other.abandoned and can_flee:
        return Bar(DOCKING_RULE, "An enemy's drive must be disabled first.")
    return bar_to_join(battle, unit, other) or bar_if_out_of_control(DOCKING_RULE, unit, other)


def bar_to_dock_with(battle: Battle, unit: Unit, other: Unit) -> Bar | None:
    """The target keeps its velocity in every turn of a docking, the first included."""
    return Bar(DOCKING_RULE, "{} has not held steady.", other) if other.spent else bar_to_close(battle, unit, other)


def launch_rate(battle: Battle, carrier: Unit, small: Unit) -> int:
    return flight_deck.deck_rate(carrier.craft, hangars_of(battle, carrier, small))


def launch_task(battle: Battle, carrier: Unit, small: Unit, spare: int = 0) -> Task:
    """The first `spare` craft of the unit have already gone, with the last of the unit before it."""
    turns, gap = divmod(spare - craft_in(small.craft), launch_rate(battle, carrier, small))
    return Task("launch", small.name, LAUNCH_RULE, max(0, -turns), carrier.heading, gap)


def bar_to_announce_launch(battle: Battle, carrier: Unit) -> Bar | None:
    is_adding = carrier.task and battle.move and battle.move.legs == (_READY,)
    return None if is_adding else bar_to_special(battle)


class Launch(Operation):
    """Several units may be ordered out. They go through the doors in that order."""

    unit: Whom[str]

    heading = "Launch"

    def is_allowed_during(self, task: Task) -> bool:
        return task.kind == "launch" and self.unit not in (task.other, *task.behind)

    def bar_for(self, battle: Battle, unit: Unit) -> Bar | None:
        small = battle.units.get(self.unit)
        if not small or (small.host, small.place) != (unit.name, "aboard"):
            return Bar(LAUNCH_RULE, "{} is not aboard {}.", self.unit, unit)
        if battle.turn < small.ready_turn:
            return Bar(LAUNCH_RULE, "{} is being serviced until turn {}.", small, small.ready_turn)
        return bar_to_launch(battle, unit, small) or bar_to_announce_launch(battle, unit)

    def task(self, battle: Battle, unit: Unit, dice: Dice) -> Task:
        if unit.task:
            return unit.task._replace(behind=(*unit.task.behind, self.unit))
        return launch_task(battle, unit, battle.units[self.unit])

    def __str__(self) -> str:
        return f"Launch {self.unit}"


def launches(battle: Battle, carrier: Unit) -> list[Launch]:
    return [Launch(x.name) for x in battle.carried_by(carrier.name, "aboard") if x.craft.design.kind in SMALL_CRAFT]


class Recover(Operation):
    """Given by the fighter unit or shuttle, once it has matched courses with its carrier."""

    carrier: Whom[str]

    heading = "Land aboard"

    def bar_for(self, battle: Battle, unit: Unit) -> Bar | None:
        bar = _bar_to_meet(battle, unit, self.carrier, RECOVERY_RULE)
        return bar or bar_to_recover(battle, unit, battle.units[self.carrier])

    def task(self, battle: Battle, unit: Unit, dice: Dice) -> Task:
        carrier = battle.units[self.carrier]
        ahead = sum(craft_in(x.craft) - already_aboard(x, carrier) for x in _coming(battle, carrier, unit))
        turns = flight_deck.deck_turns(carrier.craft, unit.craft, ahead)
        return Task("recover", carrier.name, RECOVERY_RULE, turns, carrier.heading)

    def __str__(self) -> str:
        return f"Land aboard {self.carrier}"


class PickUp(Operation):
    """A DropShip fetches lifeboats, escape pods or a small craft that cannot thrust, one at a time."""

    unit: Whom[str]

    heading = "Pick up"

    def bar_for(self, battle: Battle, unit: Unit) -> Bar | None:
        bar = _bar_to_meet(battle, unit, self.unit, RECOVERY_RULE)
        return bar or bar_to_pick_up(battle, unit, battle.units[self.unit])

    def task(self, battle: Battle, unit: Unit, dice: Dice) -> Task:
        return Task("pick up", self.unit, RECOVERY_RULE, flight_deck.PICKUP_MINUTES)

    def __str__(self) -> str:
        return f"Pick up {self.unit}"


class Dock(Operation):
    """A turn is a minute. The two must stay matched until the time is up."""

    target: Whom[str]
    minutes: int = docking.USUAL_MINUTES

    def bar_for(self, battle: Battle, unit: Unit) -> Bar | None:
        if bar := _bar_to_meet(battle, unit, self.target, DOCKING_RULE):
            return bar
        if not 5 <= self.minutes <= 600:
            return Bar(DOCKING_RULE, "Allow from 5 to 600 minutes.")
        if battle.turn < unit.ready_turn:
            return Bar(DOCKING_RULE, "{} may try again on turn {}.", unit, unit.ready_turn)
        return bar_to_dock_with(battle, unit, battle.units[self.target])

    def task(self, battle: Battle, unit: Unit, dice: Dice) -> Task:
        turns = docking.docking_minutes(unit.craft, battle.units[self.target].craft, self.minutes)
        return Task("dock", self.target, DOCKING_RULE, turns, detail=self.minutes)

    def forecast(self, battle: Battle) -> Forecast:
        check = Check(docking.docking_target(battle.active.craft, battle.active.piloting, self.minutes, combat=True))
        return lambda dice: docking.docking_result(check.roll(dice))

    def __str__(self) -> str:
        return f"Dock with {self.target} in {self.minutes} minutes"


def bar_to_undock(battle: Battle, unit: Unit) -> Bar | None:
    if unit.place != "docked":
        return Bar(DOCKING_RULE, "{} is not docked.", unit)
    if unit.locked:
        return Bar("Docking Collar", "A wrecked collar holds {} fast.", unit)
    is_boarding = any({x.attacker, x.target} == {unit.name, unit.host} for x in battle.boardings)
    return Bar(DOCKING_RULE, "The ships stay joined while a boarding action lasts.") if is_boarding else None


class Undock(Operation):
    def bar_for(self, battle: Battle, unit: Unit) -> Bar | None:
        return bar_to_undock(battle, unit)

    def task(self, battle: Battle, unit: Unit, dice: Dice) -> Task:
        return Task("undock", "", DOCKING_RULE)

    def __str__(self) -> str:
        return "Undock"


class CastOff(Operation):
    """Let go of a docked ship that will not leave by itself, being abandoned or an enemy."""

    ship: Whom[str]

    heading = "Cast off"

    def bar_for(self, battle: Battle, unit: Unit) -> Bar | None:
        guest = battle.units.get(self.ship)
        if guest is None or guest not in battle.docked_ships(unit.name):
            return Bar(DOCKING_RULE, "{} is not on a collar of {}.", self.ship, unit)
        if guest.side == unit.side and not guest.abandoned:
            return Bar(DOCKING_RULE, "{} has a crew of yours, and undocks in its own move.", guest)
        if guest.side != unit.side and guest.boarders:
            return Bar(DOCKING_RULE, "The marines of {} hold the collar.", guest)
        return bar_to_undock(battle, guest)

    def task(self, battle: Battle, unit: Unit, dice: Dice) -> Task:
        return Task("undock", self.ship, DOCKING_RULE)

    def __str__(self) -> str:
        return f"Cast off {self.ship}"


def bar_to_handle_sail(unit: Unit) -> Bar | None:
    if unit.velocity or unit.spent:
        return Bar(SAIL_RULE, "A sail is worked only at rest.")
    return charging.bar_to_work_sail(unit.craft) or bar_if_out_of_control(SAIL_RULE, unit)


class WorkSail(Operation):
    """Furl the sail if it is out, and otherwise spread it."""

    minutes: int

    heading = "Furl or spread the sail"

    def bar_for(self, battle: Battle, unit: Unit) -> Bar | None:
        if not 1 <= self.minutes <= 100_000:
            return Bar(SAIL_RULE, "Allow from 1 to 100,000 minutes.")
        return bar_to_handle_sail(unit)

    def task(self, battle: Battle, unit: Unit, dice: Dice) -> Task:
        return Task("sail", "", SAIL_RULE, self.minutes, detail=self.minutes)

    def __str__(self) -> str:
        return f"Work the sail in {self.minutes} minutes"


def sail_times(battle: Battle, unit: Unit) -> list[int]:
    """The times that give a chance of success before the battle must end."""
    usual, left = charging.sail_minutes(unit.craft, unit.sail_out), battle.turn_limit - battle.turn + 1
    return list(range(10 * ceil(min(usual + 10, left - 9) / 10), usual - 31, -10))


def bar_to_leave(battle: Battle, unit: Unit) -> Bar | None:
    """What stops a jump, both when it is ordered and when it is due."""
    if bar := jumping.bar_to_jump(unit.craft, [x.craft for x in battle.docked_ships(unit.name)], are_docked=True):
        return bar
    if unit.place != "flying":
        return Bar(JUMP_RULE, "{} must undock first.", unit)
    return bar_if_out_of_control(JUMP_RULE, unit)


class StartJump(Operation):
    """There is no going back: the ship leaves in 1 to 6 turns."""

    def is_allowed_during(self, task: Task) -> bool:
        return task.kind != "jump"

    def bar_for(self, battle: Battle, unit: Unit) -> Bar | None:
        if not unit.jump_ready:
            return Bar(JUMP_RULE, "{} does not have its drive charged and its jump programmed.", unit)
        if battle.turn < unit.reset_turn:
            return Bar(jumping.DRIVE_RULE, "{} is resetting its drive until turn {}.", unit, unit.reset_turn)
        if battle.gravity:
            return Bar("Jump Point", "No ship can jump so near a planet.")
        return bar_to_special(battle) or bar_to_leave(battle, unit)

    def task(self, battle: Battle, unit: Unit, dice: Dice) -> Task:
        return Task("jump", "", JUMP_RULE, jumping.initiation_minutes(dice))

    def __str__(self) -> str:
        return "Start the jump"
