"""What each unit is worth, and so what it is worth to damage it."""

from functools import lru_cache
from typing import NamedTuple

from rulesbook.battlespace.battle import clans
from rulesbook.battlespace.battle.sight import SECTORS, facings_struck, hour_struck
from rulesbook.battlespace.battle.state import Battle, Unit
from rulesbook.battlespace.battle.victory import is_fighting, must_set_down, troops_aboard
from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.craft.design import TROOPS, Design
from rulesbook.battlespace.craft.grid import size_of
from rulesbook.battlespace.opponents.battle.firepower import battery
from rulesbook.core.figures import IN_FORCE, Figures

# Worth is counted so that a point of damage to a fresh Union is worth about 1.
_FOR_FIREPOWER = 6.0
_FOR_A_HULL = 6.0
_FOR_A_GOAL = 150.0
_FOR_BOARDERS = 60.0
_FOR_TROOPS = 90.0


def is_prize(battle: Battle, side: str, enemy: Unit) -> bool:
    """Whether it is wanted whole, and there are still boarders to take it."""
    is_wanted = any(goal.side == side and enemy.name in goal.capture for goal in battle.goals)
    return is_wanted and any(unit.boarders and unit.side == side for unit in battle.units.values())


def is_worth_hitting(battle: Battle, side: str, enemy: Unit) -> bool:
    if battle.boardings and any(boarding.target == enemy.name for boarding in battle.boardings):
        return False
    if battle.goals and is_prize(battle, side, enemy):
        return False
    if is_fighting(enemy) or _decides_the_battle(battle, enemy) or troops_aboard(battle, enemy):
        return True
    # Harmless, though a Clan unit must finish its duel before it can begin another.
    own = [unit for unit in battle.units.values() if unit.side == side and clans.is_bound(battle, unit)]
    return any(enemy.name in clans.open_duels(battle, unit) for unit in own)


def _decides_the_battle(battle: Battle, unit: Unit) -> bool:
    name = unit.name
    return any(name in goal.destroy or name in goal.set_down or name in goal.escape for goal in battle.goals)


class Hull(NamedTuple):
    """A craft's worth as a fighting machine, and the share of it that a point of damage takes from each sector."""

    worth: float
    condition: float  # from 1 for a whole craft
    softness: tuple[float, ...]
    softest: float
    hardest: float


@lru_cache(maxsize=256)
def _armor_by_sector(design: Design) -> tuple[tuple[int, ...], ...]:
    struck = (facings_struck(design, hour_struck(place)) for place in range(SECTORS))
    return tuple(tuple(map(design.facings.index, facings)) for facings in struck)


@lru_cache(maxsize=2048)
def _hull(craft: Craft, figures: Figures) -> Hull:
    design, armor = craft.design, craft.armor
    worth = _FOR_A_HULL + _FOR_FIREPOWER * battery(craft, "large")[0, False, 0][-1]
    if not design.sheet:
        even = 1 / max(1, armor[0])
        flying = craft.fighters / design.strength or 1  # `worth` has already lost the others
        return Hull(worth, min(1, armor[0] / max(1, design.armor[0]) / flying), (even,) * SECTORS, even, even)
    # A ship seldom outlives half of its boxes, and fire falls on more than one facing.
    boxes = size_of(design.sheet)
    inside = max(boxes / 16, boxes / 4 - craft.marked.bit_count() / 2)
    whole = boxes / 4 + 0.75 * (min(design.armor) + sum(design.armor) / len(armor))
    condition = (inside + 0.75 * (min(armor) + sum(armor) / len(armor))) / whole
    sectors = _armor_by_sector(design)
    soft = {places: 1 / (inside + 1.5 * max([armor[place] for place in places])) for places in set(sectors)}
    return Hull(worth, condition, tuple(map(soft.__getitem__, sectors)), max(soft.values()), min(soft.values()))


def hull(craft: Craft) -> Hull:
    return _hull(craft, IN_FORCE.get())


def worth(battle: Battle, unit: Unit) -> float:
    """For its guns and for its part in the goals, apart from what it carries."""
    if unit.craft.design.kind in TROOPS:
        return _FOR_TROOPS
    own = 0 if unit.abandoned else hull(unit.craft).worth
    return own + _FOR_BOARDERS * bool(unit.boarders) + _FOR_A_GOAL * _decides_the_battle(battle, unit)


def stake(battle: Battle, unit: Unit) -> float:
    """All that would be lost with it."""
    cargo = battle.carried_by(unit.name, "aboard") if unit.craft.design.sheet else ()
    return worth(battle, unit) + sum([worth(battle, carried) for carried in cargo])


def is_running_in(battle: Battle, unit: Unit) -> bool:
    """Whether it is troops on their way down, or a ship that is taking them or itself there."""
    return unit.place == "flying" and (unit.craft.design.kind in TROOPS or is_bound_for_the_planet(battle, unit))


def is_bound_for_the_planet(battle: Battle, unit: Unit) -> bool:
    return bool(battle.gravity) and (must_set_down(battle, unit) or bool(troops_aboard(battle, unit)))
