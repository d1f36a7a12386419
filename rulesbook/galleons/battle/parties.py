"""Moving men about in the Initiative Phase: stations, boarding parties and flying parties."""

from collections.abc import Collection, Sequence
from functools import lru_cache, partial

from rulesbook.core import Dice, Log
from rulesbook.galleons.battle.commissioning import party
from rulesbook.galleons.battle.crew import (
    ALL_OFFICERS,
    CAPTAIN,
    DECKHANDS,
    GUARD,
    HELMSMAN,
    MANOEUVRE,
    MARINE_OFFICERS,
    NOT_RATINGS,
    OFFICERS,
    ON_DECK,
    TRIMSMAN,
    Men,
    Muster,
    as_a_hand,
    as_hands,
    by_worth,
    has_officer,
    headcount,
    minus,
    one_fewer,
    one_man,
    one_more,
    plus,
    take,
)
from rulesbook.galleons.battle.offers import ByStation
from rulesbook.galleons.battle.orders import ShipOrder
from rulesbook.galleons.battle.prizes import RULE
from rulesbook.galleons.battle.ships import SHIP, Ship
from rulesbook.galleons.battle.state import Battle

_FLY_HER = (CAPTAIN, HELMSMAN, TRIMSMAN)
_NO_POST = NOT_RATINGS | {DECKHANDS}  # every other station is a post for a seaman


def free_men(ship: Ship) -> Muster:
    """Those who may leave their stations: not the guard, nor a High Martian galley's slaves [High Martians]."""
    free = ship.crew
    if GUARD in free:
        free = minus(free, {GUARD: free[GUARD]})
    if ship.high_martian and MANOEUVRE in free and ship.design.propulsion == "galley":
        free = free.copy()
        del free[MANOEUVRE]
    return free


def vacancies(ship: Ship, among: Sequence[str] = ()) -> list[str]:
    """Seamen's stations that are short of men and can be filled: all of them, or those `among` the ones given."""
    found: list[str] = []
    crew, full = ship.crew, ship.complement
    if crew is full or ship.foreign or ship.kind != SHIP:
        return found
    for station in among or full:
        if station in _NO_POST or station not in full or (station in crew and crew[station] >= full[station]):
            continue
        gun = ship.guns.get(station)
        if not (gun and gun.state and gun.is_lost) and not (station == MANOEUVRE and ship.blown):
            found.append(station)
    return found


def can_shift(ship: Ship) -> bool:
    return ship.kind == SHIP and not ship.stunned


def can_call_up(ship: Ship) -> bool:
    """Deckhands defend her, and only an officer can add to the defenders [Boarding Actions]."""
    return not ship.boarders or ship.is_officered


class Reassign(ShipOrder):
    """Send one seaman from the deck to a vacant `station`, or from his `source` to the deck."""

    source: str
    station: str

    rule = "Ship's Crew"
    heading = "Move a seaman"
    is_basic = True

    def objection(self, battle: Battle, ship: Ship) -> str | None:
        is_free = can_shift(ship) and self.source not in NOT_RATINGS and self.source in free_men(ship)
        if self.source == self.station or not is_free:
            return "She has no seaman there who is free to go. Marines, slaves and stunned men take no other work."
        if self.station == DECKHANDS and not can_call_up(ship):
            return "With boarders aboard, it takes an officer to bring more men on deck."
        if self.station != DECKHANDS and not vacancies(ship, [self.station]):
            return "That is no vacancy that a seaman of this crew can fill."
        return None

    def obey(self, battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
        ship.crew = one_more(one_fewer(ship.crew, self.source), self.station)
        log.add(self.rule, "On {}, a man goes from {} to {}.", ship.name, self.source, self.station)

    def __str__(self) -> str:
        return f"{self.ship}: one man from {self.source} to {self.station}"


@lru_cache(maxsize=256)
def _shifts(name: str) -> tuple[ByStation[Reassign], ByStation[Reassign]]:
    return ByStation(partial(Reassign, name, DECKHANDS)), ByStation(lambda post: Reassign(name, post, DECKHANDS))


def usual_shifts(ship: Ship, free: Muster) -> list[Reassign]:
    """The moves that seamen are offered: from the deck to a vacancy, and from a station to the deck."""
    if not can_shift(ship):
        return []
    from_deck, to_deck = _shifts(ship.name)
    moves = []
    if DECKHANDS in free:
        for station in vacancies(ship):
            moves.append(from_deck[station])
    if can_call_up(ship):
        for station in free:
            if station not in _NO_POST:
                moves.append(to_deck[station])
    return moves


def usual_party(ship: Ship, all_hands: bool = False) -> Muster:
    """An officer with the marines and deckhands; with `all_hands`, everyone but those who fly her."""
    free = free_men(ship)
    men = {} if has_officer(ship.party) else take(free, 1, (OFFICERS, MARINE_OFFICERS, CAPTAIN))
    for station in free if all_hands else ON_DECK:
        if station in free and station not in _FLY_HER:
            men[station] = free[station]
    return men


def muster(ship: Ship, men: Muster) -> Ship:
    """A copy of her sheet with these men marked off their stations and into her boarding party."""
    after = ship.copy()
    after.crew, after.party = minus(ship.crew, men), plus(ship.party, men)
    return after


def volunteers(ship: Ship, free: Muster) -> Collection[str]:
    """The stations from which a man may join her party now. It starts with an officer, unless she is boarded."""
    if ship.kind != SHIP or ship.merchant or (ship.stunned and not ship.boarders):
        return []
    if ship.is_officered if ship.boarders else has_officer(ship.party):
        return free
    return [*filter(free.__contains__, ALL_OFFICERS)]


def answers_the_call(ship: Ship, stations: Collection[str], all_hands: bool) -> bool:
    """Whether the `usual_party` would gain a man, given the stations of her `volunteers`."""
    for station in stations:
        if station not in _FLY_HER if all_hands else station in ON_DECK:
            return True
    return bool(stations) and not has_officer(ship.party) and has_officer(ship.crew)


_NO_VOLUNTEER = "Nobody there can join: a party needs an officer, and a crew that is not stunned."
_GAINS = "The boarding party of {} gains {}."


class FormParty(ShipOrder):
    all_hands: bool = False

    rule = RULE

    def objection(self, battle: Battle, ship: Ship) -> str | None:
        return None if answers_the_call(ship, volunteers(ship, free_men(ship)), self.all_hands) else _NO_VOLUNTEER

    def obey(self, battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
        men = usual_party(ship, self.all_hands)
        ship.crew, ship.party = minus(ship.crew, men), plus(ship.party, men)
        log.add(RULE, _GAINS, ship.name, Men(men.items()))

    def __str__(self) -> str:
        return f"{self.ship}: {'all hands to' if self.all_hands else 'form'} the boarding party"


class JoinParty(ShipOrder):
    """Add one man to the boarding party. The first must be an officer."""

    station: str

    rule = RULE
    heading = "Add one boarder"

    def objection(self, battle: Battle, ship: Ship) -> str | None:
        return None if self.station in volunteers(ship, free_men(ship)) else _NO_VOLUNTEER

    def obey(self, battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
        ship.crew, ship.party = one_fewer(ship.crew, self.station), one_more(ship.party, self.station)
        log.add(RULE, _GAINS, ship.name, one_man(self.station))

    def __str__(self) -> str:
        return f"{self.ship}: add one boarder from {self.station}"


@lru_cache(maxsize=256)
def enlistments(name: str) -> ByStation[JoinParty]:
    return ByStation(partial(JoinParty, name))


def disband(ship: Ship) -> None:
    """Each man goes back to his station, or to the deck if it is gone or full."""
    crew, spare = ship.crew.copy(), []
    for station, men in ship.party.items():
        is_gone = ship.taken or (station in ship.guns and ship.guns[station].is_lost)
        there = crew.get(station, 0)
        if not is_gone and (room := ship.complement.get(station, 0) - there) > 0:
            crew[station] = there + (men if men < room else room)
            men -= room
        if men > 0:
            spare.append((as_a_hand(station), men))
    for rank, men in spare:
        crew[rank] = crew.get(rank, 0) + men
    ship.crew, ship.party = crew, {}
    ship.fill_posts()


class Disband(ShipOrder):
    rule = RULE

    def objection(self, battle: Battle, ship: Ship) -> str | None:
        if not ship.party:
            return "She has no boarding party."
        return None if can_shift(ship) else "Her crew is stunned, and cannot change stations."

    def obey(self, battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
        disband(ship)
        log.add(RULE, "The boarding party of {} goes back to its stations.", ship.name)

    def __str__(self) -> str:
        return f"{self.ship}: disband the boarding party"


def fliers(ship: Ship) -> Muster:
    """High Martians all fly. Others need a conveyor each, and one a hull size can take off in a turn."""
    if ship.high_martian:
        return ship.party
    if (room := min(ship.stores.get("conveyors", 0), ship.size - ship.flown_off)) <= 0:
        return {}
    return take(ship.party, room, reversed(by_worth(ship.party)))


def launch(battle: Battle, men: Muster, deck: Ship, home: Ship, log: Log) -> None:
    """Men of the ship `home` take to the air from `deck`."""
    battle.launched += 1
    unit = party(as_hands(men), home.side, deck.hex, yard=home.design.yard, altitude=deck.altitude, team=home.team)
    unit.name, unit.quality, unit.high_martian = f"Fliers {battle.launched}", home.quality, home.high_martian
    battle.units[unit.name], unit.home = unit, home.name
    rule = "High Martians" if home.high_martian else "Throckmorton Conveyors"
    log.add(rule, "From {}, {} take off as {}.", deck.name, Men(men.items()), unit.name)


class TakeWing(ShipOrder):
    """Her boarding party takes off as a flying party."""

    rule = "High Martians"

    def objection(self, battle: Battle, ship: Ship) -> str | None:
        if not ship.party or ship.stunned or ship.boarders or not has_officer(fliers(ship)):
            return "She needs a boarding party with an officer, and wings or conveyors for it."
        return None

    def obey(self, battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
        men = fliers(ship)
        ship.party = minus(ship.party, men)
        if not ship.high_martian:
            ship.use("conveyors", headcount(men))
            ship.flown_off += headcount(men)
        launch(battle, men, ship, ship, log)

    def __str__(self) -> str:
        return f"{self.ship}: the boarding party takes wing"
