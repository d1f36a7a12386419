"""The `standard` opponent. It plays for the scenario's own victory conditions."""

from collections.abc import Iterator, Sequence
from random import Random

from rulesbook.core import Action, Advice
from rulesbook.galleons.battle.boarding import Board, EndBoarding
from rulesbook.galleons.battle.bombing import Drop
from rulesbook.galleons.battle.crew import DECKHANDS, MANOEUVRE, SIGNALMAN
from rulesbook.galleons.battle.firing import Broadside, CeaseFire, Fire, volley
from rulesbook.galleons.battle.initiative import CastOff, Declare, MoveFirst, Ready
from rulesbook.galleons.battle.landing import PickUp, PutAshore
from rulesbook.galleons.battle.movement import Move
from rulesbook.galleons.battle.orders import ShipOrder
from rulesbook.galleons.battle.parties import Disband, FormParty, Reassign, vacancies
from rulesbook.galleons.battle.plotting import Plot
from rulesbook.galleons.battle.prizes import Recall
from rulesbook.galleons.battle.reinforcements import Reinforce
from rulesbook.galleons.battle.ships import FLIERS, SHIP, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.battle.targets import aim_of, find_target
from rulesbook.galleons.battle.threats import Charge, Evade
from rulesbook.galleons.battle.torpedoes import RUN
from rulesbook.galleons.battle.victory import RUIN
from rulesbook.galleons.opponents.errands import errand, priority
from rulesbook.galleons.opponents.judgement import is_within_a_move, worth, would_carry
from rulesbook.galleons.opponents.pilot import best_move, best_plot, scorer
from rulesbook.galleons.weapons import HALE, LOB


def _wishes(view: Battle, ship: Ship) -> Iterator[tuple[ShipOrder, str]]:
    name, task = ship.name, errand(view, ship)
    if not view.basic:
        held = [view.units[other] for other in ship.lashed]
        prey = [other for other in held if other.team != ship.team and would_carry(ship, other)]
        prey += [task.board] if task.board and is_within_a_move(ship, task.board.hex, task.board.altitude) else []
        is_engaged = any(other.boarders or (other.taken and not other.struck) for other in held) or (
            held and ship.taken
        )
        if ship.boarders:
            yield FormParty(name, True), "Every man is needed to hold the deck."
        elif prey and not is_engaged:
            yield FormParty(name), "We mean to board."
            yield Declare(name, "ram"), task.reason
        else:
            yield Disband(name), "The men are more use at their stations."
            if not is_engaged:
                yield CastOff(name), "We are better off free."
    if not ship.fire and not ship.party:
        for station in vacancies(ship):
            if station != SIGNALMAN and (station != MANOEUVRE or ship.rows_lost):
                yield Reassign(name, DECKHANDS, station), "That station matters more than the deck."


def _orders(view: Battle, actions: Sequence[Action]) -> Advice:
    for ship in view.fleet(view.side):
        if ship.kind == SHIP and not ship.struck and not ship.merchant:
            for order, reason in _wishes(view, ship):
                if not order.bar(view):
                    return Advice(order, reason)
    return Advice(actions[0], "Everyone is where he should be.")


def _initiative(view: Battle) -> Advice:
    side = view.side
    if any(ship.intent for ship in view.fleet(side)):
        return Advice(MoveFirst(side), "Only the first player can ram.")
    after = view.order[(view.order.index(side) + 1) % len(view.order)]
    return Advice(MoveFirst(after), "Whoever moves last chooses the range and the aspect.")


def _move(view: Battle, actions: Sequence[Action]) -> Advice:
    ship = view.units[view.focus]
    for action in actions:
        if isinstance(action, Drop) and view.ruin.get(action.target, 0) < RUIN:
            return Advice(action, "We are right overhead.")
    task = errand(view, ship)
    return Advice(best_move(view, ship, task, scorer(view, ship, task)), task.reason)


def _has_torpedo_target(view: Battle, ship: Ship) -> bool:
    for place in (ship.hex.step(ship.facing, gap) for gap in range(1, RUN + 1)):
        for unit in view.units.values():
            if unit.hex == place and unit.kind == SHIP and ship.altitude - unit.altitude in (0, 1):
                return unit.team != ship.team and not unit.struck
    return False


def _best_shots(view: Battle, ship: Ship) -> dict[str, tuple[float, str, str]]:
    best: dict[str, tuple[float, str, str]] = {}
    moves_later = ship.side in view.order[1:] and ship.kind == SHIP and not ship.is_immobile
    for firer, label, name, load in view.shots:
        if firer != ship.name:
            continue
        weapon = ship.guns[label].weapon
        if not name:
            value = float(_has_torpedo_target(view, ship))
        else:
            target = find_target(view, ship, name)
            value = worth(ship, weapon, target.distance, target.rise, target.unit, load)
            if target.unit:
                value *= priority(view, target.unit)
            elif view.ruin[name] >= RUIN:
                continue
            chance = 1 if weapon == HALE else aim_of(ship, weapon, target, load).chance
            if not chance or (moves_later and weapon != LOB and chance < 0.3):
                continue
        if value > best.get(label, (0,))[0]:
            best[label] = value, name, load
    return best


def _fire(view: Battle) -> Advice:
    for name in dict.fromkeys(shot.ship for shot in view.shots):
        if best := _best_shots(view, view.units[name]):
            label, (_, target, load) = next(iter(best.items()))
            planned = {gun: shell for gun, (_, mark, shell) in best.items() if mark == target}
            if target and volley(view, name, target) == planned:
                return Advice(Broadside(name, target), "That is the best target for every gun that bears on it.")
            return Advice(Fire(name, label, target, load), "That is this weapon's best shot.")
    return Advice(CeaseFire(), "No shot is worth taking from here.")


def _board(view: Battle, actions: Sequence[Action]) -> Advice:
    for action in actions:
        if isinstance(action, PutAshore | PickUp):
            return Advice(action, "That is what we came for.")
        if isinstance(action, Recall):
            return Advice(action, "She is ours, and the men are needed at home.")
        if isinstance(action, Board):
            ship, target = view.units[action.ship], view.units[action.target]
            if target.team != ship.team and (ship.kind == FLIERS or target.boarders or would_carry(ship, target)):
                return Advice(action, "We have the men to take her.")
    return Advice(actions[0], "Boarding would only waste men.")


def _threat(view: Battle) -> Advice:
    threat = view.threats[0]
    target, source = view.units[threat.target], view.units.get(threat.source)
    if source and threat.kind == "collision" and (source.size < target.size or target.mines_up):
        return Advice(Evade(False), "A collision would cost us less than evading it.")
    return Advice(Evade(True), "Half a move is a small price.")


def _charge(view: Battle, actions: Sequence[Action]) -> Advice:
    charges = [action for action in actions if isinstance(action, Charge)]
    prey = errand(view, view.units[charges[0].ship]).board
    best = max(charges, key=lambda it: (view.units[it.target] is prey, priority(view, view.units[it.target])))
    return Advice(best, "She is the one that matters most.")


def standard(view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
    match actions[0]:  # the first offer shows what is being asked
        case Reinforce():
            return Advice(actions[0], "The bigger ship is the better.")
        case Ready():
            return _orders(view, actions)
        case MoveFirst():
            return _initiative(view)
        case Move():
            return _move(view, actions)
        case Plot():
            return best_plot(view, lambda ahead: _move(ahead, ()))
        case EndBoarding():
            return _board(view, actions)
        case CeaseFire():
            return _fire(view)
        case Charge():
            return _charge(view, actions)
        case Evade():
            return _threat(view)
    return Advice(actions[0], "The usual choice will do.")
