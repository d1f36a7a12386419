"""How much each term says for each passage: BM25 over a passage as a whole, and over each way of asking for it."""

import logging
import tomllib
from collections import Counter
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from itertools import chain
from math import sqrt
from typing import Any, NamedTuple

import bm25s
from snowballstemmer.english_stemmer import EnglishStemmer

from rulesbook.book.lookup.passage import Passage, passages
from rulesbook.book.lookup.words import ENGLISH, Forms, joined, pairs, spelt, verbatim

# What a passage's score is multiplied by: as a rule, and when the question names its part of the rules.
RANKS = {"basic": (100, 115), "optional": (91, 115), "variant": (65, 250)}
_ASKED, _CHAPTER = 0.45, 0.6  # what the best way of asking and the chapter add, against the passage itself
# Against a word that is like no other:
_PAIR = 0.25  # two words side by side
_ALIKE, _EXACT = 0.8, 0.45  # any word of a line of `alike`, and what the very word adds to that
_NAMING = 0.4  # a word that names a part of the rules, and so has counted already
_FIGURE = 0.4  # a number, which is more often the asker's own than the rule's

logging.getLogger("bm25s").setLevel(logging.WARNING)  # it sets DEBUG for itself


class Part(NamedTuple):
    """A part of a game's rules, such as its optional ones. `names` are the words that ask for it."""

    rank: str = "basic"
    names: str = ""


class _Entry(NamedTuple):
    """A passage's words."""

    part: Part
    asked: list[list[str]]
    text: list[list[str]]


def _data(game: str, name: str) -> dict[str, Any]:
    """A file that the game need not have. It is read unchecked, since starting pydantic would slow the first search."""
    path = files("rulesbook").joinpath(game, "data", name)
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}


def players_words(game: str) -> dict[str, Any]:
    return {"alike": [], "parts": []} | _data(game, "lookup.toml")


def _phrases(texts: Iterable[str]) -> list[list[str]]:
    """The words of each, once."""
    return [list(words) for words in dict.fromkeys(tuple(spelt(phrase)) for phrase in ";".join(texts).split(";"))]


def _entries(game: str, parts: list[dict[str, Any]]) -> list[_Entry]:
    part_of = {mark: Part(part["rank"], part.get("names", "")) for part in parts for mark in part["asked"]}
    asked = {mark: [ways] for part in parts for mark, ways in part["asked"].items()}
    for word, term in _data(game, "glossary.toml").items():
        asked.setdefault(term.get("rule", ""), []).extend((word, *term.get("also", ())))

    def entry(passage: Passage) -> _Entry:
        part = next((part_of[mark] for mark in passage.marks if mark in part_of), Part())
        ways = (way for mark in passage.marks for way in (mark, *asked.get(mark, ())))
        text = (passage.plain_text, passage.section, part.names, *_table_words(passage))
        return _Entry(part, _phrases(ways), _phrases(text))

    return list(map(entry, passages(game)))


def _table_words(passage: Passage) -> Iterable[str]:
    """Titles, and the rows' names: weapons, ships and the like."""
    for table in passage.tables:
        yield table.title
        yield " ".join(label for label in table.labels[table.row_axes[0]] if label[:1].isalpha())


def _forms(words: Iterable[str], alike: list[str]) -> Forms:
    stem, fillers = cache(EnglishStemmer().stemWord), spelt(ENGLISH["fillers"])
    lines = [spelt(line) for line in (*alike, *ENGLISH["alike"])]
    likeness: dict[str, str] = {}
    for line in lines:
        meaning = likeness.get(stem(line[0]), f"~{line[0]}")
        likeness = dict.fromkeys(map(stem, line), meaning) | likeness
    known: dict[str, tuple[str, ...]] = {}
    for word in (*words, *(word for line in lines for word in line)):
        root = stem(word)
        known[word] = (root, likeness[root]) if root in likeness else (root,)
    return known | dict.fromkeys(fillers, ())


def _ranker(documents: list[list[str]], k1: float, b: float) -> bm25s.BM25:
    ranker = bm25s.BM25(k1=k1, b=b)
    ranker.index(documents or [[""]], show_progress=False)  # a new game has no chapters yet
    return ranker


def _scores(ranker: bm25s.BM25, term: str) -> dict[int, float]:
    scores = ranker.get_scores([term])
    return {int(place): float(scores[place]) for place in scores.nonzero()[0]}


class Index:
    """Its entries are the passages in reading order, then every way of asking for one, and then the chapters.

    A chapter has each term at its best passage's weight, so a question's other words lean towards the right subject.
    """

    def __init__(self, game: str) -> None:
        data = players_words(game)
        entries = _entries(game, data["parts"])
        counts = Counter(chain.from_iterable(words for entry in entries for words in (*entry.asked, *entry.text)))
        self.forms = _forms((word for word, _ in counts.most_common()), data["alike"])
        asked = [[[*self._terms(way), verbatim(way)] for way in entry.asked] for entry in entries]
        wholes = [
            [term for terms in (*ways, *ways, *map(self._terms, entry.text)) for term in terms]
            for entry, ways in zip(entries, asked, strict=True)
        ]
        self._uses = Counter(chain.from_iterable(wholes))
        self._wholes = _ranker(wholes, k1=0.9, b=0.4)
        self._asked = _ranker([terms for ways in asked for terms in ways], k1=1.2, b=0.8)
        self.owners = [place for place, ways in enumerate(asked) for _ in ways]
        keys = [passage.chapter.key for passage in passages(game)]
        self.chapters = [len(wholes) + len(self.owners) + keys.index(key) for key in keys]
        self.ranks = [RANKS[entry.part.rank] for entry in entries]
        self.names = [[self.forms[word][-1] for word in spelt(entry.part.names)] for entry in entries]
        self._naming = {term for entry in entries for word in spelt(entry.part.names) for term in self.forms[word]}
        self._exact = {terms[0] for terms in self.forms.values() if len(terms) > 1}

    def _terms(self, words: list[str]) -> list[str]:
        found = [terms for word in words if (terms := self.forms[word])]
        compounds = [self.forms[word] for word in joined(words, self.forms) if word not in words]
        return [term for terms in (*found, *compounds) for term in terms] + pairs([terms[-1] for terms in found])

    @property
    def terms(self) -> list[str]:
        return sorted(self._uses)

    def _share(self, term: str, users: int) -> float:
        share = _PAIR if " " in term else _ALIKE if term[0] == "~" else _EXACT if term in self._exact else 1
        share *= _NAMING if term in self._naming else _FIGURE if term.isdigit() else 1
        # A word that passages repeat is what they are about. One that each says once is said in passing.
        return share * sqrt((self._uses[term] + 1) / (users + 1))

    def weights(self, term: str) -> list[tuple[int, int]]:
        """Entries and what the term adds to each. Whole numbers, so that JavaScript's sums are the same."""
        if term not in self._uses:
            return []
        wholes = _scores(self._wholes, term)
        found = wholes | {len(self.ranks) + way: _ASKED * score for way, score in _scores(self._asked, term).items()}
        for place, score in wholes.items():
            found[self.chapters[place]] = max(found.get(self.chapters[place], 0), _CHAPTER * score)
        share = 100 * self._share(term, len(wholes))
        return [(entry, round(share * score)) for entry, score in found.items()]


@cache
def index(game: str) -> Index:
    return Index(game)
