"""Moving agents [11.2], and losing and replacing them [11.46]."""

from collections.abc import Mapping, Sequence
from functools import partial

from rulesbook.battlefleet.strategic.refusals import not_your_agent, not_your_ships
from rulesbook.battlefleet.strategic.state import Agent, War
from rulesbook.battlefleet.strategic.units import Unit
from rulesbook.battlefleet.strategic.worlds import HOME
from rulesbook.battlefleet.tactical.ships import label
from rulesbook.core import Action, Bar, Dice, Log, Menu, Order, Who, Whom


def _is_open(war: War, world: str) -> bool:
    """Whether the agents of the side to act may come and go there [11.25, 13.11]."""
    return war.owners[world] == war.side or war.in_truce


def can_board(war: War, agent: Agent, ship: Unit) -> bool:
    if agent.ship:
        carrier = war.units[agent.ship]
        return ship != carrier and (ship.world, ship.force) == (carrier.world, carrier.force)
    is_overhead = ship.world == agent.world and not ship.force
    return is_overhead and (_is_open(war, agent.world) or agent.world == war.safe_conduct)


def can_land(war: War, agent: Agent) -> bool:
    return bool(agent.ship) and not war.units[agent.ship].force and _is_open(war, war.units[agent.ship].world)


class Embark(Order[War]):
    """Put an agent aboard a ship, from the ground or from another ship of the same Task Force."""

    agent: Who[int]
    ship: Whom[int]

    secret = True

    def bar(self, war: War) -> Bar | None:
        if bar := not_your_agent(war, self.agent, "11.25") or not_your_ships(war, (self.ship,), "11.25"):
            return bar
        if not can_board(war, war.agents[self.agent], war.units[self.ship]):
            return Bar("11.25", "An agent boards only from a friendly world below, or from a ship alongside.")
        return None

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        agent, ship = war.agents[self.agent], war.units[self.ship]
        war.put_agents(agent._replace(world="", ship=ship.number))
        log.add("11.22", "{} boards {}.", agent, ship, only=(war.side,))

    def __str__(self) -> str:
        return f"Put Agent {self.agent} aboard {label(self.ship)}"


class Debark(Order[War]):
    agent: Who[int]

    heading = "Land"
    secret = True

    def bar(self, war: War) -> Bar | None:
        if bar := not_your_agent(war, self.agent, "11.25"):
            return bar
        if not can_land(war, war.agents[self.agent]):
            return Bar("11.25", "An agent lands only from a ship in orbit at a friendly world, or anywhere in a truce.")
        return None

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        agent = war.agents[self.agent]
        world = war.units[agent.ship].world
        war.put_agents(agent._replace(world=world, ship=0))
        log.add("11.25", "{} goes down to {}.", agent, world, only=(war.side,))

    def __str__(self) -> str:
        return f"Land Agent {self.agent}"


def boardings(war: War, agent: Agent, stations: Mapping[str, list[Unit]]) -> Sequence[Action]:
    """`stations` has all the ships of its side, as they are `together`."""
    carrier = war.units.get(agent.ship)
    near = stations.get(carrier.force or carrier.world if carrier else agent.world, ())
    if not (berths := [ship.number for ship in near if can_board(war, agent, ship)]):
        return ()
    where = f"at {agent.world}" if agent.world else f"on {label(agent.ship)}"
    return Menu("Embark", partial(Embark, agent.number), {"ship": berths}, f"{agent} ({agent.power}) {where}")


def show_agents(war: War, log: Log) -> None:
    """Counters on the Solar Display are open to both sides; which ship took one off is not [11.21, 11.22]."""
    for agent in war.agents.values():
        if agent.world != agent.seen:
            war.put_agents(agent._replace(seen=agent.world))
            move = f"lands at {agent.world}" if agent.world else f"embarks at {agent.seen}"
            log.add("11.21", "{}: {} {}.", agent.side, agent, move)


def lose_agent(war: War, agent: Agent) -> None:
    war.put_agents(Agent(agent.number, agent.side, agent.power, is_lost=True))


def lose_passengers(war: War, ship: Unit, log: Log) -> None:
    for agent in war.agents.values():
        if agent.ship == ship.number:
            lose_agent(war, agent)
            log.add("11.24", "{} was aboard, and is lost.", agent)


def replace_agents(war: War, log: Log) -> None:
    for agent in war.agents.values():
        if agent.is_lost:
            home = HOME[agent.side]
            war.put_agents(Agent(agent.number, agent.side, 1, home, home))
            log.add("11.46", "{}: {} is replaced at {} by one of value 1.", agent.side, agent, home)
