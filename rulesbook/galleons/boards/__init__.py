"""Sky Galleons on the table."""

from rulesbook.galleons.boards.battle import BattleBoard
from rulesbook.galleons.boards.campaign import CampaignBoard

BOARDS = {"battle": BattleBoard, "campaign": CampaignBoard}
