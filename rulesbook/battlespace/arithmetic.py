"""The book's arithmetic is decimal and rounds halves up, so it is done in fractions."""

from fractions import Fraction
from math import floor

from rulesbook.core import load_table
from rulesbook.core.reckoning import Reckoning, term
from rulesbook.core.tables import Key

Number = float | Fraction


def exact(value: Number) -> Fraction:
    """A number as it was written: 0.1 is one tenth."""
    return Fraction(str(value))


def nearest(value: Number) -> int:
    return floor(exact(value) + Fraction(1, 2))


def figure(table: str, *keys: Key) -> Fraction:
    """A BattleSpace table's cell, as a number."""
    return Fraction(load_table("battlespace", table).cell(*keys).value)


def looked_up(label: str, table: str, *keys: Key) -> Reckoning[Fraction]:
    """The same, as a term of some working."""
    cell = load_table("battlespace", table).cell(*keys)
    return term(Fraction(cell.value), label, cell)
