"""The Movement Phase at low altitude."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Self

from rulesbook.battlespace.aerobattle import flight, movement
from rulesbook.battlespace.aerobattle.air_attacks import Eject
from rulesbook.battlespace.aerobattle.damage import CRITICAL_RULE, lose
from rulesbook.battlespace.aerobattle.fighter import Fighter
from rulesbook.battlespace.aerobattle.flight import (
    ALTITUDE_NAMES,
    HOVER,
    NOE,
    Course,
    altitude_level,
    altitude_name,
)
from rulesbook.battlespace.aerobattle.movement import MOVE_RULE, course_to
from rulesbook.battlespace.aerobattle.reach import Dials, Fan, Flights, fan_of, places
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.core import Action, Actions, Bar, Concerns, Dice, Hex, Log, Menu, Order, Where
from rulesbook.core.figures import IN_FORCE
from rulesbook.core.hexes import DIRECTIONS


class FlyTo(Order[Sky]):
    """By the course that takes the least thrust. `facing` and `altitude` are names, such as "north" and "low"."""

    hex: Where[Hex]
    facing: str
    altitude: str

    def typed(self) -> Self:
        return self if movement.is_plain(self.hex, self.facing) and type(self.altitude) is str else super().typed()

    def bar(self, sky: Sky) -> Bar | None:
        if bar := movement.ending_bar(sky, self.hex, self.facing, MOVE_RULE):
            return bar
        if self.altitude not in ALTITUDE_NAMES:
            return Bar(MOVE_RULE, "The altitudes are: {}.", ", ".join(ALTITUDE_NAMES))
        level = altitude_level(self.altitude)
        is_in_reach = course_to(sky, self.hex, DIRECTIONS.index(self.facing), level)
        return None if is_in_reach else self._why_out_of_reach(sky, level)

    def _why_out_of_reach(self, sky: Sky, level: int) -> Bar:
        fighter = sky.active
        if level < fighter.lowest_level:
            return Bar("Altitude Levels", "With its radar damaged, {} cannot fly at NOE.", fighter)
        offset = flight.turned((self.hex.q - fighter.hex.q, self.hex.r - fighter.hex.r), -fighter.facing)
        turn = (DIRECTIONS.index(self.facing) - fighter.facing) % 6
        course = fighter.handling.courses(IN_FORCE.get()).get((offset, turn))
        if course is None:
            return Bar(MOVE_RULE, "No course of up to {} hexes ends there with that facing.", flight.TOP_SPEED)
        needed = Course(*course).thrust + flight.altitude_cost(fighter.altitude, level)
        return Bar(MOVE_RULE, "That takes {} thrust, and {} has {}.", needed, fighter, sky.thrust_of(fighter))

    def outcome(self, sky: Sky) -> Fighter:
        """The moving fighter as a legal move would leave it."""
        end = self.hex, DIRECTIONS.index(self.facing), altitude_level(self.altitude)
        course = course_to(sky, *end)
        assert course
        return movement.flown(sky, sky.active, *end, course)

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        sky.put(moved := self.outcome(sky))
        told = "{} flies to {} at velocity {}, facing {} at {} altitude, for {} thrust{}."
        strain = ", more than is safe" if moved.is_overthrusting else ""
        hexes, level, spent = len(moved.trail) - 1, self.altitude, moved.spent
        shows = {"by": moved.name, "hexes": hexes, "altitude": level}
        log.add(MOVE_RULE, told, moved, self.hex, hexes, self.facing, level, spent, strain, kind="flight", shows=shows)
        sky.finish()

    def __str__(self) -> str:
        return f"Fly to {self.hex}, facing {self.facing}, {self.altitude}"


class FlyOn(Order[Sky]):
    """The least that keeps a fighter in the air."""

    is_last_resort = True

    def in_full(self, fighter: Fighter) -> FlyTo:
        return FlyTo(fighter.hex.step(fighter.facing), DIRECTIONS[fighter.facing], altitude_name(fighter.altitude))

    def bar(self, sky: Sky) -> Bar | None:
        return self.in_full(sky.active).bar(sky)

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        self.in_full(sky.active).carry_out(sky, dice, log)

    def concerns(self, sky: Sky) -> Concerns:
        return self.in_full(sky.active).concerns(sky)

    def __str__(self) -> str:
        return "Fly one hex straight on"


def _sink(sky: Sky, fighter: Fighter, levels: int, how: str, rule: str, dice: Dice, log: Log) -> None:
    altitude = fighter.altitude - levels
    if altitude < NOE:
        sky.put(lose(fighter, f"{how} into the ground", rule, dice, log))
    elif not sky.holds(fighter.hex):
        sky.put(lose(fighter, f"{how} off the map", rule, dice, log, can_eject=False))
    else:
        sky.put(fighter._replace(altitude=altitude))
        log.add(rule, "{} {} down to {} altitude, in {}.", fighter, how, altitude_name(altitude), fighter.hex)
    sky.finish()


class Stall(Order[Sky]):
    """Stay in the hex and fall a level. A VTOL hovers instead, for a Thrust Point."""

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        fighter = sky.active._replace(trail=(sky.active.hex,))
        hovers = fighter.frame.is_vtol and fighter.altitude >= fighter.lowest_level
        if hovers or fighter.evading:
            fighter = fighter._replace(spent=HOVER, thrust_used=fighter.thrust_used + HOVER)
        if hovers:
            sky.put(fighter)
            log.add(MOVE_RULE, "{} hovers.", fighter)
            sky.finish()
        else:
            _sink(sky, fighter, 1, "stalls", MOVE_RULE, dice, log)

    def __str__(self) -> str:
        return "Stall or hover"


_FLY_ON, _STALL = FlyOn(), Stall()


def _can_fly_on(sky: Sky, fighter: Fighter, fan: Fan) -> bool:
    return (0, fighter.altitude) in fan.one_ahead and sky.room_ahead(fighter) > 0


def _axes(sky: Sky) -> dict[str, Sequence[Any]]:
    """Each begins with its default."""
    fighter = sky.active
    ahead = [fighter.hex.step(fighter.facing)] if _can_fly_on(sky, fighter, fan_of(sky, fighter)) else []
    heights = altitude_name(fighter.altitude), *ALTITUDE_NAMES[fighter.lowest_level - 1 :]
    return {
        "hex": list(dict.fromkeys([*ahead, *places(sky, fighter)])),
        "facing": DIRECTIONS[fighter.facing :] + DIRECTIONS[: fighter.facing],
        "altitude": list(dict.fromkeys(heights)),
    }


class LowAltitudeMovement(movement.MovementPhase):
    name = "movement"
    rule = MOVE_RULE
    summary = (
        "Sides in turn: a Thrust Point a hex, 2 a level climbed, 2 a forced turn. "
        "In space, as in a fleet battle: change velocity, fly, and pay for each turn."
    )
    orders = (FlyOn, FlyTo, Stall, movement.Evade, movement.BreakOff, movement.WingmanFirst, Eject)
    in_space = False

    def pass_on(self, sky: Sky, dice: Dice, log: Log) -> None:
        """A fighter that is Out-of-Control or has no thrust goes one hex ahead, and down."""
        fighter = sky.active
        ahead = fighter.hex.step(fighter.facing)
        levels, how = (2, "tumbles") if fighter.out_of_control else (1, "glides")
        _sink(sky, fighter._replace(hex=ahead, trail=(fighter.hex, ahead)), levels, how, CRITICAL_RULE, dice, log)

    def offers(self, sky: Sky) -> Sequence[Action]:
        flights = Flights(sky, altitude_name)
        plain = [_STALL, *movement.other_choices(sky, flights)]
        if not flights.length:
            return plain
        menu = Menu("Fly", FlyTo, Dials(partial(_axes, sky)), sky.waiting[0], flights)
        return Actions([_FLY_ON, *plain] if _can_fly_on(sky, flights.fighter, flights.fan) else plain, menu)
