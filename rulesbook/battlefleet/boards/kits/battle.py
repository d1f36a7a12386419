"""A battle on a real table: two displays, and two counters to a ship [20.1]."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil

from rulesbook.battlefleet.boards.battle.board import BattleBoard
from rulesbook.battlefleet.boards.battle.plot import PLANES, Plane
from rulesbook.battlefleet.boards.battle.records import sources, tracks
from rulesbook.battlefleet.boards.battle.silhouettes import SILHOUETTES
from rulesbook.battlefleet.tactical.deployment import MAX_ENTRY_SPEED
from rulesbook.battlefleet.tactical.setup import BASE_SPACING
from rulesbook.battlefleet.tactical.ships import RATINGS, Ship, counter, ship
from rulesbook.core import Cell
from rulesbook.tabletop import Hand, Line, Pane, Piece, Text
from rulesbook.tabletop.forms import boxes, headed, ruled, turn_log
from rulesbook.tabletop.kit import COUNTER, Counter, Kit, Map
from rulesbook.tabletop.nodes import Content, node

_SQUARE = COUNTER + 0.5  # millimetres
_PLOTTED = 8  # turns on a side's form. It can be rubbed out
# Velocity Markers for each ship, by their number. Most ships go slowly along most axes.
_VELOCITIES = {1: 1.5, 2: 1.5, 3: 1.25, 4: 1, 5: 0.5, 6: 0.5, 7: 0.25, 8: 0.25}


def display(plane: Plane, reach: int, pieces: Sequence[Piece] = ()) -> Map:
    cubes, edge, up = range(-reach, reach + 1), reach + 0.5, "XYZ"[plane.up]
    rules = [
        Line(ends, plane.colour, 1.6 if place in (-reach, 0, 1, reach + 1) else 0.7, 0.7)
        for place in range(-reach, reach + 2)
        for ends in (((place - 0.5, -edge), (place - 0.5, edge)), ((-edge, place - 0.5), (edge, place - 0.5)))
    ]
    axes = [Text(at, name, plane.colour, 16, is_bold=True) for name, at in _axis_ends(up, reach).items()]
    box = -edge - 0.1, -edge - 0.1, edge + 0.1, edge + 0.1
    pane = Pane(plane.key, box, plane.ground, (*rules, *axes), pieces=pieces, piece_size=0.6)
    numbers = {(float(x), y + 0.34): f"{x}, {y}" for x in cubes for y in cubes}
    return Map(f"X-{up} display", pane, box, _SQUARE, numbers, f"{plane.title}.")


def _axis_ends(up: str, reach: int) -> dict[str, tuple[int, int]]:
    return {"+X": (reach, 0), "−X": (-reach, 0), f"+{up}": (0, reach), f"−{up}": (0, -reach)}


def pair_of(kind: str, number: int, side: str, name: str = "") -> Iterator[Counter]:
    """One for each display."""
    label = f"{name or kind} {number}"
    return (Counter(label, SILHOUETTES[kind], side, corner=f"X{'XYZ'[plane.up]}") for plane in PLANES.values())


def velocity_markers(ships: int) -> Iterator[Counter]:
    """Each is turned to point along its axis [20.25]."""
    for speed, share in _VELOCITIES.items():
        yield from [Counter("Velocity", face=str(speed), has_front=True)] * ceil(share * ships)


def battle_record(ships: Iterable[Ship], has_numbers: bool = True) -> Content:
    """[18.2]"""
    rows = [
        (
            str(it) if has_numbers else it.kind,
            *(boxes(track.faces, marked) for track, marked in zip(tracks(it), it.marked, strict=True)),
            *(boxes([""] * count) for count in (it.missiles, it.fighters)),
        )
        for it in ships
    ]
    header = "Ship", "Laser", "Burn", "Launch", "Repair", "Missiles", "Fighters"
    return headed("Battle Record", ruled(header, rows), node("p.rb-aside", sources()))


class BattleKit(Kit[BattleBoard]):
    def _fleet(self, side: str) -> list[Ship]:
        """Its ships, and then the fighters that they carry, numbered after those of any side before it."""
        ships = self.board.view.mustered
        taken = {it.number for it in ships}
        sides = [it.side for it in ships for _ in range(it.fighters)]
        free = (number for n in range(len(sides) + len(taken)) if (number := counter("Fighter", n)) not in taken)
        fighters = (ship(number, its) for its, number in zip(sides, free, strict=False))
        return [it for it in (*ships, *fighters) if it.side == side]

    def set_up(self) -> Iterator[Content]:
        view = self.board.view
        spacing = f"Bases must be {BASE_SPACING} cubes or more apart"
        if view.reserves:
            yield f"Defender: {view.defender}. Before deploying, either side may withdraw ships in secret."
        if view.reserves and view.deployment == "revolt":
            yield (
                f"The defender places any Bases first. {spacing}. Then the sides take turns to place a ship, "
                "at rest, the attacker first. With no Base, roll for who begins [25.1]."
            )
        elif view.reserves:
            yield (
                f"The defender sets up anywhere, at rest. {spacing}. The attacker comes in at one side of the "
                f"Display, every ship with the same velocity, at a speed of 1 to {MAX_ENTRY_SPEED} [25.2]."
            )
        for turn in dict.fromkeys(view.arrivals.values()):
            late = (n for n, due in view.arrivals.items() if due == turn and view.reserves[n].side == view.defender)
            if numbers := ", ".join(map(str, late)):
                when = f"turn {turn}" if turn else "a turn that is rolled for [25.24]"
                yield f"The relief force ({numbers}) comes in on {when}."
        if view.ships:
            rows = [(it.side, str(it), it.position, it.velocity.signed) for it in view.ships.values()]
            yield ruled(("Side", "Ship", "Position (X, Y, Z)", "Velocity"), rows)

    def tables(self) -> list[str]:
        return [name] if (name := self.board.view.schedule) else []

    def maps(self) -> Iterator[Map]:
        view = self.board.view
        for pane in self.board.panes(Hand()):
            yield display(PLANES[pane.key], view.display, [it for it in pane.pieces if it.key in view.ships])

    def counters(self) -> Iterator[Counter]:
        """A missile is gone by the end of the turn after its launch, so two salvos are enough."""
        launched = 0
        for side in self.boards:
            fleet = self._fleet(side)
            yield from (one for it in fleet for one in pair_of(it.kind, it.number, side, it.name))
            for _ in range(sum(min(it.missiles, 2 * it.full.launch) for it in fleet)):
                yield from pair_of("Missile", counter("Missile", launched), side)
                launched += 1
        yield from velocity_markers(sum(it.kind != "Base" for side in self.boards for it in self._fleet(side)))

    def records(self, side: str) -> Iterator[Content]:
        fleet = self._fleet(side)
        yield battle_record(fleet)
        title = "Burns (X, Y, Z), launches and withdrawals, to write in secret"
        yield from turn_log(title, [(it, "") for it in fleet if it.kind != "Base"], _PLOTTED, _PLOTTED)

    def cells(self) -> Iterable[Cell]:
        return RATINGS
