"""The battle in 3D. Each ship stands on a pole, with a bead for every level below her."""

from collections.abc import Collection, Iterator
from functools import cache
from math import cos, radians, sin, sqrt

from rulesbook.core.hexes import Hex
from rulesbook.galleons.altitudes import ALTITUDES, VERY_HIGH
from rulesbook.galleons.battle.charts import COLUMNS, ROWS, Chart
from rulesbook.galleons.battle.ships import ASHORE, BATTERY, FLIERS, SHIP, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.boards import models
from rulesbook.tabletop.modelling import Model, box, skin
from rulesbook.tabletop.solids import Drawing, Point

SKY, INK, FAINT = "light-dark(#f6efe4, #131a29)", "light-dark(#1f1e1b, #e6eaf2)", "light-dark(#7c7160, #97a1b5)"
IN_HAND, FIRE = "light-dark(#1f1e1b, #ffffff)", "light-dark(#c4392a, #ff7a66)"

_LAND = [
    f"light-dark({day}, {night})"
    for day, night in (
        ("#e9cfb0", "#4a382f"),
        ("#dfb88d", "#5d4434"),
        ("#d2a274", "#70503a"),
        ("#c08a60", "#845d41"),
        ("#a87252", "#976b4a"),
    )
]
_RULING, _CANAL = "light-dark(#8a6a45, #d8b48c)", "light-dark(#7fb2bf, #2f6373)"
_CITY, _FORTRESS = "light-dark(#c3b5d6, #6f6489)", "light-dark(#85726c, #8d8284)"

_MODELS = {BATTERY: models.GUN_TOWER, FLIERS: models.WINGS, ASHORE: models.BANNER}
_RADIUS = 1 / sqrt(3)  # from the centre of a hex to a corner
_CORNERS = [(_RADIUS * cos(radians(60 * i)), _RADIUS * sin(radians(60 * i))) for i in range(6)]
_MARGIN, _LEAST, _STEP = 2, 10, 2  # hexes


@cache
def _prism(height: float) -> Model:
    levels = (0, 100 * height) if height else (2,)
    return (skin([(100 * x, 100 * y, z) for x, y in _CORNERS] for z in levels),)


def _span(places: Collection[int], limit: int) -> range:
    """The columns or rows to show. They change in steps, so that the picture seldom jumps."""
    low, high = min(places, default=0) - _MARGIN, max(places, default=limit) + _MARGIN + 1
    length = min(limit, max(_LEAST, high - low + _STEP - 1))
    start = max(0, min((low + high - length) // 2, limit - length)) // _STEP * _STEP
    return range(start, min(limit, start + length + _STEP - 1))


def _heading(facing: int) -> Point:
    return sin(radians(60 * facing)), cos(radians(60 * facing)), 0


class Sky(Drawing):
    """The part of a map that holds `places`, and the air above it."""

    def __init__(self, chart: Chart, places: Collection[Hex]) -> None:
        self.chart = chart
        self._columns, self._rows = _span([p.column for p in places], COLUMNS), _span([p.row for p in places], ROWS)
        left, right = (Hex(column, 0).centre[0] for column in (self._columns[0], self._columns[-1]))
        low, high = (left - _RADIUS, -self._rows.stop), (right + _RADIUS, 0.5 - self._rows.start)
        breadth = max(high[0] - low[0], high[1] - low[1])
        self.level, self.size = round(breadth / 15, 1), 0.25 + breadth / 20
        super().__init__(
            "The battle in three dimensions", (*low, 0), (*high, VERY_HIGH * self.level), SKY, INK, (0.2, -1, 0.66)
        )
        self._land()
        self._scale()

    def at(self, place: Hex, altitude: float) -> Point:
        """Where a ship's deck is."""
        return *place.centre, altitude * self.level + 0.2

    def forces(self, view: Battle, colours: dict[str, str], marked: Collection[str] = ()) -> None:
        """Draw everything in the battle, in each side's colour. Those that are `marked` are named first."""
        stacks: dict[tuple[Hex, int], list[Ship]] = {}
        for unit in view.units.values():
            if self._holds(unit.hex):
                stacks.setdefault((unit.hex, unit.altitude), []).append(unit)
        for (place, altitude), stack in stacks.items():
            self.pole(place, altitude, colours[stack[0].side])
            x, y, z = self.at(place, altitude)
            ahead = _heading(stack[0].facing)
            for i, unit in enumerate(stack):  # those that share a hex and a level lie abreast
                abeam = (i - (len(stack) - 1) / 2) * 0.85 * self.size
                at = x + abeam * ahead[1], y - abeam * ahead[0], z
                self.unit(unit, at, unit.facing, colours[unit.side], unit.name, 0.45 if unit.struck else 1)
                if unit.kind == SHIP or unit.name in marked:
                    self.label(at, unit.name, priority=2 if unit.name in marked else 1, key=unit.name)
        for mine in view.moorings.values():
            if self._holds(mine.hex):
                self.pole(mine.hex, mine.altitude, FAINT)
                self.craft(models.MINE, self.at(*mine.spot), self.size / 4, colours[mine.side])
        for it in view.torpedoes.values():
            if self._holds(it.hex):
                self.pole(it.hex, it.altitude, FAINT)
                self.craft(
                    models.TORPEDO, self.at(it.hex, it.altitude), self.size / 2, colours[it.side], _heading(it.facing)
                )

    def unit(self, unit: Ship, at: Point, facing: int, colour: str, key: str = "", strength: float = 1) -> None:
        if unit.kind == SHIP:
            model, size = models.SHIPS.get(unit.design.drive, models.GUNBOAT), self.size
        else:
            model, size = _MODELS[unit.kind], 0.45 * self.size
        self.craft(model, at, size, colour, _heading(facing), key, strength)
        if unit.fire:
            self.craft(models.FIRE, at, size, colour, strength=strength)

    def pole(self, place: Hex, altitude: int, colour: str) -> None:
        (x, y), ground = place.centre, self.chart.heights.get(place, 0)
        foot = x, y, ground * self.level + 0.03
        self.ring(foot, 0.3, colour, 0.9, 2)
        self.line([foot, self.at(place, altitude)], colour, 0.8)
        self.dots([self.at(place, level) for level in range(ground + 1, altitude)], colour, width=5)

    def _holds(self, place: Hex) -> bool:
        return place.column in self._columns and place.row in self._rows

    def _land(self) -> None:
        chart, (left, front, _), (right, back, _) = self.chart, self.low, self.high
        slab = box((round(100 * left), round(100 * front), -30), (round(100 * right), round(100 * back), 0))
        self.scenery((slab,), [(0, 0, 0)], 1, _LAND[0])
        for zigzag in self._zigzags():
            self.ruling(zigzag, (0, -1, 0), len(self._rows), _RULING, 0.22)
        features = dict.fromkeys(chart.canals, _CANAL) | dict.fromkeys(chart.city, _CITY)
        features |= dict.fromkeys(chart.fortress, _FORTRESS)
        tiles: dict[tuple[int, str], list[Point]] = {}
        for place, height in chart.heights.items():
            if (height or place in features) and self._holds(place):
                tiles.setdefault((height, features.get(place, _LAND[height])), []).append((*place.centre, 0))
        for (height, colour), centres in tiles.items():
            self.scenery(_prism(height * self.level), centres, 1, colour)

    def _zigzags(self) -> Iterator[list[Point]]:
        """The two lines that outline the first row of hexes, when each is repeated for every row."""
        evens = [Hex.at(column, self._rows.start).centre for column in self._columns[::2]]
        for corners in ((3, 2, 1, 0), (3, 4, 5, 0)):
            yield [(x + _CORNERS[i][0], y + _CORNERS[i][1], 0) for x, y in evens for i in corners]

    def _scale(self) -> None:
        (left, front, _), (right, back, top) = self.low, self.high
        rung = [(left, back, self.level + 0.2), (right, back, self.level + 0.2)]
        self.ruling(rung, (0, 0, self.level), VERY_HIGH, FAINT, 0.3)
        for x in (left, right):
            self.line([(x, back, 0), (x, back, top + 0.2)], FAINT, 0.5, 1)
        for level in range(1, VERY_HIGH + 1):
            self.note((left + 0.09 * (right - left), back, (level + 0.3) * self.level + 0.2), ALTITUDES[level], FAINT)
        self.note(((left + right) / 2, front - 0.8, -0.6), "south", FAINT)
