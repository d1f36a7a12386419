"""What a ship costs to build, and to keep running."""

from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from rulesbook.battlespace.arithmetic import exact, figure, nearest
from rulesbook.battlespace.construction import formulas
from rulesbook.battlespace.construction.blueprint import Blueprint
from rulesbook.battlespace.construction.weapons import CAPITAL, CLAN, WEAPONS, Armament, Weapon, listed_weapons, weapon
from rulesbook.battlespace.craft.design import Bay, Design
from rulesbook.core import Cell
from rulesbook.core.errors import BadInput
from rulesbook.core.figures import cells_read
from rulesbook.core.markup import html_table
from rulesbook.core.reckoning import noted, percent, term

BLACK_MARKET = 5
COMPACT_CORE = 100
READY_MADE = Fraction(11, 10)
_LAUNCHING = ("fighter bay", "'Mech bay", "small craft bay")
_CARRYING = (*_LAUNCHING, "heavy vehicle bay", "light vehicle bay")


class MissingFigures(BadInput):
    """A total needs figures that no source gives. `names` says what to supply."""

    def __init__(self, what: str, names: tuple[str, ...]) -> None:
        super().__init__(what, names)
        self.what, self.names = what, names

    def __str__(self) -> str:
        return (
            f"{self.what} needs figures that our sources lack: {'; '.join(self.names)}. "
            f'Add each to the design\'s `supplied`, as in Supplied("{self.names[0]}", 100).'
        )


class _Asker:
    """Looks up the designer's own figures, and lists those that are wanting."""

    def __init__(self, plan: Blueprint) -> None:
        self._known = {given.name: given.value for given in plan.supplied}
        self.missing: dict[str, None] = {}

    def __call__(self, name: str) -> int:
        if name not in self._known:
            self.missing[name] = None
        return self._known.get(name, 0)


class Price(NamedTuple):
    part: str
    c_bills: int
    source: str  # "printed", "supplied", or the unprinted sources that it rests on

    @classmethod
    def of(cls, part: str, amount: float | Fraction, cells: Iterable[Cell]) -> "Price":
        """`cells` are those that were read for it."""
        sources = sorted({cell.source for cell in cells if cell.is_unprinted})
        return cls(part, nearest(amount), " and ".join(sources) or "printed")


class Bill(NamedTuple):
    """The price of each part. `missing` names the prices that must be supplied before there is a `total`."""

    prices: tuple[Price, ...]
    labor_percent: int
    missing: tuple[str, ...]

    @property
    def components(self) -> int:
        return sum(price.c_bills for price in self.prices)

    @property
    def labor(self) -> int:
        return noted("labor", (term(self.components, "for parts") * percent(self.labor_percent)).nearest())

    @property
    def total(self) -> int:
        if self.missing:
            raise MissingFigures("The cost", self.missing)
        return int(noted("cost to build", term(self.components, "for parts") + term(self.labor, "for labor")))

    @property
    def ready_made(self) -> int:
        """The usual price of a finished ship."""
        return noted("ready-made", (term(self.total, "to build") * READY_MADE).nearest())

    @property
    def unprinted_share(self) -> float:
        """The part of the cost that rests on borrowed or house prices."""
        return sum(p.c_bills for p in self.prices if p.source not in ("printed", "supplied")) / self.components

    @property
    def lines(self) -> list[tuple[str, str, str]]:
        total = f"lacks the {', '.join(self.missing)}" if self.missing else f"{self.unprinted_share:.0%} not printed"
        rows = [*self.prices, ("labor", self.labor, "printed"), ("total", self.components + self.labor, total)]
        return [(part, f"{c_bills:,}", source) for part, c_bills, source in rows]

    def __repr__(self) -> str:
        return "\n".join(f"{part}: {c_bills} ({source})" for part, c_bills, source in self.lines)

    def _repr_html_(self) -> str:
        return html_table(("Part", "C-bills", "Source of the price"), self.lines)


def quantities(plan: Blueprint) -> dict[str, dict[str, float | Fraction]]:
    """For each part, how many times it pays each row of the cost table. True is once."""
    kind, tons, is_dropship = plan.kind, plan.tons, plan.is_dropship
    hardpoints, thrust = plan.number_of("docking hardpoint"), 0 if kind == "station" else exact(plan.thrust)
    armor = exact(plan.armor_tons) * figure("build-armor-types", plan.armor_type, "cost multiplier")
    core = {"jumpship": 1, "warship": COMPACT_CORE}.get(kind, 0)
    return {
        "bridge and computer": {"bridge": 1, "bridge, a ton of craft": tons, "computer": 1},
        "attitude thruster": {"attitude thruster": 1},
        "armor": {"armor ton": armor},
        "docking gear": {"docking collar": is_dropship, "docking hardpoint": hardpoints, "tug adapter": plan.tug},
        "doors": {"door": plan.cargo_doors + (plan.bay_doors if plan.number_of(*_LAUNCHING) else 0)},
        "heat sinks": {"double heat sink": plan.heat_sinks} if plan.double_sinks else {"heat sink": plan.extra_sinks},
        "drive and engine": {
            "drive unit, a Thrust Point and ton of craft": thrust * tons,
            "engine ton": plan.engine_tons,
            "engine control unit": not is_dropship,
        },
        "fuel tanks": {"fuel tank ton": plan.fuel_tons},
        "structure": {"Structural Integrity point": plan.structural_integrity},
        "landing gear": {"landing gear, a ton of craft": tons if is_dropship else 0},
        "life support": {"life support, a person": sum(plan.crew)},
        "escape craft": {"lifeboat or escape pod": plan.number_of("lifeboat", "escape pod")},
        "sensors and fire control": {
            "sensors": 1,
            "fire control computer": 1,
            "gunnery control, an armed arc": len({group.arc for group in plan.weapons}),
        },
        "K-F drive": {
            **dict.fromkeys(("drive coil", "field initiator", "drive controller", "charging system"), core),
            **{f"{x}, a hardpoint": core * hardpoints for x in ("drive coil", "field initiator", "charging system")},
            "helium tank, an Integrity point": core * formulas.drive_integrity(kind, tons),
        },
        "K-F support": {"K-F support, a ton of craft": tons if core else 0},
        "jump sail": {"sail ton": plan.masses.get("jump sail", 0)},
        "grav decks": {
            "small grav deck": plan.number_of("small grav deck"),
            "large grav deck": plan.number_of("large grav deck"),
            "station grav deck": bool(plan.station_deck_metres),
        },
    }


def weapon_price(group: Armament, clan: bool) -> Fraction:
    """With its ammunition."""
    model = weapon(group.weapon, clan)
    price = group.number * model.figure("cost")
    if model.needs_ammunition:
        tons = group.ammo_tons(clan)
        price += model.figure("ammo cost") * (model.shots(tons) if model.origin == CAPITAL else exact(tons))
    return price * (BLACK_MARKET if model.origin == CLAN and not clan else 1)


def cost(plan: Blueprint) -> Bill:
    """The bill for a design, without fuel [Calculating the Cost]."""
    prices, ask = [], _Asker(plan)
    for part, rows in {**quantities(plan), "weapons and ammunition": {}}.items():
        with cells_read() as cells:
            amount = sum(
                figure("build-costs", row) * exact(1 if times is True else times)
                for row, times in rows.items()
                if times
            )
            if part == "K-F drive" and plan.lithium_battery:
                amount *= figure("build-costs", "K-F drive multiplier for a lithium-fusion battery")
            if not rows:
                amount = sum(weapon_price(group, plan.clan) for group in plan.weapons)
        prices.append(Price.of(part, amount, cells))
    if batteries := plan.number_of("energy battery"):
        prices.append(Price("energy batteries", batteries * ask("price of an energy battery"), "supplied"))
    if plan.dry_dock:
        prices.append(Price("dry dock", ask("price of the dry dock"), "supplied"))
    labor = int(figure("build-labor", formulas.HULLS[plan.kind]))
    return Bill(tuple(price for price in prices if price.c_bills), labor, tuple(ask.missing))


class Upkeep(NamedTuple):
    """Maintenance Point Values for a week. `missing` names the weapons' figures for which house ones stand in."""

    structure: int
    power: int
    weapons: int
    missing: tuple[str, ...] = ()

    @property
    def areas(self) -> dict[str, int]:
        return {"structure": self.structure, "power": self.power, "weapons": self.weapons}

    @property
    def total(self) -> int:
        return sum(self.areas.values())


def _mpv_name(model: Weapon) -> str:
    return f"MPV of the {model}"


def stand_ins(bays: Iterable[Bay], clan: bool, names: Collection[str]) -> Upkeep:
    """The upkeep of just those weapons on a record sheet whose figures have these `names`."""
    guns = [group for bay in bays for group in listed_weapons(bay)] if names else []
    return _weapons_upkeep([group for group in guns if _mpv_name(weapon(group.weapon, clan)) in names], clan, {})


def _weapons_upkeep(guns: Iterable[Armament], clan: bool, supplied: Mapping[str, int]) -> Upkeep:
    points, missing = 0, dict[str, None]()
    for group in guns:
        model = weapon(group.weapon, clan)
        name = _mpv_name(model)
        if name in supplied and WEAPONS.shipped[(*model, "MPV")].is_unprinted:
            points += group.number * supplied[name]
            continue
        cell = WEAPONS.cell(*model, "MPV")
        points += group.number * int(cell.value)
        if cell.is_unprinted:
            missing[name] = None
    return Upkeep(0, 0, points, tuple(missing))


def maintenance_values(plan: Blueprint) -> Upkeep:
    """A large craft's three Maintenance Point Values [MPV]."""
    tons = plan.tons
    masses = {part: exact(mass) for part, mass in plan.masses.items()}

    def mass(*parts: str) -> Fraction:
        return Fraction(sum(masses.get(part, 0) for part in parts))

    hull = figure("ops-mpv", "DropShip hull" if plan.is_dropship else "large hull", tons)
    structure = (
        mass("armor", "structure") * hull
        + mass("bridge") * (10 if plan.is_dropship else 1)
        + mass("jump sail", "small grav deck", "large grav deck", "station grav deck") * 10
        + 100 * plan.number_of("docking hardpoint")
        + (500 if plan.tug else 0)
        + mass(*_CARRYING)
        + exact(max(plan.cargo_tons, 0)) / 100
    )
    power = (
        mass("engine") * figure("ops-mpv", "engine", tons)
        + mass("K-F drive") / (10 if plan.kind == "warship" else 100)
        + 50 * sum(plan.crew)
    )
    guns = _weapons_upkeep(plan.weapons, plan.clan, {given.name: given.value for given in plan.supplied})
    return Upkeep(nearest(structure), nearest(power), 10 * plan.heat_sinks + guns.weapons, guns.missing)


def printed_maintenance(ship: str) -> Upkeep:
    """One of the four ships whose row of the Maintenance Table survives."""
    structure, power, weapons = (int(figure("ops-maintenance", ship, x)) for x in ("structure", "power", "weapons"))
    return Upkeep(structure, power, weapons)


def fighter_maintenance(design: Design) -> int:
    """The Maintenance Points that a whole unit needs in a week: a fifth of each craft's MPV."""
    return nearest(Fraction(fighter_mpv(design), 5)) * design.strength


def fighter_mpv(design: Design) -> int:
    """The approximate MPV of one fighter or shuttle [MPV]."""
    if design.kind not in ("fighter", "shuttle"):
        raise BadInput(f"{design.name} is a {design.kind}; this formula is for fighters and shuttles.")
    fire, armor = sum(bay.factors[0] for bay in design.bays), Fraction(design.armor[0], design.strength)
    return nearest(exact(design.tons) * (design.heat_sinks + design.safe_thrust) + 90 * fire + 15 * armor)
