"""What opens each turn: ships that come back [3.1.1], and the rolls for readiness [3.3] and arrival [3.0]."""

from collections.abc import Container
from typing import NamedTuple

from rulesbook.core import Action, Bar, Check, Chore, Dice, Forecast, Job, Log, Order, Who
from rulesbook.core.checks import Checked
from rulesbook.core.dice import rolled_by
from rulesbook.core.figures import cells_read
from rulesbook.ftcamp.arrivals import ONLINE, arrival_check, readiness_check, success_bonus
from rulesbook.ftcamp.decisions import Round
from rulesbook.ftcamp.entries import points_of
from rulesbook.ftcamp.forces import BY_JUMP, BY_ZONE
from rulesbook.ftcamp.placing import Returning, line_abreast
from rulesbook.ftcamp.state import OVERSHOT, PRESENT, Battle, Force
from rulesbook.ftcamp.surface import course_to, worded
from rulesbook.ftcamp.victory import OUT_OF_TIME, ending, finish


def _new_turn(battle: Battle, dice: Dice, log: Log) -> None:
    if battle.turn == battle.options.turn_limit:
        finish(battle, ending(battle) or OUT_OF_TIME)
        return
    battle.turn += 1
    log.add("1.6", "Turn {}", battle.turn, kind="heading")
    away = [craft for craft in battle.craft.values() if craft.status == OVERSHOT and not (craft.aboard or craft.tug)]
    back = [craft for craft in away if craft.due_back == battle.turn]
    for craft in back:
        battle.carry(craft.name, status=PRESENT, course=course_to(craft.at, battle.surface.centre), speed=craft.thrust)
        log.add("3.1.1", "{} comes back at {}.", craft.name, worded(craft.at))
    battle.do_next(*(Job(Returning.name, craft.player, craft.name) for craft in back))


NEW_TURN = Chore(
    "new turn", _new_turn, "A. Rolls", "3.0", "Overshot ships come back. Roll for readiness, then to arrive."
)


class Owed(NamedTuple):
    """A roll for "arrival", or for the "readiness" of a group off the table or the "waking" of a craft on it."""

    player: str
    name: str
    purpose: str
    check: Check
    has_secret_bonus: bool = False

    @property
    def is_made(self) -> bool:
        """A hopeless roll is skipped, unless the skip would tell of Success Points."""
        return self.has_secret_bonus or self.check.needs <= 6


def rolls_ahead(battle: Battle, turn: int, players: Container[str]) -> list[Owed]:
    """The rolls that these players have not yet made for `turn`, with those that cannot succeed so early."""
    found, six_arrives, must_beat = [], battle.options.six_always_arrives, battle.options.readiness_must_beat
    for force in battle.forces.values():
        is_due = not force.has_arrived and force.player in players and force.rolled_on < turn
        if is_due and force.role in BY_ZONE + BY_JUMP:
            if force.level == ONLINE:
                check = arrival_check(force.role, turn, force.ready_on, force.success, six_arrives)
                found.append(Owed(force.player, force.name, "arrival", check, force.role in BY_ZONE))
            else:
                check = readiness_check(force.level, turn, must_beat=must_beat)
                found.append(Owed(force.player, force.name, "readiness", check))
    for craft in battle.craft.values():
        is_asleep = craft.status == PRESENT and craft.level != ONLINE and not craft.tug
        if is_asleep and craft.player in players and craft.rolled_on < turn and craft.waking_since <= turn:
            check = readiness_check(craft.level, turn, craft.waking_since, must_beat)
            found.append(Owed(craft.player, craft.name, "waking", check))
    return found


def rolls_owed(battle: Battle) -> list[Owed]:
    """Those that the player to act must make now."""
    return [owed for owed in rolls_ahead(battle, battle.turn, [battle.side]) if owed.is_made]


def _jump_in(battle: Battle, force: Force, log: Log) -> None:
    assert force.entry
    at, course, speed = force.entry
    ships = [craft for craft in battle.members(force.name) if not craft.aboard]
    for craft, place in zip(ships, line_abreast(battle.surface, at, course, len(ships)), strict=True):
        battle.carry(craft.name, status=PRESENT, at=place, course=course, speed=speed)
    battle.mark_arrived(force.name)
    names = ", ".join(craft.name for craft in ships)
    log.add(
        "2.2",
        "{} jumps in at {}, course {}, speed {}: {}.",
        force.name,
        worded(at),
        course,
        speed,
        names,
        kind="entry",
        shows={"at": at},
    )
    log.reveal()


def _roll_arrival(battle: Battle, owed: Owed, result: Checked, log: Log) -> None:
    force = battle.forces[owed.name]
    with cells_read() as cells:  # the figures behind its bonus
        if force.success:
            success_bonus(0, points_of(battle, force), 0)
    told = "{} rolls to arrive: {}. " + ("It is here." if result.passed else "Not yet.")
    shows = {"name": force.name, "passed": result.passed}
    log.add("3.0", told, force.name, result, rests_on=tuple(cells), kind="arrival", shows=shows)
    battle.amend_force(force.name, rolled_on=battle.turn)
    if result.passed and force.entry:
        _jump_in(battle, battle.forces[force.name], log)
    elif result.passed:
        battle.placing += (force.name,)


def _roll(battle: Battle, owed: Owed, dice: Dice, log: Log) -> None:
    is_arrival = owed.purpose == "arrival"
    with rolled_by(owed.player):
        result = owed.check.roll(dice, f"the {'arrival' if is_arrival else 'readiness'} of {owed.name}")
    if is_arrival:
        _roll_arrival(battle, owed, result, log)
        return
    told = "{} rolls for readiness: {}. " + ("Online." if result.passed else "Not yet.")
    log.add("3.3", told, owed.name, result, kind="readiness", shows={"name": owed.name, "passed": result.passed})
    if owed.purpose == "waking":
        battle.amend(owed.name, rolled_on=battle.turn, level=ONLINE if result.passed else battle.craft[owed.name].level)
    elif result.passed:
        battle.amend_force(owed.name, level=ONLINE, ready_on=battle.turn)
        for craft in battle.members(owed.name):
            battle.amend(craft.name, level=ONLINE)
    else:
        battle.amend_force(owed.name, rolled_on=battle.turn)


class Roll(Order[Battle]):
    """Make the roll that is owed for one group or craft."""

    name: Who[str]

    heading = "Roll"

    def _owed(self, battle: Battle) -> list[Owed]:
        return [owed for owed in rolls_owed(battle) if owed.name == self.name]

    def bar(self, battle: Battle) -> Bar | None:
        return None if self._owed(battle) else Bar("3.0", "You owe no roll for {!r} now.", self.name)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        _roll(battle, self._owed(battle)[0], dice, log)

    def forecast(self, view: Battle) -> Forecast:
        check = self._owed(view)[0].check
        return lambda dice: "passes" if check.roll(dice).passed else "fails"

    def __str__(self) -> str:
        return f"Roll for {self.name}"


class RollAll(Order[Battle]):
    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        while owed := rolls_owed(battle):
            _roll(battle, owed[0], dice, log)

    def __str__(self) -> str:
        return "Make my rolls"


class Rolling(Round):
    name, stage, orders = "rolls", "rolls", (RollAll, Roll)

    def asks(self, battle: Battle) -> bool:
        return bool(rolls_owed(battle))

    def prompt(self, battle: Battle) -> str:
        return f"Roll for {', '.join(owed.name for owed in rolls_owed(battle))}."

    def offers(self, battle: Battle) -> list[Action]:
        singly = [Roll(owed.name) for owed in rolls_owed(battle)]
        return [RollAll(), *singly] if len(singly) > 1 else [RollAll()]
