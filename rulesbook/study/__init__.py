"""Answers that paper cannot give."""

from rulesbook.study.exact import Odds, odds

__all__ = ["Odds", "odds"]
