"""Copying the large records that every move copies."""

from collections.abc import Callable, Collection
from dataclasses import fields
from typing import Any, TypeVar

T = TypeVar("T")


def copier(kind: type[T], own: Collection[str] = (), source: type | None = None) -> Callable[[Any], T]:
    """A function that copies a dataclass. The copy shares all but its `own` fields, which are copied in turn.

    With a `source`, which is a base of `kind`, it copies one of those, and leaves the other fields to be set.

    It is written out a line a field, as `dataclass` writes `__init__`. Going through `__dict__` would be plainer, but
    Python then reads the copy more slowly, which costs a twentieth of the speed of play. Past 30 fields, use slots too.
    """
    record: Any = source or kind
    lines = [f"twin.{it.name} = old.{it.name}{'.copy()' if it.name in own else ''}" for it in fields(record)]
    scope: dict[str, Any] = {"new": object.__new__, "kind": kind}
    exec("\n    ".join(["def copy(old):", "twin = new(kind)", *lines, "return twin"]), scope)
    copy: Callable[[Any], T] = scope["copy"]
    return copy
