"""Puzzles, from each game's `data/puzzles/`: a file for each chapter that has some."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from importlib.resources import files
from typing import Any, TypeVar

from rulesbook import catalog
from rulesbook.core import Action
from rulesbook.core.errors import BadInput, IllegalAction, unknown
from rulesbook.core.figures import SHIPPED, using
from rulesbook.core.game import Game
from rulesbook.core.plain_data import from_data
from rulesbook.learn.attempt import Attempt, Terms, Verdict
from rulesbook.tabletop.goals import Goal

T = TypeVar("T")
Written = list[dict[str, dict[str, Any]]]  # such as [{ Move = { ship = "Plover", steps = ["ahead"] } }]


@dataclass(frozen=True)
class Entry:
    """A puzzle as its file has it. docs/writing-puzzles.md explains each field."""

    title: str
    goal: str
    lesson: str
    hints: tuple[str, ...]
    position: dict[str, Any]
    orders: tuple[str, ...]
    wanted: Written
    solution: Written
    side: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    seed: int = 1
    prelude: Written = field(default_factory=list)
    replies: Written = field(default_factory=list)
    rounds: int = 1
    turns: int = 0
    judged_at: str = ""
    throughout: bool = False


def _with_tuples(data: Any) -> Any:
    if isinstance(data, dict):
        return {name: _with_tuples(value) for name, value in data.items()}
    return tuple(map(_with_tuples, data)) if isinstance(data, list) else data


def _kind(name: str, kinds: Mapping[str, type[T]]) -> type[T]:
    if name not in kinds:
        raise unknown("order or goal", name, kinds)
    return kinds[name]


def _read(written: Written, kinds: Mapping[str, type[T]]) -> tuple[T, ...]:
    return tuple(from_data(_kind(name, kinds), fields, name) for each in written for name, fields in each.items())


class Puzzle:
    """A position with one goal. It is always played on the shipped figures."""

    def __init__(self, game: str, chapter: str, name: str, entry: Entry) -> None:
        self.game, self.chapter, self.name, self._entry = game, chapter, name, entry
        self.title, self.goal, self.lesson, self.hints = entry.title, entry.goal, entry.lesson, entry.hints
        self._module = import_module(f"rulesbook.{game}.puzzles")

    @cached_property
    def _set_up(self) -> Game:
        entry = self._entry
        with using(SHIPPED):
            setup = self._module.position(**_with_tuples(entry.position))
        return catalog.new_game(self.game, setup, entry.seed, study=True, figures=SHIPPED, **entry.options)

    @cached_property
    def _orders(self) -> dict[str, type[Action]]:
        return {kind.__name__: kind for kind in self._set_up.rules.action_types}

    @cached_property
    def terms(self) -> Terms:
        entry, game = self._entry, self._set_up.copy()
        for order in _read(entry.prelude, self._orders):
            game.play(order)
        goals = {name: it for name, it in vars(self._module).items() if isinstance(it, type) and issubclass(it, Goal)}
        return Terms(
            game,
            entry.side or game.sides[0],
            frozenset(_kind(name, self._orders) for name in entry.orders),
            _read(entry.wanted, goals),
            _read(entry.replies, self._orders),
            entry.rounds,
            entry.turns or entry.rounds,
            entry.judged_at,
            entry.throughout,
        ).at_first_question()

    def start(self) -> Game:
        """A new game, at the player's first decision."""
        return self.terms.opening.copy()

    def play(self, game: Game, order: Action) -> None:
        """Give one of the player's orders, and then the puzzle's replies, as the table does."""
        attempt = Attempt(self.terms)
        if attempt.follow(game).verdict:
            raise IllegalAction(game.rules.sequence_rule, "This attempt is over. Start the puzzle again.")
        game.play(order)
        while reply := attempt.follow(game).reply:
            game.play(reply)

    @cached_property
    def choices(self) -> tuple[Action, ...]:
        """The player's own orders in one solution."""
        return _read(self._entry.solution, self._orders)

    @cached_property
    def solution(self) -> tuple[Action, ...]:
        """Every action from the start to the goal, the other side's too."""
        game = self.start()
        for order in self.choices:
            self.play(game, order)
        moments = game.now.history()[len(self.terms.opening.now.history()) :]
        return tuple(moment.action for moment in moments if moment.action)

    @property
    def par(self) -> int:
        """How many orders it needs, not counting those that only end a phase."""
        return self.terms.count(self.choices)

    def verdict(self, game: Game) -> Verdict | None:
        """None while the attempt is still open."""
        if not isinstance(game, Game):
            raise BadInput(f"That needs a game from the puzzle's start(), not {game!r}.")
        return Attempt(self.terms).follow(game).verdict

    def is_solved(self, game: Game) -> bool:
        verdict = self.verdict(game)
        return verdict is not None and verdict.is_solved

    def __repr__(self) -> str:
        return f"{self.name}: {self.goal} (par {self.par})"


def _load(game: str) -> Iterator[Puzzle]:
    folder = files(f"rulesbook.{game}").joinpath("data", "puzzles")
    for path in sorted(folder.iterdir(), key=lambda path: path.name) if folder.is_dir() else ():
        for name, data in tomllib.loads(path.read_text(encoding="utf-8")).items():
            yield Puzzle(game, path.name.removesuffix(".toml"), name, from_data(Entry, data, f"The puzzle {name}"))


@cache
def _all(game: str) -> tuple[Puzzle, ...]:
    return tuple(_load(game))


def puzzles(game: str, chapter: str | None = None) -> tuple[Puzzle, ...]:
    """A game's puzzles in reading order, or those of one chapter, such as "01-flying-a-ship"."""
    known = _all(catalog.title(game).name)
    found = tuple(puzzle for puzzle in known if chapter in (None, puzzle.chapter))
    if chapter is not None and not found:
        raise unknown("chapter with puzzles called", chapter, dict.fromkeys(puzzle.chapter for puzzle in known))
    return found
