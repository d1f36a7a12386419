"""A hex picture as SVG."""

from typing import NamedTuple

from rulesbook.core.hexes import Hex
from rulesbook.tabletop.colours import GREY, livery
from rulesbook.tabletop.svg import Svg
from rulesbook_widgets.drawing.layers import add_layer, add_words, svg_path
from rulesbook_widgets.hexes.picture import Picture
from rulesbook_widgets.hexes.shapes import TINT, Sketch

GRID_OPACITY = 0.45


class LegendEntry(NamedTuple):
    glyph: str
    colour: str
    opacity: float
    name: str


def legend(picture: Picture) -> list[LegendEntry]:
    entries = [(livery(i).glyph, livery(i).colour, 1.0, side) for i, side in enumerate(picture.sides)]
    entries += [("⬢", area.colour, 1.0, area.name) for area in picture.terrain if area.name]
    entries += [("⬢", area.colour, 2 * TINT, area.name) for area in picture.tints if area.name]
    entries += [("→" if t.has_arrow else "—", t.colour or GREY, 1.0, t.name) for t in picture.tracks if t.name]
    return [LegendEntry(*entry) for entry in dict.fromkeys(entries)]


def hex_still(picture: Picture, width: int = 820, height: int = 520) -> Svg:
    sketch, window = Sketch(picture, width, height), picture.window
    grid = sketch.grid
    wide, high = grid.size
    keys, x, y = [], 4.0, high + 14
    for entry in legend(picture):
        length = 28 + 6 * len(entry.name)
        x, y = (4, y + 16) if x + length > wide and x > 4 else (x, y)
        keys.append((x, y, *entry))
        x += length
    svg = Svg(wide, y + 6 if keys else high, picture.title)
    svg.add("rect", width=wide, height=high, fill=picture.ground)
    add_layer(svg, sketch.terrain)
    # One column is drawn and the others reuse it, which keeps a chapter's file small.
    tops = [Hex.at(window.column + column, window.row) for column in range(window.columns)]
    name = f"hexes-{window.rows}-{window.column % 2}-{grid.pitch:.2f}{'-sideways' if window.is_sideways else ''}"
    ruled = {"fill": "none", "stroke": GREY, "opacity": GRID_OPACITY}
    svg.add("path", id=name, d=svg_path(grid.roof(tops[0].step(3, row)) for row in range(window.rows)), **ruled)
    left, top = grid.centre(tops[0])
    for x, y in map(grid.centre, tops[1:]):
        svg.add("use", href=f"#{name}", x=x - left, y=y - top)
    svg.add("path", d=svg_path(grid.outlines(window.hexes), 0), **ruled)
    add_layer(svg, sketch.tints)
    add_words(svg, sketch.notes)
    add_layer(svg, sketch.tracks, 2)
    add_layer(svg, sketch.counters)
    add_words(svg, sketch.labels)
    svg.add("rect", y=high, width=wide, height="100%", fill="#fff")  # over tracks that leave the window
    for x, y, glyph, colour, opacity, text in keys:
        svg.text(x, y, glyph, fill=colour, opacity=opacity, font_size=13)
        svg.text(x + 16, y, text)
    return svg
