"""The `naive` opponent: straight at the nearest enemy, firing whatever bears."""

from collections.abc import Sequence
from random import Random

from rulesbook.core import Action, Advice
from rulesbook.galleons.battle.charts import CENTRE
from rulesbook.galleons.battle.firing import Broadside, CeaseFire
from rulesbook.galleons.battle.movement import Move
from rulesbook.galleons.battle.plotting import Plot
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.opponents.errands import Errand
from rulesbook.galleons.opponents.pilot import best_move, best_plot
from rulesbook.galleons.opponents.scoring import Closing


def _charge(view: Battle) -> Advice:
    ship = view.units[view.focus]
    goals = [(enemy.hex, enemy.altitude) for enemy in view.enemies(ship.team)] or [(CENTRE, ship.altitude)]
    return Advice(best_move(view, ship, Errand(""), Closing(goals)), "Make for the nearest enemy.")


def naive(view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
    if isinstance(actions[0], Move):
        return _charge(view)
    if isinstance(actions[0], Plot):
        return best_plot(view, _charge)
    if isinstance(actions[0], CeaseFire) and (shot := next((it for it in actions if isinstance(it, Broadside)), None)):
        return Advice(shot, "Fire whatever bears.")
    return Advice(actions[0], "Carry on.")
