"""The table for a week on foot [An Epic Trek]."""

from typing import NamedTuple

from rulesbook.core import Cell, Dice, Hex, load_table, noted, term
from rulesbook.core.errors import whole_number
from rulesbook.galleons.campaign.atlas import atlas
from rulesbook.galleons.rolls import above

TREK = load_table("galleons", "trek")
RESULTS = {"P": "passage", "L": "lost", "F": "found", "A": "attacked", "C": "captured"}


class Week(NamedTuple):
    """One roll for a hex. `toll` is the men lost out of every six."""

    result: str
    toll: int
    cells: tuple[Cell, ...]

    def __repr__(self) -> str:
        return f"{self.result}, losing {self.toll} in 6" if self.toll else self.result


def trek_week(terrain: str, standing: str, dice: Dice) -> Week:
    die = dice.roll("a week on foot")
    cell = TREK.cell(terrain, die, standing)
    if cell.value == "-":
        cell = TREK.cell(terrain, die, "neutral")
    return Week(RESULTS.get(cell.value[0], "passage"), int(cell.value[2:] or 0), (cell,))


def trek_losses(men: int, toll: int, dice: Dice) -> int:
    """`toll` from each full six, and a roll for each man over."""
    sixes, rest = divmod(whole_number("The party", men, 0, 10**6), 6)
    spared = above(whole_number("The loss number", toll, 0, 6))
    certain = noted("Lost from the full sixes", (term(sixes, "(full sixes)") * term(toll, "from each")).down())
    unlucky = sum(not spared.roll(dice, "a straggler").passed for _ in range(rest))
    return certain + noted("Lost among the rest", term(unlucky, f"of {rest}, who each fall on {toll} or less"))


def city_along_canal(start: Hex) -> Hex:
    """The nearest city by canal, or `start` if it leads to none."""
    lands, queue = atlas().lands, [start]
    for place in queue:
        if lands[place].city:
            return place
        around = (place.step(way) for way in range(6))
        queue += [p for p in around if p in lands and p not in queue and lands[p].terrain.endswith(("Canal", "City"))]
    return start
