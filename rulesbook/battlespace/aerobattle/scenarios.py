"""Our AeroBattle scenarios. The rulebook prints none."""

from rulesbook.battlespace.aerobattle.mapboard import Mapboard
from rulesbook.battlespace.aerobattle.setup import air_battle, ground_unit, sortie
from rulesbook.core import Hex

_RIDGE = {3: [(4, 6), (4, 7)], 2: [(4, 5), (4, 8), (5, 6), (12, 13)], 1: [(5, 7), (3, 7), (13, 13), (12, 14)]}
_HILLS = tuple((Hex.at(*place), level) for level, places in _RIDGE.items() for place in places)
_WOODS = tuple(Hex.at(*place) for place in ((10, 4), (11, 4), (11, 5), (6, 12), (6, 13), (7, 13)))

SCENARIOS = {
    "aero-dogfight": air_battle(
        {
            "Davion": [
                sortie("Corsair", (4, 9), "north-east", "medium", "Gold 1", gunnery=3),
                sortie("Corsair", (3, 11), "north-east", "medium", "Gold 2"),
            ],
            "Kurita": [
                sortie("Shilone", (27, 4), "south-west", "medium", "Red 1", gunnery=3),
                sortie("Shilone", (28, 2), "south-west", "medium", "Red 2"),
            ],
        },
        title="Dogfight (our scenario)",
    ),
    "aero-ground-attack": air_battle(
        {
            "Davion": [
                sortie("Stuka", (1, 11), "north-east", "medium", "Hammer", bombs=["HE"] * 8 + ["cluster"] * 2),
                sortie("Corsair", (1, 7), "south-east", "medium", "Anvil", bombs=["HE"] * 4 + ["TAG"]),
            ],
            "Kurita": [
                sortie("Shilone", (19, 1), "south-west", "high", "Red 1"),
                ground_unit("Depot", (8, 8), 90, is_immobile=True, is_objective=True),
                ground_unit("Radar", (5, 8), 40, is_immobile=True, is_objective=True),
                ground_unit("Convoy", (10, 11), 35, cover=1, is_objective=True),
                ground_unit("Truck 1", (9, 11), 10, is_objective=True),
                ground_unit("Truck 2", (8, 12), 10, is_objective=True),
                ground_unit("Rifleman", (9, 7), 120, [(8, 15), (8, 15), (5, 18), (5, 18)]),
                ground_unit("Flak tank", (7, 11), 80, [(5, 18)] * 4, cover=1),
            ],
        },
        Mapboard(Hex.at(11, 7), _HILLS, _WOODS),
        title="Ground Attack (our scenario)",
        size=(20, 15),
        turn_limit=14,
    ),
    "aero-space-dogfight": air_battle(
        {
            "Davion": [
                sortie("Corsair", (2, 11), "north-east", name="Gold 1", velocity=3, gunnery=3),
                sortie("Corsair", (1, 13), "north-east", name="Gold 2", velocity=3),
            ],
            "Kurita": [
                sortie("Shilone", (29, 4), "south-west", name="Red 1", velocity=3, gunnery=3),
                sortie("Shilone", (30, 2), "south-west", name="Red 2", velocity=3),
            ],
        },
        title="Dogfight in Space (our scenario)",
        size=(32, 16),
        in_space=True,
    ),
}
