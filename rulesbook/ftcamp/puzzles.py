"""What the puzzles in `data/puzzles/` are written with: their positions, and the goals that they may set."""

from collections.abc import Iterator
from math import dist

from rulesbook.core import Bar, counted
from rulesbook.ftcamp.arrivals import arrival_chances, arrival_check
from rulesbook.ftcamp.boards.previews import blast_ring, turn_between
from rulesbook.ftcamp.boards.scenery import along_rim
from rulesbook.ftcamp.combat import Damage
from rulesbook.ftcamp.drills import position as position
from rulesbook.ftcamp.ftl import FULL_CHARGE, blast_reach, jump_modifier
from rulesbook.ftcamp.movement import destination, jump_point
from rulesbook.ftcamp.scrolling import AUTOMATIC, scroll_kind
from rulesbook.ftcamp.state import OVERSHOT, Battle, Craft, Entry
from rulesbook.ftcamp.surface import ZONE_DEPTH, Point, Stretch, ahead, sharpest_turn, worded
from rulesbook.ftcamp.victory import ending, points_before_and_after, scores
from rulesbook.tabletop import Disc, Line, Patch, Shape, Text
from rulesbook.tabletop.goals import GOLD, Goal, Play
from rulesbook.tabletop.panes import TARGET


def _ring(at: Point, radius: float, colour: str = GOLD) -> Disc:
    return Disc(at, radius, colour, 0.25 if radius < 10 else 0.07, colour, 2)


def _tape(start: Point, end: Point) -> Iterator[Shape]:
    yield Line((start, end), TARGET, 1.5, is_dashed=True)
    middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    yield Text(middle, f"{dist(start, end):.1f} mu", shift=(0, -9), is_bold=True)


def _entry(battle: Battle, group: str) -> Entry:
    entry = battle.forces[group].entry
    assert entry
    return entry


def _place(battle: Battle, name: str) -> Point:
    """Of a reserve's entry point, a craft or a piece of terrain."""
    if name in battle.forces:
        return _entry(battle, name).at
    return battle.craft[name].at if name in battle.craft else battle.features[name].at


def _reach(battle: Battle, name: str) -> int:
    return max(craft.ship.reach for craft in battle.members(name) or [battle.craft[name]])


def _drifted(battle: Battle, name: str, turns: int) -> Point:
    return ahead(_place(battle, name), battle.drift.course, turns * battle.drift.speed)


def _as_ordered(play: Play[Battle]) -> Battle:
    """The table with the last orders given, before any die is rolled for them."""
    return next(state for state in reversed(play.states) if state.is_giving_orders)


# Setting up.


class Rim(Goal[Battle]):
    """These points lie in the side's share, in its Main Arrival Zone, or in the entry zone of the group named `of`."""

    of: str
    points: tuple[Point, ...]

    def _stretch(self, play: Play[Battle]) -> tuple[Stretch | None, str, str]:
        now = play.now
        if self.of == "share":
            return now.shares[now.alliances[play.side]], "your share of the rim", "1.2"
        if self.of == "zone":
            return now.zones.get(play.side), "your Main Arrival Zone", "2.4"
        return now.forces[self.of].zone, f"the entry zone of {self.of}", "2.3"

    def miss(self, play: Play[Battle]) -> Bar | None:
        (stretch, name, rule), surface = self._stretch(play), play.now.surface
        if stretch is None:
            return Bar(rule, "You have not yet chosen {}.", name)
        for at in self.points:
            if not surface.covers(stretch, place := surface.beside(surface.nearest_edge(at), at)):
                gap = abs(surface.offset(stretch.middle, place))
                told = "The mark at {} is {:g} mu from the middle of {}, which runs only {:g} mu each way."
                return Bar(rule, told, worded(at), gap, name, stretch.width / 2)
        return None

    def marks(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        yield from (Disc(at, fill=GOLD, opacity=0.35, edge=GOLD, width=2.5, pixels=9) for at in self.points)

    def blame(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        if stretch := self._stretch(play)[0]:
            yield from (Patch([it], TARGET, 0.2, TARGET) for it in along_rim(play.now.surface, stretch, ZONE_DEPTH))


class Covers(Goal[Battle]):
    """The `target` is within the reach of a ship, or of a reserve as it jumps in."""

    ship: str
    target: str
    rule: str

    def miss(self, play: Play[Battle]) -> Bar | None:
        gap, reach = dist(_place(play.now, self.ship), _place(play.now, self.target)), _reach(play.now, self.ship)
        told = "{} is {:.1f} mu from {}, and reaches only {}."
        return Bar(self.rule, told, self.ship, gap, self.target, reach) if gap > reach else None

    def marks(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        yield Disc(_place(play.now, self.target), 4.5, edge=GOLD, width=2)

    def blame(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        yield from _tape(_place(play.now, self.ship), _place(play.now, self.target))


class Shuns(Goal[Battle]):
    """A ship, or a reserve's entry point, is beyond the reach of the `enemy`."""

    ship: str
    enemy: str
    rule: str

    def miss(self, play: Play[Battle]) -> Bar | None:
        gap, reach = dist(_place(play.now, self.ship), _place(play.now, self.enemy)), _reach(play.now, self.enemy)
        told = "{} is {:.1f} mu from {}, whose weapons reach {}."
        return Bar(self.rule, told, self.ship, gap, self.enemy, reach) if gap <= reach else None

    def marks(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        yield _ring(_place(play.now, self.enemy), _reach(play.now, self.enemy), TARGET)

    def blame(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        yield from _tape(_place(play.now, self.ship), _place(play.now, self.enemy))


class _Ringed(Goal[Battle]):
    """A path that must end in a ring."""

    ship: str
    at: Point
    within: int

    def _path(self, play: Play[Battle]) -> tuple[Point, Point]:
        raise NotImplementedError

    def _outside(self, play: Play[Battle], rule: str, lead: str) -> Bar | None:
        end = self._path(play)[1]
        gap = dist(end, self.at) - self.within
        return Bar(rule, "{} {}, {:.1f} mu outside the ring.", lead, worded(end), gap) if gap > 0 else None

    def marks(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        yield _ring(self.at, self.within)

    def blame(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        yield Line(self._path(play), TARGET, is_dashed=True, has_arrow=True)


class DriftsTo(_Ringed):
    turns: int

    def _path(self, play: Play[Battle]) -> tuple[Point, Point]:
        return _place(play.now, self.ship), _drifted(play.now, self.ship, self.turns)

    def miss(self, play: Play[Battle]) -> Bar | None:
        return self._outside(play, "1.3", f"{self.turns} turns at {play.now.drift} take {self.ship} to")


class FliesInto(_Ringed):
    """A reserve's first move, on the vector that it jumps in with."""

    def _path(self, play: Play[Battle]) -> tuple[Point, Point]:
        entry = _entry(play.now, self.ship)
        return entry.at, ahead(*entry)

    def miss(self, play: Play[Battle]) -> Bar | None:
        _, course, speed = _entry(play.now, self.ship)
        return self._outside(play, "2.2", f"On course {course} at speed {speed}, the first move ends at")


class Bonus(Goal[Battle]):
    """What is left of a group's Success Points for its roll."""

    group: str
    least: int

    def miss(self, play: Play[Battle]) -> Bar | None:
        left = play.now.forces[self.group].success
        told = "Going so far along the edge leaves {} with {:+} to arrive, and you need {:+}."
        return Bar("2.3", told, self.group, left, self.least) if left < self.least else None


class SureBy(Goal[Battle]):
    group: str
    turn: int

    def miss(self, play: Play[Battle]) -> Bar | None:
        force = play.now.forces[self.group]
        check = arrival_check(force.role, self.turn, success=force.success)
        told = "On turn {}, {} needs {}. That is still {} or more on the die, so it could fail."
        return Bar("3.0", told, self.turn, self.group, check, check.needs) if check.chance < 1 else None


class Ambush(Goal[Battle]):
    """The entry point is `within` so far of a drifting static, on the first turn that the reserve could arrive."""

    group: str
    target: str
    within: int

    def _meeting(self, battle: Battle) -> tuple[int, Point]:
        force = battle.forces[self.group]
        turn = next(turn for turn, chance in arrival_chances(force.role, force.level).items() if chance)
        return turn, _drifted(battle, self.target, turn - 1)

    def miss(self, play: Play[Battle]) -> Bar | None:
        turn, at = self._meeting(play.now)
        gap = dist(at, _place(play.now, self.group))
        told = "{} can first arrive as turn {} opens. {} will then be at {}, {:.1f} mu from the entry point."
        return Bar("3.0", told, self.group, turn, self.target, worded(at), gap) if gap > self.within else None

    def marks(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        yield Disc(_place(play.now, self.target), edge=GOLD, width=2, pixels=20)

    def blame(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        _, at = self._meeting(play.now)
        yield Line((_place(play.now, self.target), at), TARGET, is_dashed=True, has_arrow=True)
        yield _ring(at, self.within)


# Moving.


class WithinThrust(Goal[Battle]):
    """The referee takes any move on trust, so a puzzle sets this limit: an hour's turn or 1 mu of speed a point."""

    def miss(self, play: Play[Battle]) -> Bar | None:
        for craft in _as_ordered(play).on_table:
            was = play.start.craft[craft.name]
            turn, speed = abs(turn_between(was, craft)), abs(craft.speed - was.speed)
            if craft.player == play.side and turn > sharpest_turn(craft.thrust):
                told = "{} turns {}, but only half of her thrust of {} may go on turning."
                return Bar("1.6", told, craft.name, counted(turn, "hour"), craft.thrust)
            if craft.player == play.side and turn + speed > craft.thrust:
                told = "{} changes speed by {} and turns {}. That needs thrust {}, and she has {}."
                return Bar("1.6", told, craft.name, speed, counted(turn, "hour"), turn + speed, craft.thrust)
        return None


class Reach(_Ringed):
    def _path(self, play: Play[Battle]) -> tuple[Point, Point]:
        battle = _as_ordered(play)
        return battle.craft[self.ship].at, destination(battle, battle.craft[self.ship])

    def miss(self, play: Play[Battle]) -> Bar | None:
        return self._outside(play, "1.6", f"{self.ship} ends her move at")


class StayOn(Goal[Battle]):
    """No ship of the side's crosses an edge."""

    def miss(self, play: Play[Battle]) -> Bar | None:
        for craft in (battle := _as_ordered(play)).on_table:
            if craft.player == play.side and not battle.surface.holds(end := destination(battle, craft)):
                return Bar("3.1.1", "{} flies over the {} edge.", craft.name, battle.surface.nearest_edge(end))
        return None

    def blame(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        for craft in (battle := _as_ordered(play)).on_table:
            if not battle.surface.holds(end := destination(battle, craft)):
                yield Line((craft.at, end), TARGET, is_dashed=True, has_arrow=True)


class BackBy(Goal[Battle]):
    ship: str
    turn: int

    def miss(self, play: Play[Battle]) -> Bar | None:
        craft = play.now.craft[self.ship]
        if craft.status != OVERSHOT or craft.due_back <= self.turn:
            return None
        told = "{} leaves at speed {}, so 1.5 × {} ÷ thrust {}, rounded up, brings her back on turn {}."
        return Bar("3.1.1", told, self.ship, craft.speed, craft.speed, craft.thrust, craft.due_back)


class ForceScroll(Goal[Battle]):
    edge: str

    def miss(self, play: Play[Battle]) -> Bar | None:
        now = play.now
        for craft in now.on_table:
            if scroll_kind([craft], self.edge, now.surface) != AUTOMATIC:
                told = "{} is at {} on course {}. She must be strictly inside the {} half, and heading {}."
                return Bar("1.0", told, craft.name, worded(craft.at), craft.course, self.edge, self.edge)
        return None

    def marks(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        (length, width), (x, y) = play.now.surface, play.now.surface.centre
        ends = [(x, 0), (x, width)] if self.edge in ("east", "west") else [(0, y), (length, y)]
        yield Line(ends, GOLD, is_dashed=True)


# Jumping.


def _jumping(play: Play[Battle], ship: str) -> Battle | None:
    """The table as she first had the order to jump, with all that turn's orders given."""
    ordered = [state for state in play.states if state.craft[ship].order == "jump"]
    return [state for state in ordered if state.turn == ordered[0].turn][-1] if ordered else None


class Jumps(Goal[Battle]):
    """She is ordered to jump with no overcharge, and with these craft `aboard`."""

    ship: str
    aboard: tuple[str, ...] = ()

    def miss(self, play: Play[Battle]) -> Bar | None:
        if not (battle := _jumping(play, self.ship)):
            told = "{} has had no order to jump. Her charge is {}, and a jump needs {} from earlier turns."
            return Bar("3.1.2", told, self.ship, play.now.craft[self.ship].charge, FULL_CHARGE)
        charge = battle.craft[self.ship].charge
        if added := jump_modifier(charge):
            return Bar("3.1.2", "{} jumps with {} charges, which adds {} to her roll.", self.ship, charge, added)
        left = [name for name in self.aboard if battle.craft[name].aboard != self.ship]
        return Bar("3.2", "{} jumps without {}.", self.ship, " and ".join(left)) if left else None


class Blast(Goal[Battle]):
    """If the `ship` exploded as she jumped, the blast would hit each craft that it `catches` and none that it `spares`.

    Any other jumper is taken to have failed.
    """

    ship: str
    spares: tuple[str, ...] = ()
    catches: tuple[str, ...] = ()

    def _wrong(self, battle: Battle) -> Iterator[tuple[Craft, Point, float]]:
        for craft in map(battle.craft.__getitem__, (*self.spares, *self.catches)):
            gap = dist(jump_point(battle.craft[self.ship]), end := destination(battle, craft))
            if (gap <= blast_reach()) != (craft.name in self.catches):
                yield craft, end, gap

    def miss(self, play: Play[Battle]) -> Bar | None:
        for craft, _, gap in self._wrong(_as_ordered(play)):
            lead = "If her own jump fails, " * (craft.order == "jump")
            told = "{}{} ends her move {:.1f} mu from where {} jumps. A blast reaches {} mu."
            return Bar("3.1.2", told, lead, craft.name, gap, self.ship, blast_reach())
        return None

    def blame(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        battle = _as_ordered(play)
        jumper = battle.craft[self.ship]
        yield from (Line((jumper.at, jump_point(jumper)), TARGET, is_dashed=True), blast_ring(jumper))
        for craft, end, _ in self._wrong(battle):
            yield Line((craft.at, end), TARGET, is_dashed=True, has_arrow=True)


# Scoring.


class Spend(Goal[Battle]):
    """No more than so many `boxes` of damage are reported."""

    boxes: int

    def miss(self, play: Play[Battle]) -> Bar | None:
        marked = sum(order.boxes for order in play.orders if isinstance(order, Damage))
        told = "You have marked {} damage, and had only {}."
        return Bar("1.6", told, marked, self.boxes) if marked > self.boxes else None

    def marks(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        for craft in play.now.on_table:
            if play.now.are_enemies(craft.player, play.side):
                told = f"{craft.ship.points} points, {craft.hull_left} hull"
                yield Text(ahead(craft.at, 12, 2.5), told, GOLD, 10, shift=(0, -8))


class Score(Goal[Battle]):
    least: float

    def miss(self, play: Play[Battle]) -> Bar | None:
        score, (before, after), side = scores(play.now)[play.side], points_before_and_after(play.now), play.side
        if float(score) >= self.least:
            return None
        told = "You score ({} left + {} destroyed) ÷ {} brought = {:.2f}. A ship with any hull left counts in full."
        return Bar("4.1", told, after[side], score * before[side] - after[side], before[side], float(score))


class EndIt(Goal[Battle]):
    def miss(self, play: Play[Battle]) -> Bar | None:
        armed = [it.name for it in play.now.on_table if it.is_armed and play.now.are_enemies(it.player, play.side)]
        if armed or not ending(play.now):
            return Bar("4.0", "The battle goes on while {} can still attack.", " and ".join(armed))
        return None
