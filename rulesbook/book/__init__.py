"""The book itself: its chapters, worked examples and generated pages."""

from rulesbook.book.examples import example

__all__ = ["example"]
