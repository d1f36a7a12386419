"""A roster's lines as the groups and ships of a battle."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count, islice
from typing import Any

from rulesbook.core.errors import FileError
from rulesbook.core.sheets import decode_sheets
from rulesbook.core.sheets.grid import listed, plain
from rulesbook.ftcamp.faults import MAX_SHIPS, faults
from rulesbook.ftcamp.forces import BattleSetup, Group, Ship
from rulesbook.ftcamp.roster.columns import OF_GROUP, OF_SHIP, OF_TABLE, heading
from rulesbook.ftcamp.roster.lines import Line, Lines
from rulesbook.ftcamp.roster.names import Owned, joined

STANDARD_TABLE = {name: getattr(BattleSetup((), ()), name) for name in OF_TABLE}


@dataclass(repr=False)
class Roster:
    """What some files hold. `notes` list what was left out of `setup`, or was read in one of two possible ways.

    With `unread` cells, `setup` is incomplete. With only `broken_rules` it is a faithful draft.
    """

    setup: BattleSetup
    unread: list[str]
    notes: list[str]
    broken_rules: list[str]
    table: dict[str, Any]  # as much as the files say of it

    @property
    def faults(self) -> list[str]:
        return self.unread or self.broken_rules

    def __repr__(self) -> str:
        ships = self.setup.ships
        found = (
            f"Groups: {len(self.setup.groups)}. Ships: {len(ships)}. Points: {sum(ship.points for ship in ships):,}."
        )
        return "\n".join(
            [listed([*self.faults, *self.notes]), f"{len(self.faults)} to mend." if self.faults else found]
        ).strip()


def ship_names(lines: list[Line]) -> list[list[str]]:
    """The ships on each line. Where there is a quantity, a player's ships of one class are numbered."""

    def key(line: Line) -> tuple[str, str]:
        return line.values["player"].casefold(), line.values.get("name", "").casefold()

    counted: Counter[tuple[str, str]] = Counter()
    for line in lines:
        if "quantity" in line.block.columns:
            counted[key(line)] += line.values.get("quantity", 1)
    if (total := sum(line.values.get("quantity", 1) for line in lines if "name" in line.values)) > MAX_SHIPS:
        raise FileError(f"There are {total:,} ships: a battle has at most {MAX_SHIPS}.")
    taken, found = set(map(key, lines)), []
    for line in lines:
        player, name, quantity = key(line)[0], line.values.get("name"), line.values.get("quantity", 1)
        if name is None or not quantity:
            names = []
        elif name and counted[key(line)] > 1 and "quantity" in line.block.columns:
            numbered = (f"{name} {number}" for number in count(1))
            names = list(islice((new for new in numbered if (player, new.casefold()) not in taken), quantity))
        else:
            names = [name] * quantity
        taken |= {(player, new.casefold()) for new in names}
        found.append(names)
    return found


class _Forces:
    """Groups and ships under their players' own names, each with the line that it came from."""

    def __init__(self, unread: list[str]) -> None:
        self.unread = unread
        self.groups: dict[tuple[str, str], dict[str, Any]] = {}
        self.group_lines: dict[tuple[str, str], list[Line]] = {}
        self.ships: list[Owned] = []
        self.ship_lines: list[Line] = []
        self._spellings: dict[tuple[str, str], str] = {}

    def _spelled(self, kind: str, name: str) -> str:
        """A name as it was first written, whatever its letter case here."""
        return self._spellings.setdefault((kind, name.casefold()), name)

    def add(self, line: Line, names: list[str]) -> None:
        values = line.values
        player, name = self._spelled("player", values["player"]), values["group"]
        given = {field: values[field] for field in OF_GROUP if field in values}
        if player or given or not names:  # or it is a draft's ship, whose group is not listed
            group = self.groups.setdefault((player, name.casefold()), {"name": name, "player": player})
            self.group_lines.setdefault((player, name.casefold()), []).append(line)
            name = group["name"]
            for field, value in given.items():
                value = self._spelled(field, value) if field in ("alliance", "parent") else value
                if group.setdefault(field, value) != value:
                    told = f"{name} was given {group[field]!r} above, and {value!r} here."
                    self.unread.append(f"{line.where(field)}: {told}")
        figures = {field: values[field] for field in OF_SHIP if field in values and field != "name"}
        self.ships += [(player, Ship(ship, name, **figures)) for ship in names]
        self.ship_lines += [line] * len(names)

    def check_spellings(self, notes: list[str]) -> None:
        """Two names that differ only in their spaces or punctuation are likely to be a slip."""
        players: dict[str, str] = {}
        groups: dict[tuple[str, str], tuple[str, str]] = {}
        for (player, name), (line, *_) in self.group_lines.items():
            first_player = players.setdefault(plain(player) or player, player)
            owner, first_name = groups.setdefault((first_player, plain(name) or name), (player, line.values["group"]))
            if owner != player:
                self.unread.append(f"{line.where('player')}: is {player!r} the same as {owner!r}? Spell them alike.")
            elif first_player != player:
                notes.append(f"{line.where('player')}: {player!r} is read as another player than {first_player!r}.")
            elif first_name != line.values["group"]:
                notes.append(f"{line.where('group')}: This is read as another group than {first_name!r}.")

    def renamings(self, setup: BattleSetup) -> Iterator[str]:
        for group, (line, *_) in zip(setup.groups, self.group_lines.values(), strict=True):
            if group.name != line.values["group"]:
                yield f"{line.where('group')}: Another player uses this name too, so it becomes {group.name!r}."
        for ship, (_, own), line in zip(setup.ships, self.ships, self.ship_lines, strict=True):
            if ship.name != own.name:
                yield f"{line.where('name')}: Another player uses this name too, so it becomes {ship.name!r}."

    def broken_rules(self, setup: BattleSetup, tables: list[Line]) -> Iterator[str]:
        sources = {id(ship): [line] for ship, line in zip(setup.ships, self.ship_lines, strict=True)}
        sources |= {id(group): lines for group, lines in zip(setup.groups, self.group_lines.values(), strict=True)}
        for fault in faults(setup):
            # The other faults of the whole are no mistake in a file, which may hold one player's forces.
            if fault.holder or fault.field:
                name = "group" if isinstance(fault.holder, Group) and fault.field == "name" else fault.field
                lines = sources[id(fault.holder)] if fault.holder else tables
                line = next((line for line in lines if name in line.values), lines[0])
                yield f"{line.where(name)}: {fault} [{fault.rule}]"


def _table(lines: Lines) -> dict[str, Any]:
    """The table's size and space. Every saved roster gives them, so a standard value yields to any other."""
    table: dict[str, Any] = {}
    for line in lines.tables:
        for name, value in line.values.items():
            if table.setdefault(name, value) == STANDARD_TABLE[name]:
                table[name] = value
            elif value not in (table[name], STANDARD_TABLE[name]):
                lines.faults.append(f"{line.where(name)}: this was given as {table[name]!r} above, and {value!r} here.")
    for line in lines.tables:
        for name, value in line.values.items():
            if value != table[name] and value == STANDARD_TABLE[name]:
                told = f"{value!r} is left out, as another row gives the {heading(name)} as {table[name]!r}."
                lines.notes.append(f"{line.where(name)}: {told}")
    return table


def read_lines(files: Iterable[tuple[bytes, str]]) -> Lines:
    lines = Lines()
    for content, name in files:
        lines.add_file(decode_sheets(content, name))
    return lines


def roster_of(lines: Lines) -> Roster:
    forces, table = _Forces(lines.faults), _table(lines)
    for line, names in zip(lines.forces, ship_names(lines.forces), strict=True):
        forces.add(line, names)
    if len(forces.groups) > MAX_SHIPS:
        raise FileError(f"There are {len(forces.groups):,} groups: a battle has at most {MAX_SHIPS}.")
    setup = replace(joined([Group(**values) for values in forces.groups.values()], forces.ships), **table)
    forces.check_spellings(lines.notes)
    notes = list(dict.fromkeys([*lines.notes, *forces.renamings(setup)]))  # a repeated header repeats its notes
    return Roster(setup, lines.faults, notes, list(forces.broken_rules(setup, lines.tables)), table)


def decode_roster(*files: tuple[bytes, str]) -> Roster:
    """Each file is its bytes and its name."""
    return roster_of(read_lines(files))
