"""Mending a slip that a referee made some moves ago, without losing what has been entered since."""

from collections.abc import Sequence
from typing import NamedTuple

from rulesbook.core.actions import Action
from rulesbook.core.dice import Dice, RollNeeded, ScriptedDice, SeededDice, Throw
from rulesbook.core.errors import IllegalAction, RulesbookError, whole_number
from rulesbook.core.game import Game
from rulesbook.core.history import Waiting


class Entered(NamedTuple):
    """A move as it was entered: by whom, when, and what each throw of its dice came to."""

    side: str
    stage: str
    action: Action
    dice: tuple[tuple[Throw, int], ...] = ()


class _RememberedDice(Dice):
    """Each total serves only for what it was thrown for, so a correction never hands a die to another ship."""

    def __init__(self, dice: Sequence[tuple[Throw, int]]) -> None:
        super().__init__()
        self._left = list(dice)

    def _total(self, number: int, sides: int, why: str) -> int:
        throw = Throw(number, sides, why)
        for place, (thrown, total) in enumerate(self._left):
            if thrown == throw:
                del self._left[place]
                return whole_number(f"The roll of {throw}", total, number, number * sides)
        raise RollNeeded(throw)


def _enter(game: Game, move: Entered) -> None:
    """With real dice, it stops to wait for any throw that was never made."""
    script = game.now.script
    dice = SeededDice(game.seed, game.now.rolled) if script is None else _RememberedDice(move.dice)
    try:
        game.now = game.moment_after(move.action, dice).with_script(script)
    except RollNeeded as need:
        game.waiting = Waiting(move.action, tuple(dice.rolls), need.throw, need.side)


def _wait(game: Game, waiting: Waiting) -> bool:
    """Go back to waiting for the same throw, if the action still comes to it."""
    try:
        game.moment_after(waiting.action, ScriptedDice(waiting.typed))
    except RollNeeded as need:
        game.waiting = waiting if need.throw == waiting.throw else None
    except RulesbookError:
        pass
    return game.waiting is not None


def corrected(game: Game, move: int, mended: Entered | None, later: Sequence[Entered]) -> tuple[Game, int]:
    """A copy in which `move` is `mended`, or struck out, and how many of the `later` moves then no longer fit."""
    again, left = game.at(move - 1), list(later)
    again.now = again.now.with_script(game.now.script) if again.now.script else again.now
    if mended:
        _enter(again, mended)
    while left and not again.waiting and (again.to_act, again.stage) == left[0][:2]:
        try:
            _enter(again, left[0])
        except IllegalAction:
            break
        del left[0]
    is_roll_lost = game.waiting is not None and bool(left or again.waiting or not _wait(again, game.waiting))
    return again, len(left) + is_roll_lost


def take_back_die(game: Game, action: Action, typed: Sequence[int]) -> None:
    """In a game that stands just before `action`, enter it with all but the last of its real dice."""
    try:
        game.moment_after(action, ScriptedDice(typed[:-1]))
    except RollNeeded as need:
        game.waiting = Waiting(action, tuple(typed[:-1]), need.throw, need.side)
