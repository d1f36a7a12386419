"""The list of what changed when another program's file became a design."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape

import ipywidgets as w

from rulesbook_widgets.exhibit import set_visible
from rulesbook_widgets.look.cards import heading, styled


@dataclass
class Listed:
    file_name: str
    lists: Mapping[str, Sequence[str]]  # by heading


class Differences(w.VBox):  # type: ignore[misc]
    def __init__(self) -> None:
        self.text = w.HTML()
        super().__init__([self.text])
        styled(self, "card")
        self.hide()

    def tell(self, listed: Listed) -> None:
        self.listed: Listed | None = listed
        parts = [heading(f"How this design differs from {listed.file_name}")]
        for title, notes in listed.lists.items():
            items = "".join(f"<li>{escape(note)}</li>" for note in notes)
            parts.append(f'<b>{escape(title)}</b><ul style="margin:0 0 6px;padding-left:18px">{items}</ul>')
        self.text.value = f'<div style="line-height:1.5;overflow-wrap:anywhere">{"".join(parts)}</div>'
        set_visible(self, True)

    def hide(self) -> None:
        self.listed, self.text.value = None, ""
        set_visible(self, False)
