"""What the puzzles in `data/puzzles/` are written with: their positions, and the goals that they may set."""

from typing import Any

from rulesbook.battlefleet.puzzles.battle import Reach, battle_position


def position(**fields: Any) -> object:
    return battle_position(**fields)
