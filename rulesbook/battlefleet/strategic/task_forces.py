"""Task Forces [8.1]: forming them, setting their courses, and the menus that pick their ships."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, filterfalse, islice
from math import prod
from operator import attrgetter
from typing import Any, NamedTuple

from rulesbook.battlefleet.sides import SIDES
from rulesbook.battlefleet.strategic.state import TaskForce, Voyage, War, task_force
from rulesbook.battlefleet.strategic.trips import Course, change_course, timed_trip, trip
from rulesbook.battlefleet.strategic.units import Unit, numbers, told
from rulesbook.battlefleet.tactical.ships import SHIP_KINDS
from rulesbook.core import Action, Log, Menu, counted
from rulesbook.core.figures import IN_FORCE, Figures
from rulesbook.core.plain_data import maker

_SHIPS, _FORCE = attrgetter("ships"), attrgetter("force")
ONLY = {side: (side,) for side in SIDES}  # who may read a secret event


@lru_cache(maxsize=8)
def _marker_names(letter: str, how_many: int) -> tuple[str, ...]:
    return tuple(f"{letter}{index + 1}" for index in range(how_many))


class _Markers:
    """Moves ships between markers, in the war's own copies of its units and Task Forces."""

    __slots__ = ("aboard", "forces", "units")

    def __init__(self, war: War) -> None:
        war.units = self.units = dict(war.units)
        war.forces = self.forces = dict(war.forces)
        self.aboard = Counter(map(_FORCE, self.units.values()))  # how many ships each marker has

    def form(self, ships: Sequence[Unit], course: Course, shifted: int) -> TaskForce:
        side, name, forces, aboard = ships[0].side, ships[0].force, self.forces, self.aboard
        for ship in ships:
            if ship.force:
                aboard[ship.force] -= 1
                if not aboard[ship.force]:
                    del forces[ship.force]
        if not name or name[0] != side[0] or name in forces:
            name = next(filterfalse(forces.__contains__, _marker_names(side[0], len(forces) // 100 * 100 + 100)))
        force = forces[name] = task_force((name, side, course, shifted))
        for ship in ships:
            self.units[ship.number] = ship.bound_for(course.destination, name)
        aboard[name] = len(ships)
        return force


def form_force(war: War, ships: Sequence[Unit], course: Course, shifted: int = 0) -> TaskForce:
    """Put ships under a marker. Markers that are left empty go, since there are no dummies [8.12, 8.14]."""
    return _Markers(war).form(ships, course, shifted)


class Plan(NamedTuple):
    """What a transit order comes to. `timing` is for its owner only."""

    course: Course
    rule: str
    wording: str
    timing: str = ""


_plan = maker(Plan)


@lru_cache(maxsize=96)  # few courses come again, but each is planned when it is written and when it is revealed
def _turning(course: Course, destination: str, turn: int, figures: Figures) -> Plan:
    change = change_course(course, destination, turn)
    return _plan((change.course, change.rule, f"changes course for {change!r}", ""))


@lru_cache(maxsize=2048)
def _leaving(here: str, destination: str, turn: int, burn: int, figures: Figures) -> Plan:
    voyage = trip(here, destination, turn, burn)
    wording = f"leaves {here} for {destination}: {voyage.distance:.0f} million km, {voyage.duration}"
    return Plan(Course.of(voyage, turn), "8.22", wording)


def plan(war: War, ships: Sequence[Unit], destination: str, burn: int = 0) -> Plan:
    """The course of ships that are together, if they are sent to `destination` now [8.45]."""
    if force := ships[0].force:
        return _turning(war.forces[force].course, destination, war.turn, IN_FORCE.get())
    here, turn = ships[0].world, war.turn
    if destination == here:
        return Plan(Course(here, here, turn, 1, 1), "8.62", f"swings out from {here} on a cometary orbit, for 1 turn")
    if not war.options.daily:
        return _leaving(here, destination, turn, burn, IN_FORCE.get())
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
    if not voyages:
        return
    markers = _Markers(war)
    groups: dict[object, tuple[Voyage, list[Unit]]] = {}
    for voyage in voyages:
        ships = war.named(voyage.ships)
        key = voyage if voyage.apart else (voyage.side, ships[0].world, ships[0].force, voyage.destination, voyage.burn)
        if key in groups:
            groups[key][1].extend(ships)
        else:
            groups[key] = voyage, ships
    for (side, sent, destination, burn, _), ships in groups.values():
        course, rule, wording, timing = plan(war, ships, destination, burn)
        paid = [ship._replace(fuel=ship.fuel - burn) for ship in ships] if burn else ships
        name, old = markers.form(paid, course, war.turn).name, ships[0].force
        source = f", split from {old}," if old and old != name else ""
        log.add(rule, "{}: Task Force {}{} {}.", side, name, source, wording)
        log.add("8.12", "{} is {}.{}", name, told(numbers(ships) if len(ships) > 1 else sent), timing, only=ONLY[side])


def arrive(war: War, forces: Sequence[TaskForce], log: Log) -> None:
    days = {force.name: force.course.day for force in forces}
    war.forces = {name: force for name, force in war.forces.items() if name not in days}
    war.put(*[ship.in_orbit(war.turn, days[ship.force]) for ship in war.units.values() if ship.force in days])
    for force in forces:
        log.add("8.31", "{}: Task Force {} arrives at {}.", force.side, force.name, force.course.destination)


def under_orders(war: War) -> set[int]:
    return set(chain.from_iterable(map(_SHIPS, war.voyages)))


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

    @staticmethod
    def of(ship: Unit) -> "Station":
        return _station((ship.world, ship.force))

    def __str__(self) -> str:
        return f"from {self.force}, bound for {self.world}" if self.force else f"from {self.world}"


_station = maker(Station)


def together(units: Iterable[Unit]) -> dict[str, list[Unit]]:
    """By the name of their marker, or of the world that they orbit."""
    found: dict[str, list[Unit]] = {}
    for unit in units:
        found.setdefault(unit.force or unit.world, []).append(unit)
    return found


def by_station(units: Iterable[Unit]) -> dict[Station, list[Unit]]:
    return {Station.of(ships[0]): ships for ships in together(units).values()}


class Named(NamedTuple):
    """A ship in a menu, with what tells it from its sisters."""

    unit: Unit

    def __str__(self) -> str:
        return f"{self.unit} ({self.unit.condition})" if self.unit.condition else f"{self.unit}"


@lru_cache(maxsize=128)
def _counts_from(most: int) -> list[str]:
    """As text, so that the panel starts at the first value rather than at 0."""
    return [str(n) for n in range(most, -1, -1)]


class FleetMenu(Menu):
    """How many of each kind, then the `other` axes. Counts run down from all, and never come to no ship at all."""

    __slots__ = ()

    def __init__(
        self, heading: str, make: Callable[..., Action], ships: Sequence[Unit], other: dict[str, Sequence[Any]]
    ) -> None:
        kinds: dict[str, list[int]] = {}
        for ship in sorted(ships, key=lambda ship: SHIP_KINDS.index(ship.kind)) if len(ships) > 1 else ships:
            kinds.setdefault(ship.kind, []).append(ship.number)

        def picked(*picks: Any) -> Action:
            taken: list[int] = []
            for found, pick in zip(kinds.values(), picks, strict=False):
                taken += found[: int(pick)]
            return make(tuple(sorted(taken)), *picks[len(kinds) :])

        counts = {f"{kind.lower()}s": _counts_from(len(found)) for kind, found in kinds.items()}
        super().__init__(heading, picked, counts | other, Station.of(ships[0]))
        self._length -= prod(map(len, other.values()))

    def combinations(self) -> Iterator[tuple[Any, ...]]:
        return islice(super().combinations(), self._length)
