"""What a conversion tells the ship's owner."""

from dataclasses import dataclass, field

from rulesbook.battlespace.construction.blueprint import Blueprint


def quoted(text: str) -> str:
    """Some of a file's own text, fit for a message."""
    text = "".join(letter if letter.isprintable() else " " for letter in text[:61])
    return f"“{text[:60]}{'…' if len(text) > 60 else ''}”"


@dataclass
class Notes:
    left_out: list[str] = field(default_factory=list)
    stand_ins: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)

    @property
    def by_heading(self) -> dict[str, list[str]]:
        lists = {"Left out": self.left_out, "Stand-ins": self.stand_ins, "Changed": self.changed}
        return {heading: list(dict.fromkeys(it)) for heading, it in (lists | {"Assumed": self.assumed}).items() if it}

    def held(self, what: str, value: int, low: int, high: int) -> int:
        """`value`, brought within the book's limits."""
        if (allowed := min(max(value, low), high)) != value:
            limit = "least" if allowed > value else "most"
            self.changed.append(f"{what}: {allowed:,}, not {value:,}. That is the {limit} that the designer allows.")
        return allowed


@dataclass(frozen=True, repr=False)
class Converted:
    """A `blueprint`, and `notes` of each way in which it differs from its file."""

    blueprint: Blueprint
    notes: Notes

    def __repr__(self) -> str:
        lists = ([f"{heading}:", *(f"- {it}" for it in notes)] for heading, notes in self.notes.by_heading.items())
        return "\n".join([repr(self.blueprint), *map("\n".join, lists)])
