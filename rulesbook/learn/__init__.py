"""Learning by doing: puzzles on the table, and what the reader has done so far (docs/writing-puzzles.md)."""
