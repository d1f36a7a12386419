"""The captain on the map of Mars: where he is, where he has been, and the way that he means to go."""

from collections.abc import Sequence
from math import atan2, degrees

from rulesbook.core import Hex
from rulesbook.galleons.boards import campaign_chart as chart
from rulesbook.galleons.boards.campaign_voyages import about
from rulesbook.galleons.boards.silhouettes import PARTY, silhouette
from rulesbook.galleons.campaign.atlas import atlas
from rulesbook.galleons.campaign.state import Campaign
from rulesbook.tabletop import Bead, Line, Pane, Piece, Shape
from rulesbook.tabletop.hexes import hex_spot

OWN, MARS = "Your ship", "mars"  # the keys of the captain's piece, and of the map's pane
_ROWS_IN_SIGHT = 6  # to the north of him, and to the south
_EAST = 90


def _captain(view: Campaign, way: Sequence[Hex], colour: str) -> Piece:
    """At the end of a `way`, and heading along it."""
    own, at, told = view.ship, way[-1].centre, about(way[-1])
    if own is None:
        return Piece(OWN, at, PARTY, colour, told=told)
    heading = round(degrees(atan2(at[0] - way[-2].centre[0], at[1] - way[-2].centre[1]))) if way[1:] else _EAST
    health = 1 - own.hull_hits / (own.top * own.size) if own.hull_hits else None
    badge = f"+{len(view.prizes)}" if view.prizes else ""
    return Piece(OWN, at, silhouette(own), colour, heading, badge=badge, health=health, lift=4, told=told)


def mars(view: Campaign, marked: Sequence[Hex], colour: str) -> Pane:
    (left, _, right, _), (_, y) = chart.BOUNDS, view.hex.centre
    layer, wake = "standing" if view.trek else "terrain", (*view.track, view.hex)
    return Pane(
        MARS,
        (left + 1, y - _ROWS_IN_SIGHT, right - 1, y + _ROWS_IN_SIGHT),
        chart.PAPER,
        chart.scenery(layer),
        [Line([place.centre for place in wake], colour, 2, 0.55), *chart.lettering()],
        [hex_spot(place, colour, about(place)) for place in marked],
        [_captain(view, wake, colour)],
        f"Mars ({atlas().cell.source} map)",
        scales=(32, 52),
        bounds=chart.BOUNDS,
        piece_size=0.5,
        compass=(_EAST, "Wind"),
        legend=chart.legend(layer),
    )


def route(view: Campaign, nights: Sequence[Hex], colour: str) -> list[Shape]:
    """With a number for each night on the way."""
    way = (view.hex, *nights)
    return [
        Line([place.centre for place in way], colour, 2.5, is_dashed=True),
        *(Bead(place.centre, str(day), colour) for day, place in enumerate(nights[:-1], 1)),
        _captain(view, way, colour),
    ]
