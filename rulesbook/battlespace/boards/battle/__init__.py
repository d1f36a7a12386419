"""The board of a fleet battle."""
