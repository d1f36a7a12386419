"""Trying figures out before they are accepted. Each may be allowed by itself, and yet make a ship that cannot be
built or a scenario that cannot start."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from rulesbook.core.errors import RulesbookError
from rulesbook.core.figures import IN_FORCE, Cell, Figures, using
from rulesbook.core.game import Game
from rulesbook.core.players import play_out
from rulesbook.core.rules import Rules, Title
from rulesbook.core.tables import load_table

_MOVES = 40
_MOST_BLAMED = 25  # in one trial

Trial = Callable[[], object]


def _play(rules: Rules[Any, Any, Any], scenario: str) -> None:
    start = rules, scenario, rules.scenarios[scenario], rules.options_type()
    play_out(Game(*start, seed=1, script=None, study=False, figures=IN_FORCE.get()), move_limit=_MOVES)


def _trials(title: Title) -> Iterator[tuple[str, Trial]]:
    # For what no scenario is sure to reach in its first moves.
    if find_spec(module := f"rulesbook.{title.name}.trials"):
        yield "The game's ships and maps cannot be made with it", import_module(module).build_stock
    for rules in title.rules:
        for scenario in rules.scenarios:
            yield f"The scenario {scenario} cannot be played with it", partial(_play, rules, scenario)


def _failure(trial: Trial, cells: Sequence[Cell]) -> str:
    try:
        with using(Figures(cells)):
            trial()
    except RulesbookError as error:
        return f": {' '.join(str(error).split())}"
    except Exception as error:  # finding these is the trial's purpose
        return f": it is the wrong kind of figure for its place ({type(error).__name__}: {error})."
    return ""


def _culprit(trial: Trial, cells: list[Cell], failure: str) -> Cell:
    """Add `cells` one by one: the first with which the trial gives this failure. Found by halving."""
    return cells[bisect_left(range(1, len(cells)), True, key=lambda count: _failure(trial, cells[:count]) == failure)]


def unplayable(kept: Sequence[Cell], new: Sequence[Cell], title: Callable[[str], Title]) -> Iterator[tuple[Cell, str]]:
    """Each figure that breaks a game when `new` is added to `kept`, and how."""
    before, replaced = {cell.place: cell for cell in kept}, {cell.place for cell in new}
    everything = [*(cell for cell in kept if cell.place not in replaced), *new]
    for game in dict.fromkeys(cell.game for cell in new if before.get(cell.place) != cell):
        shipped = partial(load_table, game)
        cells = [c for c in everything if c.game == game and c.value != shipped(c.table).shipped[c.keys].value]
        for told, trial in _trials(title(game)):
            for _ in range(_MOST_BLAMED):
                if not cells or not (failure := _failure(trial, cells)):
                    break
                cells.remove(culprit := _culprit(trial, cells, failure))
                yield culprit, f"{culprit.value!r} does not work. {told}{failure}"
