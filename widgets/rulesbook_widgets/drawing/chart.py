"""A still line chart, for chapters and for the stills of plotting widgets."""

from collections.abc import Mapping
from math import ceil, floor, log10
from typing import SupportsFloat, TypeVar

from rulesbook.tabletop.colours import livery
from rulesbook.tabletop.svg import Svg

X = TypeVar("X", bound=SupportsFloat)

_LEFT, _RIGHT, _TOP, _BOTTOM = 60, 460, 30, 230


def ticks(low: float, high: float, most: int = 6) -> list[float]:
    """Round values that span `low` to `high`."""
    rough = (high - low or 1) / most
    step = next(s for m in (1, 2, 5, 10) if (s := m * 10 ** floor(log10(rough))) >= rough)
    first = floor(low / step + 1e-9)
    return [i * step for i in range(first, max(first + 1, ceil(high / step - 1e-9)) + 1)]


def line_chart(
    series: Mapping[str, Mapping[X, SupportsFloat]], x_label: str, y_label: str, title: str = "", percent: bool = False
) -> Svg:
    """One line for each of `series`, which maps its name to {x: y}. With `percent`, y is a chance from 0 to 1."""
    lines = {name: [(float(x), float(y)) for x, y in points.items()] for name, points in series.items()}
    xs, ys = zip(*(point for points in lines.values() for point in points), strict=True)
    most = min(10, int(max(xs) - min(xs)) or 1) if all(x.is_integer() for x in xs) else 10  # counts have no halves
    across, up = ticks(min(xs), max(xs), most), ticks(min(0, *ys), max(ys))

    def at(x: float, y: float) -> tuple[float, float]:
        return (
            _LEFT + (x - across[0]) / (across[-1] - across[0]) * (_RIGHT - _LEFT),
            _BOTTOM - (y - up[0]) / (up[-1] - up[0]) * (_BOTTOM - _TOP),
        )

    svg = Svg(_RIGHT + 45 + 7 * max(map(len, lines)), _BOTTOM + 42, title or f"{y_label} by {x_label}")
    svg.text(_LEFT, 18, title, font_weight="bold", font_size=13)
    for y in up:
        svg.line([at(across[0], y), at(across[-1], y)], "#ddd")
        svg.text(_LEFT - 6, at(0, y)[1] + 4, f"{y * 100:g}%" if percent else f"{y:g}", text_anchor="end")
    for x in across:
        svg.text(at(x, 0)[0], _BOTTOM + 15, f"{x:g}", text_anchor="middle")
    svg.text((_LEFT + _RIGHT) / 2, _BOTTOM + 34, x_label, text_anchor="middle")
    svg.text(0, 0, y_label, text_anchor="middle", transform=f"translate(14 {(_TOP + _BOTTOM) / 2}) rotate(-90)")
    for index, (name, points) in enumerate(lines.items()):
        colour, shape, _ = livery(index)
        svg.line((at(*point) for point in points), colour, stroke_width=2)
        for point in points[:: ceil(len(points) / 20) or 1]:
            svg.marker(*at(*point), shape, colour, 3.5)
        svg.marker(_RIGHT + 22, _TOP + 6 + 18 * index, shape, colour, 4)
        svg.text(_RIGHT + 32, _TOP + 10 + 18 * index, name)
    return svg
