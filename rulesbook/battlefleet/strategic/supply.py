"""What costs nothing: fuel, the catapults' lasers, missiles and fighters [15.3, 15.4]."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from rulesbook.battlefleet.sides import ARES, MARTIANS
from rulesbook.battlefleet.strategic.stage import Command, own_units
from rulesbook.battlefleet.strategic.state import War
from rulesbook.battlefleet.strategic.units import FULL_TANK, Group, Unit
from rulesbook.battlefleet.strategic.worlds import HOME
from rulesbook.battlefleet.tactical.ships import FIGHTER_CARGO, cargo_capacity, label
from rulesbook.core.actions import Action, Menu
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log

_CARGO = {"missiles": 1, "fighters": FIGHTER_CARGO}
_FIRST_TURN = {ARES: 2, MARTIANS: 5}  # of a side's own weapon [15.32, 15.33]
_WEAPONS = {ARES: ("missiles", "fighters"), MARTIANS: ("fighters", "missiles")}  # its own, then the copy


def weapons(war: War, side: str) -> list[str]:
    """What `side` may load this turn [15.36, 15.41, 15.43]."""
    starts = (_FIRST_TURN[side], war.copied.get(side, war.turn + 1))
    ready = [weapon for weapon, start in zip(_WEAPONS[side], starts, strict=True) if war.turn >= start]
    return [w for w in ready if not (side == ARES and w == "missiles" and war.turn < war.no_missiles_until)]


def in_port(war: War, side: str) -> list[Unit]:
    """The units in orbit at friendly worlds."""
    return [u for u in war.units.values() if u.side == side and not u.force and war.owners[u.world] == side]


def _room(unit: Unit, weapon: str) -> int:
    """[22.11]"""
    return max(0, cargo_capacity(unit.kind) - unit.missiles - FIGHTER_CARGO * unit.fighters) // _CARGO[weapon]


def _with(unit: Unit, weapon: str, more: int) -> Unit:
    if weapon == "missiles":
        return unit._replace(missiles=unit.missiles + more)
    return unit._replace(fighters=unit.fighters + more)


def _armed(war: War, unit: Unit, stock: Sequence[str]) -> Unit:
    if not war.tactical:
        return _with(unit, stock[0], 1) if stock and unit.is_ship and not unit.is_armed else unit  # [9.48]
    for weapon in stock if unit.world == HOME[unit.side] else ():  # [18.18]
        unit = _with(unit, weapon, _room(unit, weapon))
    return unit


def resupply(war: War, side: str, log: Log) -> None:
    stock, before = weapons(war, side), in_port(war, side)
    after = [_armed(war, unit._replace(fuel=FULL_TANK, unfitted=False), stock) for unit in before]
    war.put(*after)
    for rule, what, fields in (
        ("15.35", "Fitted with lasers", ("unfitted",)),
        ("9.83", "Refuelled", ("fuel",)),
        ("15.33" if side == ARES else "15.32", "Rearmed", ("missiles", "fighters")),
    ):
        pairs = zip(before, after, strict=True)
        if changed := Group(a.number for a, b in pairs if any(getattr(a, f) != getattr(b, f) for f in fields)):
            log.add(rule, "{}, free of cost: {}.", what, changed, only=(side,))


def _check_weapon(war: War, weapon: str) -> None:
    if not war.tactical:
        raise IllegalAction("15.4", "With abstract combat, a ship simply has its side's weapon or has not.")
    if weapon not in tuple(_CARGO):
        raise IllegalAction("15.4", f'The weapons are "missiles" and "fighters", not {weapon!r}.')


@dataclass(frozen=True, slots=True)
class Load(Command):
    """At the home planet, empty a hold and fill it with one `weapon` [15.41, 15.43]."""

    unit: int
    weapon: str

    stages = ("maintenance",)
    heading = "Load"
    secret = True

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        _check_weapon(war, self.weapon)
        (unit,) = own_units(war, (self.unit,), "18.18")
        if unit.force or unit.world != HOME[war.side]:
            raise IllegalAction("18.18", f"Weapons are loaded only at {HOME[war.side]}.")
        if self.weapon not in (stock := weapons(war, war.side)):
            raise IllegalAction("15.4", f"You cannot load {self.weapon} this turn.")
        war.put(_armed(war, unit._replace(missiles=0, fighters=0), [self.weapon, *stock]))
        log.add("18.18", "{!r}.", war.units[unit.number], only=(war.side,))

    def __str__(self) -> str:
        return f"Fill {label(self.unit)} with {self.weapon}"


def _can_take(giver: Unit, taker: Unit, weapon: str) -> bool:
    return taker != giver and (taker.world, taker.force) == (giver.world, giver.force) and _room(taker, weapon) > 0


@dataclass(frozen=True, slots=True)
class Transfer(Command):
    """Pass one missile or fighter between units that are together [15.46]."""

    giver: int
    weapon: str
    taker: int

    stages = ("maintenance",)
    secret = True

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        _check_weapon(war, self.weapon)
        giver, taker = own_units(war, (self.giver, self.taker), "15.46")
        if not getattr(giver, self.weapon) or not _can_take(giver, taker, self.weapon):
            raise IllegalAction("15.46", "The two must be together, one with such a weapon and one with room for it.")
        war.put(_with(giver, self.weapon, -1), _with(taker, self.weapon, 1))
        log.add("15.46", "{}.", self, only=(war.side,))

    def __str__(self) -> str:
        return f"Pass a {str(self.weapon)[:-1]} from {label(self.giver)} to {label(self.taker)}"


def ordnance_moves(war: War) -> list[Sequence[Action]]:
    if not war.tactical:
        return []
    units, stock = [unit for unit in war.units.values() if unit.side == war.side], weapons(war, war.side)
    home = war.units_at(HOME[war.side], war.side)
    moves: list[Sequence[Action]] = [[Load(u.number, w) for u in home for w in stock if not getattr(u, w)]]
    for weapon in _CARGO:
        with_room = [unit for unit in units if _room(unit, weapon)]
        for giver in (unit for unit in units if getattr(unit, weapon)):
            takers = [taker.number for taker in with_room if _can_take(giver, taker, weapon)]
            make = partial(Transfer, giver.number, weapon)
            moves.append(Menu("Transfer", make, {"to": takers}, f"{weapon} of {giver}"))
    return moves
