"""The weapons' figures, read from the tables each time they are needed."""

from functools import lru_cache

from rulesbook.core import Cell, Total, load_table, noted

WEAPONS = load_table("galleons", "weapons")
ARMOURY = load_table("galleons", "armoury")
SMALL_ARMS = load_table("galleons", "small-arms")

LOB, GRAPNEL, HALE, SMUTTS = "Lob Gun", "Power Grapnel", "Hale Rockets", "Smutts Discharger"
MAXIM, GARDNER = "Maxim", "Gardner"
PORTABLE = (MAXIM, GARDNER)
DEVICES = (GRAPNEL, HALE, SMUTTS)
HAND_ARMS = SMALL_ARMS.labels["weapon"]
MOUNTED = tuple(name for name in WEAPONS.labels["weapon"] if WEAPONS.find(name, "ROF").value != "-")

# A design's field for each kind of store, and its row in the armoury.
STORES = {
    "torpedoes": "Smutts Torpedo",
    "mines": "Tether Mine",
    "drogues": "Drogue Torpedo",
    "liquid_fire": "Liquid Fire",
    "bombs": "Bomb Rack",
    "spikes": "Spike Dropper",
    "conveyors": "Conveyor",
}


def cell(weapon: str, name: str) -> Cell:
    return (SMALL_ARMS if weapon in HAND_ARMS else WEAPONS).cell(weapon, name)


def figure(weapon: str, name: str) -> int:
    """A figure as a number. Brackets are dropped, and a dash or P counts as 0."""
    return _number(cell(weapon, name).value)


@lru_cache(maxsize=256)
def _number(text: str) -> int:
    digits = text.strip("()")
    return int(digits) if digits.isdecimal() else 0


def is_small_arm(weapon: str) -> bool:
    """Whether it harms only men [Small Arms Fire]."""
    return weapon in HAND_ARMS or WEAPONS.cell(weapon, "Pen").value == "P"


def is_cannon(weapon: str) -> bool:
    """Whether it fires shot or shell from a magazine of its own."""
    return weapon not in DEVICES and not is_small_arm(weapon)


def gunners(weapon: str) -> int:
    """The men that come with it; none if it borrows deckhands."""
    return 0 if WEAPONS.cell(weapon, "Crew").value.startswith("(") else figure(weapon, "Crew")


def maker(weapon: str) -> str:
    return ARMOURY.cell(weapon, "Maker").value


def rate_of_fire(weapon: str, short: int = 0) -> tuple[int, int]:
    """Shots at a time, and idle turns between, with `short` gunners missing [Ship's Crew]."""
    rate = _number(text := WEAPONS.cell(weapon, "ROF").value)
    if text.startswith("("):
        return 1, rate + short
    return max(1, rate - short), max(0, short - rate + 1)


def next_shot(weapon: str, turn: int, short: int = 0) -> int:
    """The turn on which a weapon fired on `turn` can fire again [Fire Combat]."""
    usual = rate_of_fire(weapon)[1]
    slowed = rate_of_fire(weapon, short)[1] if short else usual
    idle = Total.of(("its rate in brackets", usual), ("missing gunners", slowed - usual))
    return turn + 1 + noted("Turns of reloading", idle)
