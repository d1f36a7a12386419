"""What a scenario is about, from a game's `data/briefings.toml`, and the game's own cover."""

import tomllib
from base64 import b64encode
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from rulesbook.core.figures import SHIPPED, Figures, using
from rulesbook.core.history import Journal
from rulesbook.core.scenario import Briefing
from rulesbook.tabletop.board import idle_board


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


def goal_of(game: Journal) -> str:
    """The briefing's. A shipped one gives way to the board's own words if this game's rules have changed the terms."""
    rules, written = game.rules, briefing_of(game).goal
    ours, usual = (game.options, game.figures), (rules.options_type(), SHIPPED)
    if game.briefing or game.scenario not in rules.scenarios or not written or ours == usual:
        return written

    def terms(options: Any, figures: Figures) -> str:
        with using(Figures(figures.cells)):  # words are not a result, so strict play allows any figure
            state = rules.start(rules.scenarios[game.scenario], options)
            return idle_board(rules, state, game.sides[0], game.sides).goal()

    return changed if (changed := terms(*ours)) != terms(*usual) else written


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
