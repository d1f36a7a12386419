"""Dropping BattleMechs and battle armor on a planet [Dropping Troops]."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from rulesbook.battlespace.battle import holds, planet
from rulesbook.battlespace.battle.control import margin_of_failure
from rulesbook.battlespace.battle.ground import SCALE, in_fire_factors
from rulesbook.battlespace.battle.hits import hurt, wreck
from rulesbook.battlespace.battle.sections import Section
from rulesbook.battlespace.battle.state import Battle, Place, Unit
from rulesbook.battlespace.craft.design import TROOPS
from rulesbook.core import Action, Bar, Dice, Log, Order, Total, Whom, load_table
from rulesbook.core.errors import whole_number
from rulesbook.core.hexes import DIRECTIONS

LANDING = load_table("battlespace", "drop-landing")

RULE = "Dropping Troops"
DROP_VELOCITY = 2
MARCHING_RATE = 2  # units a door a minute, out of a landed ship [Cargo]
FATAL_MARGIN = 8


def landing_number(damage_taken: int = 0, injuries: Mapping[str, int] | None = None) -> Total:
    """From the BattleTech damage taken on the way down, and counts by the rows of the table "drop-landing"."""
    counts = {"tens of damage": whole_number("Damage", damage_taken, 0, 10_000) // 10, **(injuries or {})}
    terms = ((case, LANDING.number(case) * whole_number(case, count, 0, 1000)) for case, count in counts.items())
    return Total.of(("base", LANDING.number("base")), *terms)


class Touchdown(NamedTuple):
    """`damage` is in BattleTech points. A bad miss is counted in mapboards as well as hexes."""

    margin: int = 0
    damage: int = 0
    direction: str = ""
    hexes: int = 0
    mapboards: int = 0

    @property
    def is_destroyed(self) -> bool:
        return self.margin >= FATAL_MARGIN

    def __str__(self) -> str:
        if not self.margin or self.is_destroyed:
            return "is killed by the fall" if self.margin else "lands on its mark"
        distance = f"{self.mapboards} mapboards" if self.mapboards else f"{self.hexes} hexes"
        return f"lands {distance} {self.direction} of its mark, with {self.damage} BattleTech points of damage"


def touch_down(number: int, tons: float, dice: Dice, troopers: int = 0) -> Touchdown:
    """The landing roll. Give `troopers` for battle armor, each of whom takes 1D6 a point of failure."""
    margin = margin_of_failure(number, dice, "the landing")
    if not margin or margin >= FATAL_MARGIN:
        return Touchdown(margin)
    falls = [dice.roll("a trooper's fall", margin) for _ in range(troopers)] or [ceil(tons / 10) * margin]
    direction, hexes = DIRECTIONS[dice.roll("the direction of scatter") - 1], dice.roll("the scatter", margin)
    return Touchdown(margin, sum(falls), direction, hexes, dice.roll("mapboards") * (margin - 4) if margin > 4 else 0)


def _bar_to_drop(battle: Battle, ship: Unit, troops: Unit) -> Bar | None:
    if troops.host != ship.name or troops.craft.design.kind not in TROOPS or not battle.gravity:
        return Bar(RULE, "Drop a BattleMech or battle armor that this ship carries, beside a planet.")
    if ship.is_adrift or not battle.holds(ship.hex):
        return Bar(RULE, "A ship must be under control, and on the map, to drop troops.")
    is_in_air = planet.is_in_air(battle, ship.hex)
    if is_in_air and ship.velocity > DROP_VELOCITY:
        return Bar(RULE, "In atmosphere a ship must be at velocity 2 or less to drop troops.")
    if troops.craft.design.kind == "battle armor" and not is_in_air and ship.place != "landed":
        return Bar(RULE, "Battle armor can jump only in atmosphere.")
    hold, legs = _hold_of(battle, ship, troops), battle.move.legs if battle.move else ()
    most = ship.craft.working_doors(hold) * (MARCHING_RATE if ship.place == "landed" else 1)
    if len(legs) >= most and sum(leg.amount == hold and leg.kind.startswith("drops") for leg in legs) >= most:
        return Bar("Bay Doors", "In a turn one unit leaves by each working door of its bay, or two on the ground.")
    return None


def _hold_of(battle: Battle, ship: Unit, troops: Unit) -> int:
    return (troops.berths or holds.berths(battle, ship.craft)[troops.name])[0]


class Drop(Order[Battle]):
    unit: Whom[str]

    heading = "Drop"

    def bar(self, battle: Battle) -> Bar | None:
        return battle.bar_to_name(self.unit, RULE) or _bar_to_drop(battle, battle.active, battle.units[self.unit])

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        ship, troops = battle.active, battle.units[self.unit]
        assert battle.move
        battle.add_leg(battle.move, f"drops {troops.name}", _hold_of(battle, ship, troops))
        place: Place = "landed" if ship.place == "landed" else "flying"
        battle.put(troops.but(place=place, host=None, hex=ship.hex, came_from=ship.came_from, velocity=0))

    def __str__(self) -> str:
        return f"Drop {self.unit}"


def land_troops(battle: Battle, dice: Dice, log: Log) -> None:
    """Those that have fallen into the Ground row."""
    for unit in list(battle.units.values()):
        if unit.place == "flying" and unit.hex.q == planet.GROUND and (design := unit.craft.design).kind in TROOPS:
            number = landing_number(SCALE * (design.armor[0] - unit.craft.armor[0]))
            troopers = design.strength if design.kind == "battle armor" else 0
            landing = touch_down(number.value, design.tons, dice, troopers)
            log.add(RULE, "{} needs {} and {}.", unit.name, number, landing)
            battle.put(unit.but(place="landed"))
            if landing.is_destroyed:
                wreck(battle, unit.name, "is destroyed", RULE, log)
            else:
                hurt(battle, unit.name, in_fire_factors(landing.damage), "hull", dice, log)


_drop = lru_cache(maxsize=256)(Drop)


class Troops(Section):
    movement_orders = (Drop,)

    def offers(self, battle: Battle, unit: Unit) -> Sequence[Action]:
        if not battle.gravity or not unit.craft.design.sheet:
            return ()
        found = []
        for troops in battle.units.values():
            if troops.host and troops.host == unit.name and not _bar_to_drop(battle, unit, troops):
                found.append(_drop(troops.name))
        return found
