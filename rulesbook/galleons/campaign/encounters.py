"""Who is met at the end of a day [Ship Encounters]."""

from collections.abc import Iterable

from rulesbook.core import Dice, load_table
from rulesbook.galleons.battle.commissioning import ship
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.campaign.atlas import BRITISH
from rulesbook.galleons.rolls import above
from rulesbook.galleons.yard.design import Design

NUMBERS = load_table("galleons", "encounter-numbers")
ENCOUNTERS = load_table("galleons", "encounters")
CAPTAIN, ENEMY = SIDES = ("Captain", "Enemy")

# Each type's crew, and the classes that it is drawn from.
TYPES = {
    "High Martian": ("Trained", ("Clearsight", "Small Bird")),
    "Pirate": ("Trained", ("Clearsight", "Small Bird", "Bloodrunner", "Swiftwood")),
    "Cloud Captain": ("Crack", ("Fenian Ram", "Glory Sled", "Endtime", "Whisperdeath", "Hullcutter")),
    "Warship": ("Trained", ("Whisperdeath", "Swiftwood", "Hullcutter", "Endtime")),
    "Merchantman": ("Green", ("Warm Winds",)),
    "Prize": ("Green", ("Warm Winds",)),
}


def encounter_number(territory: str, patrolling: bool = False) -> int:
    """She meets something on this or less."""
    return 0 if territory == BRITISH else NUMBERS.number(territory, "patrolling" if patrolling else "moving")


def has_encounter(territory: str, dice: Dice, patrolling: bool = False) -> bool:
    return territory != BRITISH and not above(encounter_number(territory, patrolling)).roll(dice, "an encounter").passed


def types_on(territory: str, die: int) -> list[str]:
    groups = ENCOUNTERS.cell(territory, die).value.split(", ")
    return [group[2:] for group in groups for _ in range(int(group[0]))]


def types_met(territory: str, dice: Dice) -> list[str]:
    return types_on(territory, dice.roll("the type of encounter"))


def draw_ship(kind: str, dice: Dice, added: Iterable[tuple[str, Design]] = ()) -> Ship:
    """One ship of a type, drawn at random from its classes and the designs that are `added` to it."""
    quality, classes = TYPES[kind]
    choices: list[str | Design] = [*classes, *(design for its_kind, design in added if its_kind == kind)]
    is_high = kind == "High Martian"
    design = dice.pick(choices, f"the class of the {kind}")
    found = ship(design, ENEMY, arms="Bows" if is_high else "", quality=quality)
    found.high_martian, found.merchant, found.struck = is_high, kind in ("Merchantman", "Prize"), kind == "Prize"
    return found
