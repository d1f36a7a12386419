"""Men by station. A muster is never changed in place, so copies of a ship can share it.

A station with nobody at it is left out.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache

Muster = dict[str, int]

CAPTAIN, OFFICERS, MARINE_OFFICERS = "captain", "officers", "marine officers"
HELMSMAN, TRIMSMAN, PETTY = "helmsman", "trimsman", "petty officers"
SIGNALMAN, DECKHANDS, MANOEUVRE = "signalman", "deckhands", "manoeuvring crew"
MARINES, GUARD = "marines", "guard"

# Each list starts with the man most easily spared. A gun's crew has the gun's label as its station.
ALL_OFFICERS = (MARINE_OFFICERS, OFFICERS, CAPTAIN)
LEADERS = (PETTY, MARINE_OFFICERS, OFFICERS, HELMSMAN, TRIMSMAN, CAPTAIN)
BRIDGE = (SIGNALMAN, OFFICERS, HELMSMAN, TRIMSMAN, CAPTAIN)
ON_DECK = (DECKHANDS, MARINES, PETTY, MARINE_OFFICERS)
NOT_RATINGS = frozenset((*LEADERS, MARINES, GUARD))
_RANKS = {DECKHANDS: 0, SIGNALMAN: 1, MARINES: 2, MANOEUVRE: 4, GUARD: 5} | {s: 6 + i for i, s in enumerate(LEADERS)}
_AS_HANDS = {CAPTAIN: OFFICERS, HELMSMAN: PETTY, TRIMSMAN: PETTY}
_MANY = {MANOEUVRE: "manoeuvring hands", "boarding party": "boarders", SIGNALMAN: "signalmen", GUARD: "guards"}


def headcount(men: Mapping[str, int], stations: Iterable[str] | None = None) -> int:
    if stations is None:
        return sum(men.values())
    count = 0
    for station in stations:
        count += men.get(station, 0)
    return count


def has_officer(men: Muster) -> bool:
    return CAPTAIN in men or OFFICERS in men or MARINE_OFFICERS in men


def plus(men: Muster, others: Mapping[str, int]) -> Muster:
    total = men.copy()
    for station, count in others.items():
        total[station] = total.get(station, 0) + count
    return total


def minus(men: Muster, others: Mapping[str, int]) -> Muster:
    left = men.copy()
    for station, count in others.items():
        if left.get(station, 0) > count:
            left[station] -= count
        else:
            left.pop(station, None)
    return left


def one_more(men: Muster, station: str) -> Muster:
    after = men.copy()
    after[station] = men[station] + 1 if station in men else 1
    return after


def one_fewer(men: Muster, station: str) -> Muster:
    """There must be a man there."""
    after = men.copy()
    if men[station] > 1:
        after[station] -= 1
    else:
        del after[station]
    return after


def by_worth(men: Iterable[str]) -> list[str]:
    """Stations, from the most easily spared to the captain. Gunners come after marines."""
    return sorted(men, key=lambda station: _RANKS.get(station, 3))


def by_prowess(men: Iterable[str]) -> list[str]:
    """The same for a boarding action, in which any seaman is more easily spared than a marine."""
    return sorted(by_worth(men), key=NOT_RATINGS.__contains__)


def take(men: Mapping[str, int], count: int, order: Iterable[str]) -> Muster:
    """Up to `count` men, emptying the stations in this order."""
    taken = {}
    for station in order:
        if count <= 0:
            break
        if station in men and (some := men[station]) > 0:
            taken[station] = some if some < count else count
            count -= some
    return taken


def is_rating(station: str) -> bool:
    """Whether its men are seamen, who can stand in for one another [Ship's Crew]."""
    return station not in NOT_RATINGS


def as_a_hand(station: str) -> str:
    """A man on a ship that is not his own keeps his rank, but not his station."""
    return _AS_HANDS.get(station, station) if station in NOT_RATINGS else DECKHANDS


def as_hands(men: Muster) -> Muster:
    found: Muster = {}
    for station, count in men.items():
        rank = as_a_hand(station)
        found[rank] = found.get(rank, 0) + count
    return found


def _worded(station: str, count: int) -> str:
    if station in (CAPTAIN, HELMSMAN, TRIMSMAN, SIGNALMAN) and count == 1:
        return f"the {station}"
    many = _MANY.get(station) or (station if station in _RANKS else f"{station} gunners")
    return f"{count} {many.removesuffix('s') if count == 1 else many}"


@lru_cache(maxsize=1024)
def one_man(station: str) -> str:
    """As the log words him."""
    return _worded(station, 1)


class Men(tuple[tuple[str, int], ...]):
    """A muster as the log words it."""

    __slots__ = ()

    def __str__(self) -> str:
        return ", ".join(_worded(station, count) for station, count in self) or "nobody"
