"""Phase B: missiles move [22.3], and what happens when one goes off [22.4]."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import compress

from rulesbook.battlefleet.tactical.damage import Strike, effect, lines_of_fire, suffer
from rulesbook.battlefleet.tactical.detachments import Detachment
from rulesbook.battlefleet.tactical.ships import Missile, Ship, label
from rulesbook.battlefleet.tactical.space import ZERO, Vector, distances, too_long, true_distance, vector, within
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.battlefleet.tactical.stillness import while_still
from rulesbook.battlefleet.tactical.turn_order import BothSides
from rulesbook.core import Action, Actions, Bar, Cell, Concerns, Dice, Forecast, Log, Menu, Order, Who, Whom, load_table

DETONATION = load_table("battlefleet", "missile")
MISSILE_REACH = 6
_MOST_KEPT = 2000


def detonate(dice: Dice) -> Cell:
    """Roll on the Missile Detonation Table [22.39]."""
    return DETONATION.cell(dice.roll("the missile's detonation", 2))


def reach_centre(unit: Ship | Missile) -> Vector:
    """The cube that a missile coasts to before it steers [22.36].

    For a ship, that of a missile launched now: it rides along for one move first [22.33].
    """
    if isinstance(unit, Missile):
        return unit.position + unit.drift
    return unit.moved().position + unit.velocity


def can_steer(distance: int) -> bool:
    return distance <= MISSILE_REACH


def can_reach(unit: Ship | Missile, cube: Sequence[int]) -> bool:
    """Whether `cube` is within steering distance of where the missile coasts to [22.37]."""
    return can_steer(true_distance(reach_centre(unit), cube))


def _not_yours(battle: Battle, number: int, rule: str) -> Bar | None:
    missile = battle.missiles.get(number)
    if missile and missile.side == battle.side:
        return None
    return Bar(rule, f"{label(number)} is not one of your missiles on the Display.")


def _has_moved(missile: Missile) -> Bar | None:
    return Bar("22.35", "{} has already moved.", missile) if missile.aimed else None


def unmoved(battle: Battle, side: str) -> list[Missile]:
    return [missile for missile in battle.missiles.values() if missile.side == side and not missile.aimed]


def _cannot_fly(missile: Missile, cube: Vector) -> Bar | None:
    if not can_reach(missile, cube):
        centre = reach_centre(missile)
        gap = true_distance(centre, cube)
        return Bar("22.37", f"{missile} coasts to {centre} and can steer {MISSILE_REACH} cubes, not {gap}.")
    return None


def _fly(battle: Battle, missile: Missile, cube: Vector, log: Log) -> None:
    battle.missiles[missile.number] = Missile(missile.number, missile.side, cube, missile.drift, True)
    log.add("22.37", "{} coasts to {} and steers to {}.", missile, reach_centre(missile), cube)
    battle.alternate()  # [22.35]


class Aim(Order[Battle]):
    """Steer a missile into an enemy's cube."""

    missile: Who[int]
    target: Whom[int]

    def bar(self, battle: Battle) -> Bar | None:
        if bar := _not_yours(battle, self.missile, "22.35") or battle.not_an_enemy(self.target, "22.38"):
            return bar
        missile = battle.missiles[self.missile]
        return _has_moved(missile) or _cannot_fly(missile, battle.unit(self.target).position)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        _fly(battle, battle.missiles[self.missile], battle.unit(self.target).position, log)

    def __str__(self) -> str:
        return f"Aim {label(self.missile)} at {label(self.target)}"


class Steer(Order[Battle]):
    """Steer a missile by `offset` from the cube that it coasts to."""

    missile: Who[int]
    offset: Vector = ZERO

    def cube(self, battle: Battle) -> Vector:
        return reach_centre(battle.missiles[self.missile]) + self.offset

    def bar(self, battle: Battle) -> Bar | None:
        if bar := _not_yours(battle, self.missile, "22.35") or too_long(self.offset, "22.37"):
            return bar
        missile = battle.missiles[self.missile]
        return _has_moved(missile) or _cannot_fly(missile, self.cube(battle))

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        _fly(battle, battle.missiles[self.missile], self.cube(battle), log)

    def concerns(self, view: Battle) -> Concerns:
        return Concerns((self.missile,), place=self.cube(view))

    def __str__(self) -> str:
        how = f"steer {Vector(*self.offset).signed}" if any(self.offset) else "go no further"
        return f"Let {label(self.missile)} coast and {how}"


def _cannot_strike(missile: Missile, target: Ship | Missile) -> Bar | None:
    if not missile.aimed:
        return Bar("22.34", "{} was only launched this turn; it can strike next turn.", missile)
    if isinstance(target, Missile) or target.position != missile.position:
        return Bar("22.39", "{} can attack only a ship in its own cube, {}.", missile, missile.position)
    return None


class Detonate(Order[Battle]):
    missile: Who[int]
    target: Whom[int]

    heading = "Detonate"

    def bar(self, battle: Battle) -> Bar | None:
        return (
            _not_yours(battle, self.missile, "22.39")
            or battle.not_an_enemy(self.target, "22.39")
            or _cannot_strike(battle.missiles[self.missile], battle.unit(self.target))
        )

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        missile, target = battle.missiles.pop(self.missile), battle.ships[self.target]  # [21.36]
        cell = detonate(dice)
        parts = missile, target, dice.rolls[-1], cell, Strike(target, cell.value)
        told = "{} detonates on {}: dice {}: {}, {}."
        log.add("22.39", told, *parts, kind="strike", shows=lines_of_fire([missile], target))
        suffer(battle, target, cell.value)
        battle.alternate()

    def forecast(self, view: Battle) -> Forecast:
        return lambda dice: effect(view.ships[self.target], detonate(dice).value)

    def __str__(self) -> str:
        return f"Detonate {label(self.missile)} on {label(self.target)}"


def strikes(battle: Battle, side: str) -> Iterator[tuple[Missile, Ship]]:
    """Each missile of `side` that can go off now, with each ship that it could be set off on."""
    if own := [missile for missile in battle.missiles.values() if missile.side == side and missile.aimed]:
        enemies: dict[Vector, list[Ship]] = {}
        for ship in battle.ships.values():
            if ship.side != side:
                enemies.setdefault(ship.position, []).append(ship)
        for missile in own:
            for ship in enemies.get(missile.position, ()):
                if not _cannot_strike(missile, ship):
                    yield missile, ship


_detonation = lru_cache(maxsize=1024)(Detonate)


def detonations(battle: Battle, side: str) -> list[Detonate]:
    return [_detonation(missile.number, ship.number) for missile, ship in strikes(battle, side)]


def _steer(missile: int, x: int, y: int, z: int) -> Steer:
    return Steer(missile, vector((x, y, z)))


class _Reach:
    """The enemies of one side's missiles, and what each missile has been found able to do about them."""

    def __init__(self, ships: tuple[Ship, ...], side: str) -> None:
        self._enemies = [ship for ship in ships if ship.side != side]
        self._cubes = [ship.position for ship in self._enemies]
        self._found: dict[Vector, list[Ship]] = {}
        self._aims: dict[Missile, Menu] = {}

    def of(self, missile: Missile) -> list[Ship]:
        centre = reach_centre(missile)
        if centre not in self._found:
            if len(self._found) + len(self._aims) > _MOST_KEPT:
                self._found, self._aims = {}, {}
            self._found[centre] = list(compress(self._enemies, map(can_steer, distances(centre, self._cubes))))
        return self._found[centre]

    def aims(self, missile: Missile) -> Menu:
        if (menu := self._aims.get(missile)) is None:
            targets, number = {"target": [ship.number for ship in self.of(missile)]}, missile.number
            menu = self._aims[missile] = Menu("Aim", partial(Aim, number), targets, Detachment((number,)))
        return menu


_reach = while_still(_Reach)


def in_reach(battle: Battle, missile: Missile) -> list[Ship]:
    return _reach(battle, missile.side).of(missile).copy()


@lru_cache(maxsize=512)
def _steering(number: int) -> Menu:
    axes = dict.fromkeys("xyz", range(-MISSILE_REACH, MISSILE_REACH + 1))
    return Menu("Steer", partial(_steer, number), axes, Detachment((number,)), within(MISSILE_REACH))


class MissilePhase(BothSides):
    name = "missiles"
    title = "Missile Burn and Movement Phase"
    rule = "22.35"
    summary = f"Take turns: a missile coasts, then steers up to {MISSILE_REACH} cubes."
    orders = (Aim, Steer)

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        if battle.missiles:
            self.roll_for_the_lead(battle, "22.35", "moves a missile first", dice, log)

    def has_choice(self, battle: Battle, side: str) -> bool:
        return bool(unmoved(battle, side))

    def prompt(self, battle: Battle) -> str:
        return (
            f"Move a missile. It coasts, then steers up to {MISSILE_REACH} cubes, and strikes in the cube it ends in."
        )

    def offers(self, battle: Battle) -> Sequence[Action]:
        missiles, reach = unmoved(battle, battle.side), _reach(battle, battle.side)
        return Actions(*map(reach.aims, missiles), *[_steering(missile.number) for missile in missiles])
