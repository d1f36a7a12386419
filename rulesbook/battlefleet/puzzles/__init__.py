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
    Withstand,
)
from rulesbook.battlefleet.puzzles.flying import (
    Close,
    Cover,
    Dodge,
    FormUp,
    GetClear,
    KeepOut,
    Match,
    Reach,
    WinByLeaving,
)
from rulesbook.battlefleet.puzzles.war import (
    AvoidBattle,
    Column,
    Dash,
    Dishearten,
    Ferry,
    Gather,
    Haven,
    HoldToTalks,
    InOrbit,
    KeepAway,
    KeepStrength,
    KeepWord,
    Markers,
    Muster,
    OnLine,
    Posted,
    Reserve,
    RuleOut,
    StayLoyal,
    WinOver,
    war_setup,
)


def position(**fields: Any) -> object:
    """A war has `fleets`, and a battle has `ships`."""
    return war_setup(**fields) if "fleets" in fields else battle_position(**fields)
