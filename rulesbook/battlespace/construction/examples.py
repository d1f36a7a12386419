"""Blueprints to start from: the book's two, some of ours, and any record sheet read back into one."""

from dataclasses import replace
from math import ceil
from typing import cast

from rulesbook.battlespace.arithmetic import nearest
from rulesbook.battlespace.construction import formulas
from rulesbook.battlespace.construction.blueprint import Blueprint, Component
from rulesbook.battlespace.construction.inspection import DRIVEN_OUT, LAUNCHED
from rulesbook.battlespace.construction.weapons import Armament, both_sides, listed_weapons
from rulesbook.battlespace.craft.design import Design
from rulesbook.core.errors import BadInput

CARRIER = Blueprint(
    "Carrier",
    "aerodyne",
    5_000,
    thrust=5,
    clan=True,
    fuel_tons=337,
    integrity=10,
    double_sinks=True,
    armor_tons=40,
    engineers=5,
    secondaries=10,
    passengers=20,
    components=(Component("fighter bay", 10), Component("lifeboat", 3)),
    weapons=(
        Armament("Streak SRM 6", "nose", 6, ammo=6),
        Armament("Anti-Missile System", "nose", 6, ammo=6),
        Armament("ER Large Laser", "nose", 5),
        *both_sides(
            Armament("Large Pulse Laser", "left wing", 3),
            Armament("Machine Gun", "left wing", 4, ammo=4),
            Armament("ER Medium Laser", "left wing", 5),
            Armament("Gauss Rifle", "left wing", 2, ammo=2),
            Armament("Gauss Rifle", "aft-left", 2, ammo=2),
            Armament("Ultra AC/10", "aft-left", 2, ammo=2),
            Armament("Medium Laser", "aft-left", 3),
        ),
        Armament("Ultra AC/20", "aft", 2, ammo=10),
        Armament("ER Large Laser", "aft", 5),
    ),
)

HUNTER = Blueprint(
    "Hunter",
    "jumpship",
    95_000,
    thrust=0.2,
    clan=True,
    fuel_tons=400,
    double_sinks=True,
    armor_tons=40,
    secondaries=6,
    passengers=10,
    components=(Component("docking hardpoint"), Component("lifeboat", 4)),
    weapons=(
        Armament("Large Pulse Laser", "nose"),
        Armament("Streak SRM 4", "nose", ammo=1),
        Armament("Anti-Missile System", "nose", ammo=3),
        *both_sides(Armament("Large Pulse Laser", "fore-left", 2), Armament("Streak SRM 4", "aft-left", 2, ammo=2)),
    ),
)

PICKET = Blueprint(
    "Picket",
    "spheroid",
    2_000,
    thrust=4,
    fuel_tons=150,
    integrity=10,
    armor_tons=36,
    engineers=3,
    secondaries=3,
    components=(Component("lifeboat", 2),),
    weapons=(Armament("ER PPC", "nose", 2), *both_sides(Armament("ER Large Laser", "fore-left", 2))),
)

TUG = Blueprint(
    "Tug",
    "spheroid",
    6_000,
    thrust=5,
    military=False,
    fuel_tons=300,
    integrity=10,
    tug=True,
    armor_tons=20,
    engineers=7,
    secondaries=7,
    components=(Component("lifeboat", 3),),
)

TANKER = replace(TUG, name="Tanker", thrust=3, tug=False, tanker=True, cargo_bays=3, cargo_doors=3)

FRIGATE = Blueprint(
    "Frigate",
    "warship",
    500_000,
    thrust=3,
    fuel_tons=2_000,
    integrity=50,
    extra_sinks=200,
    double_sinks=True,
    armor_tons=500,
    armor_type="ferro-aluminum",
    pilots=20,
    engineers=40,
    secondaries=80,
    components=(Component("docking hardpoint", 2), Component("fighter bay", 6), Component("lifeboat", 24)),
    weapons=(Armament("NAC/20", "nose", 2), *both_sides(Armament("NAC/10", "left broadside", 6))),
)

DEPOT = Blueprint(
    "Depot",
    "station",
    300_000,
    military=False,
    fuel_tons=200,
    armor_tons=300,
    pilots=6,
    engineers=20,
    secondaries=40,
    components=(Component("docking hardpoint", 4), Component("energy battery", 2), Component("escape pod", 16)),
    station_sail=True,
    station_deck_metres=1_200,
    dry_dock=50_000,
    pressurized=True,
)

BLUEPRINTS = {plan.name: plan for plan in (PICKET, CARRIER, TUG, TANKER, HUNTER, FRIGATE, DEPOT)}


def blueprint_of(design: Design) -> Blueprint:
    """The choices that would give about this record sheet. A ship built to other rules may show faults."""
    if not design.sheet:
        raise BadInput(f"{design.name} has no blueprint: the construction rules begin at DropShips.")
    kind, tons, integrity = design.kind, int(design.tons), design.structural_integrity
    thrust = design.safe_thrust or design.station_keeping
    free = formulas.free_heat_sinks(kind, formulas.engine_tons(kind, tons, thrust, design.clan), design.military)
    is_double = design.heat_sinks >= 2 * free
    points = max(0, sum(design.armor) - len(design.armor) * formulas.armor_bonus(integrity))
    numbers = {parts[0]: int(design.capacity(contents)) for contents, parts in (LAUNCHED | DRIVEN_OUT).items()} | {
        "docking hardpoint": design.collars,
        "small grav deck": design.small_grav_decks,
        "large grav deck": design.grav_decks - design.small_grav_decks - (1 if design.station_deck_metres else 0),
        "energy battery": design.batteries,
        "lifeboat": design.lifeboats,
        "escape pod": design.escape_pods,
    }
    return Blueprint(
        design.name,
        cast(formulas.Hull, kind),
        tons,
        thrust,
        clan=design.clan,
        military=design.military,
        fuel_tons=design.fuel_tons,
        integrity=integrity,
        extra_sinks=max(0, ceil(design.heat_sinks / (2 if is_double else 1)) - free),
        double_sinks=is_double,
        armor_tons=nearest(points / formulas.points_per_ton(kind, tons, design.clan, design.armor_type)),
        station_deck_metres=design.station_deck_metres,
        armor_type=design.armor_type,
        tug=design.tug,
        tanker=bool(design.capacity("fuel")),
        components=tuple(Component(name, number) for name, number in numbers.items() if number),
        lithium_battery=design.lithium_battery,
        station_sail=kind == "station" and bool(design.sail_integrity),
        weapons=tuple(group for bay in design.bays for group in listed_weapons(bay)),
        **design.crew._asdict(),
    )
