"""New ships for Shastapsh while the British keep their distance [Scenario 4]."""

from rulesbook.core import Action, Bar, Dice, Log, Order
from rulesbook.galleons.battle.commissioning import ship
from rulesbook.galleons.battle.offers import reused
from rulesbook.galleons.battle.orders import Listed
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
        if battle.dithering % PATIENCE == 0:
            battle.reinforcements += 1
        log.add(RULE, "Turns with no {} ship over the city: {}.", battle.sides[0], battle.dithering)


class Reinforce(Order[Battle]):
    design: str

    def bar(self, battle: Battle) -> Bar | None:
        if self not in reinforcements_for(battle):
            return Bar(RULE, "When one is due, the city may have one of: {}.", Listed(CHOICES))
        return None

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        taken, side = [unit.hex for unit in battle.units.values() if unit.kind == SHIP], battle.side
        place = min(battle.chart.city, key=taken.count)
        new = ship(self.design, side, place, (battle.wind + 3) % 6, 0, team=battle.teams[side])
        battle.launched += 1
        new.name = f"New {self.design} {battle.launched}"
        battle.units[new.name] = new
        battle.reinforcements -= 1
        log.add(RULE, "{} is ready to lift from {}.", new.name, place)

    def __str__(self) -> str:
        return f"Bring out a new {self.design}"


_reinforce = reused(Reinforce)


def reinforcements_for(battle: Battle) -> list[Action]:
    is_due = battle.reinforcements and battle.side == battle.sides[-1]
    return [*map(_reinforce, CHOICES)] if is_due else []
