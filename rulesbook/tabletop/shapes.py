"""What a picture is made of. Places are in the board's own units, with y running up. Widths and sizes are in pixels."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from math import cos, radians, sin
from typing import NamedTuple

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, bottom, right, top


class Line(NamedTuple):
    """With no `colour`, a shape is in its ground's ink."""

    points: Sequence[Point]
    colour: str = ""
    width: float = 2
    opacity: float = 1
    is_dashed: bool = False
    has_arrow: bool = False


class Patch(NamedTuple):
    """Closed outlines. One that lies inside another is a hole."""

    loops: Sequence[Sequence[Point]]
    fill: str = "none"
    opacity: float = 1  # of the fill
    edge: str = "none"
    width: float = 1
    is_dashed: bool = False


class Disc(NamedTuple):
    """Its radius is `radius` of the board's units, plus `pixels`."""

    at: Point
    radius: float = 0
    fill: str = "none"
    opacity: float = 1  # of the fill
    edge: str = "none"
    width: float = 1
    is_dashed: bool = False
    pixels: float = 0


class Text(NamedTuple):
    """Lettering that stays where it is put. A piece's label keeps clear of it if it is among a pane's `marks`."""

    at: Point
    text: str
    colour: str = ""
    size: float = 11
    anchor: str = "middle"  # or "start" or "end"
    shift: Point = (0, 0)  # pixels right and down
    is_bold: bool = False


class Bead(NamedTuple):
    """A numbered step on a path."""

    at: Point
    text: str
    colour: str


class Grip(NamedTuple):
    """Something to drag, such as an arrow's tip. The board is asked for the order at each place that it passes.

    One that `is_tethered` stays on the nearest marked place when it is dragged too far.
    """

    at: Point
    colour: str
    is_tethered: bool = False


class Shot(NamedTuple):
    """Fire, which is seen to fly. A hit bursts at its end, and `text` rises from there."""

    start: Point
    end: Point
    is_hit: bool = False
    text: str = ""
    colour: str = "#ff5d45"
    is_text_below: bool = False


class Ruling(NamedTuple):
    """Square ruling at every `step`, over all that is in view, with its numbers along two edges."""

    colour: str
    step: float = 1


class HexGrid(NamedTuple):
    """The hexes of so many `columns` and `rows`, from the top left one's `column` and `row`.

    `is_sideways` turns them a quarter to the left, so that columns lie level with the lowest at the bottom.
    """

    column: int
    row: int
    columns: int
    rows: int
    is_sideways: bool = False


class Silhouette(NamedTuple):
    """A craft from above, as SVG paths within 10 of the origin, with its nose towards negative y.

    The `hull` takes its side's colour. `light` and `dark` are laid over it, and `lines` are stroked.
    """

    hull: str
    light: str = ""
    dark: str = ""
    lines: str = ""


class Piece(NamedTuple):
    """`heading` is in degrees clockwise from up. `health` is the share that is left of it, drawn as a bar.

    `badge` is a character or two, such as its altitude, and `lift` is how many pixels off its shadow falls.
    `told` is what a screen reader says after its label.
    """

    key: Hashable
    at: Point
    craft: Silhouette
    colour: str
    heading: float = 0
    label: str = ""
    badge: str = ""
    health: float | None = None
    size: float = 1
    lift: float = 0
    is_faint: bool = False  # a wreck, or not yet there
    is_burning: bool = False
    is_due: bool = False  # it still has an order to take, or is a target on offer
    is_fixed: bool = False  # a world, say, which is never moved aside in a crowd
    told: str = ""
    is_minor: bool = False  # its label comes last, and only if there is room right beside it
    ink: str = ""  # its label's colour, if not the ground's


class Spot(NamedTuple):
    """A marked place. `outline` is about its centre, in the board's units. With none it is a dot."""

    key: Hashable
    at: Point
    outline: tuple[Point, ...] = ()
    colour: str = ""
    told: str = ""


Shape = Line | Patch | Disc | Text | Bead | Grip | Shot | Ruling | HexGrid | Piece


class Ground(NamedTuple):
    """The colour under a picture, and the one that reads on it."""

    colour: str
    ink: str
    has_stars: bool = False
    hex_opacity: str = ".14"


SAND = Ground("light-dark(#ecd5bd,#33271f)", "light-dark(#2a2019,#f1e4d6)")
SPACE = Ground("#080d18", "#e6eaf2", has_stars=True)
PLAIN = Ground("light-dark(#f3f1ea,#131a29)", "light-dark(#1f1e1b,#e6eaf2)")


class Pane(NamedTuple):
    """One flat view. A new `scene`, such as the battle after its set-up, is looked at afresh.

    It opens on `focus`, at a scale within `scales` (pixels to a unit). After that only the reader zooms it, unless it
    `follows` its focus. It slides by itself only to keep the piece in hand and its marked places in sight.
    `scenery` is drawn again only when it is another object, so keep the same tuple from frame to frame.
    """

    key: str
    focus: Box
    ground: Ground = SPACE
    scenery: tuple[Shape, ...] = ()
    marks: Sequence[Shape] = ()
    spots: Sequence[Spot] = ()
    pieces: Sequence[Piece] = ()
    title: str = ""
    scene: Hashable = ""
    scales: tuple[float, float] = (0.001, 60)
    follows: bool = False
    bounds: Box | None = None  # the whole map, if it has edges
    piece_size: float = 0.45  # a piece's radius in the board's units, as far as that is legible
    compass: tuple[float, str] | None = None  # an arrow in the corner: its heading and its name
    legend: Sequence[tuple[str, str]] = ()  # colours, and what they mean
    is_large: bool = False  # of two panes, this is where the action is


def box_around(points: Iterable[Point], margin: float = 0) -> Box:
    xs, ys = zip(*(list(points) or [(0.0, 0.0)]), strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def towards(start: Point, heading: float, distance: float) -> Point:
    return start[0] + distance * sin(radians(heading)), start[1] + distance * cos(radians(heading))


def wedge(at: Point, first: float, last: float, radius: float, fill: str, opacity: float = 0.16) -> Patch:
    """An arc of fire, clockwise from the heading `first` to `last`."""
    count = max(2, round((last - first) / 6))
    rim = [towards(at, first + (last - first) * step / count, radius) for step in range(count + 1)]
    return Patch([[at, *rim]], fill, opacity)
