"""Ships that meet: collisions, rams and grapples."""

from fractions import Fraction

from rulesbook.core import Check, Dice, Log, Total
from rulesbook.galleons.battle.allowances import half, points_in_hand
from rulesbook.galleons.battle.aspects import take_berth
from rulesbook.galleons.battle.courses import STOPPED
from rulesbook.galleons.battle.crew import DECKHANDS, HELMSMAN
from rulesbook.galleons.battle.damage import blast, strike
from rulesbook.galleons.battle.gunnery import whole_hits
from rulesbook.galleons.battle.orders import Listed, blow
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.battle.trim import hole, lose_trim
from rulesbook.galleons.rolls import above, at_least
from rulesbook.galleons.weapons import SMUTTS

RAMMING = "Ramming and Grappling"
TURNING = -2
HOOK = at_least(5)  # each grapple


def dodge(ship: Ship) -> int:
    """What her evasion takes off an attacker's chance [Crew Quality]."""
    return max(0, ship.evading + ship.skill) if ship.evading else 0


def is_end_on(facing: int, other_facing: int) -> bool:
    """Whether a ship on this heading enters the other's hex over her bow or stern [Collisions]."""
    return (facing - other_facing) % 3 == 0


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
    return sure if above(rest + 1).roll(dice, "collision damage").passed else sure + 1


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
    steady = above(force).roll(dice, "the smaller ship's trim")
    log.add("Collisions", "{} loses trim on {} or less, and rolls {}.", smaller.name, force, steady.roll)
    return not steady.passed and lose_trim(battle, smaller, force, dice, log)


def risk_collision(battle: Battle, ship: Ship, other: Ship, modifier: int, dice: Dice, log: Log) -> bool:
    number = collision_number(modifier, dodge(other))
    clear = above(number.value).roll(dice, "a collision")
    told = "they pass clear" if clear.passed else "they collide"
    text = "{} and {} collide on {} or less ({}). The die is {}: {}."
    parts = ship.name, other.name, number.value, number, clear.roll, told
    log.add("Collisions", text, *parts, kind="collision", shows=blow(ship.name, other.name, not clear.passed))
    if not clear.passed:
        _collide(battle, ship, other, dice, log)
    return not clear.passed


def quarry(battle: Battle, ship: Ship) -> list[str]:
    """The enemies that she could ram or grapple from where she is."""
    near = [] if ship.stunned else battle.beside(ship)
    return [other.name for other in near if other.team != ship.team and other.name not in ship.lashed]


def ram(battle: Battle, ship: Ship, target: Ship, dice: Dice, log: Log) -> None:
    if target.is_immobile or target.struck:
        text = "{} rams {}, which cannot move."
        log.add(RAMMING, text, ship.name, target.name, kind="ram", shows=blow(ship.name, target.name, 1))
    else:
        number = ram_number(dodge(target), ship.skill)
        miss = above(number.value).roll(dice, "the ram")
        text = "{} rams {} on {} or less ({}). The die is {}: {}."
        parts = ship.name, target.name, number.value, number, miss.roll, "missed" if miss.passed else "rammed"
        log.add(RAMMING, text, *parts, kind="ram", shows=blow(ship.name, target.name, not miss.passed))
        if miss.passed:
            return
    take_berth(ship, target, ship.facing)
    if ship.design.ram:
        _stop(battle, ship)
        hits = whole_hits(Fraction(ship.size, 2), dice, "the odd half hit")
        hole(battle, target, hits, dice, log)
        is_upset = hits > 1 and not target.fate and not at_least(hits).roll(dice, "the rammed ship's trim").passed
        is_upset = is_upset and lose_trim(battle, target, hits, dice, log)
    else:
        is_upset = _collide(battle, ship, target, dice, log, is_ram=True)
    if not is_upset:
        lash(ship, target, log)


def grapple(ship: Ship, target: Ship, dice: Dice, log: Log) -> None:
    count = grapple_dice(ship.crew.get(DECKHANDS, 0), dodge(target))
    throws = [HOOK.roll(dice, "a grapple") for _ in range(count)]
    faces = Listed(throw.roll for throw in throws)
    text, holds = "{} throws grapples at {} (needs 5; rolls {}).", any(throw.passed for throw in throws)
    log.add(RAMMING, text, ship.name, target.name, faces, kind="grapple", shows=blow(ship.name, target.name, holds))
    if holds:
        lash(ship, target, log)


def torpedo(battle: Battle, name: str, target: Ship, dice: Dice, log: Log) -> None:
    if target.evading:
        for other in battle.beside(target)[:1]:
            if risk_collision(battle, target, other, TURNING, dice, log):
                target.evading = other.evading = 0
    number = torpedo_number(dodge(target))
    run = Check(number, dice=1).roll(dice, "the torpedo")
    told = "it strikes" if run.passed else "it misses"
    text = "{} hits {} on {} or more ({}). The die is {}: {}."
    parts = name, target.name, number.value, number, run.roll, told
    log.add("Smutts Dischargers", text, *parts, kind="torpedo", shows=blow(name, target.name, run.passed))
    if run.passed:
        battle.remove_torpedo(name)
        battle.threats = tuple(threat for threat in battle.threats if threat.source != name)
        strike(battle, blast(target, SMUTTS), dice, log)


def can_evade(battle: Battle, ship: Ship) -> bool:
    """She must be under way, able to steer, and have points to pay with. One payment covers the phase."""
    is_held = ship.lashed or ship.tug or ship.struck or ship.stunned or ship.rudder or ship.shaken
    if is_held or ship.evading or ship.is_immobile or battle.is_landed(ship) or not ship.is_manned(HELMSMAN):
        return False
    is_next_turn = ship.reserve is None and ship.name not in battle.unmoved
    is_unrolled = is_next_turn and ship.design.propulsion == "kite" and not ship.gust
    return is_unrolled or points_in_hand(battle, ship) > 0
