"""How a war is set up: from the revolt, or from a position of your own."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from rulesbook.battlefleet.sides import ARES, MARTIANS, SIDES
from rulesbook.battlefleet.strategic.units import COUNTERS, FULL_TANK, Unit, numbers
from rulesbook.battlefleet.strategic.worlds import SITES, known_world
from rulesbook.battlefleet.tactical.ships import counter
from rulesbook.core.errors import BadInput, unknown, whole_number

MAX_TURNS = 1000
MAX_MORALE = 99  # two digit markers [10.0]
MAX_LOGISTICS = 16  # [15.15]
STARTING_MORALE = {ARES: 55, MARTIANS: 77}  # [6.14]
AGENTS = {ARES: {801: 2} | dict.fromkeys(range(802, 810), 1), MARTIANS: {701: 4, 702: 3, 703: 2, 704: 2}}  # [11.11]

PhaseName = Literal["movement", "allocation", "combat", "politics", "logistics", "planets"]


@dataclass(frozen=True)
class WarOptions:
    """The first three are the designers' optional rules.

    `daily` times trips by the day, `burns` lets ships spend combat fuel on a trip, and with `endurance` the
    Martians win by lasting 24 turns. `turn_limit` ends the war as undecided. `battle_turns` is how long a
    tactical battle may last before it is broken off.
    """

    daily: bool = False
    burns: bool = False
    endurance: bool = False
    turn_limit: int | None = None
    battle_turns: int = 60
    # Switches: each plays the other reading of a ruling in the register.
    free_servicing: bool = False
    no_group_bonus_at_missiles: bool = False
    unbroken_formations: bool = False

    def __post_init__(self) -> None:
        if self.turn_limit is not None:
            whole_number("turn_limit", self.turn_limit, 1, MAX_TURNS)
        whole_number("battle_turns", self.battle_turns, 1, MAX_TURNS)


class InTransit(NamedTuple):
    """Ships that were sent from the world at which they were made, on the turn `left`."""

    ships: tuple[Unit, ...]
    destination: str
    left: int


def in_transit(ships: Iterable[Unit], destination: str, left: int) -> InTransit:
    """A Task Force for `war_position`, which puts it in the box that it has reached by then [8.22, 8.31]."""
    return InTransit(tuple(ships), destination, left)


@dataclass(frozen=True)
class Situation:
    """A war under way. `morale` and `logistics` are Ares's, then the Martians'."""

    units: tuple[Unit, ...]
    martian_worlds: tuple[str, ...]
    agents: tuple[tuple[int, str], ...]
    turn: int
    phase: PhaseName
    morale: tuple[int, int]
    logistics: tuple[int, int]
    building: tuple[tuple[str, int, int], ...] = ()  # side, counter and box
    truce: tuple[int, str] | None = None  # the turn on which it was declared, and the site of the talks
    revolts: tuple[str, ...] = ()  # the worlds that have just changed sides by a revolt [25.1]
    voyages: tuple[tuple[tuple[int, ...], str, int], ...] = ()  # ships, their destination, and the turn they left

    def __post_init__(self) -> None:
        whole_number("The turn", self.turn, 1, MAX_TURNS)
        if self.phase not in get_args(PhaseName):
            raise unknown("phase", self.phase, get_args(PhaseName))
        for level, points in zip(self.morale, self.logistics, strict=True):
            whole_number("A morale level", level, 0, MAX_MORALE)
            whole_number("A stock of Logistics Points", points, 0, MAX_LOGISTICS)
        for world in (
            *self.martian_worlds,
            *self.revolts,
            *(u.world for u in self.units),
            *(world for _, world in self.agents),
        ):
            known_world(world)
        if "Earth" in self.martian_worlds or "Mars" not in self.martian_worlds:
            raise BadInput("While the war lasts, the Martians hold Mars and Ares holds Earth [10.5].")
        for side in (*(unit.side for unit in self.units), *(side for side, _, _ in self.building)):
            if side not in SIDES:
                raise unknown("side", side, SIDES)
        for _, _, box in self.building:
            whole_number("A box of the Production Track", box, 1, 5)
        if self.truce:
            whole_number("The turn of the truce", self.truce[0], 1, self.turn)
            known_world(self.truce[1])
        known = AGENTS[ARES] | AGENTS[MARTIANS]
        for number, _ in self.agents:
            if number not in known:
                raise unknown("agent", number, known)
        for unit in self.units:
            if not unit.is_ship and (unit.side == MARTIANS) != (unit.world in self.martian_worlds):
                raise BadInput(
                    f"A Base belongs to the side that holds its world, and the one at {unit.world} does not."
                )
        free = {unit.number: unit for unit in self.units if unit.is_ship}
        for ships, _, left in self.voyages:
            whole_number("The turn on which ships left", left, 1, self.turn)
            sent = [free.pop(number) for number in ships if number in free]
            if len(sent) < len(ships) or len({(ship.side, ship.world) for ship in sent}) != 1:
                raise BadInput("A Task Force is one or more ships of one side, from one world, and no Base [8.11].")


@dataclass(frozen=True)
class WarSetup:
    """With `tactical`, battles are fought in three dimensions [16.21]. With no `situation`, the revolt comes first."""

    tactical: bool = False
    situation: Situation | None = None


def war_position(
    *fleets: Iterable[Unit] | InTransit,
    martian_worlds: Sequence[str] = ("Mars", "Jupiter"),
    agents: Mapping[int, str] | None = None,
    turn: int = 2,
    phase: PhaseName = "allocation",
    earth: int = STARTING_MORALE[ARES],
    mars: int = STARTING_MORALE[MARTIANS],
    logistics: tuple[int, int] = (0, 0),
    building: Sequence[tuple[str, str, int]] = (),
    truce: tuple[int, str] | None = None,
    tactical: bool = False,
    revolts: Sequence[str] = (),
) -> WarSetup:
    """A war under way, for `new_game`. Make the `fleets` with `fleet`, and `in_transit` for those not in orbit.
    Their units are numbered afresh, in order. Any at strength 0 have been destroyed, and are left out.

    `agents` says where each agent in play is, by its number: 801 to 809 for Ares, 701 to 704 for the Martians.
    `building` lists the Production Track as (side, kind, box). `truce` is the turn of its declaration and its site.
    Tactical battles deploy as after a revolt on turn 1, and at the worlds in `revolts`; otherwise the attacker enters.
    """
    taken: Counter[str] = Counter()

    def fresh(kind: str) -> int:
        if kind not in COUNTERS:
            raise unknown("kind", kind, COUNTERS)
        if taken[kind] == COUNTERS[kind]:
            raise BadInput(f"The game has only {COUNTERS[kind]} counters of the kind {kind} [4.21].")
        taken[kind] += 1
        return counter(kind, taken[kind] - 1)

    units: tuple[Unit, ...] = ()
    voyages = []
    for each in fleets:
        made = each.ships if isinstance(each, InTransit) else each
        numbered = [unit._replace(number=fresh(unit.kind), force="") for unit in made]
        units += (kept := tuple(unit for unit in numbered if unit.strength))  # [9.53]
        if isinstance(each, InTransit):
            voyages.append((numbers(kept), each.destination, each.left))
    for unit in units:
        whole_number(f"The strength of {unit}", unit.strength, 0, unit.full)
        whole_number(f"The fuel of {unit}", unit.fuel, 0, FULL_TANK)
    if truce and truce[1] not in SITES:
        raise unknown("site for talks", truce[1], SITES)
    keels = tuple((side, fresh(kind), box) for side, kind, box in building)
    posts = tuple((agents or {}).items())
    worlds, morale = tuple(martian_worlds), (earth, mars)
    situation = Situation(
        units, worlds, posts, turn, phase, morale, logistics, keels, truce, tuple(revolts), tuple(voyages)
    )
    return WarSetup(tactical, situation)
