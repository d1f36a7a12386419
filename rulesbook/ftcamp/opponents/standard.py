"""The `standard` opponent: it closes with what is fit to fight, saves what is not, and votes by the score."""

from collections.abc import Iterator, Sequence
from math import dist
from random import Random

from rulesbook.core import Action, Advice
from rulesbook.ftcamp.combat import Combat, KeepCharge
from rulesbook.ftcamp.consent import Escape, Leaving, Overshoot, Scroll, Vote
from rulesbook.ftcamp.decisions import Done
from rulesbook.ftcamp.entries import EntryPoint, EntryPoints, EntryVector, EntryZones, entry_speed_limit
from rulesbook.ftcamp.forces import BY_JUMP
from rulesbook.ftcamp.opponents import aims
from rulesbook.ftcamp.opponents.orders import pursuit, turn_orders
from rulesbook.ftcamp.state import WAITING, Battle
from rulesbook.ftcamp.surface import ahead, course_to
from rulesbook.ftcamp.turn_start import RollAll

_BY_ORDER: dict[type[Action], str] = {
    RollAll: "These rolls are owed.",
    Scroll: "An Automatic Scroll must be made.",
    Vote: "Agreeing keeps the battle simple.",
    Overshoot: "A ship that left by accident comes back to fight.",
    KeepCharge: "A damaged drive cannot jump anyway, and losing the charge costs no hull.",
}
_BY_STEP = {
    EntryZones.name: "At the main zone, every Success Point goes on arriving sooner.",
    Combat.name: "Only the players know what was hit, so there is nothing to report.",
}


def first_choice(view: Battle, actions: Sequence[Action]) -> Advice:
    action = actions[0]
    reason = _BY_ORDER.get(type(action)) or _BY_STEP.get(view.job.step)
    return Advice(action, reason or "This is a legal choice, and as good as any.")


def _entries(view: Battle) -> Iterator[Advice]:
    """Only statics are on the table yet, and the fight will come to them."""
    for force in view.forces.values():
        if force.player != view.side or force.role not in BY_JUMP or not force.entry:
            continue
        group, (at, course, speed) = force.name, force.entry
        if not (reaches := [craft.ship.reach for craft in view.members(group) if craft.is_armed]):
            continue
        static = aims.nearest(at, view.on_table)
        goal, place = (static.at, static.name) if static else (view.surface.centre, "the middle of the table")
        if view.is_unreported("point", group) and dist(at, goal) > min(reaches) / 2:
            x, y = view.surface.nearest(ahead(goal, course_to(goal, at), min(reaches) / 2))
            yield Advice(EntryPoint(group, round(x), round(y)), f"{group} will arrive with {place} within reach.")
        vector = course_to(at, goal), entry_speed_limit(view, group)
        if view.is_unreported("vector", group) and vector != (course, speed):
            yield Advice(EntryVector(group, *vector), f"{group} will arrive heading for {place}.")


def _vote(view: Battle) -> Advice:
    assert view.motion
    kind, subject, _ = view.motion
    if kind == "halt" and aims.margin(view, view.side) < 0:
        coming = [craft for craft in view.craft.values() if craft.status == WAITING and craft.player == view.side]
        if any(map(aims.is_fit, aims.still_fighting(view, view.side) + coming)):
            return Advice(Vote(False), "You are behind, and still have ships that are fit to fight.")
        return Advice(Vote(), "You are behind, but to fight on would only lose more ships.")
    if kind == "escape" and view.are_enemies((quarry := view.craft[subject]).player, view.side):
        if hunter := aims.would_follow(view, quarry):
            return Advice(Vote(False), f"{hunter.name} could run {subject} down.")
        return Advice(Vote(), f"No ship that could keep up with {subject} can be spared.")
    return Advice(Vote(), "Agreeing costs you nothing.")


def standard(view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
    if view.motion:
        return _vote(view)
    if view.hit_drive or view.placing:
        return first_choice(view, actions)
    if view.ending:
        return next(pursuit(view), Advice(Done(), "No other ship is fit to give chase."))
    if view.is_giving_orders:
        return next(turn_orders(view))
    if view.job.step == EntryPoints.name:
        return next(_entries(view), Advice(Done(), "Each reserve has its entry point."))
    if view.job.step == Leaving.name and view.job.subject in aims.leavers(view):
        return Advice(Escape(), f"{view.job.subject} keeps its points if it gets away.")
    return first_choice(view, actions)
