"""The shipped notebooks."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from rulesbook.book.glossary import unexplained

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the chapters inside the package; a checkout has them beside it.
BOOK = _PACKAGE / "_notebooks" if (_PACKAGE / "_notebooks").is_dir() else _PACKAGE.parent / "notebooks"
FOOT = "from rulesbook_widgets import Bookmark"  # how a chapter's last code cell begins


class NotebookCell(NamedTuple):
    kind: str  # "markdown" or "code"
    source: str
    outputs: list[dict[str, Any]]


@dataclass(frozen=True)
class Chapter:
    path: Path

    @cached_property
    def cells(self) -> list[NotebookCell]:
        return [
            NotebookCell(c["cell_type"], unexplained("".join(c["source"])), c.get("outputs", []))
            for c in json.loads(self.path.read_bytes())["cells"]
        ]

    @property
    def code(self) -> list[str]:
        return [cell.source for cell in self.cells if cell.kind == "code"]

    @property
    def title(self) -> str:
        return self.cells[0].source.partition("\n")[0].lstrip("# ")

    @cached_property
    def address(self) -> str:
        """Its path within the book."""
        return self.path.relative_to(BOOK).as_posix()

    @property
    def game(self) -> str:
        """Empty for the index and the pages beside it."""
        return self.address.rpartition("/")[0]

    @property
    def key(self) -> str:
        return self.address.removesuffix(".ipynb")


def chapters(game: str) -> list[Chapter]:
    """A game's chapters, in reading order."""
    return [Chapter(path) for path in sorted((BOOK / game).glob("*.ipynb"))]


def anchor(heading: str) -> str:
    """The id that JupyterLab gives a Markdown heading."""
    return re.sub(r"[*`]", "", heading).replace(" ", "-")
