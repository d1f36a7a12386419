"""The Combat Phase: fighters declare their attacks, and then ground units answer them."""

from collections.abc import Iterator, Sequence

from rulesbook.battlespace.aerobattle import air_attacks, ground_attacks
from rulesbook.battlespace.aerobattle.air_attacks import DeclareFirst, Eject, HoldFire, Shoot, heat_left
from rulesbook.battlespace.aerobattle.ground import RETURN_RULE, return_weapons
from rulesbook.battlespace.aerobattle.ground_attacks import Designate, DiveBomb, PassOver, RippleBomb, Strafe, Strike
from rulesbook.battlespace.aerobattle.gunnery import AIR_RULE
from rulesbook.battlespace.aerobattle.mapboard import CENTRE, attack_line
from rulesbook.battlespace.aerobattle.state import Declared, Sky
from rulesbook.battlespace.battle.initiative import in_turn
from rulesbook.core import Action, Actions, Bar, Dice, Log, Order, Step, Whom, allowed


def _attacks(sky: Sky) -> Iterator[Sequence[Action]]:
    yield from filter(None, air_attacks.offers(sky))
    yield from filter(None, ground_attacks.offers(sky))


class CombatPhase(Step[Sky]):
    name = "combat"
    title = "Combat Phase"
    rule = AIR_RULE
    summary = "Sides in turn declare mounts and targets, or one attack on the ground."
    orders = (HoldFire, Shoot, Eject, Strafe, Strike, DiveBomb, RippleBomb, Designate, PassOver, DeclareFirst)

    def begin(self, sky: Sky, dice: Dice, log: Log) -> None:
        passing = [fighter for fighter in sky.flying if sky.board and fighter.hex == sky.board.under]
        sky.lines = {fighter.name: attack_line(CENTRE, fighter.facing) for fighter in passing}
        sky.waiting = tuple(in_turn(sky.order, sky.flying))

    def asks(self, sky: Sky) -> bool:
        return any(_attacks(sky))

    def prompt(self, sky: Sky) -> str:
        return f"Declare the attacks of {sky.active}, which has {heat_left(sky)} heat sinks free."

    def offers(self, sky: Sky) -> Actions:
        return Actions([HoldFire()], *_attacks(sky), allowed(sky, [*map(DeclareFirst, sky.waiting[1:])]))


def return_targets(sky: Sky, name: str) -> list[str]:
    """The fighters that a ground unit can fire at."""
    unit, board = sky.ground[name], sky.board
    enemies = [sky.fighters[fighter] for fighter in sky.lines if sky.fighters[fighter].side != unit.side]
    return [enemy.name for enemy in enemies if board and return_weapons(unit, enemy, sky.lines[enemy.name], board)]


class ReturnFire(Order[Sky]):
    """With every weapon that reaches. A `target` of None holds fire."""

    target: Whom[str | None]

    def bar(self, sky: Sky) -> Bar | None:
        if self.target is None or self.target in return_targets(sky, sky.waiting[0]):
            return None
        return Bar(RETURN_RULE, "{} cannot reach or see {!r}.", sky.waiting[0], self.target)

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        if self.target:
            sky.declared += (Declared("return fire", sky.waiting[0], self.target),)
        sky.finish()

    def __str__(self) -> str:
        return f"Fire at {self.target}" if self.target else "Keep to ground targets"


class ReturnFirePhase(Step[Sky]):
    name = "return fire"
    title = "Return Fire"
    rule = RETURN_RULE
    summary = "Ground units pick fighters overhead. Then all attacks are rolled."
    orders = (ReturnFire,)

    def begin(self, sky: Sky, dice: Dice, log: Log) -> None:
        sky.waiting = tuple(unit.name for unit in sky.standing if return_targets(sky, unit.name))

    def prompt(self, sky: Sky) -> str:
        return f"Choose a fighter for {sky.waiting[0]} to fire at."

    def offers(self, sky: Sky) -> list[Action]:
        return [*map(ReturnFire, return_targets(sky, sky.waiting[0])), ReturnFire(None)]
