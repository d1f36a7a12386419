"""What a saved game holds: every move with its rolls, and the position and log in case a rule has changed."""

import json
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from rulesbook.core.figures import Cell
from rulesbook.core.files import Format
from rulesbook.core.house_rules import HouseRules
from rulesbook.core.notation import WrittenAction, WrittenEvent
from rulesbook.core.scenario import Briefing

SAVE = Format("Rulesbook save", 2)


@dataclass
class Move(WrittenAction):
    """`followed` is what a deputy then did, with the same `rolls`. With None it is asked again."""

    rolls: tuple[int, ...]
    followed: list[WrittenAction] | None


@dataclass
class Position:
    """A state, and how many rolls, moves and lines of the log came before it."""

    state: dict[str, Any]
    rolled: int
    moves: int
    lines: int


@dataclass
class Seats:
    computers: dict[str, str]
    viewer: str
    referee: bool = False


@dataclass
class Save:
    game: str
    name: str
    stage: str
    is_over: bool
    rules: str
    scenario: str
    sides: tuple[str, ...]
    seats: Seats | None
    setup: dict[str, Any]
    options: dict[str, Any]
    seed: int
    script: tuple[int, ...] | None
    study: bool
    figures: list[Cell]
    strict: bool
    resumed: Position | None  # where the replay starts, if earlier moves were made under other rules
    position: Position
    waiting: Move | None
    moves: list[Move]
    log: list[WrittenEvent]
    briefing: Briefing | None = None
    house: HouseRules | None = None


canonical = json.JSONEncoder(sort_keys=True).encode
"""The form of JSON that is checksummed, so that spacing and the order of keys make no difference."""


def checksum(canonical_body: bytes) -> str:
    return sha256(canonical_body).hexdigest()
