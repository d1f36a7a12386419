"""What a page needs only once, however many widgets are on it."""

from functools import cache
from importlib.resources import files
from pathlib import Path

import ipywidgets as w
from anywidget import AnyWidget

from rulesbook_widgets.files.browser_copy import begin_copying

_HERE = Path(__file__).parent


class _Page(AnyWidget):
    """It is never displayed, so no notebook stores it. The browser runs it as soon as it hears of it."""

    _esm = (_HERE / "page.js").read_text(encoding="utf-8")
    _css = "".join(
        path.read_text(encoding="utf-8") for path in (files("rulesbook.presenter") / "theme.css", _HERE / "look.css")
    )


@cache
def _page() -> _Page:
    begin_copying()
    return _Page()


def send_stylesheet() -> None:
    """Give the page the stylesheet, unless this kernel has done so."""
    if _page().comm is None:  # as after `Widget.close_all()`
        _page.cache_clear()
        _page()


def bring_into_view(widget: w.DOMWidget) -> None:
    """Scroll to `widget` once it is drawn, and move the keyboard's focus to it."""
    mark = f"rbw-{widget.model_id}"
    widget.add_class(mark)
    _page().send({"show": mark})
