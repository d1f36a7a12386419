"""Setting up [6.1] and the revolt of 1 January 2094 [6.2]."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import product

from rulesbook.battlefleet.sides import ARES, MARTIANS, SIDES
from rulesbook.battlefleet.strategic.bids import contested, roll_with_bids
from rulesbook.battlefleet.strategic.conquest import hand_over, news
from rulesbook.battlefleet.strategic.morale import political_points
from rulesbook.battlefleet.strategic.refusals import not_among, not_your_agent, not_your_ships
from rulesbook.battlefleet.strategic.setup import AGENTS, STARTING_MORALE, WarOptions
from rulesbook.battlefleet.strategic.state import Agent, Keel, War
from rulesbook.battlefleet.strategic.task_forces import form_force
from rulesbook.battlefleet.strategic.trips import Course, trip
from rulesbook.battlefleet.strategic.units import COUNTERS, Group, Unit, numbers, unit
from rulesbook.battlefleet.strategic.worlds import ASTEROIDS, SETTLED, WORLDS
from rulesbook.battlefleet.tactical.detachments import badly_named
from rulesbook.battlefleet.tactical.ships import counter, kind_of, label
from rulesbook.core import Action, Actions, Bar, Dice, Job, Log, Menu, Order, Step, Where, Who, counted, load_table
from rulesbook.core.figures import IN_FORCE, Figures

DEPLOYMENT = load_table("battlefleet", "initial-deployment")
_IN_TRANSIT = "in transit"
START_BOXES = (1, 2)  # in which a ship in transit may start [6.13]
_UNDER_CONSTRUCTION = (("Catapult", 2), ("Transport", 2), ("Miner", 3), ("Catapult", 4))  # [6.16]
_STARTING_LOGISTICS = {ARES: 4, MARTIANS: 0}  # [6.15]

# After the strategy notes: four points in small agents on the enemy's home, a guard at home, and one for the belt.
USUAL_POSTS = {
    802: "Vesta",
    **dict.fromkeys((801, 803, 804, 805), "Earth"),
    **dict.fromkeys((806, 807, 808, 809), "Mars"),
    701: "Mars",
    702: "Ceres",
    703: "Earth",
    704: "Earth",
}


def eve_of_revolt(tactical: bool, options: WarOptions) -> War:
    """Everything is still the Corporation's. The ships in transit and the agents have yet to be placed."""
    return _eve_of_revolt(tactical, options, IN_FORCE.get()).apart()


@lru_cache(maxsize=8)  # a study starts the same war thousands of times
def _eve_of_revolt(tactical: bool, options: WarOptions, figures: Figures) -> War:
    taken: Counter[str] = Counter()

    def fresh(kind: str) -> int:
        taken[kind] += 1
        return counter(kind, taken[kind] - 1)

    units = [
        unit(fresh(kind), ARES, "" if place == _IN_TRANSIT else place)._replace(unfitted=kind == "Catapult")
        for kind in COUNTERS
        for place in DEPLOYMENT.labels["place"]
        if (place, kind) in DEPLOYMENT.shipped
        for _ in range(DEPLOYMENT.number(place, kind))
    ]
    return War(
        options,
        tactical,
        units={each.number: each for each in units},
        owners=dict.fromkeys(WORLDS, ARES),
        agents={n: Agent(n, side, power) for side in SIDES for n, power in AGENTS[side].items()},
        morale=dict(STARTING_MORALE),
        logistics=dict(_STARTING_LOGISTICS),
        political={side: political_points(level) for side, level in STARTING_MORALE.items()},  # [6.17]
        keels=tuple(Keel(fresh(kind), ARES, box) for kind, box in _UNDER_CONSTRUCTION),
        job=Job("deploy", ARES),
        agenda=(
            Job("deploy", MARTIANS),  # [6.19]
            *(job for world in SETTLED for job in contested("revolt", world)),
            Job("points lapse"),
            Job("turn"),
        ),
        waiting=(ARES,),
    )


def _unplaced_ships(war: War) -> list[Unit]:
    return [ship for ship in war.units.values() if not ship.world and ship.side == war.side]


def _unplaced_agents(war: War) -> list[Agent]:
    return war.agents_at("", war.side)


class Dispatch(Order[War]):
    """Start one of the ships in transit in Box 1 or 2 of a world's track [6.13]."""

    ship: Who[int]
    destination: Where[str]
    box: int

    def bar(self, war: War) -> Bar | None:
        if bar := not_your_ships(war, (self.ship,), "6.13") or not_among(self.destination, "6.13", SETTLED):
            return bar
        if war.units[self.ship] not in _unplaced_ships(war) or self.box not in START_BOXES:
            return Bar("6.13", "Only a ship not yet placed can start in transit, and only in Box 1 or 2.")
        return None

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        ship = war.units[self.ship]
        origin = "Mars" if self.destination == "Earth" else "Earth"
        course = Course(origin, self.destination, 1, trip(origin, self.destination).turns, self.box)
        company = [s for force in war.forces.values() if force.course == course for s in war.ships_in(force.name)]
        form_force(war, [*company, ship], course)
        cell = DEPLOYMENT.cell(_IN_TRANSIT, ship.kind)
        log.add("6.13", "{} is bound for {}, in Box {}.", ship, self.destination, self.box, rests_on=(cell,))

    def __str__(self) -> str:
        return f"Start {label(self.ship)} in Box {self.box} for {self.destination}"


class Post(Order[War]):
    """Place an agent at the start [6.18]."""

    agent: Who[int]
    world: Where[str]

    def bar(self, war: War) -> Bar | None:
        if bar := not_your_agent(war, self.agent, "6.19") or not_among(self.world, "6.18", SETTLED):
            return bar
        agent = war.agents[self.agent]
        return None if agent in _unplaced_agents(war) else Bar("6.19", "{0} is already at {0.world}.", agent)

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        agent = war.agents[self.agent]
        war.put_agents(agent._replace(world=self.world, seen=self.world))
        log.add("6.18", "{}: {}, of value {}, is at {}.", war.side, agent, agent.power, self.world)

    def __str__(self) -> str:
        return f"Post Agent {self.agent} to {self.world}"


class AcceptSetup(Order[War]):
    """Put whatever is not yet placed in its usual spot."""

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        for ship in _unplaced_ships(war):  # transports cannot defect, and few ships bound for Earth do
            Dispatch(ship.number, "Vesta" if ship.kind == "Transport" else "Earth", 1).carry_out(war, dice, log)
        for agent in _unplaced_agents(war):
            Post(agent.number, USUAL_POSTS[agent.number]).carry_out(war, dice, log)
        war.finish()

    def __str__(self) -> str:
        return "Finish, with the usual set-up for the rest"


_ACCEPT = (AcceptSetup(),)


@lru_cache(maxsize=16)
def _posts(agent: Agent) -> Menu:
    return Menu("Post", partial(Post, agent.number), {"world": SETTLED}, f"{agent} (value {agent.power})")


@lru_cache(maxsize=32)
def _starts(ship: Unit) -> Menu:
    return Menu("Start", partial(Dispatch, ship.number), {"to": SETTLED, "box": START_BOXES}, str(ship))


class Deploying(Step[War]):
    name = "deploy"
    title = "The revolt"
    rule = "6.2"
    summary = "Once, before Turn 1: place agents and the ships in transit, then roll for each world."
    orders = (AcceptSetup, Post, Dispatch)

    def prompt(self, war: War) -> str:
        ships = f" and {counted(len(_unplaced_ships(war)), 'ship')} in transit" if war.side == ARES else ""
        agents = counted(len(_unplaced_agents(war)), "agent")
        return f"You have {agents}{ships} to place. Place any of them yourself, or take the usual set-up."

    def offers(self, war: War) -> Sequence[Action]:
        return Actions(_ACCEPT, *map(_posts, _unplaced_agents(war)), *map(_starts, _unplaced_ships(war)))


def waverers(war: War) -> list[Unit]:
    """The ships that may join the revolt at the current world; catapults first, and those in orbit first."""
    ships = [u for u in war.units.values() if u.world == war.here and u.kind in ("Catapult", "Miner")]
    return sorted(ships, key=lambda ship: (ship.kind, bool(ship.force)))


def rises(world: str, letter: str) -> bool:
    """Only an asteroid heeds the Revolt Table's letter [6.21]."""
    return letter == "R" if world in ASTEROIDS else world != "Earth"


def revolt(war: War, dice: Dice, log: Log) -> None:
    world, rolled = war.here, roll_with_bids(war, dice)
    letter, ships = rolled.result.split("/")
    has_risen = rises(world, letter)
    rule, verdict = ("6.22", "joins the revolt") if has_risen else ("6.23", "stays loyal")
    shows = news(world, verdict, has_risen)
    log.add(rule, "{}: {}: {}. It {}.", world, rolled, rolled.result, verdict, kind="news", shows=shows)
    if has_risen:
        hand_over(war, world, MARTIANS)
    if int(ships) and waverers(war):
        war.do_next(Job("defect", MARTIANS, world, int(ships)))


class Defect(Order[War]):
    """The ships whose crews join the revolt [6.24]."""

    ships: Who[tuple[int, ...]]

    def bar(self, war: War) -> Bar | None:
        if "Transport" in map(kind_of, self.ships):
            return Bar("6.25", "Transports always stay loyal.")
        if others := set(self.ships).difference(numbers(waverers(war))):
            return Bar("6.24", "{} is not a ship on the track of {}.", label(min(others)), war.here)
        if len(self.ships) > war.job.number:
            return Bar("6.24", "At most {} can revolt here.", counted(war.job.number, "ship"))
        return badly_named(self.ships, "6.24") if self.ships else None

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        rebels = [ship._replace(side=MARTIANS) for ship in war.named(self.ships)]
        war.put(*rebels)
        for force in list(war.forces.values()):
            if aboard := [ship for ship in rebels if ship.force == force.name]:
                form_force(war, aboard, force.course)
        log.add("6.24", "Joining the revolt at {}: {}.", war.here, Group(self.ships))
        war.finish()

    def __str__(self) -> str:
        return f"Take {Group(self.ships)}"


class Defecting(Step[War]):
    name = "defect"
    orders = (Defect,)

    def prompt(self, war: War) -> str:
        who = f"Up to {counted(war.job.number, 'ship')} at {war.here}, or bound there,"
        return f"{who} may join you. Catapults are stronger but have no lasers yet."

    def offers(self, war: War) -> Sequence[Action]:
        groups: dict[str, list[int]] = {}
        for ship in waverers(war):
            box = f" in Box {war.forces[ship.force].course.box}" if ship.force else ""
            groups.setdefault(f"{ship.kind.lower()}s{box}", []).append(ship.number)

        def take(*counts: int) -> Defect:
            return Defect(tuple(n for group, count in zip(groups.values(), counts, strict=True) for n in group[:count]))

        axes = {name: range(len(group) + 1) for name, group in groups.items()}
        allowed = [counts for counts in product(*axes.values()) if sum(counts) <= war.job.number]
        return Actions((Defect(numbers(waverers(war)[: war.job.number])),), Menu("Take", take, axes, only=allowed))
