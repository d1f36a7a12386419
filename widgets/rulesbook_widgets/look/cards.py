"""The boxes that widgets are laid out in. look.css draws them."""

from collections.abc import Sequence
from html import escape
from typing import Literal, TypeVar

import ipywidgets as w

W = TypeVar("W", bound=w.DOMWidget)
Widths = Literal["wide-inputs", "even", "wide-results"]


def styled(widget: W, *looks: str) -> W:
    """Give `widget` the stylesheet's class `rbw-<look>` for each of `looks`."""
    for look in looks:
        widget.add_class(f"rbw-{look}")
    return widget


def heading(text: str) -> str:
    return f'<div class="rbw-title" role="heading" aria-level="3">{escape(text)}</div>'


def card(*children: w.Widget, title: str = "") -> w.VBox:
    return styled(w.VBox([w.HTML(heading(title)), *children] if title else children), "card")


def beside(inputs: Sequence[w.Widget], results: Sequence[w.Widget], widths: Widths = "wide-inputs") -> w.HBox:
    """Two columns that fit the window. Each scrolls by itself, so the results stay in view beside any input."""
    columns = [styled(w.VBox(parts), "column") for parts in (inputs, results)]
    return styled(w.HBox(columns), "beside", widths)


def unlabelled(control: W) -> W:
    """Show a control's description to screen readers only, where its place or its contents tell everyone else."""
    return styled(control, "unlabelled")
