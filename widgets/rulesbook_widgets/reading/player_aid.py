"""A game's reference cards and its appendix of tables, to read or to download."""

from html import escape
from pathlib import Path

import ipywidgets as w

from rulesbook import catalog
from rulesbook.core.errors import FileError
from rulesbook.paper.aid import PARTS, player_aid
from rulesbook_widgets.exhibit import Exhibit, dropdown
from rulesbook_widgets.files.file_bar import FileBar

_CHOICES = {"The cards, then the appendix": "both", "The reference cards": "cards", "The appendix": "appendix"}
_OWN_LINKS = '<head><base href="about:srcdoc">'  # or the index would lead to the page that holds the frame


class PlayerAid(Exhibit):
    """Shows the reference cards and then every table, and writes either or both as one page to print."""

    def __init__(self, game: str) -> None:
        super().__init__()
        self.game = catalog.title(game).name
        self.part, self.pages = dropdown("Show", options=_CHOICES), w.HTML()
        self.files = FileBar("", self._encode, save_text="Export")
        self.children = self.part, self.files, self.pages
        self.part.observe(lambda _: self._show(), "value")
        self._show()

    def _show(self) -> None:
        name = PARTS[self.part.value]
        self.files.name.value = f"{self.game}-{name.replace(' ', '-')}.html"
        page = escape(player_aid(self.game, self.part.value).replace("<head>", _OWN_LINKS, 1))
        self.pages.value = f'<iframe title="{name}" srcdoc="{page}" style="width:100%;height:75vh;border:0"></iframe>'

    def _encode(self, name: str) -> bytes:
        if Path(name).suffix.lower() not in (".html", ".htm"):
            raise FileError(f"The player aid is a web page, so its name must end in .html, which {name} does not.")
        return player_aid(self.game, self.part.value).encode()

    def still_html(self) -> str:
        return "<i>Run this cell to read or download the reference cards and the appendix.</i>"
