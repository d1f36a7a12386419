"""Rarer orders for the helm: stored thrust, hovering, falling, power and delayed maneuvers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulesbook.battlespace.battle import maneuvers, planet
from rulesbook.battlespace.battle.maneuvers import LEFT, RIGHT, moving
from rulesbook.battlespace.battle.order import Bar, Order, Section
from rulesbook.battlespace.battle.state import Battle, Move, Unit
from rulesbook.core.actions import Action, Actions, Menu
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction, refuse
from rulesbook.core.events import Log

STORING = "Optional Thrust Point Use"
MANEUVERS = ("turn left", "turn right", "speed up", "slow down", "change heading")
_WAYS = {"left": LEFT, "straight": 0, "right": RIGHT}
_FALLS = {"right": 4, "left": 5}


def _tenths(unit: Unit, move: Move) -> int:
    return 10 * move.budget or round(10 * unit.craft.station_keeping * (unit.craft.design.kind == "jumpship"))


def _bar_to_store(battle: Battle, unit: Unit, move: Move) -> Bar:
    if not battle.options.stored_thrust:
        return STORING, "This battle is played without stored thrust."
    if move.legs or not _tenths(unit, move):
        return STORING, "Storing takes all of a turn's thrust, so it must be the unit's only maneuver."
    return maneuvers.bar_to_thrust_at_all(unit)


@dataclass(frozen=True, slots=True)
class StoreThrust(Order):
    """Coast, and bank the whole of this turn's Maximum Thrust."""

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        unit, move = moving(battle)
        refuse(_bar_to_store(battle, unit, move))
        battle.put(unit._replace(stored=unit.stored + _tenths(unit, move), spent=move.budget))
        battle.move = move._replace(legs=maneuvers.extended(move, "store", 0, move.budget))
        if unit.velocity:
            maneuvers.fly(battle, unit.velocity, dice, log)
        if unit.name not in battle.units:
            battle.finish()

    def __str__(self) -> str:
        return "Coast and store thrust"


def _stored_buys(battle: Battle, unit: Unit, maneuver: str) -> int:
    """How much of a maneuver the stored thrust pays for: hexsides, velocity, or one change of heading."""
    points = unit.stored // 10
    if maneuver.startswith("turn"):
        cost = maneuvers.cost_to_turn(battle, unit, _WAYS[maneuver.split()[1]])
        return int(cost is not None and cost <= points)
    if maneuver == "change heading":
        return int(unit.heading != unit.facing and unit.velocity <= points)
    if maneuvers.has_free_facing(battle, unit) and (unit.facing - unit.heading) % 6 != 3 * (maneuver == "slow down"):
        return 0
    return points // maneuvers.cost_to_thrust(battle, unit, 1) if maneuver == "speed up" else min(points, unit.velocity)


def _has_just_stored(move: Move) -> bool:
    return bool(move.legs) and move.legs[0].kind == "store" and move.legs[-1].kind in ("store", "forward")


@dataclass(frozen=True, slots=True)
class SpendStored(Order):
    """Put all the stored thrust into one of `MANEUVERS`, which ends the move."""

    maneuver: str

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        unit, move = moving(battle)
        if not _has_just_stored(move) or self.maneuver not in MANEUVERS:
            raise IllegalAction(STORING, f"Store this turn's thrust first, then choose one of: {', '.join(MANEUVERS)}.")
        amount = _stored_buys(battle, unit, self.maneuver)
        if not amount:
            raise IllegalAction(STORING, f"{unit.stored / 10:g} stored points are not enough to {self.maneuver}.")
        battle.move = move._replace(legs=maneuvers.extended(move, "release"), is_halted=True)
        if self.maneuver.startswith("turn"):
            maneuvers.turn(battle, _WAYS[self.maneuver.split()[1]], 0)
        elif self.maneuver == "change heading":
            battle.put(unit._replace(heading=unit.facing))
        else:
            maneuvers.thrust(battle, amount if self.maneuver == "speed up" else -amount)
        battle.put(battle.active._replace(stored=0, spent=unit.spent))
        maneuvers.finish_move(battle, dice, log)

    def __str__(self) -> str:
        return f"Spend the stored thrust: {self.maneuver}"


def _bar_to_hover(battle: Battle, unit: Unit, move: Move) -> Bar:
    design = unit.craft.design
    if battle.airless:
        if not design.is_dropship or unit.hex.q != planet.GROUND:
            return "Airless Worlds", "With no air, only DropShips hover, and only in a Ground hex."
    elif not planet.is_in_air(battle, unit.hex) or (design.kind != "spheroid" and design.conventional == "no"):
        return "Hover", "Only spheroids and conventional aircraft hover, and only in atmosphere."
    if unit.hovering or unit.velocity + unit.speed_change or unit.facing not in planet.UPWARD:
        return "Hover", "To hover, stop and point the nose away from the planet."
    return maneuvers.bar_to_spend(unit, move, planet.HOVER_THRUST)


@dataclass(frozen=True, slots=True)
class Hover(Order):
    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        unit, move = moving(battle)
        refuse(_bar_to_hover(battle, unit, move))
        battle.put(unit._replace(hovering=True, spent=unit.spent + planet.HOVER_THRUST))
        battle.move = move._replace(legs=maneuvers.extended(move, "hover", 0, planet.HOVER_THRUST), is_halted=True)

    def __str__(self) -> str:
        return "Hover"


@dataclass(frozen=True, slots=True)
class FallTo(Order):
    """Choose which of the two hexes below gravity takes the unit to, from now on [Gravity]."""

    side: str

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        if not battle.gravity or self.side not in ("left", "right"):
            raise IllegalAction("Gravity", 'Beside a planet, a unit may fall to the "left" or the "right".')
        battle.put(battle.active._replace(falls=_FALLS[self.side]))

    def __str__(self) -> str:
        return f"Fall to the {self.side}"


@dataclass(frozen=True, slots=True)
class PowerUp(Order):
    """Plug one system back in at the cost of another [Fusion Plant]."""

    system: str
    instead_of: str

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        unit, move = moving(battle)
        off, users = unit.craft.unpowered, unit.craft.power_users
        if move.legs or self.system not in off or self.instead_of not in users[len(off) :]:
            raise IllegalAction("Fusion Plant", "Before moving, swap a system that has no power for one that has.")
        shed = (self.instead_of, *(system for system in off if system != self.system))
        battle.change_craft(unit.name, lambda craft: replace(craft, shed_first=shed))
        log.add("Fusion Plant", "{} moves power from {} to {}.", unit.name, self.instead_of, self.system)
        unit = battle.active
        battle.move = Move(unit, 0 if maneuvers.is_sluggish(unit) else maneuvers.thrust_budget(battle, unit))

    def __str__(self) -> str:
        return f"Power {self.system} instead of {self.instead_of}"


def _may_announce(battle: Battle, unit: Unit) -> bool:
    return maneuvers.is_sluggish(unit) and maneuvers.thrust_budget(battle, unit) > 0


@dataclass(frozen=True, slots=True)
class Announce(Order):
    """End this move, and fix the next: change velocity, fly, then turn "left" or "right" or go "straight"."""

    change: int
    way: str

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        unit = battle.active
        if not _may_announce(battle, unit):
            raise IllegalAction("Life Support", "Only a civilian craft with no life support announces its moves.")
        if type(self.change) is not int or abs(self.change) > unit.craft.max_thrust or self.way not in tuple(_WAYS):
            raise IllegalAction("Life Support", "Announce a change within Maximum Thrust, and left, right or straight.")
        battle.put(unit._replace(announced=(self.change, _WAYS[self.way])))
        log.add("Life Support", "{} announces for next turn: velocity {:+}, {}.", unit.name, self.change, self.way)
        maneuvers.finish_move(battle, dice, log)

    def __str__(self) -> str:
        return f"Announce velocity {self.change:+}, then {self.way}"


class Helm(Section):
    orders = (StoreThrust, SpendStored, Hover, FallTo, PowerUp, Announce)

    def offers(self, battle: Battle, unit: Unit) -> Sequence[Action]:
        craft, move = unit.craft, battle.move
        if move is None or not (craft.marked or battle.gravity or battle.options.stored_thrust):
            return ()
        found: list[Action] = [] if _bar_to_store(battle, unit, move) else [StoreThrust()]
        if _has_just_stored(move):
            found += [SpendStored(maneuver) for maneuver in MANEUVERS if _stored_buys(battle, unit, maneuver)]
        if battle.gravity and move.budget:
            if unit.hex.q < planet.INTERFACE and not _bar_to_hover(battle, unit, move):
                found.append(Hover())
            may_fall = planet.is_in_space(battle, unit.hex) or unit.velocity < 2
            if may_fall and not maneuvers.hexes_left(unit, move):
                found.append(FallTo("left" if unit.falls == _FALLS["right"] else "right"))
        menus = []
        if craft.unpowered and craft.power and not move.legs:
            swaps = {"power": craft.unpowered, "instead of": craft.power_users[len(craft.unpowered) :]}
            menus.append(Menu("Move power", PowerUp, swaps))
        if _may_announce(battle, unit):
            changes = sorted(range(-craft.max_thrust, craft.max_thrust + 1), key=abs)
            menus.append(Menu("Announce", Announce, {"velocity": changes, "then": ("straight", "left", "right")}))
        return Actions(found, *menus) if menus else found
