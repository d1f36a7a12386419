"""The past in words: lines for the log and the result, and the notices that open and end a game."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any
from weakref import WeakKeyDictionary

from rulesbook.core import Outcome
from rulesbook.core.chronicle import Entry
from rulesbook.core.game import Game
from rulesbook.core.house_rules import HouseRules
from rulesbook.core.rulings import register
from rulesbook.core.wording import counted, tallied
from rulesbook.presenter.frame import Column, Control, Line, Notice, Span
from rulesbook.tabletop import Board
from rulesbook.tabletop.briefings import briefing_of, goal_of

LOG_LINES = 60  # looking back reaches the rest


@lru_cache(maxsize=16)
def _finder(names: tuple[str, ...]) -> re.Pattern[str]:
    longest_first = sorted(filter(None, names), key=len, reverse=True)
    return re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first)) or '(?!)'})(?!\w)")


def spans(text: str, board: Board[Any]) -> tuple[Span, ...]:
    parts = _finder(tuple(board.names)).split(text)
    return tuple(
        Span(part, str(board.names[part]), board.colour_of(board.names[part])) if place % 2 else Span(part)
        for place, part in enumerate(parts)
        if part
    )


class Teller:
    """Words each move once."""

    def __init__(self) -> None:
        self._lines = WeakKeyDictionary[Entry, list[Line]]()
        self.taken = WeakKeyDictionary[Entry, str]()  # the moves that the table made, and what is said of each

    def lines(self, entry: Entry, board: Board[Any]) -> list[Line]:
        if entry not in self._lines:
            found = self._lines[entry] = []
            for place, (event, made) in enumerate(zip(entry.events, entry.rolls, strict=True)):
                rolls = made[board.telling_rolls(event)]
                kind = "secret" if event.only else "heading" if event.kind == "heading" else ""
                headline, cells = board.headline(event), tuple(dict.fromkeys(event.cells))
                working = event.text if headline != event.text else ""
                key = f"{entry.move}.{place}"
                read = next((cell for cell in cells if rolls and cell not in event.rests_on), None)
                found.append(Line(key, spans(headline, board), event.rule, working, tuple(rolls), cells, kind, read))
        return self._lines[entry]

    def log(self, entries: Sequence[Entry], board: Board[Any]) -> list[Line]:
        found: list[Line] = []
        for entry in reversed(entries):
            if len(found) >= LOG_LINES:
                break
            if entry.events:
                found[:0] = self.lines(entry, board)
        return found[-LOG_LINES:]

    def result(self, entries: Sequence[Entry], board: Board[Any]) -> list[Line]:
        """Without the headings, and with the steps that were taken for the player."""
        found: list[Line] = []
        for entry in entries[-LOG_LINES:]:
            if self.taken.get(entry):
                found.append(Line(f"{entry.move}.taken", spans(self.taken[entry], board), kind="taken"))
            found += [line for line in self.lines(entry, board) if line.kind != "heading"]
        return found[-LOG_LINES:]


def new_losses(before: Board[Any], after: Board[Any]) -> Iterator[Line]:
    known = before.losses()
    for side, losses in after.losses().items():
        for loss in tallied((Counter(losses) - Counter(known.get(side, ()))).elements()):
            yield Line(f"{side} {loss}", spans(f"{side} lost {loss}", after), kind="loss")


def _columns(board: Board[Any], lists: Mapping[str, Sequence[str]]) -> list[Column]:
    return [Column(side, board.colours.get(side, ""), tallied(items) or ["none"]) for side, items in lists.items()]


def title_of(game: Game) -> str:
    """A set-up of one's own goes by its own title, if it has one."""
    usual = briefing_of(game).title
    if game.scenario == "custom" and not game.briefing:
        return getattr(game.setup, "title", "") or usual or "A game of your own"
    return usual or game.name


def house_rules_of(game: Game) -> HouseRules | None:
    """Its set, with any other switches that are on."""
    rulings = register(game.rules.game).rulings.values()
    switches = {it.switch: True for it in rulings if it.switch and getattr(game.options, it.switch, False)}
    if game.house:
        return replace(game.house, options=game.house.options | switches)
    name = f"{counted(len(switches), 'ruling')} switched"
    return HouseRules(game.rules.game, name, options=switches) if switches else None


def opening(game: Game, board: Board[Any], is_nested: bool, is_refereed: bool = False) -> Notice:
    story, goal = ("", "") if is_nested else (briefing_of(game).story, goal_of(game))
    told = ("", story), ("You", "the referee" if is_refereed else board.side), ("To win", goal or board.goal())
    duty = "The computer", game.rules.solo_duty * board.is_solo
    house = "House rules", f"{rules.name}. {rules.about}".strip() if (rules := house_rules_of(game)) else ""
    title = getattr(board.view, "title", "") if is_nested else ""
    forces = _columns(board, board.forces())
    paragraphs = [(name, text) for name, text in (house, *told, duty) if text]
    return Notice(title or title_of(game), paragraphs, "Forces", forces)


def ending(outcome: Outcome, board: Board[Any], you: str | None, control: Control) -> Notice:
    """`you` is None where several people play, or none."""
    verdict, _, _ = str(outcome).partition(":")
    is_yours = you is not None and bool(outcome.winners)
    tone = ("won" if you in outcome.winners else "lost") if is_yours else ""
    told = [(verdict if is_yours else "", f"{outcome.reason[:1].upper()}{outcome.reason[1:]}.")]
    said = {float(number) for number in re.findall(r"\d+(?:\.\d+)?", outcome.reason)}
    if not all(round(score, 2) in said for _, score in outcome.scores):
        told.append(("Scores", ", ".join(f"{side} {score:,.10g}" for side, score in outcome.scores)))
    losses, sequels = _columns(board, board.losses()), board.sequels()
    told += [("", sequel.told) for sequel in sequels]
    controls = [*(Control(sequel.name, "sequel", sequel.name) for sequel in sequels), control]
    title = f"You {tone}" if is_yours else verdict
    if tone == "lost" and board.has_got_away():
        title, tone = "You got away", ""
    return Notice(title, told, "Losses", losses, outcome.rule, controls, tone)
