"""The two players."""

ARES = "Ares"
MARTIANS = "Martians"
SIDES = (ARES, MARTIANS)


def enemy_of(side: str) -> str:
    return MARTIANS if side == ARES else ARES
