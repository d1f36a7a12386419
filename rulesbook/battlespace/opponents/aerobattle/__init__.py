"""The computer players of an AeroBattle."""
