"""The orders that are not given on the board: as buttons, and as dials on the order in hand."""

from collections.abc import Iterator, Sequence
from typing import Any

from rulesbook.core import Action, Menu
from rulesbook.presenter.frame import Dial
from rulesbook.tabletop import Board, Button, Draft, Hand

_MOST_ALIKE = 3  # more of one kind fold into one button
MOST_SHOWN = 6  # the rest wait under "More"


def _itself(order: Action) -> Action:
    return order


def button_for(board: Board[Any], draft: Draft) -> Button:
    if draft.menu and len(draft.menu.axes) != 1:
        return Button(f"{draft.menu.heading}…", draft, is_draft=True)
    return Button(board.verb(draft.order), Draft(draft.order), isinstance(draft.order, board.weighty))


def _folded(board: Board[Any], drafts: Sequence[Draft]) -> Iterator[Button]:
    groups: dict[tuple[type, str], list[Draft]] = {}
    for draft in drafts:
        groups.setdefault((type(draft.order), draft.menu.heading if draft.menu else draft.order.heading), []).append(
            draft
        )
    for (_, heading), alike in groups.items():
        if len(alike) > 1 and alike[0].menu and len(alike[0].menu.axes) != 1:
            yield from (Button(f"{heading}: {each.menu.subject}…", each, True) for each in alike if each.menu)
        elif heading and len(alike) > _MOST_ALIKE:
            menu = Menu(heading, _itself, {heading: [draft.order for draft in alike]})
            yield Button(f"{heading}…", Draft.of(menu), is_draft=True)
        else:
            yield from (button_for(board, draft) for draft in alike)


def buttons_for(board: Board[Any], hand: Hand, elsewhere: Sequence[Action]) -> tuple[list[Button], list[Button]]:
    """Those to show, and those under "More". Together they reach every order of the piece in hand, or of none."""
    card = board.card(hand.piece, hand)
    own = list(card.buttons) if card else []
    given = [*elsewhere, *(button.draft.order for button in own)]
    drafts = [*(board.offers.of(piece=hand.piece) if hand.piece is not None else ()), *board.offers.general]
    drafts = [draft for draft in drafts if draft.order not in given or (draft.menu and len(draft.menu.axes) > 1)]
    opened = {(menu.heading, menu.subject) for button in own if (menu := button.draft.menu) and menu.subject}
    drafts = [draft for draft in drafts if not draft.menu or (draft.menu.heading, draft.menu.subject) not in opened]
    own, seldom = ([button for button in own if button.is_rare == is_rare] for is_rare in (False, True))
    usual = list(_folded(board, [draft for draft in drafts if not isinstance(draft.order, board.drawn)]))
    room = len(usual) if board.card(None, hand) is card is None else max(2, MOST_SHOWN - len(own))
    rare = _folded(board, [draft for draft in drafts if isinstance(draft.order, board.drawn)])
    return own + usual[:room], [*usual[room:], *rare, *seldom]


def word(board: Board[Any], value: object) -> str:
    return board.verb(value) if isinstance(value, Action) else str(value)


def dials_for(board: Board[Any], draft: Draft | None) -> list[Dial]:
    dials = []
    for axis, value in draft.picks.items() if draft else ():
        assert draft
        if not axis.startswith("_") and len(choices := draft.choices(axis)) != 1:
            dials.append(Dial(axis, [word(board, choice) for choice in choices], word(board, value)))
    return dials


def turn_dial(board: Board[Any], draft: Draft, axis: str, said: str) -> Draft:
    if axis not in draft.picks:
        return draft
    choices = draft.choices(axis)
    value = next((choice for choice in choices if word(board, choice) == said), draft.picks[axis]) if choices else said
    return draft.turned(**{axis: value})
