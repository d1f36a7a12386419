"""An abstract battle in play: a roll, then each side's losses [9.2, 9.5]."""

from collections.abc import Iterable, Sequence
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
from rulesbook.battlefleet.strategic.state import War
from rulesbook.battlefleet.strategic.units import Unit, numbers
from rulesbook.battlefleet.tactical.ships import label
from rulesbook.core import Action, Actions, Bar, Dice, Job, Log, Menu, Order, Step, Who, counted


def clash_of(war: War) -> Clash:
    world = contact_of(war).world
    attackers, defenders = (tuple(combatants(war, side)) for side in (war.attacker_at(world), war.owners[world]))
    return Clash(attackers, defenders, world, contact_of(war).bases)


def roll_round(war: War, dice: Dice, log: Log) -> None:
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
    shows = {"world": world, "losses": (result.attacker_loses, result.defender_loses)}
    log.add("9.25", "Battle of {}: {}.", world, result, kind="round", shows=shows)
    war.contact = contact_of(war)._replace(
        rolls=contact_of(war).rolls + 1,
        bases=counted_bases(clash.defenders, world, clash.bases),
        revealed=(clash.attack.value, clash.defence.value),
        owed=(result.attacker_loses, result.defender_loses),
    )
    war.do_next(
        Job("losses", attacker, world, result.attacker_loses),
        Job("losses", defender, world, result.defender_loses),
        Job("stand", subject=world),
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


class SpreadLosses(Order[War]):
    """Put the rest of the loss where it hurts least, to `keep` either "ships" or "strength"."""

    keep: Keep = "ships"

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        _record(war, spread_losses(combatants(war, war.side), war.owed, contact_of(war).bases, self.keep), log)

    def __str__(self) -> str:
        return "Spread the loss, saving ships" if self.keep == "ships" else "Spread the loss, giving up wrecks"


def _bearable(war: War, unit: Unit) -> range:
    return range(1, min(unit.strength, war.owed) + 1)


class TakeLoss(Order[War]):
    unit: Who[int]
    points: int

    def bar(self, war: War) -> Bar | None:
        if self.unit not in numbers(combatants(war, war.side)):
            return Bar("9.51", "{} is not one of yours in this battle.", label(self.unit))
        if self.points not in (points := _bearable(war, war.units[self.unit])):
            return Bar("9.53", "{} can take from 1 to {} of this loss.", label(self.unit), len(points))
        return None

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        unit = war.units[self.unit]
        _record(war, [unit._replace(strength=unit.strength - self.points)], log)

    def __str__(self) -> str:
        return f"Take {self.points} on {label(self.unit)}"


def loss_due(war: War) -> int:
    """What the roll cost the job's side, or all that it has if that is less."""
    return min(war.job.number, sum(unit.strength for unit in combatants(war, war.job.side)))


class TakingLosses(Step[War]):
    name = "losses"
    orders = (SpreadLosses, TakeLoss)

    def begin(self, war: War, dice: Dice, log: Log) -> None:
        war.owed, war.waiting = loss_due(war), (war.job.side,)
        if war.owed in (0, sum(unit.strength for unit in combatants(war, war.side))):  # there is nothing to choose
            SpreadLosses().carry_out(war, dice, log)

    def prompt(self, war: War) -> str:
        points = counted(war.owed, "Strength Point")
        return f"Lose {points} at {war.here}. A unit at half strength or less adds nothing."

    def offers(self, war: War) -> Sequence[Action]:
        menus = (
            Menu("Take", partial(TakeLoss, unit.number), {"points": _bearable(war, unit)}, repr(unit))
            for unit in combatants(war, war.side)
        )
        return Actions((SpreadLosses(), SpreadLosses("strength")), *menus)
