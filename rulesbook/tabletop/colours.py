"""Colours and shapes. The palette is Okabe and Ito's, which colour-blind readers can tell apart."""

from functools import cache
from itertools import cycle
from typing import NamedTuple

BLUE, ORANGE, GREEN, PINK = "#2f8fd0", "#e69f00", "#009e73", "#cc79a7"
SKY, RED, YELLOW, GREY = "#56b4e9", "#d55e00", "#f0e442", "#8a8a8a"

# These follow JupyterLab's theme, and fall back to dark on light outside it.
INK = "var(--jp-content-font-color1, #222)"
PAPER = "var(--jp-layout-color0, #fff)"


class Livery(NamedTuple):
    """How one series is drawn: never by colour alone."""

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
    """That of a chart's series."""
    return LIVERIES[index % len(LIVERIES)]


# Darker on a light ground and lighter on a dark one, so that each serves for names as well as for ships.
_NAMED = {
    "blue": "light-dark(#1272b8,#4fa8f0)",
    "orange": "light-dark(#cf6a00,#f0a030)",
    "green": "light-dark(#008561,#2fc397)",
    "purple": "light-dark(#a8508c,#dd90c0)",
    "red": "light-dark(#c8321f,#f2685a)",
    "gold": "light-dark(#a68200,#e8c53a)",
    "grey": "light-dark(#6b7280,#a3abba)",
}
_ALSO = {"yellow": "gold", "pink": "purple", "violet": "purple", "gray": "grey", "black": "grey", "white": "grey"}
NEUTRAL = _NAMED["grey"]


@cache
def side_colours(sides: tuple[str, ...]) -> dict[str, str]:
    """A side that is named for a colour has it. The others take those that are left, in order."""
    found: dict[str, str] = {}
    for side in sides:
        words = (_ALSO.get(word, word) for word in side.casefold().split())
        if colour := next((word for word in words if word in _NAMED and word not in found.values()), None):
            found[side] = colour
    spare = cycle([colour for colour in _NAMED if colour not in found.values()] or _NAMED)
    return {side: _NAMED[found.get(side) or next(spare)] for side in sides}


def on_dark(colour: str) -> str:
    """As plain hex digits, for a ground that is dark in either theme."""
    return colour.removesuffix(")").split(",")[-1]
