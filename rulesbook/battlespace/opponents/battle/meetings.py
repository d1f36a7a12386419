"""The ships that a unit must match courses with, to board them or to jump out with them."""

from rulesbook.battlespace.battle.state import Battle, Unit
from rulesbook.battlespace.operations.flight_deck import SMALL_CRAFT
from rulesbook.battlespace.operations.orders import bar_to_close, bar_to_recover
from rulesbook.battlespace.opponents.battle.stakes import is_prize


def must_escape(battle: Battle, unit: Unit) -> bool:
    return any(goal.side == unit.side and unit.name in goal.escape for goal in battle.goals)


def ride_out(battle: Battle, unit: Unit) -> Unit | None:
    """The nearest ship that could carry off a unit which must escape, and cannot jump by itself."""
    if unit.jump_ready or unit.place != "flying" or not must_escape(battle, unit):
        return None
    bar = bar_to_recover if unit.craft.design.kind in SMALL_CRAFT else bar_to_close
    ships = [x for x in battle.units.values() if x.side == unit.side and x.jump_ready and not bar(battle, unit, x)]
    return min(ships, key=lambda ship: ship.hex.distance(unit.hex), default=None)


def has_riders_to_come(battle: Battle, ship: Unit) -> bool:
    return any(ride_out(battle, unit) is ship for unit in battle.units.values()) if ship.jump_ready else False


def ship_to_dock_with(battle: Battle, unit: Unit) -> Unit | None:
    """Its ride out, or a prize that can no longer get away from a DropShip's marines."""
    if not battle.goals:
        return None
    if unit.boarders and unit.craft.design.is_dropship and unit.place == "flying":
        for enemy in battle.enemies(unit.side):
            if is_prize(battle, unit.side, enemy) and not bar_to_close(battle, unit, enemy):
                return enemy
    return ride_out(battle, unit)
