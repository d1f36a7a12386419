"""Each scenario's victory conditions."""

from collections.abc import Callable, Iterable
from operator import attrgetter

from rulesbook.core import Log, Outcome
from rulesbook.galleons.altitudes import HIGH
from rulesbook.galleons.battle.crew import headcount
from rulesbook.galleons.battle.landing import RESCUERS, could_land
from rulesbook.galleons.battle.ships import ASHORE, FLIERS, SHIP, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.weapons import HALE, is_cannon

RUIN = 15
LULL = 30  # the harmless turns that end a battle with no turn limit
Verdict = tuple[str | None, str]  # the winning team, or None for a draw, and why
_FATES = {"left": "left the battle", "crash-landed": "crash-landed", "destroyed": "been destroyed"}
_HARM_A_CITY = frozenset(("bombs", "drogues", "liquid_fire"))
_has_passenger = attrgetter("passenger")
# The first side has a task, and fails if it is not done when time runs out.
_TASKS = {"slash": "with the city still standing", "raid": "without the hostages being brought out"}


def is_fighting(unit: Ship) -> bool:
    """A ship that is still in the battle for her first owners, or a prize that her captors can fly."""
    return unit.kind == SHIP and not unit.struck and not (unit.taken and unit.is_immobile)


def _ships(battle: Battle) -> list[Ship]:
    """On the map or gone from it."""
    return [unit for unit in (*battle.units.values(), *battle.gone) if unit.kind == SHIP]


def _fate(ship: Ship) -> str:
    """What put her out of the fight, in the words that follow "she has"."""
    if ship.side != ship.flag:
        return "been taken"
    return _FATES.get(ship.fate) or ("surrendered" if ship.struck else "come to the ground")


def _fates(ships: Iterable[Ship]) -> str:
    lost: dict[str, list[str]] = {}
    for ship in ships:
        lost.setdefault(_fate(ship), []).append(ship.name)
    told = [f"{len(who)} ships have {fate}" if len(who) > 1 else f"{who[0]} has {fate}" for fate, who in lost.items()]
    return " and ".join(told) or "no ship is left"


def _sailed_for(battle: Battle, side: str) -> list[Ship]:
    teams, team = battle.teams, battle.teams[side]
    return [it for it in (*battle.units.values(), *battle.gone) if it.kind == SHIP and teams.get(it.flag) == team]


def _fighting(battle: Battle, side: str) -> list[Ship]:
    team = battle.teams[side]
    return [unit for unit in battle.units.values() if unit.team == team and is_fighting(unit)]


def _last_left(battle: Battle, ships: list[Ship]) -> Verdict | None:
    teams = list(dict.fromkeys([ship.team for ship in ships] + [ship.boarders.team for ship in ships if ship.boarders]))
    teams = teams or list(dict.fromkeys(unit.team for unit in battle.units.values() if unit.taken))
    if len(teams) > 1 and ships:
        return None
    if len(teams) != 1:
        return None, _fates(_ships(battle))
    return teams[0], _fates(ship for ship in _ships(battle) if battle.teams.get(ship.flag) != teams[0])


def _last_fighting(battle: Battle, in_the_air: bool = False) -> Verdict | None:
    """A ship on the ground counts if she can rise again, unless she must be `in_the_air` [Scenario 1, Scenario 5]."""
    heights = battle.chart.heights
    ships: list[Ship] = []
    for unit in battle.units.values():
        is_down = unit.altitude <= heights[unit.hex] and (in_the_air or (unit.is_immobile and not unit.boiler))
        if not is_down and is_fighting(unit):
            if ships and unit.team != ships[0].team:  # as nearly always
                return None
            ships.append(unit)
    return _last_left(battle, ships)


def _last_flying(battle: Battle) -> Verdict | None:
    return _last_fighting(battle, in_the_air=True)


def can_pursue(hunter: Ship, quarry: Ship) -> bool:
    """Whether the Aphid still has a gun, and the speed to keep up [Scenario 2]."""
    return bool(hunter.mounted) and hunter.speed >= quarry.speed


def _john_bull(battle: Battle) -> Verdict | None:
    british, irish = battle.sides
    hunters, quarry = _fighting(battle, british), _sailed_for(battle, irish)[0]
    if quarry.fate == "left" and quarry.side == irish:
        if any(can_pursue(hunter, quarry) for hunter in hunters):
            return british, f"{quarry.name} ran from a ship that could still hunt her down"
        return irish, f"{quarry.name} has escaped"
    if quarry.fate or quarry.struck or quarry.side != irish:
        return british, _fates([quarry])
    return None if hunters else (irish, f"{_fates(_sailed_for(battle, british))}, so nothing can stop {quarry.name}")


def _incident(battle: Battle) -> Verdict | None:
    british, german = battle.sides
    carrier = next(filter(_has_passenger, _ships(battle)))
    if carrier.fate == "left":
        if carrier.side == german:
            return german, "the passenger has been carried off"
        return british, "the passenger has got away"
    if german not in [ship.flag for ship in _fighting(battle, german)]:
        return british, f"{_fates(_sailed_for(battle, german))}, so the passenger cannot be carried off"
    if carrier.fate == "crash-landed":
        return german, f"{carrier.name} has crash-landed, and left the passenger at the enemy's mercy"
    return (None, f"the passenger has gone down with {carrier.name}") if carrier.fate else None


def _can_bombard(ship: Ship) -> bool:
    if not _HARM_A_CITY.isdisjoint(ship.stores):
        return True
    return any(not gun.is_lost and (is_cannon(gun.weapon) or gun.weapon == HALE) for gun in ship.guns.values())


def _slash(battle: Battle) -> Verdict | None:
    british, martian = battle.sides
    if min(battle.ruin.values()) >= RUIN:
        return british, f"every city hex has taken {RUIN} damage points"
    if not (ships := _fighting(battle, british)):
        return martian, f"{_fates(_sailed_for(battle, british))} with the city still standing"
    return None if any(map(_can_bombard, ships)) else (martian, f"no {british} ship has a weapon to harm the city")


def _raid(battle: Battle) -> Verdict | None:
    british, martian = battle.sides
    for unit in battle.gone:
        if unit.passenger and unit.fate == "left" and unit.side == british:
            return british, "the hostages are brought out"
        if unit.passenger:
            return martian, f"{unit.name} is lost with the hostages aboard"
        if unit.name == RESCUERS and unit.fate == "wiped out":
            return martian, "the landing party has been wiped out"
    if not (ships := _fighting(battle, british)):
        return martian, f"{_fates(_sailed_for(battle, british))}, so the hostages cannot be brought out"
    # The ledge is at Medium, so only a ship that can climb to High ever leaves it.
    carriers = [ship for ship in ships if ship.passenger] or ships
    if not [ship for ship in carriers if not ship.blown and (ship.ceiling >= HIGH or _is_clear(battle, ship))]:
        return martian, f"no {british} ship can lift the hostages from the kraag"
    return (
        None
        if battle.raid or could_land(battle)
        else (martian, f"the {british} ships have too few men for a landing party")
    )


def _is_clear(battle: Battle, ship: Ship) -> bool:
    return ship.passenger and not battle.is_landed(ship)


def _pitched(battle: Battle) -> Verdict | None:
    british, martian = battle.sides
    units = *battle.units.values(), *battle.gone
    lost = [unit for unit in units if (unit.fate or unit.struck or unit.side != unit.flag) and unit.kind == SHIP]
    if not lost:
        return None
    if triumphs := [ship for ship in lost if ship.design.name == "Triumph" and ship.flag == british]:
        return martian, _fates(triumphs)
    flags, lowered = [unit.flag for unit in units if unit.kind == SHIP], [ship.flag for ship in lost]
    broken = [side for side in battle.sides if 2 * lowered.count(side) >= flags.count(side)]
    if len(broken) == 2:
        return None, "both fleets have lost half their ships"
    if not broken:
        return None
    return british if broken[0] == martian else martian, f"the {broken[0]} fleet has lost half its ships"


MISSIONS: dict[str, tuple[str, Callable[[Battle], Verdict | None]]] = {
    "thieves": ("Scenario 1", _last_flying),
    "john-bull": ("Scenario 2", _john_bull),
    "incident": ("Scenario 3", _incident),
    "slash": ("Scenario 4", _slash),
    "hearts": ("Scenario 5", _last_flying),
    "raid": ("Scenario 6", _raid),
    "pitched": ("Scenario 7", _pitched),
    "encounter": ("Ship Encounters", _last_fighting),
    "open": ("Additional Scenarios", _last_fighting),
}


def _toll(battle: Battle) -> int:
    """All the harm that cannot be undone: men, hull boxes, screws and guns lost, and the city's ruin."""
    toll = sum(min(points, RUIN) for points in battle.ruin.values())
    for unit in (*battle.units.values(), *battle.gone):
        is_detached = unit.kind == ASHORE or (unit.kind == FLIERS and unit.home)  # its men are on a ship's books
        toll += 0 if is_detached else headcount(unit.complement)
        toll -= 0 if unit.fate else unit.men + (headcount(unit.boarders.men) if unit.boarders else 0)
        toll += unit.hull_hits + unit.screws + sum(gun.is_lost for gun in unit.guns.values())
    return toll


def count_lull(battle: Battle) -> None:
    """At the end of a turn. Waiting for a landing party, which is sure to come back, is no lull."""
    if battle.options.turn_limit is None:
        toll, is_waiting = _toll(battle), battle.raid and not battle.raid.is_back
        battle.toll, battle.lull = toll, 0 if is_waiting or toll != battle.toll else battle.lull + 1


def _out_of_time(battle: Battle, rule: str) -> Outcome | None:
    limit, task = battle.options.turn_limit, _TASKS.get(battle.mission)
    if battle.lull >= LULL:
        reason = f"{LULL} turns have passed with no lasting harm done" + (f", and {task}" if task else "")
    elif limit is not None and battle.turn > limit:
        reason = f"{limit} turns have passed {task}" if task else f"the limit of {limit} turns has passed"
    else:
        return None
    return _won_by(battle, battle.sides[-1], reason, rule) if task else Outcome((), reason, rule, decided=False)


def _won_by(battle: Battle, team: str | None, reason: str, rule: str) -> Outcome:
    return Outcome(tuple(side for side in battle.sides if battle.teams[side] == team), reason, rule)


def decision(battle: Battle) -> Outcome | None:
    rule, judge = MISSIONS[battle.mission]
    verdict = judge(battle)
    return _won_by(battle, *verdict, rule) if verdict else _out_of_time(battle, rule)


def end_if_decided(battle: Battle, log: Log) -> None:
    if outcome := decision(battle):
        battle.end(outcome)
        log.add(outcome.rule, "The battle is over: {}.", outcome.reason, kind="heading")
