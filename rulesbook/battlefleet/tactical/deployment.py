"""Setting up on the Display, and entering it from an edge [25]."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial

from rulesbook.battlefleet.tactical.base_sites import BaseSites, has_room
from rulesbook.battlefleet.tactical.detachments import Detachment
from rulesbook.battlefleet.tactical.ending import end_if_decided
from rulesbook.battlefleet.tactical.setup import BASE_SPACING
from rulesbook.battlefleet.tactical.ships import Ship, label
from rulesbook.battlefleet.tactical.space import ZERO, Vector, is_on_display, too_long, true_distance, vector, within
from rulesbook.battlefleet.tactical.state import Battle, Entry
from rulesbook.battlefleet.tactical.stillness import while_in_reserve
from rulesbook.battlefleet.tactical.turn_order import BothSides
from rulesbook.core import Action, Actions, Bar, Dice, Log, Menu, Order, Where, Who, load_table

ARRIVAL = load_table("battlefleet", "arrival")
MAX_ENTRY_SPEED = 4
FACES = ("-x", "+x", "-y", "+y", "-z", "+z")

# Where the default deployment gathers each fleet after a revolt: just out of range, and on no common plane.
_DEFENDER_RALLY = Vector(-2, 0, 0)
_ATTACKER_RALLY = Vector(-11, 6, 5)
_DEFAULT_ENTRY_SPEED = 3


def arrival_turn(dice: Dice) -> int | None:
    """The turn on which the defender's entering force arrives; None if it gets there first [25.24]."""
    later = ARRIVAL.cell(dice.roll("the defender's arrival", 2)).value
    return None if later == "first" else 1 + int(later)


@lru_cache(maxsize=64)
def _along(face: str, length: int) -> Vector:
    """A vector from the centre towards `face`."""
    reach = length if face.startswith("+") else -length
    return Vector(*(reach if face.endswith(axis) else 0 for axis in "xyz"))


def _middle_of(battle: Battle, face: str) -> Vector:
    """The centre of one side of the Display, which a shift has moved along with the world [20.53]."""
    return battle.centre + _along(face, battle.display)


def _is_on_face(battle: Battle, cube: Vector, face: str) -> bool:
    axis = "xyz".index(face[1])
    return cube[axis] == battle.centre[axis] + _along(face, battle.display)[axis]


def _bases(battle: Battle) -> tuple[Vector, ...]:
    return _cubes(battle.ships.values())


@lru_cache(maxsize=8)
def _base_sites(display: int, bases: tuple[Vector, ...]) -> BaseSites:
    """Bases go down one at a time, so the sites before the last are usually known."""
    return _base_sites(display, bases[:-1]).clear_of(bases[-1]) if bases else BaseSites(display)


@while_in_reserve
def _due_on(battle: Battle, whose: tuple[str, int]) -> tuple[Ship, ...]:
    """A side's reserves that enter on one turn. Those of turn 0 are at the world already."""
    (side, turn), arrivals = whose, battle.arrivals
    return tuple([s for s in battle.reserves.values() if s.side == side and arrivals.get(s.number, 0) == turn])


def due(battle: Battle, side: str) -> Sequence[Ship]:
    """The ships that `side` has to place in this phase."""
    return _due_on(battle, (side, battle.turn if battle.job.step == "entry" else 0))


def _next_up(battle: Battle) -> Sequence[Ship]:
    """After a revolt the Bases go down first [25.11]."""
    ships = due(battle, battle.side)
    bases = [ship for ship in ships if ship.kind == "Base"] if battle.deployment == "revolt" else ()
    return bases or ships


def _entry(battle: Battle) -> Entry | None:
    for side, entry in battle.entries:
        if side == battle.side:
            return entry
    return None


def _open_faces(battle: Battle) -> tuple[str, ...]:
    """Defenders who arrive together with the attacker come in on the opposite side [25.26]."""
    attack = dict(battle.entries).get(battle.attacker)
    if battle.side == battle.defender and attack:
        return (FACES[FACES.index(attack.face) ^ 1],)
    return FACES


def default_entry(battle: Battle) -> Entry:
    faces = _open_faces(battle)
    face = faces[-1] if len(faces) == 1 else "-x" if battle.side == battle.attacker else "+x"
    return Entry(face, _along(face, -_DEFAULT_ENTRY_SPEED))


def _berths(battle: Battle, entry: Entry | None) -> Iterator[Vector]:
    """Free cubes, close enough together to make one formation."""
    if entry:
        centre = _middle_of(battle, entry.face)
    else:
        centre = _DEFENDER_RALLY if battle.side == battle.defender else _ATTACKER_RALLY
    taken = {ship.position for ship in battle.ships.values()}
    for offset in _spaced(entry.face[1] if entry else None):
        cube = centre + offset
        if (entry or cube != ZERO) and cube not in taken and battle.is_near(cube):
            yield cube


@lru_cache(maxsize=4)
def _spaced(flat: str | None) -> list[Vector]:
    """Every other cube: still within 2 of a neighbour, and easier to tell apart. None differ along the `flat` axis."""
    return [offset for offset in within(9) if sum(offset) % 2 == 0 and not (flat and getattr(offset, flat))]


def _default_sites(battle: Battle) -> Iterator[Vector]:
    bases = list(_bases(battle))
    for offset in within(3):
        cube = Vector(*(BASE_SPACING * part for part in offset))
        if is_on_display(cube, battle.display) and has_room(cube, bases):
            bases.append(cube)
            yield cube


def _first_velocity(battle: Battle, entry: Entry | None) -> Vector:
    """An entry's velocity is measured against the world [20.53, 25.23]."""
    return entry.velocity + battle.drift if entry else ZERO


def default_deployment(battle: Battle) -> list[Ship]:
    """Where the side to act's unplaced ships go if it accepts."""
    entry = (_entry(battle) or default_entry(battle)) if battle.phase == "entry" else None
    berths, sites = _berths(battle, entry), _default_sites(battle)
    placed: list[Ship] = []
    spare = _middle_of(battle, entry.face) if entry else ZERO  # ships may share a cube
    for ship in due(battle, battle.side):
        if ship.kind == "Base":
            cube = next(sites, None) or _base_sites(battle.display, _bases(battle) + _cubes(placed))[0]
        else:
            cube = next(berths, spare)
        placed.append(ship.flying(cube, _first_velocity(battle, entry)))
    return placed


def _cubes(ships: Iterable[Ship]) -> tuple[Vector, ...]:
    return tuple([ship.position for ship in ships if ship.kind == "Base"])


def _rule(battle: Battle) -> str:
    if battle.phase == "entry":
        return "25.23" if battle.side == battle.attacker else "25.26" if battle.turn == 1 else "25.27"
    return "25.14" if battle.deployment == "revolt" else "25.22"


def _wrong_speed(velocity: Vector) -> Bar | None:
    speed = true_distance(velocity)
    if 1 <= speed <= MAX_ENTRY_SPEED:
        return None
    return Bar("25.23", "The entry speed is 1 to {}, not {}.", MAX_ENTRY_SPEED, speed)


_ENTRY_VELOCITIES = [velocity for velocity in within(MAX_ENTRY_SPEED) if not _wrong_speed(velocity)]


def _put(battle: Battle, ships: list[Ship]) -> None:
    battle.reserves, battle.arrivals = reserves, arrivals = dict(battle.reserves), dict(battle.arrivals)
    for ship in ships:
        battle.ships[ship.number] = ship
        del reserves[ship.number]
        arrivals.pop(ship.number, None)


class AcceptDeployment(Order[Battle]):
    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        ships = default_deployment(battle)
        if battle.phase == "entry" and not _entry(battle):
            battle.entries += ((battle.side, default_entry(battle)),)
        _put(battle, ships)
        log.add(_rule(battle), "{} deployed: {}.", battle.side, Detachment(ship.number for ship in ships))

    def __str__(self) -> str:
        return "Accept the default deployment"


class ChooseEntry(Order[Battle]):
    face: str
    velocity: Vector

    def bar(self, battle: Battle) -> Bar | None:
        if _entry(battle):
            return Bar("25.23", "All your ships enter on one side, with one velocity, and you have chosen.")
        if self.face not in (faces := _open_faces(battle)):
            return Bar(_rule(battle), f"You can enter only at: {', '.join(faces)}.")
        return too_long(self.velocity, "25.23") or _wrong_speed(self.velocity)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.entries += ((battle.side, Entry(self.face, self.velocity)),)
        log.add(_rule(battle), "{}: {}.", battle.side, self)

    def __str__(self) -> str:
        return f"Enter at the {self.face} side with velocity {Vector(*self.velocity).signed}"


class Place(Order[Battle]):
    ship: Who[int]
    cube: Where[Vector]

    def bar(self, battle: Battle) -> Bar | None:
        entry, ship = _entry(battle), battle.reserves.get(self.ship)
        if ship is None or ship not in _next_up(battle):
            if ship in due(battle, battle.side):
                return Bar("25.11", "Place your Bases first.")
            return Bar(_rule(battle), f"{label(self.ship)} is not yours to place now.")
        if not battle.is_near(self.cube):
            return Bar(_rule(battle), "The Display runs {} cubes each way from {}.", battle.display, battle.centre)
        if ship.kind == "Base" and not has_room(self.cube, _bases(battle)):
            rule = "25.11" if battle.deployment == "revolt" else _rule(battle)
            return Bar(rule, f"Bases must be at least {BASE_SPACING} cubes apart.")
        if entry is None and battle.phase == "entry":
            return Bar("25.23", "Choose the side and velocity of your entry first.")
        if entry and not _is_on_face(battle, self.cube, entry.face):
            return Bar("25.23", f"Every entering ship starts on the {entry.face} side of the Display.")
        return None

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        ship, entry = battle.reserves[self.ship], _entry(battle)
        _put(battle, [ship.flying(self.cube, _first_velocity(battle, entry))])
        log.add(_rule(battle), "{} is placed at {}.", ship, self.cube)
        if battle.deployment == "revolt" and not any(s.kind == "Base" for s in battle.reserves.values()):
            battle.alternate()  # [25.14]

    def __str__(self) -> str:
        return f"Place {label(self.ship)} at {tuple(self.cube)}"


_ACCEPT = (AcceptDeployment(),)


def _place(number: int, x: int, y: int, z: int) -> Place:
    return Place(number, vector((x, y, z)))


def _enter(face: str, x: int, y: int, z: int) -> ChooseEntry:
    return ChooseEntry(face, Vector(x, y, z))


def _placement(axes: dict[str, Sequence[int]], number: int, sites: BaseSites | None = None) -> Menu:
    return Menu("Place", partial(_place, number), axes, Detachment((number,)), sites)


@lru_cache(maxsize=16)
def _axes(centre: Vector, display: int, face: str | None) -> dict[str, Sequence[int]]:
    """Of the whole Display, or of one `face` of it."""
    axes: dict[str, Sequence[int]] = {
        axis: range(middle - display, middle + display + 1) for axis, middle in zip("xyz", centre, strict=True)
    }
    if face:
        axes[face[1]] = [axes[face[1]][-1 if face.startswith("+") else 0]]
    return axes


@lru_cache(maxsize=16)
def _free_placements(centre: Vector, display: int, face: str | None) -> Callable[[int], Menu]:
    """By the number of a ship that has nothing to keep clear of."""
    return lru_cache(maxsize=256)(partial(_placement, _axes(centre, display, face)))


def _placements(battle: Battle, face: str | None = None) -> list[Menu]:
    area = battle.centre, battle.display, face
    freely, bases = _free_placements(*area), () if face else _bases(battle)  # no Base enters [25.11]
    return [
        _placement(_axes(*area), ship.number, _base_sites(battle.display, bases))
        if bases and ship.kind == "Base"
        else freely(ship.number)
        for ship in _next_up(battle)
    ]


@lru_cache(maxsize=8)
def _entries(faces: tuple[str, ...]) -> Actions:
    speeds = dict.fromkeys("xyz", range(-MAX_ENTRY_SPEED, MAX_ENTRY_SPEED + 1))
    return Actions(_ACCEPT, *[Menu("Enter", partial(_enter, face), speeds, face, _ENTRY_VELOCITIES) for face in faces])


class Deploying(BothSides):
    """The ships that are already at the world."""

    name = "deployment"
    title = "Deployment"
    rule = "25.1"
    summary = "Place the ships that are at the world, then those that enter from an edge this turn."
    orders: tuple[type[Order[Battle]], ...] = (AcceptDeployment, Place)

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        if None in battle.arrivals.values():
            turn = arrival_turn(dice)
            rolled = {number: turn if was is None else was for number, was in battle.arrivals.items()}
            battle.arrivals = {number: turn for number, turn in rolled.items() if turn}
            when = f"arrives on turn {turn}" if turn else "is there first"
            log.add("25.24", "The defender's entering force rolls {} and {}.", dice.rolls[-1], when)
        if not battle.reserves:
            return
        if battle.deployment == "revolt" and not any(ship.kind == "Base" for ship in battle.reserves.values()):
            self.roll_for_the_lead(battle, "25.15", "places first", dice, log)
        else:
            battle.waiting = (battle.defender, battle.attacker)

    def has_choice(self, battle: Battle, side: str) -> bool:
        return bool(battle.reserves and due(battle, side))

    def prompt(self, battle: Battle) -> str:
        return "Accept the default deployment, which is drawn faintly, or place your ships one by one."

    def offers(self, battle: Battle) -> Sequence[Action]:
        return Actions(_ACCEPT, *_placements(battle))


class Entering(Deploying):
    """The ships that come in from an edge: the attacker's on turn 1, a relief force when it is due."""

    name = "entry"
    title = "Entry"
    summary = ""
    orders = (AcceptDeployment, ChooseEntry, Place)

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.waiting = (battle.attacker, battle.defender) if battle.reserves else ()

    def prompt(self, battle: Battle) -> str:
        if _entry(battle):
            return super().prompt(battle)
        return "Accept the default entry, which is drawn faintly, or choose your own side of the Display and velocity."

    def offers(self, battle: Battle) -> Sequence[Action]:
        if entry := _entry(battle):
            return Actions(_ACCEPT, *_placements(battle, entry.face))
        return _entries(_open_faces(battle))

    def end(self, battle: Battle, dice: Dice, log: Log) -> None:
        if battle.entries:
            battle.entries, battle.lull = (), 0
            end_if_decided(battle, dice, log)  # a world is not held by ships that are still on their way
