"""A whole move as one order: the ways to reach each hex, and what a rehearsal shows of one."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from rulesbook.battlespace.battle import falling, maneuvers
from rulesbook.battlespace.battle import move_orders as orders
from rulesbook.battlespace.battle.courses import Course, every_course, late_changes, path
from rulesbook.battlespace.battle.falling import FallTo
from rulesbook.battlespace.battle.movement_phase import MoveInstead
from rulesbook.battlespace.battle.planet import control_number_here
from rulesbook.battlespace.battle.state import Battle, Unit
from rulesbook.battlespace.boards.battle.scenery import arrow
from rulesbook.battlespace.rules import BATTLE
from rulesbook.core import Action, Bar, Hex, Log, Menu, Order, Total, allowed
from rulesbook.core.events import Event
from rulesbook.tabletop import Draft, Series

STEPS = (orders.Thrust, orders.Forward, orders.Turn, orders.ChangeHeading, orders.SpeedUpAfterwards, FallTo)
STANCES = (orders.Evade, orders.RollOver, orders.ChangeFormation)  # each is announced before the move
_EVERYDAY = (*STEPS, *STANCES, orders.EndMove, MoveInstead)
_WAIT = orders.SpeedUpAfterwards()

Steps = tuple[Order[Battle], ...]
Way = tuple[str, str, int, str]  # facing, course, velocity and fall, as the dials show them


def _rehearsed(battle: Battle, steps: Steps) -> tuple[Battle, Log, Bar | None]:
    after, dice = battle.copy(), orders.Sixes()
    log = Log(dice)
    for step in steps:
        if after.move is None:
            break
        if bar := step.bar(after):
            return after, log, bar
        step.carry_out(after, dice, log)
    return after, log, None


class Flight(Series[Battle]):
    """Unless its last step ends the move, the unit may then land, dock or the like."""

    end: Hex
    steps: Steps

    @property
    def orders(self) -> Sequence[Action]:
        return self.steps

    @property
    def stance(self) -> Order[Battle] | None:
        return self.steps[0] if isinstance(self.steps[0], STANCES) else None

    def bar(self, battle: Battle) -> Bar | None:
        return _rehearsed(battle, self.steps)[2]

    def __str__(self) -> str:
        return ", ".join(map(str, self.steps))


class Outlook(NamedTuple):
    """How a move ends if every roll is made. `unit` is as it then stands, whether or not it is still on the map."""

    battle: Battle
    unit: Unit
    rolls: list[tuple[str, Total]]  # what each Control Roll is for, and its number
    mishaps: list[Event]
    falls_to: Hex | None
    next_velocity: int


_ROLLED_FOR = {"Asteroids": "Asteroid", "Space/Atmosphere Interface": "Re-entry", "Dropping Troops": "Re-entry"}
_MISHAPS = ("Atmosphere", "Space/Atmosphere Interface", "Mapsheets")


def outlook(battle: Battle, steps: Steps) -> Outlook:
    name, (after, log, _), dice = battle.active.name, _rehearsed(battle, steps), orders.Sixes()
    is_open = after.move is not None
    if is_open:
        maneuvers.finish_move(after, dice, log)
    unit = after.units.get(name) or next(gone.unit for gone in after.departures if gone.unit.name == name)
    below, velocity = None, unit.velocity + unit.speed_change
    if battle.gravity and name in after.units and unit.place == "flying" and not is_open:
        below, later = falling.fall_of(after, unit), after.copy()
        falling.drag_and_fall(later, name, unit.is_overthrusting, dice, log)
        velocity = later.units.get(name, unit).velocity
    rolled = [event for event in log.events if event.rule in _ROLLED_FOR]
    rolls = [(_ROLLED_FOR[event.rule], part) for event in rolled for part in event.parts if isinstance(part, Total)]
    causes = ["Damaged bridge"] * unit.control_rolls
    causes += ["Overthrust"] * (battle.options.overthrust_rolls and unit.is_overthrusting)
    rolls += [(cause, control_number_here(after, unit, unit.is_overthrusting)) for cause in causes]
    mishaps = [
        event for event in log.events if event.kind == "wreck" or (event.rule in _MISHAPS and not event.modifiers)
    ]
    return Outlook(after, unit, rolls, mishaps, below, velocity)


class Helm:
    """The choices of the unit that is moving."""

    def __init__(self, battle: Battle) -> None:
        self.battle, (self.unit, self.move) = battle, maneuvers.moving(battle)
        self._drafts: dict[tuple[Hex, Order[Battle] | None], Draft] = {}

    @cached_property
    def courses(self) -> dict[Hex, list[Course]]:
        return every_course(self.battle)

    @cached_property
    def least_thrust(self) -> dict[Hex, int]:
        """For each hex of the map that it can reach."""
        holds = self.battle.holds
        return {place: min([c.spent for c in found]) for place, found in self.courses.items() if holds(place)}

    def _merit(self, course: Course) -> tuple[int, int, float]:
        """Clear of asteroids, then cheap, then with the nose towards an enemy."""
        battle, unit = self.battle, self.unit
        rocks = sum(place in battle.asteroids for place in path(unit.hex, course)) if battle.asteroids else 0
        foe = min((enemy.hex for enemy in battle.enemies(unit.side)), key=course.hex.distance, default=course.hex)
        return rocks, course.spent, abs((course.hex.bearing(foe, course.facing) + 180) % 360 - 180)

    def _endings(self, place: Hex) -> Iterator[tuple[Course, int, int]]:
        """Courses, each with a last change of velocity and its cost."""
        best: dict[tuple[int, int, int], Course] = {}
        for course in sorted(self.courses[place], key=self._merit):
            best.setdefault((course.facing, course.heading, course.velocity), course)
        for course in best.values():
            yield course, 0, 0
            for change, cost in late_changes(self.battle, course):
                yield course, change, cost
            if not course.velocity and course.spent < self.move.budget and not course.steps.strip("LR"):
                yield from [(course, 1, 1)] * len(allowed(self.battle, [_WAIT]))

    def _falls(self, course: Course, change: int) -> Sequence[str]:
        """The sides that it may choose between, its present choice first."""
        unit = self.unit.but(hex=course.hex, velocity=course.velocity, speed_change=self.unit.speed_change + change)
        if not (self.move.budget and falling.fall_of(self.battle, unit)):
            return ("",)
        return ("left", "right") if falling.other_side(unit) == "right" else ("right", "left")

    def _flight(self, stance: Order[Battle] | None, course: Course, change: int, fall: str) -> Flight:
        is_waiting = change and not course.velocity and not self.move.is_halted
        route = " ".join(filter(None, (course.route, f"{change:+}" if change and not is_waiting else "")))
        other = falling.other_side(self.unit)
        wanted = stance, route and orders.Fly(route), is_waiting and _WAIT, fall == other and FallTo(other)
        steps = tuple(step for step in wanted if isinstance(step, Order))
        return Flight(course.hex, steps if route and self._has_more_to_do(steps) else (*steps, orders.END_MOVE))

    def _has_more_to_do(self, steps: Steps) -> bool:
        after = _rehearsed(self.battle, steps)[0]
        if after.move is None or not after.holds(after.active.hex):
            return False
        return not all(isinstance(order, _EVERYDAY) for order in BATTLE.step(after).offers(after))

    def draft(self, place: Hex, stance: Order[Battle] | None = None) -> Draft:
        """The cheapest move to a hex of its `courses`, with a dial for each way in which it could end otherwise."""
        if (place, stance) not in self._drafts:
            battle, ways = self.battle, dict[Way, tuple[Course, int, str]]()
            merits = {course: self._merit(course) for course in self.courses[place]}
            ranked = sorted(self._endings(place), key=lambda it: (merits[it[0]][0], it[0].spent + it[2]))
            for course, change, _ in ranked:
                velocity = course.velocity + self.unit.speed_change + change
                for fall in self._falls(course, change):
                    way = arrow(battle, course.facing), arrow(battle, course.heading), velocity, fall
                    ways.setdefault(way, (course, change, fall))
            first = -1 if battle.gravity else -2  # so that the arrows sweep from left to right
            arrows, speeds = (
                [arrow(battle, way % 6) for way in range(first, first + 6)],
                sorted({way[2] for way in ways}),
            )
            axes: dict[str, Sequence[object]]
            axes = {"facing": arrows, "course": arrows, "velocity": speeds, "falls": ("", "left", "right")}
            menu = Menu("Fly", lambda *way: self._flight(stance, *ways[way]), axes, only=list(ways))
            self._drafts[place, stance] = Draft.of(menu)
        return self._drafts[place, stance]

    def like(self, course: Course, stance: Order[Battle] | None = None) -> Draft:
        """The move that ends as `course` does, as nearly as can be."""
        facing, heading = (arrow(self.battle, way) for way in (course.facing, course.heading))
        draft = self.draft(course.hex, stance)
        assert draft.menu
        wanted = facing, heading, course.velocity + self.unit.speed_change
        return Draft.of(draft.menu, *next((way for way in draft.menu.combinations() if way[:3] == wanted), ()))

    def meeting(self, other: Unit) -> Draft:
        """To another unit's hex. One that might dock with it or board it takes its heading and velocity too."""
        if other.side == self.unit.side or self.unit.boarders:
            matched = (it for it in self.courses[other.hex] if it.velocity == other.velocity)
            if course := next((it for it in matched if it.heading == other.heading), None):
                return self.like(course)
        return self.draft(other.hex)

    def bar_to_reach(self, place: Hex) -> Bar:
        """Why a hex is not among its `courses`."""
        unit, left = self.unit, maneuvers.hexes_left(self.unit, self.move)
        if unit.velocity and not left:
            return Bar(maneuvers.RULE, "{} has flown all its hexes.", unit)
        told = "At velocity {}, with {} thrust, it cannot end in that hex."
        spare = self.move.budget - unit.spent
        return maneuvers.bar_to_spend(unit, self.move, 1) or Bar(maneuvers.RULE, told, unit.velocity, spare)

    @property
    def coasts_to(self) -> Hex:
        return self.unit.hex.step(self.unit.heading, maneuvers.hexes_left(self.unit, self.move))
