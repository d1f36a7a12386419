"""The tactical game's board."""
