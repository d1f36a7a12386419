"""The goals of the puzzles about special actions: jumping, launching, recovering, docking and landing."""

from collections.abc import Iterator
from typing import TypeVar

from rulesbook.battlespace.battle.planet import GROUND
from rulesbook.battlespace.battle.state import Battle
from rulesbook.battlespace.operations import orders
from rulesbook.battlespace.operations.docking import DOCKING_RULE, docking_target
from rulesbook.battlespace.operations.flight_deck import LAUNCH_RULE, RECOVERY_RULE
from rulesbook.battlespace.operations.ground_orders import Brake, Land
from rulesbook.battlespace.operations.jumping import JUMP_RULE
from rulesbook.battlespace.operations.landing import BRAKING_RULE, LANDING_RULE
from rulesbook.battlespace.puzzles.battle import Altitude, note, ring
from rulesbook.core import Bar, counted
from rulesbook.core.chance import chances
from rulesbook.tabletop import Shape
from rulesbook.tabletop.goals import Goal, Play

T = TypeVar("T")


def _moving(play: Play[Battle], ship: str) -> Battle:
    """The battle as it stood before the ship's last order."""
    return next((it for it in reversed(play.states) if it.move and it.active.name == ship), play.start)


def _given(play: Play[Battle], kind: type[T]) -> T | None:
    return next((order for order in play.orders if isinstance(order, kind)), None)


def _unmatched(play: Play[Battle], ship: str, other: str, rule: str) -> Bar:
    one, two = play.now.everyone[ship], play.now.everyone[other]
    if one.is_matched_with(two):
        return Bar(rule, "{} is alongside {}, but ended its move without giving the order on its card.", one, two)
    told = "{} is {} from {}, at velocity {} to its {}. They need the same hex, heading and velocity."
    return Bar(rule, told, one, counted(one.hex.distance(two.hex), "hex", "hexes"), two, one.velocity, two.velocity)


class JumpWith(Goal[Battle]):
    """The jump is started with just these `riders` docked."""

    ship: str
    riders: tuple[str, ...]

    def miss(self, play: Play[Battle]) -> Bar | None:
        battle = _moving(play, self.ship)
        if not _given(play, orders.StartJump):
            unstarted = Bar(JUMP_RULE, "{} has not started the jump.", self.ship)
            return orders.bar_to_leave(battle, battle.units[self.ship]) or unstarted
        docked = {unit.name for unit in play.now.everyone.values() if (unit.host, unit.place) == (self.ship, "docked")}
        if left := sorted(set(self.riders) - docked):
            return Bar(JUMP_RULE, "Only docked ships ride along, so {} would be left behind.", " and ".join(left))
        extra = sorted(docked - set(self.riders))
        return Bar(JUMP_RULE, "{} is still docked, and would come too.", " and ".join(extra)) if extra else None

    def marks(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        yield ring(play.now, self.ship)


class Launched(Goal[Battle]):
    unit: str

    def miss(self, play: Play[Battle]) -> Bar | None:
        if play.now.everyone[self.unit].place != "aboard":
            return None
        told = "{} is still aboard. Order the launch first, and then fly straight: at velocity 2 or less, in the air."
        return Bar(LAUNCH_RULE, told, self.unit)

    def blame(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        yield note(play.now, self.unit, "still aboard")


class ComeAboard(Goal[Battle]):
    """The `unit` begins to land, and its `carrier` has spent no thrust."""

    unit: str
    carrier: str

    def miss(self, play: Play[Battle]) -> Bar | None:
        if spent := max(state.everyone[self.carrier].spent for state in play.states):
            return Bar(RECOVERY_RULE, "{} spent {} thrust, which adds 5 to the landing's number.", self.carrier, spent)
        return None if _given(play, orders.Recover) else _unmatched(play, self.unit, self.carrier, RECOVERY_RULE)

    def marks(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        yield ring(play.now, self.carrier)


class DockOn(Goal[Battle]):
    """A docking is begun that needs no more than this `number`, and takes no more than so many `minutes`."""

    ship: str
    target: str
    number: int
    minutes: int

    def miss(self, play: Play[Battle]) -> Bar | None:
        if not (order := _given(play, orders.Dock)):
            return _unmatched(play, self.ship, self.target, DOCKING_RULE)
        if order.minutes > self.minutes:
            return Bar(DOCKING_RULE, "That takes {} minutes, and you have only {}.", order.minutes, self.minutes)
        unit = play.start.units[self.ship]
        number = docking_target(unit.craft, unit.piloting, order.minutes, combat=True)
        told = "In {} minutes the pilot needs {}. You wanted {} or less."
        return Bar(DOCKING_RULE, told, order.minutes, number, self.number) if number.value > self.number else None

    def marks(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        yield ring(play.now, self.target)


class SetDown(Goal[Battle]):
    """A landing is ordered that has at least this `chance` of being safe."""

    ship: str
    chance: float = 0

    def miss(self, play: Play[Battle]) -> Bar | None:
        battle = _moving(play, self.ship)
        if not (order := _given(play, Land) or _given(play, Brake)):
            told = "{} has had no order to land. For that it must be in a Ground hex, and have slowed to velocity 0."
            return Bar(LANDING_RULE, told, self.ship)
        ends = chances(order.forecast(battle))
        safe = 1 - float(ends.get("lands hard", 0) + ends.get("crashes", 0))  # circling does no harm
        told = "On a strip of {} metres, that way in is safe only {:.0%} of the time."
        return Bar(BRAKING_RULE, told, battle.runway, safe) if safe < self.chance else None

    def marks(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        return Altitude(self.ship, GROUND).marks(play, pane)
