"""Widgets for the chapters. A widget holds no rule: it draws a view and sends actions."""

from rulesbook_widgets.chart import line_chart
from rulesbook_widgets.exercises import exercise
from rulesbook_widgets.files.saved_work import SavedWork
from rulesbook_widgets.gallery import Gallery
from rulesbook_widgets.launcher import Launcher
from rulesbook_widgets.play_panel import PlayPanel
from rulesbook_widgets.reading_room import PlayerAid, Practice, RuleSearch, Tables
from rulesbook_widgets.table_explorer import TableExplorer
from rulesbook_widgets.tinker import Tinker

__all__ = [
    "Gallery",
    "Launcher",
    "PlayPanel",
    "PlayerAid",
    "Practice",
    "RuleSearch",
    "SavedWork",
    "TableExplorer",
    "Tables",
    "Tinker",
    "exercise",
    "line_chart",
]
