"""A hex picture as shapes and words in pixels, with y running down. The live map and the still both draw this."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import cos, dist, hypot, pi, sin, sqrt
from typing import NamedTuple

from rulesbook.core.hexes import Hex
from rulesbook.tabletop.colours import GREY, livery
from rulesbook.tabletop.svg import OUTLINES, Point
from rulesbook_widgets.drawing.layers import CIRCLE, Labels, Layer, Pen, Word, arrowhead, placed
from rulesbook_widgets.hexes.picture import Area, Compass, Counter, Picture, Track, Window, stacks

TINT = 0.28
_FAINT = 0.4
_LEFT, _TOP, _EDGE = 24, 16, 4  # room for the row and column numbers
_WIDEST = 56  # pixels between centres
# A corner is a whole number of quarter widths across and half heights down, so that neighbours share it exactly.
_CORNERS = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))
_NOSE = ((0, -1.85), (0.7, -0.75), (-0.7, -0.75))


class Grid(NamedTuple):
    """A window fitted to the picture. `pitch` is the pixels between the centres of neighbouring hexes."""

    window: Window
    pitch: float

    @classmethod
    def fitted(cls, window: Window, width: int, height: int) -> "Grid":
        across, down = cls(window, 1)._extent
        return cls(window, min(_WIDEST, (width - _LEFT - _EDGE) / across, (height - _TOP - _EDGE) / down))

    @property
    def _extent(self) -> Point:
        across, down = (self.window.columns + 1 / 3) * sqrt(3) / 2 * self.pitch, (self.window.rows + 0.5) * self.pitch
        return (down, across) if self.window.is_sideways else (across, down)

    @property
    def size(self) -> Point:
        across, down = self._extent
        return round(_LEFT + _EDGE + across), round(_TOP + _EDGE + down)

    def _pixel(self, across: int, down: int) -> Point:
        x = (across - 3 * self.window.column + 2) * self.pitch / sqrt(12)
        y = (down - 2 * self.window.row + 1) * self.pitch / 2
        return (_LEFT + y, _TOP + self._extent[1] - x) if self.window.is_sideways else (_LEFT + x, _TOP + y)

    def centre(self, place: Hex) -> Point:
        return self._pixel(3 * place.q, 2 * place.r + place.q)

    def hex_at(self, x: float, y: float) -> Hex | None:
        left, top = self.centre(Hex(0, 0))
        across, down = (top - y, x - left) if self.window.is_sideways else (x - left, y - top)
        near = Hex.at(round(across / self.pitch * 2 / sqrt(3)), round(down / self.pitch))
        place = min(near.within(1), key=lambda place: dist(self.centre(place), (x, y)))
        return place if self.window.holds(place) else None

    def ruling(self) -> list[Sequence[Point]]:
        return [*map(self.roof, self.window.hexes), *self.outlines(self.window.hexes)]

    def roof(self, place: Hex) -> list[Point]:
        """A hex's upper three sides. The roofs and the window's outline make the whole grid."""
        return [self._pixel(3 * place.q + x, 2 * place.r + place.q + y) for x, y in (_CORNERS[5], *_CORNERS[:3])]

    def outlines(self, places: Iterable[Hex]) -> list[Sequence[Point]]:
        """The borders of a region. Holes run the other way round, which leaves them unfilled."""
        inside = {place for place in places if self.window.holds(place)}
        onward = {}
        for q, r in sorted(inside):
            for side in range(6):
                if Hex(q, r).step(side) not in inside:
                    start, end = ((3 * q + x, 2 * r + q + y) for x, y in (_CORNERS[side], _CORNERS[(side + 1) % 6]))
                    onward[start] = end
        loops: list[Sequence[Point]] = []
        while onward:
            loop = [next(iter(onward))]
            while loop[-1] in onward:
                loop.append(onward.pop(loop[-1]))
            loops.append([self._pixel(*corner) for corner in loop])
        return loops

    def numbers(self) -> list[Word]:
        window, every = self.window, 1 if self.pitch > 24 else 2 if self.pitch > 12 else 5
        columns = range(window.column, window.column + window.columns)
        rows = range(window.row, window.row + window.rows)
        marks = [(self.centre(Hex(c, 0)), c, not window.is_sideways) for c in columns]
        marks += [(self.centre(Hex.at(window.column, r)), r, window.is_sideways) for r in rows]
        return [
            Word(x if is_on_top else 11, 8 if is_on_top else y, f"{number:02}", GREY, 9)
            for (x, y), number, is_on_top in marks
            if number % every == 0
        ]


def ink_on(colour: str) -> str:
    red, green, blue = (int(colour[i : i + 2], 16) for i in (1, 3, 5))
    return "#1a1a1a" if 0.3 * red + 0.59 * green + 0.11 * blue > 110 else "#f2f2f2"


@lru_cache(maxsize=64)
def _borders(grid: Grid, places: frozenset[Hex]) -> list[Sequence[Point]]:
    return grid.outlines(places)


class Sketch:
    """The layers, from the bottom: `terrain`, the grid, `tints`, `notes`, `tracks`, `counters`, `labels`."""

    def __init__(self, picture: Picture, width: int, height: int) -> None:
        self.grid = grid = Grid.fitted(picture.window, width, height)
        self.ink, self._ground = ink_on(picture.ground), picture.ground
        self.terrain: Layer = {}
        self.tints: Layer = {}
        self.tracks: Layer = {}
        self.counters: Layer = {}
        self.notes: list[Word] = grid.numbers()
        self._names = Labels(*grid.size)
        self.labels = self._names.words
        for area in picture.terrain:
            self._add_area(self.terrain, area, Pen(area.colour, area.colour), ink_on(area.colour))
        for area in picture.tints:
            self._add_area(self.tints, area, Pen(area.colour, area.colour, fill_opacity=TINT), self.ink)
        for track in picture.tracks:
            self._add_track(track)
        self._add_counters([counter for counter in picture.counters if picture.window.holds(counter.at)])
        if picture.compass:
            self._add_compass(picture.compass)

    def _add_area(self, layer: Layer, area: Area, pen: Pen, ink: str) -> None:
        grid = self.grid
        if borders := _borders(grid, frozenset(area.hexes)):
            layer.setdefault(pen, []).extend(borders)
        if area.text:
            shown = sorted(filter(grid.window.holds, area.hexes))
            self.notes += [Word(*grid.centre(place), area.text, ink, min(11, grid.pitch / 2)) for place in shown]

    def _add_track(self, track: Track) -> None:
        points = [self.grid.centre(p) for i, p in enumerate(track.hexes) if not i or p != track.hexes[i - 1]]
        if len(points) < 2:
            return
        lines = self.tracks.setdefault(Pen(track.colour or self.ink, opacity=_FAINT if track.is_faint else 1), [])
        if track.has_arrow:
            # It stops short, so that a counter in the last hex does not hide the head.
            (x, y), (tip_x, tip_y) = points[-2:]
            share = 1 - 0.3 * self.grid.pitch / hypot(tip_x - x, tip_y - y)
            points[-1] = x + share * (tip_x - x), y + share * (tip_y - y)
            lines.append(arrowhead(points[-2], points[-1], max(6, self.grid.pitch / 4)))
        lines.append(points)

    def _add_counters(self, counters: list[Counter]) -> None:
        pitch = self.grid.pitch
        bodies: Layer = {}
        named = []
        for place, stack in stacks(counters).items():
            x, y = self.grid.centre(place)
            spread, shrink = (0.0, 1.0) if len(stack) == 1 else (0.28 * pitch, max(0.5, 0.9 - 0.08 * len(stack)))
            for index, counter in enumerate(stack):
                turn = 2 * pi * index / len(stack)
                at = x - spread * cos(turn), y - spread * sin(turn)
                self._add_counter(bodies, counter, at, max(7, 0.29 * pitch) * shrink * counter.size)
            if labelled := [counter for counter in stack if counter.label]:
                first = next((counter for counter in labelled if counter.is_selected), labelled[0])
                text = f"{first.label} +{len(labelled) - 1}" if len(labelled) > 1 else first.label
                named.append((not first.is_selected, first.is_faint, x, y, text))
                self._names.avoid(x, y, pitch / 3)
        self.counters |= bodies
        for _, is_faint, x, y, text in sorted(named):
            self._names.add(x, y, text, GREY if is_faint else self.ink, max(16, pitch / 2 + 6))

    def _add_counter(self, bodies: Layer, counter: Counter, at: Point, size: float) -> None:
        colour, shape, _ = (GREY, "circle", "") if counter.side is None else livery(counter.side)
        opacity = _FAINT if counter.is_faint else 1
        if counter.is_selected:
            self.counters.setdefault(Pen(self.ink, self.ink, 1, 0.15), []).append(placed(CIRCLE, at, 1.85 * size))
        turn = 0.0
        if counter.facing is not None:
            facing = counter.facing - 1.5 if self.grid.window.is_sideways else counter.facing
            nose = placed(_NOSE, at, size, facing)
            self.counters.setdefault(Pen(self.ink, self.ink, opacity), []).append(nose)
            # A triangle turns with its nose, or it would seem to point somewhere else.
            turn = facing + 3 if shape == "triangle-down" else facing
        body = placed(OUTLINES.get(shape, CIRCLE), at, size, turn)
        bodies.setdefault(Pen(self.ink, colour, opacity), []).append(body)
        if counter.badge:
            self.labels.append(Word(*at, counter.badge, "#000000", max(8, min(13, 1.2 * size))))

    def _add_compass(self, compass: Compass) -> None:
        half = max(24, 3 * len(compass.text) + 6)
        x, y = self.grid.size[0] - half - 8, _TOP + 26
        plate = [(x + a * half, y + b) for a, b in ((-1, -22), (1, -22), (1, 36), (-1, 36), (-1, -22))]
        self.counters = {Pen(GREY, self._ground, 1, 0.85): [plate], **self.counters}
        arrow = ((0, -1), (0.5, -0.2), (0.14, -0.2), (0.14, 1), (-0.14, 1), (-0.14, -0.2), (-0.5, -0.2))
        self.counters.setdefault(Pen(self.ink, self.ink), []).append(placed(arrow, (x, y), 16, compass.direction))
        self.labels.append(Word(x, y + 27, compass.text, self.ink))
