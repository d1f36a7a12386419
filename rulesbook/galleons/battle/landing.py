"""The landing party that goes into the kraag [Scenario 6]."""

from rulesbook.core import Dice, Hex, Log
from rulesbook.galleons.altitudes import MEDIUM
from rulesbook.galleons.battle.charts import Chart
from rulesbook.galleons.battle.commissioning import party
from rulesbook.galleons.battle.crew import (
    ALL_OFFICERS,
    MARINE_OFFICERS,
    MARINES,
    Men,
    Muster,
    by_worth,
    headcount,
    is_rating,
    minus,
    plus,
    take,
)
from rulesbook.galleons.battle.orders import ShipOrder
from rulesbook.galleons.battle.ships import ASHORE, SHIP, Ship
from rulesbook.galleons.battle.state import Battle, Raid
from rulesbook.galleons.rolls import at_least

RULE = "Scenario 6"
PARTY_SIZE, TURNS_AWAY = 10, 10
RESCUERS = "Landing party"


def ledges(chart: Chart) -> list[Hex]:
    """The hexes at Medium that adjoin the top of the fortress."""
    around = dict.fromkeys(top.step(way) for top in chart.fortress for way in range(6))
    return [place for place in around if chart.heights.get(place) == MEDIUM]


def rescuers(ship: Ship) -> Muster:
    """An officer, all her marines, and seamen to make up ten; nobody if she cannot find them."""
    men = take(ship.crew, 1, ALL_OFFICERS)
    if not men:
        return {}
    rest = minus(ship.crew, men)
    men = plus(men, take(rest, PARTY_SIZE - 1, (MARINE_OFFICERS, MARINES, *filter(is_rating, by_worth(rest)))))
    return men if headcount(men) == PARTY_SIZE else {}


def _has_waited(battle: Battle, ship: Ship) -> bool:
    is_free = ship.kind == SHIP and not ship.stunned and not ship.boarders and ship.flag == battle.sides[0]
    return is_free and ship.idle and ship.altitude == MEDIUM and ship.hex in ledges(battle.chart)


class PutAshore(ShipOrder):
    rule = RULE

    def objection(self, battle: Battle, ship: Ship) -> str | None:
        if battle.mission != "raid" or battle.raid or not _has_waited(battle, ship):
            return "The party lands once, from a ship that has lain a whole turn at Medium beside the fortress."
        return None if rescuers(ship) else "She cannot find an officer and nine men at their stations."

    def obey(self, battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
        men = rescuers(ship)
        ship.crew, battle.raid = minus(ship.crew, men), Raid(ship.hex, battle.turn, ship=ship.name)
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
        battle.remove(waiting, "gone aboard")
        log.add(RULE, "{} takes the landing party and the hostages aboard.", ship.name)

    def __str__(self) -> str:
        return f"{self.ship}: pick up the landing party"


def landing_orders(battle: Battle, ship: Ship) -> list[ShipOrder]:
    if battle.mission != "raid" or ship.altitude != MEDIUM or ship.flag != battle.sides[0]:
        return []
    return [PickUp(ship.name) if battle.raid else PutAshore(ship.name)]


def watch_for_rescuers(battle: Battle, dice: Dice, log: Log) -> None:
    """In each Initiative Phase once ten turns have passed, a 6 brings them back."""
    raid = battle.raid
    if raid is None or raid.is_back or battle.turn <= raid.turn + TURNS_AWAY:
        return
    back = at_least(6).roll(dice, "the landing party's return")
    log.add(RULE, "The landing party returns on a 6: {}.", back.roll)
    if back.passed:
        left, side = dice.roll("the men left in the landing party"), battle.sides[0]
        men = plus({MARINE_OFFICERS: 1}, {MARINES: left - 1} if left > 1 else {})
        unit = party(men, side, raid.hex, ASHORE, "Modern Rifles", "British", altitude=MEDIUM, team=battle.teams[side])
        battle.units[RESCUERS], battle.raid = unit, raid._replace(is_back=True)
        log.add(RULE, "{} men come out at {} with the hostages.", left, raid.hex)
