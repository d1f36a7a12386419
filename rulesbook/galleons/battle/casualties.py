"""Who falls when a ship loses men [Damage]."""

from rulesbook.core import Action, Bar, Dice, Log, Order, Step
from rulesbook.galleons.battle.crew import (
    ALL_OFFICERS,
    BRIDGE,
    LEADERS,
    MANOEUVRE,
    ON_DECK,
    Men,
    Muster,
    by_prowess,
    by_worth,
    headcount,
    minus,
    plus,
    take,
)
from rulesbook.galleons.battle.orders import Listed, blow
from rulesbook.galleons.battle.ships import SHIP, Ship
from rulesbook.galleons.battle.state import AT_THE_RAIL, BOARDERS, Battle, Loss
from rulesbook.galleons.rolls import at_least

IN_PARTY = "boarding party"


def _spare_hands(ship: Ship) -> int:
    """Turncranks or topmen that can fall before the next row, and a point of speed, is lost."""
    lost = ship.rows_lost
    return max(0, ship.crew.get(MANOEUVRE, 0) - sum(ship.rows[lost + 1 :]) - 1)


def defenders(ship: Ship) -> Muster:
    """Her boarding party, deckhands, marines and spare petty officers [Boarding Actions]."""
    return plus(ship.party, ship.crew if ship.is_party else take(ship.crew, ship.men, ON_DECK))


def on_deck(ship: Ship, who: str) -> Muster:
    if who == AT_THE_RAIL:
        return ship.party
    return ship.boarders.men if who == BOARDERS and ship.boarders else defenders(ship)


def stations(ship: Ship, pool: str, who: str = "") -> list[str]:
    """Where a casualty may be taken, in the usual order: those whose loss matters least come first."""
    if who:
        men = on_deck(ship, who)
        ranks = {"officers": ALL_OFFICERS, "leaders": LEADERS}.get(pool) or by_prowess(men)
        return [station for station in ranks if station in men]
    if pool != "crew":
        listed = [station for station in (BRIDGE if pool == "bridge" else LEADERS) if station in ship.crew]
        return [*listed, IN_PARTY] if pool == "leaders" and headcount(ship.party, LEADERS) else listed
    order = by_worth(ship.crew)
    if _spare_hands(ship):
        order.insert(0, order.pop(order.index(MANOEUVRE)))
    if ship.party:
        order.insert(sum(station not in LEADERS for station in order), IN_PARTY)
    return order


def _mark_off(ship: Ship, station: str, loss: Loss) -> None:
    if loss.who == BOARDERS and ship.boarders:
        ship.boarders = ship.boarders._replace(men=minus(ship.boarders.men, {station: 1}))
    elif loss.who and station in ship.party:
        ship.party = minus(ship.party, {station: 1})
    elif station == IN_PARTY:
        ranks = LEADERS if loss.pool == "leaders" else by_worth(ship.party)
        ship.party = minus(ship.party, take(ship.party, 1, ranks))
    else:
        ship.crew = minus(ship.crew, {station: 1})


def _tell(loss: Loss, fallen: Muster, log: Log) -> None:
    if loss.who:
        log.add("Boarding Actions", "On {}, the {} lose {}.", loss.ship, loss.who, Men(fallen.items()))
    elif fallen:
        shows = blow(loss.ship, loss.ship, headcount(fallen))
        log.add("Damage", "{} loses {}.", loss.ship, Men(fallen.items()), kind="men", shows=shows)


def settle(ship: Ship, loss: Loss, log: Log) -> None:
    """Mark them off in the usual order."""
    fallen: Muster = {}
    for _ in range(loss.men):
        for station in stations(ship, loss.pool, loss.who)[:1]:
            _mark_off(ship, station, loss)
            fallen[station] = fallen.get(station, 0) + 1
    _tell(loss, fallen, log)


def lose_men(battle: Battle, ship: Ship, count: int, pool: str, log: Log, who: str = "") -> None:
    """Mark men off at once, or leave them for her player to pick."""
    if not count:
        return
    if battle.options.pick_casualties and ship.kind == SHIP:
        battle.losses += (Loss(ship.name, count, pool, who),)
        return
    settle(ship, Loss(ship.name, count, pool, who), log)
    if ship.kind != SHIP and not ship.men:
        log.add("Damage", "{} is wiped out.", ship.name)
        battle.remove(ship, "wiped out")


def suffer(battle: Battle, ship: Ship, count: int, dice: Dice, log: Log, who: str = "") -> None:
    """Crew casualties. Once a phase, a 6 makes one of them an officer or petty officer."""
    if count and not ship.bled:
        ship.bled = True
        if stations(ship, "leaders", who) and at_least(6).roll(dice, "an officer among the casualties").passed:
            log.add("Damage", "A 6: an officer or petty officer of {} is hit.", ship.name)
            lose_men(battle, ship, 1, "leaders", log, who)
            count -= 1
    if not ship.fate:
        lose_men(battle, ship, count, "crew", log, who)


def at_the_rail(battle: Battle, ship: Ship) -> int:
    """The men of a party that is crossing, less those who are hit and have yet to be picked."""
    if not ship.crossing:
        return 0
    hit = sum(loss.men for loss in battle.losses if (loss.ship, loss.who) == (ship.name, AT_THE_RAIL))
    return max(0, headcount(ship.party) - hit)


def sweep_deck(battle: Battle, ship: Ship, count: int, dice: Dice, log: Log) -> None:
    """Casualties from small arms or grape, which fall first on a party that is crossing [Boarding Actions]."""
    fallen = min(count, at_the_rail(battle, ship))
    ship.cut_down += fallen
    suffer(battle, ship, fallen, dice, log, AT_THE_RAIL)
    suffer(battle, ship, count - fallen, dice, log)


class MarkOff(Order[Battle]):
    """Take the next casualty at `station`, or with none given, all that are due in the usual order."""

    station: str = ""

    heading = "Take one from"

    def bar(self, battle: Battle) -> Bar | None:
        if self.station and self.station not in (choices := _choices(battle)):
            return Bar("Damage", "Choose from: {}.", Listed(choices))
        return None

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        loss, battle.losses = battle.losses[0], battle.losses[1:]
        ship = battle.own(loss.ship)
        if not self.station:
            settle(ship, loss, log)
            return
        _mark_off(ship, self.station, loss)
        _tell(loss, {self.station: 1}, log)
        if loss.men > 1:
            battle.losses = (loss._replace(men=loss.men - 1), *battle.losses)

    def __str__(self) -> str:
        return f"Lose one: {self.station}" if self.station else "Take the losses in the usual order"


def _choices(battle: Battle) -> list[str]:
    loss = battle.losses[0]
    return stations(battle.units[loss.ship], loss.pool, loss.who)


class PickingCasualties(Step[Battle]):
    name = "casualties"
    orders = (MarkOff,)

    def is_open(self, battle: Battle) -> bool:
        return battle.losses != ()

    def asks(self, battle: Battle) -> bool:
        return len(_choices(battle)) > 1

    def pass_on(self, battle: Battle, dice: Dice, log: Log) -> None:
        MarkOff().carry_out(battle, dice, log)

    def prompt(self, battle: Battle) -> str:
        loss = battle.losses[0]
        if loss.who:
            return f"On {loss.ship}, the {loss.who} lose {loss.men} from their {loss.pool}. Choose who falls."
        return f"{loss.ship} loses {loss.men} from her {loss.pool}. Choose who falls."

    def offers(self, battle: Battle) -> list[Action]:
        return [MarkOff(), *map(MarkOff, _choices(battle))]
