"""Design files: indented JSON that a player may edit."""

from os import PathLike

from rulesbook.battlespace.construction.blueprint import ARMOR_TYPES, COMPONENTS, Blueprint
from rulesbook.battlespace.construction.formulas import HULLS
from rulesbook.battlespace.construction.weapons import WEAPONS, Weapon
from rulesbook.battlespace.craft.design import ARCS
from rulesbook.core.errors import BadInput, FileError
from rulesbook.core.files import Format, read_bytes
from rulesbook.core.spelling import Vocabulary, respelt

DESIGN_FILE = Format("BattleSpace design", 1, limit=200_000)
WORDS: Vocabulary = {
    "kind": tuple(HULLS),
    "armor_type": tuple(ARMOR_TYPES),
    "components": {"name": COMPONENTS},
    "weapons": {
        "weapon": (*(name for _, name in WEAPONS.rows), *map(" ".join, WEAPONS.rows)),
        "arc": tuple(arc for kind in HULLS for arc in ARCS[kind]),
    },
    "supplied": {
        "name": (
            "price of an energy battery",
            "price of the dry dock",
            *(f"MPV of the {Weapon(*row)}" for row in WEAPONS.rows),
        )
    },
}


def encode_blueprint(blueprint: Blueprint) -> bytes:
    """The file for a design, faults and all."""
    from rulesbook.core.plain_data import to_data  # pydantic is slow to import

    return DESIGN_FILE.encode(to_data(blueprint), indent=1)


def decode_blueprint(content: bytes, name: str) -> Blueprint:
    """The design in a file's `content`. `name` names the file in any error."""
    from rulesbook.core.plain_data import from_data

    try:
        return from_data(Blueprint, respelt(DESIGN_FILE.decode(content, name), WORDS), name)
    except BadInput as fault:
        raise FileError(str(fault)) from None


def load_blueprint(path: str | PathLike[str]) -> Blueprint:
    """Open a saved design."""
    return decode_blueprint(read_bytes(path, DESIGN_FILE.limit), str(path))
