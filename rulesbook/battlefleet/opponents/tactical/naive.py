"""The `naive` opponent: a yardstick for better ones, and a gentle first enemy."""

from collections.abc import Callable, Sequence
from math import dist
from random import Random

from rulesbook.battlefleet.opponents.tactical.pilot import intercept
from rulesbook.battlefleet.sides import enemy_of
from rulesbook.battlefleet.tactical.burning import Burn, EndBurns, unordered
from rulesbook.battlefleet.tactical.combat import CeaseFire
from rulesbook.battlefleet.tactical.lasers import MAX_RANGE, Fire, ready_to_fire
from rulesbook.battlefleet.tactical.missiles import Aim, Steer, detonations, in_reach, unmoved
from rulesbook.battlefleet.tactical.salvos import ORDNANCE, EndSalvos, Launch, can_launch
from rulesbook.battlefleet.tactical.ships import Missile, Ship
from rulesbook.battlefleet.tactical.space import ZERO, true_distance
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core import Action, Advice


def _nearest(unit: Ship | Missile, ships: list[Ship]) -> Ship:
    return min(ships, key=lambda ship: dist(ship.position, unit.position))


def _enemies(view: Battle) -> list[Ship]:
    """Those that can still move or shoot."""
    return [ship for ship in view.fleet(enemy_of(view.side)) if view.counts(ship) or ship.can_fire]


def _in_range(ship: Ship, enemies: list[Ship]) -> list[Ship]:
    return [enemy for enemy in enemies if true_distance(ship.position, enemy.position) <= MAX_RANGE]


def _missiles(view: Battle) -> Advice:
    missile = unmoved(view, view.side)[0]
    if targets := in_reach(view, missile):
        return Advice(Aim(missile.number, _nearest(missile, targets).number), "It is the nearest enemy in reach.")
    return Advice(Steer(missile.number), "No enemy is in its reach.")


def _burns(view: Battle) -> Advice:
    enemies = [ship for ship in _enemies(view) if view.counts(ship)]
    for ship in unordered(view) if enemies else ():
        goal = _nearest(ship, enemies)
        if (change := intercept([ship], goal)) != ZERO:
            return Advice(Burn((ship.number,), change), f"Head for {goal}, the nearest enemy.")
    return Advice(EndBurns(), "Every ship is heading for the nearest enemy.")


def _salvos(view: Battle) -> Advice:
    enemies = _enemies(view)
    near = [ship for ship in view.fleet(view.side) if _in_range(ship, enemies)]
    for kind in ORDNANCE:
        if salvo := [ship.number for ship in near for _ in range(can_launch(view, ship, kind))]:
            return Advice(Launch(tuple(salvo), kind), "An enemy is in laser range, so launch everything.")
    return Advice(EndSalvos(), "There is nothing more to launch at.")


def _combat(view: Battle) -> Advice:
    if blasts := detonations(view, view.side):
        return Advice(blasts[0], "The missile has reached an enemy.")
    enemies = _enemies(view)
    for ship in ready_to_fire(view, view.side):
        if targets := _in_range(ship, enemies):
            return Advice(Fire((ship.number,), _nearest(ship, targets).number), "It is the nearest enemy.")
    return Advice(CeaseFire(), "No enemy is in range.")


_PLANS: dict[str, Callable[[Battle], Advice]] = {
    "missiles": _missiles,
    "burn": _burns,
    "salvo": _salvos,
    "combat": _combat,
}


def naive(view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
    """Each ship heads for the nearest enemy and fires at it. It ignores missiles and never withdraws."""
    if plan := _PLANS.get(view.phase):
        return plan(view)
    return Advice(actions[0], "The usual choice gets on with the fight.")
