"""Phase B: transit orders [8.4], track by track from the Sun outward."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesbook.battlefleet.sides import SIDES
from rulesbook.battlefleet.strategic.agents import agent_moves, show_agents
from rulesbook.battlefleet.strategic.physics import BURNS
from rulesbook.battlefleet.strategic.stage import Command, Stage, one_of, own_ships
from rulesbook.battlefleet.strategic.state import Job, TaskForce, Voyage, War
from rulesbook.battlefleet.strategic.transit import (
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
from rulesbook.battlefleet.strategic.units import Group, Unit, numbers
from rulesbook.battlefleet.strategic.worlds import WORLDS
from rulesbook.core.actions import Action, Actions, Menu
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log

_MARKERS = {"shared": False, "its own": True}


def _bar(war: War, ship: Unit, ordered: set[int]) -> tuple[str, str] | None:
    """The rule and the reason why a ship can take no order now."""
    if ship.number in ordered or (ship.force and war.forces[ship.force].shifted == war.turn):
        return "8.42", "has already been given a course this turn"
    if WORLDS.index(ship.world) < WORLDS.index(war.job.world):
        return "8.43", f"is on the track of {ship.world}, whose orders have been revealed"
    return None


def free_ships(war: War) -> dict[Station, list[Unit]]:
    """The ships that the side to act may still order, by where they are."""
    ordered, side = under_orders(war), war.side
    stations: dict[Station, list[Unit]] = {}
    for ship in war.units.values():
        if ship.side == side and ship.is_ship and not _bar(war, ship, ordered):
            stations.setdefault(Station.of(ship), []).append(ship)
    return dict(sorted(stations.items(), key=lambda item: (bool(item[0].force), WORLDS.index(item[0].world))))


def _together(war: War, named: tuple[int, ...]) -> list[Unit]:
    ships, ordered = own_ships(war, named, "8.41"), under_orders(war)
    if len(set(map(Station.of, ships))) > 1:
        raise IllegalAction("8.11", "Ships take one order only if they share an orbit or a Task Force.")
    for ship in ships:
        if bar := _bar(war, ship, ordered):
            raise IllegalAction(bar[0], f"{ship} {bar[1]}.")
    return ships


@dataclass(frozen=True, slots=True)
class Send(Command):
    """Set a course. To the world that the ships orbit, that is a cometary orbit [8.61].

    `burn` is for the optional rule on combat fuel. Ships sent `apart` get a marker to themselves.
    """

    ships: tuple[int, ...]
    destination: str
    burn: int = 0
    apart: bool = False

    stages = ("orders",)
    secret = True

    def checked(self, war: War) -> list[Unit]:
        """Its ships, or a refusal."""
        if self.ships == ():
            raise IllegalAction("8.14", "A Task Force needs at least one ship.")
        ships = _together(war, self.ships)
        one_of(self.destination, "8.24")
        if ships[0].force and self.destination == ships[0].world:
            raise IllegalAction("8.61", f"{ships[0].force} is already bound for {self.destination}.")
        if self.burn != 0:
            rule = "Fuel for speed"
            if not war.options.burns:
                raise IllegalAction(rule, "Combat fuel can be spent on a trip only with the option burns=True.")
            if ships[0].force or self.destination == ships[0].world:
                raise IllegalAction(rule, "Fuel can be spent only when leaving orbit for another world.")
            if type(self.burn) is not int or self.burn not in BURNS or any(ship.fuel < self.burn for ship in ships):
                raise IllegalAction(rule, "Burn Points are spent in twos, and every ship must have that many left.")
        return ships

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        ships = self.checked(war)
        war.voyages += (Voyage(war.side, numbers(ships), self.destination, self.burn, bool(self.apart)),)
        wording = plan(war, ships, self.destination, self.burn).wording
        log.add("8.43", "Noted in secret: a force of {} {}.", Group(self.ships), wording, only=(war.side,))

    def __str__(self) -> str:
        extras = f", burning {self.burn}" * bool(self.burn) + ", under its own marker" * bool(self.apart)
        return f"Send {Group(self.ships)} to {self.destination}{extras}"


@dataclass(frozen=True, slots=True)
class Regroup(Command):
    """Move ships in transit to another marker on the same course, or with no `force` to a new one [8.13]."""

    ships: tuple[int, ...]
    force: str = ""

    stages = ("orders",)
    heading = "Regroup"

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        ships = _together(war, self.ships)
        source = war.forces.get(ships[0].force)
        if source is None:
            raise IllegalAction("8.13", "Ships in one orbit are already one Task Force.")
        if not self.force:
            if len(ships) == len(war.ships_in(source.name)):
                raise IllegalAction("8.14", f"That would leave {source.name} with no ship.")
            name = form_force(war, ships, source.course, source.shifted).name
        elif self.force in [force.name for force in _alongside(war, source)]:
            name = self.force
            war.put(*(ship._replace(force=name) for ship in ships))
            if not war.ships_in(source.name):
                del war.forces[source.name]
        else:
            raise IllegalAction("8.11", "Task Forces can trade ships only if they are on the very same course.")
        log.add("8.13", "{}: ships pass from Task Force {} to {}.", war.side, source.name, name)

    def __str__(self) -> str:
        return f"Put {Group(self.ships)} under {self.force or 'a new marker'}"


def _alongside(war: War, force: TaskForce) -> list[TaskForce]:
    return [other for other in war.forces.values() if other != force and other[1:] == force[1:]]


@dataclass(frozen=True, slots=True)
class EndOrders(Command):
    """Finish for this turn. With `wait`, finish only the next track, and see what the enemy does there first."""

    wait: bool = False

    stages = ("orders",)
    secret = True

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        war.seal("wait" if self.wait else "done")

    def __str__(self) -> str:
        return "Reveal the next track only" if self.wait else "Finish my orders"


def _open_next_track(war: War, after: int) -> None:
    occupied = {unit.world for unit in war.units.values() if unit.is_ship}
    track = next((world for world in WORLDS[after + 1 :] if world in occupied), None)
    war.next(Job("orders", track) if track else Job("orders given"))


def _ask(war: War, dice: Dice, log: Log) -> None:
    war.waiting = tuple(side for side in SIDES if war.sealed.get(side) != "done")


def _prompt(war: War) -> str:
    return (
        "In secret, set courses and move agents. Sending ships to their own world is a cometary orbit. "
        f"Orders are revealed a track at a time, and {war.job.world} is next."
    )


def _send_one(ship: Named, destination: str, marker: str) -> Send:
    return Send((ship.unit.number,), destination, apart=_MARKERS[marker])


def _actions(war: War) -> Sequence[Action]:
    fleets: list[Menu] = []
    singles: list[Menu] = []
    regroups: list[Action] = []
    for station, ships in free_ships(war).items():
        others = [world for world in WORLDS[2:] + WORLDS[:2] if world != station.world]
        destinations = others if station.force else [*others, station.world]
        fleets.append(FleetMenu("Send", Send, in_sailing_order(war, ships), {"to": destinations}))
        if len(ships) > 1:
            axes: dict[str, Sequence[object]] = {
                "ship": list(map(Named, ships)),
                "to": destinations,
                "marker": list(_MARKERS),
            }
            singles.append(Menu("Send one", _send_one, axes, station))
        if station.force:
            regroups += [Regroup(numbers(ships), other.name) for other in _alongside(war, war.forces[station.force])]
            regroups += [Regroup((ship.number,)) for ship in ships if len(ships) > 1]
        elif war.options.burns and (fuelled := [ship for ship in ships if ship.fuel]):
            burns = [burn for burn in BURNS[1:] if burn <= min(ship.fuel for ship in fuelled)]
            fleets.append(FleetMenu("Hurry", Send, in_sailing_order(war, fuelled), {"to": others, "burn": burns}))
    return Actions((EndOrders(), EndOrders(wait=True)), *fleets, *singles, *agent_moves(war), regroups)


def _reveal(war: War, dice: Dice, log: Log) -> None:
    log.reveal()
    show_agents(war, log)
    due = [voyage for voyage in war.voyages if war.units[voyage.ships[0]].world == war.job.world]
    war.voyages = tuple(voyage for voyage in war.voyages if voyage not in due)
    launch(war, due, log)
    war.sealed = {side: choice for side, choice in war.sealed.items() if choice == "done"}
    _open_next_track(war, WORLDS.index(war.job.world))


def _close(war: War, dice: Dice, log: Log) -> None:
    war.sealed, war.safe_conduct = {}, ""
    for force in sorted(war.forces.values(), key=lambda force: force.course.day):
        if not force.course.box:  # a short trip, timed by the day
            arrive(war, force, log)


STAGES = {
    "allocation": Stage(lambda war, dice, log: _open_next_track(war, -1)),
    "orders": Stage(_ask, _prompt, _actions, _reveal),
    "orders given": Stage(_close),
}
