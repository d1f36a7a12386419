"""Widgets for BattleFleet Mars."""

from rulesbook_widgets.battlefleet.battle_record import BattleRecord
from rulesbook_widgets.battlefleet.tactical_board import TacticalPlot

BOARDS = {"tactical": TacticalPlot}

__all__ = ["BattleRecord", "TacticalPlot"]
