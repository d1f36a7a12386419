"""Choosing a course: every way that the move could end is scored, and none that hits the ground is taken."""

from collections.abc import Callable
from functools import cache
from math import sqrt

from rulesbook.core import Advice, Bar, Hex
from rulesbook.galleons.altitudes import HIGH
from rulesbook.galleons.battle.allowances import is_downwind, limits
from rulesbook.galleons.battle.aspects import bearing, bears
from rulesbook.galleons.battle.bombing import RULES as DROPPED
from rulesbook.galleons.battle.charts import CENTRE, to_edge
from rulesbook.galleons.battle.courses import CLIMB, DIVE, LANDS, LEAVES, Helm, advance, courses
from rulesbook.galleons.battle.line_of_sight import hexes_between
from rulesbook.galleons.battle.manoeuvres import HALT, hazards, plotted
from rulesbook.galleons.battle.movement import Move
from rulesbook.galleons.battle.plotting import Plot, as_plotted, course
from rulesbook.galleons.battle.ships import ASHORE, FLIERS, SHIP, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.battle.targets import is_silent
from rulesbook.galleons.opponents.errands import Errand, priority, unruined
from rulesbook.galleons.opponents.judgement import is_within_a_move, pace, worth, would_carry, would_swarm
from rulesbook.galleons.weapons import LOB, figure

CAUTION = 0.45  # the weight of the enemy's fire against our own
NEVER = -1e9
Score = Callable[[Helm], float]
Battery = Callable[[int, int, float], float]


def _battery(view: Battle, ship: Ship, target: Ship | None) -> Battery:
    """Her fire at one target, by distance, rise and bearing. A gun that is reloading counts for less."""
    guns = [
        (gun, 1 if gun.ready <= view.turn else 0.4)
        for label, gun in ship.guns.items()
        if not gun.state and ship.hands(label)
    ]

    @cache
    def in_range(distance: int, rise: int) -> list[tuple[tuple[str, ...], float]]:
        aimed = [(gun, share) for gun, share in guns if not gun.angle or (gun.angle == "up") == (rise > 0)]
        return [(g.arcs, v) for g, share in aimed if (v := share * worth(ship, g.weapon, distance, rise, target))]

    @cache
    def fire(distance: int, rise: int, angle: float) -> float:
        restricted = view.options.restricted_arcs
        return sum([value for arcs, value in in_range(distance, rise) if bears(arcs, angle, restricted)])

    return fire


def _fighting(view: Battle, ship: Ship) -> Score:
    enemies, closed = view.enemies(ship.team), view.closed
    marks = [(e.hex, e.altitude, priority(view, e), _battery(view, ship, e)) for e in enemies]
    marks += [(place, 0, 1.0, _battery(view, ship, None)) for place in unruined(view, ship.side).values()]
    dangers = [(e, _battery(view, e, ship), pace(e) * 2 // 3) for e in enemies if e.guns and not is_silent(e)]
    quarry = [e.hex for e in enemies if e.passenger and view.mission == "incident"]
    quarry = quarry or list(unruined(view, ship.side).values())
    quarry = quarry or [e.hex for e in enemies if not (e.taken and e.is_immobile)] or [CENTRE]
    is_raider = view.mission in ("slash", "raid") and ship.flag == view.sides[0]  # she cannot spare the men
    has_racks = any(store in ship.stores for store in DROPPED)
    boarders = [e for e in enemies if e.arms and not view.basic and e.kind != ASHORE and would_carry(e, ship)]
    if is_raider and would_swarm(swarm := [e for e in enemies if e.high_martian and e.kind in (SHIP, FLIERS)], ship):
        boarders += [e for e in swarm if e not in boarders]
    lobbers = [e for e in enemies if any(gun.weapon == LOB for gun in e.mounted.values())]
    odds = min(2.5, max(1, len(enemies) / len(view.fleet(ship.side))))
    caution = CAUTION * odds * max(0.2, 1 - view.turn / 80)  # so that a stand-off does not last for ever

    @cache
    def around(place: Hex, altitude: int) -> tuple[float, list[tuple[float, Battery, int, int, float]]]:
        value = -0.2 * min([place.distance(goal) for goal in quarry])
        if view.ruin and place in view.chart.city and ship.flag == view.sides[0]:
            value += 0.5
        for enemy, fire, closing in dangers:
            # She fires from where she is, or from where her own move will take her.
            if (distance := place.distance(enemy.hex)) <= enemy.reach + closing:
                rise, angle = altitude - enemy.altitude, bearing(enemy.hex, enemy.facing, place)
                later = fire(max(min(distance, max(1, abs(rise))), distance - closing), rise, angle)
                value -= caution * (fire(distance, rise, angle) + later) / 2
        for enemy in lobbers:
            # A boulder costs her trim, which is fatal near the ground.
            if place.distance(enemy.hex) <= figure(LOB, "Long") + pace(enemy) // 2:
                value -= caution * (1 + 8 / 2 ** max(0, altitude - view.chart.heights[place]))
        for enemy in boarders:
            if altitude <= enemy.ceiling and is_within_a_move(enemy, place, altitude):
                value -= 20 if is_raider else 4
            elif is_raider and enemy.hex.distance(place) <= 2 * pace(enemy):  # she may move twice running
                value -= 2
        seen = []
        for there, height, weight, fire in marks:
            if (distance := place.distance(there)) <= ship.reach:
                if has_racks and not distance and 0 < altitude - height < 3:
                    value += 2
                if not closed or closed.isdisjoint(hexes_between(place, there)):
                    seen.append((weight, fire, distance, height - altitude, bearing(place, 0, there)))
        return value, seen

    def score(helm: Helm) -> float:
        value, seen = around(helm.hex, helm.altitude)
        turned = 60 * helm.facing
        shots = [weight * fire(distance, rise, (angle - turned) % 360) for weight, fire, distance, rise, angle in seen]
        best = max(shots, default=0)
        return value + best + 0.15 * sqrt(max(0, sum(shots) - best)) + _heading(helm, quarry[0])

    return score


def _heading(helm: Helm, goal: Hex) -> float:
    return -min(angle := bearing(helm.hex, helm.facing, goal), 360 - angle) / 900


def closing_on(goals: list[tuple[Hex, int]]) -> Score:
    def score(helm: Helm) -> float:
        gaps = [helm.hex.distance(place) + abs(helm.altitude - altitude) for place, altitude in goals]
        return 4 * _heading(helm, goals[gaps.index(min(gaps))][0]) - 2 * min(gaps)

    return score


def scorer(view: Battle, ship: Ship, task: Errand) -> Score:
    if task.edge:
        return lambda helm: -to_edge(helm.hex, task.edge) - 0.1 * to_edge(helm.hex.step(helm.facing, 2), task.edge)
    if task.land:
        return closing_on([(place, HIGH) for place in task.land])
    if task.board:
        return closing_on([(task.board.hex, task.board.altitude)])
    prey = [(e.hex, e.altitude) for e in view.enemies(ship.team) if e.kind in (SHIP, ASHORE)]
    return closing_on(prey) if ship.kind == FLIERS and prey else _fighting(view, ship)


def best_plot(view: Battle, choose: Callable[[Battle], Advice]) -> Advice:
    """As much of the whole move that `choose` would make as she may plot [Plotted Movement]."""
    ahead = as_plotted(view)
    ship, written = view.units[ahead.focus], view.plots.get(ahead.focus, ())
    assert ahead.helm
    ahead.helm = ahead.helm._replace(points=ahead.helm.points + ship.points // 2)
    move, reason = choose(ahead)
    assert isinstance(move, Move)
    steps = tuple(step for step in move.steps if step != HALT)
    while isinstance(course(view, ship, written + steps), Bar):
        steps = steps[:-1]
    return Advice(Plot(ship.name, (*steps, HALT)), reason)


def judge(view: Battle, ship: Ship, task: Errand, score: Score, prey: tuple[Hex, int] | None = None) -> Score:
    """`score`, with the dangers of the ground and of other ships. `prey` is where she means to meet a ship."""
    bounds, avoid = limits(view, ship), hazards(view, ship)
    heights = bounds.heights

    def judged(helm: Helm) -> float:
        if helm.end:
            if helm.end == LEAVES and task.edge:
                return 1e6
            is_wanted = helm.spot == prey or (helm.hex in task.land and helm.spot not in avoid)
            return 1e6 if helm.end == LANDS and is_wanted else NEVER
        value = score(helm)
        if ship.kind == FLIERS:
            return value
        if helm.spot in avoid:
            value += 8 if helm.spot == prey else -8
        # Height is time in which to recover trim, and a ship that cannot turn in place must not face a wall.
        if not task.land:
            value -= (5, 2, 1, 0.4, 0, 0)[max(0, helm.altitude - heights[helm.hex])]
        ahead = helm.hex.step(helm.facing)
        if bounds.drive != "steam" and (
            heights.get(ahead, 0 if task.edge else 9) >= helm.altitude or ahead in bounds.closed
        ):
            value -= 5
        if bounds.drive == "kite" and not task.edge:
            fair_wind = 0.5 if is_downwind(helm.facing, view.wind) else 0
            value += fair_wind if ahead.step(helm.facing) in heights else fair_wind - 3
        return value

    return judged


def best_move(view: Battle, ship: Ship, task: Errand, score: Score) -> Move:
    assert view.helm
    bounds, start, avoid = limits(view, ship), view.helm, hazards(view, ship)
    prey = (task.board.hex, task.board.altitude) if task.board and (ship.intent or ship.high_martian) else None
    if ship.intent and not prey:
        prey = next(((e.hex, e.altitude) for e in view.enemies(ship.team) if e.kind == SHIP), None)
    if ship.hex in task.land and view.is_landed(ship):
        return Move(ship.name, (HALT,))

    judged = judge(view, ship, task, score, prey)
    levels = range(start.altitude - 1 - bool(task.board), start.altitude + 2 + bool(task.board or task.land))
    found = list(courses(bounds, start, avoid, levels))
    if view.beside(ship) and not prey:
        # Pulling away from a ship risks a collision, and changing level first does not.
        for step in (CLIMB, DIVE):
            if isinstance(clear := advance(bounds, start, step), Helm) and not clear.end and clear.spot not in avoid:
                found = [(end, (step, *path)) for end, path in courses(bounds, clear, avoid | {start.spot}, levels)]
                break
    end, path = max(found, key=lambda way: judged(way[0]))
    is_overhead = any(e.hex == end.hex and e.altitude < end.altitude for e in view.enemies(ship.team))
    may_drop = (is_overhead or end.hex in view.chart.city) and any(store in ship.stores for store in DROPPED)
    steps = plotted(path, end)
    return Move(ship.name, steps if path and may_drop else (*steps, HALT))
