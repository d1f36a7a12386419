"""Typed values to and from plain JSON data. Records go by field name, so their order in the code is free."""

import dataclasses
from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeVar

from rulesbook.core.errors import BadInput

T = TypeVar("T")

_PLAIN = frozenset({int, str, float, bool, type(None)})
_COORDINATES: set[type] = set()
_UNSAVED: dict[type, tuple[str, ...]] = {}


def coordinates(kind: type[T]) -> type[T]:
    """Mark a named tuple whose order is its meaning, such as x, y, z. It is stored as a list."""
    _COORDINATES.add(kind)
    return kind


def unsaved(*names: str) -> Callable[[type[T]], type[T]]:
    """Mark the fields of a record that are notes or caches. They need defaults, and are never stored."""

    def mark(kind: type[T]) -> type[T]:
        _UNSAVED[kind] = names
        return kind

    return mark


def maker(kind: type[T]) -> Callable[[tuple[Any, ...]], T]:
    """A named tuple's `_make` at twice the speed, for those made at every move. It must be given every field."""
    make: Any = tuple.__new__
    return partial(make, kind)


def changer(kind: type[T]) -> Callable[[T, dict[str, Any]], T]:
    """A named tuple's `_replace` at three times the speed, for wide ones that are changed at every move."""
    record_type: Any = kind
    make: Any = tuple.__new__
    places = {name: place for place, name in enumerate(record_type._fields)}

    def changed(record: Any, changes: dict[str, Any]) -> T:
        fields: Any = [*record[:]]  # the slice is a plain tuple, which is copied faster
        for name in changes:
            fields[places[name]] = changes[name]
        made: T = make(kind, fields)
        return made

    return changed


def _saved_fields(kind: type) -> tuple[str, ...] | None:
    """The names that a dataclass or named tuple is stored by. None for any other type."""
    if dataclasses.is_dataclass(kind):
        names = [field.name for field in dataclasses.fields(kind)]
    elif hasattr(kind, "_fields") and kind not in _COORDINATES:
        names = list(kind._fields)
    else:
        return None
    return tuple(name for name in names if name not in _UNSAVED.get(kind, ()))


saved_fields: Callable[[type], tuple[str, ...] | None] = cache(_saved_fields)


def to_data(value: Any) -> Any:
    """`value` as dicts, lists, text and numbers that share nothing with it."""
    # This runs over the whole state at every click, so each loop spares plain values the call.
    kind: type = type(value)
    if kind in _PLAIN:
        return value
    if (names := saved_fields(kind)) is not None:
        return {name: x if type(x := getattr(value, name)) in _PLAIN else to_data(x) for name in names}
    if isinstance(value, tuple | list):
        return [x if type(x) in _PLAIN else to_data(x) for x in value]
    if isinstance(value, dict):
        return {str(key): x if type(x) in _PLAIN else to_data(x) for key, x in value.items()}
    return _adapter(kind).dump_python(value, mode="json")


def to_brief_data(value: Any) -> Any:
    """As `to_data`, for people to read: a field that has its default is left out."""
    if (names := saved_fields(type(value))) is not None:
        usual = _defaults(type(value))
        fields = {name: getattr(value, name) for name in names}
        return {name: to_brief_data(x) for name, x in fields.items() if name not in usual or x != usual[name]}
    return list(map(to_brief_data, value)) if isinstance(value, tuple | list) else to_data(value)


def _defaults(kind: Any) -> dict[str, Any]:
    if not dataclasses.is_dataclass(kind):
        return dict(kind._field_defaults)
    fields = dataclasses.fields(kind)
    return {it.name: it.default_factory() if callable(it.default_factory) else it.default for it in fields}


def _new_adapter(kind: type) -> Any:
    from pydantic import TypeAdapter  # slow to import, so not before it is needed

    return TypeAdapter(kind)


_adapter: Callable[[type], Any] = cache(_new_adapter)


def _first_fault(error: Any, what: str) -> str:
    fault = error.errors()[0]
    field = ".".join(map(str, fault["loc"]))
    cause = fault["msg"].removeprefix("Value error, ").rstrip(".")
    if fault["type"] in ("unexpected_keyword_argument", "extra_forbidden"):
        cause = "There is no such field"
    return f"{what}, field {field!r}: {cause}." if field else f"{what}: {cause}."


def from_data(kind: type[T], data: object, what: str) -> T:
    """`data` as a `kind`, or `BadInput` that names the first wrong or unknown field of `what`."""
    from pydantic import ValidationError

    try:
        value: T = _adapter(kind).validate_python(data, extra="forbid")
    except ValidationError as error:
        raise BadInput(_first_fault(error, what)) from None
    return value


def well_typed(record: T) -> T:
    """`record`, or `BadInput` if a field is not of its declared type. A tuple may stand for a vector."""
    try:
        checked: T = _adapter(type(record)).validator.validate_python(record, strict=True)
    except ValueError as error:  # pydantic's ValidationError
        raise BadInput(_first_fault(error, type(record).__name__)) from None
    return checked
