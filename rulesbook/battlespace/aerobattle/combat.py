"""The Combat Phase: fighters declare their attacks, and then ground units answer them."""

from functools import lru_cache

from rulesbook.battlespace.aerobattle import air_attacks, ground_attacks
from rulesbook.battlespace.aerobattle.air_attacks import DeclareFirst, Eject, HoldFire, Shoot, heat_left
from rulesbook.battlespace.aerobattle.ground import RETURN_RULE, return_weapons
from rulesbook.battlespace.aerobattle.ground_attacks import Designate, DiveBomb, PassOver, RippleBomb, Strafe, Strike
from rulesbook.battlespace.aerobattle.gunnery import AIR_RULE
from rulesbook.battlespace.aerobattle.mapboard import CENTRE, attack_line
from rulesbook.battlespace.aerobattle.state import Declared, Sky
from rulesbook.battlespace.battle.initiative import in_turn
from rulesbook.core import Action, Actions, Bar, Dice, Log, Order, Step, Whom

_HOLD_FIRE, _declare_first = HoldFire(), lru_cache(maxsize=256)(DeclareFirst)


class CombatPhase(Step[Sky]):
    name = "combat"
    title = "Combat Phase"
    rule = AIR_RULE
    summary = "Sides in turn declare mounts and targets, or one attack on the ground."
    orders = (HoldFire, Shoot, Eject, Strafe, Strike, DiveBomb, RippleBomb, Designate, PassOver, DeclareFirst)

    def begin(self, sky: Sky, dice: Dice, log: Log) -> None:
        flying = sky.flying
        passing = [fighter for fighter in flying if fighter.hex == sky.board.under] if sky.board else []
        sky.lines = {fighter.name: attack_line(CENTRE, fighter.facing) for fighter in passing}
        sky.waiting = tuple(in_turn(sky.order, flying))

    def asks(self, sky: Sky) -> bool:
        return sky.waiting[0] in sky.lines or air_attacks.has_offers(sky)  # over the mapboard, it names its line

    def prompt(self, sky: Sky) -> str:
        return f"Declare the attacks of {sky.active}, which has {heat_left(sky)} heat sinks free."

    def offers(self, sky: Sky) -> Actions:
        attacks = air_attacks.offers(sky)
        if sky.lines:
            attacks += ground_attacks.offers(sky)
        wingmen = () if air_attacks.fired_mounts(sky) else air_attacks.yet_to_declare(sky)
        return Actions([_HOLD_FIRE], *filter(None, attacks), [*map(_declare_first, wingmen)])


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
        sky.waiting = tuple(unit.name for unit in sky.standing if return_targets(sky, unit.name)) if sky.lines else ()

    def prompt(self, sky: Sky) -> str:
        return f"Choose a fighter for {sky.waiting[0]} to fire at."

    def offers(self, sky: Sky) -> list[Action]:
        return [*map(ReturnFire, return_targets(sky, sky.waiting[0])), ReturnFire(None)]
