"""Forty fighters, half of them raiding thirty ground units."""

from rulesbook.battlespace import aerobattle as aero
from rulesbook.battlespace.aerobattle.setup import AeroSetup
from rulesbook.core import Hex

_BOMBS = ["HE"] * 6 + ["cluster"] * 2


def setup() -> AeroSetup:
    raiders = [
        aero.sortie(("Stuka", "Corsair")[n % 2], (1 + n % 4, 4 + n // 2), "north-east", name=f"Gold {n}", bombs=_BOMBS)
        for n in range(20)
    ]
    guards = [aero.sortie("Shilone", (27 + n % 4, 4 + n // 2), "south-west", name=f"Red {n}") for n in range(20)]
    depots = [
        aero.ground_unit(f"Depot {n}", (2 + n % 6 * 2, 3 + n // 6 * 4), 90, is_immobile=True, is_objective=True)
        for n in range(20)
    ]
    guns = [aero.ground_unit(f"Gun {n}", (3 + n % 5 * 2, 5 + n // 5 * 8), 80, [(5, 18)] * 4) for n in range(10)]
    forces = {"Davion": raiders, "Kurita": [*guards, *depots, *guns]}
    return aero.air_battle(forces, aero.Mapboard(Hex.at(15, 9)), size=(32, 20))
