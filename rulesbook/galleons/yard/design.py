"""A ship as ordered from the yard."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

BOW, STARBOARD, STERN, PORT = ASPECTS = ("bow", "starboard", "stern", "port")
YARDS = ("British", "Martian")
MATERIALS = ("wood", "steel")
PROPULSIONS = ("steam", "forced draught", "galley", "kite")


class Position(NamedTuple):
    """A place for a weapon. A ship has four pivots; `halves` names those that the place takes up."""

    arcs: tuple[str, ...]
    side: str = ""
    halves: tuple[str, ...] = ()


POSITIONS = {
    "forward": Position((BOW, PORT, STARBOARD), "", ("forward port", "forward starboard")),
    "forward port": Position((BOW, PORT), PORT, ("forward port",)),
    "forward starboard": Position((BOW, STARBOARD), STARBOARD, ("forward starboard",)),
    "stern tower": Position((STERN, PORT, STARBOARD), "", ("stern port", "stern starboard")),
    "stern port": Position((STERN, PORT), PORT, ("stern port",)),
    "stern starboard": Position((STERN, STARBOARD), STARBOARD, ("stern starboard",)),
    "port wing": Position((PORT, BOW, STERN), PORT, ("port wing fore", "port wing aft")),
    "port wing fore": Position((PORT, BOW), PORT, ("port wing fore",)),
    "port wing aft": Position((PORT, STERN), PORT, ("port wing aft",)),
    "starboard wing": Position((STARBOARD, BOW, STERN), STARBOARD, ("starboard wing fore", "starboard wing aft")),
    "starboard wing fore": Position((STARBOARD, BOW), STARBOARD, ("starboard wing fore",)),
    "starboard wing aft": Position((STARBOARD, STERN), STARBOARD, ("starboard wing aft",)),
    PORT: Position((PORT,), PORT),
    STARBOARD: Position((STARBOARD,), STARBOARD),
    BOW: Position((BOW,)),
    STERN: Position((STERN,)),
    "turntable": Position(ASPECTS),
    "portable": Position((BOW,)),
}


@dataclass(frozen=True)
class Mount:
    """A weapon in its place. `fixed` ties a pivot gun to one aspect; rockets have an `angle`, up or down."""

    __pydantic_config__ = {"extra": "forbid", "revalidate_instances": "always"}  # noqa: RUF012

    weapon: str
    position: str
    armour: int = 0
    fixed: str = ""
    angle: str = ""

    @property
    def arcs(self) -> tuple[str, ...]:
        """The aspects that it fires into [Armament]."""
        return (self.fixed,) if self.fixed else POSITIONS[self.position].arcs

    def __str__(self) -> str:
        return f"{self.weapon} ({', '.join(filter(None, (self.position, self.angle)))})"


@dataclass(frozen=True)
class Design:
    """`power` is the engine size or the number of turncranks, and `cargo` is in tons."""

    __pydantic_config__ = {"extra": "forbid", "revalidate_instances": "always"}  # noqa: RUF012

    name: str
    yard: str
    hull_size: int
    propulsion: str
    material: str = "wood"
    ram: bool = False
    power: int = 0
    bunker: int = 0
    armour: int = 0
    mounts: tuple[Mount, ...] = ()
    torpedoes: int = 0
    mines: int = 0
    drogues: int = 0
    liquid_fire: int = 0
    bombs: int = 0
    spikes: int = 0
    conveyors: int = 0
    marines: int = 0
    passengers: int = 0
    cargo: int = 0

    @cached_property
    def drive(self) -> str:
        """Steam of either kind, galley or kite."""
        return "steam" if self.propulsion == "forced draught" else self.propulsion

    @cached_property
    def weapons(self) -> frozenset[str]:
        """The kinds that she mounts."""
        return frozenset(mount.weapon for mount in self.mounts)
