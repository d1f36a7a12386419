"""One craft's record sheet as it stands, and what its damage does to it [Critical Damage Effects]."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from itertools import filterfalse
from math import ceil
from operator import attrgetter
from typing import Any, Literal, NamedTuple, get_args

from rulesbook.battlespace.craft.design import Bay, Design
from rulesbook.battlespace.craft.grid import Grid, boxes_in, grid
from rulesbook.core.errors import BadInput, unknown, whole_number
from rulesbook.core.reckoning import Reckoning, term

Quality = Literal["green", "regular", "veteran", "elite"]
QUALITIES: tuple[Quality, ...] = get_args(Quality)

FUEL_PER_BOX = 30
STATION_KEEPING_PER_BOX = 0.2
LIFE_SUPPORT, DRIVE = "life support", "drive"
# A wing's weapons are marked on the sheet as those of the side that they share.
_SHEET_ARC = {"left wing": "fore-left", "right wing": "fore-right"}


class SystemDamage(NamedTuple):
    system: str
    marked: int
    boxes: int


_damage = lru_cache(maxsize=1024)(SystemDamage)


def weapons_system(bay: Bay, design: Design) -> str:
    """The name of the critical boxes that stand for a bay."""
    is_capital = bay.is_capital and design.kind == "warship"
    return f"{_SHEET_ARC.get(bay.arc, bay.arc)} {'capital weapons' if is_capital else 'weapons'}"


@lru_cache(maxsize=256)
def _weapons_systems(design: Design) -> tuple[str, ...]:
    return tuple(weapons_system(bay, design) for bay in design.bays)


def bays_under(system: str, design: Design) -> list[int]:
    """The places of the bays that a system's critical boxes stand for."""
    return [place for place, own in enumerate(_weapons_systems(design)) if own == system]


def full_row(fighters: int, armor: int) -> Reckoning[int]:
    return (term(armor, "armor") / term(fighters, "fighters")).up()


def armor_rows(fighters: int, armor: int) -> list[int]:
    """A fighter unit's rows of armor, top first. Short rows go at the top [Damage to Fighters]."""
    whole_number("The number of fighters", fighters, 1, 10)
    left, rows = whole_number("Armor", armor, fighters, 10_000), []
    full = full_row(fighters, armor).value
    for above in reversed(range(fighters)):
        rows.append(min(full, left - above))
        left -= rows[-1]
    return rows[::-1]


@lru_cache(maxsize=1024)
def _rows_left(fighters: int, armor: int, left: int) -> int:
    rows = armor_rows(fighters, armor)[::-1]
    return sum(sum(rows[:place]) < left for place in range(len(rows)))


def station_keeping_loss(boxes: int) -> Reckoning[Any]:
    return term(boxes, "boxes") * term(STATION_KEEPING_PER_BOX, "a box")


def station_keeping_lost(boxes: int) -> float:
    """The Thrust Points that so many boxes cost a JumpShip [Station-Keeping Drive]."""
    return float(station_keeping_loss(whole_number("Boxes", boxes, 0, 1000)).value)


@dataclass(frozen=True)
class Craft:
    """A design with its damage. It never changes: each method gives a new one. Begin with `Craft.new`."""

    design: Design
    name: str
    armor: tuple[int, ...]  # boxes left, by `design.facings`
    fuel: int
    drive_integrity: int
    sail_integrity: int
    quality: Quality = "regular"
    marked: int = 0  # a bit for each crossed-out critical box
    hits: tuple[SystemDamage, ...] = ()  # the same, by system
    lost_bays: tuple[int, ...] = ()  # places in `design.bays`
    shed_first: tuple[str, ...] = ()  # what its commander unplugs when power runs short
    tired_days: int = 0  # days worked with damaged crew quarters [Crew Quality]
    fate: str = ""  # how it was destroyed, such as "explodes"
    hold_fuel: float = 0  # tons in a tanker's holds [Flight Refueling]
    odd_fuel: float = 0  # the tons by which `fuel` was rounded down to a whole point, or up if negative

    @classmethod
    def new(cls, design: Design, name: str = "", quality: Quality = "regular") -> Craft:
        if quality not in QUALITIES:
            raise unknown("crew quality", quality, QUALITIES)
        integrity = design.drive_integrity, design.sail_integrity
        cargo = design.capacity("fuel")
        return cls(design, name or design.name, design.armor, design.fuel, *integrity, quality, hold_fuel=cargo)

    # Reading the sheet

    @property
    def grid(self) -> Grid:
        if self.design.sheet is None:
            raise BadInput(f"{self.name} is too small to have a Critical Damage box.")
        return grid(self.design.sheet)

    @cached_property
    def _hits(self) -> dict[str, SystemDamage]:
        return {hit.system: hit for hit in self.hits}

    def damage(self, system: str) -> int:
        """How many of a system's boxes are crossed out; 0 if the craft has no such system."""
        hit = self._hits.get(system)
        return hit.marked if hit else 0

    def is_destroyed(self, system: str) -> bool:
        """Whether the craft has the system and all of its boxes are crossed out."""
        hit = self._hits.get(system)
        return hit is not None and hit.marked == hit.boxes

    def boxes(self, system: str) -> int:
        """How many boxes a system has on this craft's sheet."""
        return self.grid.masks.get(system, 0).bit_count() if self.design.sheet else 0

    @property
    def crossed_out(self) -> list[str]:
        """The system in each crossed-out box, row by row."""
        return [self.grid.cells[box].value for box in boxes_in(self.marked)]

    def armor_on(self, facing: str) -> int:
        if facing not in self.design.facings:
            raise unknown(f"{self.design.kind} armor facing", facing, self.design.facings)
        return self.armor[self.design.facings.index(facing)]

    # Marking the sheet

    def but(self, **changes: object) -> Craft:
        """`dataclasses.replace`, at several times the speed."""
        twin = object.__new__(Craft)
        twin.__dict__.update(zip(_FIELDS, _values(self), strict=True), **changes)
        return twin

    def with_marks(self, marked: int) -> Craft:
        masks = self.grid.masks.items()
        hits = [_damage(name, (marked & mask).bit_count(), mask.bit_count()) for name, mask in masks if marked & mask]
        return self.but(marked=marked, hits=tuple(hits))

    def with_damage(self, system: str, boxes: int = 1) -> Craft:
        """With more of a system's boxes crossed out, as far as it has them. No dice are rolled: see `settle`."""
        free = list(boxes_in(self._mask(system) & ~self.marked))
        return self.with_marks(self.marked | _bits(free[: whole_number("Boxes", boxes, 0, 1000)]))

    def repaired(self, system: str, boxes: int = 1) -> Craft:
        """With boxes rubbed out. An arc's lost bays come back with its last box."""
        gone = list(boxes_in(self._mask(system) & self.marked))[::-1]
        mended = self.with_marks(self.marked & ~_bits(gone[: whole_number("Boxes", boxes, 0, 1000)]))
        design = self.design
        return mended.but(
            lost_bays=tuple(i for i in self.lost_bays if mended.damage(weapons_system(design.bays[i], design)))
        )

    def with_armor(self, facing: str, points: int) -> Craft:
        """With `points` of armor left on a facing."""
        now = self.armor_on(facing)
        whole_number(f"The {facing} armor", points, 0, self.design.armor[self.design.facings.index(facing)])
        return self.less_armor(facing, now - points)

    def less_armor(self, facing: str, points: int) -> Craft:
        """For a caller that knows the facing to have so many points."""
        armor = list(self.armor)
        armor[self.design.facings.index(facing)] -= points
        # Most hits touch only the armor, and of all that has been worked out only `fighters` depends on that.
        known = self.__dict__.copy()
        known["armor"] = tuple(armor)
        known.pop("fighters", None)
        twin = object.__new__(Craft)
        object.__setattr__(twin, "__dict__", known)
        return twin

    def down_to(self, fighters: int) -> Craft:
        """A fighter unit with rows crossed out until no more than so many are left."""
        rows = armor_rows(self.design.strength, self.design.armor[0])[::-1]
        return self.with_armor("hull", min(self.armor[0], sum(rows[:fighters])))

    def without_sail(self) -> Craft:
        return self.but(sail_integrity=0)

    def _mask(self, system: str) -> int:
        if system not in self.grid.masks:
            raise unknown(f"{self.design.kind} system", system, sorted(self.grid.masks))
        return self.grid.masks[system]

    # What the damage does

    @cached_property
    def fighters(self) -> int:
        """Rows of armor not wholly crossed out [Damage to Fighters]."""
        design = self.design
        return _rows_left(design.strength, design.armor[0], self.armor[0]) if design.kind == "fighter" else 0

    def _better_of(self, system: str) -> str:
        """A system or its auxiliary, whichever is less damaged."""
        spare = f"auxiliary {system}"
        return spare if self.damage(spare) < self.damage(system) and self.boxes(spare) else system

    @cached_property
    def computer_penalty(self) -> int:
        """Added to rolls that use navigation, the bridge, radar or the CIC [Computer]."""
        return self.damage(self._better_of("computer"))

    def _penalty(self, system: str) -> int:
        return self.damage(system) + (1 if self.is_destroyed(system) else 0)

    @cached_property
    def bridge_penalty(self) -> int:
        """Added to Control Rolls [Bridge]."""
        return self._penalty(self._better_of("bridge"))

    @cached_property
    def has_no_bridge(self) -> bool:
        return self.is_destroyed(self._better_of("bridge"))

    @cached_property
    def cic_penalty(self) -> int:
        """Added to to-hit numbers [CIC]."""
        return self._penalty("CIC")

    @property
    def radar_penalty(self) -> int:
        """Added to Detection and Docking Rolls [Radar]."""
        return (0, 1, 3)[min(self.damage("radar"), 2)]

    @cached_property
    def is_dead_in_space(self) -> bool:
        """No power at all [Hull Collapse] [Plant Destroyed]."""
        return bool(self.damage("hull collapse") or self.damage("plant destroyed"))

    def _through_engineering(self, system: str) -> Reckoning[Any]:
        """A system's damage, doubled for each box of engineering that is crossed out [Engineering]."""
        boxes = self.damage(system)
        lost: Reckoning[Any] = term(boxes, f"{system} {'box' if boxes == 1 else 'boxes'}")
        for _ in range(self.damage("engineering")):
            lost *= term(2, "for an engineering box")
        return lost

    def left_of(self, rating: int, system: str) -> Reckoning[Any]:
        """What damage to the plant leaves of its power, or damage to the drive of its thrust."""
        return (term(rating, "when whole") - self._through_engineering(system)).at_least(0)

    def _left_of(self, rating: int, system: str) -> int:
        return int(self.left_of(rating, system).value) if self.damage(system) else rating

    @property
    def full_power(self) -> int:
        return 16 if self.design.kind in ("warship", "station") else 8

    @cached_property
    def power(self) -> int:
        """Power Points [Fusion Plant]."""
        is_out = self.is_dead_in_space or self.is_destroyed("fusion plant")
        return 0 if is_out else self._left_of(self.full_power, "fusion plant")

    @cached_property
    def power_users(self) -> tuple[str, ...]:
        """What draws a Power Point, in the order in which it is unplugged: by default the weakest arc first."""
        bays = [bay for place, bay in enumerate(self.design.bays) if place not in self.lost_bays]
        arcs = sorted(self.design.arcs, key=lambda arc: sum(bay.factors[0] for bay in bays if bay.arc == arc))
        return tuple(dict.fromkeys((*self.shed_first, *arcs, DRIVE, LIFE_SUPPORT)))

    @cached_property
    def unpowered(self) -> tuple[str, ...]:
        if not self.marked or self.power == self.full_power:
            return ()
        return self.power_users[: max(0, len(self.power_users) - self.power)]

    @cached_property
    def has_life_support(self) -> bool:
        return not self.is_destroyed(LIFE_SUPPORT) and LIFE_SUPPORT not in self.unpowered

    @cached_property
    def life_support_penalty(self) -> int:
        """Added to Control Rolls. Unpowered counts as destroyed [Life Support]."""
        return max(0, self.damage(LIFE_SUPPORT) - 1) if self.has_life_support else self.boxes(LIFE_SUPPORT)

    @cached_property
    def working_bays(self) -> tuple[int, ...]:
        """The places in `design.bays` of those that can fire."""
        bays, unpowered = self.design.bays, self.unpowered
        whole = filterfalse(self._lost.__contains__, range(len(bays)))
        return tuple([place for place in whole if bays[place].arc not in unpowered] if unpowered else whole)

    @cached_property
    def _lost(self) -> frozenset[int]:
        systems = [system for system, marked, boxes in self.hits if marked == boxes and system.endswith("weapons")]
        return frozenset(self.lost_bays).union(*[bays_under(system, self.design) for system in systems])

    def has_lost(self, bay: int) -> bool:
        """Whether `design.bays[bay]` was knocked out, or its arc has no box left [Weapons Bays]."""
        return bay in self._lost

    @cached_property
    def thrust_failure(self) -> tuple[str, str] | None:
        """The rule and the reason, if it cannot spend thrust at all."""
        has_spare = self.has_no_bridge and self.boxes("auxiliary bridge")
        causes = (
            (self.damage("hull collapse"), "Hull Collapse", "its hull has collapsed"),
            (self.damage("plant destroyed"), "Plant Destroyed", "its plant is destroyed"),
            (self.damage("fuel system"), "Fuel System", "its fuel system is destroyed"),
            (self.is_destroyed("transit drive"), "Transit Drive", "its drive is destroyed"),
            (DRIVE in self.unpowered, "Fusion Plant", "its drive has no power"),
            (self.has_no_bridge and (has_spare or self.is_destroyed("CIC")), "Bridge", "nowhere is left to steer from"),
            (self.design.fuel and not (self.fuel and self.fuel_capacity), "Reaction Mass", "it has no fuel"),
        )
        return next(((rule, reason) for applies, rule, reason in causes if applies), None)

    def _thrust(self, rating: int) -> int:
        return 0 if self.thrust_failure else self._left_of(rating, "transit drive")

    @cached_property
    def safe_thrust(self) -> int:
        """What damage has left of the design's rating [Transit Drive] [Engineering]."""
        return self._thrust(self.design.safe_thrust)

    @cached_property
    def max_thrust(self) -> int:
        return self._thrust(self.design.max_thrust)

    @cached_property
    def station_keeping(self) -> float:
        """Thrust Points a turn. A station holds its place until the last box goes [Station-Keeping Drive]."""
        if self.thrust_failure or self.is_destroyed("station-keeping drive"):
            return 0
        boxes = self._through_engineering("station-keeping drive").value if self.design.kind == "jumpship" else 0
        return max(0, round(self.design.station_keeping - station_keeping_lost(boxes), 6))

    @cached_property
    def has_lame_thruster(self) -> bool:
        return bool(self.damage("left thruster") or self.damage("right thruster"))

    def thruster_penalty(self, side: str) -> int | None:
        """Extra thrust to turn "left" or "right"; None if it cannot turn that way [Left/Right Thruster]."""
        hit = self._hits.get(f"{side} thruster")
        return 0 if hit is None else hit.marked if hit.marked < hit.boxes else None

    @property
    def fuel_capacity(self) -> int:
        """The Thrust Points that its tanks can still hold [Reaction Mass]."""
        lost = FUEL_PER_BOX * self.damage("reaction mass")
        return 0 if self.is_destroyed("reaction mass") else max(0, self.design.fuel - lost)

    def share_left(self, system: str) -> float:
        """The part of a system that is not crossed out, from 1 down to 0."""
        hit = self._hits.get(system)
        return 1 - hit.marked / hit.boxes if hit else 1

    @property
    def working_collars(self) -> int:
        """Each box takes an eighth of a large craft's collars, rounded up [Docking Collar]."""
        if self.design.is_dropship:
            return 0 if self.is_destroyed("docking collar") else 1
        return max(0, self.design.collars - self.damage("docking collar") * ceil(self.design.collars / 8))

    def working_doors(self, hold: int) -> int:
        """The doors of `design.holds[hold]` that still open [Bay Doors]."""
        return 0 if self.is_destroyed(f"bay {hold + 1} door") else self.design.holds[hold].doors

    @property
    def escape_craft(self) -> tuple[int, int]:
        """The escape pods and lifeboats that still work [Escape Systems]."""
        share = self.share_left("escape systems")
        return int(self.design.escape_pods * share), int(self.design.lifeboats * share)

    @property
    def sail_time_multiple(self) -> int | None:
        """How many times longer the sail takes to furl or spread; None if it cannot [Jump Sail Array]."""
        return None if self.is_destroyed("jump sail array") else 1 + self.damage("jump sail array")

    def __hash__(self) -> int:
        return hash((self.name, self.armor, self.marked))  # hashing the whole design is slow

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        armor = ", ".join(f"{facing} {left}" for facing, left in zip(self.design.facings, self.armor, strict=True))
        hits = "".join(f"; {hit.system} {hit.marked} of {hit.boxes}" for hit in self.hits)
        return f"<{self.name}{f' ({self.fate})' if self.fate else ''}: armor {armor}{hits}>"


_FIELDS = [field.name for field in fields(Craft)]
_values = attrgetter(*_FIELDS)


def _bits(boxes: Iterable[int]) -> int:
    return sum(1 << box for box in boxes)
