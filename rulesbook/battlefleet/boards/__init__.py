"""BattleFleet Mars on the table."""

from rulesbook.battlefleet.boards.battle.board import BattleBoard
from rulesbook.battlefleet.boards.war.board import WarBoard

BOARDS = {"tactical": BattleBoard, "strategic": WarBoard}
