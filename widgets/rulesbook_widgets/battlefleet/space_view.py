"""The tactical plot in 3D."""

from rulesbook.battlefleet.boards.solid import FIRE, IN_HAND, Craft, Space
from rulesbook.battlefleet.tactical.ships import kind_of
from rulesbook.tabletop.colours import SKY, YELLOW, livery
from rulesbook_widgets.battlefleet.plot_model import TOP_VIEW, Place, Plane, Plot, Window


def shadow(place: Place, plane: Plane, window: Window) -> Place:
    """Where a place's counter lies on the floor or on the back wall."""
    x, y, z = place
    return (x, y, window.span(2)[0]) if plane is TOP_VIEW else (x, window.span(1)[1], z)


def space_drawing(plot: Plot) -> Space:
    centre, half = plot.window
    corner = (half, half, half)
    space = Space(centre - corner, centre + corner)
    headings = {
        s.points[0]: [b - a for a, b in zip(*s.points, strict=True)] for s in plot.strokes if s.role == "velocity"
    }
    craft = [
        Craft(
            str(p.number),
            kind_of(p.number),
            p.name,
            p.colour,
            p.position,
            headings.get(p.position, (1, 0, 0)),
            p.is_faint,
        )
        for p in plot.pieces
    ]
    space.fleets(craft, [str(number) for number in plot.selected])
    for number in plot.selected:
        space.halo(str(number), IN_HAND)
    for role, side, points in plot.strokes:
        colour = {"shot": FIRE, "plan": YELLOW, "offset": IN_HAND}.get(role, livery(side).colour)
        if role in ("velocity", "plan"):
            space.arrow(points[0], points[-1], colour)
        else:
            space.line(points, colour, 0.4 if role == "trail" else 1, is_dashed=role == "offset")
    for sphere in plot.spheres:
        space.reach(sphere.centre, sphere.radius, YELLOW if sphere.role == "laser" else SKY)
    space.dots(plot.reachable, YELLOW, 0.6, 3)
    return space
