"""The widget that carries a presenter's frames to the page, and gestures back."""

import re
from base64 import b64encode
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from typing import Any

import ipywidgets as w
from anywidget import AnyWidget
from traitlets import Dict

from rulesbook.paper.printer import PrintingWire
from rulesbook.presenter.gestures import Answerer, Cue
from rulesbook.presenter.viewer import SOLID

_HERE = Path(__file__).parent
_SHEETS = (
    *(files("rulesbook.presenter") / name for name in ("theme.css", "record.css")),
    _HERE / "table.css",
    _HERE / "parts.css",
)
STYLE = "".join(sheet.read_text(encoding="utf-8") for sheet in _SHEETS)


def module(path: Path) -> str:
    """An ES module with those that it imports inside it, since a widget has no address to fetch them from."""

    def inline(found: re.Match[str]) -> str:
        return f'from "data:text/javascript;base64,{b64encode(module(path.parent / found[1]).encode()).decode()}"'

    return re.sub(r'from "(\./\w+\.js)"', inline, path.read_text(encoding="utf-8"))


class Host(AnyWidget):
    """`slots` are the widgets to show wherever the page has a `data-slot` of that name."""

    _esm = module(_HERE / "host.js")
    _css = STYLE
    slots = Dict().tag(sync=True, **w.widget_serialization)

    def __init__(self, presenter: Answerer, **slots: w.Widget) -> None:
        super().__init__(slots=slots)
        self.presenter, self._wire, self._is_seen = presenter, PrintingWire(), False
        self.on_msg(self._on_gesture)

    def _on_gesture(self, _: object, gesture: dict[str, Any], buffers: object) -> None:
        self._is_seen = True
        self._send_each(self._wire.answer(self.presenter, gesture))

    def _send_each(self, messages: Iterable[dict[str, Any]]) -> None:
        for message in messages:
            if message.get("solid") and SOLID not in self.slots:  # most tables never need a scene
                from rulesbook_widgets.drawing.scene import Scene  # pythreejs is slow to import

                self.slots = {**self.slots, SOLID: Scene()}
            self.send(message)

    def show(self, cues: Iterable[Cue]) -> None:
        """For a change that no gesture caused. A page that has yet to say hello will be sent everything then."""
        if self._is_seen:
            self._send_each(self._wire.show(self.presenter, cues))
        else:
            list(cues)  # they do their work as they are drawn
