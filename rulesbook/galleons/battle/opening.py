"""Making a battle from its set-up."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from rulesbook.core import Hex, Job
from rulesbook.core.errors import BadInput, unknown, whole_number
from rulesbook.core.figures import IN_FORCE, Figures
from rulesbook.galleons.altitudes import ALTITUDES, level
from rulesbook.galleons.battle.bombing import city_name
from rulesbook.galleons.battle.charts import CENTRE, COLUMNS, ROWS, chart
from rulesbook.galleons.battle.commissioning import battery, party, ship
from rulesbook.galleons.battle.crew import DECKHANDS, OFFICERS, minus, plus
from rulesbook.galleons.battle.deployment import GROUNDED, ZONES, await_wind, zone
from rulesbook.galleons.battle.initiative import Ordering
from rulesbook.galleons.battle.setup import BattleOptions, BattleSetup, Station, Vessel
from rulesbook.galleons.battle.ships import BATTERY, FLIERS, SHIP, Ship
from rulesbook.galleons.battle.state import Battle, Mooring
from rulesbook.galleons.battle.victory import MISSIONS
from rulesbook.galleons.weapons import MAXIM


def _commission(vessel: Vessel, side: str, team: str, altitude: int) -> Ship:
    if vessel.kind == BATTERY:
        unit = battery(str(vessel.design), side, armour=vessel.armour, quality=vessel.quality)
    elif vessel.kind == FLIERS:
        unit = party({OFFICERS: 1, DECKHANDS: 9}, side, arms=vessel.arms, quality=vessel.quality)
    else:
        unit = ship(vessel.design, side, altitude=altitude, arms=vessel.arms, quality=vessel.quality)
    unit.name, unit.team = vessel.name or unit.name, team or side
    unit.high_martian, unit.marksmen, unit.merchant = vessel.high_martian, vessel.marksmen, vessel.merchant
    return unit


def named(units: Iterable[Ship]) -> dict[str, Ship]:
    """Units by name. Those that share one are numbered."""
    units = list(units)
    counts, found = Counter(unit.name for unit in units), dict[str, Ship]()
    for unit in units:
        if counts[unit.name] > 1:
            free = (f"{unit.name} {number}" for number in range(1, 2 * len(units) + 1))
            unit.name = next(name for name in free if name not in found and name not in counts)
        found[unit.name] = unit
    return found


def _keep_one_maxim(units: list[Ship]) -> None:
    """Only the first ship that lists one has it. The others' gunners join the deckhands [Maxim Guns]."""
    maxims = [(unit, label) for unit in units for label, gun in unit.guns.items() if gun.weapon == MAXIM]
    for unit, label in maxims[1:]:
        unit.guns = {other: gun for other, gun in unit.guns.items() if other != label}
        unit.crew, unit.complement = (
            plus(minus(men, {label: men[label]}), {DECKHANDS: men[label]}) if label in men else men
            for men in (unit.crew, unit.complement)
        )


def _begin_at(battle: Battle, step: str) -> None:
    for unit in battle.units.values():
        if unit.hex not in battle.chart.heights:
            raise BadInput(f"{unit.name} is at {unit.hex}, which is off the map.")
        unit.altitude = max(unit.altitude, battle.chart.heights[unit.hex])
    battle.job, battle.order, battle.first = Job(step), battle.sides, battle.sides[0]
    if step == Ordering.name:  # the sheets are as given, so fires do not grow first
        battle.waiting = battle.sides


def _station(battle: Battle, unit: Ship, station: Station) -> None:
    column = whole_number(f"The column of {unit.name}", station.column, 0, COLUMNS - 1)
    unit.hex = Hex.at(column, whole_number(f"The row of {unit.name}", station.row, 0, ROWS - 1))
    facing, ground = whole_number(f"The facing of {unit.name}", station.facing, 0, 5), battle.chart.heights[unit.hex]
    unit.facing = facing if unit.kind == SHIP else 0
    unit.altitude = ground if unit.kind == BATTERY else max(ground, level(station.altitude))
    if unit.kind != BATTERY and unit.altitude > unit.top:
        raise BadInput(f"{unit.name} cannot start at {ALTITUDES[unit.altitude]}: her ceiling is {ALTITUDES[unit.top]}.")
    battle.stationed += (unit.name,)


def _lacking(battle: Battle) -> str:
    """What a battle of one's own lacks for the mission that it borrows, if anything."""
    mission, ships = battle.mission, [unit for unit in battle.units.values() if unit.kind == SHIP]
    is_duel = len(battle.sides) == 2 and all(side == team for side, team in battle.teams.items())
    if mission in ("john-bull", "incident", "slash", "raid", "pitched") and not is_duel:
        return "two sides, with no teams"
    if mission == "john-bull" and not any(ship.flag == battle.sides[1] for ship in ships):
        return "a ship on the second side"
    if mission == "incident" and not any(ship.passenger for ship in ships):
        return "a merchant on the first side, to carry the passenger"
    if mission == "pitched" and {ship.flag for ship in ships} != set(battle.sides):
        return "a ship on each side"
    if mission == "slash" and not battle.chart.city:
        return "the map 'city'"
    return "the map 'kraag'" if mission == "raid" and not battle.chart.fortress else ""


def _drawn_up(setup: BattleSetup, options: BattleOptions) -> Battle:
    if setup.mission not in MISSIONS:
        raise unknown("mission", setup.mission, MISSIONS)
    units = [_commission(it, fleet.side, fleet.team, fleet.altitude) for fleet in setup.fleets for it in fleet.vessels]
    units += [unit.copy() for unit in setup.ships]
    _keep_one_maxim(units)
    teams, zones = {unit.side: unit.team for unit in units}, {fleet.side: fleet.zone for fleet in setup.fleets}
    battle = Battle(
        setup.title, setup.map, setup.mission, setup.basic, options, setup.sides, teams, zones, named(units)
    )
    battle.wind = setup.wind
    for fleet in setup.fleets:
        if fleet.zone not in ZONES:
            raise unknown("set-up zone", fleet.zone, ZONES)
        if fleet.zone in GROUNDED and not zone(battle, fleet.side):
            raise BadInput(f"{fleet.side} sets up in the {fleet.zone}, and the map {setup.map!r} has none.")
        for _ in range(fleet.mines):
            battle.moor(f"Mine {len(battle.moorings) + 1}", Mooring(fleet.side, CENTRE, 0))
    for unit, vessel in zip(units, (vessel for fleet in setup.fleets for vessel in fleet.vessels), strict=False):
        if vessel.station:
            _station(battle, unit, vessel.station)
    if setup.mission == "slash":
        battle.ruin = {city_name(place): 0 for place in chart(setup.map).city}
    if setup.mission == "incident" and not any(unit.passenger for unit in units):
        for unit in [it for it in units if it.merchant and it.kind == SHIP and it.flag == battle.sides[0]][:1]:
            unit.passenger = True
    if need := _lacking(battle):
        raise BadInput(f"The mission {setup.mission!r} needs {need}.")
    if setup.fleets:
        await_wind(battle)
    else:
        _begin_at(battle, setup.begin)
    return battle


@lru_cache(maxsize=32)  # a study begins one scenario hundreds of times
def _fleets_drawn_up(setup: BattleSetup, options: BattleOptions, figures: Figures) -> Battle:
    return _drawn_up(setup, options)


def new_battle(setup: BattleSetup, options: BattleOptions) -> Battle:
    if not setup.fleets:
        return _drawn_up(setup, options)
    battle = _fleets_drawn_up(setup, options, IN_FORCE.get()).apart()
    battle.own_all()
    return battle
