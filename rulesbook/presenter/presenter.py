"""Gestures in, cues out: the one path from a click to a move."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from random import Random
from time import monotonic

from rulesbook.core import Action
from rulesbook.core.actions import EnterRoll
from rulesbook.core.errors import IllegalAction, RulesbookError
from rulesbook.core.figures import using
from rulesbook.core.history import OWN_FUNCTION
from rulesbook.core.rules import Opponent
from rulesbook.core.sitting import Sitting
from rulesbook.presenter import sheets, slips
from rulesbook.presenter.buttons import turn_dial
from rulesbook.presenter.debrief import Debrief
from rulesbook.presenter.decision import Pointer
from rulesbook.presenter.frame import Frame, Note, Sheet
from rulesbook.presenter.framing import THINKING, frame_of, menu_controls, offered_buttons, unspoiled, with_handovers
from rulesbook.presenter.gestures import Cue, Gesture
from rulesbook.presenter.layout import page
from rulesbook.presenter.levels import at_level
from rulesbook.presenter.playback import beats
from rulesbook.presenter.seating import computers_for
from rulesbook.presenter.standing import Standing
from rulesbook.presenter.viewer import Viewer
from rulesbook.tabletop import Pane, Point

_MOST_TAKEN = 200  # steps without a choice, before the player is shown where things stand
_BEFORE_REPLY = 350  # milliseconds for which the player's own move is seen
_SLICE = 0.12  # seconds of thought between gestures. It has no bearing on what is chosen
_AT_ANY_MOMENT = ("menu", "house", "rules", "rule")  # they mean the same in every frame
_WHILE_REVIEWING = ("debrief", "rules", "rule", "cell", "record", "close", "dismiss")
_BRANCHED = "The finished game is kept, and ⋯ leads back to its review."

Job = Callable[[], object]


class Presenter:
    """`coach` maps words in a stage's name to advice. `opponent` is offered to a save that names none."""

    def __init__(
        self, sitting: Sitting, coach: Mapping[str, str] | None = None, opponent: str | Opponent = "standard"
    ) -> None:
        self.coach, self.opponent = coach or {}, opponent
        self.viewer = Viewer()
        self.on_new_game: Job = lambda: None
        self.hand_on: Callable[[str, str, object], None] | None = None  # takes a game's name, a tool's kind and work
        self.seat_at(sitting)

    def seat_at(self, sitting: Sitting) -> None:
        self.sitting, self.viewer = sitting, self.viewer.afresh()
        sitting.resume_thinking()
        self._is_play = sitting.is_thinking  # whether the last job was a move, so that steps without a choice follow it
        self._meanwhile: set[str] = set()  # the moments that the computer has thought through since that job
        self.debrief: Debrief | None = None  # the review that is open
        self._debriefs: list[Debrief] = []  # those begun, so that none is worked out twice
        self._branched_from: Debrief | None = None
        with using(sitting.game.figures):
            self.standing = Standing(sitting)

    def frame(self) -> Frame:
        with using(self.sitting.game.figures):
            if self.standing.catch_up():
                self._attend()
            return self._frame()

    def _frame(self) -> Frame:
        frame = frame_of(self.standing, self.coach)
        if self.debrief:
            return self.debrief.over(frame)
        return with_handovers(frame, self.standing) if self.hand_on else frame

    def _frame_for_playback(self) -> Frame:
        return unspoiled(self._frame()) if self.standing.decision.board.view.outcome else self._frame()

    def cue(self, pause: int = 0) -> Cue:
        frame = replace(self.frame(), is_playing_back=True) if pause else self.frame()
        return self._cue(frame, pause, self.standing.decision.solid)

    def _cue(self, frame: Frame, pause: int, solid: Callable[[], str]) -> Cue:
        if pause and frame.go and frame.go.do == "reply":  # the reply is on its way, so nobody need ask for it
            frame = replace(frame, go=THINKING)
        is_showing = self.viewer.shows_solid(frame.picture.solid_view)
        return Cue(page(frame, self.viewer), pause, using(self.sitting.game.figures)(solid) if is_showing else None)

    def _attend(self) -> None:
        decision = self.standing.decision
        for pane in () if self.sitting.is_covered else decision.panes:
            if self.debrief:
                self.viewer.centre(pane, decision.places_of_note(pane))
            self.viewer.attend(pane, decision.places_of_note(pane))

    def answer(self, gesture: Gesture) -> Iterator[Cue]:
        """The last cue has no pause, and shows things as they then stand."""
        standing, job = self.standing, None
        with using(self.sitting.game.figures):
            standing.catch_up()
            if self.viewer.take(gesture, () if self.sitting.is_covered else standing.decision.panes):
                if gesture.kind == "size":
                    self._attend()
            elif self._is_in_time(gesture):
                job = self._attempt(partial(self._read, gesture))
        yield from self._begin(job) if job else [self.cue()]

    def _is_in_time(self, gesture: Gesture) -> bool:
        """A double click's second is not. The buttons of a frame in which the computer was thinking give no order."""
        if gesture.moment in self._meanwhile and (gesture.do or gesture.kind == "escape" or self.sitting.is_thinking):
            return True
        return gesture.moment == self.standing.moment or gesture.do in _AT_ANY_MOMENT

    def _attempt(self, job: Callable[[], Job | object]) -> Job | None:
        try:
            found = job()
        except RulesbookError as error:
            told = (
                (error.reason, "warning", error.rule)
                if isinstance(error, IllegalAction)
                else (str(error), "warning", "")
            )
            self.standing.catch_up()
            self.standing.note = Note(*told)
            return None
        return found if callable(found) else None

    def _read(self, gesture: Gesture) -> Job | None:
        """Do what changes only the page, or return the job that changes the game."""
        standing, decision = self.standing, self.standing.decision
        if self.debrief and self.debrief.mistake:
            return self._look_only(gesture)
        if gesture.kind == "escape":
            standing.back_out()
        elif gesture.kind == "point":
            decision.pointer = self._pointer(gesture)
        elif gesture.do and gesture.do != "order":
            return self._press(gesture.do, gesture.value)
        elif gesture.kind == "drag":
            if not self.sitting.is_covered and (found := self._board_point(gesture)):
                decision.drag(*found)
        else:
            pointer, button = self._pointer(gesture), offered_buttons(standing).get(gesture.value)
            if button and pointer.draft and not button.is_draft:
                return partial(self.give, pointer.draft.order)
            if button and button.is_draft and (button.is_on is not None or not pointer.draft):
                decision.choose(button.draft)  # a tick box never gives its order, and a dial may yet mend a refused one
                return None
            held = decision.hand.piece
            if order := decision.click(pointer):
                return partial(self.give, order)
            refusal = pointer.refusal
            standing.note = Note(refusal.reason, "warning", refusal.rule) if refusal and pointer.piece is None else None
            if decision.hand.piece != held:
                self._attend()
        return None

    def _look_only(self, gesture: Gesture) -> Job | None:
        """At a mistake's position, no gesture draws or gives an order."""
        standing, decision = self.standing, self.standing.decision
        piece = decision.piece_named(gesture.piece) if gesture.piece else None
        if gesture.kind == "escape":
            standing.sheet = decision.looking = None
        elif gesture.kind == "point":
            decision.pointer = Pointer(piece)
        elif gesture.do in _WHILE_REVIEWING:
            return self._press(gesture.do, gesture.value)
        elif not gesture.do:
            decision.looking = piece
        return None

    def _pointer(self, gesture: Gesture) -> Pointer:
        decision = self.standing.decision
        if self.sitting.is_covered:
            return Pointer()
        if gesture.do:
            button = offered_buttons(self.standing).get(gesture.value) if gesture.do == "order" else None
            return decision.at_button(button.draft) if button else Pointer()
        if gesture.piece:
            return decision.at_piece(gesture.piece, gesture.pane)
        found = self._board_point(gesture)
        return decision.at_place(*found, gesture.place) if found else Pointer()

    def _board_point(self, gesture: Gesture) -> tuple[Pane, Point] | None:
        pane = next((pane for pane in self.standing.decision.panes if pane.key == gesture.pane), None)
        return (pane, self.viewer.camera(pane).place((gesture.x, gesture.y))) if pane else None

    def _press(self, do: str, value: str) -> Job | None:
        standing, sitting, decision = self.standing, self.sitting, self.standing.decision
        do, _, subject = do.partition(":")
        jobs: dict[str, Job] = {
            "undo": self._undo,
            "reply": sitting.go_on,
            "auto": sitting.finish_stage,
            "roll": self._roll,
            "roll the rest": sitting.roll_the_rest,
            "take the screen": sitting.take_screen,
            "referee": partial(sitting.referee, not sitting.is_refereed),
            "sequel": partial(self._play_sequel, value),
            "sit": lambda: sitting.sit_down(
                computers_for(sitting.game, value or None, self.opponent if value else None)
            ),
            "seat": partial(self._change_seat, subject, value),
            "again": self._play_again,
            "replay": standing.replay,
            "go on": standing.leave_battle,
        }
        if do == "review" and sitting.game.outcome:
            self._review(value)
        if do == "debrief":
            self._steer_review(value)
        if do == "take the screen" and value not in ("", sitting.next_up):
            return None  # the computer has moved meanwhile, and the cover is now another person's
        if do == "level":
            return self._change_level(value)
        if do == "go" and standing.may_choose:
            return partial(self.give, decision.due.order)
        if (
            do in ("undo", "auto", "roll", "roll the rest", "replay", "hint", "record", "records")
            and sitting.is_covered
        ):
            return None
        if do == "correct" and sitting.is_refereed:
            self._correct(subject, value)
        elif do == "dial" and decision.hand.draft:
            decision.choose(turn_dial(decision.board, decision.hand.draft, subject, value))
        elif do == "hand on":
            self._hand_on(value)
        elif do == "hint":
            advice = sitting.hint()
            decision.choose(decision.board.advised(advice.action))
            standing.note = Note(advice.reason) if advice.reason else None
            self._attend()
        elif do not in jobs:
            self._open(do, value)
        return jobs.get(do)

    def _open(self, do: str, value: str) -> None:
        standing, game, board = self.standing, self.sitting.game.rules.game, self.standing.decision.board
        opened: dict[str, Callable[[], Sheet | None]] = {
            "rule": lambda: sheets.rule_sheet(game, value),
            "rules": lambda: sheets.sequence_sheet(board.rules),
            "house": lambda: sheets.house_sheet(self.sitting.game),
            "cell": lambda: sheets.table_sheet(game, value),
            "record": lambda: sheets.records_sheet("Record", board.sheet(standing.decision.piece_named(value))),
            "records": lambda: sheets.records_sheet("Records", board.records()),
            "slips": lambda: slips.slips_sheet(self.sitting, board) if self.sitting.is_refereed else None,
            "menu": lambda: sheets.menu_sheet(self.sitting, menu_controls(standing)),
        }
        if do in opened:
            sheet = opened[do]()
            standing.sheet = None if sheet == standing.sheet else sheet
        else:
            standing.toggle(do, value)

    def _change_level(self, level: str) -> Job | None:
        """It is no move, so the briefing or the menu stays open, unless the new opponent is to act."""
        sitting = self.sitting
        change = partial(sitting.change_seats, at_level(sitting.computers, level))
        if sitting.is_unseated:
            return None
        if sitting.is_reply_due:
            return change
        change()
        self._refresh_menu()
        return None

    def _refresh_menu(self) -> None:
        if self.standing.sheet and self.standing.sheet.slot:
            self.standing.sheet = sheets.menu_sheet(self.sitting, menu_controls(self.standing))

    # The review.

    def _review(self, side: str) -> None:
        self._set_debrief(None)
        if not any(it.is_of(self.sitting, side) for it in self._debriefs):
            self._debriefs.append(Debrief(self.standing, side))
        self._set_debrief(next(it for it in self._debriefs if it.is_of(self.sitting, side)))

    def _set_debrief(self, debrief: Debrief | None) -> None:
        standing = debrief.standing if debrief else self.debrief.finished if self.debrief else self.standing
        if standing is not self.standing:
            self.standing, self.viewer = standing, self.viewer.afresh()
        self.debrief = debrief
        self._attend()

    def _steer_review(self, value: str) -> None:
        debrief = self.debrief
        if value == "back" and (left := self._branched_from):
            self.sitting.check_kept()
            self.seat_at(left.finished.sitting)
            self.standing, self._debriefs = left.finished, [left]
            self.standing.is_branch = False  # the way further back is through the saved games
            self._set_debrief(left)
            self.on_new_game()
        elif value == "close":
            self._set_debrief(None)
        elif debrief and debrief.mistake and value == "play on":
            self._play_on(debrief)
        elif debrief and debrief.mistake:
            debrief.turn_to(int(value)) if value.isdecimal() else debrief.swap()
            self._set_debrief(debrief)

    def _play_on(self, debrief: Debrief) -> None:
        self.seat_at(debrief.branch())
        standing, self._branched_from = self.standing, debrief
        standing.is_branch, standing.is_briefing, standing.note = True, False, Note(_BRANCHED)
        debrief.draw(standing)
        self._attend()
        self.on_new_game()

    def _correct(self, address: str, said: str) -> None:
        """The list stays open, to show what came of it."""
        standing = self.standing
        try:
            news = slips.correct(self.sitting, address, said)
        except RulesbookError as error:
            news = f"Not changed. {error}"
        standing.start_afresh()
        standing.catch_up()
        standing.sheet = slips.slips_sheet(self.sitting, standing.decision.board, news)

    # Jobs, which change the game.

    def give(self, order: Action) -> None:
        if not self.sitting.is_covered:
            with self.standing.choosing():
                self.standing.give(order)

    def _roll(self) -> None:
        if waiting := self.sitting.game.waiting:
            number, sides, _ = waiting.throw
            self.give(EnterRoll(sum(Random().randint(1, sides) for _ in range(number))))

    def _undo(self) -> None:
        """The steps that the table took go too, or it would take them again."""
        sitting = self.sitting
        while True:
            undone = next((entry for entry in reversed(sitting.seat.chronicle.entries()) if entry.action), None)
            is_correction = sitting.is_just_corrected
            sitting.undo(sitting.seat.moment)
            if is_correction or sitting.game.waiting:
                break
            if undone is None or undone not in self.standing.teller.taken or not sitting.seat.can_undo:
                break
        self.standing.start_afresh()

    def _change_seat(self, side: str, player: str) -> None:
        computers = {**self.sitting.computers, **({} if player == OWN_FUNCTION else {side: player})}
        self.sitting.change_seats({side: it for side, it in computers.items() if it != sheets.PERSON})

    def _play_sequel(self, name: str) -> None:
        for sequel in self.standing.decision.board.sequels():
            if sequel.name == name:
                self._play_again(sequel.setup)

    def _hand_on(self, name: str) -> None:
        game = self.sitting.game
        for handover in self.standing.decision.board.handovers() if game.outcome else ():
            if self.hand_on and handover.name == name:
                self.hand_on(game.rules.game, handover.tool, handover.work_from(game))

    def _play_again(self, setup: object = None) -> None:
        self.sitting.check_kept()
        sitting = Sitting(self.sitting.game.afresh(setup), taught=self.sitting.taught)
        sitting.is_kept = self.sitting.is_kept
        sitting.sit_down({side: it for side, it in self.sitting.computers.items() if side in sitting.game.sides})
        if self.sitting.is_refereed:
            sitting.referee()
        self.seat_at(sitting)
        self.on_new_game()

    def _take_steps(self, with_replies: bool) -> None:
        """Take each step that leaves no choice."""
        for _ in range(_MOST_TAKEN):
            if with_replies:
                self.sitting.go_on()
            if not self.standing.take_step():
                break

    def perform(self, job: Job) -> Iterator[Cue]:
        """For a caller in Python, who waits for as long as the computer thinks, before the job and after it."""
        yield from self._think_it_through()
        yield from self._begin(job)
        yield from self._think_it_through()

    def _think_it_through(self) -> Iterator[Cue]:
        while self.is_busy:
            yield from self.work()

    @property
    def is_busy(self) -> bool:
        """The computer waits while the player looks back, or the past would slide along under them."""
        return self.debrief.review is None if self.debrief else self.sitting.is_thinking and not self.standing.back

    def work(self) -> Iterator[Cue]:
        """Think for a slice of time, and show what comes of it, if anything does."""
        if self.is_busy:
            end = monotonic() + _SLICE
            yield from self._work_on_review(self.debrief, end) if self.debrief else self._work_on_reply(end)

    def _work_on_review(self, debrief: Debrief, end: float) -> Iterator[Cue]:
        shown = debrief.percent
        try:
            debrief.think()
            while debrief.review is None and monotonic() < end:
                debrief.think()
        except Exception:  # its thought has ended, and cannot be taken up again
            self._debriefs.remove(debrief)
            self.debrief = None
            raise
        if debrief.review is not None:
            with using(self.sitting.game.figures):
                self._set_debrief(debrief)
        if debrief.review is not None or debrief.percent != shown:
            yield self.cue()

    def _work_on_reply(self, end: float) -> Iterator[Cue]:
        sitting, before = self.sitting, self.sitting.game.now
        self._meanwhile.add(self.standing.moment)
        with using(sitting.game.figures):
            note = self.standing.note
            self._attempt(sitting.think)
            while sitting.is_thinking and monotonic() < end:
                self._attempt(sitting.think)
            if self._is_play and not sitting.is_thinking and self.standing.note is note:
                self._attempt(partial(self._take_steps, with_replies=True))
        if sitting.game.now is not before or not sitting.is_thinking:
            if not sitting.is_thinking:
                self._refresh_menu()
            yield from self._play_back()
            yield self.cue()

    def _begin(self, job: Job) -> Iterator[Cue]:
        """Do a job and show it at once. Then let the computer reply, as far as it can without `work`."""
        is_play = job not in (self._undo, self._play_again, self.standing.replay)
        self.standing.note = self.standing.sheet = None
        self._meanwhile.clear()
        with using(self.sitting.game.figures):
            if self.debrief:
                self._set_debrief(None)
            self._attempt(job)
            is_play = is_play and self.standing.note is None
            self._is_play = is_play or (self._is_play and self.sitting.is_thinking)
            if is_play:
                self._attempt(partial(self._take_steps, with_replies=False))
        yield from self._play_back()
        if is_play and self.sitting.is_reply_due and not self.sitting.is_thinking:
            yield self.cue(_BEFORE_REPLY)
            with using(self.sitting.game.figures):
                self._attempt(partial(self._take_steps, with_replies=True))
            yield from self._play_back()
        yield self.cue()

    def _play_back(self) -> list[Cue]:
        """The prompt and buttons are the present ones throughout, so a player who is ready need not wait."""
        standing, cues, now = self.standing, [], None
        with using(self.sitting.game.figures):
            standing.catch_up()
            for beat in beats(standing.unseen(), standing.board_at, standing.lines_of):
                now = now or self._frame_for_playback()
                for pane in beat.picture.panes:
                    self.viewer.attend(pane, beat.places.get(pane.key, ()))
                shown = replace(
                    now, picture=beat.picture, result=beat.lines, briefing=None, curtain=None, is_playing_back=True
                )
                cues.append(self._cue(shown, beat.pause, beat.solid))
            self._attend()
        return cues
