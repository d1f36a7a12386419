"""A game's player aid: its reference cards, and then the appendix of tables."""

from typing import Literal

from rulesbook import catalog
from rulesbook.core.errors import unknown
from rulesbook.paper.appendix import appendix
from rulesbook.paper.card import reference_card
from rulesbook.paper.pages import document

Part = Literal["both", "cards", "appendix"]
PARTS: dict[Part, str] = {"both": "player aid", "cards": "reference cards", "appendix": "appendix of tables"}


def player_aid(game: str, part: Part = "both") -> str:
    """A web page to print, with the figures in force. `part` may be "cards" or "appendix" alone."""
    if part not in tuple(PARTS):
        raise unknown("part", part, PARTS)
    title = catalog.title(game)
    cards = [page for rules in title.rules for page in reference_card(rules)] if part != "appendix" else []
    return document(f"{title.full_name}: {PARTS[part]}", cards + (appendix(game) if part != "cards" else []))
