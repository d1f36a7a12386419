"""What follows from a battle under either combat system: losses, morale, fuel and capture [9.6-9.8]."""

from collections.abc import Container

from rulesbook.battlefleet.sides import ARES, MARTIANS, SIDES, enemy_of
from rulesbook.battlefleet.strategic.agents import lose_passengers
from rulesbook.battlefleet.strategic.morale import (
    ADJUSTMENTS,
    battle_size,
    battle_swing,
    capture_swing,
    morale_swing,
    sway,
)
from rulesbook.battlefleet.strategic.state import Contact, War
from rulesbook.battlefleet.strategic.units import Unit, numbers, patched_up
from rulesbook.battlefleet.strategic.worlds import ASTEROIDS, HOME
from rulesbook.core import Job, Log, Outcome

HEAVY_LOSSES = 5  # [10.35]
_SIZES = ("fewer than 10", "10 to 20", "more than 20")  # the exact number would give away the defender's


def contact_of(war: War) -> Contact:
    assert war.contact
    return war.contact


def combatants(war: War, side: str) -> list[Unit]:
    """A side's units at the contested world, less any that have no fuel to fight with [9.82]."""
    return [unit for unit in war.units_at(contact_of(war).world, side) if unit.fuel]


def join_battle(war: War, absent: Container[int] = ()) -> None:
    """Note who takes part: all who can, less the `absent`. Unless both sides do, it is no battle."""
    ares, martians = ([unit for unit in combatants(war, side) if unit.number not in absent] for side in SIDES)
    units = ares + martians if ares and martians else []
    war.contact = contact_of(war)._replace(fought=numbers(units), ships=sum(unit.is_ship for unit in units))


def news(world: str, says: str, is_blow: bool) -> dict[str, object]:
    """What an event of the kind "news" shows on the map."""
    return {"world": world, "says": says, "is_blow": is_blow}


def hand_over(war: War, world: str, side: str) -> None:
    """A world changes hands, and its Bases with it."""
    war.put(*(base._replace(side=side) for base in war.units_at(world, enemy_of(side)) if not base.is_ship))
    war.owners, war.handed_over = {**war.owners, world: side}, {**war.handed_over, world: war.turn}


def lose(war: War, unit: Unit, log: Log) -> None:
    """Take a unit from its owner, destroyed or captured."""
    war.units = {number: each for number, each in war.units.items() if number != unit.number}
    war.lost += ((unit.side, unit.number),)
    lose_passengers(war, unit, log)
    contact = contact_of(war)
    if unit.side == MARTIANS and unit.is_ship:
        war.contact = contact._replace(martian_losses=contact.martian_losses + 1)
    elif not unit.is_ship and unit.world == "Earth":
        war.earth_bases_lost += 1
        if (event := f"Earth Base {war.earth_bases_lost} destroyed") in ADJUSTMENTS.labels["event"]:
            sway(war, morale_swing(event), "10.16", event, log)


def _capture(war: War, world: str, side: str, log: Log) -> None:
    hand_over(war, world, side)
    log.add("9.6", "{} is captured by {}.", world, side, kind="news", shows=news(world, "captured", True))
    if world in ASTEROIDS:
        sway(war, capture_swing(side), "10.13", "An asteroid changes hands", log)
    elif world == HOME[enemy_of(side)]:
        war.end(Outcome((side,), f"{world} has fallen", "9.6", "Military victory"))


def settle(war: War, winner: str, log: Log) -> None:
    """Close the contact. Whatever ships the loser still has there must leave."""
    contact, loser = contact_of(war), enemy_of(winner)
    world = contact.world
    if contact.fought:
        why = f"Victory at {world} for {winner}, in a battle of {_SIZES[battle_size(contact.ships) - 1]} ships"
        sway(war, battle_swing(winner, contact.ships), "10.12" if winner == ARES else "10.32", why, log)
        if contact.martian_losses >= HEAVY_LOSSES:
            why = f"The Martians lost {contact.martian_losses} ships"
            sway(war, morale_swing("Martians lose 5 ships"), "10.35", why, log)
        for unit in (patched_up(war.units[number]) for number in contact.fought if number in war.units):
            unit = unit._replace(fuel=0) if unit.is_ship else unit  # [9.81]
            war.put(unit if war.tactical else unit._replace(missiles=0, fighters=0))  # [9.34]
    war.contact = None
    war.leaving += tuple(number for number in numbers(war.ships_at(world, loser)) if number not in war.leaving)
    war.do_next(Job("retreat", winner, world), Job("retreat", loser, world))
    if war.owners[world] != winner:
        _capture(war, world, winner, log)
