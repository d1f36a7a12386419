"""A fleet battle's puzzles: their positions, and the goals of a move."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rulesbook.battlespace.battle import hanging_back, maneuvers
from rulesbook.battlespace.battle.planet import ROWS
from rulesbook.battlespace.battle.sight import is_dogfighting
from rulesbook.battlespace.battle.state import Battle, Unit
from rulesbook.battlespace.boards.battle.picture import FIRE
from rulesbook.battlespace.boards.battle.scenery import arrow, at, bearing
from rulesbook.battlespace.craft import roster
from rulesbook.battlespace.scenarios import setup
from rulesbook.core import Bar, Hex, counted
from rulesbook.core.hexes import DIRECTIONS
from rulesbook.tabletop import Disc, Line, Patch, Shape, Text, towards
from rulesbook.tabletop.goals import GOLD, Goal, Play
from rulesbook.tabletop.hexes import borders

Boxes = Mapping[str, int] | None


def _placed(craft: str, armor: Boxes = None, damage: Boxes = None, **rest: Any) -> setup.Placement:
    if not (armor or damage):
        return setup.unit(craft, **rest)
    worn = roster.craft(craft)
    for facing, points in (armor or {}).items():
        worn = worn.with_armor(facing, points)
    for system, boxes in (damage or {}).items():
        worn = worn.with_damage(system, boxes)
    return setup.unit(worn, **rest)


def position(forces: Mapping[str, Sequence[dict[str, Any]]], begin: str = "movement", **rest: Any) -> setup.Setup:
    """The sides come lowest Initiative first. A unit may have only so much `armor` left, and boxes of `damage`."""
    placed = {side: [_placed(**fields) for fields in units] for side, units in forces.items()}
    return setup.scenario(placed, begin=begin, **rest)


def gone(battle: Battle, *names: str) -> Bar | None:
    left = [it for it in battle.departures if it.unit.name in names]
    return Bar("Mapsheets", "{} is out of the battle ({}).", left[0].unit.name, left[0].how) if left else None


def ring(battle: Battle, name: str) -> Shape:
    return Disc(at(battle, battle.everyone[name].hex), 0.68, edge=GOLD, width=3)


def note(battle: Battle, name: str, text: str) -> Shape:
    """A figure above a unit that has missed its goal."""
    return Text(at(battle, battle.everyone[name].hex), text, FIRE, 13, shift=(0, -44), is_bold=True)


def _gold(battle: Battle, places: Sequence[Hex], opacity: float = 0.45) -> Shape:
    return Patch(borders(places, bool(battle.gravity)), GOLD, opacity, GOLD, 3)


def _speed(unit: Unit) -> int:
    return unit.velocity + unit.speed_change


class OfShip(Goal[Battle]):
    """A goal for one unit, which must still be on the map."""

    ship: str

    def miss(self, play: Play[Battle]) -> Bar | None:
        return gone(play.now, self.ship) or self.fault(play, play.now.units[self.ship])

    def fault(self, play: Play[Battle], unit: Unit) -> Bar | None:
        raise NotImplementedError


class Reach(OfShip):
    """`at` is a column and a row, and `facing` a point of the compass."""

    at: tuple[int, int]
    facing: str = ""
    rule: str = maneuvers.RULE

    def fault(self, play: Play[Battle], unit: Unit) -> Bar | None:
        if short := unit.hex.distance(Hex.at(*self.at)):
            return Bar(self.rule, "{} has ended {} from the gold hex.", unit, counted(short, "hex", "hexes"))
        if self.facing and unit.facing != (wanted := DIRECTIONS.index(self.facing)):
            told = "{} faces {}, and not {}. The last turn of a move is set on the card."
            return Bar(self.rule, told, unit, arrow(play.now, unit.facing), arrow(play.now, wanted))
        return None

    def marks(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        yield _gold(play.now, [place := Hex.at(*self.at)])
        if self.facing:
            middle, way = at(play.now, place), bearing(play.now, DIRECTIONS.index(self.facing))
            yield Line([middle, towards(middle, way, 1.1)], GOLD, 3, has_arrow=True)


class Velocity(OfShip):
    velocity: int

    def fault(self, play: Play[Battle], unit: Unit) -> Bar | None:
        if _speed(unit) == self.velocity:
            return None
        told = "{} ends at velocity {}, and not {}. Thrust that is left after flying can change it again."
        return Bar(maneuvers.RULE, told, unit, _speed(unit), self.velocity)

    def blame(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        yield note(play.now, self.ship, f"velocity {_speed(play.now.everyone[self.ship])}")


class NoOverthrust(OfShip):
    def _most(self, play: Play[Battle]) -> int:
        return max(state.everyone[self.ship].spent for state in play.states)

    def fault(self, play: Play[Battle], unit: Unit) -> Bar | None:
        spent, safe = self._most(play), play.start.units[self.ship].craft.safe_thrust
        told = "{} spent {} thrust in one move, and its Safe Thrust is {}."
        return Bar("Thrust Points", told, unit, spent, safe) if spent > safe else None

    def blame(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        yield note(play.now, self.ship, f"{self._most(play)} thrust")


class NoMishap(Goal[Battle]):
    """Nothing happens to the ship under this `rule`, such as a roll to miss an asteroid, whatever the dice say."""

    ship: str
    rule: str

    def miss(self, play: Play[Battle]) -> Bar | None:
        befell = (it for it in play.events if it.rule == self.rule and it.parts and str(it.parts[0]) == self.ship)
        return next((Bar(self.rule, "That was the risk to avoid. {}", event.text) for event in befell), None)

    def blame(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        trail = max((state.everyone[self.ship].trail for state in play.states), key=len)
        yield Line([at(play.now, place) for place in trail], FIRE, 3)


class Altitude(OfShip):
    """Beside a planet, in the row that is so many above the Ground."""

    row: int

    def fault(self, play: Play[Battle], unit: Unit) -> Bar | None:
        if not (off := unit.hex.q - self.row):
            return None
        way = "above" if off > 0 else "below"
        return Bar("Gravity", "{} ends the turn {} {} the gold row.", unit, counted(abs(off), "row"), way)

    def marks(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        yield _gold(play.now, [Hex.at(self.row, along) for along in range(play.now.rows)], 0.15)


class DropFrom(Goal[Battle]):
    """The `troops` leave their ship in the row that is so many above the Ground."""

    troops: str
    row: int

    def miss(self, play: Play[Battle]) -> Bar | None:
        seen = (state.everyone[self.troops] for state in play.states)
        if (unit := next((it for it in seen if not it.host), None)) is None:
            told = "{} is still aboard. In the air, troops can jump only at velocity 2 or less."
            return Bar("Dropping Troops", told, self.troops)
        told, height = "{} jumped {} above the Ground, and not from {}.", counted(unit.hex.q, "row")
        return None if unit.hex.q == self.row else Bar("Dropping Troops", told, unit, height, ROWS[self.row])

    def marks(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        return Altitude(self.troops, self.row).marks(play, pane)


class Match(OfShip):
    """In the hex of the `other`, with its heading and velocity."""

    other: str

    def fault(self, play: Play[Battle], unit: Unit) -> Bar | None:
        battle, other = play.now, play.now.everyone[self.other]
        if short := unit.hex.distance(other.hex):
            return Bar("Boarding Actions", "{} is {} from {}.", unit, counted(short, "hex", "hexes"), other)
        # A change bought after flying counts only from next turn, so it is the flown velocity that must match.
        flown = next(state for state in reversed(play.states) if state.move and state.active.name == self.ship)
        if unit.but(velocity=flown.active.velocity).is_matched_with(other):
            return None
        told = "{} flew at velocity {}, and heads {}. {} has velocity {}, heading {}."
        ways = arrow(battle, unit.heading), arrow(battle, other.heading)
        return Bar("Boarding Actions", told, unit, flown.active.velocity, ways[0], other, other.velocity, ways[1])

    def marks(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        yield ring(play.now, self.other)


class Dogfight(OfShip):
    other: str

    def fault(self, play: Play[Battle], unit: Unit) -> Bar | None:
        short = unit.hex.distance(play.now.everyone[self.other].hex)
        if not short and is_dogfighting(play.now, unit):
            return None
        told = "{} ended {} from {}. A dogfight takes one hex."
        return Bar("Dogfights", told, unit, counted(short, "hex", "hexes"), self.other)

    def marks(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        yield ring(play.now, self.other)


class MoveAfter(OfShip):
    other: str

    def fault(self, play: Play[Battle], unit: Unit) -> Bar | None:
        if not any(state.move and self.other in state.queue and self.ship not in state.queue for state in play.states):
            return None
        return Bar("Movement Phase", "{} moved before {} did, and so had to guess.", unit, self.other)

    def blame(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        yield note(play.now, self.ship, "moved too soon")


class NoHangingBack(OfShip):
    def fault(self, play: Play[Battle], unit: Unit) -> Bar | None:
        told = "{} neither closed in nor made an attack that counts. A shot while flying away does not."
        return Bar(hanging_back.RULE, told, unit) if play.now.hung_back.get(unit.side) else None

    def blame(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        yield note(play.now, self.ship, "hung back")
