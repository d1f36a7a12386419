"""Small pieces of English."""

from collections import Counter
from collections.abc import Iterable


def counted(count: float, noun: str, plural: str = "") -> str:
    """Such as "1 ship" or "2 ships"."""
    return f"{count} {noun}" if count == 1 else f"{count} {plural or noun + 's'}"


def tallied(items: Iterable[str]) -> list[str]:
    return [item if count == 1 else f"{item} ×{count}" for item, count in Counter(items).items()]
