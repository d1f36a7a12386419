"""BattleSpace. Each rule is a plain function here; the game loop calls these same ones."""

from rulesbook.core.rules import Title

TITLE = Title("battlespace", "BattleSpace", "FASA Corporation", ())
