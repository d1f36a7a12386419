"""What one side cannot see: rams and grapples not yet announced, plots, signals, and where portable guns stand."""

from random import Random

from rulesbook.galleons.battle.firing import list_shots
from rulesbook.galleons.battle.initiative import INTENTS, Choosing, Declare, Ordering
from rulesbook.galleons.battle.plotting import FlyingPlots, Plotting, guess_plots
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.weapons import PORTABLE
from rulesbook.galleons.yard.design import ASPECTS

_UNDECLARED = (Ordering.name, Plotting.name)


def seen_by(battle: Battle, side: str) -> Battle:
    view, is_ordering = battle.copy(), battle.job.step in _UNDECLARED
    view.units = {name: unit.apart() for name, unit in battle.units.items()}
    view.gone = tuple([unit.apart() for unit in battle.gone])
    view.teams, view.zones = dict(battle.teams), dict(battle.zones)
    view.torpedoes, view.ruin = dict(battle.torpedoes), dict(battle.ruin)
    view.moorings, view.edges, view.plots = dict(battle.moorings), dict(battle.edges), dict(battle.plots)
    view.own_all()  # so that it keeps no link to the real sheets
    view.signalled = (side,) if side in battle.signalled else ()
    for unit in view.units.values():
        if unit.team != battle.teams[side]:
            if is_ordering:
                unit.intent = ""
            for label, gun in unit.guns.items():
                if gun.weapon in PORTABLE:
                    unit.set_gun(label, gun._replace(arcs=gun.shown, ready=gun.fired and gun.fired + 1))
    if battle.plots and battle.job.step != FlyingPlots.name:
        view.plots = {name: plot for name, plot in battle.plots.items() if view.units[name].team == battle.teams[side]}
    if battle.waiting[:1] != (side,):
        view.shots = ()
        if is_ordering:
            view.focus = ""
    return view


def guess_secrets(view: Battle, side: str, rng: Random) -> None:
    """Fill in what `seen_by` left out, with orders that the other sides could have given."""
    is_ordering = view.job.step == Ordering.name
    has_spoken = [other for other in view.sides if other not in view.waiting[1:]] if is_ordering else view.order
    if view.job.step == Plotting.name:
        has_spoken = view.sides
    if view.options.plotted_movement and view.job.step in (Plotting.name, Choosing.name):
        guess_plots(view, side, rng)
    if not view.basic:
        view.signalled += tuple(other for other in has_spoken if other != side and rng.random() < 0.25)
        for ship in view.enemies(view.teams[side]):
            declaration = Declare(ship.name, rng.choice(INTENTS))
            if view.job.step in _UNDECLARED and ship.side in has_spoken and not declaration.objection(view, ship):
                ship.intent = declaration.intent
            # A gun that was carried this turn cannot fire. One that was carried earlier can.
            for label, gun in ship.mounted.items():
                carried_on = range(gun.fired + 1, view.turn + 1 if ship.side in has_spoken else view.turn)
                if gun.weapon in PORTABLE and carried_on and rng.random() < 0.5:
                    ship.set_gun(label, gun._replace(arcs=(rng.choice(ASPECTS),), ready=rng.choice(carried_on) + 1))
    list_shots(view)
