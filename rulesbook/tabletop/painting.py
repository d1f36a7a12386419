"""Shapes as SVG, at so many pixels to a unit. The live table and the stills both show exactly this."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from math import atan2, cos, dist, radians, sin
from zlib import crc32

from rulesbook.core.markup import Html
from rulesbook.tabletop.hexes import borders, hexes_of, roofs
from rulesbook.tabletop.shapes import (
    Bead,
    Disc,
    Grip,
    Ground,
    HexGrid,
    Line,
    Patch,
    Piece,
    Point,
    Shape,
    Shot,
    Silhouette,
    Text,
)

_DASHES = ";stroke-dasharray:6 5"
_BURST = "M0-11 3-4 10-7 5 0 11 5 3 4 0 11-3 4-11 6-5 0-10-7-3-4Z"


def figure(value: float) -> str:
    return f"{round(value, 1) + 0:g}"


def pair(x: float, y: float) -> str:
    return f"{round(x, 1) + 0:g} {round(y, 1) + 0:g}"


def turned(heading: float, size: float) -> str:
    """A matrix, since a browser then turns a piece the short way round."""
    c, s = (round(size * part(radians(heading)), 3) + 0 for part in (cos, sin))
    return f"transform:matrix({c:g},{s:g},{0 - s:g},{c:g},0,0)"


@lru_cache(maxsize=256)
def craft(silhouette: Silhouette, colour: str) -> Html:
    hull, light, dark, lines = silhouette
    coats = (
        (hull, f"fill:{colour};stroke:#fff;stroke-width:1.2;paint-order:stroke"),
        (light, "fill:#fff;opacity:.75"),
        (dark, "fill:#000;opacity:.45"),
        (lines, "fill:none;stroke:#fff;stroke-width:.6"),
    )
    return Html("".join(f'<path d="{path}" style="{style}"/>' for path, style in coats if path))


@lru_cache(maxsize=8)
def _rim(grid: HexGrid) -> list[list[Point]]:
    return borders(hexes_of(grid), grid.is_sideways)


class Brush:
    """Paints at one scale. The board's origin is at pixel (0, 0), so sliding the view repaints nothing."""

    def __init__(self, scale: float, ground: Ground, radius: float) -> None:
        self.scale, self.ground, self.radius = scale, ground, radius

    def paint(self, shapes: Iterable[Shape]) -> Html:
        return Html("".join(map(self._paint, shapes)))

    def _paint(self, shape: Shape) -> str:
        match shape:
            case Line():
                return self._line(shape)
            case Patch():
                return f'<path d="{self.outlines(shape.loops)}" fill-rule="evenodd" style="{_filled(shape)}"/>'
            case Disc():
                radius = figure(shape.radius * self.scale + shape.pixels)
                return f'<circle {self._moved_to(shape.at)} r="{radius}" style="{_filled(shape)}"/>'
            case Text():
                x, y = self.pixel(shape.at)
                return self.text(x + shape.shift[0], y + shape.shift[1], shape)
            case Bead():
                number = f'<text y="3.5" text-anchor="middle" font-size="10" fill="#fff">{escape(shape.text)}</text>'
                return f'<g {self._moved_to(shape.at)}><circle r="8.5" style="fill:{shape.colour}"/>{number}</g>'
            case Grip():
                ring = (
                    f'<circle r="7" style="fill:{shape.colour};fill-opacity:.35;stroke:{shape.colour};stroke-width:2"/>'
                )
                return f'<g {self._moved_to(shape.at)} data-grip=""><circle r="12" fill-opacity="0"/>{ring}</g>'
            case Shot():
                return self._shot(shape)
            case HexGrid():
                return self._hexes(shape)
            case Piece():  # as a mere shape, it is a ghost
                stance = turned(shape.heading, self.radius * shape.size / 10)
                body = f'<g style="{stance}">{craft(shape.craft, shape.colour)}</g>'
                return f'<g {self._moved_to(shape.at)} opacity=".6">{body}</g>'
        return ""  # a ruling depends on what is in view, so the pane draws it

    def pixel(self, place: Point) -> Point:
        return place[0] * self.scale, -place[1] * self.scale

    def _moved_to(self, place: Point) -> str:
        return f'transform="translate({pair(*self.pixel(place))})"'

    def _through(self, places: Iterable[Point]) -> str:
        scale = self.scale
        return "M" + " ".join([pair(x * scale, -y * scale) for x, y in places])

    def outlines(self, loops: Iterable[Sequence[Point]]) -> str:
        return "".join([self._through(loop) + "Z" for loop in loops])

    def text(self, x: float, y: float, words: Text) -> str:
        style = f"fill:{words.colour or self.ground.ink};stroke:{self.ground.colour};stroke-width:3;paint-order:stroke"
        font = f'font-size="{words.size:g}"' + (' font-weight="600"' if words.is_bold else "")
        place = f'x="{figure(x)}" y="{figure(y + 0.35 * words.size)}" text-anchor="{words.anchor}"'
        return f'<text {place} {font} style="{style}">{escape(words.text)}</text>'

    def _line(self, line: Line) -> str:
        if len(line.points) < 2:
            return ""
        colour, head = line.colour or self.ground.ink, ""
        (x, y), (tip_x, tip_y) = map(self.pixel, line.points[-2:])
        if line.has_arrow and dist((x, y), (tip_x, tip_y)) > 3:
            back, size = atan2(y - tip_y, x - tip_x), 5 + 2 * line.width
            left, right = (pair(tip_x + size * cos(back + t), tip_y + size * sin(back + t)) for t in (-0.42, 0.42))
            head = f'<path d="M{left} {pair(tip_x, tip_y)} {right}Z" style="fill:{colour};opacity:{line.opacity:g}"/>'
        style = f"fill:none;stroke:{colour};stroke-width:{line.width:g};opacity:{line.opacity:g}"
        return f'<path d="{self._through(line.points)}" style="{style}{_DASHES * line.is_dashed}"/>{head}'

    def _shot(self, shot: Shot) -> str:
        style = f"fill:none;stroke:{shot.colour};stroke-width:{2.5 if shot.is_hit else 1.2}"
        beam = f'<path class="rb-beam" pathLength="1" d="{self._through((shot.start, shot.end))}" style="{style}"/>'
        burst = f'<path class="rb-burst" d="{_BURST}" fill="#ffc533" stroke="{shot.colour}"/>' if shot.is_hit else ""
        words = Text(shot.end, shot.text, shot.colour if shot.is_hit else "", 13, is_bold=True)
        down = (self.radius + 14) * (1 if shot.is_text_below else -1)
        callout = f'<g class="rb-callout">{self.text(0, down, words)}</g>' if shot.text else ""
        return f"{beam}<g {self._moved_to(shot.end)}>{burst}{callout}</g>"

    def _hexes(self, grid: HexGrid) -> str:
        starts, steps = roofs(grid)
        *sides, onward = (f"{round(x * self.scale, 2):g} {round(-y * self.scale, 2) + 0:g}" for x, y in steps)
        column = f"l{' '.join(sides)}m{onward}" * grid.rows
        name = f"rb-column-{crc32(column.encode()):x}"  # by its shape, since a page may hold many pictures
        copies = "".join(f'<use href="#{name}" {self._moved_to(start)}/>' for start in starts)
        drawn = f'<defs><path id="{name}" d="M0 0{column}"/></defs>{copies}<path d="{self.outlines(_rim(grid))}"/>'
        return f'<g style="fill:none;stroke:{self.ground.ink};stroke-opacity:{self.ground.hex_opacity}">{drawn}</g>'


def _filled(shape: Patch | Disc) -> str:
    style = f"fill:{shape.fill};fill-opacity:{shape.opacity:g};stroke:{shape.edge};stroke-width:{shape.width:g}"
    return style + _DASHES * shape.is_dashed
