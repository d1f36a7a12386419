"""Hex geometry: flat-topped hexes in axial coordinates. Directions 0 to 5 run clockwise from north."""

from __future__ import annotations

from collections.abc import Iterator
from math import atan2, degrees, sqrt
from typing import Any, NamedTuple

from rulesbook.core.plain_data import coordinates, maker

DIRECTIONS = ("north", "north-east", "south-east", "south", "south-west", "north-west")
_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


@coordinates
class Hex(NamedTuple):
    """`q` grows to the south-east and `r` to the south."""

    q: int
    r: int

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        """An order takes only a Hex. A plain pair might be a column and a row, which would be another hex."""
        from pydantic_core import core_schema

        pair = handler(source)
        only_a_hex = core_schema.chain_schema([core_schema.is_instance_schema(cls), pair])
        return core_schema.lax_or_strict_schema(pair, only_a_hex)

    @classmethod
    def at(cls, column: int, row: int) -> Hex:
        """The hex at a map's column and row; odd columns sit half a hex lower."""
        return cls(column, row - column // 2)

    @property
    def column(self) -> int:
        return self.q

    @property
    def row(self) -> int:
        return self.r + self.q // 2

    @property
    def centre(self) -> tuple[float, float]:
        """x to the east and y to the north, with neighbouring centres 1 apart."""
        return self.q * sqrt(3) / 2, -(self.r + self.q / 2)

    def step(self, direction: int, count: int = 1) -> Hex:
        dq, dr = _STEPS[direction % 6]
        return _hex((self[0] + dq * count, self[1] + dr * count))

    def distance(self, other: Hex) -> int:
        dq, dr = other[0] - self[0], other[1] - self[1]
        return (abs(dq) + abs(dr) + abs(dq + dr)) // 2

    def bearing(self, other: Hex, facing: int = 0) -> float:
        """Degrees clockwise from `facing` to `other`, rounded so that a hex spine is exactly 30, 90..."""
        x, y = _hex((other[0] - self[0], other[1] - self[1])).centre
        return round(degrees(atan2(x, y)) - 60 * facing, 6) % 360

    def within(self, radius: int) -> Iterator[Hex]:
        q, r = self
        for dq in range(-radius, radius + 1):
            for dr in range(max(-radius, -dq - radius), min(radius, radius - dq) + 1):
                yield _hex((q + dq, r + dr))

    def __str__(self) -> str:
        column, row = self.column, self.row
        return f"{column:02}{row:02}" if 0 <= column < 100 and 0 <= row < 100 else f"({column}, {row})"


_hex = maker(Hex)
