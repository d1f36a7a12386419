"""AeroTech craft as BattleSpace record sheets [Converting AeroTech Craft]."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from rulesbook.battlespace.arithmetic import exact, nearest
from rulesbook.battlespace.construction.formulas import STATION_KEEPING
from rulesbook.battlespace.construction.weapons import Armament, fighter_bays, weapon_bays
from rulesbook.battlespace.craft.design import DROPSHIPS, LARGE_CRAFT, MIXED, RANGES, Bay, Crew, Design, Kind
from rulesbook.battlespace.craft.roster import MAX_FIGHTERS, SQUADRON
from rulesbook.core.errors import BadInput, real_number, unknown, whole_number
from rulesbook.core.reckoning import added, noted, term

POINTS_A_FACTOR = 10
FREE_COCKPIT = 10
_SMALL = ("fighter", "shuttle")
_SIDES = ("left", "right")
_FIGHTER_ARCS = {
    **dict.fromkeys(("nose", "fuselage"), "nose"),
    **{f"{side} wing": f"{side} wing" for side in _SIDES},
    **dict.fromkeys(("aft", "left aft wing", "right aft wing"), "aft"),
}
_SHIP_ARCS = {
    **dict.fromkeys(("nose", "fuselage"), "nose"),
    **{f"{side} {part}": f"fore-{side}" for side in _SIDES for part in ("front side", "wing")},
    **{f"{side} {part}": f"aft-{side}" for side in _SIDES for part in ("aft side", "aft wing")},
    **{f"{side} broadside": f"{side} broadside" for side in _SIDES},
    "aft": "aft",
}


def aerotech_points(fire_factors: float) -> int:
    """Fire Factors as AeroTech or BattleTech damage."""
    fire = term(exact(real_number("Fire Factors", fire_factors, 0, 100_000)), "Fire Factors")
    return noted("AeroTech damage", (fire * term(POINTS_A_FACTOR, "points each")).nearest())


def converted_range(aerotech_hexes: int) -> str:
    """The farthest band of a weapon with this AeroTech range."""
    whole_number("The AeroTech range", aerotech_hexes, 1, 1000)
    return RANGES[sum(aerotech_hexes >= start for start in (9, 18, 24))]


def converted_arc(kind: Kind, location: str) -> str:
    arcs = _FIGHTER_ARCS if kind in _SMALL else _SHIP_ARCS
    if location not in arcs:
        raise unknown(f"AeroTech location on a {kind}", location, arcs)
    wings = {f"fore-{side}": f"{side} wing" for side in _SIDES} if kind == "aerodyne" else {}
    return wings.get(arcs[location], arcs[location])


def converted_armor(kind: Kind, armor: Mapping[str, int], structure: int = 0) -> tuple[int, ...]:
    """Armor by facing. `structure` is a DropShip's structure points, or a larger ship's SI.

    A small craft gives any locations; the free points of its "cockpit" are left out. A DropShip gives fore, side and
    aft. A larger ship also gives fore side and aft side. A side's figure is for one side.
    """
    for location, points in armor.items():
        whole_number(f"The {location} armor", points, 0, 100_000)
    whole_number("structure", structure, 0, 100_000)
    if kind in _SMALL:
        total = added(term(points, location) for location, points in armor.items())
        if free := min(FREE_COCKPIT, armor.get("cockpit", 0)):
            total -= term(free, "that the cockpit has free")
        return (noted("Armor Value", (total / (4 * POINTS_A_FACTOR)).nearest().at_least(1)),)
    wanted = ("fore", "side", "aft") if kind in DROPSHIPS else ("fore", "fore side", "side", "aft side", "aft")
    if set(armor) != set(wanted):
        raise BadInput(f"The armor of a {kind} needs these locations: {', '.join(wanted)}.")
    if kind in DROPSHIPS:
        totals = [armor[place] + Fraction(structure, 4) for place in ("fore", "side", "side", "aft")]
    else:
        third = armor["side"] * Fraction(33, 100)
        places = ("fore", "fore side", "fore side", "aft side", "aft side", "aft")
        totals = [armor[place] + third * (2 if "side" in place else 1) + structure for place in places]
    return tuple(nearest(total / POINTS_A_FACTOR) for total in totals)


def convert(
    name: str,
    kind: Kind,
    tons: float,
    *,
    thrust: int = 0,
    overthrust: int = 0,
    armor: Mapping[str, int],
    structure: int = 0,
    weapons: Iterable[Armament] = (),
    targeting_computer: bool = False,
    clan: bool = False,
    **unchanged: Any,
) -> Design:
    """An AeroTech craft's record sheet. Each weapon's `arc` is its AeroTech location, such as "left aft wing".

    Other keywords are `Design` fields that carry over as they are: `heat_sinks`, `fuel`, `crew`, `holds` and so on.
    """
    if kind not in (kinds := (*_SMALL, *DROPSHIPS, *LARGE_CRAFT)):
        raise unknown("kind of craft", kind, kinds)
    fields = Design.__dataclass_fields__.keys() - {"bays", "safe_thrust", "max_thrust"}
    for field in sorted(unchanged.keys() - fields):
        raise unknown("statistic", field, sorted(fields))
    if kind in ("jumpship", "station") and not thrust:
        unchanged.setdefault("station_keeping", STATION_KEEPING[0])
    if kind in LARGE_CRAFT and structure:
        unchanged.setdefault("structural_integrity", structure)
    placed = [replace(group, arc=converted_arc(kind, group.arc)) for group in weapons]
    bays = fighter_bays(placed, clan, targeting_computer) if kind == "fighter" else weapon_bays(placed, clan)
    points, firing = converted_armor(kind, armor, structure), tuple(bay for bay in bays if any(bay.factors))
    return Design(name, kind, tons, points, thrust, overthrust or thrust, bays=firing, clan=clan, **unchanged)


def fighter_unit(name: str, fighters: Iterable[Design]) -> Design:
    """Single fighters as one unit: their armor added, their guns averaged, and the thrust of the slowest."""
    fighters = list(fighters)
    is_star = all(fighter.clan for fighter in fighters)
    what = f"The number of fighters in {'a unit' if is_star else 'an Inner Sphere squadron'}"
    size = whole_number(what, len(fighters), 1, MAX_FIGHTERS if is_star else SQUADRON)
    for fighter in fighters:
        if fighter.kind != "fighter" or fighter.strength != 1:
            raise BadInput(f"{fighter.name} is not a single fighter. Use design(name, fighters=1) or convert(...).")

    def average(values: Iterable[float]) -> int:
        return nearest(sum(map(exact, values), Fraction(0)) / size)

    bays = []
    for arc in fighters[0].arcs:
        alike = [bay for fighter in fighters for bay in fighter.bays if bay.arc == arc]
        short, medium, long, extreme = (average(bay.factors[band] for bay in alike) for band in range(len(RANGES)))
        if short:
            lists = {bay.weapons for bay in alike}
            listed = alike[0].weapons if len(lists) == 1 and len(alike) == size else ""
            bays.append(Bay(arc, MIXED, average(bay.heat for bay in alike), (short, medium, long, extreme), listed))
    return replace(
        min(fighters, key=lambda fighter: fighter.fuel),
        name=name,
        tons=average(fighter.tons for fighter in fighters),
        armor=(sum(fighter.armor[0] for fighter in fighters),),
        safe_thrust=min(fighter.safe_thrust for fighter in fighters),
        max_thrust=min(fighter.max_thrust for fighter in fighters),
        heat_sinks=average(fighter.heat_sinks for fighter in fighters),
        bays=tuple(bays),
        strength=size,
        crew=Crew(size),
        rests_on=tuple(dict.fromkeys(cell for fighter in fighters for cell in fighter.rests_on)),
    )
