"""Telling totals from ships. A ship may be called Sum or Total Eclipse, and a total may be called anything."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import Any, Literal

from rulesbook.core.sheets.grid import Row, plain
from rulesbook.ftcamp.faults import MAX_NAME
from rulesbook.ftcamp.roster.cells import value_of
from rulesbook.ftcamp.roster.columns import Block

_WORD = r"\b(sub[ -]?totals?|totals?|sum|average)\b"
_BARE = re.compile(rf"\W*{_WORD}\W*", re.IGNORECASE)
_ALL = re.compile(r"\W*(all( ships)?|overall|altogether|in all|combined|everything)\W*", re.IGNORECASE)
_SURE = re.compile(rf"(.+\btotals?|.*\bsub[ -]?totals?\b.*|{_WORD}\W+(for|points|pts|ships)\b.*)\W*", re.IGNORECASE)

Above = Sequence[Mapping[str, Any]]  # the values of the ships' rows so far


def _rows_summed(texts: Mapping[str, str], above: Above) -> int:
    """How many of the rows just above add up to this row's points and hull, or 0."""
    fields = [field for field in ("points", "hull") if field in texts]
    if fields:
        with suppress(ValueError):
            sums = [list(accumulate(row[f] * row.get("quantity", 1) for row in reversed(above))) for f in fields]
            return list(zip(*sums, strict=True)).index(tuple(value_of(field, texts[field]) for field in fields)) + 1
    return 0


def _is_sure(label: str, above: Above) -> bool:
    """Whether the label can only mean totals, such as "Grand total", or "Total Blue" under Blue's ships."""
    if len(label) > 2 * MAX_NAME or not re.search(_WORD, label, re.IGNORECASE):
        return False
    rest = plain(re.sub(_WORD, "", label, flags=re.IGNORECASE))
    forces = {row[field] for row in above for field in ("player", "group")}
    return bool(_SURE.fullmatch(label) or (rest and rest in map(plain, forces)))


def _has_words(first: str, texts: Mapping[str, str]) -> bool:
    """Whether the row gives a role, a drive or a tug. Those cannot be added up, so it is no row of totals."""
    return any(texts.get(field, "")[:1].isalpha() and texts[field] != first for field in ("role", "ftl", "tug"))


def may_be_totals(first: str, texts: Mapping[str, str], above: Above) -> bool:
    """Whether a row that is read as a ship has the points and hull of two or more of the rows above, added up."""
    return "name" in texts and not _has_words(first, texts) and _rows_summed(texts, above) > 1


def cost_of_one(block: Block, row: Row, values: Mapping[str, Any]) -> int | None:
    """The column with one ship's cost, if the row's Points are that times its Qty."""
    quantity, points = values.get("quantity", 1), values.get("points")
    if quantity > 1 and points and not block.is_for_one_ship("points"):
        for column, text in enumerate(row.cells):
            with suppress(ValueError):
                if column not in block.columns.values() and value_of("points", text) * quantity == points:
                    return column
    return None


def kind_of_row(first: str, texts: Mapping[str, str], above: Above) -> Literal["totals", "forces", "unclear"]:
    """`first` is the row's first text, and `texts` are by field."""
    if _has_words(first, texts):
        return "forces"
    name = texts.get("name", "")
    if not name or name.isdigit():  # a count of ships may stand in the Ship column
        labels = [first, texts.get("player", ""), texts.get("group", "")]
        is_labelled = any(_BARE.fullmatch(label) or _is_sure(label, above) for label in labels)
        is_labelled |= "points" in texts and any(map(_ALL.fullmatch, labels))
        return "totals" if is_labelled or (not name and _rows_summed(texts, above) > 1) else "forces"
    if _is_sure(name, above) or (_BARE.fullmatch(first) and "hull" not in texts):
        return "totals"
    is_bare = _BARE.fullmatch(name) or _ALL.fullmatch(name)
    if not is_bare and not re.search(_WORD, name, re.IGNORECASE):
        return "forces"
    summed = _rows_summed(texts, above)
    if summed > 1 or ("thrust" not in texts and (summed or is_bare)):
        return "totals"
    return "unclear" if is_bare and (summed or name.casefold() != "sum") else "forces"
