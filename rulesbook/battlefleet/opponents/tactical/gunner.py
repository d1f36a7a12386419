"""What a computer player thinks a shot is worth."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rulesbook.battlefleet.opponents.tactical.score import price
from rulesbook.battlefleet.tactical.damage import take_hit
from rulesbook.battlefleet.tactical.lasers import MAX_RANGE, fire_laser
from rulesbook.battlefleet.tactical.missiles import detonate
from rulesbook.battlefleet.tactical.ships import Boxes, Missile, Ship
from rulesbook.battlefleet.tactical.space import ZERO
from rulesbook.core.chance import chances
from rulesbook.core.figures import IN_FORCE, Figures, using

AIMED_MISSILE = 3.0
LAUNCHED_MISSILE = 2.0


def worth(ship: Ship | None) -> float:
    """A ship's value to its owner. The last box of a track counts most, which concentrates fire."""
    if ship is None:
        return 0.0
    left = ship.left
    if ship.kind == "Fighter":
        return 0.2 + 1.5 * (1.0 if left.burn else 0.4) if left.laser else 0.2
    laser = 4.0 + 1.6 * left.laser**0.7 if left.laser else 0.0
    drive = 4.0 + left.burn**0.7 if left.burn else 0.0
    cargo = 0.8 * (ship.missiles + ship.fighters) if ship.launch_capacity else 0.0
    if ship.kind == "Base":  # a silenced Base is a prize, and some scenarios punish wrecking it
        return 1.5 * laser + 1.5 * left.repair + cargo if laser else cargo
    return 1.5 + laser + drive + 0.7 * left.repair + cargo if laser or drive else 1.5 + 0.1 * left.repair + cargo


@dataclass(frozen=True, eq=False)
class Gunner:
    """One way to judge targets."""

    worth: Callable[[Ship | None], float]
    point: float  # the worth of a Victory Point
    is_thrifty: bool  # it keeps missiles for the enemies that are not yet in reach
    breadth: int  # Fire Groups, and single ships, whose shots are compared for one segment


PLAIN = Gunner(worth, point=2.0, is_thrifty=False, breadth=2)


@lru_cache(maxsize=1024)
def _results(strength: int | None, range: int, figures: Figures) -> tuple[tuple[str, float], ...]:
    """The chance of each result of a laser shot, or with no strength of a missile."""
    with using(Figures(figures.cells)):  # weighing a shot is not a result, so strict play allows it
        if strength is None:
            found = chances(lambda dice: detonate(dice).value)
        else:
            found = chances(lambda dice: fire_laser(strength, range, dice).result)
    return tuple((result, float(chance)) for result, chance in found.items())


class Harm(dict[int, tuple[float, ...]]):
    """What a shot at one target gains on average: by Laser Strength, and then by range from 0."""

    def __init__(self, target: Ship | Missile, schedule: str | None, gunner: Gunner, figures: Figures) -> None:
        self._target, self._schedule, self._gunner, self._figures = target, schedule, gunner, figures
        self._losses: dict[str, float] = {}

    def _loss(self, result: str) -> float:
        target, gunner = self._target, self._gunner
        if isinstance(target, Missile):
            return 0.0 if take_hit(target, result) else AIMED_MISSILE if target.aimed else LAUNCHED_MISSILE
        after = take_hit(target, result)
        points = price(self._schedule, after or target, after is None) - price(self._schedule, target, False)
        return gunner.worth(target) - gunner.worth(after) + gunner.point * points

    def _mean(self, strength: int | None, distance: int) -> float:
        total, losses = 0.0, self._losses
        for result, chance in _results(strength, distance, self._figures):
            if result not in losses:
                losses[result] = self._loss(result)
            total += chance * losses[result]
        return total

    def __missing__(self, strength: int) -> tuple[float, ...]:
        gains = self[strength] = tuple([self._mean(strength, distance) for distance in range(MAX_RANGE + 1)])
        return gains

    @cached_property
    def by_missile(self) -> float:
        return self._mean(None, 0)


@lru_cache(maxsize=10_000)
def _to_ship(
    kind: str, side: str, full: Boxes, left: Boxes, cargo: int, schedule: str | None, gunner: Gunner, figures: Figures
) -> Harm:
    return Harm(Ship(0, kind, side, full, left, missiles=cargo), schedule, gunner, figures)


@lru_cache(maxsize=16)
def _to_missile(aimed: bool, figures: Figures) -> Harm:
    return Harm(Missile(0, "", ZERO, ZERO, aimed), None, PLAIN, figures)


def harms(ships: Iterable[Ship], schedule: str | None = None, gunner: Gunner = PLAIN) -> list[Harm]:
    """For each ship. With a `schedule`, its Victory Points count too."""
    figures = IN_FORCE.get()
    return [
        _to_ship(kind, side, full, left, missiles + fighters, schedule, gunner, figures)
        for _, kind, side, full, left, _, _, missiles, fighters, _ in ships
    ]


def harm(target: Ship | Missile) -> Harm:
    return _to_missile(target.aimed, IN_FORCE.get()) if isinstance(target, Missile) else harms([target])[0]


def gains_by_range(target: Ship | Missile, strength: int) -> tuple[float, ...]:
    """The worth that a laser shot takes from `target` on average, at each range from 0."""
    return harm(target)[strength]


def missile_gain(target: Ship | Missile) -> float:
    return harm(target).by_missile
