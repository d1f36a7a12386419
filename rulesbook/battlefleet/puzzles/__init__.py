"""What the puzzles in `data/puzzles/` are written with: their positions, and the goals that they may set."""

from typing import Any

from rulesbook.battlefleet.puzzles.battle import battle_position
from rulesbook.battlefleet.puzzles.fighting import (
    Cripple,
    FillGroup,
    FireTogether,
    Group,
    Intercept,
    Score,
    SendHome,
    Shoot,
    Silence,
    StrikeAll,
    Threaten,
    Win,
    Withstand,
)
from rulesbook.battlefleet.puzzles.flying import Close, Cover, Dodge, FormUp, GetClear, KeepOut, Match, Reach


def position(**fields: Any) -> object:
    return battle_position(**fields)
