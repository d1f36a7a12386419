"""The figures that a computer player's strategy turns on. They were tuned by self-play."""

from typing import NamedTuple

from rulesbook.battlefleet.sides import ARES, MARTIANS, enemy_of
from rulesbook.battlefleet.strategic.state import War


class Doctrine(NamedTuple):
    """Odds are the attacker's likely strength over the defender's."""

    raid_odds: float = 1.25  # to set out for an asteroid
    invasion_odds: float = 2.0  # or for the enemy's home
    turn_back_odds: float = 0.9
    breach_odds: float = 1.75  # to break a truce
    attack_odds: float = 1.25  # to fight on arriving
    yield_odds: float = 1.3  # to give up an asteroid without a battle
    home_guard: float = 0.35  # of the enemy's whole fleet
    most_asteroids: int = 3  # the notes warn against holding all four
    most_mines: int = 1  # that are given a crew
    thrift: float = 0.7  # what a Political Point is worth, on average, while other rolls are to come
    posts: tuple[tuple[int, str], ...] = ()  # where agents start, if not in the usual place
    starts: tuple[tuple[str, str], ...] = ()  # where each kind of ship in transit is bound, if not the usual place
    feints: bool = True
    waits: bool = True  # for each track to be revealed, before ordering the ships beyond it


BEGINNER = Doctrine(raid_odds=1.75, yield_odds=2.5, most_mines=3, thrift=1.8, feints=False, waits=False)

# The Martians start with more Political Points, so time is on their side, and Ares has to take the risks.
_USUAL = {
    ARES: Doctrine(
        invasion_odds=1.4, breach_odds=0.9, home_guard=0.15, most_asteroids=4, thrift=0.5, posts=((802, "Ceres"),)
    ),
    MARTIANS: Doctrine(posts=((702, "Earth"), (703, "Mars"))),
}
_WHEN_AHEAD = {side: doctrine._replace(invasion_odds=3.0, home_guard=0.65) for side, doctrine in _USUAL.items()}

# `expert` begins from these. Ares stakes its agents and its ships in transit on Ceres, the richest asteroid, and
# trusts to Earth's six Bases. The Martians crowd Earth, whose morale has the shorter way to fall.
EXPERT = {
    ARES: _USUAL[ARES]._replace(
        invasion_odds=1.3,
        yield_odds=1.5,
        home_guard=0.1,
        posts=((801, "Ceres"), (802, "Ceres"), (803, "Ceres")),
        starts=(("Catapult", "Ceres"), ("Miner", "Ceres"), ("Transport", "Earth")),
    ),
    MARTIANS: _WHEN_AHEAD[MARTIANS]._replace(
        raid_odds=1.1, home_guard=0.85, most_asteroids=4, thrift=0.5, posts=((702, "Earth"),)
    ),
}


def is_ahead(war: War, side: str) -> bool:
    return war.morale[side] >= war.morale[enemy_of(side)]


def doctrine_of(war: War, side: str) -> Doctrine:
    """`standard`'s. The side that is ahead in morale has only its home to fear for."""
    return _WHEN_AHEAD[side] if is_ahead(war, side) else _USUAL[side]
