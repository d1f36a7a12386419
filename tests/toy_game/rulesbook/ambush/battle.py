from dataclasses import dataclass

from rulesbook.core import Action, Bar, Check, Dice, Forecast, Log, Order, Outcome, State, Step, Total, Who, Whom
from rulesbook.core.tables import load_table

TO_HIT = load_table("ambush", "to-hit")


@dataclass
class Battle(State):
    fleets: dict[str, tuple[str, ...]]  # each side's surviving ships
    attacker: str = "Red"
    defender: str = "Blue"
    screened: str | None = None  # the defender's secret


def shot(target: str) -> Check:
    cell = TO_HIT.cell(target)
    return Check(Total.of((target, int(cell.value))), cells=(cell,))


def not_defending(battle: Battle, ship: str, rule: str) -> Bar | None:
    return None if ship in battle.fleets[battle.defender] else Bar(rule, "{} has no {}.", battle.defender, ship)


class Screen(Order[Battle]):
    ship: Who[str]
    secret = True

    def __str__(self) -> str:
        return f"Screen the {self.ship}"

    def bar(self, battle: Battle) -> Bar | None:
        return not_defending(battle, self.ship, "2.1")

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.screened = self.ship
        log.add("2.1", "You screen the {}.", self.ship, only=(battle.defender,))
        battle.finish()


class Screening(Step[Battle]):
    name, title, rule, summary = "screen", "Screen Phase", "2.1", "The defender secretly screens one ship."
    orders = (Screen,)

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.turn, battle.screened = battle.turn + 1, None
        battle.attacker, battle.defender = battle.defender, battle.attacker
        battle.waiting = (battle.defender,)

    def prompt(self, battle: Battle) -> str:
        return "Screen one of your ships."

    def offers(self, battle: Battle) -> list[Action]:
        return [Screen(ship) for ship in battle.fleets[battle.defender]]


class Fire(Order[Battle]):
    target: Whom[str]

    def __str__(self) -> str:
        return f"Fire at the {self.target}"

    def bar(self, battle: Battle) -> Bar | None:
        return not_defending(battle, self.target, "3.1")

    def forecast(self, view: Battle) -> Forecast:
        return lambda dice: "hit" if shot(self.target).roll(dice).passed else "miss"

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        rolled = shot(self.target).roll(dice, "the shot")
        log.add("3.1", "{} fires: {}. The screen was on the {}.", battle.attacker, rolled, battle.screened)
        log.reveal()
        if rolled.passed and self.target != battle.screened:
            battle.fleets[battle.defender] = tuple(x for x in battle.fleets[battle.defender] if x != self.target)
            log.add("3.2", "{} loses the {}.", battle.defender, self.target)
        battle.finish()


class Firing(Step[Battle]):
    name, title, rule, summary = "fire", "Fire Phase", "3.1", "The attacker fires at one ship."
    orders = (Fire,)

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.waiting = (battle.attacker,)

    def prompt(self, battle: Battle) -> str:
        return "Fire at an enemy ship."

    def offers(self, battle: Battle) -> list[Action]:
        return [Fire(ship) for ship in battle.fleets[battle.defender]]

    def end(self, battle: Battle, dice: Dice, log: Log) -> None:
        if len(battle.fleets[battle.defender]) == 1:
            battle.end(Outcome((battle.attacker,), f"{battle.defender} has one ship left.", "4.1"))
