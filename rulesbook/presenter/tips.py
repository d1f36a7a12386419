"""Words beside a place in a pane, set where they hide least."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil, dist
from typing import NamedTuple

from rulesbook.tabletop.camera import Camera
from rulesbook.tabletop.nodes import Node, node
from rulesbook.tabletop.panes import Accents
from rulesbook.tabletop.shapes import Bead, Box, Line, Pane, Piece, Point

_WIDEST, _LETTER, _LINE, _PADDING = 250, 7.2, 16.5, (20, 12)  # pixels, as in parts.css
_CLEAR = 14  # pixels about a point that count as hiding it
_WAYS = (0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)
_GAPS = 32, 70, 120
_ITS_PLACE, _IN_PLAY, _PATH, _PIECE, _SPOT, _A_PIXEL_AWAY = 200, 40, 10, 4, 0.5, 0.03  # what hiding each costs


class Tip(NamedTuple):
    """A refusal has a `rule`."""

    pane: str
    at: Point
    lines: Sequence[str]
    rule: str = ""


def _along(points: Sequence[Point]) -> Iterator[Point]:
    for start, end in pairwise(points):
        steps = min(40, ceil(dist(start, end) / (2 * _CLEAR))) or 1
        for step in range(steps + 1):
            yield start[0] + (end[0] - start[0]) * step / steps, start[1] + (end[1] - start[1]) * step / steps


def _worth_seeing(pane: Pane, camera: Camera, accents: Accents) -> Iterator[tuple[Point, float]]:
    for piece in pane.pieces:
        yield camera.pixel(piece.at), _IN_PLAY if piece.key in (*accents.held, accents.target) else _PIECE
    for shape in accents.ghost:
        if isinstance(shape, Line):
            yield from ((point, _PATH) for point in _along([camera.pixel(at) for at in shape.points]))
        elif isinstance(shape, Bead | Piece):
            yield camera.pixel(shape.at), _PATH
    yield from ((camera.pixel(spot.at), _SPOT) for spot in pane.spots)


def room_for(tip: Tip, pane: Pane, camera: Camera, accents: Accents) -> Box:
    """Its left, top, right and bottom, in the pane's pixels."""
    lengths = [_LETTER * len(line) for line in (*tip.lines, tip.rule) if line]
    width = min(_WIDEST, camera.width - 8, max(lengths, default=0) + _PADDING[0])
    height = _LINE * sum(ceil(length / max(1, width - _PADDING[0]) - 0.01) for length in lengths) + _PADDING[1]
    x, y = at = camera.pixel(tip.at)
    sights = [(at, _ITS_PLACE), *_worth_seeing(pane, camera, accents)]
    found = []
    for gap in _GAPS:
        for across, down in _WAYS:
            left = max(4, min(x + across * (gap + width / 2) - width / 2, camera.width - width - 4))
            top = max(4, min(y + down * (gap + height / 2) - height / 2, camera.height - height - 4))
            x0, x1, y0, y1 = left - _CLEAR, left + width + _CLEAR, top - _CLEAR, top + height + _CLEAR
            hidden = sum([worth for (a, b), worth in sights if x0 < a < x1 and y0 < b < y1])
            if not hidden:
                return left, top, left + width, top + height
            found.append((hidden + _A_PIXEL_AWAY * gap, (left, top, left + width, top + height)))
    return min(found, key=lambda option: option[0])[1]


def drawn_tip(tip: Tip, pane: Pane, camera: Camera, accents: Accents) -> Node:
    left, top, right, bottom = room_for(tip, pane, camera, accents)
    lines = [node("div", line, str(place)) for place, line in enumerate(tip.lines)]
    rule = node("small", tip.rule) if tip.rule else None
    middle = f"left:{(left + right) / 2:.0f}px;top:{(top + bottom) / 2:.0f}px"
    return node(f"div.rb-tip.{'rb-refusal' * bool(tip.rule)}", (*lines, rule), style=middle, role="status")
