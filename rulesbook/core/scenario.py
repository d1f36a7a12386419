"""A scenario of one's own, and its file (docs/scenarios.md)."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from os import PathLike
from typing import Any, NamedTuple
from unicodedata import category

from rulesbook.core.errors import BadInput, FileError, RulesbookError
from rulesbook.core.files import Format, write_file
from rulesbook.core.plain_data import from_data, to_brief_data
from rulesbook.core.rules import Rules

SCENARIO = Format("Rulesbook scenario", 1, 1_000_000)
MAX_TITLE, MAX_STORY = 60, 4000
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")


class Briefing(NamedTuple):
    """What a scenario is about."""

    title: str = ""
    story: str = ""
    goal: str = ""
    length: str = ""  # benchmarks/scenario_lengths.py
    difficulty: str = ""  # our judgement of how many rules it calls on


@dataclass(frozen=True)
class Scenario:
    """All that a game begins with, except its dice. `options` are those that differ from the usual ones."""

    rules: Rules[Any, Any, Any]
    setup: Any
    briefing: Briefing
    options: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        title, story, *_ = self.briefing
        if not 0 < len(title.strip()) <= MAX_TITLE:
            raise BadInput(f"The scenario's name must have 1 to {MAX_TITLE} characters.")
        if hidden := next((it for it in title if not it.isprintable()), None):
            raise BadInput(f"The scenario's name must be plain text, without the hidden character U+{ord(hidden):04X}.")
        if len(story) > MAX_STORY:
            raise BadInput(f"The story has {len(story):,} characters, and may have {MAX_STORY:,}.")
        if any(category(it) in ("Cc", "Cs") and not it.isspace() for it in story):
            raise BadInput("The story must be plain text, with no control characters.")

    def check(self) -> None:
        """Refuse one that would not begin."""
        self.rules.sides(self.setup)
        self.rules.start(self.setup, from_data(self.rules.options_type, dict(self.options), "The options"))

    def as_data(self) -> dict[str, Any]:
        (title, story, *_), setup = self.briefing, to_brief_data(self.setup)
        return dict(to_brief_data(_Written(self.rules.game, title, self.rules.name, story, dict(self.options), setup)))

    def encode(self) -> bytes:
        return SCENARIO.encode(self.as_data(), indent=2)

    def save(self, path: str | PathLike[str]) -> None:
        """Write it in place of any file at `path`."""
        write_file(path, self.encode(), replace=True)


@dataclass
class _Written:
    game: str
    name: str
    rules: str
    story: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    setup: dict[str, Any] = field(default_factory=dict)


def decode(content: bytes, origin: str, find_rules: Callable[[str, str], Rules[Any, Any, Any]]) -> Scenario:
    body = SCENARIO.decode(content, origin)
    try:
        if _HALF_A_CHARACTER.search(json.dumps(body, ensure_ascii=False)):
            raise BadInput("A name or the story has half of a character, such as a broken emoji.")
        said = from_data(_Written, body, "The scenario")
        rules = find_rules(said.game, said.rules)
        setup = from_data(rules.setup_type, said.setup, "The set-up")
        scenario = Scenario(rules, setup, Briefing(" ".join(said.name.split()), said.story), said.options)
        scenario.check()
    except RulesbookError as error:
        raise FileError(f"{origin} cannot be opened. {error}") from None
    return scenario
