"""The results of many games."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from html import escape
from math import sqrt
from numbers import Integral, Number
from os import PathLike
from statistics import NormalDist
from typing import TYPE_CHECKING, Any, NamedTuple

from rulesbook.core.errors import BadInput, true_or_false, unknown
from rulesbook.core.files import write_file
from rulesbook.core.game import Game
from rulesbook.core.markup import LEFT, bar, html_table
from rulesbook.core.plain_data import to_data
from rulesbook.core.sheets.csv_text import guarded
from rulesbook.study.plan import Plan, Row, marked_sources, player_name

if TYPE_CHECKING:
    import pandas as pd

CONFIDENCE = 0.95
Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


class Share(NamedTuple):
    """How many `times` something happened, out of how many `trials`."""

    times: int
    trials: int

    @property
    def rate(self) -> float:
        return self.times / self.trials if self.trials else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the true rate. Unlike rate ± error, it stays honest at 0% and 100%."""
        if not self.trials:
            return 0.0, 1.0
        centre = self.times + Z**2 / 2
        spread = Z * sqrt(self.times * (1 - self.rate) + Z**2 / 4)
        low, high = ((centre + sign * spread) / (self.trials + Z**2) for sign in (-1, 1))
        return (low if self.times else 0.0), (high if self.times < self.trials else 1.0)

    def __repr__(self) -> str:
        low, high = self.interval
        return f"{self.rate:.0%} ({low:.0%} to {high:.0%})"


def save_frame(rows: pd.DataFrame, path: str | PathLike[str], replace: bool) -> None:
    """Write CSV in which no text can pass for a spreadsheet's formula."""

    def safe(value: object) -> object:
        return value if isinstance(value, Number) else guarded(str(value))

    text = rows.map(safe, na_action="ignore").rename(columns=safe).to_csv(index=False)
    write_file(path, text.encode(errors="replace"), replace=true_or_false("replace", replace))


class Study:
    """The games that `simulate` finished. `wins` and `players` are in the order of `sides`."""

    def __init__(self, plan: Plan, requested: int, rows: Iterable[Row]) -> None:
        first = plan.start(0)
        self._plan = plan
        self._rows = sorted(rows)
        self.game, self.seed = plan.game, plan.seed
        self.scenario = first.name if first.briefing else first.scenario
        self.sides, self.house = first.sides, first.house
        self.players = tuple(map(player_name, plan.players))
        self.requested = requested
        self.games = len(self._rows)
        self.wins = [sum(side in row.winners for row in self._rows) for side in self.sides]
        self.draws = sum(row.result == "draw" for row in self._rows)
        self.undecided = sum(row.result == "undecided" for row in self._rows)
        sources = marked_sources(plan.figures)
        self.unprinted = {source: sum(source in row.unprinted for row in self._rows) for source in sources}

    @property
    def interrupted(self) -> bool:
        return self.games < self.requested

    def share(self, side: str) -> Share:
        """How often `side` won, with its confidence interval."""
        if side not in self.sides:
            raise unknown("side", side, self.sides)
        return Share(self.wins[self.sides.index(side)], self.games)

    @cached_property
    def rows(self) -> pd.DataFrame:
        """A row a game."""
        import pandas as pd

        seats = {f"{side} player": player for side, player in zip(self.sides, self.players, strict=True)}
        records = [
            {
                "game": row.number,
                "seed": row.seed,
                **seats,
                "result": row.result,
                "winner": " and ".join(row.winners),
                "level": row.level,
                **{f"{side} score": score for side, score in row.scores},
                "stage": row.stage,
                "moves": row.moves,
                **{source: source in row.unprinted for source in self.unprinted},
            }
            for row in self._rows
        ]
        for record, row in zip(records, self._rows, strict=True):
            for name, value in row.measured:
                record[f"measured {name}" if name in record else name] = value
        columns = ["game", "seed", *seats, "result", "winner", "level", "stage", "moves", *self.unprinted]
        return pd.DataFrame(records, columns=None if records else columns)

    def save_rows(self, path: str | PathLike[str], replace: bool = False) -> None:
        """Write `rows` as CSV."""
        save_frame(self.rows, path, replace)

    def replay(self, row: Any) -> Game:
        """One of the games, played again in full. `row` is one of `rows`, or its `game` number."""
        number = getattr(row, "game", row)
        if not isinstance(number, Integral) or all(kept.number != number for kept in self._rows):
            raise BadInput(f"Give one of this study's rows, or its game number, not {row!r}.")
        game = self._plan.play(int(number))
        if getattr(row, "seed", game.seed) != game.seed:
            raise BadInput("That row is from another study: its seed differs.")
        game.study = True  # there is nothing left to cheat at
        return game

    def summary(self) -> dict[str, Any]:
        """The totals as plain data: what `rulesbook simulate --json` prints."""

        def interval(times: int) -> list[float]:
            return [round(bound, 4) for bound in Share(times, self.games).interval]

        return {
            "game": self.game,
            "scenario": self.scenario,
            "seed": self.seed,
            "options": {name: to_data(value) for name, value in self._plan.options.items()},
            "sides": list(self.sides),
            "players": list(self.players),
            "games": self.games,
            "wins": list(self.wins),
            "draws": self.draws,
            "undecided": self.undecided,
            "confidence": CONFIDENCE,
            "intervals": {
                "wins": [interval(wins) for wins in self.wins],
                "draws": interval(self.draws),
                "undecided": interval(self.undecided),
            },
            "games_on_house_figures": self.unprinted["house"],
            "games_on_borrowed_figures": self.unprinted["borrowed"],
            "replaced_figures": len(self._plan.figures.cells),
            "house_rules": to_data(self.house),
            "games_on_variant_figures": self.unprinted.get("variant", 0),
            "requested": self.requested,
            "interrupted": self.interrupted,
        }

    def heading(self, unit: str = "game") -> str:
        options = "".join(f", {name}={value}" for name, value in self._plan.options.items())
        games = f"1 {unit}" if self.games == 1 else f"{self.games:,} {unit}s"
        stopped = f" (interrupted; {self.requested:,} were asked for)" if self.interrupted else ""
        return f"{self.game}, {self.scenario}{options}: {games} from seed {self.seed}{stopped}"

    def results(self) -> list[tuple[str, Callable[[Row], bool]]]:
        """What is counted, and how to tell it from a game's row."""

        def won_by(side: str) -> Callable[[Row], bool]:
            return lambda row: side in row.winners

        wins = [(f"Wins for {side} ({by})", won_by(side)) for side, by in zip(self.sides, self.players, strict=True)]
        return [
            *wins,
            ("Draws", lambda row: row.result == "draw"),
            ("Undecided", lambda row: row.result == "undecided"),
        ]

    def _lines(self) -> list[tuple[str, Share]]:
        return [(name, Share(sum(map(happened, self._rows)), self.games)) for name, happened in self.results()]

    def source_notes(self) -> list[str]:
        counts = {it: "at least " * (it == "variant") + f"{count:,}" for it, count in self.unprinted.items() if count}
        notes = [f"{source.title()} figures took part in {count} of the games." for source, count in counts.items()]
        if replaced := len(self._plan.figures.cells):
            notes.append(f"Figures put in place of the shipped ones: {replaced:,}.")
        return notes

    def _notes(self) -> list[str]:
        ranges = f"The ranges are {CONFIDENCE:.0%} confidence intervals. Other players would get other results."
        house = [f"House rules are in force: {self.house.name}."] if self.house else []
        return [ranges, *house, *self.source_notes()]

    def __repr__(self) -> str:
        width = max(len(name) for name, _ in self._lines())
        lines = [f"  {name:{width}}  {share.times:>7,}  {share}" for name, share in self._lines()]
        return "\n".join([self.heading(), *lines, *self._notes()])

    def _repr_html_(self) -> str:
        rows = ((name, f"{share.times:,}", share, bar(share.rate)) for name, share in self._lines())
        table = html_table((), rows, (LEFT, "", "", ""))
        return f"<b>{escape(self.heading())}</b>{table}<small>{escape(' '.join(self._notes()))}</small>"
