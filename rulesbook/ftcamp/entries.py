"""Where each force will come in: reserves' entry points [2.2], main zones [2.4] and entry zones [2.3]."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from rulesbook.core.actions import Action, Actions, Menu
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log
from rulesbook.core.figures import cells_read
from rulesbook.ftcamp.arrivals import furthest_entry, success_bonus, success_points, zone_width
from rulesbook.ftcamp.duty import Chore, Done, Duty, Order, within
from rulesbook.ftcamp.forces import BY_JUMP, BY_ZONE
from rulesbook.ftcamp.setting_up import check_edge
from rulesbook.ftcamp.state import Battle, Entry, Force
from rulesbook.ftcamp.surface import COURSES, EDGES, Stretch, course_to, worded


def _own(battle: Battle, roles: Sequence[str]) -> list[Force]:
    return [force for force in battle.forces.values() if force.player == battle.to_act and force.role in roles]


def _find(battle: Battle, name: object, roles: Sequence[str], rule: str) -> Force:
    own = _own(battle, roles)
    for force in own:
        if force.name == name:
            return force
    raise IllegalAction(rule, f"This is for {', '.join(force.name for force in own)}, not {name!r}.")


def entry_speed_limit(battle: Battle, group: str) -> int:
    return min(craft.thrust for craft in battle.members(group) if not craft.aboard)


def _suggest_entries(battle: Battle, _: str, dice: Dice, log: Log) -> None:
    """Start each reserve on its own side of the table, so that there is a marker to move."""
    surface = battle.surface
    for alliance, share in battle.shares.items():
        reserves = [f for f in battle.forces.values() if f.role in BY_JUMP and battle.alliances[f.player] == alliance]
        for place, force in enumerate(reserves):
            x, y = surface.point(share.middle + share.width * (0.7 * (place + 0.5) / len(reserves) - 0.5), 12)
            at = round(x), round(y)
            entry = Entry(at, course_to(at, surface.centre), entry_speed_limit(battle, force.name))
            battle.amend_force(force.name, entry=entry)


def _write_entry(battle: Battle, force: Force, entry: Entry, log: Log) -> None:
    battle.amend_force(force.name, entry=entry)
    told = "{} will jump in at {}, course {}, speed {}."
    log.add("2.2", told, force.name, worded(entry.at), entry.course, entry.speed, only=(force.player,))


@dataclass(frozen=True, slots=True)
class EntryPoint(Order):
    group: str
    x: float
    y: float

    duties = ("entries",)
    secret = True

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        force = _find(battle, self.group, BY_JUMP, "2.2")
        within("2.2", "x", self.x, 0, battle.surface.length, whole=False)
        within("2.2", "y", self.y, 0, battle.surface.width, whole=False)
        assert force.entry
        _write_entry(battle, force, force.entry._replace(at=(round(self.x, 1), round(self.y, 1))), log)
        battle.note("point", force.name)

    def __str__(self) -> str:
        return f"Enter at {worded((self.x, self.y))}"


@dataclass(frozen=True, slots=True)
class EntryVector(Order):
    group: str
    course: int
    speed: int

    duties = ("entries",)
    secret = True

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        force = _find(battle, self.group, BY_JUMP, "2.2")
        within("2.2", "The course", self.course, 1, 12)
        within("2.2", "The entry speed", self.speed, 0, entry_speed_limit(battle, force.name))
        assert force.entry
        _write_entry(battle, force, force.entry._replace(course=self.course, speed=self.speed), log)
        battle.note("vector", force.name)

    def __str__(self) -> str:
        return f"Enter on course {self.course} at speed {self.speed}"


def _entry_actions(battle: Battle) -> Sequence[Action]:
    points = {"x": range(battle.surface.length + 1), "y": range(battle.surface.width + 1)}
    menus = []
    for name, *_ in _own(battle, BY_JUMP):
        if battle.is_open("point", name):
            menus.append(Menu("Entry point", partial(EntryPoint, name), points, name))
        if battle.is_open("vector", name):
            vectors: dict[str, Sequence[int]] = {"course": COURSES, "speed": range(entry_speed_limit(battle, name) + 1)}
            menus.append(Menu("Entry vector", partial(EntryVector, name), vectors, name))
    return Actions([Done()], *menus)


@dataclass(frozen=True, slots=True)
class ChooseZone(Order):
    """`along` is the midpoint's x on the north or south edge, and its y on the other two."""

    edge: str
    along: int

    duties = ("zone",)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        surface, player = battle.surface, battle.task.player
        check_edge(self.edge, "2.4")
        within("2.4", "The place along the edge", self.along, 0, surface.edge_length(self.edge))
        middle = surface.place(self.edge, self.along)
        if not surface.covers(battle.shares[battle.alliances[player]], middle):
            raise IllegalAction("1.2", "That point is in another side's share of the edge.")
        points = sum(battle.points(force.name) for force in _own(battle, ["main"]))
        battle.zones[player] = Stretch(middle, zone_width(points))
        battle.finish_task()
        log.add("2.4", "{}'s zone is centred at {}, on the {} edge.", player, worded(surface.point(middle)), self.edge)
        log.add("2.4", "With {} points it is {} mu wide.", points, zone_width(points), only=(player,))

    def __str__(self) -> str:
        return (
            f"Centre the zone on the {self.edge} edge at {'y' if self.edge in ('east', 'west') else 'x'} {self.along}"
        )


def _zone_actions(battle: Battle) -> Sequence[Action]:
    surface, alliance = battle.surface, battle.alliances[battle.task.player]
    share, menus = battle.shares[alliance], []
    for edge in EDGES:
        places = [a for a in range(surface.edge_length(edge) + 1) if surface.covers(share, surface.place(edge, a))]
        menus.append(Menu("Choose this point", partial(ChooseZone, edge), {"along": places}, edge))
    allies = [player for player in battle.players if battle.alliances[player] == alliance]
    apart = share.width / 2 * ((allies.index(battle.task.player) + 0.5) / len(allies) - 0.5)
    edge, along = surface.edge_at(round(share.middle + apart))
    return Actions([ChooseZone(edge, round(along))], *menus)


def points_of(battle: Battle, force: Force) -> int:
    """A split's or support's Success Points. Statics count only when no enemy has a main group [2.3]."""
    forces = battle.forces.values()
    is_opposed = any(f.role == "main" and battle.are_enemies(f.player, force.player) for f in forces)
    statics = [f for f in forces if f.role == "static" and battle.are_enemies(f.player, force.player)]
    present = [f for f in forces if f.role == "main"] + ([] if is_opposed else statics)
    return success_points(force.engage, min(f.engage for f in present))


def entry_reach(battle: Battle, force: Force) -> int:
    return min(battle.surface.rim // 2, furthest_entry(battle.zones[force.player].width, points_of(battle, force)))


def _write_zone(battle: Battle, force: Force, offset: int, log: Log) -> None:
    main, surface = battle.zones[force.player], battle.surface
    with cells_read() as cells:
        points = points_of(battle, force)
        success = success_bonus(main.width, points, offset)
    zone = Stretch((main.middle + offset) % surface.rim, zone_width(battle.points(force.name)))
    battle.amend_force(force.name, zone=zone, success=success)
    told = "{}, with {} Success Points, will enter over {} mu around {}, with {:+} to arrive."
    parts = force.name, points, zone.width, worded(surface.point(zone.middle)), success
    log.add("2.3", told, *parts, rests_on=tuple(cells), only=(force.player,))


def _suggest_entry_zones(battle: Battle, _: str, dice: Dice, log: Log) -> None:
    for force in list(battle.forces.values()):
        if force.role in BY_ZONE:
            _write_zone(battle, force, 0, log)


@dataclass(frozen=True, slots=True)
class EntryZone(Order):
    """`offset` is in mu anticlockwise from the main zone's midpoint. Unspent Success Points go on the roll."""

    group: str
    offset: int

    duties = ("entry zones",)
    secret = True

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        force = _find(battle, self.group, BY_ZONE, "2.3")
        reach = entry_reach(battle, force)
        within("2.3", "With its Success Points, the distance from the main zone's midpoint", self.offset, -reach, reach)
        _write_zone(battle, force, self.offset, log)
        battle.note("zone", force.name)

    def __str__(self) -> str:
        way = "anticlockwise" if self.offset > 0 else "clockwise"
        return f"{abs(self.offset)} mu {way} from the main zone's midpoint" if self.offset else "At the main midpoint"


def _entry_zone_actions(battle: Battle) -> Sequence[Action]:
    reaches = {f.name: entry_reach(battle, f) for f in _own(battle, BY_ZONE) if battle.is_open("zone", f.name)}
    menus = (Menu("Enter here", partial(EntryZone, n), {"offset": range(-r, r + 1)}, n) for n, r in reaches.items())
    return Actions([Done()], *menus)


DUTIES = {
    "entries": Duty(
        "entry points",
        "2.2",
        lambda battle: "In secret, choose where each reserve will jump in, and its course and speed.",
        _entry_actions,
        lambda battle: _own(battle, BY_JUMP),
    ),
    "zone": Duty(
        "arrival zones",
        "2.4",
        lambda battle: "Choose the midpoint of your Main Arrival Zone, in your side's share of the edge.",
        _zone_actions,
    ),
    "entry zones": Duty(
        "entry zones",
        "2.3",
        lambda battle: "In secret, choose where splits and support will enter. Going far afield costs Success Points.",
        _entry_zone_actions,
        lambda battle: _own(battle, BY_ZONE),
    ),
}
CHORES: dict[str, Chore] = {"suggest entries": _suggest_entries, "suggest entry zones": _suggest_entry_zones}
ORDERS = (EntryPoint, EntryVector, ChooseZone, EntryZone)
