"""Strafing, strikes, bombs and return fire: the numbers and the dice."""

from collections.abc import Sequence
from itertools import islice
from math import ceil

from rulesbook.battlespace.aerobattle.fighter import Fighter
from rulesbook.battlespace.aerobattle.flight import ALTITUDES, LOW, MEDIUM, NOE, VERY_LOW
from rulesbook.battlespace.aerobattle.gunnery import pilot_terms
from rulesbook.battlespace.aerobattle.mapboard import GroundUnit, GroundWeapon, Mapboard
from rulesbook.core import Dice, Hex, Total, load_table
from rulesbook.core.errors import unknown, whole_number
from rulesbook.core.reckoning import noted

RETURN_RULE = "Return Fire"
BASE = load_table("battlespace", "aero-to-hit")

# The altitudes from which each attack can be made.
ATTACK_ALTITUDES = {
    "strafing": range(NOE, LOW + 1),
    "strike": range(NOE, LOW + 1),
    "dive bombing": range(LOW, MEDIUM + 1),
    "ripple bombing": ALTITUDES,
    "TAG": range(MEDIUM, ALTITUDES.stop),
}
STRAFED_HEXES = 5
LONGEST_RIPPLE = 10
SEEN_HEXES = 10
FIRE_TURNS = 30


def ground_to_hit(attack: str, fighter: Fighter, target: GroundUnit | None = None, is_tagged: bool = False) -> Total:
    """`attack` is "strafing", "strike", "dive bombing", "ripple bombing" or "TAG". Bombs are aimed at a hex."""
    if attack not in ATTACK_ALTITUDES:
        raise unknown("ground attack", attack, ATTACK_ALTITUDES)
    is_gunfire = attack in ("strafing", "strike")
    return Total.of(
        (attack, BASE.number(attack)),
        *pilot_terms(fighter),
        ("target's cover", target.cover if target and is_gunfire else 0),
        ("immobile target", -4 if target and target.is_immobile and attack == "strike" else 0),
        ("height", max(0, fighter.altitude - VERY_LOW) if attack == "ripple bombing" else 0),
        ("TAG", -2 if is_tagged and "bombing" in attack else 0),
    )


def point_groups(points: int, size: int) -> list[int]:
    """Damage as BattleTech locates it: gunfire in groups of 5, and bombs in groups of 10."""
    return [min(size, left) for left in range(points, 0, -size)]


def ripple_lengths(units: int) -> range:
    """The numbers of hexes over which so many units of bombs can be spread."""
    whole_number("The units of bombs", units, 1, 2 * LONGEST_RIPPLE)
    return range(ceil(units / 2), min(units, LONGEST_RIPPLE) + 1)


def ripple_loads(bombs: Sequence[str], hexes: int, doubled: Sequence[int] = ()) -> list[Sequence[str]]:
    """The bombs for each hex, in order. The `doubled` hexes, counted from 1, take pairs; by default the first do."""
    doubled, left = doubled or range(1, len(bombs) - hexes + 1), iter(bombs)
    return [tuple(islice(left, 2 if place in doubled else 1)) for place in range(1, hexes + 1)]


def scatter(aim: Hex, facing: int, dice: Dice, ripple: bool = False) -> Hex:
    """Where one unit of bombs that has missed comes down. A ripple's always fall ahead."""
    die = dice.roll("the direction of scatter")
    return aim.step(facing + ((die - 1) // 2 - 1 if ripple else die - 1), dice.roll("the distance of scatter"))


def blast(bomb: str, impact: Hex) -> dict[Hex, int]:
    """The damage that one unit of bombs does at once, by hex. Infernos and mines do theirs later."""
    return {"HE": {impact: 10}, "cluster": dict.fromkeys(impact.within(1), 5)}.get(bomb, {})


def altitude_range(altitude: int) -> int:
    """Hexes of range that a shot from the ground spends on climbing."""
    return 2 * whole_number("The altitude level of a target for return fire", altitude, NOE, MEDIUM)


def return_weapons(unit: GroundUnit, fighter: Fighter, line: Sequence[Hex], board: Mapboard) -> list[GroundWeapon]:
    """The weapons with which `unit` can shoot at a fighter that passes along `line`."""
    if unit.is_infantry or fighter.altitude > MEDIUM:
        return []
    gap, climb = min(map(unit.hex.distance, line)), altitude_range(fighter.altitude)
    reach = noted("Range needed", Total.of(("hexes to the attack line", gap), ("altitude", climb)))
    weapons = [weapon for weapon in unit.weapons if weapon.range >= reach]
    is_masked = weapons and fighter.altitude == NOE and unit.hex not in line
    return [] if is_masked and sum(board.can_see(unit.hex, place) for place in line) < SEEN_HEXES else weapons


def return_to_hit(unit: GroundUnit, fighter: Fighter, line: Sequence[Hex]) -> Total:
    is_under = unit.hex in line
    label, row = ("on the attack line", "return fire on the attack line") if is_under else ("base", "return fire")
    return Total.of(
        (label, BASE.number(row)),
        ("Gunnery", unit.gunnery - 4),
        ("firer's movement", unit.movement),
        ("target at NOE", 2 if fighter.altitude == NOE and not is_under else 0),
    )
