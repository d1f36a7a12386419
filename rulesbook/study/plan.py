"""What a study plays, and the row that each game leaves."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from rulesbook import catalog
from rulesbook.core.errors import BadInput, RulesbookError
from rulesbook.core.figures import STAND_INS, UNPRINTED, Figures, Source, using
from rulesbook.core.game import Game
from rulesbook.core.house_rules import HouseRules
from rulesbook.core.players import play_out
from rulesbook.core.rules import Opponent

MOVE_LIMIT = 50_000

Player = str | Opponent
Measure = Callable[[Game], Mapping[str, Any]]


class Row(NamedTuple):
    """One game of a study. Only this comes back from a worker."""

    number: int
    seed: int
    result: str  # "win", "draw" or "undecided"
    winners: tuple[str, ...]
    level: str
    scores: tuple[tuple[str, float], ...]
    stage: str
    moves: int
    unprinted: tuple[Source, ...]
    measured: tuple[tuple[str, Any], ...]


def player_name(player: Player) -> str:
    return player if isinstance(player, str) else getattr(player, "__name__", type(player).__name__)


def marked_sources(figures: Figures) -> tuple[Source, ...]:
    """Those that a study with these figures counts."""
    return UNPRINTED if figures.variants else STAND_INS


def _unprinted(game: Game) -> tuple[Source, ...]:
    """Which of them the logged results rest on. Figures that a player merely read do not count."""
    sources, found = marked_sources(game.figures), set[Source]()
    for moment in game.now.history():
        for event in moment.events:
            found.update(event.unprinted)
        if len(found) == len(sources):
            break
    return tuple(source for source in sources if source in found)


@dataclass(frozen=True)
class Plan:
    """Everything that a game depends on besides its number, so that any worker plays it alike."""

    game: str
    scenario: object
    players: tuple[Player, ...]
    seed: int
    figures: Figures
    options: Mapping[str, Any]
    move_limit: int = MOVE_LIMIT
    measure: Measure | None = None
    house: HouseRules | None = None  # `figures` has its cells already

    def seed_of(self, number: int) -> int:
        """Studies with neighbouring seeds share no games. 40 bits survive a spreadsheet."""
        return Random(f"{self.seed} {number}").getrandbits(40)

    def start(self, number: int) -> Game:
        start = self.game, self.scenario, self.seed_of(number)
        return catalog.new_game(*start, figures=self.figures, house=self.house, **self.options)

    def play(self, number: int) -> Game:
        game = self.start(number)
        which = f"Game {number} (seed {game.seed})"
        try:
            return play_out(game, *self.players, move_limit=self.move_limit)
        except RulesbookError as error:
            player = player_name(self.players[game.sides.index(game.to_act or game.sides[0])])
            raise BadInput(f"{which} stopped at {game.stage}, with {player} to act. {error}") from None
        except Exception as error:
            error.add_note(f"{which} stopped at {game.stage}.")
            raise

    def row(self, number: int) -> Row:
        game = self.play(number)
        with using(self.figures):
            measured = self.measure(game) if self.measure else {}
        if not isinstance(measured, Mapping):
            raise BadInput(f'measure must return a dict of columns, such as {{"turns": 7}}, not {measured!r}.')
        record = game.stage, len(game.now.history()) - 1, _unprinted(game), tuple(measured.items())
        outcome = game.outcome
        if outcome is None or not outcome.decided:
            return Row(number, game.seed, "undecided", (), "", (), *record)
        result = "win" if outcome.winners else "draw"
        return Row(number, game.seed, result, outcome.winners, outcome.level, outcome.scores, *record)


class PairedRow(NamedTuple):
    number: int
    house: Row
    versus: Row


class Pair(NamedTuple):
    """Two plans with one seed. A worker plays both games of a number, so an interrupt leaves only whole pairs."""

    house: Plan
    versus: Plan

    def row(self, number: int) -> PairedRow:
        return PairedRow(number, self.house.row(number), self.versus.row(number))
