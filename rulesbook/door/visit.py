"""The playable edition's side of `play.html`. It runs in the browser, and `worker.js` is all that calls it."""

import json
from collections.abc import Iterator
from importlib.resources import files
from urllib.parse import parse_qsl, urlencode

from rulesbook import catalog
from rulesbook.book.lookup import rule
from rulesbook.book.site_search import address_of
from rulesbook.core import Action
from rulesbook.core.errors import BadInput, RulesbookError, unknown
from rulesbook.core.files import Document, read_document
from rulesbook.core.keeping import slug
from rulesbook.core.sitting import Sitting
from rulesbook.door import opening
from rulesbook.door.home import continued
from rulesbook.door.links import Link
from rulesbook.door.shelf import Shelf
from rulesbook.learn.puzzles import puzzles
from rulesbook.learn.table import PuzzleTable
from rulesbook.paper.printer import PrintingWire
from rulesbook.presenter import Presenter
from rulesbook.presenter.telling import title_of
from rulesbook.worked.shelf import chapter_of


def _page(link: Link) -> str:
    """Where in the book a link leads, if it does not lead to the table."""
    if link.example:
        return f"{chapter_of(link.game, link.example).key}.html#{link.example}"
    if link.rule:
        return address_of(rule(link.game, link.rule)[0])
    if link.tool:
        raise BadInput("That tool needs Python behind the page. Use rulesbook play, or this edition's link to Binder.")
    return ""


def _lesson(link: Link, name: str) -> Presenter:
    """A game that a chapter lays out. Only this edition needs a link to one, since elsewhere the chapter is live."""
    folder = files("rulesbook").joinpath(link.game, "data", "lessons")
    known = {path.name.removesuffix(".json"): path for path in folder.iterdir()} if folder.is_dir() else {}
    if name not in known:
        raise unknown("lesson", name, sorted(known))
    lesson, path = json.loads(known[name].read_bytes()), opening.kept_file(link)
    file = read_document(path) if path else Document(name, lesson["save"].encode())
    game = catalog.load_bytes(file.content, file.name)
    taught = frozenset[type[Action]](kind for kind in game.rules.action_types if kind.__name__ in lesson["orders"])
    sitting = Sitting(game, taught=taught or None)
    sitting.keeper.go_on_with(file)
    return Presenter(sitting, lesson["coach"])


def _presenter(link: Link, lesson: str) -> Presenter | Shelf:
    if lesson:
        return _lesson(link, lesson)
    if link.is_home:
        return Shelf()
    if link.puzzle:
        puzzle = opening.puzzle_at(link)
        return PuzzleTable(puzzles(puzzle.game, puzzle.chapter), puzzle)
    return Presenter(opening.sitting_at(link))


class Visit:
    """Its methods take and give JSON text. `elsewhere` is a page to go to instead, if the link leads to one."""

    def __init__(self, query: str) -> None:
        self._wire, self.elsewhere = PrintingWire(), ""
        self._lesson = dict(parse_qsl(query.removeprefix("?"))).get("lesson", "")
        self.shown: Presenter | Shelf
        try:
            self.elsewhere = _page(link := Link.read(query))
            self.shown = Shelf() if self.elsewhere else _presenter(link, self._lesson)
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
        address = str(opening.link_to(shown)) + f"&{urlencode({'lesson': self._lesson})}" * bool(self._lesson)
        return json.dumps({"address": address, "title": title, "file": file, "offered": offered})

    def download(self) -> str:
        return self.shown.sitting.encode().decode() if isinstance(self.shown, Presenter) else ""

    def upload(self, name: str, content: memoryview) -> str:
        """Keep a saved game, and give the link to it. The game on the table is kept already."""
        try:
            sitting = opening.resumed(Document(name, bytes(content)))
        except RulesbookError as error:
            return json.dumps({"trouble": str(error)})
        sitting.keep()
        if not (path := sitting.keeper.path):
            return json.dumps({"trouble": sitting.trouble})
        return json.dumps({"go": str(Link(sitting.game.rules.game, saved=path.stem))})
