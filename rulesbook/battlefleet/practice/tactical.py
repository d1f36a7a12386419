"""Practice for BattleFleet Mars's tactical game."""

from math import dist
from random import Random

from rulesbook import battlefleet as bf
from rulesbook.battlefleet.tactical.space import Vector
from rulesbook.battlefleet.tactical.victory import DRAW, LEVELS
from rulesbook.core.dice import rolls
from rulesbook.core.questions import Question


def _vector(rng: Random, reach: int) -> Vector:
    return Vector(*(rng.randint(-reach, reach) for _ in "xyz"))


def _range(rng: Random) -> Question:
    here = _vector(rng, 6)
    gap = _vector(rng, 5)
    row = "{},{}".format(*bf.distance_row(gap))
    return Question(
        f"Your ship is at {here} and the enemy at {here + gap}. What is the range?",
        bf.true_distance(here, here + gap),
        "Take the three differences, and use the True Distance Table.",
        f"The differences are {abs(gap.x)} on X, {abs(gap.y)} on Y and {abs(gap.z)} on Z. Read row {row} at column "
        f"{abs(gap.z)} [21.15]: it is the straight line, {dist(gap, (0, 0, 0)):.2f}, rounded.",
    )


def _burn(rng: Random) -> Question:
    before = _vector(rng, 3)
    after = before + rng.choice(bf.possible_burns(4))
    changes = ",".join(map(str, bf.burn_components(before, after)))
    return Question(
        f"How many Burn Points change velocity {before.signed} to {after.signed}?",
        bf.burn_cost(before, after),
        "List the size of each change, largest first.",
        f"The change is {(after - before).signed}. Drop the signs and zeros, and look up {changes} [20.34].",
    )


def _move(rng: Random) -> Question:
    ship, change = bf.ship(301, at=_vector(rng, 8), velocity=_vector(rng, 3)), _vector(rng, 1)
    after = bf.burned(ship, change)
    return Question(
        f"A ship at {ship.position} with velocity {ship.velocity.signed} burns by {change.signed}. "
        "Where does it end the turn?",
        after.moved().position,
        "Burn first, then move.",
        f"The burn makes its velocity {after.velocity.signed} [20.31]. Add all of that to {ship.position} [20.42].",
    )


def _fire_group(rng: Random) -> Question:
    ships = [bf.ship(rng.choice((101, 201, 301, 601)) + i, at=(i, 0, 0)) for i in range(3)]
    distance, die = rng.randint(3, 9), rng.randint(1, 6)
    reach = bf.firing_range(ships, bf.ship(401, bf.MARTIANS, at=(distance, 0, 0)))
    shot = bf.fire_laser(bf.firing_strength(ships), reach.value, rolls(die, 1))
    return Question(
        f"A Fire Group has Laser Strengths {', '.join(str(ship.laser_strength) for ship in ships)}, at ranges "
        f"{distance}, {distance - 1} and {distance - 2}. Its first die is a {die}. Which block and which range do you "
        "read? Give both.",
        (shot.block, reach.value),
        "In a group a 0 counts as 1, and the furthest ship sets the range.",
        f"Total the lasers, counting 0 as 1 [23.25]: {shot.first}, and the table stops at 12. "
        f"Measure from the furthest ship [23.28]: {reach}.",
    )


def _missile(rng: Random) -> Question:
    ship = bf.ship(301, velocity=_vector(rng, 3))
    centre = bf.reach_centre(ship)
    target = centre + _vector(rng, 6)
    return Question(
        f"A ship at {ship.position} with velocity {ship.velocity.signed} launches a missile. Can it strike the cube "
        f"{target} next turn?",
        bf.can_reach(ship, target),
        "The launcher's velocity carries it twice.",
        f"It rides to {ship.moved().position} [22.33] and coasts to {centre} [22.36]. The target is then "
        f"{bf.true_distance(centre, target)} cubes off, and it can steer 6 [22.37].",
    )


def _victory(rng: Random) -> Question:
    low = rng.randint(4, 20)
    high = rng.randint(low, 5 * low // 2)
    levels = LEVELS.labels["level"]
    return Question(
        f"A scenario ends {high} Victory Points to {low}. What is the result?",
        bf.victory_level(high, low),
        "Divide the larger score by the smaller.",
        f"The ratio is {high / low:.2f}. The levels need {', '.join(LEVELS.cell(x).value for x in levels)} [27.2].",
        choices=(*levels, DRAW),
    )


QUESTIONS = {
    "range": _range,
    "burn cost": _burn,
    "where a ship ends up": _move,
    "Fire Groups": _fire_group,
    "missile reach": _missile,
    "level of victory": _victory,
}
