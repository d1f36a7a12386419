"""A laser shot: who may fire, the roll, and the order that makes it [21.2 to 21.4, 23.2]."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import ge
from typing import NamedTuple

from rulesbook.battlefleet.tactical.damage import Strike, effect, lines_of_fire, suffer
from rulesbook.battlefleet.tactical.detachments import Detachment, badly_named
from rulesbook.battlefleet.tactical.ships import RATINGS, Missile, Ship, label
from rulesbook.battlefleet.tactical.space import Vector, distances, nearest
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core import Bar, Cell, Dice, Forecast, Log, Order, Total, Who, Whom, load_table, refuse
from rulesbook.core.errors import whole_number
from rulesbook.core.events import Modifier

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
        capped = "" if self.block == self.first.value else f" (read as {self.block})"
        return f"{self.first}{capped}, second die {self.second}: {'miss' if self.result == '-' else self.result}"


in_range: Callable[[int], bool] = partial(ge, MAX_RANGE)  # of a distance. It is mapped over every target


def too_far(distance: int) -> Bar | None:
    if in_range(distance):
        return None
    return Bar("23.27", "The target is {} cubes away, and no laser reaches past {}.", distance, MAX_RANGE)


def no_laser(ship: Ship) -> Bar | None:
    return None if ship.left.laser else Bar("21.22", "The laser of {} is destroyed.", ship)


def cannot_fire(battle: Battle, ship: Ship) -> Bar | None:
    if ship.number in battle.fired:
        return Bar("21.35", "{} has already fired in this Combat Phase.", ship)
    return no_laser(ship)


def fire_laser(strength: int, range: int, dice: Dice) -> Shot:
    """Roll for one shot [21.43 to 21.45]."""
    whole_number("Laser Strength", strength, 0, 99)
    refuse(too_far(whole_number("The range", range, 0, 10**7)))
    first = Total.of(("die", dice.roll("the first laser die")), ("Laser", strength))
    second = dice.roll("the second laser die")
    return Shot(first, second, LASER.cell(min(first.value, LAST_BLOCK), second, range))


def firing_strength(ships: Sequence[Ship]) -> int:
    """One ship's Laser Strength, or a Fire Group's total, in which a 0 counts as 1 [21.42, 22.22, 23.25]."""
    least, total = 0 if len(ships) == 1 else 1, 0
    for ship in ships:
        refuse(no_laser(ship))
        total += max(least, ship.laser_strength or 0)
    return total


def ranges_to(ships: Sequence[Ship], cubes: Sequence[Vector]) -> Iterator[int]:
    """The True Distance to each cube from the furthest of `ships` [21.15, 23.28]."""
    if len(ships) == 1:
        return distances(ships[0].position, cubes)
    return map(max, *[distances(ship.position, cubes) for ship in ships])


def range_to(ships: Sequence[Ship], target: Ship | Missile) -> int:
    return next(ranges_to(ships, (target.position,)))


def group_bonus(ships: Sequence[Ship], at_missile: bool, battle: Battle | None) -> int:
    """What is taken off the range [23.27]. A battle's switch may deny it against missiles."""
    is_denied = at_missile and battle and battle.no_group_bonus_at_missiles
    return GROUP_RANGE_BONUS if len(ships) > 1 and not is_denied else 0


def firing_range(ships: Sequence[Ship], target: Ship | Missile, battle: Battle | None = None) -> Total:
    """The range to roll at: a Fire Group takes 2 off, but reaches no further for it [23.27]."""
    distance = range_to(ships, target)
    refuse(too_far(distance))
    bonus = group_bonus(ships, isinstance(target, Missile), battle)
    return Total.of(("range", distance), ("Fire Group", -min(distance, bonus)))


def ready_to_fire(battle: Battle, side: str) -> list[Ship]:
    fired = set(battle.fired)
    return [s for s in battle.ships.values() if s.side == side and s.left.laser and s.number not in fired]


def has_target(battle: Battle, side: str) -> bool:
    """Whether any laser of `side` that is yet to fire has something in range."""
    if (ready := ready_to_fire(battle, side)) and (cubes := [target.position for target in battle.targets(side)]):
        for ship in ready:
            if in_range(nearest(ship.position, cubes)):
                return True
    return False


class Fire(Order[Battle]):
    """One ship, or the three of a Fire Group, at one target [21.33]."""

    ships: Who[tuple[int, ...]]
    target: Whom[int]

    def bar(self, battle: Battle) -> Bar | None:
        for number in self.ships:
            if number in battle.missiles:
                return Bar("21.24", "A missile has no laser.")
            if bar := battle.not_yours(number, "21.33") or cannot_fire(battle, battle.ships[number]):
                return bar
        if bar := badly_named(self.ships, "21.33") or battle.not_an_enemy(self.target, "21.33"):
            return bar
        if len(self.ships) > 1 and tuple(sorted(self.ships)) not in battle.groups:
            return Bar("23.21", "{} were not made a Fire Group before the shooting began.", Detachment(self.ships))
        return too_far(range_to([battle.ships[number] for number in self.ships], battle.unit(self.target)))

    def roll(self, battle: Battle, dice: Dice) -> tuple[Total, Shot, tuple[Cell, ...]]:
        """The range, the shot, and the figures that its strength rests on."""
        ships = [battle.ships[number] for number in self.ships]
        reach = firing_range(ships, battle.unit(self.target), battle)
        shot = fire_laser(firing_strength(ships), reach.value, dice)
        return reach, shot, tuple([RATINGS.cell(ship.kind, "Laser") for ship in ships])

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        ships, target = [battle.ships[number] for number in self.ships], battle.unit(self.target)
        reach, shot, ratings = self.roll(battle, dice)
        who = ships[0] if len(ships) == 1 else f"Fire Group {Detachment(self.ships)}"
        told = "{} fires at {}: {}; {}." if shot.result == "-" else "{} fires at {}: {}; {}, {}."
        parts = who, target, reach, shot, Strike(target, shot.result)
        log.add("21.43", told, *parts, rests_on=ratings, kind="strike", shows=lines_of_fire(ships, target))
        suffer(battle, target, shot.result)
        battle.fired += self.ships
        battle.alternate()

    def forecast(self, view: Battle) -> Forecast:
        def result(dice: Dice) -> str:
            _, shot, _ = self.roll(view, dice)
            return effect(view.unit(self.target), shot.result)

        return result

    def __str__(self) -> str:
        return f"Fire {'Group ' if len(self.ships) > 1 else ''}{Detachment(self.ships)} at {label(self.target)}"
