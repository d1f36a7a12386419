"""Small graphs for worked examples, as panes that are 360 pixels wide and at most 270 high."""

from collections.abc import Collection, Mapping, Sequence

from rulesbook.core.reckoning import Number, figure_text
from rulesbook.tabletop.colours import BLUE, GREY, ORANGE, livery
from rulesbook.tabletop.shapes import PLAIN, Disc, Line, Pane, Patch, Point, Shape, Text

_LETTER = 6.2  # pixels


def sketch(title: str, marks: Sequence[Shape], legend: Sequence[tuple[str, str]] = ()) -> Pane:
    """Shapes that are placed in pixels from the middle of the picture."""
    return Pane("sketch", (-1, -1, 1, 1), PLAIN, marks=marks, title=title, scales=(1, 1), legend=legend)


def block(left: float, bottom: float, right: float, top: float, fill: str, opacity: float = 1) -> Patch:
    return Patch([[(left, bottom), (right, bottom), (right, top), (left, top)]], fill, opacity)


def _figure(value: Number) -> str:
    return figure_text(round(float(value), 2))


def bars(title: str, values: Mapping[str, Number], stressed: Collection[str] = ()) -> Pane:
    """A bar for each value, with its figure. Those below 0 run to the left."""
    least, most = (float(end(0, *values.values())) for end in (min, max))
    left = -160 + _LETTER * max(map(len, values))
    scale, pitch = (125 - left) / (most - least or 1), min(40, 225 / len(values))
    zero = left - least * scale
    marks: list[Shape] = []
    for row, (name, value) in enumerate(values.items()):
        y, end = pitch * ((len(values) - 1) / 2 - row) - 12, zero + float(value) * scale
        marks += [
            Text((left - 8, y), name, anchor="end"),
            block(zero, y - 0.32 * pitch, end, y + 0.32 * pitch, ORANGE if name in stressed else BLUE),
            Text((max(zero, end) + 5, y), _figure(value), anchor="start", is_bold=True),
        ]
    half = pitch * len(values) / 2
    return sketch(title, [*marks, Line(((zero, half - 12), (zero, -half - 12)), GREY, 1)])


def graph(title: str, across: str, curves: Mapping[str, Sequence[Point]], dots: Mapping[str, Point]) -> Pane:
    """`curves` against what is measured `across`, both from 0, with some points named."""
    wide, high = (max(point[axis] for curve in curves.values() for point in curve) or 1 for axis in (0, 1))

    def at(x: float, y: float) -> Point:
        return -130 + 290 * x / wide, -88 + 185 * y / high

    marks: list[Shape] = [
        Line((at(0, high), at(0, 0), at(wide, 0)), GREY, 1),
        Text(at(0, 0), "0", shift=(-8, 12)),
        Text(at(0, high), figure_text(float(f"{high:.3g}")), anchor="end", shift=(-5, 0)),
        Text(at(wide, 0), figure_text(float(f"{wide:.3g}")), shift=(0, 12)),
        Text(at(wide / 2, 0), across, shift=(0, 12)),
    ]
    legend = [(livery(index).colour, name) for index, name in enumerate(curves)]
    marks += [Line([at(*point) for point in curves[name]], colour) for colour, name in legend]
    for name, (x, y) in dots.items():
        anchor, shift = ("end", (-8, -9)) if x > 0.4 * wide else ("start", (9, 5) if y > 0.08 * high else (2, -22))
        marks += [Disc(at(x, y), fill=PLAIN.ink, pixels=3.5), Text(at(x, y), name, "", 11, anchor, shift, True)]
    return sketch(title, marks, legend if len(curves) > 1 else ())


def track(title: str, boxes: Sequence[int], markers: Mapping[str, int]) -> Pane:
    """A row of numbered boxes, with named markers on some. It needs 150 pixels of height."""
    pitch = min(60, 330 / len(boxes))
    places = {box: pitch * (index - (len(boxes) - 1) / 2) for index, box in enumerate(boxes)}
    marks: list[Shape] = []
    for box, x in places.items():
        fill = ORANGE if box in markers.values() else GREY
        marks += [block(x - pitch / 2 + 1, 10, x + pitch / 2 - 1, 36, fill, 0.45), Text((x, 23), str(box))]
    for row, (name, box) in enumerate(markers.items()):
        x, y = places[box], -10 - 19 * row
        anchor, aside = ("end", -5) if x > 0 else ("start", 5)
        marks += [Line(((x, 10), (x, y)), ORANGE, 1.5), Text((x + aside, y), name, anchor=anchor, is_bold=True)]
    return sketch(title, marks)
