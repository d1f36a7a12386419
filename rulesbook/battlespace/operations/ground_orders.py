"""The special actions that take a craft onto the ground and off it again."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from rulesbook.battlespace.battle.planet import GROUND, HOVER_THRUST
from rulesbook.battlespace.battle.state import Battle, Task, Unit
from rulesbook.battlespace.operations import landing, liftoff
from rulesbook.battlespace.operations.attempts import require
from rulesbook.battlespace.operations.landing import BRAKING_RULE, LANDING_RULE, Site
from rulesbook.battlespace.operations.liftoff import LIFTOFF_RULE
from rulesbook.battlespace.operations.orders import Operation, require_control
from rulesbook.core.dice import Dice


def landing_site(battle: Battle) -> Site:
    return Site(battle.landing_ground, battle.runway, battle.airless)


def _check_approach(battle: Battle, unit: Unit) -> None:
    is_low = battle.gravity and unit.hex.q == GROUND and not unit.velocity and not unit.speed_change
    require(is_low and unit.place == "flying", LANDING_RULE, "To land, be in a Ground hex at velocity 0.")
    require_control(LANDING_RULE, unit)
    landing.check_can_land(unit.craft)
    require(not battle.docked_ships(unit.name), LANDING_RULE, f"{unit} cannot land with another ship docked to it.")


@dataclass(frozen=True, slots=True)
class Land(Operation):
    def plan(self, battle: Battle, unit: Unit) -> Task:
        _check_approach(battle, unit)
        return Task("land", "", LANDING_RULE)

    def forecast(self, battle: Battle) -> Callable[[Dice], Hashable]:
        unit = battle.active
        return lambda dice: landing.landing_outcome(unit.craft, dice, landing_site(battle), unit.piloting)

    def __str__(self) -> str:
        return "Land"


@dataclass(frozen=True, slots=True)
class Brake(Operation):
    """Land after a braking maneuver. With `circle`, a pilot who narrowly fails it stays up instead."""

    circle: bool = False

    def plan(self, battle: Battle, unit: Unit) -> Task:
        _check_approach(battle, unit)
        landing.check_can_brake(unit.craft, landing_site(battle))
        can_circle = battle.move is not None and battle.move.budget - unit.spent >= HOVER_THRUST
        require(can_circle or not self.circle, BRAKING_RULE, f"Circling takes {HOVER_THRUST} thrust, and it is spent.")
        return Task("brake", "", BRAKING_RULE, detail=int(bool(self.circle)))

    def forecast(self, battle: Battle) -> Callable[[Dice], Hashable]:
        unit, site = battle.active, landing_site(battle)
        return lambda dice: landing.landing_outcome(unit.craft, dice, site, unit.piloting, True, self.circle)

    def __str__(self) -> str:
        return "Brake, and circle if that fails" if self.circle else "Brake and land"


@dataclass(frozen=True, slots=True)
class LiftOff(Operation):
    def plan(self, battle: Battle, unit: Unit) -> Task:
        require(unit.place == "landed", LIFTOFF_RULE, f"{unit} is not on the ground.")
        liftoff.check_can_lift_off(unit.craft, landing_site(battle))
        return Task("lift off", "", LIFTOFF_RULE)

    def __str__(self) -> str:
        return "Lift off"


def approaches(battle: Battle, unit: Unit) -> list[Operation]:
    """The ways to land that are worth offering, the safest first."""
    is_short = landing_site(battle).is_worth_braking_for(unit.craft)
    return [Brake(circle=True), Brake(), Land()] if is_short else [Land()]
