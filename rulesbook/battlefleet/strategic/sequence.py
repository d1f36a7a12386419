"""The Game-Turn [5.2]: every step of the war, in order."""

from collections.abc import Sequence

from rulesbook.battlefleet.sides import ARES, MARTIANS, SIDES
from rulesbook.battlefleet.strategic import (
    abstract_battle,
    allocation,
    bids,
    contact,
    logistics,
    opening,
    ordering,
    politics,
    truces,
)
from rulesbook.battlefleet.strategic.setup import AGENTS, Situation, WarOptions
from rulesbook.battlefleet.strategic.state import Agent, Keel, Truce, War
from rulesbook.battlefleet.strategic.tactical_battle import Engagement
from rulesbook.battlefleet.strategic.task_forces import form_force
from rulesbook.battlefleet.strategic.trips import Course, trip
from rulesbook.battlefleet.strategic.units import Unit
from rulesbook.battlefleet.strategic.worlds import WORLDS, date_of
from rulesbook.core import Action, Chore, Dice, Job, Log, Order, Outcome, Step
from rulesbook.core.errors import BadInput

ENDURANCE_TURNS = 24


def _begin_turn(war: War, dice: Dice, log: Log) -> None:
    log.add("5.1", "Game-Turn {}: {}", war.turn, date_of(war.turn), kind="heading")
    war.do_next(*(_FIRST_TURN if war.turn == 1 else _FULL_TURN))


class PlanetaryPhase(Step[War]):
    name = "planets"
    title = "Planetary Movement Phase"
    rule = "7.21"
    summary = "Every world moves one Position counter-clockwise."

    def begin(self, war: War, dice: Dice, log: Log) -> None:
        war.phase = self.name
        war.chronicle += ((war.turn, war.morale[ARES], war.morale[MARTIANS]),)
        if war.options.endurance and war.turn >= ENDURANCE_TURNS:
            war.end(Outcome((MARTIANS,), f"the revolt has lasted {ENDURANCE_TURNS} turns", "Lasting two years"))
        elif war.options.turn_limit and war.turn >= war.options.turn_limit:
            war.end(Outcome((), f"the war was still going on at the limit of {war.turn} turns", "5.1", decided=False))
        else:
            war.turn += 1  # which moves every world on by one Position [7.21]
            war.do_next(Job("turn"))


class Begin(Order[War]):
    """Start play from a position of your own."""

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        war.finish()

    def __str__(self) -> str:
        return "Begin"


class Beginning(Step[War]):
    name = "begin"
    orders = (Begin,)

    def prompt(self, war: War) -> str:
        return "The pieces are set out."

    def offers(self, war: War) -> Sequence[Action]:
        return (Begin(),)


# A phase puts its parts on the agenda, as often as they are needed.
_SETTING_UP = opening.Deploying(), Chore("revolt", opening.revolt), opening.Defecting(), Beginning()
_GAME_TURN = (
    Chore("turn", _begin_turn),
    truces.MovementPhase(),
    allocation.AllocationPhase(),
    ordering.Ordering(),
    Chore("orders given", allocation.close_orders),
    contact.CombatPhase(),
    truces.Ceasefire(),
    Chore("overstay", truces.send_off_visitors),
    Chore("contact", contact.meet),
    contact.Standing(),
    Chore("round", abstract_battle.roll_round),
    abstract_battle.TakingLosses(),
    Engagement(),
    contact.Retreating(),
    politics.PoliticalPhase(),
    bids.Declaring(),
    bids.Bidding(),
    Chore("negotiation", truces.negotiate),
    truces.Extending(),
    Chore("morale", politics.morale_effect),
    politics.Targeting(),
    Chore("assassination", politics.assassination),
    Chore("truce", truces.declare_truce),
    truces.Offering(),
    truces.ChoosingSite(),
    Chore("sabotage", politics.sabotage),
    Chore("counter-revolt", politics.counter_revolt),
    Chore("points lapse", politics.lapse_points),
    logistics.LogisticsPhase(),
    logistics.Producing(),
    logistics.SitingBase(),
    logistics.Maintenance(),
    PlanetaryPhase(),
)
STEPS = _SETTING_UP + _GAME_TURN
_FULL_TURN = tuple(Job(step.name) for step in _GAME_TURN if step.summary)
_FIRST_TURN = tuple(job for job in _FULL_TURN if job.step in ("combat", "logistics", "planets"))  # [6.3]


def _put_in_transit(war: War, ships: Sequence[Unit], destination: str, left: int) -> None:
    if left == war.turn and war.phase in ("movement", "allocation"):
        raise BadInput(f"No course has yet been set on turn {left}, so ships in transit must have left before it.")
    voyage, flown = trip(ships[0].world, destination, left), war.turn - left - (war.phase == "movement")
    if flown >= voyage.turns:
        raise BadInput(f"Ships that left on turn {left} have arrived by now. {voyage!r}.")
    form_force(war, ships, Course.of(voyage, left).after(flown), left)


def under_way(situation: Situation, tactical: bool, options: WarOptions) -> War:
    posts = dict(situation.agents)
    first, *later = _FULL_TURN[_FULL_TURN.index(Job(situation.phase)) :]
    risen = situation.revolts if situation.truce else ()
    war = War(
        options,
        tactical,
        units={unit.number: unit._replace(is_garrison=unit.world in risen) for unit in situation.units},
        owners={world: MARTIANS if world in situation.martian_worlds else ARES for world in WORLDS},
        agents={
            n: Agent(n, s, power, posts[n], posts[n]) for s in SIDES for n, power in AGENTS[s].items() if n in posts
        },
        morale=dict(zip(SIDES, situation.morale, strict=True)),
        logistics=dict(zip(SIDES, situation.logistics, strict=True)),
        keels=tuple(Keel(number, side, box) for side, number, box in situation.building),
        truce=Truce(*situation.truce) if situation.truce else None,
        handed_over=dict.fromkeys(situation.revolts, situation.turn - 1),
        turn=situation.turn,
        phase=situation.phase,
        job=Job(Beginning.name),
        agenda=(first, *(job for job in later if situation.turn > 1 or job in _FIRST_TURN)),
        waiting=(ARES,),
    )
    for ships, destination, left in situation.voyages:
        _put_in_transit(war, war.named(ships), destination, left)
    return war
