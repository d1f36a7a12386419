"""Moves played back as beats: shots fly on the board as it stood, and then the pieces glide to their new places."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from rulesbook.core.chronicle import Entry
from rulesbook.presenter.frame import Line, Picture
from rulesbook.presenter.solid import solid_of
from rulesbook.tabletop import Board, Hand, Pane, Point, Shape, Shot
from rulesbook.tabletop.panes import Accents

_SHOT, _GLIDE, _BRIEFEST, _WHOLE = 750, 480, 220, 7000  # milliseconds
_MOST_MOVES = 40

Effects = dict[str, list[Shape]]


class Beat(NamedTuple):
    picture: Picture
    lines: Sequence[Line]
    places: dict[str, list[Point]]  # to bring into view, by pane
    pause: int
    solid: Callable[[], str]


def _stances(panes: Sequence[Pane]) -> dict[tuple[str, object], tuple[Point, float]]:
    return {(pane.key, piece.key): (piece.at, piece.heading) for pane in panes for piece in pane.pieces}


def _ends(effects: Effects) -> dict[str, list[Point]]:
    shots = {key: [shape for shape in shapes if isinstance(shape, Shot)] for key, shapes in effects.items()}
    return {
        key: list(dict.fromkeys(end for shot in found for end in (shot.end, shot.start)))
        for key, found in shots.items()
    }


def _volleys(
    entry: Entry, lines: Sequence[Line], board: Board[Any], panes: Sequence[Pane]
) -> list[tuple[Effects, list[Line]]]:
    """Shots between the same two places are one volley, and the lines that follow a shot go with it."""
    volleys: list[tuple[Effects, list[Line]]] = []
    for event, line in zip(entry.events, lines, strict=True):
        effects = {pane.key: list(board.effects(event, pane.key)) for pane in panes}
        if any(effects.values()):
            if not volleys or _ends(volleys[-1][0]) != _ends(effects):
                volleys.append(({key: [] for key in effects}, []))
            for key, shapes in effects.items():
                _add(volleys[-1][0][key], shapes)
        if volleys and line.kind != "heading":
            volleys[-1][1].append(line)
    return volleys


def _add(volley: list[Shape], shapes: Sequence[Shape]) -> None:
    """One shot of a volley speaks for it: the last that hit, or else the last."""
    for shape in shapes:
        alike = [old for old in volley if isinstance(old, Shot) and isinstance(shape, Shot) and old[:2] == shape[:2]]
        if not alike:
            volley.append(shape)
        elif isinstance(shape, Shot) and shape.is_hit >= alike[0].is_hit:
            volley[volley.index(alike[0])] = shape


def beats(
    entries: Sequence[Entry], board_at: Callable[[Entry], Board[Any]], tell: Callable[[Entry], list[Line]]
) -> Iterator[Beat]:
    """The first of `entries` is where the page stands. The last move's glide is left to the frame that follows."""
    told = [place for place, entry in enumerate(entries) if place and entry.events][-_MOST_MOVES:]
    pace = min(1, _WHOLE / (_SHOT * max(1, len(told))))
    for place in told:
        entry, board = entries[place], board_at(entries[place - 1])
        panes, lines = board.panes(Hand()), tell(entry)
        volleys = _volleys(entry, lines, board, panes)
        for number, (effects, shown) in enumerate(volleys):
            accents = {
                key: Accents(effects=shapes, occasion=f"{entry.move}.{number}") for key, shapes in effects.items()
            }
            pause = max(_BRIEFEST, round(_SHOT * min(pace, _WHOLE / (_SHOT * len(volleys)))))
            solid = partial(solid_of, board, Hand(), Accents(), entry.events)
            yield Beat(Picture(panes, accents, None, board.solid_view), shown, _ends(effects), pause, solid)
        if place == told[-1]:
            break
        board, before = board_at(entry), _stances(panes)
        panes = board.panes(Hand())
        places: dict[str, list[Point]] = {}
        for (pane, piece), stance in _stances(panes).items():
            if before.get((pane, piece)) != stance:
                places.setdefault(pane, []).append(stance[0])
        if places:
            shown = [line for line in lines if line.kind != "heading"]
            pause, solid = max(_BRIEFEST, round(_GLIDE * pace)), partial(solid_of, board, Hand(), Accents())
            yield Beat(Picture(panes, {}, None, board.solid_view), shown, places, pause, solid)
