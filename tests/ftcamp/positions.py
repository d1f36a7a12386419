"""Small battles with scripted dice."""

from rulesbook import ftcamp as ft
from tests.driver import Table

BLUE, ORANGE = ft.Group("Fleet", "Blue", engage=5), ft.Group("Picket", "Orange", engage=3)
LANCE, WARDEN = ft.Ship("Lance", "Fleet", 400, 20, 4), ft.Ship("Warden", "Picket", 200, 10, 4)


def new_battle(*extras, rolls=(), **options):
    """Lance against Warden, with any extra groups and ships. A roll that is not scripted fails the test."""
    groups = (BLUE, ORANGE, *(extra for extra in extras if isinstance(extra, ft.Group)))
    ships = (LANCE, WARDEN, *(extra for extra in extras if isinstance(extra, ft.Ship)))
    return Table.new("ftcamp", ft.BattleSetup(groups, ships), dice=rolls, **options).play(ft.LayTerrain(roll=False))


def battle(*extras, **options):
    """The same, at Blue's first orders. Blue holds the south edge."""
    return at(new_battle(*extras, **options), "Turn 1, orders")


def at(game, stage):
    """The position at `stage`, which the battle must last until."""
    assert game.until(stage=stage).stage == stage, game.prompt
    return game


def charge(game, turns, *names):
    """Charge for so many turns, with everything at rest, and stop at Blue's next orders."""
    for _ in range(turns):
        at(game.play(*map(ft.Charge, names or ["Lance"])), f"Turn {game.state.turn + 1}, orders")
    return game


def craft(game, name):
    return game.state.craft[name]


def run(game, **ends):
    """Blue's ships fly to these points off the table. Warden stops at (48, 30), and Orange objects to each escape."""
    for name, end in ends.items():
        game.play(ft.Steer(name, 6, 11), ft.Move(name, *end))
    game.play(ft.Done(), ft.Steer("Warden", 2, 7), ft.Move("Warden", 48, 30), ft.Done())
    for _ in ends:
        game.play(ft.Escape(), ft.Vote(False))
    return game


def follow(game, *orders):
    """The chase battle, at its first orders, after Orange has given chase."""
    game.until(side="Orange", when=lambda game: not game.why_not(ft.Pursue("Warden")))
    setup = ft.chase_battle(game.play(*orders or [ft.Pursue("Warden")]).view("Orange"))
    return Table.new("ftcamp", setup, dice="typed").play(ft.LayTerrain(False), ft.SetDrift(False))
