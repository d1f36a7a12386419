"""The `easy` opponent: sensible, but with a beginner's habits."""

from collections.abc import Sequence
from functools import partial
from random import Random

from rulesbook.battlefleet.opponents.strategic.doctrine import BEGINNER
from rulesbook.battlefleet.opponents.strategic.standard import by_doctrine
from rulesbook.battlefleet.strategic.view import WarView
from rulesbook.battlefleet.tactical.rules import TACTICAL
from rulesbook.core import Action, Advice
from rulesbook.core.actions import Deferred


def easy(view: WarView, actions: Sequence[Action], rng: Random) -> Action | Advice:
    """Takes the usual set-up, spreads its ships over the mines, hoards its Political Points, and never bluffs."""
    if view.battle:
        return TACTICAL.opponents["easy"](view.battle, Deferred(partial(TACTICAL.actions, view.battle)), rng)
    return by_doctrine(BEGINNER, view, actions, rng)
