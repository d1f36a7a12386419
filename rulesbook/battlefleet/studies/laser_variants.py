"""Other guesses at the lost rows of the Laser Combat Results Table [21.5]."""

from itertools import pairwise
from random import Random
from typing import NamedTuple

from rulesbook.battlefleet.tactical.damage import NO_EFFECT
from rulesbook.battlefleet.tactical.lasers import LASER, LAST_BLOCK

# How hard each result hits, in boxes. A D counts as 8, about all that a transport has to lose.
BOXES = {NO_EFFECT: 0, "iL": 1, "R": 1, "D": 8} | {f"{track}{boxes}": boxes for track in "BL" for boxes in range(1, 5)}

_RESULTS = [result for result in BOXES if result != NO_EFFECT]
_HIT_SPREAD = 15  # of 324 shots: the printed rows' hit rates, too, differ by 5 in 108 from strength to strength
_STEPS = 2500


class _Row(NamedTuple):
    """Like every printed row, it has one result, and the ranges at which that is scored."""

    result: str
    hits: frozenset[str]


_Rows = dict[tuple[str, ...], _Row]


def _by_strength(blocks: list[int]) -> list[int]:
    return [sum(blocks[min(strength + die, LAST_BLOCK) - 1] for die in range(1, 7)) for strength in range(LAST_BLOCK)]


def _fits(rows: _Rows, fit_fire_groups: bool) -> bool:
    """Strength makes hits harder but no more frequent, and every result that the rules explain occurs [21.6]."""
    hits, harm, weight = [0] * LAST_BLOCK, [0] * LAST_BLOCK, [0] * LAST_BLOCK
    for (first, _), row in rows.items():
        block = int(first) - 1
        hits[block] += len(row.hits)
        harm[block] += len(row.hits) * BOXES[row.result]
        weight[block] += BOXES[row.result]
    rates, gains = _by_strength(hits), [0] + [b - a for a, b in pairwise(_by_strength(harm))]
    return (
        max(rates) - min(rates) <= _HIT_SPREAD
        and weight == sorted(weight)
        and min(gains[1:]) > 0
        and {"R", "D"} <= {row.result for row in rows.values()}
        and (not fit_fire_groups or gains[4] < gains[5] > gains[6] < gains[7])
    )


def laser(rng: Random, fit_fire_groups: bool) -> dict[tuple[str, ...], str]:
    """From our table, give a lost row another result or move a hit to another row, for as long as it all fits.

    So each range keeps its share of hits, which is that of the printed rows.
    """
    rows: _Rows = {}
    for row in LASER.rows:
        scored = {c: value for c in LASER.columns if (value := LASER.find(*row, c).value) != NO_EFFECT}
        rows[row] = _Row(next(iter(scored.values())), frozenset(scored))
    lost = {c: [row for row in rows if LASER.find(*row, c).source == "house"] for c in LASER.columns}
    for _ in range(_STEPS):
        column = rng.choice(LASER.columns)
        a, b = rng.sample(lost[column], 2)
        if column == LASER.columns[0]:  # every row hits at this range, and only a wholly lost one is lost here
            change = {a: rows[a]._replace(result=rng.choice(_RESULTS))}
        elif (column in rows[a].hits) != (column in rows[b].hits):
            change = {row: rows[row]._replace(hits=rows[row].hits ^ {column}) for row in (a, b)}
        else:
            continue
        if _fits(rows | change, fit_fire_groups):
            rows |= change
    return {(*row, c): rows[row].result if c in rows[row].hits else NO_EFFECT for row in rows for c in LASER.columns}
