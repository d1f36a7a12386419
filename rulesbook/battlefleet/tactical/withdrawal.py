"""Phase A: withdrawal [19], and the requests that need the enemy's consent."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rulesbook.battlefleet.tactical.phase import Detachment, Order, Phase, detachment
from rulesbook.battlefleet.tactical.shifting import shift_display, useful_shifts
from rulesbook.battlefleet.tactical.ships import Ship, label
from rulesbook.battlefleet.tactical.space import ZERO, Vector, as_vector, true_distance
from rulesbook.battlefleet.tactical.state import Battle, Departure, Request
from rulesbook.core.actions import Action, Actions, Menu
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log

WITHDRAWAL_RANGE = 9


def is_clear(ship: Ship, others: Iterable[Ship]) -> bool:
    """Whether `ship` is more than 9 cubes from every enemy among `others` [19.23]."""
    side, position = ship.side, ship.position
    for other in others:
        if other.side != side and true_distance(position, other.position) <= WITHDRAWAL_RANGE:
            return False
    return True


def _present(battle: Battle) -> list[Ship]:
    """The ships of the side to act that have an engine to leave with."""
    side, later = battle.side, battle.arrivals
    ships = battle.ships if battle.is_deployed else battle.reserves
    own = [ship for ship in ships.values() if ship.side == side and ship.is_ship]
    # A relief force due on a set turn is not here yet [19.12].
    return [ship for ship in own if (later.get(ship.number) or 1) == 1] if later else own


def _is_free(battle: Battle, ship: Ship) -> bool:
    return ship.number in battle.released or is_clear(ship, battle.ships.values())


def free_to_go(battle: Battle) -> list[int]:
    """The ships that the side to act may still add to its withdrawal."""
    return [s.number for s in _present(battle) if s.number not in battle.withdrawing and _is_free(battle, s)]


def _leaver(battle: Battle, number: int) -> Ship:
    for ship in _present(battle):
        if ship.number == number:
            return ship
    reason = "only your own catapults, miners and transports at the battle can"
    raise IllegalAction("19.22" if battle.is_deployed else "19.12", f"{label(number)} cannot withdraw: {reason}.")


@dataclass(frozen=True, slots=True)
class Withdraw(Order):
    ships: tuple[int, ...]

    phases = ("withdrawal",)
    secret = True

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        ships = detachment(self.ships, "19.22")
        for number in ships:
            ship = _leaver(battle, number)
            if number in battle.withdrawing:
                raise IllegalAction("19.22", f"{ship} is already noted for withdrawal.")
            if not _is_free(battle, ship):
                raise IllegalAction("19.23", f"{ship} is within {WITHDRAWAL_RANGE} cubes of an enemy.")
        battle.withdrawing += ships
        log.add("19.22", "Noted in secret for withdrawal: {}.", ships, only=(battle.side,))

    def __str__(self) -> str:
        return f"Withdraw {Detachment(self.ships)}"


@dataclass(frozen=True, slots=True)
class EndWithdrawal(Order):
    phases = ("withdrawal",)
    secret = True

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.finish()

    def __str__(self) -> str:
        return "Stay and fight"


def _ask(battle: Battle, request: Request, rule: str) -> None:
    what = f"{battle.side} {rule}"
    if not battle.is_deployed:
        raise IllegalAction(rule, "The ships are not on the Display yet.")
    if what in battle.asked:
        raise IllegalAction(rule, "You have already asked that this turn.")
    battle.request, battle.asked = request, (*battle.asked, what)


@dataclass(frozen=True, slots=True)
class AskLeave(Order):
    """Ask the enemy to let ships go from within range [19.26]."""

    ships: tuple[int, ...]

    phases = ("withdrawal",)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        ships = detachment(self.ships, "19.26")
        _ask(battle, Request(tuple(ships), ZERO, ZERO), "19.26")
        for number in ships:
            _leaver(battle, number)
        log.add("19.26", "{}: request for leave to withdraw {}.", battle.side, ships)

    def __str__(self) -> str:
        return f"Ask leave to withdraw {Detachment(self.ships)}"


@dataclass(frozen=True, slots=True)
class ProposeShift(Order):
    """Propose to take `position` from every position and `velocity` from every velocity [20.51, 20.52]."""

    position: Vector = ZERO
    velocity: Vector = ZERO

    phases = ("withdrawal",)
    heading = "Shift the Display"

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        _ask(battle, Request((), as_vector(self.position, "20.51"), as_vector(self.velocity, "20.52")), "20.51")
        log.add("20.51", "{}: {}.", battle.side, self)

    def __str__(self) -> str:
        parts = [f"centre it on {tuple(self.position)}"] * any(self.position)
        parts += [f"let it travel at {Vector(*self.velocity).signed}"] * any(self.velocity)
        return f"Propose to shift the Display: {' and '.join(parts) or 'leave it as it is'}"


@dataclass(frozen=True, slots=True)
class Answer(Order):
    agree: bool

    phases = ("withdrawal",)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        request, side = battle.request, battle.to_act
        if request is None:
            raise IllegalAction("19.26", "Nobody has asked for your consent.")
        battle.request = None
        log.add("19.26" if request.ships else "20.51", "{}: {}.", side, "agreed" if self.agree else "refused")
        log.reveal()  # an answer cannot be asked for again
        if self.agree and request.ships:
            battle.released += request.ships
        elif self.agree:
            shift_display(battle, request.position, request.velocity)

    def __str__(self) -> str:
        return "Agree" if self.agree else "Refuse"


_STAY = (EndWithdrawal(),)


@lru_cache(maxsize=1024)
def _singly_or_all(heading: str, order: type[Order], ships: tuple[int, ...]) -> Menu:
    return Menu(heading, order, {"ships": [(number,) for number in ships] + [ships] * (len(ships) > 1)})


class WithdrawalPhase(Phase):
    name = "withdrawal"
    title = "Withdrawal Phase"

    def has_choice(self, battle: Battle, side: str) -> bool:
        return True

    def prompt(self, battle: Battle) -> str:
        if request := battle.request:
            if request.ships:
                return f"The enemy asks you to let {Detachment(request.ships)} withdraw from within your range."
            return f"{ProposeShift(request.position, request.velocity)}. It changes no range. Do you agree?"
        if battle.withdrawing and (own := set(battle.withdrawing) & {ship.number for ship in _present(battle)}):
            return f"Leaving: {Detachment(sorted(own))}. Withdraw more, or stay and fight with the rest."
        if not battle.is_deployed:
            return "Before the fleets deploy, you may secretly withdraw any of your ships."
        return f"You may secretly withdraw ships that are more than {WITHDRAWAL_RANGE} cubes from every enemy."

    def actions(self, battle: Battle) -> Sequence[Action]:
        if battle.request:
            return [Answer(False), Answer(True)]
        free: list[int] = []
        pinned: list[int] = []
        for ship in _present(battle):
            if ship.number not in battle.withdrawing:
                (free if _is_free(battle, ship) else pinned).append(ship.number)
        parts: list[Sequence[Action]] = [_STAY, _singly_or_all("Withdraw", Withdraw, tuple(free))]
        if battle.is_deployed:
            if pinned and f"{battle.side} 19.26" not in battle.asked:
                parts.append(_singly_or_all("Ask leave", AskLeave, tuple(pinned)))
            if f"{battle.side} 20.51" not in battle.asked:
                parts.append([ProposeShift(*shift) for shift in useful_shifts(battle)])
        return Actions(*parts)

    def end(self, battle: Battle, dice: Dice, log: Log) -> None:
        deployed = battle.is_deployed
        log.reveal()
        for number in battle.withdrawing:
            ship = battle.ships.pop(number) if deployed else battle.reserves[number]
            battle.departures += (Departure(ship, "withdrawn" if deployed else "withdrawn before deployment"),)
            log.add("19.24" if deployed else "19.12", "{} withdraws.", ship)
        if battle.withdrawing and not deployed:
            battle.reserves = {n: ship for n, ship in battle.reserves.items() if n not in battle.withdrawing}
            battle.arrivals = {n: turn for n, turn in battle.arrivals.items() if n in battle.reserves}
        battle.withdrawing = battle.released = battle.asked = ()
