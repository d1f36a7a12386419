"""Crossing a star system: time, fuel, the pilot's part, towing and refuelling."""

from dataclasses import dataclass, replace
from math import ceil, sqrt

from rulesbook.battlespace.construction.formulas import THRUST_A_G, burn_day_tons
from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.operations.checks import USUAL_SKILL, Attempt, Check, check, pilot, require, require_afloat
from rulesbook.battlespace.operations.detection import FARTHEST_KM
from rulesbook.core.dice import Dice
from rulesbook.core.errors import real_number
from rulesbook.core.events import Event, Events, Log, Total

TRANSIT_RULE, FUEL_RULE, REFUEL_RULE = "System Transit", "Fuel Consumption", "Flight Refueling"
G_METRES = 9.8
TOWING_THRUST = 1


def acceleration(gravities: float = 1) -> float:
    """In kilometres an hour, each hour."""
    return real_number("The acceleration in G", gravities, 0.001, 20) * G_METRES * 3600**2 / 1000


def transit_hours(km: float, gravities: float = 1) -> float:
    """Speed up to the halfway point, then turn over and slow down."""
    halfway = real_number("The distance in km", km, 0, FARTHEST_KM) / 2
    return 2 * sqrt(2 * halfway / acceleration(gravities))


def distance_left(km: float, gravities: float, hours: float) -> float:
    """Kilometres still to go, so many hours into a transit."""
    whole, rate = transit_hours(km, gravities), acceleration(gravities)
    return km - rate * hours**2 / 2 if hours < whole / 2 else rate * max(0, whole - hours) ** 2 / 2


def burn_days(days: float, gravities: float = 1) -> float:
    return real_number("The days of burning", days, 0, 100_000) * real_number("The acceleration in G", gravities, 0, 20)


def fuel_burnt(craft: Craft, hours: float, gravities: float = 1) -> float:
    """Tons, for a steady burn."""
    design = craft.design
    require(design.sheet, FUEL_RULE, f"{craft} is too small to carry the fuel for a transit.")
    return burn_days(hours / 24, gravities) * burn_day_tons(design.kind, int(design.tons), design.military)


def fuel_tons(craft: Craft) -> float:
    """The fuel aboard. A record sheet counts it in Thrust Points."""
    return craft.design.fuel and craft.fuel * craft.design.fuel_tons / craft.design.fuel


def fuel_room(craft: Craft) -> float:
    """The tons that its tanks could still take."""
    return fuel_tons(replace(craft, fuel=max(0, craft.fuel_capacity - craft.fuel)))


def with_fuel(craft: Craft, tons: float) -> Craft:
    """With `tons` more fuel, or less if negative, as far as the tanks allow."""
    points = craft.design.fuel_tons and round(tons * craft.design.fuel / craft.design.fuel_tons)
    return replace(craft, fuel=max(0, min(craft.fuel + int(points), craft.fuel_capacity)))


def top_gravities(craft: Craft) -> float:
    """The steady acceleration that its Safe Thrust allows."""
    return (craft.safe_thrust or craft.station_keeping) / THRUST_A_G


def transit_target(craft: Craft, skill: int = USUAL_SKILL, rendezvous: bool = False, radio: bool = False) -> Total:
    """The pilot's roll for a transit [Pilot Modifiers], or for a meeting in deep space [Deep-Space Rendezvous]."""
    navigation = 5 if craft.is_destroyed("navigation") else 2 * craft.damage("navigation")
    return Total.of(
        pilot(skill),
        ("rendezvous", 3 * rendezvous),
        ("radio contact", -(rendezvous and radio)),
        ("navigation", navigation),
        ("computer", craft.computer_penalty),
    )


def pilot_percent(roll: Check, rendezvous: bool = False) -> int:
    """What the roll adds to time and fuel, or takes off them."""
    return -roll.margin * (5 if rendezvous and not roll.passed else 1)


def check_can_transit(craft: Craft, km: float, gravities: float) -> None:
    require_afloat(craft, TRANSIT_RULE)
    needed, top = fuel_burnt(craft, transit_hours(km, gravities), gravities), top_gravities(craft)
    require(gravities <= top, TRANSIT_RULE, f"{craft} can keep up {top:g} G at most, not {gravities:g}.")
    aboard = fuel_tons(craft)
    require(
        needed <= aboard, FUEL_RULE, f"The transit needs {needed:,.1f} tons of fuel, and {craft} has {aboard:,.1f}."
    )


@dataclass(frozen=True, repr=False)
class Transit(Attempt):
    hours: float
    fuel_tons: float


def make_transit(
    craft: Craft,
    km: float,
    dice: Dice,
    gravities: float = 1,
    skill: int = USUAL_SKILL,
    rendezvous: bool = False,
    radio: bool = False,
) -> Transit:
    """Fly `km` to a planet, or to a `rendezvous`. A poor roll can leave a ship that was only just fuelled adrift."""
    check_can_transit(craft, km, gravities)
    log, roll = Log(dice), check(transit_target(craft, skill, rendezvous, radio), dice, "the transit")
    percent = pilot_percent(roll, rendezvous)
    hours = transit_hours(km, gravities) * (100 + percent) / 100
    burnt = fuel_burnt(craft, hours, gravities)
    result = "arrives" if burnt <= fuel_tons(craft) else "runs dry"
    rule = "Deep-Space Rendezvous" if rendezvous else "Pilot Modifiers"
    log.add(rule, "The pilot of {} {}: {:+} percent on time and fuel.", craft, roll, percent)
    log.add(TRANSIT_RULE, "The trip takes {:,.1f} hours and {:,.1f} tons of fuel: {} {}.", hours, burnt, craft, result)
    return Transit(result, with_fuel(craft, -burnt), Events(log.events), hours, burnt)


def towing_thrust(tug: Craft, load: Craft) -> float:
    """The Thrust Points that a tug may use while it pushes `load` [Moving Damaged Craft]."""
    require(tug.design.is_dropship, "Moving Damaged Craft", f"A tug is a DropShip, and {tug} is not one.")
    return min(TOWING_THRUST, tug.design.tons * tug.safe_thrust / (tug.design.tons + load.design.tons))


def transfer_multiple(rule: str, *ships: Craft) -> int:
    """How many times longer anything takes to pass between docked ships."""
    for ship in ships:
        require(not ship.is_destroyed("transfer"), rule, f"The transfer system of {ship} is destroyed.")
        require(ship.working_collars, rule, f"{ship} has no working docking collar.")
    return 2 if any(ship.damage("transfer") for ship in ships) else 1


@dataclass(frozen=True, repr=False)
class Refuelling(Attempt):
    tanker: Craft
    minutes: float
    hold_tons: float  # the fuel left in the tanker's cargo tanks


def refuel(craft: Craft, tanker: Craft, tons: float, hold_tons: float = 0) -> Refuelling:
    """Pass `tons` to each craft of a unit, from the tanker's own tanks and then from fuel in its holds."""
    real_number(f"The tons of fuel that {craft} takes", tons, 0, round(fuel_room(craft), 3))
    real_number(f"The tons of fuel in the holds of {tanker}", hold_tons, 0, tanker.design.capacity("cargo"))
    drawn, own = tons * (craft.fighters or 1), fuel_tons(tanker)
    require(drawn <= own + hold_tons, REFUEL_RULE, f"{tanker} has only {own + hold_tons:,.1f} tons of fuel.")
    minutes = tons * transfer_multiple(REFUEL_RULE, craft, tanker) if craft.design.sheet else 5 * ceil(tons / 5)
    event = Event(REFUEL_RULE, "{} takes {:,g} tons from {} in {:,g} minutes.", (craft, drawn, tanker, minutes))
    left = hold_tons - max(0, drawn - own)
    return Refuelling("refuelled", with_fuel(craft, tons), Events([event]), with_fuel(tanker, -drawn), minutes, left)
