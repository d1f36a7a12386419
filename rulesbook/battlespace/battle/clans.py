"""Whom a Clan unit may shoot at [Clan Rules of Engagement]."""

from rulesbook.battlespace.battle.state import Battle, Unit
from rulesbook.core import Bar

RULE = "Clan Rules of Engagement"


def is_bound(battle: Battle, unit: Unit) -> bool:
    return unit.side in battle.clans and battle.melee is None


def _opponent(battle: Battle, unit: Unit) -> str | None:
    """A duel lasts while both are on the map and can shoot."""
    other = battle.units.get(unit.opponent or "")
    is_on = other and other.side != unit.side and not other.host and other.craft.working_bays and not other.abandoned
    return unit.opponent if is_on and unit.craft.working_bays and not unit.abandoned else None


def bar_to_engage(battle: Battle, unit: Unit, target: Unit) -> Bar | None:
    if not is_bound(battle, unit):
        return None
    if any(attack.attacker == unit.name and attack.target != target.name for attack in battle.attacks):
        return Bar(RULE, "A Clan unit attacks one enemy at a time.")
    if target.name in unit.provoked_by or target.craft.design.kind == "warship":
        return None
    if _opponent(battle, unit) not in (None, target.name):
        return Bar(RULE, "A Clan unit finishes the duel that it has begun, unless another enemy fires on it.")
    mates = (mate for mate in battle.units.values() if mate.side == unit.side and mate.name != unit.name)
    if unit.opponent != target.name and any(mate.opponent == target.name and mate.craft.working_bays for mate in mates):
        return Bar(RULE, "Another Clan unit has claimed that target.")
    return None


def note_attack(battle: Battle, unit: Unit, target: Unit) -> None:
    """Record who has claimed whom, and who has fired on a Clan unit."""
    if unit.side in battle.clans and unit.opponent != target.name:
        battle.put(unit._replace(opponent=target.name))
    if target.side in battle.clans and unit.name not in target.provoked_by:
        battle.put(target._replace(provoked_by=(*target.provoked_by, unit.name)))
