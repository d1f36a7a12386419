"""A game's contents, with the reader's ticks and the place to go on from."""

from dataclasses import dataclass

from rulesbook import catalog
from rulesbook.book.chapters import Chapter, chapters
from rulesbook.core import counted
from rulesbook.learn import progress
from rulesbook.learn.progress import Progress
from rulesbook.learn.puzzles import puzzles
from rulesbook.tabletop.nodes import Node, markup, node


@dataclass(frozen=True, repr=False)
class Contents:
    """Its links lead from the index."""

    game: str
    progress: Progress
    trouble: str = ""

    @property
    def onward(self) -> Chapter | None:
        """The first unfinished chapter, from the one in which the reader last did something. None before they have."""
        shelf, done = chapters(self.game), self.progress
        begun = [it for it in shelf if it.key in (*done.chapters, done.latest) or self._solved(it)[0]]
        if not begun:
            return None
        place = shelf.index(next((it for it in begun if it.key == done.latest), begun[-1]))
        return next((it for it in shelf[place:] + shelf[:place] if it.key not in done.chapters), None)

    def _solved(self, chapter: Chapter) -> tuple[int, int]:
        own = [it for it in puzzles(self.game) if it.chapter == chapter.path.stem]
        return sum(bool(self.progress.grade(it)) for it in own), len(own)

    def _remarks(self, chapter: Chapter) -> str:
        solved, count = self._solved(chapter)
        told = f"{solved} of " * bool(solved) + counted(count, "puzzle") if count else ""
        return " ".join(filter(None, ("✓" * (chapter.key in self.progress.chapters), told)))

    def _item(self, chapter: Chapter) -> Node:
        remarks = node("small", f" {self._remarks(chapter)}", style="opacity:.75")
        return node("li", (node("a", chapter.title, href=chapter.address), remarks), chapter.key)

    def _repr_html_(self) -> str:
        onward = self.onward
        link = (
            node("p", (node("b", "Go on from here: "), node("a", onward.title, href=onward.address)))
            if onward
            else None
        )
        first = int(chapters(self.game)[0].path.stem[:2])  # as the chapters' own numbers run
        listed = node("ol", map(self._item, chapters(self.game)), start=first, style="columns:2 300px;column-gap:40px")
        return markup(node("div", (node("p.rb-trouble", self.trouble) if self.trouble else None, link, listed)))

    def __repr__(self) -> str:
        lines = [f"{chapter.title} {self._remarks(chapter)}".strip() for chapter in chapters(self.game)]
        onward = self.onward
        return "\n".join(filter(None, (self.trouble, f"Go on from here: {onward.title}" if onward else "", *lines)))


def contents(game: str) -> Contents:
    """A game's chapters, with what you have finished."""
    return Contents(catalog.title(game).name, *progress.read())
