"""Crossing a star system: time, fuel, the pilot's part, towing and refuelling."""

from dataclasses import dataclass
from math import ceil

from rulesbook.battlespace.construction.formulas import THRUST_A_G, burn_day_tons
from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.craft.fuel import fuel_room, fuel_tons, with_fuel
from rulesbook.battlespace.operations.attempts import USUAL_SKILL, Attempt, bar_if_wrecked, pilot, require
from rulesbook.battlespace.operations.crew import after_days
from rulesbook.battlespace.operations.detection import FARTHEST_KM
from rulesbook.core import Check, Checked, Dice, Log, Total, refuse
from rulesbook.core.errors import real_number
from rulesbook.core.events import Event, Events
from rulesbook.core.reckoning import noted, term

TRANSIT_RULE, FUEL_RULE, REFUEL_RULE = "System Transit", "Fuel Consumption", "Flight Refueling"
TOWING_RULE = "Moving Damaged Craft"
G_METRES = 9.8
TOWING_THRUST = 1


def acceleration(gravities: float = 1) -> float:
    """In kilometres an hour, each hour."""
    metres = term(real_number("The acceleration in G", gravities, 0.001, 20), "G") * term(G_METRES, "m/s²")
    return float(noted("Acceleration in km/h²", metres * term(3600) ** 2 / term(1000, "m a km")))


def transit_hours(km: float, gravities: float = 1) -> float:
    """Speed up to the halfway point, then turn over and slow down."""
    halfway = real_number("The distance in km", km, 0, FARTHEST_KM) / 2
    squared = 2 * term(halfway, "km to the midpoint") / term(acceleration(gravities), "km/h²")
    return float(noted("Hours in transit", 2 * squared.root()))


def distance_left(km: float, gravities: float, hours: float) -> float:
    """Kilometres still to go, so many hours into a transit."""
    whole, rate = transit_hours(km, gravities), acceleration(gravities)
    return km - rate * hours**2 / 2 if hours < whole / 2 else rate * max(0, whole - hours) ** 2 / 2


def burn_days(days: float, gravities: float = 1) -> float:
    time = term(real_number("The days of burning", days, 0, 100_000), "day" if days == 1 else "days")
    return float(noted("burn-days", time * term(real_number("The acceleration in G", gravities, 0, 20), "G")))


def fuel_burnt(craft: Craft, hours: float, gravities: float = 1) -> float:
    """Tons, for a steady burn."""
    design = craft.design
    require(design.sheet, FUEL_RULE, f"{craft} is too small to carry the fuel for a transit.")
    days = real_number("The hours of burning", hours, 0, 2_400_000) / 24
    burn = term(burn_days(days, gravities), "burn-days")
    rate = term(burn_day_tons(design.kind, int(design.tons), design.military), "tons")
    return float(noted("tons burnt", burn * rate))


def top_gravities(craft: Craft) -> float:
    """The steady acceleration that its Safe Thrust allows."""
    return (craft.safe_thrust or craft.station_keeping) / THRUST_A_G


def steady_gravities(craft: Craft, gravities: float, load: Craft | None = None) -> float:
    """`gravities`, or as much of it as a tug can give its `load`."""
    acceleration(gravities)
    return min(gravities, towing_thrust(craft, load) / THRUST_A_G) if load else gravities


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


def pilot_percent(roll: Checked, rendezvous: bool = False) -> int:
    """What the roll adds to time and fuel, or takes off them."""
    return -roll.margin * (5 if rendezvous and not roll.passed else 1)


def check_can_transit(craft: Craft, km: float, gravities: float) -> None:
    refuse(bar_if_wrecked(craft, TRANSIT_RULE))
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
    load: Craft | None = None,
) -> Transit:
    """Fly `km` to a planet, or to a `rendezvous`. A poor roll can leave a ship that was only just fuelled adrift.

    A tug that pushes a `load` goes no faster than the towing rule allows.
    """
    gravities = steady_gravities(craft, gravities, load)
    check_can_transit(craft, km, gravities)
    log, roll = Log(dice), Check(transit_target(craft, skill, rendezvous, radio)).roll(dice, "the transit")
    percent = pilot_percent(roll, rendezvous)
    hours = transit_hours(km, gravities) * (100 + percent) / 100
    burnt = fuel_burnt(craft, hours, gravities)
    result = "arrives" if burnt <= fuel_tons(craft) else "runs dry"
    if load:
        log.add(TOWING_RULE, "{} pushes {} at {:.2g} G.", craft, load, gravities)
    rule = "Deep-Space Rendezvous" if rendezvous else "Pilot Modifiers"
    log.add(rule, "The pilot of {} {}: {:+} percent on time and fuel.", craft, roll, percent)
    log.add(TRANSIT_RULE, "The trip takes {:,.1f} hours and {:,.1f} tons of fuel: {} {}.", hours, burnt, craft, result)
    return Transit(result, after_days(with_fuel(craft, -burnt), int(hours / 24)), Events(log.events), hours, burnt)


def towing_thrust(tug: Craft, load: Craft) -> float:
    """The Thrust Points that a tug may use while it pushes `load` [Moving Damaged Craft]."""
    require(tug.design.tug, TOWING_RULE, f"{tug} is not a tug: that takes a DropShip built with a towing adapter.")
    require(load.design.sheet, TOWING_RULE, f"{load} is a small craft, which is picked up and not towed.")
    for ship in (tug, load):
        refuse(bar_if_wrecked(ship, TOWING_RULE))
    require(tug.safe_thrust, TOWING_RULE, f"{tug} has no thrust to push with.")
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


def refuel(craft: Craft, tanker: Craft, tons: float) -> Refuelling:
    """Pass `tons` to each craft of a unit, from the tanker's own tanks and then from fuel in its holds."""
    for ship in (craft, tanker):
        refuse(bar_if_wrecked(ship, REFUEL_RULE))
    real_number(f"The tons of fuel that {craft} takes", tons, 0, round(fuel_room(craft), 3))
    require(tanker.design.sheet, REFUEL_RULE, f"{tanker} is too small to refuel another craft.")
    drawn, own = tons * (craft.fighters or 1), fuel_tons(tanker)
    require(drawn <= own, REFUEL_RULE, f"{tanker} has only {own:,.1f} tons of fuel.")
    minutes = tons * transfer_multiple(REFUEL_RULE, craft, tanker) if craft.design.sheet else 5 * ceil(tons / 5)
    event = Event(REFUEL_RULE, "{} takes {:,g} tons from {} in {:,g} minutes.", (craft, drawn, tanker, minutes))
    return Refuelling("refuelled", with_fuel(craft, tons), Events([event]), with_fuel(tanker, -drawn), minutes)
