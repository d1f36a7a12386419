"""What every picture of a battle shows: the fleets, where they have been and are going, and their reach."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice, takewhile

from rulesbook.battlefleet.boards.battle.plot import FIRE, MISSILE, Sphere, Stroke, arrow
from rulesbook.battlefleet.sides import SIDES
from rulesbook.battlefleet.tactical.lasers import MAX_RANGE
from rulesbook.battlefleet.tactical.missiles import MISSILE_REACH, reach_centre
from rulesbook.battlefleet.tactical.ships import Missile, Ship
from rulesbook.battlefleet.tactical.space import Vector
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core.events import Event

_TRAIL_TURNS = 3
_MOST_LABELS = 20


def parade(battle: Battle) -> list[Ship]:
    """Before deployment nothing has a place, so the fleets face each other in ranks."""
    ships = []
    for side, sign in zip(SIDES, (-1, 1), strict=True):
        fleet = [ship for ship in battle.reserves.values() if ship.side == side]
        files = min(len(fleet), 3 if len(fleet) < 10 else 5)
        for place, ship in enumerate(fleet):
            rank, up = place // files, 2 * (files - 1) - 4 * (place % files)
            ships.append(ship._replace(position=Vector(sign * (3 + 4 * rank), up, up)))
    return ships


def trails(ships: Mapping[int, Ship], events: Sequence[Event]) -> dict[int, list[Vector]]:
    """Worked back from each ship's place, so that a shift of the Display carries its trail along."""
    found = {number: [ship.position] for number, ship in ships.items()}
    since = takewhile(lambda event: event.kind != "battle", reversed(events))  # a war's log has earlier battles too
    moves = (event.shows for event in since if event.kind == "movement" and event.shows)
    for shown in islice(moves, _TRAIL_TURNS):
        for number, velocity in shown["velocities"]:
            if number in found and any(velocity):
                found[number].append(found[number][-1] - velocity)
    return {number: trail for number, trail in found.items() if len(trail) > 1}


def courses(ships: Iterable[Ship], colours: Mapping[str, str]) -> list[Stroke]:
    """An arrow from each ship to where it will move."""
    moving = (ship for ship in ships if any(ship.velocity))
    return [arrow(ship.position, ship.moved().position, colours[ship.side], 0.75) for ship in moving]


def short_name(unit: Ship | Missile) -> str:
    return (isinstance(unit, Ship) and unit.name) or str(unit.number)


def labelled(units: Collection[Ship | Missile], side: str) -> set[int]:
    """In a crowd, whole classes are labelled only where there is room: wrecks and small craft first."""
    named = list(units)
    tests: Sequence[Callable[[Ship | Missile], bool]] = (
        lambda unit: isinstance(unit, Missile) or unit.holds_the_field,
        lambda unit: isinstance(unit, Ship),
        lambda unit: unit.side != side,
        lambda unit: unit.kind == "Base",
    )
    for keeps in tests:
        if len(named) > _MOST_LABELS:
            named = list(filter(keeps, named))
    return {unit.number for unit in named}


def laser_reach(unit: Ship | Missile) -> Iterator[Sphere]:
    if isinstance(unit, Ship) and unit.can_fire:
        yield Sphere(unit.position, MAX_RANGE, FIRE)


def missile_reach(unit: Ship | Missile) -> Iterator[Sphere]:
    """Of a missile that is yet to steer, or of one that a ship launched now."""
    if unit.missiles and unit.launch_capacity if isinstance(unit, Ship) else not unit.aimed:
        yield Sphere(reach_centre(unit), MISSILE_REACH, MISSILE)


def fight(units: Iterable[Ship | Missile]) -> list[Vector]:
    """The cubes to keep in view. Wrecks may drift out of the picture, so that the fight stays large."""
    ships = [unit for unit in units if isinstance(unit, Ship)]
    live = [ship for ship in ships if not ship.is_crippled] or ships
    return [cube for ship in live for cube in (ship.position, ship.moved().position)]
