"""Design files: indented JSON that a player may edit."""

import json
from dataclasses import fields, replace
from os import PathLike

from rulesbook.core.errors import FileError
from rulesbook.core.files import Format, write_file
from rulesbook.galleons.weapons import MOUNTED
from rulesbook.galleons.yard.design import MATERIALS, POSITIONS, PROPULSIONS, YARDS, Design, Mount
from rulesbook.galleons.yard.faults import RULES, Fault, IllegalDesign, faults, misreadings

DESIGN = Format("Sky Galleons design", 1, 100_000)


def save_design(design: Design, path: str | PathLike[str]) -> None:
    """Write a design, finished or not. If that fails, an older file at `path` stays whole."""
    from rulesbook.core.records import to_data  # pydantic is slow to import

    if found := misreadings(design):
        raise IllegalDesign(f"The design {design.name!r}", found)
    write_file(path, DESIGN.encode(to_data(design), indent=2), replace=True)


def _no_such_field(depth: int) -> str:
    return f"There is no such field. Use: {', '.join(field.name for field in fields(Mount if depth > 1 else Design))}."


def _spelt(word: str) -> str:
    """A name as the yard spells it, whatever its capitals and spaces."""
    known = (*YARDS, *MATERIALS, *PROPULSIONS, *MOUNTED, *POSITIONS, "up", "down")
    return next((name for name in known if name.casefold().split() == word.casefold().split()), word)


def _tidied(design: Design) -> Design:
    mounts = tuple(
        Mount(_spelt(m.weapon), _spelt(m.position), m.armour, _spelt(m.fixed), _spelt(m.angle)) for m in design.mounts
    )
    yard, material, propulsion = map(_spelt, (design.yard, design.material, design.propulsion))
    return replace(design, yard=yard, material=material, propulsion=propulsion, mounts=mounts)


def load_design(path: str | PathLike[str], unfinished: bool = False) -> Design:
    """Open a design, or name each wrong field and its rule. With `unfinished`, it need not be legal yet."""
    from pydantic import TypeAdapter, ValidationError

    try:
        design = _tidied(TypeAdapter(Design).validate_json(json.dumps(DESIGN.read(path)), strict=True))
    except ValidationError as error:
        found = [
            Fault(
                ".".join(map(str, fault["loc"])),
                RULES.get(str(fault["loc"][0]), "Basic Design"),
                _no_such_field(len(fault["loc"])) if fault["type"].startswith("unexpected") else f"{fault['msg']}.",
            )
            for fault in error.errors()
        ]
    else:
        if not (found := misreadings(design) if unfinished else faults(design)):
            return design
    raise FileError(str(IllegalDesign(str(path), found[:50])))
