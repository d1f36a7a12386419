"""What `expert` tries in a battle, and how it judges what comes of it."""

from collections.abc import Iterator, Sequence
from random import Random

from rulesbook.core import Action, Advice
from rulesbook.galleons.altitudes import LOW
from rulesbook.galleons.battle.boarding import Board, EndBoarding
from rulesbook.galleons.battle.charts import EDGES, to_edge
from rulesbook.galleons.battle.firing import list_shots
from rulesbook.galleons.battle.initiative import MoveFirst
from rulesbook.galleons.battle.movement import Move, has_begun
from rulesbook.galleons.battle.ships import BATTERY, SHIP, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.battle.threats import Evade
from rulesbook.galleons.battle.victory import RUIN, is_fighting
from rulesbook.galleons.opponents.errands import errand
from rulesbook.galleons.opponents.judgement import Mark, hull_left, pace, weight_of_fire
from rulesbook.galleons.opponents.standard import captain, standard
from rulesbook.galleons.opponents.temper import STANDARD, Temper, expert_temper
from rulesbook.galleons.weapons import PORTABLE
from rulesbook.study.judgement import Candidate, Judgement

_STEPS_A_UNIT = 150
_MOST_STEPS = 900
_SKIRMISH = 5  # units. With more, one ship's course is lost in the luck of the others


def _is_critical(view: Battle, ship: Ship) -> bool:
    """Whether the next move could bring on a boarding action, or the next broadside bring a ship down."""
    for enemy in view.enemies(ship.team):
        gap, pair = enemy.hex.distance(ship.hex) - max(pace(ship), pace(enemy)), (ship, enemy)
        if gap <= 0 and not view.basic and any(it.arms and (it.design.ram or it.high_martian) for it in pair):
            return True
        if gap <= 2 and any(it.kind == SHIP and it.ceiling <= LOW for it in pair):
            return True
    return False


def _courses(temper: Temper) -> Iterator[tuple[Temper, str]]:
    bold = temper._replace(caution=0, foresight=0, boulders=0, rams=0, height=0, wariness=0)
    wary = temper._replace(caution=1, foresight=1.5, rams=1, boarders=2, wariness=1)
    yield bold, "Our heaviest fire is worth whatever she does in return."
    yield wary, "From there she can do us little harm, even after her move."
    yield STANDARD, "That is the best trade of fire."


def _strength(unit: Ship) -> float:
    """The root of her fire times what she can take, since two such ships are twice as strong as one."""
    fire = weight_of_fire(unit, Mark(SHIP, 1))
    if unit.kind != SHIP:
        return fire * 1.5 if unit.kind == BATTERY else unit.men / 5
    if not is_fighting(unit):
        return 0
    hull = max(0.5, hull_left(unit) * (1 - min(0.7, unit.fire / (2 * unit.size))) + unit.men / 10)
    handicaps = 0.15 * bool(unit.stunned) + 0.06 * bool(unit.rudder) + 0.03 * bool(unit.lifters)
    handicaps += 0.25 * unit.is_immobile + 0.05 * min(3, unit.screws + unit.rows_lost)
    held = unit.men / (unit.men + 2 * sum(unit.boarders.men.values())) if unit.boarders and unit.men else 1
    return float(((fire + 1) * hull * (1 + unit.design.armour / 2)) ** 0.5) * (1 - handicaps) * held


def _progress(battle: Battle) -> float:
    """How far the first side has got with its task, in the units of `lead`."""
    done = sum([min(points, RUIN) for points in battle.ruin.values()]) / (RUIN * len(battle.ruin)) if battle.ruin else 0
    done += 0.3 * bool(battle.raid)
    for unit in battle.units.values():
        if unit.passenger and unit.merchant:
            done += -0.2 if unit.struck else 0.1
        elif unit.passenger:
            gap = min([to_edge(unit.hex, edge) for edge in EDGES])
            done += (1 - gap / 20) * (1 if unit.side == battle.sides[0] else -1)
    return done


class BattleJudgement(Judgement[Battle]):
    scale = 0.2
    caution = 2.0

    def candidates(self, view: Battle, actions: Sequence[Action]) -> Sequence[Candidate]:
        temper, rng = expert_temper(view.mission, view.to_act == view.sides[0], view.turn), Random(0)
        found = [Candidate(*captain(temper, view, actions, rng))]
        is_skirmish = len(view.units) <= _SKIRMISH
        match actions[0]:
            case Move() if is_skirmish and isinstance(found[0].action, Move) and not has_begun(view):
                ship = view.units[view.focus]
                if ship.kind == SHIP and _is_critical(view, ship) and not errand(view, ship, temper).land:
                    found += [Candidate(captain(it, view, actions, rng).action, why) for it, why in _courses(temper)]
            case MoveFirst() if is_skirmish and any(_is_critical(view, ship) for ship in view.fleet(view.side)):
                found += [Candidate(it, "That order of moves suits us better from here.") for it in actions]
            case Evade() if is_skirmish:
                found.append(Candidate(Evade(True), "Half a move is a small price."))
                found.append(Candidate(Evade(False), "We need our whole move more than we fear the blow."))
            case EndBoarding() if is_skirmish and (boardings := [it for it in actions if isinstance(it, Board)]):
                foes = [it for it in boardings if view.units[it.target].team != view.teams[view.side]]
                found += [Candidate(it, "The odds on her deck are good enough.") for it in foes[:2]]
        first: dict[Action, Candidate] = {}
        for candidate in found:
            first.setdefault(candidate.action, candidate)
        return list(first.values())

    def policy(self, view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
        return standard(view, actions, rng)

    def suppose(self, world: Battle, side: str) -> None:
        """A machine gun is most likely where it was last seen."""
        for ship in world.enemies(world.teams[side]):
            for label, gun in ship.guns.items():
                if gun.weapon in PORTABLE:
                    world.own(ship.name).set_gun(label, gun._replace(arcs=gun.shown))
        list_shots(world)

    def is_settled(self, start: Battle, state: Battle) -> bool:
        """Once every side has had another move, and its fire has told."""
        is_due = state.turn > start.turn + 1 or (state.turn > start.turn and len(start.order) == len(start.sides))
        return is_due and not state.hits

    def lead(self, state: Battle, side: str) -> float:
        """Her side's share of all the strength in the battle, against that of its strongest rival."""
        teams = dict.fromkeys(state.teams.values(), 0.0)
        for unit in state.units.values():
            teams[unit.team] += 0 if unit.merchant else _strength(unit)
        total, ours = sum(teams.values()) or 1, teams.pop(state.teams[side])
        is_first = state.teams[side] == state.teams[state.sides[0]]
        return (ours - max(teams.values(), default=0)) / total + _progress(state) * (0.6 if is_first else -0.6)

    def effort(self, view: Battle) -> int:
        return min(_MOST_STEPS, _STEPS_A_UNIT * len(view.units))
