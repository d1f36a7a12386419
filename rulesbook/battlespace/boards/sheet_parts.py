"""One part of a record sheet at a time, for the worked examples."""

from collections.abc import Iterable

from rulesbook.battlespace.boards.sheet import CELL, ROW, WIDTH, armor_lines, draw_grid, grid_corner
from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.craft.damage import Group
from rulesbook.battlespace.craft.grid import BLOCK, BLOCK_DEPTH, COLUMNS
from rulesbook.tabletop.svg import Svg, tick_boxes

_BOX, _ACROSS, _LEFT, _TOP = 14, 12, 130, 18
_OUTLINE = "#0b62c4"


def armor_picture(craft: Craft) -> Svg:
    """The boxes of each facing, or each fighter's row."""
    lines = armor_lines(craft)
    height = 36 + sum(-(-boxes // _ACROSS) * _BOX + 6 for _, boxes, _ in lines)
    svg, y = Svg(_LEFT + _ACROSS * _BOX + 12, height, f"The armor of {craft}"), 30.0
    svg.text(10, _TOP, f"{craft}: armor", font_weight="bold", font_size=12)
    for label, boxes, crossed in lines:
        svg.text(10, y + 11, f"{label}: {boxes - crossed} of {boxes}", font_size=12)
        y = tick_boxes(svg, _LEFT, y, boxes, crossed, _ACROSS, _BOX) + 6
    return svg


def _outline(svg: Svg, group: Group) -> None:
    """A block is outlined whole, so that its wasted part shows."""
    column = group.location.column
    rows = [box // COLUMNS for box in group.boxes if box % COLUMNS == column]
    if rows:
        wings, last = (1, rows[0] + BLOCK_DEPTH - 1) if group.points == BLOCK else (0, rows[-1])
        (left, top), (x, y) = grid_corner(rows[0], column - wings, _TOP), grid_corner(last, column + wings, _TOP)
        corners = [(left, top), (x + CELL, top), (x + CELL, y + ROW), (left, y + ROW)]
        svg.polygon(corners, "none", stroke=_OUTLINE, stroke_width=3)


def grid_picture(craft: Craft, earlier: Iterable[Group] = (), latest: Iterable[Group] = ()) -> Svg:
    """The Critical Damage box of `craft` once those groups have struck, with the `latest` picked out in blue."""
    latest, marks = list(latest), sum(1 << box for group in earlier for box in group.boxes)
    svg = Svg(WIDTH, craft.grid.rows * ROW + 44, f"The Critical Damage box of {craft}")
    for box in (box for group in latest for box in group.boxes):
        x, y = grid_corner(*divmod(box, COLUMNS), _TOP)
        svg.add("path", d=f"M{x:g} {y:g}h{CELL}v{ROW}h-{CELL}zl{CELL} {ROW}", fill="#bfdcfb", stroke="#6aa5e6")
    draw_grid(svg, craft.with_marks(craft.marked | marks), _TOP)
    for group in latest:
        _outline(svg, group)
    return svg
