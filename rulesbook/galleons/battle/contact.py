"""Ships that meet: collisions, rams and grapples, and the chance to evade them."""

from dataclasses import dataclass

from rulesbook.core.actions import Action
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log, Total
from rulesbook.galleons.battle.allowances import allowance, evasion_cost, half
from rulesbook.galleons.battle.aspects import take_berth
from rulesbook.galleons.battle.crew import DECKHANDS, HELMSMAN
from rulesbook.galleons.battle.damage import blast, strike
from rulesbook.galleons.battle.helm import STOPPED
from rulesbook.galleons.battle.mines import cut_mines
from rulesbook.galleons.battle.phase import Listed, Order
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.battle.state import Battle, Threat
from rulesbook.galleons.battle.trim import hole, lose_trim
from rulesbook.galleons.weapons import SMUTTS

RAMMING = "Ramming and Grappling"
TURNING = -2
_RULES = {"collision": "Collisions", "ram": RAMMING, "grapple": RAMMING, "torpedo": "Smutts Dischargers"}


def dodge(ship: Ship) -> int:
    """What her evasion takes off an attacker's chance [Crew Quality]."""
    return max(0, ship.evading + ship.skill) if ship.evading else 0


def collision_number(modifier: int = 0, evasion: int = 0) -> Total:
    """Ships collide on this or less. `modifier` is +1 for entering end-on and −2 for turning [Collisions]."""
    return Total.of(("base", 2), ("end-on" if modifier > 0 else "turning", -modifier), ("evasion", -evasion))


def ram_number(evasion: int = 0, skill: int = 0) -> Total:
    """A ram succeeds on this or less."""
    return Total.of(("base", 4), ("crew quality", skill), ("evasion", -evasion))


def torpedo_number(evasion: int = 0) -> Total:
    """A torpedo strikes on this or more [Smutts Dischargers]."""
    return Total.of(("base", 2), ("evasion", evasion))


def grapple_dice(deckhands: int, evasion: int = 0) -> int:
    return max(0, half(deckhands) - evasion)


def collision_hits(other_size: int, dice: Dice) -> int:
    """Hull hits from running into a hull of `other_size`. Each full 6 of it, short of the last, is a sure hit."""
    sure, rest = divmod(other_size - 1, 6)
    return sure + (dice.roll("collision damage") <= rest + 1)


def lash(ship: Ship, other: Ship, log: Log) -> None:
    if not (ship.fate or other.fate or other.name in ship.lashed) and ship.altitude == other.altitude:
        ship.lashed += (other.name,)
        other.lashed += (ship.name,)
        log.add(RAMMING, "{} and {} are grappled.", ship.name, other.name)


def _stop(battle: Battle, ship: Ship) -> None:
    if battle.helm and battle.focus == ship.name:
        battle.helm = battle.helm._replace(end=STOPPED)
    battle.threats = tuple(threat for threat in battle.threats if threat.source != ship.name)


def _collide(battle: Battle, ship: Ship, other: Ship, dice: Dice, log: Log, is_ram: bool = False) -> bool:
    """Damage both, and say whether the smaller lost trim."""
    _stop(battle, ship)
    for struck, by in ((ship, other), (other, ship)):
        hole(battle, struck, collision_hits(by.size, dice), dice, log)
    smaller, force = min(ship, other, key=lambda unit: unit.size), abs(ship.size - other.size) // 2
    if not force or smaller.fate or (is_ram and smaller is ship):
        return False
    die = dice.roll("the smaller ship's trim")
    log.add("Collisions", "{} loses trim on {} or less, and rolls {}.", smaller.name, force, die)
    return die <= force and lose_trim(battle, smaller, force, dice, log)


def risk_collision(battle: Battle, ship: Ship, other: Ship, modifier: int, dice: Dice, log: Log) -> bool:
    number, die = collision_number(modifier, dodge(other)), dice.roll("a collision")
    told = "they collide" if die <= number.value else "they pass clear"
    text = "{} and {} collide on {} or less ({}). The die is {}: {}."
    log.add("Collisions", text, ship.name, other.name, number.value, number, die, told)
    if die <= number.value:
        _collide(battle, ship, other, dice, log)
    return die <= number.value


def _ram(battle: Battle, ship: Ship, target: Ship, dice: Dice, log: Log) -> None:
    if target.is_immobile or target.struck:
        log.add(RAMMING, "{} rams {}, which cannot move.", ship.name, target.name)
    else:
        number, die = ram_number(dodge(target), ship.skill), dice.roll("the ram")
        told = "rammed" if die <= number.value else "missed"
        text = "{} rams {} on {} or less ({}). The die is {}: {}."
        log.add(RAMMING, text, ship.name, target.name, number.value, number, die, told)
        if die > number.value:
            return
    take_berth(ship, target, ship.facing)
    if ship.design.ram:
        _stop(battle, ship)
        hits = ship.size // 2 + (ship.size % 2 and dice.roll("the odd half hit") >= 4)
        hole(battle, target, hits, dice, log)
        is_upset = hits > 1 and not target.fate and dice.roll("the rammed ship's trim") < hits
        is_upset = is_upset and lose_trim(battle, target, hits, dice, log)
    else:
        is_upset = _collide(battle, ship, target, dice, log, is_ram=True)
    if not is_upset:
        lash(ship, target, log)


def _grapple(ship: Ship, target: Ship, dice: Dice, log: Log) -> None:
    faces = [dice.roll("a grapple") for _ in range(grapple_dice(ship.crew.get(DECKHANDS, 0), dodge(target)))]
    log.add(RAMMING, "{} throws grapples at {} (needs 5; rolls {}).", ship.name, target.name, Listed(faces))
    if any(face >= 5 for face in faces):
        lash(ship, target, log)


def _torpedo(battle: Battle, name: str, target: Ship, dice: Dice, log: Log) -> None:
    if target.evading:
        for other in battle.beside(target)[:1]:
            if risk_collision(battle, target, other, TURNING, dice, log):
                target.evading = other.evading = 0
    number, die = torpedo_number(dodge(target)), dice.roll("the torpedo")
    told = "it strikes" if die >= number.value else "it misses"
    text = "{} hits {} on {} or more ({}). The die is {}: {}."
    log.add("Smutts Dischargers", text, name, target.name, number.value, number, die, told)
    if die >= number.value:
        battle.torpedoes = {key: torpedo for key, torpedo in battle.torpedoes.items() if key != name}
        battle.threats = tuple(threat for threat in battle.threats if threat.source != name)
        strike(battle, blast(target, SMUTTS), dice, log)


def _meet(battle: Battle, dice: Dice, log: Log) -> None:
    (kind, source, name, modifier), battle.threats = battle.threats[0], battle.threats[1:]
    target = battle.units[name]
    if kind == "torpedo":
        _torpedo(battle, source, target, dice, log)
    elif (ship := battle.units[source]).altitude != target.altitude:
        return  # one of them has fallen out of the way
    elif kind == "collision":
        risk_collision(battle, ship, target, modifier, dice, log)
    elif kind == "ram":
        _ram(battle, ship, target, dice, log)
    else:
        _grapple(ship, target, dice, log)


def can_evade(battle: Battle, ship: Ship) -> bool:
    is_held = ship.lashed or ship.tug or ship.struck or ship.stunned or ship.rudder or ship.shaken or ship.owed
    return not (is_held or ship.evading or ship.is_immobile or battle.is_landed(ship)) and ship.is_manned(HELMSMAN)


def must_answer(battle: Battle, dice: Dice, log: Log) -> bool:
    """Say whether the target of the next threat has a choice. If it has none, play the threat out."""
    if can_evade(battle, battle.units[battle.threats[0].target]):
        return True
    _meet(battle, dice, log)
    return False


@dataclass(frozen=True, slots=True)
class Evade(Order):
    """Answer a threat. Evading costs half her allowance, and any mines that she has raised."""

    evade: bool = True

    phases = ("threat",)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        threat = battle.threats[0]
        ship = battle.units[threat.target]
        if type(self.evade) is not bool:
            raise IllegalAction(_RULES[threat.kind], "Answer True to evade, or False to stand on.")
        if self.evade:
            ship.evading = ship.owed = evasion_cost(max(0, allowance(battle, ship, dice).value))
            log.add(_RULES[threat.kind], "{} spends {} points on evading.", ship.name, ship.owed)
            if ship.mines_up:
                cut_mines(battle, ship, dice, log)
        if battle.threats[:1] == (threat,):
            _meet(battle, dice, log)

    def __str__(self) -> str:
        return "Evade" if self.evade else "Stand on"


ANSWERS: tuple[Action, ...] = (Evade(False), Evade(True))


def describe(battle: Battle, threat: Threat) -> str:
    doing = {
        "collision": "may collide with",
        "ram": "is ramming",
        "grapple": "is grappling",
        "torpedo": "is closing on",
    }
    cost = "half her next move" + " and her raised mines" * battle.units[threat.target].mines_up
    return f"{threat.source} {doing[threat.kind]} {threat.target}. Evading costs {cost}."
