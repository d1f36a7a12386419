"""`standard` looks one move ahead, and weighs the damage to be dealt against that taken. `easy` only charges."""

from collections.abc import Sequence
from random import Random

from rulesbook.battlespace.aerobattle.combat import CombatPhase, ReturnFirePhase
from rulesbook.battlespace.aerobattle.low_altitude import LowAltitudeMovement
from rulesbook.battlespace.aerobattle.movement import Evade
from rulesbook.battlespace.aerobattle.space import SpaceMovement
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.battlespace.aerobattle.weapon_hits import WeaponHits
from rulesbook.battlespace.opponents.aerobattle.gunner import attack, return_fire
from rulesbook.battlespace.opponents.aerobattle.pilot import Pilot, Temper
from rulesbook.core import Action, Advice

MOVEMENT = LowAltitudeMovement.name, SpaceMovement.name
_EVADING = "It stands to take more than it deals, so it is better to be hard to hit."
_RECKLESS = Temper(greed=0, fear=0)


def standard(sky: Sky, actions: Sequence[Action], rng: Random) -> Advice:
    match sky.job.step:
        case step if step in MOVEMENT:
            return _move(sky, actions)
        case CombatPhase.name:
            return attack(sky)
        case ReturnFirePhase.name:
            return return_fire(sky)
        case WeaponHits.name:
            return Advice(actions[0], "That is the weakest mount there.")
    return Advice(actions[0], "Nothing happens until Initiative is rolled.")


def _move(sky: Sky, actions: Sequence[Action]) -> Advice:
    pilot = Pilot(sky)
    for move in pilot.moves():
        if not sky.active.evading and move.taken + pilot.looming() > move.dealt:
            return Advice(Evade(), _EVADING)
        return Advice(move.order, move.reason)
    return Advice(actions[0], "It has no room left to turn.")


def easy(sky: Sky, actions: Sequence[Action], rng: Random) -> Advice:
    """It makes straight for the nearest target with no thought of arcs, and shoots at what it finds."""
    if sky.job.step in MOVEMENT and (moves := Pilot(sky, _RECKLESS).moves()):
        return Advice(moves[0].order, "This makes straight for the enemy.")
    return standard(sky, actions, rng)
