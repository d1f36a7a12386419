"""Playing a fleet battle on the map: which order each gesture spells."""

from collections.abc import Sequence
from functools import cached_property
from math import dist

from rulesbook.battlespace.battle import boarding, maneuvers, victory
from rulesbook.battlespace.battle import move_orders as orders
from rulesbook.battlespace.battle.declaring import CEASE_FIRE, Aim, CeaseFire, DeclareInstead, FireAt, OpenMelee, Strafe
from rulesbook.battlespace.battle.escape import AbandonShip
from rulesbook.battlespace.battle.falling import LetFall
from rulesbook.battlespace.battle.ground import LaunchAlamo
from rulesbook.battlespace.battle.movement_phase import MoveInstead
from rulesbook.battlespace.battle.rare_moves import Hover
from rulesbook.battlespace.battle.resolving import TakeOn
from rulesbook.battlespace.boards.battle import cards, choices, helm_card, picture
from rulesbook.battlespace.boards.battle.firing import Guns, Volley
from rulesbook.battlespace.boards.battle.moving import STANCES, STEPS, Flight, Helm
from rulesbook.battlespace.boards.battle.previews import Preview
from rulesbook.battlespace.boards.battle.scenery import at
from rulesbook.battlespace.boards.battle.showing import Showing
from rulesbook.battlespace.operations.ground_orders import Brake, Land
from rulesbook.battlespace.operations.orders import Dock, PickUp, Recover, StartJump
from rulesbook.battlespace.opponents.battle.players import course_begun_by
from rulesbook.battlespace.opponents.battle.stakes import is_worth_hitting
from rulesbook.battlespace.rules import BATTLE
from rulesbook.core import Action, Bar, Hex
from rulesbook.core.events import resting_on
from rulesbook.tabletop import Card, Draft, Hand, Line, Pane, Point, Prompt, Shape, Spot
from rulesbook.tabletop.colours import on_dark
from rulesbook.tabletop.hexes import hex_at, hex_spot

_SAFE, _STRAIN = "#4fa8f0", "#e8c53a"
_MOVES = (Flight, orders.EndMove, orders.Fly, *STEPS)
_VERBS: dict[type[Action], str] = {
    CeaseFire: "Hold fire",
    orders.Evade: "Evade at once",
    orders.RollOver: "Roll at once",
}


class BattleBoard(Showing):
    weighty = (OpenMelee, LaunchAlamo, AbandonShip, boarding.Surrender, StartJump, Land, Brake)
    drawn = (*STEPS, *STANCES, MoveInstead, FireAt, Aim, Strafe, DeclareInstead)

    @cached_property
    def helm(self) -> Helm | None:
        return Helm(self.view) if self.step == "movement" else None

    @cached_property
    def guns(self) -> Guns | None:
        return Guns(self.view, may_pick=bool(self.offers.first(FireAt))) if self.step == "combat" else None

    @cached_property
    def _previews(self) -> dict[Action, Preview]:
        return {}

    def _preview(self, order: Action) -> Preview | None:
        if self.helm and order not in self._previews and isinstance(order, _MOVES):
            steps = order.steps if isinstance(order, Flight) else (order,)
            self._previews[order] = Preview(self.view, steps)
        return self._previews.get(order)

    def _beside(self, hand: Hand) -> dict[Hex, Draft]:
        """The orders for the piece in hand that a hex next to it stands for."""
        drafts = reversed(self.offers.of(TakeOn, LetFall, piece=hand.piece))
        return {choices.hex_for(self.view, it.order): it for it in drafts if isinstance(it.order, TakeOn | LetFall)}

    # The picture.

    @cached_property
    def _marked(self) -> list[Spot]:
        if self.helm is None:
            return []
        view, safe = self.view, self.helm.unit.craft.safe_thrust
        rocks = dict.fromkeys(view.asteroids, picture.FIRE)
        return [
            hex_spot(
                place,
                rocks.get(place, _SAFE if spent <= safe else _STRAIN),
                f"Hex {place}, {spent} thrust",
                bool(view.gravity),
            )
            for place, spent in self.helm.least_thrust.items()
        ]

    def panes(self, hand: Hand) -> Sequence[Pane]:
        view, unit = self.view, self.view.units.get(hand.piece)
        reach = picture.field_of_fire(view, unit, unit.craft.working_bays) if unit and not self.offers else ()
        pane = picture.pane(view, self.colours, reach)
        if self.helm:
            strained = any(spot.colour == _STRAIN for spot in self._marked)
            legend = [(_SAFE, "safe thrust"), *[(_STRAIN, "overthrust")] * strained]
            return [pane._replace(spots=self._marked, legend=legend + [(picture.GRAVITY, "fall")] * bool(view.gravity))]
        targets = self.guns.shots if self.guns else ()
        spots = [
            hex_spot(place, "", self.verb(it.order), bool(view.gravity)) for place, it in self._beside(hand).items()
        ]
        return [pane._replace(spots=spots, pieces=[it._replace(is_due=it.key in targets) for it in pane.pieces])]

    def ghost(self, order: Action, pane: str) -> Sequence[Shape]:
        view, colour = self.view, on_dark(self.colours[self.side])
        if preview := self._preview(order):
            return list(preview.ghost(colour))
        if isinstance(order, LetFall):
            return picture.fall_mark(view, view.units[order.unit].hex, choices.hex_for(view, order))
        if isinstance(order, TakeOn):
            way = self._at(order.attacker), at(view, choices.hex_for(view, order)), self._at(order.target)
            return [Line(way, picture.FIRE, 2, is_dashed=True)]
        if self.guns and isinstance(order, Volley | FireAt | Aim | Strafe):
            unit, ends = view.active, (at(view, view.active.hex), self._at(order.target))
            arcs = {unit.craft.design.bays[place].arc for place in order.bays} if isinstance(order, Volley) else ()
            kind, ship = unit.craft.design.kind, picture.piece(view, unit, colour)
            fans = (picture.arc_wedge(kind, arc, ship, dist(*ends) + 0.8, unit.rolled) for arc in sorted(arcs))
            return [*(shape for fan in fans for shape in fan), Line(ends, picture.FIRE, 2.5, is_dashed=True)]
        return ()

    # Gestures.

    def first_hand(self, last: str) -> Hand:
        return self.take(next(map(str, (*self.view.in_hand, *self.offers.pieces)), None))

    def take(self, piece: str | None) -> Hand:
        is_firing = self.guns and piece == self.view.active.name
        return Hand(piece, self._attack if is_firing else None)

    @cached_property
    def _attack(self) -> Draft | None:
        """Boarding, or else fire at the nearest enemy that the side does not want unharmed."""
        guns, view = self.guns, self.view
        worthy = [name for name in (guns.shots if guns else ()) if is_worth_hitting(view, self.side, view.units[name])]
        return self.offers.first(boarding.Board) or (guns.at(worthy[0]) if guns and worthy else None)

    def click(self, hand: Hand, piece: str) -> Hand | Draft | Bar | None:
        unit = self.view.units.get(piece)
        if self.guns and unit and unit.side != self.side:
            boards = None if piece in self.guns.shots else self.offers.first(boarding.Board, target=piece)
            return boards or self.guns.at(piece)
        if piece in self.view.in_hand:
            return None if piece == hand.piece else self.take(piece)
        switch = self.offers.first(MoveInstead, DeclareInstead, piece=piece)
        meeting = self.offers.first(Dock, Recover, PickUp, boarding.CounterBoard, target=piece)
        return meeting or switch or (self.take(piece) if piece in self.offers.pieces else None)

    def place_at(self, pane: str, point: Point) -> Hex:
        return hex_at(point, bool(self.view.gravity))

    def order_at(self, hand: Hand, pane: str, place: Hex) -> Draft | Bar | None:
        if self.helm is None:
            return self._beside(hand).get(place)
        if isinstance(hand.order, Flight) and hand.order.end == place:
            return hand.draft
        if place in self.helm.courses:
            return self.helm.draft(place, hand.order.stance if isinstance(hand.order, Flight) else None)
        return self.helm.bar_to_reach(place)

    def usual(self, hand: Hand) -> Draft:
        if self.guns:
            return self._attack or Draft(CEASE_FIRE)
        kinds: tuple[type[Action], ...] = ()
        if self.helm:  # stopped in the air, a craft that does neither falls or crashes
            kinds = (Brake, Land, Hover) if victory.must_set_down(self.view, self.view.active) else (Hover, Brake, Land)
        return next(filter(None, map(self.offers.first, kinds)), self.offers.drafts[0])

    def way_out(self, hand: Hand) -> Draft | None:
        return Draft(CEASE_FIRE) if self.guns else super().way_out(hand)

    def advised(self, order: Action) -> Draft:
        if self.guns and isinstance(order, FireAt):
            return self.guns.at(order.target)
        course = self.helm and course_begun_by(self.view, order, BATTLE.actions(self.view))
        if self.helm and course and course.hex in self.helm.courses:
            return self.helm.like(course, order if isinstance(order, STANCES) else None)
        return Draft(order)

    def shown(self, order: Action) -> Draft:
        return Draft(order)

    def is_routine(self) -> bool:
        if self.step == "resolving":
            return not choices.do_corners_matter(self.view)
        return self.step == "falling" and not choices.do_falls_matter(self.view)

    # Words.

    def prompt(self, hand: Hand) -> Prompt | None:
        if self.helm and not hand.draft and isinstance(usual := self.usual(hand).order, Brake | Land | Hover):
            stay = "Hover" if isinstance(usual, Hover) else "Set it down"
            return Prompt(f"Move {self.helm.unit}.", f"{stay}, or pick a marked hex to fly on.")
        if self.helm:
            return helm_card.prompt(self.helm, hand)
        if self.guns:
            if not (self.guns.shots or self._attack):
                return None
            rest = "Pick a ringed enemy, and tick the bays." if self.guns.shots else "Its marines can go across."
            return Prompt(f"Attack with {self.guns.unit}.", rest)
        if self.step == "resolving":
            return Prompt(f"Fire is coming at a corner of {hand.piece}.", "Pick the side that takes it.")
        if self.step == "falling":
            return Prompt("Gravity pulls your units down.", "To send one the other way, pick it and its marked hex.")
        return None

    def verb(self, order: Action) -> str:
        if isinstance(order, Flight):
            return "Fly here" if self.view.holds(order.end) else "Fly off the map"
        if isinstance(order, orders.EndMove) and self.helm:
            if not self.view.holds(self.helm.coasts_to):
                return "Coast off the map"
            return "Coast" if maneuvers.hexes_left(self.helm.unit, self.helm.move) else "End the move"
        if isinstance(order, FireAt):
            return f"Best bays at {order.target}"
        if isinstance(order, TakeOn):
            armor = self.view.units[order.target].craft.armor_on(order.facing)
            return f"Take {order.attacker} on the {order.facing} ({armor})"
        if isinstance(order, orders.ChangeFormation):
            return f"{order} at once"
        return _VERBS.get(type(order), str(order))

    def tip(self, order: Action) -> Sequence[str]:
        if self.guns and isinstance(order, Volley):
            return self.guns.tip(order)
        if isinstance(order, boarding.Board):
            crew = boarding.garrison(self.view, self.view.units[order.target])
            return [f"{self.view.active.boarders:g} Marine Points against {crew:g}"]
        if isinstance(order, OpenMelee) and not self.view.options.melee_may_win:
            return ["Your side can then at best draw"]
        if isinstance(order, TakeOn | LetFall):
            return [self.verb(order)]
        return preview.tip() if (preview := self._preview(order)) else ()

    def chances(self, order: Action) -> tuple[Sequence[tuple[str, float]], str] | None:
        if not (self.guns and isinstance(order, Volley) and (found := self.guns.chances(order))):
            return None
        designs = (self.view.units[name].craft.design for name in (self.view.active.name, order.target))
        note = resting_on(cell for design in designs for cell in design.fighting_cells)
        return found, f"{note} Before point defense.".strip() if self.view.options.point_defense else note

    def rank(self, result: object) -> object:
        return result != "miss", str(result)

    def card(self, piece: str | None, hand: Hand) -> Card | None:
        view, unit = self.view, self.everyone.get(piece or "")
        if unit is None:
            return None
        note, rows, buttons = cards.note(unit), list(cards.rows(view, unit)), []
        if self.helm and piece == self.helm.unit.name:
            buttons = list(helm_card.buttons(self.helm, hand, self.offers))
            if hand.order and (preview := self._preview(hand.order)):
                rows = list(cards.thrust_rows(view, unit, preview.spent))
        elif self.guns and piece == self.guns.unit.name and isinstance(hand.order, Volley):
            rows, buttons = list(self.guns.rows(hand.order)), list(self.guns.tick_boxes(hand.order))
            note = "damage·heat°"
        return Card(unit.name, self.colours[unit.side], note, rows, buttons)
