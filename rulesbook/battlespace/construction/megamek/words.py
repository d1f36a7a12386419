"""The words of a .blk file, from words.toml."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


def key(name: str) -> str:
    """A name without its case, spaces or marks, which differ from one version of MegaMek to the next."""
    return re.sub(r"[\W_]", "", name.casefold())


@cache
def words() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))


@cache
def meanings(section: str) -> dict[str, str]:
    """A section that lists other names for each of the book's, turned round."""
    return {key(other): name for name, others in words()[section].items() for other in others}
