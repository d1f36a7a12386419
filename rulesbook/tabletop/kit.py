"""A kit: what one rule set needs on a real table. `rulesbook.paper` lays it out on pages."""

from collections.abc import Iterable, Mapping
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Generic, NamedTuple, TypeVar

from rulesbook.core import Cell, Rules
from rulesbook.core.markup import Html
from rulesbook.tabletop.board import Board
from rulesbook.tabletop.hexes import centre, hexes_of
from rulesbook.tabletop.nodes import Content
from rulesbook.tabletop.shapes import Box, HexGrid, Pane, Point, Silhouette, box_around

BoardT = TypeVar("BoardT", bound=Board[Any])

# Millimetres. A counter's diagonal is less than a hex, so it fits whichever way it faces.
COUNTER, HEX = 14, 20


class Map(NamedTuple):
    """The part of a pane that `box` holds, at so many `millimetres` to a unit. With none, it is a plan on one page.

    The pane's scenery is the map. Its pieces and marks are how things start, and are shown in the briefing.
    `numbers` are the places' names, in small print.
    """

    title: str
    pane: Pane
    box: Box
    millimetres: float = 0
    numbers: Mapping[Point, str] = {}
    note: str = ""


def hex_map(title: str, pane: Pane, grid: HexGrid, note: str = "") -> Map:
    middles = {place: centre(place, grid.is_sideways) for place in hexes_of(grid)}
    box = box_around(middles.values(), 0.62)  # a corner is 0.58 from its hex's centre
    return Map(title, pane, box, HEX, {(x, y + 0.33): str(place) for place, (x, y) in middles.items()}, note)


class Counter(NamedTuple):
    """It shows a `craft`, or else a `face` of a few characters. `corner` is in small print at its top right."""

    name: str
    craft: Silhouette | None = None
    side: str = ""
    face: str = ""
    corner: str = ""
    has_front: bool = False


class Kit(Generic[BoardT]):
    """A game at its start. `boards` has each side's, and so no more than that side may know.

    Only `records` may tell a secret. By default, a kit has the board's records and nothing else.
    """

    has_secret_records = False

    def __init__(self, boards: Mapping[str, BoardT]) -> None:
        self.boards, self.board = boards, next(iter(boards.values()))

    def set_up(self) -> Iterable[Content]:
        """Paragraphs and tables, which say what goes where."""
        return ()

    def special_rules(self) -> Iterable[str]:
        """Those of this scenario alone, which the reference card leaves out."""
        return ()

    def tables(self) -> Iterable[str]:
        """The names of those that this scenario needs, and the reference card has no room for."""
        return ()

    def maps(self) -> Iterable[Map]:
        return ()

    def counters(self) -> Iterable[Counter]:
        return ()

    def records(self, side: str) -> Iterable[Content]:
        """A side's record sheets. No page break falls inside a picture, or inside a table's row."""
        return [Html(self.board.records())] if side == self.board.side else ()

    def sheets(self) -> Mapping[str, Iterable[Content]]:
        """Tracks and logs that all share, by title."""
        return {}

    def inner_rules(self) -> Iterable[Rules[Any, Any, Any]]:
        """Those of the battles inside a war or campaign, whose reference card is needed too."""
        return ()

    def cells(self) -> Iterable[Cell]:
        """The figures that all this is drawn from, so that the briefing can name those that are not printed."""
        return ()


def kit_for(rules: Rules[Any, Any, Any]) -> type[Kit[Any]]:
    """A game's `boards.kits` names them in `KITS`, by the name of the rules."""
    boards = f"rulesbook.{rules.game}.boards"
    has_kits = (found := find_spec(boards)) and found.submodule_search_locations and find_spec(f"{boards}.kits")
    kits: dict[str, type[Kit[Any]]] = import_module(f"{boards}.kits").KITS if has_kits else {}
    return kits.get(rules.name, Kit)
