"""Phase A: withdrawal [19], and the requests that need the enemy's consent."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

from rulesbook.battlefleet.tactical.detachments import Detachment, badly_named
from rulesbook.battlefleet.tactical.ending import end_if_decided
from rulesbook.battlefleet.tactical.shifting import shift_display, useful_shifts
from rulesbook.battlefleet.tactical.ships import SHIP_KINDS, Ship, label
from rulesbook.battlefleet.tactical.space import ZERO, Vector, distances, too_long
from rulesbook.battlefleet.tactical.state import Battle, Departure, Request
from rulesbook.battlefleet.tactical.stillness import while_in_reserve, while_still
from rulesbook.battlefleet.tactical.turn_order import BothSides
from rulesbook.core import Action, Actions, Bar, Dice, Log, Menu, Order, Step, Who, first_bar

WITHDRAWAL_RANGE = 9
_PINNING = frozenset(range(WITHDRAWAL_RANGE + 1))


def is_clear(ship: Ship, others: Iterable[Ship]) -> bool:
    """Whether `ship` is more than 9 cubes from every enemy among `others` [19.23]."""
    return _is_clear_of(ship, [other.position for other in others if other.side != ship.side])


def _is_clear_of(ship: Ship, enemies: Iterable[Vector]) -> bool:
    return _PINNING.isdisjoint(distances(ship.position, enemies))


def _able(ships: Iterable[Ship], side: str) -> list[Ship]:
    return [ship for ship in ships if ship.side == side and ship.kind in SHIP_KINDS]


@while_still
def _clearances(ships: tuple[Ship, ...], side: str) -> dict[int, bool]:
    enemies = [ship.position for ship in ships if ship.side != side]
    return {ship.number: _is_clear_of(ship, enemies) for ship in _able(ships, side)}


@while_in_reserve
def _first_comers(battle: Battle, side: str) -> dict[int, bool]:
    """Before deployment all may go, but a relief force due on a set turn is not here yet [19.12]."""
    ships, later = _able(battle.reserves.values(), side), battle.arrivals
    return {ship.number: True for ship in ships if (later.get(ship.number) or 1) == 1}


def _present(battle: Battle) -> Mapping[int, bool]:
    """The ships that the side to act has here with an engine to leave with, and whether each may go."""
    if battle.is_deployed:
        clear = _clearances(battle, battle.side)
        return {n: clear[n] or n in battle.released for n in clear} if battle.released else clear
    return _first_comers(battle, battle.side)


def _unnoted(battle: Battle) -> tuple[list[int], list[int]]:
    """Of those that are not yet noted for withdrawal, the ones that may go and the ones that are pinned."""
    free: list[int] = []
    pinned: list[int] = []
    noted = set(battle.withdrawing)
    for number, may_go in _present(battle).items():
        if number not in noted:
            (free if may_go else pinned).append(number)
    return free, pinned


def free_to_go(battle: Battle) -> list[int]:
    """The ships that the side to act may still add to its withdrawal."""
    return _unnoted(battle)[0]


def _absent(battle: Battle, number: int) -> Bar | None:
    if number in _present(battle):
        return None
    reason = "{} cannot withdraw: only your own catapults, miners and transports at the battle can."
    return Bar("19.22" if battle.is_deployed else "19.12", reason, label(number))


class Withdraw(Order[Battle]):
    ships: Who[tuple[int, ...]]

    secret = True

    def bar(self, battle: Battle) -> Bar | None:
        present = _present(battle)
        for number in self.ships:
            if number not in present:
                return _absent(battle, number)
            if number in battle.withdrawing:
                return Bar("19.22", "{} is already noted for withdrawal.", label(number))
            if not present[number]:
                return Bar("19.23", "{} is within {} cubes of an enemy.", battle.ships[number], WITHDRAWAL_RANGE)
        return badly_named(self.ships, "19.22")

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.withdrawing += self.ships
        log.add("19.22", "Noted in secret for withdrawal: {}.", Detachment(self.ships), only=(battle.side,))

    def __str__(self) -> str:
        return f"Withdraw {Detachment(self.ships)}"


class EndWithdrawal(Order[Battle]):
    secret = True

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.finish()

    def __str__(self) -> str:
        return "Stay and fight"


def _cannot_ask(battle: Battle, rule: str) -> Bar | None:
    if not battle.is_deployed:
        return Bar(rule, "The ships are not on the Display yet.")
    if battle.asked and f"{battle.side} {rule}" in battle.asked:
        return Bar(rule, "You have already asked that this turn.")
    return None


def _ask(battle: Battle, request: Request, rule: str) -> None:
    battle.request, battle.asked = request, (*battle.asked, f"{battle.side} {rule}")


class AskLeave(Order[Battle]):
    """Ask the enemy to let ships go from within range [19.26]."""

    ships: Who[tuple[int, ...]]

    def bar(self, battle: Battle) -> Bar | None:
        absent = first_bar(_absent(battle, number) for number in self.ships)
        return _cannot_ask(battle, "19.26") or absent or badly_named(self.ships, "19.26")

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        _ask(battle, Request(self.ships, ZERO, ZERO), "19.26")
        log.add("19.26", "{}: request for leave to withdraw {}.", battle.side, Detachment(self.ships))

    def __str__(self) -> str:
        return f"Ask leave to withdraw {Detachment(self.ships)}"


class ProposeShift(Order[Battle]):
    """Propose to take `position` from every position and `velocity` from every velocity [20.51, 20.52]."""

    position: Vector = ZERO
    velocity: Vector = ZERO

    heading = "Shift the Display"

    def bar(self, battle: Battle) -> Bar | None:
        return too_long(self.position, "20.51") or too_long(self.velocity, "20.52") or _cannot_ask(battle, "20.51")

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        _ask(battle, Request((), self.position, self.velocity), "20.51")
        log.add("20.51", "{}: {}.", battle.side, self)

    def __str__(self) -> str:
        parts = [f"centre it on {tuple(self.position)}"] if any(self.position) else []
        if any(self.velocity):
            parts.append(f"let it travel at {Vector(*self.velocity).signed}")
        return f"Propose to shift the Display: {' and '.join(parts) or 'leave it as it is'}"


class Answer(Order[Battle]):
    agree: bool

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        request, side = battle.request, battle.to_act
        assert request
        battle.request = None
        log.add("19.26" if request.ships else "20.51", "{}: {}.", side, "agreed" if self.agree else "refused")
        log.reveal()  # an answer cannot be asked for again
        if self.agree and request.ships:
            battle.released += request.ships
        elif self.agree:
            shift_display(battle, request.position, request.velocity)
            told = "Every ship, Base and missile has {} taken from its position and {.signed} from its velocity."
            log.add("20.53", told, Vector(*request.position), Vector(*request.velocity))

    def __str__(self) -> str:
        return "Agree" if self.agree else "Refuse"


class Consenting(Step[Battle]):
    """The enemy answers a request, and then the side that made it goes on."""

    name = "consent"
    orders = (Answer,)

    def is_open(self, battle: Battle) -> bool:
        return battle.request is not None

    def prompt(self, battle: Battle) -> str:
        request = battle.request
        assert request
        if request.ships:
            return f"The enemy asks you to let {Detachment(request.ships)} withdraw from within your range."
        return f"{ProposeShift(request.position, request.velocity)}. It changes no range. Do you agree?"

    def offers(self, battle: Battle) -> Sequence[Action]:
        return list(_ANSWERS)


_ANSWERS = (Answer(False), Answer(True))
_STAY = (EndWithdrawal(),)
_proposal = lru_cache(maxsize=16)(ProposeShift)
_withdraw = lru_cache(maxsize=256)(Withdraw)


def _singly_or_all(heading: str, order: Callable[..., Action], ships: Sequence[int]) -> Menu:
    return Menu(heading, order, {"ships": [*zip(ships), tuple(ships)] if len(ships) > 1 else [tuple(ships)]})


class WithdrawalPhase(BothSides):
    name = "withdrawal"
    title = "Withdrawal Phase"
    rule = "19.22"
    summary = f"Secretly note ships to leave; each must be over {WITHDRAWAL_RANGE} cubes from every enemy."
    orders = (Withdraw, EndWithdrawal, AskLeave, ProposeShift)

    def prompt(self, battle: Battle) -> str:
        if own := [number for number in battle.withdrawing if not _absent(battle, number)]:
            return f"Leaving: {Detachment(sorted(own))}. Withdraw more, or stay and fight with the rest."
        if not battle.is_deployed:
            return "Before the fleets deploy, you may secretly withdraw any of your ships."
        return f"You may secretly withdraw ships that are more than {WITHDRAWAL_RANGE} cubes from every enemy."

    def offers(self, battle: Battle) -> Sequence[Action]:
        free, pinned = _unnoted(battle)
        parts: list[Sequence[Action]] = [_STAY]
        if free:
            parts.append(_singly_or_all("Withdraw", _withdraw, free))
        if pinned and not _cannot_ask(battle, "19.26"):
            parts.append(_singly_or_all("Ask leave", AskLeave, pinned))
        if battle.ships and (shifts := useful_shifts(battle, battle.display)) and not _cannot_ask(battle, "20.51"):
            parts.append([_proposal(*shift) for shift in shifts])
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
        end_if_decided(battle, dice, log)
