"""Where a hit lands on a fighter, what it breaks, and how the pilot gets out."""

from rulesbook.battlespace.aerobattle.fighter import LOCATIONS, Fighter, bomb_penalty
from rulesbook.battlespace.aerobattle.flight import LOW
from rulesbook.core import Check, Dice, Log, Total, load_table
from rulesbook.core.errors import whole_number

HIT_LOCATION = load_table("battlespace", "aero-hit-location")
CRITICALS = load_table("battlespace", "aero-critical")

HIT_RULE, CRITICAL_RULE, EJECTION_RULE = "Expanded Combat Rules", "Fighter Critical Hits", "Ejection"
ABOVE_OR_BELOW = "above or below"
CRITICAL_HIT = Check(Total.of(("a critical hit", 6)), dice=1)
EXPLOSION = Check(Total.of(("a fuel explosion", 10)))
SAFE_EJECTION = Check(Total.of(("ejecting unhurt", 8)))
SUIT_MINUTES = 30


def lose(fighter: Fighter, fate: str, rule: str, dice: Dice, log: Log, can_eject: bool = True) -> Fighter:
    log.add(rule, "{} {}.", fighter, fate, kind="fate", shows={"at": fighter.name, "fate": fate})
    if can_eject:
        roll = SAFE_EJECTION.roll(dice, "ejecting")  # each point short is a row of MechWarrior damage
        hurt = (
            f"takes {roll.failure} rows of damage and must make a Consciousness Roll" if roll.failure else "is unhurt"
        )
        log.add(EJECTION_RULE, "The pilot ejects, rolls {} and {}.", roll.roll, hurt)
    return fighter._replace(fate=fate)


def keep_control(fighter: Fighter, dice: Dice, log: Log, in_air: bool = True) -> Fighter:
    """The Piloting roll after a control hit, and each turn until it is passed."""
    number = Total.of(("Piloting", fighter.piloting), ("bombs", bomb_penalty(fighter.bombs)))
    roll = Check(number).roll(dice, "keeping control")
    log.add(CRITICAL_RULE, "The pilot of {} {}: {}.", fighter, roll, "in control" if roll.passed else "Out-of-Control")
    if not roll.passed and in_air and fighter.altitude <= LOW:
        return lose(fighter, "crashes", CRITICAL_RULE, dice, log)
    return fighter._replace(out_of_control=not roll.passed)


def _marked(fighter: Fighter, location: str, points: int) -> Fighter:
    armor, place = list(fighter.armor), LOCATIONS.index(location)
    taken = min(points, armor[place])
    armor[place] -= taken
    armor[-1] = max(0, armor[-1] - (points - taken))
    dead = [mount.name for mount in fighter.frame.mounts if mount.arc == location != "aft" and not armor[place]]
    return fighter.but(armor=tuple(armor), lost_mounts=tuple(dict.fromkeys((*fighter.lost_mounts, *dead))))


def take_hit(
    fighter: Fighter, points: int, angle: str, dice: Dice, log: Log | None = None, in_air: bool = True
) -> Fighter:
    """One weapon's damage, from "fore", "aft", "left", "right" or "above or below". In space, pass `in_air=False`."""
    log = log or Log(dice)
    whole_number("Damage", points, 0, 1000)
    cell = HIT_LOCATION.cell(dice.roll("the hit location"), angle)
    location = cell.value if fighter.armor_on(cell.value) else "fuselage"
    fighter = _marked(fighter, location, points)
    left = fighter.armor_on(location)
    flies_on = fighter.armor_on("fuselage") and (left or not in_air)
    is_critical = flies_on and CRITICAL_HIT.roll(dice, "a critical hit").passed  # now, so the die goes with this hit
    log.add(HIT_RULE, "{} takes {} on the {}, leaving {}.", fighter, points, location, left, rests_on=(cell,))
    if not fighter.armor_on("fuselage"):
        return lose(fighter, "breaks up", EJECTION_RULE, dice, log, can_eject=False)
    if in_air and not left:
        return lose(fighter, f"loses its {location} and falls", EJECTION_RULE, dice, log)
    if not left:
        log.add(EJECTION_RULE, "{} loses its {}.", fighter, "thrust" if location == "aft" else f"{location} weapons")
    return _critical(fighter, location, dice, log, in_air) if is_critical else fighter


def _critical(fighter: Fighter, location: str, dice: Dice, log: Log, in_air: bool) -> Fighter:
    cell = CRITICALS.cell(dice.roll("which critical hit"), location.split()[-1])
    effect = cell.value
    guns = [mount for mount in fighter.frame.mounts if mount.arc == location and mount.name not in fighter.lost_mounts]
    if effect == "none" or (effect == "weapon" and not guns):
        log.add(CRITICAL_RULE, "The hit goes deep, but finds nothing vital.", rests_on=(cell,))
        return fighter
    fighter = fighter._replace(criticals=(*fighter.criticals, effect))
    told = ", who crosses out a row and must make a Consciousness Roll" if effect == "pilot" else ""
    if effect == "weapon":
        weakest = min(guns, key=lambda mount: (sum(mount.damage), mount.is_energy)).name
        fighter = fighter._replace(lost_mounts=(*fighter.lost_mounts, weakest), unsettled=(*fighter.unsettled, weakest))
        told = f" ({weakest})"
    log.add(CRITICAL_RULE, "Critical hit on {}: {}{}.", fighter, cell, told)
    if effect == "control":
        was_out, fighter = fighter.out_of_control, keep_control(fighter, dice, log, in_air)
        return fighter._replace(out_of_control=was_out or fighter.out_of_control)
    if effect == "fuel tank" and EXPLOSION.roll(dice, "a fuel explosion").passed:
        return lose(fighter, "explodes", CRITICAL_RULE, dice, log, can_eject=False)
    return fighter
