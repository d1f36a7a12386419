"""The long walk home, a week at a time [An Epic Trek]."""

from collections.abc import Sequence
from functools import lru_cache

from rulesbook.core import Action, Bar, Dice, Forecast, Hex, Log, Order, Outcome, Step, Where
from rulesbook.galleons.battle.orders import Listed
from rulesbook.galleons.campaign.atlas import HOME, atlas
from rulesbook.galleons.campaign.encounters import CAPTAIN, ENEMY
from rulesbook.galleons.campaign.state import TREK, WEEK, YARD, Campaign, Trek
from rulesbook.galleons.campaign.trek import city_along_canal, trek_losses, trek_week
from rulesbook.galleons.campaign.winning import WINNING

RULE = "An Epic Trek"


def _end_trek(campaign: Campaign, trek: Trek, log: Log) -> None:
    log.add(RULE, "After {} weeks, {} men are safe.", trek.weeks, trek.men)
    campaign.trek, campaign.hex = None, atlas().cities[HOME]
    campaign.turn_to(YARD)
    if trek.weeks > campaign.options.weeks:
        campaign.end(Outcome((CAPTAIN,), f"all London reads of his {trek.weeks}-week trek", WINNING))


class March(Order[Campaign]):
    """Spend a week on a neighbouring `hex`, or on your own while you have yet to find a way through it."""

    hex: Where[Hex]

    heading = "March"

    def bar(self, campaign: Campaign) -> Bar | None:
        places = marches(campaign)
        return None if self.hex in places else Bar(RULE, "You can go only to: {}.", Listed(places))

    def forecast(self, view: Campaign) -> Forecast | None:
        land = atlas().lands[self.hex]
        return None if land.is_haven else lambda dice: repr(trek_week(land.terrain, land.standing, dice))

    def carry_out(self, campaign: Campaign, dice: Dice, log: Log) -> None:
        trek = campaign.trek
        assert trek
        campaign.go(self.hex, 0)
        land = campaign.land
        if land.is_haven:
            return _end_trek(campaign, trek, log)
        week = trek_week(land.terrain, land.standing, dice)
        lost = trek_losses(trek.men, week.toll, dice) if week.toll else 0
        trek = campaign.trek = Trek(trek.men - lost, trek.weeks + 1, week.result != "lost")
        campaign.day += WEEK
        text = "Week {}, at {} ({} {}): {}. Men left: {}."
        log.add(RULE, text, trek.weeks, campaign.hex, land.standing, land.terrain.lower(), week, trek.men)
        if week.result == "captured" or not trek.men:
            why = "the captain is a prisoner" if trek.men else "the captain was the last to fall"
            campaign.end(Outcome((ENEMY,), why, RULE))
        elif week.result == "found":
            campaign.go(city_along_canal(campaign.hex), 0)
            if land.city or campaign.land.is_haven:
                return _end_trek(campaign, trek, log)
            campaign.trek = trek._replace(may_march=False)
            log.add(RULE, "They are taken along the canal to {}.", campaign.land.city or campaign.hex)
        return None

    def __str__(self) -> str:
        return f"Make for {self.hex}"


_march = lru_cache(maxsize=512)(March)


def marches(campaign: Campaign) -> list[Hex]:
    if not (campaign.trek and campaign.trek.may_march):
        return [campaign.hex]
    return [place for way in range(6) if (place := campaign.hex.step(way)) in atlas().lands]


class Trekking(Step[Campaign]):
    name = TREK
    title = "Trek"
    rule = RULE
    summary = "If the ship is lost, walk home at a roll a week."
    orders = (March,)

    def prompt(self, campaign: Campaign) -> str:
        assert campaign.trek
        doing = "Choose the next hex" if campaign.trek.may_march else "You must find a way through this hex"
        return f"{campaign.trek.men} men are on foot at {campaign.hex} ({campaign.land}). {doing}."

    def offers(self, campaign: Campaign) -> Sequence[Action]:
        return list(map(_march, marches(campaign)))
