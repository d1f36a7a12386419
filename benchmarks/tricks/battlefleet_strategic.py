"""Cheap ways to win the war. Each plays as `standard` does, but for one idea."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from rulesbook import battlefleet as bf
from rulesbook.battlefleet.opponents.strategic.admiralty import next_order
from rulesbook.battlefleet.opponents.strategic.doctrine import Doctrine
from rulesbook.battlefleet.opponents.strategic.standard import standard
from rulesbook.battlefleet.sides import enemy_of
from rulesbook.battlefleet.strategic.allocation import free_ships
from rulesbook.battlefleet.strategic.bids import possible_bids
from rulesbook.battlefleet.strategic.task_forces import plan
from rulesbook.battlefleet.strategic.units import Unit, numbers
from rulesbook.battlefleet.strategic.view import WarView
from rulesbook.battlefleet.strategic.worlds import ASTEROIDS, HOME
from rulesbook.core import Action
from rulesbook.core.rules import Opponent

Idea = Callable[[WarView, Sequence[Action]], Action | None]


def trick(idea: Idea, view: WarView, actions: Sequence[Action], rng: Random) -> Action:
    return idea(view, actions) or standard(view, actions, rng).action


def ports(view: WarView) -> list[list[Unit]]:
    return [ships for station, ships in free_ships(view).items() if not station.force]


def all_to(world: str, view: WarView, fleets: list[list[Unit]]) -> Action:
    return next((bf.Send(numbers(ships), world) for ships in fleets if ships[0].world != world), bf.EndOrders())


def idle(view: WarView, actions: Sequence[Action]) -> Action | None:
    return bf.EndOrders() if view.job.step == "orders" else None


def turtle(view: WarView, actions: Sequence[Action]) -> Action | None:
    return all_to(HOME[view.side], view, ports(view)) if view.job.step == "orders" else None


def rush(view: WarView, actions: Sequence[Action]) -> Action | None:
    """Every ship for the enemy's home, so that those from the belt arrive together."""
    if view.job.step != "orders":
        return None
    home, fleets = HOME[enemy_of(view.side)], ports(view)
    due = max((force.course.box for force in view.forces.values() if force.course.destination == home), default=0)
    return all_to(home, view, [ships for ships in fleets if plan(view, ships, home).course.box >= min(due, 2)])


def one_fist(view: WarView, actions: Sequence[Action]) -> Action | None:
    """Gather the whole fleet at home, and throw it at the enemy's."""
    if view.job.step != "orders":
        return None
    at_home = view.ships_at(HOME[view.side], view.side)
    if len(at_home) < len(view.fleet(view.side)) - 2:
        return turtle(view, actions)
    return all_to(HOME[enemy_of(view.side)], view, [ships for ships in ports(view) if ships[0] in at_home])


def decoys(view: WarView, actions: Sequence[Action]) -> Action | None:
    """Keep a lone miner bound for each enemy world, so that the real raid is lost among the markers."""
    if view.job.step != "orders":
        return None
    covered = {ship.world for ship in view.fleet(view.side)} | {voyage.destination for voyage in view.voyages}
    bare = [w for w in (*ASTEROIDS, HOME[enemy_of(view.side)]) if view.owners[w] != view.side and w not in covered]
    miners = [ship for ships in ports(view) for ship in ships[1:] if ship.kind == "Miner"]
    return bf.Send((miners[0].number,), bare[0], apart=True) if bare and miners else None


def flee(view: WarView, actions: Sequence[Action]) -> Action | None:
    """Never defend an asteroid."""
    if view.job.step == "stand" and view.owners[view.here] == view.side and view.here in ASTEROIDS:
        return next((action for action in actions if isinstance(action, bf.Surrender)), None)
    return None


def stall(view: WarView, actions: Sequence[Action]) -> Action | None:
    """Take every truce, and never break one."""
    return {"offer": bf.AcceptTruce(True), "extend": bf.AcceptTruce(True), "movement": bf.KeepTruce()}.get(
        view.job.step
    )


def treachery(view: WarView, actions: Sequence[Action]) -> Action | None:
    return bf.BreakTruce() if view.job.step == "movement" else None


def all_in(world: str, view: WarView, actions: Sequence[Action]) -> Action | None:
    """Spend every point that the agents can carry on that planet's morale."""
    if (view.job.table, view.here) != ("morale", world):
        return None
    return bf.Declare(True) if view.job.step == "declare" else bf.Spend(*possible_bids(view, view.side)[-1])


def token_bid(view: WarView, actions: Sequence[Action]) -> Action | None:
    """Declare for Earth's roll and spend one point, so that the enemy wastes its own."""
    if (view.job.table, view.here) != ("morale", "Earth"):
        return None
    return bf.Declare(True) if view.job.step == "declare" else bf.Spend(*possible_bids(view, view.side)[0])


def bare_home(view: WarView, actions: Sequence[Action]) -> Action | None:
    """Leave no guard and no crews, and go for all four asteroids."""
    return (
        next_order(view, Doctrine(home_guard=0, most_mines=0, most_asteroids=4)).action
        if view.job.step == "orders"
        else None
    )


_IDEAS: dict[str, Idea] = {
    idea.__name__: idea for idea in (bare_home, idle, turtle, rush, one_fist, decoys, flee, stall, treachery, token_bid)
}
_IDEAS |= {"all_on_earth": partial(all_in, "Earth"), "all_on_mars": partial(all_in, "Mars")}

TRICKS: dict[str, Opponent] = {name: partial(trick, idea) for name, idea in _IDEAS.items()}
