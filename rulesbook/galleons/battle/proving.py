"""Trying one shot or one fall outside a battle, for the chapters and their odds."""

from typing import NamedTuple

from rulesbook.core import Dice, Log
from rulesbook.core.errors import unknown
from rulesbook.core.events import Events
from rulesbook.galleons.battle.damage import NO_EFFECT, Effect, effect_of, part_struck, round_from, strike
from rulesbook.galleons.battle.gunnery import Aim, save_number, steadiness, unsaved
from rulesbook.galleons.battle.setup import BattleOptions
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.battle.trim import lose_trim
from rulesbook.galleons.weapons import MOUNTED, is_cannon, is_small_arm


def shot_effect(
    weapon: str, sights: Aim, dice: Dice, armour: int = 0, upward: bool = False, grape: bool = False
) -> Effect:
    """One die of fire at a ship whose guns stand in the open, up to but not including any critical roll."""
    if not sights.check.roll(dice, "to hit").passed:
        return Effect("miss")
    if is_small_arm(weapon):
        lost = unsaved(1, save_number(armour, steadiness(weapon)).value, dice)
        return Effect("crew", 1) if lost else NO_EFFECT
    hit = round_from(weapon, "", "grape" if grape else "", upward=upward)
    return effect_of(hit, part_struck(dice.roll("the hit location"), hit.upward), armour, dice, Log(dice))


class Trial(NamedTuple):
    """A ship after a hit, and what happened. It prints as the log."""

    ship: Ship
    events: Events

    def __repr__(self) -> str:
        return repr(self.events)


def proving_ground(target: Ship, weapon: str, dice: Dice, aspect: str = "port", upward: bool = False) -> Trial:
    """Strike a copy of `target` with one round, as in a battle."""
    if weapon not in MOUNTED or not is_cannon(weapon):
        raise unknown("cannon", weapon, [name for name in MOUNTED if is_cannon(name)])
    hit = round_from(weapon, target.name, aspects=(aspect,), upward=upward)
    battle, log = _alone(target), Log(dice)
    strike(battle, hit, dice, log)
    return Trial(battle.find(target.name), Events(log.events))


def upset(target: Ship, dv: int, dice: Dice) -> Trial:
    """Make a copy of `target` lose trim, as in a battle."""
    battle, log = _alone(target), Log(dice)
    lose_trim(battle, battle.units[target.name], dv, dice, log)
    return Trial(battle.find(target.name), Events(log.events))


def _alone(ship: Ship) -> Battle:
    return Battle("", "open", "open", False, BattleOptions(), (ship.side,), {}, {}, {ship.name: ship.copy()})
