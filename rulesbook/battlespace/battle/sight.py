"""What one unit sees of another: arcs, range and what lies between [Firing Arcs] [Range]."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from rulesbook.battlespace.battle.planet import AIR, GROUND, INTERFACE, ROWS
from rulesbook.battlespace.battle.state import Battle, Unit
from rulesbook.battlespace.craft.design import ARCS, RANGES, Design
from rulesbook.core import Hex, load_table
from rulesbook.core.errors import unknown, whole_number
from rulesbook.core.figures import IN_FORCE, Figures

ARC_EDGES = load_table("battlespace", "arcs")
ATTACK = load_table("battlespace", "attack")

SECTORS = 24  # each hour of the clock face, and each gap between two hours
MOST_AIR_HEXES = 5
_ORIGIN = Hex(0, 0)
_LARGE_FACINGS = ("nose", "fore-right", "aft-right", "aft", "aft-left", "fore-left")
_DROPSHIP_FACINGS = ("nose", "right", "right", "aft", "left", "left")


@lru_cache(maxsize=8192)
def _polar(dq: int, dr: int) -> tuple[int, int]:
    """How far off a hex is, and in which sector from the north."""
    hour, past = divmod(_ORIGIN.bearing(Hex(dq, dr)), 30)
    return _ORIGIN.distance(Hex(dq, dr)), 2 * int(hour) + bool(past)


def _from_the_nose(from_north: int, facing: int, rolled: bool) -> int:
    return (4 * facing - from_north if rolled else from_north - 4 * facing) % SECTORS


def sector(here: Hex, facing: int, there: Hex, rolled: bool = False) -> int:
    """Where `there` lies from a ship's nose, in half hours clockwise. Rolling over swaps its sides."""
    return _from_the_nose(_polar(there.q - here.q, there.r - here.r)[1], facing, rolled)


def arcs_by_sector(kind: str) -> tuple[frozenset[str], ...]:
    return _arcs_by_sector(kind, IN_FORCE.get())


@lru_cache(maxsize=64)
def _arcs_by_sector(kind: str, figures: Figures) -> tuple[frozenset[str], ...]:
    def covers(arc: str, place: int) -> bool:
        shape = "aft" if kind == "aerodyne" and arc.startswith("aft") else arc
        start, end = (2 * ARC_EDGES.number(shape, edge) for edge in ("from", "to"))
        return (place - start) % SECTORS <= (end - start) % SECTORS

    arcs = [arc for arc in ARCS.get(kind, ()) if arc != "sky"]
    return tuple(frozenset(arc for arc in arcs if covers(arc, place)) for place in range(SECTORS))


def arcs_that_overlap(kind: str) -> list[frozenset[str]]:
    """Each set of arcs that can bear on one spot."""
    return list(dict.fromkeys(arcs_by_sector(kind)))


def arcs_at(kind: str, hour: float) -> list[str]:
    """The arcs of a kind of craft that take in a target at that hour of the clock, with the nose at 12."""
    if kind not in ARCS:
        raise unknown("armed kind of craft", kind, ARCS)
    place = (2 * int(hour) + (hour != int(hour))) % SECTORS
    return [arc for arc in ARCS[kind] if arc in arcs_by_sector(kind)[place]]


def hour_struck(place: int) -> int:
    """The hexside (an even hour) or corner (an odd one) through which a shot from that sector comes."""
    return (place // 2 if place % 4 == 2 else 2 * ((place + 1) // 4)) % 12 or 12


def facings_struck(design: Design, hour: int) -> tuple[str, ...]:
    """The armor that a shot from that hour hits: two at a corner, for the target to choose [Applying Damage]."""
    whole_number("The hour", hour, 1, 12)
    if design.sheet is None:
        return design.facings
    names = _LARGE_FACINGS if design.is_large else _DROPSHIP_FACINGS
    before, after = names[hour // 2 % 6], names[(hour + 1) // 2 % 6]
    return (before,) if before == after else (before, after)


def bands() -> tuple[int, ...]:
    """For each range in hexes that can be reached, its bracket: 0 for short, to 3 for extreme."""
    return _bands(IN_FORCE.get())


@lru_cache(maxsize=8)
def _bands(figures: Figures) -> tuple[int, ...]:
    found: list[int] = []
    for band, name in enumerate(RANGES):
        found += [band] * (ATTACK.number(name, "up to hexes") + 1 - len(found))
    return tuple(found)


def range_band(hexes: int) -> str:
    """ "short", "medium", "long", "extreme" or "out of range"."""
    return RANGES[bands()[hexes]] if whole_number("The range", hexes, 0, 10_000) < len(bands()) else "out of range"


@lru_cache(maxsize=8192)
def _lines(dq: int, dr: int) -> tuple[tuple[tuple[int, int], ...], ...]:
    """The hexes from next to the origin as far as the far end. Along a hexside there are two ways.

    They are plain pairs, which the garbage collector can forget about.
    """
    length = _ORIGIN.distance(Hex(dq, dr))
    left, right = (
        tuple([_nearest(dq * i / length + nudge, dr * i / length + 2 * nudge) for i in range(1, length + 1)])
        for nudge in (1e-6, -1e-6)
    )
    return (left,) if left == right else (left, right)


def _nearest(q: float, r: float) -> tuple[int, int]:
    a, b, c = round(q), round(r), round(q + r)
    off_a, off_b, off_c = abs(a - q), abs(b - r), abs(c - q - r)
    return (c - b, b) if off_b <= off_a >= off_c else (a, c - a) if off_b > off_c else (a, b)


def lines(here: Hex, there: Hex) -> list[list[Hex]]:
    return [[Hex(here.q + q, here.r + r) for q, r in line] for line in _lines(there.q - here.q, there.r - here.r)]


def _fewest(here: Hex, there: Hex, obstacles: Iterable[tuple[int, int]]) -> int:
    """How many obstacles lie on the clearer line of sight."""
    q, r, far_q, far_r = here.q, here.r, there.q, there.r
    west, east = (q, far_q) if q < far_q else (far_q, q)
    north, south = (r, far_r) if r < far_r else (far_r, r)
    offsets = [(a - q, b - r) for a, b in obstacles if west <= a <= east and north <= b <= south]
    return min([sum(map(line.__contains__, offsets)) for line in _lines(far_q - q, far_r - r)]) if offsets else 0


def air_range(here: Hex, there: Hex) -> int | None:
    """The range beside a planet, or None past five hexes of atmosphere [Combat (Atmospheric)]."""
    row, far_row, dr = here.q, there.q, there.r - here.r
    if far_row == GROUND and row > INTERFACE:
        row, far_row, dr = far_row, row, -dr
    dq = far_row - row
    # A line crosses the same rows as its mirror image, and every steep line crosses each row once.
    dr = max(dr, -dq - dr, 0, -dq)
    return _air_range(row, dq, dr, IN_FORCE.get())


@lru_cache(maxsize=256)
def _depth(row: int, figures: Figures) -> int:
    """What one hex of a row adds to the range."""
    return AIR.number(ROWS[max(row, 0)], "range")


@lru_cache(maxsize=8192)
def _air_range(altitude: int, dq: int, dr: int, figures: Figures) -> int | None:
    found = []
    for line in _lines(dq, dr):
        rows = [altitude + q for q, _ in line] or [altitude]
        low = [row for row in rows if row <= INTERFACE]
        if len(low) - low.count(INTERFACE) <= MOST_AIR_HEXES:
            found.append(len(rows) - len(low) + sum([_depth(row, figures) for row in low]))
    return min(found, default=None)


def positions(attacker: Unit, target: Unit) -> tuple[Hex, Hex]:
    """In a shared hex, whichever came later is taken to be in the hex that it has just left."""
    if attacker.hex != target.hex:
        return attacker.hex, target.hex
    return (attacker.came_from, target.hex) if attacker.arrival >= target.arrival else (attacker.hex, target.came_from)


def hour_of_attack(attacker: Unit, target: Unit) -> int:
    here, there = positions(attacker, target)
    return hour_struck(sector(there, target.facing, here, target.rolled))


def is_dogfighting(battle: Battle, unit: Unit) -> bool:
    if is_flying_fighter(unit):
        here, side = unit.hex, unit.side
        for other in battle.units.values():
            if other.hex == here and other.side != side and is_flying_fighter(other):
                return True
    return False


def is_flying_fighter(unit: Unit) -> bool:
    return unit.craft.design.kind == "fighter" and unit.place == "flying"


def range_between(battle: Battle, here: Hex, there: Hex) -> int | None:
    is_low = battle.has_air and (here.q <= INTERFACE or there.q <= INTERFACE)
    return air_range(here, there) if is_low else here.distance(there) or 1


def crosses_interface(battle: Battle, here: Hex, there: Hex) -> bool:
    return (here.q - INTERFACE) * (there.q - INTERFACE) < 0 and battle.has_air


def is_blocked(battle: Battle, here: Hex, there: Hex) -> bool:
    return here in battle.rocks or _fewest(here, there, battle.rocks) > 0


def debris_between(battle: Battle, here: Hex, there: Hex) -> int:
    return _fewest(here, there, [wreck.hex for wreck in battle.debris if wreck.hex != there]) if battle.debris else 0


@dataclass(slots=True)
class Sight:
    hexes: int
    range: int | None  # with the air counted; None if there is too much of it
    arcs: frozenset[str]
    crosses_interface: bool


def is_above(base: Hex, place: Hex) -> bool:
    """Whether a ground base can fire there. Its arc's diagram is lost, and is taken to be the wedge above it."""
    return 0 <= base.r - place.r <= place.q


def sight(battle: Battle, attacker: Unit, target: Unit) -> Sight:
    design, here, there = attacker.craft.design, attacker.hex, target.hex
    hexes, bearing = _polar(there.q - here.q, there.r - here.r)
    if design.kind == "ground base":
        arcs = frozenset(design.arcs if is_above(here, there) else ())
    elif not hexes and (target.is_ground_target or (is_flying_fighter(attacker) and is_flying_fighter(target))):
        arcs = frozenset(design.arcs)
    else:
        if not hexes:
            origin, mark = positions(attacker, target)
            _, bearing = _polar(mark.q - origin.q, mark.r - origin.r)
        arcs = _arcs_by_sector(design.kind, IN_FORCE.get())[_from_the_nose(bearing, attacker.facing, attacker.rolled)]
    if attacker.place == "docked":
        arcs -= {"aft", "aft-left", "aft-right"} if design.kind == "aerodyne" else {"aft"}
    if not battle.has_air or (here.q > INTERFACE and there.q > INTERFACE):
        return Sight(hexes, hexes or 1, arcs, False)
    return Sight(hexes, air_range(here, there), arcs, crosses_interface(battle, here, there))


def range_through_air(hexes: int) -> str:
    """The bracket of a shot that stays in atmosphere all the way."""
    reach = air_range(Hex(1, 0), Hex(1, whole_number("The range", hexes, 0, 100)))
    return "out of range" if reach is None else range_band(reach)
