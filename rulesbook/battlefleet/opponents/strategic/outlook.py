"""Who is ahead in a war, in about the worth of a Morale Point to Ares.

The weights began as a logistic regression on wars between computer players, taken in each Logistics Phase.
"""

from collections.abc import Iterable
from functools import lru_cache

from rulesbook.battlefleet.sides import ARES, MARTIANS, SIDES
from rulesbook.battlefleet.strategic.morale import morale_after, political_points
from rulesbook.battlefleet.strategic.state import Agent, War
from rulesbook.battlefleet.strategic.units import STRENGTHS
from rulesbook.battlefleet.strategic.worlds import ASTEROIDS
from rulesbook.battlefleet.tactical.ships import kind_of

SCALE = 11.0  # the lead that wins three wars in four
ASTEROID = 3.2  # over and above the morale that its capture has moved
_EVEN = 44.0
_EARTH, _MARS = 0.9, -1.15
_EARTH_AT_RISK, _MARS_AT_RISK = -3.7, 2.0  # for each box in which the war can be lost
_TURN, _LAST_TURN = 0.9, 10  # Earth's morale drifts up [10.15]
_FLEETS = 38.0  # for having all the ships
_AGENTS = {(ARES, "Earth"): 1.0, (ARES, "Mars"): 7.0, (MARTIANS, "Earth"): -5.0, (MARTIANS, "Mars"): -3.0}
_MOST_USEFUL = {ARES: 4, MARTIANS: 6}  # points of agents on one planet
_IDLE = 0.15  # of its worth, for a point beyond that
_UNREADY = 0.7  # of its worth, for a hull on the slips or in need of service


@lru_cache(maxsize=4096)
def morale_lead(earth: int, mars: int) -> float:
    """Either may have run off the end of its track."""
    earth, mars = morale_after(0, earth), morale_after(0, mars)
    boxes = _EARTH_AT_RISK * max(0, 4 - political_points(earth)) + _MARS_AT_RISK * max(0, 5 - political_points(mars))
    return _EARTH * earth + _MARS * mars + boxes


def agents_lead(agents: Iterable[Agent]) -> float:
    powers = dict.fromkeys(_AGENTS, 0)
    for agent in agents:
        if (agent.side, agent.world) in powers:
            powers[agent.side, agent.world] += agent.power
    useful = {post: min(power, _MOST_USEFUL[post[0]]) for post, power in powers.items()}
    return sum([weight * (useful[post] + _IDLE * (powers[post] - useful[post])) for post, weight in _AGENTS.items()])


def _fleets_lead(war: War) -> float:
    strength = dict.fromkeys(SIDES, 1.0)
    for unit in war.units.values():
        if unit.is_ship:
            strength[unit.side] += _UNREADY * unit.full if unit.needs_service else unit.full
    for keel in war.keels:
        strength[keel.side] += _UNREADY * STRENGTHS.number(kind_of(keel.number))
    return _FLEETS * (strength[ARES] - strength[MARTIANS]) / sum(strength.values())


def ares_lead(war: War, fleets: bool = True) -> float:
    """A view hides the enemy's ships, so it must be judged without the `fleets`."""
    lead = _EVEN + _TURN * min(war.turn, _LAST_TURN) + ASTEROID * sum(war.owners[w] == ARES for w in ASTEROIDS)
    lead += morale_lead(war.morale[ARES], war.morale[MARTIANS]) + agents_lead(war.agents.values())
    return lead + _fleets_lead(war) if fleets else lead
