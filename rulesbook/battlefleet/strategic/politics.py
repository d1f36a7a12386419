"""Phase D: the Morale Effects rolls [10.0], and the assassinations, sabotage and counter-revolts that follow."""

from collections.abc import Sequence

from rulesbook.battlefleet.sides import ARES, MARTIANS, SIDES, enemy_of
from rulesbook.battlefleet.strategic.agents import lose_agent
from rulesbook.battlefleet.strategic.bids import contested, roll_with_bids
from rulesbook.battlefleet.strategic.conquest import hand_over, news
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
from rulesbook.battlefleet.strategic.political_rolls import assassination_roll
from rulesbook.battlefleet.strategic.state import Agent, War
from rulesbook.battlefleet.strategic.truces import breach, talks_begin
from rulesbook.battlefleet.strategic.worlds import ASTEROIDS, HOME
from rulesbook.battlefleet.tactical.ships import kind_of
from rulesbook.core import Action, Actions, Bar, Dice, Forecast, Job, Log, Menu, Order, Outcome, Step, Whom, counted

HUSHED_BY_TRUCE = ("WORD supports Ares", "WORD neutrality", "sabotage")  # [13.15]
_WORD_GRANT = 4  # Logistics Points [15.14]
_SABOTAGE_DELAY = {"major sabotage": 3, "minor sabotage": 1}
_MISSILE_BAN = 3  # Logistics Phases, this turn's among them [14.2]


def rebel_asteroids(war: War) -> list[str]:
    return [world for world in ASTEROIDS if war.owners[world] == MARTIANS]


class PoliticalPhase(Step[War]):
    name = "politics"
    title = "Political Phase"
    rule = "11.31"
    summary = "Take Political Points. Roll for Earth's morale, then Mars's."

    def begin(self, war: War, dice: Dice, log: Log) -> None:
        war.phase = self.name
        sway(war, belt_swing(len(rebel_asteroids(war))), "10.14", "One side holds every asteroid", log)
        sway(war, Swing(earth=earth_drift(war.turn)), "10.15", "Shortages turn Earth against the revolt", log)
        war.political = {side: political_points(war.morale[side]) for side in SIDES}
        log.add("11.31", "Political Points: Ares {}, Martians {}.", *war.political.values())
        war.do_next(*(job for side in SIDES for job in contested("morale", HOME[side], side)), Job("points lapse"))
        if war.truce and war.turn >= talks_begin(war.truce.declared):
            war.do_next(*contested("negotiation", war.truce.site))


def lapse_points(war: War, dice: Dice, log: Log) -> None:
    """Points that were not spent are lost, and every agent may act again [11.38]."""
    war.political = dict.fromkeys(SIDES, 0)
    war.put_agents(*[agent._replace(is_used=False) for agent in war.agents.values() if agent.is_used])


def _delay(war: War, turns: int, rule: str, log: Log, bases_too: bool) -> None:
    hit = [keel for keel in war.keels if keel.side == ARES and (bases_too or kind_of(keel.number) != "Base")]
    war.keels = tuple(keel._replace(delay=keel.delay + turns) if keel in hit else keel for keel in war.keels)
    if hit:
        log.add(rule, "Work on {} is put back by {}.", counted(len(hit), "Ares hull"), counted(turns, "turn"))


def opinion_swing(side: str, result: str) -> Swing:
    """For a result such as "Mars down 3" on `side`'s table."""
    fall = -int(result.split()[-1])
    return Swing(mars=fall) if side == ARES else Swing(earth=fall)


def bungle_swing(side: str) -> Swing:
    return morale_swing("Ares bungles a killing" if side == ARES else "Martians bungle a killing")


def morale_effect(war: War, dice: Dice, log: Log) -> None:
    side, rolled = war.job.side, roll_with_bids(war, dice)
    result, rule = rolled.result, "10.2" if side == ARES else "10.4"
    log.add(rule, "{} morale {}: {}: {}.", INDEX[side], war.morale[side], rolled, result)
    if war.in_truce and result in HUSHED_BY_TRUCE:
        log.add("13.15", "During a truce, that has no effect.")
    elif " down " in result:
        sway(war, opinion_swing(side, result), rule, "Opinion shifts", log)
    elif result.startswith("WORD"):
        sway(war, morale_swing(result), rule, result, log)
        if result == "WORD neutrality":
            _delay(war, 1, rule, log, bases_too=True)
        else:
            war.logistics = {**war.logistics, ARES: stock_after(war.logistics[ARES], _WORD_GRANT)}
            log.add("15.14", "WORD grants Ares {} Logistics Points, making {}.", _WORD_GRANT, war.logistics[ARES])
    elif result.endswith("victory"):
        reason = f"{INDEX[side]} will bear the war no longer, at morale {war.morale[side]}"
        war.end(Outcome((enemy_of(side),), reason, "10.5"))
    elif result == "assassin":
        war.do_next(Job("target", side))
    elif result == "truce" and not war.truce:
        war.do_next(*contested("truce", "Earth"))
    elif result == "sabotage":
        war.do_next(*contested("sabotage", "Earth"))
    elif result == "counter-revolt":
        war.do_next(*(job for world in rebel_asteroids(war) for job in contested("counter-revolt", world)))


def is_protected(war: War, agent: Agent) -> bool:
    """Whether it is at the site of the talks, under a truce [13.16]."""
    return war.truce is not None and war.in_truce and agent.world == war.truce.site


def targets(war: War, side: str) -> list[Agent]:
    """The enemy agents that `side` could try to kill: the most valuable first, and the protected last [11.43]."""
    found = [agent for agent in war.agents.values() if agent.side != side and agent.world]
    return sorted(found, key=lambda agent: (is_protected(war, agent), -agent.power))


class Assassinate(Order[War]):
    """Name the target, or with None pass up the attempt [11.44]. A target at the talks breaks the truce [13.16]."""

    agent: Whom[int | None]

    def bar(self, war: War) -> Bar | None:
        if self.agent is None or war.agents.get(self.agent) in targets(war, war.side):
            return None
        return Bar("11.43", "The target must be an enemy agent on the ground.")

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        if self.agent is None:
            log.add("11.44", "{}: no attempt is made.", war.side)
        else:
            target = war.agents[self.agent]
            log.add("11.45", "{}: the target is {}, at {}.", war.side, target, target.world)
            if is_protected(war, target):
                breach(war, [war.side], log)
            war.do_next(*contested("assassination", target.world, war.side, target.number))
        war.finish()

    def forecast(self, view: War) -> Forecast | None:
        return None if self.agent is None else lambda dice: assassination_roll(view.side, dice).result

    def __str__(self) -> str:
        return "Make no attempt" if self.agent is None else f"Try to assassinate Agent {self.agent}"


def _described(war: War, agent: Agent) -> str:
    """All that tells one target from another."""
    notes = {", has acted": agent.is_used, " (breaks the truce)": is_protected(war, agent)}
    return f"value {agent.power}, at {agent.world}" + "".join(note for note, applies in notes.items() if applies)


class Targeting(Step[War]):
    name = "target"
    orders = (Assassinate,)

    def asks(self, war: War) -> bool:
        return bool(targets(war, war.side))

    def prompt(self, war: War) -> str:
        protected = [agent for agent in targets(war, war.side) if is_protected(war, agent)]
        warning = f" An attempt at {protected[0].world}, the site of the talks, breaks the truce." if protected else ""
        return f"You may try to have an enemy agent killed.{warning}"

    def offers(self, war: War) -> Sequence[Action]:
        unlike = {_described(war, agent): agent.number for agent in targets(war, war.side)}
        menus = (Menu("Assassinate", Assassinate, {"agent": [number]}, text) for text, number in unlike.items())
        return Actions((Assassinate(None),), *menus)


def assassination(war: War, dice: Dice, log: Log) -> None:
    rolled, target = roll_with_bids(war, dice), war.agents[war.job.number]
    shows = news(war.here, f"{target}: {rolled.result}", rolled.result == "killed")
    log.add("11.47", "The attempt on {}: {}: {}.", target, rolled, rolled.result, kind="news", shows=shows)
    if rolled.result == "killed":
        lose_agent(war, target)
    elif rolled.result == "bungled":
        sway(war, bungle_swing(war.job.side), "11.47", "The plot comes out", log)


def sabotage(war: War, dice: Dice, log: Log) -> None:
    rolled = roll_with_bids(war, dice)
    shows = news(war.here, rolled.result, rolled.result in _SABOTAGE_DELAY)
    log.add("14.2", "Sabotage: {}: {}.", rolled, rolled.result, kind="news", shows=shows)
    if rolled.result != "no effect":
        sway(war, morale_swing(rolled.result), "14.2", "The news spreads", log)
    if turns := _SABOTAGE_DELAY.get(rolled.result):
        _delay(war, turns, "14.2", log, bases_too=False)
    if rolled.result == "major sabotage":
        war.no_missiles_until = war.turn + _MISSILE_BAN
        log.add("14.2", "Ares can load no missiles until turn {}.", war.no_missiles_until)


def counter_revolt(war: War, dice: Dice, log: Log) -> None:
    world, rolled = war.here, roll_with_bids(war, dice)
    verdict = "succeeds" if rolled.result.startswith("L") else "fails"
    shows = news(world, f"counter-revolt {verdict}", verdict == "succeeds")
    template = "Counter-revolt at {}: {}: {}. It {}."
    log.add("12.22", template, world, rolled, rolled.result[0], verdict, kind="news", shows=shows)
    if verdict == "succeeds":
        hand_over(war, world, ARES)
        if war.truce:
            war.put(*(ship._replace(is_garrison=True) for ship in war.ships_at(world, MARTIANS)))
    sway(war, morale_swing(f"counter-revolt {verdict}"), "12.24", f"News from {world}", log)
