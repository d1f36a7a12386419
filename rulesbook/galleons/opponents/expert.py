"""What `expert` tries in a battle, and how it judges what comes of it."""

from collections.abc import Sequence
from random import Random

from rulesbook.core import Action, Advice, Hex
from rulesbook.galleons.altitudes import LOW
from rulesbook.galleons.battle.boarding import Board, EndBoarding
from rulesbook.galleons.battle.charts import EDGES, to_edge
from rulesbook.galleons.battle.courses import Helm
from rulesbook.galleons.battle.crew import headcount
from rulesbook.galleons.battle.firing import list_shots
from rulesbook.galleons.battle.initiative import MoveFirst
from rulesbook.galleons.battle.movement import Move, has_begun
from rulesbook.galleons.battle.ships import BATTERY, SHIP, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.battle.threats import Evade
from rulesbook.galleons.battle.victory import RUIN
from rulesbook.galleons.opponents.errands import FIGHT, errand
from rulesbook.galleons.opponents.judgement import pace
from rulesbook.galleons.opponents.lookout import Lookout, neighbours, strength
from rulesbook.galleons.opponents.pilot import Path, Pilot, move_along
from rulesbook.galleons.opponents.scoring import scorer
from rulesbook.galleons.opponents.standard import can_stand_off, captain, standard
from rulesbook.galleons.opponents.temper import (
    BOARDER,
    BOMBARDER,
    ESCORT,
    FOWLER,
    GARRISON,
    GUNBOAT,
    HUNTER,
    PURSUER,
    RAIDER,
    SNIPER,
    SWARM,
    Temper,
)
from rulesbook.galleons.weapons import PORTABLE
from rulesbook.study.judgement import Candidate, Judgement

# By the mission, and whether the side is the first.
_PARTS = {
    ("incident", True): ESCORT,
    ("incident", False): HUNTER,
    ("slash", True): BOMBARDER,
    ("raid", True): RAIDER,
    ("raid", False): GARRISON,
}
_USUAL, _OTHERS = 5, 2  # courses to look into: her own temper's, and the boldest and the safest
_FINALISTS = 3  # of those, for the dice to try at a critical moment
_CLEARLY = 0.3  # hull boxes
_PRIOR = 0.3  # what the pilot's own score counts for, since it knows of dangers that the lookout does not
_BOLD = "Our heaviest fire is worth whatever she does in return."
_WARY = "From there she can do us little harm, even after her move."
_STEPS_A_UNIT = 150
_MOST_STEPS = 600
_SKIRMISH = 5  # units. With more, one ship's course is lost in the luck of the others


def _usual_part(view: Battle) -> Temper:
    """A side with no special task boards if it has half as many men again, and otherwise trusts to its guns."""
    side = view.to_act or ""
    if part := _PARTS.get((view.mission, side == view.sides[0])):
        is_silenced = part is RAIDER and all(unit.kind != BATTERY for unit in view.units.values())
        return FOWLER if is_silenced else part
    ours, theirs = (
        sum([headcount(unit.complement) for unit in units])
        for units in (view.fleet(side), view.enemies(view.teams[side]))
    )
    if view.basic or ours <= 1.5 * theirs:
        return SNIPER if side and can_stand_off(view, side) else GUNBOAT
    return SWARM if any(unit.high_martian for unit in view.fleet(side)) else BOARDER


def _temper(view: Battle) -> Temper:
    """In the campaign most meetings are a chase, and the captain's enemies have no ship to keep."""
    if view.mission != "encounter":
        return _usual_part(view)
    if view.to_act == view.sides[0] or all(unit.merchant for unit in view.fleet(view.sides[1])):
        return _usual_part(view)._replace(is_prompt=True)
    return PURSUER if any(errand(view, ship).edge for ship in view.fleet(view.sides[0])) else _usual_part(view)


def _is_critical(view: Battle, ship: Ship) -> bool:
    """Whether the next move could bring on a boarding action, or the next broadside bring a ship down."""
    for enemy in view.enemies(ship.team):
        gap, pair = enemy.hex.distance(ship.hex) - max(pace(ship), pace(enemy)), (ship, enemy)
        if gap <= 0 and not view.basic and any(it.arms and (it.design.ram or it.high_martian) for it in pair):
            return True
        if gap <= 2 and any(it.kind == SHIP and it.ceiling <= LOW for it in pair):
            return True
    return False


def _courses(view: Battle, ship: Ship, temper: Temper) -> list[Candidate]:
    """Her usual, her boldest and her safest courses, in the order of what the lookout makes of them."""
    task, others = errand(view, ship, temper), neighbours(view, ship)
    if ship.kind != SHIP or task.reason != FIGHT or ship.intent == "ram" or not others or not view.helm:
        return []
    if ship.high_martian:  # they win by swarming aboard, and one ship's fire tells nothing of that
        return []
    bold = temper._replace(caution=0, foresight=0)
    wary = temper._replace(caution=1, foresight=1)
    pilot = Pilot(view, ship, task, scorer(view, ship, task, temper))
    ways: dict[tuple[Hex, int, int], tuple[Helm, Path, str]] = {}
    for end, path in [pilot.best_course(view.helm), *pilot.good_courses(view.helm)[:_USUAL]]:
        ways.setdefault((*end.spot, end.facing), (end, path, FIGHT))
    for mood, why in ((bold, _BOLD), (wary, _WARY)):
        for end, path in Pilot(view, ship, task, scorer(view, ship, task, mood)).good_courses(view.helm)[:_OTHERS]:
            ways.setdefault((*end.spot, end.facing), (end, path, why))
    lookout = Lookout(view, ship, others, temper)
    ranked = sorted(ways.values(), key=lambda way: -lookout.after(way[0]) - _PRIOR * pilot(way[0]))
    return [Candidate(move_along(pilot, end, path), why) for end, path, why in ranked]


def _first_move(view: Battle, usual: MoveFirst, temper: Temper) -> list[Candidate]:
    """A lone ship moves first if the lookout sees clearly more in it than in moving last."""
    fleet = view.fleet(view.side)
    if len(fleet) != 1 or fleet[0].intent or view.plots or not (others := neighbours(view, fleet[0])):
        return []
    lookout = Lookout(view, fleet[0], others, temper)
    if lookout.if_first(view.side) > lookout.if_first(usual.side) + _CLEARLY:
        return [Candidate(MoveFirst(view.side), "By moving first we fire from a better place than she would leave us.")]
    return []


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
        temper, rng = _temper(view), Random(0)
        found = [Candidate(*captain(temper, view, actions, rng))]
        is_skirmish = len(view.units) <= _SKIRMISH
        match actions[0]:
            case Move() if isinstance(found[0].action, Move) and not has_begun(view):
                ship = view.units[view.focus]
                kept = _FINALISTS if is_skirmish and _is_critical(view, ship) else 1
                found = _courses(view, ship, temper)[:kept] or found
            case MoveFirst() if isinstance(usual := found[0].action, MoveFirst):
                found = _first_move(view, usual, temper) or found
                if is_skirmish and any(_is_critical(view, ship) for ship in view.fleet(view.side)):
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
            teams[unit.team] += 0 if unit.merchant else strength(unit)
        total, ours = sum(teams.values()) or 1, teams.pop(state.teams[side])
        is_first = state.teams[side] == state.teams[state.sides[0]]
        return (ours - max(teams.values(), default=0)) / total + _progress(state) * (0.6 if is_first else -0.6)

    def effort(self, view: Battle) -> int:
        return min(_MOST_STEPS, _STEPS_A_UNIT * len(view.units))
