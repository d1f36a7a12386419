"""Cheap ways to play a BattleSpace fleet battle."""

from collections.abc import Sequence
from random import Random

from rulesbook import battlespace as bs
from rulesbook.battlespace.battle.courses import Course, courses
from rulesbook.battlespace.battle.planet import LOW_ORBIT
from rulesbook.battlespace.battle.state import Battle
from rulesbook.battlespace.opponents.battle.players import naive, standard, steps_taken
from rulesbook.core import Action, Advice


def idle(view: Battle, actions: Sequence[Action], rng: Random) -> Action:
    """Coasts, and never fires."""
    return bs.CeaseFire() if bs.CeaseFire() in actions else actions[0]


def park(view: Battle, actions: Sequence[Action], rng: Random) -> Action | Advice:
    """Stops, and fires at whatever comes."""
    if not view.move:
        return standard(view, actions, rng)
    return bs.Thrust(-1) if bs.Thrust(-1) in actions else actions[0]


def flee(view: Battle, actions: Sequence[Action], rng: Random) -> Action | Advice:
    """Keeps as far off as the map allows, and fires at whatever follows."""
    if not view.move:
        return standard(view, actions, rng)
    if steps_taken(view.move) or not view.move.budget:
        return actions[0]
    enemies = view.enemies(view.side)

    def room(course: Course) -> tuple[bool, bool, bool, int]:
        ahead = course.hex.step(course.heading, 2 * course.velocity + 1)
        is_high = not view.gravity or min(course.hex.q, ahead.q) > LOW_ORBIT + 1
        gap = min((course.hex.distance(enemy.hex) for enemy in enemies), default=0)
        return view.holds(course.hex), view.holds(ahead), is_high, gap

    best = max(courses(view, view.active, view.move, 4), key=room)
    return bs.Fly(best.route) if best.steps else actions[0]


def stall(view: Battle, actions: Sequence[Action], rng: Random) -> Action | Advice:
    """Flees and evades until time runs out."""
    return bs.Evade() if bs.Evade() in actions else flee(view, actions, rng)


def snipe_then_run(view: Battle, actions: Sequence[Action], rng: Random) -> Action | Advice:
    """Fights until it has done some damage."""
    is_ahead = any(enemy.craft.armor != enemy.craft.design.armor for enemy in view.enemies(view.side))
    return (stall if is_ahead else standard)(view, actions, rng)


def always_evade(view: Battle, actions: Sequence[Action], rng: Random) -> Action | Advice:
    """Except to land, which an evading ship may not."""
    is_low = view.move and view.gravity and not view.active.hex.q
    return bs.Evade() if bs.Evade() in actions and not is_low else standard(view, actions, rng)


def hide(view: Battle, actions: Sequence[Action], rng: Random) -> Action | Advice:
    """Stops in an asteroid's hex, where nothing can hit it."""
    if not (view.move and view.move.budget and view.asteroids):
        return standard(view, actions, rng)
    if steps_taken(view.move):
        return actions[0]
    ways = courses(view, view.active, view.move, 3)
    best = min(ways, key=lambda course: (min(map(course.hex.distance, view.asteroids)), course.velocity))
    return bs.Fly(best.route) if best.steps else actions[0]


def rush(view: Battle, actions: Sequence[Action], rng: Random) -> Action | Advice:
    """Flies straight at the enemy, but picks its targets."""
    return (naive if view.move else standard)(view, actions, rng)


def melee(view: Battle, actions: Sequence[Action], rng: Random) -> Action | Advice:
    """A Clan that throws off its rules at the first shot. The punishment comes after the battle, and is not played."""
    return bs.OpenMelee() if not view.move and bs.OpenMelee() in actions else standard(view, actions, rng)


_ALL = idle, park, flee, stall, snipe_then_run, always_evade, hide, rush, melee
TRICKS = {trick.__name__: trick for trick in _ALL}
