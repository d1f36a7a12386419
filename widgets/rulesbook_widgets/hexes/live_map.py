"""A hex map for any game. Give `HexMap.draw` a `Picture`; `hex_still` draws the same value as SVG."""

from collections.abc import Callable, Hashable
from html import escape
from typing import Any

import ipywidgets as w

from rulesbook.core.hexes import Hex
from rulesbook.tabletop.colours import GREY
from rulesbook_widgets.drawing.layers import Canvas, Pen, set_lines, set_words
from rulesbook_widgets.exhibit import Exhibit
from rulesbook_widgets.hexes.picture import NIGHT, SAND, Area, Compass, Counter, Picture, Track, Window, stacks
from rulesbook_widgets.hexes.shapes import Grid, Sketch
from rulesbook_widgets.hexes.still import GRID_OPACITY, hex_still, legend

__all__ = ["NIGHT", "SAND", "Area", "Compass", "Counter", "HexMap", "Picture", "Track", "Window", "hex_still"]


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
        # Marks are in pixels, so moving the window leaves the grid alone.
        self._canvas = canvas = Canvas(width, height, self._on_click)
        self._terrain, self._ruling, self._tints, self._tracks, self._counters = map(canvas.lines, (1, 1, 1, 2, 1))
        self._notes, self._labels = canvas.words(), canvas.words()
        below = self._terrain, self._ruling, self._tints, self._notes
        self.figure = canvas.show("rulesbook-hex-map", [*below, self._tracks, self._counters, self._labels])
        self.legend = w.HTML(layout={"max_width": f"{width}px"})
        self.children = (self.figure, self.legend)
        if picture:
            self.draw(picture)

    def draw(self, picture: Picture) -> None:
        sketch = Sketch(picture, *self._room)
        self._rule(sketch.grid)
        self.picture, self.grid = picture, sketch.grid
        self._canvas.set_ground(picture.ground)
        set_lines(self._terrain, sketch.terrain)
        set_lines(self._tints, sketch.tints)
        set_lines(self._tracks, sketch.tracks)
        set_lines(self._counters, sketch.counters)
        set_words(self._notes, sketch.notes)
        set_words(self._labels, sketch.labels)
        entries = (
            f'<span style="white-space:nowrap;margin-right:9px"><span style="color:{escape(colour)};'
            f'opacity:{opacity};font-size:120%">{glyph}</span> {escape(name)}</span>'
            for glyph, colour, opacity, name in legend(picture)
        )
        self.legend.value = f'<div style="line-height:1.4;font-size:90%">{" ".join(entries)}</div>'

    def _rule(self, grid: Grid) -> None:
        if not self.grid or _shape(self.grid) != _shape(grid):
            set_lines(self._ruling, {Pen(GREY, opacity=GRID_OPACITY): grid.ruling()})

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


def _shape(grid: Grid) -> tuple[int, ...]:
    return grid.window.columns, grid.window.rows, grid.window.column % 2, grid.window.is_sideways
