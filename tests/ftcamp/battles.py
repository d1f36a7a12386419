"""Small battles with scripted dice."""

import rulesbook as rb
from rulesbook import ftcamp as ft

BLUE, ORANGE = ft.Group("Fleet", "Blue", engage=5), ft.Group("Picket", "Orange", engage=3)
LANCE, WARDEN = ft.Ship("Lance", "Fleet", 400, 20, 4), ft.Ship("Warden", "Picket", 200, 10, 4)


def new_battle(*extras, rolls=(), **options):
    """Lance against Warden, with any extra groups and ships. A roll that is not scripted stops the game."""
    groups = (BLUE, ORANGE, *(extra for extra in extras if isinstance(extra, ft.Group)))
    ships = (LANCE, WARDEN, *(extra for extra in extras if isinstance(extra, ft.Ship)))
    game = rb.new_game("ftcamp", ft.BattleSetup(groups, ships), dice=rolls, **options)
    return play(game, ft.LayTerrain(roll=False))


def battle(*extras, **options):
    """The same, at Blue's first orders. Blue holds the south edge."""
    return to(new_battle(*extras, **options), "Turn 1, orders")


def play(game, *actions):
    for action in actions:
        game.play(action)
    return game


def to(game, stage):
    ft.take_defaults(game, stage)
    assert game.stage == stage, game.prompt
    return game


def charge(game, turns, *names):
    """Charge for so many turns, with everything at rest, and stop at Blue's next orders."""
    for _ in range(turns):
        turn = game.now.state.turn
        for name in names or ["Lance"]:
            play(game, ft.Charge(name))
        to(game, f"Turn {turn + 1}, orders")
    return game


def craft(game, name):
    return game.now.state.craft[name]


def refusal(game, action):
    try:
        game.play(action)
    except rb.IllegalAction as error:
        return error
    raise AssertionError(f"{action} was accepted")
