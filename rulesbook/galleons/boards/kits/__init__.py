"""Sky Galleons on paper."""

from rulesbook.galleons.boards.kits.battle import BattleKit
from rulesbook.galleons.boards.kits.campaign import CampaignKit

KITS = {"battle": BattleKit, "campaign": CampaignKit}
