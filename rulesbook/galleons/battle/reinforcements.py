"""New ships for Shastapsh while the British keep their distance [Scenario 4]."""

from dataclasses import dataclass

from rulesbook.core.actions import Action
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log
from rulesbook.galleons.battle.commissioning import ship
from rulesbook.galleons.battle.phase import Order
from rulesbook.galleons.battle.ships import SHIP
from rulesbook.galleons.battle.state import Battle

RULE = "Scenario 4"
PATIENCE = 5
CHOICES = ("Endtime", "Bloodrunner")


def count_dithering(battle: Battle, log: Log) -> None:
    """At the start of a turn, count the last one if it ended with no British ship over the city."""
    if battle.mission != "slash" or battle.turn == 1:
        return
    if not any(unit.kind == SHIP and unit.hex in battle.chart.city for unit in battle.fleet(battle.sides[0])):
        battle.dithering += 1
        battle.reinforcements += battle.dithering % PATIENCE == 0
        log.add(RULE, "Turns with no British ship over the city: {}.", battle.dithering)


@dataclass(frozen=True, slots=True)
class Reinforce(Order):
    design: str

    phases = ("orders",)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        if self not in reinforcements_for(battle):
            raise IllegalAction(RULE, f"When one is due, the city may have one of: {', '.join(CHOICES)}.")
        taken, side = [unit.hex for unit in battle.units.values() if unit.kind == SHIP], battle.waiting[0]
        place = min(battle.chart.city, key=taken.count)
        new = ship(self.design, side, place, (battle.wind + 3) % 6, 0, team=battle.teams[side])
        battle.launched += 1
        new.name = f"New {self.design} {battle.launched}"
        battle.units[new.name] = new
        battle.reinforcements -= 1
        log.add(RULE, "{} is ready to lift from {}.", new.name, place)

    def __str__(self) -> str:
        return f"Bring out a new {self.design}"


def reinforcements_for(battle: Battle) -> list[Action]:
    is_due = battle.reinforcements and battle.waiting[0] == battle.sides[-1]
    return [Reinforce(design) for design in CHOICES] if is_due else []
