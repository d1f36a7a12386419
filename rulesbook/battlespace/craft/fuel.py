"""A craft's fuel in tons: its own tanks, which a record sheet counts in Thrust Points, and a tanker's holds."""

from dataclasses import replace

from rulesbook.battlespace.craft.craft import Craft
from rulesbook.core.errors import real_number


def _tons(craft: Craft, points: int) -> float:
    return points * craft.design.fuel_tons / craft.design.fuel if craft.design.fuel else 0


def _own(craft: Craft) -> float:
    """The tons in its own tanks."""
    return max(0, min(_tons(craft, craft.fuel) + craft.odd_fuel, _tons(craft, craft.fuel_capacity)))


def _holding(craft: Craft, own: float, held: float) -> Craft:
    points = round(own * craft.design.fuel / craft.design.fuel_tons) if craft.design.fuel_tons else 0
    return replace(craft, fuel=points, odd_fuel=round(own - _tons(craft, points), 9), hold_fuel=held)


def fuel_bays(craft: Craft) -> dict[str, float]:
    """The tons that each hold of fuel can still take, by its name in the Critical Damage box."""
    holds = {f"bay {number}": hold for number, hold in enumerate(craft.design.holds, 1) if hold.contents == "fuel"}
    return {bay: hold.capacity * craft.share_left(bay) for bay, hold in holds.items()}


def fuel_tons(craft: Craft) -> float:
    """All the fuel aboard."""
    return _own(craft) + craft.hold_fuel


def _tank_room(craft: Craft) -> float:
    return _tons(craft, craft.fuel_capacity) - _own(craft)


def fuel_room(craft: Craft) -> float:
    """The tons that it could still take."""
    return _tank_room(craft) + sum(fuel_bays(craft).values()) - craft.hold_fuel


def with_fuel(craft: Craft, tons: float) -> Craft:
    """With `tons` more fuel, or less if negative, as far as there is room. Its own tanks fill and empty first."""
    real_number("The tons of fuel", tons, -(10**9), 10**9)
    if not craft.design.fuel_tons:  # its sheet gives points alone
        return craft
    own = max(-_own(craft), min(tons, _tank_room(craft)))
    held = max(0, min(craft.hold_fuel + tons - own, sum(fuel_bays(craft).values())))
    return drawing_on_holds(_holding(craft, _own(craft) + own, held))


def refuelled(craft: Craft) -> Craft:
    """With all that its tanks and holds can still take."""
    return replace(craft, fuel=craft.fuel_capacity, odd_fuel=0, hold_fuel=sum(fuel_bays(craft).values()))


def drawing_on_holds(craft: Craft) -> Craft:
    """Tanks that cannot feed a turn's Maximum Thrust are filled from the holds [Flight Refueling]."""
    if not craft.hold_fuel or craft.fuel >= max(1, craft.design.max_thrust):
        return craft
    moved = min(craft.hold_fuel, _tank_room(craft))
    return _holding(craft, _own(craft) + moved, craft.hold_fuel - moved)
