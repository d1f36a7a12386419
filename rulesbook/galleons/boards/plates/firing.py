"""Diagrams of aspects and arcs."""

from rulesbook.core import Hex
from rulesbook.galleons.battle.aspects import aspects_at, bearing, bears, take_berth
from rulesbook.galleons.battle.commissioning import ship
from rulesbook.galleons.battle.crossing import crossing_limit
from rulesbook.galleons.battle.damage import exposed
from rulesbook.galleons.battle.gunnery import aim, can_fire
from rulesbook.galleons.boards.diagrams import in_one_hex
from rulesbook.galleons.boards.picture import FIRE, SAFE
from rulesbook.galleons.boards.plates.drawing import (
    BLUE,
    FAR,
    MIDDLE,
    from_above,
    lettered,
    lines_at,
    ring_of,
    staged,
    tinted,
)
from rulesbook.galleons.weapons import figure
from rulesbook.galleons.yard.design import ASPECTS, BOW, STERN, Mount
from rulesbook.tabletop import Shape, towards
from rulesbook.tabletop.diagram import Diagram
from rulesbook.tabletop.shapes import wedge


def _around(radius: int) -> dict[Hex, float]:
    return {place: bearing(MIDDLE, 0, place) for place in MIDDLE.within(radius) if place != MIDDLE}


def _aspect_tints(radius: int) -> list[Shape]:
    regions = {it: [place for place, angle in _around(radius).items() if it in aspects_at(angle)] for it in ASPECTS}
    return [tinted(places, FIRE if it in (BOW, STERN) else BLUE, 0.2) for it, places in regions.items()]


def aspects() -> Diagram:
    shared = {place: "both" for place, angle in _around(4).items() if len(aspects_at(angle)) > 1}
    marks = [*_aspect_tints(4), *(text._replace(is_bold=False) for text in lettered(shared, 10))]
    for quarter, (aspect, where) in enumerate(zip(ASPECTS, ("ahead", "her right", "behind", "her left"), strict=True)):
        marks += lines_at(towards(MIDDLE.centre, 90 * quarter, 2.6), [aspect, where])
    return Diagram(from_above("The four aspects", [ship("Sky Runner", "Blue")], marks, ring_of(4)), size=(440, 400))


def fields_of_fire() -> Diagram:
    """The roll that a Sky Runner's guns need in each hex, on her own level. The other wing is a mirror image."""
    unit, panes = ship("Sky Runner", "Blue"), []
    guns = list(unit.mounted.items())[:2]
    reach = min(8, max(figure(gun.weapon, "Long") for _, gun in guns))
    for label, gun in guns:
        near = (place for place, angle in _around(reach).items() if bears(gun.arcs, angle))
        shots = {it: aim(gun.weapon, gap) for it in near if can_fire(gun.weapon, gap := it.distance(MIDDLE))}
        bands = {"close": SAFE, "long": FAR}
        marks: list[Shape]
        marks = [tinted([it for it in shots if shots[it].band == band], colour) for band, colour in bands.items()]
        marks += lettered({place: sights.lowest for place, sights in shots.items()}, 10)
        pane = from_above(f"{label}: the lowest roll that hits", [unit], marks, ring_of(reach - 0.4))
        panes.append(pane._replace(legend=[(colour, f"{band} range") for band, colour in bands.items()]))
    return Diagram(*panes, size=(350, 380))


def guns_at_risk() -> Diagram:
    """Which of a Sky Runner's guns a gun hit may destroy, for a shot from each aspect."""
    unit, marks = ship("Sky Runner", "Red"), _aspect_tints(3)
    for quarter, aspect in enumerate(ASPECTS):
        at = towards(MIDDLE.centre, 90 * quarter, 2.1 if quarter % 2 else 2.3)
        marks += lines_at(at, [f"From {aspect}", *exposed(unit, (aspect,))])
    return Diagram(from_above("The guns that face the firer", [unit], marks, ring_of(3)), size=(480, 400))


def rails() -> Diagram:
    """How many men cross between two ships, side by side and end-on."""
    panes = []
    for lying, facing, way in (("Side by side", 0, 1), ("Over a bow", 1, 0)):
        own, other = ship("Hullcutter", "Blue", name="Ox"), ship("Sky Runner", "Red", facing=facing, name="Shrike")
        take_berth(own, other, way)
        men = crossing_limit(own.size, other.size, end_on=not way)
        title = f"{lying}, hulls {own.size} and {other.size}: {men} men cross"
        panes.append(
            in_one_hex(staged(own, other), own.name, other.name)._replace(title=title, focus=(-0.8, -0.95, 0.8, 0.7))
        )
    return Diagram(*panes, size=(350, 310))


def restricted_arcs() -> Diagram:
    panes = []
    for place in ("forward", "starboard wing", "forward starboard"):
        arcs, marks = Mount("Heavy", place).arcs, []
        middle = 90 if "starboard" in arcs and "port" not in arcs else 0
        for is_restricted, colour, radius in ((False, FAR, 2.2), (True, SAFE, 1.8)):
            swept = [angle for angle in range(middle - 180, middle + 180) if bears(arcs, angle % 360, is_restricted)]
            marks.append(wedge(MIDDLE.centre, swept[0], swept[-1], radius, colour, 0.4))
        pane = from_above(f"A {place} gun", [ship("Sky Runner", "Blue")], marks, ring_of(1.9))
        panes.append(pane._replace(legend=[(FAR, "basic"), (SAFE, "restricted")]))
    return Diagram(*panes, size=(236, 250))
