"""Finding a rule. A rule is worded only in its chapter, so that is what is searched."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, cached_property
from html import escape
from math import log
from urllib.parse import quote

from rulesbook import catalog
from rulesbook.book.chapters import Chapter, anchor, chapters
from rulesbook.book.examples import Example, stored_examples
from rulesbook.core.errors import BadInput, UnknownName
from rulesbook.core.rulings import Rulings

MAX_QUERY = 200
MOST_FOUND = 6

_MARKS = re.compile(r"(?:[-*] |\d+\. )?\*\*((?:\[[^\]]+\],? ?)+)\*\* ?")
_BLOCK_START = re.compile(r"\n\n+|\n(?=#|(?:[-*] |\d+\. )\*\*\[)")
_FILLER = frozenset(["a", "an", "and", "can", "do", "doe", "how", "i", "in", "is", "my", "of", "the", "to", "what"])


@dataclass(frozen=True, repr=False)
class Passage:
    """A chapter's wording of some rules, as Markdown. `marks` are their case numbers or headings."""

    game: str
    marks: tuple[str, ...]
    text: str
    chapter: Chapter
    section: str
    examples: tuple[Example, ...]

    @property
    def rulings(self) -> Rulings:
        return Rulings(ruling for ruling in catalog.rulings(self.game) if ruling.rule in self.marks)

    @cached_property
    def plain_text(self) -> str:
        return " ".join(re.sub(r"[*`]", "", self.text).split())

    @property
    def link(self) -> str | None:
        """A relative link to its chapter, or None if the running notebook is not in a copy of the book."""
        address = self.chapter.address
        way = next((up for up in ("", "../") if os.path.isfile(up + address)), None)
        return None if way is None else f"{way}{address}#{quote(anchor(self.section))}"

    def __repr__(self) -> str:
        marks = " ".join(f"[{mark}]" for mark in self.marks)
        lines = [f"{marks} {self.plain_text}", f"Chapter: {self.chapter.title}"]
        return "\n".join([*lines, *map(repr, self.rulings), *map(repr, self.examples)])

    def _repr_html_(self) -> str:
        import mistune

        marks = escape(" ".join(f"[{mark}]" for mark in self.marks))
        place = escape(self.section if self.section == self.chapter.title else f"{self.chapter.title}: {self.section}")
        if link := self.link:
            place = f'<a href="{escape(link)}" target="_blank" style="text-decoration:underline">{place}</a>'
        wording = mistune.create_markdown(plugins=["table"])(self.text)
        extras = self.rulings._repr_html_() + "".join(example._repr_html_() for example in self.examples)
        return f'<div style="line-height:1.5;margin-bottom:14px"><b>{marks}</b> {place}{wording}{extras}</div>'


class Passages(tuple[Passage, ...]):
    """What a search found, best first."""

    @property
    def text(self) -> str:
        return "\n\n".join(passage.text for passage in self)

    def __repr__(self) -> str:
        return "\n\n".join(map(repr, self))

    def _repr_html_(self) -> str:
        return "".join(passage._repr_html_() for passage in self)


def _worded_rules(markdown: str, section: str) -> Iterator[tuple[str, tuple[str, ...], str]]:
    """Section, marks and text of each marked block, and one unmarked entry for each heading."""
    blocks = [block.strip("\n") for block in _BLOCK_START.split(markdown) if block.strip()]
    for place, block in enumerate(blocks):
        if block.startswith("#"):
            section = block.partition("\n")[0].lstrip("# ")
            yield section, (), ""
        elif found := _MARKS.match(block):
            text = [block[found.end() :]]
            for later in blocks[place + 1 :]:
                # A cell's last paragraph introduces the code below it; a list or table goes on with the rule.
                if later.startswith("#") or _MARKS.match(later) or (later is blocks[-1] and later[0] not in "|-1"):
                    break
                text.append(later)
            yield section, tuple(re.findall(r"\[([^\]]+)\]", found[1])), "\n\n".join(text)


def _passages(game: str, chapter: Chapter) -> Iterator[Passage]:
    section, worded, examples = chapter.title, [], []
    for cell in chapter.cells:
        examples += [(section, example) for example in stored_examples(cell.outputs)]
        if cell.kind == "markdown":
            found = list(_worded_rules(cell.source, section))
            section = found[-1][0] if found else section
            worded += [entry for entry in found if entry[1]]
    for section, marks, text in worded:
        if all(re.fullmatch(r"\d+\.\d+", mark) for mark in marks):  # an example's id carries its case number
            own = [example for _, example in examples if set(example.id.split("-")) & set(marks)]
        else:
            own = [example for place, example in examples if place == section]
            own = own or [example for place, example in examples if all(place != entry[0] for entry in worded)]
        yield Passage(game, marks, text, chapter, section, tuple(own))


@cache
def passages(game: str) -> tuple[Passage, ...]:
    """Every worded rule of a game, in reading order."""
    return tuple(passage for chapter in chapters(catalog.title(game).name) for passage in _passages(game, chapter))


@cache
def by_mark(game: str) -> dict[str, Passage]:
    return {mark: passage for passage in reversed(passages(game)) for mark in passage.marks}


def _words(text: str) -> list[str]:
    """Lower-case stems, so that "crippled ships" finds "cripple" and "ship"."""
    return [re.sub(r"(?<=\w{3})(ing|ed|es|e|s)$", "", word) for word in re.findall(r"\w+", text.casefold())]


@cache
def _index(game: str) -> list[tuple[Passage, list[str], set[str]]]:
    return [(p, _words(p.text), set(_words(" ".join((*p.marks, p.section))))) for p in passages(game)]


def _by_words(game: str, query: str) -> list[Passage]:
    index, wanted = _index(game), set(_words(query)) - _FILLER
    rarity = {w: log(1 + len(index) / (1 + sum(w in text for _, text, _ in index))) for w in sorted(wanted)}
    scored = []
    for passage, text, headings in index:
        if hits := [word for word in rarity if word in text or word in headings]:
            weight = sum(rarity[w] * ((1.5 if w in headings else 0) + log(1 + text.count(w))) for w in hits)
            scored.append((len(hits), weight, passage))
    most = max((hits for hits, _, _ in scored), default=0)
    return [passage for hits, _, passage in sorted(scored, key=lambda s: -s[1]) if hits == most][:MOST_FOUND]


def rule(game: str, reference: str | float) -> Passages:
    """A rule by its number ("20.34", or "20.3" for the group), its heading, or some of its words."""
    known, query = passages(catalog.title(game).name), " ".join(str(reference).split()).strip("[]() ")
    if len(query) > MAX_QUERY:
        raise BadInput(f"A search has at most {MAX_QUERY} characters.")
    found = [p for p in known if query.casefold() in (mark.casefold() for mark in p.marks)]
    if number := re.fullmatch(r"(?:case |section |rule )?(\d+)(?:[.,]([\d.]*))?", query, re.IGNORECASE):
        stem = f"{number[1]}.{'' if number[2] in (None, '0') else number[2]}"
        found += [p for p in known if p not in found and any(mark.startswith(stem) for mark in p.marks)]
    elif not found:
        found = _by_words(game, query)
    if not found:
        told, near = f"No {game} rule matches {query!r}.", get_close_matches(query, by_mark(game))
        raise UnknownName(f"{told} Try {', '.join(near)}." if near else told)
    return Passages(found)
