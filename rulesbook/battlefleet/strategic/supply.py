"""What costs nothing: fuel, the catapults' lasers, missiles and fighters [15.3, 15.4]."""

from collections.abc import Sequence
from functools import lru_cache, partial
from operator import attrgetter

from rulesbook.battlefleet.sides import ARES, MARTIANS
from rulesbook.battlefleet.strategic.refusals import not_among, not_your_units
from rulesbook.battlefleet.strategic.state import War
from rulesbook.battlefleet.strategic.task_forces import together
from rulesbook.battlefleet.strategic.units import FULL_TANK, Group, Unit
from rulesbook.battlefleet.strategic.worlds import HOME
from rulesbook.battlefleet.tactical.ships import FIGHTER_CARGO, cargo_capacity, label
from rulesbook.core import Action, Bar, Dice, Log, Menu, Order, Who, Whom, counted
from rulesbook.core.figures import IN_FORCE, Figures

_CARGO = {"missiles": 1, "fighters": FIGHTER_CARGO}
_FIRST_TURN = {ARES: 2, MARTIANS: 5}  # of a side's own weapon [15.32, 15.33]
_WEAPONS = {ARES: ("missiles", "fighters"), MARTIANS: ("fighters", "missiles")}  # its own, then the copy
_SUPPLIES = {
    side: (
        ("15.35", "Fitted with lasers", attrgetter("unfitted")),
        ("9.83", "Refuelled", attrgetter("fuel")),
        (rule, "Rearmed", attrgetter("missiles", "fighters")),
    )
    for side, rule in ((ARES, "15.33"), (MARTIANS, "15.32"))
}


def weapons(war: War, side: str) -> list[str]:
    """What `side` may load this turn [15.36, 15.41, 15.43]."""
    starts = (_FIRST_TURN[side], war.copied.get(side, war.turn + 1))
    ready = [weapon for weapon, start in zip(_WEAPONS[side], starts, strict=True) if war.turn >= start]
    return [w for w in ready if not (side == ARES and w == "missiles" and war.turn < war.no_missiles_until)]


def in_port(war: War, side: str) -> list[Unit]:
    """The units in orbit at friendly worlds."""
    return [u for u in war.units.values() if u.side == side and not u.force and war.owners[u.world] == side]


@lru_cache(maxsize=512)
def _space(kind: str, missiles: int, fighters: int, figures: Figures) -> int:
    return max(0, cargo_capacity(kind) - missiles - FIGHTER_CARGO * fighters)


def _room(unit: Unit, weapon: str) -> int:
    """How many more of `weapon` its hold can take [22.11]."""
    return _space(unit.kind, unit.missiles, unit.fighters, IN_FORCE.get()) // _CARGO[weapon]


def _with(unit: Unit, weapon: str, more: int) -> Unit:
    if weapon == "missiles":
        return unit._replace(missiles=unit.missiles + more)
    return unit._replace(fighters=unit.fighters + more)


def _emptied(unit: Unit) -> Unit:
    return unit._replace(missiles=0, fighters=0)


def _filled(unit: Unit, stock: Sequence[str]) -> Unit:
    for weapon in stock:
        if room := _room(unit, weapon):
            unit = _with(unit, weapon, room)
    return unit


def armed(war: War, unit: Unit, stock: Sequence[str]) -> Unit:
    """`unit` with what it can take in port of the weapons in `stock`."""
    if not war.tactical:
        return _with(unit, stock[0], 1) if stock and unit.is_ship and not unit.is_armed else unit  # [9.48]
    return _filled(unit, stock) if unit.world == HOME[unit.side] else unit  # [18.18]


def resupply(war: War, side: str, log: Log) -> None:
    stock, pairs = weapons(war, side), []
    for before in in_port(war, side):
        is_ready = before.fuel == FULL_TANK and not before.unfitted
        if (
            after := armed(war, before if is_ready else before._replace(fuel=FULL_TANK, unfitted=False), stock)
        ) != before:
            pairs.append((before, after))
    if pairs:
        war.put(*[after for _, after in pairs])
    for rule, what, part in _SUPPLIES[side] if pairs else ():
        if changed := [before.number for before, after in pairs if part(before) != part(after)]:
            log.add(rule, "{}, free of cost: {}.", what, Group(changed), only=(side,))


def _no_such_cargo(war: War, weapon: str) -> Bar | None:
    if not war.tactical:
        return Bar("15.4", "With abstract combat, a ship simply has its side's weapon or has not.")
    return not_among(weapon, "15.4", tuple(_CARGO))


class Load(Order[War]):
    """At the home planet, empty a hold and fill it with `weapon`, or take `count` of it [15.41, 15.43, 18.18].

    The other weapon, if the side has it, takes up any room that is left.
    """

    unit: Who[int]
    weapon: str
    count: int | None = None

    heading = "Load"
    secret = True

    def bar(self, war: War) -> Bar | None:
        if bar := _no_such_cargo(war, self.weapon) or not_your_units(war, (self.unit,), "18.18"):
            return bar
        if war.units[self.unit] not in war.units_at(HOME[war.side], war.side):
            return Bar("18.18", "Weapons are loaded only at {}.", HOME[war.side])
        if self.weapon not in weapons(war, war.side):
            return Bar("15.4", "You cannot load {} now.", self.weapon)
        most = _room(_emptied(war.units[self.unit]), self.weapon)
        if self.count is not None and not 1 <= self.count <= most:
            return Bar("22.11", "Load at least 1, and no more than the {} that the hold takes.", most)
        return None

    def loaded(self, unit: Unit, stock: Sequence[str]) -> Unit:
        empty = _emptied(unit)
        others = [weapon for weapon in stock if weapon != self.weapon]
        return _filled(_with(empty, self.weapon, self.count or _room(empty, self.weapon)), others)

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        war.put(unit := self.loaded(war.units[self.unit], weapons(war, war.side)))
        log.add("18.18", "{!r}.", unit, only=(war.side,))

    def __str__(self) -> str:
        if self.count is None:
            return f"Fill {label(self.unit)} with {self.weapon}"
        return f"Give {label(self.unit)} a mixed load, with {counted(self.count, self.weapon.removesuffix('s'))}"


@lru_cache(maxsize=512)
def _loads(unit: Unit, stock: tuple[str, ...], figures: Figures) -> list[Load]:
    """One order for each full hold that differs from what a unit at home has."""
    mixed = range(1, _room(_emptied(unit), "fighters")) if len(stock) > 1 else ()
    orders = [*(Load(unit.number, weapon) for weapon in stock), *(Load(unit.number, "fighters", n) for n in mixed)]
    return [order for order in orders if order.loaded(unit, stock) != unit]


def _can_take(giver: Unit, taker: Unit, weapon: str) -> bool:
    return taker != giver and (taker.world, taker.force) == (giver.world, giver.force) and _room(taker, weapon) > 0


class Transfer(Order[War]):
    """Pass one missile or fighter between units that are together [15.46]."""

    giver: Who[int]
    weapon: str
    taker: Whom[int]

    secret = True

    def bar(self, war: War) -> Bar | None:
        if bar := _no_such_cargo(war, self.weapon) or not_your_units(war, (self.giver, self.taker), "15.46"):
            return bar
        giver, taker = war.units[self.giver], war.units[self.taker]
        if not (getattr(giver, self.weapon) and _can_take(giver, taker, self.weapon)):
            return Bar("15.46", "The two must be together, one with such a weapon and one with room for it.")
        return None

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        giver, taker = war.units[self.giver], war.units[self.taker]
        war.put(_with(giver, self.weapon, -1), _with(taker, self.weapon, 1))
        log.add("15.46", "{}.", self, only=(war.side,))

    def __str__(self) -> str:
        return f"Pass a {self.weapon.removesuffix('s')} from {label(self.giver)} to {label(self.taker)}"


@lru_cache(maxsize=256)
def _passing(giver: int, weapon: str, takers: tuple[int, ...]) -> Menu:
    return Menu("Transfer", partial(Transfer, giver, weapon), {"to": takers}, f"{weapon} of {label(giver)}")


def ordnance_moves(war: War) -> list[Sequence[Action]]:
    if not war.tactical:
        return []
    side, figures = war.side, IN_FORCE.get()
    stock, units = tuple(weapons(war, side)), [unit for unit in war.units.values() if unit.side == side]
    stations = together(units)
    loads = [order for unit in stations.get(HOME[side], ()) for order in _loads(unit, stock, figures)]
    moves: list[Sequence[Action]] = [loads]
    for weapon in _CARGO:
        with_room: dict[str, list[int]] = {}
        for giver in filter(attrgetter(weapon), units):
            if len(there := stations[name := giver.force or giver.world]) > 1:
                if name not in with_room:
                    with_room[name] = [unit.number for unit in there if _room(unit, weapon)]
                if takers := [number for number in with_room[name] if number != giver.number]:
                    moves.append(_passing(giver.number, weapon, tuple(takers)))
    return moves
