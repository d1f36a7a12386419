"""Widgets for the chapters. A widget holds no rule: it draws a view and sends actions."""

from rulesbook_widgets.drawing.chart import line_chart
from rulesbook_widgets.files.saved_work import SavedWork
from rulesbook_widgets.house.editor import HouseRulesEditor
from rulesbook_widgets.learning.bookmark import Bookmark
from rulesbook_widgets.learning.puzzles import Puzzles
from rulesbook_widgets.play.gallery import Gallery
from rulesbook_widgets.play.launcher import Launcher
from rulesbook_widgets.play.panel import PlayPanel
from rulesbook_widgets.reading.exercises import exercise
from rulesbook_widgets.reading.player_aid import PlayerAid
from rulesbook_widgets.reading.reading_room import Practice, RuleSearch, Tables
from rulesbook_widgets.reading.table_explorer import TableExplorer
from rulesbook_widgets.tinker import Tinker
from rulesbook_widgets.worked.claim_checker import ClaimChecker
from rulesbook_widgets.worked.worked import Worked

__all__ = [
    "Bookmark",
    "ClaimChecker",
    "Gallery",
    "HouseRulesEditor",
    "Launcher",
    "PlayPanel",
    "PlayerAid",
    "Practice",
    "Puzzles",
    "RuleSearch",
    "SavedWork",
    "TableExplorer",
    "Tables",
    "Tinker",
    "Worked",
    "exercise",
    "line_chart",
]
