"""The strategic game: sections 5 to 15, and their link to the tactical game."""
