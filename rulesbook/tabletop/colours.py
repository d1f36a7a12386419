"""Colours and shapes. The palette is Okabe and Ito's, which colour-blind readers can tell apart."""

from typing import NamedTuple

BLUE, ORANGE, GREEN, PINK = "#2f8fd0", "#e69f00", "#009e73", "#cc79a7"
SKY, RED, YELLOW, GREY = "#56b4e9", "#d55e00", "#f0e442", "#8a8a8a"

# These follow JupyterLab's theme, and fall back to dark on light outside it.
INK = "var(--jp-content-font-color1, #222)"
PAPER = "var(--jp-layout-color0, #fff)"


class Livery(NamedTuple):
    """How one side is drawn: never by colour alone."""

    colour: str
    marker: str  # bqplot's name for the shape
    glyph: str


LIVERIES = (
    Livery(BLUE, "square", "■"),
    Livery(ORANGE, "triangle-up", "▲"),
    Livery(GREEN, "circle", "●"),
    Livery(PINK, "diamond", "◆"),
    Livery(RED, "triangle-down", "▼"),
    Livery(SKY, "cross", "✚"),
)


def livery(index: int) -> Livery:
    """The livery of the side at `index` in `game.sides`."""
    return LIVERIES[index % len(LIVERIES)]
