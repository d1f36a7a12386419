"""A set of puzzles on the table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rulesbook.core import Action, counted
from rulesbook.core.errors import CannotUndo, FileError
from rulesbook.core.history import Seating
from rulesbook.core.rules import Opponent
from rulesbook.core.sitting import Sitting
from rulesbook.learn import progress
from rulesbook.learn.attempt import Attempt, Stand, Verdict
from rulesbook.learn.puzzles import Puzzle, puzzles
from rulesbook.presenter import Presenter
from rulesbook.presenter.frame import Control, Frame, Note, Notice, Picture, Task
from rulesbook.presenter.framing import unspoiled
from rulesbook.presenter.presenter import Job
from rulesbook.tabletop import Board, Prompt
from rulesbook.tabletop.panes import Accents

_TICKS = {"solved": " ✓", "par": " ★", None: ""}
_NOT_HERE = ("auto", "referee", "seat", "sit", "sequel", "menu", "level", "review")


class PuzzleSitting(Sitting):
    """The puzzle itself makes every move that it does not ask for. Nothing is kept."""

    def __init__(self, puzzle: Puzzle) -> None:
        game, terms = puzzle.start(), puzzle.terms
        self.attempt = Attempt(terms)
        game.seating = Seating({side: "random" for side in game.sides if side != terms.side}, terms.side)
        super().__init__(game, taught=terms.taught)
        self.is_kept = False

    @property
    def stand(self) -> Stand:
        return self.attempt.follow(self.game)

    @property
    def is_reply_due(self) -> bool:
        return self.stand.reply is not None

    @property
    def is_idle(self) -> bool:
        return self.is_reply_due or self.stand.verdict is not None

    def prepare(self, board: Board[Any]) -> None:
        stand = self.stand
        board.is_puzzle, board.sought = True, [it for goal in stand.terms.wanted for it in goal.sought(stand.play)]

    def _player_of(self, side: str) -> Opponent:
        return lambda view, actions, rng: self.stand.reply or actions[0]

    @property
    def can_undo(self) -> bool:
        return bool(self.stand.play.orders)

    def undo(self, moment: str) -> None:
        self.seat.check(moment)
        if not self.can_undo:
            raise CannotUndo("There is nothing to undo.")
        self.game.now = next(it.moment for it in self.attempt.stands[-2::-1] if not (it.reply or it.verdict))


class PuzzleTable(Presenter):
    """It opens on the first puzzle that is not yet solved, unless one is named."""

    sitting: PuzzleSitting

    def __init__(self, shelf: Sequence[Puzzle], first: Puzzle | None = None) -> None:
        self.shelf = shelf
        self.progress, self._trouble = progress.read()
        self._unkept: list[tuple[Puzzle, progress.Grade]] = []
        self.puzzle = first or next((it for it in shelf if not self.progress.grade(it)), shelf[0])
        self._hints, self._was_shown = self._free_hints, False
        super().__init__(PuzzleSitting(self.puzzle))

    def seat_at(self, sitting: Sitting) -> None:
        super().seat_at(sitting)
        self.standing.is_briefing, self.standing.stops_at_every_step = False, True
        self._recorded: Verdict | None = None

    def open(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self._hints, self._was_shown = self._free_hints, False
        self._play_again()

    def _play_again(self, setup: object = None) -> None:
        self.seat_at(PuzzleSitting(self.puzzle))

    @property
    def _place(self) -> int:
        return self.shelf.index(self.puzzle)

    @property
    def _free_hints(self) -> int:
        """Guides fade as a set goes on: the first puzzle has its order drawn, and the first half have a hint open."""
        return int(2 * (self._place + 1) <= len(self.shelf))

    def _next_order(self) -> Action | None:
        """Of the solution, unless the player has left it."""
        given, choices = tuple(self.sitting.stand.play.orders), self.puzzle.choices
        return choices[len(given)] if choices[: len(given)] == given and len(given) < len(choices) else None

    def _hint(self) -> None:
        if self._hints < len(self.puzzle.hints):
            self._hints += 1
            return
        if self._next_order() is None:
            self._play_again()
        self.standing.back = 0
        self.standing.catch_up()
        if order := self._next_order():
            self._was_shown, decision = True, self.standing.decision
            decision.choose(decision.board.shown(order))
            self._attend()

    def _press(self, do: str, value: str) -> Job | None:
        if do == "puzzle" and (named := [it for it in self.shelf if it.name == value]):
            self.open(named[0])
        elif do == "hint":
            self._hint()
        elif do.partition(":")[0] not in _NOT_HERE:
            return super()._press(do, value)
        return None

    def _record(self, verdict: Verdict) -> None:
        if verdict is self._recorded:
            return
        self._recorded, puzzle = verdict, self.puzzle
        is_star = verdict.orders <= puzzle.par and not self._was_shown
        grade: progress.Grade = "par" if is_star else "solved"
        self.progress.solve(puzzle, grade)
        self._unkept.append((puzzle, grade))  # with any that an earlier trouble left out
        try:
            with progress.recording() as kept:
                for solved in self._unkept:
                    kept.solve(*solved)
                if all(map(kept.grade, puzzles(puzzle.game, puzzle.chapter))):
                    kept.finish(f"{puzzle.game}/{puzzle.chapter}")
            self.progress, self._unkept, self._trouble = kept, [], ""
        except FileError as error:
            self._trouble = str(error)

    # The frame.

    def _picture(self, picture: Picture, stand: Stand) -> Picture:
        missed, board, panes, accents = stand.verdict and stand.verdict.goal, self.standing.decision.board, [], {}
        guide = self._next_order() if not self._place and len(self.shelf) > 1 and board.offers else None
        for pane in picture.panes:
            marks = [shape for goal in stand.terms.wanted for shape in goal.marks(stand.play, pane.key)]
            blame = missed.blame(stand.play, pane.key) if missed else ()
            panes.append(pane._replace(marks=[*pane.marks, *blame, *marks]))
            drawn = board.ghost(guide, pane.key) if guide else ()
            accents[pane.key] = picture.accents.get(pane.key, Accents())._replace(guide=drawn)
        return picture._replace(panes=panes, accents=accents)

    def _task(self, verdict: Verdict | None) -> Task:
        puzzle, given = self.puzzle, self.sitting.stand.terms.count(self.sitting.stand.play.orders)
        told = [
            ("Goal", puzzle.goal),
            ("Par", counted(puzzle.par, "order") + f". You have given {given}." * bool(given)),
        ]
        if verdict and verdict.is_solved:
            told[1:] = [("Why it works", puzzle.lesson)]
        else:
            told += [("Hint", hint) for hint in puzzle.hints[: self._hints]]
        tabs = [
            Control(f"{place}{_TICKS[self.progress.grade(it)]}", "puzzle", it.name, is_on=it is puzzle)
            for place, it in enumerate(self.shelf, 1)
        ]
        return Task(Notice("", told, tone="won" if verdict and verdict.is_solved else ""), tabs)

    def _solved(self, frame: Frame, verdict: Verdict) -> Frame:
        onward = [*self.shelf[self._place + 1 :], *(it for it in self.shelf if not self.progress.grade(it))]
        again, par = Control("Play it again", "again"), self.puzzle.par
        rest = "You were shown the way." if self._was_shown else f"Par is {par}." + " ★" * (verdict.orders <= par)
        prompt = Prompt(f"Solved in {counted(verdict.orders, 'order')}.", rest + " That was the last." * (not onward))
        go = Control("Next puzzle", "puzzle", onward[0].name) if onward else again
        return replace(frame, prompt=prompt, go=go, buttons=[again] * bool(onward))

    def _frame_for_playback(self) -> Frame:
        if self.sitting.stand.verdict is None:
            return self._frame()
        return unspoiled(replace(super()._frame(), title=self.puzzle.title, task=self._task(None)))

    def _frame(self) -> Frame:
        stand, frame = self.sitting.stand, super()._frame()
        verdict, is_present = stand.verdict, not self.standing.back
        if verdict and verdict.is_solved:
            self._record(verdict)
        hint = Control("Hint" if self._hints < len(self.puzzle.hints) else "Show me", "hint")
        frame = replace(
            frame,
            title=self.puzzle.title,
            task=self._task(verdict),
            picture=self._picture(frame.picture, stand) if is_present else frame.picture,
            buttons=[*(button for button in frame.buttons if button.do not in ("hint", "curtain")), hint],
            notes=[*frame.notes, *[Note(self._trouble, "warning")] * bool(self._trouble)],
            briefing=None,
            curtain=None,
        )
        if verdict is None or not is_present:
            return frame
        if miss := verdict.miss:
            prompt, go = Prompt("Not this time.", miss.reason), Control("Try again", "again")
            return replace(frame, prompt=prompt, prompt_rule=miss.rule, go=go)
        return self._solved(frame, verdict)
