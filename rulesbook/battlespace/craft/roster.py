"""The craft that come with the game, read from their record-sheet tables."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from math import ceil
from typing import Any

from rulesbook.battlespace.craft.craft import Craft, Quality
from rulesbook.battlespace.craft.design import ARC_PAIRS, LARGE_CRAFT, Bay, Crew, Design, Hold
from rulesbook.core import load_table
from rulesbook.core.errors import BadInput, unknown, whole_number
from rulesbook.core.figures import IN_FORCE, Figures, cells_read
from rulesbook.core.tables import Table

RATINGS = load_table("battlespace", "craft")
FITTINGS = load_table("battlespace", "craft-fittings")
BAYS = load_table("battlespace", "craft-bays")
THRUST = load_table("battlespace", "craft-thrust")
ARMOR = load_table("battlespace", "craft-armor")
ARMOR_TYPES = load_table("battlespace", "craft-armor-types")
CREWS = load_table("battlespace", "craft-crew")
HOLDS = load_table("battlespace", "craft-holds")

JUMPSHIP_THRUST = 0.2
SQUADRON, MAX_FIGHTERS = 6, 10
POINT = 5  # troopers in battle armor


def roster() -> tuple[str, ...]:
    """The names of the shipped designs."""
    return RATINGS.labels["craft"]


def design(name: str, fighters: int | None = None) -> Design:
    """A shipped design. `fighters` gives a fighter unit other than the usual 6, or 10 for the Clans."""
    if name not in roster():
        raise unknown("craft", name, roster())
    found = _design(name, IN_FORCE.get())
    return found if fighters is None else with_fighters(found, fighters)


def with_fighters(unit: Design, fighters: int) -> Design:
    """The same fighter unit, larger or smaller."""
    if unit.kind != "fighter":
        raise BadInput(f"{unit.name} is not a fighter unit, so it has no number of fighters.")
    whole_number("The number of fighters", fighters, 1, MAX_FIGHTERS)
    armor = int(unit.armor[0] * fighters / unit.strength + 0.5)
    return replace(unit, strength=fighters, armor=(max(armor, fighters),))


def craft(of: str | Design, name: str = "", quality: Quality = "regular") -> Craft:
    """An undamaged craft of a shipped design, or of your own."""
    return Craft.new(of if isinstance(of, Design) else design(of), name, quality)


@lru_cache(maxsize=256)
def _design(name: str, figures: Figures) -> Design:
    _, listed_kind, maker = row = next(row for row in RATINGS.rows if row[0] == name)
    with cells_read() as cells:
        ratings, fittings, crew = _figures(RATINGS, *row), _figures(FITTINGS, name), _figures(CREWS, name)
        safe = THRUST.number(name) if (name,) in THRUST.rows else 0
        armor_type = ARMOR_TYPES.cell(name).value if (name,) in ARMOR_TYPES.rows else "standard"
        armor, bays, holds = tuple(_figures(ARMOR, name).values()), _bays(name), _holds(name)
    unprinted = {(cell.table, cell.source): cell._replace(note="") for cell in cells if cell.is_unprinted}
    kind: Any = "fighter" if listed_kind == "interceptor" else listed_kind
    strength = {"fighter": MAX_FIGHTERS if maker == "Clan" else SQUADRON, "battle armor": POINT}.get(kind, 1)
    return Design(
        name,
        kind,
        ratings["tons"],
        tuple(max(points, strength) for points in armor),
        safe,
        ceil(safe * 1.5),
        JUMPSHIP_THRUST if kind in LARGE_CRAFT and not safe else 0,
        ratings["SI"],
        ratings["heat sinks"],
        bays,
        strength,
        fuel=fittings["fuel"],
        fuel_tons=fittings["fuel tons"],
        crew=Crew(*(crew[post] for post in CREWS.columns)),
        holds=holds,
        collars=fittings["collars"],
        drive_integrity=fittings["K-F drive"],
        sail_integrity=fittings["sail"],
        lithium_battery=bool(fittings["lithium battery"]),
        batteries=fittings["batteries"],
        grav_decks=fittings["grav decks"],
        repair_dock="pressurized" if fittings["dry dock"] else "none",
        lifeboats=fittings["lifeboats"],
        escape_pods=fittings["pods"],
        military=maker != "civilian",
        clan=maker == "Clan",
        conventional="interceptor" if listed_kind == "interceptor" else "no",
        rests_on=tuple(unprinted[source] for source in sorted(unprinted)),
        armor_type=armor_type,
    )


def _figures(table: Table, *row: str) -> Counter[str]:
    """A row by its columns. What the craft lacks has no cell, and counts as 0."""
    return Counter({column: table.number(*row, column) for column in table.columns if (*row, column) in table.shipped})


def _holds(name: str) -> tuple[Hold, ...]:
    loads: list[tuple[Any, ...]] = [(row, *row[2].split(" ", 1)) for row in HOLDS.rows if row[0] == name]
    return tuple(Hold(contents, int(capacity), HOLDS.number(*row)) for row, capacity, contents in loads)


def _bays(name: str) -> tuple[Bay, ...]:
    bays = []
    for row in BAYS.rows:
        owner, arcs, label, weapons = row
        if owner == name:
            heat, short, medium, long, extreme = _figures(BAYS, *row).values()
            kind, factors = label.partition(" (")[0], (short, medium, long, extreme)  # a second of a kind is numbered
            bays += [Bay(arc, kind, heat, factors, weapons) for arc in ARC_PAIRS.get(arcs, [arcs])]
    return tuple(bays)
