"""One laser shot [21.2, 21.4, 23.2]."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rulesbook.battlefleet.tactical.ships import RATINGS, Missile, Ship
from rulesbook.battlefleet.tactical.space import Vector, true_distance
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction, whole_number
from rulesbook.core.events import Modifier, Total
from rulesbook.core.figures import Cell
from rulesbook.core.tables import load_table

LASER = load_table("battlefleet", "laser")
MAX_RANGE = 9
LAST_BLOCK = 12
GROUP_SIZE = 3
GROUP_RANGE_BONUS = 2


class Shot(NamedTuple):
    """A roll on the Laser Combat Results Table."""

    first: Total
    second: int
    cell: Cell

    @property
    def block(self) -> int:
        return int(self.cell.keys[0])

    @property
    def result(self) -> str:
        return self.cell.value

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return self.first.modifiers

    @property
    def cells(self) -> tuple[Cell, ...]:
        return (self.cell,)

    def __repr__(self) -> str:
        capped = f" (read as {self.block})" * (self.block != self.first.value)
        return f"{self.first}{capped}, second die {self.second}: {'miss' if self.result == '-' else self.result}"


def fire_laser(strength: int, range: int, dice: Dice) -> Shot:
    """Roll for one shot [21.43 to 21.45]."""
    whole_number("Laser Strength", strength, 0, 99)
    if whole_number("The range", range, 0, 10**7) > MAX_RANGE:
        raise IllegalAction("23.27", f"No laser reaches past {MAX_RANGE} cubes, and the range is {range}.")
    first = Total.of(("die", dice.roll("the first laser die")), ("Laser", strength))
    second = dice.roll("the second laser die")
    return Shot(first, second, LASER.cell(min(first.value, LAST_BLOCK), second, range))


def firing_strength(ships: Sequence[Ship]) -> int:
    """One ship's Laser Strength, or a Fire Group's total, in which a 0 counts as 1 [21.42, 22.22, 23.25]."""
    total = 0
    for ship in ships:
        if ship.laser_strength is None:
            raise IllegalAction("21.22", f"The laser of {ship} is destroyed.")
        total += ship.laser_strength if len(ships) == 1 else max(1, ship.laser_strength)
    return total


def laser_ratings(ships: Sequence[Ship]) -> tuple[Cell, ...]:
    """The figures that these ships' strength rests on."""
    return tuple([RATINGS.cell(ship.kind, "Laser") for ship in ships])


@lru_cache(maxsize=512)  # nothing moves during a Combat Phase, so each of its segments asks the same
def _ranges(firing: tuple[Vector, ...], cubes: tuple[Vector, ...]) -> tuple[int, ...]:
    return tuple([max([true_distance(origin, cube) for origin in firing]) for cube in cubes])


def ranges_to(ships: Sequence[Ship], cubes: tuple[Vector, ...]) -> tuple[int, ...]:
    """The True Distance to each cube from the furthest of `ships` [21.15, 23.28]."""
    return _ranges(tuple([ship.position for ship in ships]), cubes)


def range_to(ships: Sequence[Ship], target: Ship | Missile) -> int:
    return ranges_to(ships, (target.position,))[0]


def firing_range(ships: Sequence[Ship], target: Ship | Missile) -> Total:
    """The range to roll at: a Fire Group takes 2 off, but reaches no further for it [23.27]."""
    distance = range_to(ships, target)
    if distance > MAX_RANGE:
        raise IllegalAction("23.27", f"{target} is {distance} cubes away, and no laser reaches past {MAX_RANGE}.")
    return Total.of(("range", distance), ("Fire Group", -min(distance, GROUP_RANGE_BONUS) * (len(ships) > 1)))


def ready_to_fire(battle: Battle, side: str) -> list[Ship]:
    return [s for s in battle.ships.values() if s.side == side and s.left.laser and s.number not in battle.fired]


def has_target(battle: Battle, side: str) -> bool:
    """Whether any laser of `side` that is yet to fire has something in range."""
    cubes = [target.position for target in battle.targets(side)]
    for ship in ready_to_fire(battle, side):
        for cube in cubes:
            if true_distance(ship.position, cube) <= MAX_RANGE:
                return True
    return False
