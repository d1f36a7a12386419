"""A craft's fuel in tons: its own tanks, which a record sheet counts in Thrust Points, and a tanker's holds."""

from dataclasses import replace

from rulesbook.battlespace.craft.craft import Craft


def _tons(craft: Craft, points: int) -> float:
    return craft.design.fuel and points * craft.design.fuel_tons / craft.design.fuel


def _points(craft: Craft, tons: float) -> int:
    return int(craft.design.fuel_tons and round(tons * craft.design.fuel / craft.design.fuel_tons))


def fuel_bays(craft: Craft) -> dict[str, float]:
    """The tons that each hold of fuel can still take, by its name in the Critical Damage box."""
    holds = {f"bay {number}": hold for number, hold in enumerate(craft.design.holds, 1) if hold.contents == "fuel"}
    return {bay: hold.capacity * craft.share_left(bay) for bay, hold in holds.items()}


def fuel_tons(craft: Craft) -> float:
    """All the fuel aboard."""
    return _tons(craft, craft.fuel) + craft.hold_fuel


def _tank_room(craft: Craft) -> float:
    return _tons(craft, max(0, craft.fuel_capacity - craft.fuel))


def fuel_room(craft: Craft) -> float:
    """The tons that it could still take."""
    return _tank_room(craft) + sum(fuel_bays(craft).values()) - craft.hold_fuel


def with_fuel(craft: Craft, tons: float) -> Craft:
    """With `tons` more fuel, or less if negative, as far as there is room. Its own tanks fill and empty first."""
    own = max(-_tons(craft, craft.fuel), min(tons, _tank_room(craft)))
    held = max(0, min(craft.hold_fuel + tons - own, sum(fuel_bays(craft).values())))
    return drawing_on_holds(replace(craft, fuel=craft.fuel + _points(craft, own), hold_fuel=held))


def drawing_on_holds(craft: Craft) -> Craft:
    """Tanks that cannot feed a turn's Maximum Thrust are filled from the holds [Flight Refueling]."""
    if not craft.hold_fuel or craft.fuel >= max(1, craft.design.max_thrust):
        return craft
    moved = min(craft.hold_fuel, _tank_room(craft))
    return replace(craft, fuel=craft.fuel + _points(craft, moved), hold_fuel=craft.hold_fuel - moved)
