"""Formations, and their division into Fire Groups [23]."""

from collections.abc import Iterable, Sequence

from rulesbook.battlefleet.sides import ARES, MARTIANS, SIDES
from rulesbook.battlefleet.tactical.detachments import Detachment
from rulesbook.battlefleet.tactical.lasers import GROUP_SIZE, has_target
from rulesbook.battlefleet.tactical.ships import Ship, label
from rulesbook.battlefleet.tactical.space import Vector, true_distance
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.battlefleet.tactical.stillness import while_still
from rulesbook.battlefleet.tactical.turn_order import BothSides
from rulesbook.core import Action, Actions, Bar, Dice, Log, Menu, Order, Who, allowed

FORMATION_GAP = 2


def formations(ships: Iterable[Ship]) -> list[list[Ship]]:
    """Friendly ships with one velocity, each within 2 cubes of some other of them [23.0]."""
    alike: dict[tuple[str, Vector], list[Ship]] = {}
    for ship in ships:
        alike.setdefault((ship.side, ship.velocity), []).append(ship)
    found = [[ship for ship in flight if _has_neighbour(ship, flight)] for flight in alike.values() if len(flight) > 1]
    return [formation for formation in found if formation]


def _has_neighbour(ship: Ship, flight: Iterable[Ship]) -> bool:
    cube = ship.position
    for other in flight:  # noqa: SIM110
        if other is not ship and true_distance(cube, other.position) <= FORMATION_GAP:
            return True
    return False


def chains(formation: Sequence[Ship]) -> list[list[Ship]]:
    """The parts of a formation that hang together, neighbour by neighbour."""
    found: list[list[Ship]] = []
    for ship in formation:
        joined = [other for chain in found if _has_neighbour(ship, chain) for other in chain]
        found = [*(chain for chain in found if chain[0] not in joined), [*joined, ship]]
    return found


@while_still
def _formations_of(ships: tuple[Ship, ...], side: str) -> Sequence[Sequence[Ship]]:
    return formations([ship for ship in ships if ship.side == side])


def formations_of(battle: Battle, side: str) -> Sequence[Sequence[Ship]]:
    found = _formations_of(battle, side)
    return [chain for formation in found for chain in chains(formation)] if battle.unbroken_formations else found


def fire_groups(formation: Iterable[Ship]) -> list[tuple[Ship, ...]]:
    """A formation's armed ships in threes, like with like; the odd ones fire alone [23.22, 23.23]."""
    armed = sorted((ship for ship in formation if ship.can_fire), key=lambda ship: (ship.left.laser, ship.position))
    return [tuple(armed[i : i + GROUP_SIZE]) for i in range(0, len(armed) - GROUP_SIZE + 1, GROUP_SIZE)]


def undivided(battle: Battle, side: str) -> list[list[Ship]]:
    """For each formation that can still make a group, its armed ships that are in none."""
    if not (found := formations_of(battle, side)):
        return []
    grouped = {number for group in battle.groups for number in group}
    free = [[s for s in formation if s.number not in grouped and s.can_fire] for formation in found]
    return [ships for ships in free if len(ships) >= GROUP_SIZE]


def _candidates(battle: Battle) -> list[int]:
    pools = [[ship.number for ship in ships] for ships in undivided(battle, battle.side)]
    pools = [pool for pool in pools if not battle.picked or battle.picked[0] in pool]
    return sorted(number for pool in pools for number in pool if number not in battle.picked)


def _form(battle: Battle, numbers: Iterable[int], log: Log) -> None:
    group = tuple(sorted(numbers))
    battle.groups += (group,)
    log.add("23.22", "Fire Group: {}.", Detachment(group))


def _divide(battle: Battle, side: str, log: Log) -> None:
    for ships in undivided(battle, side):
        for group in fire_groups(ships):
            _form(battle, (ship.number for ship in group), log)


class JoinGroup(Order[Battle]):
    """Three of these in a row make a Fire Group."""

    ship: Who[int]

    def bar(self, battle: Battle) -> Bar | None:
        if self.ship in _candidates(battle):
            return None
        reason = f"{label(self.ship)} cannot join: a group is three of your armed, ungrouped ships of a formation."
        return Bar("23.22", reason)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.picked += (self.ship,)
        if len(battle.picked) == GROUP_SIZE:
            _form(battle, battle.picked, log)
            battle.picked = ()

    def __str__(self) -> str:
        return f"Put {label(self.ship)} in the next Fire Group"


class AcceptGroups(Order[Battle]):
    def bar(self, battle: Battle) -> Bar | None:
        if battle.picked:
            return Bar("23.22", "Finish the Fire Group that you have started: it needs three ships.")
        return None

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        _divide(battle, battle.side, log)

    def __str__(self) -> str:
        return "Divide into Fire Groups for me"


class Grouping(BothSides):
    """Dividing formations before any shot [23.21]. A formation of just three divides itself."""

    name = "grouping"
    title = "Combat Phase: Fire Groups"
    rule = "23.21"
    summary = "Before any shot, divide each formation into groups of three."
    orders = (JoinGroup, AcceptGroups)

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        if not (undivided(battle, ARES) or undivided(battle, MARTIANS)):
            return
        battle.waiting = tuple(side for side in SIDES if has_target(battle, side))
        for side in battle.waiting:
            if all(len(ships) == GROUP_SIZE for ships in undivided(battle, side)):
                _divide(battle, side, log)

    def has_choice(self, battle: Battle, side: str) -> bool:
        return bool(undivided(battle, side))

    def prompt(self, battle: Battle) -> str:
        if battle.picked:
            return f"This Fire Group has {Detachment(battle.picked)} so far. Add another ship of the formation."
        return "Divide your formations into Fire Groups of three. A group's ships may still fire singly."

    def offers(self, battle: Battle) -> Sequence[Action]:
        return Actions(allowed(battle, [AcceptGroups()]), Menu("Fire Group", JoinGroup, {"ship": _candidates(battle)}))
