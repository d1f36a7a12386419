"""Phase C: burning [20.3]. Phase G: movement [20.4]."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial

from rulesbook.battlefleet.tactical.detachments import Detachment, badly_named
from rulesbook.battlefleet.tactical.ending import end_if_decided, end_if_stalled, lull_warning
from rulesbook.battlefleet.tactical.formations import formations_of
from rulesbook.battlefleet.tactical.ships import RATINGS, Missile, Ship
from rulesbook.battlefleet.tactical.space import ZERO, Vector, as_vector, burn_cost, too_long, vector, within
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.battlefleet.tactical.stillness import while_still
from rulesbook.battlefleet.tactical.turn_order import BothSides
from rulesbook.battlefleet.tactical.withdrawal import is_clear
from rulesbook.core import Action, Actions, Bar, Concerns, Dice, Log, Menu, Order, Step, Who, refuse


def cannot_burn(ship: Ship, change: Vector) -> Bar | None:
    if bar := too_long(change, "20.33"):
        return bar
    cost = burn_cost(ZERO, change)
    if ship.kind == "Base" and cost:
        return Bar("16.3", "{} cannot burn: no Base can.", ship)
    if cost > ship.burn_capacity:
        return Bar("20.32", "That burn costs {}, and {} has Burn Capacity {}.", cost, ship, ship.burn_capacity)
    return None


def has_burned(battle: Battle, ship: Ship) -> Bar | None:
    if ship.number in battle.burns:
        return Bar("20.32", "{} already has its burn for this turn. Undo it to change it.", ship)
    return None


def burned(ship: Ship, change: Sequence[int]) -> Ship:
    """`ship` with `change` added to its velocity, if it has the Burn Points [20.32]."""
    refuse(cannot_burn(ship, as_vector(change, "20.33")))
    return ship.flying(ship.position, ship.velocity + change)


@cache
def possible_burns(capacity: int) -> tuple[Vector, ...]:
    """Every change of velocity that `capacity` pays for, cheapest first."""
    return within(capacity)[1:]


class Burn(Order[Battle]):
    """One change of velocity for one ship or for several, such as a whole formation [23.11]."""

    ships: Who[tuple[int, ...]]
    change: Vector

    secret = True

    def bar(self, battle: Battle) -> Bar | None:
        for number in self.ships:
            if bar := battle.not_yours(number, "20.33"):
                return bar
            ship = battle.ships[number]
            if bar := has_burned(battle, ship) or cannot_burn(ship, self.change):
                return bar
        return badly_named(self.ships, "20.33")

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.burns = {**battle.burns, **dict.fromkeys(self.ships, self.change)}
        log.add("20.36", "Noted in secret: {}.", self, only=(battle.side,))

    def concerns(self, view: Battle) -> Concerns:
        """Its place is where the first ship will end the turn."""
        return Concerns(self.ships, place=view.ships[self.ships[0]].moved().position + self.change)

    def __str__(self) -> str:
        return f"Burn {Detachment(self.ships)} by {Vector(*self.change).signed}, cost {burn_cost(ZERO, self.change)}"


class EndBurns(Order[Battle]):
    secret = True

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.finish()

    def __str__(self) -> str:
        return "Finish burns; the rest coast"


_FINISH = (EndBurns(),)


def _burn(ships: tuple[int, ...], x: int, y: int, z: int) -> Burn:
    return Burn(ships, vector((x, y, z)))


@lru_cache(maxsize=1024)
def _menu(numbers: tuple[int, ...], capacity: int) -> Menu:
    axes = dict.fromkeys("xyz", range(-capacity, capacity + 1))
    return Menu("Burn", partial(_burn, numbers), axes, Detachment(numbers), possible_burns(capacity))


@while_still
def _single_menus(ships: tuple[Ship, ...], side: str) -> dict[int, Menu]:
    """One for each of the side's ships that is under power."""
    return {s.number: _menu((s.number,), s.left.burn) for s in ships if s.side == side and s.left.burn}


def unordered(battle: Battle) -> list[Ship]:
    """The ships of the side to act that can still be given a burn."""
    return [battle.ships[number] for number in _single_menus(battle, battle.side) if number not in battle.burns]


def burning_formations(battle: Battle, free: list[Ship]) -> list[list[Ship]]:
    """Of each formation of the side to act, the `free` ships, which can take one order together."""
    numbers = {ship.number for ship in free}
    able = [[ship for ship in formation if ship.number in numbers] for formation in formations_of(battle, battle.side)]
    return [ships for ships in able if len(ships) > 1]


class BurnPhase(BothSides):
    name = "burn"
    title = "Joint Burn Phase"
    rule = "20.32"
    summary = "Secretly change velocities, up to each ship's Burn Capacity."
    orders = (Burn, EndBurns)

    def has_choice(self, battle: Battle, side: str) -> bool:
        return bool(_single_menus(battle, side))

    def prompt(self, battle: Battle) -> str:
        if not unordered(battle):
            return "Every ship has its burn. Finish, or undo to change one."
        ask = "In secret, change the velocity of a formation or of single ships. They move at the end of the turn."
        return ask + lull_warning(battle)

    def offers(self, battle: Battle) -> Sequence[Action]:
        side, burns = battle.side, battle.burns
        singly = [menu for number, menu in _single_menus(battle, side).items() if number not in burns]
        if len(singly) < 2 or not formations_of(battle, side):
            return Actions(_FINISH, *singly)
        together = [
            _menu(tuple(sorted([ship.number for ship in ships])), min([ship.left.burn for ship in ships]))
            for ships in burning_formations(battle, unordered(battle))
        ]
        return Actions(_FINISH, *together, *singly)

    def end(self, battle: Battle, dice: Dice, log: Log) -> None:
        log.reveal()
        alike: dict[tuple[str, Vector, Vector], list[Ship]] = {}
        for number, change in battle.burns.items():
            ship = battle.ships[number]
            ship = battle.ships[number] = ship.flying(ship.position, ship.velocity + change)
            alike.setdefault((ship.side, change, ship.velocity), []).append(ship)
        for (_, change, velocity), ships in alike.items():
            ratings = tuple({RATINGS.cell(ship.kind, "Burn"): None for ship in ships})
            who = Detachment([ship.number for ship in ships])
            log.add("20.34", "{}: burn {.signed} to velocity {.signed}.", who, change, velocity, rests_on=ratings)
        battle.burns = {}


class MovementPhase(Step[Battle]):
    name = "movement"
    title = "Joint Movement Phase"
    rule = "20.42"
    summary = "Move every ship and new missile by its velocity."

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        before = tuple(battle.ships.values())
        battle.ships = {ship.number: ship.moved() for ship in before}
        for number, side, cube, drift, aimed in battle.missiles.values():  # [22.33]
            battle.missiles[number] = Missile(number, side, cube + drift, drift, aimed)
        velocities = tuple([(ship.number, ship.velocity) for ship in before])
        log.add("20.42", "Every ship moves by its velocity.", kind="movement", shows={"velocities": velocities})
        battle.centre += battle.drift
        for ship in [ship for ship in battle.ships.values() if not ship.left.burn]:
            if ship.is_crippled and not battle.is_near(ship.position) and is_clear(ship, battle.ships.values()):
                battle.depart(ship.number, "withdrawn")
                log.add("20.54", "{} drifts off the Display and counts as withdrawn.", ship)

    def end(self, battle: Battle, dice: Dice, log: Log) -> None:
        if battle.in_war:  # the last ship of a side may have been a cripple that has just drifted off
            end_if_decided(battle, dice, log)
        if not battle.outcome:
            end_if_stalled(battle, dice, log)
        if not battle.outcome:
            battle.turn += 1
            battle.lull += 1
            log.add("17.0", "Turn {}", battle.turn, kind="heading")
