"""BattleSpace on paper."""

from rulesbook.battlespace.boards.kits.aerobattle import AeroKit
from rulesbook.battlespace.boards.kits.battle import BattleKit

KITS = {"battle": BattleKit, "aerobattle": AeroKit}
