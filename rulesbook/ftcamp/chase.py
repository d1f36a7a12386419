"""Sending ships after an enemy whose escape is in dispute [3.1.1]."""

from math import dist

from rulesbook.core import Action, Bar, Dice, Log
from rulesbook.ftcamp.decisions import CraftOrder, Decision, Done
from rulesbook.ftcamp.state import CHASING, ESCAPED, Battle, Craft
from rulesbook.ftcamp.surface import worded
from rulesbook.ftcamp.victory import declare_result


class Pursue(CraftOrder):
    """Follow `quarry` and the ships that ran with it; by default, the nearest."""

    quarry: str = ""

    heading, rule = "Give chase", "3.1.1"

    def _quarries(self, battle: Battle) -> list[Craft]:
        return [
            c for c in battle.fugitives if battle.are_enemies(c.player, battle.side) and self.quarry in ("", c.name)
        ]

    def bar_for(self, battle: Battle, craft: Craft) -> Bar | None:
        if not self._quarries(battle):
            return Bar(self.rule, "No enemy's escape is in dispute{}.", self.quarry and " under that name")
        return Bar(self.rule, "{} cannot move.", self.name) if craft.tug or not craft.usable_thrust else None

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        at = battle.craft[self.name].at
        quarry = min(self._quarries(battle), key=lambda craft: dist(at, craft.at))
        behind = max(1, round(dist(at, quarry.at)))
        battle.carry(self.name, status=CHASING, chase=quarry.chase, behind=behind)
        log.add(self.rule, "{} leaves the table for the chase battle, {} mu behind {}.", self.name, behind, quarry.name)

    def __str__(self) -> str:
        return f"Send {self.name} after {self.quarry}" if self.quarry else f"Send {self.name} to the chase"


def pursuits(battle: Battle) -> list[Action]:
    """The quarry is named only if there is a choice of chases."""
    if not (fugitives := battle.fugitives):
        return []
    quarries = [craft.name for craft in fugitives] if len({craft.chase for craft in fugitives}) > 1 else [""]
    orders = (Pursue(craft.name, quarry) for craft in battle.own_craft for quarry in quarries)
    return [order for order in orders if not order.bar(battle)]


def who_ran(battle: Battle) -> str:
    """For a prompt: the enemy's fugitives, which are no longer drawn on the table."""
    ran = [craft for craft in battle.fugitives if battle.are_enemies(craft.player, battle.side)]
    return "; ".join(f"{craft.name} ran off at {worded(craft.at)}, at speed {craft.speed}" for craft in ran)


def close_chases(battle: Battle, log: Log) -> None:
    """The time to give chase is past."""
    for craft in battle.fugitives:
        if any(other.status == CHASING and other.chase == craft.chase for other in battle.craft.values()):
            battle.amend(craft.name, is_away=True)
        else:
            battle.carry(craft.name, status=ESCAPED)
            log.add("3.1.1", "Nobody follows {}, so it escapes.", craft.name)


class LastPursuit(Decision):
    """It breaks in when the fighting stops, as there will be no more orders in which to give chase."""

    name, stage, orders = "pursuit", "giving chase", (Done, Pursue)

    def prompt(self, battle: Battle) -> str:
        return f"The fighting here is over, but {who_ran(battle)}. Give chase now: a ship that nobody follows escapes."

    def is_open(self, battle: Battle) -> bool:
        return bool(battle.ending) and not battle.outcome

    def asks(self, battle: Battle) -> bool:
        return bool(battle.waiting and pursuits(battle))

    def pass_on(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.finish()
        if not battle.waiting:
            close_chases(battle, log)
            declare_result(battle, log)

    def offers(self, battle: Battle) -> list[Action]:
        return [Done(), *pursuits(battle)]
