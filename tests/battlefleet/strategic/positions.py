"""Small wars for testing the strategic rules through `game.play`."""

from rulesbook import battlefleet as bf
from tests.driver import Table

A, M = bf.ARES, bf.MARTIANS
QUIET = [3, 4]  # at the starting levels, with no agent to kill: nothing for Earth, then Earth down 1


def war(*fleets, dice=None, options=None, mine=("Ceres",), **position):
    """Begun, and at its first decision. The Martians hold Mars, Jupiter and `mine`."""
    setup = bf.war_position(*fleets, martian_worlds=("Mars", "Jupiter", *mine), **position)
    game = Table.new("battlefleet", setup, seed=1, dice="seeded" if dice is None else dice, **options or {})
    return game.play(bf.Begin())


def morale(game):
    return tuple(game.state.morale.values())


def force_of(game, ship):
    return game.state.forces[game.state.units[ship].force]


def changed(units, **fields):
    return [unit._replace(**fields) for unit in units]
