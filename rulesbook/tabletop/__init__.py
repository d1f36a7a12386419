"""What a game's boards are written with: shapes, panes, cards and the `Board` itself. No widget library is used."""
