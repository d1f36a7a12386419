"""Fighting a war's battles with the tactical game [16.2], and carrying the results back [18.1, 26.1]."""

from rulesbook.battlefleet.sides import ARES, MARTIANS, SIDES, enemy_of
from rulesbook.battlefleet.strategic.combat import holds_orbit
from rulesbook.battlefleet.strategic.conquest import combatants, join_battle, lose, settle
from rulesbook.battlefleet.strategic.state import War
from rulesbook.battlefleet.strategic.units import FULL_TANK, Unit
from rulesbook.battlefleet.tactical.recovery import Fate, fates
from rulesbook.battlefleet.tactical.rules import TACTICAL
from rulesbook.battlefleet.tactical.setup import BattleOptions, BattleSetup, Muster
from rulesbook.battlefleet.tactical.ships import after_battle, full_boxes
from rulesbook.battlefleet.tactical.withdrawal import EndWithdrawal
from rulesbook.core import Dice, Log, Nested, Order

_COPIED_WEAPON = {ARES: "Fighter", MARTIANS: "Missile"}


def copied_from(winner: str, turn: int) -> int:
    """The turn from which a side that beat the enemy's weapon on `turn` may load it too [15.42, 15.44]."""
    return turn + 3 if winner == ARES else max(turn + 5, 11)


def _spent_burn(unit: Unit) -> int:
    """Burn boxes that stand for fuel spent on the trip. The last one stays while any fuel does."""
    return (full_boxes(unit.kind).burn - unit.marked.burn) * (FULL_TANK - unit.fuel) // FULL_TANK


def muster(unit: Unit, relief: bool = False) -> Muster:
    """A unit's line on the Battle Record, from the Fleet Status Chart [18.15, 18.24]."""
    is_dark = unit.unfitted or 2 * unit.strength <= unit.full
    laser = full_boxes(unit.kind).laser if is_dark else unit.marked.laser
    marked = unit.marked._replace(laser=laser)
    return Muster(unit.number, unit.side, unit.missiles, unit.fighters, marked, relief, spent=_spent_burn(unit))


def _follows_a_revolt(war: War) -> bool:
    """Whether the attacker has had ships at the world since it rose against him [25.1]."""
    rose = war.handed_over.get(war.here, -1)
    return war.turn == 1 or any(ship.arrived[0] <= rose for ship in combatants(war, war.attacker_at(war.here)))


def _setup(war: War) -> BattleSetup:
    world = war.here
    attackers, defenders = combatants(war, war.attacker_at(world)), combatants(war, war.owners[world])
    is_entry = not _follows_a_revolt(war)  # [25.21]
    musters = [*map(muster, attackers), *(muster(u, is_entry and u.arrived[0] == war.turn) for u in defenders)]
    return BattleSetup(f"The Battle of {world}", war.owners[world], "entry" if is_entry else "revolt", tuple(musters))


class HandOver(Order[War]):
    """Let the tactical `standard` opponent command your ships for the rest of this battle."""

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        war.delegated += (war.side,)
        log.add("16.22", "{}: the computer takes command for this battle.", war.side)

    def __str__(self) -> str:
        return "Hand this battle to the computer"


def _carry_back(war: War, fate: Fate, holder: str, log: Log) -> None:
    unit, ship = war.units[fate.ship.number], after_battle(fate.ship)
    if fate.is_destroyed:
        log.add("18.12", "{}: {} is struck off.", unit.side, unit)
        lose(war, unit, log)
        return
    marked = ship.marked._replace(laser=0) if unit.unfitted else ship.marked
    if ship.is_crippled:  # the whole track, even if spent fuel had shortened it
        marked = marked._replace(burn=full_boxes(unit.kind).burn)
    strength = unit.full if ship.can_fire or unit.unfitted else unit.full // 2  # so that a dark Base is neutralized
    unit = unit._replace(strength=strength, marked=marked, missiles=ship.missiles, fighters=ship.fighters)  # [18.17]
    if fate.is_captured:
        log.add("26.13", "{} passes to {}.", unit, enemy_of(unit.side))
        lose(war, unit, log)
        unit = unit._replace(side=enemy_of(unit.side))
    elif fate.departure and not (fate.recovery and unit.side == holder):  # [19.24, 26.11]
        war.leaving += (unit.number,)
    war.put(unit)


class Engagement(Nested[War]):
    name = "engage"
    rules = TACTICAL
    orders = (HandOver,)

    def begin(self, war: War, dice: Dice, log: Log) -> None:
        world = war.here
        if not combatants(war, war.attacker_at(world)) or not holds_orbit(combatants(war, war.owners[world])):
            log.add("9.82", "There can be no battle at {} for want of fuel, so the attacker must withdraw.", world)
            settle(war, war.owners[world], log)
            return
        join_battle(war)
        options = BattleOptions(
            war.options.battle_turns,
            no_group_bonus_at_missiles=war.options.no_group_bonus_at_missiles,
            unbroken_formations=war.options.unbroken_formations,
        )
        battle = TACTICAL.start(_setup(war), options)
        battle.in_war = True
        battle.recovered = tuple(number for number, ship in battle.reserves.items() if ship.is_crippled)
        log.add("16.22", "{} begins on the Tactical Display.", battle.title, kind="battle")
        self.open(war, battle)
        for _ in SIDES:  # the first Withdrawal Phase has just been held, with the fleets still hidden [19.12]
            self.pass_down(war, EndWithdrawal(), dice, log)

    def end(self, war: War, dice: Dice, log: Log) -> None:
        battle = war.battle
        if battle is None:
            return
        winner = battle.holder
        assert winner
        join_battle(war, absent=battle.reserves)
        for fate in fates(battle):
            _carry_back(war, fate, winner, log)
        weapon = _COPIED_WEAPON[winner]
        if (enemy_of(winner), weapon) in battle.launched and winner not in war.copied:
            war.copied = {**war.copied, winner: copied_from(winner, war.turn)}
            rule = "15.42" if winner == ARES else "15.44"
            log.add(rule, "{} may load {}s from turn {}.", winner, weapon.lower(), war.copied[winner])
        war.battle, war.delegated = None, ()
        settle(war, winner, log)
