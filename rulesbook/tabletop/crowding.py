"""Where pieces and their labels go when they are close together. All is in pixels, with y running down."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import cos, hypot, inf, pi, radians, sin
from typing import NamedTuple

from rulesbook.tabletop.shapes import Box, Grip, Piece, Point, Text

LETTER, LINE = 6.9, 13  # the room that a label's character takes
_CELL, _PAD = 3, 400
_RADII, _GRIP = (11, 23), 13
_GAPS = 4, 17, 32, 50  # between a piece and its label
_EVERYWHERE = -inf, -inf, inf, inf
_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))


class Placed(NamedTuple):
    """`home` is where the piece truly is. `label` is from its centre to its label's, or None if there is no room."""

    at: Point
    home: Point
    radius: float
    label: Point | None = None


class _Floor:
    """The cells that are taken, as one number a row."""

    def __init__(self, left: float) -> None:
        self._left, self._rows = left - _PAD, defaultdict[int, int](int)

    def take(self, x: float, y: float, half_width: float, half_height: float, by_force: bool = False) -> bool:
        first = max(0, int((x - half_width - self._left) // _CELL))
        last = max(first, int((x + half_width - self._left) // _CELL))
        cells = (2 << last) - (1 << first)
        rows, span = self._rows, range(int((y - half_height) // _CELL), int((y + half_height) // _CELL) + 1)
        if not by_force:
            for row in span:
                if rows[row] & cells:
                    return False
        for row in span:
            rows[row] |= cells
        return True


def radius_at(piece_size: float, scale: float) -> float:
    return min(_RADII[1], max(_RADII[0], piece_size * scale))


def _round_about(x: float, y: float, step: float) -> Iterator[Point]:
    yield x, y
    for ring in range(2, 40):
        for place in range(4 * ring):
            angle = pi * place / (2 * ring)
            yield x + ring * step * cos(angle) / 2, y + ring * step * sin(angle) / 2


def _fanned(pieces: Sequence[Piece], scale: float, radius: float) -> list[Placed]:
    """Pieces that share a place stand in a ring about it, and are smaller. Two lie abreast."""
    stacks = defaultdict[Point, list[int]](list)
    for index, piece in enumerate(pieces):
        if not piece.is_fixed:
            stacks[piece.at].append(index)
    placed = []
    for index, piece in enumerate(pieces):
        x, y = home = piece.at[0] * scale, -piece.at[1] * scale
        stack, size = stacks[piece.at], radius
        if len(stack) > 1 and not piece.is_fixed:
            size, first = max(_RADII[0], 0.72 * radius), pieces[stack[0]]
            angle = radians(first.heading % 180) + 2 * pi * stack.index(index) / len(stack)
            away = size * min(1.3, piece.size / sin(pi / len(stack)))
            x, y = x - away * cos(angle), y - away * sin(angle)
        placed.append(Placed((x, y), home, size * piece.size))
    return placed


@lru_cache(maxsize=16)
def spread(
    pieces: tuple[Piece, ...],
    fixtures: tuple[Text | Grip, ...],
    scale: float,
    radius: float,
    first: object,
    window: Box | None = None,
) -> list[Placed]:
    """A place for each piece, clear of the others. Labels take what room is left, starting with the piece `first`.

    No label is cut by the edge of the `window`: its left, top, right and bottom.
    """
    placed = _fanned(pieces, scale, radius)
    floor = _Floor(min((spot.at[0] for spot in placed), default=0))
    order = sorted(range(len(pieces)), key=lambda i: (not pieces[i].is_fixed, pieces[i].is_faint, -pieces[i].size))
    for index in order:
        (x, y), home, size, _ = placed[index]
        body = 0.72 * size
        at = next(
            (
                at
                for at in _round_about(x, y, max(size, _RADII[0]))
                if floor.take(*at, body, body, pieces[index].is_fixed)
            ),
            (x, y),
        )
        placed[index] = Placed(at, home, size)
    for piece, ((x, y), _, size, _) in zip(pieces, placed, strict=True):
        floor.take(x, y, 0.9 * size, 0.9 * size, by_force=True)
        if piece.badge:
            floor.take(x + 0.85 * size, y - 0.85 * size, 4 + 3.2 * len(piece.badge), 6, by_force=True)
    for grip in (it for it in fixtures if isinstance(it, Grip)):
        floor.take(grip.at[0] * scale, -grip.at[1] * scale, _GRIP, _GRIP, by_force=True)
    for text in (it for it in fixtures if isinstance(it, Text)):
        half = text.size * 0.3 * len(text.text)
        x = text.at[0] * scale + text.shift[0] + {"start": half, "end": -half}.get(text.anchor, 0)
        floor.take(x, -text.at[1] * scale + text.shift[1], half, text.size / 2, by_force=True)
    for index in sorted(order, key=lambda i: (pieces[i].key != first, pieces[i].is_minor)):
        if pieces[index].label:
            placed[index] = placed[index]._replace(label=_room_for(pieces[index], placed[index], floor, window))
    return placed


def _room_for(piece: Piece, placed: Placed, floor: _Floor, window: Box | None) -> Point | None:
    (x, y), half = placed.at, LETTER * len(piece.label) / 2
    left, top, right, bottom = window or _EVERYWHERE
    if not (left < x < right and top < y < bottom):
        left, top, right, bottom = _EVERYWHERE  # it may yet be slid into view
    for gap in _GAPS[:1] if piece.is_minor else _GAPS:
        for across, down in _SIDES[:4] if piece.is_minor else _SIDES:
            reach = (placed.radius + gap) / (hypot(across, down) if gap > 4 else 1)
            bar = 4 if down > 0 and piece.health is not None else 0
            shift = across * (reach + half), down * (reach + bar + LINE / 2 - 2)
            is_whole = left + half <= x + shift[0] <= right - half and top + 6 <= y + shift[1] <= bottom - 6
            if is_whole and floor.take(x + shift[0], y + shift[1], half, LINE / 2 - 2):
                return shift
    return None
