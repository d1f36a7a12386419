"""How things stand at the table between gestures: the decision in hand, what has been seen, and what is open."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from rulesbook.core import Action
from rulesbook.core.chronicle import Entry
from rulesbook.core.sitting import Sitting
from rulesbook.presenter.boards import board_of
from rulesbook.presenter.decision import Decision
from rulesbook.presenter.frame import Line, Note, Sheet
from rulesbook.presenter.telling import Teller, new_losses
from rulesbook.tabletop import Board, Series, StandingOrder


class Standing:
    decision: Decision
    ended: Entry | None  # the move that ended a battle inside a war, until its ending has been seen
    shown: list[Entry]  # the moves up to the one on show

    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self.teller = sitting, Teller()
        self.note: Note | None = None
        self.sheet: Sheet | None = None
        self.dismissed: set[str] = set()
        self.stops_at_every_step = self.shows_more = self.is_curtain_up = False
        self.is_branch = False  # it was played on from a review
        self.back = 0  # how many turning points ago
        self.is_briefing = not any(entry.action for entry in self.entries) and sitting.game.to_act is not None
        self._chosen_at: dict[str, int] = {}  # the move after which each side last chose
        self._seen = self._left_battle = len(self.entries) - 1
        self._key: object = None
        self._last: Any = None
        self._is_fighting = False
        self._rest: list[Action] = []  # of a series, which real dice may hold up
        self._series_began: object = None
        self._in_force: dict[str, tuple[StandingOrder[Any], str]] = {}  # by side, with the stage that it is for
        self.catch_up()

    @property
    def entries(self) -> list[Entry]:
        return self.sitting.seat.chronicle.entries()

    @property
    def moment(self) -> str:
        """It changes whenever the blue button takes on another meaning."""
        return f"{self.sitting.seat.moment}.{self._left_battle}.{bool(self.back):d}"

    def catch_up(self) -> bool:
        """Open a new decision if the game has moved on, and say whether it had."""
        sitting = self.sitting
        key = self.moment, self.back, sitting.is_covered, tuple(sitting.computers)
        if key == self._key:
            return False
        is_first, entries = self._key is None, self.entries
        if not is_first:
            self._last = self.decision.hand.piece
        self._key, self.shows_more, self.is_curtain_up = key, False, False
        self._left_battle = min(self._left_battle, len(entries) - 1)
        self.ended = next((entry for entry in entries[self._left_battle + 1 :] if entry.battle_ended), None)
        self.shown = entries[: self._points()[-self.back - 1].move + 1] if self.back else list(entries)
        is_idle = sitting.is_idle or self.back or self.ended
        choices = () if is_idle or sitting.game.waiting else sitting.seat.choices()
        fought = self.ended.battle_ended if self.ended and not self.back else None
        board = board_of(sitting.game, sitting.viewer, self.shown, choices, fought)
        board.taught = sitting.taught
        sitting.prepare(board)
        self.decision = Decision(sitting.seat, board, self._last)
        self._brief_on_a_new_battle()
        for cached in ("result", "log", "can_undo", "points"):
            self.__dict__.pop(cached, None)
        return True

    def _brief_on_a_new_battle(self) -> None:
        """A battle inside a war opens with its own briefing, which goes when the battle does."""
        is_fighting = self.decision.board.rules is not self.sitting.game.rules and not self.ended
        if not self.back and is_fighting != self._is_fighting:
            self.is_briefing = self._is_fighting = is_fighting

    @property
    def may_choose(self) -> bool:
        """Whether the viewer has an order to give, or a roll to enter."""
        return bool(self.decision.board.offers or (self.is_rolling and self.decision.hand.draft))

    @property
    def is_rolling(self) -> bool:
        return self.sitting.game.waiting is not None and not (self.back or self.ended or self.sitting.is_covered)

    def _points(self) -> list[Entry]:
        """The moves at which this side learned something. Showing the others would give away secret orders."""
        return [entry for entry in self.entries if entry.events or not entry.move]

    @cached_property
    def points(self) -> int:
        return len(self._points()) - 1

    @cached_property
    def can_undo(self) -> bool:
        return not self.back and self.sitting.can_undo

    def board_at(self, entry: Entry) -> Board[Any]:
        return board_of(
            self.sitting.game, self.sitting.viewer, self.entries[: entry.move + 1], shown=entry.battle_ended
        )

    def lines_of(self, entry: Entry) -> list[Line]:
        return self.teller.lines(entry, self.decision.board)

    @property
    def _reader(self) -> str:
        """A referee is one reader, whichever side is to act."""
        return "" if self.sitting.is_refereed else self.sitting.viewer

    @property
    def _since(self) -> int:
        own = (entry.move - 1 for entry in reversed(self.shown) if entry.action)
        return min(self._chosen_at.get(self._reader, next(own, 0)), len(self.shown) - 1)

    @cached_property
    def result(self) -> list[Line]:
        board, since = self.decision.board, max(0, len(self.shown) - 2) if self.back else self._since
        lines = self.teller.result(self.shown[since + 1 :], board)
        before = self.board_at(self.shown[since]) if lines and any(board.losses().values()) else board
        return [*(new_losses(before, board) if type(before) is type(board) else ()), *lines]

    @cached_property
    def log(self) -> list[Line]:
        return self.teller.log(self.shown, self.decision.board)

    def unseen(self) -> list[Entry]:
        """The last move that the page has shown, and those since, up to the end of any battle inside a war."""
        if self.sitting.is_covered:
            return []
        last = self.ended.move if self.ended else len(self.entries) - 1
        first, self._seen = self._seen, last
        return self.entries[first : last + 1]

    def replay(self) -> None:
        self._seen = self._since

    def leave_battle(self) -> None:
        if self.ended:
            self._left_battle = self.ended.move

    def start_afresh(self) -> None:
        """After an undo, nothing is news."""
        self._rest, self._in_force, self.back = [], {}, 0
        self._seen = self._chosen_at[self._reader] = len(self.entries) - 1

    @contextmanager
    def choosing(self) -> Iterator[None]:
        """Around a move of the viewer's own. What is news is counted from there."""
        side, move = self._reader, len(self.entries) - 1
        yield
        self._chosen_at[side], self._seen, self.is_briefing, self.back = move, move, False, 0
        self._left_battle = move

    def _whose_turn(self) -> object:
        seat = self.sitting.seat
        return seat.side, seat.may_act, seat.stage, seat.view().in_hand

    def give(self, order: Action) -> None:
        """Of a series, only the first order. The others follow as steps."""
        rest: list[Action] = []
        if isinstance(order, StandingOrder):
            self._in_force[self.sitting.viewer] = order, self.sitting.seat.stage
        if isinstance(order, Series):
            (order, *rest), self._series_began = order.orders, self._whose_turn()
        is_roll = self.sitting.game.waiting is not None
        self.sitting.play(order, self.sitting.seat.moment)
        self._rest = self._rest if is_roll else rest

    def _go_on_with_series(self) -> None:
        sitting = self.sitting
        while self._rest and not sitting.game.waiting:
            order, *rest = self._rest
            self._rest = []
            if self._whose_turn() == self._series_began and not sitting.seat.why_not(order):
                sitting.play(order, sitting.seat.moment)
                self._rest = rest
                if not sitting.game.waiting:
                    self.teller.taken[self.entries[-1]] = ""

    def _obey_standing_order(self) -> bool:
        sitting, side, chronicle = self.sitting, self.sitting.viewer, self.sitting.seat.chronicle
        order, stage = self._in_force.pop(side, (None, ""))
        stands = order and (order.outlasts_phase or stage == sitting.seat.stage)
        if not (order and stands and (step := order.following(self.decision.board.view))):
            return False
        sitting.play(step, sitting.seat.moment)
        self._in_force[side] = order, stage
        if not sitting.game.waiting:
            self.teller.taken[chronicle.entries()[-1]] = ""
        return True

    def take_step(self) -> bool:
        """Make the viewer's move if it leaves no real choice, and say whether it did."""
        self._go_on_with_series()
        self.catch_up()
        sitting, board = self.sitting, self.decision.board
        if board.offers and self._obey_standing_order():
            return True
        if not board.offers or self.stops_at_every_step:
            return False
        order = board.offers.actions[0]
        is_only = len(board.offers.actions) == 1 and not isinstance(order, board.weighty)
        # Between two people, passing on at once would show that there was nothing to choose.
        if not (is_only or board.is_routine()) or (sitting.keeps_secrets and order.secret):
            return False
        chronicle, title = sitting.seat.chronicle, board.rules.title(board.view)
        sitting.play(order, sitting.seat.moment)
        if not sitting.game.waiting:
            why = "no other choice" if is_only else "as usual"
            self.teller.taken[chronicle.entries()[-1]] = f"{title[:1].upper()}{title[1:]}: {board.verb(order)} ({why})."
        return True

    def back_out(self) -> None:
        if self.sheet:
            self.sheet = None
        else:
            self.note = None
            self.decision.back_out()

    def toggle(self, do: str, value: str) -> None:
        """The buttons that only show or hide something."""
        match do:
            case "close" | "cancel":
                self.back_out()
            case "goal":
                self.is_briefing = not self.is_briefing
            case "more":
                self.shows_more = not self.shows_more
            case "curtain":
                self.is_curtain_up = not self.is_curtain_up
            case "stops":
                self.stops_at_every_step, self.sheet = not self.stops_at_every_step, None
            case "dismiss":
                self.dismissed.add(value)
                self.note = None
            case "look back" if not self.sitting.is_covered and value.lstrip("-").isdecimal():
                self.back = min(abs(int(value)), self.points)
