"""Falling: lost trim, a lowered ceiling, and the ground."""

from rulesbook.core import Check, Dice, Log, Total
from rulesbook.galleons.altitudes import ALTITUDES
from rulesbook.galleons.battle.crew import CAPTAIN, HELMSMAN, OFFICERS, PETTY, TRIMSMAN, headcount
from rulesbook.galleons.battle.gunnery import FACES
from rulesbook.galleons.battle.orders import blow
from rulesbook.galleons.battle.ships import SHIP, Ship
from rulesbook.galleons.battle.snags import snags
from rulesbook.galleons.battle.state import Battle, Threat
from rulesbook.galleons.rolls import above

STUN = 3  # what is left of this movement phase, and the next two
_BEFORE_MOVEMENT = ("orders", "fly plots")


def hull_bonus(hull_size: int) -> int:
    """A big ship is steadier [Loss of Trim]."""
    return hull_size // 5


def trim_modifiers(ship: Ship) -> Total:
    """What is added to her roll to recover trim. An officer at the trim station still rolls as an officer."""
    if TRIMSMAN in ship.crew:
        hand = "trimsman", 0
    elif CAPTAIN in ship.crew:
        hand = "captain", -1
    else:
        hand = ("an officer", -2) if headcount(ship.crew, (OFFICERS, HELMSMAN, PETTY)) else ("a seaman", -3)
    return Total.of(hand, ("hull", hull_bonus(ship.size)), ("crew quality", ship.skill))


def recovery(dv: int, modifier: int = 0) -> Check:
    """The roll to recover trim or free a jam: above the damage value, and always on a 6 [Loss of Trim]."""
    return above(max(0, min(5, min(dv, 5) - modifier)))


def recovery_faces(dv: int, modifier: int = 0) -> list[int]:
    """The faces of the die that recover trim or free a jam."""
    return [face for face in FACES if face >= recovery(dv, modifier).needs]


def crash(battle: Battle, ship: Ship, rule: str, log: Log) -> None:
    log.add(rule, "{} crashes and is destroyed.", ship.name, kind="crash", shows=blow(ship.name, ship.name, 1))
    battle.remove(ship, "destroyed")


def fall(battle: Battle, ship: Ship, altitude: int, rule: str, log: Log) -> None:
    """Drop against her will, which is fatal if it brings her to the ground [Altitude]."""
    while ship.altitude > max(altitude, battle.chart.heights[ship.hex]):
        ship.altitude -= 1
        battle.threats += tuple(snags(battle, ship))
    log.add(rule, "{} drops to {}.", ship.name, ALTITUDES[ship.altitude])
    if ship.tow or ship.tug:
        log.add("Towing", "The tow cable parts.")
        battle.unlash(ship)
    if battle.is_landed(ship):
        crash(battle, ship, "Altitude", log)
    else:
        held = [other.name for other in _raft(battle, ship)]
        others = [other.name for other in battle.beside(ship) if other.name not in held]
        battle.threats += tuple(Threat("collision", ship.name, name) for name in others)


def lose_trim(battle: Battle, ship: Ship, dv: int, dice: Dice, log: Log) -> bool:
    """Roll, and fall a level, until she recovers or crashes. Says whether she lost trim at all."""
    if ship.fate or ship.kind != SHIP:
        return False
    if ship.lashed or battle.is_landed(ship):
        log.add("Loss of Trim", "{} is held steady by {}.", ship.name, "her grapples" if ship.lashed else "the ground")
        return False
    modifiers = trim_modifiers(ship)
    check, may_be_spared = recovery(dv, modifiers.value), battle.options.quick_recovery
    while not ship.fate:
        attempt = check.roll(dice, f"{ship.name} to recover trim")
        text = "{} has lost trim (damage value {}; {}), needs {} and rolls {}: she {}."
        parts = ship.name, dv, modifiers, check.needs, attempt.roll
        if may_be_spared and attempt.passed:
            log.add("Loss of Trim", text, *parts, "recovers at once, and nobody is stunned")
            break
        ship.stunned, may_be_spared = STUN - (battle.job.step in _BEFORE_MOVEMENT), False
        told = "recovers, with her crew stunned" if attempt.passed else "fails"
        log.add("Loss of Trim", text, *parts, told, kind="trim", shows=blow(ship.name, ship.name, not attempt.passed))
        if attempt.passed:
            break
        fall(battle, ship, ship.altitude - 1, "Loss of Trim", log)
    return True


def hole(battle: Battle, ship: Ship, hits: int, dice: Dice, log: Log) -> None:
    """Mark hull boxes [Damage]."""
    if not hits or ship.fate or ship.kind != SHIP:
        return
    before = ship.ceiling
    ship.hull_hits = min(ship.hull_hits + hits, ship.top * ship.size)
    text, parts = "Hull hits on {}: {}, making {} of {}.", (ship.name, hits, ship.hull_hits, ship.top * ship.size)
    log.add("Damage", text, *parts, kind="hull", shows=blow(ship.name, ship.name, hits))
    if not ship.ceiling:
        crash(battle, ship, "Damage", log)
    elif ship.ceiling < before:
        log.add("Damage", "Her ceiling is now {}.", ALTITUDES[ship.ceiling])
        if ship.lashed and ship.ceiling <= ship.altitude - 2 and not battle.is_landed(ship):
            log.add("Ramming and Grappling", "Her weight tears the grapples out.")
            battle.unlash(ship)
            fall(battle, ship, ship.ceiling, "Ramming and Grappling", log)
            lose_trim(battle, ship, 1, dice, log)


def _raft(battle: Battle, ship: Ship) -> list[Ship]:
    """She, and all that are grappled to her or to one another. They lie at one altitude."""
    names = [ship.name]
    for name in names:
        names += [other for other in battle.units[name].lashed if other not in names]
    return [battle.units[name] for name in names]


def sink(battle: Battle, ship: Ship, log: Log) -> bool:
    """Come down to her ceiling, unless a sounder ship holds her up. Says if she sank."""
    if ship.altitude <= ship.ceiling or battle.is_landed(ship):
        return False
    partners = _raft(battle, ship)[1:]
    if any(partner.ceiling >= partner.altitude for partner in partners):
        return False
    altitude = max(unit.ceiling for unit in (ship, *partners))
    for unit in (ship, *partners):
        fall(battle, unit, altitude, "Damage", log)
    return True
