"""Pictures that stand alone in a chapter, and need no kernel."""

from collections.abc import Iterable
from textwrap import wrap

from rulesbook.tabletop.panes import side_by_side
from rulesbook.tabletop.shapes import PLAIN, Bead, Line, Pane, Shape, Text

_FITTED = '<svg style="max-width:100%;height:auto" '
_STEP = "light-dark(#2f6fb0,#6fb1ee)"
_LINE, _LETTERS = 17, 80  # the pixels that a line of a step takes, and its length


class Diagram:
    """Panes in rows, as many as fit. Each is `size` pixels, and is captioned by its `title`."""

    def __init__(self, *panes: Pane, size: tuple[int, int] = (680, 360)) -> None:
        self.panes, self.size = panes, size

    def _repr_html_(self) -> str:
        drawn = (side_by_side([pane], (), *self.size).replace("<svg ", _FITTED, 1) for pane in self.panes)
        return f'<div style="display:flex;flex-wrap:wrap;gap:4px">{"".join(drawn)}</div>'

    def __repr__(self) -> str:
        return f"<diagram: {'; '.join(pane.title or pane.key for pane in self.panes)}>"


def flow(title: str, steps: Iterable[tuple[str, str]]) -> Diagram:
    """Numbered steps from the top down, each with its name and what is done in it."""
    beads: list[Bead] = []
    words: list[Shape] = []
    y = 0
    for number, (name, told) in enumerate(steps, 1):
        beads.append(Bead((0, y), str(number), _STEP))
        words.append(Text((18, y), name, size=12, anchor="start", is_bold=True))
        for line in wrap(told, _LETTERS):
            words.append(Text((150, y), line, size=12, anchor="start"))
            y -= _LINE
        y -= 9
    marks = [Line([bead.at for bead in beads], _STEP), *beads, *words]
    pane = Pane("steps", (10, y + 42, 652, 10), PLAIN, marks=marks, title=title, scales=(1, 1))
    return Diagram(pane, size=(720, 40 - y))
