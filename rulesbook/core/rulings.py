"""Each game's register of rulings, where its book is unclear, and of omissions."""

import tomllib
from dataclasses import dataclass
from functools import cache
from html import escape
from typing import NamedTuple

from rulesbook.core.tables import data_files


@dataclass(frozen=True)
class Ruling:
    """With a `switch`, the option of that name plays it the other way, which `otherwise` words."""

    name: str
    rule: str
    question: str
    ruling: str
    reason: str
    switch: str = ""
    otherwise: str = ""

    @property
    def other_reading(self) -> str:
        return f"House rules can switch this, by the option {self.switch}. {self.otherwise}" if self.switch else ""

    def _repr_html_(self) -> str:
        other = f"<br><small>{escape(self.other_reading)}</small>" if self.switch else ""
        return (
            '<div style="border-left:4px solid #cc79a7;padding:2px 10px;margin:4px 0">'
            f"<b>Our ruling on [{escape(self.rule)}].</b> <i>{escape(self.question)}</i> "
            f"{escape(self.ruling)}<br><small>Why: {escape(self.reason)}</small>{other}</div>"
        )

    def __repr__(self) -> str:
        return f"[{self.rule}] {self.question} {self.ruling} Why: {self.reason} {self.other_reading}".rstrip()


class Rulings(tuple[Ruling, ...]):
    def _repr_html_(self) -> str:
        return "".join(ruling._repr_html_() for ruling in self)

    def __repr__(self) -> str:
        return "\n".join(map(repr, self))


class Omission(NamedTuple):
    """A part of the rulebook that the engine leaves out."""

    name: str
    rule: str
    what: str
    reason: str


class Register(NamedTuple):
    rulings: dict[str, Ruling]
    omissions: dict[str, Omission]


@cache
def register(game: str) -> Register:
    found = Register({}, {})
    for path in data_files(game, "register").values():
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        found.rulings.update({name: Ruling(name, **x) for name, x in data.get("rulings", {}).items()})
        found.omissions.update({name: Omission(name, **x) for name, x in data.get("omissions", {}).items()})
    return found
