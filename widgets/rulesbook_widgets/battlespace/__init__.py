"""Widgets for BattleSpace."""

from collections.abc import Callable

from rulesbook.battlespace.boards.sheet import sheet
from rulesbook_widgets.battlespace.battle_map import BattleMap, RecordSheet
from rulesbook_widgets.battlespace.builder import BattleBuilder
from rulesbook_widgets.battlespace.gunnery import BayPicker, DamageLab, ToHitExplorer
from rulesbook_widgets.battlespace.operations import LedgerBook, ShipDesigner, VoyagePlanner
from rulesbook_widgets.battlespace.plotter import ArcExplorer, MovePlotter
from rulesbook_widgets.exhibit import Exhibit

TOOLS = (ShipDesigner, LedgerBook, BattleBuilder)

DEMOS: dict[str, Callable[[], Exhibit]] = {
    "Move plotter": MovePlotter,
    "Re-entry practice": lambda: MovePlotter("Leopard", 2, gravity=1),
    "Arcs and range bands": ArcExplorer,
    "To-hit explorer": ToHitExplorer,
    "Bay picker": BayPicker,
    "Damage and record sheets": DamageLab,
    "A battle of your own": BattleBuilder,
    "Ship designer": ShipDesigner,
    "Voyage planner": VoyagePlanner,
    "Repair and maintenance ledger": LedgerBook,
}

__all__ = [
    "ArcExplorer",
    "BattleBuilder",
    "BattleMap",
    "BayPicker",
    "DamageLab",
    "LedgerBook",
    "MovePlotter",
    "RecordSheet",
    "ShipDesigner",
    "ToHitExplorer",
    "VoyagePlanner",
    "sheet",
]

OPTIONS = {
    "turn_limit": "Turn limit (blank for the usual)",
    "stored_thrust": "Thrust can be stored",
    "separate_facing": "Facing apart from heading",
    "debris": "Wrecks leave debris",
    "fuel": "Thrust in space burns fuel",
    "bombardment": "Orbital bombardment",
    "annihilation": "Clans use every fighter",
    "no_capital_fire_at_small_craft": "No capital missiles at small craft",
    "lone_fighters_fire": "A lone loose fighter may fire",
    "overthrust_rolls": "Overthrust needs a Control Roll",
    "melee_may_win": "A Clan can win after a grand melee",
}
