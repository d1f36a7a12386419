"""The tactical plot as a still: the folded displays, and the same two laid flat."""

from collections.abc import Callable
from functools import partial

from rulesbook.tabletop.colours import RED, livery
from rulesbook.tabletop.svg import Point, Svg
from rulesbook_widgets.battlefleet.plot_model import SIDE_VIEW, TOP_VIEW, Place, Plane, Plot, arrowhead
from rulesbook_widgets.battlefleet.space_view import shadow

Projection = Callable[[Place], Point]


def _oblique(plot: Plot, place: Place) -> Point:
    x, y, z = ((a - b) / plot.window.half for a, b in zip(place, plot.window.centre, strict=True))
    return 160 + 95 * x + 45 * y, 150 - 90 * z - 35 * y


def _flat(plot: Plot, plane: Plane, left: int, place: Place) -> Point:
    centre, half = plot.window
    return left + 105 * (place[0] - centre.x) / half, 145 - 105 * (place[plane.up] - centre[plane.up]) / half


def _frame(svg: Svg, plot: Plot, plane: Plane, at: Projection) -> None:
    (left, right), (low, high) = plot.window.span(0), plot.window.span(plane.up)
    corners = ((left, low), (right, low), (right, high), (left, high))
    outline = [at(shadow((x, up, up), plane, plot.window)) for x, up in corners]
    svg.polygon(outline, plane.colour, fill_opacity=0.12, stroke=plane.colour)


def _contents(svg: Svg, plot: Plot, at: Projection, up: int) -> None:
    for role, side, points in plot.strokes:
        if role != "trail" or all(map(plot.window.holds, points)):
            colour = {"shot": RED, "plan": "#222", "offset": "#222"}.get(role, livery(side).colour)
            svg.line(map(at, points), colour, opacity=0.4 if role == "trail" else 1)
            if role in ("velocity", "plan"):
                svg.line(map(at, arrowhead(points[0], points[-1], plot.window.half / 14, up)), colour)
    for piece in plot.pieces:
        svg.marker(
            *at(piece.position), piece.shape, piece.colour, 4.2 * piece.size, opacity=0.4 if piece.is_faint else 1
        )
    for piece in plot.labelled(at, plot.window.half):
        x, y = at(piece.position)
        svg.text(x + 6, y - 4, piece.name, font_size=9)


def plot_still(plot: Plot) -> str:
    svg = Svg(830, 290, "The battle in three dimensions, and on the X-Y and X-Z displays")
    folded = partial(_oblique, plot)
    for plane in (TOP_VIEW, SIDE_VIEW):
        _frame(svg, plot, plane, folded)
    for piece in plot.pieces:
        planes = [TOP_VIEW] if piece.size > 0.6 else []
        for plane in (TOP_VIEW, SIDE_VIEW) if piece.number in plot.selected[:1] else planes:
            ends = piece.position, shadow(piece.position, plane, plot.window)
            svg.line(map(folded, ends), plane.colour, stroke_dasharray="2 2")
    _contents(svg, plot, folded, 2)
    for plane, middle in ((TOP_VIEW, 450), (SIDE_VIEW, 710)):
        at = partial(_flat, plot, plane, middle)
        _frame(svg, plot, plane, at)
        svg.text(middle, 30, plane.title, text_anchor="middle", font_weight="bold", fill=plane.colour)
        for x in plot.window.ticks(0):
            svg.text(at((x, 0, 0))[0], 263, x, text_anchor="middle", font_size=9)
        for up in plot.window.ticks(plane.up):
            svg.text(middle - 109, at((0, up, up))[1] + 3, up, text_anchor="end", font_size=9)
        svg.text(middle, 279, f"x across, {'xyz'[plane.up]} up, in cubes", text_anchor="middle")
        _contents(svg, plot, at, plane.up)
    return str(svg)
