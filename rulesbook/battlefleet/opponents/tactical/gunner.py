"""What a computer player thinks a shot is worth."""

from functools import cache, lru_cache

from rulesbook.battlefleet.tactical.damage import take_hit
from rulesbook.battlefleet.tactical.lasers import MAX_RANGE, fire_laser
from rulesbook.battlefleet.tactical.missiles import detonate
from rulesbook.battlefleet.tactical.ships import Missile, Ship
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
    return 1.5 + laser + drive + 0.7 * left.repair + cargo if laser or drive else 1.5 + cargo


@lru_cache(maxsize=1024)
def _results(strength: int | None, range: int, figures: Figures) -> tuple[tuple[str, float], ...]:
    """The chance of each result of a laser shot, or with no strength of a missile."""
    with using(Figures(figures.cells)):  # weighing a shot is not a result, so strict play allows it
        if strength is None:
            found = chances(lambda dice: detonate(dice).value)
        else:
            found = chances(lambda dice: fire_laser(strength, range, dice).result)
    return tuple((result, float(chance)) for result, chance in found.items())


@lru_cache(maxsize=10_000)
def _gains(target: Ship | Missile, strength: int | None, figures: Figures) -> tuple[float, ...]:
    @cache
    def loss(result: str) -> float:
        if isinstance(target, Missile):
            return take_hit(target, result) is None
        return worth(target) - worth(take_hit(target, result))

    weight = 1.0 if isinstance(target, Ship) else AIMED_MISSILE if target.aimed else LAUNCHED_MISSILE
    return tuple(
        weight * sum(chance * loss(result) for result, chance in _results(strength, distance, figures))
        for distance in ((0,) if strength is None else range(MAX_RANGE + 1))
    )


def profile(target: Ship | Missile) -> Ship | Missile:
    """`target` without what does not bear on its worth, so that like targets share a cache entry."""
    if isinstance(target, Missile):
        return Missile(0, "", ZERO, ZERO, target.aimed)
    return Ship(0, target.kind, "", target.full, target.left, ZERO, ZERO, target.missiles, target.fighters)


def gains_by_range(target: Ship | Missile, strength: int) -> tuple[float, ...]:
    """The worth that a laser shot takes from `target` on average, at each range from 0."""
    return _gains(target, strength, IN_FORCE.get())


def missile_gain(target: Ship | Missile) -> float:
    return _gains(target, None, IN_FORCE.get())[0]
