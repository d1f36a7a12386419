"""A craft's record sheet [Record Sheets]."""

from textwrap import shorten, wrap

from rulesbook.battlespace.craft import roster
from rulesbook.battlespace.craft.craft import Craft, armor_rows
from rulesbook.battlespace.craft.design import RANGES, Design
from rulesbook.battlespace.craft.effects import effects
from rulesbook.battlespace.craft.grid import COLUMNS
from rulesbook.core.events import unprinted_sources
from rulesbook.tabletop.colours import RED
from rulesbook.tabletop.svg import Svg, squeezed, tick_boxes

WIDTH = 800
CELL, ROW, _LINE, _BOX, _ACROSS = 64, 21, 14, 9, 25
_MOST_BOXES = 200
_SHORT = {
    "capital weapons": "capital",
    "broadside": "b'side",
    "communications": "comms",
    "auxiliary": "aux.",
    "station-keeping": "station",
}


def as_craft(given: Craft | Design | str) -> Craft:
    return given if isinstance(given, Craft) else roster.craft(given)


def armor_lines(craft: Craft) -> list[tuple[str, int, int]]:
    """A label, boxes and crossed boxes for each facing, or each fighter."""
    design = craft.design
    if design.kind != "fighter":
        return [(f, full, full - left) for f, full, left in zip(design.facings, design.armor, craft.armor, strict=True)]
    lines, lost = [], design.armor[0] - craft.armor[0]
    for number, boxes in enumerate(armor_rows(design.strength, design.armor[0]), 1):
        lines.append((f"row {number}", boxes, min(boxes, lost)))
        lost -= lines[-1][2]
    return lines


def _armor_height(boxes: int) -> int:
    return _LINE if boxes > _MOST_BOXES else max(1, -(-boxes // _ACROSS)) * _BOX + 5


def _draw_armor(svg: Svg, craft: Craft, y: float) -> None:
    svg.text(10, y, "Armor", font_weight="bold")
    y += 6
    for label, boxes, crossed in armor_lines(craft):
        svg.text(10, y + 8, f"{label}: {boxes - crossed} of {boxes}", font_size=10)
        if boxes <= _MOST_BOXES:
            tick_boxes(svg, 118, y, boxes, crossed, _ACROSS, _BOX)
        y += _armor_height(boxes)


def _draw_bays(svg: Svg, craft: Craft, y: float) -> None:
    columns = (590, 635, 680, 725, 775)
    svg.text(360, y, "Weapons bay" if craft.design.bays else "No weapons", font_weight="bold")
    for x, title in zip(columns, ("heat", *RANGES), strict=True) if craft.design.bays else ():
        svg.text(x, y, title, text_anchor="middle", font_size=10)
    for place, (bay, name) in enumerate(zip(craft.design.bays, craft.design.bay_names, strict=True)):
        y += _LINE
        svg.text(360, y, name)
        for x, figure in zip(columns, (bay.heat, *(factor or "–" for factor in bay.factors)), strict=True):
            svg.text(x, y, figure, text_anchor="middle")
        if place not in craft.working_bays:
            svg.line([(358, y - 4), (WIDTH - 10, y - 4)], RED, stroke_width=1.5)


def grid_corner(row: int, column: int, top: float) -> tuple[float, float]:
    return 12 + column * CELL + (8 if column >= COLUMNS // 2 else 0), top + 18 + row * ROW


def draw_grid(svg: Svg, craft: Craft, top: float) -> None:
    def corner(box: int) -> tuple[float, float]:
        return grid_corner(*divmod(box, COLUMNS), top)

    cells, outline = craft.grid.cells, f"h{CELL}v{ROW}h-{CELL}z"
    svg.text(12, top, "Critical damage: left half, fore (first die 1–3)", font_weight="bold")
    svg.text(corner(COLUMNS // 2)[0], top, "Right half, aft (first die 4–6)", font_weight="bold")
    for column in range(COLUMNS):
        svg.text(corner(column)[0] + CELL / 2, top + 14, column % 6 + 1, text_anchor="middle", font_size=10)
    if crossed := [corner(box) for box in range(len(cells)) if craft.marked >> box & 1]:
        marks = "".join(f"M{x:g} {y:g}{outline}l{CELL} {ROW}" for x, y in crossed)
        svg.add("path", d=marks, fill=RED, fill_opacity=0.3, stroke=RED)
    lines = "".join("M{:g} {:g}".format(*corner(box)) + outline for box in range(len(cells)))
    svg.add("path", d=lines, fill="none", stroke="#555", stroke_width=0.6)
    for box, cell in enumerate(cells):
        (x, y), name = corner(box), cell.value
        for long, short in _SHORT.items():
            name = name.replace(long, short)
        words = wrap(name, 13, break_on_hyphens=False)[:2]
        for line, text in enumerate(words):
            svg.text(x + 2, y + 18 - 4.5 * len(words) + 9 * line, text, font_size=8.5)


def _facts(craft: Craft) -> str:
    design = craft.design
    facts = {
        f"{design.tons:,.0f} tons": True,
        f"thrust {craft.safe_thrust} safe, {craft.max_thrust} maximum": design.max_thrust,
        f"station-keeping {craft.station_keeping:g}": design.station_keeping,
        f"{design.heat_sinks:,} heat sinks": design.heat_sinks,
        f"fuel {craft.fuel:,}": design.fuel,
        f"{craft.hold_fuel:,.0f} tons more in its holds": craft.hold_fuel,
        "tug": design.tug,
        f"SI {design.structural_integrity}": design.sheet,
        f"{craft.working_collars} collars": design.collars,
        f"K-F drive {craft.drive_integrity}": design.drive_integrity,
        f"sail {craft.sail_integrity}": design.sail_integrity,
        f"{craft.quality} crew": True,
    }
    return " · ".join(fact for fact, applies in facts.items() if applies)


def _title(craft: Craft) -> str:
    """Its name, class and kind, with no word twice."""
    design = craft.design
    says_its_kind = design.name.lower().endswith(design.kind.split()[-1])
    words = [design.name] * (craft.name != design.name) + [design.kind] * (not says_its_kind)
    return f"{craft.name}, {' '.join(words)}" if words else craft.name


def sheet(given: Craft | Design | str) -> Svg:
    """The record sheet of a craft, a design or a name from the roster."""
    craft = as_craft(given)
    design = craft.design
    tables = max(sum(_armor_height(boxes) for _, boxes, _ in armor_lines(craft)), _LINE * len(design.bays))
    grid_top = 84 + tables
    notes_top = grid_top + (craft.grid.rows * ROW + 34 if design.sheet else 0)
    notes = wrap(" ".join(f"{system[0].upper()}{system[1:]}: {x.text}." for system, x in effects(craft).items()), 140)
    sources = " and ".join(unprinted_sources((*design.rests_on, *(craft.grid.cells if design.sheet else ()))))
    svg = Svg(WIDTH, notes_top + _LINE * (len(notes) + bool(sources)), f"Record sheet of {craft.name}")
    title = shorten(_title(craft), 80, placeholder="…")
    svg.text(10, 20, title, font_size=15, font_weight="bold", **squeezed(title, 17, WIDTH - 20))
    if craft.fate:
        svg.text(WIDTH - 10, 20, f"Lost: it {craft.fate}", text_anchor="end", fill=RED, font_weight="bold")
    svg.text(10, 38, _facts(craft))
    _draw_armor(svg, craft, 58)
    _draw_bays(svg, craft, 58)
    if design.sheet:
        draw_grid(svg, craft, grid_top)
    for line, text in enumerate(notes):
        svg.text(12, notes_top + line * _LINE, text)
    if sources:
        svg.text(
            12, notes_top + len(notes) * _LINE, f"This sheet rests on {sources} figures.", fill="#666", font_size=10
        )
    return svg
