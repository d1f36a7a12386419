"""Moving men about in the Initiative Phase: stations, boarding parties and flying parties."""

from collections.abc import Sequence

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
    as_hands,
    by_worth,
    has_officer,
    headcount,
    is_rating,
    minus,
    plus,
    reposted,
    take,
)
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
        free = minus(free, {MANOEUVRE: free[MANOEUVRE]})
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


def usual_shifts(ship: Ship, free: Muster) -> list[tuple[str, str]]:
    """The moves that seamen are offered: from the deck to a vacancy, and from a station to the deck."""
    if not can_shift(ship):
        return []
    moves = []
    if DECKHANDS in free:
        for station in vacancies(ship):
            moves.append((DECKHANDS, station))
    if can_call_up(ship):
        for station in free:
            if station not in _NO_POST:
                moves.append((station, DECKHANDS))
    return moves


class Reassign(ShipOrder):
    """Send one seaman from the deck to a vacant `station`, or from his `source` to the deck."""

    source: str
    station: str

    rule = "Ship's Crew"
    heading = "Move a seaman"
    is_basic = True

    def objection(self, battle: Battle, ship: Ship) -> str | None:
        is_free = can_shift(ship) and is_rating(self.source) and self.source in free_men(ship)
        if self.source == self.station or not is_free:
            return "She has no seaman there who is free to go. Marines, slaves and stunned men take no other work."
        if self.station == DECKHANDS and not can_call_up(ship):
            return "With boarders aboard, it takes an officer to bring more men on deck."
        if self.station != DECKHANDS and not vacancies(ship, [self.station]):
            return "That is no vacancy that a seaman of this crew can fill."
        return None

    def obey(self, battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
        ship.crew = reposted(ship.crew, self.source, self.station)
        log.add(self.rule, "On {}, a man goes from {} to {}.", ship.name, self.source, self.station)

    def __str__(self) -> str:
        return f"{self.ship}: one man from {self.source} to {self.station}"


def usual_party(ship: Ship, all_hands: bool = False) -> Muster:
    """An officer with the marines and deckhands; with `all_hands`, everyone but those who fly her."""
    free = free_men(ship)
    leader = {} if has_officer(ship.party) else take(free, 1, (OFFICERS, MARINE_OFFICERS, CAPTAIN))
    rest = minus(free, leader)
    stations = [s for s in rest if s not in _FLY_HER] if all_hands else ON_DECK
    return plus(leader, take(rest, ship.men, stations))


def muster(ship: Ship, men: Muster) -> Ship:
    """A copy of her sheet with these men marked off their stations and into her boarding party."""
    after = ship.copy()
    after.crew, after.party = minus(ship.crew, men), plus(ship.party, men)
    return after


def volunteers(ship: Ship, free: Muster) -> list[str]:
    """The stations from which a man may join her party now. It starts with an officer, unless she is boarded."""
    if ship.kind != SHIP or ship.merchant or (ship.stunned and not ship.boarders):
        return []
    if ship.is_officered if ship.boarders else has_officer(ship.party):
        return list(free)
    return list(filter(free.__contains__, ALL_OFFICERS))


def answers_the_call(ship: Ship, stations: list[str], all_hands: bool) -> bool:
    """Whether the `usual_party` would gain a man, given the stations of her `volunteers`."""
    for station in stations:
        if station not in _FLY_HER if all_hands else station in ON_DECK:
            return True
    return bool(stations) and not has_officer(ship.party) and has_officer(ship.crew)


_NO_VOLUNTEER = "Nobody there can join: a party needs an officer, and a crew that is not stunned."


def _join(ship: Ship, men: Muster, log: Log) -> None:
    ship.crew, ship.party = minus(ship.crew, men), plus(ship.party, men)
    log.add(RULE, "The boarding party of {} gains {}.", ship.name, Men(men.items()))


class FormParty(ShipOrder):
    all_hands: bool = False

    rule = RULE

    def objection(self, battle: Battle, ship: Ship) -> str | None:
        return None if answers_the_call(ship, volunteers(ship, free_men(ship)), self.all_hands) else _NO_VOLUNTEER

    def obey(self, battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
        _join(ship, usual_party(ship, self.all_hands), log)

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
        _join(ship, {self.station: 1}, log)

    def __str__(self) -> str:
        return f"{self.ship}: add one boarder from {self.station}"


def disband(ship: Ship) -> None:
    """Each man goes back to his station, or to the deck if it is gone or full."""
    room = {
        station: min(men, max(0, ship.complement.get(station, 0) - ship.crew.get(station, 0)))
        for station, men in ship.party.items()
        if not (ship.taken or (station in ship.guns and ship.guns[station].is_lost))
    }
    back = {station: men for station, men in room.items() if men}
    ship.crew, ship.party = plus(plus(ship.crew, back), as_hands(minus(ship.party, back))), {}
    ship.fill_posts()


class Disband(ShipOrder):
    rule = RULE

    def objection(self, battle: Battle, ship: Ship) -> str | None:
        if not ship.party:
            return "She has no boarding party."
        return "Her crew is stunned, and cannot change stations." if ship.stunned else None

    def obey(self, battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
        disband(ship)
        log.add(RULE, "The boarding party of {} goes back to its stations.", ship.name)

    def __str__(self) -> str:
        return f"{self.ship}: disband the boarding party"


def fliers(ship: Ship) -> Muster:
    """High Martians all fly. Others need a conveyor each, and one a hull size can take off in a turn."""
    if ship.high_martian:
        return ship.party
    if "conveyors" not in ship.stores:
        return {}
    room = min(ship.stores.get("conveyors", 0), ship.size - ship.flown_off)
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
