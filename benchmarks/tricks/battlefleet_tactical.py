"""Cheap ways to play a BattleFleet Mars battle. Each shoots as well as `standard` does."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from rulesbook.battlefleet.opponents.tactical import stances
from rulesbook.battlefleet.opponents.tactical.pilot import intercept, middle
from rulesbook.battlefleet.opponents.tactical.standard import stance_for, standard
from rulesbook.battlefleet.sides import SIDES
from rulesbook.battlefleet.tactical.deployment import Place, due
from rulesbook.battlefleet.tactical.ships import Ship
from rulesbook.battlefleet.tactical.space import ZERO
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.battlefleet.tactical.withdrawal import Answer, AskLeave, EndWithdrawal, Withdraw, free_to_go
from rulesbook.core import Action, Advice

Habit = Callable[[Battle], stances.Stance]


def _coast(view: Battle, ships: list[Ship]) -> stances.Course:
    return ZERO, ""


def _storm(view: Battle, ships: list[Ship]) -> stances.Course:
    enemies = stances.holding(view)
    goal = stances.nearest([ship for ship in enemies if ship.kind == "Base"] or enemies, middle(ships))
    return intercept(ships, goal), ""


def _has_scored(view: Battle) -> bool:
    enemies = [*view.ships.values(), *(departure.ship for departure in view.departures)]
    return any(ship.side != view.side and ship.kind != "Fighter" and ship.has_major_damage for ship in enemies)


def _snipe(view: Battle) -> stances.Stance:
    return stances.run if _has_scored(view) else partial(stances.stand_off, 8)


def _bait(view: Battle) -> stances.Stance:
    """Sit still until the enemy comes out, and then pounce."""
    return stances.close if view.turn > view.lull + 1 or view.turn > 12 else _coast


def _play(habit: Habit, leaves: bool, view: Battle, actions: Sequence[Action], rng: Random) -> Action | Advice:
    if view.phase in ("deployment", "entry"):
        return actions[0]
    if view.phase == "burn" and stances.holding(view):
        return stances.steer(view, habit(view))
    if view.request:
        return Answer(False)
    if view.phase != "withdrawal":
        return standard(view, actions, rng)
    if leaves and view.is_deployed and stances.holding(view) and habit(view) is stances.run:
        if free := free_to_go(view):
            return Withdraw(tuple(free))
        plea = AskLeave(tuple(ship.number for ship in view.fleet(view.side) if ship.is_ship))
        if not plea.bar(view):
            return plea
    return EndWithdrawal()


def _camp(cubes: int, view: Battle, actions: Sequence[Action], rng: Random) -> Action | Advice:
    """Deploy so many cubes from the world, and fight at rest. A fleet that enters keeps that far from the enemy."""
    if view.phase == "deployment" and all(ship.kind != "Base" for ship in due(view, view.side)):
        return Place(due(view, view.side)[0].number, view.centre - (cubes, 0, 0))
    if view.phase == "burn" and stances.holding(view) and stance_for(view) is not stances.run:
        is_placed = view.deployment == "revolt" or view.side == view.defender
        if not is_placed or any(stances.working_bases(view, side) for side in SIDES):
            return stances.steer(view, _coast if is_placed else partial(stances.stand_off, cubes))
    return standard(view, actions, rng)


TRICKS = {
    "idle": partial(_play, lambda view: _coast, False),
    "flee": partial(_play, lambda view: stances.run, True),
    "stall": partial(_play, lambda view: partial(stances.stand_off, 13), False),
    "plink": partial(_play, lambda view: partial(stances.stand_off, 9), False),
    "snipe-and-run": partial(_play, _snipe, True),
    "rush": partial(_play, lambda view: _storm, False),
    "bait": partial(_play, _bait, False),
} | {f"camp-{cubes}": partial(_camp, cubes) for cubes in (1, 3, 7)}
