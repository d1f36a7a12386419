"""The one migration, from version 1 of saves and ledgers to today's (docs/saves.md).

Version 1 stored named tuples as bare lists. `layout.json` names their places as they were when it was released, and
never changes. Nothing here imports a game, so the games' classes are free to.
"""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from rulesbook.core.errors import BadInput
from rulesbook.core.version1.changes import CHANGES, Record, without


@cache
def layout() -> Record:
    found: Record = json.loads(files(__name__).joinpath("layout.json").read_bytes())
    return found


def upgraded(data: Any, shape: Any) -> Any:
    """`data` with every record in it by today's field names.

    A shape is None for plain data, a record's name, or one of `each` (a list), `values` (a dict), `items` (a tuple)
    and `either` (a choice of records).
    """
    if shape is None or not isinstance(data, list | dict):
        return data
    if isinstance(shape, str):
        fields = layout()["records"][shape]
        if isinstance(data, list):
            if len(data) > len(fields):
                raise BadInput(f"A {shape.partition('.')[2]} in it has {len(data)} values, for {len(fields)} fields.")
            data = dict(zip(fields, data, strict=False))  # fields that were added last may be missing
        record = {name: upgraded(value, fields.get(name)) for name, value in data.items()}
        return CHANGES[shape](record) if shape in CHANGES else record
    match shape, data:
        case {"each": inner}, list():
            return [upgraded(value, inner) for value in data]
        case {"values": inner}, dict():
            return {key: upgraded(value, inner) for key, value in data.items()}
        case {"items": inners}, list() if len(data) == len(inners):
            return list(map(upgraded, data, inners))
        case {"either": names}, dict():
            return upgraded(data, max(names, key=lambda name: len(layout()["records"][name].keys() & data.keys())))
    return data  # of the wrong shape, which checking it against today's classes will name


def upgrade_ledger(ledger: Record) -> Record:
    return {"name": "", "stage": "", "ledger": upgraded(ledger, layout()["ledger"])}


def upgrade_save(save: Record) -> Record:
    try:
        return _upgrade_save(save, layout()["saves"][f"{save['game']} {save['rules']}"])
    except (KeyError, TypeError, AttributeError):
        raise BadInput("It is not laid out as a version 1 save is.") from None


def _upgrade_save(save: Record, shapes: Record) -> Record:
    def move(old: Record) -> Record:
        # What a deputy did was not recorded, so the replay asks it again.
        return old | {"fields": upgraded(old["fields"], shapes["actions"][old["action"]]), "followed": None}

    def position(old: Record, moves: int) -> Record:
        state = upgraded(old["state"], shapes["state"])
        return {"state": state, "rolled": old["rolled"], "moves": moves, "lines": len(old["log"])}

    def line(old: Record) -> Record:
        return without(old, "unprinted") | {"cells": upgraded(old["unprinted"], {"each": "core.Cell"})}

    moves, state = [*save["earlier"], *save["moves"]], save["snapshot"]["state"]
    return without(save, "earlier", "snapshot") | {
        "name": save["scenario"],
        "stage": "",
        "is_over": False,  # these three are only for lists of saved games
        "sides": shapes.get("sides") or list(state[shapes["sides in"]]),
        "seats": None,
        "setup": upgraded(save["setup"], shapes["setup"]),
        "options": upgraded(save["options"], shapes["options"]),
        "figures": upgraded(save["figures"], {"each": "core.Cell"}),
        "resumed": save["resumed"] and position(save["resumed"], len(save["earlier"])),
        "position": position(save["snapshot"], len(moves)),
        "waiting": save["waiting"] and move(save["waiting"]),
        "moves": list(map(move, moves)),
        "log": list(map(line, save["snapshot"]["log"])),
    }
