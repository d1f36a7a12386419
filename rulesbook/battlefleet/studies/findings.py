"""A claim's answer under our figures and under other guesses: working it out, storing it and showing it."""

from __future__ import annotations

from dataclasses import dataclass
from html import escape
from pathlib import Path

from rulesbook.battlefleet.studies.claims import CLAIMS, Answer, Trial
from rulesbook.battlefleet.studies.variants import varied_figures
from rulesbook.core.errors import unknown
from rulesbook.core.figures import SHIPPED, using
from rulesbook.core.files import Format
from rulesbook.core.markup import html_table
from rulesbook.core.plain_data import from_data
from rulesbook.study.results import Share

FINDING = Format("Rulesbook finding", 1)
STORED = Path(__file__).parent / "results"


def _rate(value: float | Share) -> float:
    return value.rate if isinstance(value, Share) else value


@dataclass(frozen=True, repr=False)
class Finding:
    """`ours` is the answer with the shipped figures, by column and row; `varied` has one for each other guess."""

    name: str
    command: str
    games: int
    sample: list[int]
    ours: Answer
    varied: list[Answer]

    def spread(self, column: str, row: str) -> tuple[float, float]:
        """The lowest and highest answers among the other guesses."""
        rates = [_rate(answer[column][row]) for answer in self.varied or [self.ours]]
        return min(rates), max(rates)

    def lines(self, column: str) -> dict[str, dict[int, float]]:
        """A column whose rows are numbers, as three lines for a chart."""
        rows = self.ours[column]
        return {
            "our figures": {int(row): _rate(value) for row, value in rows.items()},
            "highest guess": {int(row): self.spread(column, row)[1] for row in rows},
            "lowest guess": {int(row): self.spread(column, row)[0] for row in rows},
        }

    def _worded(self, value: float | Share) -> str:
        if isinstance(value, Share):
            return str(value)
        if not CLAIMS[self.name].is_chance:
            return f"{value:.2f}"
        return ">99%" if 0.995 <= value < 1 else "<1%" if 0 < value <= 0.005 else f"{value:.0%}"

    def _table(self) -> list[list[str]]:
        header = [CLAIMS[self.name].rows]
        lines = {row: [row] for row in next(iter(self.ours.values()))}
        for column, rows in self.ours.items():
            header += [column, "other guesses"] if self.varied else [column]
            for row, value in rows.items():
                spread = " to ".join(dict.fromkeys(map(self._worded, self.spread(column, row))))
                lines[row] += [self._worded(value), spread] if self.varied else [self._worded(value)]
        return [header, *lines.values()]

    def _method(self) -> str:
        how = "Exact, with our house figures."
        if self.games:
            players = CLAIMS[self.name].players
            how = f"{self.games} games between {players} players, with our house figures; brackets are 95% intervals."
        if self.varied:
            each = f", {games_a_variant(self.games)} games each" if self.games else ""
            how += f" The other guesses are {len(self.varied)} sets of house figures{each}."
        return f"{how} To make this again:"

    def __repr__(self) -> str:
        return "\n".join([*map(" | ".join, self._table()), f"{self._method()} {self.command}"])

    def _repr_html_(self) -> str:
        header, *body = self._table()
        styles = ["opacity:.7;font-style:italic" if title == "other guesses" else "" for title in header]
        rows = ([text.replace(" ", "\N{NO-BREAK SPACE}") for text in row] for row in body)
        return f"{html_table(header, rows, styles)}<small>{self._method()} <code>{escape(self.command)}</code></small>"


def games_a_variant(games: int) -> int:
    return max(1, games // 4)


def _known(name: str) -> str:
    if name not in CLAIMS:
        raise unknown("finding", name, CLAIMS)
    return name


def finding(name: str) -> Finding:
    """A stored result. It shows the command that made it."""
    return from_data(Finding, FINDING.read(STORED / f"{_known(name)}.json"), "The finding")


def work_out(name: str, games: int | None = None, workers: int | None = None, progress: bool = False) -> Finding:
    """Answer a claim afresh, by default with as many games as the stored result has."""
    claim = CLAIMS[_known(name)]
    command = f"python -m rulesbook.study.designers {name}" + (f" --games {games}" if games and claim.games else "")
    trial = Trial(claim.games and (games or claim.games), workers, progress)
    with using(SHIPPED):
        ours = claim.answer(trial)
    varied = []
    for seed in range(claim.variants):
        with using(varied_figures(seed, claim.fit_fire_groups)):
            varied.append(claim.answer(Trial(games_a_variant(trial.games), workers, progress)))
    return Finding(name, command, trial.games, trial.sample, ours, varied)
