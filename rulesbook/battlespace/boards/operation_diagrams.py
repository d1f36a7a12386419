"""The operations chapters' diagrams. Each takes its figures from the rule that it shows."""

from math import log10

from rulesbook.battlespace.aerobattle.fighter import rescale
from rulesbook.battlespace.boards.aerobattle.silhouettes import of_fighter
from rulesbook.battlespace.boards.silhouettes import SILHOUETTES
from rulesbook.battlespace.craft.roster import craft, design
from rulesbook.battlespace.operations import detection, flight_deck, landing
from rulesbook.core import Hex, load_table
from rulesbook.tabletop import Disc, HexGrid, Line, Pane, Patch, Piece, Point, Shape, Text, box_around
from rulesbook.tabletop.colours import GREEN, GREY, ORANGE, SKY
from rulesbook.tabletop.diagram import Diagram
from rulesbook.tabletop.hexes import centre


def _ship(kind: str, at: Point, heading: float, colour: str = SKY, size: float = 1) -> Piece:
    return Piece((kind, at, heading), at, SILHOUETTES[kind], colour, heading, size=size)


def jump_field() -> Diagram:
    """The bands are drawn alike, though each is wider than the last."""
    table, marks = load_table("battlespace", "ops-jump-field"), list[Shape]()
    for ring, band in enumerate(table.labels["metres"][:-1], 1):
        metres = int(band.partition("-")[0])
        dice, divisor = table.number(metres, "dice"), table.number(metres, "divisor")
        marks.insert(0, Disc((0, 0), ring + 0.4, ORANGE, 0.12, ORANGE, 0.8))
        marks.append(Text((ring - 0.1, 0), f"{dice}D6" + f" ÷ {divisor}" * (divisor > 1), size=13, is_bold=True))
        marks.append(Text((ring - 0.1, 0), f"{band} m", shift=(0, 20)))
    title, ship = "Damage to each facing, rounded up", _ship("jumpship", (0, 0), 0)
    pane = Pane("field", (0, -0.4, 5.3, 0.4), marks=marks, pieces=[ship], title=title, scales=(105, 105))
    return Diagram(pane, size=(640, 170))


def detection_ranges() -> Diagram:
    """On a scale where each step is ten times as far."""
    ranges = {
        "a fighter's radar": detection.FIGHTER_RADAR_KM,
        "the pulse, for certain": detection.SURE_KM,
        "a ship's radar": detection.RADAR_KM,
        "radar overheard": detection.EMISSION_KM,
        "a drive's plume": detection.PLUME_KM,
        "the pulse, on a roll": detection.PULSE_AU * detection.AU_KM,
    }
    marks: list[Shape] = []
    for row, (name, km) in enumerate(ranges.items()):
        x, y = log10(km) - 2, -0.5 * row
        marks += [Text((-0.2, y), name, anchor="end"), Line([(0, y), (x, y)], SKY, 9)]
        marks.append(Text((x + 0.15, y), f"{km:,} km", anchor="start"))
    title = "How far each sign carries (not to scale)"
    return Diagram(Pane("ranges", (-1.5, -2.3, 8.7, 0.2), marks=marks, title=title), size=(680, 220))


def alongside() -> Diagram:
    def pane(title: str, heading: int, velocity: int) -> Pane:
        here, colour = Hex.at(3, 5), GREEN if (heading, velocity) == (0, 2) else ORANGE
        x, y = centre(here)
        marks: list[Shape] = []
        for shift, way, speed, ink in (-0.22, 0, 2, SKY), (0.22, heading, velocity, colour):
            far = centre(here.step(way, speed))
            marks.append(Line([(x + shift, y), (far[0] + shift, far[1])], ink, has_arrow=True))
        ships = [_ship("jumpship", (x - 0.22, y), 0), _ship("aerodyne", (x + 0.22, y), 60 * heading, colour)]
        focus = box_around([(x - 1, y), (x + 1.6, y + 3)])
        return Pane(
            "match", focus, scenery=(HexGrid(0, 0, 9, 9),), marks=[*marks, *ships], title=title, piece_size=0.33
        )

    panes = pane("Matched", 0, 2), pane("Not: another heading", 1, 2), pane("Not: another velocity", 0, 3)
    return Diagram(*panes, size=(230, 230))


def launching(carrier: str = "Leopard CV", fighters: int = 6) -> Diagram:
    rate, marks = flight_deck.deck_rate(craft(carrier)), list[Shape]()
    single = of_fighter(rescale(design("Corsair")))
    for turn, gone in enumerate(range(0, fighters, rate)):
        x, count = 6 * turn, min(rate, fighters - gone)
        marks.append(_ship("aerodyne", (x, 0), 90, size=1.5))
        marks += [Piece("", (x + 1.3 + 0.8 * place, 0), single, GREEN, 90, size=0.7) for place in range(count)]
        told = "the unit goes on the map" if gone + count == fighters else "no counter yet"
        marks.append(Text((x + 1.5, -1.1), f"turn {turn + 1}: {count} leave, and {told}"))
    title = f"{fighters} fighters, by the {rate // flight_deck.CRAFT_A_DOOR} doors of a {carrier}"
    return Diagram(Pane("deck", (-0.5, -0.9, 10, 0.7), marks=marks, title=title), size=(620, 150))


def runways(margin: int = 3) -> Diagram:
    braked = landing.RUNWAY - margin * landing.BRAKING_GAIN
    runs = (
        ("aerodyne", landing.RUNWAY, "an aerodyne DropShip"),
        ("aerodyne", braked, f"the same, braking with {margin} to spare"),
        ("fighter", landing.SMALL_RUNWAY, "a fighter or shuttle"),
        ("spheroid", 0, "a spheroid comes straight down"),
    )
    marks: list[Shape] = []
    for row, (kind, metres, name) in enumerate(runs):
        x, y = metres / 100, -0.8 * row
        marks.append(Patch([[(-0.4, y - 0.35), (x + 0.4, y - 0.35), (x + 0.4, y - 0.27), (-0.4, y - 0.27)]], GREY))
        marks += [Line([(0, y), (x, y)], SKY, 1.5, is_dashed=True), _ship(kind, (x, y), 90 if metres else 0)]
        marks.append(Text((x + 0.6, y), f"{metres} m: {name}" if metres else name, anchor="start"))
    pane = Pane("runs", (-0.2, -2.4, 9.6, 0.3), marks=marks, title="The flat run that each needs", piece_size=0.27)
    return Diagram(pane, size=(680, 240))
