"""Ships that take one order together."""

from collections.abc import Sequence

from rulesbook.battlefleet.tactical.ships import label
from rulesbook.core import Bar

_MOST_LISTED = 5


class Detachment(tuple[int, ...]):
    """Their numbers, which read as a short list."""

    __slots__ = ()

    def __str__(self) -> str:
        if len(self) == 1:
            return label(self[0])
        numbers = [str(number) for number in dict.fromkeys(self)]
        if len(numbers) <= _MOST_LISTED + 1:
            return ", ".join(numbers)
        return f"{', '.join(numbers[:_MOST_LISTED])} and {len(numbers) - _MOST_LISTED} more"


def badly_named(ships: Sequence[int], rule: str) -> Bar | None:
    if not ships:
        return Bar(rule, "Name at least one ship.")
    return Bar(rule, "The same ship is named twice.") if len(set(ships)) < len(ships) else None
