"""The `easy` opponent: every armed ship makes for the nearest enemy, and none is ever saved."""

from collections.abc import Sequence
from random import Random

from rulesbook.core import Action, Advice
from rulesbook.ftcamp.opponents import aims, helm
from rulesbook.ftcamp.opponents.standard import first_choice
from rulesbook.ftcamp.orders import Launch
from rulesbook.ftcamp.placing import steerable
from rulesbook.ftcamp.state import Battle


def easy(view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
    """Otherwise it takes the first choice, so it agrees to whatever it is asked."""
    if view.is_giving_orders and not view.motion:
        for craft in view.own_craft:
            if craft.ship.bays and not Launch(craft.name).bar(view):
                return Advice(Launch(craft.name), "Craft cannot fight from their bays.")
        enemies = aims.enemies(view, view.side)
        for craft in steerable(view):
            if craft.is_armed and (target := aims.nearest(craft.at, enemies)):
                order = helm.close_with(view, craft, target)
                if (order.course, order.speed) != (craft.course, craft.speed):
                    return Advice(order, f"{target.name} is the nearest enemy.")
    return first_choice(view, actions)
