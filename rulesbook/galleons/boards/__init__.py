"""Sky Galleons of Mars on the table."""
