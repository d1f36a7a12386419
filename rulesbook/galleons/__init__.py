"""Sky Galleons of Mars. Each rule is a plain function here; the game loop calls these same ones."""

from rulesbook.core import Title
from rulesbook.galleons.altitudes import ALTITUDES
from rulesbook.galleons.battle.allowances import (
    evasion_cost,
    hexes_after_climbing,
    kite_allowance,
    tow_drag,
    towing_speed,
)
from rulesbook.galleons.battle.aspects import bears, berths
from rulesbook.galleons.battle.boarding import Board, EndBoarding
from rulesbook.galleons.battle.bombing import Drop, drop, drop_modifiers
from rulesbook.galleons.battle.casualties import MarkOff
from rulesbook.galleons.battle.charts import chart
from rulesbook.galleons.battle.commissioning import battery, party, ship
from rulesbook.galleons.battle.contact import (
    collision_hits,
    collision_number,
    grapple_dice,
    ram_number,
    torpedo_number,
)
from rulesbook.galleons.battle.crossing import SendAcross, crossing_limit, men_across
from rulesbook.galleons.battle.deployment import Deploy, Place, Prepare, RollWind
from rulesbook.galleons.battle.firing import Broadside, CeaseFire, Fire
from rulesbook.galleons.battle.gunnery import (
    after_armour,
    after_passing_through,
    aim,
    can_fire,
    dice_thrown,
    save_number,
    whole_hits,
)
from rulesbook.galleons.battle.initiative import Attend, CastOff, Declare, MoveFirst, Ready, ShiftGun
from rulesbook.galleons.battle.landing import PickUp, PutAshore
from rulesbook.galleons.battle.line_of_sight import hexes_between, is_blocked
from rulesbook.galleons.battle.melee import kill_number, kills
from rulesbook.galleons.battle.mines import CutMines, SetDrogues, SetMines
from rulesbook.galleons.battle.movement import Move, NextShip, TakeBerth, Tow
from rulesbook.galleons.battle.parties import Disband, FormParty, JoinParty, Reassign, TakeWing, muster
from rulesbook.galleons.battle.plotting import Plot, plot_limit
from rulesbook.galleons.battle.prizes import Recall, Scuttle
from rulesbook.galleons.battle.proving import proving_ground, shot_effect, upset
from rulesbook.galleons.battle.reinforcements import Reinforce
from rulesbook.galleons.battle.rules import BATTLE
from rulesbook.galleons.battle.scenarios import thieves_fall_out
from rulesbook.galleons.battle.setup import Vessel, engagement, position
from rulesbook.galleons.battle.signals import Signal, fits_one_hoist
from rulesbook.galleons.battle.staging import all_round, armed, unarmed
from rulesbook.galleons.battle.threats import Charge, Evade
from rulesbook.galleons.battle.trim import hull_bonus, recovery_faces, trim_modifiers
from rulesbook.galleons.campaign.atlas import atlas, days_between, in_a_day
from rulesbook.galleons.campaign.dockyard import Commission, Refit, Repair, Retire
from rulesbook.galleons.campaign.encounters import has_encounter, types_met
from rulesbook.galleons.campaign.experience import quality_after
from rulesbook.galleons.campaign.marching import March
from rulesbook.galleons.campaign.money import (
    auction_price,
    captains_share,
    cargo_value,
    hull_repair_cost,
    repair_bill,
    replacement_cost,
)
from rulesbook.galleons.campaign.port import Auction
from rulesbook.galleons.campaign.rules import CAMPAIGN
from rulesbook.galleons.campaign.state import CampaignSetup, Midway
from rulesbook.galleons.campaign.trek import trek_losses, trek_week
from rulesbook.galleons.campaign.voyage import Patrol, Sail
from rulesbook.galleons.weapons import next_shot, rate_of_fire
from rulesbook.galleons.yard.classes import stock
from rulesbook.galleons.yard.design import Design, Mount
from rulesbook.galleons.yard.faults import faults
from rulesbook.galleons.yard.files import load_design, save_design
from rulesbook.galleons.yard.rating import (
    bill,
    crew_rows,
    eased_speed,
    rate,
    rated_speed,
    side_weights,
    unrounded_speed,
)

TITLE = Title("galleons", "Sky Galleons of Mars", "Game Designers' Workshop (GDW)", (BATTLE, CAMPAIGN))
