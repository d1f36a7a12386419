"""A battle within the campaign: who meets whom, and what the captain takes away from it."""

from dataclasses import fields

from rulesbook.core import Dice, Log, Nested, Outcome
from rulesbook.galleons.battle.commissioning import ship
from rulesbook.galleons.battle.crew import plus
from rulesbook.galleons.battle.deployment import await_wind
from rulesbook.galleons.battle.opening import named
from rulesbook.galleons.battle.orders import Listed
from rulesbook.galleons.battle.parties import disband
from rulesbook.galleons.battle.rules import BATTLE
from rulesbook.galleons.battle.setup import BattleOptions
from rulesbook.galleons.battle.ships import SHIP, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.campaign.encounters import CAPTAIN, ENEMY, SIDES, draw_ship, types_met
from rulesbook.galleons.campaign.port import rest
from rulesbook.galleons.campaign.state import FIGHT, TREK, Campaign, Trek
from rulesbook.galleons.campaign.winning import WINNING

RULE = "Ship Encounters"


def _new_battle(campaign: Campaign, dice: Dice, log: Log) -> Battle:
    assert campaign.ship
    land, kinds = campaign.land, types_met(campaign.land.territory, dice)
    met = [draw_ship(kind, dice, campaign.enemies) for kind in kinds]
    sighted = Listed(f"{kind} ({found.design.name})" for kind, found in zip(kinds, met, strict=True))
    log.add(RULE, "Sail ho: {}.", sighted, kind="sighting", shows={"at": campaign.hex})
    own = campaign.ship.copy()
    own.name = f"Your {own.design.name}"
    for unit in (own, *met):
        unit.altitude = min(other.ceiling for other in (unit, *met))
    options = BattleOptions(**{field.name: getattr(campaign.options, field.name) for field in fields(BattleOptions)})
    chart, zones = "highland" if land.terrain in ("Mountain", "Hill") else "open", {CAPTAIN: "near", ENEMY: "centre"}
    teams, units = {side: side for side in SIDES}, named([own, *met])
    battle = Battle(
        f"An encounter on day {campaign.day - 1}", chart, "encounter", False, options, SIDES, teams, zones, units
    )
    if kinds[-1] == "Prize":
        met[0].tow, met[-1].tug = met[-1].name, met[0].name
    await_wind(battle)
    return battle


def _patched_up(old: Ship) -> Ship:
    """Her sheet between battles: fires are out and jams cleared, but the rest stays."""
    new = ship(old.design, CAPTAIN, arms=old.arms, quality=old.quality)
    new.hull_hits, new.screws, new.blown, new.jury_rig = old.hull_hits, old.screws, old.blown, old.jury_rig
    new.crew, new.party, new.stores = old.crew, old.party, old.stores
    for label, gun in old.guns.items():
        if gun.is_lost:
            new.set_gun(label, gun._replace(ready=0, fired=0))
    disband(new)
    return new


def _after_battle(campaign: Campaign, dice: Dice, log: Log) -> None:
    battle, campaign.battle = campaign.battle, None
    assert battle and battle.outcome
    units = [*battle.units.values(), *battle.gone]
    own = next(unit for unit in units if unit.flag == CAPTAIN and unit.kind == SHIP)
    has_won = battle.outcome.winner == CAPTAIN
    if own.fate == "destroyed":
        campaign.ship = None
        campaign.end(Outcome((ENEMY,), "the captain has gone down with his ship", WINNING))
    elif own.fate == "crash-landed" or own.side != CAPTAIN or (not own.fate and battle.outcome.winner == ENEMY):
        men = max(1, own.men if own.side == CAPTAIN else own.prisoners)
        campaign.ship, campaign.prizes, campaign.trek = None, (), Trek(men)
        campaign.turn_to(TREK)
        campaign.quality, campaign.sailed_with = "Green", 0
        log.add("An Epic Trek", "The ship is lost. {} men set out on foot from {}.", men, campaign.hex)
    else:
        own = own.copy()
        for other in units:
            # Whatever he leaves behind on the map is lost, unless he has won.
            is_kept = other.fate == "left" or (not other.fate and (has_won or not own.fate))
            if is_kept and other.side == CAPTAIN and other.name != own.name:
                own.party = plus(own.party, other.all_hands)
            if is_kept and other.boarders and other.boarders.side == CAPTAIN:
                own.party = plus(own.party, other.boarders.men)
            is_his = other.side == CAPTAIN or (has_won and not other.fate)
            if is_kept and is_his and other.kind == SHIP and other.flag == ENEMY:
                campaign.prizes += (_patched_up(other),)
                log.add("Money", "The {} is your prize.", other.design.name)
        campaign.ship = _patched_up(own)
        rest(campaign, dice, log)


class Fighting(Nested[Campaign]):
    name = FIGHT
    title = "Encounter"
    rule = RULE
    summary = "Roll for the day's last hex, and fight what you meet."
    rules = BATTLE

    def begin(self, campaign: Campaign, dice: Dice, log: Log) -> None:
        campaign.battles += 1
        self.open(campaign, _new_battle(campaign, dice, log))

    def end(self, campaign: Campaign, dice: Dice, log: Log) -> None:
        _after_battle(campaign, dice, log)
