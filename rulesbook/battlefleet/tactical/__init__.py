"""The tactical game: sections 16 to 28."""
