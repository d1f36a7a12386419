"""What `expert` tries in a battle, and how it judges what comes of it."""

from collections.abc import Sequence
from functools import partial
from math import log, tanh
from random import Random

from rulesbook.battlefleet.opponents.tactical import stances
from rulesbook.battlefleet.opponents.tactical.fire_control import aim, fire, launch
from rulesbook.battlefleet.opponents.tactical.grouping import divide
from rulesbook.battlefleet.opponents.tactical.gunner import Gunner
from rulesbook.battlefleet.opponents.tactical.score import expected_points, price
from rulesbook.battlefleet.opponents.tactical.standard import stance_for, standard
from rulesbook.battlefleet.sides import SIDES, enemy_of
from rulesbook.battlefleet.tactical.burning import Burn
from rulesbook.battlefleet.tactical.lasers import in_range
from rulesbook.battlefleet.tactical.salvos import EndSalvos, Launch
from rulesbook.battlefleet.tactical.ships import Ship
from rulesbook.battlefleet.tactical.space import distances
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.battlefleet.tactical.withdrawal import EndWithdrawal, Withdraw
from rulesbook.core import Action, Advice
from rulesbook.study.judgement import Candidate, Judgement

LONGEST_SIEGE = 100  # turns
HORIZON = 2  # turns that a trial plays after the present one
RESTLESS = 5  # turns with nobody harmed, after which it stops looking for a better opening
LONGEST_WEIGHED = 20  # turns. What is left by then is a siege or a chase
CROWD = 40  # ships and missiles, beyond which too few trials can be afforded to tell plans apart


def menace(ship: Ship | None) -> float:
    """What a ship can still do to its enemy. One that is disarmed is worth few shots."""
    if ship is None:
        return 0.0
    laser, burn, _, repair = ship.left
    if ship.kind == "Fighter":
        return (3.0 if burn else 1.8) if laser else 0.0
    gun = (2.3 + 2 * laser**0.7) * (1 + 0.05 * repair) if laser else 0.0
    cargo = 1.0 * min(ship.missiles + ship.fighters, 2 * ship.launch_capacity)
    if ship.kind == "Base":
        return 1.7 * gun + cargo
    drive = 1 - 0.4 / burn if burn else 0.0
    return (gun + cargo) * (0.5 + 0.5 * drive) + drive


SHARP = Gunner(menace, point=1.3, is_thrifty=True, breadth=4)


_POINT_BLANK = partial(stances.stand_off, 1.5)
_LONG_RANGE = partial(stances.stand_off, 8)


def _is_worth_weighing(view: Battle) -> bool:
    """Whether shots will be fired within a trial, and enough trials can be afforded to tell plans apart."""
    if len(view.ships) + len(view.missiles) > CROWD or view.lull > RESTLESS or view.turn > LONGEST_WEIGHED:
        return False
    enemies = [ship.moved().position for ship in stances.holding(view)]
    own = [ship.moved().position for ship in view.fleet(view.side) if ship.can_fire]
    return any(in_range(gap) for cube in own for gap in distances(cube, enemies))


def _manoeuvres(view: Battle) -> list[stances.Stance]:
    """The likeliest first."""
    usual = stance_for(view, LONGEST_SIEGE)
    first = _POINT_BLANK if usual is stances.close else usual
    if usual is stances.hold_the_world or not _is_worth_weighing(view):
        return [first]
    return list(dict.fromkeys([first, _POINT_BLANK, _LONG_RANGE, stances.run]))


def _keeping_to(stance: stances.Stance, turn: int, view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
    return stances.steer(view, stance) if (view.turn, view.phase) == (turn, "burn") else standard(view, actions, rng)


def _burns(view: Battle) -> list[Candidate]:
    """A plan for the whole fleet is chosen with the turn's first burn, and is afterwards known by that burn."""
    manoeuvres, fresh = _manoeuvres(view), view.copy()
    fresh.burns = {}
    plans: dict[Action, Candidate] = {}
    for stance in manoeuvres:
        action, reason = stances.steer(fresh, stance)
        if isinstance(action, Burn) and all(view.burns.get(number) == action.change for number in action.ships):
            return [Candidate(*stances.steer(view, stance))]
        plans.setdefault(action, Candidate(action, reason, partial(_keeping_to, stance, view.turn)))
    return [Candidate(*stances.steer(view, manoeuvres[0]))] if view.burns else list(plans.values())


def _salvos(view: Battle) -> list[Candidate]:
    first = Candidate(*launch(view, SHARP))
    if not (isinstance(first.action, Launch) and first.action.kind == "Missile" and _is_worth_weighing(view)):
        return [first]
    return [first, Candidate(EndSalvos(), "Keep the missiles for a better moment.")]


def _dividing(view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
    return divide(view, SHARP) if view.picked else standard(view, actions, rng)


def _withdrawals(view: Battle, usual: Candidate) -> list[Candidate]:
    """Leaving cannot be undone, so staying is tried too."""
    if not (view.is_deployed and view.schedule and isinstance(usual.action, Withdraw)) or len(view.ships) > CROWD:
        return [usual]
    return [usual, Candidate(EndWithdrawal(), "There are more points to be had by staying.")]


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
            case "missiles":
                advice = aim(view, SHARP)
            case "salvo":
                return _salvos(view)
            case "withdrawal":
                return _withdrawals(view, Candidate(*standard(view, actions, Random(0))))
            case "grouping":
                return [Candidate(*divide(view, SHARP), _dividing)]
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
        own = {ship.number for ship in world.mustered if ship.side == side}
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
        for ship in state.mustered:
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
        return 2000
