"""Each scenario's victory conditions."""

from collections.abc import Callable

from rulesbook.core import Log, Outcome
from rulesbook.galleons.battle.landing import RESCUERS
from rulesbook.galleons.battle.ships import SHIP, Ship
from rulesbook.galleons.battle.state import Battle

RUIN = 15
Verdict = tuple[str | None, str]  # the winning team, or None for a draw, and why


def is_fighting(unit: Ship) -> bool:
    """A ship that is still in the battle for her first owners, or a prize that her captors can fly."""
    return unit.kind == SHIP and not unit.struck and not (unit.taken and unit.is_immobile)


def _fighting(battle: Battle, side: str) -> list[Ship]:
    team = battle.teams[side]
    return [unit for unit in battle.units.values() if unit.team == team and is_fighting(unit)]


def _last_flying(battle: Battle) -> Verdict | None:
    ships = [unit for unit in battle.units.values() if is_fighting(unit)]
    teams = list(dict.fromkeys([ship.team for ship in ships] + [ship.boarders.team for ship in ships if ship.boarders]))
    teams = teams or list(dict.fromkeys(unit.team for unit in battle.units.values() if unit.taken))
    if len(teams) > 1 and ships:
        return None
    return (teams[0], "no enemy is left in the air") if len(teams) == 1 else (None, "nobody is left in the air")


def can_pursue(hunter: Ship, quarry: Ship) -> bool:
    """Whether the Aphid still has a gun, and the speed to keep up [Scenario 2]."""
    return bool(hunter.mounted) and hunter.speed >= quarry.speed


def _john_bull(battle: Battle) -> Verdict | None:
    british, irish = battle.sides
    hunters, quarry = (
        _fighting(battle, british),
        next(u for u in (*battle.units.values(), *battle.gone) if u.flag == irish and u.kind == SHIP),
    )
    if quarry.fate == "left" and quarry.side == irish:
        if any(can_pursue(hunter, quarry) for hunter in hunters):
            return british, f"{quarry.name} ran from a ship that could still hunt her down"
        return irish, f"{quarry.name} has escaped"
    if quarry.fate or quarry.struck or quarry.side != irish:
        return british, f"{quarry.name} is taken or destroyed"
    return None if hunters else (irish, f"nothing is left to stop {quarry.name}")


def _incident(battle: Battle) -> Verdict | None:
    british, german = battle.sides
    carrier = next(unit for unit in (*battle.units.values(), *battle.gone) if unit.passenger)
    if carrier.fate == "left":
        if carrier.flag == german == carrier.side:
            return german, "Herr Roemer has been carried off"
        return british, "Herr Roemer is out of the Germans' reach"
    if carrier.fate:
        return british, "Herr Roemer will never stand trial"
    has_ship = any(unit.flag == german for unit in _fighting(battle, german))
    return None if has_ship else (british, "the Germans have no ship left")


def _slash(battle: Battle) -> Verdict | None:
    british, martian = battle.sides
    if min(battle.ruin.values()) >= RUIN:
        return british, f"every city hex has taken {RUIN} damage points"
    if not any(ship.mounted or "bombs" in ship.stores for ship in _fighting(battle, british)):
        return martian, "the British have nothing left to bombard with"
    return None


def _raid(battle: Battle) -> Verdict | None:
    british, martian = battle.sides
    for unit in battle.gone:
        if unit.passenger and unit.fate == "left" and unit.side == british:
            return british, "the hostages are brought out"
        if unit.passenger or (unit.name == RESCUERS and unit.fate == "wiped out"):
            return martian, "the rescuers are lost"
    return None if _fighting(battle, british) else (martian, "the British have no ship left")


def _pitched(battle: Battle) -> Verdict | None:
    british, martian = battle.sides
    ships = [unit for unit in (*battle.units.values(), *battle.gone) if unit.kind == SHIP]
    lost = [ship for ship in ships if ship.fate or ship.struck or ship.side != ship.flag]
    if not lost:
        return None
    if any(ship.design.name == "Triumph" for ship in lost):
        return martian, "the Triumph is lost"
    broken = [s for s in battle.sides if 2 * sum(u.flag == s for u in lost) >= sum(u.flag == s for u in ships)]
    if len(broken) == 2:
        return None, "both fleets have lost half their ships"
    return (british if broken[0] == martian else martian, "the enemy has lost half his ships") if broken else None


MISSIONS: dict[str, tuple[str, Callable[[Battle], Verdict | None]]] = {
    "thieves": ("Scenario 1", _last_flying),
    "john-bull": ("Scenario 2", _john_bull),
    "incident": ("Scenario 3", _incident),
    "slash": ("Scenario 4", _slash),
    "hearts": ("Scenario 5", _last_flying),
    "raid": ("Scenario 6", _raid),
    "pitched": ("Scenario 7", _pitched),
    "encounter": ("Ship Encounters", _last_flying),
    "open": ("Additional Scenarios", _last_flying),
}


def end_if_decided(battle: Battle, log: Log) -> None:
    rule, judge = MISSIONS[battle.mission]
    if verdict := judge(battle):
        team, reason = verdict
        battle.end(Outcome(tuple(side for side in battle.sides if battle.teams[side] == team), reason, rule))
    elif battle.options.turn_limit is not None and battle.turn > battle.options.turn_limit:
        battle.end(Outcome((), f"the limit of {battle.options.turn_limit} turns has passed", rule, decided=False))
    if battle.outcome:
        log.add(rule, "The battle is over: {}.", battle.outcome.reason, kind="heading")
