"""Pictures for the war's worked examples. Unlike the table's map, the Solar Display is here to scale throughout."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import hypot

from rulesbook.battlefleet.boards.war import silhouettes
from rulesbook.battlefleet.boards.war.rolls import face_rows
from rulesbook.battlefleet.boards.war.solar import SUN, bearing, between
from rulesbook.battlefleet.sides import SIDES
from rulesbook.battlefleet.strategic.morale import INDEX
from rulesbook.battlefleet.strategic.trips import Course, Trip, month_mark
from rulesbook.battlefleet.strategic.view import WarView
from rulesbook.battlefleet.strategic.worlds import date_of, distance_between, orbit_figure, planetary_position
from rulesbook.core import counted
from rulesbook.tabletop import PLAIN, Card, Disc, Line, Pane, Piece, Point, Shape, Text, box_around
from rulesbook.tabletop.colours import GREEN, GREY, ORANGE, SKY, side_colours
from rulesbook.tabletop.graphs import block, sketch

_TRACK, _SUNLIGHT, _WORLD = "#4a5f91", "#ffd166", "#b8c2d9"


def globe(world: str, at: Point, label: str = "", is_elsewhen: bool = False) -> Piece:
    craft, label = silhouettes.world(world, 0, 0), label or world
    return Piece(label, at, craft, _TRACK if is_elsewhen else _WORLD, label=label, size=0.8, is_fixed=True)


def display(
    title: str,
    worlds: Iterable[str],
    pieces: Sequence[Piece],
    marks: Sequence[Shape],
    legend: Sequence[tuple[str, str]] = (),
) -> Pane:
    """The tracks of `worlds`, seen as widely as the pieces and the Sun need."""
    tracks = (Disc(SUN, hypot(*planetary_position(world)), edge=_TRACK) for world in worlds)
    scenery = (*tracks, Disc(SUN, fill=_SUNLIGHT, pixels=5))
    focus = box_around([SUN, *(piece.at for piece in pieces)], 25)
    return Pane("map", focus, scenery=scenery, marks=marks, pieces=pieces, title=title, piece_size=1, legend=legend)


def orbit(world: str) -> Pane:
    """A world's track, with each of its Positions."""
    places = [planetary_position(world, turn + 1) for turn in range(int(orbit_figure(world, "positions")))]
    pieces = [globe(world, places[0])]
    marks = [Disc(place, fill=ORANGE, pixels=2.5 if len(places) < 60 else 1.2) for place in places]
    pane = display(f"{world}: {len(places)} Positions", [world], pieces, marks)
    return pane._replace(focus=box_around(places))


def neighbours(world: str, others: Sequence[str], turn: int) -> Pane:
    """How far each of `others` is from a world, in millions of kilometres."""
    here = planetary_position(world, turn)
    pieces = [
        globe(other, planetary_position(other, turn), f"{other}: {distance_between(world, other, turn):.0f}")
        for other in others
    ]
    marks = [Line((here, piece.at), SKY, 1.2, is_dashed=True) for piece in pieces]
    return display(date_of(turn), [world, *others], [globe(world, here), *pieces], marks)


def measured(voyage: Trip, turn: int, burn: int = 0) -> Pane:
    """A trip that starts on `turn`, with the marks of the Time/Distance Measure swung round its Origin Point."""
    origin, destination = voyage.origin, voyage.destination
    pieces = [
        globe(origin, voyage.start),
        globe(destination, planetary_position(destination, turn), f"{destination} now", is_elsewhen=True),
        globe(destination, voyage.end, f"{destination} in {counted(voyage.turns, 'turn')}"),
    ]
    marks: list[Shape] = [Disc(voyage.start, month_mark(months), edge=GREEN, width=1.5) for months in (1, 2)]
    legend = [(SKY, "the trip"), (GREEN, "the 1- and 2-month marks")]
    if burn:
        marks += [Disc(voyage.start, month_mark(months, burn), edge=ORANGE, is_dashed=True) for months in (1, 2)]
        legend.append((ORANGE, "with fuel"))
    marks.append(Line((voyage.start, voyage.end), SKY))
    pane = display(date_of(turn), (origin, destination), pieces, marks, legend)
    left, bottom, right, top = pane.focus
    return pane._replace(focus=(left, bottom - 0.1 * (top - bottom), right, top))  # clear of the legend


def line_of_travel(course: Course, turn: int) -> Pane:
    """Cut into a part for each turn, with the Task Force at its Approximate Position."""
    start, end = course.line(turn)
    force = Piece("force", course.approximate_position(turn), silhouettes.SQUADRON, SKY, bearing(start, end))
    pieces = [globe(course.origin, start, "Origin Point", is_elsewhen=True), globe(course.destination, end), force]
    cuts = (Disc(between(start, end, part / course.length), fill=ORANGE, pixels=4) for part in range(1, course.length))
    marks: list[Shape] = [Line((start, end), SKY, is_dashed=True), *cuts]
    return display(date_of(turn), (course.origin, course.destination), pieces, marks)


def morale_indices(before: Mapping[str, int], after: Mapping[str, int]) -> Pane:
    """Each side's morale, from a ring where it was to a dot where it is. It needs 150 pixels of height."""
    levels = [*before.values(), *after.values()]
    least, most = 10 * ((min(levels) - 1) // 10), 10 * (max(levels) // 10 + 1)

    def x(level: int) -> float:
        return -115 + 275 * (level - least) / (most - least)

    def index(side: str, y: float) -> Iterator[Shape]:
        old, new, colour = before[side], after[side], side_colours(SIDES)[side]
        yield Text((-170, y), INDEX[side], colour, 12, "start", is_bold=True)
        yield from (block(x(ten) + 1, y - 8, x(ten + 10) - 1, y + 8, GREY, 0.25) for ten in range(least, most, 10))
        yield Line(((x(old), y), (x(new), y)), colour, 3)
        yield Disc((x(old), y), fill=PLAIN.colour, edge=colour, width=2, pixels=4.5)
        yield Disc((x(new), y), fill=colour, pixels=5.5)
        yield Text((x(new), y + 18), f"{new}, from {old}" if new != old else f"still {old}", colour, is_bold=True)

    scale = (Text((x(ten), -56), str(ten), size=10) for ten in range(max(0, least), most + 1, 10))
    return sketch("The Morale Indices", [*index(SIDES[0], 14), *index(SIDES[1], -34), *scale])


def die_faces(title: str, view: WarView) -> Card:
    """What each face would mean, for the roll that the war has come to."""
    return Card(title, rows=face_rows(view))
