"""What `expert` tries in a fleet battle, and how it judges what comes of it.

It tries a few moves, lets every unit that is still to move reply, and weighs the fire that would then be exchanged.
"""

from collections.abc import Sequence
from functools import partial
from random import Random

from rulesbook.battlespace.battle import clans, falling, maneuvers
from rulesbook.battlespace.battle.declaring import DeclaringPhase
from rulesbook.battlespace.battle.move_orders import END_MOVE, Fly
from rulesbook.battlespace.battle.state import Battle, Unit
from rulesbook.battlespace.opponents.battle import gunner, players, specials, stakes
from rulesbook.battlespace.opponents.battle.planning import STANDARD, Helmsman, Plan, Style, patience
from rulesbook.core import Action, Advice
from rulesbook.study.judgement import Candidate, Judgement

KEEN = Style(reads_armor=True, every_hex=True)
_STEPS_A_MOVE = 4


def _flight(chosen: Plan) -> Action:
    return Fly(chosen.course.route) if chosen.course.steps else END_MOVE


class BattleJudgement(Judgement[Battle]):
    scale = 0.15  # of all that the two sides have at stake
    caution = 0.0  # the fire is weighed by its odds, so a trial has hardly any luck in it
    style = KEEN
    hexes = 4
    most_replies = 12
    fear = 1.0
    position = 1.0

    def candidates(self, view: Battle, actions: Sequence[Action]) -> Sequence[Candidate]:
        if not view.move or players.has_flown(view) or specials.in_movement(view, list(actions)):
            return [Candidate(*self._at_once(view, actions, self.style))]
        unit, move = maneuvers.moving(view)
        helmsman = Helmsman(view, unit, self.style)
        plans = helmsman.plans(move, self.hexes if len(view.queue) <= self.most_replies else 1)
        tried = [helmsman.with_stance(plans[0], move)]
        if len(view.queue) <= self.most_replies:
            wary = Helmsman(view, unit, self.style._replace(caution=1.2, daring=1)).plans(move, 2)
            tried += [helmsman.with_stance(it, move)._replace(score=0) for it in (*plans[1:], *wary)]
            if tried[0].stance:
                tried.append(plans[0])
            tried += [
                it._replace(stance="evade")
                for it in (plans[0], wary[0])
                if "evade" in helmsman.stances(it.course, move)
            ]
        different = {(it.course, it.stance): it for it in tried}
        return [self._candidate(unit, helmsman.explained(it)) for it in different.values()]

    def _candidate(self, unit: Unit, chosen: Plan) -> Candidate:
        if not chosen.stance:
            return Candidate(_flight(chosen), chosen.reason)
        order, why = players.STANCES[chosen.stance]
        return Candidate(order, f"{why} {chosen.reason}", partial(self._carry_on, unit.name, chosen))

    def _carry_on(self, name: str, chosen: Plan, view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
        if view.move and view.active.name == name and not players.steps_taken(view.move):
            return Advice(_flight(chosen), chosen.reason)
        return self.policy(view, actions, rng)

    def _at_once(self, view: Battle, actions: Sequence[Action], style: Style) -> Advice:
        """As a player of that style, but with a whole course as one order."""
        if not view.move:
            return players.advise(view, actions, style)
        offered = list(actions)
        if advice := specials.in_movement(view, offered):
            return advice
        if players.has_flown(view):
            return Advice(END_MOVE, f"{view.active} has done all that it usefully can.")
        chosen, rest = players.intention(view, style)
        if chosen.stance and players.STANCES[chosen.stance][0] in offered:
            return Advice(*players.STANCES[chosen.stance])
        return Advice(_flight(chosen._replace(course=chosen.course._replace(steps=rest))), chosen.reason)

    def policy(self, view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
        return self._at_once(view, actions, STANDARD)

    def is_settled(self, start: Battle, state: Battle) -> bool:
        """A move is judged once all have moved, and any other order once its turn is over."""
        return state.turn > start.turn or (start.move is not None and state.job.step != start.job.step)

    def effort(self, view: Battle) -> int:
        if view.move:
            return 10 * _STEPS_A_MOVE * min(len(view.queue), self.most_replies) // 3
        return 600

    def lead(self, state: Battle, side: str) -> float:
        still = state.copy()
        still.queue = ()
        ahead, is_firing = 0.0, state.job.step == DeclaringPhase.name
        fear = self.fear * patience(state, side)
        for unit in state.units.values():
            strength = stakes.worth(state, unit) * stakes.hull(unit.craft).condition
            volley = _volley(state, unit) if is_firing else 0
            if unit.side != side:
                ahead -= strength + fear * volley
                continue
            ahead += strength + volley
            if unit.place == "flying" and unit.craft.max_thrust:
                here = (is_firing and falling.fall_of(state, unit)) or unit.hex
                ahead += self.position * Helmsman(still, unit, self.style).standing(here)
        return ahead / sum([stakes.worth(state, unit) for unit in state.everyone.values()], 1.0)


def _volley(battle: Battle, unit: Unit) -> float:
    """The worth of its best salvo, and of what its other bays can do."""
    shots = [
        x for x in battle.solutions.get(unit.name, ()) if not clans.bar_to_engage(battle, unit, battle.units[x.target])
    ]
    total = 0.0
    while found := gunner.salvos(battle, unit, shots, True):
        best = max(found, key=lambda salvo: salvo.worth)
        total += best.worth
        if clans.is_bound(battle, unit):
            break
        left = [(shot, tuple([bay for bay in shot.bays if bay not in best.shot.bays])) for shot in shots]
        shots = [shot._replace(bays=bays) for shot, bays in left if bays]
    return total
