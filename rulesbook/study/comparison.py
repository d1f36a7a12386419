"""Two studies of one scenario on the same seeds, and how far they differ."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from html import escape
from math import ceil, sqrt
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple

from rulesbook.core.errors import unknown
from rulesbook.core.figures import STAND_INS
from rulesbook.core.markup import LEFT, Html, html_table
from rulesbook.study.plan import Pair, PairedRow, Row
from rulesbook.study.results import CONFIDENCE, Share, Study, Z, save_frame

if TYPE_CHECKING:
    import pandas as pd

SHIPPED_NAME = "As shipped"
_HALF = 100  # pixels from a plot's zero to its edge
_HALF_IN_TEXT = 10  # characters


class Difference(NamedTuple):
    """Of so many `pairs`, something happened in the first game alone `gained` times, and in the second `lost`."""

    gained: int
    lost: int
    pairs: int

    @property
    def rate(self) -> float:
        return (self.gained - self.lost) / self.pairs if self.pairs else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Bonett and Price's 95% interval for paired proportions (2012). It stays honest when few pairs differ."""
        gained, lost = ((count + 1) / (self.pairs + 2) for count in (self.gained, self.lost))
        spread = Z * sqrt((gained + lost - (gained - lost) ** 2) / (self.pairs + 2))
        return max(-1.0, gained - lost - spread), min(1.0, gained - lost + spread)

    @property
    def is_clear(self) -> bool:
        """Whether the interval leaves out 0."""
        low, high = self.interval
        return low > 0 or high < 0

    def __repr__(self) -> str:
        return "{} ({} to {})".format(*map(_points, (self.rate, *self.interval)))


def _points(share: float) -> str:
    """One that is near 0 keeps a decimal, so that it shows on which side it lies."""
    return f"{100 * share:+.{0 if abs(share) >= 0.01 else 1}f}" if share else "0"


class _Line(NamedTuple):
    name: str
    house: Share
    versus: Share
    difference: Difference


class Comparison:
    """What `compare` found. `house` and `versus` are the two studies, and a difference is the first less the second."""

    def __init__(self, pair: Pair, requested: int, rows: Iterable[PairedRow]) -> None:
        self._rows = sorted(rows)
        self.house = Study(pair.house, requested, (row.house for row in self._rows))
        self.versus = Study(pair.versus, requested, (row.versus for row in self._rows))
        first, second = (plan.house.name if plan.house else SHIPPED_NAME for plan in pair)
        self.names = first, f"{second} (2)" if second == first else second
        self._under = {cell for plan in pair for cell in plan.figures.cells if cell.source != "variant"}
        self.games, self.interrupted = self.house.games, self.house.interrupted

    def difference(self, side: str) -> Difference:
        """In how often `side` won."""
        if side not in self.house.sides:
            raise unknown("side", side, self.house.sides)
        return self._line("", lambda row: side in row.winners).difference

    def _line(self, name: str, happened: Callable[[Row], bool]) -> _Line:
        pairs = [(happened(row.house), happened(row.versus)) for row in self._rows]
        house, versus = (Share(sum(pair[place] for pair in pairs), self.games) for place in (0, 1))
        return _Line(
            name, house, versus, Difference(pairs.count((True, False)), pairs.count((False, True)), self.games)
        )

    def _lines(self) -> list[_Line]:
        return [self._line(name, happened) for name, happened in self.house.results()]

    @property
    def rows(self) -> pd.DataFrame:
        """Both studies' rows, with the set's name in the column `house rules`."""
        import pandas as pd

        studies = zip(self.names, (self.house, self.versus), strict=True)
        return pd.concat([study.rows.assign(**{"house rules": name}) for name, study in studies], ignore_index=True)

    def save_rows(self, path: str | PathLike[str], replace: bool = False) -> None:
        """Write `rows` as CSV."""
        save_frame(self.rows, path, replace)

    def summary(self) -> dict[str, Any]:
        """As plain data. The differences are in the order of the sides' wins, the draws and the undecided games."""
        differences = [
            {"of": name, **it._asdict(), "rate": round(it.rate, 4), "interval": [round(x, 4) for x in it.interval]}
            for name, _, _, it in self._lines()
        ]
        return {"house": self.house.summary(), "versus": self.versus.summary(), "differences": differences}

    def _heading(self) -> str:
        return f"“{self.names[0]}” against “{self.names[1]}” in {self.house.heading('pair')}"

    def _verdict(self) -> str:
        if clear := "; ".join(line.name for line in self._lines() if line.difference.is_clear):
            return f"Likely to be more than luck: {clear}."
        if self._rows and all(_course(row.house) == _course(row.versus) for row in self._rows):
            return "Each pair had the same result, scores and length. The changes may never come into play here."
        return "Luck alone could explain these differences."

    def _notes(self) -> list[str]:
        """A reader would take "house figures" for the house rules' own, so here they are stand-ins."""
        notes = [self._verdict(), f"Differences are in percentage points, with {CONFIDENCE:.0%} confidence intervals."]
        for name, study in zip(self.names, (self.house, self.versus), strict=True):
            if count := study.unprinted.get("variant"):  # the log does not name every table, so 0 would prove nothing
                notes.append(f"Variant figures took part in at least {count:,} of the games of “{name}”.")
        games = [game for row in self._rows for game in (row.house, row.versus)]
        if count := sum(any(source in STAND_INS for source in game.unprinted) for game in games):
            notes.append(f"Stand-ins for lost figures took part in {count:,} of the {len(games):,} games.")
        if self._under:
            notes.append(f"Figures of your own that lie under both sets: {len(self._under):,}.")
        return notes

    def _reach(self) -> float:
        """How far the plot runs each way, in whole tens of points."""
        return ceil(10 * max(abs(x) for line in self._lines() for x in line.difference.interval)) / 10

    def __repr__(self) -> str:
        lines, reach = self._lines(), self._reach()
        table = [
            ("", *self.names, "Difference", f"{-100 * reach:<+{_HALF_IN_TEXT}.0f}0{100 * reach:+{_HALF_IN_TEXT}.0f}")
        ]
        table += [(name, f"{a.rate:.0%}", f"{b.rate:.0%}", str(it), _typed(it, reach)) for name, a, b, it in lines]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        text = ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in table]
        return "\n".join([self._heading(), *text, *self._notes()])

    def _repr_html_(self) -> str:
        reach = self._reach()
        rows = [(name, f"{a.rate:.0%}", f"{b.rate:.0%}", it, _drawn(it, reach)) for name, a, b, it in self._lines()]
        cell = "padding:0 8px;text-align:right"
        styles = f"{cell};{LEFT}", cell, cell, f"{cell};white-space:nowrap", "padding:0"
        table = html_table(("", *self.names, "Difference", _scale(reach)), rows, styles)
        verdict, *notes = map(escape, self._notes())
        return f"<b>{escape(self._heading())}</b>{table}<div>{verdict}</div><small>{' '.join(notes)}</small>"


def _course(row: Row) -> Row:
    """How a game went, whatever figures it rested on."""
    return row._replace(unprinted=(), measured=())


def _typed(difference: Difference, reach: float) -> str:
    low, high, rate = (round(_HALF_IN_TEXT * (1 + x / reach)) for x in (*difference.interval, difference.rate))
    marks = dict.fromkeys(range(low, high + 1), "-") | {_HALF_IN_TEXT: "|", rate: "o"}
    return "".join(marks.get(place, " ") for place in range(2 * _HALF_IN_TEXT + 1))


def _strip(inside: str, label: str) -> Html:
    """One row of the plot, with 0 in the middle."""
    width = 2 * _HALF + 40
    box = f'width="{width}" height="26" viewBox="{-width / 2} -13 {width} 26" style="display:block"'
    return Html(f'<svg {box} fill="currentColor" role="img" aria-label="{label}">{inside}</svg>')


def _scale(reach: float) -> Html:
    ticks = {-_HALF: f"−{100 * reach:.0f}", 0: "0", _HALF: f"+{100 * reach:.0f}"}
    labels = (f'<text x="{x}" y="5" text-anchor="middle" font-size="11">{text}</text>' for x, text in ticks.items())
    return _strip("".join(labels), "Percentage points")


def _drawn(difference: Difference, reach: float) -> Html:
    low, high, rate = (round(_HALF * x / reach) for x in (*difference.interval, difference.rate))
    grid = f'<path d="M0 -13V13" stroke="currentColor"/><path d="M{-_HALF} -13V13M{_HALF} -13V13" stroke="#8886"/>'
    whisker = f'<path d="M{low} -5V5M{low} 0H{high}M{high} -5V5" stroke="#0072b2" stroke-width="2"/>'
    return _strip(f'{grid}{whisker}<circle cx="{rate}" r="4.5" fill="#0072b2"/>', str(difference))
