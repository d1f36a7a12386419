"""A referee's tools for BattleSpace: the shipyard, the voyage planner and the ledger."""

from rulesbook.battlespace.boards.aerobattle import fighter_sheet
from rulesbook_widgets.battlespace.operations.ledger_book import LedgerBook
from rulesbook_widgets.battlespace.operations.planner import VoyagePlanner, transit_chart
from rulesbook_widgets.battlespace.operations.shipyard import ShipDesigner

__all__ = ["LedgerBook", "ShipDesigner", "VoyagePlanner", "fighter_sheet", "transit_chart"]
