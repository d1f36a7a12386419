"""How many movement points a ship has, and what else limits her move."""

from functools import lru_cache

from rulesbook.core import Bar, Dice, Hex, Total, noted, term
from rulesbook.core.errors import IllegalAction, whole_number
from rulesbook.core.figures import IN_FORCE, Figures
from rulesbook.galleons.altitudes import GROUND, VERY_HIGH
from rulesbook.galleons.battle.charts import Heights, chart_under, closed_to_all
from rulesbook.galleons.battle.courses import CLIMB, NO_HELM, Helm, Limits, advance, shared_limits
from rulesbook.galleons.battle.crew import HELMSMAN, MANOEUVRE, TRIMSMAN
from rulesbook.galleons.battle.ships import FLIERS, Ship
from rulesbook.galleons.battle.state import Battle

MINE_SPEED = 3
_total = lru_cache(maxsize=256)(Total.of)
_NO_TRIM = Bar("Ship's Crew", "With nobody at the trim station she cannot change altitude.")
_SHAKEN = Bar("Bridge", "After a bridge hit she holds her course and altitude for a turn.")
_RUDDER = Bar("Rudder Jammed", "Her rudder is jammed.")
_LIFTERS = Bar("Lifters Jammed", "Her lifters are jammed.")
_MINES = Bar("Tether Mines", f"With mines raised she moves {MINE_SPEED} hexes at most.")
_LASHED = Bar("Ramming and Grappling", "She cannot move while she, or a ship that she tows, is grappled.")
_UNTRIMMED_TOW = Bar("Towing", "The ship in tow needs an officer or petty officer at her trim station.")


def half(number: int) -> int:
    """Half, rounded up, as the game nearly always rounds."""
    return -(-number // 2)


def hexes_after_climbing(allowance: int, levels: int) -> int:
    """The hexes that a steamer or galley can still move [Altitude]."""
    bounds = Limits(Heights(), "galley", whole_number("The allowance", allowance, 0, 999) == 1, VERY_HIGH)
    helm = Helm(Hex(0, 0), 0, GROUND, allowance)
    for _ in range(whole_number("The levels", levels, 0, VERY_HIGH)):
        if isinstance(after := advance(bounds, helm, CLIMB), Bar):
            raise IllegalAction(*after)
        helm = after
    return helm.points


def is_downwind(facing: int, wind: int) -> bool:
    return (facing - wind) % 6 in (2, 3, 4)


def kite_allowance(die: int, downwind: bool, masts: int = 0, towing: bool = False) -> int:
    """A kite's points for a roll, less her mast hits [Kites, Screw/Mast, Towing]."""
    die = whole_number("The die", die, 1, 6) - masts
    die = half(die) if towing and die > 0 else die
    return max(0, 1 + die if downwind else half(die))


def tow_drag(hull_size: int, towed_size: int) -> int:
    """The speed that a tow's weight takes away [Towing]."""
    return noted("Speed lost to the weight", (term(towed_size, "(towed hull)") / term(hull_size, "(own hull)")).down())


def towing_speed(speed: int, hull_size: int, towed_size: int) -> int:
    return max(0, half(speed) - tow_drag(hull_size, towed_size))


def evasion_cost(allowance: int) -> int:
    """The points spent in dodging a ram, grapple, torpedo or collision [Ramming and Grappling]."""
    return half(allowance)


def _deductions(battle: Battle, ship: Ship) -> list[tuple[str, int]]:
    towed = battle.units.get(ship.tow) if ship.tow else None
    if ship.design.propulsion != "kite":
        terms = [("speed", ship.speed)]
        if towed:
            terms.append(("towing", towing_speed(ship.speed, ship.size, towed.size) - ship.speed))
    else:
        downwind, rows_lost = is_downwind(ship.facing, battle.wind), ship.rows_lost
        points = kite_allowance(ship.gust, downwind, ship.screws, bool(towed))
        points = points if MANOEUVRE in ship.crew else 0
        terms = [(f"die {ship.gust}, {'running' if downwind else 'beating'}:", points), ("topmen lost", -rows_lost)]
        if ship.jury_rig and MANOEUVRE in ship.crew:
            terms.append(("jury rig", max(0, 1 - points + rows_lost)))
        if towed:
            terms.append(("towing", -tow_drag(ship.size, towed.size)))
    return [*terms, ("drogue", -1)] if ship.drogues_down else terms


def allowance(battle: Battle, ship: Ship, dice: Dice) -> Total:
    """Her points for her next move, before evasion. A kite rolls her die once and keeps it."""
    if ship.design.propulsion == "kite" and not ship.gust:
        ship.gust = dice.roll(f"the wind for {ship.name}")
    return _total(*_deductions(battle, ship))


def points_in_hand(battle: Battle, ship: Ship) -> int:
    """What is left of her next move, which may be in this very phase. A kite must have rolled her die."""
    if ship.name in battle.unmoved:
        return max(0, ship.points - ship.spent) if ship.flown else ship.points
    points = max(0, sum(points for _, points in _deductions(battle, ship)) - ship.owed)
    return points if ship.reserve is None else max(0, min(ship.reserve, points - ship.reserve))


@lru_cache(maxsize=1024)
def _free(map: str, mission: str, drive: str, is_crawling: bool, ceiling: int, wind: int, figures: Figures) -> Limits:
    chart = chart_under(map, figures)
    return shared_limits(chart.heights, drive, is_crawling, ceiling, wind, closed=closed_to_all(chart, mission))


def limits(battle: Battle, ship: Ship) -> Limits:
    """All that restricts her move, for `advance`."""
    if ship.kind == FLIERS:
        return _free(battle.map, battle.mission, "wings", False, ship.top, 0, IN_FORCE.get())
    drive, crew = ship.design.drive, ship.crew
    wind = battle.wind if drive == "kite" else 0  # so that what is remembered of other ships holds in any wind
    free = _free(battle.map, battle.mission, drive, ship.points == 1, ship.ceiling, wind, IN_FORCE.get())
    is_held = ship.rudder or ship.lifters or ship.shaken or ship.mines_up or ship.lashed or ship.tow or ship.merchant
    return _hindered(battle, ship, free) if is_held or HELMSMAN not in crew or TRIMSMAN not in crew else free


def _hindered(battle: Battle, ship: Ship, free: Limits) -> Limits:
    """What damage, empty posts, mines, grapples, a tow and the scenario add to the limits of a sound ship."""
    steering = _RUDDER if ship.rudder else _SHAKEN if ship.shaken else None
    trimming = _LIFTERS if ship.lifters else _SHAKEN if ship.shaken else None if ship.is_manned(TRIMSMAN) else _NO_TRIM
    ceiling, least, most, too_far = free.ceiling, 0, 99, None
    towed = battle.units.get(ship.tow) if ship.tow else None
    if ship.mines_up or (towed and towed.mines_up):
        most, too_far = MINE_SPEED, _MINES
    if not ship.is_manned(HELMSMAN):
        steering, least = NO_HELM, min(ship.way, ship.points)
        most, too_far = (ship.way, NO_HELM) if ship.way < most else (most, too_far)
    if ship.lashed or (towed and towed.lashed):
        steering = trimming = too_far = _LASHED
        most = 0
    if towed:
        ceiling = min(ceiling, towed.ceiling)
        trimming = trimming or (_LIFTERS if towed.lifters else None)
        if not towed.is_manned(TRIMSMAN):
            most, too_far, trimming = 0, _UNTRIMMED_TOW, _UNTRIMMED_TOW
    way_out = battle.far_edge(ship.flag) if ship.merchant and battle.mission == "incident" else ""
    sound, least = (free.heights, free.drive, free.is_crawling), least and min(least, most)
    return shared_limits(*sound, ceiling, free.wind, steering, trimming, most, too_far, free.closed, way_out, least)
