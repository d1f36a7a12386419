"""A small war on the table, played a step at a time."""

import pytest

import rulesbook as rb
from rulesbook import battlefleet as bf

A, M = bf.ARES, bf.MARTIANS
QUIET = [3, 4]  # at the starting levels, with no agent to kill: nothing for Earth, then Earth down 1


def war(*fleets, dice=None, options=None, mine=("Ceres",), **position):
    """Begun, and at its first decision. The Martians hold Mars, Jupiter and `mine`."""
    setup = bf.war_position(*fleets, martian_worlds=("Mars", "Jupiter", *mine), **position)
    game = rb.new_game("battlefleet", setup, seed=1, dice="seeded" if dice is None else dice, **options or {})
    return play(game, bf.Begin())


def play(game, *actions):
    for action in actions:
        game.play(action)
    return game


def until(game, job, turn=None, side=None):
    """Take the first action, which only moves play on, until a decision of this kind."""
    while (now := state(game)).job.name != job or turn not in (None, now.turn) or side not in (None, game.to_act):
        assert not game.waiting, f"out of dice: {game.prompt}"
        game.play(game.legal_actions()[0])
    return game


def state(game):
    return game.now.state


def morale(game):
    return tuple(state(game).morale.values())


def force_of(game, ship):
    return state(game).forces[state(game).units[ship].force]


def refused(game, action, rule):
    with pytest.raises(rb.IllegalAction) as refusal:
        game.play(action)
    assert refusal.value.rule == rule


def changed(units, **fields):
    return [unit._replace(**fields) for unit in units]
