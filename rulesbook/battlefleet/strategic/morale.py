"""The two Morale Indices [10]."""

from collections.abc import Iterable
from typing import NamedTuple

from rulesbook.battlefleet.sides import ARES, MARTIANS, SIDES
from rulesbook.battlefleet.strategic.setup import MAX_MORALE
from rulesbook.battlefleet.strategic.state import War
from rulesbook.battlefleet.strategic.worlds import ASTEROIDS, MAX_TURN
from rulesbook.core import Log, load_table
from rulesbook.core.errors import unknown, whole_number

ADJUSTMENTS = load_table("battlefleet", "morale-adjustments")
INDEX = {ARES: "Earth", MARTIANS: "Mars"}


class Swing(NamedTuple):
    """A change to each index."""

    earth: int = 0
    mars: int = 0

    def __repr__(self) -> str:
        return f"Earth {self.earth:+}, Mars {self.mars:+}".replace("+0", "0")


def net(swings: Iterable[Swing]) -> Swing:
    return Swing(*map(sum, zip(Swing(), *swings, strict=True)))


def morale_swing(*events: str) -> Swing:
    """The sum of rows of the table `morale-adjustments` [10.6]."""
    return net(Swing(ADJUSTMENTS.number(event, "Earth"), ADJUSTMENTS.number(event, "Mars")) for event in events)


def _for(side: str, ares: str, martians: str) -> str:
    if side not in SIDES:
        raise unknown("side", side, SIDES)
    return ares if side == ARES else martians


def battle_size(ships: int) -> int:
    """How many times over a battle counts, by the ships of both sides that took part [10.12, 10.32]."""
    return 1 if whole_number("The number of ships", ships, 1, 1000) < 10 else 2 if ships <= 20 else 3


def battle_swing(winner: str, ships: int) -> Swing:
    return morale_swing(*[_for(winner, "Ares wins a battle", "Martians win a battle")] * battle_size(ships))


def capture_swing(captor: str) -> Swing:
    """For taking an asteroid [10.13, 10.33]."""
    return morale_swing(_for(captor, "Ares captures an asteroid", "Martians take an asteroid"))


def breach_swing(*breakers: str) -> Swing:
    """For breaking a truce. If both do at once, nothing happens [13.31-13.33]."""
    events = {_for(side, "Ares breaks a truce", "Martians break a truce") for side in breakers}
    return morale_swing(*events) if len(events) == 1 else Swing()


def belt_swing(martian_asteroids: int) -> Swing:
    """Each turn, if one side holds the whole belt [10.14, 10.34]."""
    held = whole_number("The number of asteroids", martian_asteroids, 0, len(ASTEROIDS))
    events = {0: ["Ares holds 4 asteroids"], len(ASTEROIDS): ["Martians hold 4 asteroids"]}
    return morale_swing(*events.get(held, []))


def earth_drift(turn: int) -> int:
    """Earth's growing anger at the blockade [10.15]."""
    return 0 if whole_number("The turn", turn, 1, MAX_TURN) < 5 else 2 if 8 <= turn < 13 else 1


def morale_after(level: int, change: int) -> int:
    return max(0, min(MAX_MORALE, whole_number("A morale level", level, 0, MAX_MORALE) + change))


def political_points(level: int) -> int:
    """The tens digit, which is also the box of the Morale Effects Table [10.0, 11.31]."""
    return whole_number("A morale level", level, 0, MAX_MORALE) // 10


def sway(war: War, swing: Swing, rule: str, why: str, log: Log) -> None:
    """Move the indices at once [9.7], and say why."""
    moves = []
    for side, change in zip(SIDES, swing, strict=True):
        if change:
            war.morale = {**war.morale, side: morale_after(war.morale[side], change)}
            moves.append(f"{INDEX[side]} {change:+} to {war.morale[side]}")
    if moves:
        log.add(rule, "{}: {}.", why, ", ".join(moves))
