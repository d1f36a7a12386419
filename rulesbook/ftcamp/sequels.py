"""The battles that follow from one: a chase [3.1.1], and the next in the same sector [1.4]."""

from collections.abc import Sequence
from dataclasses import replace

from rulesbook.core.errors import BadInput
from rulesbook.ftcamp.forces import BattleSetup, Condition, Flight, Group, Ship
from rulesbook.ftcamp.state import ADRIFT, CHASED, CHASING, OVERSHOT, PRESENT, Battle, Craft

CHASE_TABLE = (144, 48)
EAST = 3


def _as_it_stands(craft: Craft, group: str, flight: Flight | None) -> Ship:
    ship, reach = craft.ship, craft.ship.reach if craft.is_armed else 0
    worn = Condition(craft.damage, ship.thrust - craft.thrust, ship.reach - reach, craft.is_drive_damaged, flight)
    left = replace(ship, hull=craft.hull_left, thrust=craft.thrust, reach=reach, condition=worn)
    return replace(left, group=group, aboard=craft.aboard)


def _flight(craft: Craft) -> Flight:
    waited = max(0, craft.chase.turn + 1 - craft.waking_since)
    return Flight(craft.behind, craft.speed, craft.charge, craft.has_peaked, craft.level, waited, craft.tug)


def _regroup(battle: Battle, craft: list[Craft], is_chase: bool) -> BattleSetup:
    role, label = ("main", "ships") if is_chase else ("static", "statics")
    groups = {
        c.player: Group(f"{c.player} {label}", c.player, role, alliance=battle.alliances[c.player]) for c in craft
    }
    ships = tuple(_as_it_stands(c, groups[c.player].name, _flight(c) if is_chase else None) for c in craft)
    length, width = CHASE_TABLE if is_chase else battle.surface
    return BattleSetup(tuple(groups.values()), ships, length, width, battle.space, battle.orbit)


def statics_left(battle: Battle) -> BattleSetup:
    """The statics still in this sector, tugged in or not, which start any later battle there."""
    here = [craft for craft in battle.craft.values() if craft.status in (PRESENT, OVERSHOT, ADRIFT)]
    statics = {craft.name for craft in here if craft.is_static and not craft.aboard}
    return _regroup(battle, [craft for craft in here if statics & {craft.name, craft.aboard}], is_chase=False)


def chase_battle(battle: Battle, ship: str = "") -> BattleSetup:
    """The sequel between ships that ran and those sent after them: the one with `ship` in it, or else the first."""
    gone = [craft for craft in battle.craft.values() if craft.status in (CHASED, CHASING)]
    followed = {craft.chase for craft in gone if craft.status == CHASING}
    chases = [craft.chase for craft in gone if craft.chase in followed and ship in ("", craft.name)]
    if not chases:
        where = f" with {ship!r} in it" if ship else ""
        raise BadInput(f"There is no chase{where}: it needs a disputed escape and a ship sent after it.")
    first = min(chases, key=lambda chase: chase.turn)
    return _regroup(battle, [craft for craft in gone if craft.chase == first], is_chase=True)


def line_up(battle: Battle, ships: Sequence[Ship]) -> None:
    """If all the ships come from a chase, put them on the table, running east, in place of the usual arrivals."""
    flights = {ship.name: flight for ship in ships if (flight := ship.condition.flight)}
    if len(flights) < len(ships):
        return
    for name, flight in flights.items():
        battle.amend(
            name, charge=flight.charge, has_peaked=flight.has_peaked, tug=flight.tug if flight.tug in flights else ""
        )
        battle.amend(name, level=flight.level, waking_since=1 - flight.waited)
    length, width = battle.surface
    front = min(max(flight.behind for flight in flights.values()), length * 3 // 4)
    free = [name for name, craft in battle.craft.items() if not (craft.aboard or craft.tug)]
    for rank in ([n for n in free if not flights[n].behind], [n for n in free if flights[n].behind]):
        for lane, name in enumerate(rank, 1):
            at = max(0, front - flights[name].behind), round(width * lane / (len(rank) + 1), 1)
            battle.carry(name, status=PRESENT, at=at, course=EAST, speed=flights[name].speed)
    for group in battle.forces:
        battle.amend_force(group, role="chase", has_arrived=True)
