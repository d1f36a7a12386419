"""Checking an example from a magazine or a forum, with no Python."""

import ipywidgets as w

from rulesbook.book.examples import worded
from rulesbook.core.errors import BadInput
from rulesbook.core.figures import IN_FORCE
from rulesbook.worked import page, stories
from rulesbook.worked.beats import Part
from rulesbook.worked.claims import Verdict
from rulesbook.worked.story import Telling
from rulesbook_widgets.exhibit import Exhibit, button, close_all, dropdown, fields, row, set_visible
from rulesbook_widgets.look.cards import card
from rulesbook_widgets.reading.reading_room import game_list
from rulesbook_widgets.text import notice
from rulesbook_widgets.worked.trial import Trial, text_box, told


class ClaimChecker(Exhibit):
    """Pick a rule, set up the position, enter the dice and the claimed answer, and get the working and a verdict."""

    def __init__(self, game: str | None = None) -> None:
        super().__init__()
        self.games, self.rules, self.questions = game_list(game), dropdown("Rule"), dropdown("Question")
        self.claims: dict[object, w.Text] = {}
        self.check, self.verdict, self.working = button("Check", primary=True), w.HTML(), w.HTML()
        self.trial: Trial | None = None
        self._setting, self._claimed = w.VBox(), fields()
        self.children = (
            row(self.games, self.rules),
            card(self._setting, title="The position and the dice"),
            card(self.questions, row(self._claimed, self.check), title="What is claimed"),
            self.verdict,
            self.working,
        )
        self.games.observe(self._list_rules, "value")
        self.rules.observe(self._open, "value")
        self.questions.observe(self._ask, "index")
        self.check.on_click(self._judge)
        self._list_rules()

    def _list_rules(self, _: object = None) -> None:
        self.rules.options = [(f"[{story.rule}] {story.title}", story) for story in stories(self.games.value)]
        self.rules.index = 0 if self.rules.options else None
        self._open()

    def _open(self, _: object = None) -> None:
        if self.rules.value and not (self.trial and self.trial.story is self.rules.value):
            old, self.trial = self.trial, None
            for claim in self.claims.values():
                claim.value = ""
            self.trial = Trial(self.rules.value, self._show, IN_FORCE.get())
            self._setting.children = (self.trial,)
            if old:
                old.close()

    def _show(self, telling: Telling) -> None:
        self._telling, self.working.value = telling, told(telling)
        asked, place = [part.question for part in telling.tale.parts], self.questions.index
        self.questions.options = list(zip(asked, range(len(asked)), strict=True))
        self.questions.index = min(place or 0, len(asked) - 1) if asked else None
        set_visible(self.questions, asked)
        self._ask()

    @property
    def _part(self) -> Part | None:
        return None if self.questions.index is None else self._telling.tale.parts[self.questions.index]

    def _ask(self, _: object = None) -> None:
        """An answer with several parts has a box for each."""
        computed = self._part and self._part.computed
        names = list(computed) if isinstance(computed, dict) else [None]
        if names != list(self.claims):
            old, self.claims = self.claims, {}
            for name in names:
                label = "The claimed answer" if name is None else worded(name)
                self.claims[name] = text_box(label)
                self.claims[name].observe(self._judge, "value")
            self._claimed.children = tuple(self.claims.values())
            for box in old.values():
                close_all(box)
        self._judge()

    def _judge(self, pressed: object = None) -> None:
        said = {name: box.value for name, box in self.claims.items() if box.value.strip()}
        if self.trial and self.trial.has_slip:
            self.verdict.value = notice("Mend the position first.")
            return
        if not said:
            self.verdict.value = notice("Type the claimed answer first.") if pressed is self.check else ""
            return
        try:
            self.verdict.value = page.styled(Verdict.on(self._telling, self._part, said.get(None, said)).html())
        except BadInput as error:
            self.verdict.value = notice(error)

    def still_html(self) -> str:
        return "<p>Pick a rule, set up the position, and enter the dice and the claimed answer.</p>"
