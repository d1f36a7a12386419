"""Telling a row of totals from a ship, which may be called Sum or Total Eclipse."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import Any, Literal

from rulesbook.core.sheets import plain
from rulesbook.ftcamp.faults import MAX_NAME
from rulesbook.ftcamp.roster.cells import value_of

_WORD = r"\b(sub[ -]?totals?|totals?|sum|average)\b"
_BARE = re.compile(rf"\W*{_WORD}\W*", re.IGNORECASE)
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
    """Such as "Grand total", or "Total Blue" under Blue's ships."""
    if len(label) > 2 * MAX_NAME or not re.search(_WORD, label, re.IGNORECASE):
        return False
    rest = plain(re.sub(_WORD, "", label, flags=re.IGNORECASE))
    forces = {row[field] for row in above for field in ("player", "group")}
    return bool(_SURE.fullmatch(label) or (rest and rest in map(plain, forces)))


def kind_of_row(first: str, texts: Mapping[str, str], above: Above) -> Literal["totals", "forces", "unclear"]:
    """`first` is the row's first text, and `texts` are by field."""
    if any(texts.get(field, "")[:1].isalpha() and texts[field] != first for field in ("role", "ftl", "tug")):
        return "forces"  # words cannot be added up
    name = texts.get("name", "")
    if not name or name.isdigit():  # a count of ships may stand in the Ship column
        labels = [first, texts.get("player", ""), texts.get("group", "")]
        is_labelled = any(_BARE.fullmatch(label) or _is_sure(label, above) for label in labels)
        return "totals" if is_labelled or (not name and _rows_summed(texts, above) > 1) else "forces"
    if _is_sure(name, above) or (_BARE.fullmatch(first) and "hull" not in texts):
        return "totals"
    if not re.search(_WORD, name, re.IGNORECASE):
        return "forces"
    summed, is_bare = _rows_summed(texts, above), _BARE.fullmatch(name)
    if summed > 1 or ("thrust" not in texts and (summed or is_bare)):
        return "totals"
    return "unclear" if is_bare and (summed or name.casefold() != "sum") else "forces"
