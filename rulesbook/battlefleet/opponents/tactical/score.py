"""How a computer player reads the battle: who is the stronger, and what the score would be."""

from collections.abc import Sequence
from functools import lru_cache, partial

from rulesbook.battlefleet.sides import SIDES, enemy_of
from rulesbook.battlefleet.tactical.recovery import Fate, recover
from rulesbook.battlefleet.tactical.ships import Boxes, Ship
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.battlefleet.tactical.victory import DRAW, awards_for, total_points, victory_level
from rulesbook.core.chance import chances
from rulesbook.core.figures import IN_FORCE, Figures, using

BEATEN_BELOW = 0.35  # of the enemy's firepower

_Line = tuple[str, str, Boxes, Boxes, str | None]  # all that a ship's points depend on, with how it departed


def firepower(view: Battle) -> dict[str, float]:
    """For each side, a rough weight of the weapons that it can still bring to bear."""
    totals = dict.fromkeys(SIDES, 0.0)
    for missile in view.missiles.values():
        totals[missile.side] += 0.5
    for ship in (*view.ships.values(), *view.reserves.values()):
        _, kind, side, _, (laser, burn, _, _), _, _, missiles, fighters, _ = ship
        if laser:
            weight = 0.5 if kind == "Fighter" else 1.0
            totals[side] += (1.5 + laser / 2) * (weight if burn or kind == "Base" else 0.3 * weight)
        if (missiles or fighters) and ship.launch_capacity:
            totals[side] += 0.5 * missiles + fighters
    return totals


def is_beaten(view: Battle, side: str) -> bool:
    ships, weights = (*view.ships.values(), *view.reserves.values()), firepower(view)
    is_armed = any(ship.side == side and ship.can_fire and not ship.is_crippled for ship in ships)
    return not is_armed or weights[side] < BEATEN_BELOW * weights[enemy_of(side)]


def _fate(line: _Line, recovery: str | None = None) -> Fate:
    return Fate(Ship(0, *line[:4]), line[4], recovery)


def _earned(schedule: str, holder: str | None, side: str, ends: Sequence[Fate]) -> int:
    return total_points(awards_for(schedule, holder, side, ends))


@lru_cache(maxsize=4096)
def _for_a_ship(schedule: str, figures: Figures, holder: str, line: _Line) -> float:
    """What a ship gives its enemy on average. Those of the side that loses the world have to leave."""
    ship, departure, _ = fate = _fate(line)
    gone = fate if departure or ship.side == holder else fate._replace(departure="withdrawn")
    with using(Figures(figures.cells)):  # an estimate is not a result, so strict play allows it
        if ship.is_crippled and departure != "destroyed":
            rolls = chances(lambda dice: recover(ship.side == holder, dice).value).items()
            ends = [((gone if "Friendly" in roll else fate)._replace(recovery=roll), float(p)) for roll, p in rolls]
        else:
            ends = [(gone, 1.0)]
        earned = partial(_earned, schedule, None, enemy_of(ship.side))
        return sum([chance * earned([end]) for end, chance in ends]) - earned([])


@lru_cache(maxsize=4096)
def _for_the_rest(schedule: str, figures: Figures, holder: str | None, lines: tuple[_Line, ...]) -> dict[str, int]:
    """Each side's points for the world, and for these Bases and ships that never deployed."""
    with using(Figures(figures.cells)):
        return {side: _earned(schedule, holder, side, [_fate(line) for line in lines]) for side in SIDES}


def expected_points(view: Battle, holder: str) -> dict[str, float]:
    """Each side's Victory Points on average, if the battle ended now with `holder` holding the world."""
    schedule, figures = view.schedule, IN_FORCE.get()
    points, rest = dict.fromkeys(SIDES, 0.0), []
    if schedule is None:
        return points
    here: list[tuple[Ship, str | None]] = [(ship, None) for ship in (*view.ships.values(), *view.reserves.values())]
    for ship, how in (*here, *view.departures):
        if ship.kind == "Base" or how == "withdrawn before deployment":
            rest.append((*ship[1:5], how))
        elif ship.kind != "Fighter":
            points[enemy_of(ship.side)] += _for_a_ship(schedule, figures, holder, (*ship[1:5], how))
    return {side: points[side] + more for side, more in _for_the_rest(schedule, figures, holder, tuple(rest)).items()}


def price(schedule: str | None, ship: Ship, is_destroyed: bool) -> float:
    """The Victory Points that the state of `ship` gives its enemy, apart from any for driving it off."""
    if schedule is None or ship.kind == "Fighter":
        return 0.0
    line = (*ship[1:5], "destroyed" if is_destroyed else None)
    if ship.kind == "Base":
        points = _for_the_rest(schedule, IN_FORCE.get(), None, (line,))
        return points[enemy_of(ship.side)] - points[ship.side]
    return _for_a_ship(schedule, IN_FORCE.get(), ship.side, line)


def pays_to_send_off(view: Battle, ship: Ship) -> bool:
    """Whether withdrawing `ship` before deployment would earn its own side more than the enemy."""
    if view.schedule is None:
        return False
    figures, enemy = IN_FORCE.get(), enemy_of(ship.side)
    kept = _for_the_rest(view.schedule, figures, None, ())
    sent = _for_the_rest(view.schedule, figures, None, ((*ship[1:5], "withdrawn before deployment"),))
    return sent[ship.side] - kept[ship.side] > sent[enemy] - kept[enemy]


def wins_by_leaving(view: Battle, side: str) -> bool:
    """Whether `side` would win if all its ships got away now."""
    if view.schedule is None or (view.conquest_wins and side == view.defender):
        return False
    if side == view.defender and any(ship.kind == "Base" and ship.can_fire for ship in view.ships.values()):
        return False  # the battle would go on
    points = expected_points(view, enemy_of(side))
    ours, theirs = round(points[side]), round(points[enemy_of(side)])
    if ours <= theirs:
        return False
    with using(Figures(IN_FORCE.get().cells)):
        return victory_level(ours, theirs) != DRAW
