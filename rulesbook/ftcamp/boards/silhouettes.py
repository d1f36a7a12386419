"""The models. Rival alliances build in two styles, so that they differ by shape as well as by colour."""

from rulesbook.ftcamp.forces import Ship
from rulesbook.tabletop import Silhouette

# An escort, a cruiser and a capital ship in each style.
_WEDGES = (
    Silhouette("M0-10 3 1 6 7 2 5.5 0 8-2 5.5-6 7-3 1Z", "M0-4 1.2 0H-1.2Z"),
    Silhouette(
        "M0-10 2.5-3 3 1 6.5 4V8L3 6.5 2 9H-2L-3 6.5-6.5 8V4L-3 1-2.5-3Z",
        "M0-5 1.2-1H-1.2Z",
        "M-1.5 2h3v5h-3Z",
    ),
    Silhouette(
        "M0-10 3.5-4 4.5 0 7 2V8H4.5V9.5H-4.5V8H-7V2L-4.5 0-3.5-4Z",
        "M-1.8 2h3.6v2.2h-3.6Z",
        "M-3.5 7h2.5v2.5h-2.5ZM1 7h2.5v2.5H1Z",
        "M0-6V0M-5.5 3V6M5.5 3V6",
    ),
)
_HAMMERS = (
    Silhouette("M0-9C4-9 4.5-4 2-1V3L5 5V8H-5V5L-2 3V-1C-4.5-4-4-9 0-9Z", "M-1.5-6.5h3v2h-3Z"),
    Silhouette(
        "M0-10C4-10 6-7 6-4.5L2-3V2L5.5 3.5V9H3V7H-3V9H-5.5V3.5L-2 2V-3L-6-4.5C-6-7-4-10 0-10Z",
        "M-2-7.5h4v1.8h-4Z",
        "M-1-2h2v8h-2Z",
    ),
    Silhouette(
        "M0-10C5-10 7.5-7 7.5-3.5L3.5-2.5V1L7 2V9.5H3.5V8H-3.5V9.5H-7V2L-3.5 1V-2.5L-7.5-3.5C-7.5-7-5-10 0-10Z",
        "M-2.5-7.5h5v2h-5Z",
        "M-1.6-2h3.2v8h-3.2Z",
        "M-5.2 3.5V8M5.2 3.5V8",
    ),
)
STATION = Silhouette(
    "M-3-9H3V-6.5L6.5-3H9V3H6.5L3 6.5V9H-3V6.5L-6.5 3H-9V-3H-6.5L-3-6.5Z",
    "M-1.8 0a1.8 1.8 0 1 0 3.6 0a1.8 1.8 0 1 0-3.6 0",
    "",
    "M-4.3 0a4.3 4.3 0 1 0 8.6 0a4.3 4.3 0 1 0-8.6 0M0-8V-4.3M0 8V4.3M-8 0H-4.3M8 0H4.3",
)
TENDER = Silhouette(
    "M0-10 3-7V-4H7V6H3.5V9.5H-3.5V6H-7V-4H-3V-7Z",
    "M-1.3-7h2.6v2.5h-2.6Z",
    "M-6-2.5h3v3h-3ZM3-2.5h3v3H3ZM-6 1.8h3v3h-3ZM3 1.8h3v3H3Z",
)
TUG = Silhouette("M0-9 4.5-6V2L6.5 4V9H4V5H-4V9H-6.5V4L-4.5 2V-6Z", "M-2.5-5.5h5v2.5h-5Z", "M-2 0h4v4h-4Z")
FREIGHTER = Silhouette("M0-9 2.5-6V-4H5V6H2V9H-2V6H-5V-4H-2.5V-6Z", "", "", "M-5-.7H5M-5 2.7H5M0-4V6")
JUMP_POINT = Silhouette("M0-10 2.5-2.5 8 0 2.5 2.5 0 8-2.5 2.5-8 0-2.5-2.5Z", "M0-2.5 2.5 0 0 2.5-2.5 0Z")
INCOMING = Silhouette("M0-9 7-2V2L0-4.5-7 2V-2ZM0-2 7 5V9L0 2.5-7 9V5Z")

_CRUISER, _CAPITAL = 12, 30  # hull boxes; they matter only to the picture


def model_of(ship: Ship, style: int) -> tuple[Silhouette, float]:
    """A ship's silhouette and size."""
    rank = (ship.hull >= _CRUISER) + (ship.hull >= _CAPITAL)
    special = STATION if not ship.thrust else TENDER if ship.bays else TUG if ship.tug != "no" else None
    return special or (_WEDGES, _HAMMERS)[style % 2][rank], (0.8, 1.0, 1.2)[rank]
