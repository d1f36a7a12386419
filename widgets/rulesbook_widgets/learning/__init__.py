"""Puzzles, and the reader's place in the book."""
