"""The tie between a page and its kernel."""

from pathlib import Path

import ipywidgets as w
from anywidget import AnyWidget
from traitlets import Unicode

from rulesbook_widgets.files.browser_copy import is_on_binder

_LOST = "This page has lost its connection to Rulesbook, so clicks do nothing."
_ADVICE = (
    "If Rulesbook has stopped, start it again and open the new address that it prints. If not, reload this page or run "
    "this cell again. Then press Continue, which opens your work as it was last kept."
)
_ADVICE_ON_BINDER = (
    "Reload this page or run this cell again, and press Continue. If Binder has shut your server down, launch the book "
    "again: Continue offers the copy that this browser has kept, and Upload opens any that you downloaded."
)


def repeatable(button: w.Button) -> w.Button:
    """Mark a button on which two quick clicks are meant as two, such as Add."""
    button.add_class("rb-repeatable")
    return button


class Lifeline(AnyWidget):
    """Put it inside `host`, to guard the reader's work there.

    It announces a lost kernel, drops the second click of a double click, and sends the text that is being typed in a
    form.
    """

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    when_lost = Unicode().tag(sync=True)

    def __init__(self, host: w.DOMWidget) -> None:
        advice = _ADVICE_ON_BINDER if is_on_binder() else _ADVICE
        super().__init__(when_lost=f"{_LOST} {advice}")
        host.add_class("rb-live")
