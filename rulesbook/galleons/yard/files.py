"""Design files: indented JSON that a player may edit."""

import json
from dataclasses import fields
from os import PathLike

from rulesbook.core.errors import BadInput, FileError
from rulesbook.core.files import Format, read_bytes, write_file
from rulesbook.core.spelling import Vocabulary, respelt
from rulesbook.galleons.weapons import MOUNTED
from rulesbook.galleons.yard.design import ASPECTS, MATERIALS, POSITIONS, PROPULSIONS, YARDS, Design, Mount
from rulesbook.galleons.yard.faults import RULES, Fault, IllegalDesign, faults, misreadings

DESIGN = Format("Sky Galleons design", 1, 100_000)
WORDS: Vocabulary = {
    "yard": YARDS,
    "material": MATERIALS,
    "propulsion": PROPULSIONS,
    "mounts": {"weapon": MOUNTED, "position": tuple(POSITIONS), "fixed": ("", *ASPECTS), "angle": ("", "up", "down")},
}


def encode_design(design: Design) -> bytes:
    """The file for a design, finished or not."""
    from rulesbook.core.plain_data import to_data  # pydantic is slow to import

    if not isinstance(design, Design):
        raise BadInput(f'Give a Design, such as stock("Thunderer"), not {design!r}.')
    if found := misreadings(design):
        raise IllegalDesign(f"The design {design.name!r}", found)
    return DESIGN.encode(to_data(design), indent=2)


def save_design(design: Design, path: str | PathLike[str]) -> None:
    """Write a design, finished or not. If that fails, an older file at `path` stays whole."""
    write_file(path, encode_design(design), replace=True)


def _no_such_field(depth: int) -> str:
    return f"There is no such field. Use: {', '.join(field.name for field in fields(Mount if depth > 1 else Design))}."


def decode_design(content: bytes, name: str, unfinished: bool = False) -> Design:
    """The design in a file's `content`, as for `load_design`. `name` names the file in any error."""
    from pydantic import TypeAdapter, ValidationError

    data = respelt(DESIGN.decode(content, name), WORDS)
    try:
        design = TypeAdapter(Design).validate_json(json.dumps(data), strict=True)
    except ValidationError as error:
        found = []
        for fault in error.errors():
            place = tuple(map(str, fault["loc"])) or ("The file",)  # half an emoji is a fault in no one field
            text = _no_such_field(len(place)) if fault["type"].startswith("unexpected") else f"{fault['msg']}."
            found.append(Fault(".".join(place), RULES.get(place[0], "Basic Design"), text))
    else:
        if not (found := misreadings(design) if unfinished else faults(design)):
            return design
    raise FileError(str(IllegalDesign(name, found[:50])))


def load_design(path: str | PathLike[str], unfinished: bool = False) -> Design:
    """Open a design, or name each wrong field and its rule. With `unfinished`, it need not be legal yet."""
    return decode_design(read_bytes(path, DESIGN.limit), str(path), unfinished)
