"""The end of a player's phase: who crosses, the fight on deck, and his repairs."""

from collections.abc import Iterator

from rulesbook.core import Dice, Job, Log, Step
from rulesbook.galleons.battle.crossing import SendAcross, cross, picks, question
from rulesbook.galleons.battle.initiative import Ordering
from rulesbook.galleons.battle.melee import decide, melee
from rulesbook.galleons.battle.movement import Moving
from rulesbook.galleons.battle.prizes import must_surrender, surrender
from rulesbook.galleons.battle.repairs import needs_repair, repair
from rulesbook.galleons.battle.ships import SHIP, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.battle.victory import count_lull, end_if_decided

_FOUGHT = "fought"
_NEXT_PLAYER, _NEXT_TURN = Job(Moving.name), Job(Ordering.name)


def _boarded_by(battle: Battle, side: str) -> list[Ship]:
    return [unit for unit in battle.units.values() if unit.boarders and unit.boarders.side == side]


def _is_boarding(battle: Battle) -> bool:
    for unit in battle.units.values():  # noqa: SIM110 (`any` is twice as slow)
        if unit.crossing or unit.boarders:
            return True
    return False


def _fight(battle: Battle, side: str, dice: Dice, log: Log) -> None:
    for unit in battle.fleet(side):
        if unit.crossing:
            cross(battle, unit, log)
    for unit in _boarded_by(battle, side):
        melee(battle, unit, dice, log)


def _recover(battle: Battle, unit: Ship, side: str, dice: Dice, log: Log) -> None:
    if unit.side == side and unit.kind == SHIP:
        repair(battle, unit, dice, log)
    if must_surrender(battle, unit):
        surrender(unit, log)
    unit.evading, unit.bled, unit.stunned = 0, False, unit.stunned and unit.stunned - 1


def _recovering(battle: Battle, side: str) -> Iterator[Ship]:
    """The units for which `_recover` has anything to do, as each one's turn comes. No other's sheet need be copied."""
    for name in list(battle.units):
        if (unit := battle.units.get(name)) is None:
            continue
        is_due = unit.kind == SHIP and ((unit.side == side and needs_repair(unit)) or must_surrender(battle, unit))
        if is_due or unit.evading or unit.bled or unit.stunned:
            battle.own_at(unit.hex)
            yield battle.units[name]


class Closing(Step[Battle]):
    """Its work is in `end`, so that the casualties and torpedoes of the fire before it are settled first."""

    name = "melee"
    title = "Repairs"
    rule = "Fire"
    summary = "His boarders cross and fight. He fights fires and frees jams. Then the next player moves."
    orders = (SendAcross,)

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.waiting = ()
        for unit in battle.units.values():
            if unit.crossing:
                battle.waiting = battle.order[:1]

    def asks(self, battle: Battle) -> bool:
        return bool(picks(battle))

    def prompt(self, battle: Battle) -> str:
        return question(battle, battle.units[picks(battle)[0].ship])

    def offers(self, battle: Battle) -> list[SendAcross]:
        return picks(battle)

    def end(self, battle: Battle, dice: Dice, log: Log) -> None:
        side = battle.order[0]
        if _is_boarding(battle):
            battle.own_all()
            if battle.job.subject != _FOUGHT:
                _fight(battle, side, dice, log)
                if battle.losses:  # come back when the players have picked the fallen
                    battle.do_next(Job(self.name, subject=_FOUGHT))
                    return
            for unit in _boarded_by(battle, side):
                decide(battle, unit, log)
        for unit in _recovering(battle, side):
            _recover(battle, unit, side, dice, log)
        battle.order = battle.order[1:]
        if not battle.order:
            count_lull(battle)
            battle.turn += 1
        battle.do_next(_NEXT_PLAYER if battle.order else _NEXT_TURN)
        end_if_decided(battle, log)
