"""The Movement Phase at low altitude, and what it shares with space."""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, ClassVar

from rulesbook.battlespace.aerobattle import space
from rulesbook.battlespace.aerobattle.damage import CRITICAL_RULE, lose
from rulesbook.battlespace.aerobattle.fighter import Fighter
from rulesbook.battlespace.aerobattle.flight import (
    ALTITUDE_NAMES,
    NOE,
    TOP_SPEED,
    VERY_LOW,
    Course,
    Reach,
    altitude_cost,
    altitude_name,
    courses,
    reach,
    turned,
)
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.battlespace.operations.attempts import require
from rulesbook.core.actions import Action, Actions, Menu
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log
from rulesbook.core.hexes import DIRECTIONS, Hex
from rulesbook.core.old_rules import Instruction

MOVE_RULE = "Low Altitude Movement"


class AeroOrder(Instruction[Sky]):
    """An action of an AeroBattle, for the unit whose turn it is."""

    __slots__ = ()

    phases: ClassVar[tuple[str, ...]] = ("movement",)
    in_space: ClassVar[bool | None] = None  # None if it is the same in space and in air


def _lowest(fighter: Fighter) -> int:
    return VERY_LOW if fighter.hits("FCS radar") else NOE


def reachable(sky: Sky, fighter: Fighter) -> Reach:
    """Where a fighter can end its move, by the hexes of the map."""
    (q, r), columns, rows, thrust = fighter.hex, sky.columns, sky.rows, sky.thrust_of(fighter)
    if sky.in_space:
        near = space.reach(fighter.facing, fighter.velocity, thrust).items()
    else:
        near = reach(fighter.frame.is_conventional, fighter.facing, fighter.altitude, thrust, _lowest(fighter)).items()
    # `Sky.holds` written out, since this runs for every hex at every move.
    return {
        Hex(q + a, r + b): ends for (a, b), ends in near if 0 <= q + a < columns and 0 <= r + b + (q + a) // 2 < rows
    }


def endings(sky: Sky, fighter: Fighter) -> Iterator[tuple[Hex, int, int, Course]]:
    """`reachable`, an ending at a time. A hex's cheapest courses come first."""
    return ((place, *end) for place, ends in reachable(sky, fighter).items() for end in ends)


def flown(sky: Sky, fighter: Fighter, place: Hex, facing: int, level: int, course: Course) -> Fighter:
    """The fighter after one of its `endings`."""
    if sky.in_space:
        spent = max(course.thrust, int(fighter.evading))
        changes = {"velocity": level, "fuel_burnt": fighter.fuel_burnt + spent * sky.counts_fuel}
    else:
        spent = max(0, course.thrust + altitude_cost(fighter.altitude, level))
        changes = {"altitude": level, "thrust_used": fighter.thrust_used + spent}
    return fighter._replace(
        hex=place,
        facing=facing,
        trail=(fighter.hex, *(step for step, _ in course.flown(fighter.hex, fighter.facing))),
        spent=spent,
        is_overthrusting=spent > fighter.safe_thrust,
        **changes,  # type: ignore[arg-type]
    )


@dataclass(frozen=True, slots=True)
class FlyTo(AeroOrder):
    """By the course that takes the least thrust. `facing` and `altitude` are names, such as "north" and "low"."""

    hex: Hex
    facing: str
    altitude: str

    in_space = False

    def outcome(self, sky: Sky) -> Fighter:
        """The moving fighter as it would end up."""
        fighter = sky.active
        is_named = self.facing in DIRECTIONS and self.altitude in ALTITUDE_NAMES and isinstance(self.hex, Hex)
        require(is_named, MOVE_RULE, 'Name a hex, a facing and an altitude: FlyTo(Hex.at(4, 9), "north", "low").')
        require(sky.holds(self.hex), MOVE_RULE, f"Hex {self.hex} is off the map.")
        facing, level = DIRECTIONS.index(self.facing), ALTITUDE_NAMES.index(self.altitude) + 1
        require(level >= _lowest(fighter), "Altitude Levels", f"With its radar damaged, {fighter} cannot fly at NOE.")
        offset = turned(Hex(self.hex.q - fighter.hex.q, self.hex.r - fighter.hex.r), -fighter.facing)
        course = courses(fighter.frame.is_conventional).get((offset, (facing - fighter.facing) % 6))
        if course is None:
            raise IllegalAction(MOVE_RULE, f"No course of up to {TOP_SPEED} hexes ends there with that facing.")
        needed, has = course.thrust + altitude_cost(fighter.altitude, level), fighter.max_thrust
        require(needed <= has, MOVE_RULE, f"That takes {needed} thrust, and {fighter} has {has}.")
        return flown(sky, fighter, self.hex, facing, level, course)

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        sky.put(moved := self.outcome(sky))
        told = "{} flies to {} at velocity {}, facing {} at {} altitude, for {} thrust{}."
        strain = ", more than is safe" * moved.is_overthrusting
        log.add(MOVE_RULE, told, moved, self.hex, len(moved.trail) - 1, self.facing, self.altitude, moved.spent, strain)
        sky.done()

    def __str__(self) -> str:
        return f"Fly to {self.hex}, facing {self.facing}, {self.altitude}"


@dataclass(frozen=True, slots=True)
class FlyOn(AeroOrder):
    """The least that keeps a fighter in the air."""

    in_space = False
    is_last_resort = True

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        fighter = sky.active
        ahead, facing = fighter.hex.step(fighter.facing), DIRECTIONS[fighter.facing]
        FlyTo(ahead, facing, altitude_name(fighter.altitude)).carry_out(sky, dice, log)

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
    sky.done()


def drift(sky: Sky, dice: Dice, log: Log) -> None:
    """The move of a fighter that is Out-of-Control or has no thrust: one hex ahead, and down."""
    fighter = sky.active
    ahead = fighter.hex.step(fighter.facing)
    levels, how = (2, "tumbles") if fighter.out_of_control else (1, "glides")
    _sink(sky, fighter._replace(hex=ahead, trail=(fighter.hex, ahead)), levels, how, CRITICAL_RULE, dice, log)


@dataclass(frozen=True, slots=True)
class Stall(AeroOrder):
    """Stay in the hex and fall a level. A VTOL hovers instead, for a Thrust Point."""

    in_space = False

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        fighter = sky.active._replace(trail=(sky.active.hex,))
        if fighter.frame.is_vtol:
            sky.put(fighter._replace(spent=1, thrust_used=fighter.thrust_used + 1))
            log.add(MOVE_RULE, "{} hovers.", fighter)
            sky.done()
        else:
            _sink(sky, fighter, 1, "stalls", MOVE_RULE, dice, log)

    def __str__(self) -> str:
        return "Stall or hover"


def _can_leave(sky: Sky) -> bool:
    fighter, thrust = sky.active, sky.thrust_of(sky.active)
    farthest = fighter.velocity + thrust if sky.in_space else min(thrust, TOP_SPEED)
    return not sky.holds(fighter.hex.step(fighter.facing, farthest))


@dataclass(frozen=True, slots=True)
class BreakOff(AeroOrder):
    """Fly straight off the map, for good."""

    is_last_resort = True

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        require(_can_leave(sky), MOVE_RULE, f"{sky.active} cannot reach the edge of the map ahead of it.")
        sky.put(lose(sky.active, "breaks off", MOVE_RULE, dice, log, can_eject=False))
        sky.done()

    def __str__(self) -> str:
        return "Break off and leave"


def _wingmen(sky: Sky) -> list[str]:
    others = [sky.fighters[name] for name in sky.queue[1:]]
    return [x.name for x in others if x.side == sky.to_act and not x.is_adrift]


@dataclass(frozen=True, slots=True)
class WingmanFirst(AeroOrder):
    fighter: str

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        require(
            self.fighter in _wingmen(sky),
            MOVE_RULE,
            f"{self.fighter!r} is not a fighter of yours that has yet to move.",
        )
        queue = list(sky.queue)
        queue[queue.index(self.fighter)], queue[0] = queue[0], self.fighter
        sky.queue = tuple(queue)

    def __str__(self) -> str:
        return f"Move {self.fighter} first"


def other_choices(sky: Sky) -> list[Action]:
    """What the moving fighter may do besides fly somewhere on the map."""
    return [*[BreakOff()] * _can_leave(sky), *map(WingmanFirst, _wingmen(sky))]


class Flights(Sequence[tuple[Hex, str, Any]]):
    """The arguments of each legal move. There are a thousand or so, so they are made on demand."""

    def __init__(self, near: Reach, name_level: Callable[[int], object]) -> None:
        self._name_level = name_level
        self._near, self._starts = list(near.items()), [0, *accumulate(map(len, near.values()))]

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, index: Any) -> Any:
        group = bisect(self._starts, index) - 1
        place, ends = self._near[group]
        facing, level, _ = ends[index - self._starts[group]]
        return place, DIRECTIONS[facing], self._name_level(level)


def moves(sky: Sky) -> Sequence[Action]:
    fighter = sky.active
    near, ahead = reachable(sky, fighter), fighter.hex.step(fighter.facing)
    can_fly_on = ahead in near and fighter.altitude >= _lowest(fighter)
    plain: list[Action] = [*[FlyOn()] * can_fly_on, Stall(), *other_choices(sky)]
    if not near:
        return plain
    axes = {  # each begins with its default
        "hex": list(dict.fromkeys([ahead] * can_fly_on + list(near))),
        "facing": DIRECTIONS[fighter.facing :] + DIRECTIONS[: fighter.facing],
        "altitude": list(dict.fromkeys((altitude_name(fighter.altitude), *ALTITUDE_NAMES[_lowest(fighter) - 1 :]))),
    }
    return Actions(plain, Menu("Fly", FlyTo, axes, fighter.name, Flights(near, altitude_name)))
