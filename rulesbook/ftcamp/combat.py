"""What the players report of their shooting, and what follows from it."""

from functools import lru_cache, partial
from typing import ClassVar

from rulesbook.core import Action, Actions, Bar, Dice, Job, Log, Menu, Order
from rulesbook.ftcamp.consent import CallHalt, halt_offer
from rulesbook.ftcamp.decisions import CraftOrder, Decision, Done, Round, out_of_range
from rulesbook.ftcamp.orders import cast_off
from rulesbook.ftcamp.placing import Move, move_menus
from rulesbook.ftcamp.state import COMBAT, DESTROYED, Battle, Craft
from rulesbook.ftcamp.turn_start import NEW_TURN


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
    log.add("3.1.3", "{} is destroyed{}.", name, lost, kind="destroyed", shows={"at": craft.at})


class _Report(CraftOrder):
    """What has happened to any player's craft."""

    heading, is_for_any_player, is_report = "Report", True, True
    system: ClassVar[str]  # once it has been reported on, it is not offered again


class Damage(_Report):
    """Hull boxes are lost."""

    boxes: int

    heading, rule = "", "3.1.3"

    def bar_for(self, battle: Battle, craft: Craft) -> Bar | None:
        return out_of_range(self.rule, "The damage", self.boxes, 1, 9999)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        shows = {"at": battle.craft[self.name].at, "boxes": self.boxes}
        log.add("1.6", "{} takes {} damage.", self.name, self.boxes, kind="damage", shows=shows)
        wound(battle, self.name, self.boxes, log)

    def __str__(self) -> str:
        return f"{self.boxes} damage to {self.name}"


class SetThrust(_Report):
    """A main drive is damaged or repaired."""

    thrust: int

    rule, system = "1.6", "thrust"

    def bar_for(self, battle: Battle, craft: Craft) -> Bar | None:
        return out_of_range(self.rule, "The thrust", self.thrust, 0, craft.ship.thrust)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.amend(self.name, thrust=self.thrust)
        battle.note(self.system, self.name)
        log.add(self.rule, "{}.", self)

    def __str__(self) -> str:
        return f"{self.name} now has thrust {self.thrust}"


class Weapons(_Report):
    """A craft loses its last weapon, or gets one back."""

    working: bool

    rule, system = "4.0", "weapons"

    def bar_for(self, battle: Battle, craft: Craft) -> Bar | None:
        return None if craft.ship.reach else Bar(self.rule, "{} never had weapons.", self.name)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.amend(self.name, is_armed=self.working)
        battle.note(self.system, self.name)
        log.add(self.rule, "{}.", self)

    def __str__(self) -> str:
        return f"{self.name} has {'weapons again' if self.working else 'no weapons left'}"


class Drive(_Report):
    """An FTL drive is damaged or repaired."""

    working: bool

    rule, system = "3.1.2", "drive"

    def bar_for(self, battle: Battle, craft: Craft) -> Bar | None:
        if not craft.ship.ftl:
            return Bar(self.rule, "{} has no FTL drive.", self.name)
        if craft.is_drive_damaged != self.working:
            return Bar(self.rule, "{}'s drive is already {}.", self.name, "working" if self.working else "damaged")
        return None

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        craft = battle.amend(self.name, is_drive_damaged=not self.working)
        battle.note(self.system, self.name)
        log.add(self.rule, "{}.", self)
        if craft.charge and not self.working:
            battle.hit_drive = self.name
            battle.break_in(craft.player)

    def __str__(self) -> str:
        return f"{self.name}'s FTL drive is {'repaired' if self.working else 'damaged'}"


class KeepCharge(Order[Battle]):
    """The owner's choice when a charged drive is damaged."""

    keep: bool

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        craft, battle.hit_drive = battle.craft[battle.hit_drive], ""
        battle.finish()
        if self.keep:
            log.add("3.1.2", "{} keeps its charge, and takes {} damage.", craft.name, craft.charge)
            wound(battle, craft.name, craft.charge, log)
        else:
            battle.amend(craft.name, charge=0, has_peaked=False)
            log.add("3.1.2", "{} loses all its charge.", craft.name)

    def __str__(self) -> str:
        return "Keep the charge and take the damage" if self.keep else "Lose the charge"


class DriveDamage(Decision):
    name, stage, orders = "drive", "drive damage", (KeepCharge,)
    choices = (KeepCharge(False), KeepCharge(True))

    def is_open(self, battle: Battle) -> bool:
        return bool(battle.hit_drive)

    def prompt(self, battle: Battle) -> str:
        craft = battle.craft[battle.hit_drive]
        told = "{}'s drive is hit. Lose its charge, or take {} damage ({} hull left)."
        return told.format(craft.name, craft.charge, craft.hull_left)


@lru_cache(maxsize=2048)
def _damage_menu(name: str, hull_left: int) -> Menu:
    return Menu("Mark damage", partial(Damage, name), {"boxes": range(1, hull_left + 1)}, name)


@lru_cache(maxsize=2048)
def _changes(name: str, is_drive_damaged: bool, is_armed: bool, thrust: int, full: int) -> tuple[_Report, ...]:
    """The likely reports that would change how a craft's systems stand."""
    thrusts = [SetThrust(name, other) for other in sorted({0, full // 2, full} - {thrust})]
    return Drive(name, is_drive_damaged), Weapons(name, not is_armed), *thrusts


class Combat(Round):
    name, stage = COMBAT, "combat"
    title, rule, summary = "F. Combat", "1.6", "Fight by Full Thrust's rules and report the damage."
    orders = (Done, Damage, SetThrust, Weapons, Drive, Move, CallHalt)
    question = "Fight the turn on the table, then report the damage that you did."

    def offers(self, battle: Battle) -> Actions:
        # Enemies come first, since it is their damage that a player has just rolled.
        side, reported = battle.side, battle.reported
        hits: list[Menu] = []
        reports: list[Action] = []
        for craft in sorted(battle.on_table, key=lambda one: not battle.are_enemies(one.player, side)):
            name = craft.name
            hits.append(_damage_menu(name, craft.hull_left))
            for report in _changes(name, craft.is_drive_damaged, craft.is_armed, craft.thrust, craft.ship.thrust):
                if (report.system, name) not in reported and not report.bar_for(battle, craft):
                    reports.append(report)
        return Actions([Done()], *hits, reports, *move_menus(battle), halt_offer(battle))

    def end(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.do_next(Job(NEW_TURN.name))  # the set-up does not come round again
