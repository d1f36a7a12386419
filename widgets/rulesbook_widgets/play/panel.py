"""The play panel: any game, by clicking."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from html import escape
from pathlib import Path

import ipywidgets as w

from rulesbook import catalog
from rulesbook.core.actions import Action, Advice
from rulesbook.core.errors import RulesbookError
from rulesbook.core.figures import using
from rulesbook.core.files import Document
from rulesbook.core.game import Game
from rulesbook.core.keeping import describe, slug
from rulesbook.core.players import opponents
from rulesbook.core.rules import Opponent
from rulesbook.core.seat import Seat
from rulesbook.core.sitting import Computers, Sitting
from rulesbook.study import odds
from rulesbook_widgets.exhibit import Exhibit, button, row, set_visible, update
from rulesbook_widgets.files.file_bar import FileBar
from rulesbook_widgets.files.saved_list import Continue
from rulesbook_widgets.lifeline import Lifeline
from rulesbook_widgets.play.board import board_for
from rulesbook_widgets.play.choices import Choices
from rulesbook_widgets.play.seating import SeatLists, WhoPlays, sitting_for
from rulesbook_widgets.text import log_html, notice, side_name

_ODDS_LINES = 5
_LOG_LINES = 40  # the replay slider reaches the rest


class PlayPanel(Exhibit):
    """Play `game`. By default you take the first side and the computer the others; a saved game keeps its seats.

    `you` names your side. `computer=None` seats a person at every side; it may also be an opponent's
    name, a function of your own, or a dict of either by side. Without `you`, a name or function takes the sides that
    the computer had in a saved game. `coach` maps words in a stage's name, such as "Combat", to advice that is shown
    during it.
    """

    def __init__(
        self,
        game: Game,
        you: str | None = None,
        computer: str | Opponent | Computers | None = "standard",
        coach: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__()
        self.coach = coach or {}
        self.sitting = sitting_for(game, you, computer)
        self._opponent = "standard" if computer is None or isinstance(computer, Mapping) else computer
        self._advice: Advice | None = None
        self._is_drawing = False

        self.lifeline, self.latest = Lifeline(self), Continue(lambda file: self.files.take(file))
        self.status, self.message, self.odds, self.log_box, self.records = (w.HTML() for _ in range(5))
        self.choices = Choices(lambda action: self._click(partial(self._play, action)), self._consider)
        self.who_plays = WhoPlays(lambda computers: self._click(partial(self.sitting.sit_down, computers)))
        self.hand_over = self._button("", lambda: self.sitting.take_screen(), primary=True)
        self.go_on = self._button("Let the computer move", lambda: self.sitting.go_on(), primary=True)
        self.follow = self._button("", lambda: self._play(self._advice.action) if self._advice else None)
        self.undo = self._button("Undo", self._undo)
        self.hint = self._button("Hint", self._give_hint, tooltip="What the computer would do, and why")
        self.auto = self._button("Play this phase for me", lambda: self.sitting.finish_stage())
        # It counts back from 0, so a new move leaves its value alone; the browser can echo a stale one.
        self.replay = w.IntSlider(max=0, description="Replay", readout=False, style={"description_width": "initial"})
        self.replay.observe(self._on_replay, "value")
        self.files = FileBar("", lambda _: self.sitting.encode(), self._take)
        self.seats = SeatLists(lambda computers: self._attempt(partial(self.sitting.change_seats, computers)))
        self.tabs = w.Tab([self.log_box, self.records, w.VBox([self.seats, self.files])])
        self.tabs.titles = ("Log", "Records", "Players and files")
        self.tabs.observe(lambda _: self._draw_records(), "selected_index")
        waits = row(self.who_plays, self.hand_over, self.go_on)
        self._controls = w.VBox([self.lifeline, self.choices, self.odds, waits, row(self.message, self.follow)])
        self._tools = row(self.undo, self.hint, self.auto, self.replay)
        self._set_table()
        if self.is_made_by_cell and not game.origin:
            self.latest.offer(describe(self.replaced or self.sitting.keeper.earlier()))

    @classmethod
    def of_file(cls, file: Document) -> "PlayPanel":
        panel = cls(catalog.load_bytes(file.content, file.name))
        panel.sitting.keeper.go_on_with(file)
        panel.files.note(file)
        return panel

    @property
    def game(self) -> Game:
        return self.sitting.game

    @property
    def game_kept_at(self) -> Path | None:
        return self.sitting.keeper.path

    def play(self, action: Action) -> None:
        """Take an action as a click would: the computer replies, and a refusal is shown."""
        self.lifeline.aimed_at = self.sitting.seat.moment
        self.choices.play(action)

    def _play(self, action: Action) -> None:
        if not self.sitting.is_covered:
            self.sitting.play(action, self.lifeline.aimed_at)

    def _undo(self) -> None:
        if not self.sitting.is_covered:
            self.sitting.undo(self.lifeline.aimed_at)

    def _take(self, file: Document) -> None:
        """Open a saved game in place of this one, which is then on offer."""
        self.sitting.check_kept()
        game, left = catalog.load_bytes(file.content, file.name), self.game_kept_at
        if game.rules != self.game.rules:
            self.coach, self._opponent = {}, "standard"
        self.sitting = Sitting(game, self.sitting.computers)
        self.sitting.keeper.go_on_with(file)
        self.board.choices = None
        self.board.close()
        self._set_table()
        self.latest.offer_replaced(left, self.game_kept_at)

    def _set_table(self) -> None:
        self.board = board_for(self.game)
        self.board.choices = self.choices
        self.who_plays.ask(self.game, self._opponent)
        self.files.name.value = f"{slug(self.game.scenario)}.json"
        self.children = (self.latest, self.board, self.status, self._controls, self._tools, self.tabs)
        self.draw()

    def _button(self, text: str, job: Callable[[], object], primary: bool = False, tooltip: str = "") -> w.Button:
        control = button(text, primary, tooltip)
        control.on_click(lambda _: self._click(job))
        return control

    def _click(self, job: Callable[[], object]) -> None:
        try:
            self.sitting.seat.check(self.lifeline.aimed_at)
        except RulesbookError:
            self.draw()
            self.message.value += notice("That click came too late: the game had moved on.")
        else:
            self._attempt(job)

    def _attempt(self, job: Callable[[], object]) -> None:
        before = self.sitting.seat.moment
        try:
            job()
        except RulesbookError as error:
            if self.sitting.seat.moment != before:  # the computer's reply failed part way
                self.draw()
            self.message.value = notice(error, game=self.game.rules.game)
        else:
            if job != self._give_hint:
                self.draw()

    def _give_hint(self) -> None:
        self._advice = self.sitting.hint()
        self.message.value = notice(self._advice.reason, good=True)
        self.follow.description = f"Do it: {self._advice.action}"
        set_visible(self.follow, True)
        self._give_odds([self._advice.action])

    def _on_replay(self, _: object) -> None:
        if not self._is_drawing:
            seat = self.sitting.seat
            self._show(seat.looking_back(-self.replay.value) if self.replay.value else seat)

    def draw(self) -> None:
        """Show the game as it stands. Call this after playing on `game` from Python."""
        sitting = self.sitting
        self._is_drawing = True
        update(self.replay, value=0, min=0 if sitting.is_covered else 1 - len(sitting.seat.turning_points()))
        self._is_drawing = False
        self.lifeline.show(sitting.seat.moment)
        self.seats.show(sitting)
        self._show(sitting.seat)

    def _show(self, seat: Seat) -> None:
        sitting, is_now = self.sitting, seat is self.sitting.seat
        # Under the cover nothing private is drawn, or even sent to the browser.
        is_covered, is_rolling = sitting.is_covered, self.game.waiting is not None
        can_act = is_now and not is_covered and self.game.to_act is not None and not sitting.is_reply_due
        events = self.game.log if is_covered else seat.log()
        if not is_covered:
            with using(self.game.figures):
                self.board.show(seat.view(), seat.side, events)
        self._advice, self.message.value = None, self._remarks(seat.stage)
        self.status.value = f'<div role="heading" style="line-height:1.5;min-height:3em">{self._status(seat)}</div>'
        self.log_box.value = log_html(self.game.rules.game, events[-_LOG_LINES:])
        self.board.layout.visibility = "hidden" if is_covered else None
        self.hand_over.description = f"I am {sitting.next_up}: show my view" if sitting.next_up else ""
        set_visible(self.hand_over, sitting.next_up)
        set_visible(self.who_plays, sitting.is_unseated)
        set_visible(self.go_on, is_now and not is_covered and sitting.is_reply_due)
        set_visible(self.follow, False)
        self.replay.disabled = is_covered
        self.hint.disabled = self.auto.disabled = not can_act or is_rolling or "standard" not in opponents(self.game)
        self.auto.description = "Play the next phase" if sitting.is_watched else "Play this phase for me"
        self.undo.disabled = not is_now or is_covered or not seat.can_undo
        self._draw_records()
        # Last, since it redraws the board.
        self.choices.offer(seat.choices() if can_act and (is_rolling or not sitting.is_watched) else ())

    def _remarks(self, stage: str) -> str:
        tip = next((tip for words, tip in self.coach.items() if words in stage), None)
        warnings = "".join(notice(text) for text in (*self.sitting.notices, self.sitting.trouble) if text)
        return warnings + (notice(tip, good=True) if tip else "")

    def _status(self, seat: Seat) -> str:
        sitting, sides, to_act = self.sitting, self.game.sides, self.game.to_act
        stage = f"<b>{escape(seat.stage)}.</b>"
        if seat is not sitting.seat:
            return f"{stage} You are looking back. Slide Replay to the end to play on."
        if to_act is None:
            return f"{stage} <b>{escape(seat.prompt)}</b>"
        if sitting.is_unseated:
            return f"{stage} {side_name(to_act, sides)} to act. This save does not say who played which side."
        if sitting.next_up:
            return f"{stage} Pass the screen to {side_name(sitting.next_up, sides)}."
        return f"{stage} {side_name(to_act, sides)}: {escape(seat.prompt)}"

    def _draw_records(self) -> None:
        with using(self.game.figures):
            is_shown = self.tabs.selected_index == 1 and not self.sitting.is_covered
            self.records.value = self.board.records() if is_shown else ""

    def _consider(self, action: Action | None) -> None:
        """Preview the action that is chosen in a menu, and give its odds and those of the buttons."""
        if self.sitting.is_covered:
            self._tell([])
            return
        self._give_odds([*([action] if action else []), *self.choices.buttons])
        try:
            with using(self.game.figures):
                self.board.preview(action)
        except RulesbookError as error:
            self._tell([str(error)])

    def _give_odds(self, actions: Sequence[Action]) -> None:
        seat = self.sitting.seat
        view = seat.view()
        lines: list[str] = []
        for action in actions:
            try:
                with using(self.game.figures):
                    if len(lines) < _ODDS_LINES and (rule := seat.forecast(view, action)):
                        found = odds(rule)
                        chances = " · ".join(f"{float(chance):.0%} {result}" for result, chance in found.items())
                        lines.append(f"{action}. Odds: {chances}. {found.footnote}")
            except RulesbookError as error:
                lines.append(str(error))
        self._tell(lines)

    def _tell(self, lines: Sequence[str]) -> None:
        self.odds.value = "".join(f'<div style="line-height:1.5;opacity:.8">{escape(line)}</div>' for line in lines)

    def still_svg(self) -> str | None:
        return None if self.sitting.is_covered else self.board.still_svg()

    def still_html(self) -> str | None:
        return self.status.value if self.sitting.is_covered else self.board.still_html()
