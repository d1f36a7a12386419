"""BattleFleet Mars. Each rule is a plain function here; the game loop calls these same ones."""

from rulesbook.battlefleet.drills import bidding, coast_to
from rulesbook.battlefleet.sides import ARES, MARTIANS
from rulesbook.battlefleet.strategic import physics
from rulesbook.battlefleet.strategic.abstract_battle import SpreadLosses, TakeLoss
from rulesbook.battlefleet.strategic.agents import Debark, Embark
from rulesbook.battlefleet.strategic.allocation import EndOrders, Regroup, Send
from rulesbook.battlefleet.strategic.bids import Declare, Spend
from rulesbook.battlefleet.strategic.combat import (
    Clash,
    combat_column,
    combat_round,
    counted_bases,
    fight,
    itemized_strength,
    percentage,
    percentage_loss,
    spread_losses,
    total_strength,
)
from rulesbook.battlefleet.strategic.contact import Retreat, Stand, Surrender
from rulesbook.battlefleet.strategic.economy import can_open_yards, income, on_line, production_capacity, stock_after
from rulesbook.battlefleet.strategic.logistics import AssignCatapult, Build, EndLogistics, Service, SiteBase
from rulesbook.battlefleet.strategic.morale import (
    battle_swing,
    belt_swing,
    breach_swing,
    capture_swing,
    earth_drift,
    morale_after,
    morale_swing,
    net,
    political_points,
)
from rulesbook.battlefleet.strategic.opening import AcceptSetup, Defect, Dispatch, Post
from rulesbook.battlefleet.strategic.political_rolls import (
    assassination_roll,
    morale_roll,
    negotiation_roll,
    revolt_roll,
    sabotage_roll,
    truce_roll,
)
from rulesbook.battlefleet.strategic.politics import Assassinate
from rulesbook.battlefleet.strategic.rules import STRATEGIC
from rulesbook.battlefleet.strategic.sequence import Begin
from rulesbook.battlefleet.strategic.setup import in_transit, war_position
from rulesbook.battlefleet.strategic.supply import Load, Transfer
from rulesbook.battlefleet.strategic.tactical_battle import HandOver, copied_from
from rulesbook.battlefleet.strategic.trips import (
    Course,
    change_course,
    month_mark,
    readings,
    timed_trip,
    trip,
    turns_for,
)
from rulesbook.battlefleet.strategic.truces import AcceptTruce, BreakTruce, ChooseSite, KeepTruce, talks_begin
from rulesbook.battlefleet.strategic.units import COUNTERS, fleet, unit
from rulesbook.battlefleet.strategic.worlds import (
    ASTEROIDS,
    WORLDS,
    date_of,
    days_between_positions,
    distance_between,
    planetary_position,
)
from rulesbook.battlefleet.tactical.burning import Burn, EndBurns, burned, possible_burns
from rulesbook.battlefleet.tactical.combat import CeaseFire
from rulesbook.battlefleet.tactical.damage import effect, take_hit
from rulesbook.battlefleet.tactical.deployment import AcceptDeployment, ChooseEntry, Place, arrival_turn
from rulesbook.battlefleet.tactical.formations import AcceptGroups, JoinGroup, fire_groups, formations
from rulesbook.battlefleet.tactical.lasers import Fire, fire_laser, firing_range, firing_strength
from rulesbook.battlefleet.tactical.missiles import Aim, Detonate, Steer, can_reach, detonate, reach_centre
from rulesbook.battlefleet.tactical.recovery import fates, recover
from rulesbook.battlefleet.tactical.repair import Repair, RepairTheRest, repair_points, repaired
from rulesbook.battlefleet.tactical.rules import TACTICAL
from rulesbook.battlefleet.tactical.salvos import EndSalvos, Launch
from rulesbook.battlefleet.tactical.setup import Force, battle, position
from rulesbook.battlefleet.tactical.shifting import shifted
from rulesbook.battlefleet.tactical.ships import after_battle, counter, missile, ship
from rulesbook.battlefleet.tactical.space import burn_components, burn_cost, distance_row, true_distance
from rulesbook.battlefleet.tactical.victory import awards, victory_level, victory_points
from rulesbook.battlefleet.tactical.withdrawal import Answer, AskLeave, EndWithdrawal, ProposeShift, Withdraw, is_clear
from rulesbook.core import Title

TITLE = Title("battlefleet", "BattleFleet Mars", "Simulations Publications, Inc. (SPI)", (TACTICAL, STRATEGIC))
