"""A rule by its number, its heading or a question. `site_files/rank.js` takes the same steps."""

import re
from collections import Counter
from difflib import get_close_matches
from functools import cache

from rulesbook import catalog
from rulesbook.book.lookup.passage import Passage, by_mark, passages
from rulesbook.book.lookup.result import result_html
from rulesbook.book.lookup.words import asked_terms
from rulesbook.core.errors import BadInput, UnknownName

MAX_QUERY = 500
MOST_FOUND = 6
WEAKEST = 25  # percent of the best score
NUMBER = r"^(?:case |section |rule )?([0-9]+)(?:[.,]([0-9.]*?))?\.?$"


class Passages(tuple[Passage, ...]):
    """What a search found, best first."""

    @property
    def text(self) -> str:
        return "\n\n".join(passage.text for passage in self)

    def html(self, linked: bool = True) -> str:
        """Only the first has its tables and diagram unfolded."""
        return "".join(result_html(p, p.link if linked else None, is_open=p is self[0]) for p in self)

    def __repr__(self) -> str:
        return "\n\n".join(map(repr, self))

    def _repr_html_(self) -> str:
        return self.html()


@cache
def references(game: str) -> dict[str, list[int]]:
    """The places of the passages that each mark finds, in lower case, and each start of a number: "20." or "20.3"."""
    marks = [(mark.lower(), place) for place, passage in enumerate(passages(game)) for mark in passage.marks]
    numbers = [(mark, place) for mark, place in marks if re.fullmatch(r"\d+\.[\d.]+", mark)]
    groups = [(mark[:end], place) for mark, place in numbers for end in range(mark.index(".") + 1, len(mark))]
    sections = [(f"{start}0", place) for start, place in groups if re.fullmatch(r"\d+\.", start)]
    found: dict[str, dict[int, None]] = {}
    for reference, place in (*marks, *groups, *sections):
        found.setdefault(reference, {})[place] = None
    return {reference: list(places) for reference, places in found.items()}


def _by_words(game: str, query: str) -> list[int]:
    from rulesbook.book.lookup.index import index  # numpy is slow to import

    known = index(game)
    terms, sums, best = asked_terms(query, known.forms), Counter[int](), Counter[int]()
    for term, trust in terms.items():
        for entry, weight in known.weights(term):
            sums[entry] += trust * weight
    for entry, owner in enumerate(known.owners, len(known.ranks)):
        if entry in sums:
            best[owner] = max(best[owner], sums[entry])
    totals = [sums[place] and sums[place] + best[place] + sums[chapter] for place, chapter in enumerate(known.chapters)]
    scores = [
        total * (named if any(name in terms for name in names) else usual)
        for total, (usual, named), names in zip(totals, known.ranks, known.names, strict=True)
    ]
    places = sorted(range(len(scores)), key=lambda place: -scores[place])[:MOST_FOUND]
    return [place for place in places if 100 * scores[place] > WEAKEST * scores[places[0]]]


def _places(game: str, query: str) -> list[int]:
    if number := re.match(NUMBER, query.lower()):
        return references(game).get(f"{number[1]}.{number[2] or ''}", [])
    headed = references(game).get(query.lower(), [])
    if headed and query != query.lower():  # "heat sinks" is a heading of ship design, but also just words
        return headed
    worded = _by_words(game, query)
    return list(dict.fromkeys([*worded[:1], *headed, *worded]))[:MOST_FOUND]


def rule(game: str, reference: str | float) -> Passages:
    """A rule by its number ("20.34", or "20.3" for the group), its heading, or a question in your own words."""
    known, query = passages(catalog.known_game(game)), " ".join(str(reference).split()).strip("[]() ")
    if not query:
        raise UnknownName("Ask a question, or give a rule's number or heading.")
    if len(query) > MAX_QUERY:
        raise BadInput(f"A search has at most {MAX_QUERY} characters.")
    found = Passages(known[place] for place in _places(game, query))
    if not found:
        told, near = f"No {game} rule matches {query!r}.", get_close_matches(query, by_mark(game))
        raise UnknownName(f"{told} Try {', '.join(near)}." if near else told)
    return found
