"""What one step asks of the player. The board hands it the gestures, previews and words of that step."""

from collections.abc import Collection, Sequence
from typing import Any

from rulesbook.battlespace.aerobattle.air_attacks import DeclareFirst, Eject
from rulesbook.battlespace.aerobattle.movement import WingmanFirst
from rulesbook.battlespace.battle.gunnery import chance_to_roll
from rulesbook.battlespace.boards.aerobattle.picture import Picture
from rulesbook.core import Action, Bar, Hex, Total
from rulesbook.tabletop import Boxes, Button, Draft, Fact, Hand, Pane, Prompt, Shape
from rulesbook.tabletop.offers import Offers

Chances = tuple[Sequence[tuple[str, float]], str]  # as in `Board.chances`


def needs(number: Total) -> str:
    return f"{number.value}+ ({chance_to_roll(number.value):.0%})"


class Task:
    """By default, a step is played from its buttons."""

    def __init__(self, picture: Picture, offers: Offers) -> None:
        self.picture, self.sky, self.offers = picture, picture.sky, offers

    def opening(self) -> Draft | None:
        """The order that is drawn before the player has chosen any."""
        return None

    def usual(self) -> Draft:
        return self.offers.drafts[0]

    def is_routine(self) -> bool:
        return False

    def due(self) -> Collection[str]:
        """The pieces that are targets."""
        return ()

    def marked(self, pane: Pane, hand: Hand) -> Pane:
        return pane

    def click(self, hand: Hand, name: str) -> Draft | Bar | None:
        """A click on a wingman offers it the turn."""
        return self.offers.first(WingmanFirst, DeclareFirst, piece=name)

    def order_at(self, hand: Hand, pane: str, place: Hex) -> Draft | Bar | None:
        return None

    def dialled(self, order: Action) -> Draft:
        """An order with the dials that go with it."""
        return Draft(order)

    def ghost(self, order: Any, pane: str) -> Sequence[Shape]:
        return ()

    def tip(self, order: Any) -> Sequence[str]:
        return ["The pilot bails out, and the fighter is lost."] if isinstance(order, Eject) else ()

    def chances(self, order: Any) -> Chances | None:
        return None

    def prompt(self, hand: Hand) -> Prompt | None:
        return None

    def verb(self, order: Any) -> str:
        return str(order)

    def rows(self, hand: Hand) -> Sequence[Fact | Boxes]:
        """What the card of the piece in hand shows in place of its record, if anything."""
        return ()

    def buttons(self, hand: Hand) -> Sequence[Button]:
        return ()
