"""Cruising, fighting what is met, and the long walk home."""

from dataclasses import dataclass, fields

from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log
from rulesbook.core.hexes import Hex
from rulesbook.core.state import Outcome
from rulesbook.galleons.battle import sequence
from rulesbook.galleons.battle.commissioning import ship
from rulesbook.galleons.battle.crew import plus
from rulesbook.galleons.battle.parties import disband
from rulesbook.galleons.battle.phase import Listed
from rulesbook.galleons.battle.prizes import as_hands
from rulesbook.galleons.battle.setup import BattleOptions
from rulesbook.galleons.battle.ships import FLIERS, SHIP, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.campaign.atlas import BRITISH, HOME, atlas, in_a_day
from rulesbook.galleons.campaign.encounters import CAPTAIN, ENEMY, SIDES, draw_ship, has_encounter, types_met
from rulesbook.galleons.campaign.port import Business, come_home
from rulesbook.galleons.campaign.state import WEEK, Campaign, Trek
from rulesbook.galleons.campaign.trek import city_along_canal, trek_losses, trek_week

MEETING, TREK, WINNING = "Ship Encounters", "An Epic Trek", "Winning"


def _join_battle(campaign: Campaign, dice: Dice, log: Log) -> None:
    assert campaign.ship
    land, kinds = campaign.land, types_met(campaign.land.territory, dice)
    met = [draw_ship(kind, dice) for kind in kinds]
    log.add(MEETING, "Sail ho: {}.", Listed(f"{k} ({s.design.name})" for k, s in zip(kinds, met, strict=True)))
    own = campaign.ship.copy()
    own.name = f"Your {own.design.name}"
    for unit in (own, *met):
        unit.altitude = min(unit.ceiling, met[0].top)
    options = BattleOptions(**{field.name: getattr(campaign.options, field.name) for field in fields(BattleOptions)})
    chart, zones = "highland" if land.terrain in ("Mountain", "Hill") else "open", {CAPTAIN: "distant", ENEMY: "centre"}
    teams, units = {side: side for side in SIDES}, sequence.named([own, *met])
    battle = Battle(
        f"An encounter on day {campaign.day}", chart, "encounter", False, options, SIDES, teams, zones, units
    )
    if kinds[-1] == "Prize":
        met[0].tow, met[-1].tug = met[-1].name, met[0].name
    sequence.await_wind(battle)
    campaign.battle, campaign.step, campaign.battles = battle, "battle", campaign.battles + 1


def _patched_up(old: Ship) -> Ship:
    """Her sheet between battles: fires are out and jams cleared, but the rest stays."""
    new = ship(old.design, CAPTAIN, arms=old.arms, quality=old.quality)
    new.hull_hits, new.screws, new.blown, new.jury_rig = old.hull_hits, old.screws, old.blown, old.jury_rig
    new.crew, new.party, new.stores = old.crew, old.party, old.stores
    for label, gun in old.guns.items():
        if gun.is_lost:
            new.set_gun(label, gun._replace(ready=0))
    disband(new)
    return new


def after_battle(campaign: Campaign, dice: Dice, log: Log) -> None:
    battle, campaign.battle, campaign.step = campaign.battle, None, "cruise"
    assert battle and battle.result
    units = [*battle.units.values(), *battle.gone]
    own = next(unit for unit in units if unit.flag == CAPTAIN and unit.kind == SHIP)
    has_won = battle.result.winner == CAPTAIN
    if own.fate == "destroyed":
        campaign.ship = None
        campaign.result = Outcome((ENEMY,), "the captain has gone down with his ship", WINNING)
    elif own.fate == "crash-landed" or own.side != CAPTAIN or (own.struck and battle.result.winner == ENEMY):
        men = max(1, own.men if own.side == CAPTAIN else own.prisoners)
        campaign.ship, campaign.prizes, campaign.trek, campaign.step = None, (), Trek(men), "trek"
        campaign.quality, campaign.sailed_with = "Green", 0
        log.add(TREK, "The ship is lost. {} men set out on foot from {}.", men, campaign.hex)
    else:
        own = own.copy()
        for other in battle.units.values():
            is_ours = other.side == CAPTAIN and other is not battle.units.get(own.name)
            if is_ours and (other.kind == FLIERS or other.taken):
                own.party = plus(own.party, as_hands(plus(other.crew, other.party)))
            if other.kind == SHIP and other.flag == ENEMY and has_won:
                campaign.prizes += (_patched_up(other),)
                log.add("Money", "The {} is your prize.", other.design.name)
        campaign.ship = _patched_up(own)
        if campaign.land.is_haven:
            come_home(campaign, dice, log)


def _nightfall(campaign: Campaign, patrolling: bool, dice: Dice, log: Log) -> None:
    assert campaign.ship
    land = campaign.land
    text = "Day {}: " + ("patrolling" if patrolling else "sailing to") + " {} ({})."
    log.add("Campaign Movement", text, campaign.day - 1, campaign.hex, land, rests_on=(atlas().cell,))
    if land.territory != BRITISH and not land.is_haven:
        campaign.sailed_with = campaign.sailed_with or campaign.ship.men
    if has_encounter(land.territory, dice, patrolling):
        _join_battle(campaign, dice, log)
    elif land.is_haven:
        come_home(campaign, dice, log)


@dataclass(frozen=True, slots=True)
class Sail(Business):
    hex: Hex

    steps = ("cruise",)
    heading = "Sail"

    def carry_out(self, campaign: Campaign, dice: Dice, log: Log) -> None:
        assert campaign.ship
        if self.hex not in in_a_day(campaign.ship.design.drive, campaign.hex):
            raise IllegalAction("Campaign Movement", f"{self.hex} is not within a day's cruise.")
        campaign.go(Hex(*self.hex), 1)
        _nightfall(campaign, False, dice, log)

    def __str__(self) -> str:
        return f"Sail to {self.hex}"


@dataclass(frozen=True, slots=True)
class Patrol(Business):
    steps = ("cruise",)

    def carry_out(self, campaign: Campaign, dice: Dice, log: Log) -> None:
        campaign.day += 1
        _nightfall(campaign, True, dice, log)

    def __str__(self) -> str:
        return "Patrol here for a day"


def _end_trek(campaign: Campaign, trek: Trek, log: Log) -> None:
    log.add(TREK, "After {} weeks, {} men are safe.", trek.weeks, trek.men)
    campaign.trek, campaign.hex, campaign.step = None, atlas().cities[HOME], "yard"
    if trek.weeks > campaign.options.weeks:
        campaign.result = Outcome((CAPTAIN,), f"all London reads of his {trek.weeks}-week trek", WINNING)


@dataclass(frozen=True, slots=True)
class March(Business):
    """Spend a week on a neighbouring `hex`, or on your own while you have yet to find a way through it."""

    hex: Hex

    steps = ("trek",)
    heading = "March"

    def carry_out(self, campaign: Campaign, dice: Dice, log: Log) -> None:
        trek = campaign.trek
        assert trek
        if self.hex not in marches(campaign):
            raise IllegalAction(TREK, f"You can go only to: {Listed(marches(campaign))}.")
        campaign.go(Hex(*self.hex), 0)
        land = campaign.land
        if land.is_haven:
            return _end_trek(campaign, trek, log)
        week = trek_week(land.terrain, land.standing, dice)
        lost = trek_losses(trek.men, week.toll, dice) if week.toll else 0
        trek = campaign.trek = Trek(trek.men - lost, trek.weeks + 1, week.result != "lost")
        campaign.day += WEEK
        text = "Week {}, at {} ({} {}): {}. Men left: {}."
        log.add(TREK, text, trek.weeks, campaign.hex, land.standing, land.terrain.lower(), week, trek.men)
        if week.result == "captured" or not trek.men:
            why = "the captain is a prisoner" if trek.men else "the captain was the last to fall"
            campaign.result = Outcome((ENEMY,), why, TREK)
        elif week.result == "found":
            campaign.go(city_along_canal(campaign.hex), 0)
            if land.city or campaign.land.is_haven:
                return _end_trek(campaign, trek, log)
            campaign.trek = trek._replace(may_march=False)
            log.add(TREK, "They are taken along the canal to {}.", campaign.land.city or campaign.hex)
        return None

    def __str__(self) -> str:
        return f"Make for {self.hex}"


def marches(campaign: Campaign) -> list[Hex]:
    if not (campaign.trek and campaign.trek.may_march):
        return [campaign.hex]
    return [place for way in range(6) if (place := campaign.hex.step(way)) in atlas().lands]


@dataclass(frozen=True, slots=True)
class Retire(Business):
    steps = ("yard",)
    is_last_resort = True

    def carry_out(self, campaign: Campaign, dice: Dice, log: Log) -> None:
        campaign.result = reckoning(campaign)

    def __str__(self) -> str:
        return "Retire"


def reckoning(campaign: Campaign) -> Outcome:
    """The book sets no terms. With a ship and prize money he has won, and with neither he has lost."""
    scores = ((CAPTAIN, float(campaign.money)),)
    if campaign.ship and campaign.earned:
        return Outcome((CAPTAIN,), f"he has earned £{campaign.earned:,} and kept a ship", WINNING, scores=scores)
    if campaign.ship or campaign.earned:
        return Outcome((), f"he has {'no prize money' if campaign.ship else 'no ship'} to show", WINNING, scores=scores)
    return Outcome((ENEMY,), "the captain has neither ship nor prize money", WINNING, scores=scores)


def check_end(campaign: Campaign) -> None:
    if campaign.result or campaign.step not in ("yard", "cruise"):
        return
    if campaign.options.goal and campaign.earned >= campaign.options.goal:
        campaign.result = Outcome((CAPTAIN,), f"he has earned £{campaign.earned:,}", WINNING)
    elif campaign.days_left <= 0:
        campaign.result = reckoning(campaign)
