"""The playable edition's side of `play.html`. It runs in the browser, and `worker.js` is all that calls it."""

import json
from collections.abc import Iterator
from urllib.parse import quote

from rulesbook.book.chapters import anchor
from rulesbook.book.lookup import rule
from rulesbook.core.errors import BadInput, RulesbookError
from rulesbook.core.files import Document
from rulesbook.core.keeping import slug
from rulesbook.door import opening
from rulesbook.door.home import continued
from rulesbook.door.links import Link
from rulesbook.door.shelf import Shelf
from rulesbook.learn.puzzles import puzzles
from rulesbook.learn.table import PuzzleTable
from rulesbook.presenter import Presenter
from rulesbook.presenter.gestures import Wire
from rulesbook.presenter.telling import title_of
from rulesbook.worked.shelf import chapter_of


def _page(link: Link) -> str:
    """Where in the book a link leads, if it does not lead to the table."""
    if link.example:
        return f"{chapter_of(link.game, link.example).key}.html#{link.example}"
    if link.rule:
        passage = rule(link.game, link.rule)[0]
        return f"{passage.chapter.key}.html#{quote(anchor(passage.section))}"
    if link.tool:
        raise BadInput("That tool needs Python behind the page. Use rulesbook play, or this edition's link to Binder.")
    return ""


def _presenter(link: Link) -> Presenter | Shelf:
    if link.is_home:
        return Shelf()
    if link.puzzle:
        puzzle = opening.puzzle_at(link)
        return PuzzleTable(puzzles(puzzle.game, puzzle.chapter), puzzle)
    return Presenter(opening.sitting_at(link))


class Visit:
    """Its methods take and give JSON text. `elsewhere` is a page to go to instead, if the link leads to one."""

    def __init__(self, query: str) -> None:
        self._wire, self.elsewhere = Wire(), ""
        self.shown: Presenter | Shelf
        try:
            self.elsewhere = _page(link := Link.read(query))
            self.shown = Shelf() if self.elsewhere else _presenter(link)
        except RulesbookError as error:
            self.shown = Shelf(f"That link leads nowhere. {error}")

    def answer(self, gesture: str) -> Iterator[str]:
        return map(json.dumps, self._wire.answer(self.shown, json.loads(gesture)))

    def whereabouts(self) -> str:
        """The page's address and title, whether there is a game to download, and what the home page should offer."""
        shown, offered = self.shown, continued(opening.kept_games())
        if isinstance(shown, Shelf):
            return json.dumps({"title": "Saved games", "offered": offered})
        title = shown.puzzle.title if isinstance(shown, PuzzleTable) else title_of(shown.sitting.game)
        file = f"{slug(title)}.json" if shown.sitting.is_kept else ""
        return json.dumps({"address": str(opening.link_to(shown)), "title": title, "file": file, "offered": offered})

    def download(self) -> str:
        return self.shown.sitting.encode().decode() if isinstance(self.shown, Presenter) else ""

    def upload(self, name: str, content: bytes) -> str:
        """Keep a saved game, and give the link to it. The game on the table is kept already."""
        try:
            sitting = opening.resumed(Document(name, content))
        except RulesbookError as error:
            return json.dumps({"trouble": str(error)})
        sitting.keep()
        if not (path := sitting.keeper.path):
            return json.dumps({"trouble": sitting.trouble})
        return json.dumps({"go": str(Link(sitting.game.rules.game, saved=path.stem))})
