"""The transit orders on offer. A side may have a hundred menus, so each is made only when it is read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import product
from operator import attrgetter
from typing import ClassVar

from rulesbook.battlefleet.strategic.agents import Debark, boardings, can_land
from rulesbook.battlefleet.strategic.allocation import (
    EndOrders,
    Regroup,
    Send,
    alongside,
    already_bound,
    still_free,
)
from rulesbook.battlefleet.strategic.physics import BURNS
from rulesbook.battlefleet.strategic.refusals import cannot_hurry
from rulesbook.battlefleet.strategic.state import Agent, War
from rulesbook.battlefleet.strategic.task_forces import FleetMenu, Named, Station, by_station, in_sailing_order
from rulesbook.battlefleet.strategic.units import Unit
from rulesbook.battlefleet.strategic.worlds import SETTLED, WORLDS
from rulesbook.core import Action, Actions, Menu

_MARKERS = {"shared": False, "its own": True}
_NEW_MARKER = "a new one"
_ENDINGS = (EndOrders(), EndOrders(wait=True))
_MOST_SHAPES = 4096
_SIZE, _KIND = attrgetter("size"), attrgetter("kind")
_FLEETS, _SINGLES, _REGROUPINGS = range(3)
_Sizes = tuple[int, int, int]  # how many orders there are in each of those sections
# All that the offers depend on, but for the voyages and the agents.
_STANDING = attrgetter(
    "waiting", "job", "turn", "truce", "safe_conduct", "options", "leaving", "owners", "forces", "units"
)


@cache
def _destinations(here: str, is_under_way: bool) -> list[str]:
    """The settled worlds first, and a cometary orbit last."""
    worlds = sorted(WORLDS, key=lambda world: (world == here, world not in SETTLED))
    return [world for world in worlds if not already_bound(Station(here, "any" if is_under_way else ""), world)]


@lru_cache(maxsize=4096)  # an order that is offered again need not have its fields checked again
def _send_alone(ship: int, destination: str, apart: bool) -> Send:
    return Send((ship,), destination, apart=apart)


def _send_one(ship: Named, destination: str, marker: str) -> Send:
    return _send_alone(ship.unit.number, destination, _MARKERS[marker])


def _regroup_one(ship: Named, marker: str) -> Regroup:
    return Regroup((ship.unit.number,), "" if marker == _NEW_MARKER else marker)


def _count(menus: Iterator[Menu]) -> int:
    return sum(map(len, menus))


class _Squadron:
    """The free ships of one station. `sizes` counts the orders in its `fleets`, `singles` and `regroupings`."""

    __slots__ = ("others", "sailing", "ships", "size", "sizes", "spare", "station", "to", "war")
    _sizes: ClassVar[dict[Hashable, _Sizes]] = {}  # by all that the menus' lengths depend on

    def __init__(self, war: War, station: Station, ships: list[Unit], others: Sequence[str], spare: int) -> None:
        """`others` are the markers alongside, and `spare` is how many may go while its own keeps a ship [8.14]."""
        self.war, self.station, self.ships, self.others, self.spare = war, station, ships, others, spare
        self.to = _destinations(station.world, is_under_way := station.force != "")
        self.sailing = sailing = in_sailing_order(war, ships) if len(ships) > 1 else ships
        fuel = war.options.burns and tuple([ship.fuel for ship in sailing])
        shape = (is_under_way, len(others), spare, fuel, *map(_KIND, sailing))
        if (sizes := self._sizes.get(shape)) is None:
            if len(self._sizes) >= _MOST_SHAPES:
                self._sizes.clear()
            sizes = self._sizes[shape] = _count(self.fleets()), _count(self.singles()), _count(self.regroupings())
        self.sizes: _Sizes = sizes
        self.size = sum(sizes)

    def without(self, numbers: tuple[int, ...]) -> _Squadron:
        ships = [ship for ship in self.ships if ship.number not in numbers]
        return _Squadron(self.war, self.station, ships, self.others, self.spare)

    def pick(self, section: int, index: int) -> Action:
        """One order of a section. Most send one ship, and are picked without making their menu."""
        if section == _SINGLES:
            ship, place = divmod(index // len(_MARKERS), len(self.to))
            return _send_alone(self.ships[ship].number, self.to[place], bool(index % len(_MARKERS)))
        if section == _FLEETS and len(self.ships) == 1 and index < len(self.to):
            return _send_alone(self.ships[0].number, self.to[index], False)
        return Actions(*_SECTIONS[section](self))[index]

    def fleets(self) -> Iterator[Menu]:
        yield FleetMenu("Send", Send, self.sailing, {"to": self.to})
        if self.war.options.burns and not self.station.force and (fuelled := [s for s in self.ships if s.fuel]):
            yield from self._hurries(fuelled)

    def _hurries(self, ships: list[Unit]) -> Iterator[Menu]:
        war, station = self.war, self.station
        to = [world for world in self.to if world != station.world]

        def burns(*paying: Unit) -> list[int]:
            return [burn for burn in BURNS if burn and not cannot_hurry(war, paying, to[0], burn)]

        yield FleetMenu("Hurry", Send, in_sailing_order(war, ships), {"to": to, "burn": burns(*ships)})
        if len(ships) > 1:
            axes: dict[str, Sequence[object]] = {"ship": list(map(Named, ships)), "to": to, "burn": BURNS[1:]}
            only = [pick for ship in ships for pick in product([Named(ship)], to, burns(ship))]
            yield Menu("Hurry one", lambda ship, *order: Send((ship.unit.number,), *order), axes, station, only)

    def singles(self) -> Iterator[Menu]:
        if len(self.ships) > 1:
            named, to = list(map(Named, self.ships)), self.to
            yield Menu("Send one", _send_one, {"ship": named, "to": to, "marker": [*_MARKERS]}, self.station)

    def regroupings(self) -> Iterator[Menu]:
        """Any number of each kind, or any one ship, to a marker alongside or to a new one."""
        ships, others = self.sailing, self.others
        if others:
            yield FleetMenu("Join", Regroup, ships, {"marker": others})
        if self.spare:
            yield FleetMenu("Split off", Regroup, ships[: self.spare], {})
        if len(ships) > 1 and self.station.force:
            axes: dict[str, Sequence[object]] = {"ship": list(map(Named, ships)), "marker": [_NEW_MARKER, *others]}
            yield Menu("Regroup one", _regroup_one, axes, self.station)


_SECTIONS: tuple[Callable[[_Squadron], Iterator[Menu]], ...] = (
    _Squadron.fleets,
    _Squadron.singles,
    _Squadron.regroupings,
)


class _Roster:
    """What stays the same while a side writes its orders for a track. `war` is a private copy."""

    def __init__(self, war: War) -> None:
        self.war, self.side, self.standing = war.copy(), war.side, _STANDING(war)
        fleet = war.fleet(self.side)
        self._stations, self._free = by_station(fleet), still_free(war, fleet)
        self._boardings: dict[Agent, Sequence[Action]] = {}

    def squadrons(self) -> dict[Station, _Squadron]:
        war, found = self.war, {}
        courses = Counter([force.course for force in war.forces.values() if force.side == self.side])
        for station, ships in by_station(self._free).items():
            name = station.force
            others = alongside(war, name) if name and courses[war.forces[name].course] > 1 else ()
            found[station] = _Squadron(war, station, ships, others, len(self._stations[station]) - 1 if name else 0)
        return found

    def in_order(self, squadrons: dict[Station, _Squadron]) -> dict[Station, _Squadron]:
        """By their first ships, as they would be if they were made afresh."""
        places = {ship.number: place for place, ship in enumerate(self._free)}
        return dict(sorted(squadrons.items(), key=lambda each: places[each[1].ships[0].number]))

    def agent_moves(self, war: War) -> Actions:
        agents = [agent for agent in war.agents.values() if agent.side == self.side and not agent.is_lost]
        for agent in agents:
            if agent not in self._boardings:
                self._boardings[agent] = boardings(war, agent, self._stations)
        landings = [Debark(agent.number) for agent in agents if can_land(war, agent)]
        return Actions(landings, *filter(None, map(self._boardings.get, agents)))


class TransitOffers(Actions):
    """An order changes the menus of one station, so the rest are taken over from the offers before."""

    _latest: ClassVar[TransitOffers | None] = None

    def __init__(self, war: War, roster: _Roster, squadrons: dict[Station, _Squadron], moves: Actions) -> None:
        self._roster, self._squadrons, self._moves = roster, squadrons, moves
        self._voyages, self._agents = war.voyages, war.agents
        self._length = len(_ENDINGS) + len(moves) + sum(map(_SIZE, squadrons.values()))

    @classmethod
    def of(cls, war: War) -> TransitOffers:
        before = cls._latest
        if (
            before is not None
            and war.voyages[: len(before._voyages)] == before._voyages
            and before._roster.standing == _STANDING(war)
        ):
            offers = before._brought_up_to(war)
        else:
            roster = _Roster(war)
            offers = cls(war, roster, roster.squadrons(), roster.agent_moves(war))
        cls._latest = offers
        return offers

    def _brought_up_to(self, war: War) -> TransitOffers:
        """After the side has written more courses, or moved its agents."""
        roster, moves, squadrons = self._roster, self._moves, self._squadrons.copy()
        if war.agents is not self._agents:  # their ships go to the front of the sailing order
            kept, moves = war.copy(), roster.agent_moves(war)
            for station, old in squadrons.items():
                if len(old.ships) > 1:
                    squadrons[station] = _Squadron(kept, station, old.ships, old.others, old.spare)
        for side, ships, _, _, _ in war.voyages[len(self._voyages) :]:
            if side == roster.side:
                old = squadrons[station := Station.of(war.units[ships[0]])]
                if len(ships) == len(old.ships):
                    del squadrons[station]
                else:
                    squadrons[station] = old.without(ships)
                    if station.force and old.ships[0].number in ships:
                        squadrons = roster.in_order(squadrons)
        return TransitOffers(war, roster, squadrons, moves)

    @cached_property
    def parts(self) -> tuple[Sequence[Action], ...]:  # type: ignore[override]
        squadrons = self._squadrons.values()
        fleets, singles, regroupings = ([menu for each in squadrons for menu in menus(each)] for menus in _SECTIONS)
        return _ENDINGS, *fleets, *singles, *self._moves.parts, *regroupings

    def _at(self, index: int) -> Action:
        if index < len(_ENDINGS):
            return _ENDINGS[index]
        index -= len(_ENDINGS)
        for section in (_FLEETS, _SINGLES, _REGROUPINGS):
            if section == _REGROUPINGS:  # the agents' moves come before these
                if index < len(self._moves):
                    return self._moves[index]
                index -= len(self._moves)
            for squadron in self._squadrons.values():
                if index < (size := squadron.sizes[section]):
                    return squadron.pick(section, index)
                index -= size
        raise IndexError(index)
