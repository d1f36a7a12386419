"""A stand-in that keeps a side's books for a reader who is practising alone."""

from collections.abc import Sequence
from random import Random

from rulesbook.core import Action, Advice
from rulesbook.ftcamp.combat import Combat, KeepCharge
from rulesbook.ftcamp.consent import Overshoot, Scroll, Vote
from rulesbook.ftcamp.orders import GivingOrders
from rulesbook.ftcamp.state import Battle
from rulesbook.ftcamp.turn_start import RollAll

_BY_ORDER: dict[type[Action], str] = {
    RollAll: "These rolls are owed.",
    Scroll: "An Automatic Scroll must be made.",
    Vote: "Agreeing keeps the battle simple.",
    Overshoot: "A ship that left by accident comes back to fight.",
    KeepCharge: "Losing the charge costs no hull.",
}
_BY_STEP = {
    GivingOrders.name: "With no new orders, every ship holds its course.",
    Combat.name: "Only the players know what was hit, so there is nothing to report.",
}


def standard(view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
    """Takes the first choice. It never shoots, since combat is not in these rules."""
    reason = _BY_ORDER.get(type(actions[0])) or _BY_STEP.get(view.job.step)
    return Advice(actions[0], reason or "This is a legal choice, and as good a start as any.")
