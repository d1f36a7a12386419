"""The games that the chapters lay out, such as a coached battle, as files for the playable edition's table."""

import json
from contextlib import redirect_stdout
from io import StringIO
from typing import Any

from rulesbook import catalog
from rulesbook.book.chapters import Chapter, NotebookCell, chapters
from rulesbook.core.figures import SHIPPED, using


def lesson_name(chapter: Chapter, cell: NotebookCell) -> str:
    """Empty, unless the cell ends by showing a game to play."""
    games = [it for it in chapter.cells if it.kind == "code" and "\nPlayPanel(" in f"\n{it.source}"]
    return f"{chapter.path.stem}-{games.index(cell) + 1}" if chapter.game and cell in games else ""


def _lesson(chapter: Chapter, cell: NotebookCell) -> bytes | None:
    names: dict[str, Any] = {}
    before, _, arguments = f"\n{cell.source}".rpartition("\nPlayPanel(")
    with using(SHIPPED), redirect_stdout(StringIO()):
        try:
            exec(f"{chapter.code[0]}\n{before}\npanel = PlayPanel({arguments}", names)
        except NameError:  # it goes on from the cells above it, so it needs the whole chapter
            return None
    sitting, coach = names["panel"].sitting, dict(names["panel"].presenter.coach)
    taught = sorted(kind.__name__ for kind in sitting.taught or ())
    return json.dumps({"save": sitting.encode().decode(), "coach": coach, "orders": taught}).encode()


def lessons() -> dict[tuple[str, str], bytes]:
    """By game and name. `door/visit.py` reads them."""
    cells = ((chapter, cell) for game in catalog.games() for chapter in chapters(game) for cell in chapter.cells)
    return {
        (chapter.game, name): lesson
        for chapter, cell in cells
        if (name := lesson_name(chapter, cell)) and (lesson := _lesson(chapter, cell))
    }
