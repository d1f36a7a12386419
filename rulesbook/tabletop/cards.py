"""A piece's card: its live record, and buttons for its orders."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from rulesbook.tabletop.offers import Draft


class Fact(NamedTuple):
    label: str
    text: str
    is_harm: bool = False


class Boxes(NamedTuple):
    """A row of `total` boxes. `lost` is how many are marked from the start, or the places of those that are.

    `faces` are written in them. A long row is drawn as a bar, beside how many are left. One that is `told`
    is always a bar, beside those words. On the card of the piece in hand, `drafts` gives the order that a click on a
    box draws, and `pencilled` are those that the drawn order would mark.
    """

    label: str
    total: int
    lost: int | Collection[int] = 0
    faces: Sequence[str] = ()
    told: str = ""
    drafts: Mapping[int, Draft] = {}
    pencilled: Collection[int] = ()


class Button(NamedTuple):
    """It gives its order at once, or with `is_draft` draws it for the blue button. `is_on` makes it a tick box.

    One that `is_rare` waits under "More".
    """

    text: str
    draft: Draft
    is_draft: bool = False
    is_on: bool | None = None
    is_rare: bool = False


class Card(NamedTuple):
    title: str
    colour: str = ""
    note: str = ""
    rows: Sequence[Fact | Boxes] = ()
    buttons: Sequence[Button] = ()
