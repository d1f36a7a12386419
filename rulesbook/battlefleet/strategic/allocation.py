"""Phase B: transit orders [8.4], track by track from the Sun outward."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

from rulesbook.battlefleet.sides import SIDES
from rulesbook.battlefleet.strategic.agents import Debark, Embark, agent_moves, show_agents
from rulesbook.battlefleet.strategic.in_secret import InSecret
from rulesbook.battlefleet.strategic.physics import BURNS
from rulesbook.battlefleet.strategic.refusals import cannot_hurry, not_a_task_force, not_among
from rulesbook.battlefleet.strategic.state import Voyage, War
from rulesbook.battlefleet.strategic.task_forces import (
    FleetMenu,
    Named,
    Station,
    arrive,
    form_force,
    in_sailing_order,
    launch,
    plan,
    under_orders,
)
from rulesbook.battlefleet.strategic.units import Group, Unit
from rulesbook.battlefleet.strategic.worlds import SETTLED, WORLDS
from rulesbook.core import Actions, Bar, Dice, Job, Log, Menu, Order, Step, Where, Who, Whom, first_bar

_MARKERS = {"shared": False, "its own": True}
_NEW_MARKER = "a new one"


def _takes_no_order(war: War, ship: Unit, ordered: set[int]) -> Bar | None:
    if ship.number in ordered or (ship.force and war.forces[ship.force].shifted == war.turn):
        return Bar("8.42", "{} has already been given a course this turn.", ship)
    if WORLDS.index(ship.world) < WORLDS.index(war.here):
        return Bar("8.43", "{0} is on the track of {0.world}, whose orders have been revealed.", ship)
    return None


def free_ships(war: War) -> dict[Station, list[Unit]]:
    """The ships that the side to act may still order, by where they are."""
    ordered = under_orders(war)
    stations: dict[Station, list[Unit]] = {}
    for ship in war.fleet(war.side):
        if not _takes_no_order(war, ship, ordered):
            stations.setdefault(Station.of(ship), []).append(ship)
    return dict(sorted(stations.items(), key=lambda item: (bool(item[0].force), WORLDS.index(item[0].world))))


def _not_free_together(war: War, named: tuple[int, ...]) -> Bar | None:
    if bar := not_a_task_force(war, named, "8.41"):
        return bar
    ships, ordered = war.named(named), under_orders(war)
    if len(set(map(Station.of, ships))) > 1:
        return Bar("8.11", "Ships take one order only if they share an orbit or a Task Force.")
    return first_bar(_takes_no_order(war, ship, ordered) for ship in ships)


def _already_bound(station: Station, destination: str) -> Bar | None:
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
        ships = war.named(self.ships)
        if bar := _already_bound(Station.of(ships[0]), self.destination):
            return bar
        return cannot_hurry(war, ships, self.destination, self.burn) if self.burn else None

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        war.voyages += (Voyage(war.side, self.ships, self.destination, self.burn, self.apart),)
        wording = plan(war, war.named(self.ships), self.destination, self.burn).wording
        log.add("8.43", "Noted in secret: a force of {} {}.", Group(self.ships), wording, only=(war.side,))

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
        if self.force and self.force not in _alongside(war, source):
            return Bar("8.11", "Task Forces can trade ships only if they are on the very same course.")
        return None

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        ships = war.named(self.ships)
        source = war.forces[ships[0].force]
        name = self.force or form_force(war, ships, source.course, source.shifted).name
        war.put(*(ship._replace(force=name) for ship in ships))
        if not war.ships_in(source.name):
            del war.forces[source.name]
        log.add("8.13", "{}: ships pass from Task Force {} to {}.", war.side, source.name, name)

    def __str__(self) -> str:
        return f"Put {Group(self.ships)} under {self.force or 'a new marker'}"


def _alongside(war: War, name: str) -> list[str]:
    """The side's other markers that were set on the very same course on the same turn."""
    force = war.forces[name]
    alike = [other for other in war.forces.values() if other.course == force.course and other is not force]
    return [other.name for other in alike if other.side == force.side and other.shifted == force.shifted]


class EndOrders(Order[War]):
    """Finish for this turn. With `wait`, finish only the next track, and see what the enemy does there first."""

    wait: bool = False

    secret = True

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        war.seal("wait" if self.wait else "done")

    def __str__(self) -> str:
        return "Reveal the next track only" if self.wait else "Finish my orders"


def _open_next_track(war: War, tracks: Sequence[str]) -> None:
    occupied = {unit.world for unit in war.units.values() if unit.is_ship}
    track = next((world for world in tracks if world in occupied), None)
    war.do_next(Job("orders", subject=track) if track else Job("orders given"))


class AllocationPhase(Step[War]):
    name = "allocation"
    title = "Transit Allocation Phase"
    rule = "8.43"
    summary = "Secretly set courses, a track at a time. Move agents."

    def begin(self, war: War, dice: Dice, log: Log) -> None:
        war.phase = self.name
        _open_next_track(war, WORLDS)


def _send_one(ship: Named, destination: str, marker: str) -> Send:
    return Send((ship.unit.number,), destination, apart=_MARKERS[marker])


@cache
def _destinations(station: Station) -> list[str]:
    """The settled worlds first, and a cometary orbit last."""
    worlds = sorted(WORLDS, key=lambda world: (world == station.world, world not in SETTLED))
    return [world for world in worlds if not _already_bound(station, world)]


def _hurries(war: War, station: Station, ships: list[Unit]) -> Iterator[Menu]:
    to = [world for world in _destinations(station) if world != station.world]

    def burns(*paying: Unit) -> list[int]:
        return [burn for burn in BURNS if burn and not cannot_hurry(war, paying, to[0], burn)]

    yield FleetMenu("Hurry", Send, in_sailing_order(war, ships), {"to": to, "burn": burns(*ships)})
    if len(ships) > 1:
        axes: dict[str, Sequence[object]] = {"ship": list(map(Named, ships)), "to": to, "burn": BURNS[1:]}
        only = [pick for ship in ships for pick in product([Named(ship)], to, burns(ship))]
        yield Menu("Hurry one", lambda ship, *order: Send((ship.unit.number,), *order), axes, station, only)


def _regroupings(war: War, station: Station, ships: list[Unit]) -> Iterator[Menu]:
    """Any number of each kind, or any one ship, to a marker alongside or to a new one."""
    others, ships = _alongside(war, station.force), in_sailing_order(war, ships)
    if others:
        yield FleetMenu("Join", Regroup, ships, {"marker": others})
    # The old marker must keep a ship [8.14].
    if spare := ships[: len(war.ships_in(station.force)) - 1]:
        yield FleetMenu("Split off", Regroup, spare, {})
    if len(ships) > 1:
        axes: dict[str, Sequence[object]] = {"ship": list(map(Named, ships)), "marker": [_NEW_MARKER, *others]}
        yield Menu("Regroup one", _regroup_one, axes, station)


def _regroup_one(ship: Named, marker: str) -> Regroup:
    return Regroup((ship.unit.number,), "" if marker == _NEW_MARKER else marker)


class Ordering(InSecret):
    """One track. A side may also write its orders for those further out."""

    name = "orders"
    orders = (Send, Regroup, Embark, Debark, EndOrders)

    def choosers(self, war: War) -> tuple[str, ...]:
        return tuple(side for side in SIDES if war.sealed.get(side) != "done")

    def prompt(self, war: War) -> str:
        return (
            "In secret, set courses and move agents. Sending ships to their own world is a cometary orbit. "
            f"Orders are revealed a track at a time, and {war.here} is next."
        )

    def offers(self, war: War) -> Actions:
        fleets: list[Menu] = []
        singles: list[Menu] = []
        regroups: list[Menu] = []
        for station, ships in free_ships(war).items():
            to = _destinations(station)
            fleets.append(FleetMenu("Send", Send, in_sailing_order(war, ships), {"to": to}))
            if len(ships) > 1:
                named = list(map(Named, ships))
                singles.append(Menu("Send one", _send_one, {"ship": named, "to": to, "marker": [*_MARKERS]}, station))
            if station.force:
                regroups += _regroupings(war, station, ships)
            elif war.options.burns and (fuelled := [ship for ship in ships if ship.fuel]):
                fleets += _hurries(war, station, fuelled)
        return Actions((EndOrders(), EndOrders(wait=True)), *fleets, *singles, *agent_moves(war), *regroups)

    def end(self, war: War, dice: Dice, log: Log) -> None:
        log.reveal()
        show_agents(war, log)
        due = [voyage for voyage in war.voyages if war.units[voyage.ships[0]].world == war.here]
        war.voyages = tuple(voyage for voyage in war.voyages if voyage not in due)
        launch(war, due, log)
        war.sealed = {side: choice for side, choice in war.sealed.items() if choice == "done"}
        _open_next_track(war, WORLDS[WORLDS.index(war.here) + 1 :])


def close_orders(war: War, dice: Dice, log: Log) -> None:
    war.sealed, war.safe_conduct = {}, ""
    for force in sorted(war.forces.values(), key=lambda force: force.course.day):
        if not force.course.box:  # a short trip, timed by the day
            arrive(war, force, log)
