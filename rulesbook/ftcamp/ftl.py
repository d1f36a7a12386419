"""Charging, jumping and blowing up [3.1.2]."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from rulesbook.core import Cell, Dice, Total, load_table
from rulesbook.core.chance import chances
from rulesbook.core.errors import whole_number
from rulesbook.core.events import Modifier
from rulesbook.core.reckoning import noted, term

FULL_CHARGE, EXTRA_CHARGES = 3, 3
MAX_CHARGE = FULL_CHARGE + EXTRA_CHARGES
JUMP_RESULTS = ("Success", "Fail", "Damaged", "Destroyed")


def ftl_choices(charge: int, has_peaked: bool = False) -> tuple[str, ...]:
    """Which of "wait", "charge" and "jump" a working drive allows. `has_peaked`: it has been at six."""
    if whole_number("charge", charge, 0, MAX_CHARGE) < FULL_CHARGE:
        return "wait", "charge"
    if has_peaked or charge == MAX_CHARGE:
        return ("jump",)
    return ("charge", "jump") if charge > FULL_CHARGE else ("wait", "charge", "jump")


def jump_modifier(charge: int, overcharge_helps: bool = False) -> int:
    charges = term(whole_number("charge", charge, FULL_CHARGE, MAX_CHARGE), "charges")
    each = term(-2 if overcharge_helps else 2, "each")
    return int(noted("Overcharge", (charges - term(FULL_CHARGE, "that a jump needs")) * each))


class Attempt(NamedTuple):
    total: Total
    cell: Cell

    @property
    def result(self) -> str:
        return self.cell.value

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return self.total.modifiers

    @property
    def cells(self) -> tuple[Cell, ...]:
        return (self.cell,)

    def __repr__(self) -> str:
        return f"{self.total}: {self.result}"


def attempt_jump(charge: int, dice: Dice, overcharge_helps: bool = False, why: str = "the jump") -> Attempt:
    modifier = jump_modifier(charge, overcharge_helps)
    total = Total.of(("roll", dice.roll(why, 3)), ("overcharge", modifier))
    return Attempt(total, load_table("ftcamp", "jump").cell(max(3, total.value)))


def jump_chances(charge: int, overcharge_helps: bool = False) -> dict[str, Fraction]:
    found = chances(lambda dice: attempt_jump(charge, dice, overcharge_helps).result)
    return {result: found.get(result, Fraction(0)) for result in JUMP_RESULTS}


def misjump_damage(hull: int) -> int:
    """For a total of 17: half the undamaged hull, rounded up."""
    return noted("Damage", (term(whole_number("hull", hull, 1, 999), "hull boxes") / 2).up())


class Blast(NamedTuple):
    damage: int
    cells: tuple[Cell, ...] = ()


def blast_reach() -> int:
    return max(map(int, load_table("ftcamp", "blast").labels["within"]))


def blast(hull: int, distance: float, dice: Dice, why: str = "the blast") -> Blast:
    """The damage to a craft `distance` mu from an exploding ship with `hull` boxes."""
    table = load_table("ftcamp", "blast")
    band = max(1, ceil(round(distance, 6)))
    if str(band) not in table.labels["within"]:
        return Blast(0)
    cell = table.cell(band)
    number = int(cell.value)
    if 0 < number < hull:
        damage = term(dice.roll(why, number), f"rolled on {number}d6")
    else:  # each die does at least 1, so a small hull's cap is reached without rolling
        damage = term(number, f"as the least that {number}d6 can roll")
    return Blast(noted("Blast", damage.then(min(hull, damage.value), "cut to the exploding ship's hull")), (cell,))
