"""What `expert` tries in the war, and how it judges what comes of it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random

from rulesbook.battlefleet.opponents.strategic import lobbying
from rulesbook.battlefleet.opponents.strategic.admiralty import Admiralty, power, standing_pat
from rulesbook.battlefleet.opponents.strategic.doctrine import EXPERT, doctrine_of
from rulesbook.battlefleet.opponents.strategic.outlook import SCALE, ares_lead
from rulesbook.battlefleet.opponents.strategic.standard import attackers_odds, by_doctrine
from rulesbook.battlefleet.opponents.strategic.statecraft import Statecraft, best_targets
from rulesbook.battlefleet.sides import ARES, enemy_of
from rulesbook.battlefleet.strategic import contact
from rulesbook.battlefleet.strategic.agents import Debark, Embark
from rulesbook.battlefleet.strategic.allocation import awaiting_orders
from rulesbook.battlefleet.strategic.contact import Retreat, Stand, Surrender
from rulesbook.battlefleet.strategic.politics import Assassinate
from rulesbook.battlefleet.strategic.state import War
from rulesbook.battlefleet.strategic.task_forces import Station
from rulesbook.battlefleet.strategic.truces import AcceptTruce, BreakTruce, KeepTruce
from rulesbook.battlefleet.strategic.units import numbers
from rulesbook.battlefleet.strategic.view import WarView
from rulesbook.battlefleet.strategic.worlds import ASTEROIDS, HOME
from rulesbook.battlefleet.tactical.rules import TACTICAL
from rulesbook.core import Action, Advice
from rulesbook.core.actions import Deferred
from rulesbook.core.thought import Thinker, Thought
from rulesbook.study.judgement import Candidate, Judgement
from rulesbook.study.search import Expert

_MAIN_FLEET = 0.3  # of the side's strength: a smaller squadron's course is not worth a search
_EFFORT = {"orders": 2200, "stand": 300, "movement": 1000, "offer": 1000, "extend": 1000}
_IN_DOUBT = (0.7, 2.0)  # the attacker's odds
_VOYAGE = 2
_MOST_TARGETS = 2


def _courses(view: WarView, usual: Candidate) -> Iterator[Candidate]:
    """For the main fleet, when its track comes up: to strike with all that it has, to guard home, or to stay."""
    free, side = awaiting_orders(view), view.viewer
    ships = [ship for ship in free if Station.of(ship) == Station(view.here) and ship.is_fit]
    if power(ships) <= _MAIN_FLEET * power(view.fleet(side)) or isinstance(usual.action, Embark | Debark):
        return
    admiralty = Admiralty(view, EXPERT[side], free)

    def odds(world: str) -> float:
        return power(ships) / max(1, admiralty.enemy.at(world, admiralty.turns(ships, world)))

    worlds = [w for w in (*ASTEROIDS, HOME[enemy_of(side)]) if view.owners[w] != side and w != view.here]
    near = [world for world in worlds if admiralty.turns(ships, world) <= _VOYAGE and odds(world) >= 1]
    for world in sorted(near, key=lambda world: (world in ASTEROIDS, -odds(world)))[:_MOST_TARGETS]:
        yield Candidate(*admiralty.send(ships, world, f"Strike at {world} with everything that is at {view.here}."))
    if view.here != HOME[side] and admiralty.enemy.at(HOME[side], _VOYAGE):
        yield Candidate(*admiralty.send(ships, HOME[side], f"The threat to {HOME[side]} comes before all else."))
    yield Candidate(standing_pat(view, free).action, f"The fleet does more good by staying at {view.here}.")


def _meetings(view: WarView, usual: Candidate) -> Iterator[Candidate]:
    if not _IN_DOUBT[0] < attackers_odds(view) < _IN_DOUBT[1]:
        return
    ships, haven = numbers(contact.staying(view)), contact.open_havens(view)[0]
    if not contact.must_go(view):
        yield Candidate(Stand(), "The battle is worth its risk.")
    if contact.may_surrender(view) and view.here != HOME[view.viewer]:
        yield Candidate(Surrender(haven if ships else ""), "A lost battle would cost morale as well as the world.")
    elif ships and view.here != HOME[view.viewer]:
        yield Candidate(Retreat(ships, haven), "Staying would cost more than it could win.")


def _breaches(view: WarView, usual: Candidate) -> Iterator[Candidate]:
    yield Candidate(KeepTruce(), "The ships would not win back what a breach costs.")
    yield Candidate(BreakTruce(), "What the ships can take is worth more than a breach costs.")


def _truces(view: WarView, usual: Candidate) -> Iterator[Candidate]:
    yield Candidate(AcceptTruce(True), "The next few turns of fighting would favour the enemy.")
    yield Candidate(AcceptTruce(False), "The next few turns of fighting should favour us.")


_ALTERNATIVES: dict[str, Callable[[WarView, Candidate], Iterator[Candidate]]] = {
    "orders": _courses,
    "stand": _meetings,
    "movement": _breaches,
    "offer": _truces,
    "extend": _truces,
}


def _bid(view: WarView) -> Candidate:
    points = Statecraft(view).best_amount()
    why = f"{lobbying.spending(points)} here gives the best odds"
    return Candidate(lobbying.order_for(view, points), f"{why} over this turn's rolls, against the likely bids.")


def _assassination(view: WarView) -> Candidate:
    for agent in best_targets(view, view.viewer):
        return Candidate(Assassinate(agent.number), f"The enemy's bids at {agent.world} would miss this agent most.")
    return Candidate(Assassinate(None), "No agent within reach would be missed.")


class WarJudgement(Judgement[War]):
    scale = SCALE

    def candidates(self, view: War, actions: Sequence[Action]) -> Sequence[Candidate]:
        assert isinstance(view, WarView)
        step = view.job.step
        if step in ("declare", "bid") and view.phase != "setup":
            return [_bid(view)]
        if step == "target":
            return [_assassination(view)]
        usual = Candidate(*by_doctrine(EXPERT[view.viewer], view, actions, Random(0)))
        others = _ALTERNATIVES[step](view, usual) if step in _ALTERNATIVES else ()
        return [usual, *(other for other in others if other.action != usual.action)]

    def policy(self, view: War, actions: Sequence[Action], rng: Random) -> Advice:
        assert isinstance(view, WarView)
        return by_doctrine(doctrine_of(view, view.viewer), view, actions, rng)

    def suppose(self, world: War, side: str) -> None:
        """Battles are taken to be abstract. An enemy that has already chosen is asked again, afterwards."""
        world.tactical, enemy = False, enemy_of(side)
        if (
            world.job.step in ("orders", "stand", "declare", "bid", "movement", "ceasefire")
            and enemy not in world.waiting
        ):
            has_chosen = enemy in world.sealed or enemy in world.bids or world.job.step == "stand"
            world.voyages = tuple([voyage for voyage in world.voyages if voyage.side == side])
            world.sealed = {owner: choice for owner, choice in world.sealed.items() if owner == side}
            world.waiting += (enemy,) * has_chosen

    def is_settled(self, start: War, state: War) -> bool:
        if start.job.step in ("stand", "losses"):
            return state.contact is None or state.contact.world != start.here
        turns = 0 if start.phase == "politics" and start.job.step not in _ALTERNATIVES else _VOYAGE
        return state.turn >= start.turn + turns and state.phase == "logistics"

    def lead(self, state: War, side: str) -> float:
        return ares_lead(state) if side == ARES else -ares_lead(state)

    def effort(self, view: War) -> int:
        return _EFFORT.get(view.job.step, 1000)


class WarExpert(Expert[War]):
    """It leaves a tactical battle to that game's expert."""

    def ponder(self, view: War, actions: Sequence[Action], rng: Random) -> Thought[Advice]:
        if not view.battle:
            return super().ponder(view, actions, rng)
        expert = TACTICAL.opponents["expert"]
        assert isinstance(expert, Thinker)
        return expert.ponder(view.battle, Deferred(partial(TACTICAL.actions, view.battle)), rng)
