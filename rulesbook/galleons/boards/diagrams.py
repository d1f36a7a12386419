"""What the map cannot show from above: heights from the side, and how two ships lie within one hex."""

from collections.abc import Iterator

from rulesbook.galleons.altitudes import ALTITUDES
from rulesbook.galleons.battle.aspects import aspects_at, relative_bearing
from rulesbook.galleons.battle.gunnery import aim, can_fire
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.boards.picture import FIRE, SAFE, piece_of
from rulesbook.galleons.weapons import HALE
from rulesbook.tabletop import PLAIN, SAND, Pane, Patch, Piece, Point, Shape, Text, towards
from rulesbook.tabletop.colours import side_colours

RULING = "light-dark(#d5d1c4,#2c3548)"
_BANDS = {"close range": SAFE, "long range": "light-dark(#d79a1e,#e0b04a)", "in reach": SAFE}
LEVEL = 0.85  # the height of one, where a hex is 1 wide
_BERTH = 0.3  # from the middle of the hex


def _pieces(view: Battle) -> dict[str, Piece]:
    return {name: piece_of(view, unit, side_colours(view.sides)) for name, unit in view.units.items()}


def _band(weapon: str, hexes: int, rise: int) -> str:
    if not (weapon and can_fire(weapon, hexes, rise)):
        return ""
    return "in reach" if weapon == HALE else f"{aim(weapon, hexes, rise).band} range"


def square(x: float, y: float) -> list[list[Point]]:
    return [[(x + across / 2, (y + up / 2) * LEVEL) for across, up in ((-1, -1), (1, -1), (1, 1), (-1, 1))]]


def scales(width: int, lowest: int = 1) -> Iterator[Shape]:
    for level, altitude in enumerate(ALTITUDES[lowest:], lowest):
        yield Text((-0.6, level * LEVEL), altitude, anchor="end", shift=(0, 4))
    for hexes in range(width + 1):
        yield Text((hexes, (lowest - 0.5) * LEVEL), str(hexes), shift=(0, 21))
    yield Text((-0.6, (lowest - 0.5) * LEVEL), "Hexes off", anchor="end", shift=(0, 21))


def from_the_side(view: Battle, name: str, weapon: str = "") -> Pane:
    """Every ship by her altitude and her distance from one of them, over the sky that her `weapon` covers."""
    own, pieces = view.units[name], _pieces(view)
    places = {other: (own.hex.distance(unit.hex), unit.altitude * LEVEL) for other, unit in view.units.items()}
    width = max(4, *(hexes for hexes, _ in places.values()))
    bands = {
        (hexes, level): _band(weapon, hexes, level - own.altitude)
        for hexes in range(width + 1)
        for level in range(1, len(ALTITUDES))
    }
    sky = [Patch(square(*place), _BANDS.get(band, "none"), 0.3, RULING) for place, band in bands.items()]
    return Pane(
        "side",
        (-1.7, -0.4, width + 0.4, 5.4 * LEVEL),
        PLAIN,
        (*sky, *scales(width)),
        pieces=[it._replace(at=places[key], heading=90, badge="", health=None, lift=0) for key, it in pieces.items()],
        piece_size=0.33,
        legend=[(colour, band) for band, colour in _BANDS.items() if band in bands.values()],
    )


def _lying(ship: Ship, other: Ship) -> str:
    return f"{other.name} is in the {aspects_at(relative_bearing(ship, other))[0]} aspect of {ship.name}"


def in_one_hex(view: Battle, name: str, other_name: str) -> Pane:
    """A hex, much enlarged, with two ships in the berths that they have taken."""
    ship, other, pieces = view.units[name], view.units[other_name], _pieces(view)
    way = 60 * ship.facing + relative_bearing(ship, other)
    outline = Patch([[towards((0, 0), corner, 0.75) for corner in range(30, 390, 60)]], edge=FIRE, width=1.5)
    pairs = enumerate(((ship, other), (other, ship)))
    return Pane(
        "hex",
        (-0.8, -0.95, 0.8, 0.65),
        SAND,
        (outline, *(Text((0, -0.65), _lying(*pair), shift=(0, 16 + 14 * line)) for line, pair in pairs)),
        pieces=[
            pieces[key]._replace(at=towards((0, 0), way, step), health=None, lift=0, is_fixed=True)
            for key, step in ((name, -_BERTH), (other_name, _BERTH))
        ],
        scales=(60, 160),
        piece_size=0.2,
    )
