"""Each game's own words, from its `data/glossary.toml`. In a text they explain themselves when pointed at."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from html import escape
from importlib.resources import files

from rulesbook import catalog
from rulesbook.core.plain_data import from_data

# Tags, code, links, headings and rules' marks.
_LEFT_ALONE = r"<[^<>\n]+>|`[^`]*`|\[[^\]]*\](?:\([^)]*\))?|&\w+;|^#.*$"
_EXPLAINED = re.compile(r'<abbr title="[^"]*">(.*?)</abbr>', re.DOTALL)


@dataclass(frozen=True)
class Term:
    """`also` has its other forms, apart from a plural in s. A form with a capital matches only as it is written."""

    meaning: str
    rule: str = ""
    also: tuple[str, ...] = ()


class Glossary(dict[str, Term]):
    def __repr__(self) -> str:
        return "\n".join(f"{word}: {term.meaning}" + f" [{term.rule}]" * bool(term.rule) for word, term in self.items())

    def _repr_html_(self) -> str:
        lines = (
            f'<p style="break-inside:avoid;margin:0 0 6px"><b>{escape(word)}</b>: {escape(term.meaning)}'
            + f" <small>[{escape(term.rule)}]</small>" * bool(term.rule)
            for word, term in self.items()
        )
        return f'<div style="columns:2 320px;column-gap:28px;line-height:1.4">{"</p>".join([*lines, ""])}</div>'


@cache
def _glossary(game: str) -> Glossary:
    path = files("rulesbook").joinpath(game, "data", "glossary.toml")
    terms = (
        from_data(dict[str, Term], tomllib.loads(path.read_text(encoding="utf-8")), path.name) if path.is_file() else {}
    )
    return Glossary(sorted(terms.items(), key=lambda entry: entry[0].casefold()))


def glossary(game: str) -> Glossary:
    """A game's terms, each with its `meaning` and its `rule`."""
    return Glossary(_glossary(catalog.known_game(game)))


def _pattern(form: str) -> str:
    spaced = r"\s+".join(map(re.escape, form.split()))
    return f"(?i:{spaced})" if form.islower() else spaced


@cache
def _finder(game: str) -> tuple[re.Pattern[str], list[str]]:
    """A group for each form, the longest first, and the word that each stands for."""
    forms = [(form, word) for word, term in _glossary(game).items() for form in (word, *term.also)]
    forms.sort(key=lambda entry: -len(entry[0]))
    groups = "|".join(f"({_pattern(form)}s?)" for form, _ in forms) or "(?!)"
    return re.compile(rf"{_LEFT_ALONE}|(?<![\w-])(?:{groups})(?![\w-])", re.MULTILINE), [word for _, word in forms]


def uses(game: str, text: str) -> list[tuple[str, int, int]]:
    """Each term in some Markdown or HTML, with where it starts and ends."""
    finder, words = _finder(game)
    return [(words[found.lastindex - 1], *found.span()) for found in finder.finditer(text) if found.lastindex]


def explained(game: str, text: str, seen: set[str] | None = None) -> str:
    """Markdown or HTML in which the first use of each term carries its meaning. Those `seen` already do not."""
    seen, parts, done = set() if seen is None else seen, [], 0
    for word, start, end in uses(game, text):
        if word not in seen:
            seen.add(word)
            parts += [
                text[done:start],
                f'<abbr title="{escape(_glossary(game)[word].meaning)}">{text[start:end]}</abbr>',
            ]
            done = end
    return "".join([*parts, text[done:]])


def unexplained(text: str) -> str:
    return _EXPLAINED.sub(r"\1", text)
