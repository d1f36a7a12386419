"""What a battle starts from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulesbook.core.errors import BadInput, unknown, whole_number
from rulesbook.galleons.altitudes import MEDIUM, level
from rulesbook.galleons.battle.ships import BATTERY, FLIERS, SHIP, Ship
from rulesbook.galleons.yard.design import Design

MAX_UNITS = 120
MAX_SIDES = 6
MAX_NAME = 60
_KINDS = (SHIP, BATTERY, FLIERS)
_BEGINNINGS = ("orders", "move", "board", "fire")


@dataclass(frozen=True)
class BattleOptions:
    """With `pick_casualties`, each man lost is picked by his player instead of in the usual order."""

    turn_limit: int | None = 80
    pick_casualties: bool = False
    nonexploding_rounds: bool = False
    line_of_sight: bool = False
    restricted_arcs: bool = False
    written_signals: bool = False
    plotted_movement: bool = False
    # Switches: each plays the other reading of a ruling in the register.
    strays_stay_level: bool = False
    quick_recovery: bool = False
    fires_do_not_add: bool = False
    drogues_hit_on_six: bool = False

    def __post_init__(self) -> None:
        if self.turn_limit is not None:
            whole_number("turn_limit", self.turn_limit, 1, 10_000)


class Station(NamedTuple):
    """Where a scenario puts a unit. One that is lower than the land stands on it."""

    column: int
    row: int
    facing: int = 0
    altitude: int = MEDIUM


class Vessel(NamedTuple):
    """A line of a fleet list. `design` is a class, a design, or a battery's gun."""

    design: Design | str
    name: str = ""
    quality: str = "Trained"
    arms: str = ""
    high_martian: bool = False
    marksmen: bool = False
    merchant: bool = False
    kind: str = SHIP
    armour: int = 0  # of a battery
    station: Station | None = None  # without one, her player sets her up


class Fleet(NamedTuple):
    """`zone` says where it sets up. Sides of one `team` are allies."""

    side: str
    vessels: tuple[Vessel, ...]
    zone: str = "edge"
    altitude: int = MEDIUM
    team: str = ""
    mines: int = 0


def _check(fleet: Fleet) -> None:
    whole_number("The number of mines", fleet.mines, 0, MAX_UNITS)
    level(fleet.altitude)
    for name in (fleet.side, fleet.team, *(vessel.name for vessel in fleet.vessels)):
        if len(name) > MAX_NAME or not name.isprintable():
            raise BadInput(f"A name is one line of text, of at most {MAX_NAME} characters.")
    for vessel in fleet.vessels:
        whole_number("A battery's armour", vessel.armour, 0, 20)
        if vessel.kind not in _KINDS:
            raise unknown("kind of unit", vessel.kind, _KINDS)


@dataclass(frozen=True)
class BattleSetup:
    """Either `fleets` that will deploy, or `ships` already in their places with a `wind` and a step to `begin`."""

    title: str
    fleets: tuple[Fleet, ...] = ()
    ships: tuple[Ship, ...] = ()
    map: str = "open"
    mission: str = "open"
    basic: bool = False
    wind: int = 0
    begin: str = "orders"

    def __post_init__(self) -> None:
        # Lists become tuples, so that a set-up may be a cache's key.
        object.__setattr__(self, "fleets", tuple(it._replace(vessels=tuple(it.vessels)) for it in self.fleets))
        object.__setattr__(self, "ships", tuple(self.ships))
        if not all(isinstance(side, str) and side.strip() for side in self.sides):
            raise BadInput("Every side needs a name.")
        for fleet in self.fleets:
            _check(fleet)
        if len({fleet.side for fleet in self.fleets}) < len(self.fleets):
            raise BadInput("Each fleet needs a side of its own. Give allies the same team.")
        teams = {fleet.team or fleet.side for fleet in self.fleets} | {ship.team for ship in self.ships}
        if len(teams) < 2 or len(self.sides) > MAX_SIDES:
            raise BadInput(f"A battle needs two sides that are enemies, and takes {MAX_SIDES} sides at most.")
        if not all(fleet.vessels for fleet in self.fleets):
            raise BadInput("Every side needs at least one ship.")
        if len(self.ships) + sum(len(fleet.vessels) for fleet in self.fleets) > MAX_UNITS:
            raise BadInput(f"A battle takes {MAX_UNITS} ships at most.")
        if self.fleets and self.ships:
            raise BadInput("Give fleets that will deploy, or ships in their places, but not both.")
        whole_number("The wind's direction", self.wind, 0, 5)
        if self.begin not in _BEGINNINGS:
            raise unknown("step to begin at", self.begin, _BEGINNINGS)

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*(fleet.side for fleet in self.fleets), *(ship.side for ship in self.ships)]))


def engagement(
    fleets: Mapping[str, Sequence[Vessel | Design | str]],
    *,
    title: str = "A battle",
    map: str = "open",
    altitude: str | int = MEDIUM,
    teams: Mapping[str, str] | None = None,
) -> BattleSetup:
    """A fight to the last ship between any classes or designs, listed by side [Additional Scenarios]."""
    team_of = {side: (teams or {}).get(side, side) for side in fleets}
    first = next(iter(team_of.values()), "")
    made = []
    for side, ships in fleets.items():
        if isinstance(ships, str | Design | Vessel):
            ships = [ships]
        vessels = tuple(ship if isinstance(ship, Vessel) else Vessel(ship) for ship in ships)
        zone = "apart" if len(set(team_of.values())) > 2 else "opposite" if team_of[side] != first else "edge"
        made.append(Fleet(side, vessels, zone, level(altitude), team_of[side]))
    return BattleSetup(title, tuple(made), map=map)


def position(
    *ships: Ship, map: str = "open", wind: int = 0, mission: str = "open", begin: str = "orders", basic: bool = False
) -> BattleSetup:
    """A battle with these ships where they are. It may `begin` at the first ship's "move", "board" or "fire".

    With `basic`, only the basic rules are used: there is no ramming, boarding or grapeshot.
    """
    return BattleSetup("A position", ships=ships, map=map, mission=mission, wind=wind, begin=begin, basic=basic)
