"""What the diagrams are made of."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from rulesbook.core import Hex
from rulesbook.galleons.battle.opening import new_battle
from rulesbook.galleons.battle.setup import BattleOptions, position
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.battle.staging import unarmed
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.boards.picture import piece_of
from rulesbook.galleons.boards.terrain import GRID
from rulesbook.tabletop import SAND, Pane, Patch, Piece, Point, Shape, Text, box_around
from rulesbook.tabletop.colours import side_colours
from rulesbook.tabletop.hexes import borders

MIDDLE = Hex.at(13, 10)
_COLOURS = side_colours(("Blue", "Red"))
BLUE = _COLOURS["Blue"]
FAR = "light-dark(#d79a1e,#e0b04a)"


def staged(*ships: Ship) -> Battle:
    """A battle that holds these ships, of whom the first is Blue's. It has an enemy out of sight."""
    return new_battle(position(*ships, unarmed("Stranger", at=(0, 0))), BattleOptions())


def counter(ship: Ship, label: str = "") -> Piece:
    plain = piece_of(staged(unarmed("Escort", side="Blue")), ship, _COLOURS)
    return plain._replace(label=label, badge="", health=None, lift=0, is_fixed=True)


def from_above(title: str, ships: Iterable[Ship], marks: Iterable[Shape], showing: Iterable[Point]) -> Pane:
    """Bare hexes, with room at the top for the title."""
    left, bottom, right, top = box_around(showing, 0.2)
    pieces, focus = list(map(counter, ships)), (left, bottom, right, top + 0.3)
    return Pane("above", focus, SAND, (GRID,), list(marks), (), pieces, title, scales=(8, 64), piece_size=0.42)


def ring_of(radius: float) -> list[Point]:
    x, y = MIDDLE.centre
    return [(x - 0.87 * radius, y - radius), (x + 0.87 * radius, y + radius)]


def tinted(places: Iterable[Hex], colour: str, opacity: float = 0.28) -> Patch:
    return Patch(borders(places), colour, opacity, colour)


def lettered(words: Mapping[Hex, object], size: float = 11) -> Iterator[Text]:
    return (Text(place.centre, str(word), size=size, is_bold=True) for place, word in words.items())


def lines_at(at: Point, lines: Sequence[str]) -> Iterator[Text]:
    """Centred on a place, with the first in bold."""
    for number, line in enumerate(lines):
        yield Text(at, line, shift=(0, 14 * number - 7 * (len(lines) - 1)), is_bold=not number)
