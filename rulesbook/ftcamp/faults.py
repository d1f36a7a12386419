"""Everything that can be wrong with a set-up, each fault tied to the field that holds it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from rulesbook.core.errors import BadInput
from rulesbook.ftcamp.forces import (
    ACTIVITIES,
    BY_JUMP,
    BY_ZONE,
    ORBITS,
    ROLES,
    SPACES,
    TUGS,
    BattleSetup,
    Condition,
    Group,
    Ship,
)
from rulesbook.ftcamp.ftl import MAX_CHARGE
from rulesbook.ftcamp.surface import COURSES, MAX_SPEED, Surface

MAX_SHIPS, MAX_PLAYERS, MAX_NAME = 500, 24, 60
NUMBERS = {
    "engage": (-99, 999),
    "points": (1, 100_000),
    "hull": (1, 999),
    "thrust": (0, 20),
    "reach": (0, 999),
    "bays": (0, 99),
    "length": (24, 240),
    "width": (24, 240),
}
CHOICES = {"role": ROLES, "activity": ACTIVITIES, "tug": TUGS, "space": SPACES, "orbit": ORBITS}


class Fault(NamedTuple):
    rule: str
    holder: Group | Ship | None  # None for the set-up as a whole
    field: str
    reason: str

    def __str__(self) -> str:
        return f"{self.holder.name or 'A line with no name'}: {self.reason}" if self.holder else self.reason


def faults(setup: BattleSetup) -> list[Fault]:
    if max(len(setup.ships), len(setup.groups)) > MAX_SHIPS:
        return [Fault("2.1", None, "", f"A battle has at most {MAX_SHIPS} ships.")]
    parts: list[BattleSetup | Group | Ship] = [setup, *setup.groups, *setup.ships]
    found = [fault for part in parts for fault in _bad_values(part)]
    repeats = chain(_repeats(setup.groups), _repeats(setup.ships))
    return found or [*repeats, *_bad_groups(setup), *_bad_ships(setup), *_bad_stances(setup)]


def check(setup: BattleSetup) -> None:
    if found := faults(setup):
        raise BadInput("\n".join(f"{fault} [{fault.rule}]" for fault in found))


def _bad_values(part: BattleSetup | Group | Ship) -> Iterator[Fault]:
    rule, holder = ("1.0", None) if isinstance(part, BattleSetup) else ("2.1", part)
    for field, value in vars(part).items():
        if field in NUMBERS:
            low, high = NUMBERS[field]
            if type(value) is not int or not low <= value <= high:
                yield Fault(rule, holder, field, f"{field} must be a whole number from {low} to {high}, not {value!r}.")
        elif field in CHOICES and value not in CHOICES[field]:
            yield Fault(rule, holder, field, f"{field} must be one of {', '.join(CHOICES[field])}; not {value!r}.")
        elif field in ("name", "player", "group") and not (isinstance(value, str) and 0 < len(value) <= MAX_NAME):
            yield Fault(rule, holder, field, f"a {field} of 1 to {MAX_NAME} characters is needed.")
        elif field == "condition" and not isinstance(value, Condition):
            yield Fault(rule, holder, field, "a condition comes only from chase_battle or statics_left.")


def _repeats(parts: Sequence[Group] | Sequence[Ship]) -> Iterator[Fault]:
    seen = set()
    for part in parts:
        if part.name.casefold() in seen:
            yield Fault("2.1", part, "name", f"another {type(part).__name__.lower()} has this name.")
        seen.add(part.name.casefold())


def _bad_groups(setup: BattleSetup) -> Iterator[Fault]:
    groups, alliances = {group.name: group for group in setup.groups}, setup.alliances
    manned = {ship.group for ship in setup.ships}
    if len(set(alliances.values())) < 2:
        yield Fault("1.2", None, "", "A battle needs at least two players who are not allies.")
    elif not any(group.role in ("main", "static") for group in setup.groups):
        yield Fault("2.1", None, "", "A battle needs a main arrival or a static.")
    if len(alliances) > MAX_PLAYERS:
        yield Fault("1.2", None, "", f"A battle has at most {MAX_PLAYERS} players.")
    for group in setup.groups:
        parent = groups.get(group.parent)
        if group.name not in manned:
            yield Fault("2.1", group, "name", "this group has no ships.")
        if group.alliance not in ("", alliances[group.player]):
            yield Fault("1.2", group, "alliance", f"{group.player} is also listed in {alliances[group.player]}.")
        if group.role in BY_ZONE and not (parent and parent.role == "main" and parent.player == group.player):
            mains = [g.name for g in setup.groups if g.role == "main" and g.player == group.player]
            reason = f"its parent must be a main group of {group.player}'s: {', '.join(mains) or 'there is none'}."
            yield Fault("2.3", group, "parent", reason)
        if group.role == "static" and "tugged" in group.activity:
            reason = "a static that is being tugged in does not start on the table. Give it the role of its tug."
            yield Fault("1.4", group, "role", reason)


def _needs_tug(ship: Ship, group: Group) -> bool:
    """Reserves come by FTL drive, and splits and support by thrust."""
    lacks_drive = (group.role in BY_JUMP and not ship.ftl) or (group.role in BY_ZONE and not ship.thrust)
    return lacks_drive and not ship.aboard and "tugged" not in group.activity


def _bad_ships(setup: BattleSetup) -> Iterator[Fault]:
    groups, ships = {group.name: group for group in setup.groups}, {ship.name: ship for ship in setup.ships}
    loads = Counter(ship.aboard for ship in setup.ships)
    for ship in setup.ships:
        tender = ships.get(ship.aboard)
        if ship.group not in groups:
            yield Fault("2.1", ship, "group", f"there is no group {ship.group!r}.")
        elif groups[ship.group].role == "static" and ship.thrust and not ship.aboard:
            yield Fault("1.4", ship, "thrust", "a static has no thrust. Ships that guard it are static support.")
        elif _needs_tug(ship, groups[ship.group]):  # with no holder, so that a roster that has this can be read
            reason = f"{ship.name} has no drive to arrive by. Put it in a tender, or list {ship.group} as tugged."
            yield Fault("3.3", None, "", reason)
        if ship.aboard and (tender is None or tender.group != ship.group):
            yield Fault("3.2", ship, "aboard", f"its group has no ship called {ship.aboard!r}.")
        elif ship.aboard and ship.bays:
            yield Fault("3.2", ship, "aboard", "a tender cannot itself be carried.")
        if loads[ship.name] > ship.bays:
            yield Fault("3.2", ship, "bays", f"it carries {loads[ship.name]} craft but has {ship.bays} bays.")


def _bad_stances(setup: BattleSetup) -> Iterator[Fault]:
    free, surface = {ship.name: ship for ship in setup.ships if not ship.aboard}, Surface(setup.length, setup.width)
    if setup.stances and sorted(stance.ship for stance in setup.stances) != sorted(free):
        yield Fault("1.6", None, "", f"Give one stance for each of {', '.join(free)}.")
        return
    for stance in setup.stances:
        ship = free[stance.ship]
        limits = {
            "speed": MAX_SPEED if ship.thrust else 0,
            "charge": MAX_CHARGE if ship.ftl else 0,
            "damage": ship.hull + ship.condition.lost_hull - 1,
        }
        for field, most in limits.items():
            if getattr(stance, field) not in range(most + 1):
                yield Fault("1.6", None, "", f"{ship.name}'s {field} must be a whole number from 0 to {most}.")
        if stance.course not in COURSES or not surface.holds(stance.at):
            yield Fault("1.6", None, "", f"{ship.name} must be on the table, on a course from 1 to 12.")
