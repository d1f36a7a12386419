"""AeroBattle's puzzles: their positions, and the goals of a move or of a run over the mapboard."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rulesbook.battlespace.aerobattle import ground, setup
from rulesbook.battlespace.aerobattle.combat import CombatPhase
from rulesbook.battlespace.aerobattle.fighter import Fighter
from rulesbook.battlespace.aerobattle.flight import altitude_name
from rulesbook.battlespace.aerobattle.ground_attacks import (
    GROUND_RULE,
    RULES,
    DiveBomb,
    GroundAttack,
    RippleBomb,
    is_exposed,
    under_fire,
)
from rulesbook.battlespace.aerobattle.gunnery import AIR_RULE, angle_of_attack, mounts_bearing, sight_bar
from rulesbook.battlespace.aerobattle.low_altitude import FlyTo
from rulesbook.battlespace.aerobattle.mapboard import GroundUnit, Mapboard
from rulesbook.battlespace.aerobattle.movement import MOVE_RULE
from rulesbook.battlespace.aerobattle.space import SPACE_RULE, Burn
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.battlespace.boards.aerobattle import patterns
from rulesbook.battlespace.boards.aerobattle.picture import FIRE, GROUND, SKY, Picture
from rulesbook.core import Bar, Hex, counted
from rulesbook.core.hexes import DIRECTIONS
from rulesbook.tabletop import Disc, Line, Patch, Shape, Text, towards
from rulesbook.tabletop.colours import side_colours
from rulesbook.tabletop.goals import GOLD, Goal, Play
from rulesbook.tabletop.hexes import borders, centre


def position(
    forces: Mapping[str, Sequence[dict[str, Any]]], board: dict[str, Any] | None = None, **rest: Any
) -> setup.AeroSetup:
    """A unit with a `craft` is a fighter, and any other is on the mapboard."""
    units = {
        side: [setup.sortie(**it) if "craft" in it else setup.ground_unit(**it) for it in listed]
        for side, listed in forces.items()
    }
    return setup.air_battle(units, Mapboard(**board) if board else None, **rest)


def _ring(place: Hex) -> Shape:
    return Disc(centre(place), 0.45, edge=GOLD, width=3, pixels=9)


def _note(fighter: Fighter, text: str) -> Shape:
    return Text(centre(fighter.hex), text, FIRE, 13, shift=(0, -34), is_bold=True)


def _shot(by: Fighter, at: Fighter) -> Shape:
    return Line([centre(by.hex), centre(at.hex)], FIRE, 2.5, has_arrow=True)


class ThrustAtMost(Goal[Sky]):
    fighter: str
    thrust: int

    def _spent(self, play: Play[Sky]) -> int:
        """Asked of the order, since the next turn may have wiped the fighter's own count."""
        move = next((order for order in play.orders if isinstance(order, FlyTo | Burn)), None)
        return move.outcome(play.start).spent if move else 0

    def miss(self, play: Play[Sky]) -> Bar | None:
        spent, rule = self._spent(play), SPACE_RULE if play.now.in_space else MOVE_RULE
        told = "That move takes {} thrust, and you had {} to spend."
        return Bar(rule, told, spent, self.thrust) if spent > self.thrust else None

    def blame(self, play: Play[Sky], pane: str) -> Iterator[Shape]:
        if pane == SKY:
            yield _note(play.now.fighters[self.fighter], f"{self._spent(play)} thrust")


class FlyInto(Goal[Sky]):
    """`at` is a column and a row."""

    fighter: str
    at: tuple[int, int]
    facing: str
    altitude: str

    def miss(self, play: Play[Sky]) -> Bar | None:
        fighter = play.now.fighters[self.fighter]
        if short := fighter.hex.distance(Hex.at(*self.at)):
            return Bar(MOVE_RULE, "{} ends {} from the gold hex.", fighter, counted(short, "hex", "hexes"))
        if DIRECTIONS[fighter.facing] != self.facing:
            return Bar(MOVE_RULE, "{} faces {}, and not {}.", fighter, DIRECTIONS[fighter.facing], self.facing)
        height, told = altitude_name(fighter.altitude), "{} is at {} altitude, and not {}."
        return None if height == self.altitude else Bar("Altitude Levels", told, fighter, height, self.altitude)

    def marks(self, play: Play[Sky], pane: str) -> Iterator[Shape]:
        middle = centre(place := Hex.at(*self.at))
        yield Patch(borders([place]), GOLD, 0.45, GOLD, 3)
        yield Line([middle, towards(middle, 60 * DIRECTIONS.index(self.facing), 1.1)], GOLD, 3, has_arrow=True)


class InSights(Goal[Sky]):
    """A mount bears on the `target`, and would strike from the `angle`, if one is named."""

    fighter: str
    target: str
    angle: str = ""

    def miss(self, play: Play[Sky]) -> Bar | None:
        fighter, target = play.now.fighters[self.fighter], play.now.fighters[self.target]
        if bar := sight_bar(fighter, target):
            return bar
        angle, told = angle_of_attack(fighter, target), "From there, hits on {} use the “{}” column, and not “{}”."
        return None if self.angle in ("", angle) else Bar("Expanded Combat Rules", told, target, angle, self.angle)

    def marks(self, play: Play[Sky], pane: str) -> Iterator[Shape]:
        yield _ring(play.now.fighters[self.target].hex)

    def blame(self, play: Play[Sky], pane: str) -> Iterator[Shape]:
        yield _shot(play.now.fighters[self.fighter], play.now.fighters[self.target])


class OutOfSights(Goal[Sky]):
    fighter: str

    def _threats(self, sky: Sky) -> list[Fighter]:
        fighter = sky.fighters[self.fighter]
        return [it for it in sky.flying if it.side != fighter.side and mounts_bearing(it, fighter)]

    def miss(self, play: Play[Sky]) -> Bar | None:
        fighter = play.now.fighters[self.fighter]
        for enemy in self._threats(play.now):
            mounts, levels = len(mounts_bearing(enemy, fighter)), abs(enemy.altitude - fighter.altitude)
            apart = counted(enemy.hex.distance(fighter.hex), "hex", "hexes"), counted(levels, "level")
            return Bar(AIR_RULE, "{} has {} on {}, {} and {} away.", enemy, counted(mounts, "mount"), fighter, *apart)
        return None

    def blame(self, play: Play[Sky], pane: str) -> Iterator[Shape]:
        yield from (_shot(enemy, play.now.fighters[self.fighter]) for enemy in self._threats(play.now))


class Raid(Goal[Sky]):
    """One attack of this `kind` covers all the `targets` and no friend, if every bomb falls true.

    It may have to be made from an `altitude`, or be `unanswered` by any gun on the ground.
    """

    kind: str
    targets: tuple[str, ...]
    altitude: str = ""
    unanswered: bool = False

    def _run(self, play: Play[Sky]) -> tuple[Sky, GroundAttack] | None:
        """The attack, and the battle as it stood when that was declared."""
        order = next((it for it in play.orders if isinstance(it, GroundAttack)), None)
        asked = (it for it in play.states if it.job.step == CombatPhase.name and it.to_act == play.side)
        return (next(asked), order) if order else None

    def _covered(self, sky: Sky, order: GroundAttack) -> list[GroundUnit]:
        if isinstance(order, DiveBomb | RippleBomb):
            return [unit for unit in sky.standing if patterns.blasts(sky, order)[unit.hex]]
        return under_fire(sky, order.declared(sky))

    def _sheltered(self, play: Play[Sky]) -> Bar | None:
        sky, told = play.now, "Flying {} at NOE, {} has {} in the dead zone behind a hill."
        for fighter in (it for it in sky.flying if it.side == play.side and sky.board and it.hex == sky.board.under):
            if hidden := [name for name in self.targets if not is_exposed(sky, fighter, sky.ground[name])]:
                return Bar("Strafing", told, DIRECTIONS[fighter.facing], fighter, hidden[0])
        return None

    def miss(self, play: Play[Sky]) -> Bar | None:
        rule = next(rule for kind, rule in RULES.items() if kind == self.kind)
        if not (run := self._run(play)):
            if bar := self._sheltered(play):
                return bar
            heights = ", ".join(map(altitude_name, ground.ATTACK_ALTITUDES[self.kind]))
            told = "No such attack was made. For {}, end the move over the mapboard at one of these heights: {}."
            return Bar(rule, told, self.kind, heights)
        sky, order = run
        covered, height = self._covered(sky, order), altitude_name(sky.active.altitude)
        if self.altitude not in ("", height):
            return Bar(rule, "That was from {} altitude, and not {}.", height, self.altitude)
        if missed := [name for name in self.targets if sky.ground[name] not in covered]:
            told = "That run, flown {}, does not cover {}."
            return Bar(GROUND_RULE, told, DIRECTIONS[sky.active.facing], " and ".join(missed))
        if friends := [unit.name for unit in covered if unit.side == play.side]:
            return Bar(rule, "That also falls on your own {}.", " and ".join(friends))
        line = patterns.line_of(sky, order)
        for unit in patterns.guns_on(sky, line) if self.unanswered else ():
            told = "{} reaches {}. The attack line is {} from it, and {} altitude adds only {}."
            gap = counted(min(map(unit.hex.distance, line)), "hex", "hexes")
            reach = max(weapon.range for weapon in unit.weapons)
            return Bar(ground.RETURN_RULE, told, unit, reach, gap, height, ground.altitude_range(sky.active.altitude))
        return None

    def marks(self, play: Play[Sky], pane: str) -> Iterator[Shape]:
        if pane == GROUND:
            yield from (_ring(play.now.ground[name].hex) for name in self.targets)
        elif play.now.board:
            yield _ring(play.now.board.under)

    def blame(self, play: Play[Sky], pane: str) -> Iterator[Shape]:
        if pane == GROUND and (run := self._run(play)):
            yield from patterns.ghost(Picture(run[0], side_colours(run[0].sides)), run[1])
