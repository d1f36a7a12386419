"""Ambush, a toy game that shows all that a new game needs (docs/adding-a-game.md)."""

from rulesbook.ambush.rules import AmbushRules
from rulesbook.core import Title

TITLE = Title("ambush", "Ambush", "the Rulesbook project", (AmbushRules(),))
