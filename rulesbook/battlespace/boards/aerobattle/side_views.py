"""An AeroBattle from the side, for the rules that turn on height."""

from collections.abc import Sequence

from rulesbook.battlespace.aerobattle.flight import ALTITUDES, altitude_name
from rulesbook.battlespace.aerobattle.gunnery import minimum_range
from rulesbook.battlespace.aerobattle.mapboard import WOODS_LEVELS
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.battlespace.boards.aerobattle.picture import Picture
from rulesbook.battlespace.boards.aerobattle.scenery import HAZE, TARGET_HEX
from rulesbook.core import Hex
from rulesbook.tabletop import Disc, Line, Pane, Patch, Shape, Text
from rulesbook.tabletop.colours import GREEN, RED, side_colours

_LEVEL = 0.5  # of a hex's width


def _block(x: float, bottom: float, top: float, fill: str, opacity: float = 1, edge: str = "none") -> Patch:
    return Patch([[(x - 0.5, bottom), (x + 0.5, bottom), (x + 0.5, top), (x - 0.5, top)]], fill, opacity, edge)


def blind_spot(sky: Sky, name: str, farthest: int = 5) -> Pane:
    """The fighters by their range from one, and where that one cannot shoot [Air-to-Air Combat]."""
    picture, own, marks = Picture(sky, side_colours(sky.sides)), sky.fighters[name], list[Shape]()
    for level in ALTITUDES:
        marks.append(Text((-0.7, level), altitude_name(level), anchor="end"))
        for hexes in range(farthest + 1):
            is_blind = hexes < minimum_range(abs(level - own.altitude))
            marks.append(_block(hexes, level - 0.5, level + 0.5, RED, 0.3 * is_blind, "#8886"))
    marks += [Text((hexes, 0.2), str(hexes)) for hexes in range(farthest + 1)]
    marks.append(Text((-0.7, 0.2), "hexes away", anchor="end"))
    pieces = [
        picture.fighter(it)._replace(at=(own.hex.distance(it.hex), it.altitude), heading=90, lift=0, health=None)
        for it in sky.flying
    ]
    pieces = [piece._replace(badge="", label="") for piece in pieces]
    return Pane("side", (-1.6, 0.6, farthest, 6), HAZE, marks=marks, pieces=pieces, piece_size=0.4)


def skimming(sky: Sky, name: str, hexes: Sequence[Hex], with_dead_zone: bool = False) -> Pane:
    """A run of the mapboard's hexes, and the elevation level at which a fighter at NOE crosses each."""
    board, fighter, marks = sky.board, sky.fighters[name], list[Shape]()
    assert board
    path = [(x, _LEVEL * board.skimmed_at(place)) for x, place in enumerate(hexes)]
    for x, place in enumerate(hexes):
        top = _LEVEL * board.elevation(place)
        marks += [_block(x, -0.25, top, TARGET_HEX, edge="#0004"), Text((x, -0.55), str(place), size=9)]
        if place in board.woods:
            radius = _LEVEL * WOODS_LEVELS * 0.36
            crown = x, top + _LEVEL * WOODS_LEVELS - radius
            marks += [Line([(x, top), crown], TARGET_HEX, 4), Disc(crown, radius, GREEN)]
        if top:
            marks.append(Text((x, top / 2 - 0.1), str(board.elevation(place)), is_bold=True))
        if with_dead_zone and board.is_sheltered(place, fighter.facing):
            marks.append(_block(x, top, top + 2 * _LEVEL, RED, 0.3))
    picture = Picture(sky, side_colours(sky.sides))
    pieces = [picture.fighter(fighter)._replace(at=path[0], heading=90, badge="", lift=0, health=None)]
    if with_dead_zone:
        counters = {piece.key: piece for piece in picture.ground(()).pieces}
        for unit in (it for it in sky.standing if it.hex in hexes):
            at = hexes.index(unit.hex), _LEVEL * board.elevation(unit.hex) + 0.35
            pieces.append(counters[unit.name]._replace(at=at, health=None))
    else:
        marks += [Text(path[x], str(board.skimmed_at(hexes[x])), shift=(0, -10)) for x in range(1, len(hexes))]
    marks.append(Line(path, picture.colours[fighter.side], is_dashed=True, has_arrow=True))
    focus = -0.3, -0.3, len(hexes) - 0.7, max(y for _, y in path)
    return Pane("side", focus, HAZE, marks=marks, pieces=[it._replace(label="") for it in pieces], piece_size=0.36)
