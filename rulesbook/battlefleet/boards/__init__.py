"""BattleFleet Mars on the table."""

from rulesbook.battlefleet.boards.battle.board import BattleBoard

BOARDS = {"tactical": BattleBoard}
