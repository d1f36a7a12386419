"""A game's past as one side may tell it: each move's events, with the dice as they fell."""

from __future__ import annotations

from functools import cached_property
from typing import Any, NamedTuple

from rulesbook.core.actions import Action
from rulesbook.core.corrections import Entered
from rulesbook.core.dice import ScriptedDice, SeededDice, Throw
from rulesbook.core.events import Event, Log
from rulesbook.core.figures import using
from rulesbook.core.game import Game
from rulesbook.core.history import Moment


class Roll(NamedTuple):
    """`faces` is empty if only the total is known, as with two real dice."""

    total: int
    throw: Throw | None = None
    faces: tuple[int, ...] = ()


class _WatchedDice(ScriptedDice):
    def __init__(self, script: tuple[int, ...]) -> None:
        super().__init__(script)
        self.throws: list[Throw] = []

    def _total(self, number: int, sides: int, why: str) -> int:
        self.throws.append(Throw(number, sides, why))
        return super()._total(number, sides, why)


class Entry:
    """One move. `action` is None unless the side made it. With no side, nothing is hidden."""

    def __init__(self, game: Game, side: str | None, moment: Moment, move: int) -> None:
        self._game, self._side, self._moment, self.move = game, side, moment, move
        self.action: Action | None = moment.action if side in (None, moment.side) else None
        self.events = [event for event in moment.events if self._may_read(event)]

    def _may_read(self, event: Event) -> bool:
        return event.only is None or self._side is None or self._side in event.only

    def view(self) -> Any:
        """What the side knew once the move was made."""
        with using(self._game.figures):
            return self._seen(self._game.rules, self._moment.state)

    def _seen(self, rules: Any, state: Any) -> Any:
        if self._side is not None:
            return rules.view(state, self._side)
        seating = self._game.seating
        return rules.whole_view(state, seating.viewer if seating else self._game.sides[0])

    @property
    def has_dice(self) -> bool:
        return bool(self._moment.rolls)

    @cached_property
    def entered(self) -> Entered:
        """Of a move that the side made."""
        moment = self._moment
        assert self.action and moment.before and moment.side
        dice = tuple(zip(self._again[0], moment.rolls, strict=True)) if moment.rolls else ()
        return Entered(moment.side, self._game.rules.stage(moment.before.state), self.action, dice)

    @cached_property
    def _again(self) -> tuple[list[Throw], Any]:
        """A moment keeps only the totals and the last state, so the move is made again to see the rest."""
        moment, rules = self._moment, self._game.rules
        dice = _WatchedDice(moment.rolls)
        if moment.before is None:
            return [], None
        with using(self._game.figures):
            state, log, ended = moment.before.state.copy(), Log(dice), None
            for action in (moment.action, *moment.followed):
                fight = rules.nested(state)
                rules.apply(state, rules.check(state, action), dice, log)
                if fight and fight[1].outcome and not ended:
                    ended = fight[0], self._seen(*fight)
        return dice.throws, ended

    @property
    def battle_ended(self) -> tuple[Any, Any] | None:
        """The rules and last view of a battle inside a war, if this move ended one."""
        before, after = self._moment.before, self._moment.state
        if before is None or not self._game.rules.nested(before.state):
            return None
        return None if after.battle and after.job == before.state.job and not self._moment.followed else self._again[1]

    @cached_property
    def rolls(self) -> list[list[Roll]]:
        """Those of each of `events`."""
        moment, found, place = self._moment, [], 0
        throws = self._again[0] if moment.rolls else []
        for event in moment.events:
            if self._may_read(event):
                found.append([self._roll(total, place + i, throws) for i, total in enumerate(event.rolls)])
            place += len(event.rolls)
        return found

    def _roll(self, total: int, place: int, throws: list[Throw]) -> Roll:
        moment = self._moment
        if place >= len(throws):
            return Roll(total)
        number, sides, _ = throw = throws[place]
        if moment.script is not None:
            return Roll(total, throw, (total,) if number == 1 else ())
        faces = SeededDice(self._game.seed).faces(moment.rolled - len(moment.rolls) + place, number, sides)
        return Roll(total, throw, faces)


class Chronicle:
    """It keeps up with the game, through moves and undoing, at a cost that does not grow with the game's length."""

    def __init__(self, game: Game, side: str | None) -> None:
        self._game, self._side = game, side
        self._entries: list[Entry] = []
        self._moves: dict[int, int] = {}

    def entries(self) -> list[Entry]:
        """One for the opening, and one a move."""
        new: list[Moment] = []
        moment: Moment | None = self._game.now
        while moment is not None and id(moment) not in self._moves:
            new.append(moment)
            moment = moment.before
        kept = 0 if moment is None else self._moves[id(moment)] + 1
        for undone in self._entries[kept:]:
            del self._moves[id(undone._moment)]
        del self._entries[kept:]
        for move, moment in enumerate(reversed(new), kept):
            self._moves[id(moment)] = move
            self._entries.append(Entry(self._game, self._side, moment, move))
        return self._entries
