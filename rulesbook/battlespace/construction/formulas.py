"""The construction formulas, a function each. Masses are in tons, and a part's is noted under the part's name."""

from fractions import Fraction
from math import ceil
from typing import Literal, get_args

from rulesbook.battlespace.arithmetic import exact, looked_up, nearest
from rulesbook.battlespace.craft.design import DROPSHIPS
from rulesbook.core.errors import BadInput, real_number, unknown, whole_number
from rulesbook.core.reckoning import Number, Reckoning, noted, percent, term

Hull = Literal["spheroid", "aerodyne", "jumpship", "warship", "station"]

HULLS: dict[str, str] = {kind: kind for kind in get_args(Hull)} | {"jumpship": "JumpShip", "warship": "WarShip"}
MASS_LIMITS = {
    "spheroid": (100, 100_000),
    "aerodyne": (100, 35_000),
    "jumpship": (5_500, 500_000),
    "warship": (5_525, 2_500_000),  # the lightest whose core is 2,500 tons
    "station": (5_500, 2_500_000),
}
HEAVIEST = 2_500_000
MAX_SAFE_THRUST = 10
MAX_INTEGRITY = 1000
STATION_KEEPING = (0.2, 0.4)
THRUST_A_G = 2


def check_hull(kind: str) -> None:
    if kind not in HULLS:
        raise unknown("kind of hull", kind, HULLS)


def check_mass(kind: str, tons: int) -> int:
    """`tons`, if a hull of this kind may have that mass [Determine Parameters]."""
    check_hull(kind)
    return whole_number(f"The tons of {'an' if kind == 'aerodyne' else 'a'} {HULLS[kind]}", tons, *MASS_LIMITS[kind])


def check_thrust(kind: str, thrust: float) -> None:
    if kind == "jumpship" and thrust not in STATION_KEEPING:
        raise BadInput(f"A JumpShip's thrust must be 0.2 or 0.4 Thrust Points (0.1 or 0.2 G), not {thrust!r}.")
    if kind in (*DROPSHIPS, "warship") and thrust not in range(1, MAX_SAFE_THRUST + 1):
        raise BadInput(f"Safe Thrust must be a whole number from 1 to {MAX_SAFE_THRUST}, not {thrust!r}.")


def _ship(kind: str, tons: int) -> Reckoning[int]:
    return term(check_mass(kind, tons), "tons of ship")


def thrust_points(gravities: float) -> float:
    """An acceleration in G, as Thrust Points."""
    acceleration = term(real_number("Acceleration in G", gravities, 0, 20), "G")
    return float(noted("Thrust Points", acceleration * term(THRUST_A_G, "for each G")))


def maximum_thrust(safe_thrust: float) -> int:
    safe = term(exact(real_number("Safe Thrust", safe_thrust, 0, 40)), "Safe Thrust")
    return noted("Maximum Thrust", (safe * Fraction(3, 2)).up())


def engine_tons(kind: str, tons: int, thrust: float = 0, clan: bool = False) -> int:
    """The engine, or a station's power plant [Determine Propulsion]."""
    ship = _ship(kind, tons)
    check_thrust(kind, thrust)
    if kind == "station":
        return noted("engine", (ship * percent(1)).nearest())
    share = percent((6.1 if clan else 6.5) if kind in DROPSHIPS else 6)
    return noted("engine", (ship * share * term(exact(thrust), "Thrust Points")).nearest())


def burn_day_tons(kind: str, tons: int, military: bool = True) -> float:
    """Fuel burnt in a day at 1 G."""
    rate = f"{'military' if military else 'civilian'} DropShip" if kind in DROPSHIPS else "large craft"
    burnt = looked_up("tons", "build-fuel", f"{rate} burn-day", check_mass(kind, tons))
    return float(noted("a day at 1 G burns", burnt / term(10, "for a station") if kind == "station" else burnt))


def thrust_per_ton(kind: str, tons: int) -> float:
    """Thrust Points from a ton of fuel in battle. A station burns a tenth as much as a JumpShip."""
    rate = "DropShip" if kind in DROPSHIPS else "large craft"
    points = looked_up("Thrust Points", "build-fuel", f"{rate} Thrust Points", check_mass(kind, tons))
    return float(noted("in battle, a ton gives", points * term(10, "for a station") if kind == "station" else points))


def pump_tons(fuel_tons: float) -> int:
    fuel = term(exact(real_number("Tons of fuel", fuel_tons, 0, HEAVIEST)), "tons of fuel")
    return noted("fuel pumps", (fuel * percent(2)).nearest())


def core_tons(kind: str, tons: int) -> int:
    """The K-F drive: a JumpShip's standard core, or a WarShip's compact one [Add K-F Drive]."""
    ship, share = _ship(kind, tons), {"jumpship": 95, "warship": 45.25}.get(kind)
    return noted("K-F drive", (ship * percent(share)).nearest()) if share else 0


def drive_integrity(kind: str, tons: int) -> int:
    core = term(core_tons(kind, tons), "tons of core")
    points = term(2) + core / 25_000 if kind == "warship" else term(exact(1.2)) + core / 60_000
    return noted("Drive Integrity", points.nearest()) if core.value else 0


def sail_tons(kind: str, tons: int) -> int:
    sail = 30 + _ship(kind, tons) / (20_000 if kind == "warship" else 7_500)
    return 0 if kind in DROPSHIPS else noted("jump sail", sail.nearest())


def sail_integrity(kind: str, tons: int) -> int:
    sail = term(sail_tons(kind, tons), "tons of sail")
    return noted("Sail Integrity", (1 + sail / 20).nearest()) if sail.value else 0


def integrity_limits(kind: str, tons: int, safe_thrust: float) -> tuple[int, int]:
    """The least and the most Structural Integrity allowed [Structural Mass]."""
    ship = _ship(kind, tons)
    if kind in ("jumpship", "station"):
        return 1, 1
    most_thrust = maximum_thrust(safe_thrust)
    if kind in DROPSHIPS:
        return noted("least Structural Integrity", term(most_thrust, "to match Maximum Thrust")), MAX_INTEGRITY
    by_mass = (ship / 22_000).up()
    least = by_mass.then(max(by_mass.value, most_thrust), "raised to match Maximum Thrust")
    return noted("least Structural Integrity", least), max(least.value, 30 * most_thrust)


def structure_tons(kind: str, tons: int, integrity: int = 1, tug: bool = False) -> int:
    frame: Reckoning[Number] = _ship(kind, tons)
    whole_number("Structural Integrity", integrity, 1, MAX_INTEGRITY)
    if kind not in ("jumpship", "station"):
        frame *= term(integrity, "SI")
    frame /= {"spheroid": 500, "aerodyne": 200, "jumpship": 150, "warship": 1000, "station": 100}[kind]
    return noted("structure", (frame * term(Fraction(11, 10), "for a tug") if tug else frame).nearest())


def bridge_tons(kind: str, tons: int) -> float:
    return float(noted("bridge", _ship(kind, tons) * percent(0.75 if kind in DROPSHIPS else 0.25)))


def free_heat_sinks(kind: str, engine: int, military: bool = True) -> int:
    """The heat sinks that come with an engine of so many tons [Heat Sinks]."""
    check_hull(kind)
    tons = term(whole_number("The engine's tons", engine, 0, HEAVIEST), "tons of engine")
    if kind == "spheroid":
        sinks = (tons / looked_up("", "build-heat-sinks", "military" if military else "civilian", engine)).up()
    elif kind == "aerodyne":
        sinks = (tons / (20 if military else 60)).nearest()
    else:
        sinks = (45 + (2 * tons).root()).nearest()
    return noted("free heat sinks", sinks)


def most_armor_tons(kind: str, tons: int, integrity: int = 1) -> float:
    """The armor that the frame can bear. Nothing but its mass limits a station's [Armoring a Ship]."""
    frame, label = term(structure_tons(kind, tons, integrity), "tons of structure"), "most tons of armor"
    if kind in DROPSHIPS:
        return float(noted(label, term(integrity, "SI") * term(exact(4.5 if kind == "aerodyne" else 3.6), "tons")))
    return tons if kind == "station" else noted(label, (frame / (12 if kind == "jumpship" else 50)).nearest())


def _points_per_ton(kind: str, tons: int, clan: bool, armor_type: str) -> Reckoning[Number]:
    hull, technology = kind if kind in DROPSHIPS else "large craft", "Clan" if clan else "Inner Sphere"
    base = looked_up("a ton", "build-armor", hull, check_mass(kind, tons), technology)
    extra = looked_up(f"for {armor_type}", "build-armor-types", armor_type, "extra points a ton")
    return base + extra if extra.value else base


def points_per_ton(kind: str, tons: int, clan: bool = False, armor_type: str = "standard") -> Fraction:
    return Fraction(_points_per_ton(kind, tons, clan, armor_type).value)


def armor_points(kind: str, tons: int, armor_tons: float, clan: bool = False, armor_type: str = "standard") -> int:
    """The points to share among the facings, before the frame's bonus."""
    armor = term(exact(real_number("Tons of armor", armor_tons, 0, HEAVIEST)), "tons of armor")
    return noted("Armor Points", (armor * _points_per_ton(kind, tons, clan, armor_type)).nearest())


def armor_bonus(integrity: int) -> int:
    """The points that the frame adds to the armor of every facing."""
    return noted("the frame's bonus to each facing", (term(integrity, "SI") / 10).nearest())


def even_armor(points: int, facings: int) -> tuple[int, ...]:
    """Nose first and aft last. What does not divide goes to those two, so that the sides match."""
    each = noted("each facing's share", (term(points, "points") / term(facings, "facings")).down())
    if odd := points % facings:
        noted("left over, for the nose and aft", term(odd, "points"))
    return (each + odd - odd // 2, *[each] * (facings - 2), each + odd // 2)


def station_deck_tons(metres: int) -> int:
    """A station's grav deck of this diameter [Space Stations]."""
    return 500 * ceil(whole_number("The grav deck's metres", metres, 0, 2_000) / 700)


def dry_dock_tons(largest_craft: int, pressurized: bool = False) -> int:
    whole_number("The tons of the largest craft in dry dock", largest_craft, 0, HEAVIEST)
    return nearest(largest_craft * Fraction(3 if pressurized else 1, 40))
