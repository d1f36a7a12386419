"""What the players bring to a battle: groups, their ships, and the table."""

from dataclasses import dataclass, field
from typing import Literal

ROLES = (
    "main",
    "split",
    "main support",
    "static",
    "static support",
    "in-system reserve",
    "reserve support",
    "out-system reserve",
)
BY_ZONE = ("split", "main support")  # they roll to arrive, and come in over the edge [2.3]
BY_JUMP = ("in-system reserve", "reserve support", "out-system reserve")  # they roll, and jump in [2.2]
ACTIVITIES = ("ready", "tugged", "civilian tugged", "maintain orbit", "restocking", "civilian restocking", "repair")
TUGS = ("no", "military", "civilian")
SPACES = ("system", "dusty system", "deep space", "dust cloud")
ORBITS = ("middle", "inner", "outer")


@dataclass(frozen=True)
class Group:
    """`parent` is the main group that a split or main support belongs with. `activity` sets its readiness [3.3].

    Players who name the same `alliance` are allies.
    """

    name: str
    player: str
    role: str = "main"
    engage: int = 0
    parent: str = ""
    activity: str = "ready"
    alliance: str = ""


@dataclass(frozen=True)
class Flight:
    """How a ship enters a chase battle [3.1.1]."""

    behind: int  # mu astern of the ships that ran
    speed: int
    charge: int
    has_peaked: bool
    level: str
    waited: int  # the bonus to its first roll for readiness
    tug: str


@dataclass(frozen=True)
class Condition:
    """What a ship brings from an earlier battle. Its own hull, thrust and reach are what it has left."""

    lost_hull: int = 0
    lost_thrust: int = 0
    lost_reach: int = 0
    is_drive_damaged: bool = False
    flight: Flight | None = None


@dataclass(frozen=True)
class Ship:
    """`points` include its fighters. `reach` is its longest weapon's range, or 0 if it is unarmed.

    A tender has `bays`, and a craft that starts in one names the tender in `aboard`.
    """

    name: str
    group: str
    points: int
    hull: int
    thrust: int
    ftl: bool = True
    reach: int = 36
    bays: int = 0
    aboard: str = ""
    tug: str = "no"
    condition: Condition = field(default=Condition(), repr=False)


@dataclass(frozen=True)
class Stance:
    """How a ship stands in a battle that is taken up part-way."""

    ship: str
    at: tuple[float, float]
    course: int = 12
    speed: int = 0
    charge: int = 0
    damage: int = 0


@dataclass(frozen=True)
class BattleSetup:
    """`length` runs west to east and `width` south to north, in mu [1.0].

    With `stances`, one for each ship that is not aboard another, there is no set-up: play opens at turn 1's orders.
    """

    groups: tuple[Group, ...]
    ships: tuple[Ship, ...]
    length: int = 96
    width: int = 72
    space: str = "system"
    orbit: str = "middle"
    stances: tuple[Stance, ...] = field(default=(), repr=False)

    @property
    def alliances(self) -> dict[str, str]:
        """Each player's alliance, in the order that the players first appear."""
        named = {group.player: group.alliance for group in self.groups if group.alliance}
        return {group.player: named.get(group.player, group.player) for group in self.groups}


@dataclass(frozen=True)
class BattleOptions:
    square: Literal[24, 48] = 24  # the side of a terrain square [1.1]
    overcharge_helps: bool = False  # subtract the overcharge from the jump roll [3.1.2]
    turn_limit: int = 50  # the battle is scored as it stands after this turn
    # Switches: each plays the other reading of a ruling in the register.
    six_always_arrives: bool = False
    readiness_must_beat: bool = False

    def __post_init__(self) -> None:
        if not 1 <= self.turn_limit <= 1000:
            raise ValueError("turn_limit must be from 1 to 1000")
