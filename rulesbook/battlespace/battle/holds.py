"""Which bay each carried unit is in, and what a hit on that bay does to it [Cargo Bay]."""

from collections import Counter
from collections.abc import Collection

from rulesbook.battlespace.battle.state import Battle
from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.craft.design import STOWAGE


def _nearest(count: float) -> int:
    return int(count + 0.5 + 1e-9)


def _share_left(ship: Craft, hold: int) -> float:
    return ship.share_left(f"bay {hold + 1}")


def room(ship: Craft, hold: int) -> int:
    return _nearest(ship.design.holds[hold].capacity * _share_left(ship, hold))


def berths(battle: Battle, ship: Craft, shut: Collection[int] = ()) -> dict[str, tuple[int, ...]]:
    """For each unit aboard, the hold of each of its craft. Newcomers take the first with room, sound ones first.

    They cannot get into those that are `shut`.
    """
    aboard, holds = battle.carried_by(ship.name, "aboard"), ship.design.holds
    found = {unit.name: unit.berths for unit in aboard}
    used = Counter(hold for places in found.values() for hold in places)
    for unit in [unit for unit in aboard if not unit.berths]:
        kinds = STOWAGE.get(unit.craft.design.kind, ())
        fitting = [place for kind in kinds for place, hold in enumerate(holds) if hold.contents == kind]
        fitting = [place for place in fitting if place not in shut]
        for _ in range(unit.craft.fighters or 1) if fitting else ():
            hold = min(fitting, key=lambda i: (used[i] >= room(ship, i), used[i] >= holds[i].capacity))
            used[hold] += 1
            found[unit.name] += (hold,)
    return found


def note_berths(battle: Battle) -> None:
    """A unit stays in its bay until it leaves the ship."""
    for unit in battle.units.values():  # only their values change
        if unit.place != "aboard":
            if unit.berths:
                battle.changing(unit).berths = ()
        elif not unit.berths:
            for name, places in berths(battle, battle.units[unit.host or ""].craft).items():
                battle.changing(battle.units[name]).berths = places


def survivors(battle: Battle, before: Craft, after: Craft) -> dict[str, tuple[int, ...]]:
    """`berths` once a ship has been hit. Each bay loses the share of its load that it has lost of its boxes."""
    found = berths(battle, before)
    spared = {}
    for hold, count in Counter(hold for places in found.values() for hold in places).items():
        was, left = _share_left(before, hold), _share_left(after, hold)
        spared[hold] = min(count - _nearest(count * (1 - left / was)) if was else 0, room(after, hold))
    for name, places in reversed(found.items()):
        found[name] = ()
        for hold in places:
            if spared[hold]:
                spared[hold] -= 1
                found[name] += (hold,)
    return found
