"""A record sheet, shown and exported as SVG."""

from pathlib import Path

import ipywidgets as w

from rulesbook.core.errors import FileError
from rulesbook.tabletop.svg import Svg, sheets_html
from rulesbook_widgets.exhibit import Exhibit
from rulesbook_widgets.files.file_bar import FileBar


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
