"""Flying a ship, or plotting her course, by picking the hex in which it ends."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import chain, islice
from typing import ClassVar

from rulesbook.core import Action, Bar, Hex, Menu, counted
from rulesbook.galleons.altitudes import ALTITUDES
from rulesbook.galleons.battle.bombing import RULES as RACKS
from rulesbook.galleons.battle.bombing import Drop, targets_below
from rulesbook.galleons.battle.courses import LANDS, LEAVES, Helm
from rulesbook.galleons.battle.manoeuvres import HALT, STEPS, foresee, is_moving
from rulesbook.galleons.battle.movement import Move, NextShip, TakeBerth, has_begun, start_of
from rulesbook.galleons.battle.plotting import Plot, plot_end, plot_helms
from rulesbook.galleons.battle.ships import SHIP, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.boards import prospects
from rulesbook.galleons.boards.handling import POINTS, Handling
from rulesbook.galleons.boards.picture import SAFE, Colours
from rulesbook.galleons.boards.ways import Pilotage, Way
from rulesbook.galleons.weapons import STORES
from rulesbook.tabletop import Button, Draft, Hand, Prompt, Shape, Spot
from rulesbook.tabletop.colours import NEUTRAL
from rulesbook.tabletop.hexes import hex_spot
from rulesbook.tabletop.offers import Offers

_ENDINGS = {LANDS: "Land here", LEAVES: "Leave the battle"}
_MOST_APPROACHES = 2


class Flight(Handling):
    steps: ClassVar[tuple[str, ...]] = ("move",)
    kind: type[Move | Plot] = Move

    def __init__(self, view: Battle, offers: Offers, colours: Colours) -> None:
        super().__init__(view, offers, colours)
        self.pilotage = cache(lambda name: Pilotage(view, view.units[name], self._start(view.units[name])))

    def _start(self, ship: Ship) -> Helm:
        view = self.view
        if ship.name != view.focus or view.helm is None:
            return start_of(ship)
        return view.helm if is_moving(view, ship) else view.helm._replace(end=view.helm.end or HALT)

    def helms(self, order: Move | Plot) -> list[Helm]:
        """Where she is after each step, if no die interferes."""
        ship, start = self.view.units[order.ship], self.pilotage(order.ship).start
        found = (foresee(self.view, ship, start, order.steps[:count]) for count in range(len(order.steps) + 1))
        return [helm for helm in found if isinstance(helm, Helm)]

    def _has_business(self, ship: Ship, end: Helm) -> bool:
        """Whether she may want to drop something or take station there, so that her move is left open."""
        trial, there = prospects.moved(self.view, ship, end)
        if any(store in ship.stores for store in RACKS) and targets_below(trial, there):
            return True
        return ship.kind == SHIP and any(it.hex == end.hex and it.kind == SHIP for it in trial.enemies(ship.team))

    def _order(self, name: str, place: Hex, altitude: str, point: str) -> Action:
        way = self.pilotage(name).ways_to(place)[ALTITUDES.index(altitude), POINTS.index(point)]
        may_go_on = self.kind is Move and way.path and not way.end.end
        is_open = may_go_on and self._has_business(self.view.units[name], way.end)
        return self.kind(name, way.steps if is_open else (*way.steps, HALT))

    def _draft(self, name: str, way: Way) -> Draft:
        place = way.end.hex
        only = [(place, ALTITUDES[level], POINTS[facing]) for level, facing in self.pilotage(name).ways_to(place)]
        menu = Menu("Fly", partial(self._order, name), {"_hex": (), "altitude": ALTITUDES, "facing": POINTS}, only=only)
        return Draft.of(menu, place, ALTITUDES[way.end.altitude], POINTS[way.end.facing])

    def _end(self, hand: Hand) -> Helm:
        """Of the course that is drawn, if one is."""
        order = hand.order
        return self.helms(order)[-1] if isinstance(order, Move | Plot) else self.pilotage(hand.piece).start

    def _chosen_level(self, hand: Hand) -> int | None:
        """The altitude that the player has set, which then holds for every hex."""
        if not isinstance(hand.order, Move | Plot):
            return None
        pilotage, end = self.pilotage(hand.piece), self._end(hand)
        usual = pilotage.start if end.hex == pilotage.start.hex else (best := pilotage.best(end.hex)) and best.end
        return end.altitude if usual and usual.altitude != end.altitude and not end.end else None

    def first_piece(self, last: str | None) -> str | None:
        return str(self.offers.pieces[0])

    def take(self, piece: str) -> Hand:
        """Over a target, the first rack is drawn ready to drop."""
        return Hand(piece, None if self.view.units[piece].drops else self.offers.first(Drop, piece=piece))

    def aim(self, hand: Hand, piece: str) -> Draft | None:
        return self.offers.first(Drop, piece=hand.piece, target=piece)

    def order_at(self, hand: Hand, place: Hex) -> Draft | Bar | None:
        pilotage, level = self.pilotage(hand.piece), self._chosen_level(hand)
        if hand.draft and hand.draft.picks.get("_hex") == place:
            return hand.draft
        if way := pilotage.best(place, level):
            return self._draft(hand.piece, way)
        if level is not None and pilotage.ways_to(place):
            return Bar("Altitude", "{} cannot reach that hex at {}.", hand.piece, ALTITUDES[level])
        return prospects.why_not(pilotage, place)

    def usual(self, hand: Hand) -> Draft:
        return Draft(self.kind(hand.piece, (HALT,)))

    def way_out(self, hand: Hand) -> Draft | None:
        return None if isinstance(hand.order, Move | Plot) else self.usual(hand)

    def is_routine(self) -> bool:
        """A ship that can do nothing but stay where she is."""
        return all(isinstance(draft.order, NextShip) for draft in self.offers.drafts[1:])

    def spots(self, hand: Hand) -> Sequence[Spot]:
        if hand.piece is None:
            return ()
        pilotage, colours = self.pilotage(hand.piece), {LEAVES: NEUTRAL, LANDS: SAFE}
        ends = pilotage.ends(self._chosen_level(hand))
        return [
            hex_spot(place, colours.get(fate, self.colour), _ENDINGS.get(fate, ""))
            for place, fate in ends.items()
            if place != pilotage.start.hex
        ]

    def _level_buttons(self, hand: Hand) -> Iterator[Button]:
        """Until a course is drawn, which has a dial for its altitude."""
        pilotage = self.pilotage(hand.piece)
        for rise, text in () if hand.draft and hand.draft.menu else ((1, "↑ Climb"), (-1, "↓ Dive")):
            if way := pilotage.straight_to(self._end(hand).altitude + rise):
                order = self.kind(hand.piece, (*way.steps, HALT))
                yield Button("↓ Land" if way.end.end else text, Draft(order), is_draft=True)

    def _approaches(self, hand: Hand) -> Iterator[Button]:
        """A click on a ship only looks at her, so the way into her hex is a button."""
        pilotage, ship = self.pilotage(hand.piece), self.view.units[hand.piece]
        has_racks = any(store in ship.stores for store in RACKS)
        for foe in sorted(self.view.units.values(), key=lambda it: it.hex.distance(ship.hex)):
            if foe.team == ship.team or not foe.hex.distance(ship.hex) + abs(foe.altitude - ship.altitude) > 0:
                continue
            if foe.hex.distance(ship.hex) > pilotage.start.points:
                break
            if pilotage.quarry_at(foe.hex, foe.altitude) and (way := pilotage.best(foe.hex, foe.altitude)):
                text = f"{(ship.intent or 'close with').capitalize()} {foe.name}"
                yield Button(text, self._draft(ship.name, way), is_draft=True)
            elif has_racks and not foe.is_party and (way := pilotage.best(foe.hex, foe.altitude + 1)):
                yield Button(f"Fly over {foe.name}", self._draft(ship.name, way), is_draft=True)

    def _rescues(self, hand: Hand) -> Iterator[Button]:
        """The way to a friend who needs a tow."""
        pilotage, ship = self.pilotage(hand.piece), self.view.units[hand.piece]
        for hulk in () if self.view.basic or ship.kind != SHIP else self.view.fleet(ship.side):
            is_adrift = hulk.kind == SHIP and (hulk.is_immobile or hulk.taken) and not hulk.tug
            if is_adrift and hulk.hex != ship.hex and (way := pilotage.best(hulk.hex, hulk.altitude)):
                yield Button(f"Come alongside {hulk.name}", self._draft(ship.name, way), is_draft=True)

    def buttons(self, hand: Hand) -> Iterator[Button]:
        order = hand.order
        yield from self._level_buttons(hand)
        if not isinstance(order, Move | Plot):
            yield from islice(chain(self._approaches(hand), self._rescues(hand)), _MOST_APPROACHES)
        elif order.steps[1:] and order.steps[-1] == HALT and (end := self._end(hand)).points and not end.end:
            yield Button("Fly there, then on", Draft(self.kind(order.ship, order.steps[:-1])))

    def prompt(self, hand: Hand) -> Prompt:
        pilotage, ship = self.pilotage(hand.piece), self.view.units[hand.piece]
        bounds, start = pilotage.bounds, pilotage.start
        if start.end:
            return Prompt(f"{ship.name} has been stopped.", "Choose where in the hex she lies, and end her move.")
        if isinstance(hand.order, Drop):
            return Prompt(f"{ship.name} is over {hand.order.target}.", "Drop a rack, or fly on.")
        bar = bounds.steering or bounds.trimming or bounds.too_far
        rest = "Click it again to fly there." if hand.draft and hand.draft.menu else "Pick a marked hex."
        if not (hand.draft and hand.draft.menu) and (level := self._chosen_level(hand)) is not None:
            rest = f"Pick a hex to reach at {ALTITUDES[level]}."
        rest = rest if start.points else "She has no points left."
        return Prompt(f"Fly {ship.name}.", f"{rest} {bar.reason}" if bar else rest)

    def ghost(self, order: Action) -> Iterator[Shape]:
        if isinstance(order, Move | Plot):
            yield from prospects.ghost(self.view, self.view.units[order.ship], self.helms(order), self.colours)

    def _cost(self, ship: Ship, end: Helm) -> str:
        return f"{max(0, ship.points - end.points)} of {counted(ship.points, 'point')}"

    def tip(self, order: Action) -> Iterator[str]:
        if isinstance(order, Move | Plot):
            ship, end = self.view.units[order.ship], self.helms(order)[-1]
            yield f"{self._cost(ship, end)}: {prospects.stance(ship, end)}"
            yield from prospects.outlook(self.view, ship, end)
        elif isinstance(order, Drop):
            yield "It falls as she leaves the hex or ends her move."

    def _halting(self, name: str) -> str:
        pilotage = self.pilotage(name)
        if pilotage.start.hexes < pilotage.bounds.least_hexes:
            return "Let her run on"
        return "End her move" if name == self.view.focus and has_begun(self.view) else "Stay here"

    def verb(self, order: Action) -> str:
        match order:
            case Move(steps=(step,)) | Plot(steps=(step,)) if step != HALT and order in self.offers.actions:
                return f"One step: {STEPS[step]}"
            case Move(steps=(step,)) | Plot(steps=(step,)) if step == HALT:
                return self._halting(order.ship)
            case Move() | Plot() if order.steps:
                end = self.helms(order)[-1]
                intent = self.view.units[order.ship].intent if self.kind is Move else ""
                if intent and (foe := self.pilotage(order.ship).quarry_at(*end.spot)):
                    return f"{intent.capitalize()} {foe.name}"
                start = self.pilotage(order.ship).start
                rise = end.altitude - start.altitude
                verb = "Fly" if end.hex != start.hex else "Climb" if rise > 0 else "Dive" if rise else "Turn"
                verb = "Plot this" if self.kind is Plot else f"{verb} here"
                return _ENDINGS.get(end.end, verb)
            case Drop():
                return f"Drop {STORES[order.store]} on {order.target}"
            case TakeBerth():
                return f"{order.other} off my {order.mine}, I off her {order.theirs}"
        return super().verb(order)


class Plotting(Flight):
    steps = ("plot",)
    kind = Plot

    def _start(self, ship: Ship) -> Helm:
        return plot_end(self.view, ship)

    def helms(self, order: Move | Plot) -> list[Helm]:
        return plot_helms(self.view, self.view.units[order.ship], order.steps)

    def is_routine(self) -> bool:
        return False

    def _cost(self, ship: Ship, end: Helm) -> str:
        return f"{counted(end.points, 'point')} unplotted"

    def _halting(self, name: str) -> str:
        return "End her plot" if self.view.plots.get(name) else "Plot no move"

    def prompt(self, hand: Hand) -> Prompt:
        return Prompt(f"Plot for {hand.piece}.", "Pick a marked hex. Later she may spend only as much as she plots.")
