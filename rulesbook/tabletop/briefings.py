"""What a scenario is about, from a game's `data/briefings.toml`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple


class Briefing(NamedTuple):
    title: str = ""  # for a scenario whose set-up has none
    story: str = ""
    goal: str = ""


@cache
def _briefings(game: str) -> dict[str, Briefing]:
    path = files(f"rulesbook.{game}").joinpath("data", "briefings.toml")
    entries = tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}
    return {scenario: Briefing(**entry) for scenario, entry in entries.items()}


def briefing(game: str, scenario: str) -> Briefing:
    """It is empty for a set-up of one's own."""
    return _briefings(game).get(scenario, Briefing())
