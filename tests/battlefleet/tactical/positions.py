"""Small positions for testing the tactical rules through `game.play`."""

from rulesbook import battlefleet as bf
from tests.driver import MOST_MOVES, Table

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


def idle(game):
    return game.legal_actions()[0]


def flee(game):
    """Every ship burns away along X as hard as it can, the attacker's one way and the defender's the other."""
    battle = getattr(game.state, "battle", None) or game.state
    sign = 1 if game.to_act == battle.defender else -1
    burns = [bf.Burn((s.number,), (sign * s.burn_capacity, 0, 0)) for s in battle.fleet(game.to_act) if s.left.burn]
    return next((burn for burn in burns if not game.why_not(burn)), None) or idle(game)


def play_until(game, players, done=lambda game: game.outcome):
    """`players` has a function for each side, which chooses its order."""
    for _ in range(MOST_MOVES):
        if done(game):
            return game
        game.play(players[game.to_act](game))
    raise AssertionError(f"still going at {game.stage}")
