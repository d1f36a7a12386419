"""Cheap ways to play the Red Captains: every trick of a battle in the encounters, and two for the voyage."""

from collections.abc import Sequence
from random import Random

from benchmarks.tricks.galleons_battle import TRICKS as IN_BATTLE
from rulesbook.core import Action, Advice
from rulesbook.core.rules import Opponent
from rulesbook.galleons.campaign.state import CRUISE, Campaign
from rulesbook.galleons.campaign.voyage import Patrol
from rulesbook.galleons.opponents.privateer import standard_captain, standard_voyage


def _fighting_by(trick: Opponent) -> Opponent:
    def player(view: Campaign, actions: Sequence[Action], rng: Random) -> Action | Advice:
        return trick(view.battle, actions, rng) if view.battle else standard_voyage(view, actions)

    return player


def stay_in_port(view: Campaign, actions: Sequence[Action], rng: Random) -> Action | Advice:
    return Patrol() if view.job.step == CRUISE else standard_captain(view, actions, rng)


def one_prize(view: Campaign, actions: Sequence[Action], rng: Random) -> Action | Advice:
    """A ship and any prize money win, so risk no more."""
    return (stay_in_port if view.earned else standard_captain)(view, actions, rng)


TRICKS: dict[str, Opponent] = {
    "stay-in-port": stay_in_port,
    "one-prize": one_prize,
    **{name: _fighting_by(trick) for name, trick in IN_BATTLE.items()},
}
