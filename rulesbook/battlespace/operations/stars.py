"""Star classes, and the distances and charging times that go with them."""

import re

from rulesbook.core import Cell, load_table
from rulesbook.core.errors import BadInput

PROXIMITY = load_table("battlespace", "ops-proximity")
RECHARGE = load_table("battlespace", "ops-recharge")

STAR_CLASSES = tuple(kind + subtype for kind in PROXIMITY.labels["type"][::-1] for subtype in PROXIMITY.columns)


def _keys(star: str) -> tuple[str, str]:
    """A class as catalogues write it, such as "G2" or "g2 V", split into type and subtype."""
    match = re.fullmatch(r"([A-Z])\s*(\d)\s*[IV]{0,3}", str(star).strip().upper())
    if not match or match[1] + match[2] not in STAR_CLASSES:
        kinds = ", ".join(PROXIMITY.labels["type"])
        raise BadInput(f'There is no star class {star!r}. Give a type ({kinds}) and a subtype from 0 to 9, as in "G2".')
    return match[1], match[2]


def proximity(star: str) -> float:
    """Billions of kilometres from a star to its nearest safe jump point [Jump Point]."""
    return float(PROXIMITY.cell(*_keys(star)).value)


def sail_charge(star: str) -> Cell:
    """The hours that an undamaged ship needs under this star."""
    return RECHARGE.cell(*_keys(star))
