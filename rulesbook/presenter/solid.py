"""A board's 3D view, marked as its flat views are."""

from collections.abc import Sequence
from typing import Any

from rulesbook.core.events import Event
from rulesbook.tabletop import Board, Hand
from rulesbook.tabletop.panes import TARGET, Accents
from rulesbook.tabletop.solids import Drawing


def ringed(drawing: Drawing, marked: Accents) -> Drawing:
    """Only the first of a formation is ringed, or the rings would hide it."""
    for key in dict.fromkeys((*marked.held[:1], marked.target, marked.pointed)):
        if key is not None:
            faint = f"color-mix(in srgb, {drawing.ink} 45%, transparent)"
            drawing.halo(str(key), TARGET if key == marked.target else drawing.ink if key in marked.held else faint)
    return drawing


def solid_of(board: Board[Any], hand: Hand, marked: Accents, happening: Sequence[Event] = ()) -> str:
    drawing = board.solid(hand, happening)
    return ringed(drawing, marked).as_json() if drawing else ""
