"""Small positions for testing the tactical rules through `game.play`."""

from rulesbook import battlefleet as bf
from tests.driver import Table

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
    game = Table.new("battlefleet", bf.position(*ships), seed=0, dice=dice, **options)
    return game.until(stage=until) if until else game


def seen(game):
    return game.view(bf.ARES)
