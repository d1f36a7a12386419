"""The widget that a link leads to, and the link that leads back to a widget."""

from collections.abc import Callable
from functools import partial

import ipywidgets as w

from rulesbook.core.files import read_document
from rulesbook.door import opening
from rulesbook.door.bar import LOOK_UP
from rulesbook.door.links import Link
from rulesbook.presenter import Presenter
from rulesbook.worked.shelf import cell_of
from rulesbook_widgets.game_widgets import own_demos
from rulesbook_widgets.house.editor import HouseRulesEditor
from rulesbook_widgets.learning.puzzles import Puzzles
from rulesbook_widgets.look.cards import card, styled
from rulesbook_widgets.play.launcher import Launcher
from rulesbook_widgets.play.panel import PlayPanel
from rulesbook_widgets.reading.player_aid import PlayerAid
from rulesbook_widgets.reading.reading_room import Practice, RuleSearch, Tables
from rulesbook_widgets.worked.claim_checker import ClaimChecker
from rulesbook_widgets.worked.worked import Worked

SET_UP = "Set up a game"
_SHARED: dict[str, Callable[[str], w.Widget]] = {
    "House rules": HouseRulesEditor,
    "Practice": Practice,
    LOOK_UP: RuleSearch,
    "Check an example": ClaimChecker,
    "Tables": Tables,
    "Player aid": PlayerAid,
}


def tools_of(game: str) -> dict[str, Callable[[], w.Widget]]:
    shared = {name: partial(tool, game) for name, tool in _SHARED.items()}
    return {SET_UP: partial(Launcher, game), **own_demos(game), **shared}


def _example(link: Link) -> w.Widget:
    cell = cell_of(link.game, link.example)
    if stories := cell.stories():
        return styled(Worked(stories[-1]), "narrow")
    return card(*(w.HTML(example._repr_html_()) for example in cell.stored))


def widget_at(link: Link) -> w.Widget:
    if link.tool:
        tools = tools_of(link.game)
        return tools[opening.named(f"{link.game} tool", link.tool, tools)]()
    if link.rule:
        return styled(RuleSearch(link.game, link.rule), "narrow")
    if link.example:
        return _example(link)
    if link.puzzle:
        puzzle = opening.puzzle_at(link)
        return Puzzles(puzzle.game, puzzle.chapter, puzzle.name)
    if path := opening.kept_file(link):
        return PlayPanel.of_file(read_document(path))
    return PlayPanel(*opening.start_at(link))


def presenter_of(widget: w.Widget | None) -> Presenter | None:
    table = widget.panel if isinstance(widget, Launcher | HouseRulesEditor) else widget
    return table.presenter if isinstance(table, PlayPanel | Puzzles) else None


def link_of(widget: w.Widget | None, asked: Link) -> Link:
    """That of the game in it, if that would open the same game. Otherwise the one that it was `asked` for by."""
    if not (presenter := presenter_of(widget)):
        return asked
    link = opening.link_to(presenter)
    return link if link.saved or link.puzzle or (asked.scenario and not presenter.sitting.game.origin) else asked
