"""Where each force will come in: reserves' entry points [2.2], main zones [2.4] and entry zones [2.3]."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

from rulesbook.core import Actions, Bar, Concerns, Dice, Log, Menu, Order, Who
from rulesbook.core.figures import cells_read
from rulesbook.ftcamp.arrivals import furthest_entry, success_bonus, success_points, zone_width
from rulesbook.ftcamp.decisions import Decision, Done, Round, no_such_edge, out_of_range
from rulesbook.ftcamp.forces import BY_JUMP, BY_ZONE
from rulesbook.ftcamp.placing import bad_vector, off_table, point_axes, to_point, vector_axes
from rulesbook.ftcamp.state import Battle, Entry, Force
from rulesbook.ftcamp.surface import EDGES, Stretch, Surface, course_to, worded


def _own(battle: Battle, roles: Sequence[str]) -> list[Force]:
    return [force for force in battle.forces.values() if force.player == battle.to_act and force.role in roles]


def _not_own(battle: Battle, group: str, roles: Sequence[str], rule: str) -> Bar | None:
    own = [force.name for force in _own(battle, roles)]
    return None if group in own else Bar(rule, "This is for {}, not {!r}.", ", ".join(own), group)


def entry_speed_limit(battle: Battle, group: str) -> int:
    return min(craft.thrust for craft in battle.members(group) if not craft.aboard)


def _suggest_entries(battle: Battle) -> None:
    """Start each reserve on its own side of the table, so that there is a marker to move."""
    surface = battle.surface
    for alliance, share in battle.shares.items():
        reserves = [f for f in battle.forces.values() if f.role in BY_JUMP and battle.alliances[f.player] == alliance]
        for place, force in enumerate(reserves):
            x, y = surface.point(share.middle + share.width * (0.7 * (place + 0.5) / len(reserves) - 0.5), 12)
            at = round(x), round(y)
            entry = Entry(at, course_to(at, surface.centre), entry_speed_limit(battle, force.name))
            battle.amend_force(force.name, entry=entry)


def _amend_entry(battle: Battle, group: str, log: Log, **changes: Any) -> None:
    force = battle.forces[group]
    assert force.entry
    entry = force.entry._replace(**changes)
    battle.amend_force(group, entry=entry)
    told = "{} will jump in at {}, course {}, speed {}."
    log.add("2.2", told, group, worded(entry.at), entry.course, entry.speed, only=(force.player,))


class EntryPoint(Order[Battle]):
    group: str
    x: float
    y: float

    secret = True

    def bar(self, battle: Battle) -> Bar | None:
        return _not_own(battle, self.group, BY_JUMP, "2.2") or off_table("2.2", battle.surface, self.x, self.y)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        _amend_entry(battle, self.group, log, at=(round(self.x, 1), round(self.y, 1)))
        battle.note("point", self.group)

    def concerns(self, view: Battle) -> Concerns:
        return Concerns((self.group,), place=(self.x, self.y))

    def __str__(self) -> str:
        return f"Enter at {worded((self.x, self.y))}"


class EntryVector(Order[Battle]):
    group: Who[str]
    course: int
    speed: int

    secret = True

    def bar(self, battle: Battle) -> Bar | None:
        bar = _not_own(battle, self.group, BY_JUMP, "2.2")
        return bar or bad_vector("2.2", self.course, self.speed, entry_speed_limit(battle, self.group))

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        _amend_entry(battle, self.group, log, course=self.course, speed=self.speed)
        battle.note("vector", self.group)

    def __str__(self) -> str:
        return f"Enter on course {self.course} at speed {self.speed}"


class EntryPoints(Round):
    name, stage, orders = "entries", "entry points", (Done, EntryPoint, EntryVector)
    title, rule, summary = "Set-up 3. Entry points", "2.2", "Secretly note each reserve's point, course and speed."
    question = "In secret, choose where each reserve will jump in, and its course and speed."

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        _suggest_entries(battle)
        super().begin(battle, dice, log)

    def asks(self, battle: Battle) -> bool:
        return bool(_own(battle, BY_JUMP))

    def offers(self, battle: Battle) -> Actions:
        menus = []
        for name in (force.name for force in _own(battle, BY_JUMP)):
            if battle.is_unreported("point", name):
                axes = point_axes(battle.surface)
                menus.append(Menu("Entry point", partial(to_point, EntryPoint, name), axes, name))
            if battle.is_unreported("vector", name):
                axes = vector_axes(entry_speed_limit(battle, name))
                menus.append(Menu("Entry vector", partial(EntryVector, name), axes, name))
        return Actions([Done()], *menus)


def main_points(battle: Battle, player: str) -> int:
    return sum(battle.points(f.name) for f in battle.forces.values() if f.player == player and f.role == "main")


@lru_cache(maxsize=256)
def _midpoints(surface: Surface, share: Stretch, edge: str) -> tuple[int, ...]:
    """The places along `edge` that are in a side's share of the rim."""
    return tuple(a for a in range(surface.edge_length(edge) + 1) if surface.covers(share, surface.place(edge, a)))


class ChooseZone(Order[Battle]):
    """`along` is the midpoint's x on the north or south edge, and its y on the other two."""

    edge: str
    along: int

    def bar(self, battle: Battle) -> Bar | None:
        surface, share = battle.surface, battle.shares[battle.alliances[battle.side]]
        if bar := no_such_edge("2.4", self.edge):
            return bar
        if self.along in _midpoints(surface, share, self.edge):
            return None
        beyond = out_of_range("2.4", "The place along the edge", self.along, 0, surface.edge_length(self.edge))
        return beyond or Bar("1.2", "That point is in another side's share of the edge.")

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        surface, player = battle.surface, battle.side
        middle, points = surface.place(self.edge, self.along), main_points(battle, player)
        battle.zones[player] = Stretch(middle, zone_width(points))
        battle.finish()
        log.add("2.4", "{}'s zone is centred at {}, on the {} edge.", player, worded(surface.point(middle)), self.edge)
        log.add("2.4", "With {} points it is {} mu wide.", points, zone_width(points), only=(player,))

    def concerns(self, view: Battle) -> Concerns:
        return Concerns(place=view.surface.point(view.surface.place(self.edge, self.along)))

    def __str__(self) -> str:
        axis = "y" if self.edge in ("east", "west") else "x"
        return f"Centre the zone on the {self.edge} edge at {axis} {self.along}"


class MainZones(Decision):
    name, stage, orders = "zone", "arrival zones", (ChooseZone,)
    title, rule, summary = "Set-up 4. Zones", "2.4", "From the lowest Engage Value up, name the midpoint of your zone."
    question = "Choose the midpoint of your Main Arrival Zone, in your side's share of the edge."

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.waiting = battle.choosing_order

    def offers(self, battle: Battle) -> Actions:
        surface, alliance = battle.surface, battle.alliances[battle.side]
        share = battle.shares[alliance]
        allies = [player for player in battle.players if battle.alliances[player] == alliance]
        apart = share.width / 2 * ((allies.index(battle.side) + 0.5) / len(allies) - 0.5)
        nearest, along = surface.edge_at(round(share.middle + apart))
        menus = (
            Menu("Choose this point", partial(ChooseZone, edge), {"along": _midpoints(surface, share, edge)}, edge)
            for edge in EDGES
        )
        return Actions([ChooseZone(nearest, round(along))], *menus)


def points_of(battle: Battle, force: Force) -> int:
    """A split's or support's Success Points [2.3]."""
    return success_points(force.engage, min(other.engage for other in battle.engaged))


def entry_offsets(battle: Battle, force: Force) -> range:
    """How far either way from the main zone's midpoint its Success Points can take it."""
    reach = min(battle.surface.rim // 2, furthest_entry(battle.zones[force.player].width, points_of(battle, force)))
    return range(-reach, reach + 1)


def entry_zone(battle: Battle, force: Force, offset: int) -> Stretch:
    middle = (battle.zones[force.player].middle + offset) % battle.surface.rim
    return Stretch(middle, zone_width(battle.points(force.name)))


def bonus_for(battle: Battle, force: Force, offset: int) -> int:
    return success_bonus(battle.zones[force.player].width, points_of(battle, force), offset)


def _write_zone(battle: Battle, force: Force, offset: int, log: Log) -> None:
    with cells_read() as cells:
        success = bonus_for(battle, force, offset)
    zone = entry_zone(battle, force, offset)
    battle.amend_force(force.name, zone=zone, success=success)
    told = "{}, with {} Success Points, will enter over {} mu around {}, with {:+} to arrive."
    parts = force.name, points_of(battle, force), zone.width, worded(battle.surface.point(zone.middle)), success
    log.add("2.3", told, *parts, rests_on=tuple(cells), only=(force.player,))


class EntryZone(Order[Battle]):
    """`offset` is in mu anticlockwise from the main zone's midpoint. Unspent Success Points go on the roll."""

    group: str
    offset: int

    secret = True

    def bar(self, battle: Battle) -> Bar | None:
        if bar := _not_own(battle, self.group, BY_ZONE, "2.3"):
            return bar
        offsets = entry_offsets(battle, battle.forces[self.group])
        what = "With its Success Points, the distance from the main zone's midpoint"
        return out_of_range("2.3", what, self.offset, offsets[0], offsets[-1])

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        _write_zone(battle, battle.forces[self.group], self.offset, log)
        battle.note("zone", self.group)

    def concerns(self, view: Battle) -> Concerns:
        zone = entry_zone(view, view.forces[self.group], self.offset)
        return Concerns((self.group,), place=view.surface.point(zone.middle))

    def __str__(self) -> str:
        way = "anticlockwise" if self.offset > 0 else "clockwise"
        return f"{abs(self.offset)} mu {way} from the main zone's midpoint" if self.offset else "At the main midpoint"


class EntryZones(Round):
    name, stage, orders = "entry zones", "entry zones", (Done, EntryZone)
    title, rule, summary = "Set-up 5. Entry zones", "2.3", "Secretly spend Success Points for splits and support."
    question = "In secret, choose where splits and support will enter. Going far afield costs Success Points."

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        for force in list(battle.forces.values()):
            if force.role in BY_ZONE:
                _write_zone(battle, force, 0, log)
        super().begin(battle, dice, log)

    def asks(self, battle: Battle) -> bool:
        return bool(_own(battle, BY_ZONE))

    def offers(self, battle: Battle) -> Actions:
        menus = []
        for force in _own(battle, BY_ZONE):
            if battle.is_unreported("zone", force.name):
                axes = {"offset": entry_offsets(battle, force)}
                menus.append(Menu("Enter here", partial(EntryZone, force.name), axes, force.name))
        return Actions([Done()], *menus)
