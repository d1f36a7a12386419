"""The strategic map, and a day's sailing on it."""

from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from rulesbook.core import Cell, Hex, load_table
from rulesbook.core.errors import BadInput, unknown
from rulesbook.core.figures import IN_FORCE, Figures

COLUMNS, ROWS = 20, 25
HOME, BRITISH = "Parhoon", "British"
MAP, CITIES, CRUISING = (load_table("galleons", name) for name in ("map-mars", "cities", "cruising"))
TERRAIN = {
    ".": "Clear",
    "s": "Steppe",
    "D": "Desert",
    "H": "Hill",
    "M": "Mountain",
    "G": "Grand Canal",
    "Y": "Dry Canal",
}
TERRITORY = {
    "B": BRITISH,
    "W": "Neutral West",
    "N": "Neutral Northeast",
    "E": "Neutral Southeast",
    "A": "Astusapes",
    "S": "Shastapsh",
    "O": "Oenotria",
    "K": "Shistomik",
}
_HOSTILE = ("Astusapes", "Shastapsh", "Oenotria")


class Land(NamedTuple):
    """One hex. Its `standing` is friendly, neutral or hostile [An Epic Trek]."""

    terrain: str
    territory: str
    standing: str
    city: str = ""

    @property
    def is_haven(self) -> bool:
        return bool(self.city) and self.standing == "friendly"

    def __str__(self) -> str:
        return f"{self.city or self.terrain.lower()}, {self.territory}"


class Atlas(NamedTuple):
    lands: dict[Hex, Land]
    cities: dict[str, Hex]
    cell: Cell

    @property
    def havens(self) -> list[Hex]:
        return [place for place in self.cities.values() if self.lands[place].is_haven]

    def __repr__(self) -> str:
        return f"<Mars, {COLUMNS} by {ROWS} hexes>"


@lru_cache(maxsize=16)
def _atlas(figures: Figures) -> Atlas:
    numbers = {name: CITIES.cell(name).value for name in CITIES.labels["city"]}
    cities = {name: Hex.at(int(number[:2]), int(number[2:])) for name, number in numbers.items()}
    names, lands = {place: name for name, place in reversed(cities.items())}, {}
    for row in range(ROWS):
        marks = zip(MAP.cell(row, "terrain").value, MAP.cell(row, "territory").value, strict=True)
        for column, (ground, owner) in enumerate(marks):
            if ground not in TERRAIN or owner not in TERRITORY:
                raise BadInput(f"Row {row} of the strategic map has its terrain and territory mixed up.")
            place = Hex.at(column, row)
            terrain, territory = "City" if place in names else TERRAIN[ground], TERRITORY[owner]
            is_north = row < min(cities["Gorovaan"].row, cities["Thoth"].row) or place == cities["Thoth"]
            is_friendly = territory == BRITISH or (is_north and terrain in ("Grand Canal", "Clear", "City"))
            standing = "hostile" if territory in _HOSTILE else "friendly" if is_friendly else "neutral"
            lands[place] = Land(terrain, territory, standing, names.get(place, ""))
    return Atlas(lands, cities, MAP.cell(0, "terrain"))


def atlas() -> Atlas:
    return _atlas(IN_FORCE.get())


def in_a_day(drive: str, start: Hex) -> list[Hex]:
    """Where a ship can be by nightfall. A kite's pace across the wind is between her other two [Campaign Movement]."""
    if drive not in ("steam", "galley", "kite"):
        raise unknown("propulsion", drive, ("steam", "galley", "kite"))
    lands = atlas().lands
    if drive != "kite":
        return [place for place in start.within(CRUISING.number(drive)) if place != start and place in lands]
    fair, foul = CRUISING.number("kite with the wind"), CRUISING.number("kite against the wind")

    @cache
    def is_in_reach(east: int, distance: int) -> bool:
        across = distance - abs(east)
        return Fraction(abs(east), fair if east > 0 else foul) + Fraction(2 * across, fair + foul) <= 1

    near = [place for place in start.within(max(fair, foul)) if place != start and place in lands]
    return [place for place in near if is_in_reach(place.column - start.column, start.distance(place))]


def days_between(drive: str, start: str, end: str) -> int:
    """The fewest days from one city to another."""
    cities = atlas().cities
    for name in (start, end):
        if name not in cities:
            raise unknown("city", name, cities)
    reached, days = {cities[start]}, 0
    while cities[end] not in reached:
        reached |= {place for here in reached for place in in_a_day(drive, here)}
        days += 1
    return days
