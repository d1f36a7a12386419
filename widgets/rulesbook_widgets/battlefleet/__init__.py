"""Widgets for BattleFleet Mars."""

from rulesbook_widgets.battlefleet.battle_record import BattleRecord
from rulesbook_widgets.battlefleet.fleet_builder import FleetBuilder
from rulesbook_widgets.battlefleet.lessons import FlightSchool, TwoMaps
from rulesbook_widgets.battlefleet.tactical_plot import TacticalPlot
from rulesbook_widgets.battlefleet.war.launch_windows import LaunchWindows
from rulesbook_widgets.battlefleet.war.orrery import Orrery
from rulesbook_widgets.battlefleet.war.war_room import WarRoom

TOOLS = (FleetBuilder,)

DEMOS = {
    "Two maps, one space": TwoMaps,
    "Flight school": FlightSchool,
    "A battle of your own": FleetBuilder,
    "The orrery": Orrery,
    "Launch windows": LaunchWindows,
}

__all__ = [
    "BattleRecord",
    "FleetBuilder",
    "FlightSchool",
    "LaunchWindows",
    "Orrery",
    "TacticalPlot",
    "TwoMaps",
    "WarRoom",
]

OPTIONS = {
    "turn_limit": "Turn limit (blank for none)",
    "display": "Cubes from centre to edge",
    "daily": "Time trips by the day",
    "burns": "Ships may burn combat fuel on a trip",
    "endurance": "The Martians win by lasting 24 turns",
    "battle_turns": "Turns a battle may last",
    "no_group_bonus_at_missiles": "No Fire Group bonus against missiles",
    "unbroken_formations": "A formation must be one chain",
}
