"""The shipped notebooks."""

import json
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the chapters inside the package; a checkout has them beside it.
SHIPPED = _PACKAGE / "_notebooks" if (_PACKAGE / "_notebooks").is_dir() else _PACKAGE.parent / "notebooks"


class NotebookCell(NamedTuple):
    kind: str  # "markdown" or "code"
    source: str


class Chapter:
    def __init__(self, path: Path) -> None:
        self.path = path

    @cached_property
    def cells(self) -> list[NotebookCell]:
        found = json.loads(self.path.read_bytes())["cells"]
        return [NotebookCell(cell["cell_type"], "".join(cell["source"])) for cell in found]

    @property
    def code(self) -> list[str]:
        return [cell.source for cell in self.cells if cell.kind == "code"]

    @property
    def title(self) -> str:
        return self.cells[0].source.partition("\n")[0].lstrip("# ")


def chapters(game: str) -> list[Chapter]:
    """A game's chapters, in reading order."""
    return [Chapter(path) for path in sorted((SHIPPED / game).glob("*.ipynb"))]
