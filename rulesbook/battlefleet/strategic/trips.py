"""How long a trip takes [8.2], and a change of course [8.5]."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache
from itertools import count
from math import dist
from typing import NamedTuple

from rulesbook.battlefleet.strategic.physics import TURN_DAYS, boost, reach
from rulesbook.battlefleet.strategic.worlds import MAX_TURN, Point, known_world, planetary_position
from rulesbook.core import Cell, counted, load_table
from rulesbook.core.errors import BadInput, whole_number
from rulesbook.core.figures import IN_FORCE, Figures
from rulesbook.core.plain_data import maker

MEASURE = load_table("battlefleet", "time-distance")
LONGEST_TRIP = 3  # [8.22]
LAST_DAY = int(TURN_DAYS) - 1  # of a turn, counting from 0
_HAIR = 1e-6  # a kilometre: what lies that near to a mark or a line is on it, whatever the rounding


@lru_cache(maxsize=4096)
def _position(world: str, turn: float, figures: Figures) -> Point:
    return planetary_position(world, turn)


def month_mark(months: int, burn: int = 0) -> float:
    """A mark on the Time/Distance Measure [8.21]. Burn Points, by the optional rule, push it out."""
    return float(MEASURE.cell(months).value) + boost(burn) * months * TURN_DAYS


@lru_cache(maxsize=64)
def _marks(burn: int, figures: Figures) -> tuple[float, float]:
    return month_mark(1, burn) + _HAIR, month_mark(2, burn) + _HAIR


def turns_for(distance: float, burn: int = 0) -> int:
    """What the Measure reads for a fixed distance [8.22]."""
    boost(burn)
    return _turns_for(distance, _marks(burn, IN_FORCE.get()))


def _turns_for(distance: float, marks: tuple[float, float]) -> int:
    return 1 if distance <= marks[0] else 2 if distance <= marks[1] else LONGEST_TRIP


class Trip(NamedTuple):
    """From `start` to `end`, where the destination will be. Only a trip timed by the day has `days` and `day`."""

    origin: str
    destination: str
    turns: int
    start: Point
    end: Point
    days: int = 0
    day: int = 0  # of the turn of arrival

    @property
    def distance(self) -> float:
        return dist(self.start, self.end)

    @property
    def duration(self) -> str:
        turns = counted(self.turns, "turn") if self.turns else "this turn"
        return f"{self.days} days ({turns})" if self.days else turns

    def __repr__(self) -> str:
        return f"{self.origin} to {self.destination}: {self.distance:.0f} million km, {self.duration}"


class Reading(NamedTuple):
    """The Measure, laid from `start` to where the destination will be after so many `turns` [8.24]."""

    turns: int
    start: Point
    end: Point
    burn: int

    @property
    def reads(self) -> int:
        return turns_for(dist(self.start, self.end), self.burn)

    @property
    def cells(self) -> tuple[Cell, ...]:
        return (MEASURE.cell(min(2, self.turns)),)

    def __str__(self) -> str:
        months = min(2, self.turns)
        mark = f"the {months}-month mark of {month_mark(months, self.burn):.1f}"
        verdict = f"beyond {mark}" if self.reads > months else f"within {mark}"
        if self.turns == LONGEST_TRIP:
            verdict = f"and no trip takes more than {LONGEST_TRIP} turns"
        return f"in {counted(self.turns, 'turn')} it will be {dist(self.start, self.end):.1f} million km off, {verdict}"


_trip, _point = maker(Trip), maker(Point)


def _aim(start: Point, destination: str, turn: int, burn: int, figures: Figures) -> tuple[int, Point]:
    """A turn further ahead each time, until the ships can be there."""
    turns, marks = 1, _marks(burn, figures)
    while _turns_for(dist(start, end := _position(destination, turn + turns, figures)), marks) > turns:
        turns += 1
    return turns, end


def readings(start: Point, destination: str, turn: int, burn: int = 0) -> Iterator[Reading]:
    """Each try that it takes to find the length of a trip."""
    figures = IN_FORCE.get()
    last, _ = _aim(start, destination, turn, burn, figures)
    for turns in range(1, last + 1):
        yield Reading(turns, start, _position(destination, turn + turns, figures), burn)


def _lead(origin: str, left: float, destination: str, turn: int, burn: int, figures: Figures) -> Trip:
    start = _position(origin, left, figures)
    turns, end = _aim(start, destination, turn, burn, figures)
    return _trip((origin, destination, turns, start, end, 0, 0))


def _check(origin: str, destination: str, turn: int, burn: int) -> None:
    whole_number("The turn", turn, 1, MAX_TURN)
    boost(burn)
    if known_world(origin) == known_world(destination):
        raise BadInput("A trip needs two different worlds. To leave and come back, use a cometary orbit [8.6].")


def trip(origin: str, destination: str, turn: int = 1, burn: int = 0) -> Trip:
    """The fewest turns that reach the place where the destination will then be [8.22, 8.24]."""
    _check(origin, destination, turn, burn)
    return _lead(origin, turn, destination, turn, burn, IN_FORCE.get())


@lru_cache(maxsize=8192)
def _timed(origin: str, destination: str, turn: int, day: int, burn: int, figures: Figures) -> Trip:
    start = planetary_position(origin, turn + day / TURN_DAYS)
    ends = ((days, planetary_position(destination, turn + (day + days) / TURN_DAYS)) for days in count(1))
    days, end = next((days, end) for days, end in ends if dist(start, end) <= reach(days, burn).value)
    turns, rest = divmod(day + days, TURN_DAYS)
    if int(rest) > LAST_DAY:  # the odd fraction of a day belongs to the next turn
        turns, rest = turns + 1, 0
    return Trip(origin, destination, int(turns), start, end, days, int(rest))


def timed_trip(origin: str, destination: str, turn: int = 1, day: int = 0, burn: int = 0) -> Trip:
    """A trip timed by the day, from `day` of `turn`. It may end in the turn in which it began."""
    _check(origin, destination, turn, burn)
    return _timed(origin, destination, turn, whole_number("The day", day, 0, LAST_DAY), burn, IN_FORCE.get())


class Course(NamedTuple):
    """A Task Force in transit [8.26]. It was last in orbit at `origin` on turn `left` [8.23]."""

    origin: str
    destination: str
    left: int
    length: int  # of its Line of Travel, in turns
    box: int
    is_direct: bool = True
    day: int = 0  # of its arrival, when trips are timed by the day

    @classmethod
    def of(cls, voyage: Trip, turn: int) -> Course:
        return cls(voyage.origin, voyage.destination, turn, voyage.turns, voyage.turns, day=voyage.day)

    def after(self, turns: int = 1) -> Course:
        """That many boxes closer [8.31]."""
        origin, destination, left, length, box, is_direct, day = self
        box -= whole_number("The turns", turns, 0, box)
        return _course((origin, destination, left, length, box, is_direct, day))

    @property
    def flown(self) -> int:
        return max(1, self.length - self.box)

    @property
    def fraction(self) -> Fraction:
        """How far along its Line of Travel it is [8.52]."""
        return Fraction(self.flown, self.flown + self.box)

    @property
    def progress(self) -> str:
        return f"it is in Box {self.box}, with {self.flown} of its {self.flown + self.box} turns flown: {self.fraction}"

    def line(self, turn: int) -> tuple[Point, Point]:
        """The Line of Travel [8.51]."""
        figures = IN_FORCE.get()
        return _position(self.origin, self.left, figures), _position(self.destination, turn + self.box, figures)

    def approximate_position(self, turn: int) -> Point:
        """Its place on the Line of Travel [8.52]."""
        return self.along(*self.line(turn), turn)

    def along(self, start: Point, end: Point, turn: int) -> Point:
        flown, (x, y) = self.flown, start
        part = flown / (flown + self.box) if turn > self.left else 0
        return _point((x + part * (end.x - x), y + part * (end.y - y)))


_course = maker(Course)


class Change(NamedTuple):
    """A change of course. `measured` runs from the old Origin Point; `course` is the result."""

    course: Course
    measured: Trip
    rule: str
    reason: str

    def __repr__(self) -> str:
        return f"{self.course.destination} in {counted(self.course.box, 'turn')}: {self.reason}"


_change = maker(Change)


@cache
def _past_the_line(turns: int, is_above: bool) -> tuple[int, str]:
    """The box for a world that is `turns` from the Origin Point, and why [8.54]."""
    side = "less 1 for lying above" if is_above else "plus 1 for lying below"
    floor = ", but never under 1" if is_above and turns == 1 else ""
    return max(1, turns + (-1 if is_above else 1)), f"{turns} from the Origin Point, {side} the Transit Line{floor}"


def change_course(course: Course, destination: str, turn: int) -> Change:
    """Turn a Task Force in transit towards another world [8.53-8.56]."""
    origin, bound_for, left, _, box, is_direct, _ = course
    whole_number("The turn", turn, left + 1, MAX_TURN)
    if known_world(destination) == bound_for or not box:
        raise BadInput(f"That Task Force is {'already bound for' if box else 'at'} {bound_for}.")
    measured = _lead(origin, left, destination, turn, 0, IN_FORCE.get())
    if destination == origin and is_direct:
        away = max(course.flown, turn - left)  # a truce may have kept it waiting in Box 1 [13.12]
        rule, box, reason = "8.56", 2 + min(away, 2), f"it turns back after {counted(away, 'turn')} under way"
    else:
        start, end = course.line(turn)
        here, there = course.along(start, end, turn), measured.end
        ahead = (there.x - here.x) * (end.x - start.x) + (there.y - here.y) * (end.y - start.y)
        rule, (box, reason) = "8.54", _past_the_line(measured.turns, ahead > _HAIR * dist(start, end))  # [8.53]
    return _change((_course((origin, destination, left, measured.turns, box, False, 0)), measured, rule, reason))
