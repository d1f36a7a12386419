"""Whom the computer fires at."""

from collections.abc import Sequence
from typing import NamedTuple

from rulesbook.battlespace.battle import declaring, sight
from rulesbook.battlespace.battle.state import Battle, Solution, Unit
from rulesbook.battlespace.opponents.battle import stakes
from rulesbook.battlespace.opponents.battle.firepower import salvo_damage
from rulesbook.battlespace.opponents.battle.planning import Style
from rulesbook.core import Advice


class Salvo(NamedTuple):
    worth: float
    damage: float
    shot: Solution


def salvos(battle: Battle, unit: Unit, shots: Sequence[Solution], reads_armor: bool) -> list[Salvo]:
    """Those of `shots` that would do some good."""
    found = []
    for shot in shots:
        target = battle.units[shot.target]
        if stakes.is_worth_hitting(battle, unit.side, target):
            damage, hull = salvo_damage(battle, unit, target, shot.bays, shot.band), stakes.hull(target.craft)
            soft = (
                hull.softness[2 * sight.hour_of_attack(unit, target) % sight.SECTORS] if reads_armor else hull.hardest
            )
            if damage:
                found.append(Salvo(stakes.stake(battle, target) * min(1, damage * soft), damage, shot))
    return found


def fire(battle: Battle, style: Style) -> Advice:
    unit = battle.active
    found = salvos(battle, unit, declaring.open_shots(battle, unit), style.reads_armor)
    if not found:
        return Advice(declaring.CEASE_FIRE, "Nothing worth hitting can be hit.")
    if style.weighs_odds:
        _, damage, shot = max(found, key=lambda salvo: (salvo.worth, -salvo.damage))
        return Advice(declaring.fire_at(shot.target), f"That should do about {damage:.1f} damage where it counts.")
    shot = min(found, key=lambda salvo: unit.hex.distance(battle.units[salvo.shot.target].hex)).shot
    return Advice(declaring.fire_at(shot.target), "It is the nearest target.")
