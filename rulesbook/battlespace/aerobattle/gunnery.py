"""Fighter against fighter: arcs, blind spots and to-hit numbers [Air-to-Air Combat]."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import compress

from rulesbook.battlespace.aerobattle.damage import ABOVE_OR_BELOW
from rulesbook.battlespace.aerobattle.fighter import Airframe, Fighter, Mount
from rulesbook.battlespace.aerobattle.flight import ALTITUDES, NOE
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.battlespace.battle.gunnery import MODIFIERS, best_bays, chance_to_roll, to_hit
from rulesbook.battlespace.battle.sight import SECTORS, arcs_by_sector, bands, hour_struck, sector
from rulesbook.core import Bar, Check, Forecast, Hex, Total
from rulesbook.core.errors import whole_number
from rulesbook.core.figures import IN_FORCE, Figures

AIR_RULE = "Air-to-Air Combat"
BUSY_TARGET = -3
HEXSIDE = SECTORS // 6
VERDICTS = {True: "hit", False: "miss"}
_MOST_BATTERIES = 1024
_Pilot = tuple[bool, bool, bool, int, int, int]


def minimum_range(levels_apart: int) -> int:
    """The nearest, in hexes, that a target so many altitude levels away can be shot at."""
    return levels_apart + 1 if whole_number("The levels apart", levels_apart, 0, 5) else 0


LEAST_RANGE = tuple(map(minimum_range, range(len(ALTITUDES))))


def _pilot(fighter: Fighter) -> _Pilot:
    """All about a fighter that bears on its aim."""
    jinking = 0 if fighter.altitude > NOE else 1 if fighter.frame.is_omni else 2
    states = fighter.is_overthrusting, fighter.out_of_control, fighter.evading
    return *states, fighter.gunnery, fighter.hits("FCS radar"), jinking


def _terms(pilot: _Pilot) -> list[tuple[str, int]]:
    *states, gunnery, radar_hits, jinking = pilot
    rows = compress(("overthrust", "Out-of-Control", "attacker evading"), states)
    own = ("Gunnery", gunnery - 4), ("FCS radar", 2 * radar_hits), ("NOE", jinking)
    return [*((row, MODIFIERS.number(row)) for row in rows), *own]


def pilot_terms(fighter: Fighter) -> list[tuple[str, int]]:
    """What a fighter's own state adds to every attack that it makes."""
    return _terms(_pilot(fighter))


def _target_rows(target: Fighter) -> tuple[str, ...]:
    return ("target at rest",) * (len(target.trail) == 1) + ("target evading",) * target.evading


def air_to_hit(attacker: Fighter, target: Fighter, is_busy: bool = False, *more: str) -> Total:
    """`is_busy` says that the target is attacking the ground. `more` are rows of the table "to-hit-modifiers"."""
    hexes = max(1, attacker.hex.distance(target.hex))
    return _air_to_hit(hexes, _target_rows(target) + more, _pilot(attacker), is_busy, IN_FORCE.get())


def chances_by_range(attacker: Fighter, target: Fighter, is_busy: bool = False) -> Sequence[float]:
    """The chance of making `air_to_hit`, at each range that can be reached."""
    return _chances_by_range(_target_rows(target), _pilot(attacker), is_busy, IN_FORCE.get())


@lru_cache(maxsize=512)
def _chances_by_range(rows: tuple[str, ...], pilot: _Pilot, is_busy: bool, figures: Figures) -> Sequence[float]:
    numbers = [_air_to_hit(max(1, hexes), rows, pilot, is_busy, figures) for hexes in range(len(bands()))]
    return tuple(chance_to_roll(number.value) for number in numbers)


@lru_cache(maxsize=4096)
def _air_to_hit(hexes: int, rows: tuple[str, ...], pilot: _Pilot, is_busy: bool, figures: Figures) -> Total:
    busy = "target attacking the ground", BUSY_TARGET if is_busy else 0
    return Total.of(*to_hit(hexes, *rows).modifiers, *_terms(pilot), busy)


def _is_beside(one: Fighter, other: Fighter) -> bool:
    return one.hex == other.hex and one.altitude == other.altitude


def shot_to_hit(sky: Sky, attacker: Fighter, target: Fighter, mount: Mount | None = None) -> Total:
    """`air_to_hit`, with what the rest of the battle adds: ground attacks, a dogfight [Fighters], the kind of mount."""
    more = [mount.kind] if mount and mount.kind in MODIFIERS.labels["situation"] else []
    its_attacks = [attack for attack in sky.declared if attack.by == target.name]
    sharing = [other for other in sky.fighters.values() if other.hex == attacker.hex and other.side != attacker.side]
    if sharing and any(not other.fate and _is_beside(attacker, other) for other in sharing):
        if not _is_beside(attacker, target):
            more.append("firing out of a dogfight")
        elif any(x.kind == "air" and not _is_beside(target, sky.fighters[x.target]) for x in its_attacks):
            more.append("target distracted")
    is_busy = bool(sky.board) and any(attack.kind not in ("air", "TAG") for attack in its_attacks)
    return air_to_hit(attacker, target, is_busy, *more)


def attack_odds(number: Total) -> Forecast:
    return lambda dice: f"{VERDICTS[Check(number).roll(dice).passed]} (needs {number.value})"


class Bearing(dict[Mount, int]):
    """The mounts that can fire at some spot, and the damage of each. Caches know it by its identity."""

    __slots__ = ()
    __hash__ = object.__hash__  # type: ignore[assignment]


_NO_MOUNTS = Bearing()


class Battery:
    """What some mounts can do to a target, by its range and then its sector."""

    def __init__(self, mounts: Sequence[Mount], heat_sinks: int) -> None:
        self.bearing: list[list[Bearing]] = []
        self.points: list[list[int]] = []  # of the heaviest volley
        sectors, brackets = arcs_by_sector("fighter"), bands()
        for hexes, band in enumerate(brackets):
            if hexes <= 2 or band != brackets[hexes - 1]:  # nothing else changes with the range
                reaching = [(mount, damage) for mount in mounts if (damage := mount.reach(band, hexes))]
                shots = {arcs: Bearing(x for x in reaching if x[0].arc in arcs or not hexes) for arcs in set(sectors)}
                most = {arcs: sum(map(x.__getitem__, best_volley(x.items(), heat_sinks))) for arcs, x in shots.items()}
                bearing, points = [shots[arcs] for arcs in sectors], [most[arcs] for arcs in sectors]
            self.bearing.append(bearing)
            self.points.append(points)


_batteries: dict[tuple[int, tuple[str, ...], tuple[str, ...], Figures], tuple[Airframe, Battery]] = {}


@lru_cache(maxsize=512)
def _battery(mounts: tuple[Mount, ...], heat_sinks: int, figures: Figures) -> Battery:
    return Battery(mounts, heat_sinks)


def battery_of(fighter: Fighter) -> Battery:
    """Found by the frame's identity, since hashing its mounts is slow. An entry keeps its frame alive."""
    key = id(fighter.frame), fighter.lost_mounts, fighter.criticals, IN_FORCE.get()
    if not (found := _batteries.get(key)):
        if len(_batteries) >= _MOST_BATTERIES:
            _batteries.clear()
        found = _batteries[key] = (
            fighter.frame,
            _battery(tuple(fighter.working_mounts), fighter.frame.heat_sinks, key[-1]),
        )
    return found[1]


@lru_cache(maxsize=16384)
def lie(dq: int, dr: int) -> tuple[int, int]:
    """The range to an offset, and its sector from the north."""
    origin, there = Hex(0, 0), Hex(dq, dr)
    return origin.distance(there), sector(origin, 0, there)


def mounts_bearing(attacker: Fighter, target: Fighter, battery: Battery | None = None) -> Bearing:
    """Give the attacker's `battery` if it is to hand."""
    (q, r), (far_q, far_r) = attacker.hex, target.hex
    (hexes, way), by_range = lie(far_q - q, far_r - r), (battery or battery_of(attacker)).bearing
    if LEAST_RANGE[abs(attacker.altitude - target.altitude)] <= hexes < len(by_range):
        return by_range[hexes][(way - HEXSIDE * attacker.facing) % SECTORS]
    return _NO_MOUNTS


def sight_bar(attacker: Fighter, target: Fighter) -> Bar | None:
    """Why no mount can fire at `target`."""
    if mounts_bearing(attacker, target):
        return None
    hexes, least = attacker.hex.distance(target.hex), minimum_range(abs(attacker.altitude - target.altitude))
    if hexes < least:
        return Bar(AIR_RULE, "At that difference in altitude, {} must be {} or more hexes away.", target, least)
    return Bar(AIR_RULE, "No mount of {} both bears on {} and reaches it, at range {}.", attacker, target, hexes)


def angle_of_attack(attacker: Fighter, target: Fighter) -> str:
    """The column of the Random Hit Location Table. A shot through a corner strikes the side."""
    if attacker.altitude != target.altitude or attacker.hex == target.hex:
        return ABOVE_OR_BELOW
    return level_angle(sector(target.hex, target.facing, attacker.hex))


def level_angle(place: int) -> str:
    """The angle of a shot from the target's own altitude, by the sector in which the target sees the attacker."""
    hour = hour_struck(place)
    return {12: "fore", 6: "aft"}.get(hour, "right" if hour < 6 else "left")


def best_volley(damage: Iterable[tuple[Mount, int]], heat: int) -> list[Mount]:
    """The mounts that do the most damage within so much heat."""
    choices = list(damage)
    return [choices[place][0] for place in best_bays([(mount.heat, points) for mount, points in choices], heat)]
