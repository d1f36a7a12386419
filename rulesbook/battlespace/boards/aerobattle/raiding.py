"""A fighter over the mapboard: a dial picks the kind of attack, and a unit or a hex aims it."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import product
from typing import Any

from rulesbook.battlespace.aerobattle import ground, ground_attacks
from rulesbook.battlespace.aerobattle.air_attacks import Arms, volleys
from rulesbook.battlespace.aerobattle.fighter import Mount
from rulesbook.battlespace.aerobattle.ground_attacks import (
    Designate,
    DiveBomb,
    GroundAttack,
    PassOver,
    RippleBomb,
    Strafe,
    Strike,
)
from rulesbook.battlespace.aerobattle.mapboard import GroundUnit, is_on_board
from rulesbook.battlespace.boards.aerobattle import patterns
from rulesbook.battlespace.boards.aerobattle.firing import Firing, Gunfire, damage_chances
from rulesbook.battlespace.boards.aerobattle.picture import GROUND, Picture
from rulesbook.battlespace.boards.aerobattle.task import Chances
from rulesbook.core import Action, Bar, Hex, Menu
from rulesbook.tabletop import Boxes, Button, Draft, Fact, Hand, Pane, Prompt, Shape
from rulesbook.tabletop.hexes import hex_spot

Run = GroundAttack | PassOver
Aim = GroundUnit | Hex

# By their names on the dial. The first that is on offer is the one drawn.
_KINDS: dict[str, type[Run]] = {
    "strike": Strike,
    "strafe": Strafe,
    "dive": DiveBomb,
    "ripple": RippleBomb,
    "TAG": Designate,
    "pass": PassOver,
}
_NAMES = {kind: name for name, kind in _KINDS.items()}
_HOW = {
    Strike: "Pick a unit, and tick weapons on the card.",
    Strafe: "Pick a unit, or the hex where the strip begins.",
    DiveBomb: "Pick a unit or any hex, and the bombs on the card.",
    RippleBomb: "Pick a unit, or the hex where the first bomb falls.",
    Designate: "Pick the unit to paint, and then any hex to pass over.",
    PassOver: "Pick a hex to pass over, out of the guns' way.",
}


class Raiding(Firing):
    @cached_property
    def _foes(self) -> list[GroundUnit]:
        return ground_attacks.ground_foes(self.sky)

    @cached_property
    def _bombs(self) -> Counter[str]:
        return Counter(ground_attacks.falling_bombs(self.sky.active))

    @cached_property
    def _settings(self) -> list[tuple[Any, ...]]:
        """Each way to set the dials: the attack, so many of each bomb, and a ripple's hexes. None hides a dial."""
        loads = [load for load in product(*(range(most, -1, -1) for most in self._bombs.values())) if any(load)]
        found: list[tuple[Any, ...]] = []
        for name, kind in _KINDS.items():
            if not (self.offers.first(kind) and (self._foes or kind is PassOver)):
                continue
            if kind is DiveBomb:
                found += [(name, *load, None) for load in loads]
            elif kind is RippleBomb:
                found += [(name, *load, n) for load in loads for n in ground_attacks.spreads_of(self._load(load))]
            else:
                found.append((name, *[None] * len(self._bombs), None))
        return found

    @cached_property
    def _axes(self) -> dict[str, Sequence[Any]]:
        attacks, *numbers = (dict.fromkeys(column) for column in zip(*self._settings, strict=True))
        ordered = (sorted(column, key=lambda number: number or 0) for column in numbers)
        return {"attack": list(attacks), **dict(zip((*self._bombs, "hexes"), ordered, strict=True))}

    def _load(self, counts: Sequence[int]) -> tuple[str, ...]:
        return tuple(bomb for bomb, count in zip(self._bombs, counts, strict=True) for _ in range(count))

    def _guns(self, kind: type[Action]) -> dict[Mount, int]:
        return ground_attacks.guns(self.sky.active, energy_only=kind is Strafe)

    def _usable(self, order: Gunfire) -> Mapping[Mount, int]:
        return self._guns(type(order)) if isinstance(order, Strike | Strafe) else super()._usable(order)

    def _first(self, aim: Aim, length: int) -> Hex:
        """Where a strip begins: at a hex, or so as to take in a unit, with most of its fellows and fewest of ours."""
        if isinstance(aim, Hex):
            return aim
        sky = self.sky

        def worth(first: Hex) -> int:
            hexes = ground_attacks.strip(sky, first, length)
            return sum(1 if unit in self._foes else -1 for unit in sky.standing if unit.hex in hexes)

        return max(ground_attacks.strip_starts(sky, [aim], length), key=worth)

    def _order(self, aim: Aim, name: str, *numbers: Any) -> Run:
        kind, place, (*counts, length) = _KINDS[name], aim if isinstance(aim, Hex) else aim.hex, numbers
        if kind is PassOver:
            return PassOver(place)
        if kind is DiveBomb:
            return DiveBomb(place, self._load(counts))
        if kind is RippleBomb:
            first, load, held = self._first(aim, length), self._load(counts), tuple(x.hex for x in self._foes)
            doubled = ground_attacks.doublings(ground_attacks.strip(self.sky, first, length), len(load) - length, held)
            return RippleBomb(first, load, length, tuple(doubled[-1]))
        mounts = tuple(next(iter(volleys(self.sky, self._guns(kind))), ()))
        if kind is Strafe:
            return Strafe(self._first(aim, ground.STRAFED_HEXES), mounts)
        unit = min(self._foes, key=lambda unit: unit.hex.distance(place)) if isinstance(aim, Hex) else aim
        return Strike(unit.name, mounts) if kind is Strike else Designate(unit.name)

    def _setting(self, order: Action | None) -> tuple[Any, ...]:
        if isinstance(order, DiveBomb | RippleBomb):
            length = order.hexes if isinstance(order, RippleBomb) else None
            return _NAMES[type(order)], *map(order.bombs.count, self._bombs), length
        return next((it for it in self._settings if isinstance(order, _KINDS[it[0]])), self._settings[0])

    def _aimed(self, aim: Aim, like: Action | None) -> Draft:
        """The same attack as `like`, with the same weapons, on a new aim."""
        menu = Menu("Attack", partial(self._order, aim), self._axes, only=self._settings)
        draft = Draft.of(menu, *self._setting(like))
        if isinstance(like, Strike | Strafe) and isinstance(draft.order, Strike | Strafe):
            return draft._replace(order=replace(draft.order, mounts=like.mounts))
        return draft

    def dialled(self, order: Action) -> Draft:
        if not isinstance(order, Run):
            return Draft(order)
        _, target, place = order.concerns(self.sky)
        return self._aimed(self.sky.ground[target] if target else place, order)._replace(order=order)

    def opening(self) -> Draft | None:
        return None if self._settings[0][0] != "pass" else super().opening()

    def is_routine(self) -> bool:
        """With nothing to attack and no gun below, one attack line is as good as another."""
        return not (self.due() or self.sky.active.is_adrift or any(unit.weapons for unit in self._foes))

    def due(self) -> Collection[str]:
        return [*super().due(), *(unit.name for unit in self._foes if self._settings[0][0] != "pass")]

    def click(self, hand: Hand, name: str) -> Draft | Bar | None:
        unit = self.sky.ground.get(name)
        if unit is None:
            return super().click(hand, name)
        return self._aimed(unit, hand.order) if unit in self._foes else None

    def order_at(self, hand: Hand, pane: str, place: Hex) -> Draft | Bar | None:
        order = hand.order
        if pane != GROUND or not is_on_board(place):
            return None
        if isinstance(order, Run) and order.concerns(self.sky).place == place:
            return hand.draft
        if isinstance(order, Designate):
            return self.dialled(replace(order, through=place))
        draft = self._aimed(place, order)
        if isinstance(draft.order, Strike) and self.sky.ground[draft.order.target].hex != place:
            if isinstance(order, Strike):
                return Bar("Strike", "A strike is aimed at an enemy unit, and there is none in {}.", place)
            return draft.turned(attack=next(it[0] for it in self._settings if it[0] not in ("strike", "TAG")))
        return draft

    def marked(self, pane: Pane, hand: Hand) -> Pane:
        order = hand.order
        if pane.key != GROUND or not isinstance(order, Run):
            return pane
        sky = self.sky.copy()
        sky.lines[sky.active.name] = patterns.line_of(sky, order)
        pane = Picture(sky, self.picture.colours).ground(self.due())._replace(is_large=pane.is_large)
        if not isinstance(order, Strafe | RippleBomb):
            return pane
        starts = ground_attacks.strip_starts(self.sky, self._foes, len(order.declared(self.sky).hexes))
        colour = self.picture.colours[self.sky.active.side]
        return pane._replace(spots=[hex_spot(place, colour, f"Begin at {place}") for place in starts])

    def _doublings(self, draft: Draft, order: RippleBomb) -> Iterator[Button]:
        doubled = set(order.doubled or range(1, len(order.bombs) - order.hexes + 1))
        for place in range(1, order.hexes + 1):
            toggled = draft._replace(order=replace(order, doubled=tuple(sorted(doubled ^ {place}))))
            yield Button(f"Two in {place}", toggled, is_draft=True, is_on=place in doubled)

    def _swaps(self, draft: Draft, order: RippleBomb) -> Iterator[Button]:
        """A button for each bomb, which puts the next kind in its place."""
        kinds, loads = list(self._bombs), ground.ripple_loads(order.bombs, order.hexes, order.doubled)
        places = [place for place, load in enumerate(loads, 1) for _ in load]
        for index, (place, bomb) in enumerate(zip(places, order.bombs, strict=True)):
            other = kinds[(kinds.index(bomb) + 1) % len(kinds)]
            swapped = replace(order, bombs=(*order.bombs[:index], other, *order.bombs[index + 1 :]))
            is_carried = self._setting(swapped) in self._settings
            after = self.dialled(swapped) if is_carried else draft._replace(order=swapped)
            nth = ", second" * (index > 0 and places[index - 1] == place)
            yield Button(f"Hex {place}{nth}: {bomb}", after, is_draft=True, is_rare=True)

    def buttons(self, hand: Hand) -> Sequence[Button]:
        draft, order = hand.draft, hand.order
        if not (draft and isinstance(order, RippleBomb)):
            return super().buttons(hand)
        has_pairs = order.hexes < len(order.bombs) < 2 * order.hexes
        is_spread = len(order.bombs) == order.hexes + len(order.doubled) or not order.doubled
        return [
            *(self._doublings(draft, order) if has_pairs else ()),
            *(self._swaps(draft, order) if len(self._bombs) > 1 and is_spread else ()),
        ]

    def ghost(self, order: Any, pane: str) -> Sequence[Shape]:
        is_run = isinstance(order, Run) and pane == GROUND
        return list(patterns.ghost(self.picture, order)) if is_run else super().ghost(order, pane)

    def tip(self, order: Any) -> Sequence[str]:
        return list(patterns.tip(self.sky, order)) if isinstance(order, Run) else super().tip(order)

    def chances(self, order: Any) -> Chances | None:
        if not isinstance(order, Strike):
            return super().chances(order)
        fighter = self.sky.active
        number = ground.ground_to_hit(order.kind, fighter, self.sky.ground[order.target])
        return damage_chances(((points, number) for points in self._fired(order).values()), fighter.frame.rests_on)

    def rows(self, hand: Hand) -> Sequence[Fact | Boxes]:
        if isinstance(hand.order, DiveBomb | RippleBomb):
            return [Fact("Carrying", str(Arms(self.sky.active.bombs)))]
        return super().rows(hand)

    def prompt(self, hand: Hand) -> Prompt:
        lead = f"{self.sky.active} is over the mapboard."
        if isinstance(hand.order, Run):
            return Prompt(f"Aim {self.sky.active}.", _HOW[type(hand.order)])
        if hand.order:
            return super().prompt(hand)
        return Prompt(lead, "Pick a ringed target." if self.due() else _HOW[PassOver])

    def verb(self, order: Any) -> str:
        match order:
            case Strafe():
                return "Strafe here"
            case DiveBomb() | RippleBomb():
                return f"Drop {Arms(order.bombs)}"
            case Designate():
                return f"Paint {order.target}"
        return super().verb(order)
