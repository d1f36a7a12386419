"""An AeroBattle at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rulesbook.battlespace.aerobattle.fighter import Fighter
from rulesbook.battlespace.aerobattle.flight import THRUST_A_FUEL_POINT
from rulesbook.battlespace.aerobattle.mapboard import GroundUnit, Mapboard
from rulesbook.core import Hex, State

Attack = Literal["air", "strafing", "strike", "dive bombing", "ripple bombing", "TAG", "return fire"]


class Declared(NamedTuple):
    """An attack that waits for the dice. `arms` are mounts or bombs; `hexes` are on the mapboard."""

    kind: Attack
    by: str
    target: str = ""
    arms: tuple[str, ...] = ()
    hexes: tuple[Hex, ...] = ()
    doubled: tuple[int, ...] = ()  # as in `RippleBomb`


@dataclass
class Sky(State):
    """The whole state, with no secrets. Once Initiative has been rolled, those `waiting` are units, not sides."""

    title: str
    sides: tuple[str, ...]
    columns: int
    rows: int
    turn_limit: int
    board: Mapboard | None
    fighters: dict[str, Fighter]
    ground: Mapping[str, GroundUnit]
    fires: tuple[Hex, ...] = ()
    mines: tuple[Hex, ...] = ()
    in_space: bool = False
    counts_fuel: bool = False  # in space
    hung_back: Mapping[str, int] = field(default_factory=dict)  # turns, by side

    order: tuple[str, ...] = ()  # the sides, lowest Initiative first
    declared: tuple[Declared, ...] = ()
    lines: dict[str, tuple[Hex, ...]] = field(default_factory=dict)  # each fighter's pass over the mapboard
    burns_until: tuple[tuple[Hex, int], ...] = ()  # the last turn of each fire

    @property
    def to_act(self) -> str | None:
        if not self.waiting:
            return None
        first = self.waiting[0]
        return (self.fighters.get(first) or self.ground[first]).side if self.order else first

    @property
    def side(self) -> str:
        return self.to_act or ""

    @property
    def in_hand(self) -> tuple[str, ...]:
        return self.waiting[:1] if self.order else ()

    @property
    def active(self) -> Fighter:
        """The fighter that is to move or attack."""
        return self.fighters[self.waiting[0]]

    @property
    def flying(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if not fighter.fate]

    @property
    def standing(self) -> list[GroundUnit]:
        return [unit for unit in self.ground.values() if unit.is_standing]

    def holds(self, place: Hex) -> bool:
        q, r = place
        return 0 <= q < self.columns and 0 <= r + q // 2 < self.rows

    def room_ahead(self, fighter: Fighter) -> int:
        """The hexes that it can fly straight on before it leaves the map."""
        (q, r), facing = fighter.hex, fighter.facing
        down = 2 * r + q  # in half hexes, by which the map is a plain rectangle
        halves = 2 * self.rows - 1 - down if facing in (2, 3, 4) else down
        if facing in (0, 3):
            return halves // 2
        return min(halves, self.columns - 1 - q if facing < 3 else q)

    def thrust_of(self, fighter: Fighter) -> int:
        """The most that it can spend this turn."""
        thrust = fighter.max_thrust
        if (self.in_space and not self.counts_fuel) or not fighter.frame.fuel:
            return thrust
        left = fighter.fuel
        if not self.in_space:
            left = left and left * THRUST_A_FUEL_POINT - fighter.thrust_used % THRUST_A_FUEL_POINT
        return left if left < thrust else thrust

    def give_way_to(self, wingman: str) -> None:
        """Swap its place in the queue with the active fighter's."""
        swapped = {wingman: self.waiting[0], self.waiting[0]: wingman}
        self.waiting = tuple(swapped.get(name, name) for name in self.waiting)

    def put(self, fighter: Fighter) -> None:
        self.fighters[fighter.name] = fighter
