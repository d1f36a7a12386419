"""What the puzzles in `data/puzzles/` are written with: their positions, and the goals that they may set."""

from typing import Any

from rulesbook.battlespace.puzzles import aerobattle, battle
from rulesbook.battlespace.puzzles.aerobattle import FlyInto, InSights, OutOfSights, Raid, ThrustAtMost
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
from rulesbook.battlespace.puzzles.operations import ComeAboard, DockOn, JumpWith, Launched, SetDown


def position(is_aerobattle: bool = False, **fields: Any) -> object:
    return aerobattle.position(**fields) if is_aerobattle else battle.position(**fields)
