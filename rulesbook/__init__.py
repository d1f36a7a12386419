"""Rulesbook: classic space wargames as an executable book."""

from rulesbook.book.glossary import glossary
from rulesbook.book.lookup import rule
from rulesbook.book.worked_cells import shipped_figures_here
from rulesbook.catalog import (
    games,
    house_rules,
    load,
    load_scenario,
    new_game,
    omissions,
    rulings,
    scenarios,
    table,
    tables,
)
from rulesbook.core.dice import rolls
from rulesbook.core.errors import (
    BadInput,
    CannotUndo,
    FileError,
    IllegalAction,
    RulesbookError,
    UnknownName,
    UnprintedFigure,
)
from rulesbook.core.figures import IN_FORCE as _IN_FORCE
from rulesbook.core.game import Game
from rulesbook.core.house_rules import HouseRules
from rulesbook.core.players import advise, play_out
from rulesbook.learn.contents import contents
from rulesbook.learn.puzzles import puzzles
from rulesbook.owner import check_tables, export_tables, set_figure, set_strict, stop_tables, strictly, use_tables
from rulesbook.owner import chosen as _chosen
from rulesbook.study.review import review

_IN_FORCE.read_choice = _chosen.read  # the user's own figures are the default in every process

__all__ = [
    "BadInput",
    "CannotUndo",
    "FileError",
    "Game",
    "HouseRules",
    "IllegalAction",
    "RulesbookError",
    "UnknownName",
    "UnprintedFigure",
    "advise",
    "check_tables",
    "contents",
    "export_tables",
    "games",
    "glossary",
    "house_rules",
    "load",
    "load_scenario",
    "new_game",
    "omissions",
    "play_out",
    "puzzles",
    "review",
    "rolls",
    "rule",
    "rulings",
    "scenarios",
    "set_figure",
    "set_strict",
    "shipped_figures_here",
    "stop_tables",
    "strictly",
    "table",
    "tables",
    "use_tables",
]
