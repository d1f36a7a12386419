"""What each hex, level and facing is worth to a ship: her fire from there, the enemy's at her, and her errand."""

from collections.abc import Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from rulesbook.core import Hex
from rulesbook.galleons.altitudes import HIGH
from rulesbook.galleons.battle.aspects import bearing, bears
from rulesbook.galleons.battle.bombing import RULES as DROPPED
from rulesbook.galleons.battle.charts import CENTRE, to_edge
from rulesbook.galleons.battle.courses import CLIMB_COST, Helm
from rulesbook.galleons.battle.line_of_sight import hexes_between
from rulesbook.galleons.battle.ships import ASHORE, FLIERS, SHIP, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.battle.targets import is_silent
from rulesbook.galleons.opponents.errands import Errand, favourites, is_free_for_all, nerves, priority, unruined
from rulesbook.galleons.opponents.fields import (
    DISTANCE,
    SIGHTS,
    Battery,
    Field,
    battery,
    best_fire,
    fire,
    fire_after_moving,
    mobility,
    number,
    numbered,
    within,
)
from rulesbook.galleons.opponents.judgement import Mark, mark_of, pace, would_carry, would_swarm
from rulesbook.galleons.opponents.temper import STANDARD, Temper
from rulesbook.galleons.weapons import GRAPNEL, LOB, figure

_NEAREST = 12  # enemies, which are as many as she takes into account
_LONGEST_MOVE = 7  # a kite's, which is the one that her sheet does not show


class Target(NamedTuple):
    number: int
    altitude: int
    mark: Mark
    weight: float


class Danger(NamedTuple):
    enemy: Ship
    ready: Battery
    loaded: Battery  # as it will be after her next move
    will_board: bool


def _battery(view: Battle, ship: Ship, turn: int, reloading: float) -> Battery:
    manned = [gun for label, gun in ship.guns.items() if not gun.state and ship.hands(label)]
    return battery(ship, [(gun, 1 if gun.ready <= turn else reloading) for gun in manned], view.options.restricted_arcs)


def _nearest(goals: Sequence[tuple[int, int]], places: Sequence[int]) -> list[float]:
    """How far each place is from the nearest goal. A goal is a hex's number, and a distance to add."""
    sights = SIGHTS[0]
    gaps = [[DISTANCE[sights[place - goal]] + more for place in places] for goal, more in goals]
    return gaps[0] if len(gaps) == 1 else list(map(min, *gaps))


class Score:
    """A course's worth is its `standing`, which her facing has no part in, plus its `aim`.

    `standing` and `best_aim` take many hexes at once, by their numbers, so that only the best need be looked into.
    """

    def standing(self, places: Sequence[int], altitude: int) -> list[float]:
        raise NotImplementedError

    def best_aim(self, places: Sequence[int], altitude: int) -> list[float]:
        return [0.0] * len(places)

    def aim(self, place: int, altitude: int) -> list[float]:
        """For each facing."""
        raise NotImplementedError

    def __call__(self, helm: Helm) -> float:
        place = number(helm.hex)
        return self.standing([place], helm.altitude)[0] + self.aim(place, helm.altitude)[helm.facing]


def _headings(place: Hex, goal: Hex, weight: float) -> list[float]:
    angle = bearing(place, 0, goal)
    return [-weight * abs((angle - turned + 180) % 360 - 180) / 180 for turned in range(0, 360, 60)]


class Leaving(Score):
    def __init__(self, edge: str) -> None:
        self.edge = edge

    def standing(self, places: Sequence[int], altitude: int) -> list[float]:
        return [-1.1 * to_edge(numbered(place), self.edge) for place in places]

    def aim(self, place: int, altitude: int) -> list[float]:
        here = numbered(place)
        return [0.1 * (to_edge(here, self.edge) - 2 - to_edge(here.step(way, 2), self.edge)) for way in range(6)]


class Closing(Score):
    """On the nearest of some hexes and levels."""

    def __init__(self, goals: Sequence[tuple[Hex, int]]) -> None:
        self.goals = goals

    def standing(self, places: Sequence[int], altitude: int) -> list[float]:
        goals = [(number(goal), abs(altitude - level)) for goal, level in self.goals]
        return [-2 * gap for gap in _nearest(goals, places)]

    def aim(self, place: int, altitude: int) -> list[float]:
        here = numbered(place)
        return _headings(here, min([goal for goal, _ in self.goals], key=here.distance), 0.8)


class Harpooning(Closing):
    """Beside a ship, with a loaded power grapnel bearing on her."""

    def __init__(self, view: Battle, ship: Ship, prey: Ship) -> None:
        super().__init__([(prey.hex, prey.altitude)])
        self.arcs = [gun.arcs for gun in ship.mounted.values() if gun.weapon == GRAPNEL and gun.ready <= view.turn]

    def aim(self, place: int, altitude: int) -> list[float]:
        here, (goal, level) = numbered(place), self.goals[0]
        if not self.arcs or here.distance(goal) != 1 or altitude != level:
            return [value - 1 for value in super().aim(place, altitude)]
        return [any(bears(arcs, bearing(here, facing, goal)) for arcs in self.arcs) - 1 for facing in range(6)]


class Fighting(Score):
    def __init__(self, view: Battle, ship: Ship, temper: Temper) -> None:
        self.view, self.ship, self.temper = view, ship, temper
        everyone, city = view.enemies(ship.team), list(unruined(view, ship.side).values())
        enemies = sorted(everyone, key=lambda enemy: enemy.hex.distance(ship.hex))[:_NEAREST]
        stride = _LONGEST_MOVE if ship.design.drive == "kite" else ship.speed
        self.enemies = [e for e in enemies if e.hex.distance(ship.hex) <= stride + ship.reach]
        self.guns = _battery(view, ship, view.turn, temper.reloading)
        self.targets = [Target(number(e.hex), e.altitude, mark_of(e), priority(view, e, temper)) for e in self.enemies]
        self.targets += [Target(number(place), 0, Mark(), temper.siege) for place in city]
        self.quarry = self._quarry(enemies, city)
        self.is_raider = view.mission in ("slash", "raid") and ship.flag == view.sides[0]  # she cannot spare the men
        self.dangers = list(self._dangers(enemies, stride))
        self.fear = min(2.5, max(1, len(everyone) / len(view.fleet(ship.side)))) * nerves(view)

    def _quarry(self, enemies: list[Ship], city: list[Hex]) -> list[Hex]:
        afloat = [enemy for enemy in enemies if not (enemy.taken and enemy.is_immobile)]
        if afloat and is_free_for_all(self.view):
            return [next((it for it in favourites(self.view) if it in afloat), afloat[0]).hex]
        wanted = [enemy.hex for enemy in enemies if enemy.passenger]
        return wanted or city or [enemy.hex for enemy in afloat[:3]] or [CENTRE]

    def _dangers(self, enemies: list[Ship], stride: int) -> Iterator[Danger]:
        view, ship, reloading = self.view, self.ship, self.temper.reloading
        swarm = [enemy for enemy in enemies if enemy.high_martian and enemy.kind in (SHIP, FLIERS)]
        would_be_swarmed = self.is_raider and would_swarm(swarm, ship)
        for enemy in enemies:
            gap, step = enemy.hex.distance(ship.hex) - stride, pace(enemy)
            if gap <= step + max(enemy.reach, step) and not is_silent(enemy):
                could_board = enemy.arms and not view.basic and enemy.kind != ASHORE and gap <= 2 * step
                will_board = could_board and (
                    (would_be_swarmed and enemy.high_martian) or would_carry(enemy, ship, STANDARD.odds)
                )
                ready = _battery(view, enemy, view.turn, reloading)
                loaded = ready if enemy.side in view.order else _battery(view, enemy, view.turn + 1, reloading)
                yield Danger(enemy, ready, loaded, bool(will_board))

    def _threats(self, danger: Danger, altitude: int) -> Iterator[tuple[float, Field]]:
        """Each harm that an enemy may do, and the field about her in which it is felt."""
        enemy, temper, mark = danger.enemy, self.temper, mark_of(self.ship)
        rise, step = altitude - enemy.altitude, pace(enemy)
        if danger.ready.guns:
            yield self.fear * temper.caution, fire(danger.ready, mark, rise)
        # There is no hanging back from a ship that is as fast and far outranges her.
        if danger.loaded.guns and not (enemy.reach > self.ship.reach + 2 and step >= pace(self.ship)):
            must_keep_off = danger.will_board and enemy.high_martian and not self.is_raider
            yield (
                self.fear * max(temper.foresight, 0.45 * must_keep_off),
                fire_after_moving(danger.loaded, mobility(enemy), mark, rise),
            )
        if any(gun[0] == LOB for gun in danger.loaded.guns):
            # A boulder costs her trim, which is fatal near the ground.
            fall = 1 + 8 / 2 ** max(0, altitude - self.view.chart.heights[enemy.hex])
            yield 0.45 * self.fear * temper.boulders * fall, within(figure(LOB, "Long") + step // 2)
        lunge = step - CLIMB_COST * max(0, rise) if altitude <= enemy.ceiling else -1
        if danger.will_board and lunge >= 0:
            yield temper.boarders * (18 if self.is_raider else 12 if enemy.high_martian else 4), within(lunge)
        if danger.will_board and (self.is_raider or enemy.high_martian):
            yield temper.boarders * 2, within(2 * step)  # she may move twice running
        if temper.rams and enemy.design.ram and lunge >= 0 and not self.view.basic:
            yield temper.rams * enemy.size / 4, within(lunge)

    def _openings(self, altitude: int) -> Iterator[tuple[float, Hex]]:
        """Single hexes that are worth something for what lies above or below."""
        view, ship, overhead = self.view, self.ship, self.temper.overhead
        has_racks = not DROPPED.keys().isdisjoint(ship.stores)
        for enemy in self.enemies if ship.stores else ():
            drop = altitude - enemy.altitude
            if has_racks and 0 < drop < 3 and not enemy.is_party:
                yield overhead * (2 if drop == 1 and ship.drogues_down else 1), enemy.hex
            elif drop == -1 and ship.mines_up and enemy.kind == SHIP:
                yield overhead / 2, enemy.hex
        if view.ruin and ship.flag == view.sides[0]:
            yield from ((self.temper.city, place) for place in view.chart.city)
            if has_racks and altitude < 3:
                yield from ((overhead, place) for place in unruined(view, ship.side).values())

    def standing(self, places: Sequence[int], altitude: int) -> list[float]:
        temper = self.temper
        pull, height = temper.pull, temper.height * altitude
        values = [height - pull * gap for gap in _nearest([(number(goal), 0) for goal in self.quarry], places)]
        terms = [(it.enemy, *threat) for it in self.dangers for threat in self._threats(it, altitude)]
        if not self.fear:  # no gun bears straight up or down, so the last hexes towards her quarry are no gain
            rises = [(it, abs(it.altitude - altitude)) for it in self.enemies if self.guns.guns]
            terms += [(it, pull * (rise + 1), within(rise - 1)) for it, rise in rises if rise]
        for source, harm, field in terms:
            sights, origin = SIGHTS[source.facing], number(source.hex)
            values = [value - harm * field[sights[place - origin]] for value, place in zip(values, places, strict=True)]
        for gain, place in self._openings(altitude):
            if number(place) in places:
                values[places.index(number(place))] += gain
        return values

    def best_aim(self, places: Sequence[int], altitude: int) -> list[float]:
        sights, shots = SIGHTS[0], []
        for there, level, mark, weight in self.targets:
            field = best_fire(self.guns, mark, level - altitude)
            shots.append([weight * field[sights[there - place]] for place in places])
        return list(map(max, *shots)) if len(shots) > 1 else shots[0] if shots else [0.0] * len(places)

    def aim(self, place: int, altitude: int) -> list[float]:
        """Her best target, and a little for the others, since some guns will not bear on that one."""
        here, closed, shots = numbered(place), self.view.closed, []
        for there, level, mark, weight in self.targets:
            offset = there - place
            is_near = DISTANCE[SIGHTS[0][offset]] <= self.guns.reach
            if is_near and (not closed or closed.isdisjoint(hexes_between(here, numbered(there)))):
                field = fire(self.guns, mark, level - altitude)
                shots.append([weight * field[sights[offset]] for sights in SIGHTS])
        values = _headings(here, self.quarry[0], 0.2)
        for facing, found in enumerate(zip(*shots, strict=True)):
            best = max(found)
            values[facing] += best + 0.15 * sqrt(max(0, sum(found) - best))
        return values


class Wary(Score):
    """An errand, with a share of an eye to the fight."""

    def __init__(self, task: Score, fight: Score, share: float) -> None:
        self.task, self.fight, self.share = task, fight, share

    def _mixed(self, task: list[float], fight: list[float]) -> list[float]:
        return [wanted + self.share * value for wanted, value in zip(task, fight, strict=True)]

    def standing(self, places: Sequence[int], altitude: int) -> list[float]:
        return self._mixed(self.task.standing(places, altitude), self.fight.standing(places, altitude))

    def best_aim(self, places: Sequence[int], altitude: int) -> list[float]:
        return [self.share * value for value in self.fight.best_aim(places, altitude)]

    def aim(self, place: int, altitude: int) -> list[float]:
        return self._mixed(self.task.aim(place, altitude), self.fight.aim(place, altitude))


def scorer(view: Battle, ship: Ship, task: Errand, temper: Temper = STANDARD) -> Score:
    score: Score
    if task.edge:
        score = Leaving(task.edge)
    elif task.guard:
        score = Closing([(place, HIGH + (ship.kind == SHIP)) for place in task.guard])
    elif task.land:
        score = Closing([(place, HIGH) for place in task.land])
    elif task.board and task.board.merchant:
        score = Harpooning(view, ship, task.board)
    elif other := task.board or task.tow:
        score = Closing([(other.hex, other.altitude)])
    elif ship.kind == FLIERS and (prey := [e for e in view.enemies(ship.team) if e.kind in (SHIP, ASHORE)]):
        return Closing([(enemy.hex, enemy.altitude) for enemy in prey])
    else:
        return Fighting(view, ship, temper)
    return Wary(score, Fighting(view, ship, temper._replace(pull=0)), temper.wariness) if temper.wariness else score
