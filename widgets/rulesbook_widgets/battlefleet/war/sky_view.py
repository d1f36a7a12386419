"""The Solar Display in bqplot."""

from collections.abc import Callable

import bqplot as bq
import numpy as np

from rulesbook.battlefleet.sides import SIDES
from rulesbook.battlefleet.strategic.worlds import WORLDS
from rulesbook.tabletop.colours import GREY, INK, YELLOW, livery
from rulesbook_widgets.battlefleet.war.sky import STROKES, SUN, Path, Sky, circle, orbit_radii
from rulesbook_widgets.drawing.layers import Pen, set_lines
from rulesbook_widgets.exhibit import update

_MARGIN = {"top": 6, "bottom": 34, "left": 48, "right": 6}


def _set_paths(mark: bq.Lines, layer: dict[Pen, list[Path]]) -> None:
    """A layer's y runs down the page."""
    set_lines(mark, {pen: [[(x, -y) for x, y in path] for path in paths] for pen, paths in layer.items() if paths})


class SkyView:
    """A square plot, `size` pixels a side. `on_click` gets the name of a world or of a Task Force."""

    def __init__(self, size: int, on_click: Callable[[str], None]) -> None:
        self.sky: Sky | None = None
        self._x, self._y = bq.LinearScale(allow_padding=False), bq.LinearScale(allow_padding=False)
        scales = {"x": self._x, "y": self._y}
        self._orbits = bq.Lines(scales=scales, stroke_width=1)
        self._paths = bq.Lines(scales=scales, stroke_width=1.5)
        sun = bq.Scatter(x=[0], y=[0], scales=scales, colors=[YELLOW], default_size=50, stroke="#b90")
        self.worlds = bq.Scatter(scales=scales, default_size=90, stroke="transparent", stroke_width=8)
        self.forces = [
            bq.Scatter(scales=scales, colors=[colour], marker=shape, default_size=50)
            for colour, shape, _ in map(livery, range(len(SIDES)))
        ]
        self._labels = bq.Label(scales=scales, colors=[INK], default_size=11, font_weight="normal", align="middle")
        self.worlds.on_element_click(lambda _, event: on_click(WORLDS[event["data"]["index"]]))
        for side, mark in zip(SIDES, self.forces, strict=True):
            mark.on_element_click(lambda _, event, side=side: on_click(self._names(side)[event["data"]["index"]]))
        axis = {"label": "million km", "grid_lines": "none", "num_ticks": 5, "tick_style": {"font-size": 10}}
        width, height = size + _MARGIN["left"] + _MARGIN["right"], size + _MARGIN["top"] + _MARGIN["bottom"]
        self.figure = bq.Figure(
            marks=[self._orbits, self._paths, sun, self._labels, *self.forces, self.worlds],
            axes=[
                bq.Axis(scale=self._x, label_offset="28px", tick_format="d", **axis),
                bq.Axis(scale=self._y, label_offset="34px", tick_format="d", side="left", **axis),
            ],
            fig_margin=_MARGIN,
            padding_y=0,
            layout={"width": f"{width}px", "height": f"{height}px", "margin": "0", "flex": "none"},
        )

    def _names(self, side: str) -> list[str]:
        return [marker.name for marker in self.sky.markers if marker.side == side] if self.sky else []

    def draw(self, sky: Sky) -> None:
        if sky == self.sky:
            return
        self.sky = sky
        for scale, axis, middle in zip((self._x, self._y), self.figure.axes, sky.centre, strict=True):
            update(scale, min=middle - sky.half, max=middle + sky.half)
            step = 400 if sky.half > 500 else 200
            update(axis, tick_values=np.array([t for t in range(-1200, 1201, step) if abs(t - middle) < sky.half]))
        _set_paths(self._orbits, {Pen(GREY, opacity=0.45): [circle(SUN, radius, 96) for radius in orbit_radii()]})
        _set_paths(self._paths, {Pen(colour, opacity=0.8): sky.paths[role] for role, colour in STROKES.items()})
        x, y = zip(*sky.worlds.values(), strict=True)
        update(self.worlds, x=x, y=y, colors=[sky.colour(world) for world in WORLDS])
        for side, mark in zip(SIDES, self.forces, strict=True):
            places = [marker.at for marker in sky.markers if marker.side == side]
            update(mark, x=[place.x for place in places], y=[place.y for place in places])
        texts, spots = zip(*sky.labels(), strict=True)
        update(self._labels, text=list(texts), x=[spot.x for spot in spots], y=[spot.y for spot in spots])
