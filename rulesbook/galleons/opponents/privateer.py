"""The opponents in the campaign. In a battle they fight as they do in any other."""

from collections.abc import Sequence
from random import Random

from rulesbook.core import Action, Advice, Hex
from rulesbook.core.thought import Thinker, Thought
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.campaign.atlas import BRITISH, HOME, atlas
from rulesbook.galleons.campaign.dockyard import Commission, Repair, owed_repairs
from rulesbook.galleons.campaign.marching import March
from rulesbook.galleons.campaign.money import repair_bill
from rulesbook.galleons.campaign.state import CRUISE, YARD, Campaign
from rulesbook.galleons.campaign.voyage import Patrol, Sail
from rulesbook.galleons.opponents.naive import naive
from rulesbook.galleons.opponents.standard import standard
from rulesbook.galleons.yard.classes import stock
from rulesbook.galleons.yard.rating import rate

_HUNTING_GROUNDS = "Neutral Southeast"  # merchants sail there alone


def _towards(actions: Sequence[Action], goals: list[Hex], reason: str) -> Advice:
    lands = atlas().lands
    moves = [action for action in actions if isinstance(action, Sail | March)]
    best = min(moves, key=lambda it: (min(map(it.hex.distance, goals)), lands[it.hex].standing == "hostile"))
    return Advice(best, reason)


def _fitness(order: Commission) -> int:
    design = stock(order.design) if isinstance(order.design, str) else order.design
    return rate(design).speed * (design.marines + len(design.mounts))


def _cruise(view: Campaign, ship: Ship, actions: Sequence[Action]) -> Advice:
    if repair := next((action for action in actions if isinstance(action, Repair)), None):
        return Advice(repair, "She should go out sound.")
    home = atlas().cities[HOME]
    is_hurt = any(cost <= view.money for cost in repair_bill(ship).values())
    # With no prize money he has nothing to gain in port, so a hull that he cannot pay to mend must serve.
    is_spent = (view.earned and ship.hull_hits > ship.size) or ship.men < 0.8 * view.sailed_with
    if view.prizes or is_hurt or is_spent or view.days_left <= view.hex.distance(home):
        if view.hex == home:
            return Advice(Patrol(), "It is safer to stay in port.")
        return _towards(actions, [home], "It is time to go home.")
    if view.land.territory == _HUNTING_GROUNDS:
        return Advice(Patrol(), "Merchants pass this way.")
    grounds = [place for place, land in atlas().lands.items() if land.territory == _HUNTING_GROUNDS]
    return _towards(actions, grounds or [home], "The merchants are to the southeast.")


def standard_voyage(view: Campaign, actions: Sequence[Action]) -> Advice:
    """Between battles, he goes after prize money for as long as there is time."""
    if view.trek:
        return _towards(actions, atlas().havens or [view.hex], "That is the way to the nearest friendly city.")
    if view.job.step == YARD and (ships := [action for action in actions if isinstance(action, Commission)]):
        return Advice(max(ships, key=_fitness), "She can run from a warship and beat off boarders.")
    if view.job.step != CRUISE or view.ship is None:
        return Advice(actions[0], "There is nothing better to do.")
    return _cruise(view, view.ship, actions)


def standard_captain(view: Campaign, actions: Sequence[Action], rng: Random) -> Advice:
    return standard(view.battle, actions, rng) if view.battle else standard_voyage(view, actions)


class ExpertCaptain(Thinker):
    """He leaves his battles to their own `expert`. A voyage is too long to try out, so he searches nothing else."""

    __name__ = "expert"

    def __init__(self, in_battle: Thinker) -> None:
        self._in_battle = in_battle

    def ponder(self, view: Campaign, actions: Sequence[Action], rng: Random) -> Thought[Advice]:
        if view.battle:
            return (yield from self._in_battle.ponder(view.battle, actions, rng))
        return standard_voyage(view, actions)


def naive_captain(view: Campaign, actions: Sequence[Action], rng: Random) -> Advice:
    if view.battle:
        return naive(view.battle, actions, rng)
    if view.job.step == CRUISE and owed_repairs(view):
        return Advice(next(action for action in actions if isinstance(action, Repair)), "The yard will not let her go.")
    if view.trek or (view.prizes and view.job.step == CRUISE):
        return _towards(actions, atlas().havens or [view.hex], "Make for a friendly city.")
    if view.job.step == CRUISE and view.land.territory == BRITISH:
        abroad = [place for place, land in atlas().lands.items() if land.territory != BRITISH]
        return _towards(actions, abroad or [view.hex], "Make for the nearest border.")
    return Advice(actions[0], "Carry on.")
