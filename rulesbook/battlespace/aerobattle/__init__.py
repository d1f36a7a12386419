"""AeroBattle: single fighters, against each other in space or at low altitude, and against the ground."""

from rulesbook.battlespace.aerobattle.burning import Burn, Coast, Evade
from rulesbook.battlespace.aerobattle.damage import ejection_injury, take_hit
from rulesbook.battlespace.aerobattle.declaring import (
    Eject,
    HoldFire,
    Shoot,
)
from rulesbook.battlespace.aerobattle.fighter import (
    armor_locations,
    armor_points,
    bomb_capacity,
    bomb_penalty,
    mounts,
    rescale,
)
from rulesbook.battlespace.aerobattle.flight import airspeed, altitude_cost, straight_hexes
from rulesbook.battlespace.aerobattle.ground import (
    altitude_range,
    blast,
    ground_to_hit,
    return_to_hit,
    return_weapons,
    ripple_lengths,
    scatter,
)
from rulesbook.battlespace.aerobattle.gunnery import air_to_hit, angle_of_attack, minimum_range, mounts_bearing
from rulesbook.battlespace.aerobattle.mapboard import Mapboard, attack_line, dead_zone, noe_level
from rulesbook.battlespace.aerobattle.moving import BreakOff, FlyOn, FlyTo, Stall, WingmanFirst
from rulesbook.battlespace.aerobattle.raiding import (
    Designate,
    DiveBomb,
    PassOver,
    ReturnFire,
    RippleBomb,
    Strafe,
    Strike,
)
from rulesbook.battlespace.aerobattle.rules import AEROBATTLE, Scramble
from rulesbook.battlespace.aerobattle.state import air_battle, ground_unit, sortie

__all__ = [
    "AEROBATTLE",
    "BreakOff",
    "Burn",
    "Coast",
    "Designate",
    "DiveBomb",
    "Eject",
    "Evade",
    "FlyOn",
    "FlyTo",
    "HoldFire",
    "Mapboard",
    "PassOver",
    "ReturnFire",
    "RippleBomb",
    "Scramble",
    "Shoot",
    "Stall",
    "Strafe",
    "Strike",
    "WingmanFirst",
    "air_battle",
    "air_to_hit",
    "airspeed",
    "altitude_cost",
    "altitude_range",
    "angle_of_attack",
    "armor_locations",
    "armor_points",
    "attack_line",
    "blast",
    "bomb_capacity",
    "bomb_penalty",
    "dead_zone",
    "ejection_injury",
    "ground_to_hit",
    "ground_unit",
    "minimum_range",
    "mounts",
    "mounts_bearing",
    "noe_level",
    "rescale",
    "return_to_hit",
    "return_weapons",
    "ripple_lengths",
    "scatter",
    "sortie",
    "straight_hexes",
    "take_hit",
]
