"""The two small choices that are made on a hex beside a unit: which side takes a shot, and which way it falls."""

from collections.abc import Iterator

from rulesbook.battlespace.battle import falling, gunnery
from rulesbook.battlespace.battle.falling import FALLS, LetFall
from rulesbook.battlespace.battle.resolving import TakeOn, open_corners
from rulesbook.battlespace.battle.sight import facings_struck, hour_of_attack, sight
from rulesbook.battlespace.battle.state import Battle
from rulesbook.battlespace.boards.battle.firing import damage_spread
from rulesbook.battlespace.boards.battle.previews import shots_at
from rulesbook.core import Hex


def hex_for(battle: Battle, order: TakeOn | LetFall) -> Hex:
    if isinstance(order, LetFall):
        return battle.units[order.unit].hex.step(FALLS[order.side])
    target = battle.units[order.target]
    hour = hour_of_attack(battle.units[order.attacker], target)
    hexside = hour // 2 + facings_struck(target.craft.design, hour).index(order.facing)
    return target.hex.step(target.facing + (-hexside if target.rolled else hexside))


def _worst(battle: Battle, name: str) -> Iterator[int]:
    """The most that each attack on a unit could do."""
    for attack in battle.attacks:
        if attack.target == name and attack.mode == "bay":
            band = gunnery.band_of(sight(battle, battle.units[attack.attacker], battle.units[name]))
            yield max(damage_spread(battle, [attack], band))


def do_corners_matter(battle: Battle) -> bool:
    """Whether the fire on any ship could get through the thicker of the two sides."""
    thickest: dict[tuple[str, str], int] = {}
    for attacker, name, facing in open_corners(battle):
        thickest[attacker, name] = max(thickest.get((attacker, name), 0), battle.units[name].craft.armor_on(facing))
    return any(sum(_worst(battle, name)) > armor for (_, name), armor in thickest.items())


def _dangers(battle: Battle, name: str, way: int) -> tuple[bool, list[str]]:
    after = battle.copy()
    after.put(unit := after.units[name].but(hex=after.units[name].hex.step(way)))
    return unit.hex in battle.asteroids, list(shots_at(after, unit))


def do_falls_matter(battle: Battle) -> bool:
    """Whether the two hexes below a unit that had no move differ in asteroids, or in who could fire into them."""
    names = [unit.name for unit in falling.with_a_choice(battle) if not falling.could_choose_in_its_move(battle, unit)]
    return any(_dangers(battle, name, FALLS["left"]) != _dangers(battle, name, FALLS["right"]) for name in names)
