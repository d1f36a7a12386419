"""The landing party that goes into the kraag [Scenario 6]."""

from rulesbook.core import Dice, Hex, Log
from rulesbook.galleons.altitudes import MEDIUM
from rulesbook.galleons.battle.charts import Chart
from rulesbook.galleons.battle.commissioning import arm, party
from rulesbook.galleons.battle.crew import (
    ALL_OFFICERS,
    MARINE_OFFICERS,
    MARINES,
    NOT_RATINGS,
    PETTY,
    Men,
    Muster,
    as_hands,
    by_worth,
    has_officer,
    headcount,
    is_rating,
    minus,
    plus,
    take,
)
from rulesbook.galleons.battle.offers import reused
from rulesbook.galleons.battle.orders import ShipOrder
from rulesbook.galleons.battle.ships import ASHORE, SHIP, Ship
from rulesbook.galleons.battle.state import Battle, Raid
from rulesbook.galleons.rolls import at_least

RULE = "Scenario 6"
PARTY_SIZE, TURNS_AWAY = 10, 10
RESCUERS = "Landing party"
_MARINES = (MARINE_OFFICERS, MARINES)
_STAY = NOT_RATINGS.difference((*_MARINES, PETTY))  # but for the officer who leads


def ledges(chart: Chart) -> list[Hex]:
    """The hexes at Medium that adjoin the top of the fortress."""
    around = dict.fromkeys(top.step(way) for top in chart.fortress for way in range(6))
    return [place for place in around if chart.heights.get(place) == MEDIUM]


def _are_enough(men: Muster) -> bool:
    """For a party: an officer, and nine who may follow him. A marine officer leads if there is one."""
    return has_officer(men) and headcount(men) - headcount(men, _STAY) + (MARINE_OFFICERS not in men) >= PARTY_SIZE


def _picked(aboard: Muster) -> Muster:
    """An officer, all the marines, and seamen to make up ten; nobody if there are too few."""
    if not _are_enough(aboard):
        return {}
    men = take(aboard, 1, ALL_OFFICERS)
    rest = minus(aboard, men)
    return plus(men, take(rest, PARTY_SIZE - 1, (*_MARINES, *filter(is_rating, by_worth(rest)), PETTY)))


def rescuers(ship: Ship) -> Muster:
    """The party that she would land, from her stations and her boarding party."""
    return _picked(plus(ship.crew, ship.party))


def _survivors(battle: Battle) -> Muster:
    """Every raider who is still free, wherever he is."""
    men: Muster = {}
    for unit in battle.units.values():
        if unit.side == battle.sides[0] and not unit.struck:
            men = plus(plus(men, unit.crew), unit.party)
        if unit.boarders and unit.boarders.side == battle.sides[0]:
            men = plus(men, unit.boarders.men)
    return men


def could_land(battle: Battle) -> bool:
    """Whether the raiders have the men for a party, if they gathered them in one ship."""
    for unit in battle.units.values():
        if unit.side == battle.sides[0] and not unit.struck and _are_enough(unit.crew):  # as nearly always
            return True
    return _are_enough(_survivors(battle))


def has_the_party(battle: Battle, ship: Ship) -> bool:
    """Whether she can find ten men, and would leave no marine behind in another ship."""
    men = rescuers(ship)
    return bool(men) and headcount(men, _MARINES) >= headcount(_picked(_survivors(battle)), _MARINES)


def _has_waited(battle: Battle, ship: Ship) -> bool:
    is_free = ship.kind == SHIP and not ship.stunned and not ship.boarders and ship.flag == battle.sides[0]
    return is_free and ship.idle and ship.altitude == MEDIUM and ship.hex in ledges(battle.chart)


class PutAshore(ShipOrder):
    rule = RULE

    def objection(self, battle: Battle, ship: Ship) -> str | None:
        if battle.mission != "raid" or battle.raid or not _has_waited(battle, ship):
            return "The party lands once, from a ship that has lain a whole turn at Medium beside the fortress."
        return None if has_the_party(battle, ship) else "She needs an officer and nine men, and all the marines."

    def obey(self, battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
        men = rescuers(ship)
        boarders = {station: min(count, ship.party.get(station, 0)) for station, count in men.items()}
        ship.party, ship.crew = minus(ship.party, boarders), minus(ship.crew, minus(men, boarders))
        battle.raid = Raid(ship.hex, battle.turn, ship=ship.name, men=tuple(as_hands(men).items()))
        log.add(RULE, "From {}, {} go down into the kraag.", ship.name, Men(men.items()))

    def __str__(self) -> str:
        return f"{self.ship}: put the landing party ashore"


class PickUp(ShipOrder):
    rule = RULE

    def objection(self, battle: Battle, ship: Ship) -> str | None:
        waiting = battle.units.get(RESCUERS)
        if waiting is None or waiting.hex != ship.hex or not _has_waited(battle, ship):
            return "She must lie a whole turn at Medium in the hex where the landing party waits."
        return None

    def obey(self, battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
        battle.own_all()
        waiting = battle.units[RESCUERS]
        ship.crew, ship.passenger = plus(ship.crew, waiting.crew), True
        if waiting.arms and not ship.arms:
            arm(ship, waiting.arms)
        battle.remove(waiting, "gone aboard")
        log.add(RULE, "{} takes the landing party and the hostages aboard.", ship.name)

    def __str__(self) -> str:
        return f"{self.ship}: pick up the landing party"


_pick_up, _put_ashore = reused(PickUp), reused(PutAshore)


def landing_orders(battle: Battle, ship: Ship) -> list[ShipOrder]:
    if ship.altitude != MEDIUM or ship.flag != battle.sides[0]:
        return []
    return [_pick_up(ship.name) if battle.raid else _put_ashore(ship.name)]


def watch_for_rescuers(battle: Battle, dice: Dice, log: Log) -> None:
    """In each Initiative Phase once ten turns have passed, a 6 brings them back."""
    raid = battle.raid
    if raid is None or raid.is_back or battle.turn <= raid.turn + TURNS_AWAY:
        return
    back = at_least(6).roll(dice, "the landing party's return")
    log.add(RULE, "The landing party returns on a 6: {}.", back.roll)
    if back.passed:
        left, side = dice.roll("the men left in the landing party"), battle.sides[0]
        men = take(sent := dict(raid.men), left, reversed(by_worth(sent)))
        unit = party(men, side, raid.hex, ASHORE, "Modern Rifles", "British", altitude=MEDIUM, team=battle.teams[side])
        battle.units[RESCUERS], battle.raid = unit, raid._replace(is_back=True)
        log.add(RULE, "{} men come out at {} with the hostages.", left, raid.hex)
