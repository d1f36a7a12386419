"""What a course risks apart from the enemy: the map's edge, rocks, the air and the ground."""

from functools import cached_property

from rulesbook.battlespace.battle import maneuvers, planet
from rulesbook.battlespace.battle.control import control_number
from rulesbook.battlespace.battle.courses import Course, path
from rulesbook.battlespace.battle.gunnery import chance_to_roll
from rulesbook.battlespace.battle.state import Battle, Unit
from rulesbook.battlespace.battle.victory import must_set_down
from rulesbook.core import Hex

FATAL = 1000.0


class Hazards:
    """Each is counted in points of damage."""

    def __init__(self, battle: Battle, unit: Unit, is_landing: bool, exposure: float) -> None:
        """`exposure` is the unit's stake, times the chance that it will be hit."""
        self.battle, self.unit, self.is_landing = battle, unit, is_landing
        self.is_setting_down = is_landing and must_set_down(battle, unit)
        self.braking = max(0, unit.craft.max_thrust - (3 if maneuvers.has_free_facing(battle, unit) else 0))
        self.exposure = exposure
        self._ways: dict[tuple[Hex, ...], float] = {}

    def of(self, course: Course) -> float:
        battle, craft = self.battle, self.unit.craft
        if not battle.holds(course.hex):
            return FATAL
        danger = self.on_arrival(course)
        if battle.asteroids or battle.gravity:
            key = (*course.bends, course.hex)
            if key not in self._ways:
                self._ways[key] = self._on_the_way(course)
            danger += self._ways[key]
        if craft.bridge_penalty and course.spent > (0 if craft.has_no_bridge else 2):
            danger += 3
        if battle.options.overthrust_rolls and course.spent > craft.safe_thrust:
            danger += 3
        return danger

    def on_arrival(self, course: Course) -> float:
        """It must be able to stop, or at least to turn, before it meets the edge or a rock."""
        battle, (_, here, heading, _, velocity, _, _) = self.battle, course
        danger = self._near_planet(course) if battle.gravity else 0.0
        if self.exposure and planet.is_in_air(battle, here):
            danger += self.exposure * self._needless_crash(course)
        slowest, gentle = velocity - self.braking, velocity - self.unit.craft.safe_thrust // 2
        if slowest > 0 and not battle.holds(here.step(heading, 2 * slowest + 1 if slowest > 1 else 2)):
            danger += 100
        elif not (self.is_setting_down or battle.holds(here.step(heading, max(1, gentle) + 1))):
            danger += 0.5 + velocity
        return danger + 2 if battle.asteroids and here.step(heading) in battle.asteroids else danger

    def _needless_crash(self, course: Course) -> float:
        """How much likelier a hit in the air is to bring it down than it need be at that height."""
        steady, strained = self._slips
        slip = strained if course.spent > self.unit.craft.safe_thrust else steady
        level = steady ** max(0, course.hex.q - 1)  # it falls a row for each roll that it fails
        is_diving = course.heading in planet.DOWNWARD and course.velocity >= course.hex.q
        return slip * (1 if is_diving else level) - steady * level

    @cached_property
    def _slips(self) -> list[float]:
        """The chance of failing a Control Roll in the air, without overthrust and with it."""
        return [1 - chance_to_roll(control_number(self.unit.craft, strain, 0).value) for strain in (False, True)]

    def _on_the_way(self, course: Course) -> float:
        hexes = path(self.unit.hex, course)
        lowest = min((place.q for place in hexes), default=course.hex.q)
        reenters = self.battle.has_air and lowest <= planet.INTERFACE < self.unit.hex.q
        crashes = bool(self.battle.gravity) and (
            lowest < planet.GROUND or (reenters and self.unit.craft.design.is_large)
        )
        rocks = sum(place in self.battle.asteroids for place in hexes)
        dips = self.battle.has_air and planet.GROUND <= lowest < course.hex.q
        burn = planet.friction(self.unit.craft.design, len(hexes), lowest) if dips else 0
        return 15 * rocks + 2 * burn + (FATAL if crashes else 0) + (4 if reenters and not self.is_landing else 0)

    def _near_planet(self, course: Course) -> float:
        altitude, design = course.hex.q, self.unit.craft.design
        if planet.is_in_space(self.battle, course.hex):
            floor = planet.LOW_ORBIT + (3 if design.is_large else 2)
            sinking = course.velocity if course.heading in planet.DOWNWARD else 0
            return 0 if self.is_landing else (20 if design.is_large else 2) * max(0, floor + sinking / 2 - altitude)
        burn = planet.friction(design, course.velocity, altitude)
        if self.is_setting_down:
            return 2 * burn
        stalling = 30 / (1 + altitude) if course.velocity < (2 if altitude < planet.INTERFACE else 1) else 0
        diving = 3 if course.heading in planet.DOWNWARD and not self.is_landing else 0
        return 2 * burn + (planet.INTERFACE - altitude) + diving + stalling
