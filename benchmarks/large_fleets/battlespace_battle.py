"""The WarShip Action, ten times over: seventy units."""

from dataclasses import replace

from rulesbook.battlespace.scenarios.setup import Setup
from rulesbook.battlespace.scenarios.shipped import SCENARIOS


def setup() -> Setup:
    usual = SCENARIOS["warship-action"]
    forces = [
        replace(
            force,
            units=tuple(
                replace(
                    unit, name=f"{unit.name} {n + 1}", column=unit.column + 3 * (n % 2), row=unit.row + 3 * (n // 2)
                )
                for n in range(10)
                for unit in force.units
            ),
        )
        for force in usual.forces
    ]
    return replace(usual, forces=tuple(forces), columns=usual.columns + 4, rows=usual.rows + 14)
