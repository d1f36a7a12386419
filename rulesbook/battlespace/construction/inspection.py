"""Holding a blueprint against the construction rules, and making a record sheet of one that passes."""

from collections import Counter
from collections.abc import Iterator

from rulesbook.battlespace.construction import formulas
from rulesbook.battlespace.construction.blueprint import Blueprint
from rulesbook.battlespace.construction.costs import maintenance_values, stand_ins
from rulesbook.battlespace.construction.weapons import CAPITAL, FULL_TURNS, MIRRORS, weapon
from rulesbook.battlespace.craft.design import MAX_BAYS, Contents, Design, Hold
from rulesbook.core import Bar
from rulesbook.core.errors import IllegalAction
from rulesbook.core.figures import cells_read

MOST_BAY_DOORS, MOST_CARGO_DOORS = 8, 40
MOST_IN_A_DROPSHIP_BAY = 8
MOST_ON_A_FACING = 10_000
USUAL_BURN_DAYS = 20

LAUNCHED: dict[Contents, tuple[str, ...]] = {
    "mechs": ("'Mech bay",),
    "fighters": ("fighter bay",),
    "small craft": ("small craft bay",),
}
DRIVEN_OUT: dict[Contents, tuple[str, ...]] = {
    "vehicles": ("heavy vehicle bay", "light vehicle bay"),
    "infantry": ("foot platoon", "jump platoon", "motor platoon", "Elemental point"),
}
_DECKS = ("small grav deck", "large grav deck")


def faults(plan: Blueprint) -> list[Bar]:
    """Each construction rule that the design breaks. An empty list means that it can be built."""
    return [*_frame_faults(plan), *_armor_faults(plan), *_fitting_faults(plan), *_weapon_faults(plan)]


def _frame_faults(plan: Blueprint) -> Iterator[Bar]:
    if (cargo := plan.cargo_tons) < 0:
        yield Bar("Determine Parameters", f"The parts weigh {-cargo:,.10g} tons more than the hull's {plan.tons:,}.")
    if plan.fuel_tons * formulas.thrust_per_ton(plan.kind, plan.tons) < 1:
        yield Bar("Determine Propulsion", "The tanks must hold fuel for at least one Thrust Point.")
    least, most = formulas.integrity_limits(plan.kind, plan.tons, plan.thrust)
    if not least <= (integrity := plan.structural_integrity) <= most:
        limit = f"at least {least}" if integrity < least else f"at most {most}"
        yield Bar("Structural Mass", f"Structural Integrity must be {limit}, not {integrity}.")
    if plan.tug and not plan.is_dropship:
        yield Bar("Structural Mass", "Only a DropShip can be a tug.")


def _armor_faults(plan: Blueprint) -> Iterator[Bar]:
    rule, shares = "Armoring a Ship", plan.armor
    most = formulas.most_armor_tons(plan.kind, plan.tons, plan.structural_integrity)
    if plan.armor_tons > most:
        yield Bar(rule, f"This frame bears {most:,.10g} tons of armor, not {plan.armor_tons:,.10g}.")
    if plan.armor_type != "standard" and plan.kind != "warship":
        yield Bar(rule, f"Only a WarShip can have {plan.armor_type} armor.")
    if max(plan.facing_armor) > MOST_ON_A_FACING:
        yield Bar(rule, f"A record sheet has room for {MOST_ON_A_FACING:,} points on a facing.")
    if shares and len(shares) != len(plan.facings):
        yield Bar(rule, f"The armor needs a figure for each facing: {', '.join(plan.facings)}.")
    elif shares and sum(shares) != plan.armor_points:
        yield Bar(rule, f"The facings share {sum(shares)} Armor Points, but the armor gives {plan.armor_points}.")
    elif shares[1:-1:2] != shares[2:-1:2]:
        yield Bar(rule, "The left and right sides must have the same armor.")


def _fitting_faults(plan: Blueprint) -> Iterator[Bar]:
    rule = "Other Components"
    if plan.bay_doors > MOST_BAY_DOORS or plan.cargo_doors > MOST_CARGO_DOORS:
        yield Bar(rule, f"A ship has at most {MOST_BAY_DOORS} bay doors and {MOST_CARGO_DOORS} cargo doors.")
    for hold in _holds(plan):
        if not hold.doors:
            door = "bay" if hold.contents in LAUNCHED else "cargo"
            yield Bar(rule, f"The hold for {hold.contents} has no door: add a {door} door.")
    if len(plan.cargo_split) >= plan.cargo_bays:
        yield Bar(rule, "The last cargo bay takes what is left: fix the tons of fewer bays, or add a cargo bay.")
    elif plan.cargo_split and (fixed := sum(plan.cargo_split)) >= plan.cargo_tons:
        yield Bar(rule, f"Bays of {fixed:,.10g} tons leave none of the {plan.cargo_tons:,.10g} tons for the last.")
    if plan.tanker and not plan.is_dropship:
        yield Bar("Flight Refueling", "Only a DropShip can be fitted as a tanker.")
    if not plan.pilots:
        yield Bar(rule, "The ship needs a pilot.")
    if plan.officers > sum(plan.crew):
        yield Bar(rule, f"There are {plan.officers} officers but only {sum(plan.crew)} people aboard.")
    if plan.is_dropship and plan.number_of("docking hardpoint", *_DECKS):
        yield Bar(rule, "A DropShip cannot have docking hardpoints or grav decks.")
    if plan.lithium_battery and plan.kind not in ("jumpship", "warship"):
        yield Bar(rule, "A lithium-fusion battery needs a K-F drive.")
    station_parts = plan.number_of("energy battery"), plan.station_sail, plan.station_deck_metres, plan.dry_dock
    if plan.kind != "station" and any(station_parts):
        yield Bar("Space Stations", "Only a station has energy batteries, a dry dock, or a station's sail or deck.")


def _weapon_faults(plan: Blueprint) -> Iterator[Bar]:
    rule = "Choose Weapons"
    by_arc: dict[str, Counter[object]] = {arc: Counter() for arc in plan.arcs}
    by_bay: Counter[str] = Counter()
    for group in plan.weapons:
        model = weapon(group.weapon, plan.clan)
        if group.arc not in plan.arcs:
            yield Bar(rule, f"The {group.weapon} is in the {group.arc}; this hull has {', '.join(plan.arcs)}.")
            continue
        by_arc[group.arc][model] += group.number
        by_bay[f"{group.arc} {model.bay}"] += group.number
        if model.origin == CAPITAL and plan.is_dropship:
            yield Bar(rule, f"A DropShip has no bay for a capital weapon such as the {group.weapon}.")
        if model.needs_ammunition and (group.ammo_tons(plan.clan) < group.number or not group.turns_of_fire(plan.clan)):
            yield Bar(rule, f"Each {group.weapon} ({group.arc}) needs at least a ton of ammunition, and one shot.")
    for left, right in MIRRORS.items():
        if by_arc.get(left) != by_arc.get(right):
            yield Bar(rule, f"The {left} and {right} must carry the same weapons.")
    for bay, number in by_bay.items():
        if plan.is_dropship and number > MOST_IN_A_DROPSHIP_BAY:
            yield Bar(rule, f"The {bay} bay has {number} weapons; a DropShip's takes {MOST_IN_A_DROPSHIP_BAY}.")
    bays = plan.bays
    if len(bays) > MAX_BAYS or any(bay.factors[0] > 1000 or bay.heat > 100_000 for bay in bays):
        yield Bar(rule, f"A record sheet has room for {MAX_BAYS} weapons bays, of up to 1,000 Fire Factors.")


def cautions(plan: Blueprint) -> list[str]:
    """What is legal but unwise."""
    found = []
    if plan.fuel_tons < (usual := USUAL_BURN_DAYS * plan.burn_day_tons):
        found.append(f"Most ships carry {USUAL_BURN_DAYS} burn-days of fuel or more: {usual:,.0f} tons for this one.")
    hands = {"jumpship": 6, "warship": 10}.get(plan.kind, 0)
    if plan.engineers + plan.secondaries < hands:
        found.append(f"Its drives call for at least {hands} engineers and secondary engineers.")
    for group in plan.weapons:
        turns = group.turns_of_fire(plan.clan)
        if turns is not None and turns < FULL_TURNS:
            found.append(f"The {group.weapon} has ammunition for {turns} turns, so it counts 75 percent.")
    found += [f"The {bay} bay rounds to no Fire Factors." for bay in plan.bays if not any(bay.factors)]
    return list(dict.fromkeys(found))


def _share_doors(loads: list[tuple[Contents, float]], doors: int) -> list[Hold]:
    return [Hold(*load, (doors + len(loads) - 1 - place) // len(loads)) for place, load in enumerate(loads)]


def _holds(plan: Blueprint) -> list[Hold]:
    def loads(kinds: dict[Contents, tuple[str, ...]]) -> list[tuple[Contents, float]]:
        return [(contents, number) for contents, names in kinds.items() if (number := plan.number_of(*names))]

    contents: Contents = "fuel" if plan.tanker else "cargo"
    sharing = max(1, plan.cargo_bays - len(plan.cargo_split))
    sizes = [*plan.cargo_split, *[(plan.cargo_tons - sum(plan.cargo_split)) / sharing] * sharing]
    freight = loads(DRIVEN_OUT) + [(contents, tons) for tons in sizes if tons > 0]
    return _share_doors(loads(LAUNCHED), plan.bay_doors) + _share_doors(freight, plan.cargo_doors)


def build(plan: Blueprint) -> Design:
    """The record sheet of a legal design, ready for battle. A design with faults is refused."""
    if found := faults(plan):
        more = f" It has {len(found) - 1} more to mend: see faults()." if len(found) > 1 else ""
        raise IllegalAction(found[0].rule, f"{plan.name} cannot be built. {found[0].reason}{more}")
    kind, tons, upkeep = plan.kind, plan.tons, maintenance_values(plan)
    with cells_read() as cells:
        bays, heat_sinks, holds = plan.bays, plan.heat_shed, _holds(plan)
    unprinted = {cell.source: cell for cell in reversed(cells) if cell.is_unprinted}
    bays = tuple(bay for bay in bays if any(bay.factors))
    # The house figures are added when a ledger is opened, so that an owner's own can replace them until then.
    weapons_mpv = upkeep.weapons - stand_ins(bays, plan.clan, upkeep.missing).weapons
    return Design(
        plan.name,
        kind,
        tons,
        plan.facing_armor,
        safe_thrust=plan.safe_thrust,
        max_thrust=formulas.maximum_thrust(plan.safe_thrust),
        station_keeping={"jumpship": plan.thrust, "station": formulas.STATION_KEEPING[0]}.get(kind, 0),
        structural_integrity=plan.structural_integrity,
        heat_sinks=heat_sinks,
        bays=bays,
        fuel=min(int(plan.fuel_tons * formulas.thrust_per_ton(kind, tons)), 10_000_000),
        fuel_tons=plan.fuel_tons,
        crew=plan.crew,
        holds=tuple(holds),
        collars=plan.number_of("docking hardpoint"),
        drive_integrity=formulas.drive_integrity(kind, tons),
        sail_integrity=formulas.sail_integrity(kind, tons) if plan.has_sail else 0,
        lithium_battery=plan.lithium_battery,
        batteries=plan.number_of("energy battery"),
        grav_decks=plan.number_of(*_DECKS) + (1 if plan.station_deck_metres else 0),
        repair_dock=("pressurized" if plan.pressurized else "unpressurized") if plan.dry_dock else "none",
        lifeboats=plan.number_of("lifeboat"),
        escape_pods=plan.number_of("escape pod"),
        military=plan.military,
        clan=plan.clan,
        rests_on=tuple(unprinted[source] for source in sorted(unprinted)),
        tug=plan.tug,
        small_grav_decks=plan.number_of("small grav deck"),
        station_deck_metres=plan.station_deck_metres,
        armor_type=plan.armor_type,
        upkeep=(upkeep.structure, upkeep.power, weapons_mpv, upkeep.missing),
    )
