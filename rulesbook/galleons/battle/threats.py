"""A ship's chance to evade what is coming at her, and then its outcome."""

from rulesbook.core import Action, Dice, Log, Order, Step, counted
from rulesbook.galleons.battle.allowances import allowance, evasion_cost, points_in_hand
from rulesbook.galleons.battle.contact import RAMMING, can_evade, grapple, ram, risk_collision, torpedo
from rulesbook.galleons.battle.manoeuvres import resume
from rulesbook.galleons.battle.mines import cut_mines, set_off
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.battle.snags import SNAGS
from rulesbook.galleons.battle.state import Battle, Threat

_RULES = {"collision": "Collisions", "ram": RAMMING, "grapple": RAMMING, "torpedo": "Smutts Dischargers"}
_DOING = {"collision": "may collide with", "ram": "is ramming", "grapple": "is grappling", "torpedo": "is closing on"}


def _meet(battle: Battle, dice: Dice, log: Log) -> None:
    threat, battle.threats = battle.threats[0], battle.threats[1:]
    target = battle.units[threat.target]
    if threat.kind in SNAGS:
        set_off(battle, threat, dice, log)
    elif threat.kind == "torpedo":
        torpedo(battle, threat.source, target, dice, log)
    elif _has_passed(battle, threat):
        return
    elif threat.kind == "ram":
        ram(battle, battle.units[threat.source], target, dice, log)
    elif threat.kind == "grapple":
        grapple(battle.units[threat.source], target, dice, log)
    elif not risk_collision(battle, battle.units[threat.source], target, threat.modifier, dice, log) and threat.step:
        resume(battle, battle.units[threat.source], threat.step, dice, log)


def _has_passed(battle: Battle, threat: Threat) -> bool:
    """Whether one of the two ships has fallen out of the other's way."""
    source = battle.units.get(threat.source)
    return source is not None and source.altitude != battle.units[threat.target].altitude


def _pay(battle: Battle, ship: Ship, dice: Dice) -> None:
    """Out of this phase's move if she has yet to make it, and otherwise out of her next."""
    if ship.name in battle.unmoved:
        ship.evading = evasion_cost(ship.points)
        ship.points -= ship.evading
    else:
        allowance(battle, ship, dice)
        ship.evading = evasion_cost(points_in_hand(battle, ship))
        ship.owed += ship.evading


class Evade(Order[Battle]):
    """Answer a threat. Evading costs half her points, and any mines that she has raised."""

    evade: bool = True

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.own_all()
        threat = battle.threats[0]
        ship = battle.units[threat.target]
        if self.evade:
            _pay(battle, ship, dice)
            log.add(_RULES[threat.kind], "{} spends {} on evading.", ship.name, counted(ship.evading, "point"))
            if ship.mines_up:
                cut_mines(battle, ship, dice, log)
        if battle.threats[:1] == (threat,):
            _meet(battle, dice, log)

    def __str__(self) -> str:
        return "Evade" if self.evade else "Stand on"


class AnsweringThreat(Step[Battle]):
    name = "threat"
    orders = (Evade,)

    def is_open(self, battle: Battle) -> bool:
        return battle.threats != ()

    def asks(self, battle: Battle) -> bool:
        threat = battle.threats[0]
        is_near = threat.kind not in SNAGS and not _has_passed(battle, threat)
        return is_near and can_evade(battle, battle.units[threat.target])

    def pass_on(self, battle: Battle, dice: Dice, log: Log) -> None:
        Evade(False).carry_out(battle, dice, log)

    def prompt(self, battle: Battle) -> str:
        threat = battle.threats[0]
        mines = " and her raised mines" if battle.units[threat.target].mines_up else ""
        return f"{threat.source} {_DOING[threat.kind]} {threat.target}. Evading costs half her next move{mines}."

    def offers(self, battle: Battle) -> list[Action]:
        return [Evade(False), Evade(True)]
