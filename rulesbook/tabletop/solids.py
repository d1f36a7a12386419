"""A 3D picture as plain data. The `viewer` shows it, in a pythreejs scene or on a page of the static edition."""

import json
from collections.abc import Iterable, Sequence
from math import dist
from typing import Any

from rulesbook.tabletop.modelling import ARROWHEAD, Model

SCENES = "application/vnd.rulesbook.scenes+json"  # the type of output that holds 3D views in a notebook

Point = Sequence[float]

AHEAD = (1, 0, 0)


def _short(point: Point) -> list[float]:
    return [round(part, 2) for part in point]


class Drawing:
    """Craft, lines and labels in the caller's units, with z up. Widths are in pixels, and colours are any in CSS.

    The box from `low` to `high` fills the view, which is first seen from the direction `eye`. `sky` is the
    colour behind it, `ink` that of plain lettering, and `title` is read to those who cannot see the picture.
    `strength` is opacity.
    """

    def __init__(
        self,
        title: str,
        low: Point,
        high: Point,
        sky: str = "#080d19",
        ink: str = "#e6eaf2",
        eye: Point = (0.24, -1, 0.52),
        has_stars: bool = False,
    ) -> None:
        self.title, self.low, self.high = title, low, high
        self.sky, self.ink, self.eye, self.has_stars = sky, ink, eye, has_stars
        self._colours: dict[str, int] = {}
        self._models: dict[Model, int] = {}
        # Each row is laid out as viewer/unfold.js describes it.
        self._shapes: dict[str, list[Any]] = {
            kind: [] for kind in ("solids", "lines", "rings", "dots", "labels", "halos")
        }

    def craft(
        self,
        model: Model,
        at: Point,
        size: float,
        colour: str,
        heading: Point = AHEAD,
        key: str = "",
        strength: float = 1,
    ) -> None:
        """A model that reaches `size` each way from `at`. A click on it reports `key`."""
        self._place(model, [at], size, colour, heading, key, strength)

    def scenery(self, model: Model, places: Iterable[Point], size: float, colour: str, strength: float = 1) -> None:
        """One model in many places."""
        self._place(model, places, size, colour, AHEAD, "", strength)

    def line(
        self, points: Iterable[Point], colour: str, strength: float = 1, width: float = 1.5, is_dashed: bool = False
    ) -> None:
        self._add("lines", colour, strength, width, int(is_dashed), [_short(point) for point in points])

    def ruling(self, points: Iterable[Point], step: Point, count: int, colour: str, strength: float = 1) -> None:
        """A thin line drawn `count` times, each `step` from the last. A grid is two of these."""
        self._add("lines", colour, strength, 1, 0, [_short(point) for point in points], list(step), count)

    def arrow(
        self, tail: Point, tip: Point, colour: str, strength: float = 1, width: float = 2, is_dashed: bool = False
    ) -> None:
        if length := dist(tail, tip):
            head = min(length, dist(self.low, self.high) / 55)
            heading = [b - a for a, b in zip(tail, tip, strict=True)]
            neck = [end - way * head / length for end, way in zip(tip, heading, strict=True)]
            self.line([tail, neck], colour, strength, width, is_dashed)
            self.craft(ARROWHEAD, tip, head, colour, heading, strength=strength)

    def ring(
        self,
        centre: Point,
        radius: float,
        colour: str,
        strength: float = 1,
        width: float = 1.5,
        is_dashed: bool = False,
        axis: Point = (0, 0, 1),
    ) -> None:
        self._add("rings", colour, strength, width, int(is_dashed), _short(centre), round(radius, 2), _short(axis))

    def dots(self, places: Iterable[Point], colour: str, strength: float = 1, width: float = 4) -> None:
        if spots := [_short(place) for place in places]:
            self._add("dots", colour, strength, width, spots)

    def halo(self, key: str, colour: str) -> None:
        """A circle that faces the reader, round the craft with this key. Its label comes before all others."""
        self._shapes["halos"].append([colour, key])

    def label(self, at: Point, text: str, colour: str = "", priority: int = 1, key: str = "") -> None:
        """A name beside a point, or beside the craft there with this `key`.

        Labels never overprint: where there is no room, those of lower priority are left out.
        """
        self._add("labels", colour or self.ink, _short(at), text, priority, key)

    def note(self, at: Point, text: str, colour: str = "") -> None:
        """Small type on a point, such as a figure of a scale. It gives way to every label."""
        self.label(at, text, colour, priority=0)

    def as_json(self) -> str:
        whole = {
            "title": self.title,
            "box": [_short(self.low), _short(self.high)],
            "eye": self.eye,
            "sky": self.sky,
            "stars": self.has_stars,
            "colours": list(self._colours),
            "models": list(self._models),
            **self._shapes,
        }
        return json.dumps(whole, separators=(",", ":"))

    def _place(
        self, model: Model, places: Iterable[Point], size: float, colour: str, heading: Point, key: str, strength: float
    ) -> None:
        if spots := [_short(place) for place in places]:
            number = self._models.setdefault(model, len(self._models))
            self._add("solids", colour, strength, number, spots, round(size, 2), _short(heading), key)

    def _add(self, kind: str, colour: str, *row: object) -> None:
        self._shapes[kind].append([self._colours.setdefault(colour, len(self._colours)), *row])
