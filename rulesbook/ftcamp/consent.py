"""What needs the other players' consent: scrolls [1.0], escapes [3.1.1] and calling a halt [4.0]."""

from dataclasses import dataclass

from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log
from rulesbook.ftcamp.arrivals import turns_away
from rulesbook.ftcamp.duty import Chore, Duty, Order
from rulesbook.ftcamp.scrolling import AGREED, AUTOMATIC, CHASE, scroll_distance, scroll_kind
from rulesbook.ftcamp.setting_up import check_edge
from rulesbook.ftcamp.state import ADRIFT, CHASED, ESCAPED, OVERSHOT, Battle, Task
from rulesbook.ftcamp.surface import OUTWARD, Point
from rulesbook.ftcamp.victory import BY_AGREEMENT, finish

_MOTIONS = {
    "scrolled": ("1.0", "scroll the table to the {}"),
    "escaped": ("3.1.1", "let {} escape freely"),
    "halted": ("4.0", "end the battle and score it"),
}


def _put(battle: Battle, player: str, motion: str, subject: str, log: Log) -> None:
    """Ask each other player. The chore behind their votes is reached only if all agree."""
    rule, wording = _MOTIONS[motion]
    log.add(rule, "{} asks to {}.", player, wording.format(subject))
    battle.do_next(*(Task("vote", other) for other in battle.players if other != player), Task(motion, "", subject))


def _motion(battle: Battle) -> Task:
    return next(task for task in battle.agenda if task.kind != "vote")


@dataclass(frozen=True, slots=True)
class Vote(Order):
    agree: bool = True

    duties = ("vote",)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        motion, player = _motion(battle), battle.finish_task().player
        log.add(_MOTIONS[motion.kind][0], "{} agrees." if self.agree else "{} objects.", player)
        if not self.agree:
            battle.agenda = battle.agenda[battle.agenda.index(motion) + 1 :]
            if motion.kind == "escaped":
                battle.carry(motion.subject, status=CHASED)
                log.add("3.1.1", "{} leaves, but its escape must be settled in a chase battle.", motion.subject)

    def __str__(self) -> str:
        return "Agree" if self.agree else "Object"


def _scroll(battle: Battle, edge: str, dice: Dice, log: Log) -> None:
    surface = battle.surface
    kind = scroll_kind(battle.on_table, edge, surface) or AGREED
    distance = scroll_distance(battle.on_table, edge, surface, battle.scrolled)
    dx, dy = OUTWARD[edge]

    def shifted(at: Point) -> Point:
        return round(at[0] - dx * distance, 1), round(at[1] - dy * distance, 1)

    for craft in battle.on_table:
        battle.amend(craft.name, at=shifted(craft.at), bound_for=craft.bound_for and shifted(craft.bound_for))
    battle.features = {name: feature._replace(at=shifted(feature.at)) for name, feature in battle.features.items()}
    battle.scrolled = battle.scrolled.after(edge, distance)
    log.add("1.0", "{}: move every model {} mu away from the {} edge.", kind, distance, edge)
    if battle.scrolled.is_fixed(surface):
        log.add("1.0", "The table has scrolled its full length, and is now fixed.")


@dataclass(frozen=True, slots=True)
class Scroll(Order):
    """Follow the fight towards `edge`. Unless an Automatic or Chase Scroll is due, the others are asked."""

    edge: str

    duties = ("scroll", "orders")
    heading = "Scroll"

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        check_edge(self.edge, "1.0")
        if battle.scrolled.is_fixed(battle.surface):
            raise IllegalAction("1.0", "The table has scrolled its full length and is fixed.")
        if not scroll_distance(battle.on_table, self.edge, battle.surface, battle.scrolled):
            raise IllegalAction("1.0", "That scroll would push a craft off the back of the table.")
        kind = scroll_kind(battle.on_table, self.edge, battle.surface)
        if battle.task.kind == "orders":
            battle.note("scroll", "")
        elif kind != AUTOMATIC:
            raise IllegalAction("1.0", "Make the Automatic Scroll first.")
        if kind in (AUTOMATIC, CHASE):
            _scroll(battle, self.edge, dice, log)
        else:
            _put(battle, battle.task.player, "scrolled", self.edge, log)

    def __str__(self) -> str:
        return f"Scroll the table to the {self.edge}"


def _automatic_scrolls(battle: Battle) -> list[Scroll]:
    return [Scroll(due.edge) for due in battle.scrolls_due if due.kind == AUTOMATIC]


@dataclass(frozen=True, slots=True)
class Overshoot(Order):
    """The ship at the edge left by accident, and will come back."""

    duties = ("exit",)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        craft = battle.craft[battle.finish_task().subject]
        away = turns_away(craft.speed, 0 if craft.is_offline else craft.thrust)
        if away is None:
            battle.carry(craft.name, status=ADRIFT)
            log.add("3.1.1", "{} drifts off the table and cannot turn back.", craft.name)
        else:
            battle.carry(craft.name, status=OVERSHOT, due_back=battle.turn + away)
            told = "{} overshoots: 1.5 × speed {} ÷ thrust {}, rounded up, is {}. It will be back on turn {}."
            log.add("3.1.1", told, craft.name, craft.speed, craft.thrust, away, battle.turn + away)

    def __str__(self) -> str:
        return "It was an accident"


@dataclass(frozen=True, slots=True)
class Escape(Order):
    """The ship at the edge means to leave for good."""

    duties = ("exit",)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        task = battle.finish_task()
        _put(battle, task.player, "escaped", task.subject, log)

    def __str__(self) -> str:
        return "Ask to escape"


def _escape(battle: Battle, name: str, dice: Dice, log: Log) -> None:
    battle.carry(name, status=ESCAPED)
    log.add("3.1.1", "{} escapes freely.", name)


@dataclass(frozen=True, slots=True)
class CallHalt(Order):
    duties = ("orders", "combat")

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.note("halt", "")
        _put(battle, battle.task.player, "halted", "", log)

    def __str__(self) -> str:
        return "Ask to end the battle"


def _vote_prompt(battle: Battle) -> str:
    motion = _motion(battle)
    return f"Do you agree to {_MOTIONS[motion.kind][1].format(motion.subject)}?"


DUTIES = {
    "vote": Duty("a question", "1.6", _vote_prompt, lambda battle: [Vote(), Vote(False)]),
    "scroll": Duty(
        "scrolling",
        "1.0",
        lambda battle: "Every craft is in one half and heading away from the other, so the table scrolls.",
        _automatic_scrolls,
        _automatic_scrolls,
    ),
    "exit": Duty(
        "leaving the table",
        "3.1.1",
        lambda battle: f"{battle.task.subject} has crossed the edge. Did you mean it to?",
        lambda battle: [Overshoot(), Escape()],
        lambda battle: battle.craft[battle.task.subject].is_on_table,
    ),
}
CHORES: dict[str, Chore] = {
    "scrolled": _scroll,
    "escaped": _escape,
    "halted": lambda battle, _, dice, log: finish(battle, BY_AGREEMENT, log),
}
ORDERS = (Vote, Scroll, Overshoot, Escape, CallHalt)
