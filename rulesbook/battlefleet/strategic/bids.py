"""Spending Political Points through agents [11.0, 11.3]: first whether, then in secret how many."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from rulesbook.battlefleet.sides import ARES, SIDES, enemy_of
from rulesbook.battlefleet.strategic.in_secret import InSecret
from rulesbook.battlefleet.strategic.political_rolls import Rolled, roll_at_hand, roll_title
from rulesbook.battlefleet.strategic.refusals import not_your_agent
from rulesbook.battlefleet.strategic.state import Agent, Bid, War
from rulesbook.battlefleet.strategic.units import listed
from rulesbook.core import Action, Bar, Dice, Forecast, Job, Log, Menu, Order, Who, counted, first_bar


@lru_cache(maxsize=512)
def contested(table: str, world: str, side: str = "", number: int = 0) -> tuple[Job, ...]:
    """The jobs of one roll, which the agents at `world` may influence [11.37]. The last is named for `table`."""
    return tuple(Job(name, side, world, number, table) for name in ("declare", "bid", table))


def roll_with_bids(war: War, dice: Dice) -> Rolled:
    ares, martians = [war.bids[side].points if side in war.bids else 0 for side in SIDES]
    war.bids = {}
    return roll_at_hand(war, dice, ares, martians)


def _cannot_act(war: War, agent: Agent) -> Bar | None:
    if agent.world != war.here:
        return Bar("11.37", "Only agents at {} can influence this roll.", war.here)
    return Bar("11.13", "{} has already acted this turn.", agent) if agent.is_used else None


def eligible(war: War, side: str) -> list[Agent]:
    """The agents that are on the spot and have not acted this turn [11.13, 11.14]."""
    return [agent for agent in war.agents_at(war.here, side) if not _cannot_act(war, agent)]


def most_points(war: War, side: str) -> int:
    """No more than it has, nor than its agents there can carry [11.36]."""
    return min(war.political[side], sum([agent.power for agent in eligible(war, side)]))


@lru_cache(maxsize=1024)
def _bids(agents: tuple[tuple[int, int], ...], most: int) -> tuple[Bid, ...]:
    """`agents` are the power and number of each, the weakest first."""
    teams = {
        tuple(power for power, _ in team): tuple(number for _, number in team)
        for size in range(1, len(agents) + 1)
        for team in reversed(list(combinations(agents, size)))
    }
    return tuple(
        Bid(points, teams[powers])
        for points in range(1, most + 1)
        for powers in sorted(teams, key=lambda powers: (sum(powers), len(powers)))
        if sum(powers[1:]) < points <= sum(powers)
    )


def possible_bids(war: War, side: str) -> list[Bid]:
    """Each amount, with each different set of agents that can carry it and has none to spare; the weakest first."""
    agents = sorted(eligible(war, side), key=lambda agent: agent.power)
    return list(_bids(tuple([(agent.power, agent.number) for agent in agents]), most_points(war, side)))


def rival_bids(war: War) -> range:
    """All that the other side may be spending on this roll. Having declared, it spends at least 1 [11.33]."""
    rival = enemy_of(war.side)
    if war.spenders and rival not in war.spenders:
        return range(1)
    return range(int(rival in war.spenders), most_points(war, rival) + 1)


def likely_roll(view: War, points: int, dice: Dice) -> Rolled:
    """The roll if the side to act spends `points`, taking the other side's possible bids as equally likely."""
    rival = dice.pick(rival_bids(view), "the enemy's bid")
    ares, martians = (points, rival) if view.side == ARES else (rival, points)
    return roll_at_hand(view, dice, ares, martians)


class Declare(Order[War]):
    """Say whether you will spend Political Points on the coming roll. Yes commits you to at least one [11.33]."""

    spend: bool

    secret = True

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        war.seal("spend" if self.spend else "pass")

    def __str__(self) -> str:
        return "Spend Political Points" if self.spend else "Spend nothing"


class Spend(Order[War]):
    points: int
    agents: Who[tuple[int, ...]]

    secret = True

    def bar(self, war: War) -> Bar | None:
        if not self.agents or len(set(self.agents)) < len(self.agents):
            return Bar("11.14", "Name the agents that spend the points, each of them once.")
        if bar := first_bar(not_your_agent(war, n, "11.14") or _cannot_act(war, war.agents[n]) for n in self.agents):
            return bar
        if self.points < len(self.agents):
            return Bar("11.33", "You declared, so each agent named must spend at least 1 point.")
        if self.points > war.political[war.side]:
            return Bar("11.36", "You have only {}.", counted(war.political[war.side], "Political Point"))
        if self.points > (power := sum(war.agents[number].power for number in self.agents)):
            return Bar("11.12", "Those agents can spend only {} between them.", power)
        return None

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        war.bids = {**war.bids, war.side: Bid(self.points, self.agents)}
        war.finish()

    def forecast(self, view: War) -> Forecast:
        return lambda dice: likely_roll(view, self.points, dice).result

    def __str__(self) -> str:
        noun = "Agents" if len(self.agents) > 1 else "Agent"
        return f"Spend {self.points} through {noun} {listed(map(str, self.agents))}"


_DECLARATIONS = (Declare(False), Declare(True))


class Declaring(InSecret):
    name = "declare"
    orders = (Declare,)

    def choosers(self, war: War) -> tuple[str, ...]:
        return tuple(side for side in SIDES if most_points(war, side))

    def prompt(self, war: War) -> str:
        way = "adds 1 to" if war.side == ARES else "takes 1 from"
        ours, theirs = most_points(war, war.side), most_points(war, enemy_of(war.side))
        return (
            f"Will you influence {roll_title(war)}? Each point {way} the die. "
            f"You can spend up to {ours} of your {war.political[war.side]}, and the enemy up to {theirs}."
        )

    def offers(self, war: War) -> Sequence[Action]:
        return _DECLARATIONS

    def end(self, war: War, dice: Dice, log: Log) -> None:
        war.spenders = tuple(side for side in SIDES if war.sealed.get(side) == "spend")
        if war.sealed:
            log.reveal()  # even one side's declaration is made openly, and binds it [11.33]
        if len(war.sealed) == len(SIDES):
            log.add("11.33", "Declared for {}: {}.", roll_title(war), listed(war.spenders, "neither side"))
        war.sealed = {}


class Bidding(InSecret):
    name = "bid"
    orders = (Spend,)

    def choosers(self, war: War) -> tuple[str, ...]:
        return war.spenders

    def begin(self, war: War, dice: Dice, log: Log) -> None:
        for side in self.choosers(war):
            first, *others = possible_bids(war, side)
            if others:
                war.waiting += (side,)
            else:
                war.bids = {**war.bids, side: first}

    def prompt(self, war: War) -> str:
        rival = "The enemy is bidding too, in secret" if len(war.spenders) > 1 else "The enemy spends nothing"
        return f"How many points do you spend on {roll_title(war)}? {rival}."

    def offers(self, war: War) -> Sequence[Action]:
        return Menu("Spend", lambda bid: Spend(*bid), {"bid": possible_bids(war, war.side)})

    def end(self, war: War, dice: Dice, log: Log) -> None:
        log.reveal()
        for side in war.spenders:
            points, agents = war.bids[side]
            war.political = {**war.political, side: war.political[side] - points}
            war.put_agents(*[war.agents[number]._replace(is_used=True) for number in agents])
            log.add("11.32", "{}: {}, leaving {}.", side, Spend(points, agents), war.political[side])
        war.spenders = ()
