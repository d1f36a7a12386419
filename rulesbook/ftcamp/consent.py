"""What needs the other players' consent: scrolls [1.0], escapes [3.1.1] and calling a halt [4.0]."""

from collections.abc import Iterable

from rulesbook.core import Action, Bar, Dice, Log, Order
from rulesbook.ftcamp.arrivals import turns_away
from rulesbook.ftcamp.decisions import Decision, no_such_edge
from rulesbook.ftcamp.scrolling import AGREED, AUTOMATIC, CHASE, scroll_distance, scroll_kind
from rulesbook.ftcamp.state import ADRIFT, CHASED, ESCAPED, OVERSHOT, Battle, Chase, Craft, Motion
from rulesbook.ftcamp.surface import EDGES, OUTWARD, Point
from rulesbook.ftcamp.victory import BY_AGREEMENT, finish

_MOTIONS = {
    "scroll": ("1.0", "scroll the table to the {}"),
    "escape": ("3.1.1", "let {} escape freely"),
    "halt": ("4.0", "end the battle and score it"),
}


def _put(battle: Battle, player: str, kind: str, subject: str, log: Log) -> None:
    """Put a motion to each other player."""
    rule, wording = _MOTIONS[kind]
    log.add(rule, "{} asks to {}.", player, wording.format(subject))
    others = [other for other in battle.players if other != player]
    battle.motion = Motion(kind, subject, len(others))
    battle.break_in(*others)


def _carry(battle: Battle, motion: Motion, log: Log) -> None:
    if motion.kind == "scroll":
        _scroll(battle, motion.subject, log)
    elif motion.kind == "escape":
        battle.carry(motion.subject, status=ESCAPED)
        log.add("3.1.1", "{} escapes freely.", motion.subject)
    else:
        finish(battle, BY_AGREEMENT)


class Vote(Order[Battle]):
    agree: bool = True

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        motion = battle.motion
        assert motion
        rule, _ = _MOTIONS[motion.kind]
        log.add(rule, "{} agrees." if self.agree else "{} objects.", battle.side)
        if self.agree and motion.voters > 1:
            battle.motion = motion._replace(voters=motion.voters - 1)
            battle.finish()
            return
        battle.motion, battle.waiting = None, battle.waiting[motion.voters :]
        if self.agree:
            _carry(battle, motion, log)
        elif motion.kind == "escape":
            craft = battle.craft[motion.subject]
            chase = Chase(battle.alliances[craft.player], battle.surface.nearest_edge(craft.at), battle.turn)
            battle.carry(craft.name, status=CHASED, chase=chase)
            log.add(rule, "{} leaves, but its escape must be settled in a chase battle.", motion.subject)

    def __str__(self) -> str:
        return "Agree" if self.agree else "Object"


class Voting(Decision):
    name, stage, orders = "vote", "a question", (Vote,)
    choices = (Vote(), Vote(False))

    def is_open(self, battle: Battle) -> bool:
        return battle.motion is not None

    def prompt(self, battle: Battle) -> str:
        assert battle.motion
        _, wording = _MOTIONS[battle.motion.kind]
        return f"Do you agree to {wording.format(battle.motion.subject)}?"


def _scroll(battle: Battle, edge: str, log: Log) -> None:
    surface = battle.surface
    kind = scroll_kind(battle.on_table, edge, surface) or AGREED
    distance = scroll_distance(battle.on_table, edge, surface, battle.scrolled)
    dx, dy = OUTWARD[edge]

    def shifted(at: Point) -> Point:
        return round(at[0] - dx * distance, 1), round(at[1] - dy * distance, 1)

    for craft in battle.on_table + battle.fugitives:  # the gap to a fugitive stays as it was
        battle.amend(craft.name, at=shifted(craft.at), bound_for=craft.bound_for and shifted(craft.bound_for))
    battle.features = {name: feature._replace(at=shifted(feature.at)) for name, feature in battle.features.items()}
    battle.scrolled = battle.scrolled.after(edge, distance)
    log.add("1.0", "{}: move every model {} mu away from the {} edge.", kind, distance, edge)
    net = battle.scrolled.towards(edge)
    if battle.scrolled.is_fixed(surface):
        log.add("1.0", "The table has scrolled its full length, and is now fixed.")
    elif net:
        way = edge if net > 0 else next(other for other in EDGES if OUTWARD[other] == (-dx, -dy))
        log.add(
            "1.0", "In all it has scrolled {} mu to the {}, of the {} allowed.", abs(net), way, surface.extent(edge)
        )
    else:
        log.add("1.0", "That undoes the earlier scroll, so none of the limit is used that way.")


class Scroll(Order[Battle]):
    """Follow the fight towards `edge`. Unless an Automatic or Chase Scroll is due, the others are asked."""

    edge: str

    heading = "Scroll"

    def bar(self, battle: Battle) -> Bar | None:
        return no_such_edge("1.0", self.edge) or _bar_to_scroll(battle, battle.on_table, self.edge)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        if battle.is_giving_orders:
            battle.note("scroll", "")
        if scroll_kind(battle.on_table, self.edge, battle.surface) in (AUTOMATIC, CHASE):
            _scroll(battle, self.edge, log)
        else:
            _put(battle, battle.side, "scroll", self.edge, log)

    def __str__(self) -> str:
        return f"Scroll the table to the {self.edge}"


_SCROLLS = {edge: Scroll(edge) for edge in EDGES}


def _bar_to_scroll(battle: Battle, craft: list[Craft], edge: str) -> Bar | None:
    if not battle.is_giving_orders and scroll_kind(craft, edge, battle.surface) != AUTOMATIC:
        return Bar("1.0", "Make the Automatic Scroll first.")
    if scroll_distance(craft, edge, battle.surface, battle.scrolled):
        return None
    if battle.scrolled.is_fixed(battle.surface):
        return Bar("1.0", "The table has scrolled its full length and is fixed.")
    return Bar("1.0", "That scroll would push a craft off the back of the table.")


def scrolls_allowed(battle: Battle, edges: Iterable[str] = EDGES) -> list[Action]:
    craft = battle.on_table
    return [_SCROLLS[edge] for edge in edges if not _bar_to_scroll(battle, craft, edge)]


class Scrolling(Decision):
    name, stage, orders = "scroll", "scrolling", (Scroll,)
    title, rule, summary = "C. Scroll", "1.0", "Scroll the table if a condition holds."
    question = "Every craft is in one half and heading away from the other, so the table scrolls."

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.waiting = (battle.players[0],)

    def asks(self, battle: Battle) -> bool:
        return bool(scrolls_allowed(battle))

    def offers(self, battle: Battle) -> list[Action]:
        return scrolls_allowed(battle)


class Overshoot(Order[Battle]):
    """The ship at the edge left by accident, and will come back."""

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        craft = battle.craft[battle.job.subject]
        battle.finish()
        away = turns_away(craft.speed, craft.usable_thrust)
        if away is None:
            battle.carry(craft.name, status=ADRIFT)
            log.add("3.1.1", "{} drifts off the table and cannot turn back.", craft.name)
        else:
            battle.carry(craft.name, status=OVERSHOT, due_back=battle.turn + away)
            told = "{} overshoots: 1.5 × speed {} ÷ thrust {}, rounded up, is {}. It will be back on turn {}."
            log.add("3.1.1", told, craft.name, craft.speed, craft.thrust, away, battle.turn + away)

    def __str__(self) -> str:
        return "It was an accident"


class Escape(Order[Battle]):
    """The ship at the edge means to leave for good."""

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.finish()
        _put(battle, battle.job.side, "escape", battle.job.subject, log)

    def __str__(self) -> str:
        return "Ask to escape"


class Leaving(Decision):
    name, stage, orders = "exit", "leaving the table", (Overshoot, Escape)
    choices = (Overshoot(), Escape())
    question = "{} has crossed the edge. Did you mean it to?"

    def asks(self, battle: Battle) -> bool:
        return battle.craft[battle.job.subject].is_on_table


class CallHalt(Order[Battle]):
    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.note("halt", "")
        _put(battle, battle.side, "halt", "", log)

    def __str__(self) -> str:
        return "Ask to end the battle"


def halt_offer(battle: Battle) -> list[Action]:
    return [CallHalt()] if battle.is_unreported("halt", "") else []
