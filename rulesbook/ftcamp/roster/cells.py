"""A roster's cells, to and from the values of their fields."""

import re
from typing import Any

from rulesbook.core.sheets.grid import date_hint, plain
from rulesbook.ftcamp.faults import CHOICES, MAX_SHIPS, NUMBERS

NAMELESS = "(blank)"  # a name that a draft does not have yet; an empty cell would mean the one above
TICKS = ("x", "✓", "✔", "☑")

_NAMES = ("player", "group", "name", "alliance", "parent", "aboard")
_NOTHING = ("-", "--", "–", "—", "−", "n/a")
_DITTOS = ('"', "“", "”", "〃")
_WHEN_NOTHING = {"ftl": False, "reach": 0, "thrust": 0, "bays": 0, "tug": "no"}
_TRUTHS = dict.fromkeys(("yes", "y", "true", "1", *TICKS), True) | dict.fromkeys(("no", "n", "false", "0"), False)
_WHOLE = re.compile(r"[+-]?\d{1,9}(?=([.,]0{1,2})?$)")
_THOUSANDS = re.compile(r"\d{1,3}[, ']\d{3}")
_UNITS = {"quantity": "^[x×] ?| ?[x×]$", "points": " ?(pts?|points)$"} | dict.fromkeys(
    ("reach", "length", "width"), ' ?(mu|")$'
)
# Two parts could be a fraction or the boxes left, and a part such as 02 or 2002 is a spreadsheet's date.
_HULL_ROWS = re.compile(r"[1-9]\d{0,2}( ?[/+-] ?[1-9]\d{0,2}){2,5}")


def is_blank(field: str, text: str) -> bool:
    """Whether a cell gives no value. Where a ship can lack the thing, a dash is a value: it has none."""
    if text.lower() in _NOTHING or (field, text.lower()) == ("alliance", "none"):
        return field not in (*_WHEN_NOTHING, "quantity")
    return not text or (text in _DITTOS and field in ("player", "group"))


def _is_reserved(field: str, name: str) -> bool:
    """Whether a name, such as "-", needs an apostrophe before it so as not to be read as a blank."""
    bare = name.lstrip("'")
    return bool(bare) and (is_blank(field, bare) or bare.lower() == NAMELESS)


def is_nothing(text: str) -> bool:
    return not text or text.lower() in _NOTHING


def _number(field: str, text: str) -> int:
    text = re.sub(_UNITS.get(field, "^$"), "", text.lower().replace("−", "-"))
    if field == "hull" and _HULL_ROWS.fullmatch(text):
        rows = [int(row) for row in re.findall(r"\d+", text)]
        if rows == sorted(rows, reverse=True):
            return sum(rows)
    whole = _WHOLE.match(re.sub(r"\D", "", text) if _THOUSANDS.fullmatch(text) else text)
    low, high = NUMBERS.get(field, (0, MAX_SHIPS))
    # Other numbers out of range are left to the set-up's own checks, so that a draft can hold them.
    if whole and (field != "quantity" or low <= int(whole[0]) <= high):
        return int(whole[0])
    or_rows = ", or three or more rows of boxes such as 2/2/2/1" if field == "hull" else ""
    raise ValueError(f"a whole number from {low} to {high}{or_rows}.{date_hint(text)}")


def value_of(field: str, text: str) -> Any:
    """A cell that is not blank as its field's type. Raises ValueError with what is allowed."""
    if field in _NAMES:
        if text.lower() == NAMELESS:
            return ""
        return text[1:] if _is_reserved(field, text) else text
    if field in _WHEN_NOTHING and text.lower() in (*_NOTHING, "none"):
        return _WHEN_NOTHING[field]
    if field == "ftl":
        if (truth := _TRUTHS.get(plain(text) or text)) is None:
            raise ValueError("yes or no.")
        return truth
    if field in CHOICES:
        if (choice := next((c for c in CHOICES[field] if plain(c) == plain(text)), None)) is None:
            raise ValueError(f"one of {', '.join(CHOICES[field])}.")
        return choice
    return _number(field, text)


def cell_for(field: str, value: str | int) -> str | int:
    """What to write so that `value_of` gives `value` back."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value == "" and field in ("player", "group", "name"):
        return NAMELESS
    if field in _NAMES and _is_reserved(field, str(value)):
        return f"'{value}"
    return value
