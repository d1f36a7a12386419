"""The scenario editor, which is the same for every game."""
