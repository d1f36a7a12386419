"""The odds of a volley, which has too many rolls to run through, added up a weapon at a time."""

from collections import defaultdict

Spread = dict[int, float]  # the chance of each amount of damage


def together(first: Spread, second: Spread) -> Spread:
    spread: Spread = defaultdict(float)
    for points, chance in first.items():
        for more, also in second.items():
            spread[points + more] += chance * also
    return spread
