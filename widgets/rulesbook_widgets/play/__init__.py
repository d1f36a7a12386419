"""The play panel, and the ways into a game."""
