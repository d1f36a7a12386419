"""An abstract battle from close to: the viewer's ships one by one, against what is known of the enemy."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rulesbook.battlefleet.boards.battle.silhouettes import SILHOUETTES
from rulesbook.battlefleet.boards.war import silhouettes
from rulesbook.battlefleet.boards.war.fleets import bases_at, fleet_key
from rulesbook.battlefleet.strategic.conquest import contact_of
from rulesbook.battlefleet.strategic.units import Unit
from rulesbook.tabletop import Disc, Pane, Piece, Point, Text, box_around

if TYPE_CHECKING:
    from rulesbook.battlefleet.boards.war.board import WarBoard

CLOSE_UP = "battle"
ATTACKERS, DEFENDERS = (-2.0, 0.0), (2.0, 0.0)  # the middle of each front rank
_FILES, _GAP = 5, 1.55
_WORLD = (9.5, 0.0)
_SCENERY = (*(Disc(_WORLD, 4 + halo, "#8fa3d0", 0.06) for halo in (0.5, 0.3, 0.12)), Disc(_WORLD, 4, "#1c2742"))


def _ranks(front: Point, count: int) -> Iterator[Point]:
    for place in range(count):
        rank, file = divmod(place, _FILES)
        abreast = min(_FILES, count - rank * _FILES)
        yield front[0] * (1 + rank * _GAP / 2), _GAP * ((abreast - 1) / 2 - file)


def _unit(board: WarBoard, unit: Unit, at: Point) -> Piece:
    return Piece(
        unit.number,
        at,
        SILHOUETTES[unit.kind],
        board.paints[unit.side],
        90 if at[0] < 0 else 270,
        str(unit.number),
        str(unit.strength),
        unit.strength / unit.full,
        is_faint=not unit.is_fit,
        is_burning=unit.needs_service,
        told=repr(unit),
    )


def _line(board: WarBoard, side: str, front: Point, bases: Sequence[Unit]) -> Iterator[Piece]:
    fleet = board.fleets.get(fleet_key(side, board.view.here))
    units = [*(fleet.ships if fleet else ()), *bases]
    is_hidden = fleet is not None and not fleet.ships
    if fleet and is_hidden:
        colour, heading, size = board.paints[side], 90 if front[0] < 0 else 270, str(fleet.size or "?")
        yield Piece(
            fleet.key, front, silhouettes.SQUADRON, colour, heading, "hidden", size, size=1.8, told=fleet.contents
        )
    for unit, (x, y) in zip(units, _ranks(front, len(units)), strict=True):
        yield _unit(board, unit, (x + front[0] * is_hidden, y))


def battle_pane(board: WarBoard) -> Pane:
    view, contact = board.view, contact_of(board.view)
    world = contact.world
    sides = view.attacker_at(world), view.owners[world]
    pieces = [*_line(board, sides[0], ATTACKERS, ()), *_line(board, sides[1], DEFENDERS, bases_at(view, world))]
    scores = [
        Text((1.6 * x, 4.3), f"{side}: {total}, losing {owed}", board.paints[side], 14, is_bold=True)
        for side, (x, _), total, owed in zip(sides, (ATTACKERS, DEFENDERS), contact.revealed, contact.owed, strict=True)
    ]
    return Pane(
        CLOSE_UP,
        box_around([(-6, -3.8), (7, 4.4), *(piece.at for piece in pieces)]),
        scenery=_SCENERY,
        marks=[*scores, Text((6.4, 0), world, size=14)],
        pieces=pieces,
        title=f"The Battle of {world}, roll {contact.rolls}",
        scene=(world, view.turn),
        piece_size=0.38,
    )
