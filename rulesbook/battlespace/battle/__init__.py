"""Fleet battles: the sequence of play, movement, combat and the optional rules."""
