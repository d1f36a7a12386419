"""The part of the home page that is in the browser's hands: its links and its address."""

from collections.abc import Callable
from pathlib import Path

from anywidget import AnyWidget
from traitlets import Unicode

from rulesbook.door.home import STYLE


class Door(AnyWidget):
    """Shows `page`, and gives `go` the query of each link that is followed. In Voila the address follows `query`."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    _css = STYLE
    page = Unicode().tag(sync=True)
    query = Unicode().tag(sync=True)
    title = Unicode().tag(sync=True)

    def __init__(self, go: Callable[[str], None]) -> None:
        super().__init__()
        self.on_msg(lambda _, message, buffers: go(str(message["go"])))
