"""A turn's orders: FTL drives [3.1.2], tenders and tugs [3.2], and giving chase [3.1.1]."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import ClassVar

from rulesbook.core.actions import Action, Actions
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log
from rulesbook.ftcamp.arrivals import STATES, readiness_level
from rulesbook.ftcamp.consent import CallHalt, Scroll
from rulesbook.ftcamp.duty import Done, Duty, Order
from rulesbook.ftcamp.ftl import FULL_CHARGE, ftl_choices
from rulesbook.ftcamp.placing import moving_menus
from rulesbook.ftcamp.scrolling import scroll_distance
from rulesbook.ftcamp.state import CHASED, CHASING, Battle, Craft
from rulesbook.ftcamp.surface import EDGES


def recovery_rate(bays: int) -> int:
    """How many craft a tender can take aboard in a turn."""
    return ceil(bays / 2)


def bar_to_ftl(craft: Craft) -> str | None:
    if not craft.ship.ftl:
        return f"{craft.name} has no FTL drive."
    if craft.is_drive_damaged:
        return f"{craft.name}'s drive is damaged."
    if craft.tug or craft.is_offline:
        return f"{craft.name} is {'in tow' if craft.tug else 'Offline'}."
    return None


@dataclass(frozen=True, slots=True)
class ShipOrder(Order):
    """An order to one of your craft on the table. `bar` is both the check and the test of whether to offer it."""

    name: str

    duties = ("orders",)
    rule: ClassVar[str]

    def bar(self, battle: Battle, craft: Craft) -> str | None:
        raise NotImplementedError

    def obey(self, battle: Battle, craft: Craft, log: Log) -> None:
        raise NotImplementedError

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        craft = battle.find(self.name, self.rule)
        if reason := self.bar(battle, craft):
            raise IllegalAction(self.rule, reason)
        self.obey(battle, craft, log)


@dataclass(frozen=True, slots=True)
class Charge(ShipOrder):
    heading, rule = "Give the FTL order", "3.1.2"

    def bar(self, battle: Battle, craft: Craft) -> str | None:
        if craft.order:
            return f"{craft.name} already has an order to {craft.order}."
        if "charge" not in ftl_choices(craft.charge, craft.has_peaked):
            return f"{craft.name} has reached six charges, so it must jump."
        return bar_to_ftl(craft)

    def obey(self, battle: Battle, craft: Craft, log: Log) -> None:
        battle.amend(craft.name, order="charge")
        log.add(self.rule, "{} will charge its FTL drive.", craft.name)

    def __str__(self) -> str:
        return f"Charge {self.name}"


@dataclass(frozen=True, slots=True)
class Jump(ShipOrder):
    heading, rule = "Give the FTL order", "3.1.2"

    def bar(self, battle: Battle, craft: Craft) -> str | None:
        if craft.order:
            return f"{craft.name} already has an order to {craft.order}."
        short = f"{craft.name} has {craft.charge} of the {FULL_CHARGE} charges that a jump needs."
        return bar_to_ftl(craft) or (None if "jump" in ftl_choices(craft.charge, craft.has_peaked) else short)

    def obey(self, battle: Battle, craft: Craft, log: Log) -> None:
        battle.amend(craft.name, order="jump", bound_for=None)
        log.add(self.rule, "{} will try to jump, with {} charges.", craft.name, craft.charge)

    def __str__(self) -> str:
        return f"Jump {self.name} out"


@dataclass(frozen=True, slots=True)
class Launch(ShipOrder):
    """Launch one `craft` from a tender, or by default all of them."""

    craft: str = ""

    heading, rule = "Order the tender or tug", "3.2"

    def _leaving(self, battle: Battle) -> list[Craft]:
        return [c for c in battle.riders(self.name) if c.aboard and self.craft in ("", c.name)]

    def bar(self, battle: Battle, craft: Craft) -> str | None:
        if craft.is_offline:
            return f"{craft.name} is Offline."
        return None if self._leaving(battle) else f"{craft.name} has no {self.craft or 'craft'} aboard."

    def obey(self, battle: Battle, craft: Craft, log: Log) -> None:
        leaving = [rider.name for rider in self._leaving(battle)]
        for name in leaving:
            battle.amend(name, aboard="", at=craft.at, course=craft.course, speed=craft.speed)
        log.add(self.rule, "{} launches {}.", craft.name, ", ".join(leaving))

    def __str__(self) -> str:
        return f"Launch {self.craft or 'all'} from {self.name}"


def _passenger(battle: Battle, name: object, host: Craft) -> Craft | None:
    """The host's own player's craft of this name, if it is free to be taken aboard or in tow."""
    craft = battle.craft.get(name) if isinstance(name, str) else None
    if craft and craft.is_on_table and craft.player == host.player and craft is not host and not craft.tug:
        return None if any(rider.tug for rider in battle.riders(craft.name)) else craft
    return None


@dataclass(frozen=True, slots=True)
class Recover(ShipOrder):
    craft: str

    heading, rule = "Order the tender or tug", "3.2"

    def bar(self, battle: Battle, craft: Craft) -> str | None:
        boat, bays = _passenger(battle, self.craft, craft), craft.ship.bays
        if craft.is_offline:
            return f"{craft.name} is Offline."
        if sum(bool(rider.aboard) for rider in battle.riders(craft.name)) >= bays:
            return f"{craft.name} has no empty bay."
        if craft.recovered >= recovery_rate(bays):
            return f"With {bays} bays, {craft.name} can recover only {recovery_rate(bays)} a turn."
        if not boat or boat.ship.bays or boat.is_static or (boat.ship.ftl and not boat.ship.aboard):
            return f"{self.craft!r} is not a free craft of yours that a tender can carry."
        return None

    def obey(self, battle: Battle, craft: Craft, log: Log) -> None:
        battle.amend(self.craft, aboard=craft.name, order="", bound_for=None)
        battle.amend(craft.name, recovered=craft.recovered + 1)
        log.add(self.rule, "{} recovers {}.", craft.name, self.craft)

    def __str__(self) -> str:
        return f"Recover {self.craft} aboard {self.name}"


@dataclass(frozen=True, slots=True)
class Tow(ShipOrder):
    craft: str

    heading, rule = "Order the tender or tug", "3.2"

    def bar(self, battle: Battle, craft: Craft) -> str | None:
        if craft.ship.tug == "no" or craft.is_offline or craft.tug:
            return f"{craft.name} is not a working tug."
        if any(rider.tug for rider in battle.riders(craft.name)) or not battle.is_open("tow", craft.name):
            return f"{craft.name} can take only one craft in tow."
        return None if _passenger(battle, self.craft, craft) else f"{self.craft!r} is not a free craft of yours."

    def obey(self, battle: Battle, craft: Craft, log: Log) -> None:
        towed = readiness_level("civilian tugged" if craft.ship.tug == "civilian" else "tugged", "in-system reserve")
        level = max(towed, battle.craft[self.craft].level, key=list(STATES).index)
        battle.amend(self.craft, tug=craft.name, level=level, order="", bound_for=None)
        battle.carry(self.craft, at=craft.at, course=craft.course, speed=craft.speed)
        battle.note("tow", craft.name)
        log.add(self.rule, "{} takes {} in tow, at {}/{}.", craft.name, self.craft, level, STATES[level])

    def __str__(self) -> str:
        return f"Tow {self.craft} with {self.name}"


def cast_off(battle: Battle, craft: Craft, log: Log) -> None:
    battle.amend(craft.name, tug="", waking_since=battle.turn + 1, speed=0 if craft.is_static else craft.speed)
    log.add("3.2", "{} is cast off from {}.", craft.name, craft.tug)


@dataclass(frozen=True, slots=True)
class CastOff(ShipOrder):
    heading, rule = "Order the tender or tug", "3.2"

    def bar(self, battle: Battle, craft: Craft) -> str | None:
        return None if craft.tug else f"{craft.name} is not in tow."

    def obey(self, battle: Battle, craft: Craft, log: Log) -> None:
        cast_off(battle, craft, log)

    def __str__(self) -> str:
        return f"Cast off {self.name}"


@dataclass(frozen=True, slots=True)
class Pursue(ShipOrder):
    heading, rule = "Give chase", "3.1.1"

    def bar(self, battle: Battle, craft: Craft) -> str | None:
        if not any(c.status == CHASED and battle.are_enemies(c.player, craft.player) for c in battle.craft.values()):
            return "No enemy's escape is in dispute."
        return f"{craft.name} cannot move." if craft.is_offline or craft.tug or not craft.thrust else None

    def obey(self, battle: Battle, craft: Craft, log: Log) -> None:
        battle.carry(craft.name, status=CHASING)
        log.add(self.rule, "{} leaves the table for the chase battle.", craft.name)

    def __str__(self) -> str:
        return f"Send {self.name} to the chase"


def _candidates(battle: Battle, craft: Craft, own: list[Craft]) -> list[ShipOrder]:
    name = craft.name
    orders: list[ShipOrder] = [Jump(name), Charge(name), CastOff(name), Pursue(name)]
    if craft.ship.bays:
        orders += [Launch(name), *(Launch(name, rider.name) for rider in battle.riders(name))]
        orders += [Recover(name, other.name) for other in own]
    if craft.ship.tug != "no":
        orders += [Tow(name, other.name) for other in own]
    return orders


def _own(battle: Battle) -> list[Craft]:
    return [craft for craft in battle.on_table if craft.player == battle.to_act]


def _actions(battle: Battle) -> Sequence[Action]:
    own = _own(battle)
    listed: list[Action] = [o for craft in own for o in _candidates(battle, craft, own) if not o.bar(battle, craft)]
    if battle.is_open("scroll", ""):
        edges = dict.fromkeys([*(due.edge for due in battle.scrolls_due), *EDGES])
        listed += [Scroll(e) for e in edges if scroll_distance(battle.on_table, e, battle.surface, battle.scrolled)]
    return Actions([Done()], *moving_menus(battle), listed, [CallHalt()] * battle.is_open("halt", ""))


def _prompt(battle: Battle) -> str:
    return "Report this turn's orders. A ship that you leave alone keeps its course and speed."


DUTIES = {"orders": Duty("orders", "1.6", _prompt, _actions, _own)}
ORDERS = (Charge, Jump, Launch, Recover, Tow, CastOff, Pursue)
