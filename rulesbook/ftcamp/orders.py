"""A turn's orders: FTL drives [3.1.2], and tenders and tugs [3.2]."""

from collections.abc import Callable
from functools import lru_cache
from math import ceil

from rulesbook.core import Action, Actions, Bar, Concerns, Dice, Forecast, Log, Whom
from rulesbook.ftcamp.arrivals import STATES, readiness_level
from rulesbook.ftcamp.chase import Pursue, pursuits, who_ran
from rulesbook.ftcamp.consent import CallHalt, Scroll, halt_offer, scrolls_allowed
from rulesbook.ftcamp.decisions import CraftOrder, Done, Round
from rulesbook.ftcamp.ftl import FULL_CHARGE, Attempt, attempt_jump, ftl_choices
from rulesbook.ftcamp.placing import Move, Steer, move_menus, steer_menus
from rulesbook.ftcamp.state import ORDERS, Battle, Craft
from rulesbook.ftcamp.surface import EDGES


def recovery_rate(bays: int) -> int:
    """How many craft a tender can take aboard in a turn."""
    return ceil(bays / 2)


def bar_to_ftl(craft: Craft) -> Bar | None:
    if not craft.ship.ftl:
        return Bar("3.1.2", "{} has no FTL drive.", craft.name)
    if craft.is_drive_damaged:
        return Bar("3.1.2", "{}'s drive is damaged.", craft.name)
    if craft.tug or craft.is_offline:
        return Bar("3.1.2", "{} is {}.", craft.name, "in tow" if craft.tug else "Offline")
    return None


def _bar_to_ftl_order(craft: Craft) -> Bar | None:
    return Bar("3.1.2", "{} already has an order to {}.", craft.name, craft.order) if craft.order else bar_to_ftl(craft)


def roll_jump(battle: Battle, craft: Craft, dice: Dice) -> Attempt:
    return attempt_jump(craft.charge, dice, battle.options.overcharge_helps, f"the jump of {craft.name}")


class Charge(CraftOrder):
    heading, rule = "Give the FTL order", "3.1.2"

    def bar_for(self, battle: Battle, craft: Craft) -> Bar | None:
        if "charge" not in ftl_choices(craft.charge, craft.has_peaked):
            return Bar(self.rule, "{} has reached six charges, so it must jump.", self.name)
        return _bar_to_ftl_order(craft)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.amend(self.name, order="charge")
        log.add(self.rule, "{} will charge its FTL drive.", self.name)

    def __str__(self) -> str:
        return f"Charge {self.name}"


class Jump(CraftOrder):
    """Unlike a charge, it need not be announced."""

    heading, rule, secret = "Give the FTL order", "3.1.2", True

    def bar_for(self, battle: Battle, craft: Craft) -> Bar | None:
        bar = _bar_to_ftl_order(craft)
        if bar or "jump" in ftl_choices(craft.charge, craft.has_peaked):
            return bar
        return Bar(self.rule, "{} has {} of the {} charges that a jump needs.", self.name, craft.charge, FULL_CHARGE)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        craft = battle.amend(self.name, order="jump")
        log.add(self.rule, "{} will try to jump, with {} charges.", craft.name, craft.charge, only=(craft.player,))

    def forecast(self, view: Battle) -> Forecast:
        return lambda dice: roll_jump(view, view.craft[self.name], dice).result

    def __str__(self) -> str:
        return f"Jump {self.name} out"


class Launch(CraftOrder):
    """Launch one `craft` from a tender, or by default all of them."""

    craft: str = ""

    heading, rule = "Order the tender or tug", "3.2"

    def _leaving(self, battle: Battle) -> list[Craft]:
        return [c for c in battle.riders(self.name) if c.aboard and self.craft in ("", c.name)]

    def bar_for(self, battle: Battle, craft: Craft) -> Bar | None:
        if craft.is_offline:
            return Bar(self.rule, "{} is Offline.", self.name)
        return (
            None if self._leaving(battle) else Bar(self.rule, "{} has no {} aboard.", self.name, self.craft or "craft")
        )

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        craft, leaving = battle.craft[self.name], [rider.name for rider in self._leaving(battle)]
        for name in leaving:
            speed = 0 if battle.craft[name].is_static else craft.speed
            battle.amend(name, aboard="", at=craft.at, course=craft.course, speed=speed)
        log.add(self.rule, "{} launches {}.", craft.name, ", ".join(leaving))

    def concerns(self, view: Battle) -> Concerns:
        return Concerns((self.name,), self.craft or None)

    def __str__(self) -> str:
        return f"Launch {self.craft or 'all'} from {self.name}"


def _passenger(battle: Battle, name: str, host: Craft) -> Craft | None:
    """The host's own player's craft of this name, if it is free to be taken aboard or in tow."""
    craft = battle.craft.get(name)
    if craft and craft.is_on_table and craft.player == host.player and craft is not host and not craft.tug:
        return None if any(rider.tug for rider in battle.riders(craft.name)) else craft
    return None


def _bar_to_lifting(craft: Craft) -> Bar | None:
    return Bar("3.1.2", "{} is overcharging, and cannot stop.", craft.name) if craft.is_overcharging else None


def _fits_a_bay(boat: Craft) -> bool:
    return not (boat.ship.bays or boat.is_static or (boat.ship.ftl and not boat.ship.aboard))


class Recover(CraftOrder):
    craft: Whom[str]

    heading, rule = "Order the tender or tug", "3.2"

    def bar_for(self, battle: Battle, craft: Craft) -> Bar | None:
        boat, bays = _passenger(battle, self.craft, craft), craft.ship.bays
        if craft.is_offline:
            return Bar(self.rule, "{} is Offline.", self.name)
        if len([rider for rider in battle.riders(craft.name) if rider.aboard]) >= bays:
            return Bar(self.rule, "{} has no empty bay.", self.name)
        if craft.recovered >= recovery_rate(bays):
            return Bar(self.rule, "With {} bays, {} can recover only {} a turn.", bays, self.name, recovery_rate(bays))
        if not (boat and _fits_a_bay(boat)):
            return Bar(self.rule, "{!r} is not a free craft of yours that a tender can carry.", self.craft)
        return _bar_to_lifting(boat)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.amend(self.craft, aboard=self.name, order="", bound_for=None)
        battle.amend(self.name, recovered=battle.craft[self.name].recovered + 1)
        log.add(self.rule, "{} recovers {}.", self.name, self.craft)

    def __str__(self) -> str:
        return f"Recover {self.craft} aboard {self.name}"


class Tow(CraftOrder):
    craft: Whom[str]

    heading, rule = "Order the tender or tug", "3.2"

    def bar_for(self, battle: Battle, craft: Craft) -> Bar | None:
        if craft.ship.tug == "no" or craft.is_offline or craft.tug:
            return Bar(self.rule, "{} is not a working tug.", self.name)
        if any(rider.tug for rider in battle.riders(craft.name)) or not battle.is_unreported("tow", craft.name):
            return Bar(self.rule, "{} can take only one craft in tow.", self.name)
        towed = _passenger(battle, self.craft, craft)
        return _bar_to_lifting(towed) if towed else Bar(self.rule, "{!r} is not a free craft of yours.", self.craft)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        craft = battle.craft[self.name]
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


class CastOff(CraftOrder):
    heading, rule = "Order the tender or tug", "3.2"

    def bar_for(self, battle: Battle, craft: Craft) -> Bar | None:
        return None if craft.tug else Bar(self.rule, "{} is not in tow.", self.name)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        cast_off(battle, battle.craft[self.name], log)

    def __str__(self) -> str:
        return f"Cast off {self.name}"


@lru_cache(maxsize=4096)
def _order(kind: Callable[..., CraftOrder], *names: str) -> CraftOrder:
    """The same few are offered again and again."""
    return kind(*names)


def _candidates(battle: Battle, craft: Craft, own: list[Craft]) -> list[CraftOrder]:
    name = craft.name
    orders = [_order(Jump, name), _order(Charge, name)] if craft.charge else [_order(Charge, name)]
    if craft.tug:
        orders.append(_order(CastOff, name))
    if craft.ship.bays:
        orders += [_order(Launch, name), *(_order(Launch, name, rider.name) for rider in battle.riders(name))]
        orders += [_order(Recover, name, other.name) for other in own if _fits_a_bay(other)]
    if craft.ship.tug != "no":
        orders += [_order(Tow, name, other.name) for other in own if other is not craft]
    return orders


class GivingOrders(Round):
    name, stage = ORDERS, "orders"
    title, rule, summary = "D. Orders", "3.1.2", "Report moves, charges, jumps, launches and tows."
    orders = (Done, Move, Steer, Charge, Jump, Launch, Recover, Tow, CastOff, Pursue, Scroll, CallHalt)
    question = "Report this turn's orders. A ship that you leave alone keeps its course and speed."

    def asks(self, battle: Battle) -> bool:
        return bool(battle.own_craft)

    def prompt(self, battle: Battle) -> str:
        chance = f" {who_ran(battle)}. You can give chase only in these orders." if pursuits(battle) else ""
        return self.question + chance

    def offers(self, battle: Battle) -> Actions:
        own = battle.own_craft
        listed: list[Action] = [o for c in own for o in _candidates(battle, c, own) if not o.bar_for(battle, c)]
        listed += pursuits(battle)
        if battle.is_unreported("scroll", ""):
            listed += scrolls_allowed(battle, dict.fromkeys([*(due.edge for due in battle.scrolls_due), *EDGES]))
        return Actions([Done()], *move_menus(battle), *steer_menus(battle), listed, halt_offer(battle))
