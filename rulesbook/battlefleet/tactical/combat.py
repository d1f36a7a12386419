"""Phase E: alternating Fire Segments [21.3]."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import compress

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
    ready = {ship.number: ship for ship in ready_to_fire(battle, side)}
    groups = [tuple([ready[n] for n in group]) for group in battle.groups if all(map(ready.__contains__, group))]
    return groups + [(ship,) for ship in ready.values()]


class _Targets:
    """One side's targets, and the menu of each battery that has looked at them."""

    def __init__(self, numbers: tuple[int, ...], cubes: tuple[Vector, ...]) -> None:
        self._numbers, self._cubes = numbers, cubes
        self._menus: dict[tuple[Ship, ...], Sequence[Action]] = {}

    def menu(self, ships: tuple[Ship, ...]) -> Sequence[Action]:
        """Those that are in range, the nearest first."""
        if (menu := self._menus.get(ships)) is None:
            if len(self._menus) > _MOST_MENUS:
                self._menus.clear()
            menu = self._menus[ships] = self._new_menu(ships)
        return menu

    def _new_menu(self, ships: tuple[Ship, ...]) -> Sequence[Action]:
        ranges = list(ranges_to(ships, self._cubes))
        if not (near := sorted(compress(zip(ranges, self._numbers, strict=True), map(in_range, ranges)))):
            return ()
        firers = Detachment([ship.number for ship in ships])
        return Menu("Fire", partial(Fire, tuple(firers)), {"target": [number for _, number in near]}, firers)


_MOST_MENUS = 1000
_CEASE = (CeaseFire(),)
_targets = lru_cache(maxsize=4)(_Targets)  # nothing moves during a Combat Phase, so each of its segments asks the same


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
        targets = battle.targets(battle.side)
        cubes, names = tuple([target.position for target in targets]), tuple([target.number for target in targets])
        menus = map(_targets(names, cubes).menu, batteries(battle, battle.side))
        return Actions(_CEASE, detonations(battle, battle.side), *menus)

    def end(self, battle: Battle, dice: Dice, log: Log) -> None:
        if spent := [number for number, missile in battle.missiles.items() if missile.aimed]:
            log.add("22.39", "Out of fuel and removed: {}.", Detachment(spent))
            for number in spent:
                del battle.missiles[number]
        battle.groups = battle.fired = ()
        end_if_decided(battle, dice, log)
