"""The base of every widget that a chapter shows."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import ipywidgets as w
from IPython.core.getipython import get_ipython

from rulesbook.tabletop.solids import SCENES
from rulesbook_widgets.look.page import send_stylesheet


class _Run(NamedTuple):
    """A notebook cell's latest run and its exhibits. `replaced` are the files of the games in the run before."""

    id: str
    exhibits: list["Exhibit"]
    replaced: list[Path]


_BY_CELL: dict[str, _Run] = {}


class Exhibit(w.VBox):  # type: ignore[misc]
    """A widget with a still picture for readers who have no kernel.

    Running its cell again closes it and everything in it; ipywidgets would keep them all for ever.
    """

    is_framed: ClassVar[bool] = True  # False for one that must leave its whole width to a game

    def __init__(self) -> None:
        send_stylesheet()
        super().__init__(_dom_classes=["rb-look", "rbw-exhibit", *["rbw-framed"] * self.is_framed])
        self._kept: list[w.Widget] = []
        run = _enrol(self)
        self.is_made_by_cell, self.replaced = run is not None, run.replaced if run else []

    @property
    def game_kept_at(self) -> Path | None:
        """The file of the game in this widget, if any. Running its cell again offers to continue that game."""
        return None

    def keep(self, *widgets: w.Widget) -> None:
        """Close these with the exhibit: links, and parts that are not always among its children."""
        self._kept += widgets

    def still_svg(self) -> str | None:
        """A small picture of what the widget shows now."""
        return None

    def still_html(self) -> str | None:
        """In place of `still_svg`, for a widget that is all text."""
        return None

    def frozen(self) -> str:
        """Its 3D view as JSON, if it has one, for the static edition to turn."""
        return ""

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        bundle: dict[str, Any] = super()._repr_mimebundle_(**kwargs)
        bundle["text/plain"] = f"<{type(self).__name__}: run this cell to use it>"
        if svg := self.still_svg():
            bundle["image/svg+xml"] = svg
        elif html := self.still_html():
            bundle["text/html"] = html
        scenes = [scene for part in _parts(self) if isinstance(part, Exhibit) and (scene := part.frozen())]
        return bundle | ({SCENES: scenes} if scenes else {}), {}

    def close(self) -> None:
        if getattr(self, "comm", None) is not None:
            close_all(self)


def close_all(root: w.Widget) -> None:
    for widget in _parts(root):
        w.Widget.close(widget)


def _parts(root: w.Widget) -> list[w.Widget]:
    """A widget and all that it refers to, layouts and styles included."""
    found, queue = {id(root): root}, [root]
    while queue:
        widget = queue.pop()
        held = [getattr(widget, name) for name in widget.keys] + getattr(widget, "_kept", [])
        for part in _widgets_in(held):
            if id(part) not in found:
                found[id(part)] = part
                queue.append(part)
    return list(found.values())


def _widgets_in(value: object) -> Iterator[w.Widget]:
    if isinstance(value, w.Widget):
        yield value
    elif isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _widgets_in(item)


def _enrol(exhibit: Exhibit) -> _Run | None:
    """Close what the cell's last run made, and note the games that were in it."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    if request.get("header", {}).get("msg_type") != "execute_request":
        return None  # made by a click, so its parent closes it
    cell, run_id = request["metadata"].get("cellId") or request["content"]["code"], request["header"]["msg_id"]
    run = _BY_CELL.setdefault(cell, _Run(run_id, [], []))
    if run.id != run_id:
        parts = [part for old in run.exhibits for part in _parts(old) if isinstance(part, Exhibit)]
        games = [part.game_kept_at for part in parts if part.game_kept_at]
        for old in run.exhibits:
            old.close()
        run = _BY_CELL[cell] = _Run(run_id, [], games or run.replaced)
    run.exhibits.append(exhibit)
    return run


def update(widget: w.Widget, **traits: Any) -> None:
    """Set traits in one message, leaving out arrays that have not changed. Redrawing is the browser's main cost."""
    with widget.hold_sync():
        for name, value in traits.items():
            old = getattr(widget, name)
            if not hasattr(old, "dtype") or not _is_same(old, value):
                setattr(widget, name, value)


def _is_same(old: Any, new: Any) -> bool:
    import numpy as np  # slow to import, and most pages have no arrays

    new = np.asarray(new)
    return old.size == new.size == 0 or np.array_equal(old, new, equal_nan=old.dtype.kind == new.dtype.kind == "f")


def set_visible(widget: w.Widget, visible: object) -> None:
    widget.layout.display = None if visible else "none"


def row(*children: w.Widget) -> w.HBox:
    """Widgets side by side, wrapping on a narrow page."""
    return w.HBox(children, layout={"flex_flow": "row wrap", "align_items": "center"})


def fields(*children: w.Widget) -> w.HBox:
    """A row of controls with their labels above them."""
    return w.HBox(children, layout={"flex_flow": "row wrap", "align_items": "flex-end"}, _dom_classes=["rbw-fields"])


def button(text: str, primary: bool = False, tooltip: str = "") -> w.Button:
    """A button as wide as its text."""
    style = "primary" if primary else ""
    return w.Button(description=text, tooltip=tooltip, button_style=style, layout={"width": "auto"})


def search_box(description: str, placeholder: str, value: str = "") -> w.Text:
    """A text box that takes the rest of its row."""
    style = {"description_width": "initial"}
    return w.Text(value, description=description, placeholder=placeholder, style=style, _dom_classes=["rbw-grow"])


def dropdown(description: str = "", **traits: Any) -> w.Dropdown:
    """A drop-down list as wide as its text."""
    layout = {"width": "max-content", "max_width": "100%"}
    return w.Dropdown(description=description, layout=layout, style={"description_width": "initial"}, **traits)
