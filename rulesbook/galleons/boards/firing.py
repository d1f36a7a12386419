"""Firing, by picking the target."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial

from rulesbook.core import Action, Actions, Bar, Hex, Menu, counted
from rulesbook.core.actions import offers_any
from rulesbook.core.events import resting_on
from rulesbook.galleons.battle.aspects import aspects_at
from rulesbook.galleons.battle.bombing import city_targets
from rulesbook.galleons.battle.firing import Broadside, Fire, throws, volley
from rulesbook.galleons.battle.gunnery import Throw, after_armour, hit_chances
from rulesbook.galleons.battle.targets import find_target
from rulesbook.galleons.battle.torpedoes import RUN
from rulesbook.galleons.battle.victory import RUIN
from rulesbook.galleons.boards.arcs import arcs
from rulesbook.galleons.boards.handling import Handling
from rulesbook.galleons.boards.picture import FIRE
from rulesbook.galleons.opponents.errands import priority
from rulesbook.galleons.opponents.judgement import worth
from rulesbook.galleons.weapons import GRAPNEL, figure, is_small_arm
from rulesbook.tabletop import Button, Disc, Draft, Hand, Line, Prompt, Shape, Spot
from rulesbook.tabletop.hexes import hex_spot

_LOADS = {"": "usual", "grape": "grape or shrapnel", "burst": "fast burst"}
_LOAD_NAMED = {name: load for load, name in _LOADS.items()}
_MOST_RESULTS, _MOST_LINES = 5, 3


def _one_gun(ship: str, target: str, gun: str, load: str) -> Fire:
    return Fire(ship, gun, target, _LOAD_NAMED[load])


def _in_bands(chances: Mapping[int, Fraction]) -> list[tuple[str, float]]:
    """The few results that a bar has room for. The unlikely ends are taken together."""
    likeliest = sorted(chances, key=chances.__getitem__)[-_MOST_RESULTS:]
    low, high, bands = min(likeliest), max(likeliest), dict[str, Fraction]()
    for hits, chance in chances.items():
        band = min(high, max(low, hits))
        more = " or fewer" if band == low > min(chances) else " or more" if band == high < max(chances) else ""
        name = f"for {counted(band, 'hit')}{more}"
        bands[name] = bands.get(name, Fraction(0)) + chance
    return [(name, float(chance)) for name, chance in bands.items()]


class Gunnery(Handling):
    steps = ("fire",)

    def restated(self, actions: Sequence[Action]) -> Sequence[Action]:
        """A ship's single shots are one menu, with dials for the target, the gun and the load."""
        singles = self.view.shots if offers_any(frozenset({Fire}), actions) else ()  # a lesson may leave them out
        shots: dict[str, list[tuple[str, str, str]]] = {}
        for ship, gun, target, load in singles:
            if target:
                shots.setdefault(ship, []).append((target, gun, _LOADS[load]))
        menus = []
        for ship, only in shots.items():
            values = (list(dict.fromkeys(column)) for column in zip(*only, strict=True))
            axes = dict(zip(("target", "gun", "load"), values, strict=True))
            menus.append(Menu("One gun", partial(_one_gun, ship), axes, ship, only))
        others = [order for order in actions if not isinstance(order, Fire)]
        return Actions(others, [Fire(*shot) for shot in singles if not shot.target], *menus)

    def _loads(self, order: Broadside | Fire) -> dict[str, str]:
        return volley(self.view, order.ship, order.target) if isinstance(order, Broadside) else {order.gun: order.load}

    def _throws(self, order: Action) -> list[Throw]:
        if not (isinstance(order, Broadside | Fire) and order.target):
            return []
        return list(throws(self.view, order.ship, order.target, self._loads(order)))

    def _worth(self, order: Action) -> float:
        """As the computer would judge it."""
        assert isinstance(order, Broadside)
        view, ship = self.view, self.view.units[order.ship]
        seen = find_target(view, ship, order.target)
        weight = priority(view, seen.unit) if seen.unit else view.ruin[seen.name] < RUIN
        guns = ((ship.guns[label].weapon, load) for label, load in self._loads(order).items())
        return weight * sum(worth(ship, weapon, seen.distance, seen.rise, seen.unit, load) for weapon, load in guns)

    def take(self, piece: str) -> Hand:
        """Her best broadside is drawn, unless it is at a ruin or cannot hit."""
        drafts = [(self._worth(it.order), it) for it in self.offers.of(Broadside, piece=piece)]
        value, best = max(drafts, key=lambda pair: pair[0], default=(0, None))
        return Hand(piece, best if value else None)

    def first_piece(self, last: str | None) -> str | None:
        pieces = sorted(map(str, self.offers.pieces), key=lambda name: name != last)
        return next((name for name in pieces if self.take(name).draft), pieces[0] if pieces else None)

    def aim(self, hand: Hand, piece: str) -> Draft | Bar | None:
        unit = self.view.units.get(piece)
        if (unit is None and piece not in self.view.ruin) or (unit and unit.team == self.view.units[hand.piece].team):
            return None
        single = hand.draft if hand.draft and "gun" in hand.draft.picks else None
        if single is None and (broadside := self.offers.first(Broadside, piece=hand.piece, target=piece)):
            return broadside
        single = single or next((it for it in self.offers.of(Fire, piece=hand.piece) if it.menu), None)
        if single and piece in single.choices("target"):
            return single.turned(target=piece)
        return Draft(Broadside(hand.piece, piece))

    def order_at(self, hand: Hand, place: Hex) -> Draft | Bar | None:
        names = [name for name, at in city_targets(self.view, self.view.side).items() if at == place]
        return self.aim(hand, names[0]) if names and hand.piece else None

    def targets(self, hand: Hand) -> list[str]:
        return list(dict.fromkeys(shot.target for shot in self.view.shots if shot.ship == hand.piece))

    def spots(self, hand: Hand) -> Sequence[Spot]:
        city = city_targets(self.view, self.view.side)
        return [hex_spot(city[name], FIRE, name) for name in self.targets(hand) if name in city]

    def marks(self, hand: Hand) -> Iterator[Shape]:
        if ship := self.view.units.get(hand.piece):
            yield from arcs(ship, strength=0.25)

    def buttons(self, hand: Hand) -> Iterator[Button]:
        for draft in self.offers.of(Fire, piece=hand.piece):
            if not draft.menu:
                yield Button(self.verb(draft.order), draft, is_draft=True)

    def prompt(self, hand: Hand) -> Prompt | None:
        if hand.piece is None:
            return Prompt("You have no shot.", "You are asked so as not to betray where a machine gun stands.")
        later = " A gun that is held can fire after your move." if self.view.side in self.view.order[1:] else ""
        return Prompt(f"Fire {hand.piece}.", f"Pick a target.{later}")

    def ghost(self, order: Action) -> Iterator[Shape]:
        if not isinstance(order, Broadside | Fire):
            return
        ship = self.view.units[order.ship]
        if not order.target:
            yield Line([ship.hex.centre, ship.hex.step(ship.facing, RUN).centre], FIRE, 2, 1, True, True)
            return
        seen = find_target(self.view, ship, order.target)
        yield from arcs(ship, aspects_at(seen.angle)[:1])
        yield Line([ship.hex.centre, seen.hex.centre], FIRE, 2, is_dashed=True)
        if seen.unit is None:
            yield Disc(seen.hex.centre, 0.45, edge=FIRE, width=2.2)

    def tip(self, order: Action) -> Iterator[str]:
        if not isinstance(order, Broadside | Fire):
            return
        if not order.target:
            yield f"It runs {RUN} hexes ahead each turn, and may strike friend or foe."
            return
        seen, dice = find_target(self.view, self.view.units[order.ship], order.target), Counter[tuple[str, int]]()
        height = f", {abs(seen.rise)} {'up' if seen.rise > 0 else 'down'}" if seen.rise else ""
        ruin = "" if seen.unit else f", {self.view.ruin[seen.name]} of {RUIN} damage"
        yield f"{order.target if seen.unit else seen.hex}: {seen.distance} away{height}{ruin}"
        for weapon, count, sights in self._throws(order):
            dice[weapon, sights.lowest if sights else 0] += count
        armour = seen.unit.design.armour if seen.unit else 0
        for (weapon, needs), count in list(dice.items())[:_MOST_LINES]:
            roll = "cannot hit" if needs > 6 else f"{max(1, needs)}+ to hit" if needs else "a die of hits"
            through = 2 if is_small_arm(weapon) or weapon == GRAPNEL else after_armour(2, figure(weapon, "Pen"), armour)
            yield f"{count} × {weapon}: {roll}{('; armour stops it', '; armour halves it', '')[int(through)]}"
        if len(dice) > _MOST_LINES:
            yield f"and {counted(len(dice) - _MOST_LINES, 'other weapon')}"

    def chances(self, order: Action) -> tuple[list[tuple[str, float]], str] | None:
        """The hits by all her shot and shell or, if she fires none, by her small arms."""
        if not (every := self._throws(order)):
            return None
        heavy = [throw for throw in every if not is_small_arm(throw.weapon)]
        cells = (cell for throw in heavy or every if throw.sights for cell in throw.sights.cells)
        notes = ["Small arms are not counted."] * (0 < len(heavy) < len(every))
        return _in_bands(hit_chances(heavy or every)), " ".join([*notes, resting_on(cells)]).strip()

    def verb(self, order: Action) -> str:
        if isinstance(order, Broadside):
            return f"Fire at {order.target}"
        if isinstance(order, Fire) and order.target:
            return f"Fire the {self.view.units[order.ship].guns[order.gun].weapon}"
        return super().verb(order)
