"""Widgets about the book as a whole: rule search, practice and tables."""

from html import escape
from random import Random

import ipywidgets as w

from rulesbook import catalog
from rulesbook.book import practice
from rulesbook.book.lookup import rule
from rulesbook.core.errors import FileError, RulesbookError
from rulesbook.learn import progress
from rulesbook_widgets.exhibit import Exhibit, button, dropdown, row, search_box, set_visible
from rulesbook_widgets.look.cards import card, styled
from rulesbook_widgets.reading.exercises import Exercise
from rulesbook_widgets.reading.table_explorer import TableExplorer
from rulesbook_widgets.text import notice

_ANY = "a bit of everything"


def game_list(game: str | None) -> w.Dropdown:
    """A list of the games, hidden if `game` settles it."""
    names = {catalog.title(name).full_name: name for name in ([game] if game else catalog.games())}
    games = dropdown("Game", options=names)
    set_visible(games, not game)
    return games


class Showcase(Exhibit):
    """Controls, and below them one exhibit at a time."""

    shown: w.Widget | None = None

    def show(self, controls: w.Widget, exhibit: w.Widget) -> None:
        old, self.shown, self.children = self.shown, exhibit, (controls, exhibit)
        if old is not None:
            old.close()


class _Linked(w.Output):  # type: ignore[misc]
    """HTML as a cell's output. Only from there does JupyterLab follow a link to its place within a chapter."""

    _html = ""

    @property
    def value(self) -> str:
        return self._html

    @value.setter
    def value(self, html: str) -> None:
        self._html = html
        self.outputs = ({"output_type": "display_data", "data": {"text/html": html}, "metadata": {}},)


class RuleSearch(Exhibit):
    def __init__(self, game: str | None = None, reference: str = "") -> None:
        super().__init__()
        self.games, self.found = game_list(game), styled(_Linked(), "prose")
        self.query = search_box("Look up", "A question, or a rule's number or heading", reference)
        self._results = card(self.found)
        self.children = (row(self.games, self.query), self._results)
        for control in (self.games, self.query):
            control.observe(self.search, "value")
        self.search()

    def search(self, _: object = None) -> None:
        try:
            self.found.value = rule(self.games.value, self.query.value)._repr_html_() if self.query.value else ""
        except RulesbookError as error:
            self.found.value = notice(error)
        set_visible(self._results, self.found.value)

    def still_html(self) -> str:
        return "<i>Run this cell for a search box.</i>"


class Practice(Showcase):
    """Endless questions. A kind that you have missed comes back, unless a `seed` fixes the series."""

    def __init__(self, game: str | None = None, seed: int | None = None) -> None:
        super().__init__()
        self.number = Random().randrange(10**6) if seed is None else seed
        self._is_fixed, self.kind = seed is not None, ""
        self.marks: dict[int, bool] = {}
        self.games, self.kinds, self.score = game_list(game), dropdown("Practise"), styled(w.HTML(), "score")
        self.next_button = button("Next question")
        self.controls = row(self.games, self.kinds, self.next_button, self.score)
        self.games.observe(self._on_game, "value")
        self._on_game()
        self.kinds.observe(self.ask, "value")
        self.next_button.on_click(self.ask)

    def _on_game(self, _: object = None) -> None:
        self.kinds.options = (_ANY, *practice.kinds(self.games.value))
        self.kinds.value = _ANY
        self.ask()

    def ask(self, _: object = None) -> None:
        self.number += 1
        game, kind = self.games.value, None if self.kinds.value == _ANY else self.kinds.value
        owed = [] if self._is_fixed else progress.read()[0].owed
        missed = [kind for kind in practice.kinds(game) if f"{game}/{kind}" in owed]
        self.kind, question = practice.drawn(game, kind, self.number, missed)
        exercise = Exercise(question, self._on_mark)
        self.show(self.controls, styled(exercise, "card"))

    def _on_mark(self, is_right: bool) -> None:
        if self.number in self.marks:
            return
        self.marks[self.number] = is_right
        self.score.value = f"{sum(self.marks.values())} of {len(self.marks)} right first time"
        try:
            with progress.recording() as done:
                done.answer(self.games.value, self.kind, is_right)
        except FileError as error:
            self.score.value += notice(error)

    def still_html(self) -> str:
        return f"<i>Run this cell to practise: {escape(', '.join(self.kinds.options[1:]))}.</i>"


class Tables(Showcase):
    """The table explorer, for any of a game's tables."""

    def __init__(self, game: str) -> None:
        super().__init__()
        titles = sorted((f"{catalog.table(game, name).title} ({name})", name) for name in catalog.tables(game))
        self.tables = styled(dropdown("Table", options=titles), "shelf")
        self.tables.observe(lambda _: self.show(self.tables, TableExplorer(game, self.tables.value)), "value")
        self.show(self.tables, TableExplorer(game, self.tables.value))

    def still_html(self) -> str:
        return f"<i>Run this cell to explore any of the game's {len(self.tables.options)} tables.</i>"
