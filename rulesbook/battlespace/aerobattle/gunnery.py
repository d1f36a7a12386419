"""Fighter against fighter: arcs, blind spots and to-hit numbers [Air-to-Air Combat]."""

from collections.abc import Iterable

from rulesbook.battlespace.aerobattle.damage import ABOVE_OR_BELOW
from rulesbook.battlespace.aerobattle.fighter import Fighter, Mount
from rulesbook.battlespace.aerobattle.flight import NOE
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.battlespace.battle.gunnery import best_bays, to_hit
from rulesbook.battlespace.battle.sight import arcs_by_sector, bands, hour_struck, sector
from rulesbook.core import Check, Checked, Forecast, Total
from rulesbook.core.errors import whole_number

AIR_RULE = "Air-to-Air Combat"
BUSY_TARGET = -3


def minimum_range(levels_apart: int) -> int:
    """The nearest, in hexes, that a target so many altitude levels away can be shot at."""
    return levels_apart + 1 if whole_number("The levels apart", levels_apart, 0, 5) else 0


def pilot_terms(fighter: Fighter) -> tuple[tuple[str, int], ...]:
    """What a fighter's own state adds to every attack that it makes."""
    jinking = 0 if fighter.altitude > NOE else 1 if fighter.frame.is_omni else 2
    return ("Gunnery", fighter.gunnery - 4), ("FCS radar", 2 * fighter.hits("FCS radar")), ("NOE", jinking)


def air_to_hit(attacker: Fighter, target: Fighter, is_busy: bool = False, *more: str) -> Total:
    """`is_busy` says that the target is attacking the ground. `more` are rows of the table "to-hit-modifiers"."""
    situations = {
        "overthrust": attacker.is_overthrusting,
        "Out-of-Control": attacker.out_of_control,
        "target at rest": len(target.trail) == 1,
        "attacker evading": attacker.evading,
        "target evading": target.evading,
        **dict.fromkeys(more, True),
    }
    base = to_hit(max(1, attacker.hex.distance(target.hex)), *(name for name, applies in situations.items() if applies))
    busy = "target attacking the ground", BUSY_TARGET if is_busy else 0
    return Total.of(*base.modifiers, *pilot_terms(attacker), busy)


def shot_to_hit(sky: Sky, attacker: Fighter, target: Fighter) -> Total:
    """`air_to_hit`, with what the rest of the battle adds: ground attacks, or in space a dogfight [Fighters]."""
    dogfight = []
    if sky.in_space and any(x.hex == attacker.hex and x.side != attacker.side for x in sky.flying):
        if target.hex != attacker.hex:
            dogfight.append("firing out of a dogfight")
        elif any(x.by == target.name and sky.fighters[x.target].hex != target.hex for x in sky.declared):
            dogfight.append("target distracted")
    is_busy = any(attack.by == target.name and attack.kind not in ("air", "TAG") for attack in sky.declared)
    return air_to_hit(attacker, target, is_busy, *dogfight)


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
    return {m: m.damage[band] for m in attacker.working_mounts if m.damage[band] and (m.arc in arcs or not hexes)}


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
