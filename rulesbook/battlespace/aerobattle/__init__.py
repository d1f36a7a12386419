"""AeroBattle: single fighters, against each other in space or at low altitude, and against the ground."""

from rulesbook.battlespace.aerobattle.air_attacks import DeclareFirst, Eject, HoldFire, Shoot
from rulesbook.battlespace.aerobattle.combat import ReturnFire
from rulesbook.battlespace.aerobattle.damage import take_hit
from rulesbook.battlespace.aerobattle.fighter import armor_locations, armor_points, bomb_capacity, rescale
from rulesbook.battlespace.aerobattle.flight import airspeed, straight_hexes
from rulesbook.battlespace.aerobattle.ground import altitude_range, blast, ground_to_hit, ripple_lengths, scatter
from rulesbook.battlespace.aerobattle.ground_attacks import Designate, DiveBomb, PassOver, RippleBomb, Strafe, Strike
from rulesbook.battlespace.aerobattle.gunnery import minimum_range
from rulesbook.battlespace.aerobattle.low_altitude import FlyOn, FlyTo, Stall
from rulesbook.battlespace.aerobattle.mapboard import Mapboard, dead_zone, noe_level
from rulesbook.battlespace.aerobattle.movement import BreakOff, Evade, WingmanFirst
from rulesbook.battlespace.aerobattle.rules import Scramble
from rulesbook.battlespace.aerobattle.setup import air_battle, ground_unit, sortie
from rulesbook.battlespace.aerobattle.space import Burn, Coast
from rulesbook.battlespace.aerobattle.weapon_hits import LoseMount
