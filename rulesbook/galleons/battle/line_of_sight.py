"""What a line of fire passes over [Line of Sight]."""

from collections.abc import Iterable
from functools import lru_cache
from math import cos, radians, sin

from rulesbook.core import Hex

_NORMALS = [(sin(radians(60 * side)), cos(radians(60 * side))) for side in range(6)]
_SLACK = 1e-9
_ORIGIN = Hex(0, 0)


@lru_cache(maxsize=4096)
def _crossed(target: Hex) -> dict[Hex, bool]:
    """The hexes between the origin and `target`, each with whether the line goes through it or only clips it."""
    x, y = target.centre
    found, length = {}, target.distance(_ORIGIN)
    for place in _ORIGIN.within(length):
        if place in (_ORIGIN, target) or place.distance(_ORIGIN) + place.distance(target) > length + 1:
            continue
        cx, cy = place.centre
        # Each hexside bounds the part of the line, from 0 to 1, that is inside the hex.
        sides = [(x * nx + y * ny, 0.5 + cx * nx + cy * ny) for nx, ny in _NORMALS]
        along = [room for rate, room in sides if abs(rate) < _SLACK]
        ins = {side: room / rate for side, (rate, room) in enumerate(sides) if rate < -_SLACK}
        outs = {side: room / rate for side, (rate, room) in enumerate(sides) if rate > _SLACK}
        enters, leaves = max(ins.values()), min(outs.values())
        if leaves - enters > _SLACK and min(along, default=0) > -_SLACK:
            pairs = [(a, b) for a in ins for b in outs if ins[a] > enters - _SLACK and outs[b] < leaves + _SLACK]
            found[place] = min(along, default=1) > _SLACK and any((a - b) % 6 in (2, 3, 4) for a, b in pairs)
    return found


def hexes_between(start: Hex, end: Hex) -> dict[Hex, bool]:
    """Each hex that the line touches, in order: True where it crosses two hexsides that are not adjacent."""
    crossed = _crossed(Hex(end.q - start.q, end.r - start.r))
    places = sorted(crossed, key=lambda place: sum(length**2 for length in place.centre))
    return {Hex(start.q + place.q, start.r + place.r): crossed[place] for place in places}


def passes_over(start: Hex, end: Hex, places: Iterable[Hex]) -> bool:
    """Whether the line touches any of `places`."""
    q, r = start
    crossed = _crossed(Hex(end.q - q, end.r - r))
    return not crossed.keys().isdisjoint([(place.q - q, place.r - r) for place in places])


def is_blocked(
    start: Hex, end: Hex, ships: Iterable[tuple[Hex, int]], altitude: int = 0, end_altitude: int | None = None
) -> bool:
    """Whether ships, each a hex and an altitude, hide `end` from `start`."""
    crossed = _crossed(Hex(end.q - start.q, end.r - start.r))
    slope = ((altitude if end_altitude is None else end_altitude) - altitude) / max(1, start.distance(end))
    in_the_way = {}
    for place, height in ships:
        if (through := crossed.get(Hex(place.q - start.q, place.r - start.r))) is not None:
            # On the altitude gauge a ship fills the lower half of her box, and sights run from the middle of that.
            low, high = sorted(altitude + slope * (start.distance(place) + edge) for edge in (-0.5, 0.5))
            if low < height + 0.25 and high > height - 0.25:
                in_the_way[place] = through
    return len(in_the_way) > 1 or any(in_the_way.values())
