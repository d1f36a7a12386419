"""The usual orders of the Movement Phase. A move is several small ones, closed by `EndMove`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from rulesbook.battlespace.battle import maneuvers, planet
from rulesbook.battlespace.battle.maneuvers import RULE, WAYS, moving
from rulesbook.battlespace.battle.state import Battle
from rulesbook.core import Bar, Concerns, Dice, Log, Order

_UNDER_WAY = Bar("Special Actions", "Announce one special action, before anything else in the move.")


class EndMove(Order[Battle]):
    """Fly straight on for any hexes that are left."""

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        maneuvers.finish_move(battle, dice, log)

    def __str__(self) -> str:
        return "Coast and end the move"


class Thrust(Order[Battle]):
    change: int

    def bar(self, battle: Battle) -> Bar | None:
        if not self.change:
            return Bar(RULE, "Change velocity by a whole number other than 0.")
        unit, move = moving(battle)
        return maneuvers.bar_to_thrust(battle, unit, move, self.change)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        maneuvers.thrust(battle, self.change)

    def __str__(self) -> str:
        return f"{'Faster' if self.change > 0 else 'Slower'} by {abs(self.change)}"


class SpeedUpAfterwards(Order[Battle]):
    """A unit at rest stays in its hex, and buys a point of velocity for next turn."""

    def bar(self, battle: Battle) -> Bar | None:
        unit, move = moving(battle)
        if unit.velocity or move.is_halted:
            return Bar(RULE, "That is for a unit at rest. Any other flies its hexes, and then changes velocity.")
        if battle.gravity and (unit.hex.q == planet.GROUND or not planet.is_in_space(battle, unit.hex)):
            return Bar("Gravity", "A craft cannot wait at rest in the air unless it hovers.")
        return maneuvers.bar_to_thrust(battle, unit, move, 1)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.move = replace(moving(battle)[1], is_halted=True)
        maneuvers.thrust(battle, 1)

    def __str__(self) -> str:
        return "Stay here, and be faster by 1 next turn"


class Forward(Order[Battle]):
    hexes: int = 1

    def bar(self, battle: Battle) -> Bar | None:
        unit, move = moving(battle)
        left = maneuvers.hexes_left(unit, move)
        if 0 < self.hexes <= left:
            return None
        return Bar(RULE, "{} flies as many hexes as its velocity, and has {} left.", unit, left)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        maneuvers.fly(battle, self.hexes, dice, log)
        if battle.queue[0] not in battle.units:  # it has crashed
            battle.finish()

    def concerns(self, battle: Battle) -> Concerns:
        return Concerns(battle.in_hand, place=battle.active.hex.step(battle.active.heading, self.hexes))

    def __str__(self) -> str:
        return f"Forward {self.hexes}"


class Turn(Order[Battle]):
    """Turn one hexside."""

    way: Literal["left", "right"]

    def bar(self, battle: Battle) -> Bar | None:
        unit, move = moving(battle)
        return maneuvers.bar_to_turn(battle, unit, move, WAYS[self.way])

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        maneuvers.turn(battle, WAYS[self.way])

    def __str__(self) -> str:
        return f"Turn {self.way}"


class ChangeHeading(Order[Battle]):
    """Travel the way that the nose points, for thrust equal to the velocity [Optional Facing]."""

    def bar(self, battle: Battle) -> Bar | None:
        unit, move = moving(battle)
        if unit.heading == unit.facing or move.is_halted:
            return Bar("Optional Facing", "Only a moving unit whose nose points off its course can do that.")
        return maneuvers.bar_to_spend(unit, move, unit.velocity)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        unit, move = moving(battle)
        battle.put(unit.but(heading=unit.facing, spent=unit.spent + unit.velocity))
        battle.add_leg(move, "heading", 0, unit.velocity)

    def __str__(self) -> str:
        return "Swing the course round to the nose"


END_MOVE, FASTER, SLOWER, ONE_HEX = EndMove(), Thrust(1), Thrust(-1), Forward()
forward = lru_cache(maxsize=64)(Forward)
TURN_LEFT, TURN_RIGHT, CHANGE_HEADING = Turn("left"), Turn("right"), ChangeHeading()


def bar_to_special(battle: Battle) -> Bar | None:
    return _UNDER_WAY if battle.move and battle.move.legs else None


class Evade(Order[Battle]):
    """If the move spends no other thrust, this takes one point [Evade]."""

    def bar(self, battle: Battle) -> Bar | None:
        unit, move = moving(battle)
        return bar_to_special(battle) or maneuvers.bar_to_spend(unit, move, maneuvers.EVADING_THRUST)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        unit, move = moving(battle)
        battle.changing(unit).evading = True
        battle.add_leg(move, "evade")

    def __str__(self) -> str:
        return "Evade"


class RollOver(Order[Battle]):
    def bar(self, battle: Battle) -> Bar | None:
        unit, _ = moving(battle)
        if unit.craft.design.sheet is None or unit.craft.design.kind == "station":
            return Bar("Roll-Over", "Only DropShips, JumpShips and WarShips roll over.")
        return bar_to_special(battle) or maneuvers.bar_to_thrust_at_all(unit)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        unit, move = moving(battle)
        battle.changing(unit).rolled = not unit.rolled
        battle.add_leg(move, "roll")

    def __str__(self) -> str:
        return "Roll over"


class ChangeFormation(Order[Battle]):
    to: Literal["loose", "tight"]

    def bar(self, battle: Battle) -> Bar | None:
        unit, _ = moving(battle)
        if unit.craft.design.kind != "fighter":
            return Bar("Change Formation", "Only fighter units have a formation.")
        if unit.loose == (self.to == "loose"):
            return Bar("Change Formation", "{} is already {}.", unit, self.to)
        return bar_to_special(battle) or maneuvers.bar_to_thrust_at_all(unit)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        unit, move = moving(battle)
        battle.changing(unit).loose = not unit.loose
        battle.add_leg(move, "formation")

    def __str__(self) -> str:
        return f"Go {self.to}"


EVADE, ROLL_OVER, GO_LOOSE, GO_TIGHT = Evade(), RollOver(), ChangeFormation("loose"), ChangeFormation("tight")


_STEP = re.compile(r"[+-]\d{1,2}|F\d{0,2}|[LRH]")
_LETTERS: dict[str, Order[Battle]] = {"L": TURN_LEFT, "R": TURN_RIGHT, "H": CHANGE_HEADING}
MAX_ROUTE = 300


class Sixes(Dice):
    """For a rehearsal: every roll is at its best."""

    def _total(self, number: int, sides: int, why: str) -> int:
        return number * sides


class Fly(Order[Battle]):
    """Several steps, such as "+2 F3 L F -1": thrust, forward, left, right, and H to change heading.

    The move stays open. If a failed roll stops the unit, the rest of the route is dropped.
    """

    route: str

    @property
    def _words(self) -> list[str]:
        return self.route.upper().replace("−", "-").replace(",", " ").split()

    def _steps(self, battle: Battle) -> Iterator[Order[Battle]]:
        for word in self._words:
            yield _LETTERS.get(word) or (Forward(int(word[1:] or 1)) if word[0] == "F" else Thrust(int(word)))
            if battle.move is None or (word[0] == "F" and battle.move.is_halted):
                return

    def _rehearse(self, copy: Battle) -> Bar | None:
        """Fly it with every roll at its best. Real dice can only cut it short, so they never bring a new bar."""
        dice = Sixes()
        for step in self._steps(copy):
            if bar := step.bar(copy):
                return bar
            step.carry_out(copy, dice, Log(dice))
        return None

    def bar(self, battle: Battle) -> Bar | None:
        if len(self.route) > MAX_ROUTE or not self._words or not all(map(_STEP.fullmatch, self._words)):
            return Bar(RULE, 'Write a route as steps such as "+2 F3 L F R -1": thrust, forward, left, right.')
        return self._rehearse(battle.copy())

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        for step in self._steps(battle):
            step.carry_out(battle, dice, log)

    def concerns(self, battle: Battle) -> Concerns:
        self._rehearse(after := battle.copy())
        return Concerns(battle.in_hand, place=after.active.hex if after.move else None)

    def __str__(self) -> str:
        return f"Fly {self.route}"
