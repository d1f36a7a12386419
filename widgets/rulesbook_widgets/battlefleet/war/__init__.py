"""Widgets for the strategic game."""
