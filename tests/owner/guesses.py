"""Figures that an owner is allowed to type in, however unlikely."""

from functools import cache

from rulesbook.core.tables import load_table

ODD = [
    "0",
    "1",
    "2",
    "3",
    "7",
    "9",
    "10",
    "12",
    "50",
    "99",
    "999",
    "99999",
    "-1",
    "-9",
    "-99",
    "+9",
    "0.01",
    "0.5",
    "9.9",
]
ODD += ["-", "1/2", "(9)", "(0)", "0/0", "99/99", "0NR", "19+", "L/0", "R/9", "B9", "L9", "A:6", "Nothing known"]


def is_allowed(cell):
    return load_table(cell.game, cell.table).column_of(cell).admits(cell.value)


@cache
def _allowed(game, name, column):
    """The table's own values, its declared words and limits, and some odd ones, as far as this column takes them."""
    table = load_table(game, name)
    cell = next(cell for keys, cell in table.shipped.items() if not column or keys[-1] == column)
    holds = table.column_of(cell)
    declared = [*holds.words, *map(str, [*holds.whole, *holds.decimal])]
    values = dict.fromkeys([*ODD, *declared, *(cell.value for cell in table.shipped.values())])
    return [value for value in values if holds.admits(value)]


def _size(value):
    try:
        return float(value)
    except ValueError:
        return None


def guess(cell, rng, way="any"):
    """`way` is "any", or "least" or "most" for the ends of a number's range."""
    values = _allowed(cell.game, cell.table, cell.keys[-1] if load_table(cell.game, cell.table).column_axis else "")
    numbers = sorted((value for value in values if _size(value) is not None), key=_size)
    value = numbers[-(way == "most")] if numbers and way != "any" else rng.choice(values)
    return cell._replace(value=value, source="owner", note="")
