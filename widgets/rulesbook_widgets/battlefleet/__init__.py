"""Widgets for BattleFleet Mars."""

from rulesbook_widgets.battlefleet.battle_record import BattleRecord
from rulesbook_widgets.battlefleet.fleet_builder import FleetBuilder
from rulesbook_widgets.battlefleet.lessons import FlightSchool, TwoMaps
from rulesbook_widgets.battlefleet.tactical_board import TacticalPlot

BOARDS = {"tactical": TacticalPlot}

DEMOS = {"Two maps, one space": TwoMaps, "Flight school": FlightSchool, "A battle of your own": FleetBuilder}

__all__ = ["BattleRecord", "FleetBuilder", "FlightSchool", "TacticalPlot", "TwoMaps"]
