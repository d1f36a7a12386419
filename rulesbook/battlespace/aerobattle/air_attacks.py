"""Declaring attacks on other fighters."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from rulesbook.battlespace.aerobattle.damage import EJECTION_RULE, SUIT_MINUTES, lose
from rulesbook.battlespace.aerobattle.fighter import FALLING_BOMBS, Fighter, Mount
from rulesbook.battlespace.aerobattle.gunnery import (
    AIR_RULE,
    Bearing,
    attack_odds,
    battery_of,
    best_volley,
    mounts_bearing,
    shot_to_hit,
    sight_bar,
)
from rulesbook.battlespace.aerobattle.state import Declared, Sky
from rulesbook.core import Action, Bar, Dice, Forecast, Log, Menu, Order, Who, Whom
from rulesbook.core.figures import IN_FORCE
from rulesbook.core.plain_data import maker


class Arms(tuple[str, ...]):
    """Mounts or bombs, by name."""

    __slots__ = ()

    def __str__(self) -> str:
        return ", ".join(f"{count} {name}" if name in FALLING_BOMBS else name for name, count in Counter(self).items())


class _Shots(NamedTuple):
    """The mounts that are left to fire at one target, and the volleys of them that are offered."""

    damage: dict[Mount, int]
    volleys: Sequence[Arms]


class _Aim(NamedTuple):
    """The active fighter's free heat sinks, and its shots by target."""

    heat: int
    shots: dict[str, _Shots]
    may_eject: bool  # only a cripple is asked, which spares a click a turn


@lru_cache(maxsize=2048)
def _shots_left(bearing: Bearing, heat: int, fired: tuple[str, ...]) -> _Shots | None:
    left = {mount: points for mount, points in bearing.items() if mount.heat <= heat and mount.name not in fired}
    return _Shots(left, _volleys(tuple(left.items()), heat)) if left else None


_new_aim = maker(_Aim)
_latest: list[tuple[object, _Aim]] = []  # asking, offering and checking all need it


def _aim(sky: Sky) -> _Aim:
    fighters = [*sky.fighters.values()]
    moment = sky.waiting[0], sky.declared, fighters, sky.in_space, IN_FORCE.get()
    for when, aim in _latest:
        if when == moment:
            return aim
    fighter, fired = sky.active, fired_mounts(sky)
    side, battery, heat, shots = fighter.side, battery_of(fighter), fighter.frame.heat_sinks, {}
    if fired:
        heat -= sum([mount.heat for mount in fighter.frame.mounts if mount.name in fired])
    for other in fighters:
        if other.side == side or other.fate:
            continue
        if (bearing := mounts_bearing(fighter, other, battery)) and (left := _shots_left(bearing, heat, fired)):
            shots[other.name] = left
    is_crippled = fighter.is_adrift or (sky.in_space and not fighter.working_mounts)
    _latest[:] = [(moment, aim := _new_aim((heat, shots, is_crippled and not EJECT.bar(sky))))]
    return aim


def fired_mounts(sky: Sky) -> tuple[str, ...]:
    """The mounts that the active fighter has already aimed this turn."""
    fired: tuple[str, ...] = ()
    for attack in sky.declared:
        if attack.by == sky.waiting[0]:
            fired += attack.arms
    return fired


def heat_left(sky: Sky) -> int:
    return _aim(sky).heat


def shots_at(sky: Sky, target: Fighter) -> dict[Mount, int]:
    """The active fighter's mounts that could still fire at `target`, and the damage of each."""
    shots = _aim(sky).shots.get(target.name)
    return dict(shots.damage) if shots else {}


def mounts_bar(sky: Sky, names: tuple[str, ...], usable: Iterable[Mount], rule: str) -> Bar | None:
    heat = {mount.name: mount.heat for mount in usable}
    if not names or len(heat.keys() & names) < len(names):  # one is unusable, or is named twice
        return Bar(rule, "The mounts that can make that attack are: {}.", ", ".join(heat) or "none")
    total, left = sum(map(heat.__getitem__, names)), heat_left(sky)
    if total > left:
        return Bar("Weapons Split and Re-scale", "Those mounts make {} heat, and {} sinks are free.", total, left)
    return None


def volleys(sky: Sky, damage: dict[Mount, int]) -> Sequence[Arms]:
    """The heaviest volley that the heat sinks allow, then each mount alone."""
    return _volleys(tuple(damage.items()), heat_left(sky))


@lru_cache(maxsize=2048)
def _volleys(damage: tuple[tuple[Mount, int], ...], heat: int) -> Sequence[Arms]:
    choices = [best_volley(damage, heat), *([mount] for mount, _ in damage if mount.heat <= heat)]
    return tuple(dict.fromkeys(Arms(mount.name for mount in volley) for volley in choices if volley))


class HoldFire(Order[Sky]):
    is_last_resort = True

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        sky.finish()

    def __str__(self) -> str:
        return "Hold fire"


class Shoot(Order[Sky]):
    """Mounts that are left may then fire at another target."""

    target: Whom[str]
    mounts: tuple[str, ...]

    def bar(self, sky: Sky) -> Bar | None:
        if shots := _aim(sky).shots.get(self.target):
            return None if self.mounts in shots.volleys else mounts_bar(sky, self.mounts, shots.damage, AIR_RULE)
        target = sky.fighters.get(self.target)
        if target and target.side != sky.active.side and not target.fate:
            return sight_bar(sky.active, target) or mounts_bar(sky, self.mounts, (), AIR_RULE)
        return Bar(AIR_RULE, "There is no enemy fighter called {!r} in the fight.", self.target)

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        fighter = sky.active
        sky.declared += (Declared("air", fighter.name, self.target, self.mounts),)
        log.add(AIR_RULE, "{} takes aim at {} with {}.", fighter, self.target, Arms(self.mounts))

    def forecast(self, sky: Sky) -> Forecast:
        first = next(mount for mount in sky.active.frame.mounts if mount.name == self.mounts[0])
        return attack_odds(shot_to_hit(sky, sky.active, sky.fighters[self.target], first))

    def __str__(self) -> str:
        return f"Shoot at {self.target}: {Arms(self.mounts)}"


_shoot = lru_cache(maxsize=1024)(Shoot)  # the same order is not type-checked twice


@lru_cache(maxsize=1024)
def _shooting(target: str, choices: Sequence[Arms]) -> Menu:
    return Menu("Shoot", partial(_shoot, target), {"mounts": choices}, target)


class Eject(Order[Sky]):
    """In place of moving or attacking: from any fighter in space, and in air from one that is adrift."""

    is_last_resort = True

    def bar(self, sky: Sky) -> Bar | None:
        if fired_mounts(sky):
            return Bar(EJECTION_RULE, "{} has already taken aim this turn.", sky.active)
        if not (sky.in_space or sky.active.is_adrift):
            return Bar(EJECTION_RULE, "{} can still be flown.", sky.active)
        return None

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        fighter = sky.active
        sky.put(lose(fighter, "is abandoned", EJECTION_RULE, dice, log))
        if sky.in_space:
            log.add(EJECTION_RULE, "The suit will last {} minutes, or as many turns.", SUIT_MINUTES)
        sky.lines.pop(fighter.name, None)
        sky.finish()

    def __str__(self) -> str:
        return "Eject"


EJECT = Eject()


def yet_to_declare(sky: Sky) -> list[str]:
    """The active fighter's wingmen that come after it."""
    side = sky.active.side
    return [name for name in sky.waiting[1:] if sky.fighters[name].side == side]


class DeclareFirst(Order[Sky]):
    """Another fighter of the side declares its attacks now, and this one in its place."""

    fighter: Who[str]

    def bar(self, sky: Sky) -> Bar | None:
        if fired_mounts(sky):
            return Bar(AIR_RULE, "{} has begun to declare its attacks.", sky.active)
        if self.fighter not in yet_to_declare(sky):
            return Bar(AIR_RULE, "{!r} is not a fighter of yours that has yet to declare.", self.fighter)
        return None

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        sky.give_way_to(self.fighter)

    def __str__(self) -> str:
        return f"Declare for {self.fighter} first"


def has_offers(sky: Sky) -> bool:
    aim = _aim(sky)
    return bool(aim.shots) or aim.may_eject


def offers(sky: Sky) -> list[Sequence[Action]]:
    """What the active fighter can shoot at."""
    aim = _aim(sky)
    found: list[Sequence[Action]] = [_shooting(name, shots.volleys) for name, shots in aim.shots.items()]
    return [*found, [EJECT]] if aim.may_eject else found
