"""The variant in which half of each move is written down in secret, and flown first [Plotted Movement]."""

from collections.abc import Sequence
from random import Random

from rulesbook.core import Action, Bar, Concerns, Dice, Log, Order, Step, Who
from rulesbook.galleons.battle.allowances import allowance, half
from rulesbook.galleons.battle.courses import AHEAD, CLIMB, CLIMB_COST, Helm
from rulesbook.galleons.battle.crew import HELMSMAN
from rulesbook.galleons.battle.initiative import Ordering
from rulesbook.galleons.battle.manoeuvres import (
    HALT,
    STEPS,
    flee,
    foresee,
    halt,
    is_moving,
    offered_steps,
    run_on,
    take_step,
    way_of_escape,
)
from rulesbook.galleons.battle.movement import MAX_STEPS, can_move
from rulesbook.galleons.battle.orders import Listed, not_yours
from rulesbook.galleons.battle.ships import SHIP, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.battle.victory import end_if_decided

RULE = "Plotted Movement"
Steps = tuple[str, ...]


def plot_limit(allowance: int, climbing: bool = False) -> int:
    """The most points that a ship may plot: half, or those of the climb that she begins with."""
    return min(allowance, max(half(allowance), CLIMB_COST if climbing else 0))


def _plot_start(ship: Ship, steps: Steps) -> Helm:
    pays_to_climb = steps[:1] == (CLIMB,) and ship.design.drive != "kite"
    return Helm(ship.hex, ship.facing, ship.altitude, plot_limit(ship.points, pays_to_climb))


def _flight_start(battle: Battle, ship: Ship, steps: Steps) -> Helm:
    """A ship with no officer writes no plot, but may begin with a climb as any other may."""
    if not battle.is_commanded(ship) and (way := way_of_escape(battle, ship, _plot_start(ship, (CLIMB,)))):
        steps = way[:1]
    return _plot_start(ship, steps)


def course(battle: Battle, ship: Ship, steps: Steps) -> Helm | Bar:
    """Where a plot leads if nothing gets in her way, or why it may not be written."""
    helm = _plot_start(ship, steps)
    for step in steps:
        if isinstance(after := foresee(battle, ship, helm, (step,)), Bar):
            is_over_half = not isinstance(foresee(battle, ship, helm._replace(points=ship.points), (step,)), Bar)
            return Bar(RULE, "She may plot only half of her {} points.", ship.points) if is_over_half else after
        helm = after
    return helm


def plot_end(battle: Battle, ship: Ship) -> Helm:
    """Where her plot so far would take her. Nothing changes between writing it and flying it."""
    end = course(battle, ship, battle.plots.get(ship.name, ()))
    assert isinstance(end, Helm)
    return end


def _next_steps(battle: Battle, ship: Ship) -> list[str]:
    steps = battle.plots.get(ship.name, ())
    tried = dict.fromkeys([*offered_steps(battle, ship, plot_end(battle, ship)), CLIMB])
    return [step for step in tried if isinstance(course(battle, ship, (*steps, step)), Helm)]


def _to_plot(battle: Battle, side: str) -> list[str]:
    """The ships whose plots `side` has yet to end, led by the one that it wrote for last."""
    able = [
        u.name for u in battle.fleet(side) if u.kind == SHIP and u.points and battle.is_commanded(u) and not u.lashed
    ]
    in_order = dict.fromkeys([*reversed(list(battle.plots)), *able])
    return [name for name in in_order if name in able and HALT not in battle.plots.get(name, ())]


def as_plotted(view: Battle) -> Battle:
    """A copy with every known plot flown, and the helm at the end of the plot in hand. It is for choosing a course."""
    ahead, ship = view.copy(), view.units[_to_plot(view, view.side)[0]]
    ahead.focus, ahead.helm = ship.name, plot_end(view, ship)
    for name in view.plots:
        end, unit = plot_end(view, view.units[name]), ahead.own(name)
        if not end.end:
            unit.hex, unit.facing, unit.altitude = end.hex, end.facing, end.altitude
    return ahead


def plot_helms(view: Battle, ship: Ship, more: Steps = ()) -> list[Helm]:
    """Where she is after each step of her plot and `more`, from where she lies."""
    steps = view.plots.get(ship.name, ()) + more
    helms = (course(view, ship, steps[:count]) for count in range(len(steps) + 1))
    return [helm for helm in helms if isinstance(helm, Helm)]


class Plot(Order[Battle]):
    """Secretly add `steps` to a ship's plot, as for `Move`. "halt" ends it. With no steps, she is plotted next."""

    ship: Who[str]
    steps: Steps

    secret = True

    def _whole(self, battle: Battle) -> Steps:
        return battle.plots.get(self.ship, ()) + self.steps

    def bar(self, battle: Battle) -> Bar | None:
        if len(self.steps) > MAX_STEPS or not STEPS.keys() >= set(self.steps) or HALT in self.steps[:-1]:
            return Bar(RULE, "Give up to {} steps, with none after a halt, from: {}.", MAX_STEPS, Listed(STEPS))
        if bar := not_yours(battle, self.ship, RULE):
            return bar
        if self.ship not in _to_plot(battle, battle.side):
            return Bar(RULE, "{} has her plot, or cannot make one.", self.ship)
        end = course(battle, battle.units[self.ship], self._whole(battle))
        return end if isinstance(end, Bar) else None

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        steps = self._whole(battle)
        battle.remove_plot(self.ship)
        battle.put_plot(self.ship, steps)
        if HALT in steps:
            log.add(RULE, "{} plots: {}.", self.ship, _worded(steps), only=(battle.side,))

    def concerns(self, view: Battle) -> Concerns:
        end = course(view, view.units[self.ship], self._whole(view))
        return Concerns((self.ship,), place=end.hex if isinstance(end, Helm) else None)

    def __str__(self) -> str:
        if self.steps in ((), (HALT,)):
            return f"{self.ship}: end her plot" if self.steps else f"Plot for {self.ship} next"
        return f"{self.ship}: plot {_worded(self.steps)}"


def _worded(steps: Steps) -> str:
    return ", ".join(STEPS.get(step, step) for step in steps if step != HALT) or "no move"


def guess_plots(view: Battle, side: str, rng: Random) -> None:
    """Give the enemies of `side` the plots that they could have written by now."""
    writers = view.waiting if view.job.step == Plotting.name else ()
    for other in view.sides:
        if view.teams[other] != view.teams[side] and other not in writers[1:]:
            for name in _to_plot(view, other):
                view.put_plot(name, ())
                while (ways := _next_steps(view, view.units[name])) and rng.random() < 0.8:
                    view.put_plot(name, (*view.plots[name], rng.choice(ways)))
                if other not in writers:
                    view.put_plot(name, (*view.plots[name], HALT))


class Plotting(Step[Battle]):
    name = "plot"
    title = Ordering.title
    orders = (Plot,)

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        if not battle.options.plotted_movement:
            return
        battle.own_all()
        for ship in battle.units.values():
            if ship.kind == SHIP:
                ship.points, ship.flown, ship.reserve = 0, None, None
                if can_move(battle, ship):
                    points = allowance(battle, ship, dice)
                    ship.points = max(0, points.value - ship.owed)
                    log.add(RULE, "{} has {} points this turn ({}).", ship.name, ship.points, points)
        battle.waiting = battle.sides

    def asks(self, battle: Battle) -> bool:
        return bool(_to_plot(battle, battle.side))

    def prompt(self, battle: Battle) -> str:
        ship = battle.units[_to_plot(battle, battle.side)[0]]
        so_far = f" So far: {_worded(steps)}." if (steps := battle.plots.get(ship.name)) else ""
        left = plot_end(battle, ship).points
        later = "In her own phase she may spend no more than she plots."
        return f"Plot for {ship.name}: {left} of her {ship.points} points may still be plotted. {later}{so_far}"

    def offers(self, battle: Battle) -> Sequence[Action]:
        name, *others = _to_plot(battle, battle.side)
        steps = (HALT, *_next_steps(battle, battle.units[name]))
        return [*(Plot(name, (step,)) for step in steps), *(Plot(other, ()) for other in others)]


class FlyingPlots(Step[Battle]):
    """Ship by ship, the first player's first. It stops only for those that she threatens to answer."""

    name = "fly plots"
    title = Ordering.title

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        if not battle.options.plotted_movement:
            return
        log.reveal()
        log.add(RULE, "Turn {}: the plots are flown", battle.turn, kind="heading")
        for name, steps in battle.plots.items():
            log.add(RULE, "{} has plotted: {}.", name, _worded(steps))
        ships = dict.fromkeys([*battle.plots, *(name for name, unit in battle.units.items() if unit.kind == SHIP)])
        sides = [*battle.order, *battle.sides]
        in_order = sorted(ships, key=lambda name: sides.index(battle.units[name].side))
        battle.plots = {name: battle.plots.get(name, ()) for name in in_order}
        for ship in map(battle.own, in_order):
            is_steered = battle.is_commanded(ship) and ship.is_manned(HELMSMAN)  # or else she flies all that she may
            left = plot_end(battle, ship).points if is_steered else 0
            ship.reserve = _flight_start(battle, ship, battle.plots[ship.name]).points - left
        battle.waiting, battle.focus, battle.helm = battle.order[:1], "", None

    def asks(self, battle: Battle) -> bool:
        return False

    def pass_on(self, battle: Battle, dice: Dice, log: Log) -> None:
        if not battle.plots:
            battle.focus, battle.helm = "", None
            return battle.finish()
        name, steps = next(iter(battle.plots.items()))
        if name not in battle.units:
            battle.remove_plot(name)
        elif battle.focus != name:
            ship = battle.own(name)
            ship.points, ship.idle = ship.points if can_move(battle, ship) else 0, True
            battle.focus, battle.helm = name, _flight_start(battle, ship, steps)
            ship.flown = battle.helm
        elif not _fly_a_step(battle, battle.own(name), dice, log):
            _end_flight(battle, battle.own(name), dice, log)
        return None

    def end(self, battle: Battle, dice: Dice, log: Log) -> None:
        if battle.options.plotted_movement:
            end_if_decided(battle, log)


def _fly_a_step(battle: Battle, ship: Ship, dice: Dice, log: Log) -> bool:
    """Says whether she took one. A step that damage has ruled out ends her plot."""
    assert battle.helm
    if not is_moving(battle, ship):
        return False
    if not battle.is_commanded(ship):
        return flee(battle, ship, dice, log)
    steps, ways = battle.plots[ship.name], offered_steps(battle, ship, battle.helm)
    # A turn in a hex that proves to hold a ship is made on the way in.
    count = 2 if steps[:1] == (AHEAD,) and " ".join(steps[:2]) in ways else 1
    step = " ".join(steps[:count])
    if step in ("", HALT) or isinstance(foresee(battle, ship, battle.helm, (step,)), Bar):
        return False
    battle.put_plot(ship.name, steps[count:])
    take_step(battle, ship, step, dice, log)
    return True


def _end_flight(battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
    """Note how far she got, for the other half of her move to start from."""
    assert ship.flown
    start, way = ship.flown, ship.way
    battle.put_plot(ship.name, ())
    if run_on(battle, ship, dice, log):
        return
    end = battle.helm
    halt(battle, ship, dice, log)
    assert end
    ship.flown, ship.spent, ship.way = end, start.points - end.points, way
    ship.reserve = 0 if end.end else min(ship.reserve or 0, ship.spent)
    battle.remove_plot(ship.name)
