"""Going over to another ship's deck, once the fire is over [Boarding Actions]."""

from rulesbook.core import Bar, Dice, Log, Order, Who, noted, term
from rulesbook.galleons.battle.aspects import aspects_at, relative_bearing
from rulesbook.galleons.battle.crew import (
    ALL_OFFICERS,
    Men,
    Muster,
    as_hands,
    by_prowess,
    has_officer,
    headcount,
    minus,
    plus,
    take,
)
from rulesbook.galleons.battle.offers import reused
from rulesbook.galleons.battle.orders import Listed, blow
from rulesbook.galleons.battle.prizes import RULE
from rulesbook.galleons.battle.ships import ASHORE, FLIERS, SHIP, Boarders, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.yard.design import BOW, STERN

MEN_PER_HULL = 5


def crossing_limit(hull_size: int, other_size: int, end_on: bool = False) -> int:
    """The most men who cross in one phase; half as many over a bow or stern."""
    limit = term(MEN_PER_HULL, "men") * term(min(hull_size, other_size), "(the smaller hull)")
    return noted("Room to cross", (limit / term(2, "(end-on)") if end_on else limit).up())


def men_across(party: int, limit: int, cut_down: int = 0) -> int:
    """How many of a party get over, when `cut_down` of them have fallen at the rail."""
    over = term(min(party, limit), "who start across") - term(cut_down, "cut down")
    return noted("Men who get over", over.down().at_least(0))


def flies(ship: Ship) -> bool:
    return ship.high_martian or ship.kind == FLIERS


def party_of(ship: Ship) -> Muster:
    return ship.crew if ship.kind == FLIERS else ship.party


def can_reach(ship: Ship, target: Ship) -> bool:
    if flies(ship):
        return (ship.hex, ship.altitude) == (target.hex, target.altitude) and target.kind in (SHIP, ASHORE)
    return target.name in ship.lashed


def _destination(battle: Battle, ship: Ship) -> Ship | None:
    """The ship that her party stands ready to board, if it still can."""
    target = battle.units.get(ship.crossing)
    if target is None or ship.stunned or not can_reach(ship, target):
        return None
    return None if target.boarders and ship.team not in (target.team, target.boarders.team) else target


def _needs_an_officer(ship: Ship, target: Ship) -> bool:
    return target.team != ship.team and not target.boarders


def _room(ship: Ship, target: Ship) -> int:
    """How many of her party can cross in this phase."""
    men = headcount(party_of(ship))
    if flies(ship):
        return men
    ends = aspects_at(relative_bearing(ship, target)) + aspects_at(relative_bearing(target, ship))
    limit = crossing_limit(ship.size, target.size, BOW in ends or STERN in ends)
    return men_across(men + ship.cut_down, limit, ship.cut_down)


def _officers(ship: Ship) -> list[str]:
    return [station for station in party_of(ship) if station in ALL_OFFICERS]


def _picked(ship: Ship, target: Ship) -> Muster:
    """Those who are sure to cross. An officer leads, and he goes without saying if all hers are of one rank."""
    if not ship.chosen and _needs_an_officer(ship, target) and len(ranks := _officers(ship)) == 1:
        return take(party_of(ship), min(1, _room(ship, target)), ranks)
    return ship.chosen


def _first_wave(ship: Ship, target: Ship) -> Muster:
    """The men who were picked, and then the usual order: officers, petty officers, marines and seamen."""
    picked = _picked(ship, target)
    rest = minus(party_of(ship), picked)
    order = dict.fromkeys(reversed((*by_prowess(rest), *ALL_OFFICERS)))
    return plus(picked, take(rest, _room(ship, target) - headcount(picked), order))


def _candidates(battle: Battle, ship: Ship) -> list[str]:
    """The stations from which the next man may be picked. There are none if no pick could change who crosses."""
    if (target := _destination(battle, ship)) is None:
        return []
    picked = _picked(ship, target)
    rest = minus(ship.party, picked)
    if len(rest) < 2 or not 0 < _room(ship, target) - headcount(picked) < headcount(rest):
        return []
    return _officers(ship) if _needs_an_officer(ship, target) and not picked else list(rest)


class SendAcross(Order[Battle]):
    """Pick a man from `station` to cross in this phase or, with none given, fill the places in the usual order."""

    ship: Who[str]
    station: str = ""

    heading = "Send one across"

    def bar(self, battle: Battle) -> Bar | None:
        ship = battle.units.get(self.ship)
        if ship is None or ship.side != battle.side or not (stations := _candidates(battle, ship)):
            return Bar(RULE, "You have no choice of men to make for {!r}.", self.ship)
        return Bar(RULE, "Choose from: {}.", Listed(stations)) if self.station not in ("", *stations) else None

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        ship = battle.own(self.ship)
        target = battle.units[ship.crossing]
        ship.chosen = plus(_picked(ship, target), {self.station: 1}) if self.station else _first_wave(ship, target)

    def __str__(self) -> str:
        return f"{self.ship}: " + (f"send one from {self.station}" if self.station else "cross in the usual order")


def question(battle: Battle, ship: Ship) -> str:
    target = battle.units[ship.crossing]
    room, picked = _room(ship, target), Men(_picked(ship, target).items())
    return f"Only {room} of the party can cross from {ship.name} to {target.name}. Pick who goes. So far: {picked}."


_send = reused(SendAcross)


def picks(battle: Battle) -> list[SendAcross]:
    """Those for the first ship of the side to act that has a choice of men."""
    for ship in battle.fleet(battle.side):
        if ship.crossing and (stations := _candidates(battle, ship)):
            return [_send(ship.name, station) for station in ("", *stations)]
    return []


def cross(battle: Battle, ship: Ship, log: Log) -> None:
    target = _destination(battle, ship)
    going = _first_wave(ship, target) if target else {}
    ship.crossing, ship.cut_down, ship.chosen = "", 0, {}
    if target is None:
        return
    if _needs_an_officer(ship, target) and not has_officer(party_of(ship)):
        log.add(RULE, "The party of {} has no officer left to lead it across.", ship.name)
        return
    if not going:
        return
    shows = blow(ship.name, target.name, headcount(going))
    log.add(RULE, "From {}, {} cross to {}.", ship.name, Men(going.items()), target.name, kind="boarding", shows=shows)
    if ship.kind == FLIERS:
        battle.remove(ship, "gone aboard")
    else:
        ship.party = minus(ship.party, going)
    if target.team == ship.team:
        _reinforce(ship, going, target)
    else:
        _storm(battle, ship, going, target, log)


def _has_conveyors(ship: Ship) -> bool:
    return ship.kind == FLIERS and ship.design.yard == "British" and not ship.high_martian


def _sent_by(ship: Ship) -> str:
    return ship.home if ship.kind == FLIERS and ship.home else ship.name


def _reinforce(ship: Ship, men: Muster, friend: Ship) -> None:
    friend.crew, friend.struck = plus(friend.crew, as_hands(men)), False
    if has_officer(men):
        friend.home = _sent_by(ship)
    if _has_conveyors(ship):
        friend.stores = plus(friend.stores, {"conveyors": headcount(men)})


def _joined(first: Boarders, second: Boarders) -> Boarders:
    """Two parties on one deck fight as one, in the phases of the side that came first."""
    larger = max(first, second, key=lambda party: headcount(party.men))
    consorts = tuple(dict.fromkeys(name for name in first.homes + second.homes if name != larger.home))
    fly, conveyors = first.fly and second.fly, first.conveyors and second.conveyors
    return larger._replace(
        side=first.side, men=plus(first.men, second.men), fly=fly, conveyors=conveyors, consorts=consorts
    )


def _storm(battle: Battle, ship: Ship, men: Muster, target: Ship, log: Log) -> None:
    if target.kind == SHIP and not (target.boarders or target.struck or battle.is_commanded(target)):
        target.struck = True
        log.add("Ship's Crew", "{} has no officer, and surrenders to the boarders.", target.name)
    is_british = (ship.design.yard == "British") != ship.foreign
    kit = ship.quality, ship.arms, "British" if is_british else "Martian", ship.high_martian, _has_conveyors(ship)
    party = Boarders(ship.side, ship.team, _sent_by(ship), men, *kit)
    target.boarders = _joined(target.boarders, party) if target.boarders else party
