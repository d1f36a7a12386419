"""A ship designer's choices, and the masses and ratings that follow from them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from fractions import Fraction
from os import PathLike
from unicodedata import category

from rulesbook.battlespace.arithmetic import exact, figure, looked_up
from rulesbook.battlespace.construction import formulas
from rulesbook.battlespace.construction.formulas import HEAVIEST, Hull
from rulesbook.battlespace.construction.weapons import Armament, weapon_bays
from rulesbook.battlespace.craft.design import ARCS, DROPSHIPS, FACINGS, MAX_NAME, Bay, Crew
from rulesbook.core import load_table
from rulesbook.core.errors import BadInput, FileError, real_number, true_or_false, unknown, whole_number
from rulesbook.core.files import expand, write_file
from rulesbook.core.reckoning import Number, Reckoning, added, noted, term

MAX_ROWS = 200
MAX_COUNT = 100_000
MAX_CARGO_BAYS = 3

ARMOR_TYPES = load_table("battlespace", "build-armor-types").labels["armor"]
# Quarters follow from the crew, so they are not chosen.
COMPONENTS = tuple(name for (name,) in load_table("battlespace", "build-components").rows if "quarters" not in name)


@dataclass(frozen=True)
class Component:
    """So many of one row of the Miscellaneous Structural Components tables."""

    name: str
    number: int = 1

    def __post_init__(self) -> None:
        if self.name not in COMPONENTS:
            raise unknown("component", self.name, COMPONENTS)
        whole_number(f"The number of each {self.name}", self.number, 1, MAX_COUNT)

    @property
    def tons(self) -> int:
        return int(noted(self.name, self.number * looked_up("tons", "build-components", self.name)))


@dataclass(frozen=True)
class Supplied:
    """A figure that no source gives, typed in under the name by which it was asked for."""

    name: str
    value: int

    def __post_init__(self) -> None:
        whole_number(self.name, self.value, 0, 10**15)


def _quarters(kind: str, people: dict[str, int]) -> int:
    beds = added(term(number, who) for who, number in people.items())
    return int(noted(f"{kind} quarters", beds * looked_up("tons", "build-components", f"{kind} quarters")))


@dataclass(frozen=True, repr=False)
class Blueprint:
    """Impossible values are refused here; `faults` lists the construction rules that a possible design breaks.

    `thrust` is Safe Thrust, or a JumpShip's 0.2 or 0.4. `integrity` 0 takes the least allowed. `armor` shares
    the Armor Points among the facings, nose first and aft last; left empty, they are spread evenly.
    `officers` counts those aboard who have the larger cabins. `cargo_split` fixes the tons of the first cargo
    bays, and the others share what is left. A `tanker` has its cargo bays fitted for fuel.
    """

    name: str
    kind: Hull
    tons: int
    thrust: float = 0
    clan: bool = False
    military: bool = True
    fuel_tons: float = 0
    integrity: int = 0
    tug: bool = False
    extra_sinks: int = 0
    double_sinks: bool = False
    armor_tons: float = 0
    armor_type: str = "standard"
    armor: tuple[int, ...] = ()
    pilots: int = 2
    engineers: int = 2
    secondaries: int = 4
    marines: int = 0
    passengers: int = 0
    officers: int = 0
    components: tuple[Component, ...] = ()
    bay_doors: int = 2
    cargo_doors: int = 2
    cargo_bays: int = 1
    lithium_battery: bool = False
    station_sail: bool = False
    station_deck_metres: int = 0
    dry_dock: int = 0  # tons of the largest craft that it takes
    pressurized: bool = False
    weapons: tuple[Armament, ...] = ()
    supplied: tuple[Supplied, ...] = ()
    cargo_split: tuple[float, ...] = ()
    tanker: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name.strip() or len(self.name) > MAX_NAME:
            raise BadInput(f"name must have 1 to {MAX_NAME} characters.")
        if any(category(letter) == "Cs" for letter in self.name):  # JSON can hold one, but nothing can show it
            raise BadInput(f"name has half of a character in it: {self.name!r}.")
        formulas.check_mass(self.kind, self.tons)
        formulas.check_thrust(self.kind, real_number("thrust", self.thrust, 0, formulas.MAX_SAFE_THRUST))
        real_number("fuel_tons", self.fuel_tons, 0, HEAVIEST)
        real_number("armor_tons", self.armor_tons, 0, HEAVIEST)
        whole_number("integrity", self.integrity, 0, formulas.MAX_INTEGRITY)
        whole_number("cargo_bays", self.cargo_bays, 1, MAX_CARGO_BAYS)
        whole_number("station_deck_metres", self.station_deck_metres, 0, 2_000)
        whole_number("dry_dock", self.dry_dock, 0, HEAVIEST)
        for count in ("extra_sinks", "officers", "bay_doors", "cargo_doors", *Crew._fields):
            whole_number(count, getattr(self, count), 0, MAX_COUNT)
        for points in self.armor:
            whole_number("Each figure in armor", points, 0, MAX_COUNT)
        for tons in self.cargo_split:
            real_number("Each figure in cargo_split", tons, 0.5, HEAVIEST)
        if self.armor_type not in ARMOR_TYPES:
            raise unknown("armor_type", self.armor_type, ARMOR_TYPES)
        for flag in (field.name for field in fields(self) if isinstance(field.default, bool)):
            true_or_false(flag, getattr(self, flag))
        for name, entry in (("components", Component), ("weapons", Armament), ("supplied", Supplied)):
            if not isinstance(rows := getattr(self, name), Sequence) or not all(isinstance(x, entry) for x in rows):
                raise BadInput(f"{name} must be a list, as in [{entry.__name__}(...)], not {rows!r}.")
            if len(rows) > MAX_ROWS:
                raise BadInput(f"{name} may have at most {MAX_ROWS} entries.")
        for name in ("armor", "components", "weapons", "supplied", "cargo_split"):
            object.__setattr__(self, name, tuple(getattr(self, name)))  # a reader may well pass a list

    @property
    def is_dropship(self) -> bool:
        return self.kind in DROPSHIPS

    @property
    def arcs(self) -> tuple[str, ...]:
        return ARCS[self.kind]

    @property
    def facings(self) -> tuple[str, ...]:
        return FACINGS[self.kind]

    @property
    def crew(self) -> Crew:
        return Crew(self.pilots, self.engineers, self.secondaries, self.marines, self.passengers)

    @property
    def safe_thrust(self) -> int:
        return 0 if self.kind == "station" else int(self.thrust)

    @property
    def structural_integrity(self) -> int:
        return self.integrity or formulas.integrity_limits(self.kind, self.tons, self.thrust)[0]

    @property
    def has_sail(self) -> bool:
        return self.station_sail if self.kind == "station" else not self.is_dropship

    @property
    def engine_tons(self) -> int:
        return formulas.engine_tons(self.kind, self.tons, self.thrust, self.clan)

    @property
    def heat_sinks(self) -> int:
        """How many are fitted, single or double."""
        return formulas.free_heat_sinks(self.kind, self.engine_tons, self.military) + self.extra_sinks

    @property
    def heat_shed(self) -> int:
        sinks = term(self.heat_sinks, "heat sinks")
        return int(noted("heat shed", sinks * term(2, "for doubles") if self.double_sinks else sinks))

    @property
    def armor_points(self) -> int:
        return formulas.armor_points(self.kind, self.tons, self.armor_tons, self.clan, self.armor_type)

    @property
    def facing_armor(self) -> tuple[int, ...]:
        """Each facing's points, with the frame's bonus."""
        shares = self.armor or formulas.even_armor(self.armor_points, len(self.facings))
        bonus = formulas.armor_bonus(self.structural_integrity)
        return tuple(share + bonus for share in shares)

    @property
    def bays(self) -> tuple[Bay, ...]:
        return weapon_bays(self.weapons, self.clan)

    @property
    def burn_day_tons(self) -> float:
        return formulas.burn_day_tons(self.kind, self.tons, self.military)

    def number_of(self, *names: str) -> int:
        return sum(component.number for component in self.components if component.name in names)

    @property
    def masses(self) -> dict[str, float]:
        """The tons of each part that the ship has, cargo aside."""
        kind, tons = self.kind, self.tons
        cabin, bunk = (figure("build-components", f"{who} quarters") for who in ("officer", "crew"))
        crew = {"pilots": self.pilots, "engineers": self.engineers, "secondary engineers": self.secondaries}
        parts: dict[str, float] = {
            "K-F drive": formulas.core_tons(kind, tons),
            "jump sail": formulas.sail_tons(kind, tons) if self.has_sail else 0,
            "engine": self.engine_tons,
            "fuel": self.fuel_tons,
            "fuel pumps": formulas.pump_tons(self.fuel_tons),
            "structure": formulas.structure_tons(kind, tons, self.structural_integrity, self.tug),
            "bridge": formulas.bridge_tons(kind, tons),
            "extra heat sinks": self.extra_sinks,
            "armor": self.armor_tons,
            "crew quarters": _quarters("crew", crew),
            "passenger quarters": _quarters("passenger", {"marines": self.marines, "passengers": self.passengers}),
            "officers' cabins": int(self.officers * (cabin - bunk)),
            "lithium-fusion battery": tons / 100 if self.lithium_battery else 0,
            "station grav deck": formulas.station_deck_tons(self.station_deck_metres),
            "dry dock": formulas.dry_dock_tons(self.dry_dock, self.pressurized),
        }
        for component in self.components:
            parts[component.name] = parts.get(component.name, 0) + component.tons
        parts["weapons"] = float(noted("weapons", self._by_arc(Armament.tons)))
        parts["ammunition"] = float(noted("ammunition", self._by_arc(Armament.ammo_tons)))
        return {name: mass for name, mass in parts.items() if mass}

    def _by_arc(self, weigh: Callable[[Armament, bool], float]) -> Reckoning[Number]:
        tons: dict[str, Fraction] = {}
        for group in self.weapons:
            tons[group.arc] = tons.get(group.arc, 0) + exact(weigh(group, self.clan))
        return added(term(mass, arc) for arc, mass in tons.items())

    @property
    def cargo_tons(self) -> float:
        """What is left over. It is negative if the design is overweight."""
        spent = noted("all the parts", added(term(exact(mass), part) for part, mass in self.masses.items()))
        return float(noted("cargo", term(self.tons, "tons of ship") - term(spent, "tons of parts")))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the design as JSON, faults and all. If that fails, an older file at `path` stays whole."""
        from rulesbook.battlespace.construction.files import encode_blueprint  # which imports this module

        if expand(path).suffix.casefold() == ".blk":
            raise FileError(f"Not saved. {path} is a name for a MegaMek file. Choose a new name, ending .json.")
        write_file(path, encode_blueprint(self), replace=True)

    def __repr__(self) -> str:
        return f"<{self.name}: {formulas.HULLS[self.kind]}, {self.tons:,} tons, {self.cargo_tons:,.10g} free for cargo>"
