"""AeroBattle on the table: the sky or space, and the mapboard under one hex of the sky."""

from rulesbook.battlespace.boards.aerobattle.board import AeroBoard
from rulesbook.battlespace.boards.aerobattle.sheet import fighter_sheet

__all__ = ["AeroBoard", "fighter_sheet"]
