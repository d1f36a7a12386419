"""What fighters and ground units are worth. The unit is a point of damage to a fresh fighter of middling power."""

from collections import Counter
from functools import lru_cache
from math import sqrt

from rulesbook.battlespace.aerobattle.damage import ABOVE_OR_BELOW, HIT_LOCATION
from rulesbook.battlespace.aerobattle.fighter import LOCATIONS, Fighter
from rulesbook.battlespace.aerobattle.ground import blast
from rulesbook.battlespace.aerobattle.gunnery import battery_of
from rulesbook.battlespace.aerobattle.mapboard import CENTRE, GroundUnit
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.core.figures import IN_FORCE, Figures

_USUAL_FIRE, _USUAL_TOUGHNESS = 40, 120
_LEAST_TOUGHNESS = 15  # a hit or two
_UNARMED = 0.02
_OBJECTIVE, _BYSTANDER = 0.8, 0.1  # for a point of damage
_URGENCY = 4
_MOBILE = 2.5  # times as hard to knock out, since a strike seldom hits it
FINISH = 15  # points of damage that the knock-out itself counts as


def toughness(sky: Sky, fighter: Fighter, angle: str = ABOVE_OR_BELOW) -> float:
    """About how much damage from this angle a fighter will take before it is lost."""
    return _toughness(fighter.armor, angle, sky.in_space, IN_FORCE.get())


@lru_cache(maxsize=4096)
def _toughness(armor: tuple[int, ...], angle: str, in_space: bool, figures: Figures) -> float:
    faces = Counter(cell.value for cell in HIT_LOCATION if cell.keys[-1] == angle)
    behind = armor[-1] if in_space else 0  # in air the loss of any location is the end
    depths = [*(points + behind for points in armor[:-1]), armor[-1]]
    wear = [faces[place] / 6 / max(1, depth) for place, depth in zip(LOCATIONS, depths, strict=True)]
    return max(_LEAST_TOUGHNESS, float(sum([rate**3 for rate in wear]) ** (-1 / 3)))  # the thinnest counts most


def telling(sky: Sky, target: Fighter, angle: str) -> float:
    """How much more damage counts from this angle, where it falls on fewer locations."""
    return toughness(sky, target) / toughness(sky, target, angle)


def menace(sky: Sky, fighter: Fighter) -> float:
    """Its firepower, against the usual."""
    points: float = max(battery_of(fighter).points[1])
    if fighter.bombs and sky.ground:
        points += sum([blast(bomb, CENTRE).get(CENTRE, 0) for bomb in fighter.bombs]) / 5
    aim = 0.85 ** (fighter.gunnery - 4 + 2 * fighter.hits("FCS radar"))
    return max(_UNARMED, points / _USUAL_FIRE * aim * (0.5 if fighter.is_adrift else 1))


def worth(sky: Sky, fighter: Fighter, damage: float = 0) -> float:
    """After so much more damage. A battered fighter hits as hard as a fresh one, so its last points count most."""
    return 2 * menace(sky, fighter) * sqrt(_USUAL_TOUGHNESS * max(0, toughness(sky, fighter) - damage))


def point_worth(sky: Sky, fighter: Fighter) -> float:
    """What the next point of damage takes from its `worth`."""
    return menace(sky, fighter) * sqrt(_USUAL_TOUGHNESS / toughness(sky, fighter))


def ground_point_worth(sky: Sky, unit: GroundUnit) -> float:
    """An objective counts for more as time runs out."""
    if not unit.is_objective:
        return _BYSTANDER
    return _OBJECTIVE * (1 if unit.is_immobile else _MOBILE) * (1 + _URGENCY * (sky.turn / sky.turn_limit) ** 2)


def ground_worth(sky: Sky, unit: GroundUnit) -> float:
    """What it will yet take to knock a unit out."""
    return ground_point_worth(sky, unit) * (unit.strength - unit.damage + FINISH) if unit.is_standing else 0
