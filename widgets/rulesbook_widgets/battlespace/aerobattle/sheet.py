"""A fighter's AeroBattle record sheet."""

from collections import Counter

from rulesbook.battlespace.aerobattle.fighter import LOCATIONS, Fighter
from rulesbook.tabletop.colours import BLUE, RED
from rulesbook.tabletop.svg import Svg

_LINE, _BAR = 16, 150


def _counted(names: tuple[str, ...]) -> str:
    return ", ".join(f"{count} {name}" for name, count in Counter(names).items()) or "none"


def fighter_sheet(fighter: Fighter) -> Svg:
    """Armor by location, each mount, and the critical hits so far."""
    frame = fighter.frame
    svg = Svg(395, 78 + _LINE * (len(LOCATIONS) + len(frame.mounts) + 2), f"Record sheet of {fighter.name}")
    title = fighter.name if fighter.name == frame.name else f"{fighter.name}, {frame.name}"
    svg.text(10, 18, f"{title} ({fighter.fate})" if fighter.fate else title, font_weight="bold", font_size=13)
    thrust = f"Thrust {fighter.safe_thrust}/{fighter.max_thrust}"
    svg.text(10, 34, f"{thrust} · heat sinks {frame.heat_sinks} · fuel {fighter.fuel} · Gunnery {fighter.gunnery}")
    y, scale = 52, _BAR / max(frame.armor)
    for location, left, full in zip(LOCATIONS, fighter.armor, frame.armor, strict=True):
        svg.text(10, y, location)
        svg.add("rect", x=85, y=y - 9, width=full * scale, height=10, fill="none", stroke="#888")
        svg.add("rect", x=85, y=y - 9, width=left * scale, height=10, fill=BLUE if 3 * left > full else RED)
        svg.text(92 + _BAR, y, f"{left} of {full}")
        y += _LINE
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
