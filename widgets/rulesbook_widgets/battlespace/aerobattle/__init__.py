"""AeroBattle's board and record sheet."""
