"""Phase B: missiles move [22.3], and what happens when one goes off [22.4]."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from rulesbook.battlefleet.tactical.phase import Detachment, Order, Phase, first_player
from rulesbook.battlefleet.tactical.ships import Missile, Ship, label
from rulesbook.battlefleet.tactical.space import ZERO, Vector, as_vector, true_distance, within
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core.actions import Action, Actions, Menu
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log
from rulesbook.core.figures import Cell
from rulesbook.core.tables import load_table

DETONATION = load_table("battlefleet", "missile")
MISSILE_REACH = 6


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


def can_reach(unit: Ship | Missile, cube: Sequence[int]) -> bool:
    """[22.37]"""
    return true_distance(reach_centre(unit), cube) <= MISSILE_REACH


def own_missile(battle: Battle, number: int, rule: str) -> Missile:
    missile = battle.missiles.get(number) if type(number) is int else None
    if missile is None or missile.side != battle.side:
        raise IllegalAction(rule, f"{label(number)} is not one of your missiles on the Display.")
    return missile


def unmoved(battle: Battle, side: str) -> list[Missile]:
    return [missile for missile in battle.missiles.values() if missile.side == side and not missile.aimed]


def _fly(battle: Battle, missile: Missile, cube: Vector, log: Log) -> None:
    if missile.aimed:
        raise IllegalAction("22.35", f"{missile} has already moved.")
    centre = reach_centre(missile)
    if not can_reach(missile, cube):
        gap = true_distance(centre, cube)
        raise IllegalAction("22.37", f"{missile} coasts to {centre} and can steer {MISSILE_REACH} cubes, not {gap}.")
    battle.missiles[missile.number] = missile._replace(position=cube, aimed=True)
    log.add("22.37", "{} coasts to {} and steers to {}.", missile, centre, cube)
    battle.alternate()  # [22.35]


@dataclass(frozen=True, slots=True)
class Aim(Order):
    """Steer a missile into an enemy's cube."""

    missile: int
    target: int

    phases = ("missiles",)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        _fly(battle, own_missile(battle, self.missile, "22.35"), battle.target(self.target, "22.38").position, log)

    def __str__(self) -> str:
        return f"Aim {label(self.missile)} at {label(self.target)}"


@dataclass(frozen=True, slots=True)
class Steer(Order):
    """Steer a missile by `offset` from the cube that it coasts to."""

    missile: int
    offset: Vector = ZERO

    phases = ("missiles",)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        missile = own_missile(battle, self.missile, "22.35")
        _fly(battle, missile, reach_centre(missile) + as_vector(self.offset, "22.37"), log)

    def __str__(self) -> str:
        how = f"steer {Vector(*self.offset).signed}" if any(self.offset) else "go no further"
        return f"Let {label(self.missile)} coast and {how}"


def _steer(missile: int, x: int, y: int, z: int) -> Steer:
    return Steer(missile, Vector(x, y, z))


def in_reach(battle: Battle, missile: Missile) -> list[Ship]:
    return [ship for ship in battle.ships.values() if ship.side != missile.side and can_reach(missile, ship.position)]


class MissilePhase(Phase):
    name = "missiles"
    title = "Missile Burn and Movement Phase"

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        if battle.missiles:
            first_player(battle, self, "22.35", "moves a missile first", dice, log)

    def has_choice(self, battle: Battle, side: str) -> bool:
        return bool(unmoved(battle, side))

    def prompt(self, battle: Battle) -> str:
        return (
            f"Move a missile. It coasts, then steers up to {MISSILE_REACH} cubes, and strikes in the cube it ends in."
        )

    def actions(self, battle: Battle) -> Sequence[Action]:
        axes = dict.fromkeys("xyz", range(-MISSILE_REACH, MISSILE_REACH + 1))
        aims, steers = [], []
        for missile in unmoved(battle, battle.side):
            subject, targets = Detachment((missile.number,)), [ship.number for ship in in_reach(battle, missile)]
            aims.append(Menu("Aim", partial(Aim, missile.number), {"target": targets}, subject))
            steers.append(Menu("Steer", partial(_steer, missile.number), axes, subject, within(MISSILE_REACH)))
        return Actions(*aims, *steers)
