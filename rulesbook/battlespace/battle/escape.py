"""Abandoning ship [Emergency Exit Systems]."""

from collections.abc import Sequence
from math import ceil
from typing import Literal

from rulesbook.battlespace.battle.sections import Section
from rulesbook.battlespace.battle.state import Battle, Unit
from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.craft.design import MAX_NAME, Design
from rulesbook.core import Action, Bar, Dice, Log, Order, Who, allowed
from rulesbook.core.errors import whole_number

RULE = "Emergency Exit Systems"
PER_COUNTER = 10
POD_THRUST, POD_FUEL = 4, 9
TONS = 7


def escape_flight(kind: Literal["escape pod", "lifeboat"], count: int) -> Design:
    """One counter of up to ten. It has a point of armor for every five, or part of five."""
    armor = ceil(whole_number("The number in a flight", count, 1, PER_COUNTER) / 5)
    thrust, fuel = (POD_THRUST, POD_FUEL) if kind == "escape pod" else (0, 0)
    return Design(f"{kind.capitalize()}s", kind, TONS, (armor,), thrust, thrust, strength=count, fuel=fuel)


class AbandonShip(Order[Battle]):
    unit: Who[str]

    heading = "Abandon ship"

    def bar(self, battle: Battle) -> Bar | None:
        ship = battle.units.get(self.unit)
        if not battle.options.lifeboats:
            return Bar(RULE, "This battle is played without lifeboats.")
        if not ship or ship.side != battle.side or ship.abandoned or ship.name in battle.abandoning:
            return Bar(RULE, "Name a ship of yours that still has its crew.")
        can_launch = ship.place in ("flying", "docked") and any(ship.craft.escape_craft) and not ship.boats_gone
        return None if can_launch else Bar(RULE, "{} has no boats that it can launch.", ship)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.abandoning += (self.unit,)
        log.add(RULE, "The crew of {} is ordered to the boats.", self.unit)

    def __str__(self) -> str:
        return f"Abandon {self.unit}"


def _launch(battle: Battle, ship: Unit, kind: Literal["escape pod", "lifeboat"], count: int) -> None:
    for launched in range(0, count, PER_COUNTER):
        design = escape_flight(kind, min(PER_COUNTER, count - launched))
        names = (f"{ship.name[: MAX_NAME - 16]} {kind}s {number}" for number in range(1, 10_000))
        name = next(name for name in names if name not in battle.units)
        course = ship.hex, ship.heading, ship.facing, ship.velocity, ship.came_from
        battle.put(Unit(name, ship.side, Craft.new(design, name), *course))


class Lifeboats(Section):
    end_orders = (AbandonShip,)

    def before_movement(self, battle: Battle, dice: Dice, log: Log) -> None:
        for name in battle.abandoning:
            ship = battle.units[name]
            pods, boats = ship.craft.escape_craft
            battle.put(ship.but(abandoned=True, boats_gone=True, defenders=0.0, boarders=0.0))
            _launch(battle, ship, "escape pod", pods)
            _launch(battle, ship, "lifeboat", boats)
            log.add(RULE, "{} launches {} escape pods and {} lifeboats.", name, pods, boats)
        battle.abandoning = ()

    def may_decide(self, battle: Battle) -> bool:
        return battle.options.lifeboats

    def decisions(self, battle: Battle) -> Sequence[Action]:
        """Only a ship in danger is asked, which spares everyone a click a turn."""
        boarded = [boarding.target for boarding in battle.boardings]
        ships = [u for u in battle.units.values() if u.craft.marked or u.out_of_control or u.name in boarded]
        return allowed(battle, [AbandonShip(ship.name) for ship in ships])
