"""The special actions that take a craft onto the ground and off it again."""

from rulesbook.battlespace.battle.planet import GROUND, HOVER_THRUST
from rulesbook.battlespace.battle.state import Battle, Task, Unit
from rulesbook.battlespace.operations import landing, liftoff
from rulesbook.battlespace.operations.landing import BRAKING_RULE, LANDING_RULE, Site
from rulesbook.battlespace.operations.liftoff import LIFTOFF_RULE
from rulesbook.battlespace.operations.orders import Operation, bar_if_out_of_control
from rulesbook.core import Bar, Dice, Forecast


def landing_site(battle: Battle) -> Site:
    return Site(battle.landing_ground, battle.runway, battle.airless)


def _bar_to_approach(battle: Battle, unit: Unit) -> Bar | None:
    if not battle.gravity or unit.hex.q != GROUND or unit.velocity or unit.speed_change or unit.place != "flying":
        return Bar(LANDING_RULE, "To land, be in a Ground hex at velocity 0.")
    if battle.docked_ships(unit.name):
        return Bar(LANDING_RULE, "{} cannot land with another ship docked to it.", unit)
    return bar_if_out_of_control(LANDING_RULE, unit) or landing.bar_to_land(unit.craft)


class Land(Operation):
    def bar_for(self, battle: Battle, unit: Unit) -> Bar | None:
        return _bar_to_approach(battle, unit)

    def task(self, battle: Battle, unit: Unit, dice: Dice) -> Task:
        return Task("land", "", LANDING_RULE)

    def forecast(self, battle: Battle) -> Forecast:
        unit = battle.active
        return lambda dice: landing.landing_outcome(unit.craft, dice, landing_site(battle), unit.piloting)

    def __str__(self) -> str:
        return "Land"


class Brake(Operation):
    """Land after a braking maneuver. With `circle`, a pilot who narrowly fails it stays up instead."""

    circle: bool = False

    def bar_for(self, battle: Battle, unit: Unit) -> Bar | None:
        if bar := _bar_to_approach(battle, unit) or landing.bar_to_brake(unit.craft, landing_site(battle)):
            return bar
        if self.circle and battle.move and battle.move.budget - unit.spent < HOVER_THRUST:
            return Bar(BRAKING_RULE, "Circling takes {} thrust, and it is spent.", HOVER_THRUST)
        return None

    def task(self, battle: Battle, unit: Unit, dice: Dice) -> Task:
        return Task("brake", "", BRAKING_RULE, detail=int(self.circle))

    def forecast(self, battle: Battle) -> Forecast:
        unit, site = battle.active, landing_site(battle)
        return lambda dice: landing.landing_outcome(unit.craft, dice, site, unit.piloting, True, self.circle)

    def __str__(self) -> str:
        return "Brake, and circle if that fails" if self.circle else "Brake and land"


class LiftOff(Operation):
    def bar_for(self, battle: Battle, unit: Unit) -> Bar | None:
        if unit.place != "landed":
            return Bar(LIFTOFF_RULE, "{} is not on the ground.", unit)
        return liftoff.bar_to_lift_off(unit.craft, landing_site(battle))

    def task(self, battle: Battle, unit: Unit, dice: Dice) -> Task:
        return Task("lift off", "", LIFTOFF_RULE)

    def __str__(self) -> str:
        return "Lift off"


def approaches(battle: Battle, unit: Unit) -> list[Operation]:
    """The ways to land that are worth offering, the safest first."""
    is_short = landing_site(battle).is_worth_braking_for(unit.craft)
    return [Brake(circle=True), Brake(), Land()] if is_short else [Land()]
