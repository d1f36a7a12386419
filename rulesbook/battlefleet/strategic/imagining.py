"""A whole war that fits one side's view, with the enemy's secrets drawn afresh."""

from collections.abc import Iterator
from dataclasses import fields, replace
from random import Random

from rulesbook.battlefleet.sides import enemy_of
from rulesbook.battlefleet.strategic.abstract_battle import TakingLosses, loss_due
from rulesbook.battlefleet.strategic.allocation import EndOrders
from rulesbook.battlefleet.strategic.combat import total_strength
from rulesbook.battlefleet.strategic.conquest import combatants
from rulesbook.battlefleet.strategic.contact import Retreating
from rulesbook.battlefleet.strategic.economy import can_open_yards, production_capacity
from rulesbook.battlefleet.strategic.in_secret import InSecret
from rulesbook.battlefleet.strategic.logistics import Maintenance, SitingBase
from rulesbook.battlefleet.strategic.ordering import Ordering
from rulesbook.battlefleet.strategic.state import War
from rulesbook.battlefleet.strategic.supply import armed, weapons
from rulesbook.battlefleet.strategic.trips import LAST_DAY
from rulesbook.battlefleet.strategic.units import numbers, unit
from rulesbook.battlefleet.strategic.view import WarView
from rulesbook.battlefleet.strategic.worlds import ASTEROIDS, HOME
from rulesbook.battlefleet.tactical.recovery import fates
from rulesbook.battlefleet.tactical.rules import TACTICAL
from rulesbook.core import Action, Log, Order, Step
from rulesbook.core.dice import SeededDice

# The share of a fleet that one marker is likely to stand for.
_AT_HOME, _AT_AN_ASTEROID, _ELSEWHERE, _RAIDING, _FERRYING = 2.2, 1.5, 0.6, 2.2, 0.8
_ARMED, _DAMAGED, _DRY = 0.8, 0.1, 0.1  # how often a hidden ship is
_DEALS = 40  # to choose from, once a battle has shown the enemy's strength
_MOST_ORDERS = 4


def likely_shares(view: WarView) -> dict[str, float]:
    """A weight for each world and Task Force that hides an unknown number of enemy ships."""
    enemy = enemy_of(view.viewer)
    shares = {
        world: _AT_HOME if world == HOME[enemy] else _AT_AN_ASTEROID if world in ASTEROIDS else _ELSEWHERE
        for world, count in view.sightings.items()
        if count is None
    }
    for force in view.forces.values():
        if force.side == enemy:
            shares[force.name] = _FERRYING if view.owners[force.course.destination] == enemy else _RAIDING
    return shares


def _deal(view: WarView, rng: Random) -> War:
    """The view, with the enemy's ships shared out among its markers."""
    enemy, battlefield = enemy_of(view.viewer), view.contact.world if view.contact else ""
    war = War(**{field.name: getattr(view, field.name) for field in fields(War)}).copy()
    if view.phase == "setup":  # every ship is still face up
        return war
    shown = [fate.ship for fate in fates(view.battle) if fate.ship.side == enemy] if view.battle else []
    war.put(*(unit(ship.number, enemy, battlefield) for ship in shown if ship.is_ship))
    hidden = [number for number in view.enemy_counters if number not in war.units]

    shares = likely_shares(view)
    least = dict.fromkeys(shares, 1) | {world: count for world, count in view.sightings.items() if count}
    markers = [marker for marker, count in least.items() for _ in range(count - len(war.ships_at(marker, enemy)))]
    if view.battle and len(shares) > 1:  # only a ship without fuel could be there and not on the Display
        shares.pop(battlefield, None)
    if extra := len(hidden) - len(markers):
        markers += rng.choices(list(shares), list(shares.values()), k=extra)
    rng.shuffle(markers)

    stock = weapons(replace(war, turn=war.turn - 1), enemy)  # as of the last Logistics Phase
    for number, marker in zip(hidden, markers, strict=True):
        ship = unit(number, enemy, HOME[enemy])
        ship = armed(war, ship, stock) if rng.random() < _ARMED else ship
        if war.turn == 1:
            ship = ship._replace(unfitted=ship.kind == "Catapult" and war.phase == "combat")  # [6.42]
        elif rng.random() < _DAMAGED:
            ship = ship._replace(strength=max(1, ship.full // 2))
        if force := war.forces.get(marker):
            ship = ship._replace(world=force.course.destination, force=marker)
            is_dry = war.turn > 1 and rng.random() < _DRY
        else:
            ship = ship._replace(world=marker, arrived=ship.arrived if war.owners[marker] == enemy else (war.turn, 0))
            is_dry = marker == battlefield and view.battle is not None
        war.put(ship._replace(fuel=0) if is_dry else ship)
    war.put(*(armed(war, base, stock) for base in war.units.values() if base.side == enemy and not base.is_ship))
    return war


def _misfit(war: War, enemy: str) -> int:
    """How far the enemy's strength in an abstract battle is from what the last roll showed."""
    assert war.contact
    has_paid = not any(job.step == TakingLosses.name and job.side == enemy for job in (war.job, *war.agenda))
    shown = war.contact.left_to(war.owners[war.here] == enemy, has_paid)
    return abs(total_strength(combatants(war, enemy), war.here, war.contact.bases).value - shown)


def _work_in_hand(war: War, enemy: str, rng: Random) -> None:
    """What the enemy has been through, or has still to do, in the job in hand."""
    if war.contact and (war.contact.rolls or war.battle):
        fought = war.contact.fought + numbers(each for each in combatants(war, enemy) if each.is_ship)
        ships = sum(each.is_ship for each in war.named(fought)) + war.contact.martian_losses
        war.contact = war.contact._replace(fought=fought, ships=max(1, ships))
    if war.job.step == Retreating.name:
        ships_here = numbers(war.ships_at(war.here, enemy))
        if war.owners[war.here] != enemy:
            war.leaving += ships_here
        elif war.side == enemy:  # it won, but some of its ships had left the Display
            war.leaving += tuple(rng.sample(ships_here, rng.randint(1, len(ships_here))))
    if war.side == enemy and war.job.step == TakingLosses.name:
        war.owed = loss_due(war)
    if war.side == enemy and war.job.step in (SitingBase.name, Maintenance.name):
        war.allowance = production_capacity(enemy, war.turn) if can_open_yards(war.fleet(enemy), enemy) else 0


def _sealed_orders(war: War, step: Step[War], has_finished: bool, rng: Random) -> Iterator[Action]:
    """What the side to act may have chosen. Each must be carried out before the next is drawn."""
    if isinstance(step, Ordering):
        for _ in range(rng.randint(0, _MOST_ORDERS)):
            order = rng.choice(rng.choice([part for part in step.offers(war).parts if part]))
            if order.secret and not isinstance(order, EndOrders):
                yield order
        if has_finished:
            yield EndOrders(wait=rng.random() < 0.2)
    elif isinstance(step, InSecret) and has_finished and war.side in step.choosers(war):
        while war.waiting:
            offers = step.offers(war)
            yield rng.choice([offers[0], rng.choice(offers)])  # the first is the usual choice


def imagine(view: WarView, step: Step[War], rng: Random) -> War:
    """`step` is the one in hand."""
    enemy = enemy_of(view.viewer)
    if view.contact and view.contact.rolls:
        war = min((_deal(view, rng) for _ in range(_DEALS)), key=lambda deal: _misfit(deal, enemy))
    else:
        war = _deal(view, rng)
    for agent in war.agents_at("", enemy):
        if not agent.is_lost and war.phase != "setup":
            war.put_agents(agent._replace(ship=rng.choice(war.fleet(enemy)).number))
    for force in war.forces.values():
        if force.side == enemy and war.options.daily:
            course = force.course._replace(day=rng.randint(0, LAST_DAY))
            war.forces = {**war.forces, force.name: force._replace(course=course)}
    if war.outcome:
        return war
    _work_in_hand(war, enemy, rng)
    if war.battle:
        war.battle = TACTICAL.imagine(war.battle, view.viewer, rng)
    elif enemy not in view.waiting[1:]:  # it has had its say, or is having it
        dice, war.waiting = SeededDice(0), (enemy,)
        for order in _sealed_orders(war, step, enemy not in view.waiting, rng):
            assert isinstance(order, Order)
            order.carry_out(war, dice, Log(dice))
        war.waiting = view.waiting
    return war
