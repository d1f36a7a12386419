"""Fighter against fighter: arcs, blind spots and to-hit numbers [Air-to-Air Combat]."""

from collections.abc import Iterable

from rulesbook.battlespace.aerobattle.damage import ABOVE_OR_BELOW
from rulesbook.battlespace.aerobattle.fighter import Fighter, Mount
from rulesbook.battlespace.aerobattle.flight import NOE
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.battlespace.battle.gunnery import MODIFIERS, best_bays, to_hit
from rulesbook.battlespace.battle.sight import arcs_by_sector, bands, hour_struck, sector
from rulesbook.core import Bar, Check, Checked, Forecast, Total
from rulesbook.core.errors import whole_number

AIR_RULE = "Air-to-Air Combat"
BUSY_TARGET = -3


def minimum_range(levels_apart: int) -> int:
    """The nearest, in hexes, that a target so many altitude levels away can be shot at."""
    return levels_apart + 1 if whole_number("The levels apart", levels_apart, 0, 5) else 0


def pilot_terms(fighter: Fighter) -> list[tuple[str, int]]:
    """What a fighter's own state adds to every attack that it makes."""
    states = {
        "overthrust": fighter.is_overthrusting,
        "Out-of-Control": fighter.out_of_control,
        "attacker evading": fighter.evading,
    }
    jinking = 0 if fighter.altitude > NOE else 1 if fighter.frame.is_omni else 2
    own = ("Gunnery", fighter.gunnery - 4), ("FCS radar", 2 * fighter.hits("FCS radar")), ("NOE", jinking)
    return [*((state, MODIFIERS.number(state)) for state in states if states[state]), *own]


def air_to_hit(attacker: Fighter, target: Fighter, is_busy: bool = False, *more: str) -> Total:
    """`is_busy` says that the target is attacking the ground. `more` are rows of the table "to-hit-modifiers"."""
    states = {"target at rest": len(target.trail) == 1, "target evading": target.evading}
    base = to_hit(max(1, attacker.hex.distance(target.hex)), *(state for state in states if states[state]), *more)
    busy = "target attacking the ground", BUSY_TARGET if is_busy else 0
    return Total.of(*base.modifiers, *pilot_terms(attacker), busy)


def _is_beside(one: Fighter, other: Fighter) -> bool:
    return one.hex == other.hex and one.altitude == other.altitude


def shot_to_hit(sky: Sky, attacker: Fighter, target: Fighter, mount: Mount | None = None) -> Total:
    """`air_to_hit`, with what the rest of the battle adds: ground attacks, a dogfight [Fighters], the kind of mount."""
    more = [mount.kind] if mount and mount.kind in MODIFIERS.labels["situation"] else []
    its_attacks = [attack for attack in sky.declared if attack.by == target.name]
    if any(_is_beside(attacker, other) and other.side != attacker.side for other in sky.flying):
        if not _is_beside(attacker, target):
            more.append("firing out of a dogfight")
        elif any(x.kind == "air" and not _is_beside(target, sky.fighters[x.target]) for x in its_attacks):
            more.append("target distracted")
    return air_to_hit(attacker, target, any(attack.kind not in ("air", "TAG") for attack in its_attacks), *more)


def verdict(roll: Checked) -> str:
    return "hit" if roll.passed else "miss"


def attack_odds(number: Total) -> Forecast:
    return lambda dice: f"{verdict(Check(number).roll(dice))} (needs {number.value})"


def mounts_bearing(attacker: Fighter, target: Fighter) -> dict[Mount, int]:
    """The mounts that can fire at `target`, and the damage of each."""
    hexes = attacker.hex.distance(target.hex)
    if hexes >= len(bands()) or hexes < minimum_range(abs(attacker.altitude - target.altitude)):
        return {}
    arcs, band = arcs_by_sector("fighter")[sector(attacker.hex, attacker.facing, target.hex)], bands()[hexes]
    return {m: m.damage[band] for m in attacker.working_mounts if (m.arc in arcs or not hexes) and m.reach(band, hexes)}


def sight_bar(attacker: Fighter, target: Fighter) -> Bar | None:
    """Why no mount can fire at `target`."""
    if mounts_bearing(attacker, target):
        return None
    hexes, least = attacker.hex.distance(target.hex), minimum_range(abs(attacker.altitude - target.altitude))
    if hexes < least:
        return Bar(AIR_RULE, "At that difference in altitude, {} must be {} or more hexes away.", target, least)
    return Bar(AIR_RULE, "No mount of {} both bears on {} and reaches it, at range {}.", attacker, target, hexes)


def angle_of_attack(attacker: Fighter, target: Fighter) -> str:
    """The column of the Random Hit Location Table. A shot through a corner strikes the side."""
    if attacker.altitude != target.altitude or attacker.hex == target.hex:
        return ABOVE_OR_BELOW
    hour = hour_struck(sector(target.hex, target.facing, attacker.hex))
    return {12: "fore", 6: "aft"}.get(hour, "right" if hour < 6 else "left")


def best_volley(damage: Iterable[tuple[Mount, int]], heat: int) -> list[Mount]:
    """The mounts that do the most damage within so much heat."""
    choices = list(damage)
    return [choices[place][0] for place in best_bays([(mount.heat, points) for mount, points in choices], heat)]
