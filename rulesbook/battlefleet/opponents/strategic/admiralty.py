"""The `standard` opponent's transit orders: guard home, work the mines, and mass the rest for one attack."""

from collections.abc import Iterable, Iterator

from rulesbook.battlefleet.opponents.strategic.doctrine import Doctrine
from rulesbook.battlefleet.opponents.strategic.intelligence import Estimate, agents_edge, base_strength
from rulesbook.battlefleet.sides import MARTIANS, enemy_of
from rulesbook.battlefleet.strategic.agents import Debark, Embark, can_board, can_land
from rulesbook.battlefleet.strategic.allocation import EndOrders, Send, awaiting_orders
from rulesbook.battlefleet.strategic.physics import BURNS
from rulesbook.battlefleet.strategic.refusals import cannot_hurry
from rulesbook.battlefleet.strategic.task_forces import Station, by_station, plan, under_orders
from rulesbook.battlefleet.strategic.trips import LONGEST_TRIP
from rulesbook.battlefleet.strategic.units import Unit, numbers
from rulesbook.battlefleet.strategic.view import WarView
from rulesbook.battlefleet.strategic.worlds import ASTEROIDS, HOME
from rulesbook.core import Advice

_MINE = {"Miner": 2, "Catapult": 1}
_TACTICAL_RESERVE = 8  # Burn Points that a ship keeps for a battle in three dimensions
_WAIT = Advice(
    EndOrders(wait=True), "See what the enemy does on this track before giving the outer ships their orders."
)
_FINISH = Advice(EndOrders(), "Every other ship is needed where it is.")


def power(ships: Iterable[Unit]) -> int:
    return sum([ship.strength + ship.is_armed for ship in ships if ship.is_fit])


def standing_pat(view: WarView, free: list[Unit]) -> Advice:
    """No more orders on this track. Jupiter is too far out for its ships to answer anything."""
    return _WAIT if any(ship.world not in (view.here, "Jupiter") for ship in free) else _FINISH


def next_order(view: WarView, doctrine: Doctrine) -> Advice:
    """Ships are given their orders as late as they can be, when most has been revealed [8.43]."""
    free = awaiting_orders(view)
    rest = standing_pat(view, free) if doctrine.waits else _FINISH
    if rest is _WAIT and all(ship.world != view.here for ship in free):
        return rest
    for advice in Admiralty(view, doctrine, free).orders():
        order = advice.action
        if rest is _FINISH or not isinstance(order, Send) or view.units[order.ships[0]].world == view.here:
            return advice
    return rest


class Admiralty:
    """Its orders come one at a time, so the plan is made afresh around those already written."""

    def __init__(self, view: WarView, doctrine: Doctrine, free: list[Unit]) -> None:
        self.view, self.doctrine, self.side, self.home = view, doctrine, view.viewer, HOME[view.viewer]
        self.enemy = Estimate(view)
        self.mines = [world for world in ASTEROIDS if view.owners[world] == self.side]
        self.ports: dict[str, list[Unit]] = {world: [] for world in view.owners}
        self.inbound: dict[str, list[tuple[int, Unit]]] = {world: [] for world in view.owners}
        ordered = under_orders(view)
        for ship in view.fleet(self.side):
            if ship.number in ordered:
                continue
            if ship.force:
                self.inbound[ship.world].append((view.forces[ship.force].course.box, ship))
            else:
                self.ports[ship.world].append(ship)
        for voyage in view.voyages:
            ships = view.named(voyage.ships)
            turns = plan(view, ships, voyage.destination, voyage.burn).course.box
            self.inbound[voyage.destination] += [(turns, ship) for ship in ships]
        self.free = by_station(free)
        self.spare = [spare for place in self.free if not place.force and (spare := self._spare(place.world))]
        self.thwarted = [ships for place, ships in self.free.items() if place.force and self._is_thwarted(ships)]

    def _passage(self, ships: list[Unit], destination: str) -> tuple[int, int]:
        """The fewest turns to get there with fuel left to fight, and the least burn that does it."""
        view, burns = self.view, [0]
        if view.options.burns:
            most = min(ship.fuel for ship in ships) - (_TACTICAL_RESERVE if view.tactical else 1)
            burns += [burn for burn in BURNS[1:] if burn <= most and not cannot_hurry(view, ships, destination, burn)]
        return min([(plan(view, ships, destination, burn).course.box, burn) for burn in burns])

    def turns(self, ships: list[Unit], destination: str) -> int:
        return self._passage(ships, destination)[0]

    def send(self, ships: list[Unit], destination: str, reason: str) -> Advice:
        return Advice(Send(numbers(ships), destination, self._passage(ships, destination)[1]), reason)

    def _due(self, world: str, turns: int) -> int:
        """The strength that will arrive there together in that many turns."""
        return power([ship for due, ship in self.inbound[world] if due == turns])

    def _gathered(self, world: str, turns: int = LONGEST_TRIP) -> int:
        return power(self.ports[world]) + power([ship for due, ship in self.inbound[world] if due <= turns])

    def _crew(self, world: str) -> dict[str, int]:
        """The ships that the economy wants at a world."""
        for_yards, worked = int(self.side == MARTIANS), self.mines[: self.doctrine.most_mines]
        if world == self.home:
            return {"Catapult": len(worked) + for_yards}
        if world == "Jupiter":
            return {"Catapult": for_yards}
        return _MINE if world in worked else {}

    def _danger(self, world: str) -> float:
        """The strength that a world needs, beyond its Bases."""
        floor = self.doctrine.home_guard * self.enemy.total if world == self.home else 0
        threat = max(floor, self.enemy.at(world, 2))
        return threat and threat - base_strength(self.view, world)

    def _spare(self, world: str) -> list[Unit]:
        if self.view.owners[world] != self.side:
            return []
        ships = sorted(self.ports[world], key=lambda ship: (ship.is_fit, -ship.strength))
        kept = [s for kind, n in self._crew(world).items() for s in [s for s in ships if s.kind == kind][:n]]
        rest, short = [s for s in ships if s.is_fit and s not in kept], self._danger(world) - power(kept)
        while rest and short > 0:
            short -= power([rest.pop(0)])
        return rest

    def _is_thwarted(self, ships: list[Unit]) -> bool:
        """Whether a Task Force is bound for an enemy world that it is unlikely to take."""
        world, turns = ships[0].world, self.view.forces[ships[0].force].course.box
        if self.view.owners[world] == self.side:
            return False
        return self._due(world, turns) < self.doctrine.turn_back_odds * self.enemy.at(world, turns)

    def _agents(self) -> Iterator[Advice]:
        view = self.view
        for agent in [agent for agent in view.agents.values() if agent.side == self.side]:
            if agent.ship:
                ship = view.units[agent.ship]
                if ship.world == self.home and can_land(view, agent):
                    yield Advice(Debark(agent.number), "Agents at home steady our own morale roll.")
                elif ship.world != self.home and ship in self.free.get(Station(ship.world), ()):
                    aboard = [a for a in view.agents_at(ship.world, self.side) if can_board(view, a, ship)]
                    if aboard and ship.world in ASTEROIDS:
                        yield Advice(Embark(aboard[0].number, ship.number), "Another agent can share the ride.")
                    yield self.send([ship], self.home, "Bring the agent home, where the rolls are.")
            elif agent.world in self.mines and agents_edge(view, self.home) <= 0:
                for ships in self.spare:
                    if ships[0].world == agent.world:
                        yield Advice(
                            Embark(agent.number, ships[-1].number), "The enemy's agents outweigh ours at home."
                        )

    def _relief(self) -> Iterator[Advice]:
        courses = [force.course for force in self.view.forces.values() if force.side != self.side]
        for world in (self.home, *self.mines):
            raids = [course.box for course in courses if course.destination == world]
            if raids and self._gathered(world, min(raids)) < self._danger(world):
                for ships in (*self.spare, *self.thwarted):
                    if ships[0].world != world and self.turns(ships, world) <= min(raids):
                        yield self.send(ships, world, f"They can reach {world} as soon as the enemy does.")

    def _targets(self) -> list[str]:
        view, enemy = self.view, enemy_of(self.side)
        asteroids = [world for world in ASTEROIDS if view.owners[world] == enemy]
        under_way = [world for world in asteroids if len(self.inbound[world]) > 1]  # one ship is a bluff
        if len(self.mines) + len(under_way) >= self.doctrine.most_asteroids:
            asteroids = under_way
        return [*asteroids, HOME[enemy]]

    def _attacks(self) -> Iterator[Advice]:
        options, doctrine, fleets = [], self.doctrine, (*self.spare, *self.thwarted)
        for target in self._targets() if fleets else ():
            waves: dict[int, list[list[Unit]]] = {}
            for ships in fleets:
                if ships[0].world != target:
                    waves.setdefault(self.turns(ships, target), []).append(ships)
            for turns, wave in waves.items():
                committed = self._due(target, turns)
                odds = (committed + sum(map(power, wave))) / max(1, self.enemy.at(target, turns))
                if odds >= (doctrine.invasion_odds if target in HOME.values() else doctrine.raid_odds):
                    options.append(((not committed, turns, -odds), target, wave))
        for (*_, odds), target, wave in sorted(options, key=lambda option: option[0]):
            for ships in wave:
                yield from self._feint(ships, target)
                reason = f"{target} looks weakly held: about {-odds:.0%} of its strength can arrive together."
                yield self.send(ships, target, reason)

    def _feint(self, raiders: list[Unit], target: str) -> Iterator[Advice]:
        """A marker hides its size [8.12], so a large raid spares one miner to threaten somewhere else."""
        view, miners = self.view, [ship for ship in raiders if ship.kind == "Miner" and not ship.force]
        held = [world for world in (*ASTEROIDS, HOME[enemy_of(self.side)]) if view.owners[world] != self.side]
        if self.doctrine.feints and miners and len(raiders) > 4 and not any(self.inbound[world] for world in held):
            turns = self.turns(raiders, target)
            others = [w for w in held if w != target and w in view.sightings and self.turns(miners[:1], w) <= turns]
            if others:
                world = max(others, key=self.enemy.at)
                yield self.send(
                    miners[:1], world, f"A bluff: one miner's marker may keep {world}'s ships from {target}."
                )

    def _turning_back(self) -> Iterator[Advice]:
        for ships in self.thwarted:
            port = min((self.home, *self.mines), key=lambda world: self.turns(ships, world))
            if self.turns(ships, port) <= self.view.forces[ships[0].force].course.box + 1:
                yield self.send(ships, port, f"{ships[0].world} looks too strong for them, so change course.")

    def _staffing(self) -> Iterator[Advice]:
        for world in (self.home, *self.mines, "Jupiter") if self.spare else ():
            there = [ship.kind for ship in self.ports[world]] + [ship.kind for _, ship in self.inbound[world]]
            for kind, wanted in self._crew(world).items() if self.view.owners[world] == self.side else ():
                for spare in self.spare if (short := wanted - there.count(kind)) > 0 else ():
                    if spare[0].world != world and (ships := [s for s in spare if s.kind == kind][:short]):
                        yield self.send(ships, world, f"Our income or our yards need them at {world}.")

    def _muster(self) -> Iterator[Advice]:
        for ships in self.spare:
            if ships[0].world not in self.mines:
                rally = max(self.mines, key=self._gathered, default=self.home)
                if ships[0].world != rally:
                    yield self.send(ships, rally, f"Gather the spare ships at {rally}, ready to strike.")

    def orders(self) -> Iterator[Advice]:
        """All that it would like to do next, the most pressing first."""
        for duty in (self._agents, self._relief, self._attacks, self._turning_back, self._staffing, self._muster):
            yield from duty()
