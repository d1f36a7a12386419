"""FTCamp on the table: a plan of the real one, on which the players report what they do."""

from rulesbook.ftcamp.boards.battle import BattleBoard

BOARDS = {"battle": BattleBoard}
