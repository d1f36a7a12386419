"""An abstract battle in play: a roll, then each side's losses [9.2, 9.5]."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from rulesbook.battlefleet.strategic.combat import (
    LEAST_PERCENTAGE,
    Clash,
    Keep,
    combat_round,
    counted_bases,
    spread_losses,
)
from rulesbook.battlefleet.strategic.conquest import combatants, contact_of, join_battle, lose, settle
from rulesbook.battlefleet.strategic.stage import Command, Stage, own_units
from rulesbook.battlefleet.strategic.state import Job, War
from rulesbook.battlefleet.strategic.units import Unit, counted
from rulesbook.battlefleet.tactical.ships import label
from rulesbook.core.actions import Action, Actions, Menu
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log


def clash_of(war: War) -> Clash:
    world = contact_of(war).world
    attackers, defenders = (tuple(combatants(war, side)) for side in (war.attacker_at(world), war.owners[world]))
    return Clash(attackers, defenders, world, contact_of(war).bases)


def _roll(war: War, dice: Dice, log: Log) -> None:
    clash = clash_of(war)
    world, attacker, defender = clash.world, war.attacker_at(clash.world), war.owners[clash.world]
    if clash.winner:
        template = "{} against {} is under {}%, so the attacker must withdraw."
        template = template if clash.attack.value else "The attacker has nothing that can fight, and must withdraw."
        log.add("9.28", template, clash.attack, clash.defence, LEAST_PERCENTAGE)
        settle(war, defender, log)
        return
    if not contact_of(war).rolls:
        join_battle(war)
    result = combat_round(clash.attack, clash.defence, dice)
    log.add("9.25", "Battle of {}: {}.", world, result)
    war.contact = contact_of(war)._replace(
        rolls=contact_of(war).rolls + 1,
        bases=counted_bases(clash.defenders, world, clash.bases),
        revealed=(clash.attack.value, clash.defence.value),
        owed=(result.attacker_loses, result.defender_loses),
    )
    war.next(
        Job("losses", world, attacker, result.attacker_loses),
        Job("losses", world, defender, result.defender_loses),
        Job("stand", world),
    )


def _record(war: War, damaged: Iterable[Unit], log: Log) -> None:
    for unit in damaged:
        before = war.units[unit.number]
        war.owed -= before.strength - unit.strength
        if not unit.strength:
            log.add("9.53", "{}: {} is destroyed.", unit.side, unit)
            lose(war, unit, log)
        elif unit != before:
            war.put(unit)
            rule = "9.46" if unit.is_neutralized else "9.52" if unit.needs_service else "9.54"
            log.add(rule, "{!r}.", unit, only=(unit.side,) if unit.is_ship else None)
    if not war.owed:
        war.waiting = ()


@dataclass(frozen=True, slots=True)
class SpreadLosses(Command):
    """Put the rest of the loss where it hurts least, to `keep` either "ships" or "strength"."""

    keep: Keep = "ships"

    stages = ("losses",)

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        if self.keep not in ("ships", "strength"):
            raise IllegalAction("9.51", f'Keep "ships" or "strength", not {self.keep!r}.')
        _record(war, spread_losses(combatants(war, war.side), war.owed, contact_of(war).bases, self.keep), log)

    def __str__(self) -> str:
        return "Spread the loss, saving ships" if self.keep == "ships" else "Spread the loss, giving up wrecks"


@dataclass(frozen=True, slots=True)
class TakeLoss(Command):
    unit: int
    points: int

    stages = ("losses",)

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        (unit,) = own_units(war, (self.unit,), "9.51")
        if unit not in combatants(war, war.side):
            raise IllegalAction("9.51", f"{unit} is not in this battle.")
        most = min(unit.strength, war.owed)
        if type(self.points) is not int or not 1 <= self.points <= most:
            raise IllegalAction("9.53", f"{unit} can take from 1 to {most} of this loss.")
        _record(war, [unit._replace(strength=unit.strength - self.points)], log)

    def __str__(self) -> str:
        return f"Take {self.points} on {label(self.unit)}"


def _ask(war: War, dice: Dice, log: Log) -> None:
    units = combatants(war, war.job.side)
    left = sum(unit.strength for unit in units)
    war.owed, war.waiting = min(war.job.number, left), (war.job.side,)
    if war.owed == left:
        SpreadLosses().carry_out(war, dice, log)


def _prompt(war: War) -> str:
    return (
        f"Lose {counted(war.owed, 'Strength Point')} at {war.job.world}. A unit at half strength or less adds nothing."
    )


def _actions(war: War) -> Sequence[Action]:
    menus = (
        Menu("Take", partial(TakeLoss, unit.number), {"points": range(1, min(unit.strength, war.owed) + 1)}, repr(unit))
        for unit in combatants(war, war.side)
    )
    return Actions((SpreadLosses(), SpreadLosses("strength")), *menus)


STAGES = {"round": Stage(_roll), "losses": Stage(_ask, _prompt, _actions)}
