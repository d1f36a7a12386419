"""BattleSpace. Each rule is a plain function here; the game loop calls these same ones."""

from rulesbook.battlespace import aerobattle, construction, operations
from rulesbook.battlespace.aerobattle.rules import AEROBATTLE
from rulesbook.battlespace.battle.boarding import Board, CounterBoard, Surrender
from rulesbook.battlespace.battle.control import control_number, margin_of_failure, reentry_number
from rulesbook.battlespace.battle.declaring import Aim, CeaseFire, DeclareInstead, FireAt, OpenMelee, Strafe
from rulesbook.battlespace.battle.ending import FightOn
from rulesbook.battlespace.battle.escape import AbandonShip, escape_flight
from rulesbook.battlespace.battle.falling import FallTo, LetFall
from rulesbook.battlespace.battle.ground import (
    LaunchAlamo,
    blast_damage,
    bombard,
    ground_damage,
    nuclear_blast,
    return_fire,
    return_fire_number,
    sds_base,
)
from rulesbook.battlespace.battle.gunnery import (
    fighter_damage,
    fighter_hits,
    fighters_firing,
    is_within_heat,
    to_hit,
    total_heat,
)
from rulesbook.battlespace.battle.initiative import RollInitiative, initiative_order, nominations
from rulesbook.battlespace.battle.maneuvers import asteroid_damage, turning_cost
from rulesbook.battlespace.battle.marines import boarding_column, boarding_round, marine_points
from rulesbook.battlespace.battle.move_orders import (
    ChangeFormation,
    ChangeHeading,
    EndMove,
    Evade,
    Fly,
    Forward,
    RollOver,
    SpeedUpAfterwards,
    Thrust,
    Turn,
)
from rulesbook.battlespace.battle.movement_phase import MoveInstead
from rulesbook.battlespace.battle.planet import escape_thrust, kph, safe_velocity, velocity_gained
from rulesbook.battlespace.battle.rare_moves import Announce, Hover, PowerUp, SpendStored, StoreThrust
from rulesbook.battlespace.battle.resolving import TakeOn, TakeOnThickerArmor
from rulesbook.battlespace.battle.sight import arcs_at, facings_struck, range_band, range_through_air
from rulesbook.battlespace.battle.state import Goal
from rulesbook.battlespace.battle.troops import Drop, landing_number, touch_down
from rulesbook.battlespace.craft.craft import Craft, armor_rows, station_keeping_lost
from rulesbook.battlespace.craft.damage import critical_column, fuel_explodes, mark_critical, settle, take_damage
from rulesbook.battlespace.craft.design import Bay, Crew, Design, Hold
from rulesbook.battlespace.craft.effects import effects
from rulesbook.battlespace.craft.grid import column_name, damage_groups
from rulesbook.battlespace.craft.roster import craft as new_craft
from rulesbook.battlespace.craft.roster import design, roster
from rulesbook.battlespace.lone_flight import trial_flight
from rulesbook.battlespace.rules import BATTLE
from rulesbook.battlespace.scenarios.joining import with_craft
from rulesbook.battlespace.scenarios.setup import scenario, unit
from rulesbook.core import Title

TITLE = Title("battlespace", "BattleSpace", "FASA Corporation", (BATTLE, AEROBATTLE))
