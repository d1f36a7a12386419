"""The `standard` opponent's transit orders: guard home, work the mines, and mass the rest for one attack."""

from collections.abc import Iterable, Iterator

from rulesbook.battlefleet.opponents.strategic.intelligence import Estimate
from rulesbook.battlefleet.sides import MARTIANS, enemy_of
from rulesbook.battlefleet.strategic.agents import Debark, Embark, can_board, can_land
from rulesbook.battlefleet.strategic.allocation import EndOrders, Send, free_ships
from rulesbook.battlefleet.strategic.combat import total_strength
from rulesbook.battlefleet.strategic.task_forces import plan
from rulesbook.battlefleet.strategic.units import Unit, numbers
from rulesbook.battlefleet.strategic.view import WarView
from rulesbook.battlefleet.strategic.worlds import ASTEROIDS, HOME
from rulesbook.core import Advice

MOST_ASTEROIDS = 3  # the notes warn against holding all four
RAID_ODDS, INVASION_ODDS = 1.25, 2.0
HOME_GUARD = 0.35  # of the enemy's whole fleet
_MINE = {"Miner": 2, "Catapult": 1}


def _power(ships: Iterable[Unit]) -> int:
    return sum(ship.strength + 1 if ship.is_armed else ship.strength for ship in ships if ship.is_fit)


class Admiralty:
    """Its orders come one at a time, so the plan is made afresh around those already written."""

    def __init__(self, view: WarView) -> None:
        self.view, self.side, self.home = view, view.viewer, HOME[view.viewer]
        self.enemy = Estimate(view)
        self.mines = [world for world in ASTEROIDS if view.owners[world] == self.side]
        self.ports = {station.world: ships for station, ships in free_ships(view).items() if not station.force}
        self.inbound: dict[str, list[tuple[int, Unit]]] = {world: [] for world in view.owners}
        for ship in view.units.values():
            if ship.force and ship.side == self.side:
                self.inbound[ship.world].append((view.forces[ship.force].course.box, ship))
        for voyage in view.voyages:
            ships = [view.units[number] for number in voyage.ships]
            turns = self._turns(ships, voyage.destination)
            self.inbound[voyage.destination] += [(turns, ship) for ship in ships]
        self.spare = {world: spare for world in self.ports if (spare := self._spare(world))}

    def _turns(self, ships: list[Unit], destination: str) -> int:
        return plan(self.view, ships, destination).course.box

    def _crew(self, world: str) -> dict[str, int]:
        """The ships that the economy wants at a world."""
        for_yards = 1 if self.side == MARTIANS else 0
        if world == self.home:
            return {"Catapult": min(len(self.mines), MOST_ASTEROIDS) + for_yards}
        if world == "Jupiter":
            return {"Catapult": for_yards}
        return _MINE if world in self.mines else {}

    def _danger(self, world: str) -> float:
        """The strength that a world needs, beyond its Bases."""
        bases = [unit for unit in self.view.units_at(world, self.side) if not unit.is_ship]
        floor = HOME_GUARD * self.enemy.total if world == self.home else 0
        return max(floor, self.enemy.at(world, 2)) - total_strength(bases, world).value

    def _spare(self, world: str) -> list[Unit]:
        ships = sorted(self.ports[world], key=lambda ship: (ship.is_fit, -ship.strength))
        if self.view.owners[world] != self.side:
            return []
        kept = [s for kind, n in self._crew(world).items() for s in [s for s in ships if s.kind == kind][:n]]
        rest, danger = [ship for ship in ships if ship.is_fit and ship not in kept], self._danger(world)
        while rest and _power(kept) < danger:
            kept.append(rest.pop(0))
        return rest

    def _agents(self) -> Iterator[Advice]:
        view = self.view
        ours, theirs = (sum(a.power for a in view.agents_at(self.home, s)) for s in (self.side, enemy_of(self.side)))
        for agent in (agent for agent in view.agents.values() if agent.side == self.side):
            if agent.ship:
                ship = view.units[agent.ship]
                if ship.world == self.home and can_land(view, agent):
                    yield Advice(Debark(agent.number), "Agents at home steady our own morale roll.")
                elif ship.world != self.home and ship in self.ports.get(ship.world, ()):
                    aboard = [a for a in view.agents_at(ship.world, self.side) if can_board(view, a, ship)]
                    if aboard and ship.world in ASTEROIDS:
                        yield Advice(Embark(aboard[0].number, ship.number), "Another agent can share the ride.")
                    yield Advice(Send((ship.number,), self.home), "Bring the agent home, where the rolls are.")
            elif agent.world in self.mines and ours <= theirs and (ships := self.spare.get(agent.world)):
                yield Advice(Embark(agent.number, ships[-1].number), "The enemy's agents outweigh ours at home.")

    def _relief(self) -> Iterator[Advice]:
        courses = [force.course for force in self.view.forces.values() if force.side != self.side]
        for world in (self.home, *self.mines):
            raids = [course.box for course in courses if course.destination == world]
            present = _power(self.ports.get(world, ())) + _power(ship for _, ship in self.inbound[world])
            if raids and present < self._danger(world):
                for source, ships in self.spare.items():
                    if source != world and self._turns(ships, world) <= min(raids):
                        yield Advice(Send(numbers(ships), world), f"They can reach {world} as soon as the enemy does.")

    def _targets(self) -> list[str]:
        view, enemy = self.view, enemy_of(self.side)
        asteroids = [world for world in ASTEROIDS if view.owners[world] == enemy]
        under_way = [world for world in asteroids if self.inbound[world]]
        if len(self.mines) + len(under_way) >= MOST_ASTEROIDS:
            asteroids = under_way
        return [*asteroids, HOME[enemy]]

    def _attacks(self) -> Iterator[Advice]:
        options = []
        for target in self._targets():
            waves: dict[int, list[list[Unit]]] = {}
            for ships in self.spare.values():
                waves.setdefault(self._turns(ships, target), []).append(ships)
            for turns, fleets in waves.items():
                committed = _power(ship for due, ship in self.inbound[target] if due == turns)
                odds = (committed + sum(map(_power, fleets))) / max(1, self.enemy.at(target, turns))
                if odds >= (INVASION_ODDS if target in HOME.values() else RAID_ODDS):
                    rank = (not committed, turns, -odds)
                    reason = f"{target} looks weakly held: about {odds:.0%} of its strength can arrive together."
                    options.append((rank, Advice(Send(numbers(fleets[0]), target), reason)))
        return (advice for _, advice in sorted(options, key=lambda option: option[0]))

    def _staffing(self) -> Iterator[Advice]:
        for world in (self.home, *self.mines, "Jupiter"):
            there = [*self.ports.get(world, ()), *(ship for _, ship in self.inbound[world])]
            for kind, wanted in self._crew(world).items() if self.view.owners[world] == self.side else ():
                short = wanted - sum(ship.kind == kind for ship in there)
                for source, spare in self.spare.items():
                    if short > 0 and source != world and (ships := [s for s in spare if s.kind == kind][:short]):
                        yield Advice(Send(numbers(ships), world), f"Our income or our yards need them at {world}.")

    def _muster(self) -> Iterator[Advice]:
        def gathered(world: str) -> int:
            return _power(self.ports.get(world, ())) + _power(ship for _, ship in self.inbound[world])

        rally = max(self.mines, key=gathered, default=self.home)
        for source, ships in self.spare.items():
            if source != rally and source not in self.mines:
                yield Advice(Send(numbers(ships), rally), f"Gather the spare ships at {rally}, ready to strike.")

    def next_order(self) -> Advice:
        for orders in (self._agents, self._relief, self._attacks, self._staffing, self._muster):
            for advice in orders():
                return advice
        return Advice(EndOrders(), "Every other ship is needed where it is.")
