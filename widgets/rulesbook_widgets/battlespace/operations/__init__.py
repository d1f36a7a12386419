"""A referee's tools for BattleSpace: the shipyard, the voyage planner, the ledger and AeroBattle's board."""

from rulesbook_widgets.battlespace.operations.aero_map import AeroMap
from rulesbook_widgets.battlespace.operations.aero_sheet import fighter_sheet
from rulesbook_widgets.battlespace.operations.ledger_book import LedgerBook
from rulesbook_widgets.battlespace.operations.planner import VoyagePlanner, transit_chart
from rulesbook_widgets.battlespace.operations.shipyard import ShipDesigner

__all__ = ["AeroMap", "LedgerBook", "ShipDesigner", "VoyagePlanner", "fighter_sheet", "transit_chart"]
