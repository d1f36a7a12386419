"""The `standard` opponent. It plays for the scenario's own victory conditions."""

from collections.abc import Sequence
from random import Random

from rulesbook.core import Action, Advice
from rulesbook.galleons.battle.boarding import Board, EndBoarding
from rulesbook.galleons.battle.bombing import Drop, drop_modifiers
from rulesbook.galleons.battle.deployment import Deploy
from rulesbook.galleons.battle.firing import CeaseFire
from rulesbook.galleons.battle.initiative import MoveFirst, Ready
from rulesbook.galleons.battle.landing import PickUp, PutAshore
from rulesbook.galleons.battle.movement import Move, Tow
from rulesbook.galleons.battle.plotting import Plot
from rulesbook.galleons.battle.prizes import Recall
from rulesbook.galleons.battle.reinforcements import Reinforce
from rulesbook.galleons.battle.ships import FLIERS, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.battle.threats import Charge, Evade
from rulesbook.galleons.battle.victory import RUIN
from rulesbook.galleons.opponents.errands import errand, priority
from rulesbook.galleons.opponents.gunner import best_shot
from rulesbook.galleons.opponents.judgement import would_dare
from rulesbook.galleons.opponents.mate import next_order, set_up
from rulesbook.galleons.opponents.pilot import best_move, best_plot
from rulesbook.galleons.opponents.scoring import scorer
from rulesbook.galleons.opponents.temper import ALOOF, OUTGUNNED, STANDARD, Temper


def _initiative(view: Battle, temper: Temper) -> Advice:
    side = view.side
    if any(ship.intent for ship in view.fleet(side)):
        return Advice(MoveFirst(side), "Only the first player can ram.")
    if temper.is_prompt and view.turn == 1:
        return Advice(MoveFirst(side), "Whether we run or give chase, the first move is a head start.")
    after = view.order[(view.order.index(side) + 1) % len(view.order)]
    return Advice(MoveFirst(after), "Whoever moves last chooses the range and the aspect.")


def _is_worth_dropping(view: Battle, ship: Ship, drop: Drop) -> bool:
    """A drogue does better on its cable, and a rack is kept for a fair chance."""
    target = view.units.get(drop.target)
    levels, speed = (ship.altitude - target.altitude, target.spent) if target else (ship.altitude, 0)
    is_likely = drop_modifiers(drop.store, levels, target_speed=speed).value >= (-3 if target else -4)
    return is_likely and drop.store != "drogues" and view.ruin.get(drop.target, 0) < RUIN


def _move(view: Battle, actions: Sequence[Action], temper: Temper) -> Advice:
    ship = view.units[view.focus]
    task = errand(view, ship, temper)
    for action in actions if ship.stores or task.tow else ():
        if isinstance(action, Drop) and _is_worth_dropping(view, ship, action):
            return Advice(action, "We are right overhead.")
        if isinstance(action, Tow) and task.tow and action.other == task.tow.name:
            return Advice(action, task.reason)
    return Advice(best_move(view, ship, task, scorer(view, ship, task, temper)), task.reason)


def _board(view: Battle, actions: Sequence[Action], temper: Temper) -> Advice:
    for action in actions:
        if isinstance(action, PutAshore | PickUp):
            return Advice(action, "That is what we came for.")
        if isinstance(action, Recall):
            return Advice(action, "She is ours, and the men are needed at home.")
        if isinstance(action, Board):
            ship, target = view.units[action.ship], view.units[action.target]
            would_go = ship.kind == FLIERS or target.boarders or would_dare(ship, target, temper.odds)
            if target.team != ship.team and would_go:
                return Advice(action, "We have the men to take her.")
    return Advice(actions[0], "Boarding would only waste men.")


def _threat(view: Battle) -> Advice:
    threat = view.threats[0]
    target, source = view.units[threat.target], view.units.get(threat.source)
    if source and threat.kind == "collision" and (source.size < target.size or target.mines_up):
        return Advice(Evade(False), "A collision would cost us less than evading it.")
    return Advice(Evade(True), "Half a move is a small price.")


def _charge(view: Battle, actions: Sequence[Action], temper: Temper) -> Advice:
    charges = [action for action in actions if isinstance(action, Charge)]
    prey = errand(view, view.units[charges[0].ship], temper).board
    best = max(charges, key=lambda it: (view.units[it.target] is prey, priority(view, view.units[it.target])))
    return Advice(best, "She is the one that matters most.")


def captain(temper: Temper, view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
    match actions[0]:  # the first offer shows what is being asked
        case Deploy():
            return set_up(view, actions, temper)
        case Reinforce():
            return Advice(actions[0], "The bigger ship is the better.")
        case Ready():
            return next_order(view, actions, temper)
        case MoveFirst():
            return _initiative(view, temper)
        case Move():
            return _move(view, actions, temper)
        case Plot():
            return best_plot(view, lambda ahead: _move(ahead, (), temper))
        case EndBoarding():
            return _board(view, actions, temper)
        case CeaseFire():
            return best_shot(view, temper)
        case Charge():
            return _charge(view, actions, temper)
        case Evade():
            return _threat(view)
    return Advice(actions[0], "The usual choice will do.")


def can_stand_off(view: Battle, side: str) -> bool:
    """Whether the enemy are all High Martians whom her guns outrange. Raiders have to go in regardless."""
    enemies = view.enemies(view.teams[side])
    if view.mission == "raid" or not enemies or not all(enemy.high_martian for enemy in enemies):
        return False
    return max([ship.reach for ship in view.fleet(side)], default=0) > max([enemy.reach for enemy in enemies])


def usual_temper(view: Battle, side: str | None) -> Temper:
    if view.mission == "pitched" and side != view.sides[0]:
        return OUTGUNNED
    return ALOOF if side and can_stand_off(view, side) else STANDARD


def standard(view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
    return captain(usual_temper(view, view.to_act), view, actions, rng)
