"""How a voyage changes a crew [Experience]."""

from rulesbook.core import Dice, noted, term
from rulesbook.core.errors import unknown, whole_number
from rulesbook.galleons.battle.ships import QUALITIES
from rulesbook.galleons.rolls import above


def dilution(crew: int, losses: int) -> int:
    """How many sixths of the crew were lost: a roll of this or less goes against the captain."""
    men, lost = whole_number("The crew", crew, 1, 10**6), whole_number("The losses", losses, 0, 10**6)
    sixth = noted("A sixth of the crew", (term(men, "men") / 6).down().at_least(1))
    return noted("Sixths lost", (term(lost, "men lost") / sixth).down())


def quality_after(quality: str, crew: int, losses: int, prize: bool, dice: Dice) -> str:
    """The crew's quality once she is home, with or without a prize."""
    if quality not in QUALITIES:
        raise unknown("crew quality", quality, QUALITIES)
    grade, number = QUALITIES.index(quality), dilution(crew, losses)
    if grade == (len(QUALITIES) - 1 if prize else 0):
        return quality
    is_diluted = number > 0 and not above(number).roll(dice, "the crew's experience").passed
    return QUALITIES[grade + prize - is_diluted]
