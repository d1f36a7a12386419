"""What must always be true of a scenario's goals and of the campaign's books."""

from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.campaign.state import Campaign


def _battle(state):
    return state if isinstance(state, Battle) else state.battle


def always_the_ledger_only_grows_and_is_never_overdrawn(before, moment):
    if isinstance(after := moment.state, Campaign):
        assert after.ledger[: len(before.ledger)] == before.ledger and after.money >= 0
        assert after.earned == sum(entry.pounds for entry in after.ledger[1:] if entry.pounds > 0)


def always_the_captain_is_either_aboard_or_on_foot(before, moment):
    if isinstance(after := moment.state, Campaign):
        assert not (after.trek and (after.ship or after.prizes)) and after.day >= before.day


def always_a_battle_neither_gains_men_for_the_captain_nor_mends_his_hull(before, moment):
    after = moment.state
    if isinstance(after, Campaign) and before.battle and not after.battle and after.ship and not after.land.is_haven:
        assert after.ship.men <= before.ship.men and after.ship.hull_hits >= before.ship.hull_hits


def always_a_city_stays_ruined_and_there_is_one_roemer_and_one_maxim(before, moment):
    if (old := _battle(before)) and (new := _battle(moment.state)):
        units = [*new.units.values(), *new.gone]
        assert all(new.ruin[name] >= points for name, points in old.ruin.items())
        assert sum(gun.weapon == "Maxim" for unit in units for gun in unit.guns.values()) <= 1
        assert new.mission != "incident" or sum(unit.passenger for unit in units) == 1
