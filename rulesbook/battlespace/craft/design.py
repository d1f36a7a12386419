"""What is printed on a record sheet before a shot is fired [Record Sheets]."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import partial
from typing import Literal, NamedTuple, get_args

from rulesbook.core import Cell
from rulesbook.core.errors import BadInput, real_number, unknown, whole_number
from rulesbook.core.plain_data import unsaved

Kind = Literal[
    "fighter", "shuttle", "spheroid", "aerodyne", "jumpship", "warship", "station",
    "escape pod", "lifeboat", "mech", "battle armor", "ground base",
]  # fmt: skip
Contents = Literal["cargo", "fighters", "small craft", "mechs", "vehicles", "infantry", "passengers", "fuel"]

KINDS: tuple[Kind, ...] = get_args(Kind)
DROPSHIPS = ("spheroid", "aerodyne")
LARGE_CRAFT = ("jumpship", "warship", "station")
TROOPS = ("mech", "battle armor")
ESCAPE_CRAFT = ("lifeboat", "escape pod")
GROUND_FORCES = (*TROOPS, "ground base")
RANGES = ("short", "medium", "long", "extreme")

STANDARD_BAYS = ("PPC", "autocannon", "LRM", "SRM", "laser", "LB-X", "pulse laser", "point defense")
CAPITAL_MISSILES = ("Barracuda", "White Shark", "Killer Whale")
CAPITAL_BAYS = ("naval autocannon", "naval laser", "naval PPC", "naval Gauss", *CAPITAL_MISSILES, "missile battery")
MIXED = "mixed"  # all the weapons in one arc of a fighter

_WINGED = ("nose", "left wing", "right wing", "aft")
_GENERAL = ("nose", "fore-left", "fore-right", "aft-left", "aft-right", "aft")
ARCS: dict[str, tuple[str, ...]] = {
    "fighter": _WINGED,
    "shuttle": _WINGED,
    "aerodyne": (*_WINGED, "aft-left", "aft-right"),  # the last two are wing weapons that point aft
    "spheroid": _GENERAL,
    "jumpship": _GENERAL,
    "station": _GENERAL,
    "warship": (*_GENERAL, "left broadside", "right broadside"),
    "ground base": ("sky",),
}
ARC_PAIRS = {
    "fore sides": ("fore-left", "fore-right"),
    "aft sides": ("aft-left", "aft-right"),
    "wings": ("left wing", "right wing"),
    "broadsides": ("left broadside", "right broadside"),
}
FACINGS = dict.fromkeys(DROPSHIPS, ("nose", "left", "right", "aft")) | dict.fromkeys(LARGE_CRAFT, _GENERAL)
# The holds that each kind of unit can be carried in, its own sort first.
STOWAGE: dict[str, tuple[Contents, ...]] = {
    "mech": ("mechs",),
    "battle armor": ("infantry", "mechs"),
    "fighter": ("fighters", "small craft"),
    "shuttle": ("small craft", "fighters"),
}

MAX_HOLDS = 8  # only the first three have critical boxes
MAX_BAYS = 100
MAX_NAME = 60
LARGE_WARSHIP_TONS = 750_000


class Bay(NamedTuple):
    """A weapons bay. `factors` are its Fire Factors at short, medium, long and extreme range."""

    arc: str
    kind: str
    heat: int
    factors: tuple[int, int, int, int]
    weapons: str = ""

    @property
    def is_capital(self) -> bool:
        return self.kind in CAPITAL_BAYS

    def reach(self, band: int, hexes: int) -> int:
        """Its Fire Factor in a range bracket. Point defense reaches one hex only [Range]."""
        return 0 if hexes > 1 and self.kind == "point defense" else self.factors[band]

    def __str__(self) -> str:
        return f"{self.arc} {'weapons' if self.kind == MIXED else self.kind}".removeprefix("sky ")


class Hold(NamedTuple):
    """A cargo bay. `capacity` is in tons for cargo and fuel, and otherwise counts what it carries."""

    contents: Contents
    capacity: float
    doors: int = 1


class Crew(NamedTuple):
    """Everyone aboard. `pilots` takes in a WarShip's other non-engineers."""

    pilots: int = 1
    engineers: int = 0
    secondaries: int = 0
    marines: int = 0
    passengers: int = 0

    @property
    def sailors(self) -> int:
        return self.pilots + self.engineers + self.secondaries


@unsaved("is_dropship", "is_large", "facings", "sheet", "bay_names", "heats", "longest_band", "fighting_cells")
@dataclass(frozen=True, slots=True)
class Design:
    """A class of ship, or a fighter unit.

    `armor` follows `facings`. A fighter unit has one figure, for all `strength` of its fighters, while its
    tons, bays, heat sinks and fuel are those of one fighter. `heat_sinks` is the heat shed in a turn, so a
    double sink counts twice. `fuel` is in Thrust Points, and so is `station_keeping`.
    """

    name: str
    kind: Kind
    tons: float
    armor: tuple[int, ...]
    safe_thrust: int = 0
    max_thrust: int = 0
    station_keeping: float = 0
    structural_integrity: int = 1
    heat_sinks: int = 0
    bays: tuple[Bay, ...] = ()
    strength: int = 1
    fuel: int = 0
    fuel_tons: float = 0
    crew: Crew = Crew()  # noqa: RUF009  (immutable)
    holds: tuple[Hold, ...] = ()
    collars: int = 0
    drive_integrity: int = 0
    sail_integrity: int = 0
    lithium_battery: bool = False
    batteries: int = 0
    grav_decks: int = 0
    repair_dock: Literal["none", "unpressurized", "pressurized"] = "none"
    lifeboats: int = 0
    escape_pods: int = 0
    military: bool = True
    clan: bool = False
    conventional: Literal["no", "interceptor", "propeller"] = "no"
    rests_on: tuple[Cell, ...] = ()  # a cell for each table and unprinted source behind these figures
    tug: bool = False
    small_grav_decks: int = 0  # of its `grav_decks`
    station_deck_metres: int = 0
    armor_type: str = "standard"
    upkeep: tuple[int, int, int, tuple[str, ...]] | None = None  # its blueprint's MPVs, which the sheet cannot give

    # Worked out from the above, since a battle reads them at every move.
    is_dropship: bool = field(init=False, compare=False)
    is_large: bool = field(init=False, compare=False)  # a JumpShip, WarShip or space station
    facings: tuple[str, ...] = field(init=False, compare=False)
    sheet: str | None = field(init=False, compare=False)  # which Critical Damage box it uses; small craft have none
    bay_names: tuple[str, ...] = field(init=False, compare=False)  # what orders call each bay
    heats: tuple[int, ...] = field(init=False, compare=False)  # each bay's Heat Value
    longest_band: int = field(init=False, compare=False)  # the farthest bracket with a Fire Factor; -1 with none
    fighting_cells: tuple[Cell, ...] = field(init=False, compare=False)  # unprinted figures behind its guns and armor

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not 0 < len(self.name.strip()) <= MAX_NAME:
            raise BadInput(f"A design's name must have 1 to {MAX_NAME} characters.")
        if self.kind not in KINDS:
            raise unknown("kind of craft", self.kind, KINDS)
        note = partial(object.__setattr__, self)
        note("facings", FACINGS.get(self.kind, ("hull",)))
        if len(self.armor) != len(self.facings):
            raise BadInput(f"The armor of a {self.kind} needs a figure for each of: {', '.join(self.facings)}.")
        for points in self.armor:
            whole_number("Armor", points, 0, 10_000)
        whole_number("safe_thrust", self.safe_thrust, 0, 40)
        whole_number("max_thrust", self.max_thrust, self.safe_thrust, 60)
        whole_number("strength", self.strength, 1, 10)
        for count in ("heat_sinks", "fuel", "collars", "drive_integrity", "sail_integrity", "lifeboats", "escape_pods"):
            whole_number(count, getattr(self, count), 0, 10_000_000)
        real_number("tons", self.tons, 0.01, 100_000_000)
        real_number("station_keeping", self.station_keeping, 0, 0.9)
        if self.kind == "fighter" and self.armor[0] < self.strength:
            raise BadInput(f"A unit of {self.strength} fighters needs at least {self.strength} points of armor.")
        if len(self.holds) > MAX_HOLDS or len(self.bays) > MAX_BAYS:
            raise BadInput(f"A record sheet has room for {MAX_HOLDS} holds and {MAX_BAYS} weapons bays.")
        for bay in self.bays:
            self._check(bay)
        note("is_dropship", self.kind in DROPSHIPS)
        note("is_large", self.kind in LARGE_CRAFT)
        note("sheet", self._sheet())
        note("bay_names", self._bay_names())
        note("heats", tuple(bay.heat for bay in self.bays))
        note("longest_band", max((i for bay in self.bays for i, it in enumerate(bay.factors) if it), default=-1))
        cells = [cell for cell in self.rests_on if cell.table in ("craft-bays", "craft-armor")]
        note("fighting_cells", tuple(cell._replace(value="") for cell in cells))  # each stands for its whole table

    def _check(self, bay: Bay) -> None:
        if bay.arc not in self.arcs:
            raise unknown(f"{self.kind} firing arc", bay.arc, self.arcs)
        if bay.kind not in (kinds := (*STANDARD_BAYS, *CAPITAL_BAYS, MIXED)):
            raise unknown("kind of bay", bay.kind, kinds)
        whole_number(f"The heat of the {bay} bay", bay.heat, 0, 100_000)
        if len(bay.factors) != len(RANGES):
            raise BadInput(f"The {bay} bay needs a Fire Factor for each range: {', '.join(RANGES)}.")
        for factor in bay.factors:
            whole_number(f"A Fire Factor of the {bay} bay", factor, 0, 1000)

    def _sheet(self) -> str | None:
        if self.kind == "warship":
            return "large-warship" if self.tons >= LARGE_WARSHIP_TONS else "small-warship"
        return "dropship" if self.is_dropship else self.kind if self.is_large else None

    def _bay_names(self) -> tuple[str, ...]:
        """The second of a kind in an arc is numbered."""
        names = [str(bay) for bay in self.bays]
        counts = [names[:place].count(name) for place, name in enumerate(names)]
        return tuple(f"{name} {count + 1}" if count else name for name, count in zip(names, counts, strict=True))

    @property
    def arcs(self) -> tuple[str, ...]:
        return ARCS.get(self.kind, ())

    def capacity(self, contents: Contents) -> float:
        return sum(hold.capacity for hold in self.holds if hold.contents == contents)

    def __hash__(self) -> int:
        return hash(self.name)  # hashing every figure is slow

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        armor, thrust = "/".join(map(str, self.armor)), f"{self.safe_thrust}/{self.max_thrust}"
        return f"<{self.name}: {self.kind}, {self.tons:,.0f} tons, thrust {thrust}, armor {armor}>"
