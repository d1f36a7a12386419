"""A game on paper: the kit for a real table, the reference card and the after-action report. No game is named here."""
