"""Spending Political Points through agents [11.0, 11.3]: first whether, then in secret how many."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from rulesbook.battlefleet.sides import ARES, SIDES, enemy_of
from rulesbook.battlefleet.strategic.agents import own_agent
from rulesbook.battlefleet.strategic.rolls import Rolled, roll_at_hand, roll_title
from rulesbook.battlefleet.strategic.stage import Command, Stage, detachment
from rulesbook.battlefleet.strategic.state import Agent, Bid, Job, War
from rulesbook.battlefleet.strategic.units import counted, listed
from rulesbook.core.actions import Action, Menu
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log


def contested(table: str, world: str, side: str = "", number: int = 0) -> tuple[Job, ...]:
    """The jobs of one roll, which the agents at `world` may influence [11.37]. The last is named for `table`."""
    return tuple(Job(name, world, side, number, table) for name in ("declare", "bid", table))


def roll_with_bids(war: War, dice: Dice) -> Rolled:
    ares, martians = (war.bids.pop(side, Bid(0, ())).points for side in SIDES)
    return roll_at_hand(war, dice, ares, martians)


def eligible(war: War, side: str) -> list[Agent]:
    """[11.13, 11.14]"""
    return [agent for agent in war.agents_at(war.job.world, side) if not agent.is_used]


def most_points(war: War, side: str) -> int:
    """[11.36]"""
    return min(war.political[side], sum(agent.power for agent in eligible(war, side)))


def possible_bids(war: War, side: str) -> list[Bid]:
    """Each amount, with each different set of agents that can carry it and has none to spare; the weakest first."""
    agents = sorted(eligible(war, side), key=lambda agent: agent.power)
    teams = {
        tuple(agent.power for agent in team): tuple(agent.number for agent in team)
        for size in range(1, len(agents) + 1)
        for team in reversed(list(combinations(agents, size)))
    }
    return [
        Bid(points, teams[powers])
        for points in range(1, most_points(war, side) + 1)
        for powers in sorted(teams, key=lambda powers: (sum(powers), len(powers)))
        if sum(powers[1:]) < points <= sum(powers)
    ]


@dataclass(frozen=True, slots=True)
class Declare(Command):
    """Say whether you will spend Political Points on the coming roll. Yes commits you to at least one [11.33]."""

    spend: bool

    stages = ("declare",)
    secret = True

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        war.seal("spend" if self.spend else "pass")

    def __str__(self) -> str:
        return "Spend Political Points" if self.spend else "Spend nothing"


@dataclass(frozen=True, slots=True)
class Spend(Command):
    points: int
    agents: tuple[int, ...]

    stages = ("bid",)
    secret = True

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        agents = [own_agent(war, number, "11.14") for number in detachment(self.agents, "11.14")]
        for agent in agents:
            if agent.world != war.job.world:
                raise IllegalAction("11.37", f"Only agents at {war.job.world} can influence this roll.")
            if agent.is_used:
                raise IllegalAction("11.13", f"{agent} has already acted this turn.")
        if type(self.points) is not int or self.points < len(agents):
            raise IllegalAction("11.33", "You declared, so each agent named must spend at least 1 point.")
        if self.points > war.political[war.side]:
            raise IllegalAction("11.36", f"You have only {counted(war.political[war.side], 'Political Point')}.")
        if self.points > (power := sum(agent.power for agent in agents)):
            raise IllegalAction("11.12", f"Those agents can spend only {power} between them.")
        war.bids[war.side] = Bid(self.points, tuple(self.agents))
        war.finish()

    def __str__(self) -> str:
        return f"Spend {self.points} through Agent{'s' * (len(self.agents) > 1)} {listed(map(str, self.agents))}"


def _ask_whether(war: War, dice: Dice, log: Log) -> None:
    war.waiting = tuple(side for side in SIDES if most_points(war, side))


def _whether(war: War) -> str:
    way = "adds 1 to" if war.side == ARES else "takes 1 from"
    ours, theirs = most_points(war, war.side), most_points(war, enemy_of(war.side))
    return (
        f"Will you influence {roll_title(war)}? Each point {way} the die. "
        f"You can spend up to {ours} of your {war.political[war.side]}, and the enemy up to {theirs}."
    )


def _declared(war: War, dice: Dice, log: Log) -> None:
    war.spenders = tuple(side for side in SIDES if war.sealed.get(side) == "spend")
    if len(war.sealed) == len(SIDES):
        log.reveal()
        log.add("11.33", "Declared for {}: {}.", roll_title(war), listed(war.spenders, "neither side"))
    war.sealed = {}


def _ask_how_many(war: War, dice: Dice, log: Log) -> None:
    for side in war.spenders:
        first, *others = possible_bids(war, side)
        if others:
            war.waiting += (side,)
        else:
            war.bids[side] = first


def _how_many(war: War) -> str:
    rival = "The enemy is bidding too, in secret" if len(war.spenders) > 1 else "The enemy spends nothing"
    return f"How many points do you spend on {roll_title(war)}? {rival}."


def _amounts(war: War) -> Sequence[Action]:
    return Menu("Spend", lambda bid: Spend(*bid), {"bid": possible_bids(war, war.side)})


def _open_fists(war: War, dice: Dice, log: Log) -> None:
    for side in war.spenders:
        points, agents = war.bids[side]
        war.political[side] -= points
        war.agents.update((number, war.agents[number]._replace(is_used=True)) for number in agents)
        log.add("11.32", "{}: {}, leaving {}.", side, Spend(points, agents), war.political[side])
    war.spenders = ()


STAGES = {
    "declare": Stage(_ask_whether, _whether, lambda war: (Declare(False), Declare(True)), _declared),
    "bid": Stage(_ask_how_many, _how_many, _amounts, _open_fists),
}
