"""Finding a rule. A rule is worded only in its chapter, so that is what is searched."""

from rulesbook.book.lookup.passage import Passage, by_mark, passages
from rulesbook.book.lookup.search import Passages, rule

__all__ = ["Passage", "Passages", "by_mark", "passages", "rule"]
