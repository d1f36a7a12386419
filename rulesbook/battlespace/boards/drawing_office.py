"""Diagrams of a ship that is being designed: where its tons go, and what is on each side of it."""

from collections.abc import Collection, Mapping, Sequence

from rulesbook.battlespace.boards.silhouettes import SILHOUETTES
from rulesbook.battlespace.construction.blueprint import Blueprint
from rulesbook.core.reckoning import figure_text
from rulesbook.tabletop.colours import BLUE, GREEN, GREY, RED
from rulesbook.tabletop.svg import Svg

_ROW, _LINE = 18, 14
_BAR_LEFT, _BAR = 200, 400
_SCALE, _BESIDE = 6, 85  # of the silhouette, and how far from its middle the side labels begin
_SIDES = (("left", "left wing", "fore-left"), ("left broadside",), ("aft-left",))


def tonnage(masses: Mapping[str, float], tons: float, marked: Collection[str] = (), rest: str = "still free") -> Svg:
    """A bar for each part, which begins where the last one ended. The frame's width is `tons`."""
    free = tons - sum(masses.values())
    rows = [(part, mass, BLUE if part in marked or not marked else GREY) for part, mass in masses.items()]
    rows.append((rest, free, GREEN) if free >= 0 else ("overweight", free, RED))
    svg = Svg(_BAR_LEFT + _BAR + 14, 30 + _ROW * len(rows), f"How {figure_text(tons)} tons are spent")
    scale, spent = _BAR / max(tons, tons - free), 0.0
    svg.add("rect", x=_BAR_LEFT, y=20, width=tons * scale, height=_ROW * len(rows) + 2, fill="#f3f3f3", stroke="#bbb")
    svg.text(_BAR_LEFT, 14, 0)
    svg.text(_BAR_LEFT + tons * scale, 14, f"{figure_text(tons)} tons", text_anchor="end")
    for place, (part, mass, colour) in enumerate(rows):
        y, left = 24 + _ROW * place, _BAR_LEFT + min(spent, spent + mass) * scale
        svg.text(10, y + 10, part, font_weight="bold" if part in marked else "normal")
        svg.text(_BAR_LEFT - 8, y + 10, figure_text(mass), text_anchor="end")
        svg.add("rect", x=left, y=y, width=max(1.5, abs(mass) * scale), height=12, fill=colour)
        spent += mass
    return svg


def _around(kind: str, labels: Mapping[str, Sequence[str]], width: int, title: str) -> Svg:
    """The hull from above, nose up, with some lines of text at each arc or facing."""

    def height(place: str) -> int:
        return _LINE * (len(labels[place]) + 1) + 8 if place in labels else 0

    def write(place: str, x: float, y: float, anchor: str) -> None:
        for line, text in enumerate((place, *labels[place]) if place in labels else ()):
            svg.text(x, y + _LINE * (line + 1), text, text_anchor=anchor, font_weight="normal" if line else "bold")

    pairs = [(left, left.replace("left", "right")) for level in _SIDES for left in level]
    heights = [max(map(height, pair)) for pair in pairs]
    top, waist, middle = height("nose") + 6, max(sum(heights), 22 * _SCALE), width / 2
    svg, shape = Svg(width, top + waist + height("aft") + 6, title), SILHOUETTES[kind]
    for path, fill in ((shape.hull, BLUE), (shape.light, "#fff9"), (shape.dark, "#0005")):
        svg.add("path", d=path, fill=fill, transform=f"translate({middle:g} {top + waist / 2:g}) scale({_SCALE})")
    write("nose", middle, 4, "middle")
    write("aft", middle, top + waist, "middle")
    gap, y = (waist - sum(heights)) / (1 + sum(map(bool, heights))), float(top)
    for (left, right), tall in zip(pairs, heights, strict=True):
        y += gap if tall else 0
        write(left, middle - _BESIDE, y, "end")
        write(right, middle + _BESIDE, y, "start")
        y += tall
    return svg


def armor_diagram(plan: Blueprint) -> Svg:
    points = {facing: [f"{armor} points"] for facing, armor in zip(plan.facings, plan.facing_armor, strict=True)}
    return _around(plan.kind, points, 330, f"The armor of {plan.name}")


def weapons_diagram(plan: Blueprint) -> Svg:
    arcs: dict[str, list[str]] = {}
    for group in plan.weapons:
        tons, ammo = figure_text(group.tons(plan.clan)), group.ammo_tons(plan.clan)
        load = f" + {figure_text(ammo)} t ammo" if ammo else ""
        arcs.setdefault(group.arc, []).append(f"{group.number} × {group.weapon}: {tons} t{load}")
    return _around(plan.kind, arcs, 614, f"The weapons of {plan.name}")
