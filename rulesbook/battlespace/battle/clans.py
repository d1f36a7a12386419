"""Whom a Clan unit may shoot at [Clan Rules of Engagement]."""

from rulesbook.battlespace.battle.state import Battle, Unit
from rulesbook.core import Bar

RULE = "Clan Rules of Engagement"


def is_bound(battle: Battle, unit: Unit) -> bool:
    return unit.side in battle.clans and battle.melee is None


def open_duels(battle: Battle, unit: Unit) -> list[str]:
    """The enemies that a unit has attacked, and that are still there to be finished."""
    others = filter(None, map(battle.units.get, unit.duels))
    return [other.name for other in others if other.side != unit.side and not other.host and not other.abandoned]


def bar_to_engage(battle: Battle, unit: Unit, target: Unit) -> Bar | None:
    if not is_bound(battle, unit):
        return None
    for attack in battle.attacks:
        if attack.attacker == unit.name and attack.target != target.name:
            return Bar(RULE, "A Clan unit attacks one enemy at a time.")
    if target.name in unit.provoked_by or target.name in unit.duels:
        return None
    if open_duels(battle, unit):
        return Bar(RULE, "A Clan unit finishes the duel that it has begun, unless another enemy fires on it.")
    mates = (mate for mate in battle.units.values() if mate.side == unit.side and not mate.abandoned)
    if target.craft.design.kind != "warship" and any(target.name in mate.duels for mate in mates):
        return Bar(RULE, "Another Clan unit has claimed that target.")
    return None


def note_attack(battle: Battle, unit: Unit, target: Unit) -> None:
    """Record who has claimed whom, and who has fired on a Clan unit."""
    if unit.side in battle.clans and target.name not in unit.duels:
        battle.put(unit.but(opponent=target.name, earlier_opponents=unit.duels))
    if target.side in battle.clans and unit.name not in target.provoked_by:
        battle.put(target.but(provoked_by=(*target.provoked_by, unit.name)))
