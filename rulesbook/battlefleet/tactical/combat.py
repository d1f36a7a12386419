"""Phase E: alternating Fire Segments [21.3]."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import compress
from operator import attrgetter

from rulesbook.battlefleet.tactical.detachments import Detachment
from rulesbook.battlefleet.tactical.ending import end_if_decided
from rulesbook.battlefleet.tactical.lasers import Fire, has_target, in_range, ranges_to, ready_to_fire
from rulesbook.battlefleet.tactical.missiles import Detonate, detonations, strikes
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
    ready = ready_to_fire(battle, side)
    groups: list[tuple[Ship, ...]] = []
    if battle.groups:
        named = {ship.number: ship for ship in ready}
        groups = [tuple([named[n] for n in group]) for group in battle.groups if all(map(named.__contains__, group))]
    return [*groups, *zip(ready)]


class _Menus(dict[tuple[Ship, ...], Sequence[Action]]):
    """For each battery that has looked at these targets, those that are in range, the nearest first."""

    def __init__(self, numbers: tuple[int, ...], cubes: tuple[Vector, ...]) -> None:
        self._numbers, self._cubes = numbers, cubes

    def __missing__(self, ships: tuple[Ship, ...]) -> Sequence[Action]:
        if len(self) > _MOST_MENUS:
            self.clear()
        ranges = list(ranges_to(ships, self._cubes))
        menu: Sequence[Action] = ()
        if near := sorted(compress(zip(ranges, self._numbers, strict=True), map(in_range, ranges))):
            firers = tuple(map(_NUMBER, ships))
            menu = Menu("Fire", partial(Fire, firers), {"target": [number for _, number in near]}, Detachment(firers))
        self[ships] = menu
        return menu


_MOST_MENUS = 1000
_NUMBER, _CUBE = attrgetter("number"), attrgetter("position")
_CEASE = (CeaseFire(),)
_menus = lru_cache(maxsize=4)(_Menus)  # nothing moves during a Combat Phase, so each of its segments asks the same


class CombatPhase(BothSides):
    name = "combat"
    title = "Combat Phase"
    rule = "21.32"
    summary = "Roll for the lead, then take turns to fire or detonate."
    orders = (Fire, Detonate, CeaseFire)

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        self.roll_for_the_lead(battle, "21.34", "fires first", dice, log)

    def has_choice(self, battle: Battle, side: str) -> bool:
        return has_target(battle, side) or any(strikes(battle, side))

    def prompt(self, battle: Battle) -> str:
        missile = ", or detonate a missile" if detonations(battle, battle.side) else ""
        return (
            f"Your Fire Segment: fire one ship or one Fire Group{missile}. Ceasing fire ends your shooting this turn."
        )

    def offers(self, battle: Battle) -> Sequence[Action]:
        side = battle.side
        targets = battle.targets(side)
        menus = _menus(tuple(map(_NUMBER, targets)), tuple(map(_CUBE, targets)))
        return Actions(_CEASE, detonations(battle, side), *map(menus.__getitem__, batteries(battle, side)))

    def end(self, battle: Battle, dice: Dice, log: Log) -> None:
        if spent := [number for number, missile in battle.missiles.items() if missile.aimed]:
            log.add("22.39", "Out of fuel and removed: {}.", Detachment(spent))
            for number in spent:
                del battle.missiles[number]
        battle.groups = battle.fired = ()
        end_if_decided(battle, dice, log)
