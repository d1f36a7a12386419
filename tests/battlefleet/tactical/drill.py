"""Small positions for testing the tactical rules through `game.play`."""

import pytest

import rulesbook as rb
from rulesbook import battlefleet as bf

ARES_FIRST, MARTIANS_FIRST = [12, 2], [2, 12]


def ares(number, at=(0, 0, 0), **more):
    return bf.ship(number, bf.ARES, at, **more)


def martian(number, at=(0, 0, 0), **more):
    return bf.ship(number, bf.MARTIANS, at, **more)


def hit(ship, *results):
    for result in results:
        ship = bf.take_hit(ship, result)
    return ship


def start(*ships, dice="seeded", until=None, **options):
    game = rb.new_game("battlefleet", bf.position(*ships), seed=0, dice=dice, **options)
    return skip_to(game, until) if until else game


def skip_to(game, stage):
    """Take the first choice, which does least, until the stage's name ends with `stage`."""
    for _ in range(200):
        if game.stage.endswith(stage):
            return game
        assert not game.waiting, game.prompt
        game.play(game.legal_actions()[0])
    raise AssertionError(f"never reached {stage}")


def play(game, *actions):
    for action in actions:
        game.play(action)
    return game


def seen(game):
    return game.view(bf.ARES)


def refused(game, action):
    """The rule under which `action` is refused, having checked that nothing changed."""
    before = game.now
    with pytest.raises(rb.IllegalAction) as refusal:
        game.play(action)
    assert game.now is before
    return refusal.value.rule
