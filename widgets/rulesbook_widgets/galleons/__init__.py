"""Widgets for Sky Galleons of Mars."""

from functools import partial

from rulesbook_widgets.galleons.battle_map import BattleMap
from rulesbook_widgets.galleons.builder import ScenarioBuilder
from rulesbook_widgets.galleons.campaign_map import CampaignMap
from rulesbook_widgets.galleons.gunnery_explorer import GunneryExplorer
from rulesbook_widgets.galleons.sheet import ShipSheet
from rulesbook_widgets.galleons.shipyard import Shipyard

TOOLS = (Shipyard, ScenarioBuilder)
DEMOS = {
    "A battle of your own": ScenarioBuilder,
    "Shipyard": Shipyard,
    "Gunnery explorer": GunneryExplorer,
    "Ship record sheet": partial(ShipSheet, "Dauntless"),
    "The strategic map": CampaignMap,
}

__all__ = ["BattleMap", "CampaignMap", "GunneryExplorer", "ScenarioBuilder", "ShipSheet", "Shipyard"]

OPTIONS = {
    "turn_limit": "Turns a battle may last (blank for no limit)",
    "pick_casualties": "Pick each casualty yourself",
    "nonexploding_rounds": "Non-exploding rounds",
    "restricted_arcs": "Restricted arcs of fire",
    "weeks": "Weeks in the campaign",
    "goal": "Prize money that wins (in £; blank for none)",
    "strays_stay_level": "Stray shots keep to the target's level",
    "quick_recovery": "No stun if trim is recovered at once",
    "fires_do_not_add": "Fires do not add up",
    "drogues_hit_on_six": "Drogues hit only on a 6",
}
