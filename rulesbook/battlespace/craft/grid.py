"""The Critical Damage box: twelve columns of systems, and how damage is marked on it [Critical Damage]."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rulesbook.core import Cell, load_table
from rulesbook.core.figures import IN_FORCE, Figures

COLUMNS = 12  # 0 to 5 are the left (fore) half, 6 to 11 the right (aft) half
GROUP = 4
BLOCK = 12
BLOCK_DEPTH = 4


class Grid(NamedTuple):
    """Box `row * COLUMNS + column` is one bit of a craft's `marked`."""

    cells: tuple[Cell, ...]
    masks: dict[str, int]  # each system's boxes

    @property
    def rows(self) -> int:
        return len(self.cells) // COLUMNS

    def first_free(self, marked: int, column: int) -> int:
        """The row of a column's top unmarked box; `rows` if it has none."""
        return next((row for row in range(self.rows) if not marked >> row * COLUMNS + column & 1), self.rows)

    def column(self, marked: int, column: int, points: int) -> list[int]:
        """The boxes that a group of up to 4 points takes: it steps over marked ones."""
        return [box for box in range(column, len(self.cells), COLUMNS) if not marked >> box & 1][:points]

    def block(self, marked: int, column: int) -> list[int]:
        """The boxes that a 12-point block takes: what falls on a marked box or off the edge is lost."""
        top = self.first_free(marked, column)
        area = [
            row * COLUMNS + across
            for across in range(max(column - 1, 0), min(column + 2, COLUMNS))
            for row in range(top, min(top + BLOCK_DEPTH, self.rows))
        ]
        return [box for box in area if not marked >> box & 1]


def grid(sheet: str) -> Grid:
    """A record sheet's grid: dropship, jumpship, small-warship, large-warship or station."""
    return _grid(sheet, IN_FORCE.get())


@lru_cache(maxsize=32)
def _grid(sheet: str, figures: Figures) -> Grid:
    table = load_table("battlespace", f"critical-{sheet}")
    cells = tuple(table.cell(*row, column) for row in table.rows for column in table.columns)
    masks: dict[str, int] = {}
    for box, cell in enumerate(cells):
        masks[cell.value] = masks.get(cell.value, 0) | 1 << box
    return Grid(cells, masks)


def size_of(sheet: str) -> int:
    """How many boxes a sheet has, whatever is in them."""
    return COLUMNS * len(load_table("battlespace", f"critical-{sheet}").rows)


def boxes_in(mask: int) -> Iterator[int]:
    return (box for box in range(mask.bit_length()) if mask >> box & 1)


def damage_groups(points: int, is_bay: bool = True) -> list[int]:
    """Penetrating damage as 12-point blocks, which only a weapons bay deals, then columns of 4, then what is left."""
    blocks, rest = divmod(points, BLOCK) if is_bay else (0, points)
    columns, odd = divmod(rest, GROUP)
    return [BLOCK] * blocks + [GROUP] * columns + ([odd] if odd else [])


def column_name(column: int) -> str:
    return f"{'left' if column < COLUMNS // 2 else 'right'} column {column % (COLUMNS // 2) + 1}"
