"""A map at its full size, as tiles of a page each, with a key to how they join."""

from collections.abc import Iterator
from html import escape
from math import ceil
from string import ascii_uppercase
from typing import NamedTuple

from rulesbook.core.markup import Html
from rulesbook.paper.ink import WHITE, on_white
from rulesbook.paper.pages import HEADING, HEIGHT, PIXELS_TO_A_MILLIMETRE, WIDTH, Section
from rulesbook.tabletop.kit import Map
from rulesbook.tabletop.nodes import Node, node
from rulesbook.tabletop.painting import Brush, figure, pair
from rulesbook.tabletop.shapes import Point

OVERLAP = 19  # pixels, or 5 mm
_ROOM = WIDTH - 2, HEIGHT - HEADING - 2
_KEY = 340, 240
_JOINING = (
    "Cut each tile along its dashed lines, and lay it over its neighbours to the left and above, "
    "up to their short black marks. The strip beyond those marks is printed on both."
)


class Tile(NamedTuple):
    """A window on the map, in pixels from its top left corner. `flaps` are what the next tiles cover of it."""

    name: str
    left: float
    top: float
    width: float
    height: float
    flaps: Point


def size_of(chart: Map) -> Point:
    """In pixels."""
    left, bottom, right, top = chart.box
    scale = chart.millimetres * PIXELS_TO_A_MILLIMETRE
    return (right - left) * scale, (top - bottom) * scale


def _grid(size: Point, room: Point) -> list[Tile]:
    columns, rows = (max(1, ceil((whole - OVERLAP) / (most - OVERLAP))) for whole, most in zip(size, room, strict=True))
    across, down = (size[0] - OVERLAP) / columns, (size[1] - OVERLAP) / rows
    return [
        Tile(
            f"{ascii_uppercase[row]}{column + 1}",
            *(column * across, row * down, across + OVERLAP, down + OVERLAP),
            (OVERLAP * (column < columns - 1), OVERLAP * (row < rows - 1)),
        )
        for row in range(rows)
        for column in range(columns)
    ]


def tiles_of(chart: Map) -> list[Tile]:
    """Upright, unless fewer would do on their sides."""
    return min((_grid(size_of(chart), room) for room in (_ROOM, _ROOM[::-1])), key=len)


def _joins(tile: Tile) -> Iterator[str]:
    _, left, top, width, height, (across, down) = tile
    cuts = f"M{pair(left, top)}v{figure(height)}" * bool(left) + f"M{pair(left, top)}h{figure(width)}" * bool(top)
    yield f'<path d="{cuts}" fill="none" stroke="#000" stroke-width="3" stroke-dasharray="7 4"/>'
    x, y, marks = left + width - across, top + height - down, ""
    for share in (0, 0.5, 1):
        marks += f"M{pair(x, top + share * (height - 24))}v24" * bool(across)
        marks += f"M{pair(left + share * (width - 24), y)}h24" * bool(down)
    yield f'<path d="{marks}" fill="none" stroke="#000" stroke-width="1.5"/>'


def _tile(tile: Tile, name: str, numbers: list[tuple[Point, str]]) -> Node:
    _, left, top, width, height, _ = tile
    seen = "".join(
        f'<text x="{figure(x)}" y="{figure(y + 2.5)}">{escape(text)}</text>'
        for (x, y), text in numbers
        if left - OVERLAP < x < left + width + OVERLAP and top - OVERLAP < y < top + height + OVERLAP
    )
    drawn = f'<use href="#{name}"/><g class="rb-numbers">{seen}</g>{"".join(_joins(tile))}'
    place = f"translate({pair(-left, -top)})"
    if width > _ROOM[0]:
        place, width, height = f"translate({figure(height)}) rotate(90) {place}", height, width
    return node("svg.rb-tile", node("g", Html(drawn), transform=place), width=figure(width), height=figure(height))


def _key(chart: Map, name: str, tiles: list[Tile]) -> Node:
    width, height = size_of(chart)
    shrink = min(_KEY[0] / width, _KEY[1] / height)
    drawn = f'<use href="#{name}" transform="scale({shrink:.4f})"/>'
    for tile in tiles:
        x, y = tile.left * shrink, tile.top * shrink
        across, down = (tile.width - tile.flaps[0]) * shrink, (tile.height - tile.flaps[1]) * shrink
        drawn += f'<path d="M{pair(x, y)}h{figure(across)}v{figure(down)}h{figure(-across)}z"/>'
        drawn += f'<text x="{figure(x + across / 2)}" y="{figure(y + down / 2 + 5)}">{tile.name}</text>'
    return node("svg.rb-tile-key", Html(drawn), width=figure(width * shrink), height=figure(height * shrink))


def legend_of(chart: Map) -> Node:
    swatches = on_white(chart.pane._replace(scenery=()), chart.box).legend
    return node("p.rb-legend", [node("span", (node("i", style=f"background:{it}"), name)) for it, name in swatches])


def tiled(chart: Map, name: str) -> list[Section]:
    """The key and then the tiles, unless one page holds it. The map is drawn once, as the element `name`."""
    brush = Brush(chart.millimetres * PIXELS_TO_A_MILLIMETRE, WHITE, 0)
    left, top = brush.pixel((chart.box[0], chart.box[3]))
    scenery = brush.paint(on_white(chart.pane, chart.box).scenery)
    whole = node("g", scenery, id=name, transform=f"translate({pair(-left, -top)})", stroke_linejoin="round")
    numbers = [((x * brush.scale - left, -y * brush.scale - top), text) for (x, y), text in chart.numbers.items()]
    tiles, drawing = tiles_of(chart), node("svg.rb-unseen", node("defs", whole))
    if len(tiles) == 1:
        return [Section(chart.title, (drawing, _tile(tiles[0], name, numbers)), chart.note, runs_on=True)]
    width, height = (round(side / PIXELS_TO_A_MILLIMETRE / 10) for side in size_of(chart))
    words = (
        node("p", f"{len(tiles)} tiles, {width} by {height} cm in all. {_JOINING}"),
        node("p", chart.note),
        legend_of(chart),
        node("p.rb-ruler", "This line must be 50 mm long."),
    )
    key = node("figure.rb-beside", (drawing, _key(chart, name, tiles), node("div", words)))
    pages = (
        Section(f"{chart.title}: tile {tile.name}", _tile(tile, name, numbers), chart.note, is_one_page=True)
        for tile in tiles
    )
    return [Section(f"{chart.title}: key", key, runs_on=True), *pages]
