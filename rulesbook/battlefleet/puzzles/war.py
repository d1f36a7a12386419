"""The positions and goals of puzzles in the war."""

from collections.abc import Iterator, Mapping, Sequence
from math import dist, hypot
from typing import Any

from rulesbook.battlefleet.boards.war.picture import PANE
from rulesbook.battlefleet.boards.war.solar import drawn, marker_at, world_at
from rulesbook.battlefleet.sides import ARES, MARTIANS, enemy_of
from rulesbook.battlefleet.strategic import setup
from rulesbook.battlefleet.strategic.bids import Spend, likely_roll
from rulesbook.battlefleet.strategic.combat import RESULTS, Round, combat_column, holds_orbit, total_strength
from rulesbook.battlefleet.strategic.economy import can_open_yards, on_line
from rulesbook.battlefleet.strategic.morale import battle_swing, capture_swing, political_points
from rulesbook.battlefleet.strategic.opening import DEPLOYMENT
from rulesbook.battlefleet.strategic.political_rolls import negotiation_roll, revolt_roll
from rulesbook.battlefleet.strategic.state import TaskForce, War
from rulesbook.battlefleet.strategic.task_forces import arrive, launch
from rulesbook.battlefleet.strategic.trips import month_mark
from rulesbook.battlefleet.strategic.units import Group, Unit, fleet, listed, numbers, unit
from rulesbook.battlefleet.strategic.worlds import ASTEROIDS, HOME, SETTLED, WORLDS, planetary_position
from rulesbook.core import Bar, Log, counted
from rulesbook.core.chance import chances
from rulesbook.core.dice import rolls
from rulesbook.tabletop import Disc, Line, Point, Shape, Text, towards
from rulesbook.tabletop.colours import GREEN, on_dark
from rulesbook.tabletop.goals import GOLD, Goal, Play

_GOLD, _FAULT = on_dark(GOLD), "#ff7a66"  # space is dark in both themes


def _ships(
    at: str, side: str = ARES, to: str = "", left: int = 0, state: Mapping[str, int] | None = None, **counts: Any
) -> tuple[Unit, ...] | setup.InTransit:
    """`state` has what is amiss with each ship, such as its `strength` or `fuel`."""
    amiss: dict[str, Any] = dict(state or {})
    ships = tuple(ship._replace(**amiss) for ship in fleet(side, at, **counts))
    return setup.in_transit(ships, to, left) if to else ships


def war_setup(
    fleets: Sequence[dict[str, Any]],
    martian_worlds: Sequence[str] = (),
    bases: Mapping[str, int] | None = None,
    agents: Mapping[str, str] | None = None,
    **rest: Any,
) -> setup.WarSetup:
    """With no `martian_worlds` the revolt is yet to come. A world has its usual Bases, unless `bases` names it."""
    if not martian_worlds:
        return setup.WarSetup()
    counts = {world: DEPLOYMENT.number(world, "Base") for world in SETTLED} | dict(bases or {})
    built = (fleet(MARTIANS if it in martian_worlds else ARES, it, bases=count) for it, count in counts.items())
    posts = {int(number): world for number, world in (agents or {}).items()}
    afloat = (_ships(**fields) for fields in fleets)
    return setup.war_position(*afloat, *built, martian_worlds=martian_worlds, agents=posts, **rest)


def _foreseen(now: War, turn: int = 0) -> War:
    """As the Combat Phase of that turn would find it, with no further order. With no `turn`, nothing has arrived."""
    war, log = now.copy(), Log(rolls())
    launch(war, war.voyages, log)
    war.voyages = ()
    arrive(war, [force for force in war.forces.values() if war.turn + force.course.box <= turn], log)
    return war


def _bound_for(war: War, side: str, world: str) -> list[TaskForce]:
    return [force for force in war.forces.values() if force.side == side and force.course.destination == world]


def _worlds(play: Play[War]) -> list[Point]:
    return [world_at(world, play.now.turn) for world in WORLDS]


def _note(play: Play[War], world: str, text: str, colour: str) -> Text:
    """A goal's words go over its world, or under it if another is in the way, and a fault's beyond those."""
    x, y = at = world_at(world, play.now.turn)
    is_under = any(abs(far_x - x) < 100 and 0 < far_y - y < 150 for far_x, far_y in _worlds(play))
    away = 36 if colour == _GOLD else 51
    return Text(at, text, colour, 12, shift=(0, away + 8 if is_under else -away), is_bold=True)


class _AtWorld(Goal[War]):
    world: str

    @property
    def _wish(self) -> str:
        return ""

    def marks(self, play: Play[War], pane: str) -> Iterator[Shape]:
        if pane == PANE:
            yield Disc(world_at(self.world, play.now.turn), fill=_GOLD, opacity=0.18, edge=_GOLD, width=2.5, pixels=23)
            if self._wish:
                yield _note(play, self.world, self._wish, _GOLD)


class _OnTurn(_AtWorld):
    turn: int

    def _late(self, play: Play[War]) -> list[TaskForce]:
        return _bound_for(_foreseen(play.now, self.turn), play.side, self.world)

    def _too_late(self, play: Play[War], shortfall: str) -> Bar | None:
        for course in (force.course for force in self._late(play)):
            rule, due = "8.24" if course.is_direct else "8.54", play.now.turn + course.box
            return Bar(rule, "{} The ships from {} are not due until turn {}.", shortfall, course.origin, due)
        return None

    def blame(self, play: Play[War], pane: str) -> Iterator[Shape]:
        """When the late ships are due, and how far they could have gone in the time."""
        for course in (force.course for force in self._late(play)[: pane == PANE]):
            yield _note(play, self.world, f"due on turn {play.now.turn + course.box}", _FAULT)
            if course.is_direct and (months := self.turn - course.left) in (1, 2):
                start = planetary_position(course.origin, course.left)
                ring = [drawn(towards(start, heading, month_mark(months))) for heading in range(0, 361, 5)]
                yield Line(ring, GREEN, 1.5)
                clear = max(ring, key=lambda at: min(dist(at, it) for it in _worlds(play)) - hypot(*at) / 2)
                yield Text(clear, f"{months}-month mark", GREEN, 12, is_bold=True)


class InOrbit(_OnTurn):
    """At least so many `ships`, or so much `strength`, in that turn's Combat Phase. `kind` counts only those."""

    ships: int = 0
    strength: int = 0
    kind: str = ""

    @property
    def _wish(self) -> str:
        what = f"strength {self.strength}" if self.strength else counted(self.ships, self.kind.lower() or "ship")
        return f"{what}, turn {self.turn}"

    def _there(self, play: Play[War]) -> list[Unit]:
        ships = _foreseen(play.now, self.turn).ships_at(self.world, play.side)
        return [ship for ship in ships if self.kind in ("", ship.kind)]

    def _has(self, ships: Sequence[Unit]) -> str:
        if self.strength:
            return f"strength {total_strength(ships).value}"
        return counted(len(ships), self.kind.lower() or "ship")

    def miss(self, play: Play[War]) -> Bar | None:
        ships = self._there(play)
        if len(ships) >= self.ships and total_strength(ships).value >= self.strength:
            return None
        told = f"On turn {self.turn} you will have {self._has(ships)} at {self.world}, and need "
        told += f"{self.strength or self.ships}."
        return self._too_late(play, told) or Bar("9.24" if self.strength else "8.41", "{}", told)

    def blame(self, play: Play[War], pane: str) -> Iterator[Shape]:
        yield from super().blame(play, pane)
        if pane == PANE and not self._late(play):
            yield _note(play, self.world, f"you have {self._has(self._there(play))}", _FAULT)


class KeepAway(Goal[War]):
    """None of the side's ships is in orbit there in that turn's Combat Phase."""

    world: str
    turn: int

    def _caught(self, play: Play[War]) -> list[Unit]:
        return _foreseen(play.now, self.turn).ships_at(self.world, play.side)

    def miss(self, play: Play[War]) -> Bar | None:
        told = "In the Combat Phase of turn {}, the enemy at {} finds {} of yours."
        ships = self._caught(play)
        return Bar("8.32", told, self.turn, self.world, counted(len(ships), "ship")) if ships else None

    def blame(self, play: Play[War], pane: str) -> Iterator[Shape]:
        yield _note(play, self.world, f"{len(self._caught(play))} here on turn {self.turn}", _FAULT)


class Gather(Goal[War]):
    """All of the side's ships share one orbit, wherever that is."""

    turn: int

    def miss(self, play: Play[War]) -> Bar | None:
        war = _foreseen(play.now, self.turn)
        for force in war.forces.values():
            course = force.course
            told = "From {} to {} takes {}, so on turn {} those ships are still on their way."
            return Bar("8.24", told, course.origin, course.destination, counted(course.box, "turn"), self.turn)
        worlds = list(dict.fromkeys(ship.world for ship in war.fleet(play.side)))
        return Bar("8.41", "On turn {} your ships are at {}.", self.turn, listed(worlds)) if worlds[1:] else None


class Dash(_AtWorld):
    """Every ship leaves for it on a trip of one turn, `by` that turn. To wait until then is no miss."""

    by: int

    def miss(self, play: Play[War]) -> Bar | None:
        war = _foreseen(play.now)
        for course in (force.course for force in war.forces.values() if force.side == play.side):
            if course.destination != self.world:
                return Bar("8.41", "Ships have left for {}, and not for {}.", course.destination, self.world)
            if course.box > 1:
                told = "Leaving on turn {}, the trip to {} takes {} turns."
                return Bar("8.24", told, course.left, self.world, course.box)
        idle = [ship for ship in war.fleet(play.side) if ship.world != self.world]
        told = "It is turn {}, and you have not sent {}."
        return Bar("8.41", told, war.turn, Group(numbers(idle))) if idle and war.turn >= self.by else None


class Markers(_AtWorld):
    """The Task Forces that are bound there have these numbers of ships."""

    sizes: tuple[int, ...]

    def miss(self, play: Play[War]) -> Bar | None:
        war = _foreseen(play.now)
        found = {force.name: len(war.ships_in(force.name)) for force in _bound_for(war, play.side, self.world)}
        if sorted(found.values()) == sorted(self.sizes):
            return None
        markers = listed(f"{name} with {counted(size, 'ship')}" for name, size in found.items())
        return Bar("8.13", "Bound for {}, you have {}.", self.world, markers)

    def blame(self, play: Play[War], pane: str) -> Iterator[Shape]:
        for force in _bound_for(play.now, play.side, self.world):
            yield Disc(marker_at(force.course, play.now.turn), edge=_FAULT, width=2, pixels=19)


class Column(_OnTurn):
    """The battle there opens on that column, or on one that is better for the player."""

    column: str

    @property
    def _wish(self) -> str:
        return f"{self.column}, turn {self.turn}"

    def _totals(self, play: Play[War]) -> tuple[int, int]:
        war, world = _foreseen(play.now, self.turn), self.world
        sides = war.attacker_at(world), war.owners[world]
        attack, defence = (total_strength(war.units_at(world, side), world).value for side in sides)
        return attack, defence

    def miss(self, play: Play[War]) -> Bar | None:
        attack, defence = self._totals(play)
        column, columns = combat_column(attack, defence), [None, *RESULTS.columns]
        lead = columns.index(column) - columns.index(self.column)
        if (lead if play.now.attacker_at(self.world) == play.side else -lead) >= 0:
            return None
        odds = f"the {column} column" if column else "no attack"
        told = f"At {self.world} on turn {self.turn} it will be {attack} against {defence}, which is {odds}."
        return self._too_late(play, told) or Bar("9.24", "{}", told)

    def blame(self, play: Play[War], pane: str) -> Iterator[Shape]:
        yield from super().blame(play, pane)
        if pane == PANE and not self._late(play):
            yield _note(play, self.world, "{} against {}".format(*self._totals(play)), _FAULT)


class KeepStrength(Goal[War]):
    """The total that the side has left for the next roll of the battle in hand."""

    strength: int

    def miss(self, play: Play[War]) -> Bar | None:
        world = play.start.here
        total = total_strength(_foreseen(play.now).units_at(world, play.side), world).value
        told = "Your total at {} is {}, and you need {}. Only ships over half strength count."
        return Bar("9.52", told, world, total, self.strength) if total < self.strength else None


class AvoidBattle(Goal[War]):
    def miss(self, play: Play[War]) -> Bar | None:
        for rolled in play.reported(Round):
            told = "A working Base fights unless it is surrendered. The battle has begun, at {} against {}."
            return Bar("9.47", told, rolled.attack, rolled.defence)
        return None


class Haven(Goal[War]):
    """On that turn, the `ships` orbit a friendly world that no enemy ship has reached."""

    ships: tuple[int, ...]
    turn: int

    def miss(self, play: Play[War]) -> Bar | None:
        war = _foreseen(play.now, self.turn)
        for ship in war.named(self.ships):
            if war.owners[ship.world] != play.side:
                return Bar("9.83", "{0} will be at {0.world}, which is not friendly.", ship)
            if ship.force:
                due = war.turn + war.forces[ship.force].course.box
                return Bar("8.24", "{0} does not reach {0.world} until turn {1}.", ship, due)
            if war.ships_at(ship.world, enemy_of(play.side)):
                told = "The enemy will be at {0.world} too, and combat comes before logistics. {0} is driven out again."
                return Bar("9.82", told, ship)
        return None

    def blame(self, play: Play[War], pane: str) -> Iterator[Shape]:
        for world in dict.fromkeys(ship.world for ship in _foreseen(play.now).named(self.ships) if pane == PANE):
            yield Disc(world_at(world, play.now.turn), edge=_FAULT, width=2.5, pixels=23)


class Dishearten(Goal[War]):
    """What Mars stands to lose in that turn's Combat Phase: by walkovers, and by battles if Ares wins those named."""

    morale: int
    turn: int
    battles: tuple[str, ...] = ()

    def _losses(self, play: Play[War]) -> Iterator[tuple[str, str, int]]:
        war = _foreseen(play.now, self.turn)
        for world in (it for it in war.worlds_of(MARTIANS) if war.ships_at(it, ARES)):
            is_held = holds_orbit(war.units_at(world, MARTIANS))
            if is_held and world in self.battles:
                ships = len(war.ships_at(world, ARES) + war.ships_at(world, MARTIANS))
                yield world, f"a battle of {ships} ships", -battle_swing(ARES, ships).mars
            if is_held and world not in self.battles:
                yield world, f"{world}, which is defended", 0
            elif world in ASTEROIDS:
                yield world, world, -capture_swing(ARES).mars
            else:
                yield world, f"{world}, which is no asteroid", 0

    def miss(self, play: Play[War]) -> Bar | None:
        losses = list(self._losses(play))
        if (total := sum(lost for _, _, lost in losses)) >= self.morale:
            return None
        why = "; ".join(f"{lost} for {what}" for _, what, lost in losses) or "you reach no world of theirs in time"
        return Bar("10.32" if self.battles else "10.33", "On turn {} Mars loses {} ({}).", self.turn, total, why)

    def blame(self, play: Play[War], pane: str) -> Iterator[Shape]:
        losses = list(self._losses(play))
        for world in dict.fromkeys(world for world, _, _ in losses):
            yield _note(play, world, f"Mars loses {sum(lost for at, _, lost in losses if at == world)}", _FAULT)


def _bid(play: Play[War]) -> Spend:
    return next(order for order in play.orders if isinstance(order, Spend))


class RuleOut(Goal[War]):
    """With the points that were bid, no die and no bid of the enemy's gives this result."""

    result: str

    def miss(self, play: Play[War]) -> Bar | None:
        points = _bid(play).points
        for rolled in chances(lambda dice: likely_roll(play.start, points, dice)):
            if rolled.result == self.result:
                return Bar("11.34", "That bid still allows this: {!r}.", rolled)
        return None


class Reserve(Goal[War]):
    """After the bid, the side can still spend so many `points` on a roll at that world."""

    world: str
    points: int

    def miss(self, play: Play[War]) -> Bar | None:
        bid, war = _bid(play), play.start
        if (left := war.political[play.side] - bid.points) < self.points:
            return Bar("11.36", "That leaves you {}, and you need {}.", counted(left, "Political Point"), self.points)
        fresh = sum(agent.power for agent in war.agents_at(self.world, play.side) if agent.number not in bid.agents)
        told = "An agent acts once a turn. Those at {} who have not can spend only {}."
        return Bar("11.13", told, self.world, fresh) if fresh < self.points else None


def _worth(war: War, world: str, side: str) -> int:
    return sum(agent.power for agent in war.agents_at(world, side))


def _sway(war: War, world: str, side: str) -> int:
    """The most that the side could spend on a roll there, if it spent on no other [11.36]."""
    return min(political_points(war.morale[side]), _worth(war, world, side))


class Ferry(_OnTurn):
    """The agent is there on that turn: aboard a ship in orbit, or on the ground if he must be `landed`."""

    agent: int
    landed: bool = False

    @property
    def _wish(self) -> str:
        return f"Agent {self.agent}, turn {self.turn}"

    def miss(self, play: Play[War]) -> Bar | None:
        war = _foreseen(play.now, self.turn)
        agent = war.agents[self.agent]
        if agent.world == self.world:
            return None
        if not (ship := war.units.get(agent.ship)):
            return Bar("11.25", "{0} is on the ground at {0.world}, and has no ship.", agent)
        if ship.force or ship.world != self.world:
            where = f"{'on its way to' if ship.force else 'at'} {ship.world}"
            return Bar("11.22", "On turn {}, {} is aboard {}, which is {}.", self.turn, agent, ship, where)
        return Bar("11.25", "{} has not left {}.", agent, ship) if self.landed else None


class Posted(_AtWorld):
    """The side's agents there add up to this `value`."""

    value: int

    @property
    def _wish(self) -> str:
        return f"value {self.value}"

    def miss(self, play: Play[War]) -> Bar | None:
        worth, told = _worth(play.now, self.world, play.side), "Your agents at {} add up to {}, and you need {}."
        return Bar("11.12", told, self.world, worth, self.value) if worth < self.value else None


class StayLoyal(_AtWorld):
    """Whatever the die, if no Martian agent interferes."""

    def miss(self, play: Play[War]) -> Bar | None:
        points = _sway(play.now, self.world, ARES)
        for rolled in chances(lambda dice: revolt_roll(self.world, dice, points)):
            if rolled.result.startswith("R"):
                return Bar(
                    "6.26", "Your agents at {} can spend {}, so this may happen: {!r}.", self.world, points, rolled
                )
        return None


class WinOver(Goal[War]):
    """So many of the ships at the world of the revolt in hand are Martian catapults."""

    catapults: int

    def miss(self, play: Play[War]) -> Bar | None:
        taken = sum(ship.kind == "Catapult" for ship in play.now.ships_at(play.start.here, MARTIANS))
        told = "You have taken {}, and need {}."
        return Bar("6.24", told, counted(taken, "catapult"), self.catapults) if taken < self.catapults else None


class KeepWord(Goal[War]):
    def miss(self, play: Play[War]) -> Bar | None:
        return Bar("13.3", "You have broken the truce.") if play.side in play.now.truce_breakers else None


class HoldToTalks(Goal[War]):
    """At the site that was chosen, no die and no bid lets the enemy end the truce."""

    def miss(self, play: Play[War]) -> Bar | None:
        assert play.now.truce
        site = play.now.truce.site
        ares, martians = (_sway(play.start, site, side) for side in (ARES, MARTIANS))
        for rolled in chances(lambda dice: negotiation_roll(dice, ares, martians)):
            if rolled.result == enemy_of(play.side):
                told = "At {}, Ares can spend {} and the Martians {}. With {}, the enemy may end the truce."
                return Bar("13.22", told, site, ares, martians, rolled)
        return None


class OnLine(Goal[War]):
    """So many `asteroids` yield on that turn. The Martians must also be able to spend."""

    asteroids: int
    turn: int

    def miss(self, play: Play[War]) -> Bar | None:
        war, side = _foreseen(play.now, self.turn), play.side
        ships = war.fleet(side)
        if not can_open_yards(ships, side):
            return Bar("15.25", "On turn {} you have no catapult in orbit at each of Mars and Jupiter.", self.turn)
        working = on_line(ships, side, war.worlds_of(side), reserved=int(side == MARTIANS))
        if len(working) >= self.asteroids:
            return None
        worlds = (world for world in war.worlds_of(side) if world in (HOME[side], *ASTEROIDS))
        crews = "; ".join(f"{world} has {Group(numbers(war.ships_at(world, side)))}" for world in worlds)
        return Bar("15.11", "On line on turn {}: {}. {}.", self.turn, listed(working, "none"), crews)

    def marks(self, play: Play[War], pane: str) -> Iterator[Shape]:
        for world in (it for it in ASTEROIDS if play.start.owners[it] == play.side):
            yield from _AtWorld(world).marks(play, pane)


class Muster(Goal[War]):
    """The strength of all the side's ships, without ordnance, once that turn's are finished."""

    strength: int
    turn: int

    def miss(self, play: Play[War]) -> Bar | None:
        war = play.now
        keels = {unit(it.number): war.turn + it.box + it.delay for it in war.keels if it.side == play.side}
        ready = [ship for ship, due in keels.items() if ship.is_ship and due <= self.turn]
        if (total := total_strength([*war.fleet(play.side), *ready]).hulls) >= self.strength:
            return None
        late = "".join(f" {it} is not finished until turn {due}." for it, due in keels.items() if due > self.turn)
        told = "After turn {} your ships add up to {}, and you need {}.{}"
        return Bar("15.22" if late else "15.31", told, self.turn, total, self.strength, late)
