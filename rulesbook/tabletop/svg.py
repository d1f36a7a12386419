"""Small still pictures. They carry their own white ground, so they read in any theme."""

from collections.abc import Collection, Iterable, Sequence
from html import escape

from rulesbook.tabletop.colours import RED

Point = tuple[float, float]

OUTLINES: dict[str, Sequence[Point]] = {
    "square": ((-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85)),
    "triangle-up": ((0, -1.2), (1.1, 0.8), (-1.1, 0.8)),
    "triangle-down": ((0, 1.2), (1.1, -0.8), (-1.1, -0.8)),
    "diamond": ((0, -1.3), (0.9, 0), (0, 1.3), (-0.9, 0)),
}


def _attributes(attributes: dict[str, object]) -> str:
    worded = {name: f"{round(v, 2):g}" if isinstance(v, float) else str(v) for name, v in attributes.items()}
    return "".join(f' {name.replace("_", "-")}="{escape(value)}"' for name, value in worded.items())


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{round(x, 1) + 0:g},{round(y, 1) + 0:g}" for x, y in points)


def squeezed(text: str, size: float, room: float) -> dict[str, object]:
    """The attributes that keep text of this `size` within `room`, if it might be wider."""
    width = size * sum(1 if letter in "MWmw" else 0.74 if letter.isupper() else 0.58 for letter in text)
    return {"textLength": room, "lengthAdjust": "spacingAndGlyphs"} if width > room else {}


class Svg:
    """A drawing in pixels, with y running down. Keywords are SVG attributes, `_` for `-`. All text is escaped."""

    def __init__(self, width: float, height: float, title: str) -> None:
        size = f'width="{width:g}" height="{height:g}"'
        self._parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width:g} {height:g}" '
            f'font-family="sans-serif" font-size="11" fill="#222" role="img"><title>{escape(title)}</title>'
            f'<rect {size} fill="#fff"/>'
        ]

    def add(self, tag: str, **attributes: object) -> None:
        self._parts.append(f"<{tag}{_attributes(attributes)}/>")

    def text(self, x: float, y: float, text: object, **attributes: object) -> None:
        self._parts.append(f"<text{_attributes({'x': x, 'y': y, **attributes})}>{escape(str(text))}</text>")

    def line(self, points: Iterable[Point], stroke: str = "#222", **attributes: object) -> None:
        self.add("polyline", points=_points(points), fill="none", stroke=stroke, **attributes)

    def polygon(self, points: Iterable[Point], fill: str, **attributes: object) -> None:
        self.add("polygon", points=_points(points), fill=fill, **attributes)

    def marker(self, x: float, y: float, shape: str, fill: str, size: float = 5, **attributes: object) -> None:
        """One of a livery's shapes."""
        if shape in OUTLINES:
            self.polygon(((x + size * dx, y + size * dy) for dx, dy in OUTLINES[shape]), fill, **attributes)
        else:
            self.add("circle", cx=x, cy=y, r=size, fill=fill, **attributes)

    def __str__(self) -> str:
        return "".join(self._parts) + "</svg>"

    def _repr_svg_(self) -> str:
        return str(self)

    def __repr__(self) -> str:
        return "<picture>"


def tick_boxes(
    svg: Svg, x: float, y: float, count: int, marked: int | Collection[int] = 0, across: int = 10, size: float = 11
) -> float:
    """Draw `count` boxes in rows of `across`, and return the y below them.

    `marked` is how many are crossed off from the start, or the places of those that are.
    """

    def path(places: Iterable[int], shape: str) -> str:
        return "".join(f"M{x + i % across * size:g} {y + i // across * size:g}{shape}" for i in places)

    square, cross = f"h{size:g}v{size:g}h-{size:g}z", f"l{size:g} {size:g}m0 -{size:g}l-{size:g} {size:g}"
    if crossed := [i for i in range(count) if (i < marked if isinstance(marked, int) else i in marked)]:
        svg.add("path", d=path(crossed, square + cross), fill=RED, fill_opacity=0.25, stroke=RED)
    svg.add("path", d=path(range(count), square), fill="none", stroke="#222", stroke_width=0.8)
    return y + -(-count // across) * size


def sheets_html(sheets: Iterable[Svg]) -> str:
    """Sheets side by side, as `Board.records` returns them."""
    frame = "border:1px solid #8885;border-radius:8px;overflow:hidden"
    framed = "".join(
        f'<div style="{frame}"><div class="rb-paper" style="line-height:0">{sheet}</div></div>' for sheet in sheets
    )
    return f'<div style="display:flex;flex-wrap:wrap;gap:6px;align-items:flex-start;overflow-x:auto">{framed}</div>'
