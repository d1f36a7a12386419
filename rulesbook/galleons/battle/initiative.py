"""The Initiative Phase: orders to each ship, then who moves first [Sequence of Play]."""

from collections.abc import Sequence
from functools import lru_cache
from operator import call

from rulesbook.core import Action, Bar, Dice, Log, Order, Step
from rulesbook.galleons.battle.contact import RAMMING
from rulesbook.galleons.battle.landing import watch_for_rescuers
from rulesbook.galleons.battle.mines import CutMines, SetDrogues, SetMines
from rulesbook.galleons.battle.offers import reused
from rulesbook.galleons.battle.orders import Listed, ShipOrder, open_to
from rulesbook.galleons.battle.parties import (
    Disband,
    FormParty,
    JoinParty,
    Reassign,
    TakeWing,
    answers_the_call,
    can_shift,
    enlistments,
    free_men,
    usual_shifts,
    vacancies,
    volunteers,
)
from rulesbook.galleons.battle.prizes import Scuttle
from rulesbook.galleons.battle.reinforcements import Reinforce, count_dithering, reinforcements_for
from rulesbook.galleons.battle.reloading import check_reloads
from rulesbook.galleons.battle.repairs import spread_fire
from rulesbook.galleons.battle.ships import SHIP, Gun, Ship
from rulesbook.galleons.battle.signals import Signal, signals_for
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.battle.trim import sink
from rulesbook.galleons.weapons import MAXIM, PORTABLE
from rulesbook.galleons.yard.design import ASPECTS

RULE = "Sequence of Play"
INTENTS = ("ram", "grapple", "")


def open_intents(battle: Battle, ship: Ship) -> tuple[str, ...]:
    """Those that she may have, whichever she has now."""
    is_held = ship.kind != SHIP or ship.merchant or ship.lashed or ship.tug or ship.tow
    return ("",) if is_held or ship.stunned or ship.is_immobile or not battle.is_commanded(ship) else INTENTS


class Declare(ShipOrder):
    """Secretly note that she will "ram" or "grapple", or with "" that she will not."""

    intent: str

    rule = RAMMING
    secret = True

    def objection(self, battle: Battle, ship: Ship) -> str | None:
        if self.intent not in INTENTS or self.intent == ship.intent:
            return "Declare a ram or a grapple, or take one back."
        return None if self.intent in open_intents(battle, ship) else "She is in no state to run an enemy down."

    def obey(self, battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
        ship.intent = self.intent
        log.add(RAMMING, "{} will {}.", ship.name, self.intent or "neither ram nor grapple", only=(ship.side,))

    def __str__(self) -> str:
        return f"{self.ship}: {f'declare a {self.intent}' if self.intent else 'call off the attempt'}"


class CastOff(ShipOrder):
    """Cut her grapples and any tow cable."""

    rule = RAMMING

    def objection(self, battle: Battle, ship: Ship) -> str | None:
        if ship.boarders:
            return "She cannot cut free with boarders on her deck."
        return None if ship.lashed or ship.tow or ship.tug else "Nothing holds her."

    def obey(self, battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
        battle.own_all()
        freed = [battle.units[name] for name in (ship.name, *ship.lashed)] if ship.lashed else []
        battle.unlash(ship)
        log.add(RAMMING, "{} cuts herself free.", ship.name)
        for unit in freed:
            sink(battle, unit, log)

    def __str__(self) -> str:
        return f"{self.ship}: cut free"


def _can_carry(ship: Ship, label: str, gun: Gun) -> bool:
    return gun.weapon in PORTABLE and not gun.is_lost and not ship.stunned and ship.hands(label) > 0


class ShiftGun(ShipOrder):
    """Secretly carry a Maxim or Gardner to another aspect. It cannot fire this turn."""

    gun: str
    aspect: str

    rule = "Maxim Guns"
    heading = "Carry a machine gun"
    secret = True

    def objection(self, battle: Battle, ship: Ship) -> str | None:
        gun = ship.guns.get(self.gun)
        if gun is None or not _can_carry(ship, self.gun, gun):
            return "She has no such portable gun with a gunner fit to carry it."
        return None if self.aspect in ASPECTS and self.aspect not in gun.arcs else "Name one of the other aspects."

    def obey(self, battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
        gun = ship.guns[self.gun]
        ship.set_gun(self.gun, gun._replace(arcs=(self.aspect,), ready=battle.turn + 1))
        rule = self.rule if gun.weapon == MAXIM else "Gardner Guns"
        log.add(rule, "The {} of {} now points to {}.", gun.weapon, ship.name, self.aspect, only=(ship.side,))

    def __str__(self) -> str:
        return f"{self.ship}: carry the {self.gun} to {self.aspect}"


class Attend(ShipOrder):
    """Have another ship's orders offered. Any ship may be given an order without this."""

    rule = RULE
    heading = "Another ship"
    is_basic = True

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.focus = self.ship

    def __str__(self) -> str:
        return f"Give orders to {self.ship}"


class Ready(Order[Battle]):
    def bar(self, battle: Battle) -> Bar | None:
        return Bar("Scenario 4", "Choose your new ship first.") if reinforcements_for(battle) else None

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.finish()
        battle.focus = ""

    def __str__(self) -> str:
        return "No more orders"


def _charging(battle: Battle) -> list[Ship]:
    return [ship for ship in battle.units.values() if ship.intent and not ship.struck]


def _must_move_first(battle: Battle) -> bool:
    return battle.side in [ship.side for ship in _charging(battle)]


class MoveFirst(Order[Battle]):
    side: str

    def bar(self, battle: Battle) -> Bar | None:
        if self.side not in battle.order:
            return Bar(RULE, "Name a side that is still flying: {}.", Listed(battle.order))
        if self.side != battle.side and _must_move_first(battle):
            return Bar(RAMMING, "You have declared a ram or grapple, so you must move first.")
        return None

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        first = battle.order.index(self.side)
        battle.order = battle.order[first:] + battle.order[:first]
        battle.first = self.side
        battle.finish()

    def __str__(self) -> str:
        return "You move first" if self.side == "You" else f"{self.side} to move first"


def _ships(battle: Battle, one_will_do: bool = False) -> tuple[str, ...]:
    """The ships whose orders are worth offering. In the basic game that takes a fire or an empty station."""
    side, basic, found = battle.waiting[0], battle.basic, []
    for unit in battle.units.values():
        if unit.side != side or unit.kind != SHIP or unit.struck or unit.merchant:
            continue
        if not basic or (not unit.stunned and (unit.fire or vacancies(unit))):
            if one_will_do:
                return (unit.name,)
            found.append(unit.name)
    return tuple(found)


_made, _move_first = reused(call), reused(MoveFirst)


@lru_cache(maxsize=2048)
def _usual(
    name: str, intents: tuple[str, ...], present: str, has_party: bool, may_form: bool, may_disband: bool
) -> tuple[Action, ...]:
    orders = [_made(Declare, name, intent) for intent in intents if intent != present]
    if may_form:
        orders.append(_made(FormParty, name, has_party))
    if may_disband:
        orders.append(_made(Disband, name))
    return tuple(orders)


def _rare_orders(ship: Ship) -> list[ShipOrder]:
    """Only the kinds that she has a use for, to save asking each."""
    name, stores = ship.name, ship.stores
    orders: list[ShipOrder] = []
    if ship.party and (ship.high_martian or "conveyors" in stores):
        orders.append(_made(TakeWing, name))
    if ship.lashed or ship.tow or ship.tug:
        orders += _made(CastOff, name), _made(Scuttle, name)
    if "mines" in stores:
        orders.append(_made(SetMines, name, not ship.mines_up))
    if ship.mines_up:
        orders.append(_made(CutMines, name))
    if "drogues" in stores:
        orders.append(_made(SetDrogues, name, not ship.drogues_down))
    return orders


@lru_cache(maxsize=1024)
def _carries(name: str, label: str, arcs: tuple[str, ...]) -> tuple[Action, ...]:
    return tuple(_made(ShiftGun, name, label, aspect) for aspect in ASPECTS if aspect not in arcs)


@lru_cache(maxsize=1024)
def _attending(ships: tuple[str, ...], attended: str) -> tuple[Action, ...]:
    return tuple([_made(Attend, name) for name in ships if name != attended])


def ship_orders(battle: Battle, ship: Ship) -> list[Action]:
    """All that one ship may be told in this phase."""
    name, free = ship.name, free_men(ship)
    if battle.basic:
        return [*usual_shifts(ship, free)]
    has_party, stations = bool(ship.party), volunteers(ship, free)
    may_form, may_disband = answers_the_call(ship, stations, has_party), has_party and can_shift(ship)
    orders = [*_usual(name, open_intents(battle, ship), ship.intent, has_party, may_form, may_disband)]
    if rare := _rare_orders(ship):
        orders += open_to(battle, ship, rare)
    if not ship.design.weapons.isdisjoint(PORTABLE):
        for label, gun in ship.guns.items():
            if gun.weapon in PORTABLE and _can_carry(ship, label, gun):
                orders += _carries(name, label, gun.arcs)
    orders += signals_for(battle, ship)
    orders += usual_shifts(ship, free)
    orders += map(enlistments(name).__getitem__, stations)
    return orders


def _is_fresh(ship: Ship) -> bool:
    """Whether `_begin_turn` would leave her sheet as it is, so that it need not be copied."""
    if ship.intent or ship.flown_off or ship.lent or ship.boiler or ship.shaken or ship.bridge_hit or ship.fire:
        return False
    return ship.kind != SHIP or ship.has_helm_and_trim


def _begin_turn(ship: Ship, log: Log) -> None:
    ship.intent, ship.flown_off, ship.lent = "", 0, 0
    ship.boiler = ship.boiler and ship.boiler - 1
    ship.shaken, ship.bridge_hit = ship.bridge_hit, False
    if ship.fire:
        spread_fire(ship, log)
    if ship.kind == SHIP and not ship.stunned:
        ship.fill_posts()


_READY = Ready()


class Ordering(Step[Battle]):
    name = "orders"
    title = "Initiative Phase"
    rule = RULE
    summary = "Fires grow. Shift men, set mines, note rams in secret. Most rams, or the high die, says who is first."
    orders = (
        *(Reassign, JoinParty, Ready, Declare, Attend, FormParty, Disband, TakeWing),
        *(CastOff, ShiftGun, Signal, Reinforce, Scuttle, SetMines, SetDrogues, CutMines),
    )

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        log.add(RULE, "Turn {}: Initiative Phase", battle.turn, kind="heading")
        for name, ship in battle.units.items():
            if not _is_fresh(ship):
                _begin_turn(battle.own(name), log)
        count_dithering(battle, log)
        watch_for_rescuers(battle, dice, log)
        battle.waiting, battle.focus, battle.signalled = battle.sides, "", ()

    def asks(self, battle: Battle) -> bool:
        return bool(_ships(battle, one_will_do=True) or reinforcements_for(battle))

    def prompt(self, battle: Battle) -> str:
        if reinforcements_for(battle):
            return "The enemy has dithered for five turns. Choose the ship that joins you."
        return f"Give orders to {attended(battle).name}, if she needs any."

    def offers(self, battle: Battle) -> Sequence[Action]:
        if battle.reinforcements and (offers := reinforcements_for(battle)):
            return offers
        ship = attended(battle, ships := _ships(battle))
        return [_READY, *ship_orders(battle, ship), *_attending(ships, ship.name)]


def attended(battle: Battle, ships: Sequence[str] = ()) -> Ship:
    """The ship whose orders are on offer."""
    ships = ships or _ships(battle)
    return battle.units[battle.focus if battle.focus in ships else ships[0]]


class Choosing(Step[Battle]):
    name = "initiative"
    title = Ordering.title
    orders = (MoveFirst,)

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        check_reloads(battle)
        flying = set()
        for unit in battle.units.values():
            if not unit.struck:
                flying.add(unit.side)
            if unit.boarders:
                flying.add(unit.boarders.side)
        battle.order = rivals = tuple(filter(flying.__contains__, battle.sides))
        if charging := _charging(battle):
            log.reveal()
            log.add(RAMMING, "Declared: {}.", Listed(f"{ship.name} to {ship.intent}" for ship in charging))
            sides = [ship.side for ship in charging]
            most = max(map(sides.count, rivals))
            rivals = tuple([side for side in rivals if sides.count(side) == most])
        winner = dice.roll_off(rivals, "the initiative")
        log.add(RULE, "The initiative goes to {}.", winner)
        battle.waiting = (winner,)

    def prompt(self, battle: Battle) -> str:
        hint = "" if battle.basic else " Only the first player can ram or grapple."
        return f"You have the initiative. Who moves first?{hint}"

    def offers(self, battle: Battle) -> Sequence[Action]:
        return [_move_first(battle.side)] if _must_move_first(battle) else [*map(_move_first, battle.order)]
