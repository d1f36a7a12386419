"""The strategic map of Mars, drawn from its table, so that a player's own map is drawn too."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import dist
from random import Random

from rulesbook.core import Hex
from rulesbook.core.figures import IN_FORCE, Figures
from rulesbook.galleons.campaign.atlas import BRITISH, COLUMNS, HOME, ROWS, atlas
from rulesbook.tabletop import Disc, Ground, HexGrid, Line, Patch, Point, Shape, Text
from rulesbook.tabletop.hexes import borders, bounds_of, flowing

GRID = HexGrid(0, 0, COLUMNS, ROWS)
BOUNDS = bounds_of(GRID)
PAPER = Ground("light-dark(#f1e2cb,#211a16)", "light-dark(#2a2019,#f1e4d6)")

FRIENDLY, NEUTRAL, HOSTILE = "light-dark(#1272b8,#4fa8f0)", "light-dark(#7a6a5c,#a89888)", "light-dark(#b8301c,#f2685a)"
STANDINGS = {"friendly": FRIENDLY, "neutral": NEUTRAL, "hostile": HOSTILE}
_TERRITORIES = {
    BRITISH: FRIENDLY,
    "Neutral West": "#d8c060",
    "Neutral Northeast": "#4fa060",
    "Neutral Southeast": "#40b0b8",
    "Astusapes": "#c8321f",
    "Shistomik": "#706050",
    "Shastapsh": "#f08a00",
    "Oenotria": "#9050b8",
}
LAYERS = {"terrain": {}, "territory": _TERRITORIES, "standing": STANDINGS}  # the tints of each way to colour it

_STEPPE, _DESERT, _DUNE = "light-dark(#e9c9a0,#43301f)", "light-dark(#e5ac78,#5a3620)", "light-dark(#c07c48,#8a5630)"
_CLEAR, _CROPS = "light-dark(#d3d29c,#39402a)", "light-dark(#a3bd78,#3f6238)"
_HILL, _MOUNTAIN = "light-dark(#d6a67c,#573b29)", "light-dark(#bd8360,#6b4530)"
_LIT, _SHADED = "light-dark(#f0d0ac,#b08560)", "light-dark(#84492e,#33200f)"
_TOWERS = "light-dark(#a0603a,#d8b088)"
_WATER, _DRY, _WALL = "light-dark(#3f93b5,#58b0d0)", "light-dark(#8f7a62,#9c8870)", "light-dark(#fffaf0,#1a1410)"
TERRAINS = (_CLEAR, "Clear"), (_DESERT, "Desert"), (_HILL, "Hill"), (_MOUNTAIN, "Mountain"), (_WATER, "Grand Canal")

# Figures in the board's units, about a hex's centre.
_CRESCENT = (-0.3, -0.05), (-0.1, 0.08), (0.12, 0.08), (0.32, -0.07), (0.08, 0.02), (-0.1, 0.02)
_KNOLL = (-0.28, -0.1), (-0.16, 0.06), (0, 0.12), (0.16, 0.06), (0.28, -0.1), (0.12, 0), (-0.06, 0.04)
_WEST_FACE, _EAST_FACE = ((-0.4, -0.26), (0, 0.38), (0.08, -0.3)), ((0, 0.38), (0.42, -0.24), (0.08, -0.3))
_SKYLINE = (
    *((-0.24, -0.17), (-0.24, 0.04), (-0.18, 0.14), (-0.12, 0.04), (-0.07, 0.04), (-0.07, 0.14), (0, 0.3)),
    *((0.07, 0.14), (0.07, -0.02), (0.12, -0.02), (0.18, 0.09), (0.24, -0.02), (0.24, -0.17)),
)


def _where(layer: str, *kinds: str) -> list[Hex]:
    return [place for place, land in atlas().lands.items() if getattr(land, layer) in kinds]


def _country(colour: str, *terrains: str) -> Patch:
    return Patch([flowing(loop) for loop in borders(_where("terrain", *terrains))], colour)


def _strewn(figure: Sequence[Point], places: Iterable[Hex], colour: str, opacity: float = 1) -> Patch:
    """The figure in each hex, a little out of true. A hex's figures all stray alike."""
    loops = []
    for place in places:
        rng = Random(str(place))
        (x, y), size = (middle + rng.uniform(-0.09, 0.09) for middle in place.centre), rng.uniform(0.8, 1.12)
        loops.append([(x + size * across, y + size * up) for across, up in figure])
    return Patch(loops, colour, opacity)


def _reaches(places: Sequence[Hex]) -> Iterator[list[Hex]]:
    """Neighbouring canal hexes joined into runs, each from one city, fork or end to the next."""
    links: dict[Hex, set[Hex]] = {place: set() for place in places}
    for place in places:
        for near in (place.step(way) for way in range(6)):
            if near in links and not links[place] & links[near]:  # which would make a triangle
                links[place].add(near)
                links[near].add(place)
    stops = {place for place in places if len(links[place]) != 2 or atlas().lands[place].city}
    for start in sorted(places, key=lambda place: place not in stops):
        while links[start]:
            run = [start]
            while links[run[-1]] and (len(run) == 1 or run[-1] not in stops):
                run.append(min(links[run[-1]]))
                links[run[-2]].remove(run[-1])
                links[run[-1]].remove(run[-2])
            yield run


def _eased(run: Sequence[Hex]) -> list[Point]:
    points = [place.centre for place in run]
    middles = (((x0 + x1) / 2, (y0 + y1) / 2) for (x0, y0), (x1, y1) in pairwise(points))
    return [points[0], *middles, points[-1]]


def _canals() -> Iterator[Shape]:
    dry, wet = set(_where("terrain", "Dry Canal")), []
    for run in _reaches(_where("terrain", "Grand Canal", "City")):
        wet.append((points := _eased(run)) + points[-2:0:-1])  # there and back, so that one outline draws them all
    for run in _reaches(_where("terrain", "Dry Canal", "City")):
        if not dry.isdisjoint(run):
            yield Line(_eased(run), _DRY, 2.5, is_dashed=True)
    yield Patch(wet, edge=_CROPS, width=12)
    yield Patch(wet, edge=_WATER, width=3.5)


def _frontiers() -> Iterator[Shape]:
    for territory in _TERRITORIES:
        if places := _where("territory", territory):
            is_hostile = atlas().lands[places[0]].standing == "hostile"
            if is_hostile or territory == BRITISH:
                colour = HOSTILE if is_hostile else FRIENDLY
                yield Patch(borders(places), colour, 0.07, colour, 1.4)
            elif territory in ("Neutral Northeast", "Neutral West"):  # the others' borders are all with these
                yield Patch(borders(places), edge=NEUTRAL, width=0.6)


def _cities() -> Iterator[Shape]:
    lands, cities, _ = atlas()
    for name, place in cities.items():
        (x, y), colour = place.centre, STANDINGS[lands[place].standing]
        yield Disc(place.centre, 0.38, _WALL, edge=colour, width=3.5 if name == HOME else 2)
        yield Patch([[(x + across, y + up) for across, up in _SKYLINE]], _TOWERS)


@lru_cache(maxsize=8)
def _scenery(layer: str, figures: Figures) -> tuple[Shape, ...]:
    peaks = _where("terrain", "Mountain")
    return (
        Patch(borders(atlas().lands), _STEPPE),
        _country(_DESERT, "Desert"),
        _country(_CLEAR, "Clear", "Grand Canal", "City"),
        _country(_HILL, "Hill", "Mountain"),
        _country(_MOUNTAIN, "Mountain"),
        GRID,
        _strewn(_CRESCENT, _where("terrain", "Desert")[::2], _DUNE, 0.7),
        _strewn(_KNOLL, _where("terrain", "Hill"), _SHADED, 0.6),
        _strewn(_WEST_FACE, peaks, _LIT),
        _strewn(_EAST_FACE, peaks, _SHADED),
        *_canals(),
        *(Patch(borders(_where(layer, name)), colour, 0.3, colour) for name, colour in LAYERS[layer].items()),
        *(() if LAYERS[layer] else _frontiers()),
        *_cities(),
    )


def scenery(layer: str = "terrain") -> tuple[Shape, ...]:
    return _scenery(layer, IN_FORCE.get())


def _heart(places: Sequence[Hex], taken: Sequence[Point]) -> Point:
    """The place nearest a territory's middle at which its name has room."""
    middle = sum(place.centre[0] for place in places) / len(places), sum(p.centre[1] for p in places) / len(places)

    def crowding(place: Hex) -> float:
        across, up = place.centre
        strays = sum(Hex.at(place.column + step, place.row) not in places for step in (-2, -1, 1, 2))
        return (
            dist(place.centre, middle)
            + 3 * strays
            + 20 * sum(abs(across - x) < 3.4 and abs(up - y) < 0.8 for x, y in taken)
        )

    return min(places, key=crowding).centre


@lru_cache(maxsize=8)
def _lettering(figures: Figures) -> tuple[Text, ...]:
    cities, names = atlas().cities, []
    taken = [place.centre for place in cities.values()]
    for name, place in cities.items():
        x, y = place.centre
        side = (
            -1
            if any(other.row == place.row and 0 < place.column - other.column < 3 for other in cities.values())
            else 1
        )
        names.append(Text((x, y - 0.5 * side), name, shift=(0, 8 * side), is_bold=True))
        taken.append((x, y - 0.7 * side))
    for territory in _TERRITORIES:
        if territory not in cities and (places := _where("territory", territory)):
            taken.append(at := _heart(places, taken))
            standing = atlas().lands[places[0]].standing
            colour = FRIENDLY if territory == BRITISH else HOSTILE if standing == "hostile" else NEUTRAL
            names.append(Text(at, territory.upper(), colour, 10, is_bold=True))
    return tuple(names)


def lettering() -> tuple[Text, ...]:
    """The names of the cities, and of the territories that have no city's name."""
    return _lettering(IN_FORCE.get())


def legend(layer: str = "terrain") -> list[tuple[str, str]]:
    """On the plain map, cities and frontiers are coloured by their standing."""
    return [(colour, name) for name, colour in (LAYERS[layer] or STANDINGS).items()]
