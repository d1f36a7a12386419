"""Typed values to and from plain JSON data, with faults named by field."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from rulesbook.core.errors import BadInput

T = TypeVar("T")


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def to_data(value: object) -> Any:
    return _adapter(type(value)).dump_python(value, mode="json")


def from_data(kind: type[T], data: object, what: str) -> T:
    """`data` as a `kind`, or `BadInput` that names the first wrong field of `what`."""
    try:
        value: T = _adapter(kind).validate_python(data)
    except ValidationError as error:
        fault = error.errors()[0]
        field = ".".join(map(str, fault["loc"]))
        cause = fault["msg"].removeprefix("Value error, ").rstrip(".")
        raise BadInput(f"{what}{f', field {field!r}' if field else ''}: {cause}.") from None
    return value
