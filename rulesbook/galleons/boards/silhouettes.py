"""The craft, from above."""

from rulesbook.galleons.battle.ships import BATTERY, FLIERS, SHIP, Ship
from rulesbook.tabletop import Silhouette

GUNBOAT = Silhouette(
    hull="M0-11C3-7 4-3 4 1L3.6 7.5 1.6 9.5H-1.6L-3.6 7.5-4 1C-4-3-3-7 0-11Z",
    light="M-1.8-2.2H1.8V1.6H-1.8ZM0-6.6a1.3 1.3 0 1 0 .01 0Z",
    dark="M0 2.8a1.5 1.5 0 1 0 .01 0Z",
    lines="M0-6.4V-9M-3 10.6H3M-2.6 0-5.4-.8M2.6 0 5.4-.8",
)
GALLEY = Silhouette(
    hull="M0-11.5 1-7.5C3-5 3.4-2 3.2 1L7 4V5.6L3 4.6 2 9H-2L-3 4.6-7 5.6V4L-3.2 1C-3.4-2-3-5-1-7.5Z",
    light="M-1.5 4.4H1.5V7.6H-1.5Z",
    dark="M-.7-5H.7V3H-.7Z",
    lines="M-2-3.4H2M-2.2-1.2H2.2M-2.2 1H2.2M-3.4 10.4H3.4",
)
KITE = Silhouette(
    hull="M0-11C2.4-7 3-3 3 1L2.2 9H-2.2L-3 1C-3-3-2.4-7 0-11Z"
    "M-8.5-1Q0-8.5 8.5-1 0-3.4-8.5-1ZM-7.5 5.6Q0-1.4 7.5 5.6 0 3.2-7.5 5.6Z",
    light="M-7-1.8Q0-7.4 7-1.8 0-3.8-7-1.8ZM-6 4.8Q0-.4 6 4.8 0 2.8-6 4.8Z",
    dark="M-1.3 6H1.3V8.2H-1.3Z",
)
CRUISER = Silhouette(
    hull="M0-11.5C3.4-8.5 4.4-5 4.4-2.4A2.2 2.2 0 0 1 4.4 2L4.2 7.4 2 10H-2L-4.2 7.4-4.4 2A2.2 2.2 0 0 1-4.4-2.4"
    "C-4.4-5-3.4-8.5 0-11.5Z",
    light="M-2-3.6H2V-1.2H-2ZM0-8a1.6 1.6 0 1 0 .01 0ZM0 5.6a1.4 1.4 0 1 0 .01 0Z",
    dark="M0-.6a1.2 1.2 0 1 0 .01 0ZM0 2.4a1.2 1.2 0 1 0 .01 0Z",
    lines="M0-7.6V-10M3.8-.2 6.6-1.4M-3.8-.2-6.6-1.4M-4 11H-1M1 11H4",
)
GUN = Silhouette("M-6-3H-1.3V-9H1.3V-3H6V7H-6Z", dark="M0-.6a2.6 2.6 0 1 0 .01 0Z")
WINGS = Silhouette("M0-2Q4-9 11-6L8-2 7 2 3.5 1.5 0 8-3.5 1.5-7 2-8-2-11-6Q-4-9 0-2Z", "M0-5a1.8 1.8 0 1 0 .01 0Z")
PARTY = Silhouette("M0-8a3 3 0 1 0 .01 0ZM-6 8C-6-4 6-4 6 8Z")
MINE = Silhouette(
    "M0-10 2-5.6 7-7 5.6-2 10 0 5.6 2 7 7 2 5.6 0 10-2 5.6-7 7-5.6 2-10 0-5.6-2-7-7-2-5.6Z",
    dark="M0-3a3 3 0 1 0 .01 0Z",
)
TORPEDO = Silhouette("M0-11Q2.6-8 2.2-2L1.4 6 5 10H-5L-1.4 6-2.2-2Q-2.6-8 0-11Z", dark="M-2-7H2V-4.6H-2Z")
_LARGE = 5  # the hull size of a cruiser or monitor


def silhouette(unit: Ship) -> Silhouette:
    if unit.kind == SHIP:
        steamer = CRUISER if unit.size >= _LARGE else GUNBOAT
        return {"galley": GALLEY, "kite": KITE}.get(unit.design.drive, steamer)
    return {BATTERY: GUN, FLIERS: WINGS}.get(unit.kind, PARTY)
