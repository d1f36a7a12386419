"""Flat pictures as layers of lines and words, in pixels with y running down: drawn live by bqplot, or as SVG."""

from collections.abc import Callable, Iterable, Sequence
from math import atan2, cos, nan, pi, sin
from typing import NamedTuple

import bqplot as bq
import ipywidgets as w
import numpy as np
from numpy.typing import NDArray

from rulesbook.tabletop.colours import GREY
from rulesbook.tabletop.svg import Point, Svg
from rulesbook_widgets.exhibit import update

CIRCLE = tuple((cos(i * pi / 8), sin(i * pi / 8)) for i in range(16))
_OUT_OF_SIGHT = (-50, -50)
_MOST_POINTS = 10  # the browser redraws all of the click-catcher's points at each click


class Pen(NamedTuple):
    stroke: str
    fill: str = "none"
    opacity: float = 1
    fill_opacity: float = 1


class Word(NamedTuple):
    """Text, centred on a point."""

    x: float
    y: float
    text: str
    colour: str
    size: float = 10


Layer = dict[Pen, list[Sequence[Point]]]


def placed(outline: Sequence[Point], at: Point, size: float, sixths: float = 0) -> list[Point]:
    """`outline` as a closed shape: scaled by `size`, turned clockwise by `sixths` of a circle, and moved to `at`."""
    c, s = size * cos(sixths * pi / 3), size * sin(sixths * pi / 3)
    return [(at[0] + x * c - y * s, at[1] + x * s + y * c) for x, y in (*outline, outline[0])]


def arrowhead(tail: Point, tip: Point, size: float) -> list[Point]:
    back = atan2(tail[1] - tip[1], tail[0] - tip[0])
    left, right = ((tip[0] + size * cos(back + turn), tip[1] + size * sin(back + turn)) for turn in (-0.5, 0.5))
    return [left, tip, right]


class Labels:
    """Places each name below its point, else above it. In a crowd it is left out."""

    def __init__(self, width: float, height: float) -> None:
        self.words: list[Word] = []
        self._size = width, height
        self._taken: list[tuple[float, float, float]] = []

    def avoid(self, x: float, y: float, half_width: float) -> None:
        self._taken.append((x, y, half_width))

    def add(self, x: float, y: float, text: str, colour: str, drop: float) -> None:
        (width, height), half = self._size, 2.9 * len(text)
        x = min(max(x, half), width - half)
        for at in (y + drop, y - drop):
            if 5 < at < height - 5 and all(abs(x - a) > half + c or abs(at - b) > 10 for a, b, c in self._taken):
                self.avoid(x, at, half)
                self.words.append(Word(x, at, text, colour))
                return


def svg_path(lines: Iterable[Sequence[Point]], digits: int = 1) -> str:
    return "".join("M" + " ".join(f"{round(v, digits) + 0:g}" for point in line for v in point) for line in lines)


def add_layer(svg: Svg, layer: Layer, width: float = 1) -> None:
    for pen, lines in layer.items():
        svg.add("path", d=svg_path(lines), stroke_width=width, **pen._asdict())


def add_words(svg: Svg, words: Iterable[Word]) -> None:
    for x, y, text, colour, size in words:
        svg.text(round(x), round(y + 0.35 * size), text, fill=colour, font_size=round(size), text_anchor="middle")


def joined_rows(rows_of_lines: Iterable[Iterable[Sequence[Point]]]) -> NDArray[np.float32]:
    """The points for one bqplot mark, in rows of equal length. A NaN lifts the pen between the lines of a row.

    A short row is padded with its last point, since bqplot does not let a row end in NaN.
    """
    rows = [[p for line in lines for p in ((nan, nan), *line)][1:] or [(0, 0)] * 2 for lines in rows_of_lines]
    width = max(map(len, rows))
    return np.array([row + row[-1:] * (width - len(row)) for row in rows], dtype=np.float32)


def set_lines(mark: bq.Lines, layer: Layer) -> None:
    layer = layer or {Pen(GREY): [[_OUT_OF_SIGHT] * 2]}
    points = joined_rows(layer.values())
    update(
        mark,
        x=points[..., 0],
        y=-points[..., 1],
        colors=[pen.stroke for pen in layer],
        fill_colors=["transparent" if pen.fill == "none" else pen.fill for pen in layer],
        opacities=[pen.opacity for pen in layer],
        fill_opacities=[pen.fill_opacity for pen in layer],
    )


def set_words(mark: bq.Label, words: Sequence[Word]) -> None:
    x, y, text, colours, sizes = zip(*words or [Word(*_OUT_OF_SIGHT, " ", GREY)], strict=True)
    update(mark, x=x, y=np.negative(y), text=text, colors=list(colours), size=sizes)


class Canvas:
    """Makes marks on scales that are the figure's own pixels, and calls `clicked` with the pixel of each click."""

    def __init__(self, width: int, height: int, clicked: Callable[[float, float], object]) -> None:
        self._size, self._clicked = (width, height), clicked
        self.scales = {
            "x": bq.LinearScale(min=0, max=width, allow_padding=False),
            "y": bq.LinearScale(min=-height, max=0, allow_padding=False),
        }
        # bqplot's background clicks carry no place, but an unseen scatter can be told to add a point there.
        self._clicks = bq.Scatter(scales=self.scales, x=[0.0], y=[0.0], visible=False, interactions={"click": "add"})
        self._clicks.observe(self._on_point, "y")

    def _on_point(self, _: object) -> None:
        mark = self._clicks
        if len(mark.y) > 1:
            self._clicked(float(mark.x[-1]), -float(mark.y[-1]))
        if len(mark.y) > _MOST_POINTS:
            update(mark, x=[0.0], y=[0.0])

    def lines(self, width: float = 1) -> bq.Lines:
        return bq.Lines(scales=self.scales, fill="inside", stroke_width=width)

    def words(self) -> bq.Label:
        scales = self.scales | {"size": bq.LinearScale(min=0, max=20)}
        return bq.Label(scales=scales, default_size=20, align="middle", font_weight="normal")

    def show(self, css_class: str, marks: Sequence[bq.Mark], grips: Sequence[bq.Mark] = ()) -> w.GridBox:
        """The picture, under a clear figure that takes the clicks and holds any marks that can be dragged.

        In one figure, every mark would send the kernel a message of its own for each click.
        """
        self._picture, glass = self._figure(marks), self._figure([*grips, self._clicks])
        glass.background_style = {"fill": "none"}
        return w.GridBox([self._picture, glass], layout={"flex": "none", "width": "max-content"}).add_class(css_class)

    def set_ground(self, colour: str) -> None:
        self._picture.background_style = {"fill": colour}

    def _figure(self, marks: Sequence[bq.Mark]) -> bq.Figure:
        return bq.Figure(
            marks=list(marks),
            fig_margin=dict.fromkeys(("top", "bottom", "left", "right"), 0),
            padding_y=0,
            min_aspect_ratio=0.01,
            max_aspect_ratio=100,
            display_toolbar=False,
            layout={"width": f"{self._size[0]}px", "height": f"{self._size[1]}px", "margin": "0", "grid_area": "1 / 1"},
        )
