"""The tie between a page and its kernel."""

from pathlib import Path
from typing import Any

import ipywidgets as w
from anywidget import AnyWidget
from traitlets import Unicode


class Lifeline(AnyWidget):
    """Put it inside `host`. It announces a lost kernel, and notes the moment that each click on `host` was aimed at."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    moment = Unicode().tag(sync=True)

    def __init__(self, host: w.DOMWidget) -> None:
        super().__init__()
        host.add_class("rb-live")
        self.aimed_at = ""
        self.on_msg(self._on_click)

    def show(self, moment: str) -> None:
        self.moment = self.aimed_at = moment

    def _on_click(self, _: object, click: dict[str, Any], buffers: object) -> None:
        self.aimed_at = click["moment"]
