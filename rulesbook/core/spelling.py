"""Words from a fixed list, as people type them into a file."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any, TypeAlias

# For each field, the words that it takes, or the vocabulary of the records that it holds.
Vocabulary: TypeAlias = Mapping[str, "tuple[str, ...] | Vocabulary"]

_IGNORED = re.compile(r"[\s_\-\u2010-\u2015]|\.\s*$")


def _bare(word: str) -> str:
    return _IGNORED.sub("", unicodedata.normalize("NFKC", word).casefold())


def respelt(data: Any, words: tuple[str, ...] | Vocabulary) -> Any:
    """JSON data with each listed word as the list has it, whatever its capitals, spaces and hyphens.

    Anything else is left as it is, for the caller's own checks to name.
    """
    if isinstance(data, list):
        return [respelt(entry, words) for entry in data]
    if isinstance(data, dict) and isinstance(words, Mapping):
        return {field: respelt(value, words[field]) if field in words else value for field, value in data.items()}
    if isinstance(data, str) and isinstance(words, tuple) and data not in words:
        typed = _bare(data)
        return next((word for word in words if _bare(word) == typed), data)
    return data
