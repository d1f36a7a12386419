"""Answers that paper cannot give."""

from rulesbook.study.exact import Odds, odds
from rulesbook.study.results import Share, Study
from rulesbook.study.simulation import simulate

__all__ = ["Odds", "Share", "Study", "odds", "simulate"]
