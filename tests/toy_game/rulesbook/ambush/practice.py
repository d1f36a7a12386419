from random import Random

from rulesbook.ambush.battle import TO_HIT, shot
from rulesbook.core.dice import rolls
from rulesbook.core.questions import Question


def hit(rng: Random) -> Question:
    ship, roll = rng.choice(TO_HIT.labels["ship"]), rng.randint(2, 12)
    rolled = shot(ship).roll(rolls(roll))
    return Question(f"You roll {roll} against a {ship}. Is it a hit?", rolled.passed, working=f"It {rolled}.")


QUESTIONS = {"hit or miss": hit}
