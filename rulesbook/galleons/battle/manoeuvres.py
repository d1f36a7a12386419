"""Carrying out one step of a move, and meeting whatever is there."""

from functools import lru_cache
from typing import Any

from rulesbook.core import Bar, Dice, Hex, Log
from rulesbook.core.hexes import DIRECTIONS
from rulesbook.galleons.altitudes import ALTITUDES
from rulesbook.galleons.battle.allowances import limits
from rulesbook.galleons.battle.aspects import come_alongside
from rulesbook.galleons.battle.bombing import release
from rulesbook.galleons.battle.charts import EDGES, to_edge
from rulesbook.galleons.battle.contact import TURNING, can_evade, is_end_on, quarry, risk_collision
from rulesbook.galleons.battle.courses import (
    AHEAD,
    CLIMB,
    CRASH_LANDS,
    CRASHES,
    DIVE,
    LANDS,
    LEAVES,
    PORT,
    STARBOARD,
    STOPPED,
    Helm,
    Limits,
    advance,
    steps_for,
)
from rulesbook.galleons.battle.crew import HELMSMAN
from rulesbook.galleons.battle.mines import set_off
from rulesbook.galleons.battle.outlook import outlook
from rulesbook.galleons.battle.ships import SHIP, Ship
from rulesbook.galleons.battle.snags import snags
from rulesbook.galleons.battle.state import CHARGE, Battle, Threat

HALT = "halt"
# A step that would end her flight has a name of its own, so that nobody takes it by mistake.
_ENDINGS = {
    (AHEAD, LEAVES): "leave",
    (AHEAD, LANDS): "alight",
    (AHEAD, CRASH_LANDS): "skid",
    (AHEAD, CRASHES): "crash",
    (DIVE, LANDS): "land",
    (DIVE, CRASH_LANDS): "crash-land",
}
_TURNS = (PORT, STARBOARD)
# In a hex with another ship, a turn is declared on the way in.
_SWERVES = {f"{AHEAD} {way}": way for way in _TURNS}
_PLAIN = {name: step for (step, _), name in _ENDINGS.items()} | dict.fromkeys(_SWERVES, AHEAD)
STEPS = {
    HALT: "end move",
    AHEAD: "ahead",
    PORT: "turn to port",
    STARBOARD: "turn to starboard",
    CLIMB: "climb",
    DIVE: "dive",
    **{name: f"ahead, turning to {way}" for name, way in _SWERVES.items()},
    "land": "land",
    "alight": "land on the high ground ahead",
    "leave": "leave the battle",
    "crash-land": "crash-land (she is lost)",
    "skid": "crash-land ahead (she is lost)",
    "crash": "fly into the cliff (she is destroyed)",
    **{direction: f"fly {direction}" for direction in DIRECTIONS},
}
_FATES = {LEAVES: "left", CRASH_LANDS: "crash-landed", CRASHES: "destroyed"}
_FACING = [f", facing {direction}" for direction in DIRECTIONS]
_TOLD = {LEAVES: "leaves the battle", CRASH_LANDS: "crash-lands; her crew is safe", CRASHES: "flies into the ground"}


def step_name(step: str, after: Helm) -> str:
    return _ENDINGS[step, after.end] if after.end else step


def is_moving(battle: Battle, ship: Ship) -> bool:
    """Whether she is at the helm and can take another step."""
    helm = battle.helm
    if helm is None or battle.focus != ship.name:
        return False
    return not (helm.end or ship.fate or ship.stunned or ship.struck)


def _in_the_way(battle: Battle, ship: Ship, place: Hex, altitude: int) -> list[Ship]:
    found = []
    for unit in battle.units.values():
        is_there = unit.altitude == altitude and unit is not ship and unit.hex == place
        if is_there and unit.kind == ship.kind == SHIP and unit.name != ship.tow:
            found.append(unit)
    return found


@lru_cache(maxsize=32)  # the check asks, and then the move itself
def _wanted(bounds: Limits, helm: Helm, name: str) -> Helm | Bar:
    """Where the step of this name leads. A swerve is two steps: ahead, and the turn."""
    step = _PLAIN.get(name, name)
    if step not in steps_for(bounds):
        return Bar("Facing", "She cannot {}.", STEPS[name])
    after = advance(bounds, helm, step)
    if isinstance(after, Bar) or (name == step and not after.end):
        return after
    if name in _SWERVES and not after.end:
        return advance(bounds, after, _SWERVES[name])
    if (meant := step_name(step, after)) == name:
        return after
    return Bar("Altitude", "From here that step is {!r} ({}), not {!r}.", meant, STEPS[meant], name)


def _ways(bounds: Limits, helm: Helm) -> dict[str, Helm]:
    """The single steps that she may take, by name, and where each leads."""
    ways = {}
    for step in steps_for(bounds):
        if type(after := advance(bounds, helm, step)) is Helm:
            ways[step_name(step, after)] = after
    return ways


@lru_cache(maxsize=8192)
def _step_names(bounds: Limits, helm: tuple[Any, ...]) -> tuple[str, ...]:
    return tuple(_ways(bounds, Helm(*helm)))


def offered_steps(battle: Battle, ship: Ship, helm: Helm) -> tuple[str, ...]:
    """A swerve is offered only into another ship's hex, since elsewhere she can go ahead and then turn."""
    bounds = limits(battle, ship)
    names = _step_names(bounds, outlook(bounds, helm))
    if AHEAD in names and _in_the_way(battle, ship, helm.hex.step(helm.facing), helm.altitude):
        return _with_swerves(bounds, helm, names)
    return names


def _with_swerves(bounds: Limits, helm: Helm, names: tuple[str, ...]) -> tuple[str, ...]:
    swerves = [name for name in _SWERVES if isinstance(_wanted(bounds, helm, name), Helm)]
    return (AHEAD, *swerves, *(name for name in names if name != AHEAD))


def _charge(battle: Battle, ship: Ship) -> None:
    """Make the ram or grapple that she declared, if an enemy is beside her and she is moving first."""
    if battle.is_first_player and quarry(battle, ship):
        battle.threats += (Threat(CHARGE, ship.name, ship.name),)


def arrive(battle: Battle, ship: Ship, modifier: int | None, dice: Dice, log: Log) -> None:
    """Meet the mines and ships at her new place. With no `modifier`, it depends on the hexside she came in by."""
    if ship.kind != SHIP:
        return
    place, altitude = ship.hex, ship.altitude
    for other in battle.units.values():
        if other.hex == place and other is not ship and other.name not in (ship.tow, *ship.lashed):
            come_alongside(ship, other)
    towed = snags(battle, battle.units[ship.tow]) if ship.tow else []
    for snag in snags(battle, ship) + towed:
        set_off(battle, snag, dice, log)
    if ship.fate or ship.altitude != altitude:
        return
    if ship.intent == "ram":
        _charge(battle, ship)
    for other in battle.beside(ship):
        if other.name not in (ship.tow, *ship.lashed):
            risk = int(is_end_on(ship.facing, other.facing)) if modifier is None else modifier
            battle.threats += (Threat("collision", ship.name, other.name, risk),)


def foresee(battle: Battle, ship: Ship, helm: Helm, steps: tuple[str, ...]) -> Helm | Bar:
    """Where `steps` lead if no die interferes, or why one is barred. She stops short at the first ship she meets."""
    bounds, meeting = limits(battle, ship), None
    for name in steps:
        if name == HALT:
            break
        after = _wanted(bounds, helm, name)
        if isinstance(after, Bar):
            return after
        if meeting is None and len(steps) > 1 and after.spot != helm.spot and _in_the_way(battle, ship, *after.spot):
            meeting = after
        helm = after
        if helm.end:
            break
    return meeting or helm


def _put(unit: Ship, helm: Helm) -> None:
    place = helm.hex
    if unit.berths and place != unit.hex:
        unit.berths = {}
    if helm.end != LEAVES:
        unit.hex = place
    unit.facing, unit.altitude = helm.facing, helm.altitude


def take_step(battle: Battle, ship: Ship, name: str, dice: Dice, log: Log) -> bool:
    """Says whether she could, since damage on the way may have ruled it out. She must be moving."""
    assert battle.helm
    after = _wanted(limits(battle, ship), battle.helm, name)
    if isinstance(after, Bar):
        return False
    _fly(battle, ship, name, after, dice, log)
    return True


def resume(battle: Battle, ship: Ship, name: str, dice: Dice, log: Log) -> None:
    """Take the step that she was held at, now that the ships beside her have had their chance to evade."""
    if battle.helm and is_moving(battle, ship):
        bounds = limits(battle, ship)
        after = advance(bounds, battle.helm, AHEAD) if name == AHEAD else _wanted(bounds, battle.helm, name)
        if isinstance(after, Helm):
            _fly(battle, ship, name, after, dice, log, is_clear=True)


def _gets_clear(battle: Battle, ship: Ship, name: str, modifier: int, dice: Dice, log: Log) -> bool:
    """Turning beside another ship, or pulling away from one that she began beside, is a risk of its own."""
    assert battle.helm
    others = _in_the_way(battle, ship, *battle.helm.spot)
    if not any(can_evade(battle, other) for other in others):
        return not any(risk_collision(battle, ship, other, modifier, dice, log) for other in others)
    for other in others:
        battle.threats += (Threat("collision", ship.name, other.name, modifier, name if other is others[-1] else ""),)
    return False


def _is_setting_off(ship: Ship, helm: Helm) -> bool:
    """Whether this is her first step, of the turn or of the half that follows her plot."""
    if flown := ship.flown:
        return (helm.spot, helm.facing, helm.hexes) == (flown.spot, flown.facing, flown.hexes)
    return ship.idle


def _is_alone(battle: Battle, ship: Ship, places: tuple[Hex, ...]) -> bool:
    if ship.kind != SHIP and not ship.drops:  # fliers meet no ship or mine
        return True
    for unit in battle.units.values():
        if unit is not ship and unit.hex in places:
            return False
    return not (ship.tow or ship.lashed)


def _swerve_modifier(facing: int, others: list[Ship]) -> int:
    return TURNING + any(is_end_on(facing, other.facing) for other in others)


def _fly(battle: Battle, ship: Ship, name: str, after: Helm, dice: Dice, log: Log, is_clear: bool = False) -> None:
    helm = battle.helm
    assert helm
    start, end = helm.hex, after.hex
    entering, modifier = start != end, None
    is_alone = _is_alone(battle, ship, (start, end) if entering else (start,))
    if not is_alone:
        battle.own_at(start, end)
    if name in _SWERVES:
        modifier = _swerve_modifier(helm.facing, _in_the_way(battle, ship, *after.spot))
    if ship.drops or not is_alone:
        is_risky = not (is_alone or is_clear) and (name in _TURNS or (entering and _is_setting_off(ship, helm)))
        if is_risky and not _gets_clear(battle, ship, name, 0 if entering else TURNING, dice, log):
            return
        if entering and ship.drops:
            release(battle, ship, True, dice, log)
        if not is_moving(battle, ship):
            return
        if not is_alone and after.may_turn and _in_the_way(battle, ship, *after.spot):
            after = after._replace(may_turn=False)
    battle.helm, ship.idle = after, False
    _put(ship, after)
    if ship.tow:
        _put(battle.units[ship.tow], after)
    if after.end in _FATES:
        rule = "Movement" if after.end == LEAVES else "Altitude"
        for unit in (ship, battle.units[ship.tow]) if ship.tow else (ship,):
            log.add(rule, "{} {}.", unit.name, _TOLD[after.end], kind=after.end)
            battle.remove(unit, _FATES[after.end])
    elif (entering or after.altitude != helm.altitude) and (battle.moorings or not is_alone):
        arrive(battle, ship, modifier if entering else 0, dice, log)


def run_on(battle: Battle, ship: Ship, dice: Dice, log: Log) -> bool:
    """With nobody at the helm she keeps her old speed [Ship's Crew]. Says whether something must be answered first."""
    while ship.kind == SHIP and not ship.is_manned(HELMSMAN) and is_moving(battle, ship) and battle.helm:
        after = advance(limits(battle, ship), battle.helm, AHEAD)
        if isinstance(after, Bar):
            break
        _fly(battle, ship, AHEAD, after, dice, log)
        if battle.threats or battle.losses:
            return True
    return False


def halt(battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
    """End her move."""
    if HELMSMAN not in ship.crew and run_on(battle, ship, dice, log):
        return
    helm, battle.helm, battle.focus = battle.helm, None, ""
    if helm is None or ship.fate:
        return
    ship.way, ship.spent = helm.hexes, ship.points - helm.points
    if not ship.idle:
        told = "lands at" if helm.end == LANDS else "is stopped at" if helm.end == STOPPED else "flies to"
        facing = _FACING[ship.facing] if ship.kind == SHIP else ""
        text, shows = "{} {} {}, {}{}.", {"ship": ship.name, "to": ship.hex}
        log.add("Movement", text, ship.name, told, ship.hex, ALTITUDES[ship.altitude], facing, kind="move", shows=shows)
    if ship.drops:
        battle.own_at(ship.hex)
        release(battle, ship, False, dice, log)
    if ship.intent and not ship.fate:
        _charge(battle, ship)


def way_of_escape(battle: Battle, ship: Ship, helm: Helm) -> tuple[str, Helm] | None:
    """With no officer left she runs for the nearest edge [Ship's Crew]. This is her next step, and where it leads."""
    bounds = limits(battle, ship)
    edge = bounds.way_out or min(EDGES, key=lambda edge: to_edge(helm.hex, edge))
    safe = {_PLAIN.get(name, name): after for name, after in _ways(bounds, helm).items() if after.end in ("", LEAVES)}

    def gap(facing: int) -> int:
        return to_edge(helm.hex.step(facing, 2), edge)

    turns = [step for step in (PORT, STARBOARD) if step in safe and gap(safe[step].facing) < gap(helm.facing)]
    is_walled = bounds.heights.get(helm.hex.step(helm.facing), 0) >= helm.altitude or battle.is_landed(ship)
    wishes = (*turns, AHEAD, CLIMB) if is_walled else (*turns, AHEAD)
    return next(((step, safe[step]) for step in wishes if step in safe), None)


def flee(battle: Battle, ship: Ship, dice: Dice, log: Log) -> bool:
    """Takes one step of her escape, or says that she cannot."""
    assert battle.helm
    if way := way_of_escape(battle, ship, battle.helm):
        _fly(battle, ship, *way, dice, log)
    return way is not None


def hazards(battle: Battle, ship: Ship) -> frozenset[tuple[Hex, int]]:
    """The hexes and levels that hold a ship, a mine or a drogue, which a plotted course keeps out of."""
    if ship.kind != SHIP:
        return frozenset()
    found = [mine.spot for mine in battle.moorings.values() if battle.teams[mine.side] != ship.team]
    for other in battle.units.values():
        if other.kind == SHIP and other.name not in (ship.name, ship.tow):
            found += [(other.hex, other.altitude + rise) for rise in (0, other.mines_up, -other.drogues_down)]
    return frozenset(found)


def plotted(path: tuple[str, ...], end: Helm) -> tuple[str, ...]:
    """The steps of a course from `courses`, as a `Move` names them."""
    return (*path[:-1], step_name(path[-1], end)) if path else ()
