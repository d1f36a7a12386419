"""The stories in the shipped chapters, whose cells are their only copy."""

import ast
import io
import re
from collections.abc import Iterable
from contextlib import redirect_stdout
from functools import cache
from typing import Any, NamedTuple

from rulesbook import catalog
from rulesbook.book.chapters import Chapter, NotebookCell, chapters
from rulesbook.book.examples import COLLECTED, Example, stored_examples
from rulesbook.core.errors import unknown
from rulesbook.core.figures import SHIPPED, using
from rulesbook.worked.story import Story, Telling

_WORKED = re.compile(r'^@story\(|\bexample\(\s*"', re.MULTILINE)


class Outcome(NamedTuple):
    examples: list[Example]
    tellings: list[Telling]


class WorkedCell(NamedTuple):
    """It may use what its chapter's first code cell defines, and no more."""

    chapter: Chapter
    cell: NotebookCell

    @property
    def stored(self) -> list[Example]:
        return stored_examples(self.cell.outputs)

    def stories(self) -> list[Story]:
        """Run the cell, but for a last line that only shows its story."""
        names: dict[str, Any] = {}
        tree = ast.parse(self.cell.source)
        if "@story(" in self.cell.source and isinstance(tree.body[-1], ast.Expr):
            tree.body.pop()
        with using(SHIPPED), redirect_stdout(io.StringIO()):
            for source in (self.chapter.code[0], tree):
                exec(compile(source, self.chapter.path.name, "exec"), names)
        return [value for value in names.values() if isinstance(value, Story)]

    def run(self) -> Outcome:
        found = Outcome([], [])
        token = COLLECTED.set(found.examples)
        try:
            for story in self.stories():
                found.tellings.append(telling := story.tell())
                if telling.stopped:
                    raise telling.stopped
                found.examples.extend(telling.tale.examples)
        except Exception as error:  # a broken rule is a result to report, not a reason to stop
            told, done = f"{type(error).__name__}: {error}", {example.id for example in found.examples}
            left = [it for it in self.stored if it.id not in done] or [Example(self.chapter.address, "?", "", "holds")]
            found.examples.extend(
                Example(it.id, it.printed, told, "mismatch", "", it.game, it.rule, it.question) for it in left
            )
        finally:
            COLLECTED.reset(token)
        return found


def worked_cells(games: Iterable[str]) -> list[WorkedCell]:
    shelf = (chapter for game in games for chapter in chapters(game))
    cells = (WorkedCell(chapter, cell) for chapter in shelf for cell in chapter.cells if cell.kind == "code")
    return [it for it in cells if _WORKED.search(it.cell.source)]


def chapter_of(game: str, id: str) -> Chapter:
    return cell_of(game, id).chapter


def cell_of(game: str, id: str) -> WorkedCell:
    """The one that has this example. Nothing is run."""
    known = {example.id: cell for cell in worked_cells([game]) for example in cell.stored}
    if id not in known:
        raise unknown(f"{game} example", id, known)
    return known[id]


@cache
def _by_name(game: str) -> dict[str, Story]:
    told = (it for it in worked_cells([game]) if "@story(" in it.cell.source)
    return {name: story for it in told for story in it.stories() for name in (story.name, *(e.id for e in it.stored))}


def story_names(game: str) -> dict[str, Story]:
    """By each one's name, and by the ids of its examples."""
    return _by_name(catalog.title(game).name)


def stories(game: str) -> list[Story]:
    """Every story of a game, in reading order. Each shows its name and inputs."""
    return [story for name, story in story_names(game).items() if name == story.name]
