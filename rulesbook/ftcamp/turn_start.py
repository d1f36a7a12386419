"""The rolls that open each turn: readiness [3.3] and arrival [3.0]."""

from dataclasses import dataclass
from typing import NamedTuple

from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log
from rulesbook.core.figures import cells_read
from rulesbook.ftcamp.arrivals import ONLINE, Check, arrival_check, readiness_check, success_bonus
from rulesbook.ftcamp.duty import Duty, Order
from rulesbook.ftcamp.entries import points_of
from rulesbook.ftcamp.forces import BY_JUMP, BY_ZONE
from rulesbook.ftcamp.placing import line_abreast
from rulesbook.ftcamp.state import PRESENT, Battle, Force, Task
from rulesbook.ftcamp.surface import worded


class Owed(NamedTuple):
    """A roll for "arrival", or for the "readiness" of a group off the table or the "waking" of a craft on it."""

    player: str
    name: str
    purpose: str
    check: Check

    @property
    def is_possible(self) -> bool:
        return self.check.needs <= 6


def rolls_ahead(battle: Battle, turn: int) -> list[Owed]:
    """The rolls not yet made for `turn`, with those that cannot succeed so early."""
    found = []
    for force in battle.forces.values():
        if force.role in BY_ZONE + BY_JUMP and not force.has_arrived and force.rolled_on < turn:
            if force.level == ONLINE:
                check = arrival_check(force.role, turn, force.ready_on, force.success)
                found.append(Owed(force.player, force.name, "arrival", check))
            else:
                found.append(Owed(force.player, force.name, "readiness", readiness_check(force.level, turn)))
    for craft in battle.craft.values():
        is_asleep = craft.status == PRESENT and craft.level != ONLINE and not craft.tug
        if is_asleep and craft.rolled_on < turn and craft.waking_since <= turn:
            found.append(
                Owed(craft.player, craft.name, "waking", readiness_check(craft.level, turn, craft.waking_since))
            )
    return found


def rolls_owed(battle: Battle) -> list[Owed]:
    """Those that the player to act must make now."""
    return [owed for owed in rolls_ahead(battle, battle.turn) if owed.player == battle.to_act and owed.is_possible]


def _jump_in(battle: Battle, force: Force, log: Log) -> None:
    assert force.entry
    at, course, speed = force.entry
    ships = [craft for craft in battle.members(force.name) if not craft.aboard]
    for craft, place in zip(ships, line_abreast(battle.surface, at, course, len(ships)), strict=True):
        battle.carry(craft.name, status=PRESENT, at=place, course=course, speed=speed)
    battle.amend_force(force.name, has_arrived=True)
    names = ", ".join(craft.name for craft in ships)
    log.add("2.2", "{} jumps in at {}, course {}, speed {}: {}.", force.name, worded(at), course, speed, names)
    log.reveal()


def _roll_arrival(battle: Battle, owed: Owed, dice: Dice, log: Log) -> list[Task]:
    force, result = battle.forces[owed.name], owed.check.roll(dice, f"the arrival of {owed.name}")
    with cells_read() as cells:  # the figures behind its bonus
        if force.success:
            success_bonus(0, points_of(battle, force), 0)
    told = "{} rolls to arrive: {}. " + ("It is here." if result.passed else "Not yet.")
    log.add("3.0", told, force.name, result, rests_on=tuple(cells))
    battle.amend_force(force.name, rolled_on=battle.turn)
    if result.passed and force.entry:
        _jump_in(battle, battle.forces[force.name], log)
    return [Task("deploy", subject=force.name)] if result.passed and force.zone else []


def _roll(battle: Battle, owed: Owed, dice: Dice, log: Log) -> list[Task]:
    """Make one roll, and return the placing that it calls for."""
    if owed.purpose == "arrival":
        return _roll_arrival(battle, owed, dice, log)
    result = owed.check.roll(dice, f"the readiness of {owed.name}")
    log.add("3.3", "{} rolls for readiness: {}. " + ("Online." if result.passed else "Not yet."), owed.name, result)
    if owed.purpose == "waking":
        battle.amend(owed.name, rolled_on=battle.turn, level=ONLINE if result.passed else battle.craft[owed.name].level)
    elif result.passed:
        battle.amend_force(owed.name, level=ONLINE, ready_on=battle.turn)
        for craft in battle.members(owed.name):
            battle.amend(craft.name, level=ONLINE)
    else:
        battle.amend_force(owed.name, rolled_on=battle.turn)
    return []


@dataclass(frozen=True, slots=True)
class Roll(Order):
    """Make the roll that is owed for one group or craft."""

    name: str

    duties = ("rolls",)
    heading = "Roll"

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        owed = [roll for roll in rolls_owed(battle) if roll.name == self.name]
        if not owed:
            raise IllegalAction("3.0", f"You owe no roll for {self.name!r} now.")
        battle.do_next(*_roll(battle, owed[0], dice, log))

    def __str__(self) -> str:
        return f"Roll for {self.name}"


@dataclass(frozen=True, slots=True)
class RollAll(Order):
    duties = ("rolls",)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        tasks: list[Task] = []
        while owed := rolls_owed(battle):
            tasks += _roll(battle, owed[0], dice, log)
        battle.do_next(*tasks)

    def __str__(self) -> str:
        return "Make my rolls"


def _actions(battle: Battle) -> list[Order]:
    owed = rolls_owed(battle)
    return [RollAll(), *(Roll(roll.name) for roll in owed if len(owed) > 1)]


def _prompt(battle: Battle) -> str:
    return f"Roll for {', '.join(owed.name for owed in rolls_owed(battle))}."


DUTIES = {"rolls": Duty("rolls", "3.0", _prompt, _actions, rolls_owed)}
ORDERS = (Roll, RollAll)
