"""A whole trip, from one star to the ground at another, with its times, fuel and exact risks."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from html import escape
from typing import Literal, NamedTuple, get_args

from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.craft.fuel import fuel_tons
from rulesbook.battlespace.operations import charging, docking, jumping, landing, transit
from rulesbook.battlespace.operations.attempts import USUAL_SKILL, bar_if_wrecked, pilot, require
from rulesbook.battlespace.operations.detection import AU_KM, arrival_chance, pulse_minutes
from rulesbook.battlespace.operations.landing import PAVED, Site
from rulesbook.battlespace.operations.stars import proximity
from rulesbook.core import Check, Dice, load_table, refuse
from rulesbook.core.chance import chances
from rulesbook.core.errors import real_number, unknown
from rulesbook.core.figures import cells_read
from rulesbook.core.markup import LEFT, html_table

Charge = Literal["sail", "quick", "station", "battery", "already charged"]
CHARGES: tuple[Charge, ...] = get_args(Charge)


@dataclass(frozen=True)
class Route:
    """`origin` and `star` are the classes of the two stars. `pirate_km` is the way in from a pirate point, if any.

    `watchers` are the defenders' military ships, at the planet. `docking_pilot` is one trained for the job.
    """

    star: str = "G2"
    origin: str = "G2"
    light_years: float = jumping.LONGEST_JUMP
    pirate_km: float | None = None
    charge: Charge = "sail"
    quick_hours: float = 100
    gravities: float = 1
    site: Site = PAVED
    piloting: int = USUAL_SKILL
    navigation: int = 0
    docking_minutes: int = docking.USUAL_MINUTES
    watchers: int = 1
    docking_pilot: bool = False

    def __post_init__(self) -> None:
        if self.charge not in CHARGES:
            raise unknown("way to charge the drive", self.charge, CHARGES)
        if self.pirate_km is not None:
            real_number("The km from the pirate point", self.pirate_km, 1, 10**12)
        pilot(self.piloting)
        landing.check_site(self.site)

    @property
    def km(self) -> float:
        """From the jump point to the planet."""
        standard = proximity(self.star) * 10**9
        return standard if self.pirate_km is None else self.pirate_km


class Leg(NamedTuple):
    """A step of the voyage. `hours` and `fuel_tons` are averages. `results` gives the chance of each way that it
    can go, and `good` names the one in which nothing is lost."""

    name: str
    rule: str
    hours: float
    fuel_tons: float = 0
    results: Mapping[str, Fraction] = {}
    good: str = ""

    @property
    def risk(self) -> Fraction:
        return 1 - self.results.get(self.good, Fraction(0)) if self.results else Fraction(0)

    @property
    def dangers(self) -> str:
        found = sorted(((chance, name) for name, chance in self.results.items() if name != self.good), reverse=True)
        return "; ".join(f"{name} {float(chance):.1%}" for chance, name in found)


def duration(hours: float) -> str:
    if hours < 2:
        return f"{hours * 60:.0f} min"
    return f"{hours:.1f} h" if hours < 48 else f"{hours / 24:,.1f} days"


@dataclass(frozen=True, repr=False)
class Voyage:
    route: Route
    legs: tuple[Leg, ...]
    detection: Fraction  # the chance that the arrival is noticed
    warning_hours: float  # from the pulse reaching the planet to the DropShip doing so
    unprinted: tuple[str, ...]  # the borrowed and house figures that the plan reads

    @property
    def hours(self) -> float:
        return sum(leg.hours for leg in self.legs)

    @property
    def fuel_tons(self) -> float:
        return sum(leg.fuel_tons for leg in self.legs)

    @property
    def smooth(self) -> Fraction:
        """The chance that no step goes wrong."""
        chance = Fraction(1)
        for leg in self.legs:
            chance *= 1 - leg.risk
        return chance

    @property
    def lines(self) -> list[tuple[str, ...]]:
        """The timeline as text, with a header."""
        lines: list[tuple[str, ...]] = [("Starts", "Step", "Takes", "Fuel", "Risk", "What can go wrong")]
        clock = 0.0
        for leg in self.legs:
            day, minutes = divmod(round(clock * 60), 24 * 60)
            start = f"day {day + 1}, {minutes // 60:02}:{minutes % 60:02}"
            fuel = f"{leg.fuel_tons:,.1f} t" if leg.fuel_tons else ""
            risk = f"{float(leg.risk):.1%}" if leg.risk else ""
            lines.append((start, f"{leg.name} [{leg.rule}]", duration(leg.hours), fuel, risk, leg.dangers))
            clock += leg.hours
        return lines

    @property
    def summary(self) -> str:
        warning = f", which gives the planet {duration(self.warning_hours)} of warning" if self.detection else ""
        return (
            f"The voyage takes {duration(self.hours)} and {self.fuel_tons:,.1f} tons of fuel. "
            f"The chance that nothing goes wrong is {float(self.smooth):.1%}. "
            f"The chance that the arrival is detected is {float(self.detection):.1%}{warning}."
        )

    def __repr__(self) -> str:
        return "\n".join([*(" | ".join(line) for line in self.lines), self.summary])

    def _repr_html_(self) -> str:
        return f"{html_table((), self.lines, LEFT)}<p>{escape(self.summary)}</p>"


def _mean(rule: Callable[[Dice], int]) -> float:
    return float(sum(value * chance for value, chance in chances(rule).items()))


def _sail_leg(ship: Craft, furl: bool) -> Leg:
    results = chances(lambda dice: charging.handle_sail(ship, dice, furl).result)
    hours = charging.sail_minutes(ship, furl) / 60
    return Leg(f"{'Furl' if furl else 'Spread'} the sail", charging.SAIL_RULE, hours, 0, results, "sail intact")


def _charging(ship: Craft, route: Route) -> Iterator[Leg]:
    if route.charge in ("sail", "station"):
        by_star = route.charge == "sail"
        hours = charging.recharge_hours(ship, route.origin) if by_star else charging.station_charge_hours(ship)
        yield _sail_leg(ship, furl=False)
        yield Leg("Charge from the star" if by_star else "Charge from a station", charging.SAIL_RULE, hours)
        yield _sail_leg(ship, furl=True)
    elif route.charge == "quick":
        yield Leg("Quick charge", charging.QUICK_RULE, route.quick_hours)
    elif route.charge == "battery":
        require(charging.has_battery(ship), charging.QUICK_RULE, f"{ship} has no working lithium-fusion battery.")


def _jumping(ship: Craft, dropship: Craft, route: Route) -> Iterator[Leg]:
    is_pirate, quick_hours = route.pirate_km is not None, route.quick_hours if route.charge == "quick" else None
    minutes = _mean(lambda dice: jumping.calculation_minutes(ship, dice, route.navigation, is_pirate))
    yield Leg("Calculate the jump", jumping.JUMP_RULE, minutes / 60)
    minutes = _mean(jumping.programming_minutes) * (2 if dropship.damage("K-F boom") else 1)
    minutes += _mean(jumping.initiation_minutes) + jumping.jump_seconds(ship, route.light_years) / 60
    yield Leg("Program and jump", jumping.JUMP_RULE, minutes / 60, 0, jumping.jump_odds(ship, quick_hours), "arrives")


def _crossing(dropship: Craft, route: Route, reserve: float) -> Leg:
    transit.check_can_transit(dropship, route.km, route.gravities)
    target, hours = transit.transit_target(dropship, route.piloting), transit.transit_hours(route.km, route.gravities)
    fuel, aboard = transit.fuel_burnt(dropship, hours, route.gravities), fuel_tons(dropship) - reserve

    def percent_more(dice: Dice) -> int:
        return transit.pilot_percent(Check(target).roll(dice))

    share = 1 + _mean(percent_more) / 100
    results = chances(lambda dice: "arrives" if fuel * (100 + percent_more(dice)) / 100 <= aboard else "runs dry")
    return Leg("Undock and cross the system", transit.TRANSIT_RULE, hours * share, fuel * share, results, "arrives")


def _docking(dropship: Craft, jumpship: Craft, route: Route) -> Leg:
    refuse(docking.bar_to_dock(dropship, jumpship))
    target = docking.docking_target(dropship, route.piloting, route.docking_minutes, trained=route.docking_pilot)
    hours = docking.docking_minutes(dropship, jumpship, route.docking_minutes) / 60
    results = chances(lambda dice: docking.docking_result(Check(target).roll(dice)))
    return Leg("Dock", docking.DOCKING_RULE, hours, 0, results, "docks")


def _landing(dropship: Craft, route: Route) -> Leg:
    """Straight in, or after a braking maneuver if that is safer."""
    site = route.site

    def leg(name: str, rule: str, brakes: bool) -> Leg:
        results = chances(lambda dice: landing.landing_outcome(dropship, dice, site, route.piloting, brakes))
        return Leg(name, rule, 1 / 60, int(site.is_vertical_for(dropship)), results, "lands safely")

    ways = [leg("Land", landing.LANDING_RULE, False)]
    if site.is_worth_braking_for(dropship):
        ways.append(leg("Brake and land", landing.BRAKING_RULE, True))
    return min(ways, key=lambda way: way.risk)


def plan_voyage(dropship: Craft, jumpship: Craft, route: Route | None = None, load: Craft | None = None) -> Voyage:
    """Each step's time, fuel and risk, supposing that the steps before it went well.

    A tug may push a `load`. The pair then goes no faster than the towing rule allows, and stops in orbit.
    """
    route = route or Route()
    for ship in (dropship, jumpship):
        refuse(bar_if_wrecked(ship, transit.TRANSIT_RULE))
    route = replace(route, gravities=transit.steady_gravities(dropship, route.gravities, load))
    with cells_read() as cells:
        refuse(jumping.bar_to_jump(jumpship, [dropship], load))
        descent = [] if load else [_landing(dropship, route)]
        crossing = _crossing(dropship, route, sum(leg.fuel_tons for leg in descent))
        if load:
            name = f"Undock and push {load} across at {route.gravities:.2g} G"
            crossing = crossing._replace(name=name, rule=transit.TOWING_RULE)
        outward = _docking(dropship, jumpship, route), *_charging(jumpship, route), *_jumping(jumpship, dropship, route)
        legs = (*outward, crossing, *descent)
        detection = arrival_chance(jumpship, route.km, route.watchers) if route.watchers else Fraction(0)
    warning = max(0, crossing.hours - pulse_minutes(route.km / AU_KM) / 60)
    read = [*cells, *dropship.design.rests_on, *jumpship.design.rests_on]
    unprinted = dict.fromkeys(
        f"{load_table(cell.game, cell.table).title.partition(':')[0]} ({cell.source})"
        for cell in read
        if cell.is_unprinted
    )
    return Voyage(route, legs, detection, warning, tuple(unprinted))
