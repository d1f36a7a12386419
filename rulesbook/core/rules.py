"""The sequence machine, which runs every game from one decision to the next (docs/architecture.md)."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from rulesbook.core.actions import Action, Actions, Advice
from rulesbook.core.dice import Dice, SeededDice
from rulesbook.core.errors import BadInput, Bar, IllegalAction, refuse
from rulesbook.core.events import Log
from rulesbook.core.orders import Concerns, Forecast, Order
from rulesbook.core.state import Job, Outcome, State, StateT, Theatre, TheatreT
from rulesbook.core.steps import Step

SetupT = TypeVar("SetupT")
OptionsT = TypeVar("OptionsT")

Opponent = Callable[[Any, Sequence[Action], Random], Action | Advice]
"""A computer player: a function of its side's view, the legal actions and its own random stream."""

_MOST_GUESSES = 30
_PATIENCE = range(200_000)  # steps between one decision and the next


class Mark(NamedTuple):
    """A place on the phase track."""

    title: str
    rule: str
    is_lit: bool


class Rules(ABC, Generic[SetupT, OptionsT, StateT]):
    """One way to play a game, such as its battles or its campaign.

    Set-ups, options, states and orders are dataclasses or named tuples, which are saved by field name.
    Renaming a field needs a migration (docs/saves.md).
    """

    game: str
    name: str
    sequence_rule: str  # cited when an order comes out of turn
    steps: tuple[Step[StateT], ...]  # in the order of play
    interruptions: tuple[Step[StateT], ...] = ()  # each takes over for as long as it is open; the first comes first
    setup_type: type[SetupT]
    options_type: type[OptionsT]
    state_type: type[StateT]
    scenarios: Mapping[str, SetupT]
    opponents: Mapping[str, Opponent]
    levels: ClassVar[Mapping[str, str]] = {}  # what to say of an opponent, where the table's usual words would mislead
    solo_duty = ""  # what a person must do on the computer's behalf
    has_secrets = True  # without any, two people can watch one screen all the time
    last_stage = "battle over"

    # What each game supplies.

    @abstractmethod
    def sides(self, setup: SetupT) -> tuple[str, ...]: ...

    @abstractmethod
    def start(self, setup: SetupT, options: OptionsT) -> StateT:
        """The state at the first decision. Any set-up rolls follow from the first action."""

    def view(self, state: StateT, side: str) -> Any:
        """What `side` may know, as a value that compares with == and shares nothing mutable with `state`."""
        return state.apart()

    def whole_view(self, state: StateT, side: str) -> Any:
        """What a referee sees while entering `side`'s orders."""
        return state.apart()

    def imagine(self, view: Any, side: str, rng: Random) -> StateT:
        """A whole state of which `side` would have this `view`, with every secret from it drawn afresh.

        `view` is its own to change. A game that has secrets must override this and `view`.
        """
        state: StateT = view
        return state

    def stage(self, state: StateT) -> str:
        """The turn and phase, such as "Turn 2, Combat Phase"."""
        return f"Turn {state.turn}, {self.title(state)}"

    def deputy(self, state: StateT) -> Action | None:
        """The next order of a side that has handed its command to the computer, if such a side is to act."""
        return None

    def restore(self, state: StateT) -> None:
        """Work out what a save does not hold, in a state that has been read from one."""
        if (nested := self.nested(state)) is not None:
            nested[0].restore(nested[1])
        if not (state.waiting or state.outcome) and (outcome := self.verdict(state)):  # version 1 did not store it
            state.end(outcome)

    def verdict(self, state: StateT) -> Outcome | None:
        """How a game ended, worked out from its last position, for a save that does not say."""
        return None

    # The machine.

    @cached_property
    def named(self) -> dict[str, Step[StateT]]:
        return {step.name: step for step in self.steps}

    @cached_property
    def _following(self) -> dict[str, Job]:
        first, *rest = self.named
        return dict(zip(self.named, map(Job, [*rest, first]), strict=True))

    @cached_property
    def action_types(self) -> frozenset[type[Order[Any]]]:
        own = [order for step in (*self.steps, *self.interruptions) for order in step.orders]
        return frozenset(own).union(*(step.rules.action_types for step in self.steps if isinstance(step, Nested)))

    @cached_property
    def _has_battles(self) -> bool:
        return any(isinstance(step, Nested) for step in self.steps)

    def step(self, state: StateT) -> Step[StateT]:
        """The step that has the floor."""
        for step in self.interruptions:
            if step.is_open(state):
                return step
        return self.named[state.job.step]

    def check(self, state: StateT, action: Any) -> Order[Any]:
        """`action` with its fields as their declared types, or `IllegalAction` if it may not be taken."""
        if state.outcome:
            raise IllegalAction(self.sequence_rule, "The game is over.")
        if type(action) not in self.action_types:
            raise IllegalAction(self.sequence_rule, f"{action!r} is not an action here: see legal_actions().")
        try:
            order: Order[Any] = action if action.is_well_typed else action.typed()
        except BadInput as fault:
            raise IllegalAction(self.sequence_rule, str(fault)) from None
        if bar := self.bar(state, order):
            refuse(bar)
        return order

    def bar(self, state: StateT, order: Order[Any]) -> Bar | None:
        step = self.step(state)
        if type(order) in step.orders:
            return order.bar(state)
        if (nested := self.nested(state)) is not None:
            return nested[0].bar(nested[1], order)
        return Bar(self.sequence_rule, "That cannot be done now. {}", step.prompt(state))

    def apply(self, state: StateT, order: Order[Any], dice: Dice, log: Log) -> None:
        """Carry out an order that has passed `check`, and play on."""
        if self._has_battles and type(order) not in (step := self.step(state)).orders:
            assert isinstance(step, Nested)
            step.pass_down(state, order, dice, log)
        else:
            order.carry_out(state, dice, log)
        self.play_on(state, dice, log)

    def play_on(self, state: StateT, dice: Dice, log: Log) -> None:
        """Run the sequence of play until somebody has a decision to make, or the game is over."""
        for _ in _PATIENCE:
            if state.outcome:
                return
            step = self.step(state)
            if state.waiting or step in self.interruptions:
                if step.asks(state):
                    return
                step.pass_on(state, dice, log)
                continue
            step.end(state, dice, log)
            if state.outcome:
                return
            # With nothing on the agenda the steps simply come round in order.
            if state.agenda:
                state.job, state.agenda = state.agenda[0], state.agenda[1:]
            else:
                state.job = self._following[step.name]
            self.named[state.job.step].begin(state, dice, log)
        raise RuntimeError(f"The steps of {self.name} go round and ask nobody. Does each `begin` set `waiting`?")

    def nested(self, state: StateT) -> tuple[Rules[Any, Any, Any], State] | None:
        """The rules and state of the battle that is being fought inside this game, if one is."""
        step = self.named[state.job.step]
        if isinstance(step, Nested) and isinstance(state, Theatre) and state.battle:
            return step.rules, state.battle
        return None

    # What the steps tell.

    def title(self, state: StateT) -> str:
        """Of the step in hand."""
        return self.last_stage if state.outcome else self.named[state.job.step].title

    def prompt(self, state: StateT) -> str:
        return self.step(state).prompt(state)

    def actions(self, state: StateT) -> Sequence[Action]:
        return self.step(state).offers(state)

    @cached_property
    def sequence(self) -> tuple[Step[StateT], ...]:
        """The lines of the player aid."""
        return tuple(step for step in self.steps if step.summary)

    def phase(self, state: StateT) -> Step[StateT]:
        """The line of the sequence that the step in hand is part of."""
        so_far = self.steps[: self.steps.index(self.named[state.job.step]) + 1]
        return next(step for step in reversed(so_far) if step.summary)

    def track(self, state: StateT) -> list[Mark]:
        """The sequence with the present phase lit. During a battle it is the battle's."""
        if (nested := self.nested(state)) is not None:
            return nested[0].track(nested[1])
        now = None if state.outcome else self.phase(state)
        return [Mark(step.title, step.rule, step is now) for step in self.sequence]

    def _given_to(self, view: StateT, order: Order[Any]) -> State:
        nested = None if type(order) in self.step(view).orders else self.nested(view)
        return nested[1] if nested else view

    def forecast(self, view: StateT, action: Action) -> Forecast | None:
        """The roll that a legal `action` leads to."""
        return action.forecast(self._given_to(view, action)) if isinstance(action, Order) else None

    def concerns(self, view: StateT, action: Action) -> Concerns:
        """The pieces, target and place of a legal `action`."""
        return action.concerns(self._given_to(view, action)) if isinstance(action, Order) else Concerns()

    def guess_orders(self, state: StateT, rival: str, rng: Random) -> None:
        """For `imagine`: give `rival` some secret orders in the step in hand, at random. Play does not move on."""
        step, waiting, dice = self.named[state.job.step], state.waiting, SeededDice(rng.getrandbits(64))
        state.waiting = (rival,)
        for _ in range(rng.randrange(_MOST_GUESSES)):
            if not (state.waiting and step.asks(state)):
                break
            if isinstance(order := rng.choice(step.offers(state)), Order) and order.secret:
                order.carry_out(state, dice, Log(dice))
        state.waiting = waiting


class Nested(Step[TheatreT]):
    """A battle inside a war or campaign. It is fought by `rules`, and `orders` are the war's own meanwhile.

    `begin` hands the battle to `open`. `end` carries its results back, and sets `state.battle` to None.
    """

    rules: Rules[Any, Any, Any]

    def open(self, state: TheatreT, battle: State) -> None:
        state.battle, side = battle, battle.to_act
        state.waiting = (side,) if side else ()

    def pass_down(self, state: TheatreT, order: Order[Any], dice: Dice, log: Log) -> None:
        self.rules.apply(state.battle, order, dice, log)
        self.open(state, state.battle)

    def prompt(self, state: TheatreT) -> str:
        return self.rules.prompt(state.battle)

    def offers(self, state: TheatreT) -> Sequence[Action]:
        inner = self.rules.actions(state.battle)
        return Actions(inner, [order() for order in self.orders]) if self.orders else inner


@dataclass(frozen=True)
class Title:
    """A published game. Each game's package has one, named `TITLE`."""

    name: str
    full_name: str
    publisher: str
    rules: tuple[Rules[Any, Any, Any], ...]
