"""The chance of a hit, and what armour makes of it."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rulesbook.core import Bar, Cell, Check, Dice, Total, counted, load_table, refuse
from rulesbook.core.errors import IllegalAction, unknown, whole_number
from rulesbook.core.events import Modifier
from rulesbook.core.figures import IN_FORCE, Figures
from rulesbook.galleons.rolls import above, at_least
from rulesbook.galleons.weapons import (
    HALE,
    HAND_ARMS,
    LOB,
    MOUNTED,
    SMUTTS,
    cell,
    figure,
    is_small_arm,
    maker,
    rate_of_fire,
)

TO_HIT = load_table("galleons", "to-hit")
FACES = range(1, 7)
AIMED = tuple(weapon for weapon in (*MOUNTED, *HAND_ARMS) if weapon != SMUTTS)


class Aim(NamedTuple):
    """What each die of a shot must do."""

    range: int
    band: str
    check: Check
    levels_up: int = 0  # counted in the range

    @property
    def lowest(self) -> int:
        """The lowest face that hits; 7 or more if none does."""
        return self.check.needs

    @property
    def faces(self) -> list[int]:
        return [face for face in FACES if face >= self.lowest]

    @property
    def chance(self) -> Fraction:
        return self.check.chance

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return self.check.bonuses

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.check.cells

    def __repr__(self) -> str:
        terms = "".join(f", {label} {value:+}" for label, value in self.modifiers).replace("-", "−")
        height = f", with {counted(self.levels_up, 'level')} up counted in" if self.levels_up else ""
        return f"range {self.range} ({self.band}{height}), {self.check.target.value} to hit{terms}"


class Throw(NamedTuple):
    """One weapon's dice. Rockets have no `sights`, since their die is the number that hit."""

    weapon: str
    dice: int
    sights: Aim | None


def hit_chances(throws: Iterable[Throw]) -> dict[int, Fraction]:
    """The exact chance of each number of hits."""
    ways = Counter({0: 1})
    for _, dice, sights in throws:
        scores = Counter([int(face >= sights.lowest) for face in FACES] if sights else FACES)
        for _ in range(dice):
            before, ways = ways, Counter()
            for (hits, count), (score, faces) in product(before.items(), scores.items()):
                ways[hits + score] += count * faces
    return {hits: Fraction(count, ways.total()) for hits, count in sorted(ways.items())}


def gun_range(distance: int, rise: int) -> int:
    """Hexes, plus one for each level that the target is higher [Fire Combat]."""
    return distance + max(0, rise)


def _bar(weapon: str, distance: int, rise: int, load: str, ashore: bool) -> Bar | None:
    longest = figure(weapon, "Long")
    if weapon == LOB:
        reaches = 0 < distance <= longest
        return None if reaches else Bar("Martian Lob Guns", f"A lob gun throws 1 to {longest} hexes.")
    if weapon == HALE:
        if not rise or distance > min(abs(rise), longest):
            return Bar("Hale Rocket Batteries", f"Rockets reach a hex for each level up or down, {longest} at most.")
        return None
    if rise > 0 and is_small_arm(weapon):
        return Bar("Small Arms Fire", "Small arms cannot fire at a higher target.")
    if abs(rise) > distance and not (ashore and rise > 0):
        return Bar("Fire Combat", "The difference in altitude is greater than the range in hexes.")
    if load == "grape" and maker(weapon) == "Martian" and gun_range(distance, rise) > figure(weapon, "Close"):
        return Bar("Shrapnel and Grapeshot", "Grape is for close range only.")
    if gun_range(distance, rise) > longest:
        return Bar("Fire Combat", f"The range is {gun_range(distance, rise)}, and the {weapon} reaches {longest}.")
    return None


@lru_cache(maxsize=16)
def _bars(figures: Figures) -> dict[tuple[str, int, int, str, bool], Bar | None]:
    return {}


class Reach:
    """Says why a weapon cannot fire at a distance and rise. It remembers, since play asks so often."""

    __slots__ = ("_known",)

    def __init__(self) -> None:
        self._known = _bars(IN_FORCE.get())

    def bar(self, weapon: str, distance: int, rise: int, load: str = "", ashore: bool = False) -> Bar | None:
        key = weapon, distance, rise, load, ashore
        try:
            return self._known[key]
        except KeyError:
            return self._known.setdefault(key, _bar(*key))


def can_fire(weapon: str, distance: int, rise: int = 0, load: str = "", ashore: bool = False) -> bool:
    """Whether a weapon reaches a target `distance` hexes off and `rise` levels higher."""
    if weapon not in AIMED:
        raise unknown("weapon", weapon, AIMED)
    return _bar(weapon, distance, rise, load, ashore) is None


def aim(
    weapon: str,
    distance: int,
    rise: int = 0,
    *,
    skill: int = 0,
    burning: bool = False,
    load: str = "",
    ashore: bool = False,
) -> Aim:
    """The roll to hit. `skill` is −1 for a Green crew and +1 for a Crack one; `ashore` is for ground batteries."""
    if weapon not in AIMED:
        raise unknown("weapon", weapon, AIMED)
    refuse(_bar(weapon, whole_number("The distance", distance, 0, 999), rise, load, ashore))
    if weapon == HALE:
        raise IllegalAction("Hale Rocket Batteries", "Rockets do not roll to hit: one die says how many strike.")
    reach = distance if weapon == LOB else gun_range(distance, rise)
    close, is_small = cell(weapon, "Close"), is_small_arm(weapon)
    band = "close" if reach <= figure(weapon, "Close") else "long"
    needs = TO_HIT.cell("lob gun" if weapon == LOB else "small arms" if is_small else "gun", band)
    terms = (
        ("different altitude", -(rise != 0)),
        ("Crack crew" if skill > 0 else "Green crew", 0 if is_small else skill),
        ("burning", -burning),
        ("grape or shrapnel", load == "grape"),
    )
    modifiers = () if weapon == LOB else tuple(Modifier(label, int(value)) for label, value in terms if value)
    check = Check(at_least(int(needs.value)).target, 1, modifiers, (needs, close, cell(weapon, "Long")))
    return Aim(reach, band, check, reach - distance)


def dice_thrown(weapon: str, men: int | None = None, load: str = "") -> int:
    """The dice for one turn's fire by `men`, who are a full gun crew if not given [Small Arms Fire]."""
    if weapon in HAND_ARMS:
        return (men or 0) // max(1, figure(weapon, "Men"))
    if men == 0:
        return 0
    return rate_of_fire(weapon, 0 if men is None else figure(weapon, "Crew") - men)[0] + (load == "burst")


def after_armour(dv: int, pen: int, armour: int) -> Fraction:
    """The damage value that gets through: all of it, half or none [Armor and Penetration]."""
    if armour <= pen:
        return Fraction(dv)
    return Fraction(dv, 2) if armour <= max(1, 2 * pen) else Fraction(0)


def whole_hits(dv: Fraction, dice: Dice, why: str = "the half point of damage") -> int:
    """A half point counts on a roll of 4 to 6 [Armor and Penetration]."""
    return int(dv) + 1 if dv.denominator > 1 and at_least(4).roll(dice, why).passed else int(dv)


def after_passing_through(dv: int, pen: int, armour: int, dice: Dice) -> int:
    """A round far too strong for the armour may go clean through [Nonexploding Rounds]."""
    return 1 if dv > 1 and pen > 2 * armour and at_least(4).roll(dice, "the round passing through").passed else dv


def steadiness(weapon: str, marksmen: bool = False, skill: int = 0) -> int:
    """What small arms take off the target's saves: 1 for marksmen, less 1 for bows and 1 for a Green crew."""
    return marksmen - (weapon == "Bows") - (skill < 0)


def save_number(armour: int = 0, aim: int = 0) -> Total:
    """A hit by small arms is saved on this or less, but never on a 6. `aim` is +1 for marksmen, −1 if poor."""
    return Total.of(("cover", 2), ("armour", armour), ("marksmen" if aim > 0 else "poor shooting", -aim))


def unsaved(hits: int, save: int, dice: Dice) -> int:
    """The hits that become casualties [Small Arms Fire]."""
    return sum(above(min(save, 5)).roll(dice, "a saving throw").passed for _ in range(hits))
