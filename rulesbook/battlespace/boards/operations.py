"""Pictures for campaign operations, which have no map. None is to scale."""

from collections.abc import Iterator

from rulesbook.battlespace.boards.silhouettes import SILHOUETTES
from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.operations.detection import PULSE_AU
from rulesbook.battlespace.operations.stars import proximity
from rulesbook.core.reckoning import figure_text
from rulesbook.tabletop import Boxes, Card, Disc, Fact, Line, Pane, Piece, Point, Shape, Text
from rulesbook.tabletop.colours import GREEN, ORANGE, SKY, YELLOW


def _ship(kind: str, at: Point, heading: float, label: str, colour: str = SKY) -> Piece:
    return Piece(label, at, SILHOUETTES[kind], colour, heading, label)


def jump_points(star: str) -> Pane:
    """A star from the side, with the sphere inside which no drive will work [Jump Point]."""
    marks: list[Shape] = [
        Disc((0, 0), 3, ORANGE, 0.12, ORANGE, is_dashed=True),
        Line([(-4.4, 0), (4.4, 0)], width=1, opacity=0.35),
        Line([(0, 0.4), (0, 2.5)], width=1.5, has_arrow=True),
        Disc((0, 0), 0.3, YELLOW),
        Disc((1.6, 0), 0.13, GREEN),
        Text((0, 1.3), f"{proximity(star):g} billion km", anchor="start", shift=(6, 0)),
        Text((0, 0), f"{star} star", shift=(0, 20)),
        Text((1.6, 0), "planet", shift=(0, 20)),
        Text((0, -1.7), "no jumps in here", ORANGE),
    ]
    ships = [_ship("jumpship", (0, 3), 0, "zenith"), _ship("jumpship", (0, -3), 180, "nadir")]
    return Pane("star", (-4, -3.4, 4, 3.4), marks=marks, pieces=ships)


def pulse(au: int) -> Pane:
    """An arrival's pulse, with a ring for each AU that it crosses [Advanced Detection]."""
    step = 8 / max(1, min(au, PULSE_AU))
    rings = [Disc((0, 0), step * n, edge=ORANGE, is_dashed=True) for n in range(1, au + 1)]
    numbers = [Text((step * n, -1.5), f"{n} AU" if au < 8 else str(n)) for n in range(1, au + 1)]
    ships = [_ship("jumpship", (0, 0), 0, "JumpShip", ORANGE), _ship("spheroid", (step * au, 0), 270, "DropShip")]
    return Pane("pulse", (-1, -1.6, 9, 1.2), marks=[*rings, *numbers], pieces=ships)


def burn(km: float, to_ship: bool = False) -> Pane:
    """A transit to a planet, or `to_ship` [System Transit]."""
    marks: list[Shape] = [
        Line([(0, -0.9), (4.9, -0.9)], SKY, has_arrow=True),
        Line([(5.1, -0.9), (10, -0.9)], ORANGE, has_arrow=True),
        Line([(5, -1.2), (5, 1)], width=1, is_dashed=True),
        Text((2.5, -1.4), f"{figure_text(km / 2)} km"),
        Text((7.5, -1.4), f"{figure_text(km / 2)} km"),
        Text((5, 1.3), "turns over at the midpoint"),
    ]
    ships = [_ship("spheroid", (2.5, 0.3), 90, "speeding up"), _ship("spheroid", (7.5, 0.3), 270, "braking")]
    if to_ship:
        ships.append(_ship("aerodyne", (10, 0.3), 0, "to be met", GREEN))
    else:
        marks += [Disc((10, 0.3), 0.35, GREEN), Text((10, 1), "planet")]
    return Pane("burn", (0, -1.4, 10.4, 1.4), marks=marks, pieces=ships)


def _system_rows(craft: Craft, systems: tuple[str, ...]) -> Iterator[Boxes | Fact]:
    shown = dict.fromkeys((*systems, *(hit.system for hit in craft.hits)))
    for system in shown:
        yield Boxes(system[0].upper() + system[1:], craft.boxes(system), craft.damage(system))
    if not shown:
        yield Fact("Damage", "none")


def systems_card(craft: Craft, *systems: str) -> Card:
    """The boxes of these critical systems, and of every other that is damaged."""
    return Card(craft.name, note=craft.fate or craft.design.kind, rows=list(_system_rows(craft, systems)))
