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
from rulesbook.core.game import Game
from rulesbook.core.players import advise, opponents
from rulesbook.core.rules import Opponent
from rulesbook.study import odds
from rulesbook_widgets.board import board_for
from rulesbook_widgets.choices import Choices
from rulesbook_widgets.exhibit import Exhibit, button, dropdown, row, set_visible, update
from rulesbook_widgets.file_bar import FileBar
from rulesbook_widgets.sitting import Sitting
from rulesbook_widgets.text import log_html, notice, side_name

_PERSON = "a person"
_ODDS_LINES = 5
_LOG_LINES = 40  # the replay slider reaches the rest


class PlayPanel(Exhibit):
    """Play `game`. By default you take the first side and the computer the others.

    `you` names your side. `computer=None` seats a person at every side; it may also be an opponent's
    name, a function of your own, or a dict of either by side. `coach` maps words in a stage's name, such as
    "Combat", to advice that is shown during it.
    """

    def __init__(
        self,
        game: Game,
        you: str | None = None,
        computer: str | Opponent | Mapping[str, str | Opponent] | None = "standard",
        coach: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__()
        self.coach = coach or {}
        if you is not None:
            game.view(you)  # refuses an unknown side
        if not isinstance(computer, Mapping):
            is_seated = computer is not None and (computer != "standard" or computer in opponents(game))
            computer = {s: computer for s in game.sides if computer and is_seated and s != (you or game.sides[0])}
        self.sitting = Sitting(game, computer)
        self._advice: Advice | None = None
        self._is_drawing = False

        self.status, self.message, self.odds, self.log_box, self.records = (w.HTML() for _ in range(5))
        self.choices = Choices(self.play, self._consider)
        self.hand_over = self._button("", self._take_screen, primary=True)
        self.follow = self._button("", self._follow_hint)
        self.undo = self._button("Undo", lambda: self.sitting.undo())
        self.hint = self._button("Hint", self._give_hint, tooltip="What the computer would do, and why")
        self.auto = self._button("Play this phase for me", lambda: self.sitting.finish_stage())
        # It counts back from 0, so a new move leaves its value alone; the browser can echo a stale one.
        self.replay = w.IntSlider(max=0, description="Replay", readout=False, style={"description_width": "initial"})
        self.replay.observe(self._on_replay, "value")
        self.files = FileBar(f"{game.scenario}.json", lambda path: self.game.save(path), self.load)
        self.seats = row()
        self.tabs = w.Tab([self.log_box, self.records, w.VBox([self.seats, self.files])])
        self.tabs.titles = ("Log", "Records", "Players and files")
        self.tabs.observe(lambda _: self._draw_records(), "selected_index")
        self._controls = w.VBox([self.choices, self.odds, self.hand_over, row(self.message, self.follow)])
        self._tools = row(self.undo, self.hint, self.auto, self.replay)
        self._set_table()

    @property
    def game(self) -> Game:
        return self.sitting.game

    def play(self, action: Action) -> None:
        """Take an action as a click would: the computer replies, and a refusal is shown."""
        if not self.sitting.next_up:
            self._attempt(partial(self.sitting.play, action))

    def load(self, path: Path) -> None:
        game = catalog.load(path)
        computers = self.sitting.computers if (game.rules, game.sides) == (self.game.rules, self.game.sides) else {}
        self.sitting = Sitting(game, computers)
        self.board.choices = None
        self.board.close()
        self._set_table()

    def _set_table(self) -> None:
        game = self.game
        self.board = board_for(game)
        self.board.choices = self.choices
        self.keep(*self.seats.children)
        seats = []
        for side in game.sides:
            player = self.sitting.computers.get(side, _PERSON)
            known = {name: name for name in (_PERSON, *opponents(game))}
            seats.append(
                dropdown(side, options=known | ({"your function": player} if callable(player) else {}), value=player)
            )
            seats[-1].observe(lambda _: self._attempt(self._reseat), "value")
        self.seats.children = seats
        self.children = (self.board, self.status, self._controls, self._tools, self.tabs)
        self.draw()

    def _reseat(self) -> None:
        seats = zip(self.game.sides, self.seats.children, strict=True)
        self.sitting = Sitting(self.game, {side: seat.value for side, seat in seats if seat.value != _PERSON})

    def _button(self, text: str, job: Callable[[], object], primary: bool = False, tooltip: str = "") -> w.Button:
        control = button(text, primary, tooltip)
        control.on_click(lambda _: self._attempt(job))
        return control

    def _attempt(self, job: Callable[[], object]) -> None:
        before = self.game.now, self.game.waiting
        try:
            job()
        except RulesbookError as error:
            if self.game.now is not before[0]:  # the computer's reply failed part way
                self.draw()
            self.message.value = notice(error, game=self.game.rules.game)
        else:
            if job != self._give_hint:
                self.draw()

    def _take_screen(self) -> None:
        self.sitting.viewer = self.sitting.next_up or self.sitting.viewer

    def _give_hint(self) -> None:
        self._advice = advise(self.game)
        self.message.value = notice(self._advice.reason, good=True)
        self.follow.description = f"Do it: {self._advice.action}"
        set_visible(self.follow, True)
        self._give_odds([self._advice.action])

    def _follow_hint(self) -> None:
        if self._advice:
            self.sitting.play(self._advice.action)

    def _on_replay(self, _: object) -> None:
        if not self._is_drawing:
            back = self.replay.value
            self._show(self.game.at(self.sitting.turning_points()[back - 1]) if back else self.game)

    def draw(self) -> None:
        """Show the game as it stands. Call this after playing on `game` from Python."""
        self._is_drawing = True
        update(self.replay, value=0, min=1 - len(self.sitting.turning_points()))
        self._is_drawing = False
        self._show(self.game)

    def _show(self, game: Game) -> None:
        sitting, is_now = self.sitting, game is self.game
        next_up = sitting.next_up
        can_act = is_now and not next_up and game.to_act is not None
        tip = next((tip for words, tip in self.coach.items() if words in game.stage), None)
        self._advice, self.message.value = None, notice(tip, good=True) if tip else ""
        events = game.log_for(sitting.viewer)
        actions = game.legal_actions() if can_act and (game.waiting or not sitting.is_watched) else ()
        with using(game.figures):
            self.board.show(game.view(sitting.viewer), sitting.viewer, events)
        self.status.value = (
            f'<div role="heading" style="line-height:1.5;min-height:3em">{self._status(game, is_now)}</div>'
        )
        # With two people at the screen, everything private stays covered until the next one is looking.
        self.hand_over.description = f"I am {next_up}: show my view" if next_up else ""
        self.log_box.value = log_html(game.rules.game, (game.log if next_up else events)[-_LOG_LINES:])
        self.board.layout.visibility = self.records.layout.visibility = "hidden" if next_up else None
        set_visible(self.hand_over, next_up)
        set_visible(self.follow, False)
        self.replay.disabled = bool(next_up)
        self.hint.disabled = self.auto.disabled = not can_act or bool(game.waiting) or "standard" not in opponents(game)
        self.auto.description = "Play the next phase" if sitting.is_watched else "Play this phase for me"
        self.undo.disabled = not is_now or not self._can_undo()
        self._draw_records()
        self.choices.offer(actions)  # last, since it redraws the board

    def _status(self, game: Game, is_now: bool) -> str:
        stage = f"<b>{escape(game.stage)}.</b>"
        if not is_now:
            return f"{stage} You are looking back. Slide Replay to the end to play on."
        if game.to_act is None:
            return f"{stage} <b>{escape(game.prompt)}</b>"
        if self.sitting.next_up:
            return f"{stage} Pass the screen to {side_name(game.to_act, game.sides)}."
        return f"{stage} {side_name(game.to_act, game.sides)}: {escape(game.prompt)}"

    def _can_undo(self) -> bool:
        try:
            self.sitting.undone()
        except RulesbookError:
            return False
        return True

    def _draw_records(self) -> None:
        if self.tabs.selected_index == 1:
            with using(self.game.figures):
                self.records.value = self.board.records()

    def _consider(self, action: Action | None) -> None:
        """Draw the action that a menu now spells, and give its odds and those of the buttons."""
        self._give_odds([*([action] if action else []), *self.choices.buttons])
        try:
            with using(self.game.figures):
                self.board.preview(action)
        except RulesbookError as error:
            self._tell([str(error)])

    def _give_odds(self, actions: Sequence[Action]) -> None:
        game = self.game
        view = game.view(self.sitting.viewer)
        lines: list[str] = []
        for action in () if game.waiting else actions:
            try:
                with using(game.figures):
                    if len(lines) < _ODDS_LINES and (rule := game.rules.gamble(view, action)):
                        found = odds(rule)
                        chances = " · ".join(f"{float(chance):.0%} {result}" for result, chance in found.items())
                        lines.append(f"{action}. Odds: {chances}. {found.footnote}")
            except RulesbookError as error:
                lines.append(str(error))
        self._tell(lines)

    def _tell(self, lines: Sequence[str]) -> None:
        self.odds.value = "".join(f'<div style="line-height:1.5;opacity:.8">{escape(line)}</div>' for line in lines)

    def still_svg(self) -> str | None:
        return self.board.still_svg()

    def still_html(self) -> str | None:
        return self.board.still_html()
