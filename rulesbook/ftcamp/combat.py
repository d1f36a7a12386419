"""What the players report of their shooting, and what follows from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from rulesbook.core.actions import Action, Actions, Menu
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log
from rulesbook.ftcamp.consent import CallHalt
from rulesbook.ftcamp.duty import Done, Duty, Order, within
from rulesbook.ftcamp.orders import cast_off
from rulesbook.ftcamp.placing import moving_menus
from rulesbook.ftcamp.state import DESTROYED, Battle, Task


def wound(battle: Battle, name: str, boxes: int, log: Log) -> None:
    craft = battle.craft[name]
    craft = battle.amend(name, damage=min(craft.ship.hull, craft.damage + boxes))
    if craft.hull_left:
        return
    for towed in [rider for rider in battle.riders(name) if rider.tug]:
        cast_off(battle, towed, log)
    lost = "".join(f", with {rider.name} aboard" for rider in battle.riders(name))
    battle.amend(name, tug="")
    battle.carry(name, status=DESTROYED)
    log.add("3.1.3", "{} is destroyed{}.", name, lost)


@dataclass(frozen=True, slots=True)
class Damage(Order):
    """Hull boxes lost by any player's craft."""

    name: str
    boxes: int

    duties = ("combat",)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        craft = battle.find(self.name, "3.1.3", own=False)
        within("3.1.3", "The damage", self.boxes, 1, 9999)
        log.add("1.6", "{} takes {} damage.", craft.name, self.boxes)
        wound(battle, craft.name, self.boxes, log)

    def __str__(self) -> str:
        return f"{self.boxes} damage to {self.name}"


@dataclass(frozen=True, slots=True)
class SetThrust(Order):
    """A main drive is damaged or repaired."""

    name: str
    thrust: int

    duties = ("combat",)
    heading = "Report"

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        craft = battle.find(self.name, "1.6", own=False)
        within("1.6", "The thrust", self.thrust, 0, craft.ship.thrust)
        battle.amend(craft.name, thrust=self.thrust)
        battle.note("thrust", craft.name)
        log.add("1.6", "{} now has thrust {}.", craft.name, self.thrust)

    def __str__(self) -> str:
        return f"{self.name} now has thrust {self.thrust}"


@dataclass(frozen=True, slots=True)
class Weapons(Order):
    """A craft loses its last weapon, or gets one back."""

    name: str
    working: bool

    duties = ("combat",)
    heading = "Report"

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        craft = battle.find(self.name, "4.0", own=False)
        if not craft.ship.reach:
            raise IllegalAction("4.0", f"{craft.name} never had weapons.")
        battle.amend(craft.name, is_armed=bool(self.working))
        battle.note("weapons", craft.name)
        log.add("4.0", "{}.", self)

    def __str__(self) -> str:
        return f"{self.name} has {'weapons again' if self.working else 'no weapons left'}"


@dataclass(frozen=True, slots=True)
class Drive(Order):
    """An FTL drive is damaged or repaired."""

    name: str
    working: bool

    duties = ("combat",)
    heading = "Report"

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        craft = battle.find(self.name, "3.1.2", own=False)
        if not craft.ship.ftl:
            raise IllegalAction("3.1.2", f"{craft.name} has no FTL drive.")
        if craft.is_drive_damaged != bool(self.working):
            raise IllegalAction("3.1.2", f"{craft.name}'s drive is already {'working' if self.working else 'damaged'}.")
        battle.amend(craft.name, is_drive_damaged=not self.working)
        battle.note("drive", craft.name)
        log.add("3.1.2", "{}.", self)
        if craft.charge and not self.working:
            battle.do_next(Task("drive", craft.player, craft.name))

    def __str__(self) -> str:
        return f"{self.name}'s FTL drive is {'repaired' if self.working else 'damaged'}"


@dataclass(frozen=True, slots=True)
class KeepCharge(Order):
    """The owner's choice when a charged drive is damaged."""

    keep: bool

    duties = ("drive",)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        craft = battle.craft[battle.finish_task().subject]
        if self.keep:
            log.add("3.1.2", "{} keeps its charge, and takes {} damage.", craft.name, craft.charge)
            wound(battle, craft.name, craft.charge, log)
        else:
            battle.amend(craft.name, charge=0, has_peaked=False)
            log.add("3.1.2", "{} loses all its charge.", craft.name)

    def __str__(self) -> str:
        return "Keep the charge and take the damage" if self.keep else "Lose the charge"


def _actions(battle: Battle) -> Sequence[Action]:
    # Enemies come first, since it is their damage that a player has just rolled.
    craft = sorted(battle.on_table, key=lambda one: not battle.are_enemies(one.player, battle.task.player))
    menus = [Menu("Mark damage", partial(Damage, c.name), {"boxes": range(1, c.hull_left + 1)}, c.name) for c in craft]
    reports: list[Action] = []
    for one in craft:
        if one.ship.ftl and battle.is_open("drive", one.name):
            reports.append(Drive(one.name, one.is_drive_damaged))
        if one.ship.reach and battle.is_open("weapons", one.name):
            reports.append(Weapons(one.name, not one.is_armed))
        if battle.is_open("thrust", one.name):
            reports += [
                SetThrust(one.name, n) for n in sorted({0, one.ship.thrust // 2, one.ship.thrust} - {one.thrust})
            ]
    return Actions([Done()], *menus, reports, *moving_menus(battle), [CallHalt()] * battle.is_open("halt", ""))


def _drive_prompt(battle: Battle) -> str:
    craft = battle.craft[battle.task.subject]
    return f"{craft.name}'s drive is hit. Lose its charge, or take {craft.charge} damage ({craft.hull_left} hull left)."


DUTIES = {
    "combat": Duty(
        "combat",
        "1.6",
        lambda battle: "Fight the turn on the table, then report the damage that you did.",
        _actions,
    ),
    "drive": Duty("drive damage", "3.1.2", _drive_prompt, lambda battle: [KeepCharge(False), KeepCharge(True)]),
}
ORDERS = (Damage, SetThrust, Weapons, Drive, KeepCharge)
