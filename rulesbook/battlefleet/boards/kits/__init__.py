"""BattleFleet Mars on paper."""

from rulesbook.battlefleet.boards.kits.battle import BattleKit
from rulesbook.battlefleet.boards.kits.war import WarKit

KITS = {"tactical": BattleKit, "strategic": WarKit}
