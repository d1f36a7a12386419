"""What `expert` tries in an AeroBattle, and how it judges what comes of it.

A move is tried against the moves that are still to come that turn. The shooting is then reckoned, and not rolled.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil, sqrt
from random import Random

from rulesbook.battlespace.aerobattle.combat import CombatPhase
from rulesbook.battlespace.aerobattle.fighter import Fighter
from rulesbook.battlespace.aerobattle.gunnery import air_to_hit, angle_of_attack, best_volley, mounts_bearing
from rulesbook.battlespace.aerobattle.movement import Evade, WingmanFirst
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.battlespace.battle.gunnery import chance_to_roll
from rulesbook.battlespace.opponents.aerobattle.pilot import Move, Pilot, Temper, footing, is_busy
from rulesbook.battlespace.opponents.aerobattle.raider import is_raider, run_from
from rulesbook.battlespace.opponents.aerobattle.standard import MOVEMENT, standard
from rulesbook.battlespace.opponents.aerobattle.worth import ground_worth, point_worth, telling, worth
from rulesbook.core import Action, Advice, Job
from rulesbook.study.judgement import Candidate, Judgement

_BOLD, _CAREFUL = Temper(fear=0.2), Temper(fear=1, is_thorough=True)
_BOLD_MOVES, _CAREFUL_MOVES, _WINGMAN_MOVES = 16, 8, 4
_LAST_TO_MOVE = 0.3  # of those numbers, when no enemy can answer
_FAR = 24  # hexes: no move brings on a fight worth searching
_MOVES_AHEAD = 4
_PAUSE = "initiative"  # a step that only waits
_USUAL_FIGHTERS = 6
_CLOSING = 0.25  # for each hex between a fighter and the nearest enemy


def _carry_on(name: str, orders: Sequence[Action], view: Sky, actions: Sequence[Action], rng: Random) -> Advice:
    """The rest of a fighter's move: to evade, if that is among the `orders`, and then the last of them."""
    if view.job.step in MOVEMENT and view.waiting[0] == name:
        return Advice(orders[-1] if view.active.evading else orders[0], "")
    return standard(view, actions, rng)


def _plans(sky: Sky, moves: Sequence[Move], *first: Action) -> Iterator[Candidate]:
    """Each move of the active fighter, with and without evading. A wingman's begins by coming `first`."""
    fighter = sky.active
    for move in moves:
        evading = [Evade(), move.order], f"Being hard to hit is worth more than its own aim. Then: {move.order}."
        plans = [([move.order], move.reason), *([] if fighter.evading else [evading])]
        for orders, reason in plans:
            told = f"{fighter} has the better move now, and its wingman gains by waiting." if first else reason
            yield Candidate([*first, *orders][0], told, partial(_carry_on, fighter.name, orders))


class AeroJudgement(Judgement[Sky]):
    scale = 120.0

    def candidates(self, view: Sky, actions: Sequence[Action]) -> Sequence[Candidate]:
        usual = Candidate(*standard(view, actions, Random(0)))
        if view.job.step not in MOVEMENT:
            return [usual]
        fighter = view.active
        enemies = [other for other in view.flying if other.side != fighter.side]
        if not is_raider(view, fighter) and all(other.hex.distance(fighter.hex) > _FAR for other in enemies):
            return [usual]
        is_answered = any(enemy.name in view.waiting for enemy in enemies)
        share = min(1, _USUAL_FIGHTERS / len(view.flying)) ** 2 * (1 if is_answered else _LAST_TO_MOVE)
        bold = Pilot(view, _BOLD).moves(ceil(_BOLD_MOVES * share))
        careful = Pilot(view, _CAREFUL).moves(ceil(_CAREFUL_MOVES * share))
        found = [usual, *_plans(view, list({move.order: move for move in (*careful, *bold)}.values()))]
        # It gives way only to one that is later in the list, so two can never keep giving way to each other.
        names = list(view.fighters)
        wingmen = [x for x in names[names.index(fighter.name) + 1 :] if not WingmanFirst(x).bar(view)]
        if wingmen and is_answered:
            swapped = view.copy()
            swapped.give_way_to(wingmen[0])
            moves = Pilot(swapped, _BOLD).moves(ceil(_WINGMAN_MOVES * share))
            found += _plans(swapped, moves, WingmanFirst(wingmen[0]))
        return found

    def policy(self, view: Sky, actions: Sequence[Action], rng: Random) -> Advice:
        return standard(view, actions, rng)

    def suppose(self, world: Sky, side: str) -> None:
        """Nothing is hidden. But play is to pause once all have moved, so that the trial of a move needs no dice."""
        if world.job.step in MOVEMENT:
            world.do_next(Job(_PAUSE, world.waiting[0]))

    def is_settled(self, start: Sky, state: Sky) -> bool:
        if state.turn > start.turn:
            return True
        if start.job.step not in MOVEMENT:
            return False
        return state.job != start.job or len(start.waiting) - len(state.waiting) >= _MOVES_AHEAD

    def effort(self, view: Sky) -> int:
        return 1000

    def lead(self, state: Sky, side: str) -> float:
        is_due = state.job.step in (_PAUSE, CombatPhase.name) or state.agenda
        gains, blows = _shooting(state) if is_due else ({}, {})
        total = 0.0
        for fighter in state.flying:
            value = _worth_after(state, fighter, blows.get(fighter.name, ())) + gains.get(fighter.name, 0)
            total += value + _placing(state, fighter) if fighter.side == side else -value
        for unit in state.ground.values():
            # A raid should keep pace with the clock.
            due = ground_worth(state, unit._replace(damage=0)) * max(0, 1 - state.turn / state.turn_limit)
            total += (ground_worth(state, unit) - due) * (1 if unit.side == side else -1)
        return total


Blow = tuple[float, float]  # the mean and the variance of some damage


def _shooting(sky: Sky) -> tuple[dict[str, float], dict[str, list[Blow]]]:
    """If each fighter makes its best attack: the worth of each run on the ground, and the blows on each fighter."""
    gains, blows, flying = {}, defaultdict(list), sky.flying
    for fighter in flying:
        best: tuple[float, str, Blow] = (0, "", (0, 0))
        for target in flying:
            if target.side != fighter.side and (bearing := mounts_bearing(fighter, target)):
                points = [bearing[mount] for mount in best_volley(bearing.items(), fighter.frame.heat_sinks)]
                chance = chance_to_roll(air_to_hit(fighter, target, is_busy(sky, target)).value)
                depth = telling(sky, target, angle_of_attack(fighter, target))
                spread = sum([each**2 for each in points]) * chance * (1 - chance) * depth**2
                mean = sum(points) * chance * depth
                best = max(best, (mean * point_worth(sky, target), target.name, (mean, spread)))
        if is_busy(sky, fighter) and (run := run_from(sky, fighter)) and run.worth > best[0]:
            gains[fighter.name] = run.worth
        elif best[1]:
            blows[best[1]].append(best[2])
    return gains, blows


def _worth_after(sky: Sky, fighter: Fighter, blows: Sequence[Blow]) -> float:
    if not blows:
        return worth(sky, fighter)
    mean, spread = sum([mean for mean, _ in blows]), sqrt(sum([variance for _, variance in blows]))
    spread = min(mean, 1.2 * spread)
    return sum([worth(sky, fighter, mean + luck * spread) for luck in (-1, 0, 1)]) / 3


def _placing(sky: Sky, fighter: Fighter) -> float:
    is_raiding, level = is_raider(sky, fighter), fighter.velocity if sky.in_space else fighter.altitude
    gaps = [] if is_raiding else [fighter.hex.distance(x.hex) for x in sky.flying if x.side != fighter.side]
    return footing(sky, fighter, fighter.hex, fighter.facing, level, is_raiding) - _CLOSING * min(gaps, default=0)
