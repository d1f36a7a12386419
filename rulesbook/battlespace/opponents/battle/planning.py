"""How the computer chooses a move: it scores where each course ends."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from rulesbook.battlespace.battle import clans, maneuvers, planet
from rulesbook.battlespace.battle.courses import Course, courses, path
from rulesbook.battlespace.battle.gunnery import MISSILES, MODIFIERS, chance_to_roll
from rulesbook.battlespace.battle.sight import ATTACK, arcs_by_sector, bands, facings_struck, hour_struck, sector
from rulesbook.battlespace.battle.state import Battle, Move, Unit
from rulesbook.battlespace.battle.troops import DROP_VELOCITY
from rulesbook.battlespace.battle.victory import is_fighting, must_set_down, troops_aboard
from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.craft.design import RANGES, TROOPS
from rulesbook.core import Hex
from rulesbook.core.figures import IN_FORCE, Figures

FATAL = 1000.0
MOST_WATCHED = 3  # enemies weighed in a move


@lru_cache(maxsize=65536)
def firepower(craft: Craft, arcs: frozenset[str], band: int, modifier: int, is_small: bool, figures: Figures) -> float:
    """Roughly the damage that a craft expects to do with those arcs."""
    design, number = craft.design, ATTACK.number(RANGES[band], "to-hit") + modifier + craft.cic_penalty
    bays = [design.bays[place] for place in craft.working_bays]
    bays = [
        b
        for b in bays
        if b.arc in arcs and b.factors[band] and not (is_small and b.is_capital and b.kind not in MISSILES)
    ]
    aids = [MODIFIERS.number(bay.kind) if bay.kind in MODIFIERS.labels["situation"] else 0 for bay in bays]
    total = sum(bay.factors[band] * chance_to_roll(number + aid) for bay, aid in zip(bays, aids, strict=True))
    cooled = min(1, design.heat_sinks / heat) if (heat := sum(bay.heat for bay in bays)) else 1
    return total * cooled * max(1, 0.58 * craft.fighters)


def priority(battle: Battle, side: str, enemy: Unit) -> float:
    """How much a point of damage to `enemy` is worth to `side`."""
    if _is_prize(battle, side, enemy) or any(boarding.target == enemy.name for boarding in battle.boardings):
        return 0
    if any(goal.side == side and enemy.name in goal.destroy for goal in battle.goals):
        return 2
    if not (is_fighting(enemy) or must_set_down(battle, enemy)):
        # Harmless, though a Clan unit must finish its duel before it can begin another.
        own = [unit for unit in battle.units.values() if unit.side == side and clans.is_bound(battle, unit)]
        return 0.7 if any(enemy.name in clans.open_duels(battle, unit) for unit in own) else 0
    is_invader = enemy.craft.design.kind in TROOPS or bool(enemy.boarders or troops_aboard(battle, enemy))
    is_invader = is_invader or must_set_down(battle, enemy)
    return 2 if is_invader else 1.3 if enemy.craft.fighters or enemy.craft.marked else 1


def _is_prize(battle: Battle, side: str, enemy: Unit) -> bool:
    """Whether it is wanted whole, and there are still boarders to take it."""
    is_wanted = any(goal.side == side and enemy.name in goal.capture for goal in battle.goals)
    return is_wanted and any(unit.boarders and unit.side == side for unit in battle.units.values())


class Foe(NamedTuple):
    """An enemy where it will probably be when the shooting starts."""

    unit: Unit
    hex: Hex
    has_moved: bool
    worth: float
    arcs: tuple[frozenset[str], ...]


class Plan(NamedTuple):
    course: Course
    deals: float
    takes: float
    quarry: str
    special: str = ""  # "evade", "roll" or "formation"


@dataclass(frozen=True)
class Situation:
    """What a plan depends on. It stays the same through a move, so the plan is made once."""

    unit: Unit
    move: Move
    is_cunning: bool
    rest: tuple[object, ...]
    battle: Battle = field(compare=False)

    @classmethod
    def of(cls, battle: Battle, unit: Unit, move: Move, is_cunning: bool) -> Situation:
        others = tuple(other for other in battle.units.values() if unit.name not in (other.name, other.host))
        ground = battle.columns, battle.rows, battle.gravity, battle.airless, battle.asteroids, battle.options
        aims = battle.goals, battle.clans, battle.melee, battle.boardings, battle.queue, troops_aboard(battle, unit)
        return cls(unit, move, is_cunning, (others, ground, aims, IN_FORCE.get()), battle)


@lru_cache(maxsize=32)
def plan(situation: Situation) -> Plan:
    return _Helmsman(situation).best()


class _Helmsman:
    def __init__(self, situation: Situation) -> None:
        self.battle, self.unit, self.move = battle, unit, _ = situation.battle, situation.unit, situation.move
        self.is_cunning, self.figures, self.bands = situation.is_cunning, IN_FORCE.get(), bands()
        self.arcs = arcs_by_sector(unit.craft.design.kind)
        self.is_small = unit.craft.design.sheet is None
        self.is_setting_down = must_set_down(battle, unit) and bool(battle.gravity)
        troops = troops_aboard(battle, unit)
        needs_air = unit.craft.design.is_dropship and "battle armor" in troops
        highest_drop = planet.INTERFACE - 1 if needs_air else planet.INTERFACE
        self.drop_row = planet.GROUND if self.is_setting_down else highest_drop
        self.is_landing = self.is_setting_down or bool(troops and battle.gravity)
        self.is_closing = bool(unit.alamos or (unit.boarders and unit.craft.design.kind == "shuttle"))
        self.cruise = 5 if self.is_small else 3 if unit.craft.safe_thrust > 3 else 2
        foes = [self._foe(enemy) for enemy in battle.enemies(unit.side)]
        self.quarry = max((foe for foe in foes if foe.worth), key=self._appeal, default=None)
        foes.sort(key=lambda foe: (foe is not self.quarry, not is_fighting(foe.unit), foe.hex.distance(unit.hex)))
        self.foes = foes[:MOST_WATCHED]
        self._hazards: dict[tuple[Hex, ...], float] = {}

    def _foe(self, enemy: Unit) -> Foe:
        battle, unit = self.battle, self.unit
        has_moved = enemy.name not in battle.queue
        place = enemy.hex if has_moved else enemy.hex.step(enemy.heading, enemy.velocity)
        is_out_of_reach = bool(battle.gravity) and enemy.hex.q < planet.INTERFACE - 3 and unit.hex.q > enemy.hex.q + 3
        is_barred = is_out_of_reach or clans.bar_to_engage(battle, unit, enemy)
        worth = 0 if is_barred else priority(battle, unit.side, enemy)
        if self.is_closing:  # only ships are worth boarding, or an Alamo
            worth = 10 if _is_prize(battle, unit.side, enemy) else 0 if enemy.craft.design.kind == "fighter" else worth
        return Foe(enemy, place, has_moved, worth, arcs_by_sector(enemy.craft.design.kind))

    def _appeal(self, foe: Foe) -> float:
        is_my_size = (foe.unit.craft.design.sheet is None) == self.is_small or self.is_small
        appeal = foe.worth**2 if self.is_cunning else 1
        return (2 * appeal if is_my_size else appeal) / (8 + foe.hex.distance(self.unit.hex))

    def best(self) -> Plan:
        unit, move = self.unit, self.move
        course = max(courses(self.battle, unit, move, self.cruise + 2), key=self._score)
        deals, takes = self._exchange(course, unit.rolled)
        special = self._special(course, deals, takes) if self.is_cunning and not move.legs else ""
        return Plan(course, deals, takes, self.quarry.unit.name if self.quarry else "", special)

    def _special(self, course: Course, deals: float, takes: float) -> str:
        unit = self.unit
        is_hiding = deals < 0.25 * takes and takes > 0.3
        if unit.loose and not is_hiding:
            return "formation"
        if is_hiding and not maneuvers.bar_to_spend(unit, self.move, 1):
            return "evade"
        if unit.craft.design.sheet and not unit.craft.damage("left thruster") + unit.craft.damage("right thruster"):
            would_deal, would_take = self._exchange(course, not unit.rolled)
            return "roll" if would_deal - would_take > deals - takes + 0.5 else ""
        return ""

    def _score(self, course: Course) -> float:
        score = -self._danger(course) - 0.03 * course.spent - 0.25 * max(0, course.velocity - self.cruise)
        if self.is_landing:
            height = abs(course.hex.q - self.drop_row)
            haste = course.velocity if self.is_setting_down else max(0, course.velocity - DROP_VELOCITY)
            is_there = not height and self.drop_row < planet.INTERFACE
            return score - 2 * height - (haste if is_there else 0) - 0.3 * self._exchange(course, self.unit.rolled)[1]
        if quarry := self.quarry:
            score += self._approach(course, quarry)
        if self.is_cunning:
            deals, takes = self._exchange(course, self.unit.rolled)
            score += deals - (0.1 if self.is_closing else 0.45) * takes
        return score

    def _approach(self, course: Course, quarry: Foe) -> float:
        """A gentle pull towards the quarry, now and after another turn's coasting."""
        now = course.hex.distance(quarry.hex)
        ahead = quarry.hex.step(quarry.unit.heading, quarry.unit.velocity)
        later = course.hex.step(course.heading, course.velocity).distance(ahead)
        if self.is_closing:
            is_parallel = course.heading == quarry.unit.heading or not course.velocity
            bonus = 20 if is_parallel and course.velocity == quarry.unit.velocity else 0
            return -2 * now - 0.5 * later if now else bonus - 0.3 * course.velocity
        off_nose = 0 if not now else min(place := sector(course.hex, course.facing, quarry.hex), 24 - place)
        return -0.25 * abs(now - 4) - 0.15 * max(0, later - 4) - (0.05 if self.is_cunning else 0.3) * off_nose

    def _exchange(self, course: Course, rolled: bool) -> tuple[float, float]:
        """The damage that the unit expects to deal, and what it expects to take, weighted by its armor."""
        battle, unit, here = self.battle, self.unit, course.hex
        strain = 2 if course.spent > unit.craft.safe_thrust else 0
        deals = takes = 0.0
        if here in battle.asteroids:
            return deals, takes
        for enemy, there, has_moved, worth, their_arcs in self.foes:
            hexes = here.distance(there)
            if enemy.craft.design.kind == "ground base":
                if hexes == here.q <= planet.LOW_ORBIT + 1:
                    takes += firepower(enemy.craft, frozenset(["sky"]), 0, 0, self.is_small, self.figures)
            elif hexes < len(self.bands) and not (
                battle.has_air and min(here.q, there.q) < planet.INTERFACE < max(here.q, there.q)
            ):
                band, seen_from = self.bands[hexes], here if hexes else here.step(course.heading + 3)
                place = sector(seen_from, course.facing, there, rolled)
                still = -2 if has_moved and not enemy.velocity else 0
                is_small = enemy.craft.design.sheet is None
                hits = firepower(unit.craft, self.arcs[place], band, strain + still, is_small, self.figures)
                deals = 0.0 if self.is_closing else max(deals, worth * hits)
                arcs = their_arcs[sector(there, enemy.facing, seen_from, enemy.rolled) if has_moved else 1]
                hits = firepower(enemy.craft, arcs, band, 0 if course.velocity else -2, self.is_small, self.figures)
                takes += hits * self._softness(place)
        return deals, takes

    def _softness(self, place: int) -> float:
        craft = self.unit.craft
        armor = max(map(craft.armor_on, facings_struck(craft.design, hour_struck(place))))
        return 1 if self.is_small else 1.6 - 0.9 * armor / max(1, *craft.design.armor)

    def _danger(self, course: Course) -> float:
        battle, craft = self.battle, self.unit.craft
        if not battle.holds(course.hex):
            return FATAL
        danger = self._near_planet(course) if battle.gravity else 0.0
        if battle.asteroids or battle.gravity:
            key = (*course.bends, course.hex)
            if key not in self._hazards:
                self._hazards[key] = self._on_the_way(course)
            danger += self._hazards[key]
        if craft.bridge_penalty and course.spent > (0 if craft.has_no_bridge else 2):
            danger += 3
        # It must be able to stop, or at least to turn, before it meets the edge or a rock.
        flip = 3 if maneuvers.has_free_facing(battle, self.unit) else 0
        slowest = course.velocity - max(0, craft.max_thrust - flip)
        gentle = course.velocity - craft.safe_thrust // 2
        if slowest > 0 and not battle.holds(course.hex.step(course.heading, 2 * slowest + 1 if slowest > 1 else 2)):
            danger += 100
        elif not battle.holds(course.hex.step(course.heading, max(1, gentle) + 1)):
            danger += 0.5 + course.velocity
        return danger + 2 if course.hex.step(course.heading) in battle.asteroids else danger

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
