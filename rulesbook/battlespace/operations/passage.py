"""Making a planned voyage, with dice."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.operations import charging, docking, jumping, landing, transit
from rulesbook.battlespace.operations.attempts import Attempt, require
from rulesbook.battlespace.operations.voyage import Route, plan_voyage
from rulesbook.core import Dice, Log, refuse
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Events

MOST_TRIES = 5  # at docking, at the sail, or at a jump that the helium tank has stopped
STOPS_SHORT = "stops short"


@dataclass(frozen=True, repr=False)
class Passage(Attempt):
    """`craft` is the DropShip afterwards."""

    jumpship: Craft


@dataclass
class _Trip:
    dropship: Craft
    jumpship: Craft
    route: Route
    load: Craft | None
    dice: Dice
    log: Log
    detour: int = 0

    def keep_trying(self, rule: str, step: Callable[[], bool]) -> None:
        require(any(step() for _ in range(MOST_TRIES)), rule, f"The crew gives up after {MOST_TRIES} tries.")

    def dock(self) -> bool:
        how = self.route.piloting, self.route.docking_minutes
        tried = docking.dock(
            self.dropship, self.jumpship, self.dice, *how, trained=self.route.docking_pilot, log=self.log
        )
        self.dropship, self.jumpship = tried.craft, tried.target
        return tried.is_docked

    def work_sail(self, furl: bool) -> bool:
        tried = charging.handle_sail(self.jumpship, self.dice, furl, log=self.log)
        self.jumpship = tried.craft
        return tried.result == "sail intact"

    def jump(self) -> bool:
        refuse(jumping.bar_to_jump(self.jumpship, [self.dropship], self.load, are_docked=True))
        quick_hours = self.route.quick_hours if self.route.charge == "quick" else None
        tried = jumping.jump(self.jumpship, self.dice, quick_hours, self.log)
        self.jumpship, self.detour = tried.craft, tried.detour
        require(tried.has_arrived or not tried.charge_used, jumping.JUMP_RULE, "The jump has failed.")
        return tried.has_arrived

    def cross(self) -> None:
        route, km = self.route, self.route.km * (100 + self.detour) / 100
        crossed = transit.make_transit(self.dropship, km, self.dice, route.gravities, route.piloting, load=self.load)
        self.dropship = crossed.craft
        self.log.retell(crossed.events)
        require(crossed.result == "arrives", transit.FUEL_RULE, f"{self.dropship} is adrift.")

    def land(self, brakes: bool) -> str:
        route = self.route
        braking = landing.brake(self.dropship, self.dice, route.piloting, self.log) if brakes else None
        landed = landing.land(self.dropship, self.dice, route.site, route.piloting, braking, self.log)
        self.dropship = landed.craft
        return landed.result


def make_voyage(
    dropship: Craft, jumpship: Craft, dice: Dice, route: Route | None = None, load: Craft | None = None
) -> Passage:
    """Roll for each step of `plan_voyage`'s plan. The result is the landing's, "reaches orbit" or "stops short"."""
    plan, log = plan_voyage(dropship, jumpship, route, load), Log(dice)
    trip = _Trip(dropship, jumpship, plan.route, load, dice, log)
    try:
        trip.keep_trying(docking.DOCKING_RULE, trip.dock)
        if plan.route.charge in ("sail", "station"):
            trip.keep_trying(charging.SAIL_RULE, lambda: trip.work_sail(furl=False))
            trip.keep_trying(charging.SAIL_RULE, lambda: trip.work_sail(furl=True))
        trip.keep_trying(jumping.JUMP_RULE, trip.jump)
        trip.cross()
        result = "reaches orbit" if load else trip.land(brakes=plan.legs[-1].rule == landing.BRAKING_RULE)
    except IllegalAction as stop:
        log.add(stop.rule, "The voyage ends here. {}", stop.reason)
        result = STOPS_SHORT
    if trip.jumpship.fate == jumping.MISJUMPS:  # and takes its rider with it
        return Passage("is lost", replace(trip.dropship, fate=jumping.MISJUMPS), Events(log.events), trip.jumpship)
    return Passage(result, trip.dropship, Events(log.events), trip.jumpship)
