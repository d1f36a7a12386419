"""The errors that a reader can cause. Each is one plain sentence."""

from collections.abc import Iterable, Iterator


class RulesbookError(Exception):
    """Base of every error that is the caller's to mend."""

    def _render_traceback_(self) -> list[str]:
        # IPython's hook: a gamer needs the message, not our call stack.
        return [f"{type(self).__name__}: {self}"]


class IllegalAction(RulesbookError):
    """The rules forbid an action. `rule` is the case number or heading that does."""

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(rule, reason)
        self.rule = rule
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.reason} [{self.rule}]"


class StaleAction(IllegalAction):
    """An action was chosen at an earlier moment of the game."""


class Bar:
    """Why something may not be done. Most only filter the offers, so the reason is worded when it is read.

    With `parts`, `template` is a format string. Users' names go in the parts.
    """

    __slots__ = ("_parts", "_template", "rule")

    def __init__(self, rule: str, template: str, *parts: object) -> None:
        self.rule = rule
        self._template = template
        self._parts = parts

    @property
    def reason(self) -> str:
        return self._template.format(*self._parts) if self._parts else self._template

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Bar) and (self.rule, self.reason) == (other.rule, other.reason)

    def __hash__(self) -> int:
        return hash(self.rule)

    def __iter__(self) -> Iterator[str]:
        return iter((self.rule, self.reason))

    def __repr__(self) -> str:
        return f"{self.reason} [{self.rule}]"


def refuse(bar: Bar | None) -> None:
    """Raise `bar`, if there is one."""
    if bar:
        raise IllegalAction(bar.rule, bar.reason)


class CannotUndo(RulesbookError):
    """There is no move to take back, or taking it back would be cheating."""


class BadInput(RulesbookError, ValueError):
    """A value is impossible or past a stated limit."""


class UnknownName(BadInput, LookupError):
    """A name that is not among the known ones."""


class FileError(RulesbookError, ValueError):
    """A file cannot be read or written."""


class UnprintedFigure(RulesbookError):
    """Strict play met a `borrowed` or `house` figure."""


def unknown(what: str, name: object, known: Iterable[object]) -> UnknownName:
    """The error for a wrong name, with the right ones listed."""
    return UnknownName(f"There is no {what} {name!r}. Choose from: {', '.join(map(str, known)) or '(none)'}.")


def whole_number(name: str, value: object, low: int, high: int) -> int:
    """`value`, if it is an int from `low` to `high`."""
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        raise BadInput(f"{name} must be a whole number from {low} to {high}, not {value!r}.")
    return value


def real_number(name: str, value: object, low: float, high: float) -> float:
    """`value`, if it is an int or a float from `low` to `high`."""
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        raise BadInput(f"{name} must be a number from {low:,} to {high:,}, not {value!r}.")
    return value


def true_or_false(what: str, value: object) -> bool:
    """`value`, if it is a plain yes or no. Any text would count as true, even "no"."""
    if not isinstance(value, bool):
        raise BadInput(f"{what} must be True or False, not {value!r}.")
    return value
