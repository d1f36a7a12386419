"""What the gestures mean in one step of a battle."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from rulesbook.core import Action, Bar, Hex
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.boards.picture import Colours
from rulesbook.tabletop import Button, Draft, Hand, Prompt, Shape, Spot
from rulesbook.tabletop.offers import Offers

POINTS = ("N", "NE", "SE", "S", "SW", "NW")  # the six facings, for a dial


class Handling:
    """The board hands each gesture on to the one for its step. The methods are those of `Board`."""

    steps: ClassVar[tuple[str, ...]] = ()

    def __init__(self, view: Battle, offers: Offers, colours: Colours) -> None:
        self.view, self.colours = view, colours
        self.offers = Offers(self.restated(offers.actions), offers.concerns) if offers else offers

    def restated(self, actions: Sequence[Action]) -> Sequence[Action]:
        """The engine's offers, in the form that suits the board."""
        return actions

    @property
    def colour(self) -> str:
        return self.colours[self.view.to_act or self.view.sides[0]]

    def first_piece(self, last: str | None) -> str | None:
        pieces = self.offers.pieces
        return last if last in pieces else next(map(str, self.view.in_hand or pieces), None)

    def take(self, piece: str) -> Hand:
        return Hand(piece)

    def aim(self, hand: Hand, piece: str) -> Draft | Bar | None:
        """The order that a click on another piece spells."""
        return self.offers.first(piece=hand.piece, target=piece)

    def order_at(self, hand: Hand, place: Hex) -> Draft | Bar | None:
        return None

    def usual(self, hand: Hand) -> Draft:
        return self.offers.drafts[0]

    def way_out(self, hand: Hand) -> Draft | None:
        """The usual order while another is drawn, and otherwise the only other that concerns no ship."""
        others = [draft for draft in self.offers.general if draft != self.usual(hand)]
        return others[0] if len(others) == 1 and not hand.draft else self.usual(hand)

    def is_routine(self) -> bool:
        return False

    def spots(self, hand: Hand) -> Sequence[Spot]:
        return ()

    def marks(self, hand: Hand) -> Iterable[Shape]:
        return ()

    def buttons(self, hand: Hand) -> Iterable[Button]:
        return ()

    def prompt(self, hand: Hand) -> Prompt | None:
        return None

    def ghost(self, order: Action) -> Iterable[Shape]:
        return ()

    def tip(self, order: Action) -> Iterable[str]:
        return ()

    def verb(self, order: Action) -> str:
        """The order's own words, without the name of the ship on whose card it stands."""
        words = str(order).removeprefix(f"{getattr(order, 'ship', '')}: ")
        return words[:1].upper() + words[1:]
