"""The fight on deck [Boarding Actions]."""

from collections.abc import Mapping

from rulesbook.core import Dice, Log, counted
from rulesbook.galleons.battle.casualties import defenders, on_deck, settle
from rulesbook.galleons.battle.crew import ALL_OFFICERS, LEADERS, MARINES, headcount, plus
from rulesbook.galleons.battle.crossing import can_reach
from rulesbook.galleons.battle.orders import blow
from rulesbook.galleons.battle.parties import launch
from rulesbook.galleons.battle.prizes import RULE, capture, send_home
from rulesbook.galleons.battle.ships import Boarders, Ship
from rulesbook.galleons.battle.state import BOARDERS, DEFENDERS, Battle, Loss
from rulesbook.galleons.rolls import at_least


def kill_number(station: str, quality: str = "Trained") -> int:
    """The lowest roll with which a man kills: officers and marines do better, and so does a Crack crew."""
    return 6 - (station == MARINES or station in ALL_OFFICERS) - (quality == "Crack")


def kills(men: Mapping[str, int], dice: Dice, quality: str = "Trained", who: str = "men") -> int:
    """One die a man."""
    return sum(
        at_least(kill_number(station, quality)).roll(dice, f"the {who} on deck ({station})").passed
        for station, count in men.items()
        for _ in range(count)
    )


def _losses(ship: Ship, who: str, count: int, dice: Dice) -> list[Loss]:
    """One of the fallen is a leader on a roll no higher than the loss, and an officer on a 1, if there is one."""
    men = on_deck(ship, who)
    if not (count := min(count, headcount(men))):
        return []
    die = dice.roll("a leader among the fallen")
    pool, ranks = ("officers", ALL_OFFICERS) if die == 1 else ("leaders", LEADERS)
    leaders = int(die <= count and headcount(men, ranks) > 0)
    losses = Loss(ship.name, leaders, pool, who), Loss(ship.name, count - leaders, "crew", who)
    return [loss for loss in losses if loss.men]


def _is_led(ship: Ship) -> bool:
    return headcount(plus(ship.crew, ship.party), LEADERS) > 0


def melee(battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
    """One round on her deck. Nobody is marked off until both sides have rolled."""
    boarders = ship.boarders
    assert boarders
    if ship.struck or ship.merchant or not _is_led(ship):
        capture(battle, ship, log)
        return
    holding = defenders(ship)
    dealt, taken = kills(boarders.men, dice, boarders.quality, BOARDERS), kills(holding, dice, ship.quality, DEFENDERS)
    losses = (*_losses(ship, DEFENDERS, dealt, dice), *_losses(ship, BOARDERS, taken, dice))
    sides = counted(headcount(boarders.men), "boarder"), counted(headcount(holding), "defender")
    text = "On {}, {} against {}. The boarders kill {}, and the defenders {}."
    log.add(RULE, text, ship.name, *sides, dealt, taken, kind="melee", shows=blow(ship.name, ship.name, dealt + taken))
    if battle.options.pick_casualties:
        battle.losses += losses
    else:
        for loss in losses:
            settle(ship, loss, log)


def _retreat(battle: Battle, ship: Ship, boarders: Boarders, log: Log) -> None:
    """Over the rail to a ship that sent them or, if she lies further off and they can fly, into the air."""
    ship.boarders = None
    homes = [home for name in boarders.homes if (home := battle.units.get(name)) and home.team == boarders.team]
    alongside = next((home for home in homes if can_reach(home, ship)), None)
    if not (boarders.men and (alongside or (homes and (boarders.fly or boarders.conveyors)))):
        log.add(RULE, "The deck of {} is cleared of boarders.", ship.name)
        return
    log.add(RULE, "The boarders have no leader left.")
    if alongside:
        send_home(ship, boarders.men, alongside, log)
    else:
        launch(battle, boarders.men, ship, homes[0], log)


def decide(battle: Battle, ship: Ship, log: Log) -> None:
    """Once the fallen are marked off, the boarders go back, take her, or fight on in their next phase."""
    assert ship.boarders
    if not headcount(ship.boarders.men, LEADERS):
        _retreat(battle, ship, ship.boarders, log)
    elif not (defenders(ship) and _is_led(ship)):
        capture(battle, ship, log)
