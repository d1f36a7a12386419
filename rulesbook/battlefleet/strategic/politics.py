"""Phase D: the Morale Effects rolls [10.0], and the assassinations, sabotage and counter-revolts that follow."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesbook.battlefleet.sides import ARES, MARTIANS, SIDES, enemy_of
from rulesbook.battlefleet.strategic.agents import lose_agent
from rulesbook.battlefleet.strategic.bids import contested, roll_with_bids
from rulesbook.battlefleet.strategic.conquest import hand_over
from rulesbook.battlefleet.strategic.economy import stock_after
from rulesbook.battlefleet.strategic.morale import (
    INDEX,
    Swing,
    belt_swing,
    earth_drift,
    morale_swing,
    political_points,
    sway,
)
from rulesbook.battlefleet.strategic.stage import Command, Stage
from rulesbook.battlefleet.strategic.state import Agent, Job, War
from rulesbook.battlefleet.strategic.truces import talks_begin
from rulesbook.battlefleet.strategic.units import counted
from rulesbook.battlefleet.strategic.worlds import ASTEROIDS, HOME
from rulesbook.battlefleet.tactical.ships import kind_of
from rulesbook.core.actions import Action, Actions, Menu
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log
from rulesbook.core.state import Outcome

HUSHED_BY_TRUCE = ("WORD supports Ares", "WORD neutrality", "sabotage")  # [13.15]
_WORD_GRANT = 4  # Logistics Points [15.14]
_SABOTAGE_DELAY = {"major sabotage": 3, "minor sabotage": 1}
_MISSILE_BAN = 3  # Logistics Phases, this turn's among them [14.2]


def rebel_asteroids(war: War) -> list[str]:
    return [world for world in ASTEROIDS if war.owners[world] == MARTIANS]


def _begin(war: War, dice: Dice, log: Log) -> None:
    sway(war, belt_swing(len(rebel_asteroids(war))), "10.14", "One side holds every asteroid", log)
    sway(war, Swing(earth=earth_drift(war.turn)), "10.15", "Shortages turn Earth against the revolt", log)
    war.political = {side: political_points(war.morale[side]) for side in SIDES}
    log.add("11.31", "Political Points: Ares {}, Martians {}.", *war.political.values())
    truce = war.truce
    talks = contested("negotiation", truce.site) if truce and war.turn >= talks_begin(truce.declared) else ()
    war.next(*talks, *(job for side in SIDES for job in contested("morale", HOME[side], side)), Job("points lapse"))


def _lapse(war: War, dice: Dice, log: Log) -> None:
    """[11.38]"""
    war.political = dict.fromkeys(SIDES, 0)
    war.agents = {number: agent._replace(is_used=False) for number, agent in war.agents.items()}


def _delay(war: War, turns: int, rule: str, log: Log, bases_too: bool) -> None:
    hit = [keel for keel in war.keels if keel.side == ARES and (bases_too or kind_of(keel.number) != "Base")]
    war.keels = tuple(keel._replace(delay=keel.delay + turns) if keel in hit else keel for keel in war.keels)
    if hit:
        log.add(rule, "Work on {} is put back by {}.", counted(len(hit), "Ares hull"), counted(turns, "turn"))


def _morale_effect(war: War, dice: Dice, log: Log) -> None:
    side, rolled = war.job.side, roll_with_bids(war, dice)
    result, rule = rolled.result, "10.2" if side == ARES else "10.4"
    log.add(rule, "{} morale {}: {}: {}.", INDEX[side], war.morale[side], rolled, result)
    if war.in_truce and result in HUSHED_BY_TRUCE:
        log.add("13.15", "During a truce, that has no effect.")
    elif " down " in result:
        fall = -int(result.split()[-1])
        sway(war, Swing(mars=fall) if side == ARES else Swing(earth=fall), rule, "Opinion shifts", log)
    elif result.startswith("WORD"):
        sway(war, morale_swing(result), rule, result, log)
        if result == "WORD neutrality":
            _delay(war, 1, rule, log, bases_too=True)
        else:
            war.logistics[ARES] = stock_after(war.logistics[ARES], _WORD_GRANT)
            log.add("15.14", "WORD grants Ares {} Logistics Points, making {}.", _WORD_GRANT, war.logistics[ARES])
    elif result.endswith("victory"):
        reason = f"{INDEX[side]} will bear the war no longer, at morale {war.morale[side]}"
        war.end(Outcome((enemy_of(side),), reason, "10.5"))
    elif result == "assassin":
        war.next(Job("target", side=side))
    elif result == "truce" and not war.truce:
        war.next(*contested("truce", "Earth"))
    elif result == "sabotage":
        war.next(*contested("sabotage", "Earth"))
    elif result == "counter-revolt":
        war.next(*(job for world in rebel_asteroids(war) for job in contested("counter-revolt", world)))


def targets(war: War, side: str) -> list[Agent]:
    """The enemy agents that `side` could try to kill, the most valuable first [11.43, 13.16]."""
    sanctuary = war.truce.site if war.truce and war.in_truce else ""
    found = [agent for agent in war.agents.values() if agent.side != side and agent.world not in ("", sanctuary)]
    return sorted(found, key=lambda agent: -agent.power)


@dataclass(frozen=True, slots=True)
class Assassinate(Command):
    """Name the target, or with None pass up the attempt [11.44]."""

    agent: int | None

    stages = ("target",)

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        if self.agent is None:
            log.add("11.44", "{}: no attempt is made.", war.side)
        elif target := next((agent for agent in targets(war, war.side) if agent.number == self.agent), None):
            log.add("11.45", "{}: the target is {}, at {}.", war.side, target, target.world)
            war.next(*contested("assassination", target.world, war.side, target.number))
        elif any(a.number == self.agent and a.side != war.side and a.world for a in war.agents.values()):
            raise IllegalAction("13.16", "No agent at the site of the talks can be a target.")
        else:
            raise IllegalAction("11.43", "The target must be an enemy agent on the ground.")
        war.finish()

    def __str__(self) -> str:
        return "Make no attempt" if self.agent is None else f"Try to assassinate Agent {self.agent}"


def _ask_for_target(war: War, dice: Dice, log: Log) -> None:
    war.waiting = (war.job.side,) * bool(targets(war, war.job.side))


def _target_actions(war: War) -> Sequence[Action]:
    menus = (
        Menu("Assassinate", Assassinate, {"agent": [agent.number]}, f"value {agent.power}, at {agent.world}")
        for agent in {(agent.power, agent.world): agent for agent in targets(war, war.side)}.values()
    )
    return Actions((Assassinate(None),), *menus)


def _assassination(war: War, dice: Dice, log: Log) -> None:
    rolled, target = roll_with_bids(war, dice), war.agents[war.job.number]
    log.add("11.47", "The attempt on {}: {}: {}.", target, rolled, rolled.result)
    if rolled.result == "killed":
        lose_agent(war, target)
    elif rolled.result == "bungled":
        event = "Ares bungles a killing" if war.job.side == ARES else "Martians bungle a killing"
        sway(war, morale_swing(event), "11.47", "The plot comes out", log)


def _sabotage(war: War, dice: Dice, log: Log) -> None:
    rolled = roll_with_bids(war, dice)
    log.add("14.2", "Sabotage: {}: {}.", rolled, rolled.result)
    if rolled.result != "no effect":
        sway(war, morale_swing(rolled.result), "14.2", "The news spreads", log)
    if turns := _SABOTAGE_DELAY.get(rolled.result):
        _delay(war, turns, "14.2", log, bases_too=False)
    if rolled.result == "major sabotage":
        war.no_missiles_until = war.turn + _MISSILE_BAN
        log.add("14.2", "Ares can load no missiles until turn {}.", war.no_missiles_until)


def _counter_revolt(war: War, dice: Dice, log: Log) -> None:
    world, rolled = war.job.world, roll_with_bids(war, dice)
    verdict = "succeeds" if rolled.result.startswith("L") else "fails"
    log.add("12.22", "Counter-revolt at {}: {}: {}. It {}.", world, rolled, rolled.result[0], verdict)
    if verdict == "succeeds":
        hand_over(war, world, ARES)
    sway(war, morale_swing(f"counter-revolt {verdict}"), "12.24", f"News from {world}", log)


STAGES = {
    "politics": Stage(_begin),
    "morale": Stage(_morale_effect),
    "target": Stage(_ask_for_target, lambda war: "You may try to have an enemy agent killed.", _target_actions),
    "assassination": Stage(_assassination),
    "sabotage": Stage(_sabotage),
    "counter-revolt": Stage(_counter_revolt),
    "points lapse": Stage(_lapse),
}
