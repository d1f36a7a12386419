"""What `expert` tries: jumps, and the blasts of those that go wrong. They are all the damage that these rules roll."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import dist
from random import Random

from rulesbook.core import Action, Advice
from rulesbook.ftcamp.decisions import Done
from rulesbook.ftcamp.ftl import FULL_CHARGE, MAX_CHARGE
from rulesbook.ftcamp.opponents import aims
from rulesbook.ftcamp.opponents.orders import turn_orders
from rulesbook.ftcamp.opponents.standard import standard
from rulesbook.ftcamp.orders import Charge, Jump, bar_to_ftl
from rulesbook.ftcamp.state import PRESENT, Battle, Craft
from rulesbook.ftcamp.victory import points_before_and_after
from rulesbook.study.judgement import Candidate, Judgement

_FUSE = MAX_CHARGE - FULL_CHARGE + 1  # turns from the first overcharge to the jump
_MOST_CANDIDATES = 4


def _keeping(name: str, view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
    """As `standard`, but this ship is given no order to jump."""
    if view.is_giving_orders and not view.motion:
        return next(advice for advice in turn_orders(view) if advice.action != Jump(name))
    return standard(view, actions, rng)


def _mark_in_reach(view: Battle, craft: Craft) -> Craft | None:
    """One that a charged ship could be beside by the time that it must jump."""
    if craft.charge < FULL_CHARGE or bar_to_ftl(craft) or not (mark := aims.mark_of(view, craft)):
        return None
    return mark if dist(craft.at, mark.at) <= _FUSE * (craft.thrust + craft.speed / 2 + 1) else None


def _other_plans(view: Battle, usual: Action, actions: Sequence[Action]) -> Iterator[Candidate]:
    if isinstance(usual, Jump) and not view.craft[usual.name].is_overcharging:
        stay = partial(_keeping, usual.name)
        yield Candidate(stay(view, actions, Random(0)).action, f"{usual.name} does more good by staying.", stay)
    for craft in view.own_craft:
        name = craft.name
        if (mark := _mark_in_reach(view, craft)) and not Charge(name).bar(view):
            yield Candidate(
                Charge(name), f"Overcharge {name}: its blast could destroy {mark.name}, which is worth more."
            )
        if craft.is_overcharging and not Jump(name).bar(view):
            yield Candidate(Jump(name), f"{name} will gain nothing by another charge, so it should jump now.")


def _promise(craft: Craft) -> float:
    """What its staying may yet add to the score or take from it. It is nothing at the point where it should leave."""
    share = aims.hull_share(craft)
    return craft.ship.points * (0.75 * (share - aims.CRIPPLED) if craft.is_armed else 0.25 * share - 0.3)


class RefereeJudgement(Judgement[Battle]):
    """Nobody shoots in a trial, so `lead` allows for the shooting to come by the state of each hull."""

    scale = 0.3

    def candidates(self, view: Battle, actions: Sequence[Action]) -> Sequence[Candidate]:
        usual = Candidate(*standard(view, actions, Random(0)))
        action = usual.action
        is_overcharge = isinstance(action, Charge) and view.craft[action.name].charge >= FULL_CHARGE
        if not (view.is_giving_orders and (is_overcharge or isinstance(action, Jump | Done))):
            return [usual]
        return [usual, *(plan for plan in _other_plans(view, action, actions) if plan.action != action)][
            :_MOST_CANDIDATES
        ]

    def policy(self, view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
        return standard(view, actions, rng)

    def is_settled(self, start: Battle, state: Battle) -> bool:
        """At the next turn, or once every drive that is or might be overcharged has had time to jump."""
        turns = state.turn - start.turn
        if turns < 1 or turns > _FUSE + 1:
            return turns >= 1
        if any(craft.is_overcharging for craft in state.on_table):
            return False
        return turns >= _FUSE or not any(_mark_in_reach(start, craft) for craft in start.on_table)

    def lead(self, state: Battle, side: str) -> float:
        """In Victory Points."""
        here = [craft for craft in state.craft.values() if craft.status == PRESENT]
        promise = sum(-_promise(c) if state.are_enemies(c.player, side) else _promise(c) for c in here)
        brought = points_before_and_after(state)[0]
        return aims.margin(state, side) + 2 * promise * len(brought) / max(1, sum(brought.values()))

    def effort(self, view: Battle) -> int:
        return 24_000 // max(10, len(view.on_table))
