"""The morning after the revolt, ten times over: 540 ships, which is far more than the counter sheet has."""

from itertools import count

from rulesbook.battlefleet.sides import ARES, MARTIANS
from rulesbook.battlefleet.strategic.opening import USUAL_POSTS
from rulesbook.battlefleet.strategic.setup import Situation, WarSetup
from rulesbook.battlefleet.strategic.units import COUNTERS, unit
from rulesbook.battlefleet.tactical.ships import counter

# Catapults, miners, transports and Bases.
FLEETS = {
    (ARES, "Earth"): (70, 30, 50, 6),
    (ARES, "Vesta"): (10, 20, 50, 1),
    (ARES, "Juno"): (10, 10, 0, 1),
    (MARTIANS, "Mars"): (60, 40, 0, 2),
    (MARTIANS, "Ceres"): (40, 60, 0, 1),
    (MARTIANS, "Pallas"): (20, 30, 0, 1),
    (MARTIANS, "Jupiter"): (30, 10, 0, 1),
}


def setup() -> WarSetup:
    taken = {kind: count() for kind in COUNTERS}
    units = tuple(
        unit(counter(kind, next(taken[kind])), side, world)
        for (side, world), counts in FLEETS.items()
        for kind, number in zip(COUNTERS, counts, strict=True)
        for _ in range(number)
    )
    martian_worlds = tuple(world for side, world in FLEETS if side == MARTIANS)
    agents = tuple(USUAL_POSTS.items())
    return WarSetup(situation=Situation(units, martian_worlds, agents, 2, "allocation", (55, 77), (4, 0)))
