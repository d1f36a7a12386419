"""Crossing to another ship's deck [Boarding Actions]."""

from collections.abc import Sequence

from rulesbook.core import Action, Dice, Log, Order, Step, Whom
from rulesbook.galleons.battle.allowances import half
from rulesbook.galleons.battle.aspects import aspects_at, relative_bearing
from rulesbook.galleons.battle.crew import (
    ALL_OFFICERS,
    Men,
    Muster,
    as_hands,
    by_worth,
    has_officer,
    headcount,
    minus,
    plus,
    take,
)
from rulesbook.galleons.battle.landing import PickUp, PutAshore, landing_orders
from rulesbook.galleons.battle.orders import ShipOrder, open_to
from rulesbook.galleons.battle.prizes import RULE, Recall
from rulesbook.galleons.battle.ships import ASHORE, FLIERS, SHIP, Boarders, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.battle.targets import may_harpoon
from rulesbook.galleons.yard.design import BOW, STERN

MEN_PER_HULL = 5


def crossing_limit(hull_size: int, other_size: int, end_on: bool = False) -> int:
    """The most men who cross in one phase; half as many over a bow or stern."""
    limit = MEN_PER_HULL * min(hull_size, other_size)
    return half(limit) if end_on else limit


def men_across(party: int, limit: int, cut_down: int = 0) -> int:
    """How many of a party get over, when `cut_down` of them have fallen at the rail."""
    return max(0, min(party, limit) - cut_down)


def flies(ship: Ship) -> bool:
    return ship.high_martian or ship.kind == FLIERS


def _going(ship: Ship) -> Muster:
    return ship.crew if ship.kind == FLIERS else ship.party


def can_reach(ship: Ship, target: Ship) -> bool:
    if flies(ship):
        return (ship.hex, ship.altitude) == (target.hex, target.altitude) and target.kind in (SHIP, ASHORE)
    return target.name in ship.lashed


class Board(ShipOrder):
    """Send her party across once this phase's fire is over. To a friend, they go as extra hands."""

    target: Whom[str]

    rule = RULE
    heading = "Board"

    def objection(self, battle: Battle, ship: Ship) -> str | None:
        target = battle.units.get(self.target)
        if target is None or target is ship or not (can_reach(ship, target) or may_harpoon(battle, ship, target)):
            return "She must be grappled to the ship, be able to harpoon it, or have fliers in its hex at its altitude."
        if ship.boarders or ship.stunned or ship.crossing or not _going(ship):
            return "She needs a party that is formed and free to go, and no enemy on her own deck."
        if target.boarders and target.team != ship.team:
            return None if target.boarders.team == ship.team else "Others are boarding her already."
        return None if target.team == ship.team or headcount(_going(ship), ALL_OFFICERS) else "An officer must lead."

    def obey(self, battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
        ship.crossing = self.target
        log.add(RULE, "{} makes ready to board {}.", ship.name, self.target)

    def __str__(self) -> str:
        return f"{self.ship}: board {self.target}"


def cross(battle: Battle, ship: Ship, log: Log) -> None:
    target, going = battle.units.get(ship.crossing), _going(ship)
    cut_down, ship.crossing, ship.cut_down = ship.cut_down, "", 0
    if target is None or ship.stunned or not can_reach(ship, target):
        return
    if target.boarders and target.team != ship.team and target.boarders.team != ship.team:
        return
    if target.team != ship.team and not (target.boarders or has_officer(going)):
        log.add(RULE, "The party of {} has no officer left to lead it across.", ship.name)
        return
    if not flies(ship):
        ends = aspects_at(relative_bearing(ship, target)) + aspects_at(relative_bearing(target, ship))
        limit = crossing_limit(ship.size, target.size, BOW in ends or STERN in ends)
        going = take(going, men_across(headcount(going) + cut_down, limit, cut_down), reversed(by_worth(going)))
    if not going:
        return
    log.add(RULE, "From {}, {} cross to {}.", ship.name, Men(going.items()), target.name, kind="boarding")
    if ship.kind == FLIERS:
        battle.remove(ship, "gone aboard")
    else:
        ship.party = minus(ship.party, going)
    if target.team == ship.team:
        _reinforce(ship, going, target)
    else:
        _storm(battle, ship, going, target, log)


def _sent_by(ship: Ship) -> str:
    return ship.home if ship.kind == FLIERS and ship.home else ship.name


def _reinforce(ship: Ship, men: Muster, friend: Ship) -> None:
    friend.crew, friend.struck = plus(friend.crew, as_hands(men)), False
    if has_officer(men):
        friend.home = _sent_by(ship)
    if ship.kind == FLIERS and ship.design.yard == "British" and not ship.high_martian:
        friend.stores = plus(friend.stores, {"conveyors": headcount(men)})


def _storm(battle: Battle, ship: Ship, men: Muster, target: Ship, log: Log) -> None:
    if target.boarders:
        men = plus(target.boarders.men, men)
    elif target.kind == SHIP and not (target.struck or battle.is_commanded(target)):
        target.struck = True
        log.add("Ship's Crew", "{} has no officer, and surrenders to the boarders.", target.name)
    is_british = (ship.design.yard == "British") != ship.foreign
    yard = "British" if is_british else "Martian"
    target.boarders = Boarders(
        ship.side, ship.team, _sent_by(ship), men, ship.quality, ship.arms, yard, ship.high_martian
    )


class EndBoarding(Order[Battle]):
    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.finish()

    def __str__(self) -> str:
        return "Send nobody else"


def boarding_orders(battle: Battle) -> list[Action]:
    found: list[Action] = []
    for ship in battle.fleet(battle.side):
        if ship.struck:
            continue
        orders = landing_orders(battle, ship)
        if ship.taken:
            orders.insert(0, Recall(ship.name))
        if _going(ship):
            near = [unit for unit in battle.units.values() if unit is not ship and unit.hex.distance(ship.hex) <= 1]
            orders[:0] = [Board(ship.name, unit.name) for unit in near]
        if orders:
            found += open_to(battle, ship, orders)
    return found


class Boarding(Step[Battle]):
    name = "board"
    title = "Boarding"
    rule = RULE
    summary = "He says which of his parties will cross, once the fire is over."
    orders = (EndBoarding, Board, Recall, PutAshore, PickUp)

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.waiting = () if battle.basic else battle.order[:1]

    def asks(self, battle: Battle) -> bool:
        return bool(boarding_orders(battle))

    def prompt(self, battle: Battle) -> str:
        return "Send men across. They go after this phase's fire, and small arms may catch them at the rail."

    def offers(self, battle: Battle) -> Sequence[Action]:
        return [EndBoarding(), *boarding_orders(battle)]
