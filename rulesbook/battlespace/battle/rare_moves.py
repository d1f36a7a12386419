"""The rarer orders of a move: stored thrust, hovering, falling, power and delayed maneuvers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, get_args

from rulesbook.battlespace.battle import maneuvers, planet
from rulesbook.battlespace.battle.falling import FALL_THE_OTHER_WAY, FallTo
from rulesbook.battlespace.battle.maneuvers import WAYS, moving
from rulesbook.battlespace.battle.move_orders import Forward
from rulesbook.battlespace.battle.sections import Section
from rulesbook.battlespace.battle.state import Battle, Move, Unit
from rulesbook.core import Action, Actions, Bar, Dice, Log, Menu, Order, allowed

STORING = "Optional Thrust Point Use"
Maneuver = Literal["turn left", "turn right", "speed up", "slow down", "change heading"]


def _tenths(unit: Unit, move: Move) -> int:
    """What the unit can store this turn, in tenths of a Thrust Point."""
    return 10 * move.budget or (round(10 * unit.craft.station_keeping) if unit.craft.design.kind == "jumpship" else 0)


class StoreThrust(Order[Battle]):
    """Coast, and bank the whole of this turn's Maximum Thrust."""

    def bar(self, battle: Battle) -> Bar | None:
        unit, move = moving(battle)
        if not battle.options.stored_thrust:
            return Bar(STORING, "This battle is played without stored thrust.")
        if maneuvers.is_sluggish(unit):
            return Bar("Life Support", "A civilian crew in pressure suits makes only the maneuvers that it announced.")
        if move.legs or not _tenths(unit, move) or move.budget < unit.craft.max_thrust:
            return Bar(STORING, "Storing takes all of a turn's thrust, so it must be the unit's only maneuver.")
        return maneuvers.bar_to_thrust_at_all(unit)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        unit, move = moving(battle)
        battle.put(unit.but(stored=unit.stored + _tenths(unit, move), spent=move.budget))
        battle.add_leg(move, "store", 0, move.budget)
        if unit.velocity:
            Forward(unit.velocity).carry_out(battle, dice, log)

    def __str__(self) -> str:
        return "Coast and store thrust"


def _stored_buys(battle: Battle, unit: Unit, maneuver: str) -> int:
    """How much of a maneuver the stored thrust pays for: hexsides, velocity, or one change of heading."""
    points = unit.stored // 10
    if maneuver.startswith("turn"):
        cost = maneuvers.cost_to_turn(battle, unit, WAYS[maneuver.split()[1]])
        return int(cost is not None and cost <= points)
    if maneuver == "change heading":
        return int(unit.heading != unit.facing and unit.velocity <= points)
    hexsides_off_course = 3 if maneuver == "slow down" else 0
    if maneuvers.has_free_facing(battle, unit) and (unit.facing - unit.heading) % 6 != hexsides_off_course:
        return 0
    if maneuver == "slow down":
        return min(points, unit.velocity)
    gain = points // maneuvers.cost_to_thrust(battle, unit, 1)
    is_limited = maneuvers.is_spheroid_in_air(battle, unit)
    return min(gain, max(0, planet.SPHEROID_VELOCITY - unit.velocity)) if is_limited else gain


class SpendStored(Order[Battle]):
    """Put all the stored thrust into one maneuver, which ends the move."""

    maneuver: Maneuver

    def bar(self, battle: Battle) -> Bar | None:
        unit, move = moving(battle)
        if not (move.legs and move.legs[0].kind == "store" and move.legs[-1].kind in ("store", "forward")):
            return Bar(STORING, "Store this turn's thrust first.")
        if move.is_halted:
            return Bar(STORING, "{} has been stopped short, so its move is over.", unit)
        if not _stored_buys(battle, unit, self.maneuver):
            return Bar(STORING, "{:g} stored points are not enough to {}.", unit.stored / 10, self.maneuver)
        return None

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        unit, move = moving(battle)
        amount = _stored_buys(battle, unit, self.maneuver)
        battle.add_leg(move, "release").is_halted = True
        if self.maneuver.startswith("turn"):
            maneuvers.turn(battle, WAYS[self.maneuver.split()[1]], is_paid_for=True)
        elif self.maneuver == "change heading":
            battle.put(unit.but(heading=unit.facing))
        else:
            maneuvers.thrust(battle, amount if self.maneuver == "speed up" else -amount)
        battle.put(battle.active.but(stored=0, spent=unit.spent))
        # For a damaged bridge, it is all one maneuver that uses the whole store.
        _, move = moving(battle)
        legs = [leg._replace(cost=unit.stored // 10 if leg.kind == "release" else 0) for leg in move.legs]
        battle.move = replace(move, legs=tuple(legs))
        maneuvers.finish_move(battle, dice, log)

    def __str__(self) -> str:
        return f"Spend the stored thrust: {self.maneuver}"


class Hover(Order[Battle]):
    def bar(self, battle: Battle) -> Bar | None:
        unit, move = moving(battle)
        design = unit.craft.design
        if battle.airless:
            if not design.is_dropship or unit.hex.q != planet.GROUND:
                return Bar("Airless Worlds", "With no air, only DropShips hover, and only in a Ground hex.")
        elif not planet.is_in_air(battle, unit.hex) or (design.kind != "spheroid" and design.conventional == "no"):
            return Bar("Hover", "Only spheroids and conventional aircraft hover, and only in atmosphere.")
        if unit.hovering or unit.velocity + unit.speed_change or unit.facing not in planet.UPWARD:
            return Bar("Hover", "To hover, stop and point the nose away from the planet.")
        return maneuvers.bar_to_spend(unit, move, planet.HOVER_THRUST)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        unit, move = moving(battle)
        battle.put(unit.but(hovering=True, spent=unit.spent + planet.HOVER_THRUST))
        battle.add_leg(move, "hover", 0, planet.HOVER_THRUST).is_halted = True

    def __str__(self) -> str:
        return "Hover"


def _power_swaps(unit: Unit, move: Move) -> tuple[Sequence[str], Sequence[str]]:
    """The systems that could be given power now, and those that it could be taken from."""
    off = unit.craft.unpowered
    return (off, unit.craft.power_users[len(off) :]) if off and not move.legs and not unit.abandoned else ((), ())


class PowerUp(Order[Battle]):
    """Plug one system back in at the cost of another [Fusion Plant]."""

    system: str
    instead_of: str

    def bar(self, battle: Battle) -> Bar | None:
        off, on = _power_swaps(*moving(battle))
        if self.system in off and self.instead_of in on:
            return None
        return Bar("Fusion Plant", "Before moving, swap a system that has no power for one that has.")

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        unit = battle.active
        shed = (self.instead_of, *(system for system in unit.craft.unpowered if system != self.system))
        battle.change_craft(unit.name, lambda craft: craft.but(shed_first=shed))
        log.add("Fusion Plant", "{} moves power from {} to {}.", unit.name, self.instead_of, self.system)
        unit = battle.active
        battle.move = Move(unit, 0 if maneuvers.is_sluggish(unit) else maneuvers.thrust_budget(battle, unit))

    def __str__(self) -> str:
        return f"Power {self.system} instead of {self.instead_of}"


def _announceable(battle: Battle, unit: Unit) -> range:
    """The changes of velocity that a unit may announce. Most units have none."""
    may_announce = maneuvers.is_sluggish(unit) and maneuvers.thrust_budget(battle, unit)
    return range(-unit.craft.max_thrust, unit.craft.max_thrust + 1) if may_announce else range(0)


class Announce(Order[Battle]):
    """End this move, and fix the next: change velocity, fly, then turn or go straight."""

    change: int
    way: Literal["straight", "left", "right"]

    def bar(self, battle: Battle) -> Bar | None:
        if self.change in _announceable(battle, battle.active):
            return None
        return Bar("Life Support", "Only a civilian craft with no life support announces, within its Maximum Thrust.")

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        unit = battle.active
        battle.put(unit.but(announced=(self.change, WAYS[self.way])))
        log.add("Life Support", "{} announces for next turn: velocity {:+}, {}.", unit.name, self.change, self.way)
        maneuvers.finish_move(battle, dice, log)

    def __str__(self) -> str:
        return f"Announce velocity {self.change:+}, then {self.way}"


_HOVER = Hover()


class RareMoves(Section):
    movement_orders = (StoreThrust, SpendStored, Hover, FallTo, PowerUp, Announce)

    def offers(self, battle: Battle, unit: Unit) -> Sequence[Action]:
        move = battle.move
        if move is None or not (unit.craft.marked or battle.gravity or battle.options.stored_thrust):
            return ()
        found: list[Action] = []
        if battle.options.stored_thrust:
            found += allowed(battle, map(SpendStored, get_args(Maneuver)) if move.legs else [StoreThrust()])
        if battle.gravity and move.budget and not maneuvers.hexes_left(unit, move):
            if not unit.velocity + unit.speed_change and unit.hex.q < planet.INTERFACE and not _HOVER.bar(battle):
                found.append(_HOVER)
            if unit.velocity < 2 or planet.is_in_space(battle, unit.hex):
                found.append(FALL_THE_OTHER_WAY[unit.falls])
        if not unit.craft.marked or (unit.craft.has_life_support and not unit.craft.unpowered):
            return found
        (off, on), menus = _power_swaps(unit, move), []
        if on:
            menus.append(Menu("Move power", PowerUp, {"power": off, "instead of": on}))
        if changes := sorted(_announceable(battle, unit), key=abs):
            menus.append(Menu("Announce", Announce, {"velocity": changes, "then": ("straight", "left", "right")}))
        return Actions(found, *menus) if menus else found
