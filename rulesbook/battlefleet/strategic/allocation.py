"""Phase B: transit orders [8.4], track by track from the Sun outward."""

from collections.abc import Sequence
from itertools import chain

from rulesbook.battlefleet.strategic.refusals import cannot_hurry, not_a_task_force, not_among
from rulesbook.battlefleet.strategic.state import Voyage, War
from rulesbook.battlefleet.strategic.task_forces import (
    ONLY,
    Station,
    arrive,
    by_station,
    form_force,
    launch,
    plan,
    together,
    under_orders,
)
from rulesbook.battlefleet.strategic.trips import Course
from rulesbook.battlefleet.strategic.units import Group, Unit, told
from rulesbook.battlefleet.strategic.worlds import WORLDS
from rulesbook.core import Bar, Dice, Job, Log, Order, Step, Where, Who, Whom
from rulesbook.core.plain_data import maker

_voyage = maker(Voyage)
_TRACKS = {world: place for place, world in enumerate(WORLDS)}
_JOBS = {world: Job("orders", subject=world) for world in WORLDS} | {"": Job("orders given")}


def _has_course(ship: Unit) -> Bar:
    return Bar("8.42", "{} has already been given a course this turn.", ship)


def _is_closed(war: War, ship: Unit) -> Bar | None:
    """Why no ship that is with this one can be given an order."""
    if ship.force and war.forces[ship.force].shifted == war.turn:
        return _has_course(ship)
    if _TRACKS[ship.world] < _TRACKS[war.job.subject]:
        return Bar("8.43", "{0} is on the track of {0.world}, whose orders have been revealed.", ship)
    return None


def _outward(ship: Unit) -> int:
    return _TRACKS[ship.world] + len(_TRACKS) if ship.force else _TRACKS[ship.world]


def still_free(war: War, fleet: Sequence[Unit]) -> list[Unit]:
    """Those that may still be ordered: those in orbit first, and from the Sun outward."""
    ordered = under_orders(war)
    return sorted([ship for ship in fleet if ship.number not in ordered and not _is_closed(war, ship)], key=_outward)


def awaiting_orders(war: War) -> list[Unit]:
    """The ships that the side to act may still order."""
    return still_free(war, war.fleet(war.side))


def free_ships(war: War) -> dict[Station, list[Unit]]:
    """The same, by where they are."""
    return by_station(awaiting_orders(war))


def _not_free_together(war: War, named: tuple[int, ...]) -> Bar | None:
    if bar := not_a_task_force(war, named, "8.41"):
        return bar
    if len(named) > 1 and len(together(war.named(named))) > 1:
        return Bar("8.11", "Ships take one order only if they share an orbit or a Task Force.")
    for number in named:
        for voyage in war.voyages:
            if number in voyage.ships:
                return _has_course(war.units[number])
        if bar := _is_closed(war, war.units[number]):
            return bar
    return None


def already_bound(station: Station | Unit, destination: str) -> Bar | None:
    if station.force and destination == station.world:
        return Bar("8.61", "{} is already bound for {}.", station.force, destination)
    return None


class Send(Order[War]):
    """Set a course. To the world that the ships orbit, that is a cometary orbit [8.61].

    `burn` is for the optional rule on combat fuel. Ships sent `apart` get a marker to themselves.
    """

    ships: Who[tuple[int, ...]]
    destination: Where[str]
    burn: int = 0
    apart: bool = False

    secret = True

    def bar(self, war: War) -> Bar | None:
        if bar := _not_free_together(war, self.ships) or not_among(self.destination, "8.24"):
            return bar
        if bar := already_bound(war.units[self.ships[0]], self.destination):
            return bar
        return cannot_hurry(war, war.named(self.ships), self.destination, self.burn) if self.burn else None

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        side = war.side
        war.voyages += (_voyage((side, self.ships, self.destination, self.burn, self.apart)),)
        wording = plan(war, war.named(self.ships), self.destination, self.burn).wording
        log.add("8.43", "Noted in secret: a force of {} {}.", told(self.ships), wording, only=ONLY[side])

    def __str__(self) -> str:
        burning = f", burning {self.burn}" if self.burn else ""
        marker = ", under its own marker" if self.apart else ""
        return f"Send {Group(self.ships)} to {self.destination}{burning}{marker}"


class Regroup(Order[War]):
    """Move ships in transit to another marker on the same course, or with no `force` to a new one [8.13]."""

    ships: Who[tuple[int, ...]]
    force: Whom[str] = ""

    def bar(self, war: War) -> Bar | None:
        if bar := _not_free_together(war, self.ships):
            return bar
        source = war.units[self.ships[0]].force
        if not source:
            return Bar("8.13", "Ships in one orbit are already one Task Force.")
        if not self.force and len(self.ships) == len(war.ships_in(source)):
            return Bar("8.14", "That would leave {} with no ship.", source)
        if self.force and self.force not in alongside(war, source):
            return Bar("8.11", "Task Forces can trade ships only if they are on the very same course.")
        return None

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        ships = war.named(self.ships)
        source = war.forces[ships[0].force]
        name = self.force or form_force(war, ships, source.course, source.shifted).name
        war.put(*(ship._replace(force=name) for ship in ships))
        if not war.ships_in(source.name):
            war.forces = {name: force for name, force in war.forces.items() if name != source.name}
        log.add("8.13", "{}: ships pass from Task Force {} to {}.", war.side, source.name, name)

    def __str__(self) -> str:
        return f"Put {Group(self.ships)} under {self.force or 'a new marker'}"


def markers_alongside(war: War, side: str) -> dict[str, list[str]]:
    """For each of a side's markers that has any, the others that were set on the very same course on the same turn."""
    alike: dict[tuple[Course, int], list[str]] = {}
    for force in war.forces.values():
        if force.side == side:
            alike.setdefault((force.course, force.shifted), []).append(force.name)
    flotillas = [names for names in alike.values() if len(names) > 1]
    return {name: [other for other in names if other != name] for names in flotillas for name in names}


def alongside(war: War, name: str) -> list[str]:
    return markers_alongside(war, war.forces[name].side).get(name, [])


class EndOrders(Order[War]):
    """Finish for this turn. With `wait`, finish only the next track, and see what the enemy does there first."""

    wait: bool = False

    secret = True

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        war.seal("wait" if self.wait else "done")

    def __str__(self) -> str:
        return "Reveal the next track only" if self.wait else "Finish my orders"


def reveal_orders(war: War, last: str, log: Log) -> None:
    """Carry out those for the tracks as far out as `last`, from the Sun outward [8.43]."""
    units, edge = war.units, _TRACKS[last]
    tracks: list[list[Voyage]] = [[] for _ in range(edge + 1)]
    later: list[Voyage] = []
    for voyage in war.voyages:
        track = _TRACKS[units[voyage.ships[0]].world]
        (tracks[track] if track <= edge else later).append(voyage)
    if len(later) < len(war.voyages):
        war.voyages = tuple(later)
        launch(war, list(chain.from_iterable(tracks)), log)


def _first_with_ships(war: War, tracks: Sequence[str]) -> str:
    for track in tracks:
        for unit in war.units.values():
            if unit.world == track and unit.is_ship:
                return track
    return ""


def open_next_track(war: War, tracks: Sequence[str]) -> None:
    war.do_next(_JOBS[_first_with_ships(war, tracks)])


class AllocationPhase(Step[War]):
    name = "allocation"
    title = "Transit Allocation Phase"
    rule = "8.43"
    summary = "Secretly set courses, a track at a time. Move agents."

    def begin(self, war: War, dice: Dice, log: Log) -> None:
        war.phase = self.name
        open_next_track(war, WORLDS)


def close_orders(war: War, dice: Dice, log: Log) -> None:
    war.sealed, war.safe_conduct = {}, ""
    if due := [force for force in war.forces.values() if not force.course.box]:  # short trips, timed by the day
        arrive(war, sorted(due, key=lambda force: force.course.day), log)
