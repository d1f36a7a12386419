"""Building DropShips, JumpShips, WarShips and stations, and converting AeroTech craft."""

from rulesbook.battlespace.construction import formulas
from rulesbook.battlespace.construction.blueprint import Blueprint, Component, Supplied
from rulesbook.battlespace.construction.conversion import (
    aerotech_points,
    convert,
    converted_armor,
    converted_range,
    fighter_unit,
)
from rulesbook.battlespace.construction.costs import (
    MissingFigures,
    cost,
    fighter_maintenance,
    maintenance_values,
    printed_maintenance,
)
from rulesbook.battlespace.construction.examples import BLUEPRINTS, CARRIER, HUNTER, blueprint_of
from rulesbook.battlespace.construction.files import load_blueprint
from rulesbook.battlespace.construction.inspection import build, cautions, faults
from rulesbook.battlespace.construction.megamek import load_blk
from rulesbook.battlespace.construction.weapons import Armament, both_sides, weapon, weapon_bays
