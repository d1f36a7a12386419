"""The computer player. It knows only its own side's view."""
