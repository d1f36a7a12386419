"""Answers that paper cannot give: exact odds, and studies of many games."""

from rulesbook.study.battles import BattleOdds, battle_odds
from rulesbook.study.chains import repeat
from rulesbook.study.exact import Odds, odds
from rulesbook.study.results import Share, Study
from rulesbook.study.simulation import simulate

__all__ = ["BattleOdds", "Odds", "Share", "Study", "battle_odds", "odds", "repeat", "simulate"]
