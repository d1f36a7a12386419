"""Widgets for reading the book: look-up, tables, practice and exercises."""
