"""Truces [13], and Phase A, in which a truce is the only thing to decide."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesbook.battlefleet.sides import SIDES, enemy_of
from rulesbook.battlefleet.strategic.bids import roll_with_bids
from rulesbook.battlefleet.strategic.morale import breach_swing, sway
from rulesbook.battlefleet.strategic.stage import Command, Stage, ask_its_side, one_of
from rulesbook.battlefleet.strategic.state import Job, TaskForce, Truce, War
from rulesbook.battlefleet.strategic.transit import arrive, form_force
from rulesbook.battlefleet.strategic.units import Unit, listed, numbers
from rulesbook.battlefleet.strategic.worlds import ASTEROIDS
from rulesbook.core.actions import Action, Menu
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log

SITES = ("Earth", "Mars", *ASTEROIDS)  # [13.21]


def talks_begin(declared: int) -> int:
    """The turn of the first Negotiation roll [13.2]."""
    return declared + 2


def _terms(war: War, dice: Dice, log: Log) -> None:
    rolled = roll_with_bids(war, dice)
    decliner, site = (cell.value for cell in rolled.cells)
    chooser = f"chosen by {site}" if site in SIDES else "Earth"
    log.add("13.4", "Truce Table: {}. It may be declined by {}; the site is {}.", rolled, decliner, chooser)
    war.truce = Truce(war.turn, "" if site in SIDES else "Earth")
    may_decline = [side for side in SIDES if side == decliner or enemy_of(side) in war.truce_breakers]  # [13.34]
    war.next(*(Job("offer", side=side) for side in may_decline), Job("site", side=site))


@dataclass(frozen=True, slots=True)
class AcceptTruce(Command):
    """Accept or decline a new truce, or extend or end one at the talks."""

    accept: bool

    stages = ("offer", "extend")

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        is_new = war.job.name == "offer"
        verbs = ("declined", "accepted") if is_new else ("ended", "extended")
        log.add("13.4" if is_new else "13.23", "The truce is {} by {}.", verbs[bool(self.accept)], war.side)
        if not self.accept:
            war.safe_conduct, war.truce = war.job.world, None
        war.finish()

    def __str__(self) -> str:
        return "Have a truce" if self.accept else "Go on with the war"


@dataclass(frozen=True, slots=True)
class ChooseSite(Command):
    world: str

    stages = ("site",)

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        one_of(self.world, "13.21", SITES)
        war.truce = Truce(war.turn, self.world)
        war.finish()

    def __str__(self) -> str:
        return f"Hold the talks at {self.world}"


def _ask_if_truce(war: War, dice: Dice, log: Log) -> None:
    if war.truce and war.job.side in SIDES:
        ask_its_side(war, dice, log)


def _announce(war: War, dice: Dice, log: Log) -> None:
    if truce := war.truce:
        template = "The truce binds from turn {}. Talks open at {} on turn {}."
        log.add("13.21", template, truce.declared + 1, truce.site, talks_begin(truce.declared))


def _talks(war: War, dice: Dice, log: Log) -> None:
    rolled = roll_with_bids(war, dice)
    log.add("13.5", "Talks at {}: {}. The truce may be ended by {}.", war.job.world, rolled, rolled.result)
    if rolled.result in SIDES:
        war.next(Job("extend", war.job.world, rolled.result))


@dataclass(frozen=True, slots=True)
class KeepTruce(Command):
    """Hold off from enemy worlds. With `envoys`, ships that carry agents go in all the same [13.13]."""

    envoys: bool = False

    stages = ("movement", "ceasefire")
    secret = True

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        if self.envoys and (war.job.name != "movement" or not _has_envoys(war)):
            raise IllegalAction("13.13", "No ship with an agent aboard is about to reach an enemy world.")
        war.seal("envoys" if self.envoys else "keep")

    def __str__(self) -> str:
        return "Keep the truce, but send in the agents' ships" if self.envoys else "Keep the truce"


@dataclass(frozen=True, slots=True)
class BreakTruce(Command):
    stages = ("movement", "ceasefire")
    secret = True

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        war.seal("break")

    def __str__(self) -> str:
        return "Break the truce"


def _open_choices(war: War, log: Log) -> dict[str, str]:
    choices, war.sealed = war.sealed, {}
    if choices:
        log.reveal()
    if breakers := [side for side in SIDES if choices.get(side) == "break"]:
        war.truce = None
        war.truce_breakers = tuple(side for side in SIDES if side in (*breakers, *war.truce_breakers))
        log.add("13.33" if len(breakers) > 1 else "13.3", "The truce is broken by {}.", listed(breakers))
        sway(war, breach_swing(*breakers), "13.32" if breakers == [SIDES[0]] else "13.31", "For the breach", log)
    return choices


def intruders(war: War, side: str) -> list[TaskForce]:
    """The Task Forces that are one move from an enemy world."""
    due = (force for force in war.forces.values() if force.side == side and force.course.box == 1)
    return [force for force in due if war.owners[force.course.destination] != side]


def _envoys(war: War, force: TaskForce) -> list[Unit]:
    carriers = {agent.ship for agent in war.agents.values()}
    return [ship for ship in war.ships_in(force.name) if ship.number in carriers]


def _has_envoys(war: War) -> bool:
    return any(_envoys(war, force) for force in intruders(war, war.side))


def _ask_before_moving(war: War, dice: Dice, log: Log) -> None:
    war.waiting = tuple(side for side in SIDES if war.in_truce and intruders(war, side))


def _arrival_prompt(war: War) -> str:
    due = listed(f"{force.name} at {force.course.destination}" for force in intruders(war, war.side))
    return f"Due at enemy worlds: {due}. To arrive breaks the truce; to keep it, they wait in Box 1."


def _arrival_actions(war: War) -> Sequence[Action]:
    return [KeepTruce(), *[KeepTruce(envoys=True)] * _has_envoys(war), BreakTruce()]


def _move(war: War, dice: Dice, log: Log) -> None:
    held: list[str] = []
    for side, choice in _open_choices(war, log).items():
        for force in intruders(war, side) if choice != "break" else ():
            if choice == "envoys" and (envoys := _envoys(war, force)):
                arrive(war, form_force(war, envoys, force.course), log)
            if force.name in war.forces:
                held.append(force.name)
                log.add("13.12", "{}: Task Force {} holds off from {}.", side, force.name, force.course.destination)
    for force in list(war.forces.values()):
        if force.name not in held:
            war.forces[force.name] = force._replace(course=force.course.after())
            if force.course.box == 1:
                arrive(war, force, log)


def _visits(war: War) -> list[str]:
    return [world for world in war.owners if war.ships_at(world, war.attacker_at(world))]


def _ask_before_combat(war: War, dice: Dice, log: Log) -> None:
    war.waiting = SIDES if _visits(war) else ()


def _combat_prompt(war: War) -> str:
    return f"Ships are at enemy worlds under the truce: {listed(_visits(war))}. To start a battle is to break it."


def _send_off_visitors(war: War, dice: Dice, log: Log) -> None:
    """A ship may stay for each of its side's agents on the ground [13.13]."""
    _open_choices(war, log)
    for world in _visits(war) if war.truce else ():
        war.next(Job("overstay", world, war.attacker_at(world)))


def _overstay(war: War, dice: Dice, log: Log) -> None:
    _, world, side, *_ = war.job
    war.leaving = numbers(war.ships_at(world, side))
    war.next(Job("retreat", world, side, len(war.agents_at(world, side))))


def _yes_or_no(war: War) -> Sequence[Action]:
    return AcceptTruce(True), AcceptTruce(False)


STAGES = {
    "truce": Stage(_terms),
    "offer": Stage(_ask_if_truce, lambda war: "WORD has declared a truce, and you may decline it.", _yes_or_no),
    "site": Stage(
        _ask_if_truce,
        lambda war: "Choose where the talks are held. Only agents there can sway them, and none there can be killed.",
        lambda war: Menu("Choose", ChooseSite, {"site": SITES}),
        _announce,
    ),
    "negotiation": Stage(_talks),
    "extend": Stage(ask_its_side, lambda war: "The talks leave it to you to extend the truce or end it.", _yes_or_no),
    "movement": Stage(_ask_before_moving, _arrival_prompt, _arrival_actions, _move),
    "ceasefire": Stage(_ask_before_combat, _combat_prompt, lambda war: (KeepTruce(), BreakTruce()), _send_off_visitors),
    "overstay": Stage(_overstay),
}
