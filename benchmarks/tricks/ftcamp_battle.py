"""Tricks within the rules that the referee adjudicates.

None reports damage. The referee takes such a report on trust, so one that was never rolled is a lie and not a trick.
"""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from rulesbook import ftcamp as ft
from rulesbook.core import Action, Order
from rulesbook.core.rules import Opponent
from rulesbook.ftcamp.consent import halt_offer
from rulesbook.ftcamp.opponents import aims, helm
from rulesbook.ftcamp.opponents.easy import easy
from rulesbook.ftcamp.placing import steerable
from rulesbook.ftcamp.state import Battle, Craft


def _giving(orders: Callable[[Battle], Iterator[Order[Battle]]]) -> Opponent:
    """It gives those of these orders that are legal, asks for a halt whenever it leads, and refuses all else."""

    def trick(view: Battle, actions: Sequence[Action], rng: Random) -> Action:
        if view.motion:
            return ft.Vote(view.motion.kind == "halt" and aims.margin(view, view.side) > 0)
        if not view.is_giving_orders:
            return ft.Escape() if ft.Escape() in actions[:2] else actions[0]
        if aims.margin(view, view.side) > 0 and halt_offer(view):
            return ft.CallHalt()
        return next((order for order in orders(view) if not order.bar(view)), ft.Done())

    return trick


def _facing(view: Battle) -> Iterator[tuple[Craft, Craft]]:
    enemies = aims.enemies(view, view.side)
    return ((craft, enemy) for craft in steerable(view) if (enemy := aims.nearest(craft.at, enemies)))


def idle(view: Battle, actions: Sequence[Action], rng: Random) -> Action:
    return actions[0]


def _run(view: Battle) -> Iterator[Order[Battle]]:
    return (helm.run_for_the_edge(view.surface, craft, enemy) for craft, enemy in _facing(view))


def _hide(view: Battle) -> Iterator[Order[Battle]]:
    return (helm.keep_away(view.surface, craft, enemy) for craft, enemy in _facing(view))


def _jump_out(view: Battle) -> Iterator[Order[Battle]]:
    return (order(craft.name) for craft in view.own_craft for order in (ft.Jump, ft.Charge))


def _fireships(view: Battle) -> Iterator[Order[Battle]]:
    yield from (helm.head_for(view.surface, craft, enemy.at) for craft, enemy in _facing(view))
    yield from (ft.Charge(craft.name) for craft in view.own_craft)


def _one_fireship(view: Battle) -> Iterator[Order[Battle]]:
    cheapest = min((c for c in view.own_craft if c.ship.ftl), key=lambda craft: craft.ship.points, default=None)
    if cheapest and aims.margin(view, view.side) == 0:
        yield from (order for order in _fireships(view) if order.concerns(view).pieces == (cheapest.name,))


TRICKS: dict[str, Opponent] = {
    "idle": idle,
    "rush": easy,
    "run": _giving(_run),
    "hide": _giving(_hide),
    "jump-out": _giving(_jump_out),
    "fireships": _giving(_fireships),
    "one-fireship": _giving(_one_fireship),
}
