"""The static edition's look-up: each game's index and results, worked out in advance, and an anchor at every rule."""

import json
import re
from collections.abc import Iterator
from html import escape, unescape
from pathlib import Path
from urllib.parse import quote

from rulesbook import catalog
from rulesbook.book.chapters import anchor
from rulesbook.book.lookup import Passage, passages, search, words
from rulesbook.book.lookup.result import result_parts

_FILES = Path(__file__).parent / "site_files"
_MARKED = re.compile(r"(<p>|<li>)<strong>(?=\[([^\]]+)\])")


def _rule_id(mark: str) -> str:
    return f"rule-{anchor(mark)}"


def anchored(html: str) -> str:
    """With an id on the bold marks that open each rule."""
    return _MARKED.sub(lambda found: f'{found[1]}<strong id="{escape(_rule_id(unescape(found[2])))}">', html)


def address_of(passage: Passage) -> str:
    return f"{passage.chapter.key}.html#{quote(_rule_id(passage.marks[0]))}"


def _shelf(game: str) -> dict[str, object]:
    from rulesbook.book.lookup.index import index  # numpy is slow to import

    known, parts = index(game), dict[str, int]()  # rules share tables and diagrams, so each is written once
    results = [
        [parts.setdefault(part, len(parts)) for part in result_parts(passage, address_of(passage), is_open=True)]
        for passage in passages(game)
    ]
    return {
        "references": list(search.references(game).items()),
        "forms": list(known.forms.items()),
        "weights": [(term, known.weights(term)) for term in known.terms],
        "owners": known.owners,
        "chapters": known.chapters,
        "ranks": known.ranks,
        "names": known.names,
        "results": results,
        "parts": list(parts),
    }


def search_files() -> Iterator[tuple[str, str]]:
    """Scripts, since a page that is opened from disk cannot fetch."""
    for game in catalog.games():
        yield f"{game}/look-up.js", f'shelve("{game}", {json.dumps(_shelf(game), separators=(",", ":"))});'
    settings = {
        "GAMES": {game: catalog.title(game).full_name for game in catalog.games()},
        **{name: getattr(words, name) for name in ("SPELLINGS", "PHRASES", "APOSTROPHE", "WORD")},
        **{name: getattr(words, name) for name in ("ENDINGS", "SURE", "GUESSED")},
        **{name: getattr(search, name) for name in ("MAX_QUERY", "MOST_FOUND", "WEAKEST", "NUMBER")},
    }
    constants = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in settings.items())
    yield "rank.js", constants + (_FILES / "rank.js").read_text(encoding="utf-8")
