from collections.abc import Sequence
from random import Random

from rulesbook.ambush.battle import Battle, shot
from rulesbook.core import Action, Advice


def standard(view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
    chances = [float(shot(ship).chance) for ship in view.fleets[view.defender]]
    return Advice(rng.choices(actions, chances)[0], "Favour the ships that are easy to hit, but keep them guessing.")
