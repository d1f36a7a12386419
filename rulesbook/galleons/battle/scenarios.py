"""The seven printed scenarios."""

from rulesbook.core.errors import whole_number
from rulesbook.galleons.altitudes import HIGH, MEDIUM
from rulesbook.galleons.battle.setup import MAX_SIDES, BattleSetup, Fleet, Vessel
from rulesbook.galleons.battle.ships import BATTERY, FLIERS

_COLOURS = ("Blue", "Orange", "Green", "Pink", "Red", "Sky")


def thieves_fall_out(players: int = 3) -> BattleSetup:
    """Scenario 1, for any number of captains up to six."""
    whole_number("The number of players", players, 2, MAX_SIDES)
    fleets = (Fleet(colour, (Vessel("Sky Runner", f"{colour} Runner"),), "apart") for colour in _COLOURS[:players])
    return BattleSetup("Thieves Fall Out", tuple(fleets), mission="thieves", basic=True)


def _high(design: str) -> Vessel:
    return Vessel(design, arms="Bows", high_martian=True)


def _batteries(weapon: str, count: int, armour: int = 0, high_martian: bool = False) -> tuple[Vessel, ...]:
    return (Vessel(weapon, kind=BATTERY, armour=armour, high_martian=high_martian),) * count


_OENOTRIANS = (
    Vessel("Hullcutter", quality="Crack", arms="Modern Rifles"),
    *map(Vessel, ("Hullcutter", "Hullcutter", "Clearsight", "Clearsight", "Whisperdeath", "Whisperdeath", "Swiftwood")),
)
_SHASTAPSH = (*map(Vessel, ("Endtime", "Endtime", "Bloodrunner")), *_batteries("Rod Gun", 4), *_batteries("Lob Gun", 2))
_BARROVAAR = (
    *(_high("Small Bird"),) * 2,
    *_batteries("Rogue", 4, armour=2, high_martian=True),
    *(_high("Flying party")._replace(kind=FLIERS),) * 6,
)
_ESCORT = (Vessel("Dauntless"), Vessel("Dauntless", "Daring"), Vessel("Warm Winds", merchant=True))

SCENARIOS = {
    "thieves-fall-out": thieves_fall_out(),
    "john-bulls-tyranny": BattleSetup(
        "John Bull's Tyranny",
        (
            Fleet("British", (Vessel("Aphid"),), "distant"),
            Fleet("Irish", (Vessel("Fenian Ram", arms="Modern Rifles"),), "centre"),
        ),
        mission="john-bull",
    ),
    "diplomatic-incident": BattleSetup(
        "Diplomatic Incident",
        (Fleet("British", _ESCORT, "mid-edge"), Fleet("German", (Vessel("Hamburg"),), "centre")),
        map="city",
        mission="incident",
    ),
    "slash-and-run": BattleSetup(
        "Slash and Run",
        (Fleet("British", (Vessel("Reliant"),), "edge", MEDIUM), Fleet("Martian", _SHASTAPSH, "city", mines=4)),
        map="city",
        mission="slash",
    ),
    "hearts-of-oak": BattleSetup(
        "Hearts of Oak",
        (
            Fleet("British", (Vessel("Thunderer", quality="Crack"),), "edge", HIGH),
            Fleet("Martian", (*(_high("Small Bird"),) * 2, *(_high("Glory Sled"),) * 2), "opposite", HIGH),
        ),
        map="highland",
        mission="hearts",
    ),
    "great-raid": BattleSetup(
        "The Great Raid",
        (
            Fleet("British", (Vessel("Aphid", "Sandflea"), Vessel("Dauntless", "Danger")), "edge", HIGH),
            Fleet("Martian", _BARROVAAR, "fortress", mines=10),
        ),
        map="kraag",
        mission="raid",
    ),
    "pitched-battle": BattleSetup(
        "Pitched Battle",
        (
            Fleet(
                "British", tuple(Vessel(c, quality="Crack") for c in ("Triumph", "Dauntless", "Aphid")), "edge", HIGH
            ),
            Fleet("Oenotrian", _OENOTRIANS, "opposite", HIGH),
        ),
        mission="pitched",
    ),
}
