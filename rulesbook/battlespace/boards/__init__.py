"""BattleSpace on the table."""

from rulesbook.battlespace.boards.aerobattle import AeroBoard
from rulesbook.battlespace.boards.battle.board import BattleBoard

BOARDS = {"battle": BattleBoard, "aerobattle": AeroBoard}
