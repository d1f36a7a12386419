"""A record sheet, shown and exported as SVG."""

from collections.abc import Collection, Iterable
from pathlib import Path

import ipywidgets as w

from rulesbook.core.errors import FileError
from rulesbook.tabletop.colours import RED
from rulesbook.tabletop.svg import Svg
from rulesbook_widgets.exhibit import Exhibit
from rulesbook_widgets.files.file_bar import FileBar
from rulesbook_widgets.text import paper


def tick_boxes(
    svg: Svg, x: float, y: float, count: int, marked: int | Collection[int] = 0, across: int = 10, size: float = 11
) -> float:
    """Draw `count` boxes in rows of `across`, and return the y below them.

    `marked` is how many are crossed off from the start, or the places of those that are.
    """

    def path(places: Iterable[int], shape: str) -> str:
        return "".join(f"M{x + i % across * size:g} {y + i // across * size:g}{shape}" for i in places)

    square, cross = f"h{size:g}v{size:g}h-{size:g}z", f"l{size:g} {size:g}m0 -{size:g}l-{size:g} {size:g}"
    if crossed := [i for i in range(count) if (i < marked if isinstance(marked, int) else i in marked)]:
        svg.add("path", d=path(crossed, square + cross), fill=RED, fill_opacity=0.25, stroke=RED)
    svg.add("path", d=path(range(count), square), fill="none", stroke="#222", stroke_width=0.8)
    return y + -(-count // across) * size


def sheets_html(sheets: Iterable[Svg]) -> str:
    """Sheets side by side, as `Board.records` returns them."""
    frame = "border:1px solid #8885;border-radius:8px;overflow:hidden"
    framed = "".join(f'<div style="{frame}">{paper(sheet)}</div>' for sheet in sheets)
    return f'<div style="display:flex;flex-wrap:wrap;gap:6px;align-items:flex-start;overflow-x:auto">{framed}</div>'


class RecordSheet(Exhibit):
    """Shows the sheet last given to `show`. `name` is the file that it offers to export to."""

    def __init__(self, sheet: Svg | None = None, name: str = "record-sheet.svg") -> None:
        super().__init__()
        self.picture, self.files = w.HTML(), FileBar(name, self._encode, save_text="Export SVG")
        self.children = (self.picture, self.files)
        self.show(sheet)

    def show(self, sheet: Svg | None) -> None:
        self.sheet = sheet
        self.files.forget()
        self.picture.value = sheets_html([sheet]) if sheet else ""

    def _encode(self, name: str) -> bytes:
        if self.sheet is None:
            raise FileError("There is no record sheet to export yet.")
        if Path(name).suffix.lower() != ".svg":
            raise FileError(f"A record sheet is an SVG picture, so its name must end in .svg, which {name} does not.")
        return str(self.sheet).encode()

    def still_svg(self) -> str | None:
        return str(self.sheet) if self.sheet else None
