"""AeroBattle's record sheets."""

from collections import Counter

from rulesbook.battlespace.aerobattle.fighter import LOCATIONS, Fighter
from rulesbook.battlespace.aerobattle.mapboard import GroundUnit
from rulesbook.battlespace.boards.aerobattle.cards import weapons_of
from rulesbook.tabletop.colours import RED
from rulesbook.tabletop.svg import Svg, squeezed, tick_boxes

_WIDTH, _LINE = 395, 16
_BOX, _ACROSS, _MOST_BOXES = 8, 30, 300


def _counted(names: tuple[str, ...]) -> str:
    return ", ".join(f"{count} {name}" for name, count in Counter(names).items()) or "none"


def _height(points: int) -> int:
    return max(_LINE, -(-points // _ACROSS) * _BOX + 6) if points <= _MOST_BOXES else _LINE


def _title(svg: Svg, title: str) -> None:
    svg.text(10, 18, title, font_weight="bold", font_size=13, **squeezed(title, 14, _WIDTH - 20))


def _points(svg: Svg, y: float, label: str, left: int, full: int) -> float:
    """A box for each point, unless there are too many to draw. It returns the y of the next line."""
    svg.text(10, y, label)
    svg.text(_WIDTH - 10, y, f"{left} of {full}", text_anchor="end")
    if full <= _MOST_BOXES:
        tick_boxes(svg, 75, y - _BOX, full, full - left, _ACROSS, _BOX)
    return y + _height(full)


def fighter_sheet(fighter: Fighter) -> Svg:
    """Armor by location, each mount, and the critical hits so far."""
    frame = fighter.frame
    height = 72 + sum(map(_height, frame.armor)) + _LINE * (len(frame.mounts) + 2)
    svg = Svg(_WIDTH, height, f"Record sheet of {fighter.name}")
    title = fighter.name if fighter.name == frame.name else f"{fighter.name}, {frame.name}"
    _title(svg, f"{title} ({fighter.fate})" if fighter.fate else title)
    thrust = f"Thrust {fighter.safe_thrust}/{fighter.max_thrust}"
    svg.text(10, 34, f"{thrust} · heat sinks {frame.heat_sinks} · fuel {fighter.fuel} · Gunnery {fighter.gunnery}")
    y = 54.0
    for location, left, full in zip(LOCATIONS, fighter.armor, frame.armor, strict=True):
        y = _points(svg, y, location, left, full)
    y += 4
    for x, heading in ((10, "Mount"), (150, "Heat"), (195, "Short/medium/long/extreme")):
        svg.text(x, y, heading, font_weight="bold")
    for mount in frame.mounts:
        y += _LINE
        look = {"text_decoration": "line-through", "fill": RED} if mount.name in fighter.lost_mounts else {}
        name = f"{mount.name} (energy)" if mount.is_energy else mount.name
        for x, text in ((10, name), (150, mount.heat), (195, " / ".join(map(str, mount.damage)))):
            svg.text(x, y, text, **look)
    landing = f" · Landing Rolls +{fighter.landing_modifier}" if fighter.landing_modifier else ""
    svg.text(10, y + _LINE + 4, f"Bombs: {_counted(fighter.bombs)}")
    svg.text(10, y + 2 * _LINE + 4, f"Critical hits: {_counted(fighter.criticals)}{landing}")
    return svg


def ground_sheet(unit: GroundUnit) -> Svg:
    svg = Svg(_WIDTH, 66 + _height(unit.strength), f"Record sheet of {unit.name}")
    _title(svg, f"{unit.name}{' ★' * unit.is_objective}")
    svg.text(10, 34, f"Hex {unit.hex} · cover {unit.cover:+} · Gunnery {unit.gunnery}")
    y = _points(svg, 54, "strength", max(0, unit.strength - unit.damage), unit.strength)
    svg.text(10, y + 2, f"Weapons: {weapons_of(unit)}")
    return svg
