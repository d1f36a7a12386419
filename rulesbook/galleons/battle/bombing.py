"""Things dropped in passing, and damage to a city."""

from collections.abc import Mapping
from functools import lru_cache

from rulesbook.core import Dice, Hex, Log, Total, Whom
from rulesbook.galleons.battle.casualties import suffer
from rulesbook.galleons.battle.damage import blast, ignite, strike
from rulesbook.galleons.battle.offers import reused
from rulesbook.galleons.battle.orders import ShipOrder, blow
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.battle.state import Battle, Hit
from rulesbook.galleons.weapons import STORES, figure

RULES = {
    "liquid_fire": "Martian Liquid Fire",
    "spikes": "Spike Droppers",
    "bombs": "Bomb Racks",
    "drogues": "Drogue Torpedoes",
}


def city_name(place: Hex) -> str:
    return f"city hex {place}"


def city_targets(battle: Battle, side: str) -> Mapping[str, Hex]:
    """The hexes that `side` is here to bombard."""
    if not battle.ruin or battle.teams[side] != battle.teams[battle.sides[0]]:
        return {}
    return _city_hexes(tuple(battle.ruin))


@lru_cache(maxsize=8)
def _city_hexes(names: tuple[str, ...]) -> Mapping[str, Hex]:
    return {name: Hex.at(int(name[-4:-2]), int(name[-2:])) for name in names}


def bombard(battle: Battle, name: str, points: int, log: Log) -> None:
    if points:
        battle.ruin = {**battle.ruin, name: battle.ruin[name] + points}
        log.add("Aerial Bombardment", "The {} takes {}, making {}.", name, points, battle.ruin[name])


def drop_modifiers(store: str, levels: int, along: bool = False, target_speed: int = 0) -> Total:
    """What is added to the die for a drop from `levels` up. `along` is leaving by the hexside the target faces."""
    if store in ("liquid_fire", "spikes"):
        return Total.of(("height", -levels), ("along her length", int(along)))
    return Total.of(("height", -levels), ("her speed", -target_speed))


def drop(store: str, levels: int, dice: Dice, along: bool = False, target_speed: int = 0) -> int:
    """The level of fire, the casualties or the hits that one rack causes."""
    result = max(0, dice.roll(f"the {STORES[store]}") + drop_modifiers(store, levels, along, target_speed).value)
    return min(result, 1) if store == "drogues" else result


def targets_below(battle: Battle, ship: Ship) -> list[str]:
    below = [
        unit.name
        for unit in battle.enemies(ship.team)
        if unit.hex == ship.hex and unit.altitude < ship.altitude and not unit.is_party
        if not (unit.boarders and unit.boarders.team == ship.team)
    ]
    return below + [name for name, place in city_targets(battle, ship.side).items() if place == ship.hex]


def release(battle: Battle, ship: Ship, is_leaving: bool, dice: Dice, log: Log) -> None:
    """Let go what she has readied, as she leaves the hex or ends her move in it."""
    drops, ship.drops = ship.drops, ()
    for store, name in drops:
        if store not in ship.stores or name not in targets_below(battle, ship):
            continue
        target, weapon = battle.units.get(name), STORES[store]
        ship.use(store)
        ship.drogues_down = ship.drogues_down and "drogues" in ship.stores
        levels = ship.altitude - (target.altitude if target else battle.chart.heights[ship.hex])
        along = bool(is_leaving and target and target.facing == ship.facing and target.top)
        speed = target.spent if target else 0
        result, modifiers = drop(store, levels, dice, along, speed), drop_modifiers(store, levels, along, speed)
        text = "{} lets go a {} over {}: die {}, {}: result {}."
        parts = ship.name, weapon, name, dice.rolls[-1], modifiers, result
        log.add(RULES[store], text, *parts, kind="drop", shows=blow(ship.name, name, result, weapon))
        if not result:
            continue
        if target is None:
            each = {"liquid_fire": 1, "spikes": 0}.get(store)
            bombard(battle, name, result * (figure(weapon, "DV") if each is None else each), log)
        elif store == "liquid_fire":
            ignite(battle, target, result, dice, log)
        elif store == "spikes":
            suffer(battle, target, result, dice, log)
        else:
            bomb = Hit(name, weapon, figure(weapon, "Pen"), figure(weapon, "DV"), "bomb")
            for _ in range(result):
                strike(battle, blast(target, weapon) if store == "drogues" else bomb, dice, log)


class Drop(ShipOrder):
    """Ready one rack over a target. It falls when she leaves the hex or ends her move."""

    store: str
    target: Whom[str]

    rule = "Bomb Racks"
    heading = "Drop"

    def objection(self, battle: Battle, ship: Ship) -> str | None:
        if ship.name != battle.focus or ship.stunned:
            return "She drops things only during her own move, and not while her crew is stunned."
        if ship.foreign:
            return "Her captors do not know how to work her racks."
        if self.store not in RULES or ship.stores.get(self.store, 0) <= sum(s == self.store for s, _ in ship.drops):
            return f"She has no more of {self.store!r} to drop."
        return None if self.target in targets_below(battle, ship) else f"{self.target} is not a target beneath her."

    def obey(self, battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
        ship.drops += ((self.store, self.target),)
        log.add(RULES[self.store], "{} readies a {} over {}.", ship.name, STORES[self.store], self.target)

    def __str__(self) -> str:
        return f"{self.ship}: drop a {STORES.get(self.store, self.store)} on {self.target}"


_drop = reused(Drop)


def drops_for(battle: Battle, ship: Ship) -> list[ShipOrder]:
    if RULES.keys().isdisjoint(ship.stores):
        return []
    targets = targets_below(battle, ship)
    return [_drop(ship.name, store, name) for name in targets for store in ship.stores if store in RULES]
