"""Putting models on the table, and reporting where they go."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from math import ceil, dist, floor

from rulesbook.core import Action, Actions, Bar, Concerns, Dice, Log, Menu, Order, Who
from rulesbook.ftcamp.decisions import Decision, Done, bar_to_naming, out_of_range
from rulesbook.ftcamp.state import COMBAT, PRESENT, Battle, Craft, Force
from rulesbook.ftcamp.surface import COURSES, MAX_SPEED, ZONE_DEPTH, Point, Stretch, Surface, ahead, course_to, worded

_PLACING_RULES = {"static": "1.4", "static support": "2.1", "main": "2.4"}


def _zone(battle: Battle) -> Stretch | None:
    """Where the group that is being placed must stand; None for anywhere."""
    if not battle.placing:
        return None
    force = battle.forces[battle.placing[0]]
    return battle.zones[force.player] if force.role == "main" else force.zone


def line_abreast(surface: Surface, at: Point, course: int, count: int) -> list[Point]:
    """Ranks of five, 4 mu apart: just clear of each other's blasts."""
    sideways = (0, 4, -4, 8, -8)
    return [surface.nearest(ahead(ahead(at, course + 3, sideways[i % 5]), course, -4 * (i // 5))) for i in range(count)]


def _starting_places(battle: Battle, force: Force, count: int) -> list[Point]:
    surface = battle.surface
    if zone := _zone(battle):
        # Main groups share a zone, so each takes its own part of it.
        mains = [f.name for f in battle.forces.values() if (f.player, f.role) == (force.player, "main")]
        part, parts = (mains.index(force.name), len(mains)) if force.role == "main" else (0, 1)
        shares = [(part + (i + 0.5) / count) / parts - 0.5 for i in range(count)]
        return [surface.point(zone.middle + s * (zone.width - 0.2), 1 + 4 * (i % 2)) for i, s in enumerate(shares)]
    share = battle.shares[battle.alliances[force.player]]
    friends = sum(not battle.are_enemies(craft.player, force.player) for craft in battle.on_table)
    at = surface.point(share.middle + 7 * friends, min(surface) / 4)
    return line_abreast(surface, at, course_to(at, surface.centre), count)


def _deploy(battle: Battle, force: Force, log: Log) -> None:
    """Stand a group in a legal place, for its owner to rearrange."""
    ships = [craft for craft in battle.members(force.name) if not craft.aboard]
    places = _starting_places(battle, force, len(ships))
    course = course_to(places[0], battle.surface.centre)
    speed = min(craft.usable_thrust for craft in ships) if _zone(battle) else 0
    for craft, at in zip(ships, places, strict=True):
        battle.carry(craft.name, status=PRESENT, at=at, course=course, speed=speed)
    battle.mark_arrived(force.name)
    names = ", ".join(craft.name for craft in ships)
    log.add(_rule(battle), "{} places {}: {}.", force.player, force.name, names)
    log.reveal()


def _rule(battle: Battle) -> str:
    """The rule under which models are being moved."""
    if battle.placing:
        return _PLACING_RULES.get(battle.forces[battle.placing[0]].role, "2.3")
    return {Returning.name: "3.1.1", PlacingNonPlayers.name: "1.5"}.get(battle.job.step, "1.6")


def off_table(rule: str, surface: Surface, x: float, y: float, margin: int = 0) -> Bar | None:
    bar = out_of_range(rule, "x", x, -margin, surface.length + margin)
    return bar or out_of_range(rule, "y", y, -margin, surface.width + margin)


def bad_vector(rule: str, course: int, speed: int, fastest: int) -> Bar | None:
    return out_of_range(rule, "The course", course, 1, 12) or out_of_range(rule, "The speed", speed, 0, fastest)


def point_axes(surface: Surface) -> dict[str, Sequence[int]]:
    return {"x": range(surface.length + 1), "y": range(surface.width + 1)}


def to_point(order: Callable[[str, float, float], Action], name: str, x: int, y: int) -> Action:
    """The dials show whole mu, but an order holds any point."""
    return order(name, float(x), float(y))


def vector_axes(fastest: int) -> dict[str, Sequence[int]]:
    return {"course": COURSES, "speed": range(fastest + 1)}


def _bar_to_moving(battle: Battle, craft: Craft, is_steering: bool) -> Bar | None:
    """Why this craft's place, or its vector, is not its owner's to set just now."""
    if battle.placing and craft.ship.group != battle.placing[0]:
        return Bar(_rule(battle), "Only {} is being placed now.", battle.placing[0])
    if battle.job.subject and craft.name != battle.job.subject:
        return Bar(_rule(battle), "Only {} is being placed now.", battle.job.subject)
    if craft.tug:
        return Bar("3.2", "{} goes where {} takes it.", craft.name, craft.tug)
    if is_steering or not battle.placing:
        if craft.is_offline:
            return Bar("3.3", "{} is Offline, so it cannot be given movement orders.", craft.name)
        if not craft.thrust:
            return Bar("1.4", "{} has no thrust.", craft.name)
    return None


def _bar_by_name(battle: Battle, name: str, is_steering: bool) -> Bar | None:
    return bar_to_naming(battle, name, _rule(battle)) or _bar_to_moving(battle, battle.craft[name], is_steering)


class Move(Order[Battle]):
    """Stand a model at a point. In the orders, this is where the turn's move will end, which may be off the table."""

    name: str
    x: float
    y: float

    @property
    def at(self) -> Point:
        return round(self.x, 1), round(self.y, 1)

    def bar(self, battle: Battle) -> Bar | None:
        bar = off_table("1.0", battle.surface, self.x, self.y, MAX_SPEED if battle.is_giving_orders else 0)
        if bar or self.name in _non_players(battle):
            return bar
        if bar := _bar_by_name(battle, self.name, is_steering=False):
            return bar
        if (zone := _zone(battle)) and not battle.surface.is_in_zone(zone, self.at):
            return Bar(_rule(battle), "{} is outside the zone, which is {} mu deep.", worded(self.at), ZONE_DEPTH)
        return None

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        name, at = self.name, self.at
        battle.note("move", name)
        if name in battle.features:
            battle.features[name] = battle.features[name]._replace(at=at)
            log.add("1.5", "{} is at {}.", name, worded(at))
        elif battle.is_giving_orders:
            self._plot(battle, battle.craft[name], at, log)
        else:
            battle.carry(name, at=at)
            log.add(_rule(battle), "{} is at {}.", name, worded(at))

    def _plot(self, battle: Battle, craft: Craft, at: Point, log: Log) -> None:
        battle.amend(craft.name, bound_for=at)
        if not craft.is_steered:
            speed = min(MAX_SPEED, round(dist(craft.at, at)))
            battle.carry(craft.name, course=course_to(craft.at, at) if speed else craft.course, speed=speed)
        log.add("1.6", "{} will end its move at {}.", craft.name, worded(at))

    def concerns(self, view: Battle) -> Concerns:
        return Concerns((self.name,), place=self.at)

    def __str__(self) -> str:
        return f"Move to {worded((self.x, self.y))}"


class Steer(Order[Battle]):
    """Report a ship's course and speed. Whether Full Thrust allows the change is for the players to judge."""

    name: Who[str]
    course: int
    speed: int

    def bar(self, battle: Battle) -> Bar | None:
        if bar := _bar_by_name(battle, self.name, is_steering=True):
            return bar
        return bad_vector(_rule(battle), self.course, self.speed, fastest(battle, battle.craft[self.name]))

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.carry(self.name, course=self.course, speed=self.speed)
        battle.amend(self.name, is_steered=battle.is_giving_orders)
        battle.note("steer", self.name)
        log.add(_rule(battle), "{} is on course {} at speed {}.", self.name, self.course, self.speed)

    def __str__(self) -> str:
        return f"Set course {self.course}, speed {self.speed}"


def fastest(battle: Battle, craft: Craft) -> int:
    return MAX_SPEED if battle.is_giving_orders else craft.thrust


def _non_players(battle: Battle) -> list[str]:
    """The non-player craft that may be moved now."""
    if battle.job.step == COMBAT:
        return [feature.name for feature in battle.non_players]
    return [battle.job.subject] if battle.job.step == PlacingNonPlayers.name else []


@lru_cache(maxsize=2048)
def _points_behind(surface: Surface, place: int) -> list[tuple[int, int]]:
    return [(int(x), int(y)) for x, y in (surface.point(place, depth) for depth in range(ZONE_DEPTH + 1))]


@lru_cache(maxsize=256)
def _points_in(surface: Surface, zone: Stretch) -> tuple[dict[str, Sequence[int]], list[tuple[int, int]]]:
    """A menu's axes, and the whole-numbered points on them that are in the zone."""
    near = range(floor(zone.middle - zone.width / 2), ceil(zone.middle + zone.width / 2) + 1)
    places = [place % surface.rim for place in near if surface.covers(zone, place)]
    points = sorted({point for place in places for point in _points_behind(surface, place)})
    return {"x": sorted({x for x, _ in points}), "y": sorted({y for _, y in points})}, points


@lru_cache(maxsize=1024)
def _move_menu(name: str, surface: Surface, zone: Stretch | None) -> Menu:
    axes, only = _points_in(surface, zone) if zone else (point_axes(surface), None)
    return Menu("Move", partial(to_point, Move, name), axes, name, only)


@lru_cache(maxsize=1024)
def _steer_menu(name: str, top_speed: int) -> Menu:
    return Menu("Steer", partial(Steer, name), vector_axes(top_speed), name)


def movable(battle: Battle) -> list[str]:
    """The names that a `Move` may take, in a step that allows one."""
    return [craft.name for craft in battle.own_craft if not _bar_to_moving(battle, craft, False)] + _non_players(battle)


def move_menus(battle: Battle) -> list[Menu]:
    surface, zone = battle.surface, _zone(battle)
    return [_move_menu(name, surface, zone) for name in movable(battle) if battle.is_unreported("move", name)]


def steerable(battle: Battle) -> list[Craft]:
    """Those that a `Steer` may name and has not yet named, in a step that allows one."""
    free = [craft for craft in battle.own_craft if not _bar_to_moving(battle, craft, True)]
    return [craft for craft in free if battle.is_unreported("steer", craft.name)] if battle.reported else free


def steer_menus(battle: Battle) -> list[Menu]:
    """Only the likely speeds, to keep the list short."""
    return [_steer_menu(c.name, min(fastest(battle, c), c.speed + 2 * c.thrust)) for c in steerable(battle)]


class Placing(Decision):
    """It breaks in whenever groups are due on the table: twice in the set-up, and after rolls to arrive."""

    name, stage, orders = "place", "placing", (Done, Move, Steer)

    def is_open(self, battle: Battle) -> bool:
        return bool(battle.placing)

    def asks(self, battle: Battle) -> bool:
        return battle.forces[battle.placing[0]].has_arrived

    def pass_on(self, battle: Battle, dice: Dice, log: Log) -> None:
        force = battle.forces[battle.placing[0]]
        _deploy(battle, force, log)
        battle.break_in(force.player)

    def prompt(self, battle: Battle) -> str:
        where = "within its zone" if _zone(battle) else "on the table"
        return f"Arrange {battle.placing[0]} {where}, or accept it as it stands."

    def offers(self, battle: Battle) -> Actions:
        return Actions([Done()], *move_menus(battle), *steer_menus(battle))


class PlacingNonPlayers(Decision):
    name, stage, orders = "non-player", "non-player craft", (Done, Move)
    question = "Place {}."

    def offers(self, battle: Battle) -> Actions:
        return Actions([Done()], *move_menus(battle))


class Returning(Decision):
    name, stage, orders = "return", "returning", (Done, Steer)
    question = "{} is back. Give it any course, and a speed up to its thrust."

    def offers(self, battle: Battle) -> Actions:
        return Actions([Done()], *steer_menus(battle))
