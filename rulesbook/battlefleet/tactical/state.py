"""A battle at one moment."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rulesbook.battlefleet.sides import enemy_of
from rulesbook.battlefleet.tactical.ships import Missile, Ship, label
from rulesbook.battlefleet.tactical.space import ZERO, Vector, is_on_display
from rulesbook.core import Bar, State


class Departure(NamedTuple):
    """A ship that has left the Display, as it was then."""

    ship: Ship
    how: Literal["withdrawn before deployment", "withdrawn", "destroyed"]


class Entry(NamedTuple):
    """The side of the Display at which a force comes in, such as "-x", and its velocity [25.23]."""

    face: str
    velocity: Vector


class Request(NamedTuple):
    """Something that needs the enemy's consent: ships to let go [19.26], or a shift of the Display [20.5]."""

    ships: tuple[int, ...]
    position: Vector
    velocity: Vector


@dataclass(slots=True)
class Battle(State):
    """The whole state. A side's view is a Battle without the enemy's unrevealed orders.

    Copies share each `Mapping`, since few orders change one: replace it whole.
    """

    title: str
    defender: str
    deployment: str
    schedule: str | None
    conquest_wins: bool
    turn_limit: int | None
    display: int
    ships: dict[int, Ship]  # on the Display
    reserves: Mapping[int, Ship]  # not yet deployed
    arrivals: Mapping[int, int | None]  # the turn on which a reserve enters; None until rolled for
    missiles: dict[int, Missile] = field(default_factory=dict)
    departures: tuple[Departure, ...] = ()
    in_war: bool = False  # it ends by 16.42, and not as a scenario does [27.17]
    recovered: tuple[int, ...] = ()  # ships whose engines were lost in an earlier battle of the war [16.3]
    lull: int = 0  # turns begun since a ship was last harmed, or a force entered

    # The switches among its options.
    no_group_bonus_at_missiles: bool = False
    unbroken_formations: bool = False

    # Shifts move the world, and with it the Display on which the battle was set up [20.53].
    centre: Vector = ZERO
    drift: Vector = ZERO

    # Secret until both sides have chosen.
    withdrawing: tuple[int, ...] = ()
    burns: Mapping[int, Vector] = field(default_factory=dict)
    salvos: tuple[tuple[int, str], ...] = ()

    request: Request | None = None
    asked: tuple[str, ...] = ()
    released: tuple[int, ...] = ()
    entries: tuple[tuple[str, Entry], ...] = ()
    launched: tuple[tuple[str, str], ...] = ()  # side and kind of every launch so far
    groups: tuple[tuple[int, ...], ...] = ()
    picked: tuple[int, ...] = ()
    fired: tuple[int, ...] = ()
    repairs: Mapping[int, int] = field(default_factory=dict)

    # Set at the end.
    holder: str | None = None
    recoveries: tuple[tuple[int, str], ...] = ()

    @property
    def phase(self) -> str:
        return self.job.step

    @property
    def to_act(self) -> str | None:
        if self.request:
            return enemy_of(self.waiting[0])
        return self.waiting[0] if self.waiting else None

    @property
    def attacker(self) -> str:
        return enemy_of(self.defender)

    @property
    def is_deployed(self) -> bool:
        """False during the first Withdrawal Phase, which comes before any deployment [17.0]."""
        return self.turn > 1 or self.job.step != "withdrawal" or bool(self.ships and not self.reserves)

    @property
    def mustered(self) -> list[Ship]:
        """The ships on the Display, and then those still to be deployed."""
        return [*self.ships.values(), *self.reserves.values()]

    def counts(self, ship: Ship) -> bool:
        """Whether `ship` keeps its side in the battle. In the war a cripple does, while it can fight [16.42]."""
        return ship.holds_the_field or (self.in_war and ship.is_ship and ship.is_armed)

    def is_near(self, cube: Vector) -> bool:
        """Whether `cube` is on the Display as it was set up, however it has been shifted since."""
        return is_on_display(cube - self.centre, self.display)

    def fleet(self, side: str) -> list[Ship]:
        return [ship for ship in self.ships.values() if ship.side == side]

    def targets(self, side: str) -> list[Ship | Missile]:
        """Everything of the enemy's that `side` could shoot at."""
        units: list[Ship | Missile] = [ship for ship in self.ships.values() if ship.side != side]
        if self.missiles:
            units += [missile for missile in self.missiles.values() if missile.side != side]
        return units

    def unit(self, number: int) -> Ship | Missile:
        return self.ships.get(number) or self.missiles[number]

    def not_yours(self, number: int, rule: str) -> Bar | None:
        ship = self.ships.get(number)
        if ship and ship.side == self.waiting[0]:
            return None
        return Bar(rule, f"{label(number)} is not one of your ships on the Display.")

    def not_an_enemy(self, number: int, rule: str) -> Bar | None:
        unit = self.ships.get(number) or self.missiles.get(number)
        if unit and unit.side != self.waiting[0]:
            return None
        return Bar(rule, f"{label(number)} is not an enemy on the Display.")

    def depart(self, number: int, how: Literal["withdrawn", "destroyed"]) -> None:
        self.departures += (Departure(self.ships.pop(number), how),)

    def alternate(self) -> None:
        """The other side goes next, if it has not finished."""
        self.waiting = self.waiting[::-1]
