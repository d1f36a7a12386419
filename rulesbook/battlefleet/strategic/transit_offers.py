"""The transit orders on offer. A side may have a hundred menus, so each is made only when it is read."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import chain, product
from operator import attrgetter

from rulesbook.battlefleet.strategic.agents import Debark, boardings, can_land
from rulesbook.battlefleet.strategic.allocation import (
    EndOrders,
    Regroup,
    Send,
    already_bound,
    markers_alongside,
    still_free,
)
from rulesbook.battlefleet.strategic.physics import BURNS
from rulesbook.battlefleet.strategic.refusals import cannot_hurry
from rulesbook.battlefleet.strategic.state import Agent, War
from rulesbook.battlefleet.strategic.task_forces import FleetMenu, Named, Station, in_sailing_order, together
from rulesbook.battlefleet.strategic.units import Unit
from rulesbook.battlefleet.strategic.worlds import SETTLED, WORLDS
from rulesbook.core import Action, Actions, Menu

_MARKERS = {"shared": False, "its own": True}
_NEW_MARKER = "a new one"
_ENDINGS = (EndOrders(), EndOrders(wait=True))
_MOST_SHAPES = 4096
_KIND = attrgetter("kind")
_FLEETS, _SINGLES, _REGROUPINGS = range(3)
_Sizes = tuple[int, int, int]  # how many orders there are in each of those sections
_SIZES: dict[Hashable, _Sizes] = {}  # by all that the menus' lengths depend on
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

    __slots__ = ("others", "ships", "sizes", "spare", "war")

    def __init__(self, war: War, ships: list[Unit], others: Sequence[str], spare: int) -> None:
        """`others` are the markers alongside, and `spare` is how many may go while its own keeps a ship [8.14]."""
        self.war, self.ships, self.others, self.spare = war, ships, others, spare
        # Their order tells which may split off, and makes no other difference.
        kinds = ships[0].kind if len(ships) == 1 else tuple(map(_KIND, self.sailing if spare else ships))
        fuel = war.options.burns and tuple([ship.fuel for ship in ships])
        shape = (not ships[0].force, len(others), spare, fuel, kinds)
        if (sizes := _SIZES.get(shape)) is None:
            if len(_SIZES) >= _MOST_SHAPES:
                _SIZES.clear()
            sizes = _SIZES[shape] = _count(self.fleets()), _count(self.singles()), _count(self.regroupings())
        self.sizes: _Sizes = sizes

    @property
    def station(self) -> Station:
        return Station.of(self.ships[0])

    @property
    def sailing(self) -> list[Unit]:
        return in_sailing_order(self.war, self.ships)

    @property
    def to(self) -> list[str]:
        ship = self.ships[0]
        return _destinations(ship.world, ship.force != "")

    def without(self, numbers: tuple[int, ...]) -> _Squadron:
        ships = [ship for ship in self.ships if ship.number not in numbers]
        return _Squadron(self.war, ships, self.others, self.spare)

    def pick(self, section: int, index: int) -> Action:
        """One order of a section. Most send one ship, and are picked without making their menu."""
        ships, to = self.ships, self.to
        if section == _FLEETS and len(ships) == 1 and index < len(to):
            return _send_alone(ships[0].number, to[index], False)
        if section == _SINGLES:
            ship, place = divmod(index // len(_MARKERS), len(to))
            return _send_alone(ships[ship].number, to[place], bool(index % len(_MARKERS)))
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
        self._stations, self._free = together(fleet), still_free(war, fleet)
        self._boardings: dict[Agent, Sequence[Action]] = {}

    def squadrons(self) -> dict[str, _Squadron]:
        war, stations, found = self.war, self._stations, {}
        neighbours = markers_alongside(war, self.side)
        for name, ships in together(self._free).items():
            spare = len(stations[name]) - 1 if ships[0].force else 0
            found[name] = _Squadron(war, ships, neighbours.get(name, ()), spare)
        return found

    def in_order(self, squadrons: dict[str, _Squadron]) -> dict[str, _Squadron]:
        """By their first ships, as they would be if they were made afresh."""
        places = {ship.number: place for place, ship in enumerate(self._free)}
        return dict(sorted(squadrons.items(), key=lambda each: places[each[1].ships[0].number]))

    def agent_moves(self, war: War) -> Actions:
        landings, menus = [], []
        for agent in war.agents.values():
            if agent.side == self.side and not agent.is_lost:
                if can_land(war, agent):
                    landings.append(Debark(agent.number))
                if (menu := self._boardings.get(agent)) is None:
                    menu = self._boardings[agent] = boardings(war, agent, self._stations)
                if menu:
                    menus.append(menu)
        return Actions(landings, *menus)


def _orders_in(squadrons: dict[str, _Squadron]) -> int:
    return sum(chain.from_iterable([squadron.sizes for squadron in squadrons.values()]))


class TransitOffers(Actions):
    """An order changes the menus of one station, so the rest are taken over from the offers before."""

    def __init__(self, war: War, roster: _Roster, squadrons: dict[str, _Squadron], moves: Actions, length: int) -> None:
        self._roster, self._squadrons, self._moves, self._length = roster, squadrons, moves, length
        self._voyages, self._agents = war.voyages, war.agents

    @classmethod
    def afresh(cls, war: War) -> TransitOffers:
        roster = _Roster(war)
        squadrons, moves = roster.squadrons(), roster.agent_moves(war)
        return cls(war, roster, squadrons, moves, len(_ENDINGS) + len(moves) + _orders_in(squadrons))

    def brought_up_to(self, war: War) -> TransitOffers | None:
        """After the side has written more courses, or moved its agents. None if anything else has happened."""
        roster, written = self._roster, len(self._voyages)
        if roster.standing != _STANDING(war) or war.voyages[:written] != self._voyages:
            return None
        moves, squadrons, length = self._moves, self._squadrons.copy(), self._length
        if war.agents is not self._agents:  # their ships go to the front of the sailing order
            kept, moves = war.copy(), roster.agent_moves(war)
            for name, old in squadrons.items():
                if len(old.ships) > 1:
                    squadrons[name] = _Squadron(kept, old.ships, old.others, old.spare)
            length = len(_ENDINGS) + len(moves) + _orders_in(squadrons)
        for voyage in war.voyages[written:]:
            if voyage.side == roster.side:
                ships = voyage.ships
                first = war.units[ships[0]]
                old = squadrons[name := first.force or first.world]
                length -= sum(old.sizes)
                if len(ships) == len(old.ships):
                    del squadrons[name]
                else:
                    squadrons[name] = rest = old.without(ships)
                    length += sum(rest.sizes)
                    if first.force and old.ships[0].number in ships:
                        squadrons = roster.in_order(squadrons)
        return TransitOffers(war, roster, squadrons, moves, length)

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


_latest: TransitOffers | None = None


def transit_offers(war: War) -> TransitOffers:
    global _latest
    offers = None if _latest is None else _latest.brought_up_to(war)
    _latest = offers = TransitOffers.afresh(war) if offers is None else offers
    return offers
