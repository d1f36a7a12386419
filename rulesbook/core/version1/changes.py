"""What has become of each version 1 record since, by its name in the layout.

A field that is renamed or dropped needs a line here. These are the only names of games in `core`, and are only data.
"""

from collections.abc import Callable
from typing import Any

Record = dict[str, Any]
Change = Callable[[Record], Record]


def without(record: Record, *names: str) -> Record:
    return {name: value for name, value in record.items() if name not in names}


def renamed(record: Record, **new_names: str) -> Record:
    return {new_names.get(name, name): value for name, value in record.items()}


def phase_as_job(state: Record) -> Record:
    return without(state, "phase") | {"job": {"step": state["phase"]}}


CHANGES: dict[str, Change] = {
    "core.Cell": lambda cell: without(cell, "note"),
    "tactical.Battle": phase_as_job,
    # war
    # galleons
    "galleons.Battle": lambda battle: without(battle, "shots"),
    # battlespace
    "battlespace.Battle": lambda battle: without(battle, "solutions"),
    # aerobattle
    # ftcamp
}
