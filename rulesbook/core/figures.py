"""Table cells, where each comes from, and the figures in force that replace the shipped ones."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import ClassVar, Literal, NamedTuple
from weakref import WeakValueDictionary

from rulesbook.core.plain_data import unsaved

Source = Literal["printed", "derived", "borrowed", "house", "owner", "variant"]

SOURCES: dict[Source, str] = {
    "printed": "stands in the rulebook, its examples or its errata",
    "derived": "follows from a formula or total that fits every printed cell",
    "borrowed": "comes from another public source, which the note credits",
    "house": "is ours, fitted to what the rulebook says",
    "owner": "was typed in from your own copy of the game",
    "variant": "was changed by house rules",
}
STAND_INS: tuple[Source, ...] = ("borrowed", "house")  # strict play refuses these. A variant was asked for
UNPRINTED: tuple[Source, ...] = (*STAND_INS, "variant")  # a result that rests on one says so
Place = tuple[str, str, tuple[str, ...]]  # a cell's game, table and keys


@unsaved("note")
class Cell(NamedTuple):
    """One figure: `keys` are its row and column labels, and `value` is written as the book would."""

    game: str
    table: str
    keys: tuple[str, ...]
    value: str
    source: Source
    note: str = ""

    @property
    def is_unprinted(self) -> bool:
        return self.source in UNPRINTED

    @property
    def place(self) -> Place:
        return self.game, self.table, self.keys

    @property
    def address(self) -> str:
        return f"{self.table}: {', '.join(self.keys)}"

    @property
    def reading(self) -> str:
        """What follows its table's title. One with no value only stands for that table."""
        return f": {', '.join(self.keys)} → {self.value}" if self.value else ""

    def __str__(self) -> str:
        return self.value


class Figures:
    """Cells that replace shipped ones. With `strict`, reading a stand-in is refused.

    Equal figures are one object. Caches compare them at every look-up, and this makes that instant.
    """

    __slots__ = ("__weakref__", "cells", "replacing", "strict", "variants")
    _made: ClassVar[WeakValueDictionary[object, "Figures"]] = WeakValueDictionary()

    replacing: dict[Place, Cell]
    cells: frozenset[Cell]
    variants: tuple[Cell, ...]  # those of them that house rules have changed
    strict: bool

    def __new__(cls, cells: Iterable[Cell] = (), strict: bool = False) -> "Figures":
        new = super().__new__(cls)
        new.replacing = {cell.place: cell for cell in cells}
        new.cells, new.strict = frozenset(new.replacing.values()), strict
        new.variants = tuple(sorted(cell for cell in new.cells if cell.source == "variant"))
        return cls._made.setdefault((new.cells, strict), new)

    def __reduce__(self) -> tuple[object, ...]:
        return Figures, (tuple(self.replacing.values()), self.strict)


SHIPPED = Figures()


class _InForce:
    """A context variable whose default is the user's choice.

    The default belongs to the whole process, since a notebook's cells and its clicks run in different contexts.
    Every table look-up calls `get`, so `choose` binds it straight to the variable.
    """

    def __init__(self) -> None:
        self._variable: ContextVar[Figures] = ContextVar("figures")
        self.set, self.reset = self._variable.set, self._variable.reset
        self.get: Callable[[], Figures] = lambda: self._variable.get(None) or self.chosen
        self.peek: Callable[[], Figures | None] = partial(self._variable.get, None)  # it never reads the user's file
        self.read_choice: Callable[[], Figures] = Figures  # rulesbook/__init__.py points this at the user's file
        self._chosen: Figures | None = None

    @property
    def chosen(self) -> Figures:
        """The user's choice, read when first needed."""
        if self._chosen is None:
            return self.choose(self.read_choice())
        return self._chosen

    def choose(self, figures: Figures) -> Figures:
        self._chosen = figures
        self.get = self.peek = partial(self._variable.get, figures)
        return figures


# A cache of anything worked out from tables must have IN_FORCE.get() in its key.
IN_FORCE = _InForce()
CELLS_READ: ContextVar[list[Cell] | None] = ContextVar("cells read", default=None)


@contextmanager
def using(figures: Figures) -> Iterator[None]:
    """Put `figures` in force for every table look-up in the block."""
    token = IN_FORCE.set(figures)
    try:
        yield
    finally:
        IN_FORCE.reset(token)


@contextmanager
def cells_read() -> Iterator[list[Cell]]:
    """Collect the cells that the block looks up."""
    found: list[Cell] = []
    token = CELLS_READ.set(found)
    try:
        yield found
    finally:
        CELLS_READ.reset(token)
