"""What `expert` tries in a fleet battle, and how it judges what comes of it.

It tries a few moves, lets every unit that is still to move reply, and weighs the fire that would then be exchanged.
"""

from collections.abc import Sequence
from functools import partial
from random import Random

from rulesbook.battlespace.battle import clans, falling, maneuvers
from rulesbook.battlespace.battle.courses import Course
from rulesbook.battlespace.battle.declaring import DeclaringPhase
from rulesbook.battlespace.battle.move_orders import END_MOVE, Fly
from rulesbook.battlespace.battle.state import Battle, Unit
from rulesbook.battlespace.opponents.battle import gunner, players, specials, stakes
from rulesbook.battlespace.opponents.battle.planning import STANDARD, Helmsman, Style, patience
from rulesbook.core import Action, Advice
from rulesbook.study.judgement import Candidate, Judgement

KEEN = Style(reads_armor=True, every_hex=True)
_WARY = KEEN._replace(caution=1.2, caution_landing=1)
_BOLD_HEXES, _WARY_HEXES = 4, 2
_MOST_CANDIDATES = _BOLD_HEXES + _WARY_HEXES + 3
_MOST_REPLIES = 12  # with more units still to move, it trusts its first thought
_STEPS_A_MOVE = 3  # a stance, a course and the end
_STEPS_FOR_FIRE = 600  # only the coach asks, since it chooses its own targets by their odds


def _flight(course: Course) -> Action:
    return Fly(course.route) if course.steps else END_MOVE


def _at_once(view: Battle, actions: Sequence[Action], style: Style) -> Advice:
    """As a player of that style, but with a whole course as one order."""
    if not view.move:
        return players.advise(view, actions, style)
    offered = list(actions)
    if advice := specials.in_movement(view, offered):
        return advice
    if players.has_flown(view):
        return Advice(END_MOVE, f"There is nothing more for {view.active} to do.")
    chosen, rest = players.intention(view, style)
    if chosen.stance and players.STANCES[chosen.stance][0] in offered:
        return Advice(*players.STANCES[chosen.stance])
    return Advice(_flight(chosen.course._replace(steps=rest)), chosen.reason)


def _carrying_on(name: str, course: Course, view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
    """Fly the course that a stance was taken for."""
    if view.move and view.active.name == name and not (players.steps_taken(view.move) or view.move.is_halted):
        return Advice(_flight(course), "")
    return _at_once(view, actions, STANDARD)


def _moves(view: Battle) -> list[Candidate]:
    """Its best few hexes, the safest few, and the best of each with and without evading."""
    unit, move = maneuvers.moving(view)
    helmsman = Helmsman(view, unit, KEEN)
    bold, wary = helmsman.plans(move, _BOLD_HEXES), Helmsman(view, unit, _WARY).plans(move, _WARY_HEXES)
    tried = [*(helmsman.with_stance(it, move) for it in (*bold, *wary)), bold[0]]
    tried += [it._replace(stance="evade") for it in (bold[0], wary[0]) if "evade" in helmsman.stances(it.course, move)]
    found = []
    for (course, stance), chosen in {(it.course, it.stance): it for it in tried}.items():
        reason = helmsman.explained(chosen).reason
        if stance:
            order, why = players.STANCES[stance]
            found.append(Candidate(order, f"{why} {reason}", partial(_carrying_on, unit.name, course)))
        else:
            is_wary = all(it.course != course for it in bold)
            is_safer = is_wary and helmsman.exposure(course) < helmsman.exposure(bold[0].course)
            found.append(Candidate(_flight(course), reason + " It should draw less fire there." * is_safer))
    return found


def _volley(battle: Battle, unit: Unit) -> float:
    """The worth of its best salvo, and of what its other bays can do."""
    shots = [*battle.solutions.get(unit.name, ())]
    shots = [shot for shot in shots if not clans.bar_to_engage(battle, unit, battle.units[shot.target])]
    total = 0.0
    while found := gunner.salvos(battle, unit, shots, reads_armor=True):
        best = max(found, key=lambda salvo: salvo.worth)
        total += best.worth
        if clans.is_bound(battle, unit):
            break
        left = [(shot, tuple([bay for bay in shot.bays if bay not in best.shot.bays])) for shot in shots]
        shots = [shot._replace(bays=bays) for shot, bays in left if bays]
    return total


class BattleJudgement(Judgement[Battle]):
    scale = 0.15  # of all that the sides have at stake
    caution = 0.0  # the fire is weighed by its odds, so a trial has hardly any luck in it

    def candidates(self, view: Battle, actions: Sequence[Action]) -> Sequence[Candidate]:
        may_steer = view.move and not players.has_flown(view) and not specials.in_movement(view, list(actions))
        if may_steer and len(view.queue) <= _MOST_REPLIES:
            return _moves(view)
        return [Candidate(*_at_once(view, actions, KEEN))]

    def policy(self, view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
        return _at_once(view, actions, STANDARD)

    def is_settled(self, start: Battle, state: Battle) -> bool:
        """A move is judged once all have moved, and any other order once its turn is over."""
        return state.turn > start.turn or (start.move is not None and state.job.step != start.job.step)

    def effort(self, view: Battle) -> int:
        return _MOST_CANDIDATES * _STEPS_A_MOVE * len(view.queue) if view.move else _STEPS_FOR_FIRE

    def lead(self, state: Battle, side: str) -> float:
        """What each side has left, the fire that is about to be exchanged, and how its own units lie."""
        all_moved = state.copy()
        all_moved.queue = ()
        ahead, is_firing, fear = 0.0, state.job.step == DeclaringPhase.name, patience(state, side)
        for unit in state.units.values():
            strength = stakes.worth(state, unit) * stakes.hull(unit.sheet).condition
            volley = _volley(state, unit) if is_firing else 0
            if unit.side != side:
                ahead -= strength + fear * volley
                continue
            ahead += strength + volley
            if unit.place == "flying" and unit.craft.max_thrust:
                # With nothing to fire at, play has gone straight on, and gravity has already acted.
                here = (is_firing and falling.fall_of(state, unit)) or unit.hex
                ahead += Helmsman(all_moved, unit, KEEN).standing(here)
        return ahead / sum([stakes.worth(state, unit) for unit in state.everyone.values()], 1.0)
