"""Which part of a pane is in view."""

from __future__ import annotations

from typing import NamedTuple

from rulesbook.tabletop.shapes import Box, Pane, Point

_MARGIN = 34  # pixels, which leave room for a piece and its label
_LEAST_ZOOM, _MOST_ZOOM = 0.2, 5  # of the scales at which a pane may open


class Camera(NamedTuple):
    """The place at the pane's centre, the pixels to a unit, and the pane's size in pixels."""

    x: float
    y: float
    scale: float
    width: int
    height: int

    @classmethod
    def on(cls, pane: Pane, width: int, height: int) -> Camera:
        least, most = pane.scales
        camera = cls(0, 0, 1, width, height).fitting(pane.focus)
        return camera._replace(scale=min(most, max(least, camera.scale))).within(pane.bounds)

    def fitting(self, box: Box) -> Camera:
        left, bottom, right, top = box
        across, down = (max(_MARGIN, side - 2 * _MARGIN) for side in (self.width, self.height))
        scale = min(across / max(right - left, 1e-6), down / max(top - bottom, 1e-6))
        return self._replace(x=(left + right) / 2, y=(bottom + top) / 2, scale=float(f"{scale:.3g}"))

    @property
    def origin(self) -> Point:
        """The pixel at which (0, 0) lies."""
        return round(self.width / 2 - self.x * self.scale), round(self.height / 2 + self.y * self.scale)

    def pixel(self, place: Point) -> Point:
        left, top = self.origin
        return left + place[0] * self.scale, top - place[1] * self.scale

    def place(self, pixel: Point) -> Point:
        left, top = self.origin
        return (pixel[0] - left) / self.scale, (top - pixel[1]) / self.scale

    def moved(self, shift: Point, zoom: float, pane: Pane) -> Camera:
        """After each pixel has been multiplied by `zoom` and shifted, as far as `pane` allows."""
        x, y = self.place(((self.width / 2 - shift[0]) / zoom, (self.height / 2 - shift[1]) / zoom))
        least = min(_LEAST_ZOOM * Camera.on(pane, self.width, self.height).scale, self.scale)
        if pane.bounds:
            least = min(self.fitting(pane.bounds).scale, self.scale)
        scale = min(_MOST_ZOOM * pane.scales[1], max(least, self.scale * zoom))
        return self._replace(x=x, y=y, scale=scale).within(pane.bounds)

    def showing(self, box: Box) -> Camera:
        """Slid as little as brings `box` into view, or to its middle if it is too large."""
        across, down = ((side / 2 - _MARGIN) / self.scale for side in (self.width, self.height))
        return self._replace(
            x=_between(self.x, box[2] - across, box[0] + across), y=_between(self.y, box[3] - down, box[1] + down)
        )

    def within(self, bounds: Box | None) -> Camera:
        if bounds is None:
            return self
        across, down = ((side / 2 - _MARGIN / 2) / self.scale for side in (self.width, self.height))
        left, bottom, right, top = bounds
        return self._replace(
            x=_between(self.x, left + across, right - across), y=_between(self.y, bottom + down, top - down)
        )


def _between(value: float, low: float, high: float) -> float:
    return (low + high) / 2 if low > high else min(high, max(low, value))
