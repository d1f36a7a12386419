"""The Movement Phase in space, where a fighter keeps its velocity [AeroBattle in Space]."""

from dataclasses import dataclass

from rulesbook.battlespace.aerobattle import space
from rulesbook.battlespace.aerobattle.damage import CRITICAL_RULE, lose
from rulesbook.battlespace.aerobattle.fighter import Fighter
from rulesbook.battlespace.aerobattle.flight import Course
from rulesbook.battlespace.aerobattle.moving import AeroOrder, Flights, flown, other_choices, reachable
from rulesbook.battlespace.aerobattle.state import SPACE_RULE, Sky
from rulesbook.battlespace.battle.maneuvers import RULE
from rulesbook.battlespace.operations.attempts import require
from rulesbook.core.actions import Action, Actions, Menu
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log
from rulesbook.core.hexes import DIRECTIONS, Hex


class SpaceOrder(AeroOrder):
    __slots__ = ()

    in_space = True


@dataclass(frozen=True, slots=True)
class Burn(SpaceOrder):
    """By the course that takes the least thrust. `velocity` is what the fighter carries into the next turn."""

    hex: Hex
    facing: str
    velocity: int

    def outcome(self, sky: Sky) -> Fighter:
        """The moving fighter as it would end up."""
        fighter = sky.active
        is_named = isinstance(self.hex, Hex) and self.facing in DIRECTIONS and type(self.velocity) is int
        require(is_named, RULE, 'Name a hex, a facing and a velocity: Burn(Hex.at(4, 9), "north", 3).')
        require(sky.holds(self.hex), RULE, f"Hex {self.hex} is off the map.")
        offset = Hex(self.hex.q - fighter.hex.q, self.hex.r - fighter.hex.r)
        there = space.reach(fighter.facing, fighter.velocity, sky.thrust_of(fighter)).get(offset, [])
        facing_so = [ending for ending in there if DIRECTIONS[ending[0]] == self.facing]
        for ending in facing_so:
            if ending[1] == self.velocity:
                return flown(sky, fighter, self.hex, *ending)
        speeds = [velocity for _, velocity, _ in facing_so]
        limit = f"only at velocity {min(speeds)} to {max(speeds)}" if speeds else "at no velocity"
        raise IllegalAction(RULE, f"With {sky.thrust_of(fighter)} thrust, {fighter} can end there facing so {limit}.")

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        sky.put(moved := self.outcome(sky))
        told = "{} flies {} to {}, facing {}, and ends at velocity {}, for {} thrust{}."
        strain = ", more than is safe" * moved.is_overthrusting
        log.add(RULE, told, moved, len(moved.trail) - 1, self.hex, self.facing, self.velocity, moved.spent, strain)
        sky.done()

    def __str__(self) -> str:
        return f"Burn to {self.hex}, facing {self.facing}, velocity {self.velocity}"


@dataclass(frozen=True, slots=True)
class Coast(SpaceOrder):
    """Straight on, even off the map. This is also the move of a fighter that is adrift."""

    is_last_resort = True

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        fighter = sky.active
        facing, velocity = fighter.facing, fighter.velocity
        moved = flown(sky, fighter, fighter.hex.step(facing, velocity), facing, velocity, Course(0, (0,) * velocity))
        how, rule = ("drifts", CRITICAL_RULE) if fighter.is_adrift else ("coasts", RULE)
        if sky.holds(moved.hex):
            log.add(rule, "{} {} {} to {}.", moved, how, velocity, moved.hex)
        else:
            moved = lose(moved, f"{how} off the map", SPACE_RULE, dice, log, can_eject=False)
        sky.put(moved)
        sky.done()

    def __str__(self) -> str:
        return "Coast"


@dataclass(frozen=True, slots=True)
class Evade(SpaceOrder):
    """Before moving. If the move spends no other thrust, this takes one point [Evade]."""

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        require(not sky.active.evading, "Evade", f"{sky.active} is already evading.")
        sky.put(sky.active._replace(evading=True))
        log.add("Evade", "{} evades.", sky.active)

    def __str__(self) -> str:
        return "Evade"


def burns(sky: Sky) -> Actions:
    fighter = sky.active
    near, ahead = reachable(sky, fighter), fighter.hex.step(fighter.facing, fighter.velocity)
    plain: list[Action] = [Coast(), *[Evade()] * (not fighter.evading), *other_choices(sky)]
    if not near:
        return Actions(plain)
    place = ahead if ahead in near else min(near, key=lambda place: near[place][0][2].thrust)
    facing, velocity, _ = near[place][0]
    thrust = sky.thrust_of(fighter)
    speeds = range(max(0, fighter.velocity - thrust), fighter.velocity + thrust + 1)
    axes = {  # each begins with its default
        "hex": list(dict.fromkeys([place, *near])),
        "facing": DIRECTIONS[facing:] + DIRECTIONS[:facing],
        "velocity": list(dict.fromkeys([velocity, *speeds])),
    }
    return Actions(plain, Menu("Burn", Burn, axes, fighter.name, Flights(near, int)))
