"""The Movement Phase in space, where a fighter keeps its velocity [AeroBattle in Space]."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Self

from rulesbook.battlespace.aerobattle import movement
from rulesbook.battlespace.aerobattle.air_attacks import EJECT, Eject
from rulesbook.battlespace.aerobattle.damage import CRITICAL_RULE, lose
from rulesbook.battlespace.aerobattle.fighter import Fighter
from rulesbook.battlespace.aerobattle.flight import Course
from rulesbook.battlespace.aerobattle.movement import course_to, flown
from rulesbook.battlespace.aerobattle.reach import Dials, Flights, places
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.battlespace.battle.maneuvers import RULE
from rulesbook.core import Actions, Bar, Concerns, Dice, Hex, Log, Menu, Order, Where
from rulesbook.core.hexes import DIRECTIONS

SPACE_RULE = "AeroBattle in Space"


class Burn(Order[Sky]):
    """By the course that takes the least thrust. `velocity` is what the fighter carries into the next turn."""

    hex: Where[Hex]
    facing: str
    velocity: int

    def typed(self) -> Self:
        return self if movement.is_plain(self.hex, self.facing) and type(self.velocity) is int else super().typed()

    def bar(self, sky: Sky) -> Bar | None:
        if bar := movement.ending_bar(sky, self.hex, self.facing, RULE):
            return bar
        facing, fighter = DIRECTIONS.index(self.facing), sky.active
        if course_to(sky, self.hex, facing, self.velocity):
            return None
        speeds = [
            speed for turn, speed in places(sky, fighter).get(self.hex, ()) if (fighter.facing + turn) % 6 == facing
        ]
        limit = f"only at velocity {min(speeds)} to {max(speeds)}" if speeds else "at no velocity"
        return Bar(RULE, "With {} thrust, {} can end there facing so {}.", sky.thrust_of(fighter), fighter, limit)

    def outcome(self, sky: Sky) -> Fighter:
        """The moving fighter as a legal move would leave it."""
        end = self.hex, DIRECTIONS.index(self.facing), self.velocity
        course = course_to(sky, *end)
        assert course
        return flown(sky, sky.active, *end, course)

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        sky.put(moved := self.outcome(sky))
        told = "{} flies {} to {}, facing {}, and ends at velocity {}, for {} thrust{}."
        strain = ", more than is safe" if moved.is_overthrusting else ""
        hexes, speed, spent = len(moved.trail) - 1, self.velocity, moved.spent
        shows = {"by": moved.name, "hexes": hexes, "velocity": speed}
        log.add(RULE, told, moved, hexes, self.hex, self.facing, speed, spent, strain, kind="burn", shows=shows)
        sky.finish()

    def __str__(self) -> str:
        return f"Burn to {self.hex}, facing {self.facing}, velocity {self.velocity}"


class Coast(Order[Sky]):
    """Straight on, even off the map. This is also the move of a fighter that is adrift."""

    is_last_resort = True

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        fighter = sky.active
        facing, velocity = fighter.facing, fighter.velocity
        moved = flown(sky, fighter, fighter.hex.step(facing, velocity), facing, velocity, Course(0, (0,) * velocity))
        how, rule = ("drifts", CRITICAL_RULE) if fighter.is_adrift else ("coasts", RULE)
        if sky.holds(moved.hex):
            log.add(rule, "{} {} {} to {}.", moved, how, velocity, moved.hex)
        else:
            moved = lose(moved, f"{how} off the map", SPACE_RULE, dice, log, can_eject=False)
        sky.put(moved)
        sky.finish()

    def concerns(self, sky: Sky) -> Concerns:
        return Concerns(sky.in_hand, place=sky.active.hex.step(sky.active.facing, sky.active.velocity))

    def __str__(self) -> str:
        return "Coast"


_COAST = Coast()


def _axes(sky: Sky) -> dict[str, Sequence[Any]]:
    """Each begins with its default."""
    fighter = sky.active
    near, ahead = places(sky, fighter), fighter.hex.step(fighter.facing, fighter.velocity)
    place = ahead if ahead in near else min(near, key=lambda place: next(iter(near[place].values()))[0])
    turn, velocity = next(iter(near[place]))
    facing, thrust = (fighter.facing + turn) % 6, sky.thrust_of(fighter)
    speeds = range(max(0, fighter.velocity - thrust), fighter.velocity + thrust + 1)
    return {
        "hex": list(dict.fromkeys([place, *near])),
        "facing": DIRECTIONS[facing:] + DIRECTIONS[:facing],
        "velocity": list(dict.fromkeys([velocity, *speeds])),
    }


class SpaceMovement(movement.MovementPhase):
    name = "movement in space"
    rule = SPACE_RULE
    orders = (Coast, Burn, movement.Evade, movement.BreakOff, movement.WingmanFirst, Eject)
    in_space = True

    def pass_on(self, sky: Sky, dice: Dice, log: Log) -> None:
        Coast().carry_out(sky, dice, log)

    def offers(self, sky: Sky) -> Actions:
        flights = Flights(sky, int)
        plain = [_COAST, *movement.other_choices(sky, flights), EJECT]
        if not flights.length:
            return Actions(plain)
        return Actions(plain, Menu("Burn", Burn, Dials(partial(_axes, sky)), sky.waiting[0], flights))
