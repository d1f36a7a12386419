"""What each game's own widget package offers. All of it is optional, and so is the package."""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from rulesbook import catalog


def names_in(game: str) -> dict[str, Any]:
    package = f"rulesbook_widgets.{catalog.title(game).name}"
    return vars(import_module(package)) if find_spec(package) else {}


def own_demos(game: str) -> dict[str, Callable[[], Any]]:
    """`DEMOS` makes the home page's tools, by title."""
    return dict(names_in(game).get("DEMOS", {}))


def option_names(game: str) -> dict[str, str]:
    """`OPTIONS` gives the launcher's label for each option whose own name does not say enough."""
    return dict(names_in(game).get("OPTIONS", {}))


def tools() -> list[Any]:
    """`TOOLS` lists the widgets that open files. Each has a `kind`, and a `spreadsheet_hint` if it reads those.

    One that other tools hand work on to has a `receive` (play/annex.py). One that converts another program's files
    has `is_foreign` (workshop/designer.py).
    """
    return [tool for game in catalog.games() for tool in names_in(game).get("TOOLS", ())]
