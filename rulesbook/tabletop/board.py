"""A board: how one rule set looks on the table, and which order each gesture spells. It holds no rule."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property, partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any, ClassVar, Generic, NamedTuple

from rulesbook.core import Action, Bar, Forecast, Order, Rules
from rulesbook.core.actions import Kinds
from rulesbook.core.events import Event
from rulesbook.core.state import StateT
from rulesbook.tabletop.cards import Card
from rulesbook.tabletop.colours import side_colours
from rulesbook.tabletop.offers import Draft, Offers
from rulesbook.tabletop.shapes import Pane, Point, Shape
from rulesbook.tabletop.solids import Drawing


class Hand(NamedTuple):
    """The piece that the player has taken up, and the order that is drawn on the board."""

    piece: Any = None
    draft: Draft | None = None

    @property
    def order(self) -> Action | None:
        return self.draft.order if self.draft else None


class Prompt(NamedTuple):
    """A short order in bold, and what else helps."""

    lead: str
    rest: str = ""


class Sequel(NamedTuple):
    """A game that follows from one that is over: its button, a sentence about it, and its set-up."""

    name: str
    told: str
    setup: Any


class Handover(NamedTuple):
    """Work for a tool that follows from a finished game: its button, the tool's `kind`, and what it is to receive."""

    name: str
    tool: str
    work_from: Callable[[Any], object]  # it is given the `Game`


class Board(Generic[StateT]):
    """One side's view at one moment. Each moment has a new board, so anything may be cached.

    A piece's key is what the orders' `concerns` call it. Every method has a default, by which a game with no picture
    is played from its buttons. `offers` is empty unless the side is to act.
    """

    weighty: ClassVar[tuple[type[Action], ...]] = ()  # their buttons only draw them, as they cost much
    drawn: ClassVar[tuple[type[Action], ...]] = ()  # the board itself gives them, so they wait under "More"
    reported: ClassVar[Mapping[type[Action], Sequence[str]]] = {}  # from a real table; a referee may mend these fields
    short_titles: ClassVar[Mapping[str, str]] = {}  # for the header; a phase with "" is shown only while it is lit
    solid_view: ClassVar[str] = ""  # "shown" or "offered", if `solid` draws one
    taught: Kinds | None = None  # the only kinds of order that a learner may give
    is_refereed = False  # one person enters every side's orders, and the view hides nothing
    is_solo = False  # a person plays this side, and the computer another
    is_puzzle = False  # it then neither draws nor offers an order that the computer has chosen
    sought: Sequence[Any] = ()  # a puzzle's goals in the board's own terms, for its camera and its 3D view

    def __init__(
        self,
        rules: Rules[Any, Any, StateT],
        view: StateT,
        side: str,
        sides: Sequence[str],
        offers: Offers,
        events: Sequence[Event],
    ) -> None:
        self.rules, self.view, self.side, self.sides, self.offers = rules, view, side, sides, offers
        self.events = events  # the latest of the log, for trails
        self.colours = side_colours(tuple(sides))

    @cached_property
    def step(self) -> str:
        """The name of the step that is asking this side, if any is."""
        return self.rules.step(self.view).name if self.offers else ""

    # The picture.

    def panes(self, hand: Hand) -> Sequence[Pane]:
        """The flat views, the chief one first."""
        return ()

    def solid(self, hand: Hand, happening: Sequence[Event] = ()) -> Drawing | None:
        """The 3D view, with the legal order that `hand` has drawn, and the effects of what is `happening`.

        A craft's key is its piece's, as text. The table rings the pieces that it marks in the flat views.
        """
        return None

    def ghost(self, order: Action, pane: str) -> Sequence[Shape]:
        """What a legal order would do."""
        return ()

    def effects(self, event: Event, pane: str) -> Sequence[Shape]:
        """What is seen as an event happens. This board is the one from just before it."""
        return ()

    # Gestures. A draft may be one that the rules refuse: the table then gives their reason.

    def first_hand(self, last: Any) -> Hand:
        """What is in hand as the decision opens. `last` is the piece that was."""
        pieces = self.offers.pieces
        return self.take(last if last in pieces else next(iter(self.view.in_hand or pieces), None))

    def take(self, piece: Any) -> Hand:
        """The hand that holds `piece`. Draw an order here only if the player would seldom want any other."""
        return Hand(piece)

    def click(self, hand: Hand, piece: Any) -> Hand | Draft | Bar | None:
        """What a click on a piece does: take it up, aim at it, or with None only look. It must never spell a move."""
        if hand.piece is not None and (aimed := self.offers.first(piece=hand.piece, target=piece)):
            return aimed
        return self.take(piece) if piece in self.offers.pieces else None

    def place_at(self, pane: str, point: Point) -> Hashable:
        """The hex, square or world at a point, marked or not."""
        return None

    def order_at(self, hand: Hand, pane: str, place: Any) -> Draft | Bar | None:
        """The order that a place spells."""
        return None

    def usual(self, hand: Hand) -> Draft:
        """What the blue button does when no order is drawn."""
        drafts = self.offers.drafts
        return next((draft for draft in drafts if not draft.order.is_last_resort), drafts[0])

    def way_out(self, hand: Hand) -> Draft | None:
        """The order whose button stands beside the blue one, unless the blue one gives it."""
        first = self.offers.drafts[0]
        return None if first.menu else first

    def advised(self, order: Action) -> Draft:
        """How a hint is drawn."""
        return Draft(order)

    def shown(self, order: Action) -> Draft:
        """How an order of a puzzle's solution is drawn. It may not be one that the computer would give."""
        return self.advised(order)

    def is_routine(self) -> bool:
        """Whether nearly every player would take the first offer here. The table does, unless asked to stop."""
        return False

    # Words.

    def prompt(self, hand: Hand) -> Prompt | None:
        """By default, the step's own."""
        return None

    def verb(self, order: Action) -> str:
        """An order in a few words, for a button."""
        return str(order)

    def tip(self, order: Action) -> Sequence[str]:
        """A few short lines on what a legal order would cost and do."""
        return ()

    def forecast(self, order: Action) -> Forecast | None:
        return (
            order.forecast(self.view) if isinstance(order, Order) and type(order) in self.rules.action_types else None
        )

    def chances(self, order: Action) -> tuple[Sequence[tuple[str, float]], str] | None:
        """Odds that the board adds up itself, where a forecast has too many rolls: each result's, and a footnote."""
        return None

    def rank(self, result: Any) -> Any:
        """Sorts a forecast's results, from the least happening to the most."""
        return result if isinstance(result, int) else str(result)

    def card(self, piece: Any, hand: Hand) -> Card | None:
        """With no `piece`, it may be a card for the side as a whole."""
        return None

    def has_sheet(self, piece: Any) -> bool:
        return False

    def sheet(self, piece: Any) -> str:
        """A piece's whole record, as HTML or SVG."""
        return ""

    def records(self) -> str:
        """Every record, as HTML."""
        return "".join(map(self.sheet, filter(self.has_sheet, dict.fromkeys(self.names.values()))))

    @cached_property
    def names(self) -> Mapping[str, Hashable]:
        """The pieces' keys, by what the log calls them."""
        return {}

    def colour_of(self, piece: Any) -> str:
        return ""

    def roster(self) -> Sequence[tuple[Hashable, str, str]]:
        """The side's pieces, if a list helps: each one's key, its name, and a word on how it stands."""
        return ()

    def headline(self, event: Event) -> str:
        """An event in one line. By default, without the working between its first colon and its last."""
        first, *rest = event.template.split(": ")
        if len(rest) < 2 or "{}" not in event.template:
            return event.text
        kept = event.parts[: first.count("{")], event.parts[len(event.parts) - rest[-1].count("{") :]
        return f"{first.format(*kept[0])}: {rest[-1].format(*kept[1])}"

    def telling_rolls(self, event: Event) -> slice:
        """Which of an event's rolls to show. It holds all that were made since the event before."""
        return slice(None)

    def warnings(self) -> Sequence[str]:
        """What the side must not miss, such as why a ship of theirs was given no move."""
        return ()

    def goal(self) -> str:
        """How to win, for a game whose scenario has no briefing."""
        return ""

    def forces(self) -> Mapping[str, Sequence[str]]:
        """What each side has, as far as this one knows."""
        return {}

    def losses(self) -> Mapping[str, Sequence[str]]:
        """What each side has lost so far, such as "Aphid (crashed)". The table announces each new one."""
        return {}

    def has_got_away(self) -> bool:
        """Whether the side gave up a battle by leaving it, where it lives to fight another."""
        return False

    def sequels(self) -> Sequence[Sequel]:
        """What the ending offers to play next."""
        return ()

    def handovers(self) -> Sequence[Handover]:
        """What the ending offers to take to another tool, on a page that has tools."""
        return ()


def board_for(rules: Rules[Any, Any, Any]) -> type[Board[Any]]:
    """A game's `boards` package names them in `BOARDS`, by the name of the rules."""
    package = f"rulesbook.{rules.game}.boards"
    boards: dict[str, type[Board[Any]]] = import_module(package).BOARDS if find_spec(package) else {}
    return boards.get(rules.name, Board)


def idle_board(rules: Rules[Any, Any, Any], state: Any, side: str, sides: tuple[str, ...]) -> Board[Any]:
    """As `side` sees `state`, with nothing on offer and no past."""
    return board_for(rules)(rules, rules.view(state, side), side, sides, Offers((), partial(rules.concerns, state)), ())
