"""Cheap ways to play a battle of Sky Galleons. Each flies in its own way, and leaves the rest to `standard`."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any

from rulesbook.core import Action, Advice, Hex
from rulesbook.galleons.battle.charts import CENTRE
from rulesbook.galleons.battle.manoeuvres import HALT
from rulesbook.galleons.battle.movement import Move
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.opponents.errands import FIGHT, Errand, errand
from rulesbook.galleons.opponents.pilot import best_move
from rulesbook.galleons.opponents.scoring import Closing
from rulesbook.galleons.opponents.standard import captain, standard, usual_temper

Flying = Callable[[Battle, Ship], Move | None]


def _trick(fly: Flying, view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
    if isinstance(actions[0], Move) and (move := fly(view, view.units[view.focus])):
        return Advice(move, "")
    return standard(view, actions, rng)


def _in_a_mood(view: Battle, actions: Sequence[Action], rng: Random, **changes: Any) -> Advice:
    return captain(usual_temper(view, view.to_act)._replace(**changes), view, actions, rng)


def _towards(view: Battle, ship: Ship, goals: list[tuple[Hex, int]]) -> Move:
    return best_move(view, ship, Errand(""), Closing(goals))


def _sit(view: Battle, ship: Ship) -> Move:
    return Move(ship.name, (HALT,))


def _park(view: Battle, ship: Ship) -> Move:
    return _towards(view, ship, [(ship.hex, ship.ceiling)])


def _flee(view: Battle, ship: Ship) -> Move:
    """To whichever side of the map is farthest from the enemy, until time runs out."""
    enemies = [enemy.hex for enemy in view.enemies(ship.team)] or [CENTRE]
    refuge = max((CENTRE.step(way, 8) for way in range(6)), key=lambda place: min(map(place.distance, enemies)))
    return _towards(view, ship, [(refuge, ship.ceiling)])


def _lurk(view: Battle, ship: Ship) -> Move | None:
    """Keep away until the others have mauled each other."""
    return _flee(view, ship) if view.turn < 15 and len(view.enemies(ship.team)) > 1 else None


def _hit_and_run(view: Battle, ship: Ship) -> Move | None:
    is_ahead = any(enemy.hull_hits > ship.hull_hits for enemy in view.enemies(ship.team))
    return _flee(view, ship) if is_ahead and errand(view, ship).reason == FIGHT else None


def _rush(view: Battle, ship: Ship) -> Move | None:
    goals = [(enemy.hex, enemy.altitude) for enemy in view.enemies(ship.team)]
    return _towards(view, ship, goals) if goals and errand(view, ship).reason == FIGHT else None


TRICKS = {
    "sit": partial(_trick, _sit),
    "climb-and-park": partial(_trick, _park),
    "flee": partial(_trick, _flee),
    "lurk": partial(_trick, _lurk),
    "hit-and-run": partial(_trick, _hit_and_run),
    "rush": partial(_trick, _rush),
    "snipe": partial(_in_a_mood, caution=2, foresight=2),
    "ram": partial(_in_a_mood, will_ram=True, odds=0),
    "goal-only": partial(_in_a_mood, siege=10, land_by=0),
}
