"""Phase E: alternating Fire Segments [21.3]."""

from collections.abc import Sequence
from functools import lru_cache, partial

from rulesbook.battlefleet.tactical.detachments import Detachment
from rulesbook.battlefleet.tactical.ending import end_if_decided
from rulesbook.battlefleet.tactical.lasers import Fire, has_target, in_range, ranges_to, ready_to_fire
from rulesbook.battlefleet.tactical.missiles import Detonate, detonations
from rulesbook.battlefleet.tactical.ships import Ship
from rulesbook.battlefleet.tactical.space import Vector
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.battlefleet.tactical.turn_order import BothSides
from rulesbook.core import Action, Actions, Dice, Log, Menu, Order


class CeaseFire(Order[Battle]):
    """Skipping one segment gives up all the rest [21.37]."""

    is_last_resort = True

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        log.add("21.37", "{}: no more fire this turn.", battle.side)
        battle.finish()

    def __str__(self) -> str:
        return "Cease fire for this turn"


def batteries(battle: Battle, side: str) -> list[tuple[Ship, ...]]:
    """What `side` can still fire: whole Fire Groups, then single ships [23.24]."""
    ready = {ship.number: ship for ship in ready_to_fire(battle, side)}
    groups = [tuple(ready[n] for n in group) for group in battle.groups if all(n in ready for n in group)]
    return groups + [(ship,) for ship in ready.values()]


@lru_cache(maxsize=64)  # nothing moves during a Combat Phase, so each of its segments asks the same
def _fire_menu(ships: tuple[Ship, ...], targets: tuple[int, ...], cubes: tuple[Vector, ...]) -> Menu:
    """The `targets` that are in range, the nearest first."""
    ranges = sorted(zip(ranges_to(ships, cubes), targets, strict=True))
    near = [number for distance, number in ranges if in_range(distance)]
    numbers = tuple([ship.number for ship in ships])
    return Menu("Fire", partial(Fire, numbers), {"target": near}, Detachment(numbers))


class CombatPhase(BothSides):
    name = "combat"
    title = "Combat Phase"
    rule = "21.32"
    summary = "Roll for the lead, then take turns to fire or detonate."
    orders = (Fire, Detonate, CeaseFire)

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        self.roll_for_the_lead(battle, "21.34", "fires first", dice, log)

    def has_choice(self, battle: Battle, side: str) -> bool:
        return has_target(battle, side) or bool(detonations(battle, side))

    def prompt(self, battle: Battle) -> str:
        missile = ", or detonate a missile" if detonations(battle, battle.side) else ""
        return (
            f"Your Fire Segment: fire one ship or one Fire Group{missile}. Ceasing fire ends your shooting this turn."
        )

    def offers(self, battle: Battle) -> Sequence[Action]:
        targets = battle.targets(battle.side)
        cubes, names = tuple([target.position for target in targets]), tuple([target.number for target in targets])
        menus = [_fire_menu(ships, names, cubes) for ships in batteries(battle, battle.side)]
        return Actions((CeaseFire(),), detonations(battle, battle.side), *menus)

    def end(self, battle: Battle, dice: Dice, log: Log) -> None:
        if spent := [number for number, missile in battle.missiles.items() if missile.aimed]:
            log.add("22.39", "Out of fuel and removed: {}.", Detachment(spent))
            for number in spent:
                del battle.missiles[number]
        battle.groups = battle.fired = ()
        end_if_decided(battle, dice, log)
