"""The computer players. Each knows only its own side's view."""
