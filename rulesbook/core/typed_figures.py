"""A figure as somebody typed it, put into the form in which its table writes it."""

import re
from collections.abc import Iterator
from functools import cache

from rulesbook.core.columns import NUMBER
from rulesbook.core.errors import BadInput
from rulesbook.core.figures import Cell
from rulesbook.core.sheets.grid import date_hint, tidy
from rulesbook.core.tables import Table, load_table

MAX_LENGTH = 200
_WORD = re.compile(r"[A-Za-z]+")
_LEADING_ZEROS = re.compile(r"(?<![\d.])0+(?=\d)")
_NO_EFFECT = ("-", "no effect", "none")
_BULLETS = "•·●∙◦⋅"
_DASHES = str.maketrans("−–—\u2011", "----")


def folded(text: str) -> str:
    """A label or value without its letter case, spaces or leading plus."""
    return "".join(text.translate(_DASHES).casefold().split()).removeprefix("+")


@cache
def _spellings(table: Table) -> tuple[dict[str, str], dict[str, str]]:
    """How the table writes its values, and the words in them, by their folded forms."""
    declared = [word for column in (table.usual_column, *table.other_columns.values()) for word in column.words]
    values = [*declared, *(cell.value for cell in table.shipped.values())]
    words = _WORD.findall(" ".join(values))
    return {folded(value): value for value in values}, {word.casefold(): word for word in words}


def _readings(text: str, table: Table, cell: Cell) -> Iterator[str]:
    """What `text` may stand for, the likeliest first."""
    column = table.column_of(cell)
    values, words = _spellings(table)
    if folded(text) == folded(cell.value):
        yield cell.value
    if text in _BULLETS or text.casefold() in _NO_EFFECT:
        yield from _NO_EFFECT
    if folded(text) in values:
        yield values[folded(text)]
    number = text.replace(" ", "")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}(,\d{3})+", number):
        if number.count(",") == 1 and column.admits(number.replace(",", ".")):
            raise BadInput(f"{text!r} could be thousands or a decimal. Write it with a point, or with no comma.")
        number = number.replace(",", "")
    number = number.replace(",", ".")
    if NUMBER.fullmatch(number):
        if re.fullmatch(r"[1-9]\d{0,2}\.000", number) and not column.admits(number):
            raise BadInput(f"{text!r} could be thousands or a decimal. Write it with no point.")
        number = (number.rstrip("0").rstrip(".") or "0") if "." in number else number
        unsigned = number.removeprefix("+")
        yield from (number, unsigned, f"+{unsigned}", _LEADING_ZEROS.sub("", unsigned))
        return
    spaced = re.sub(r" ?, ?", ", ", re.sub(r" ?([/:]) ?", r"\1", text))
    for form in (spaced, spaced.replace(" ", "")):
        yield _WORD.sub(lambda word: words.get(word[0].casefold(), word[0]), form)
        yield from (form, form.upper(), form.lower())
    # Last, each letter in the case that the table gives it, as in a row of a map.
    letters = {letter.casefold(): letter for value in values.values() for letter in value}
    yield "".join(letters.get(letter.casefold(), letter) for letter in text.replace(" ", ""))


def spelled(shipped: Cell, typed: str) -> str:
    """`typed` as the table would write it in the place of `shipped`, if it may stand there."""
    text = tidy(typed).translate(_DASHES)
    if len(text) > MAX_LENGTH:
        raise BadInput(f"A figure has at most {MAX_LENGTH} characters.")
    table = load_table(shipped.game, shipped.table)
    column = table.column_of(shipped)
    readings = _readings(text, table, shipped) if text else ()
    value = next((reading for reading in readings if reading == shipped.value or column.admits(reading)), None)
    if table.by_formula and (value != shipped.value or shipped.is_unprinted):
        raise BadInput(f"The engine works this figure out by formula, so it cannot be changed from {shipped.value}.")
    if value is None:
        raise BadInput(f"{text!r} is not allowed.{date_hint(text)} Allowed: {column}.")
    return value


def owned(shipped: Cell, typed: str) -> Cell:
    """The cell as its owner typed it, or `shipped` itself if that only repeats what the kit knows to be printed."""
    value = spelled(shipped, typed)
    if value == shipped.value and not shipped.is_unprinted:
        return shipped
    return shipped._replace(value=value, source="owner", note="")
