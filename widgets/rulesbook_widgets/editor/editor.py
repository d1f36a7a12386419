"""The scenario editor: the board, and beside it the forces, the map, the goal and the briefing."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from html import escape
from typing import Any, ClassVar

import ipywidgets as w

from rulesbook import catalog
from rulesbook.core.errors import BadInput, FileError, RulesbookError
from rulesbook.core.files import Document, read_document
from rulesbook.core.keeping import DRAFT, format_of, kind_of, saved_work, slug
from rulesbook.core.plain_data import from_data
from rulesbook.core.scenario import SCENARIO, Briefing, Scenario
from rulesbook.presenter.easel import Easel, Touch
from rulesbook.presenter.telling import title_of
from rulesbook.tabletop.briefings import briefing_of
from rulesbook_widgets.editor.drafting import Drafting
from rulesbook_widgets.editor.pages import BriefingPage, ForcesPage, GoalPage, MapPage, Page
from rulesbook_widgets.editor.stage import Stage
from rulesbook_widgets.exhibit import Exhibit, button, dropdown, row, set_visible
from rulesbook_widgets.files.drafts import Draft, Drafts
from rulesbook_widgets.files.file_bar import FileBar
from rulesbook_widgets.lifeline import Lifeline, repeatable
from rulesbook_widgets.look.cards import beside, card, styled, unlabelled
from rulesbook_widgets.play.arena import Arena
from rulesbook_widgets.play.panel import PlayPanel
from rulesbook_widgets.play.printing import PrintButton
from rulesbook_widgets.table.easel import LivePicture
from rulesbook_widgets.text import notice

UNTITLED = "A battle of your own"
_LEFT_OUT = "Some of the briefing was refused, and is left out until you mend it."
MOST_DESIGNS = 40  # files; the newest are offered
_WHEREABOUTS = re.compile("^The set-up(, field '[^']*')?: ")  # they are in a file's terms, not the form's


def _file_name(scenario: Scenario) -> str:
    title = scenario.briefing.title
    return f"{slug('my scenario' if title == UNTITLED else title)}.json"


class ScenarioEditor(Exhibit):
    """A game subclasses this. It names its `stages`, and says how to read a design of one's own."""

    game: ClassVar[str]
    kind: ClassVar[str]  # what the list of saved work calls a draft
    stages: ClassVar[Sequence[type[Stage]]]
    design_kind: ClassVar[str] = ""
    design_type: ClassVar[type]

    def __init__(self, designs: Iterable[Any] = ()) -> None:
        super().__init__()
        self._starts = self._beginnings()
        self._given = {name: it for design in designs for name, it in self.recruits(design).items()}
        self.drafting = Drafting(self.stages, next(iter(self._starts.values()))())
        self.board = LivePicture(Easel(self._touch, height=500))
        self.forces, self.map = ForcesPage(self.drafting, self.attempt, self.own), MapPage(self.drafting, self.attempt)
        self.goal, self.briefing = GoalPage(self.drafting, self.attempt), BriefingPage(self.drafting, self.attempt)
        self._pages: dict[str, Page] = {
            "Forces": self.forces,
            "Map": self.map,
            "Goal": self.goal,
            "Briefing": self.briefing,
        }
        self.tabs = unlabelled(styled(w.ToggleButtons(description="Part", options=list(self._pages)), "parts"))
        self.starts, self.start_button = dropdown("Start from", options=list(self._starts)), button("Start")
        self.undo_button, self.play_button = repeatable(button("Undo")), button("Play it", primary=True)
        self.message, self.arena = styled(w.HTML(), "aside"), Arena()
        self.printer = PrintButton(self._print)
        self.files = FileBar(_file_name(self.scenario), self._encode, self._take, SCENARIO.limit)
        self.drafts = Drafts(self.kind, self.files)
        left = [row(self.starts, self.start_button, self.undo_button), self.board, self.message]
        right = [self.tabs, styled(card(*self._pages.values()), "report"), row(self.play_button, self.printer)]
        desk = styled(beside(left, right), "editor")
        self.children = (Lifeline(self), self.drafts, desk, styled(self.files, "card"), self.arena)
        set_visible(self.forces.own_button, self.design_kind)
        self.tabs.observe(lambda _: self._show(), "value")
        self.start_button.on_click(lambda _: self.attempt(self._start_afresh))
        self.undo_button.on_click(lambda _: self.attempt(self.drafting.undo))
        self.play_button.on_click(lambda _: self.attempt(self._play))
        self._show()

    @property
    def scenario(self) -> Scenario:
        return self.drafting.scenario

    @property
    def panel(self) -> PlayPanel | None:
        return self.arena.panel

    def read_design(self, file: Document) -> Any:
        raise NotImplementedError

    def recruits(self, design: Any) -> Mapping[str, Any]:
        """What a design adds to the roster."""
        return {design.name: design}

    def own(self) -> dict[str, Any]:
        """The designs that were given or uploaded, and those in the reader's saved work."""
        found = dict(self._given)
        for kept in [it for it in saved_work() if self.design_kind and it.kind == self.design_kind][:MOST_DESIGNS]:
            with suppress(RulesbookError):  # its own tool says what is wrong with it
                found = {**self._recruits_in(read_document(kept.path)), **found}
        return found

    def _recruits_in(self, file: Document) -> Mapping[str, Any]:
        if format_of(file.content) != DRAFT.name:
            return self.recruits(self.read_design(file))
        draft = from_data(Draft, DRAFT.decode(file.content, file.name), file.name)
        return self.recruits(from_data(self.design_type, draft.work, file.name))

    def _beginnings(self) -> dict[str, Callable[[], Scenario]]:
        def begin(setup: object, title: str = "") -> Scenario:
            game = catalog.new_game(self.game, setup, seed=0)
            return Scenario(game.rules, game.setup, Briefing(title or title_of(game), briefing_of(game).story))

        own = {name: partial(begin, it, UNTITLED) for stage in self.stages for name, it in stage.beginnings.items()}
        battles = [rules for rules in catalog.title(self.game).rules if rules.name in [it.rules for it in self.stages]]
        shipped = [name for rules in battles for name in rules.scenarios]
        return own | {title_of(catalog.new_game(self.game, name)): partial(begin, name) for name in shipped}

    # Every change goes through `attempt`.

    def attempt(self, job: Callable[[], object], typing: str = "") -> None:
        before, refused, trouble = self.scenario, dict(self.briefing.refused), ""
        try:
            job()
        except RulesbookError as error:
            trouble = f"Not done. {_WHEREABOUTS.sub('', str(error))}"
        if self.files.name.value == _file_name(before):  # unless the author has chosen one
            self.files.name.value = _file_name(self.scenario)
        if self.scenario is not before or self.briefing.refused != refused:
            self.drafts.keep(self._draft())
        self._show(trouble, typing)

    def _show(self, trouble: str = "", typing: str = "") -> None:
        page = self._pages[self.tabs.value]
        for each in self._pages.values():
            set_visible(each, each is page)
        page.show(typing)
        trouble = trouble or (_LEFT_OUT if self.briefing.refused else self.drafting.flaw)
        self.message.value = notice(trouble) if trouble else escape(page.advice)
        self.undo_button.disabled = not self.drafting.can_undo
        self.board.easel.picture = self.drafting.picture(page is self.forces)
        self.board.draw()

    def _touch(self, touch: Touch) -> None:
        drafting, picked = self.drafting, self.drafting.choice_of(touch.piece)
        is_in_hand = self.forces is self._pages[self.tabs.value] and drafting.chosen.unit is not None
        if touch.kind == "point":
            self.board.easel.picture = drafting.picture(is_in_hand, None if picked else (touch.pane, touch.at))
        elif touch.kind == "click" and picked:
            drafting.choose(picked)
            self.tabs.value = "Forces"
            self._show()
        elif is_in_hand:
            self.attempt(partial(drafting.move, touch.pane, touch.at))
        elif self.map is self._pages[self.tabs.value] and (brush := self.map.brush.value):
            self.attempt(partial(drafting.paint, brush, touch.pane, touch.at))

    # Files.

    def _start_afresh(self) -> None:
        """The last scenario's draft stays in the list of saved work."""
        self._begin(self._starts[self.starts.value]())
        self.files.forget()
        self.files.name.value = _file_name(self.scenario)

    def _begin(self, scenario: Scenario, opened: Document | None = None) -> None:
        if scenario.rules.game != self.game:
            raise BadInput(f"{scenario.briefing.title} is for {catalog.title(scenario.rules.game).full_name}.")
        self.drafting.open(scenario)
        self.briefing.refused = {}
        self.drafts.turn_over(opened)

    def _draft(self) -> Draft:
        return Draft(self.kind, self.scenario.briefing.title, "", self.scenario.as_data(), dict(self.briefing.refused))

    def _encode(self, name: str) -> bytes:
        if self.briefing.refused:
            raise BadInput("Mend the briefing first, or the file would not say what its boxes do.")
        return self.scenario.encode()

    def _take(self, file: Document) -> bool:
        """A design only joins the roster, so Save must not go to its file."""
        is_scenario = kind_of(file.content) in (SCENARIO.name, self.kind)
        if is_scenario or not self.design_kind or kind_of(file.content) not in ("", self.design_kind):
            self._open(file)
            return True
        self._given |= (added := self._recruits_in(file))
        self.forces.offer_own(next(iter(added), ""))
        self.tabs.value = "Forces"
        return False

    def _open(self, file: Document) -> None:
        def restore(draft: Draft) -> None:
            self._begin(catalog.scenario_in(SCENARIO.encode(draft.work), file.name), file)
            self.briefing.refused = {it: str(draft.values[it]) for it in ("title", "story") if it in draft.values}

        try:
            if not self.drafts.restore(file, restore, self._draft()):
                self._begin(catalog.scenario_in(file.content, file.name), file)
        except BadInput as fault:
            raise FileError(f"{file.name} cannot be edited here. {fault}") from None
        if file.path is None:  # an upload is in no list of saved work
            self.drafts.keep(self._draft())
        self._show()

    def _play(self) -> None:
        self.arena.seat(lambda: PlayPanel.of_scenario(self.scenario))

    def _print(self) -> None:
        try:
            self.message.value = notice(self.printer.send(catalog.new_game(self.game, self.scenario)), good=True)
        except RulesbookError as error:
            self._show(str(error))

    def still_svg(self) -> str | None:
        return self.board.still_svg()
