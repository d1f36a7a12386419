"""What the puzzles in `data/puzzles/` are written with: their positions, and the goals that they may set."""

from rulesbook.battlespace.puzzles.battle import (
    Altitude,
    Dogfight,
    DropFrom,
    Match,
    MoveAfter,
    NoHangingBack,
    NoMishap,
    NoOverthrust,
    Reach,
    Velocity,
    position,
)
from rulesbook.battlespace.puzzles.battle_fire import (
    BeHardToHit,
    BringToBear,
    Declare,
    DeclareAtSail,
    HitOn,
    KeepBound,
    KeepClear,
    Promise,
    Shield,
    Strike,
)
