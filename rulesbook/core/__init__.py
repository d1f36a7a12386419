"""What every game stands on: dice, tables, events, the game loop and saves."""
