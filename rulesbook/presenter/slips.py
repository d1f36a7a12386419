"""The referee's list of what has been entered, in which a die or a figure can be put right."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from rulesbook.core.chronicle import Entry
from rulesbook.core.corrections import Entered
from rulesbook.core.errors import BadInput
from rulesbook.core.sitting import Sitting
from rulesbook.presenter.frame import Control, Sheet
from rulesbook.presenter.parts import control
from rulesbook.tabletop import Board
from rulesbook.tabletop.nodes import Content, Node, markup, node

_MOST_LISTED = 60
_HELP = "Change a number, and all that was entered since is entered again after it. Undo takes a correction back."


def _box(do: str, label: str, value: float, **limits: Any) -> Node:
    box = node("input", type="number", value=f"{value:g}", data_do=do, aria_label=label, **limits)
    return node("label", (f"{label} ", box), f"{do} {value}")


def _boxes(move: int, entered: Entered, board: Board[Any], has_real_dice: bool) -> Iterator[Content]:
    figures = board.reported.get(type(entered.action))
    for name in figures or ():
        yield _box(f"correct:{move} {name}", name, getattr(entered.action, name), step="any")
    for place, (throw, total) in enumerate(entered.dice if has_real_dice else ()):
        yield _box(f"correct:{move} {place}", str(throw), total, min=throw.totals[0], max=throw.totals[-1])
    if figures is not None:
        yield control(Control("Strike out", f"correct:{move}"))


def _rows(entries: Sequence[Entry], board: Board[Any], has_real_dice: bool) -> Iterator[Node]:
    worth_listing = [it for it in entries if type(it.action) in board.reported or (has_real_dice and it.has_dice)]
    for entry in reversed(worth_listing[-_MOST_LISTED:]):
        side, stage, action, _ = entered = entry.entered
        what = entry.events[0].text if type(action) in board.reported and entry.events else str(action)
        told = node("div", (node("b", what), node("span.rb-aside", f" {stage} · {side}")))
        yield node("li", (told, node("div.rb-buttons", _boxes(entry.move, entered, board, has_real_dice))))


def slips_sheet(sitting: Sitting, board: Board[Any], news: str = "") -> Sheet:
    rows = list(_rows(sitting.seat.chronicle.entries(), board, sitting.game.now.script is not None))
    listed = node("ul.rb-slips", rows) if rows else node("p", "No figure or real die has been entered yet.")
    return Sheet("Correct a slip", markup(node("div", (node("p", news or _HELP, role="status"), listed))))


def _number(said: str) -> float:
    try:
        number = float(said)
    except ValueError:
        raise BadInput(f"{said!r} is not a number.") from None
    return int(number) if number.is_integer() else number


def correct(sitting: Sitting, address: str, said: str) -> str:
    """`address` is a move, and then the name of its figure or the place of its die. With neither it is struck out."""
    move, _, part = address.partition(" ")
    mended: Any = None
    if part:
        mended = sitting.seat.chronicle.entries()[int(move)].entered
        if part.isdecimal():
            dice = list(mended.dice)
            dice[int(part)] = dice[int(part)][0], _number(said)
            mended = mended._replace(dice=tuple(dice))
        else:
            mended = mended._replace(action=replace(mended.action, **{part: _number(said)}))
    if lost := sitting.correct(int(move), mended):
        entries = "1 later entry no longer fits" if lost == 1 else f"{lost} later entries no longer fit"
        return f"Corrected. {entries}, so play goes on from {sitting.game.stage}. Undo takes the correction back."
    return "Corrected, and all that followed it stands."
