"""BattleFleet Mars. Each rule is a plain function here; the game loop calls these same ones."""

from rulesbook.battlefleet.sides import ARES, MARTIANS
from rulesbook.battlefleet.tactical.burning import Burn, EndBurns, burned, possible_burns
from rulesbook.battlefleet.tactical.combat import CeaseFire, Detonate, Fire
from rulesbook.battlefleet.tactical.damage import effect, take_hit
from rulesbook.battlefleet.tactical.deployment import AcceptDeployment, ChooseEntry, Place, arrival_turn
from rulesbook.battlefleet.tactical.formations import AcceptGroups, JoinGroup, fire_groups, formations
from rulesbook.battlefleet.tactical.lasers import fire_laser, firing_range, firing_strength
from rulesbook.battlefleet.tactical.missiles import Aim, Steer, can_reach, detonate, reach_centre
from rulesbook.battlefleet.tactical.recovery import fates, recover
from rulesbook.battlefleet.tactical.repair import Repair, RepairTheRest, repair_points, repaired
from rulesbook.battlefleet.tactical.rules import TACTICAL
from rulesbook.battlefleet.tactical.salvos import EndSalvos, Launch
from rulesbook.battlefleet.tactical.setup import Force, battle, position
from rulesbook.battlefleet.tactical.shifting import shifted
from rulesbook.battlefleet.tactical.ships import after_battle, cargo_capacity, missile, ship
from rulesbook.battlefleet.tactical.space import Vector, burn_components, burn_cost, distance_row, true_distance
from rulesbook.battlefleet.tactical.victory import awards, victory_level, victory_points
from rulesbook.battlefleet.tactical.withdrawal import Answer, AskLeave, EndWithdrawal, ProposeShift, Withdraw, is_clear
from rulesbook.core.rules import Title

TITLE = Title("battlefleet", "BattleFleet Mars", "Simulations Publications, Inc. (SPI)", (TACTICAL,))

__all__ = [
    "ARES",
    "MARTIANS",
    "TITLE",
    "AcceptDeployment",
    "AcceptGroups",
    "Aim",
    "Answer",
    "AskLeave",
    "Burn",
    "CeaseFire",
    "ChooseEntry",
    "Detonate",
    "EndBurns",
    "EndSalvos",
    "EndWithdrawal",
    "Fire",
    "Force",
    "JoinGroup",
    "Launch",
    "Place",
    "ProposeShift",
    "Repair",
    "RepairTheRest",
    "Steer",
    "Vector",
    "Withdraw",
    "after_battle",
    "arrival_turn",
    "awards",
    "battle",
    "burn_components",
    "burn_cost",
    "burned",
    "can_reach",
    "cargo_capacity",
    "detonate",
    "distance_row",
    "effect",
    "fates",
    "fire_groups",
    "fire_laser",
    "firing_range",
    "firing_strength",
    "formations",
    "is_clear",
    "missile",
    "position",
    "possible_burns",
    "reach_centre",
    "recover",
    "repair_points",
    "repaired",
    "shifted",
    "ship",
    "take_hit",
    "true_distance",
    "victory_level",
    "victory_points",
]
