"""A hex picture as SVG."""

from collections.abc import Iterable, Sequence

from rulesbook.core.hexes import Hex
from rulesbook_widgets.hex_picture import Picture
from rulesbook_widgets.hex_sketch import TINT, Layer, Sketch, Word
from rulesbook_widgets.style import GREY, livery
from rulesbook_widgets.svg import Point, Svg

GRID_OPACITY = 0.45


def legend(picture: Picture) -> list[tuple[str, str, float, str]]:
    """Each entry's glyph, colour, opacity and name."""
    entries = [(livery(i).glyph, livery(i).colour, 1.0, side) for i, side in enumerate(picture.sides)]
    entries += [("⬢", area.colour, 1.0, area.name) for area in picture.terrain if area.name]
    entries += [("⬢", area.colour, 2 * TINT, area.name) for area in picture.tints if area.name]
    entries += [("→" if t.has_arrow else "—", t.colour or GREY, 1.0, t.name) for t in picture.tracks if t.name]
    return list(dict.fromkeys(entries))


def _path(lines: Iterable[Sequence[Point]], digits: int = 1) -> str:
    return "".join("M" + " ".join(f"{round(v, digits) + 0:g}" for point in line for v in point) for line in lines)


def _add_layer(svg: Svg, layer: Layer, width: float = 1) -> None:
    for pen, lines in layer.items():
        svg.add("path", d=_path(lines), stroke_width=width, **pen._asdict())


def _add_words(svg: Svg, words: Iterable[Word]) -> None:
    for x, y, text, colour, size in words:
        svg.text(round(x), round(y + 0.35 * size), text, fill=colour, font_size=round(size), text_anchor="middle")


def hex_still(picture: Picture, width: int = 820, height: int = 520) -> Svg:
    sketch, window = Sketch(picture, width, height), picture.window
    grid = sketch.grid
    wide, high = grid.size
    keys, x, y = [], 4.0, high + 14
    for entry in legend(picture):
        length = 28 + 6 * len(entry[3])
        x, y = (4, y + 16) if x + length > wide and x > 4 else (x, y)
        keys.append((x, y, *entry))
        x += length
    svg = Svg(wide, y + 6 if keys else high, picture.title)
    svg.add("rect", width=wide, height=high, fill=picture.ground)
    _add_layer(svg, sketch.terrain)
    # One column is drawn and the others reuse it, which keeps a chapter's file small.
    tops = [Hex.at(window.column + column, window.row) for column in range(window.columns)]
    name = f"hexes-{window.rows}-{window.column % 2}-{grid.pitch:.2f}"
    ruled = {"fill": "none", "stroke": GREY, "opacity": GRID_OPACITY}
    svg.add("path", id=name, d=_path(grid.roof(tops[0].step(3, row)) for row in range(window.rows)), **ruled)
    left, top = grid.centre(tops[0])
    for x, y in map(grid.centre, tops[1:]):
        svg.add("use", href=f"#{name}", x=x - left, y=y - top)
    svg.add("path", d=_path(grid.outlines(window.hexes), 0), **ruled)
    _add_layer(svg, sketch.tints)
    _add_words(svg, sketch.notes)
    _add_layer(svg, sketch.tracks, 2)
    _add_layer(svg, sketch.counters)
    _add_words(svg, sketch.labels)
    svg.add("rect", y=high, width=wide, height="100%", fill="#fff")  # over tracks that leave the window
    for x, y, glyph, colour, opacity, text in keys:
        svg.text(x, y, glyph, fill=colour, opacity=opacity, font_size=13)
        svg.text(x + 16, y, text)
    return svg
