"""What an owner may put in a table cell, and the tidy form of what was typed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rulesbook.core.errors import BadInput
from rulesbook.core.figures import Cell
from rulesbook.core.sheets import date_hint, tidy
from rulesbook.core.tables import Table, load_table

MAX_LENGTH = 200
_NUMBER = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)")
_WORD = re.compile(r"[A-Za-z]+")
_NO_EFFECT = ("-", "no effect", "none")
_BULLETS = "•·●∙◦⋅"
_DASHES = str.maketrans("−–—\u2011", "----")


def folded(text: str) -> str:
    """A label or value without its letter case, spaces or leading plus."""
    return "".join(text.translate(_DASHES).casefold().split()).removeprefix("+")


class Column(NamedTuple):
    """What one column holds, where the table's own pattern covers several kinds of figure or has no upper limit."""

    numbers: tuple[float, float] | None  # the least and the greatest
    is_whole: bool
    words: tuple[str, ...] | None  # None for any that fit the table's pattern

    def admits(self, value: str) -> bool:
        if not _NUMBER.fullmatch(value):
            return self.words is None or value in self.words
        if self.numbers is None or (self.is_whole and "." in value):
            return False
        return self.numbers[0] <= float(value) <= self.numbers[1]

    def __str__(self) -> str:
        told = list(self.words or ())
        if self.numbers:
            low, high = (f"{limit:f}".rstrip("0").rstrip(".") for limit in self.numbers)
            told.insert(0, f"a {'whole ' * self.is_whole}number from {low} to {high}")
        return ", ".join(told + ["text"] * (self.words is None))


@cache
def _column(table: Table, label: str) -> Column | None:
    """Read off the shipped figures: a column of counts takes counts, and takes 0 only if it has one already."""
    values = [cell.value for cell in table.shipped.values()]
    numeric = [value for value in values if _NUMBER.fullmatch(value)]
    is_mixed = 0 < len(numeric) < len(values) or len({"." in value for value in numeric}) > 1
    if not numeric or not (is_mixed or re.fullmatch(table.pattern, "9" * 9)):
        return None
    peers = [cell.value for keys, cell in table.shipped.items() if not table.column_axis or keys[-1] == label]
    numbers = [float(value) for value in peers if _NUMBER.fullmatch(value)]
    words = tuple(dict.fromkeys(value for value in peers if not _NUMBER.fullmatch(value)))
    is_whole = all(number.is_integer() for number in numbers)
    span = None
    if numbers:
        high = max(99, 20 * max(map(abs, numbers)))
        is_signed = re.fullmatch(table.pattern, "-1")
        span = -high if is_signed else 0 if 0 in numbers else 1 if is_whole else min(numbers) / 100, high
    is_keywords = len(words) <= 12 and not any(re.search(r"[\d,]", word) for word in words)
    return Column(span, is_whole, words if is_keywords else None)


def _column_of(cell: Cell) -> Column | None:
    table = load_table(cell.game, cell.table)
    return _column(table, cell.keys[-1] if table.column_axis else "")


def is_allowed(cell: Cell, value: str) -> bool:
    table, column = load_table(cell.game, cell.table), _column_of(cell)
    fits = len(value) <= MAX_LENGTH and re.fullmatch(table.pattern, value, re.ASCII)
    return bool(fits) and (column is None or column.admits(value))


def allowed_values(cell: Cell) -> str:
    """In words, for the cell's column."""
    table, column = load_table(cell.game, cell.table), _column_of(cell)
    if column is None or column.words is None:
        return table.allowed
    if column.numbers and not re.fullmatch(table.pattern, f"{column.numbers[1]:.0f}"):
        return (
            table.allowed
            + f" (in this column, {'whole ' * column.is_whole}numbers from {column.numbers[0]:g} up"
            + (f", or {', '.join(column.words)})" if column.words else ")")
        )
    return str(column)


@cache
def _spellings(table: Table) -> tuple[dict[str, str], dict[str, str]]:
    """The table's values, and the words in them, by their folded forms."""
    values = [cell.value for cell in table.shipped.values()]
    listed = [part for part in table.pattern.split("|") if re.fullmatch(r"[A-Za-z0-9 /-]+", part)]
    words = _WORD.findall(" ".join([re.sub(r"\\.|\[.*?\]", " ", table.pattern), *values]))
    return {folded(value): value for value in (*listed, *values)}, {word.casefold(): word for word in words}


def _readings(text: str, cell: Cell) -> Iterator[str]:
    """What `text` may stand for, the likeliest first."""
    table = load_table(cell.game, cell.table)
    values, words = _spellings(table)
    if folded(text) == folded(cell.value):
        yield cell.value
    if text in _BULLETS or text.casefold() in _NO_EFFECT:
        yield from _NO_EFFECT
    if folded(text) in values:
        yield values[folded(text)]
    number = text.replace(" ", "")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}(,\d{3})+", number):
        if number.count(",") == 1 and is_allowed(cell, number.replace(",", ".")):
            raise BadInput(f"{text!r} could be thousands or a decimal. Write it with a point, or with no comma.")
        number = number.replace(",", "")
    number = number.replace(",", ".")
    if _NUMBER.fullmatch(number):
        if re.fullmatch(r"[1-9]\d{0,2}\.000", number) and not is_allowed(cell, number):
            raise BadInput(f"{text!r} could be thousands or a decimal. Write it with no point.")
        number = (number.rstrip("0").rstrip(".") or "0") if "." in number else number
        yield from (number, number.removeprefix("+"), f"+{number}")
        return
    spaced = re.sub(r" ?, ?", ", ", re.sub(r" ?([/:]) ?", r"\1", text))
    for form in (spaced, spaced.replace(" ", "")):
        yield _WORD.sub(lambda word: words.get(word[0].casefold(), word[0]), form)
        yield from (form, form.upper(), form.lower())
    letters = {letter.casefold(): letter for value in values.values() for letter in value}
    yield "".join(letters.get(letter.casefold(), letter) for letter in text.replace(" ", ""))


def owned(shipped: Cell, typed: str) -> Cell:
    """The cell as its owner typed it, or `shipped` itself if that only repeats what the kit knows to be printed."""
    text = tidy(typed).translate(_DASHES)
    if len(text) > MAX_LENGTH:
        raise BadInput(f"A figure has at most {MAX_LENGTH} characters.")
    readings = _readings(text, shipped) if text else ()
    value = next((reading for reading in readings if reading == shipped.value or is_allowed(shipped, reading)), None)
    if value == shipped.value and not shipped.is_unprinted:
        return shipped
    if load_table(shipped.game, shipped.table).by_formula:
        raise BadInput(f"The engine works this figure out by formula, so it cannot be changed from {shipped.value}.")
    if value is None:
        raise BadInput(f"{text!r} is not allowed.{date_hint(text)} Allowed: {allowed_values(shipped)}.")
    return shipped._replace(value=value, source="owner", note="")
