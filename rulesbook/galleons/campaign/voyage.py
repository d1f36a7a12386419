"""Cruising, a day at a time [Campaign Movement]."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import starmap

from rulesbook.core import Action, Actions, Bar, Dice, Forecast, Hex, Log, Menu, Order, Step, Where, counted
from rulesbook.core.figures import IN_FORCE, Figures
from rulesbook.galleons.battle.charts import shared_hex
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.campaign.atlas import BRITISH, atlas, in_a_day
from rulesbook.galleons.campaign.dockyard import Commission, Refit, Repair, owed_repairs, yard_business
from rulesbook.galleons.campaign.encounters import has_encounter
from rulesbook.galleons.campaign.port import rest
from rulesbook.galleons.campaign.state import CRUISE, FIGHT, Campaign
from rulesbook.galleons.campaign.winning import end_if_decided

RULE = "Campaign Movement"


def _nightfall(campaign: Campaign, patrolling: bool, dice: Dice, log: Log) -> None:
    assert campaign.ship
    land = campaign.land
    text = "Day {}: " + ("patrolling" if patrolling else "sailing to") + " {} ({})."
    log.add(RULE, text, campaign.day - 1, campaign.hex, land, rests_on=(atlas().cell,))
    is_met = has_encounter(land.territory, dice, patrolling)
    if is_met or (land.territory != BRITISH and not land.is_haven):
        campaign.sailed_with = campaign.sailed_with or campaign.ship.men
    if is_met:
        campaign.turn_to(FIGHT)
    else:
        rest(campaign, dice, log)


def _odds(place: Hex, patrolling: bool) -> Forecast:
    territory = atlas().lands[place].territory
    return lambda dice: "an encounter" if has_encounter(territory, dice, patrolling) else "an empty sky"


@lru_cache(maxsize=1024)
def _a_day_from(drive: str, start: Hex, figures: Figures) -> tuple[Hex, ...]:
    return tuple(starmap(shared_hex, in_a_day(drive, start)))


def a_day_from(ship: Ship, start: Hex) -> tuple[Hex, ...]:
    if ship.is_immobile:
        return tuple(place for way in range(6) if (place := start.step(way)) in atlas().lands)
    return _a_day_from(ship.design.drive, start, IN_FORCE.get())


def in_reach(campaign: Campaign) -> tuple[Hex, ...]:
    """Where she can be by nightfall."""
    assert campaign.ship
    return () if owed_repairs(campaign) else a_day_from(campaign.ship, campaign.hex)


class Sail(Order[Campaign]):
    hex: Where[Hex]

    heading = "Sail"

    def bar(self, campaign: Campaign) -> Bar | None:
        if self.hex in in_reach(campaign):
            return None
        return owed_repairs(campaign) or Bar(RULE, "That hex is not within a day's cruise.")

    def forecast(self, view: Campaign) -> Forecast:
        return _odds(self.hex, False)

    def carry_out(self, campaign: Campaign, dice: Dice, log: Log) -> None:
        campaign.go(self.hex, 1)
        _nightfall(campaign, False, dice, log)

    def __str__(self) -> str:
        return f"Sail to {self.hex}"


class Patrol(Order[Campaign]):
    def forecast(self, view: Campaign) -> Forecast:
        return _odds(view.hex, True)

    def carry_out(self, campaign: Campaign, dice: Dice, log: Log) -> None:
        campaign.day += 1
        _nightfall(campaign, True, dice, log)

    def __str__(self) -> str:
        return "Patrol here for a day"


_sail = lru_cache(maxsize=512)(Sail)


class Cruising(Step[Campaign]):
    name = CRUISE
    title = "Cruise"
    rule = RULE
    summary = "Each day, sail or patrol."
    orders = (Patrol, Sail, Repair, Refit, Commission)

    def begin(self, campaign: Campaign, dice: Dice, log: Log) -> None:
        super().begin(campaign, dice, log)
        end_if_decided(campaign)

    def prompt(self, campaign: Campaign) -> str:
        doing = "She must be repaired before she sails." if owed_repairs(campaign) else "Sail, or patrol."
        return f"You are at {campaign.hex} ({campaign.land}), with {counted(campaign.days_left, 'day')} left. {doing}"

    def offers(self, campaign: Campaign) -> Sequence[Action]:
        return Actions([Patrol(), *yard_business(campaign)], Menu(Sail.heading, _sail, {"hex": in_reach(campaign)}))
