"""What `expert` tries in a battle, and how it judges what comes of it."""

from collections.abc import Sequence
from functools import partial
from math import log, tanh
from random import Random

from rulesbook.battlefleet.opponents.tactical import stances
from rulesbook.battlefleet.opponents.tactical.fire_control import aim, fire, launch
from rulesbook.battlefleet.opponents.tactical.gunner import Gunner
from rulesbook.battlefleet.opponents.tactical.placing import deploy_in_one_cube
from rulesbook.battlefleet.opponents.tactical.score import expected_points, price
from rulesbook.battlefleet.opponents.tactical.standard import stance_for, standard
from rulesbook.battlefleet.sides import SIDES, enemy_of
from rulesbook.battlefleet.tactical.burning import Burn
from rulesbook.battlefleet.tactical.ships import Ship
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core import Action, Advice
from rulesbook.study.judgement import Candidate, Judgement

LONGEST_SIEGE = 100  # turns
HORIZON = 2  # turns that a trial plays after the present one
RESTLESS = 5  # turns with nobody harmed, after which it stops looking for a better opening
CROWD = 40  # ships and missiles, beyond which too few trials can be afforded to tell plans apart


def menace(ship: Ship | None) -> float:
    """What a ship can still do to its enemy. One that is disarmed is worth few shots."""
    if ship is None:
        return 0.0
    laser, burn, _, repair = ship.left
    if ship.kind == "Fighter":
        return (3.0 if burn else 1.8) if laser else 0.0
    gun = (2.5 + 2 * laser**0.55) * (1 + 0.08 * repair) if laser else 0.0
    cargo = 1.5 * min(ship.missiles + ship.fighters, 2 * ship.launch_capacity)
    if ship.kind == "Base":
        return 1.3 * gun + cargo
    drive = 1 - 0.4 / burn if burn else 0.0
    return (gun + cargo) * (0.6 + 0.4 * drive) + 1.2 * drive


SHARP = Gunner(menace, point=1.0, is_thrifty=True, breadth=6)


def _manoeuvres(view: Battle) -> list[stances.Stance]:
    """The likeliest first."""
    usual = stance_for(view, LONGEST_SIEGE)
    is_crowded = len(view.ships) + len(view.missiles) > CROWD
    if usual is stances.hold_the_world or view.lull > RESTLESS or is_crowded:
        return [usual]
    others: list[stances.Stance] = [stances.close, partial(stances.stand_off, 3), partial(stances.stand_off, 8)]
    others.append(stances.guard if stances.working_bases(view, view.side) else stances.storm)
    return [usual, *others, stances.run]


def _keeping_to(stance: stances.Stance, last: int, view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
    if view.phase == "burn" and view.turn <= last and stances.holding(view):
        return stances.steer(view, stance)
    return standard(view, actions, rng)


def _burns(view: Battle) -> list[Candidate]:
    """A plan for the whole fleet is chosen with the turn's first burn, and is then known by that burn."""
    fresh = view.copy()
    fresh.burns = {}
    plans: dict[Action, tuple[stances.Stance, str]] = {}
    for stance in _manoeuvres(view):
        action, reason = stances.steer(fresh, stance)
        plans.setdefault(action, (stance, reason))
        if view.burns and isinstance(action, Burn) and all(view.burns.get(n) == action.change for n in action.ships):
            return [Candidate(*stances.steer(view, stance))]
    if view.burns:
        return [Candidate(*stances.steer(view, stance_for(view, LONGEST_SIEGE)))]
    return [
        Candidate(action, reason, partial(_keeping_to, stance, view.turn + KEEP))
        for action, (stance, reason) in plans.items()
    ]


KEEP = 0
EFFORT = 1200


def _standing(ours: float, theirs: float) -> float:
    """From -1 to 1, by the ratio of two scores."""
    return tanh(2.5 * log((max(ours, 0) + 1) / (max(theirs, 0) + 1)))


class BattleJudgement(Judgement[Battle]):
    scale = 0.5
    caution = 2.0

    def candidates(self, view: Battle, actions: Sequence[Action]) -> Sequence[Candidate]:
        match view.phase:
            case "burn":
                return _burns(view)
            case "deployment" | "entry":
                advice = deploy_in_one_cube(view)
            case "missiles":
                advice = aim(view, SHARP)
            case "salvo":
                advice = launch(view, SHARP)
            case "combat":
                advice = fire(view, SHARP)
            case _:
                advice = standard(view, actions, Random(0))
        return [Candidate(*advice)]

    def policy(self, view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
        return standard(view, actions, rng)

    def suppose(self, world: Battle, side: str) -> None:
        """An enemy that has already noted its secret orders is asked for them again, afterwards."""
        enemy = enemy_of(side)
        if world.phase not in ("withdrawal", "burn", "salvo") or enemy in world.waiting[1:]:
            return
        own = {number for number, ship in (world.ships | world.reserves).items() if ship.side == side}
        world.withdrawing = tuple([number for number in world.withdrawing if number in own])
        world.burns = {number: burn for number, burn in world.burns.items() if number in own}
        world.salvos = tuple([(number, kind) for number, kind in world.salvos if number in own])
        if enemy not in world.waiting:
            world.waiting += (enemy,)

    def is_settled(self, start: Battle, state: Battle) -> bool:
        return state.turn > start.turn + HORIZON

    def lead(self, state: Battle, side: str) -> float:
        """From -1 to 1: how the score would stand after a fight to the finish, or on leaving now if that is better."""
        enemy, strength, stake = enemy_of(side), dict.fromkeys(SIDES, 1.0), dict.fromkeys(SIDES, 0.0)
        for ship in (state.ships | state.reserves).values():
            strength[ship.side] += menace(ship)
            stake[ship.side] += price(state.schedule, ship, True) - price(state.schedule, ship, False)
        for missile in state.missiles.values():
            strength[missile.side] += 1.5
        odds = (strength[side] / strength[enemy]) ** 4
        holds = odds / (1 + odds)
        if state.schedule is None:
            return 2 * holds - 1
        won, lost = expected_points(state, side), expected_points(state, enemy)
        # The loser of a fight gives up most of what it has at stake, and the winner less as its odds are better.
        winning = _standing(won[side] + 0.6 * stake[enemy], won[enemy] + 0.6 * (1 - holds) * stake[side])
        losing = _standing(lost[side] + 0.6 * holds * stake[enemy], lost[enemy] + 0.6 * stake[side])
        if state.conquest_wins:
            winning, losing = (1.0, losing) if side == state.attacker else (winning, -1.0)
        fighting = holds * winning + (1 - holds) * losing
        if side == state.attacker:
            return max(fighting, _standing(lost[side], lost[enemy] + 0.15 * stake[side]))
        return min(fighting, _standing(won[side] + 0.15 * stake[enemy], won[enemy]))

    def effort(self, view: Battle) -> int:
        return EFFORT
