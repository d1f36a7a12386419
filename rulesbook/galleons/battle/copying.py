"""Copying the large records that every move copies: the campaign, the battle, and a ship's sheet."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeVar

T = TypeVar("T")


def copier(kind: type[T]) -> Callable[[T], T]:
    """A shallow copy for a dataclass with slots. It is written out a line a field, as `dataclass` writes `__init__`.

    With slots the copies take a third of the memory and of the garbage collector's time.
    """
    record: Any = kind
    lines = [f"twin.{field.name} = old.{field.name}" for field in fields(record)]
    scope: dict[str, Any] = {"new": object.__new__, "kind": kind}
    exec("\n    ".join(["def copy(old):", "twin = new(kind)", *lines, "return twin"]), scope)
    copy: Callable[[T], T] = scope["copy"]
    return copy
