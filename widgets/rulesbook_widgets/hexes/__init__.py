"""Hex maps for any game: one `Picture`, drawn live or as a still."""
