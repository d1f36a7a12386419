"""What the scenario editor asks of a rule set."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import partial
from itertools import count
from typing import Any, ClassVar, NamedTuple

from rulesbook.core import Outcome
from rulesbook.core.errors import BadInput
from rulesbook.core.game import Game
from rulesbook.tabletop.shapes import Box, Pane
from rulesbook_widgets.workshop.form import Field

Data = dict[str, Any]
Brush = Callable[[str, Any], None]  # given a pane's key and the place that was clicked


class Entry(NamedTuple):
    """A box on a form. Its field's default is the value that it now has."""

    field: Field
    put: Callable[[Any], object]


def entry(
    record: Data, name: str, label: str, options: Sequence[Any] | Mapping[str, Any] = (), width: int = 0
) -> Entry:
    """The box for one field of a record."""
    return Entry(Field(name, label, record[name], options, width=width), partial(record.__setitem__, name))


def choice(
    name: str, label: str, value: Any, nothing: str, options: Mapping[str, Any], put: Callable[[Any], object]
) -> Entry:
    """A list whose first line is `nothing`, for None."""
    return Entry(Field(name, label, value or "", {nothing: "", **options}), lambda chosen: put(chosen or None))


def numbered(labels: Iterable[str], first: int = 0) -> dict[str, int]:
    """Options whose values count up."""
    return {label: number for number, label in enumerate(labels, first)}


def unused(name: str, taken: Iterable[str]) -> str:
    known = {it.casefold() for it in taken}
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(it for it in names if it.casefold() not in known)


def over_at_once(outcome: Outcome | None) -> str:
    """The flaw in a battle that has an `outcome` before anybody has moved."""
    if outcome is None:
        return ""
    result = f"{' and '.join(outcome.winners)} would win" if outcome.winners else "the battle would end"
    return f"As it stands, {result} at once: {outcome.reason}."


class Stage:
    """A set-up as plain data, and the ways to change it. It holds no rule.

    Each edit is made on a copy, and stands only if the game would then begin. A force is a side, or a part of one.
    What no entry shows is kept as it is.
    """

    rules: ClassVar[str]  # their name
    beginnings: ClassVar[Mapping[str, Any]]  # small set-ups to start from
    force_word: ClassVar[str] = "side"
    can_add_forces: ClassVar[bool] = True
    placing: ClassVar[str] = ""  # what an author should know about placing units
    aiming: ClassVar[str] = ""  # and about goals

    def __init__(self, setup: Data) -> None:
        self.setup = setup

    @classmethod
    def can_edit(cls, setup: Any) -> bool:
        return True

    # The forces.

    def forces(self) -> list[str]:
        raise NotImplementedError

    def units(self, force: int) -> list[Data]:
        raise NotImplementedError

    def all_units(self) -> list[Data]:
        return [unit for force in range(len(self.forces())) for unit in self.units(force)]

    def keys(self, view: Any) -> list[Hashable]:
        """What the board calls each of `all_units`."""
        return [unit["name"] for unit in self.all_units()]

    def label(self, unit: Data, key: Any) -> str:
        return str(key)

    def stock(self) -> Mapping[str, Any]:
        """What `enlist` takes, by name."""
        raise NotImplementedError

    def enlist(self, force: int, recruit: Any) -> Data:
        """Add one from the stock or a design of one's own, in a free place, and give its record."""
        raise NotImplementedError

    def discharge(self, force: int, unit: Data) -> None:
        raise NotImplementedError

    def add_force(self) -> None:
        """With one unit, since an empty one could not begin."""
        raise NotImplementedError

    def remove_force(self, force: int) -> None:
        raise NotImplementedError

    def new_name(self, name: str) -> str:
        return unused(name, (unit["name"] for unit in self.all_units()))

    def checked_name(self, name: str, old: str, taken: Iterable[str]) -> str:
        """Before whatever refers to `old` follows it."""
        if name != old and (not name or name in taken):
            raise BadInput(f"{name} is taken. Choose another name." if name else "It needs a name.")
        return name

    # The board.

    def lay_out(self, game: Game) -> None:
        """Play on to where there is something to see."""

    def whole(self, pane: Pane, view: Any) -> Box:
        return pane.bounds or pane.focus

    def is_placed(self, unit: Data) -> bool:
        """If not, its player sets it up."""
        return True

    def place(self, unit: Data, pane: str, place: Any, shown: Any) -> None:
        """`place` is from the board's `place_at`. `shown` is the unit's record in the view, if it is there."""
        raise NotImplementedError

    def shown(self, view: Any, key: Any) -> Any:
        return None

    def brushes(self) -> Mapping[str, Brush]:
        """What a click may do to the map."""
        return {}

    def flaw(self, view: Any) -> str:
        """What would spoil the battle, if anything. It is allowed, since the next edit may mend it."""
        return ""

    # The forms.

    def force_entries(self, force: int) -> list[Entry]:
        return []

    def unit_entries(self, force: int, unit: Data, shown: Any) -> list[Entry]:
        raise NotImplementedError

    def map_entries(self) -> list[Entry]:
        return []

    def goal_entries(self) -> list[Entry]:
        return []
