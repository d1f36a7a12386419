"""A chapter's worked cells run on the shipped figures, for which their scripted dice and prose were written."""

import re
import sys
from functools import cache
from typing import Any

from rulesbook.book.chapters import SHIPPED as BOOK
from rulesbook.book.chapters import Chapter
from rulesbook.core.errors import FileError
from rulesbook.core.figures import IN_FORCE, SHIPPED

_SCRIPTED = re.compile(r"\b(?:example|exercise|rolls|play|take_defaults)\(|\bdice=[\[(]")
_EXAMPLE = re.compile(r'\bexample\(\s*"[^"]+",\s*printed=')


@cache
def _scripted_cells() -> frozenset[str]:
    code = (source for path in BOOK.glob("*/*.ipynb") for source in Chapter(path).code)
    return frozenset(source.strip() for source in code if _SCRIPTED.search(source))


def is_worked(source: str) -> bool:
    """A printed example, or a chapter's scripted cell that the reader has not changed."""
    return bool(_EXAMPLE.search(source) or (_SCRIPTED.search(source) and source.strip() in _scripted_cells()))


class _Guard:
    def __init__(self) -> None:
        self.set_aside = SHIPPED

    def before(self, info: Any) -> None:
        try:
            if _SCRIPTED.search(info.raw_cell) and IN_FORCE.chosen != SHIPPED and is_worked(info.raw_cell):
                self.set_aside = IN_FORCE.chosen
                IN_FORCE.choose(SHIPPED)
        except FileError:
            pass  # the cell will report the damaged file when it reads a table

    def after(self, _: object) -> None:
        if self.set_aside != SHIPPED:
            IN_FORCE.choose(self.set_aside)
            self.set_aside = SHIPPED
            print("(This worked cell uses the shipped figures, not your own.)")


def watch_cells() -> None:
    """In a notebook, set an owner's figures aside while a worked cell runs."""
    if shell := "IPython" in sys.modules and sys.modules["IPython"].get_ipython():
        guard = _Guard()
        shell.events.register("pre_run_cell", guard.before)
        shell.events.register("post_run_cell", guard.after)
