"""Fire at other fighters, with a tick box for each weapon, and fire back from the ground."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, reduce
from math import ceil
from typing import Any

from rulesbook.battlespace.aerobattle import ground
from rulesbook.battlespace.aerobattle.air_attacks import HoldFire, Shoot, fired_mounts, heat_left, shots_at, volleys
from rulesbook.battlespace.aerobattle.combat import ReturnFire, return_targets
from rulesbook.battlespace.aerobattle.fighter import Mount
from rulesbook.battlespace.aerobattle.ground_attacks import Strafe, Strike
from rulesbook.battlespace.aerobattle.gunnery import angle_of_attack, shot_to_hit
from rulesbook.battlespace.aerobattle.weapon_hits import LoseMount
from rulesbook.battlespace.battle.gunnery import chance_to_roll
from rulesbook.battlespace.boards.aerobattle.picture import FIRE, GROUND, SKY
from rulesbook.battlespace.boards.aerobattle.task import Chances, Task, needs
from rulesbook.battlespace.boards.battle.firing import heat_row
from rulesbook.battlespace.boards.spreads import together
from rulesbook.core import Bar, Cell, Total, counted
from rulesbook.core.events import resting_on
from rulesbook.tabletop import Boxes, Button, Draft, Fact, Hand, Line, Prompt, Shape
from rulesbook.tabletop.hexes import centre

Gunfire = Shoot | Strike | Strafe
_BANDS = 3  # of damage, on the odds bar


def damage_chances(weapons: Iterable[tuple[int, Total]], cells: Iterable[Cell] = ()) -> Chances:
    """For weapons that each do so many points on their own roll. `cells` are what their figures rest on."""
    each = [(points, chance_to_roll(number.value)) for points, number in weapons if points]
    spread = reduce(together, ({0: 1 - chance, points: chance} for points, chance in each), {0: 1.0})
    most, bands = max(spread), defaultdict[int, list[int]](list)
    for points in sorted(points for points in spread if spread[points] > 0):
        bands[ceil(_BANDS * points / most) if points else 0].append(points)
    named = {"–".join(map(str, dict.fromkeys((band[0], band[-1])))): band for band in bands.values()}
    found = [
        (f"{name} damage" if any(band) else "miss", sum(map(spread.__getitem__, band))) for name, band in named.items()
    ]
    return found, resting_on(cells)


def _short(mount: Mount) -> str:
    return mount.name.capitalize().replace("Left wing", "LW").replace("Right wing", "RW")


class Firing(Task):
    @cached_property
    def _shots(self) -> dict[str, dict[Mount, int]]:
        sky = self.sky
        return {enemy.name: shots_at(sky, enemy) for enemy in sky.flying if enemy.side != sky.active.side}

    def _volley(self, name: str) -> Shoot:
        """The heaviest that the heat sinks allow. With none, it is an order that the rules refuse."""
        return Shoot(name, tuple(next(iter(volleys(self.sky, self._shots[name])), ())))

    def _number(self, order: Shoot, mount: Mount | None = None) -> Total:
        return shot_to_hit(self.sky, self.sky.active, self.sky.fighters[order.target], mount)

    def _expected(self, order: Shoot) -> float:
        fired = self._fired(order).items()
        return sum(points * chance_to_roll(self._number(order, mount).value) for mount, points in fired)

    def _usable(self, order: Gunfire) -> Mapping[Mount, int]:
        """The mounts that could join in, and the damage of each."""
        assert isinstance(order, Shoot)
        return self._shots[order.target]

    def _fired(self, order: Gunfire) -> dict[Mount, int]:
        return {mount: points for mount, points in self._usable(order).items() if mount.name in order.mounts}

    def opening(self) -> Draft | None:
        """The best shot, but not at a target from which the player has just held weapons back."""
        aimed = {attack.target for attack in self.sky.declared if attack.by == self.sky.active.name}
        shots = [self._volley(name) for name, mounts in self._shots.items() if mounts and name not in aimed]
        return Draft(max(shots, key=self._expected)) if shots else None

    def due(self) -> Collection[str]:
        return [name for name, mounts in self._shots.items() if mounts]

    def click(self, hand: Hand, name: str) -> Draft | Bar | None:
        if isinstance(hand.order, Shoot) and hand.order.target == name:
            return hand.draft
        return Draft(self._volley(name)) if name in self._shots else super().click(hand, name)

    def ghost(self, order: Any, pane: str) -> Sequence[Shape]:
        if not isinstance(order, Shoot) or pane != SKY:
            return ()
        return [Line([centre(self.sky.active.hex), centre(self.sky.fighters[order.target].hex)], FIRE, 2.5, 1, True)]

    def tip(self, order: Any) -> Sequence[str]:
        if not isinstance(order, Shoot):
            return super().tip(order)
        fighter, target, fired = self.sky.active, self.sky.fighters[order.target], self._fired(order)
        return [
            f"Each weapon hits on {needs(self._number(order, next(iter(fired))))}",
            f"Range {fighter.hex.distance(target.hex)}, from {angle_of_attack(fighter, target)}",
        ]

    def chances(self, order: Any) -> Chances | None:
        if not isinstance(order, Shoot):
            return None
        weapons = [(points, self._number(order, mount)) for mount, points in self._fired(order).items()]
        return damage_chances(weapons, self.sky.active.frame.rests_on)

    def rows(self, hand: Hand) -> Sequence[Fact | Boxes]:
        order = hand.order
        if not isinstance(order, Gunfire):
            return ()
        sinks = self.sky.active.frame.heat_sinks
        heat = sinks - heat_left(self.sky) + sum(mount.heat for mount in self._fired(order))
        working = [Fact("To hit", str(self._number(order)))] if isinstance(order, Shoot) else []
        return [*working, heat_row(heat, sinks), Fact("Weapons", "damage/heat, below")]

    def buttons(self, hand: Hand) -> Sequence[Button]:
        order, usable = hand.order, self._usable(hand.order) if isinstance(hand.order, Gunfire) else {}
        boxes = []
        for mount, points in usable.items():
            assert hand.draft and isinstance(order, Gunfire)
            names = tuple(other.name for other in usable if (other.name in order.mounts) != (other is mount))
            toggled = hand.draft._replace(order=replace(order, mounts=names))
            text = f"{_short(mount)}: {points}/{mount.heat}"
            boxes.append(Button(text, toggled, is_draft=True, is_on=mount.name in order.mounts))
        return boxes

    def prompt(self, hand: Hand) -> Prompt:
        fighter = self.sky.active
        if not any(self._shots.values()):
            return Prompt(f"{fighter} has no shot.")
        if fired_mounts(self.sky):
            return Prompt(f"{fighter} has weapons left.", "Pick a target for them, or hold them.")
        return Prompt(f"Fire {fighter}.", "Pick a ringed target, and tick weapons on the card.")

    def verb(self, order: Any) -> str:
        if isinstance(order, Shoot):
            arms = order.mounts[0] if len(order.mounts) == 1 else counted(len(order.mounts), "weapon")
            return f"Fire {arms} at {order.target}"
        return "Hold the rest" if isinstance(order, HoldFire) and fired_mounts(self.sky) else str(order)


class FiringBack(Task):
    def due(self) -> Collection[str]:
        return return_targets(self.sky, self.sky.waiting[0])

    def _number(self, name: str) -> Total:
        sky = self.sky
        return ground.return_to_hit(sky.ground[sky.waiting[0]], sky.fighters[name], sky.lines[name])

    def usual(self) -> Draft:
        return Draft(ReturnFire(min(self.due(), key=lambda name: self._number(name).value)))

    def is_routine(self) -> bool:
        """A ground unit loses nothing by firing at its only target."""
        return len(self.due()) == 1

    def opening(self) -> Draft:
        return self.usual()

    def click(self, hand: Hand, name: str) -> Draft | None:
        sky = self.sky
        return Draft(ReturnFire(name)) if name in sky.fighters and sky.fighters[name].side != sky.side else None

    def ghost(self, order: Any, pane: str) -> Sequence[Shape]:
        if pane != GROUND or not order.target:
            return ()
        ends = self.sky.ground[self.sky.waiting[0]].hex, self.sky.lines[order.target][0]
        return [Line([*map(centre, ends)], FIRE, 2.5, is_dashed=True)]

    def tip(self, order: Any) -> Sequence[str]:
        return [f"Each weapon hits on {needs(self._number(order.target))}"] if order.target else ()

    def chances(self, order: Any) -> Chances | None:
        sky, name = self.sky, order.target
        if not (name and sky.board):
            return None
        weapons = ground.return_weapons(sky.ground[sky.waiting[0]], sky.fighters[name], sky.lines[name], sky.board)
        return damage_chances((weapon.damage, self._number(name)) for weapon in weapons)

    def prompt(self, hand: Hand) -> Prompt:
        return Prompt(f"Fire {self.sky.waiting[0]}.", "Pick a ringed fighter overhead.")

    def verb(self, order: Any) -> str:
        return str(order) if order.target else "Hold fire"


class LosingMount(Task):
    def rows(self, hand: Hand) -> Sequence[Fact | Boxes]:
        names = [order.mount for order in self.offers.orders(LoseMount)]
        mounts = [mount for mount in self.sky.active.frame.mounts if mount.name in names]
        told = "{} short, {} medium, {} long, {} extreme; {} heat"
        return [Fact(mount.name.capitalize(), told.format(*mount.damage, mount.heat)) for mount in mounts]

    def prompt(self, hand: Hand) -> Prompt:
        return Prompt(f"A critical hit wrecks a weapon on {self.sky.active}.", "Choose which.")
