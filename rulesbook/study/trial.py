"""Trying an order out in an imagined world."""

from collections import Counter
from functools import partial
from hashlib import blake2b
from random import Random
from typing import Any, Generic

from rulesbook.core.actions import Action, Deferred
from rulesbook.core.dice import Dice
from rulesbook.core.events import Log
from rulesbook.core.orders import Order
from rulesbook.core.rules import Rules
from rulesbook.core.state import StateT
from rulesbook.study.judgement import Candidate, Judgement


class MatchedDice(Dice):
    """A roll depends on what it is for, so that trials in one world have the same luck as far as they are alike."""

    def __init__(self, world: int) -> None:
        super().__init__()
        self._world = world
        self._made: Counter[str] = Counter()

    @property
    def has_rolled(self) -> bool:
        return bool(self._made)

    def _total(self, number: int, sides: int, why: str) -> int:
        self._made[why] += 1
        luck = int.from_bytes(blake2b(f"{self._world} {self._made[why]} {why}".encode()).digest())
        total = number
        for _ in range(number):
            luck, face = divmod(luck, sides)
            total += face
        return total


class Trials(Generic[StateT]):
    """The trials of one decision, and the steps that they have `spent`."""

    def __init__(self, rules: Rules[Any, Any, StateT], judgement: Judgement[StateT], view: StateT) -> None:
        self.rules, self.judgement, self.view = rules, judgement, view
        self.side = view.to_act or ""
        self.spent = 0

    def world(self, number: int) -> StateT:
        """As `game.imagine` draws it. Its seed is nothing to do with the game's."""
        world = self.rules.imagine(self.view.copy(), self.side, Random(number))
        self.judgement.suppose(world, self.side)
        return world

    def _is_settled(self, world: StateT, state: StateT) -> bool:
        return self.judgement.is_settled(world, state)

    def run(self, world: StateT, candidate: Candidate, most_steps: int, dice: Dice) -> float:
        """The side's prospects once it has given this order and play has settled."""
        rules, judgement, rng = self.rules, self.judgement, Random(0)
        state, order, log, last = world, candidate.action, Log(dice), self.spent + most_steps
        while True:
            assert isinstance(order, Order)
            state = state.copy()
            rules.apply(state, order, dice, log)
            self.spent += 1
            side = state.to_act
            if side is None or self.spent >= last or self._is_settled(world, state):
                return judgement.prospects(state, self.side)
            player = (side == self.side and candidate.then) or judgement.policy
            choice = player(rules.view(state, side), Deferred(partial(rules.actions, state)), rng)
            order = choice if isinstance(choice, Action) else choice.action
