"""Campaign operations: everything that a ship does between battles."""

from rulesbook.battlespace.craft.fuel import fuel_tons, with_fuel
from rulesbook.battlespace.operations.cargo import cargo_minutes, cargo_rate, debarking_minutes
from rulesbook.battlespace.operations.charging import (
    handle_sail,
    quick_charge_battery,
    quick_charge_target,
    recharge_hours,
    sail_minutes,
    station_charge_hours,
)
from rulesbook.battlespace.operations.crew import crew_support, monthly_wages, support_points
from rulesbook.battlespace.operations.detection import (
    AU_KM,
    arrival_chance,
    detects,
    detects_arrival,
    pulse_minutes,
    pulse_target,
    radar_hexes,
)
from rulesbook.battlespace.operations.docking import dock, docking_target
from rulesbook.battlespace.operations.flight_deck import casualties, deck_turns, picks_up, recover, recovery_target
from rulesbook.battlespace.operations.ground_orders import Brake, Land, LiftOff
from rulesbook.battlespace.operations.hangar import Hangar, repair_fighter
from rulesbook.battlespace.operations.homecoming import Return, entered, returns_from
from rulesbook.battlespace.operations.jumping import (
    calculation_minutes,
    caught_in_field,
    drive_targets,
    initiation_minutes,
    is_prone_to_sickness,
    jump,
    jump_odds,
    jump_seconds,
    jump_sickness,
    programming_minutes,
)
from rulesbook.battlespace.operations.landing import GROUNDS, Site, brake, land, landing_outcome, landing_target
from rulesbook.battlespace.operations.ledger import Ledger, Orders, upkeep_of
from rulesbook.battlespace.operations.ledger_file import load_ledger
from rulesbook.battlespace.operations.liftoff import lift_off
from rulesbook.battlespace.operations.maintenance import fail_system, maintenance_cost, shortfall_modifier, wear
from rulesbook.battlespace.operations.orders import CastOff, Dock, Launch, PickUp, Recover, StartJump, Undock, WorkSail
from rulesbook.battlespace.operations.parts import part_price
from rulesbook.battlespace.operations.passage import make_voyage
from rulesbook.battlespace.operations.repairs import needs_work, repair, repair_job, supervisor_modifier, time_percent
from rulesbook.battlespace.operations.stars import proximity
from rulesbook.battlespace.operations.transit import (
    acceleration,
    burn_days,
    fuel_burnt,
    make_transit,
    refuel,
    towing_thrust,
    transit_hours,
    transit_target,
)
from rulesbook.battlespace.operations.voyage import Route, plan_voyage
