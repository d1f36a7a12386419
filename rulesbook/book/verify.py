"""Re-running the worked examples. The chapters' cells are their only copy."""

import io
import re
from collections.abc import Iterable
from contextlib import redirect_stdout
from typing import Any, NamedTuple

from rulesbook.book.chapters import Chapter, chapters
from rulesbook.book.examples import COLLECTED, Example
from rulesbook.core.figures import SHIPPED, using

_EXAMPLE_CALL = re.compile(r'\bexample\(\s*"([^"]+)"')


class ExampleCell(NamedTuple):
    """A cell with examples in it. It may use what its chapter's first code cell defines, and no more."""

    chapter: Chapter
    source: str

    def run(self) -> list[Example]:
        found: list[Example] = []
        names: dict[str, Any] = {}
        token = COLLECTED.set(found)
        try:
            with using(SHIPPED), redirect_stdout(io.StringIO()):
                for source in (self.chapter.code[0], self.source):
                    exec(compile(source, self.chapter.path.name, "exec"), names)
        except Exception as error:  # a broken rule is a result to report, not a reason to stop
            left = _EXAMPLE_CALL.findall(self.source)[len(found) :] or [found.pop().id]
            found += [Example(id, "?", f"{type(error).__name__}: {error}", "mismatch") for id in left]
        finally:
            COLLECTED.reset(token)
        return found


def example_cells(games: Iterable[str]) -> list[ExampleCell]:
    shelf = [chapter for game in games for chapter in chapters(game)]
    return [ExampleCell(chapter, code) for chapter in shelf for code in chapter.code if _EXAMPLE_CALL.search(code)]
