"""Two large craft joining collars [Docking]."""

from dataclasses import dataclass

from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.operations.attempts import (
    DESTROYED,
    USUAL_SKILL,
    Attempt,
    Row,
    bar_if_wrecked,
    cross_out,
    knock,
    pilot,
)
from rulesbook.battlespace.operations.jumping import collars_needed
from rulesbook.core import Bar, Check, Checked, Dice, Log, Total, load_table, refuse
from rulesbook.core.errors import whole_number
from rulesbook.core.events import Events

MODIFIERS = load_table("battlespace", "ops-docking-modifiers")

DOCKING_RULE = "Docking"
USUAL_MINUTES = 30
RETRY_MINUTES = 10


def docking_minutes(craft: Craft, target: Craft, minutes: int = USUAL_MINUTES) -> int:
    """The time that passes. A DropShip's damaged collar doubles it, and so does its damaged K-F boom."""
    pair = craft, target
    collar = any(ship.design.is_dropship and ship.damage("docking collar") for ship in pair)
    boom = any(ship.damage("K-F boom") for ship in pair) and any(ship.design.drive_integrity for ship in pair)
    return whole_number("The minutes taken to dock", minutes, 5, 600) * (2 if collar else 1) * (2 if boom else 1)


def docking_target(
    craft: Craft, skill: int = USUAL_SKILL, minutes: int = USUAL_MINUTES, combat: bool = False, trained: bool = False
) -> Total:
    """`minutes` is the time allowed, before any doubling for damage. `trained` is a docking pilot."""
    design, spare = craft.design, whole_number("The minutes taken to dock", minutes, 5, 600) - USUAL_MINUTES
    times = {
        "thruster box": craft.damage("left thruster") + craft.damage("right thruster"),
        "combat": combat,
        "JumpShip": design.kind == "jumpship",
        "WarShip": design.kind == "warship",
        "DropShip over 20,000 tons": design.is_dropship and design.tons > 20_000,
        "DropShip under 5,000 tons": design.is_dropship and design.tons < 5_000,
        "15 minutes more": max(0, spare) // 15,
        "5 minutes less": max(0, -spare) // 5,
        "one radar box": craft.damage("radar") == 1,
        "two radar boxes": craft.damage("radar") > 1,
        "computer box": craft.computer_penalty,
        "docking pilot": trained,
    }
    labels = {"15 minutes more": "extra time", "5 minutes less": "haste", "thruster box": "thrusters"}
    terms = ((labels.get(name, name), MODIFIERS.number(name) * count) for name, count in times.items() if count)
    return Total.of(pilot(skill), *terms)


def docking_result(roll: Checked) -> str:
    row = Row("ops-docking-damage", roll.failure)
    harm = "collides" if row.number("points") else "damages the collars" if row["collar"] != "0" else ""
    if row["docked"] == "yes":
        return f"docks, but {harm}" if harm else "docks"
    return harm or "misses"


def collars_taken(ship: Craft, guest: Craft) -> int:
    """How many of the collars of `ship` are taken up by `guest`."""
    return collars_needed(guest.design.tons) if ship.design.is_large and guest.design.is_dropship else 1


def bar_to_dock(craft: Craft, target: Craft) -> Bar | None:
    if craft.design.kind == "station":
        return Bar(DOCKING_RULE, "A station is docked with; it does not dock.")
    for ship in (craft, target):
        if bar := bar_if_wrecked(ship, DOCKING_RULE):
            return bar
        if not ship.working_collars:
            return Bar(DOCKING_RULE, "{} has no working docking collar.", ship)
    for ship, guest in ((craft, target), (target, craft)):
        if (needed := collars_taken(ship, guest)) > ship.working_collars:
            return Bar(DOCKING_RULE, "{} needs {} collars, and {} has {}.", guest, needed, ship, ship.working_collars)
    return None


@dataclass(frozen=True, repr=False)
class Docking(Attempt):
    target: Craft

    @property
    def is_docked(self) -> bool:
        return self.result.startswith("docks")


def dock(
    craft: Craft,
    target: Craft,
    dice: Dice,
    skill: int = USUAL_SKILL,
    minutes: int = USUAL_MINUTES,
    combat: bool = False,
    trained: bool = False,
    log: Log | None = None,
) -> Docking:
    """`craft` docks with `target`, which holds still. A mishap harms both."""
    refuse(bar_to_dock(craft, target))
    log = log or Log(dice)
    roll = Check(docking_target(craft, skill, minutes, combat, trained)).roll(dice, "docking")
    row, result = Row("ops-docking-damage", roll.failure), docking_result(roll)
    points, collar, helium = row.number("points"), row["collar"], row["helium"]
    each = f", for {points} damage to each ship" if points else ""
    log.add(DOCKING_RULE, "{} closes with {}: {}; it {}{}.", craft, target, roll, result, each, rests_on=row.cells)
    sides = target.design.facings[1:-1]
    after = []
    for ship, facing in (
        (craft, "nose"),
        (target, "nose" if target.design.is_dropship else max(sides, key=target.armor_on)),
    ):
        ship = knock(ship, points, facing, dice, log)
        boxes = 1 if collar == DESTROYED and ship.design.is_large else collar  # its other collars are unharmed
        after.append(cross_out(cross_out(ship, "docking collar", boxes, dice, log), "helium tank", helium, dice, log))
    return Docking(result, after[0], Events(log.events), after[1])
