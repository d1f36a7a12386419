"""The book itself: its chapters, worked examples and exercises."""

from rulesbook.book.examples import example

__all__ = ["example"]
