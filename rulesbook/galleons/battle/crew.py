"""Men by station. A muster is never changed in place, so copies of a ship can share it."""

from collections.abc import Iterable, Mapping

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
_RANKS = {DECKHANDS: 0, SIGNALMAN: 1, MARINES: 2, MANOEUVRE: 4, GUARD: 5} | {s: 6 + i for i, s in enumerate(LEADERS)}
_NOT_GUNS = (*_RANKS, "boarding party")


def headcount(men: Mapping[str, int], stations: Iterable[str] | None = None) -> int:
    return sum(men.values()) if stations is None else sum([men.get(station, 0) for station in stations])


def plus(men: Muster, others: Mapping[str, int]) -> Muster:
    return men | {station: men.get(station, 0) + count for station, count in others.items()}


def minus(men: Muster, others: Mapping[str, int]) -> Muster:
    return {station: left for station, count in men.items() if (left := count - others.get(station, 0)) > 0}


def by_worth(men: Iterable[str]) -> list[str]:
    """Stations, from the most easily spared to the captain. Gunners come after marines."""
    return sorted(men, key=lambda station: _RANKS.get(station, 3))


def take(men: Mapping[str, int], count: int, order: Iterable[str]) -> Muster:
    """Up to `count` men, emptying the stations in this order."""
    taken = {}
    for station in order:
        if (some := min(count, men.get(station, 0))) > 0:
            taken[station] = some
            count -= some
    return taken


def is_rating(station: str) -> bool:
    """Whether its men are seamen, who can stand in for one another [Ship's Crew]."""
    return station not in LEADERS and station not in (MARINES, GUARD)


class Men(tuple[tuple[str, int], ...]):
    """A muster as the log words it."""

    __slots__ = ()

    def __str__(self) -> str:
        worded = (f"{count} × {station}" + " gunner" * (station not in _NOT_GUNS) for station, count in self)
        return ", ".join(worded) or "nobody"
