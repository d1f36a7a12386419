"""Copying a record that has slots. A war is copied at every move, and a loop over its fields is too slow."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeVar

T = TypeVar("T")


def copier(source: type[Any], into: type[T]) -> Callable[[Any], T]:
    """A function that gives a new `into` the fields of a `source`. It is written out, as a dataclass's methods are."""
    lines = ["twin = new(into)", *(f"twin.{f.name} = record.{f.name}" for f in fields(source)), "return twin"]
    names: dict[str, Any] = {"new": object.__new__, "into": into}
    exec("\n    ".join(["def copy(record):", *lines]), names)
    copy: Callable[[Any], T] = names["copy"]
    return copy
