"""Rulesbook: four classic space wargames as an executable book."""

from rulesbook.book.lookup import rule
from rulesbook.catalog import games, load, new_game, omissions, rulings, scenarios, table, tables
from rulesbook.core.dice import rolls
from rulesbook.core.errors import BadInput, CannotUndo, FileError, IllegalAction, RulesbookError, UnknownName
from rulesbook.core.game import Game
from rulesbook.core.players import advise, play_out

__all__ = [
    "BadInput",
    "CannotUndo",
    "FileError",
    "Game",
    "IllegalAction",
    "RulesbookError",
    "UnknownName",
    "advise",
    "games",
    "load",
    "new_game",
    "omissions",
    "play_out",
    "rolls",
    "rule",
    "rulings",
    "scenarios",
    "table",
    "tables",
]
