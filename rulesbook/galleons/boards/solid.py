"""The battle in 3D. Each ship stands on a pole, with a bead for every level below her."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from math import cos, radians, sin, sqrt

from rulesbook.core.hexes import Hex
from rulesbook.galleons.altitudes import ALTITUDES, VERY_HIGH
from rulesbook.galleons.battle.bombing import city_targets
from rulesbook.galleons.battle.charts import COLUMNS, ROWS
from rulesbook.galleons.battle.courses import Helm
from rulesbook.galleons.battle.ships import ASHORE, BATTERY, FLIERS, SHIP, Ship
from rulesbook.galleons.battle.state import Battle, Mooring, Torpedo
from rulesbook.galleons.boards import models
from rulesbook.galleons.boards.picture import FIRE, Colours
from rulesbook.tabletop.modelling import Model, box, skin
from rulesbook.tabletop.solids import Drawing, Point

SKY, INK, FAINT = "light-dark(#f6efe4, #131a29)", "light-dark(#1f1e1b, #e6eaf2)", "light-dark(#7c7160, #97a1b5)"

_LAND = [
    f"light-dark({day}, {night})"
    for day, night in (
        ("#ead6bb", "#4a382f"),
        ("#e2cbad", "#5b4740"),
        ("#d6bc9f", "#6b564d"),
        ("#c7ab92", "#7c665b"),
        ("#b59883", "#8d776a"),
    )
]
_RULING, _CANAL = "light-dark(#8a6a45, #d8b48c)", "light-dark(#7fb2bf, #2f6373)"
_CITY, _FORTRESS = "light-dark(#c3b5d6, #6f6489)", "light-dark(#85726c, #8d8284)"

_MODELS = {BATTERY: models.GUN_TOWER, FLIERS: models.WINGS, ASHORE: models.BANNER}
_RADIUS = 1 / sqrt(3)  # from the centre of a hex to a corner
_CORNERS = [(_RADIUS * cos(radians(60 * i)), _RADIUS * sin(radians(60 * i))) for i in range(6)]
_MARGIN, _LEAST, _STEP = 1, 8, 2  # hexes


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
    """Everything in a battle, over the part of the map that holds it and the hexes that are `marked`."""

    def __init__(self, view: Battle, colours: Colours, marked: Collection[Hex] = ()) -> None:
        self.view, self.chart, self.colours = view, view.chart, colours
        things: list[Ship | Mooring | Torpedo] = [
            *view.units.values(),
            *view.moorings.values(),
            *view.torpedoes.values(),
        ]
        places = [*marked, *(thing.hex for thing in things)]
        self._columns, self._rows = _span([p.column for p in places], COLUMNS), _span([p.row for p in places], ROWS)
        left, right = (Hex(column, 0).centre[0] for column in (self._columns[0], self._columns[-1]))
        low, high = (left - _RADIUS, -self._rows.stop), (right + _RADIUS, 0.5 - self._rows.start)
        breadth = max(high[0] - low[0], high[1] - low[1])
        self.level, self.size = round(breadth / 13, 1), 0.35 + breadth / 28
        super().__init__(
            "The battle in three dimensions", (*low, 0), (*high, VERY_HIGH * self.level), SKY, INK, (0.18, -1, 0.75)
        )
        self._land()
        self._scale()
        self._forces()

    def at(self, place: Hex, altitude: float) -> Point:
        """Where a ship's deck is."""
        return *place.centre, altitude * self.level + 0.2

    def _forces(self) -> None:
        view, stacks = self.view, dict[tuple[Hex, int], list[Ship]]()
        for unit in view.units.values():
            stacks.setdefault((unit.hex, unit.altitude), []).append(unit)
        for (place, altitude), stack in stacks.items():
            self._pole(place, altitude, self.colours[stack[0].side])
            (x, y, z), ahead = self.at(place, altitude), _heading(stack[0].facing)
            gap = 0.8 * self.size if any(unit.kind == SHIP for unit in stack) else 0.9 / len(stack)
            for i, unit in enumerate(stack):  # those that share a hex and a level lie abreast
                abeam = (i - (len(stack) - 1) / 2) * gap
                at = x + abeam * ahead[1], y - abeam * ahead[0], z
                self._unit(unit, at, unit.facing, unit.name, 0.45 if unit.struck else 1)
                if unit.kind == SHIP:
                    self.label(at, unit.name, key=unit.name)
        for name, (side, place, altitude) in view.moorings.items():
            self._pole(place, altitude, FAINT)
            self.craft(models.MINE, self.at(place, altitude), self.size / 4, self.colours[side], key=name)
        for name, it in view.torpedoes.items():
            self._pole(it.hex, it.altitude, FAINT)
            spot, colour = self.at(it.hex, it.altitude), self.colours[it.side]
            self.craft(models.TORPEDO, spot, self.size / 2, colour, _heading(it.facing), name)

    def ghost(self, unit: Ship, place: Hex, altitude: int, facing: int) -> None:
        """Where an order would put her."""
        self._pole(place, altitude, self.colours[unit.side])
        self._unit(unit, self.at(place, altitude), facing, strength=0.35)

    def course(self, ship: Ship, helms: Sequence[Helm]) -> None:
        points = [self.at(helm.hex, helm.altitude) for helm in helms]
        self.line(points, self.colours[ship.side], width=2.5, is_dashed=True)
        self.ghost(ship, helms[-1].hex, helms[-1].altitude, helms[-1].facing)

    def shot(self, by: str, at: str, is_dashed: bool = False) -> None:
        """Either end may be a ship, a mine or a part of the city."""
        ends = [end for name in (by, at) if (end := self._where(name))]
        if len(ends) == 2:
            self.line(ends, FIRE, width=2.5, is_dashed=is_dashed)

    def _where(self, name: str) -> Point | None:
        if found := self.view.units.get(name) or self.view.moorings.get(name):
            return self.at(found.hex, found.altitude)
        place = city_targets(self.view, self.view.sides[0]).get(name)
        return self.at(place, self.chart.heights[place]) if place else None

    def _unit(self, unit: Ship, at: Point, facing: int, key: str = "", strength: float = 1) -> None:
        colour = self.colours[unit.side]
        model, size = (models.SHIPS[unit.design.drive], self.size) if unit.kind == SHIP else (_MODELS[unit.kind], 0.4)
        self.craft(model, at, size, colour, _heading(facing), key, strength)
        if unit.fire:
            self.craft(models.FIRE, at, size, colour, strength=strength)

    def _pole(self, place: Hex, altitude: int, colour: str) -> None:
        (x, y), ground = place.centre, self.chart.heights.get(place, 0)
        foot = x, y, ground * self.level + 0.03
        self.ring(foot, 0.3, colour, 0.9, 2)
        self.line([foot, self.at(place, altitude)], colour, 0.7, 1.2)
        self.dots([self.at(place, level) for level in range(ground + 1, altitude)], colour)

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
