"""The construction formulas, a function each. Masses are in tons."""

from fractions import Fraction
from math import ceil, sqrt
from typing import Literal, get_args

from rulesbook.battlespace.arithmetic import exact, figure, nearest
from rulesbook.battlespace.craft.design import DROPSHIPS
from rulesbook.core.errors import BadInput, real_number, unknown, whole_number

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


def thrust_points(gravities: float) -> float:
    """An acceleration in G, as Thrust Points."""
    return real_number("Acceleration in G", gravities, 0, 20) * THRUST_A_G


def maximum_thrust(safe_thrust: float) -> int:
    return ceil(exact(real_number("Safe Thrust", safe_thrust, 0, 40)) * 3 / 2)


def engine_tons(kind: str, tons: int, thrust: float = 0, clan: bool = False) -> int:
    """The engine, or a station's power plant [Determine Propulsion]."""
    check_mass(kind, tons)
    check_thrust(kind, thrust)
    if kind == "station":
        return nearest(Fraction(tons, 100))
    percent = (6.1 if clan else 6.5) if kind in DROPSHIPS else 6
    return nearest(tons * exact(thrust) * exact(percent) / 100)


def burn_day_tons(kind: str, tons: int, military: bool = True) -> float:
    """Fuel burnt in a day at 1 G."""
    check_mass(kind, tons)
    rate = f"{'military' if military else 'civilian'} DropShip" if kind in DROPSHIPS else "large craft"
    return float(figure("build-fuel", f"{rate} burn-day", tons) / (10 if kind == "station" else 1))


def thrust_per_ton(kind: str, tons: int) -> float:
    """Thrust Points from a ton of fuel in battle. A station burns a tenth as much as a JumpShip."""
    check_mass(kind, tons)
    rate = "DropShip" if kind in DROPSHIPS else "large craft"
    return float(figure("build-fuel", f"{rate} Thrust Points", tons) * (10 if kind == "station" else 1))


def pump_tons(fuel_tons: float) -> int:
    return nearest(exact(real_number("Tons of fuel", fuel_tons, 0, HEAVIEST)) / 50)


def core_tons(kind: str, tons: int) -> int:
    """The K-F drive: a JumpShip's standard core, or a WarShip's compact one [Add K-F Drive]."""
    percent = {"jumpship": 95, "warship": 45.25}.get(kind, 0)
    return nearest(check_mass(kind, tons) * exact(percent) / 100)


def drive_integrity(kind: str, tons: int) -> int:
    core = core_tons(kind, tons)
    points = 2 + Fraction(core, 25_000) if kind == "warship" else exact(1.2) + Fraction(core, 60_000)
    return nearest(points) if core else 0


def sail_tons(kind: str, tons: int) -> int:
    check_mass(kind, tons)
    return 0 if kind in DROPSHIPS else nearest(30 + Fraction(tons, 20_000 if kind == "warship" else 7_500))


def sail_integrity(kind: str, tons: int) -> int:
    sail = sail_tons(kind, tons)
    return nearest(1 + Fraction(sail, 20)) if sail else 0


def integrity_limits(kind: str, tons: int, safe_thrust: float) -> tuple[int, int]:
    """The least and the most Structural Integrity allowed [Structural Mass]."""
    check_mass(kind, tons)
    if kind in ("jumpship", "station"):
        return 1, 1
    most_thrust = maximum_thrust(safe_thrust)
    if kind in DROPSHIPS:
        return most_thrust, MAX_INTEGRITY
    least = max(most_thrust, ceil(tons / 22_000))
    return least, max(least, 30 * most_thrust)


def structure_tons(kind: str, tons: int, integrity: int = 1, tug: bool = False) -> int:
    check_mass(kind, tons)
    whole_number("Structural Integrity", integrity, 1, MAX_INTEGRITY)
    share = {
        "spheroid": Fraction(integrity, 500),
        "aerodyne": Fraction(integrity, 200),
        "jumpship": Fraction(1, 150),
        "warship": Fraction(integrity, 1000),
        "station": Fraction(1, 100),
    }[kind]
    return nearest(tons * share * (Fraction(11, 10) if tug else 1))


def bridge_tons(kind: str, tons: int) -> float:
    return check_mass(kind, tons) * (3 if kind in DROPSHIPS else 1) / 400


def free_heat_sinks(kind: str, engine: int, military: bool = True) -> int:
    """The heat sinks that come with an engine of so many tons [Heat Sinks]."""
    check_hull(kind)
    whole_number("The engine's tons", engine, 0, HEAVIEST)
    if kind == "spheroid":
        return ceil(engine / figure("build-heat-sinks", "military" if military else "civilian", engine))
    if kind == "aerodyne":
        return nearest(Fraction(engine, 20 if military else 60))
    return nearest(45 + sqrt(2 * engine))


def most_armor_tons(kind: str, tons: int, integrity: int = 1) -> float:
    """The armor that the frame can bear. Nothing but its mass limits a station's [Armoring a Ship]."""
    structure = structure_tons(kind, tons, integrity)
    if kind in DROPSHIPS:
        return float(integrity * exact(4.5 if kind == "aerodyne" else 3.6))
    return tons if kind == "station" else nearest(Fraction(structure, 12 if kind == "jumpship" else 50))


def points_per_ton(kind: str, tons: int, clan: bool = False, armor_type: str = "standard") -> Fraction:
    hull, technology = kind if kind in DROPSHIPS else "large craft", "Clan" if clan else "Inner Sphere"
    base = figure("build-armor", hull, check_mass(kind, tons), technology)
    return base + figure("build-armor-types", armor_type, "extra points a ton")


def armor_points(kind: str, tons: int, armor_tons: float, clan: bool = False, armor_type: str = "standard") -> int:
    """The points to share among the facings, before the frame's bonus."""
    real_number("Tons of armor", armor_tons, 0, HEAVIEST)
    return nearest(exact(armor_tons) * points_per_ton(kind, tons, clan, armor_type))


def armor_bonus(integrity: int) -> int:
    """The points that the frame adds to the armor of every facing."""
    return nearest(Fraction(integrity, 10))


def even_armor(points: int, facings: int) -> tuple[int, ...]:
    """Nose first and aft last. What does not divide goes to those two, so that the sides match."""
    each, odd = divmod(points, facings)
    return (each + odd - odd // 2, *[each] * (facings - 2), each + odd // 2)


def station_deck_tons(metres: int) -> int:
    """A station's grav deck of this diameter [Space Stations]."""
    return 500 * ceil(whole_number("The grav deck's metres", metres, 0, 2_000) / 700)


def dry_dock_tons(largest_craft: int, pressurized: bool = False) -> int:
    whole_number("The tons of the largest craft in dry dock", largest_craft, 0, HEAVIEST)
    return nearest(largest_craft * Fraction(3 if pressurized else 1, 40))
