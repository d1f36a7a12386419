"""The tool for house rules (docs/house-rules.md)."""

from dataclasses import replace
from html import escape
from typing import Any

import ipywidgets as w

from rulesbook import catalog
from rulesbook.core.errors import BadInput, FileError, RulesbookError
from rulesbook.core.files import Document
from rulesbook.core.house_rules import HOUSE_RULES, Change, HouseRules, varied
from rulesbook.core.keeping import Keeper, slug
from rulesbook_widgets.exhibit import Exhibit, button, close_all, dropdown, row, set_visible
from rulesbook_widgets.files.file_bar import FileBar
from rulesbook_widgets.files.saved_list import SavedList
from rulesbook_widgets.house.comparer import Comparer
from rulesbook_widgets.house.figures import VariantExplorer
from rulesbook_widgets.house.options import OtherOptions, Switches
from rulesbook_widgets.lifeline import Lifeline
from rulesbook_widgets.look.cards import card, styled
from rulesbook_widgets.look.page import bring_into_view
from rulesbook_widgets.play.launcher import Launcher
from rulesbook_widgets.play.panel import PlayPanel
from rulesbook_widgets.text import notice
from rulesbook_widgets.workshop.form import Field, Form, Section

_FIRST_NAME = "Our house rules"
_STEM = slug(HOUSE_RULES.name)
_AS_USUAL = (
    "A blank box leaves its option as usual. Type none for no limit. An option counts in the scenarios that have it."
)
_WHERE = "A figure counts in games and studies. Designers, ledgers and the other tools keep to the usual ones."


class HouseRulesEditor(Exhibit):
    """Makes a set for `game`, keeps it after each edit, and plays or compares it. `house` is its last sound form."""

    is_framed = False

    def __init__(self, game: str) -> None:
        super().__init__()
        self.house, self._keeper = HouseRules(game, _FIRST_NAME), Keeper(_STEM)
        self._fault, self._is_filling, self._is_playing = "", False, False
        self.launcher: Launcher | None = None
        self.explorer: VariantExplorer | None = None
        words = Field("name", "Name", _FIRST_NAME, width=240), Field("about", "What they are for", "", width=480)
        self.form = Form([Section("", words)], self._on_edit)
        self.switches, self.options = Switches(game, self._on_edit), OtherOptions(game, self._on_edit)
        titles = sorted((f"{catalog.table(game, name).title} ({name})", name) for name in catalog.tables(game))
        self.tables = styled(dropdown("Table", options=titles), "shelf")
        self._figures, self.comparer = w.VBox(), Comparer(game, self._sound)
        pages = {
            "Rulings": self.switches,
            "Options": w.VBox([self.options, w.HTML(f"<small>{_AS_USUAL}</small>")]),
            "Figures": w.VBox([row(self.tables, w.HTML(f"<small>{_WHERE}</small>")), self._figures]),
            "Compare": self.comparer,
        }
        self.pages = w.Tab(list(pages.values()), titles=list(pages))
        self.summary, self.message = w.HTML(), w.HTML()
        self.play_button, self.new_button = button("Play with these", primary=True), button("Start a new set")
        self.back_button = button("Back to the house rules")
        self.files = FileBar("house-rules.json", lambda _: self._sound().encode(), self._take, HOUSE_RULES.limit)
        self.saved = SavedList(self.files.take, lambda kept: (kept.kind, kept.game) == (HOUSE_RULES.name, game))
        top = card(self.form, self.summary, self.message, row(self.play_button, self.new_button))
        self._desk = styled(w.VBox([self.saved, top, self.pages, styled(self.files, "card")]), "framed")
        self._arena = w.VBox()
        self.children = (Lifeline(self), self._desk, self._arena)
        self.keep(self.back_button)
        self.tables.observe(lambda _: self._open_table(), "value")
        self.pages.observe(lambda _: self.comparer.refresh(self._keeper.path), "selected_index")
        self.play_button.on_click(lambda _: self.play())
        self.new_button.on_click(lambda _: self._start_afresh())
        self.back_button.on_click(lambda _: self._show_arena(False))
        self._show(self.house)

    @property
    def panel(self) -> PlayPanel | None:
        """The game that is showing, which the page's address follows."""
        return self.launcher.panel if self.launcher and self._is_playing else None

    def play(self) -> None:
        """Open the launcher, with this set chosen."""
        try:
            house = self._sound()
        except RulesbookError as error:
            self.message.value = notice(error)
            return
        if self.launcher is None:
            self.launcher = Launcher(house.game)
            self.launcher.fold.children += (self.back_button,)
            self._arena.children = (self.launcher,)
        self.launcher.play_with(house)
        self._show_arena(True)

    def _show_arena(self, is_playing: bool) -> None:
        self._is_playing = is_playing
        set_visible(self._arena, is_playing)
        set_visible(self._desk, not is_playing)
        bring_into_view(self)

    def _sound(self) -> HouseRules:
        if self._fault:
            raise BadInput(self._fault)
        return self.house

    def _on_edit(self) -> None:
        if self._is_filling:
            return
        try:
            self._change(**self.form.values, options=self.switches.chosen | self.options.chosen)
            self._fault = ""
        except RulesbookError as error:
            self._fault = self.options.reworded(error)
            self.message.value = notice(self._fault)

    def _change_figures(self, figures: tuple[Change, ...]) -> None:
        if figures:  # so that a slip is told of without its place in the file
            varied(self.house.game, figures[-1])
        self._change(figures=figures)

    def _change(self, **fields: Any) -> None:
        self.house = catalog.house_rules(replace(self.house, **fields))
        self._tell()
        self._keep()

    def _keep(self) -> None:
        try:
            self._keeper.keep(self.house.encode())
        except FileError as error:
            self.message.value = notice(f"This work is not being kept. {error} Use Download to take a copy.")

    def _tell(self) -> None:
        changes = "".join(f"<li>{escape(change)}</li>" for change in self.house.changes())
        listed = f'<ul style="margin:0;padding-left:18px;max-height:8em;overflow-y:auto">{changes}</ul>'
        self.summary.value = (
            listed if changes else "Nothing is changed yet. Tick a ruling, or set an option or a figure."
        )
        self.message.value = ""

    def _take(self, file: Document) -> None:
        house = catalog.house_rules_in(file.content, file.name)
        if house.game != self.house.game:
            raise FileError(f"{file.name} is for {catalog.title(house.game).full_name}. Open it from the home page.")
        self._show(house, file)
        if file.path is None:  # an upload is in no list of saved work
            self._keep()

    def _start_afresh(self) -> None:
        self.files.forget()
        self._show(HouseRules(self.house.game, _FIRST_NAME))

    def _show(self, house: HouseRules, opened: Document | None = None) -> None:
        """The last set joins the list."""
        self.house, self._keeper, self._fault, self._is_filling = house, Keeper(_STEM), "", True
        if opened:
            self._keeper.go_on_with(opened)
        self.form.fill({"name": house.name, "about": house.about})
        self.switches.fill(house.options)
        self.options.fill(house.options)
        self._is_filling = False
        self._open_table()
        self._tell()
        self.saved.refresh(in_use=self._keeper.path)
        self.comparer.refresh(self._keeper.path)

    def _open_table(self) -> None:
        old, self.explorer = self.explorer, VariantExplorer(self.tables.value, lambda: self.house, self._change_figures)
        self._figures.children = (self.explorer,)
        if old:
            close_all(old)

    def still_html(self) -> str:
        return "<i>Run this cell to make house rules, play with them, and compare them with the game as shipped.</i>"
