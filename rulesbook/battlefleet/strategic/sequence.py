"""The Game-Turn [5.2]: from one decision to the next."""

from dataclasses import dataclass

from rulesbook.battlefleet.sides import ARES, MARTIANS, SIDES
from rulesbook.battlefleet.strategic import (
    allocation,
    bids,
    contact,
    link,
    logistics,
    opening,
    politics,
    rounds,
    truces,
)
from rulesbook.battlefleet.strategic.setup import AGENTS, PHASES, Situation, WarOptions, WarSetup
from rulesbook.battlefleet.strategic.stage import Command, Stage
from rulesbook.battlefleet.strategic.state import Agent, Job, Keel, Truce, War
from rulesbook.battlefleet.strategic.worlds import WORLDS, date_of
from rulesbook.core.actions import Action
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log
from rulesbook.core.state import Outcome

PHASE_TITLES = {
    "setup": "The revolt",
    "movement": "Ship Movement Phase",
    "allocation": "Transit Allocation Phase",
    "combat": "Combat Phase",
    "politics": "Political Phase",
    "logistics": "Logistics Phase",
    "planets": "Planetary Movement Phase",
}
_FIRST_TURN = ("combat", "logistics", "planets")  # [6.3]
ENDURANCE_TURNS = 24


def _begin_turn(war: War, dice: Dice, log: Log) -> None:
    log.add("5.1", "Game-Turn {}: {}", war.turn, date_of(war.turn), kind="heading")
    war.next(*map(Job, _FIRST_TURN if war.turn == 1 else PHASES))


def _move_planets(war: War, dice: Dice, log: Log) -> None:
    war.chronicle += ((war.turn, war.morale[ARES], war.morale[MARTIANS]),)
    if war.options.endurance and war.turn >= ENDURANCE_TURNS:
        war.end(Outcome((MARTIANS,), f"the revolt has lasted {ENDURANCE_TURNS} turns", "Lasting two years"))
    elif war.options.turn_limit and war.turn >= war.options.turn_limit:
        war.end(Outcome((), f"the war was still going on at the limit of {war.turn} turns", "5.1", decided=False))
    else:
        war.turn += 1  # which moves every world on by one Position [7.21]
        war.next(Job("turn"))


@dataclass(frozen=True, slots=True)
class Begin(Command):
    """Start play from a position of your own."""

    stages = ("begin",)

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        war.finish()

    def __str__(self) -> str:
        return "Begin"


STAGES = {
    "begin": Stage(lambda war, dice, log: None, lambda war: "The pieces are set out.", lambda war: (Begin(),)),
    "turn": Stage(_begin_turn),
    "planets": Stage(_move_planets),
    **opening.STAGES,
    **allocation.STAGES,
    **contact.STAGES,
    **rounds.STAGES,
    **link.STAGES,
    **bids.STAGES,
    **politics.STAGES,
    **truces.STAGES,
    **logistics.STAGES,
}


def _under_way(situation: Situation, tactical: bool, options: WarOptions) -> War:
    posts = dict(situation.agents)
    return War(
        options,
        tactical,
        units={unit.number: unit for unit in situation.units},
        owners={world: MARTIANS if world in situation.martian_worlds else ARES for world in WORLDS},
        agents={
            n: Agent(n, s, power, posts[n], posts[n]) for s in SIDES for n, power in AGENTS[s].items() if n in posts
        },
        morale=dict(zip(SIDES, situation.morale, strict=True)),
        logistics=dict(zip(SIDES, situation.logistics, strict=True)),
        keels=tuple(Keel(number, side, box) for side, number, box in situation.building),
        truce=Truce(*situation.truce) if situation.truce else None,
        turn=situation.turn,
        phase=situation.phase,
        agenda=tuple(map(Job, PHASES[PHASES.index(situation.phase) :])),
        waiting=(ARES,),
    )


def start(setup: WarSetup, options: WarOptions) -> War:
    if setup.situation:
        return _under_way(setup.situation, setup.tactical, options)
    return opening.eve_of_revolt(setup.tactical, options)


def play(war: War, action: Action, dice: Dice, log: Log) -> None:
    if isinstance(action, Command) and war.job.name in action.stages:
        action.carry_out(war, dice, log)
    elif war.battle:
        link.play(war, action, dice, log)
    else:
        raise IllegalAction("5.2", f"That cannot be done at this point ({PHASE_TITLES[war.phase]}).")
    while not war.waiting and not war.outcome:
        STAGES[war.job.name].end(war, dice, log)
        if war.outcome:
            return
        war.job, war.agenda = war.agenda[0], war.agenda[1:]
        if war.job.name in PHASES:
            war.phase = war.job.name
        STAGES[war.job.name].begin(war, dice, log)
