"""The Solar Display in bqplot."""

from collections.abc import Callable, Iterable
from math import nan

import bqplot as bq
import numpy as np

from rulesbook.battlefleet.strategic.worlds import WORLDS, Point
from rulesbook.tabletop.colours import BLUE, GREY, YELLOW
from rulesbook_widgets.battlefleet.war.sky import STROKES, SUN, Path, Sky, circle, orbit_radii
from rulesbook_widgets.exhibit import update

_MARGIN = {"top": 10, "bottom": 42, "left": 58, "right": 14}
_INK = "var(--rb-ink)"


def _set_points(mark: bq.Mark, points: Iterable[tuple[float, float]], **traits: object) -> None:
    x, y = np.array(list(points), dtype=float).reshape(-1, 2).T
    update(mark, x=x, y=y, **traits)


def _set_paths(mark: bq.Lines, paths: Iterable[Path]) -> None:
    """A point that is no number lifts the pen."""
    _set_points(mark, [point for path in paths if path for point in (Point(nan, nan), *path)][1:])


class SkyView:
    """A square plot, `size` pixels a side. `on_click` gets the name of a world."""

    def __init__(self, size: int, on_click: Callable[[str], None]) -> None:
        self.sky: Sky | None = None
        self._x, self._y = bq.LinearScale(allow_padding=False), bq.LinearScale(allow_padding=False)
        scales = {"x": self._x, "y": self._y}
        self._orbits = bq.Lines(scales=scales, colors=[GREY], opacities=[0.45], stroke_width=1)
        self._leaders = bq.Lines(scales=scales, colors=[GREY], stroke_width=1)
        self._paths = {role: bq.Lines(scales=scales, colors=[it], stroke_width=1.5) for role, it in STROKES.items()}
        sun = bq.Scatter(x=[0], y=[0], scales=scales, colors=[YELLOW], default_size=50, stroke="#b90")
        self._forces = bq.Scatter(scales=scales, colors=[BLUE], marker="square", default_size=50)
        self._labels = bq.Label(scales=scales, colors=[_INK], default_size=11, font_weight="normal", align="middle")
        self.worlds = bq.Scatter(scales=scales, colors=[GREY], default_size=90, stroke="transparent", stroke_width=8)
        self.worlds.on_element_click(lambda _, event: on_click(WORLDS[event["data"]["index"]]))
        axis = {"label": "million km", "grid_lines": "none", "tick_format": "d", "tick_style": {"font-size": 10}}
        width, height = size + _MARGIN["left"] + _MARGIN["right"], size + _MARGIN["top"] + _MARGIN["bottom"]
        self.figure = bq.Figure(
            marks=[self._orbits, self._leaders, *self._paths.values(), sun, self._labels, self._forces, self.worlds],
            axes=[
                bq.Axis(scale=self._x, label_offset="30px", **axis),
                bq.Axis(scale=self._y, label_offset="40px", side="left", **axis),
            ],
            fig_margin=_MARGIN,
            padding_y=0,
            layout={"width": f"{width}px", "height": f"{height}px", "flex": "none"},
        )

    def draw(self, sky: Sky) -> None:
        if sky == self.sky:
            return
        self.sky, labels = sky, sky.labels()
        ticks = [tick for tick in range(-1200, 1201, 400 if sky.half > 500 else 200) if abs(tick) < sky.half]
        for scale, axis in zip((self._x, self._y), self.figure.axes, strict=True):
            update(scale, min=-sky.half, max=sky.half)
            update(axis, tick_values=np.array(ticks))
        _set_paths(self._orbits, (circle(SUN, radius, 96) for radius in orbit_radii()))
        _set_paths(self._leaders, (label.leader for label in labels))
        for role, mark in self._paths.items():
            _set_paths(mark, sky.paths[role])
        _set_points(self.worlds, sky.worlds.values())
        _set_points(self._forces, sky.markers)
        _set_points(self._labels, (label.at for label in labels), text=[label.text for label in labels])
