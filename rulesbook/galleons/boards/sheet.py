"""A ship's record sheet, drawn from her design and marked with her damage."""

from collections import Counter

from rulesbook.core.figures import STAND_INS
from rulesbook.galleons.altitudes import INITIALS
from rulesbook.galleons.battle.crew import MANOEUVRE, MARINES, headcount
from rulesbook.galleons.battle.ships import Gun, Ship
from rulesbook.galleons.weapons import STORES, cell
from rulesbook.galleons.yard.classes import class_cells
from rulesbook.galleons.yard.design import Mount
from rulesbook.tabletop.colours import GREY, RED
from rulesbook.tabletop.svg import Svg, squeezed, tick_boxes

WIDTH, BOX, LINE = 400, 10, 13
_KEEL, _BOW_Y = 62, 62
_ARROWS = {"bow": (0, -1), "starboard": (1, 0), "stern": (0, 1), "port": (-1, 0)}
_BRIDGE = ("captain", "officers", "helmsman", "trimsman", "signalman")
_DECK = ("petty officers", "deckhands", "marine officers", MARINES)


def condition(unit: Ship) -> list[str]:
    """Everything that is the matter with her, or that she is doing, in a few words each."""
    notes = {
        unit.fate: unit.fate,
        "surrendered": unit.struck,
        f"prize of {unit.side}": unit.taken,
        f"fire {unit.fire}": unit.fire,
        "stunned": unit.stunned,
        "bridge hit": unit.bridge_hit or unit.shaken,
        f"rudder jammed ({unit.rudder})": unit.rudder,
        f"lifters jammed ({unit.lifters})": unit.lifters,
        "boiler burst": unit.blown,
        f"boiler −{unit.boiler}": unit.boiler,
        f"screw or mast −{unit.screws}": unit.screws,
        "jury rig": unit.jury_rig,
        f"means to {unit.intent}": unit.intent,
        f"grappled to {', '.join(unit.lashed)}": unit.lashed,
        f"towing {unit.tow}": unit.tow,
        f"boarding party of {headcount(unit.party)}": unit.party,
        f"{headcount(unit.boarders.men) if unit.boarders else 0} boarders on deck": unit.boarders,
        "mines raised": unit.mines_up,
        "drogues lowered": unit.drogues_down,
    }
    return [text for text, holds in notes.items() if holds]


def _station(mount: Mount) -> tuple[int, str]:
    """Which side of the keel a mount is drawn, and which part of the deck."""
    words = mount.position.split()
    side = ("starboard" in words) - ("port" in words and "portable" not in words)
    return side, "fore" if words[0] in ("forward", "bow") else "aft" if words[0] == "stern" else "waist"


def _deck_plan(svg: Svg, unit: Ship, length: float) -> None:
    top, end = _BOW_Y, _BOW_Y + length
    outline = [(0, top - 6), (26, top + 14), (44, top + 44), (44, end - 24), (28, end)]
    svg.polygon([(_KEEL + x, y) for x, y in outline + [(-x, y) for x, y in outline[:0:-1]]], "#f3ead7", stroke="#222")
    if unit.design.ram:
        svg.polygon([(_KEEL, top - 18), (_KEEL + 5, top - 3), (_KEEL - 5, top - 3)], "#222")
    used = Counter[tuple[int, str]]()
    for number, (mount, gun) in enumerate(zip(unit.design.mounts, unit.guns.values(), strict=False), 1):
        side, part = place = _station(mount)
        along = {"fore": top + 24, "waist": top + 56, "aft": end - 16}[part] + 26 * used[place] * (
            -1 if part == "aft" else 1
        )
        x = _KEEL + side * (30 if part == "waist" else 14)
        used[place] += 1
        for dx, dy in map(_ARROWS.__getitem__, gun.arcs):
            svg.line([(x + 6 * dx, along + 6 * dy), (x + 12 * dx, along + 12 * dy)], stroke_width=1.5)
        fill, edge = "#f5cdb0" if gun.is_lost else "#fff", 2.5 if gun.armour else 0.8
        svg.add("rect", x=x - 6, y=along - 6, width=12, height=12, fill=fill, stroke="#222", stroke_width=edge)
        svg.text(x, along + 3, "×" if gun.is_lost else number, text_anchor="middle", font_size=9)


def _gun_line(svg: Svg, y: float, number: int, gun: Gun, men: int, turn: int) -> None:
    pen, dv, rof, close, long = (cell(gun.weapon, name).value for name in ("Pen", "DV", "ROF", "Close", "Long"))
    armour = f"armour {gun.armour}" if gun.armour > 0 else ""
    note = gun.state or (f"turn {gun.ready}" if gun.ready > turn > 0 else armour)
    ink = {"fill": RED, "text_decoration": "line-through"} if gun.is_lost else {}
    svg.text(120, y, f"{number} {gun.weapon} {gun.angle}", font_size=10, **ink)
    for x, value in zip((232, 250, 269, 294), (pen, dv, rof, f"{close}/{long}"), strict=True):
        svg.text(x, y, value, font_size=10, text_anchor="middle")
    for i in range(gun.crew):
        svg.add("circle", cx=314 + 8 * i, cy=y - 3, r=3, stroke="#222", fill="#fff" if i < men else RED)
    svg.text(WIDTH - 5, y, note, font_size=9, text_anchor="end", fill=RED if gun.state else GREY)


def _tally(svg: Svg, x: float, y: float, label: str, full: int, left: int, across: int) -> float:
    svg.text(x, y + 9, label, font_size=10)
    return tick_boxes(svg, x + 78, y, max(full, left), max(0, full - left), across, BOX) + 3


def _boxes(svg: Svg, unit: Ship, top: float) -> float:
    """The hull and the manoeuvring crew on the left, the other men and the stores on the right."""
    y = top
    for height, left in zip(range(unit.top, 0, -1), unit.hull_rows.values(), strict=True):
        y = _tally(svg, 8, y, f"Hull at {INITIALS[height]}", unit.size, left, 10)
    missing, y = sum(unit.rows) - unit.crew.get(MANOEUVRE, 0), y + 5
    label = {"steam": "Engineers", "galley": "Turncranks", "kite": "Topmen"}[unit.design.drive]
    for i, row in enumerate((sum(unit.rows),) if unit.design.drive == "steam" else unit.rows):
        y = _tally(svg, 8, y, "" if i else label, row, row - max(0, min(row, missing)), 10)
        missing -= row
    right = top
    for station in (*_BRIDGE, *_DECK):
        if full := max(unit.complement.get(station, 0), unit.crew.get(station, 0)):
            right = _tally(svg, 205, right, station.capitalize(), full, unit.crew.get(station, 0), 10)
    for store, name in STORES.items():
        if full := max(getattr(unit.design, store), unit.stores.get(store, 0)):
            right = _tally(svg, 205, right, name, full, unit.stores.get(store, 0), 10)
    return max(y, right)


def draw_sheet(svg: Svg, unit: Ship, turn: int) -> float:
    design = unit.design
    svg.text(8, 18, unit.name, font_size=14, font_weight="bold", **squeezed(unit.name, 16, 245))
    speed = (
        "by the wind"
        if design.drive == "kite"
        else f"{unit.speed}" + (f" of {unit.rated}" if unit.speed < unit.rated else "")
    )
    svg.text(8, 33, f"Hull size {unit.size} ({design.material}), armour {design.armour}, {design.drive}, speed {speed}")
    crew = "High Martians" if unit.high_martian else f"{unit.quality} crew"
    svg.text(WIDTH - 6, 18, ", ".join(filter(None, (crew, unit.arms.lower()))), text_anchor="end", font_size=10)
    waist = max(Counter(_station(mount) for mount in design.mounts).values(), default=1)
    length = max(LINE * len(design.mounts), 80 + 26 * waist)
    _deck_plan(svg, unit, length)
    for x, heading in zip((232, 250, 269, 294, 324), ("Pen", "DV", "ROF", "Range", "Crew"), strict=True):
        svg.text(x, 56, heading, font_size=9, text_anchor="middle", fill=GREY)
    for number, (label, gun) in enumerate(list(unit.guns.items())[: len(design.mounts)], 1):
        _gun_line(svg, 56 + LINE * number, number, gun, unit.crew.get(label, 0), turn)
    y = _boxes(svg, unit, _BOW_Y + length + 12)
    notes = condition(unit)
    for first in range(0, len(notes), 2):
        svg.text(8, y := y + LINE, "; ".join(notes[first : first + 2]), fill=RED, font_weight="bold")
    sources = {cell.source for cell in class_cells(design)}
    if "variant" in sources:
        svg.text(8, y := y + LINE, "A variant: house rules have changed this class.", font_size=9, fill=GREY)
    elif sources.intersection(STAND_INS):
        svg.text(8, y := y + LINE, "A house design: the printed sheet for this class is lost.", font_size=9, fill=GREY)
    return y + 8


def ship_sheet(unit: Ship, turn: int = 0) -> Svg:
    """With a `turn`, a gun that is reloading shows when it will be ready."""
    height = draw_sheet(Svg(WIDTH, 0, ""), unit, turn)  # a first pass finds how tall it is
    svg = Svg(WIDTH, height, f"Record sheet of {unit.name}")
    draw_sheet(svg, unit, turn)
    return svg
