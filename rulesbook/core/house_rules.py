"""House rules: a named set of changed figures and options, and its file (docs/house-rules.md)."""

import dataclasses
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from os import PathLike
from typing import Any, NamedTuple
from unicodedata import category

from rulesbook.core.errors import BadInput, FileError, RulesbookError, unknown
from rulesbook.core.figures import Cell, Figures
from rulesbook.core.files import Format, write_file
from rulesbook.core.plain_data import from_data, to_brief_data, to_data
from rulesbook.core.rules import Rules
from rulesbook.core.rulings import register
from rulesbook.core.tables import load_table
from rulesbook.core.typed_figures import spelled

HOUSE_RULES = Format("Rulesbook set of house rules", 1, 500_000)
MAX_NAME, MAX_ABOUT, MAX_CHANGES = 60, 1000, 2000


class Change(NamedTuple):
    """A cell's new figure. `keys` are its row and column labels."""

    table: str
    keys: tuple[str | int, ...]
    value: str | int | float


@dataclass(frozen=True)
class HouseRules:
    """What a club plays differently. `options` holds switches too, and may serve any of the game's rule sets."""

    game: str
    name: str
    about: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    figures: tuple[Change, ...] = ()

    def checked(self, rule_sets: Sequence[Rules[Any, Any, Any]]) -> "HouseRules":
        """The same, with everything written as the game writes it, or an error that names the field at fault."""
        house = from_data(HouseRules, dict(vars(self)), "The house rules")
        name, about = _plain("name", house.name, MAX_NAME), _plain("about", house.about, MAX_ABOUT)
        if not name:
            raise BadInput("The house rules need a name.")
        options = {key: _option(key, value, rule_sets) for key, value in house.options.items()}
        figures = tuple(Change(cell.table, cell.keys, cell.value) for cell in house.cells())
        return dataclasses.replace(house, name=name, about=about, options=options, figures=figures)

    def cells(self) -> list[Cell]:
        if len(self.figures) > MAX_CHANGES:
            raise BadInput(f"House rules may change at most {MAX_CHANGES:,} figures.")
        found: dict[object, Cell] = {}
        for place, change in enumerate(self.figures):
            try:
                cell = varied(self.game, change)
                if found.setdefault(cell.place, cell) != cell:
                    raise BadInput(f"{cell.address} has been given another value already.")
            except BadInput as error:
                raise BadInput(f"The house rules, field 'figures.{place}': {error}") from None
        return list(found.values())

    def over(self, figures: Figures) -> Figures:
        """`figures` with these on top. One that only repeats what is under it changes nothing, not even its source."""

        def under(cell: Cell) -> Cell:
            return figures.replacing.get(cell.place) or load_table(cell.game, cell.table).shipped[cell.keys]

        changed = [cell for cell in self.cells() if cell.value != under(cell).value]
        return Figures([*figures.replacing.values(), *changed], figures.strict)

    def options_for(self, rules: Rules[Any, Any, Any]) -> dict[str, Any]:
        return {name: value for name, value in self.options.items() if name in _option_names(rules)}

    def in_force(self, options: Any) -> "HouseRules":
        """Without the options that a game with these `options` lacks, or was given otherwise."""
        given = to_data(options)
        kept = {name: value for name, value in self.options.items() if name in given and given[name] == value}
        return dataclasses.replace(self, options=kept)

    def changes(self) -> Iterator[str]:
        """Each in words."""
        switched = {ruling.switch: ruling for ruling in register(self.game).rulings.values()}
        for name, value in self.options.items():
            if (ruling := switched.get(name)) and value:
                yield f"{ruling.otherwise} [{ruling.rule}]"
            else:
                words = "none" if value is None else "on" if value is True else "off" if value is False else value
                yield f"{name.replace('_', ' ').capitalize()}: {words}."
        for name, keys, value in self.figures:
            table = load_table(self.game, name)
            yield f"{table.title}: {', '.join(map(str, keys))} → {value} (shipped as {table.find(*keys)})."

    def encode(self) -> bytes:
        return HOUSE_RULES.encode(to_brief_data(self), indent=2)

    def save(self, path: str | PathLike[str]) -> None:
        """Write it in place of any file at `path`."""
        write_file(path, self.encode(), replace=True)

    def __str__(self) -> str:
        return "\n  ".join([f"House rules: {self.name}", *self.changes()])


def varied(game: str, change: Change) -> Cell:
    """The cell that `change` makes. It must be something that an owner could have typed there."""
    table = load_table(game, change.table)
    shipped = table.find(*change.keys)
    return shipped._replace(value=spelled(shipped, str(change.value)), source="variant", note="")


def _plain(name: str, text: str, most: int) -> str:
    """`text` on one line."""
    text = " ".join(text.split())
    if len(text) > most or any(category(character) in ("Cc", "Cs") for character in text):
        raise BadInput(f"The house rules, field {name!r}: It must be plain text of at most {most:,} characters.")
    return text


def _option_names(rules: Rules[Any, Any, Any]) -> list[str]:
    return [it.name for it in dataclasses.fields(rules.options_type)]


def _option(name: str, value: object, rule_sets: Sequence[Rules[Any, Any, Any]]) -> Any:
    """`value` as plain data, if every rule set that has the option accepts it."""
    kinds = [rules.options_type for rules in rule_sets if name in _option_names(rules)]
    if not kinds:
        raise unknown("option", name, dict.fromkeys(known for rules in rule_sets for known in _option_names(rules)))
    accepted = [from_data(kind, {name: value}, "The options") for kind in kinds]
    return to_data(getattr(accepted[0], name))


def decode(content: bytes, origin: str) -> HouseRules:
    """The set in a file, yet to be `checked`."""
    body = HOUSE_RULES.decode(content, origin)
    try:
        return from_data(HouseRules, body, "The house rules")
    except RulesbookError as error:
        raise FileError(f"{origin} cannot be opened. {error}") from None
