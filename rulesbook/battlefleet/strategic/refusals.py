"""Reasons to refuse that many of the war's orders share."""

from collections.abc import Sequence

from rulesbook.battlefleet.strategic.physics import BURNS
from rulesbook.battlefleet.strategic.state import War
from rulesbook.battlefleet.strategic.units import Unit
from rulesbook.battlefleet.strategic.worlds import WORLDS
from rulesbook.battlefleet.tactical.detachments import badly_named
from rulesbook.battlefleet.tactical.ships import label
from rulesbook.core import Bar


def not_your_units(war: War, numbers: Sequence[int], rule: str) -> Bar | None:
    """It reads the same whether or not the enemy has that number."""
    units, side = war.units, war.side
    for number in numbers:
        if number not in units or units[number].side != side:
            return Bar(rule, "{} is not yours.", label(number))
    return badly_named(numbers, rule)


def not_your_ships(war: War, numbers: Sequence[int], rule: str) -> Bar | None:
    if bar := not_your_units(war, numbers, rule):
        return bar
    for number in numbers:
        if not war.units[number].is_ship:
            return Bar(rule, "That takes a ship, not a Base.")
    return None


def not_a_task_force(war: War, numbers: Sequence[int], rule: str) -> Bar | None:
    return not_your_ships(war, numbers, rule) if numbers else Bar("8.14", "A Task Force needs at least one ship.")


def not_your_agent(war: War, number: int, rule: str) -> Bar | None:
    agent = war.agents.get(number)
    if agent is None or agent.side != war.side or agent.is_lost:
        return Bar(rule, "Agent {} is not one of yours in play.", number)
    return None


def not_among(choice: str, rule: str, known: Sequence[str] = WORLDS) -> Bar | None:
    return None if choice in known else Bar(rule, "Choose from {}; not {!r}.", ", ".join(known), choice)


def cannot_hurry(war: War, ships: Sequence[Unit], destination: str, burn: int) -> Bar | None:
    rule = "Fuel for speed"
    if not war.options.burns:
        return Bar(rule, "Combat fuel can be spent on a trip only with the option burns=True.")
    if ships[0].force or destination == ships[0].world:
        return Bar(rule, "Fuel can be spent only when leaving orbit for another world.")
    if burn not in BURNS or any(ship.fuel < burn for ship in ships):
        return Bar(rule, "Burn Points are spent in twos, and every ship must have that many left.")
    return None
