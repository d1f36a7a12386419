"""The battle in 3D, standing on the X-Y display with the X-Z display as its back wall [20.13]."""

from math import dist

from rulesbook.tabletop.colours import GREY, RED, SKY, YELLOW, livery
from rulesbook_widgets.battlefleet.plot_model import SIDE_VIEW, TOP_VIEW, Place, Plane, Plot, Window, arrowhead
from rulesbook_widgets.drawing.scene import Drawing, as_first_seen


def shadow(place: Place, plane: Plane, window: Window) -> Place:
    """Where a place's counter lies on the floor or on the back wall."""
    x, y, z = place
    return (x, y, window.span(2)[0]) if plane is TOP_VIEW else (x, window.span(1)[1], z)


def _on_plane(x: float, up: float, plane: Plane, window: Window) -> Place:
    return shadow((x, up, up), plane, window)


def _display(drawing: Drawing, plane: Plane, window: Window) -> None:
    (left, right), (low, high) = window.span(0), window.span(plane.up)

    def at(x: float, up: float) -> Place:
        return _on_plane(x, up, plane, window)

    for x in window.ticks(0):
        drawing.line([at(x, low), at(x, high)], plane.colour, 0.3)
        if plane is TOP_VIEW:
            drawing.label(at(x, low), str(x), GREY, shift=(-8, -14))
    for up in window.ticks(plane.up):
        drawing.line([at(left, up), at(right, up)], plane.colour, 0.3)
        if low < up < high:
            drawing.label(at(right, up), str(up), GREY, shift=(6, -4))
    drawing.line([at(left, low), at(right, low), at(right, high), at(left, high), at(left, low)], plane.colour)
    drawing.label(at(right, (low + high) / 2), "XYZ"[plane.up], plane.colour, shift=(32, -6))
    if plane is TOP_VIEW:
        drawing.label(at((left + right) / 2, low), "X", plane.colour, shift=(-12, -30))
    drawing.label(at(left, low if plane is TOP_VIEW else high), plane.name, plane.colour, shift=(4, 6))


def _counter(drawing: Drawing, place: Place, plane: Plane, window: Window, colour: str, size: float) -> None:
    x, up = place[0], place[plane.up]
    corners = [(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]
    drawing.line([_on_plane(x + size * a, up + size * b, plane, window) for a, b in corners], colour, 0.7)


def space_drawing(plot: Plot) -> Drawing:
    window = plot.window
    drawing, unit = Drawing(window.centre, window.half), window.half**0.5 / 9
    for plane in (TOP_VIEW, SIDE_VIEW):
        _display(drawing, plane, window)
    for piece in plot.pieces:
        drawing.solid(
            piece.shape, piece.position, unit * piece.size, piece.colour, piece.number, 0.45 if piece.is_faint else 1
        )
        if piece.size > 0.6:
            drawing.line([piece.position, shadow(piece.position, TOP_VIEW, window)], piece.colour, 0.3)
            for plane in (TOP_VIEW, SIDE_VIEW):
                _counter(drawing, piece.position, plane, window, piece.colour, 0.6 * unit * piece.size)
    for piece in plot.labelled(as_first_seen, 125):
        drawing.label(piece.position, piece.name, YELLOW if piece.number in plot.selected else "#ffffff")
    for role, side, points in plot.strokes:
        colour = {"shot": RED, "plan": YELLOW, "offset": "#ffffff"}.get(role, livery(side).colour)
        drawing.line(points, colour, 0.45 if role == "trail" else 1)
        if role in ("velocity", "plan") and dist(points[0], points[-1]):
            for up in (1, 2):
                drawing.line(arrowhead(points[0], points[-1], unit, up), colour)
    for piece in plot.pieces:
        if piece.number in plot.selected[:1]:  # its two counters, tied to the one ship
            for plane in (TOP_VIEW, SIDE_VIEW):
                drawing.line([piece.position, shadow(piece.position, plane, window)], plane.colour)
                _counter(drawing, piece.position, plane, window, YELLOW, 1.3 * unit)
    for sphere in plot.spheres:
        for axes in ((0, 1), (0, 2), (1, 2)):
            drawing.line(sphere.ring(*axes), YELLOW if sphere.role == "laser" else SKY, 0.35)
    for x, y, z in plot.reachable:
        drawing.line([(x - 0.08, y, z), (x + 0.08, y, z)], YELLOW, 0.7)
    return drawing
