"""Grappling, boarding and capture in a battle [Boarding Actions]."""

from collections.abc import Sequence

from rulesbook.battlespace.battle import clans
from rulesbook.battlespace.battle.control import logged_roll
from rulesbook.battlespace.battle.declaring import finish_declaring
from rulesbook.battlespace.battle.marines import boarding_round, crew_strength
from rulesbook.battlespace.battle.sections import Section
from rulesbook.battlespace.battle.state import Battle, Boarding, Unit
from rulesbook.core import Action, Bar, Dice, Log, Order, Total, Who, Whom, allowed

RULE = "Boarding Actions"
GRAPPLE_NUMBER = 8


def _is_attached(unit: Unit, other: Unit) -> bool:
    return (unit.host == other.name and unit.place == "docked") or (other.host == unit.name and other.place == "docked")


def _is_away(battle: Battle, unit: Unit) -> bool:
    """Whether its boarders are fighting aboard another ship."""
    return any(boarding.attacker == unit.name and boarding.state != "repulsed" for boarding in battle.boardings)


def garrison(battle: Battle, ship: Unit) -> float:
    """The Marine Points of everyone who is aboard."""
    return ship.defenders + (0 if _is_away(battle, ship) else ship.boarders)


def _prizes(battle: Battle, unit: Unit) -> list[str]:
    """The enemy ships that a unit is attached to, or that an assault shuttle has matched courses with."""
    if not unit.boarders or (battle.boardings and _is_away(battle, unit)):
        return []
    is_free_shuttle = unit.craft.design.kind == "shuttle" and unit.place == "flying" and not unit.out_of_control
    return [
        ship.name
        for ship in battle.units.values()
        if ship.side != unit.side
        and ship.craft.design.sheet
        and (_is_attached(unit, ship) or (is_free_shuttle and unit.is_matched_with(ship)))
        and not clans.bar_to_engage(battle, unit, ship)
    ]


class Board(Order[Battle]):
    """Send the marines across, grappling first if the target can still maneuver. It ends the unit's attacks."""

    target: Whom[str]

    def bar(self, battle: Battle) -> Bar | None:
        if self.target in _prizes(battle, battle.active):
            return None
        told = "Boarders need a ship docked to the enemy, or a shuttle with its hex, heading and velocity."
        ship = battle.units.get(self.target)
        return (clans.bar_to_engage(battle, battle.active, ship) if ship else None) or Bar(RULE, told)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        unit, ship = battle.active, battle.units[self.target]
        is_attached = _is_attached(unit, ship)
        is_active = (ship.craft.max_thrust or ship.craft.station_keeping) and not ship.is_adrift
        number = Total.of(("grapple", GRAPPLE_NUMBER))
        if is_attached or not is_active or not logged_roll(unit, number, RULE, "to grapple", dice, log):
            battle.boardings += (Boarding(unit.name, ship.name),)
            strengths = unit.boarders, garrison(battle, ship)
            log.add(
                RULE, "{} boards {}: {:g} Marine Points to {:g}.", unit.name, ship.name, *strengths, kind="boarding"
            )
        clans.note_attack(battle, unit, ship)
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
        _capture(battle, _with_allies(battle, self._fights(battle)[0]), log)

    def __str__(self) -> str:
        return f"Surrender {self.unit}"


class CounterBoard(Order[Battle]):
    """Follow repulsed boarders back to their own craft."""

    target: Whom[str]

    def _repulsed(self, battle: Battle) -> list[Boarding]:
        fights = [fight for fight in _defended(battle, "repulsed") if fight.attacker == self.target]
        return [fight for fight in fights if not _is_away(battle, battle.units[fight.target])]

    def bar(self, battle: Battle) -> Bar | None:
        told = "Defenders may counter-board only the craft whose attack they have just repulsed."
        return None if self._repulsed(battle) else Bar(RULE, told)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        failed = self._repulsed(battle)
        ship, craft = battle.units[failed[0].target], battle.units[self.target]
        party = ship.boarders + ship.defenders
        battle.put(ship.but(boarders=party, defenders=0.0))
        sortie = Boarding(ship.name, craft.name, crew_share=ship.defenders / party if party else 0.0)
        battle.boardings = (*(b for b in battle.boardings if b != failed[0]), sortie)
        log.add(RULE, "The crew of {} counter-boards {}.", ship.name, craft.name)

    def __str__(self) -> str:
        return f"Counter-board {self.target}"


def _with_allies(battle: Battle, boarding: Boarding) -> tuple[Boarding, ...]:
    """All the parties of one side that are fighting aboard one ship. They count as one force."""
    side = battle.units[boarding.attacker].side
    aboard = [other for other in battle.boardings if other.target == boarding.target and other.state != "repulsed"]
    return tuple(
        other for other in aboard if other.attacker in battle.units and battle.units[other.attacker].side == side
    )


def _withdraw(battle: Battle, boarding: Boarding) -> None:
    """End a party's fight. Any of its ship's crew who went with it go back to their posts."""
    battle.boardings = tuple(other for other in battle.boardings if other != boarding)
    if unit := battle.units.get(boarding.attacker):
        crew = round(unit.boarders * boarding.crew_share, 2)
        battle.put(unit.but(boarders=round(unit.boarders - crew, 2), defenders=unit.defenders + crew))


def _shared(points: float, strengths: Sequence[float]) -> list[float]:
    """What is left of a force, shared out among its parts in proportion."""
    shares = [round(points * strength / sum(strengths), 2) for strength in strengths[:-1]]
    return [*shares, max(0.0, round(points - sum(shares), 2))]


def _capture(battle: Battle, parties: Sequence[Boarding], log: Log) -> None:
    """Marines stay to hold their prize. Counter-boarders leave it only a crew, and go home."""
    name, side, holding = parties[0].target, battle.units[parties[0].attacker].side, 0.0
    for party in parties:
        captor = battle.units[party.attacker]
        left = (
            min(captor.boarders, crew_strength(battle.units[name].craft.design))
            if party.crew_share
            else captor.boarders
        )
        battle.put(captor.but(boarders=captor.boarders - left))
        holding += left
    for boarding in [boarding for boarding in battle.boardings if boarding.involves(name)]:
        _withdraw(battle, boarding)
    prize = battle.units[name].but(side=side, defenders=round(holding, 2), boarders=0.0, abandoned=False)
    battle.put(prize.but(announced=None, opponent=None, earlier_opponents=(), provoked_by=()))
    battle.abandoning = tuple(other for other in battle.abandoning if other != name)
    for unit in battle.carried_by(name, "aboard"):
        battle.remove(unit.name, "is taken prisoner")
    log.add(RULE, "{} captures {}.", side, name)


def _fight(battle: Battle, parties: Sequence[Boarding], dice: Dice, log: Log) -> None:
    ship = battle.units[parties[0].target]
    for unit in [battle.units[party.attacker] for party in parties]:
        if unit.craft.design.kind == "shuttle":  # until now it could be shot at
            battle.put(unit.but(place="docked", host=ship.name))
    if not (defence := garrison(battle, ship)):
        _capture(battle, parties, log)
        return
    attackers = [battle.units[party.attacker] for party in parties]
    strengths, has_control = [unit.boarders for unit in attackers], any(p.state == "partial control" for p in parties)
    fought = boarding_round(sum(strengths), defence, dice, has_control)
    for unit, left in zip(attackers, _shared(fought.attackers, strengths), strict=True):
        battle.put(unit.but(boarders=left))
    marines, crew = _shared(fought.defenders, [defence - ship.defenders, ship.defenders])
    battle.put(ship.but(defenders=crew, boarders=ship.boarders if _is_away(battle, ship) else marines))
    log.add(RULE, "The fight aboard {}: {!r}.", ship.name, fought, rests_on=(fought.result,))
    if fought.is_repulsed or not fought.attackers:
        log.add(RULE, "The boarders from {} are thrown back.", " and ".join(unit.name for unit in attackers))
        for party in parties:
            _withdraw(battle, party)
        if fought.is_repulsed and fought.defenders:
            battle.boardings += tuple(Boarding(party.attacker, ship.name, "repulsed") for party in parties)
    elif not fought.defenders:
        _capture(battle, parties, log)
    elif fought.has_partial_control:
        battle.boardings = tuple(b._replace(state="partial control") if b in parties else b for b in battle.boardings)


class Boarders(Section):
    combat_orders = (Board,)
    end_orders = (Surrender, CounterBoard)

    def before_movement(self, battle: Battle, dice: Dice, log: Log) -> None:
        """A shuttle whose fight is over casts off."""
        if battle.boardings:
            battle.boardings = tuple(boarding for boarding in battle.boardings if boarding.state != "repulsed")
        for unit in battle.units.values():  # only their values change
            is_clinging = unit.place == "docked" and unit.craft.design.kind == "shuttle"
            if is_clinging and not any(b.involves(unit.name) for b in battle.boardings):
                battle.put(unit.but(place="flying", host=None))

    def attacks(self, battle: Battle, unit: Unit) -> Sequence[Action]:
        return list(map(Board, _prizes(battle, unit)))

    def end_phase(self, battle: Battle, dice: Dice, log: Log) -> None:
        if not battle.boardings:
            return
        for boarding in battle.boardings:
            attacker, ship = battle.units.get(boarding.attacker), battle.units.get(boarding.target)
            if not (attacker and ship and attacker.boarders and attacker.side != ship.side):
                _withdraw(battle, boarding)
        for parties in dict.fromkeys([_with_allies(battle, boarding) for boarding in battle.boardings]):
            if parties[0] in battle.boardings:  # unless either ship has just changed hands
                _fight(battle, _with_allies(battle, parties[0]), dice, log)

    def may_decide(self, battle: Battle) -> bool:
        return bool(battle.boardings)

    def decisions(self, battle: Battle) -> Sequence[Action]:
        boarded = dict.fromkeys(b.target for b in _defended(battle, "fighting", "partial control"))
        sorties = allowed(battle, [CounterBoard(b.attacker) for b in _defended(battle, "repulsed")])
        return [*map(Surrender, boarded), *sorties]
