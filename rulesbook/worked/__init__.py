"""Worked examples: stories that the engine plays, draws and explains (docs/writing-examples.md)."""

from rulesbook.worked.claims import check
from rulesbook.worked.cup import Ours
from rulesbook.worked.shelf import stories
from rulesbook.worked.story import story

__all__ = ["Ours", "check", "stories", "story"]
