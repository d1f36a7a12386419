"""Ships at close quarters: a ram's target, evading, boarding, and picking men."""

from collections.abc import Iterator

from rulesbook.core import Action
from rulesbook.galleons.battle.boarding import Board as BoardShip
from rulesbook.galleons.battle.boarding import EndBoarding
from rulesbook.galleons.battle.casualties import IN_PARTY, MarkOff, defenders, on_deck
from rulesbook.galleons.battle.crew import headcount
from rulesbook.galleons.battle.crossing import SendAcross, party_of
from rulesbook.galleons.battle.landing import PickUp, PutAshore
from rulesbook.galleons.battle.threats import Charge
from rulesbook.galleons.boards.handling import Handling
from rulesbook.galleons.boards.picture import FIRE
from rulesbook.galleons.boards.telling import place_of
from rulesbook.tabletop import Button, Disc, Draft, Hand, Line, Prompt, Shape


class Threatened(Handling):
    steps = ("threat", "charge")

    def marks(self, hand: Hand) -> Iterator[Shape]:
        threat = self.view.threats[0]
        yield Disc(self.view.units[threat.target].hex.centre, 0.8, FIRE, 0.14, FIRE, 2)

    def verb(self, order: Action) -> str:
        if isinstance(order, Charge):
            return f"{self.view.units[order.ship].intent.capitalize()} {order.target}"
        return super().verb(order)


class Boarding(Handling):
    steps = ("board",)

    def _is_hostile(self, order: Action) -> bool:
        return isinstance(order, BoardShip) and self.view.units[order.target].team != self.view.units[order.ship].team

    def take(self, piece: str) -> Hand:
        """What she came for is drawn."""
        drafts = self.offers.of(piece=piece)
        due = (it for it in drafts if isinstance(it.order, PutAshore | PickUp) or self._is_hostile(it.order))
        return Hand(piece, next(due, None))

    def first_piece(self, last: str | None) -> str | None:
        return next((str(name) for name in self.offers.pieces if self.take(str(name)).draft), super().first_piece(last))

    def prompt(self, hand: Hand) -> Prompt:
        if isinstance(hand.order, PutAshore | PickUp):
            return Prompt(f"{hand.piece} lies at the kraag.")
        return Prompt(f"Send men from {hand.piece}?", "They cross after the fire, which may catch them at the rail.")

    def ghost(self, order: Action) -> Iterator[Shape]:
        if isinstance(order, BoardShip) and (end := place_of(self.view, order.target)):
            yield Line([self.view.units[order.ship].hex.centre, end.centre], self.colour, 3, has_arrow=True)

    def tip(self, order: Action) -> Iterator[str]:
        if isinstance(order, BoardShip):
            men = headcount(party_of(self.view.units[order.ship]))
            held = headcount(defenders(self.view.units[order.target]))
            yield f"A party of {men}" + (f" against {held} on deck" if self._is_hostile(order) else ", as extra hands")

    def verb(self, order: Action) -> str:
        return "Send nobody" if isinstance(order, EndBoarding) else super().verb(order)


class Picking(Handling):
    """Casualties, or the boarders who cross first. Each station is one button."""

    steps = ("casualties", "melee")

    def buttons(self, hand: Hand) -> Iterator[Button]:
        return (Button(self.verb(draft.order), Draft(draft.order)) for draft in self.offers.drafts[1:])

    def verb(self, order: Action) -> str:
        assert isinstance(order, MarkOff | SendAcross)
        if not order.station:
            return "In the usual order"
        if isinstance(order, SendAcross):
            return f"Send: {order.station}"
        loss = self.view.losses[0]
        ship = self.view.units[loss.ship]
        men = on_deck(ship, loss.who) if loss.who else ship.crew | {IN_PARTY: headcount(ship.party)}
        return f"{order.station[:1].upper()}{order.station[1:]} ({men[order.station]})"
