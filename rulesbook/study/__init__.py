"""Answers that paper cannot give: exact odds, and studies of many games."""

from typing import Any

from rulesbook.study.chains import repeat
from rulesbook.study.comparison import Comparison, Difference
from rulesbook.study.exact import Odds, odds
from rulesbook.study.results import Share, Study
from rulesbook.study.simulation import compare, simulate

__all__ = [
    "BattleOdds",
    "Comparison",
    "Difference",
    "Odds",
    "Share",
    "Study",
    "battle_odds",
    "compare",
    "odds",
    "repeat",
    "simulate",
]


def __getattr__(name: str) -> Any:
    """Two of the manual's names belong to one game. Its studies import this package, so they are fetched late."""
    if name not in ("BattleOdds", "battle_odds"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from rulesbook.battlefleet.studies import battles

    return getattr(battles, name)
