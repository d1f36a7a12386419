"""A hex map for any game. Give `HexMap.draw` a `Picture`; `hex_still` draws the same value as SVG."""

from collections.abc import Callable, Hashable, Sequence
from html import escape
from math import nan
from typing import Any

import bqplot as bq
import ipywidgets as w
import numpy as np

from rulesbook.core.hexes import Hex
from rulesbook_widgets.exhibit import Exhibit, update
from rulesbook_widgets.hex_picture import NIGHT, SAND, Area, Compass, Counter, Picture, Track, Window, stacks
from rulesbook_widgets.hex_sketch import Grid, Layer, Pen, Sketch, Word
from rulesbook_widgets.hex_still import GRID_OPACITY, hex_still, legend
from rulesbook_widgets.style import GREY

__all__ = ["NIGHT", "SAND", "Area", "Compass", "Counter", "HexMap", "Picture", "Track", "Window", "hex_still"]

_OUT_OF_SIGHT = (-50, -50)
_CLICK_THROUGH = "<style>.rulesbook-hex-map :is(.curve, .object_grp) * {pointer-events: none !important}</style>"


def click_catcher(scales: dict[str, bq.Scale], clicked: Callable[[float, float], object]) -> bq.Scatter:
    """An unseen mark that reports where a figure's background is clicked.

    bqplot's own background clicks carry no place, but a scatter can be told to add a point there.
    """
    mark = bq.Scatter(scales=scales, x=[0.0], y=[0.0], visible=False, interactions={"click": "add"})

    def on_point(_: object) -> None:
        if len(mark.x) == len(mark.y) > 1:
            clicked(float(mark.x[-1]), float(mark.y[-1]))

    mark.observe(on_point, "y")
    return mark


def _set_lines(mark: bq.Lines, layer: Layer) -> None:
    """A row a pen, its lines joined by NaN. Rows are padded with their last point: a trailing NaN is an error."""
    layer = layer or {Pen(GREY): [[_OUT_OF_SIGHT] * 2]}
    rows = [[point for line in lines for point in ((nan, nan), *line)][1:] for lines in layer.values()]
    width = max(map(len, rows))
    points = np.array([row + row[-1:] * (width - len(row)) for row in rows], dtype=np.float32)
    update(
        mark,
        x=points[..., 0],
        y=-points[..., 1],
        colors=[pen.stroke for pen in layer],
        fill_colors=["transparent" if pen.fill == "none" else pen.fill for pen in layer],
        opacities=[pen.opacity for pen in layer],
        fill_opacities=[pen.fill_opacity for pen in layer],
    )


def _set_words(mark: bq.Label, words: Sequence[Word]) -> None:
    x, y, text, colours, sizes = zip(*words or [Word(*_OUT_OF_SIGHT, " ", GREY)], strict=True)
    update(mark, x=x, y=np.negative(y), text=text, colors=list(colours), size=sizes)


class HexMap(Exhibit):
    """At most `width` by `height` pixels, with a legend under it.

    A click on a hex with counters calls `on_counter` with the key of one; further clicks go round the stack.
    Any other click, or every click when there is no `on_counter`, calls `on_hex`.
    """

    def __init__(
        self,
        picture: Picture | None = None,
        on_hex: Callable[[Hex], object] | None = None,
        on_counter: Callable[[Any], object] | None = None,
        width: int = 820,
        height: int = 520,
    ) -> None:
        super().__init__()
        self.picture: Picture | None = None
        self.grid: Grid | None = None
        self._on_hex, self._on_counter, self._room = on_hex, on_counter, (width, height)
        self._last_key: Hashable = None
        # The scales are the figure's pixels and never change, so moving the window leaves the grid alone.
        scales = {
            "x": bq.LinearScale(min=0, max=width, allow_padding=False),
            "y": bq.LinearScale(min=-height, max=0, allow_padding=False),
        }
        lettered = scales | {"size": bq.LinearScale(min=0, max=20)}
        self._terrain, self._ruling, self._tints, self._tracks, self._counters = (
            bq.Lines(scales=scales, fill="inside", stroke_width=stroke) for stroke in (1, 1, 1, 2, 1)
        )
        self._notes, self._labels = (
            bq.Label(scales=lettered, default_size=20, align="middle", font_weight="normal") for _ in range(2)
        )
        self._clicks = click_catcher(scales, lambda x, y: self._on_click(x, -y))
        self.figure = bq.Figure(
            marks=[
                *(self._terrain, self._ruling, self._tints, self._notes),
                *(self._tracks, self._counters, self._labels, self._clicks),
            ],
            fig_margin=dict.fromkeys(("top", "bottom", "left", "right"), 0),
            padding_y=0,
            min_aspect_ratio=0.01,
            max_aspect_ratio=100,
            display_toolbar=False,
            layout={"width": f"{width}px", "height": f"{height}px", "margin": "0", "flex": "none"},
        )
        self.figure.add_class("rulesbook-hex-map")
        self.legend = w.HTML(layout={"max_width": f"{width}px"})
        self.children = (self.figure, self.legend)
        if picture:
            self.draw(picture)

    def draw(self, picture: Picture) -> None:
        sketch = Sketch(picture, *self._room)
        self._rule(sketch.grid)
        self.picture, self.grid = picture, sketch.grid
        self.figure.background_style = {"fill": picture.ground}
        _set_lines(self._terrain, sketch.terrain)
        _set_lines(self._tints, sketch.tints)
        _set_lines(self._tracks, sketch.tracks)
        _set_lines(self._counters, sketch.counters)
        _set_words(self._notes, sketch.notes)
        _set_words(self._labels, sketch.labels)
        entries = (
            f'<span style="white-space:nowrap;margin-right:9px"><span style="color:{escape(colour)};'
            f'opacity:{opacity};font-size:120%">{glyph}</span> {escape(name)}</span>'
            for glyph, colour, opacity, name in legend(picture)
        )
        self.legend.value = f'{_CLICK_THROUGH}<div style="line-height:1.4;font-size:90%">{" ".join(entries)}</div>'

    def _rule(self, grid: Grid) -> None:
        if not self.grid or _shape(self.grid) != _shape(grid):
            _set_lines(self._ruling, {Pen(GREY, opacity=GRID_OPACITY): grid.ruling()})

    def _on_click(self, x: float, y: float) -> None:
        if self.grid and (place := self.grid.hex_at(x, y)):
            self.click(place)

    def click(self, place: Hex) -> None:
        """Do what a click on `place` does."""
        keys = [counter.key for counter in stacks(self.picture.counters if self.picture else ()).get(place, ())]
        if keys and self._on_counter:
            self._last_key = keys[(keys.index(self._last_key) + 1) % len(keys) if self._last_key in keys else 0]
            self._on_counter(self._last_key)
        elif self._on_hex:
            self._on_hex(place)

    def pixel(self, place: Hex) -> tuple[float, float]:
        """Where the centre of a hex is, from the figure's top left corner."""
        assert self.grid, "nothing is drawn yet"
        return self.grid.centre(place)

    def still_svg(self) -> str | None:
        return str(hex_still(self.picture, *self._room)) if self.picture else None


def _shape(grid: Grid) -> tuple[int, int, int]:
    return grid.window.columns, grid.window.rows, grid.window.column % 2
