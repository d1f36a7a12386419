"""What a scenario is about, from a game's `data/briefings.toml`, and the game's own cover."""

import tomllib
from base64 import b64encode
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from rulesbook.core.history import Journal
from rulesbook.core.scenario import Briefing


@cache
def _briefings(game: str) -> dict[str, Briefing]:
    path = files(f"rulesbook.{game}").joinpath("data", "briefings.toml")
    entries = tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}
    return {scenario: Briefing(**entry) for scenario, entry in entries.items()}


def briefing(game: str, scenario: str) -> Briefing:
    """It is empty for a set-up of one's own."""
    return _briefings(game).get(scenario, Briefing())


def briefing_of(game: Journal) -> Briefing:
    """A scenario file's own, or that of the shipped scenario."""
    return game.briefing or briefing(game.rules.game, game.scenario)


class Cover(NamedTuple):
    """`picture` is an address that holds the image itself."""

    blurb: str = ""
    picture: str = ""


def cover(game: str) -> Cover:
    """From `data/cover.toml` and `cover.svg`, which tools/covers.py draws. A game need not have them."""
    words, picture = (files(f"rulesbook.{game}").joinpath("data", f"cover.{kind}") for kind in ("toml", "svg"))
    if not picture.is_file():
        return Cover()
    blurb = tomllib.loads(words.read_text(encoding="utf-8"))["blurb"]
    return Cover(blurb, f"data:image/svg+xml;base64,{b64encode(picture.read_bytes()).decode()}")
