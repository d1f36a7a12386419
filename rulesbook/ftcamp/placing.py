"""Putting models on the table, and reporting where they go."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from math import dist

from rulesbook.core.actions import Action, Actions, Menu
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log
from rulesbook.ftcamp.duty import Chore, Done, Duty, Order, within
from rulesbook.ftcamp.state import PRESENT, Battle, Craft, Force, Task
from rulesbook.ftcamp.surface import COURSES, ZONE_DEPTH, Point, Stretch, Surface, ahead, course_to, worded
from rulesbook.ftcamp.terrain import NON_PLAYER

MAX_SPEED = 200
_PLACING_RULES = {"static": "1.4", "static support": "2.1", "main": "2.4"}


def zone_of(battle: Battle, force: Force) -> Stretch | None:
    """Where a group must be placed; None for anywhere."""
    return battle.zones[force.player] if force.role == "main" else force.zone


def line_abreast(surface: Surface, at: Point, course: int, count: int) -> list[Point]:
    """Ranks of five, 4 mu apart: just clear of each other's blasts."""
    sideways = (0, 4, -4, 8, -8)
    return [surface.nearest(ahead(ahead(at, course + 3, sideways[i % 5]), course, -4 * (i // 5))) for i in range(count)]


def _starting_places(battle: Battle, force: Force, count: int) -> list[Point]:
    surface = battle.surface
    if zone := zone_of(battle, force):
        # Main groups share a zone, so each takes its own part of it.
        mains = [f.name for f in battle.forces.values() if (f.player, f.role) == (force.player, "main")]
        part, parts = (mains.index(force.name), len(mains)) if force.role == "main" else (0, 1)
        shares = [(part + (i + 0.5) / count) / parts - 0.5 for i in range(count)]
        return [surface.point(zone.middle + s * (zone.width - 0.2), 1 + 4 * (i % 2)) for i, s in enumerate(shares)]
    share = battle.shares[battle.alliances[force.player]]
    friends = sum(not battle.are_enemies(craft.player, force.player) for craft in battle.on_table)
    at = surface.point(share.middle + 7 * friends, min(surface) / 4)
    return line_abreast(surface, at, course_to(at, surface.centre), count)


def _deploy(battle: Battle, group: str, dice: Dice, log: Log) -> None:
    """Stand a group in a legal place, and let its owner rearrange it."""
    force, surface = battle.forces[group], battle.surface
    ships = [craft for craft in battle.members(group) if not craft.aboard]
    places = _starting_places(battle, force, len(ships))
    speed = min(craft.thrust * (not craft.is_offline) for craft in ships) if zone_of(battle, force) else 0
    for craft, at in zip(ships, places, strict=True):
        battle.carry(craft.name, status=PRESENT, at=at, course=course_to(places[0], surface.centre), speed=speed)
    battle.amend_force(group, has_arrived=True)
    battle.do_next(Task("place", force.player, group))
    log.add(_placing_rule(force), "{} places {}: {}.", force.player, group, ", ".join(craft.name for craft in ships))
    log.reveal()


def _placing_rule(force: Force) -> str:
    return _PLACING_RULES.get(force.role, "2.3")


def _rule(battle: Battle) -> str:
    kind, _, subject = battle.task
    return _placing_rule(battle.forces[subject]) if kind == "place" else {"return": "3.1.1"}.get(kind, "1.6")


def _bar_to_moving(battle: Battle, craft: Craft, is_steering: bool) -> tuple[str, str] | None:
    """The rule and the reason, if this craft's place or vector is not the player's to set just now."""
    kind, _, subject = battle.task
    if kind in ("place", "return") and subject != (craft.ship.group if kind == "place" else craft.name):
        return _rule(battle), f"Only {subject} is being placed now."
    if craft.tug:
        return "3.2", f"{craft.name} goes where {craft.tug} takes it."
    if (kind == "orders" or is_steering) and craft.is_offline:
        return "3.3", f"{craft.name} is Offline, so it cannot be given movement orders."
    if (kind == "orders" or is_steering) and not craft.thrust:
        return "1.4", f"{craft.name} has no thrust."
    if not is_steering and craft.order == "jump":
        return "3.1.2", f"{craft.name} is jumping, so its move depends on the roll. Report its vector instead."
    return None


def _movable(battle: Battle, name: object, is_steering: bool) -> Craft:
    craft = battle.find(name, _rule(battle))
    if bar := _bar_to_moving(battle, craft, is_steering):
        raise IllegalAction(*bar)
    return craft


@dataclass(frozen=True, slots=True)
class Move(Order):
    """Stand a model at a point. In the orders, this is where the turn's move will end, which may be off the table."""

    name: str
    x: float
    y: float

    duties = ("non-player", "place", "orders", "combat")

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        kind, _, subject = battle.task
        margin = MAX_SPEED * (kind == "orders")
        for axis, value, size in zip("xy", (self.x, self.y), battle.surface, strict=True):
            within("1.0", axis, value, -margin, size + margin, whole=False)
        at = round(self.x, 1), round(self.y, 1)
        battle.note("move", self.name)
        if self.name in _strangers(battle):
            battle.features[self.name] = battle.features[self.name]._replace(at=at)
            log.add("1.5", "{} is at {}.", self.name, worded(at))
            return
        if kind == "non-player":
            raise IllegalAction("1.5", f"Only {subject} is being placed now.")
        craft = _movable(battle, self.name, is_steering=False)
        if kind == "orders":
            self._plot(battle, craft, at, log)
            return
        zone = zone_of(battle, battle.forces[subject]) if kind == "place" else None
        if zone and not battle.surface.is_in_zone(zone, at):
            raise IllegalAction(_rule(battle), f"{worded(at)} is outside the zone, which is {ZONE_DEPTH} mu deep.")
        battle.carry(craft.name, at=at)
        log.add(_rule(battle), "{} is at {}.", craft.name, worded(at))

    def _plot(self, battle: Battle, craft: Craft, at: Point, log: Log) -> None:
        battle.amend(craft.name, bound_for=at)
        if not craft.is_steered:
            speed = min(MAX_SPEED, round(dist(craft.at, at)))
            battle.carry(craft.name, course=course_to(craft.at, at) if speed else craft.course, speed=speed)
        log.add("1.6", "{} will end its move at {}.", craft.name, worded(at))

    def __str__(self) -> str:
        return f"Move to {worded((self.x, self.y))}"


@dataclass(frozen=True, slots=True)
class Steer(Order):
    """Report a ship's course and speed. Whether Full Thrust allows the change is for the players to judge."""

    name: str
    course: int
    speed: int

    duties = ("place", "return", "orders")

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        craft, rule, is_order = _movable(battle, self.name, True), _rule(battle), battle.task.kind == "orders"
        within(rule, "The course", self.course, 1, 12)
        within(rule, "The speed", self.speed, 0, MAX_SPEED if is_order else craft.thrust)
        battle.carry(craft.name, course=self.course, speed=self.speed)
        battle.amend(craft.name, is_steered=is_order)
        battle.note("steer", craft.name)
        log.add(rule, "{} is on course {} at speed {}.", craft.name, self.course, self.speed)

    def __str__(self) -> str:
        return f"Set course {self.course}, speed {self.speed}"


def _strangers(battle: Battle) -> list[str]:
    """The non-player craft that may be moved now."""
    kind, _, subject = battle.task
    if kind == "combat":
        return [feature.name for feature in battle.features.values() if feature.kind in NON_PLAYER]
    return [subject] if kind == "non-player" else []


@lru_cache(maxsize=64)
def _points_in(surface: Surface, zone: Stretch) -> list[tuple[int, int]]:
    places = (place for place in range(surface.rim) if surface.covers(zone, place))
    points = {surface.point(place, depth) for place in places for depth in range(ZONE_DEPTH + 1)}
    return sorted((int(x), int(y)) for x, y in points)


def draggable(battle: Battle) -> list[str]:
    """The names that a `Move` may take now."""
    if battle.task.kind not in Move.duties:
        return []
    own = [craft for craft in battle.on_table if craft.player == battle.to_act and battle.task.kind != "non-player"]
    return [craft.name for craft in own if not _bar_to_moving(battle, craft, False)] + _strangers(battle)


def moving_menus(battle: Battle) -> list[Menu]:
    kind, player, subject = battle.task
    zone = zone_of(battle, battle.forces[subject]) if kind == "place" else None
    only = _points_in(battle.surface, zone) if zone else None
    axes = {
        axis: sorted({point[i] for point in only}) if only else range(battle.surface[i] + 1)
        for i, axis in enumerate("xy")
    }
    menus = [Menu("Move", partial(Move, n), axes, n, only) for n in draggable(battle) if battle.is_open("move", n)]
    for craft in battle.on_table if kind in Steer.duties else ():
        if craft.player == player and battle.is_open("steer", craft.name) and not _bar_to_moving(battle, craft, True):
            most = min(MAX_SPEED, craft.speed + 2 * craft.thrust) if kind == "orders" else craft.thrust
            vectors: dict[str, Sequence[int]] = {"course": COURSES, "speed": range(most + 1)}
            menus.append(Menu("Steer", partial(Steer, craft.name), vectors, craft.name))
    return menus


def _actions(battle: Battle) -> Sequence[Action]:
    return Actions([Done()], *moving_menus(battle))


def _place_prompt(battle: Battle) -> str:
    where = "within its zone" if zone_of(battle, battle.forces[battle.task.subject]) else "on the table"
    return f"Arrange {battle.task.subject} {where}, or accept it as it stands."


DUTIES = {
    "non-player": Duty("non-player craft", "1.5", lambda battle: f"Place {battle.task.subject}.", _actions),
    "place": Duty("placing", "2.4", _place_prompt, _actions),
    "return": Duty(
        "returning",
        "3.1.1",
        lambda battle: f"{battle.task.subject} is back. Give it any course, and a speed up to its thrust.",
        _actions,
    ),
}
CHORES: dict[str, Chore] = {"deploy": _deploy}
ORDERS = (Move, Steer)
