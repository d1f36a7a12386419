"""Phase C: burning [20.3]. Phase G: movement [20.4]."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial

from rulesbook.battlefleet.tactical.formations import formations
from rulesbook.battlefleet.tactical.phase import Detachment, Order, Phase, detachment
from rulesbook.battlefleet.tactical.shifting import is_on_display
from rulesbook.battlefleet.tactical.ships import RATINGS, Ship
from rulesbook.battlefleet.tactical.space import ZERO, Vector, as_vector, burn_cost, within
from rulesbook.battlefleet.tactical.state import Battle, Departure
from rulesbook.battlefleet.tactical.withdrawal import is_clear
from rulesbook.core.actions import Action, Actions, Menu
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log


def burned(ship: Ship, change: Sequence[int]) -> Ship:
    """`ship` with `change` added to its velocity, if it has the Burn Points [20.32]."""
    after = ship.velocity + as_vector(change, "20.33")
    cost = burn_cost(ship.velocity, after)
    if ship.kind == "Base" and cost:
        raise IllegalAction("16.3", f"{ship} cannot burn: no Base can.")
    if cost > ship.burn_capacity:
        raise IllegalAction("20.32", f"That burn costs {cost}, and {ship} has Burn Capacity {ship.burn_capacity}.")
    return ship.flying(ship.position, after)


@cache
def possible_burns(capacity: int) -> tuple[Vector, ...]:
    """Every change of velocity that `capacity` pays for, cheapest first."""
    return within(capacity)[1:]


@dataclass(frozen=True, slots=True)
class Burn(Order):
    """One change of velocity for one ship or for several, such as a whole formation [23.11]."""

    ships: tuple[int, ...]
    change: Vector

    phases = ("burn",)
    secret = True

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        ships, change = detachment(self.ships, "20.33"), as_vector(self.change, "20.33")
        for number in ships:
            ship = battle.own(number, "20.33")
            if number in battle.burns:
                raise IllegalAction("20.32", f"{ship} already has its burn for this turn. Undo it to change it.")
            burned(ship, change)
        battle.burns = battle.burns | dict.fromkeys(ships, change)
        log.add("20.36", "Noted in secret: {}.", self, only=(battle.side,))

    def __str__(self) -> str:
        return f"Burn {Detachment(self.ships)} by {Vector(*self.change).signed}, cost {burn_cost(ZERO, self.change)}"


@dataclass(frozen=True, slots=True)
class EndBurns(Order):
    phases = ("burn",)
    secret = True

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.finish()

    def __str__(self) -> str:
        return "Finish burns; the rest coast"


_FINISH = (EndBurns(),)


def _burn(ships: tuple[int, ...], x: int, y: int, z: int) -> Burn:
    return Burn(ships, Vector(x, y, z))


@lru_cache(maxsize=1024)
def _menu(numbers: tuple[int, ...], capacity: int) -> Menu:
    axes = dict.fromkeys("xyz", range(-capacity, capacity + 1))
    return Menu("Burn", partial(_burn, numbers), axes, Detachment(numbers), possible_burns(capacity))


def unordered(battle: Battle) -> list[Ship]:
    """The ships of the side to act that can still be given a burn."""
    side, burns = battle.side, battle.burns
    return [ship for ship in battle.ships.values() if ship.side == side and ship.left.burn and ship.number not in burns]


def burning_formations(battle: Battle) -> list[list[Ship]]:
    """Of each formation of the side to act, the ships that can still take one order together."""
    free = {ship.number for ship in unordered(battle)}
    if len(free) < 2:
        return []
    able = ([ship for ship in chain if ship.number in free] for chain in formations(battle.fleet(battle.side)))
    return [ships for ships in able if len(ships) > 1]


class BurnPhase(Phase):
    name = "burn"
    title = "Joint Burn Phase"

    def has_choice(self, battle: Battle, side: str) -> bool:
        return any(ship.left.burn for ship in battle.ships.values() if ship.side == side)

    def prompt(self, battle: Battle) -> str:
        if not unordered(battle):
            return "Every ship has its burn. Finish, or undo to change one."
        return "In secret, change the velocity of a formation or of single ships. They move at the end of the turn."

    def actions(self, battle: Battle) -> Sequence[Action]:
        together = [
            _menu(tuple(sorted([ship.number for ship in ships])), min([ship.left.burn for ship in ships]))
            for ships in burning_formations(battle)
        ]
        return Actions(_FINISH, *together, *[_menu((ship.number,), ship.left.burn) for ship in unordered(battle)])

    def end(self, battle: Battle, dice: Dice, log: Log) -> None:
        log.reveal()
        alike: dict[tuple[str, Vector, Vector], list[Ship]] = {}
        for number, change in battle.burns.items():
            ship = battle.ships[number] = burned(battle.ships[number], change)
            alike.setdefault((ship.side, change, ship.velocity), []).append(ship)
        for (_, change, velocity), ships in alike.items():
            ratings = tuple({RATINGS.cell(ship.kind, "Burn"): None for ship in ships})
            who = Detachment([ship.number for ship in ships])
            log.add("20.34", "{}: burn {.signed} to velocity {.signed}.", who, change, velocity, rests_on=ratings)
        battle.burns = {}


class MovementPhase(Phase):
    name = "movement"
    title = "Joint Movement Phase"

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        before = tuple(battle.ships.values())
        battle.ships = {ship.number: ship.moved() for ship in before}
        for number, missile in battle.missiles.items():  # [22.33]
            battle.missiles[number] = missile._replace(position=missile.position + missile.drift)
        velocities = tuple([(ship.number, ship.velocity) for ship in before])
        log.add("20.42", "Every ship moves by its velocity.", kind="movement", shows={"velocities": velocities})
        for ship in list(battle.ships.values()):
            is_adrift = ship.is_crippled and not is_on_display(ship.position, battle.display)
            if is_adrift and is_clear(ship, battle.ships.values()):
                battle.departures += (Departure(battle.ships.pop(ship.number), "withdrawn"),)
                log.add("20.54", "{} drifts off the Display and counts as withdrawn.", ship)
