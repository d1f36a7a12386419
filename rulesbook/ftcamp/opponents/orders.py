"""A turn's orders for `standard`, in the order in which it gives them."""

from collections.abc import Iterator
from math import dist

from rulesbook.core import Advice, Order
from rulesbook.ftcamp.chase import Pursue
from rulesbook.ftcamp.consent import CallHalt, halt_offer
from rulesbook.ftcamp.decisions import Done
from rulesbook.ftcamp.ftl import FULL_CHARGE, MAX_CHARGE
from rulesbook.ftcamp.movement import destination
from rulesbook.ftcamp.opponents import aims, helm
from rulesbook.ftcamp.orders import CastOff, Charge, Jump, Launch, Recover, Tow, bar_to_ftl
from rulesbook.ftcamp.placing import Steer, steerable
from rulesbook.ftcamp.state import CHASING, Battle, Craft
from rulesbook.ftcamp.victory import LONGEST_LULL

_ALONGSIDE = 3  # mu; the referee checks no distance for a tow or a recovery, so the computer keeps to this
_WARY = 12  # mu beyond an enemy's reach, within which a ship that cannot fight moves off


def pursuit(view: Battle) -> Iterator[Advice]:
    """One ship for each chase."""
    followed = {craft.chase for craft in view.craft.values() if craft.status == CHASING and craft.player == view.side}
    for quarry in view.fugitives:
        is_due = view.are_enemies(quarry.player, view.side) and quarry.chase not in followed
        if is_due and (hunter := aims.would_follow(view, quarry)):
            reason = f"{hunter.name} can keep up with {quarry.name}, and can be spared here."
            yield Advice(Pursue(hunter.name, quarry.name), reason)


def _tending(view: Battle, craft: Craft, leaving: set[str]) -> Iterator[Advice]:
    name = craft.name
    if craft.tug and craft.is_armed and name not in leaving:
        yield Advice(CastOff(name), f"{name} cannot come Online while it is in tow.")
    if craft.ship.bays and name not in leaving:
        for boat in filter(aims.is_fit, view.riders(name)):
            yield Advice(Launch(name, boat.name), f"Aboard, {boat.name} cannot fight, and would be lost with {name}.")
    elif craft.ship.bays and craft.charge >= FULL_CHARGE:
        for boat in view.own_craft:
            if boat.name in leaving and dist(boat.at, craft.at) <= _ALONGSIDE:
                yield Advice(Recover(name, boat.name), f"{name} is leaving, and can take {boat.name} with it.")
    if (ward := aims.ward_of(view, craft)) and ward.name in leaving and dist(ward.at, craft.at) <= _ALONGSIDE:
        yield Advice(Tow(name, ward.name), f"{ward.name} can be saved only in tow.")


def _steering(view: Battle, craft: Craft, enemies: list[Craft], is_leaving: bool) -> tuple[Steer, str]:
    surface, name = view.surface, craft.name
    if aims.is_committed(craft) and (mark := aims.mark_of(view, craft)):
        reason = f"If {name}'s overcharged drive explodes, let it be beside {mark.name}."
        return helm.head_for(surface, craft, destination(view, mark)), reason
    for enemy in enemies:
        if enemy.charge >= FULL_CHARGE and aims.is_committed(enemy) and aims.mark_of(view, enemy) == craft:
            return helm.keep_away(surface, craft, enemy), f"{enemy.name} is overcharging, and its blast could be fatal."
    threat = aims.nearest(craft.at, [enemy for enemy in enemies if enemy.is_armed])
    if threat and is_leaving and bar_to_ftl(craft):
        return helm.run_for_the_edge(surface, craft, threat), f"{name} cannot jump, so it must run for the edge."
    if craft.is_armed and not is_leaving and (target := threat or aims.nearest(craft.at, enemies)):
        return helm.close_with(view, craft, target), f"Bring {name} to bear on {target.name}, at half its reach."
    if not is_leaving and (ward := aims.ward_of(view, craft)):
        reason = f"Keep {name} by {ward.name}, ready to tow it out."
        return helm.head_for(surface, craft, destination(view, ward), _ALONGSIDE / 2), reason
    if threat and dist(craft.at, threat.at) <= threat.ship.reach + _WARY:
        return helm.keep_away(surface, craft, threat), f"{name} is in no state to fight {threat.name}."
    return helm.head_for(surface, craft, craft.at), f"{name} can wait where it is."


def _jumping(view: Battle, craft: Craft, is_leaving: bool) -> Iterator[Advice]:
    name = craft.name
    if craft.is_overcharging:
        if craft.charge < MAX_CHARGE and not craft.has_peaked and (mark := aims.mark_of(view, craft)):
            yield Advice(Charge(name), f"Each charge makes a blast beside {mark.name} more likely.")
        else:
            yield Advice(Jump(name), f"{name} is overcharged, and cannot stop.")
    elif is_leaving:
        yield Advice(Jump(name), f"If {name} jumps out, it keeps all its {craft.ship.points} points.")


def _wishes(view: Battle) -> Iterator[Advice]:
    own, leaving, enemies = view.own_craft, aims.leavers(view), aims.enemies(view, view.side)
    if view.lull and view.lull.turns == LONGEST_LULL - 1 and halt_offer(view) and aims.margin(view, view.side) > 0:
        yield Advice(CallHalt(), "You lead, and a stalemate is near, which would name no winner.")
    yield from pursuit(view)
    for craft in own:
        yield from _tending(view, craft, leaving)
    for craft in steerable(view):
        if not craft.bound_for:
            order, reason = _steering(view, craft, enemies, craft.name in leaving)
            if (order.course, order.speed) != (craft.course, craft.speed):
                yield Advice(order, reason)
    idle = [craft for craft in own if not (craft.order or bar_to_ftl(craft))]
    for craft in idle:
        if craft.charge < FULL_CHARGE:
            yield Advice(
                Charge(craft.name), f"Charging costs nothing, and with {FULL_CHARGE} charges a ship can jump out."
            )
    for craft in idle:
        yield from _jumping(view, craft, craft.name in leaving)


def turn_orders(view: Battle) -> Iterator[Advice]:
    """Those that are still to be given, ending with `Done`. Jumps come last, when all else is known."""
    for advice in _wishes(view):
        assert isinstance(advice.action, Order)
        if not advice.action.bar(view):
            yield advice
    yield Advice(Done(), "Every ship has its orders, or can hold its course.")
