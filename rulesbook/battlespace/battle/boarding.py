"""Grappling, boarding and capture in a battle [Boarding Actions]."""

from collections.abc import Sequence

from rulesbook.battlespace.battle.control import logged_roll
from rulesbook.battlespace.battle.declaring import finish_declaring
from rulesbook.battlespace.battle.maneuvers import thrust_budget
from rulesbook.battlespace.battle.marines import boarding_round
from rulesbook.battlespace.battle.sections import Section
from rulesbook.battlespace.battle.state import Battle, Boarding, Unit
from rulesbook.core import Action, Bar, Dice, Log, Order, Total, Who, Whom

RULE = "Boarding Actions"
GRAPPLE_NUMBER = 8


def _is_attached(unit: Unit, other: Unit) -> bool:
    return (unit.host == other.name and unit.place == "docked") or (other.host == unit.name and other.place == "docked")


def _prizes(battle: Battle, unit: Unit) -> list[str]:
    """The enemy ships that a unit is attached to, or that an assault shuttle has matched courses with."""
    if not unit.boarders or any(boarding.attacker == unit.name for boarding in battle.boardings):
        return []
    is_free_shuttle = unit.craft.design.kind == "shuttle" and unit.place == "flying" and not unit.out_of_control
    return [
        ship.name
        for ship in battle.units.values()
        if ship.side != unit.side
        and ship.craft.design.sheet
        and (_is_attached(unit, ship) or (is_free_shuttle and unit.is_matched_with(ship)))
    ]


class Board(Order[Battle]):
    """Send the marines across, grappling first if the target can still maneuver. It ends the unit's attacks."""

    target: Whom[str]

    def bar(self, battle: Battle) -> Bar | None:
        if self.target in _prizes(battle, battle.active):
            return None
        return Bar(RULE, "Boarders need a ship docked to the enemy, or a shuttle with its hex, heading and velocity.")

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        unit, ship = battle.active, battle.units[self.target]
        is_attached = _is_attached(unit, ship)
        is_active = thrust_budget(battle, ship) or (ship.craft.station_keeping and not ship.out_of_control)
        number = Total.of(("grapple", GRAPPLE_NUMBER))
        if is_attached or not is_active or not logged_roll(unit, number, RULE, "to grapple", dice, log):
            battle.boardings += (Boarding(unit.name, ship.name),)
            log.add(
                RULE, "{} boards {}: {:g} Marine Points to {:g}.", unit.name, ship.name, unit.boarders, ship.defenders
            )
        finish_declaring(battle, log)

    def __str__(self) -> str:
        return f"Board {self.target}"


def _defended(battle: Battle, *states: str) -> list[Boarding]:
    """The boardings, in one of those states, of ships of the side to act."""
    live = [
        b for b in battle.boardings if b.state in states and b.attacker in battle.units and b.target in battle.units
    ]
    return [boarding for boarding in live if battle.units[boarding.target].side == battle.side]


class Surrender(Order[Battle]):
    unit: Who[str]

    def _fights(self, battle: Battle) -> list[Boarding]:
        return [fight for fight in _defended(battle, "fighting", "partial control") if fight.target == self.unit]

    def bar(self, battle: Battle) -> Bar | None:
        return None if self._fights(battle) else Bar(RULE, "Only a ship of yours with boarders aboard can surrender.")

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        _capture(battle, self._fights(battle)[0], log)

    def __str__(self) -> str:
        return f"Surrender {self.unit}"


class CounterBoard(Order[Battle]):
    """Follow repulsed boarders back to their own craft."""

    target: Whom[str]

    def _repulsed(self, battle: Battle) -> list[Boarding]:
        return [fight for fight in _defended(battle, "repulsed") if fight.attacker == self.target]

    def bar(self, battle: Battle) -> Bar | None:
        told = "Defenders may counter-board only the craft whose attack they have just repulsed."
        return None if self._repulsed(battle) else Bar(RULE, told)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        failed = self._repulsed(battle)
        ship, craft = battle.units[failed[0].target], battle.units[self.target]
        battle.put(ship._replace(boarders=ship.boarders + ship.defenders, defenders=0.0))
        battle.put(craft._replace(boarders=0.0, defenders=craft.defenders + craft.boarders))
        battle.boardings = (*(b for b in battle.boardings if b != failed[0]), Boarding(ship.name, craft.name))
        log.add(RULE, "The crew of {} counter-boards {}.", ship.name, craft.name)

    def __str__(self) -> str:
        return f"Counter-board {self.target}"


def _capture(battle: Battle, boarding: Boarding, log: Log) -> None:
    captor, prize = battle.units[boarding.attacker], battle.units[boarding.target]
    battle.put(prize.but(side=captor.side, defenders=captor.boarders, boarders=0.0, abandoned=False, opponent=None))
    battle.put(captor._replace(boarders=0.0))
    for unit in battle.carried_by(prize.name, "aboard"):
        battle.remove(unit.name, "is taken prisoner")
    battle.boardings = tuple(other for other in battle.boardings if not other.involves(prize.name))
    log.add(RULE, "{} captures {}.", captor.side, prize.name)


def _fight(battle: Battle, boarding: Boarding, dice: Dice, log: Log) -> None:
    attacker, ship = battle.units[boarding.attacker], battle.units[boarding.target]
    if attacker.craft.design.kind == "shuttle":  # until now it could be shot at
        battle.put(attacker := attacker._replace(place="docked", host=ship.name))
    if not ship.defenders:
        _capture(battle, boarding, log)
        return
    fought = boarding_round(attacker.boarders, ship.defenders, dice, boarding.state == "partial control")
    battle.put(attacker._replace(boarders=float(fought.attackers)))
    battle.put(ship._replace(defenders=float(fought.defenders)))
    log.add(RULE, "The fight aboard {}: {!r}.", ship.name, fought, rests_on=(fought.result,))
    if fought.is_repulsed or not fought.attackers:
        log.add(RULE, "The boarders from {} are thrown back.", attacker.name)
        if fought.defenders:
            battle.boardings += (boarding._replace(state="repulsed"),)
    elif not fought.defenders:
        _capture(battle, boarding, log)
    else:
        battle.boardings += (boarding._replace(state="partial control" if fought.has_partial_control else "fighting"),)


class Boarders(Section):
    combat_orders = (Board,)
    end_orders = (Surrender, CounterBoard)

    def before_movement(self, battle: Battle, dice: Dice, log: Log) -> None:
        """A shuttle whose fight is over casts off."""
        if battle.boardings:
            battle.boardings = tuple(boarding for boarding in battle.boardings if boarding.state != "repulsed")
        for unit in [unit for unit in battle.units.values() if unit.place == "docked"]:
            if unit.craft.design.kind == "shuttle" and not any(b.involves(unit.name) for b in battle.boardings):
                battle.put(unit._replace(place="flying", host=None))

    def attacks(self, battle: Battle, unit: Unit) -> Sequence[Action]:
        return [Board(name) for name in _prizes(battle, unit)]

    def end_phase(self, battle: Battle, dice: Dice, log: Log) -> None:
        fights, battle.boardings = battle.boardings, ()
        for boarding in fights:
            attacker, ship = battle.units.get(boarding.attacker), battle.units.get(boarding.target)
            if attacker and ship and attacker.boarders and attacker.side != ship.side:
                _fight(battle, boarding, dice, log)

    def decisions(self, battle: Battle) -> Sequence[Action]:
        if not battle.boardings:
            return ()
        boarded = dict.fromkeys(b.target for b in _defended(battle, "fighting", "partial control"))
        return [*map(Surrender, boarded), *(CounterBoard(b.attacker) for b in _defended(battle, "repulsed"))]
