"""Surrender, capture, and what becomes of a prize [Boarding Actions]."""

from rulesbook.core import Dice, Log
from rulesbook.galleons.battle.commissioning import arm
from rulesbook.galleons.battle.crew import (
    ALL_OFFICERS,
    GUARD,
    LEADERS,
    MARINES,
    Men,
    Muster,
    as_hands,
    by_worth,
    headcount,
    minus,
    plus,
    take,
)
from rulesbook.galleons.battle.orders import ShipOrder
from rulesbook.galleons.battle.ships import SHIP, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.rolls import above

RULE = "Boarding Actions"


def capture(battle: Battle, ship: Ship, log: Log) -> None:
    """Her boarders become her crew, less one who guards the prisoners."""
    boarders = ship.boarders
    assert boarders
    if ship.kind != SHIP:
        log.add(RULE, "{} is overwhelmed.", ship.name)
        battle.remove(ship, "wiped out")
        return
    men, ship.prisoners = as_hands(boarders.men), ship.men
    guard = take(men, 1, (MARINES, *by_worth(men)))
    ship.crew, ship.party, ship.boarders = plus(minus(men, guard), {GUARD: 1}), {}, None
    (ship.guard,) = guard
    ship.side, ship.team, ship.quality, ship.high_martian = boarders.side, boarders.team, boarders.quality, boarders.fly
    ship.taken, ship.foreign = battle.turn, boarders.yard != ship.design.yard
    ship.struck = ship.merchant = ship.marksmen = False
    ship.home, ship.lent = boarders.home, 0
    ship.scuttling, ship.intent, ship.crossing = 0, "", ""
    if boarders.arms:
        arm(ship, boarders.arms)
    if (tug := battle.units.get(ship.tug or ship.tow)) and tug.team != ship.team:
        tug.tow = tug.tug = ship.tow = ship.tug = ""
    ship.fill_posts()
    battle.losses = tuple(loss for loss in battle.losses if loss.ship != ship.name)
    log.add(RULE, "{} is taken by {}.", ship.name, boarders.side, kind="capture")


def must_surrender(battle: Battle, ship: Ship) -> bool:
    """A ship with no officer gives up once she cannot move, and a merchant at the first damage."""
    if ship.struck or ship.kind != SHIP:
        return False
    if ship.merchant:
        marks = (ship.hull_hits, ship.fire, ship.screws, ship.rudder, ship.lifters, ship.stunned)
        return any(marks) or ship.men < headcount(ship.complement)
    return not battle.is_commanded(ship) and not ship.tug and not ship.boarders and ship.is_immobile


def surrender(ship: Ship, log: Log) -> None:
    ship.struck = True
    if ship.merchant:
        log.add("Scenario 3", "{} has been hit, and heaves to and surrenders.", ship.name)
    else:
        log.add("Ship's Crew", "{} has no officer and cannot move, so she is out of the fight.", ship.name)


def alongside(battle: Battle, ship: Ship, team: str) -> Ship | None:
    """A ship of `team`, other than a prize, that is grappled or tied to her."""
    tied = (battle.units.get(name) for name in (*ship.lashed, ship.tug))
    return next((other for other in tied if other and other.team == team and not other.taken), None)


def send_home(ship: Ship, men: Muster, home: Ship, log: Log) -> None:
    home.party = plus(home.party, men)
    log.add(RULE, "From {}, {} go back to {}.", ship.name, Men(men.items()), home.name)


def carry_on_scuttling(battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
    """One movement phase to take off all but an officer; in the next he follows, and she falls."""
    home = alongside(battle, ship, ship.team)
    if home is None or ship.boarders or not ship.is_officered:
        ship.scuttling = 0
        return
    men, ship.party = ship.all_hands, {}
    if ship.scuttling == 1:
        ship.crew, ship.scuttling = take(men, 1, ALL_OFFICERS), 2
        send_home(ship, minus(men, ship.crew), home, log)
        return
    leap = above(1).roll(dice, "the officer's leap to safety")
    log.add(RULE, "Her trim is wrecked and {} falls. The officer rolls {}, and is lost on a 1.", ship.name, leap.roll)
    if leap.passed:
        send_home(ship, men, home, log)
    battle.remove(ship, "destroyed")


class Scuttle(ShipOrder):
    rule = RULE

    def objection(self, battle: Battle, ship: Ship) -> str | None:
        if not ship.taken or ship.scuttling or not ship.is_officered or not alongside(battle, ship, ship.team):
            return "Only a prize can be wrecked, once, by an officer with a ship alongside to go back to."
        return None

    def obey(self, battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
        ship.scuttling = 1
        log.add(RULE, "The prize crew prepares to wreck {}.", ship.name)

    def __str__(self) -> str:
        return f"{self.ship}: abandon and wreck her"


class Recall(ShipOrder):
    """Bring the whole prize crew back, and leave the prize adrift."""

    rule = RULE

    def objection(self, battle: Battle, ship: Ship) -> str | None:
        if not ship.taken or ship.boarders or ship.scuttling or not headcount(ship.crew, LEADERS):
            return "She is not a prize in your undisputed hands."
        return None if alongside(battle, ship, ship.team) else "None of your ships is grappled to her."

    def obey(self, battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
        battle.own_all()
        home = alongside(battle, ship, ship.team)
        assert home
        send_home(ship, ship.all_hands, home, log)
        ship.crew, ship.party, ship.struck = {}, {}, True
        if ship.passenger:
            ship.passenger, home.passenger = False, True
            log.add("Scenario 3", "The passenger is taken aboard {}.", home.name)

    def __str__(self) -> str:
        return f"{self.ship}: bring the prize crew back"
