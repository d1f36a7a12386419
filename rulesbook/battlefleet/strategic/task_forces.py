"""Task Forces [8.1]: forming them, setting their courses, and the menus that pick their ships."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice
from typing import Any, NamedTuple

from rulesbook.battlefleet.strategic.state import TaskForce, Voyage, War
from rulesbook.battlefleet.strategic.trips import Course, change_course, timed_trip, trip
from rulesbook.battlefleet.strategic.units import SHIP_KINDS, Group, Unit, numbers
from rulesbook.core import Action, Log, Menu, counted


def form_force(war: War, ships: Sequence[Unit], course: Course, shifted: int = 0) -> TaskForce:
    """Put ships under a marker. Markers that are left empty go, since there are no dummies [8.12, 8.14]."""
    side, moving = ships[0].side, set(numbers(ships))
    in_use = {unit.force for unit in war.units.values() if unit.number not in moving}
    war.forces = {name: force for name, force in war.forces.items() if name in in_use}
    names = (f"{side[0]}{index}" for index in count(1))
    old = ships[0].force
    name = old if old.startswith(side[0]) and old not in in_use else next(n for n in names if n not in in_use)
    war.forces[name] = TaskForce(name, side, course, shifted)
    war.put(*(ship._replace(force=name, world=course.destination, is_garrison=False) for ship in ships))
    return war.forces[name]


class Plan(NamedTuple):
    """What a transit order comes to. `timing` is for its owner only."""

    course: Course
    rule: str
    wording: str
    timing: str = ""


def plan(war: War, ships: Sequence[Unit], destination: str, burn: int = 0) -> Plan:
    """The course of ships that are together, if they are sent to `destination` now [8.45]."""
    here, turn = ships[0].world, war.turn
    if ships[0].force:
        change = change_course(war.forces[ships[0].force].course, destination, turn)
        return Plan(change.course, change.rule, f"changes course for {change}")
    if destination == here:
        return Plan(Course(here, here, turn, 1, 1), "8.62", f"swings out from {here} on a cometary orbit, for 1 turn")
    if not war.options.daily:
        voyage = trip(here, destination, turn, burn)
        wording = f"leaves {here} for {destination}: {voyage.distance:.0f} million km, {voyage.duration}"
        return Plan(Course.of(voyage, turn), "8.22", wording)
    day = max(day if arrived == turn else 0 for arrived, day in (ship.arrived for ship in ships))
    voyage = timed_trip(here, destination, turn, day, burn)
    course = Course.of(voyage, turn)
    # A withdrawal comes after this turn's arrivals, and a truce is put to its owner only in a Movement Phase.
    if not course.box and (war.phase != "allocation" or (war.in_truce and war.owners[destination] != ships[0].side)):
        course = course._replace(length=1, box=1, day=0)
    due = f"in {counted(course.box, 'turn')}" if course.box else "this turn"
    timing = f" It takes {voyage.days} days and arrives on day {course.day + 1} of its turn."
    return Plan(course, "Trips by the day", f"leaves {here} for {destination}, to arrive {due}", timing)


def launch(war: War, voyages: Sequence[Voyage], log: Log) -> None:
    """Carry out revealed orders. Ships that go the same way share a marker unless sent apart [8.11, 8.44]."""
    groups: dict[object, list[Voyage]] = {}
    for voyage in voyages:
        first = war.units[voyage.ships[0]]
        key = voyage if voyage.apart else (voyage.side, first.world, first.force, voyage.destination, voyage.burn)
        groups.setdefault(key, []).append(voyage)
    for alike in groups.values():
        side, destination, burn = alike[0].side, alike[0].destination, alike[0].burn
        ships = [war.units[number] for voyage in alike for number in voyage.ships]
        planned = plan(war, ships, destination, burn)
        force = form_force(war, [ship._replace(fuel=ship.fuel - burn) for ship in ships], planned.course, war.turn)
        source = f", split from {ships[0].force}," if ships[0].force not in ("", force.name) else ""
        log.add(planned.rule, "{}: Task Force {}{} {}.", side, force.name, source, planned.wording)
        log.add("8.12", "{} is {}.{}", force.name, Group(numbers(ships)), planned.timing, only=(side,))


def arrive(war: War, force: TaskForce, log: Log) -> None:
    del war.forces[force.name]
    war.put(*(ship._replace(force="", arrived=(war.turn, force.course.day)) for ship in war.ships_in(force.name)))
    log.add("8.31", "{}: Task Force {} arrives at {}.", force.side, force.name, force.course.destination)


def under_orders(war: War) -> set[int]:
    return {number for voyage in war.voyages for number in voyage.ships}


def in_sailing_order(war: War, ships: Sequence[Unit]) -> list[Unit]:
    """When only some are asked for: those that must leave, then those with agents aboard, then the fittest."""
    carriers = {agent.ship for agent in war.agents.values()}
    return sorted(
        ships, key=lambda s: (s.number not in war.leaving, s.number not in carriers, not s.is_fit, not s.is_armed)
    )


class Station(NamedTuple):
    """Ships that are together: in orbit at `world`, or under the marker `force`."""

    world: str
    force: str = ""

    @classmethod
    def of(cls, ship: Unit) -> "Station":
        return cls(ship.world, ship.force)

    def __str__(self) -> str:
        return f"from {self.force}, bound for {self.world}" if self.force else f"from {self.world}"


class Named(NamedTuple):
    """A ship in a menu, with what tells it from its sisters."""

    unit: Unit

    def __str__(self) -> str:
        return f"{self.unit} ({self.unit.condition})" if self.unit.condition else f"{self.unit}"


class FleetMenu(Menu):
    """How many of each kind, then the `other` axes. Counts run down from all, and never come to no ship at all."""

    __slots__ = ()

    def __init__(
        self, heading: str, make: Callable[..., Action], ships: Sequence[Unit], other: dict[str, Sequence[Any]]
    ) -> None:
        kinds = {kind: found for kind in SHIP_KINDS if (found := [s.number for s in ships if s.kind == kind])}

        def picked(*picks: Any) -> Action:
            taken = (found[: int(pick)] for found, pick in zip(kinds.values(), picks, strict=False))
            return make(tuple(sorted(number for some in taken for number in some)), *picks[len(kinds) :])

        # As text, so that the panel starts at the first value rather than at 0.
        counts = {f"{kind.lower()}s": [str(n) for n in range(len(found), -1, -1)] for kind, found in kinds.items()}
        super().__init__(heading, picked, {**counts, **other}, Station.of(ships[0]))
        self._length -= len(Menu(heading, make, other))

    def combinations(self) -> Iterator[tuple[Any, ...]]:
        return islice(super().combinations(), self._length)
