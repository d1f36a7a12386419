"""What a review found, and how it reads."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from typing import overload

from rulesbook.core import Action, counted
from rulesbook.core.game import Game
from rulesbook.core.markup import LEFT, html_table

FEWEST, MOST = 3, 5
CAVEAT = "These are estimates: an imagined game is played a little way on, and then judged by rule of thumb."
_MOST_TOLD = 3
_SIZES = (0.15, "A blunder"), (0.05, "A mistake"), (0, "A slip")


@dataclass(frozen=True)
class Mistake:
    """A decision at which another order did clearly better.

    `gains` has how much better it did in each imagined game, on the judgement's scale from 0 for lost to 1 for won.
    That is no chance of winning.
    """

    move: int  # how many actions came before it
    stage: str
    given: Action
    later: tuple[Action, ...]  # the orders that followed it at once, if they are judged with it
    better: Action
    reason: str
    gains: tuple[float, ...]
    _position: Game = field(compare=False)

    def position(self) -> Game:
        """A copy of the game as it then stood, to play on from."""
        return self._position.copy()

    @property
    def ordered(self) -> str:
        """What the player ordered, in words."""
        orders = [self.given, *self.later]
        more = f"; and {len(orders) - _MOST_TOLD} more" * (len(orders) > _MOST_TOLD)
        return "; ".join(map(str, orders[:_MOST_TOLD])) + more

    @property
    def advised(self) -> str:
        return f"{self.better}, to begin with" if self.later else str(self.better)

    @property
    def cost(self) -> float:
        return sum(self.gains) / len(self.gains)

    @property
    def size(self) -> str:
        return next(word for least, word in _SIZES if self.cost >= least)

    @property
    def evidence(self) -> str:
        if len(set(self.gains)) == 1:
            return "It did better than yours in every imagined game."
        better, worse = sum(gain > 0 for gain in self.gains), sum(gain < 0 for gain in self.gains)
        told = (
            f"It did better than yours in {better} of {len(self.gains)} imagined games, and worse in {worse or 'none'}"
        )
        if 2 * worse <= better:
            return f"{told}."
        won, lost = sum(gain for gain in self.gains if gain > 0), -sum(gain for gain in self.gains if gain < 0)
        return f"{told}, but it gained {won / lost:.1f} times as much as it lost."

    def __repr__(self) -> str:
        orders = f"  You ordered: {self.ordered}\n  Better: {self.advised}"
        return f"{self.stage}. {self.size}.\n{orders}\n  {self.reason} {self.evidence}"


@dataclass(frozen=True)
class Review(Sequence[Mistake]):
    """A side's mistakes, the worst first. Of its `decisions`, `examined` were looked at."""

    side: str
    mistakes: tuple[Mistake, ...]
    decisions: int
    examined: int
    limits: tuple[str, ...] = ()  # what could not be judged

    def __len__(self) -> int:
        return len(self.mistakes)

    @overload
    def __getitem__(self, index: int) -> Mistake: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Mistake]: ...
    def __getitem__(self, index: int | slice) -> Mistake | Sequence[Mistake]:
        return self.mistakes[index]

    @property
    def summary(self) -> str:
        among = f"{counted(self.decisions, 'decision')} by {self.side}"
        if self.examined < self.decisions:
            among = f"a sample of {self.examined} of the {among}"
        if not self.decisions:
            told = f"{self.side} made no decision that can be reviewed."
        elif not self.mistakes:
            told = f"The coach found no clear mistake in {among}."
        elif len(self) < FEWEST:
            told = f"The coach found only {counted(len(self), 'clear mistake')} in {among}."
        else:
            told = f"These are the {len(self)} costliest mistakes found in {among}."
        return " ".join([told, *self.limits])

    def __repr__(self) -> str:
        listed = [f"{place}. {mistake!r}" for place, mistake in enumerate(self, 1)]
        return "\n\n".join([self.summary, *listed, *[CAVEAT] * bool(listed)])

    def _repr_html_(self) -> str:
        told = f"<p>{escape(self.summary)}</p>"
        if not self.mistakes:
            return told
        rows = [(it.stage, it.size, it.ordered, it.advised, f"{it.reason} {it.evidence}") for it in self]
        table = html_table(("When", "", "You ordered", "Better", "Why"), rows, LEFT)
        return f"{told}{table}<p><small>{CAVEAT}</small></p>"
