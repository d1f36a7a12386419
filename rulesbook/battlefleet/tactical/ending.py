"""When a battle is over, and who then holds the world [16.42, 27.17]."""

from math import inf

from rulesbook.battlefleet.sides import SIDES, enemy_of
from rulesbook.battlefleet.tactical.recovery import conclude
from rulesbook.battlefleet.tactical.ships import Ship
from rulesbook.battlefleet.tactical.space import true_distance
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.battlefleet.tactical.victory import final_score, outcome
from rulesbook.core import Dice, Log, counted

LONGEST_LULL = 20  # turns. The book has no limit; see the ruling `broken-off`


def _present(battle: Battle) -> list[Ship]:
    """The ships on the Display. Until they are deployed, those that may be there on the first turn."""
    if battle.is_deployed:
        return list(battle.ships.values())
    return [ship for ship in battle.mustered if (battle.arrivals.get(ship.number) or 1) == 1]


def holder(battle: Battle) -> str | None:
    """Who holds the world, once a side has nothing left there to fight with; None until then."""
    fighting: set[str] = set()
    for ship in _present(battle):
        if ship.side not in fighting and battle.counts(ship):
            if fighting:
                return None
            fighting.add(ship.side)
    return battle.attacker if battle.attacker in fighting else battle.defender


def _nearest_side(battle: Battle) -> str:
    """Who holds the world when a battle is broken off. The attacker needs an armed ship nearer than any defender."""
    gaps = dict.fromkeys(SIDES, inf)
    for ship in _present(battle):
        if battle.counts(ship) and (ship.is_armed or ship.side == battle.defender):
            gap = 0 if ship.kind == "Base" else true_distance(ship.position, battle.centre)
            gaps[ship.side] = min(gaps[ship.side], gap)
    return battle.attacker if gaps[battle.attacker] < gaps[battle.defender] else battle.defender


def _end(battle: Battle, winner: str, dice: Dice, log: Log, reason: str = "") -> None:
    conclude(battle, winner, dice, log)
    battle.end(outcome(battle, final_score(battle, log), reason))


def _break_off(battle: Battle, why: str, dice: Dice, log: Log) -> None:
    winner = _nearest_side(battle)
    loser = enemy_of(winner)
    log.add("16.42", "The battle is broken off, by a house ruling: {}. {} must withdraw.", why, loser)
    for ship in battle.fleet(loser):
        if ship.is_ship and not ship.is_crippled:
            battle.depart(ship.number, "withdrawn")
    _end(battle, winner, dice, log, f"the battle was broken off, as {why}")


def _is_disarmed(battle: Battle) -> bool:
    for ships in (battle.ships, battle.reserves):
        for ship in ships.values():
            if ship.is_armed:
                return False
    return not battle.missiles


def end_if_decided(battle: Battle, dice: Dice, log: Log) -> None:
    if winner := holder(battle):
        what = "move or fight" if battle.in_war else "move"
        but = " and no working Base" if winner == battle.attacker else ""
        log.add("16.42", "{}: no ship left on the Display that can {}{}.", enemy_of(winner), what, but)
        _end(battle, winner, dice, log)
    elif _is_disarmed(battle):
        _break_off(battle, "neither side has a weapon left", dice, log)


def lull_warning(battle: Battle) -> str:
    """What to tell the players in the second half of a lull, while there is time to make for the world."""
    if battle.lull <= LONGEST_LULL // 2 or battle.reserves:
        return ""
    return (
        f" Unless a ship is harmed by the end of turn {battle.turn + max(0, LONGEST_LULL - battle.lull)}, the battle"
        f" is broken off. It goes to a working Base, or else to the side nearer the world, now at {battle.centre}."
    )


def end_if_stalled(battle: Battle, dice: Dice, log: Log) -> None:
    """At the end of a turn. A lull does not end a battle that a relief force is still to join."""
    if battle.lull >= LONGEST_LULL and not battle.reserves:
        _break_off(battle, f"no ship has been harmed for {LONGEST_LULL} turns", dice, log)
    elif battle.turn == battle.turn_limit and battle.in_war:
        _break_off(battle, f"it has reached the limit of {counted(battle.turn, 'turn')}", dice, log)
    elif battle.turn == battle.turn_limit:
        log.add("27.17", "The turn limit is reached, and the battle is undecided.")
        battle.end(outcome(battle))
