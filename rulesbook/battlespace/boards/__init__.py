"""BattleSpace on the table."""

from rulesbook.battlespace.boards.battle.board import BattleBoard

BOARDS = {"battle": BattleBoard}
