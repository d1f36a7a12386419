"""The computer players of a fleet battle."""
