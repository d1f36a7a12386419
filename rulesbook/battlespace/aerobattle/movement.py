"""What moving is like both at low altitude and in space."""

from functools import lru_cache

from rulesbook.battlespace.aerobattle.damage import lose
from rulesbook.battlespace.aerobattle.fighter import Fighter
from rulesbook.battlespace.aerobattle.flight import TOP_SPEED, Course, altitude_cost, altitude_name
from rulesbook.battlespace.aerobattle.reach import Flights, fan_of, places
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.battlespace.battle.initiative import in_turn
from rulesbook.core import Action, Bar, Dice, Hex, Log, Order, Step, Who
from rulesbook.core.hexes import DIRECTIONS
from rulesbook.core.plain_data import maker

MOVE_RULE = "Low Altitude Movement"
_course = maker(Course)

Reach = dict[Hex, list[tuple[int, int, Course]]]
"""By hex, each way to end a move there: the facing, the altitude level or (in space) the velocity, and the course."""


def course_to(sky: Sky, place: Hex, facing: int, level: int) -> Course | None:
    """How the moving fighter can end in a hex with this facing, and this altitude level or (in space) velocity."""
    fighter = sky.active
    ways = fan_of(sky, fighter).ways((place[0] - fighter.hex[0], place[1] - fighter.hex[1]))
    found = ways.get(((facing - fighter.facing) % 6, level))
    return _course(found) if found else None


def is_plain(place: object, facing: object) -> bool:
    """Whether an ending is plainly of the right types. Few moves are offered twice, so the full check is costly."""
    return type(place) is Hex and type(place[0]) is type(place[1]) is int and type(facing) is str


def ending_bar(sky: Sky, place: Hex, facing: str, rule: str) -> Bar | None:
    if facing not in DIRECTIONS:
        return Bar(rule, "The facings are: {}.", ", ".join(DIRECTIONS))
    return None if sky.holds(place) else Bar(rule, "Hex {} is off the map.", place)


def reachable(sky: Sky, fighter: Fighter) -> Reach:
    """Where a fighter can end its move, by the hexes of the map."""
    return {
        place: [((fighter.facing + turn) % 6, level, _course(course)) for (turn, level), course in ways.items()]
        for place, ways in places(sky, fighter).items()
    }


def _fuel_paid(sky: Sky, fighter: Fighter, spent: int) -> tuple[int, int]:
    """A fighter's `thrust_used` and `fuel_burnt` once it has paid for so much thrust."""
    if sky.in_space:
        return fighter.thrust_used, fighter.fuel_burnt + (spent if sky.counts_fuel else 0)
    return fighter.thrust_used + spent, fighter.fuel_burnt


def thrust_for(sky: Sky, fighter: Fighter, level: int, course: Course) -> int:
    """What a move costs that ends at this altitude level or velocity."""
    thrust = course.thrust + (0 if sky.in_space else altitude_cost(fighter.altitude, level))
    return thrust if thrust > 0 else int(fighter.evading)


def flown(sky: Sky, fighter: Fighter, place: Hex, facing: int, level: int, course: Course) -> Fighter:
    """The fighter after a move that it has the thrust for."""
    spent = thrust_for(sky, fighter, level, course)
    used, burnt = _fuel_paid(sky, fighter, spent)
    return fighter.but(
        hex=place,
        facing=facing,
        altitude=fighter.altitude if sky.in_space else level,
        velocity=level if sky.in_space else fighter.velocity,
        trail=course.trail(fighter.hex, fighter.facing),
        spent=spent,
        is_overthrusting=spent > fighter.safe_thrust,
        thrust_used=used,
        fuel_burnt=burnt,
    )


def _can_reach_edge(sky: Sky, fighter: Fighter, thrust: int) -> bool:
    return (fighter.velocity + thrust if sky.in_space else min(thrust, TOP_SPEED)) > sky.room_ahead(fighter)


class BreakOff(Order[Sky]):
    """Fly straight off the map, for good."""

    is_last_resort = True

    def bar(self, sky: Sky) -> Bar | None:
        if not _can_reach_edge(sky, sky.active, sky.thrust_of(sky.active)):
            return Bar(MOVE_RULE, "{} cannot reach the edge of the map ahead of it.", sky.active)
        return None

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        fighter = sky.active
        hexes = sky.room_ahead(fighter) + 1
        spent = max(int(fighter.evading), hexes - fighter.velocity)
        used, burnt = _fuel_paid(sky, fighter, spent)
        fighter = fighter._replace(spent=spent, thrust_used=used, fuel_burnt=burnt)
        sky.put(lose(fighter, "breaks off", MOVE_RULE, dice, log, can_eject=False))
        sky.finish()

    def __str__(self) -> str:
        return "Break off and leave"


class Evade(Order[Sky]):
    """Before moving. If the move spends no other thrust, this takes one point [Evade]."""

    def bar(self, sky: Sky) -> Bar | None:
        return Bar("Evade", "{} is already evading.", sky.active) if sky.active.evading else None

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        sky.put(sky.active._replace(evading=True))
        log.add("Evade", "{} evades.", sky.active)

    def __str__(self) -> str:
        return "Evade"


def _wingmen(sky: Sky) -> list[str]:
    moving, *others = map(sky.fighters.__getitem__, sky.waiting)
    return [other.name for other in others if other.side == moving.side and not other.is_adrift]


class WingmanFirst(Order[Sky]):
    fighter: Who[str]

    def bar(self, sky: Sky) -> Bar | None:
        if sky.active.evading:
            return Bar(MOVE_RULE, "{} has begun its move.", sky.active)
        if self.fighter not in _wingmen(sky):
            return Bar(MOVE_RULE, "{!r} is not a fighter of yours that has yet to move.", self.fighter)
        return None

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        sky.give_way_to(self.fighter)

    def __str__(self) -> str:
        return f"Move {self.fighter} first"


_EVADE, _BREAK_OFF, _wingman_first = Evade(), BreakOff(), lru_cache(maxsize=256)(WingmanFirst)


def other_choices(sky: Sky, flights: Flights) -> list[Action]:
    """What the moving fighter may do besides its `flights`."""
    fighter = flights.fighter
    leaving: list[Action] = [_BREAK_OFF] if _can_reach_edge(sky, fighter, flights.fan.thrust) else []
    return leaving if fighter.evading else [_EVADE, *leaving, *map(_wingman_first, _wingmen(sky))]


class MovementPhase(Step[Sky]):
    """There is one for low altitude and one for space. A battle passes over the one that is not its own."""

    title = "Movement Phase"
    in_space: bool

    def begin(self, sky: Sky, dice: Dice, log: Log) -> None:
        if sky.in_space == self.in_space:
            flying = sky.flying
            adrift = [fighter.name for fighter in flying if fighter.is_adrift]
            sky.waiting = (*in_turn(sky.order, [x for x in flying if x.name not in adrift]), *adrift)

    def asks(self, sky: Sky) -> bool:
        return not sky.active.is_adrift

    def prompt(self, sky: Sky) -> str:
        fighter = sky.active
        at = f"velocity {fighter.velocity}" if sky.in_space else f"{altitude_name(fighter.altitude)} altitude"
        return f"Move {fighter}, at {at}, with {fighter.safe_thrust} safe thrust and {sky.thrust_of(fighter)} at most."
