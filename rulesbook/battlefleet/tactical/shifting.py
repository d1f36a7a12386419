"""Shifting the Display, which changes where ships are drawn and nothing else [20.5]."""

from collections.abc import Sequence

from rulesbook.battlefleet.tactical.ships import Missile, Ship
from rulesbook.battlefleet.tactical.space import ZERO, Vector, is_on_display
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.battlefleet.tactical.stillness import while_still


def shifted(ship: Ship, position: Sequence[int] = ZERO, velocity: Sequence[int] = ZERO) -> Ship:
    """`ship` once the Display is centred on `position` and travels at `velocity` [20.51, 20.52]."""
    return ship.flying(ship.position - position, ship.velocity - velocity)


def shift_display(battle: Battle, position: Vector, velocity: Vector) -> None:
    """Everything shifts together, Bases and the world included [20.53]."""
    battle.centre, battle.drift = battle.centre - position, battle.drift - velocity
    battle.ships = {number: shifted(ship, position, velocity) for number, ship in battle.ships.items()}
    battle.missiles = {
        number: Missile(number, side, cube - position, drift - velocity, aimed)
        for number, side, cube, drift, aimed in battle.missiles.values()
    }


@while_still
def useful_shifts(every: tuple[Ship, ...], display: int) -> list[tuple[Vector, Vector]]:
    """Once ships are running off the edge: shifts that bring the fight back to the centre, or to rest."""
    if not any(ship.holds_the_field for ship in every if not is_on_display(ship.position, display)):
        return []
    ships = [ship for ship in every if ship.holds_the_field]
    centre, drift = mean([ship.position for ship in ships]), mean([ship.velocity for ship in ships])
    return [shift for shift in dict.fromkeys([(centre, ZERO), (ZERO, drift), (centre, drift)]) if shift != (ZERO, ZERO)]


def mean(vectors: Sequence[Vector]) -> Vector:
    x, y, z = map(sum, zip(*vectors, strict=True))
    return Vector(round(x / len(vectors)), round(y / len(vectors)), round(z / len(vectors)))
