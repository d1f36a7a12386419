"""The craft that come with the game, read from their record-sheet tables."""

from dataclasses import replace
from functools import lru_cache
from math import ceil
from typing import Any

from rulesbook.battlespace.craft.craft import Craft, Quality
from rulesbook.battlespace.craft.design import LARGE_CRAFT, Bay, Crew, Design, Hold
from rulesbook.core.errors import BadInput, RulesbookError, unknown, whole_number
from rulesbook.core.figures import IN_FORCE, Cell, Figures, cells_read
from rulesbook.core.tables import load_table

RATINGS = load_table("battlespace", "craft")
FITTINGS = load_table("battlespace", "craft-fittings")
BAYS = load_table("battlespace", "craft-bays")

JUMPSHIP_THRUST = 0.2
MAX_FIGHTERS = 10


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
    with cells_read() as cells:
        try:
            fields, bays = _ratings(name) | _fittings(name), _bays(name)
        except (ValueError, TypeError) as fault:
            if isinstance(fault, RulesbookError):
                raise
            raise BadInput(f"A figure typed in for the {name} is not in the form of the one it replaces.") from None
    unprinted: dict[tuple[str, str], Cell] = {(c.table, c.source): c for c in cells if c.is_unprinted}
    return Design(name, **fields, bays=bays, rests_on=tuple(unprinted[source] for source in sorted(unprinted)))


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split("/")))


def _ratings(name: str) -> dict[str, Any]:
    kind, builder = RATINGS.cell(name, "kind").value, RATINGS.cell(name, "built for").value
    safe = RATINGS.number(name, "safe thrust")
    return {
        "kind": kind,
        "clan": builder == "Clan",
        "military": builder != "civilian",
        "tons": RATINGS.number(name, "tons"),
        "safe_thrust": safe,
        "max_thrust": ceil(safe * 1.5),
        "station_keeping": JUMPSHIP_THRUST if kind in LARGE_CRAFT and not safe else 0,
        "structural_integrity": RATINGS.number(name, "SI"),
        "heat_sinks": RATINGS.number(name, "heat sinks"),
        "armor": _numbers(RATINGS.cell(name, "armor").value),
        "strength": RATINGS.number(name, "strength"),
    }


def _fittings(name: str) -> dict[str, Any]:
    def text(column: str) -> str:
        return FITTINGS.cell(name, column).value

    fuel, fuel_tons = _numbers(text("fuel points/tons"))
    drive, sail = _numbers(text("drive/sail integrity"))
    pods, boats = _numbers(text("pods/lifeboats"))
    extras = text("extras").split(", ")
    return {
        "fuel": fuel,
        "fuel_tons": fuel_tons,
        "crew": Crew(*_numbers(text("crew"))),
        "holds": tuple(_hold(hold) for hold in text("holds").split(", ") if hold != "-"),
        "collars": int(text("collars")),
        "drive_integrity": drive,
        "sail_integrity": sail,
        "escape_pods": pods,
        "lifeboats": boats,
        "grav_decks": extras.count("grav deck"),
        "batteries": extras.count("battery"),
        "lithium_battery": "lithium battery" in extras,
        "repair_dock": "pressurized" if "pressurized dock" in extras else "none",
        "conventional": next((kind for kind in ("interceptor", "propeller") if kind in extras), "no"),
    }


def _hold(text: str) -> Hold:
    """From `12 mechs/4`: what it holds, and its doors."""
    load, doors = text.split("/")
    capacity, *contents = load.split()
    what: Any = " ".join(contents)
    return Hold(what, int(capacity), int(doors))


def _bays(name: str) -> tuple[Bay, ...]:
    """A row for a pair of arcs, such as `wings`, gives a bay on each side."""
    pairs = {
        "wings": ("left wing", "right wing"),
        "fore sides": ("fore-left", "fore-right"),
        "aft sides": ("aft-left", "aft-right"),
        "broadsides": ("left broadside", "right broadside"),
    }
    bays = []
    for row in BAYS.rows:
        if row[0] == name:
            short, medium, long, extreme = _numbers(BAYS.cell(*row, "Fire Factors").value)
            heat, weapons = BAYS.number(*row, "heat"), BAYS.cell(*row, "weapons").value
            kind = row[2].partition(" (")[0]  # a second bay of a kind is numbered
            bays += [
                Bay(arc, kind, heat, (short, medium, long, extreme), weapons) for arc in pairs.get(row[1], row[1:2])
            ]
    return tuple(bays)
