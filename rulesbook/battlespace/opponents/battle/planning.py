"""How the computer chooses a move: it scores where each course ends."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache
from math import inf
from operator import itemgetter
from typing import NamedTuple

from rulesbook.battlespace.battle import clans, gunnery, maneuvers, planet, sight
from rulesbook.battlespace.battle.courses import Course
from rulesbook.battlespace.battle.sight import SECTORS, sector
from rulesbook.battlespace.battle.state import Battle, Move, Unit
from rulesbook.battlespace.battle.troops import DROP_VELOCITY
from rulesbook.battlespace.battle.victory import is_fighting, troops_aboard
from rulesbook.battlespace.opponents.battle import stakes
from rulesbook.battlespace.opponents.battle.firepower import Battery, battery, modifier
from rulesbook.battlespace.opponents.battle.hazards import Hazards
from rulesbook.battlespace.opponents.battle.meetings import ship_to_dock_with
from rulesbook.battlespace.opponents.battle.reach import endings, shifted
from rulesbook.core import Hex
from rulesbook.core.figures import IN_FORCE
from rulesbook.core.plain_data import maker

MOST_WATCHED = 3  # enemies weighed in a move
_THRIFT = 0.03  # for a Thrust Point
_STANDOFF = 4  # hexes from its quarry
_EVADES_UNDER = 0.35  # damage dealt, as a share of that taken


class Style(NamedTuple):
    """How a helmsman thinks."""

    weighs_odds: bool = True
    caution: float = 0.8  # damage taken, against damage dealt
    caution_landing: float = 0.3  # the same for a ship on its way down, against the rows that it gains
    reads_armor: bool = False  # it works round to an enemy's thinnest facing
    every_hex: bool = False  # it weighs a turn in each hex of a course
    drag: float = 1.0  # for each point of velocity over its cruising speed
    off_nose: float = 0.05  # for each sector between its nose and its quarry
    haste: float = 5.0  # for each row between it and the ground, if it must set down
    hit_chance: float = 0.1  # of being hit in a turn in the air


STANDARD = Style()
NAIVE = Style(weighs_odds=False, drag=0.25, off_nose=0.3, haste=2, hit_chance=0)


def patience(battle: Battle, side: str) -> float:
    """From 1 down, as a side hangs back and the turns go by. A holder minds only the first."""
    late = 0 if side == battle.holder else max(0, 2 * battle.turn / battle.turn_limit - 0.8)
    return max(0.1, 1 - battle.hung_back.get(side, 0) / 10 - late)


class Foe(NamedTuple):
    """An enemy where it will probably be when the shooting starts."""

    unit: Unit
    hex: Hex
    has_moved: bool
    stake: float  # 0 if it is not to be fired on
    hull: stakes.Hull
    our_guns: Battery
    our_modifier: int
    its_guns: Battery
    its_modifier: int


class Contact(NamedTuple):
    """A foe in range of some hex."""

    foe: Foe
    bearing: int | None  # in sectors from north; None in its own hex
    band: int
    crosses_interface: bool
    value: float  # of a point of damage to it
    its_sector: int  # -1 if it has yet to move, and so can bring its best guns to bear


_hex, _contact = maker(Hex), maker(Contact)


class Plan(NamedTuple):
    course: Course
    score: float
    stance: str = ""  # "evade", "roll" or "formation"
    reason: str = ""


@dataclass(frozen=True)
class Situation:
    """What a plan depends on. It stays the same through a move, so the plan is made once."""

    unit: Unit
    move: Move
    style: Style
    rest: tuple[object, ...]
    battle: Battle = field(compare=False)

    @classmethod
    def of(cls, battle: Battle, unit: Unit, move: Move, style: Style) -> Situation:
        others = tuple([other for other in battle.units.values() if other.name != unit.name])
        ground = battle.columns, battle.rows, battle.gravity, battle.airless, battle.asteroids, battle.options
        aims = battle.goals, battle.clans, battle.melee, battle.boardings, battle.queue, patience(battle, unit.side)
        return cls(unit, move, style, (others, ground, aims, IN_FORCE.get()), battle)


@lru_cache(maxsize=32)
def plan(situation: Situation) -> Plan:
    helmsman = Helmsman(situation.battle, situation.unit, situation.style)
    return helmsman.explained(helmsman.with_stance(helmsman.plans(situation.move, 1)[0], situation.move))


class Helmsman:
    def __init__(self, battle: Battle, unit: Unit, style: Style) -> None:
        self.battle, self.unit, self.style, design = battle, unit, style, unit.craft.design
        self.bands, self.is_small = sight.bands(), design.sheet is None
        self.is_landing = stakes.is_bound_for_the_planet(battle, unit)
        self.hull, self.stake = stakes.hull(unit.craft), stakes.stake(battle, unit)
        enemies = battle.enemies(unit.side)
        is_exposed = battle.has_air and any(gunnery.can_fire(x) and x.place == "flying" for x in enemies)
        self.hazards = Hazards(battle, unit, self.is_landing, style.hit_chance * self.stake if is_exposed else 0)
        needs_air = self.is_landing and design.is_dropship and "battle armor" in troops_aboard(battle, unit)
        highest_drop = planet.INTERFACE - 1 if needs_air else planet.INTERFACE
        self.drop_row = planet.GROUND if self.hazards.is_setting_down else highest_drop
        self.mooring = ship_to_dock_with(battle, unit)
        self.is_closing = bool(self.mooring or unit.alamos or (unit.boarders and design.kind == "shuttle"))
        self.cruise = 5 if self.is_small else 3 if unit.craft.safe_thrust > 3 else 2
        self.patience = patience(battle, unit.side) if style.weighs_odds else 1
        self.caution = 0.1 if self.is_closing else style.caution * self.patience
        if self.is_landing:
            self.caution = style.caution_landing
        self.evading, self.at_rest = modifier("target evading"), modifier("target at rest")
        self.jinking, self.strain = modifier("attacker evading"), modifier("overthrust")
        self._take_stock(enemies)

    # The enemy.

    def _take_stock(self, enemies: list[Unit]) -> None:
        """Choose the `foes` to watch and the `quarry` to make for, with its `pull` and `standoff`."""
        battle, unit, style = self.battle, self.unit, self.style
        sighted = [(enemy, self._expected(enemy), self._stake_in(enemy)) for enemy in enemies]
        quarry = max((it for it in sighted if it[2]), key=self._appeal, default=None)
        sighted.sort(key=lambda it: (it is not quarry, not is_fighting(it[0]), it[1].distance(unit.hex)))
        self.foes = [self._foe(*it) for it in sighted[:MOST_WATCHED]]
        self.quarry = (self.mooring, self._expected(self.mooring)) if self.mooring else quarry and quarry[:2]
        # One that is making for the ground will not wait to be fought.
        is_racing = style.weighs_odds and quarry and stakes.is_running_in(battle, quarry[0])
        self.pull, self.standoff = (1.0, 1) if is_racing else (0.25 / self.patience, _STANDOFF)
        # One that lurks in an asteroid's hex cannot be hit, but loses by hanging back if its enemy keeps closing in.
        if quarry and quarry[1] in battle.asteroids:
            self.pull, self.standoff = 2.0, 1 if unit.hex.distance(quarry[1]) > 2 else 5
        if style.weighs_odds and (is_racing or self.is_landing):
            self.cruise = 7

    def _expected(self, other: Unit) -> Hex:
        return other.hex.step(other.heading, other.velocity) if other.name in self.battle.queue else other.hex

    def _stake_in(self, enemy: Unit) -> float:
        battle, unit = self.battle, self.unit
        if self.is_closing and stakes.is_prize(battle, unit.side, enemy):
            return 1000
        if self.is_closing and enemy.craft.design.kind == "fighter":  # only ships are worth boarding, or an Alamo
            return 0
        is_far_below = battle.gravity and enemy.hex.q < planet.INTERFACE - 3 and unit.hex.q > enemy.hex.q + 3
        if (is_far_below and not stakes.is_running_in(battle, enemy)) or clans.bar_to_engage(battle, unit, enemy):
            return 0
        return stakes.stake(battle, enemy) if stakes.is_worth_hitting(battle, unit.side, enemy) else 0

    def _appeal(self, sighted: tuple[Unit, Hex, float]) -> float:
        enemy, there, stake = sighted
        appeal = stake * stakes.hull(enemy.craft).softest if self.style.weighs_odds else 1
        is_my_size = self.is_small or enemy.craft.design.sheet is not None
        return (2 * appeal if is_my_size else appeal) / (8 + there.distance(self.unit.hex))

    def _foe(self, enemy: Unit, there: Hex, stake: float) -> Foe:
        unit, has_moved = self.unit, enemy.name not in self.battle.queue
        ours = self.evading * enemy.evading + self.at_rest * (has_moved and not enemy.velocity)
        theirs = self.jinking * enemy.evading + self.strain * enemy.is_overthrusting
        ours += modifier("assault craft", enemy.boarders and enemy.craft.design.kind == "shuttle")
        theirs += modifier("assault craft", unit.boarders and unit.craft.design.kind == "shuttle")
        our_guns = battery(unit.craft, gunnery.mark_of(self.battle, unit, enemy))
        its_guns = battery(enemy.craft, gunnery.mark_of(self.battle, enemy, unit))
        stake = 0 if self.is_closing or enemy.is_ground_target else stake
        return Foe(enemy, there, has_moved, stake, stakes.hull(enemy.craft), our_guns, ours, its_guns, theirs)

    def _contacts(self, here: Hex) -> list[Contact]:
        battle, found = self.battle, []
        for foe in self.foes:
            enemy, there, has_moved, stake, hull = foe[:5]
            hexes, crosses = sight.range_between(battle, here, there), False
            if hexes is None or hexes >= len(self.bands):
                continue
            if battle.asteroids and sight.is_blocked(battle, here, there):
                continue
            if battle.gravity:
                crosses = sight.crosses_interface(battle, here, there)
                if enemy.craft.design.kind == "ground base":
                    if sight.is_above(there, here) and hexes <= gunnery.SDS_RANGE:
                        found.append(Contact(foe, 0, 0, crosses, 0, -1))
                    continue
            bearing, its_sector = None if here == there else sector(here, 0, there), -1
            if has_moved and bearing is not None:
                its_sector = sector(there, enemy.facing, here, enemy.rolled)
            soft = hull.softness[its_sector] if its_sector >= 0 and self.style.reads_armor else hull.hardest
            found.append(_contact((foe, bearing, self.bands[hexes], crosses, stake * soft, its_sector)))
        return found

    def _exchange(self, contacts: list[Contact], course: Course, rolled: bool, evading: bool) -> tuple[float, float]:
        """The worth of the damage that the unit expects to deal, and of what it expects to take."""
        ours = (self.strain if course.spent > self.unit.craft.safe_thrust else 0) + evading * self.jinking
        theirs = (0 if course.velocity else self.at_rest) + evading * self.evading
        deals = takes = 0.0
        for foe, bearing, band, crosses, value, its_sector in contacts:
            place = (4 * course.heading if bearing is None else bearing) - 4 * course.facing
            place = (-place if rolled else place) % SECTORS
            if value:
                dealt = value * foe.our_guns[band, crosses, ours + foe.our_modifier][place]
                if dealt > deals:
                    deals = max(deals, min(dealt, foe.stake))
            takes += foe.its_guns[band, crosses, theirs + foe.its_modifier][its_sector] * self.hull.softness[place]
        return deals, self.stake * min(takes, 1)

    def _best_exchange(self, contacts: list[Contact], spent: int) -> float:
        """No way of ending in their hex for so much thrust does better."""
        evading = self.unit.evading
        ours = (self.strain if spent > self.unit.craft.safe_thrust else 0) + evading * self.jinking
        deals = takes = 0.0
        for foe, _, band, crosses, value, its_sector in contacts:
            deals = max(deals, min(value * foe.our_guns[band, crosses, ours + foe.our_modifier][-1], foe.stake))
            takes += foe.its_guns[band, crosses, evading * self.evading + foe.its_modifier][its_sector]
        return self._balance(deals, self.stake * min(takes * self.hull.hardest, 1))

    def _balance(self, deals: float, takes: float) -> float:
        return (0 if self.is_landing else deals) - self.caution * takes

    # Where it wants to be.

    def _lure(self, here: Hex) -> float:
        """How well a hex serves its purpose, however it ends there."""
        if self.is_landing:
            return -(self.style.haste if self.hazards.is_setting_down else 2) * abs(here.q - self.drop_row)
        if not self.quarry:
            return 0
        hexes = here.distance(self.quarry[1])
        if self.is_closing:
            return -2 * hexes if hexes else 20
        return -self.pull * abs(hexes - self.standoff)

    def _awkwardness(self, here: Hex, course: Course) -> float:
        """What its speed and heading will cost it next turn."""
        velocity = course.velocity
        cost = self.style.drag * (velocity - self.cruise) if velocity > self.cruise else 0.0
        if self.is_landing:
            is_there = here.q == self.drop_row < planet.INTERFACE
            haste = velocity if self.hazards.is_setting_down else max(0, velocity - DROP_VELOCITY)
            return cost + haste * is_there
        if not self.quarry:
            return cost
        other, there = self.quarry
        later = here.step(course.heading, velocity).distance(there.step(other.heading, other.velocity))
        if self.is_closing:
            is_matched = velocity == other.velocity and (course.heading == other.heading or not velocity)
            return cost + (0.5 * later if here != there else 0.3 * velocity + (0 if is_matched else 20))
        off_nose = 0 if here == there else min(place := sector(here, course.facing, there), SECTORS - place)
        cost += 0.6 * self.pull * max(0, later - self.standoff)
        return cost + self.style.off_nose * off_nose

    def standing(self, here: Hex) -> float:
        """How well the unit would lie in that hex with its present course, leaving the shooting aside."""
        unit = self.unit
        course = Course("", here, unit.heading, unit.facing, unit.velocity + unit.speed_change, unit.spent)
        return self._lure(here) - self._awkwardness(here, course) - self.hazards.on_arrival(course)

    # Choosing.

    def plans(self, move: Move, wanted: int) -> list[Plan]:
        """The best ending in each of the best few hexes, best first."""
        battle, unit, hopes = self.battle, self.unit, []
        (q, r), is_shy = unit.hex, self.style.weighs_odds or self.is_landing
        for (dq, dr), ways in endings(battle, unit, move, self.cruise + 2, self.style.every_hex):
            here = _hex((q + dq, r + dr))
            contacts, lure = self._contacts(here) if is_shy and battle.holds(here) else [], self._lure(here)
            hope = lure - _THRIFT * ways[0].spent + (self._best_exchange(contacts, ways[0].spent) if contacts else 0)
            hopes.append((hope, here, lure, contacts, ways))
        hopes.sort(key=itemgetter(0), reverse=True)
        found: list[Plan] = []
        floor = -inf
        for hope, here, lure, contacts, ways in hopes:
            if hope <= floor:
                break
            if best := self._best_ending(here, lure, contacts, ways, floor):
                found = sorted([*found, best], key=lambda it: -it.score)[:wanted]
                floor = found[-1].score if len(found) == wanted else -inf
        return found

    def _best_ending(
        self, here: Hex, lure: float, contacts: list[Contact], ways: tuple[Course, ...], floor: float
    ) -> Plan | None:
        unit, best = self.unit, None
        is_launching = unit.task and unit.task.kind == "launch"
        # Its courses were priced for space, where the nose swings freely. In the air it does not.
        is_reentering = maneuvers.has_free_facing(self.battle, unit) and planet.is_in_air(self.battle, here)
        for way in ways:
            if is_reentering and way.steps.endswith(("L", "R")):
                continue
            score = lure - _THRIFT * way.spent
            if contacts:
                score += self._balance(*self._exchange(contacts, way, unit.rolled, unit.evading))
            if is_launching and way.steps.strip("+-F"):  # nothing leaves the bays of a ship that turns
                score -= 10
            if score > floor and (score := score - self._awkwardness(here, way)) > floor:
                course = shifted(way, *unit.hex)
                if (score := score - self.hazards.of(course)) > floor:
                    best, floor = Plan(course, score), score
        return best

    def stances(self, course: Course, move: Move) -> list[str]:
        """Those that the unit may take, and still do what it means to at the end of that course."""
        unit = self.unit
        is_arriving = course.hex.q == planet.GROUND and self.battle.gravity and not course.velocity
        if move.legs or unit.task or is_arriving or (self.mooring and self.quarry and course.hex == self.quarry[1]):
            return []
        found = ["formation"] if unit.loose else []
        if not maneuvers.bar_to_spend(unit, move, maneuvers.EVADING_THRUST):
            found.append("evade")
        can_roll = unit.craft.design.sheet and unit.craft.design.kind != "station"
        is_balanced = not (unit.craft.damage("left thruster") or unit.craft.damage("right thruster"))
        return [*found, "roll"] if can_roll and is_balanced else found

    def with_stance(self, chosen: Plan, move: Move) -> Plan:
        course, rolled = chosen.course, self.unit.rolled
        if not (self.style.weighs_odds and (stances := self.stances(course, move))):
            return chosen
        contacts = self._contacts(course.hex)
        deals, takes = self._exchange(contacts, course, rolled, False)
        if self.is_landing or self.is_closing:  # it has more to lose than to gain by any shooting
            is_hiding = any(is_fighting(x.unit) and x.hex.distance(course.hex) < len(self.bands) for x in self.foes)
        else:
            is_hiding = takes > 0.3 and deals < _EVADES_UNDER * self.patience * takes
        if is_hiding and "evade" in stances:
            return chosen._replace(stance="evade")
        if "formation" in stances:
            return chosen._replace(stance="formation")
        if "roll" in stances:
            would_deal, would_take = self._exchange(contacts, course, not rolled, False)
            return chosen._replace(stance="roll" if would_deal - would_take > deals - takes + 0.5 else "")
        return chosen

    def exposure(self, course: Course) -> float:
        """The worth of the damage that the unit expects to take at the end of that course."""
        return self._exchange(self._contacts(course.hex), course, self.unit.rolled, self.unit.evading)[1]

    def explained(self, chosen: Plan) -> Plan:
        course = chosen.course
        if not self.battle.holds(course.hex):
            return chosen._replace(reason="No safe course keeps it on the map.")
        return chosen._replace(reason=f"End in hex {course.hex} at velocity {course.velocity}{self._purpose(chosen)}.")

    def _purpose(self, chosen: Plan) -> str:
        if self.is_landing:
            return ", on the way down"
        if self.is_closing and self.quarry:
            return f", to match courses with {self.quarry[0]}"
        course, rolled = chosen.course, self.unit.rolled != (chosen.stance == "roll")
        evading = self.unit.evading or chosen.stance == "evade"
        shots = [(self._exchange([x], course, rolled, evading)[0], x) for x in self._contacts(course.hex) if x.value]
        dealt, contact = max(shots, key=itemgetter(0), default=(0, None))
        if contact and dealt >= 0.1 * contact.value:
            return f": from there it should do about {dealt / contact.value:.1f} damage to {contact.foe.unit}"
        return f", to close on {self.quarry[0]}" if self.quarry else ", and stay out of trouble"
