"""Truces [13], and Phase A, in which a truce is the only thing to decide."""

from collections.abc import Mapping, Sequence

from rulesbook.battlefleet.sides import ARES, SIDES, enemy_of
from rulesbook.battlefleet.strategic.bids import roll_with_bids
from rulesbook.battlefleet.strategic.in_secret import InSecret
from rulesbook.battlefleet.strategic.morale import breach_swing, sway
from rulesbook.battlefleet.strategic.refusals import not_among, not_your_ships
from rulesbook.battlefleet.strategic.state import TaskForce, Truce, War, task_force
from rulesbook.battlefleet.strategic.task_forces import arrive, form_force
from rulesbook.battlefleet.strategic.units import Unit, listed, numbers
from rulesbook.battlefleet.strategic.worlds import SITES
from rulesbook.battlefleet.tactical.ships import label
from rulesbook.core import Action, Actions, Bar, Dice, Job, Log, Menu, Order, Step, Where, allowed


def talks_begin(declared: int) -> int:
    """The turn of the first Negotiation roll [13.2]."""
    return declared + 2


def declare_truce(war: War, dice: Dice, log: Log) -> None:
    rolled = roll_with_bids(war, dice)
    decliner, site = (cell.value for cell in rolled.cells)
    chooser = f"chosen by {site}" if site in SIDES else "Earth"
    log.add("13.4", "Truce Table: {}. It may be declined by {}; the site is {}.", rolled, decliner, chooser)
    war.truce = Truce(war.turn, "" if site in SIDES else "Earth")
    may_decline = [side for side in SIDES if side == decliner or enemy_of(side) in war.truce_breakers]  # [13.34]
    war.do_next(*(Job("offer", side) for side in may_decline), Job("site", site))


class AcceptTruce(Order[War]):
    """Accept or decline a new truce, or extend or end one at the talks."""

    accept: bool

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        if war.job.step == Offering.name:
            log.add("13.4", "The truce is {} by {}.", "accepted" if self.accept else "declined", war.side)
        else:
            log.add("13.23", "The truce is {} by {}.", "extended" if self.accept else "ended", war.side)
            war.safe_conduct = "" if self.accept else war.here  # [13.24]
        if not self.accept:
            war.truce = None
        war.finish()

    def __str__(self) -> str:
        return "Have a truce" if self.accept else "Go on with the war"


class Offering(Step[War]):
    name = "offer"
    orders = (AcceptTruce,)

    def asks(self, war: War) -> bool:
        return war.truce is not None  # the other side may have declined it already

    def prompt(self, war: War) -> str:
        return "WORD has declared a truce, and you may decline it."

    def offers(self, war: War) -> Sequence[Action]:
        return AcceptTruce(True), AcceptTruce(False)


class Extending(Offering):
    name = "extend"

    def prompt(self, war: War) -> str:
        return "The talks leave it to you to extend the truce or end it."


class ChooseSite(Order[War]):
    world: Where[str]

    def bar(self, war: War) -> Bar | None:
        return not_among(self.world, "13.21", SITES)

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        war.truce = Truce(war.turn, self.world)
        war.finish()

    def __str__(self) -> str:
        return f"Hold the talks at {self.world}"


class ChoosingSite(Step[War]):
    name = "site"
    orders = (ChooseSite,)

    def asks(self, war: War) -> bool:
        return war.truce is not None and not war.truce.site

    def prompt(self, war: War) -> str:
        return "Choose where the talks are held. Only agents there can sway them, and the truce protects those."

    def offers(self, war: War) -> Sequence[Action]:
        return Menu("Choose", ChooseSite, {"site": SITES})

    def end(self, war: War, dice: Dice, log: Log) -> None:
        if truce := war.truce:
            template = "The truce binds from turn {}. Talks open at {} on turn {}."
            log.add("13.21", template, truce.declared + 1, truce.site, talks_begin(truce.declared))


def negotiate(war: War, dice: Dice, log: Log) -> None:
    rolled = roll_with_bids(war, dice)
    log.add("13.5", "Talks at {}: {}. The truce may be ended by {}.", war.here, rolled, rolled.result)
    if rolled.result in SIDES:
        war.do_next(Job("extend", rolled.result, war.here))


class KeepTruce(Order[War]):
    """Hold off from enemy worlds. With `envoys`, all ships that carry agents go in, `but` for those named [13.13]."""

    envoys: bool = False
    but: tuple[int, ...] = ()

    secret = True

    def bar(self, war: War) -> Bar | None:
        due = numbers(_envoys_due(war)) if self.envoys and war.job.step == MovementPhase.name else ()
        if self.envoys and not due:
            return Bar("13.13", "No ship with an agent aboard is about to reach an enemy world.")
        if others := set(self.but).difference(due):
            return Bar("13.13", "{} is not among the agents' ships that would go in.", label(min(others)))
        return not_your_ships(war, self.but, "13.13") if self.but else None

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        war.held_back += self.but
        war.seal("envoys" if self.envoys else "keep")

    def __str__(self) -> str:
        save = f" other than {listed(map(label, self.but))}" if self.but else ""
        return f"Keep the truce, but send in the agents' ships{save}" if self.envoys else "Keep the truce"


class BreakTruce(Order[War]):
    secret = True

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        war.seal("break")

    def __str__(self) -> str:
        return "Break the truce"


def breach(war: War, breakers: Sequence[str], log: Log) -> None:
    """End the truce, at the cost of those who broke it [13.3]."""
    war.truce = None
    war.truce_breakers = tuple(side for side in SIDES if side in (*breakers, *war.truce_breakers))
    log.add("13.33" if len(breakers) > 1 else "13.3", "The truce is broken by {}.", listed(breakers))
    sway(war, breach_swing(*breakers), "13.32" if ARES in breakers else "13.31", "For the breach", log)


def _open_choices(war: War, log: Log) -> Mapping[str, str]:
    choices, war.sealed = war.sealed, {}
    if choices:
        log.reveal()
    if breakers := [side for side in SIDES if choices.get(side) == "break"]:
        breach(war, breakers, log)
    return choices


def intruders(war: War, side: str) -> list[TaskForce]:
    """The Task Forces that are one move from an enemy world."""
    due = (force for force in war.forces.values() if force.side == side and force.course.box == 1)
    return [force for force in due if war.owners[force.course.destination] != side]


def _envoys(war: War, force: TaskForce) -> list[Unit]:
    carriers = {agent.ship for agent in war.agents.values()}
    return [ship for ship in war.ships_in(force.name) if ship.number in carriers and ship.number not in war.held_back]


def _envoys_due(war: War) -> list[Unit]:
    return [ship for force in intruders(war, war.side) for ship in _envoys(war, force)]


class MovementPhase(InSecret):
    name = "movement"
    title = "Ship Movement Phase"
    rule = "8.31"
    summary = "Every Task Force in transit moves one box closer."
    orders = (KeepTruce, BreakTruce)

    def choosers(self, war: War) -> tuple[str, ...]:
        return tuple(side for side in SIDES if war.in_truce and intruders(war, side))

    def begin(self, war: War, dice: Dice, log: Log) -> None:
        war.phase, war.waiting = self.name, self.choosers(war)

    def prompt(self, war: War) -> str:
        due = listed(f"{force.name} at {force.course.destination}" for force in intruders(war, war.side))
        save = " A ship with an agent aboard may go in without breaking it." if _envoys_due(war) else ""
        return f"Due at enemy worlds: {due}. To arrive breaks the truce; to keep it, they wait in Box 1.{save}"

    def offers(self, war: War) -> Sequence[Action]:
        envoys = _envoys_due(war)

        def send_in(*picks: str) -> KeepTruce:
            held = tuple(ship.number for ship, pick in zip(envoys, picks, strict=True) if pick == "waits")
            return KeepTruce() if len(held) == len(envoys) else KeepTruce(envoys=True, but=held)

        axes = {f"{ship} at {ship.world}": ("goes in", "waits") for ship in envoys}
        if len(envoys) > 1:
            return Actions((KeepTruce(), BreakTruce()), Menu("Envoys", send_in, axes))
        return allowed(war, [KeepTruce(), KeepTruce(envoys=True), BreakTruce()])

    def end(self, war: War, dice: Dice, log: Log) -> None:
        held: list[str] = []
        for side, choice in _open_choices(war, log).items():
            for force in intruders(war, side) if choice != "break" else ():
                if choice == "envoys" and (envoys := _envoys(war, force)):
                    arrive(war, [form_force(war, envoys, force.course)], log)
                if force.name in war.forces:
                    held.append(force.name)
                    log.add("13.12", "{}: Task Force {} holds off from {}.", side, force.name, force.course.destination)
        war.held_back = ()
        moving = [force for force in war.forces.values() if force.name not in held]
        war.forces = forces = dict(war.forces)
        for name, side, course, shifted in moving:
            if course.box > 1:
                forces[name] = task_force((name, side, course.after(), shifted))
        arrive(war, [force for force in moving if force.course.box == 1], log)


def _visits(war: War) -> list[str]:
    return [world for world in war.owners if war.ships_at(world, war.attacker_at(world))]


class Ceasefire(InSecret):
    """In a truce this takes the place of combat, unless a side breaks it."""

    name = "ceasefire"
    orders = (KeepTruce, BreakTruce)

    def choosers(self, war: War) -> tuple[str, ...]:
        return SIDES if _visits(war) else ()

    def prompt(self, war: War) -> str:
        return f"Ships are at enemy worlds under the truce: {listed(_visits(war))}. To start a battle is to break it."

    def offers(self, war: War) -> Sequence[Action]:
        return KeepTruce(), BreakTruce()

    def end(self, war: War, dice: Dice, log: Log) -> None:
        _open_choices(war, log)
        for world in _visits(war) if war.truce else ():
            war.do_next(Job("overstay", war.attacker_at(world), world))


def send_off_visitors(war: War, dice: Dice, log: Log) -> None:
    """A ship that came as an envoy may stay for each of its side's agents on the ground [13.13]."""
    world, side = war.here, war.job.side
    war.leaving = numbers(ship for ship in war.ships_at(world, side) if not ship.is_garrison)
    war.do_next(Job("retreat", side, world, len(war.agents_at(world, side))))
