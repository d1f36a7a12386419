"""The three levels of opponent that the table offers, wherever the computer plays."""

from rulesbook.core.game import Game
from rulesbook.core.players import opponents
from rulesbook.core.sitting import Computers, Sitting
from rulesbook.presenter.frame import Level

LEVELS = {
    "easy": "Simple, and makes mistakes.",
    "standard": "Sound, and replies at once.",
    "expert": "Thinks ahead, but never peeks.",
}


def levels_of(game: Game) -> dict[str, str]:
    """Those that it has, each with what to expect of it."""
    rules = game.rules
    return {level: rules.levels.get(level, told) for level, told in LEVELS.items() if level in rules.opponents}


def levels_first(game: Game) -> list[str]:
    """The names of all its opponents."""
    return list(dict.fromkeys([*levels_of(game), *opponents(game)]))


def offered_levels(sitting: Sitting) -> list[Level]:
    """None where only people and their own functions play."""
    playing, levels = {it for it in sitting.computers.values() if isinstance(it, str)}, levels_of(sitting.game)
    known = opponents(sitting.game)
    players = {known[name] for name in playing}  # one may have two names, as `easy` and `naive`
    return [Level(it, levels[it], players == {known[it]}) for it in levels if playing and len(levels) > 1]


def at_level(computers: Computers, level: str) -> Computers:
    return {side: player if callable(player) else level for side, player in computers.items()}
