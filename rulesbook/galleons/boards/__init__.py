"""Sky Galleons on the table."""

from rulesbook.galleons.boards.battle import BattleBoard

BOARDS = {"battle": BattleBoard}
