"""From what a player types to the terms of an index. `site_files/rank.js` does the same with the same lists."""

import re
import tomllib
from collections.abc import Container, Mapping
from functools import lru_cache
from importlib.resources import files
from itertools import pairwise

ENGLISH = tomllib.loads(files(__package__).joinpath("english.toml").read_text(encoding="utf-8"))

# Applied in order to each word. The patterns must mean the same in JavaScript.
SPELLINGS = (
    (r"manoeuv", "maneuv"),
    (r"(?<=maneuv)r(?:e(?!d))?", "er"),
    (r"(?<=arm|col|hon|fav|arb|lab|ghb|rum)our", "or"),
    (r"(?:(?<=cen)|(?<=me))tre(?=s?\b)", "ter"),
    (r"(?<=defen|offen)ce", "se"),
    (r"(?<=al|an|il|im|og|ol|or)is(?=e|ing|ation)", "iz"),
    (r"(?<=fue|ave|gna)ll(?=ed|ing)", "l"),
    (r"draught", "draft"),
)
PHRASES = {phrase: word for word, phrases in ENGLISH["phrases"].items() for phrase in phrases.split("; ")}
APOSTROPHE = r"['’]s\b|['’]"
WORD = r"[0-9]+(?:\.[0-9]+)+|[a-z0-9]+"
ENDINGS = ("", "s", "e", "es", "ed", "ing", "er", "ers", "ion", "ions", "ly", "y", "ies", "ied", "ment", "able")
SURE, GUESSED = 3, 2  # how much a word counts, as it stands and as mended

_WORD, _APOSTROPHE = re.compile(WORD), re.compile(APOSTROPHE, re.ASCII)
_SPELLINGS = [(re.compile(pattern), replacement) for pattern, replacement in SPELLINGS]
_LAST_WORDS = {phrase.split()[-1] for phrase in PHRASES}

Forms = Mapping[str, tuple[str, ...]]  # each known word's terms: none for a filler; its stem; then any word it is like


@lru_cache(maxsize=10_000)
def _respelt(word: str) -> str:
    for pattern, replacement in _SPELLINGS:
        word = pattern.sub(replacement, word)
    return word


def spelt(text: str) -> list[str]:
    """Its words in one spelling, with each of `PHRASES` as its one word."""
    found: list[str] = []
    for word in map(_respelt, _WORD.findall(_APOSTROPHE.sub("", text.lower()))):
        found.append(word)
        for size in (3, 2) if word in _LAST_WORDS else ():
            if meant := PHRASES.get(" ".join(found[-size:])):
                found[-size:] = [meant]
    return found


def joined(words: list[str], known: Container[str]) -> list[str]:
    """With "drop ship" as "dropship"."""
    found: list[str] = []
    for word in words:
        if found and found[-1] != "a" and word.isalpha() and found[-1] + word in known:
            found[-1] += word
        else:
            found.append(word)
    return found


def pairs(meanings: list[str]) -> list[str]:
    """A term for each two neighbours, in either order."""
    return [f"{a} {b}" if a < b else f"{b} {a}" for a, b in pairwise(meanings)]


def verbatim(words: list[str]) -> str:
    """A term for a whole question, fillers and all."""
    return "=" + "-".join(words)


def _slips(a: str, b: str) -> int:
    """How many letters were added, dropped, changed or swapped."""
    rows = [list(range(len(b) + 1))]
    for i, letter in enumerate(a):
        row = [i + 1]
        for j, other in enumerate(b):
            row.append(min(row[j] + 1, rows[i][j + 1] + 1, rows[i][j] + (letter != other)))
            if i and j and letter == b[j - 1] and other == a[i - 1]:
                row[-1] = min(row[-1], rows[i - 1][j - 1] + 1)
        rows.append(row)
    return rows[-1][-1]


def _inflected(word: str, forms: Forms) -> str | None:
    roots = (word.removesuffix(ending) for ending in ENDINGS if word.endswith(ending))
    return next((root + end for root in roots if len(root) > 3 for end in ENDINGS if root + end in forms), None)


def _mended(word: str, forms: Forms) -> str | None:
    """The nearest known word with the same first letter. Of equals, the one that `forms` lists first."""
    if len(word) < 4 or not word.isalpha():
        return None
    allowed = 1 if len(word) < 7 else 2
    near = (form for form in forms if form[0] == word[0] and abs(len(form) - len(word)) <= allowed)
    slips = {form: _slips(word, form) for form in near if len(set(word) - set(form)) <= allowed}
    return min((form for form in slips if slips[form] <= allowed), key=slips.__getitem__, default=None)


def _parted(word: str, forms: Forms) -> list[str]:
    """With "heatsinks" as "heat sinks"."""
    halves = ([word[:cut], word[cut:]] for cut in range(3, len(word) - 2))
    return next((parts for parts in halves if all(forms.get(part) for part in parts)), [])


def _understood(word: str, forms: Forms) -> list[tuple[str, int]]:
    """The known words that it stands for, and how much each counts."""
    if known := word if word in forms else _inflected(word, forms):
        return [(known, SURE)]
    mended = _mended(word, forms)
    return [(guess, GUESSED) for guess in ([mended] if mended else _parted(word, forms))]


def asked_terms(query: str, forms: Forms) -> dict[str, int]:
    """The terms of a question, and how much each counts."""
    terms, meanings = dict[str, int](), list[str]()
    words = spelt(query)
    for word in joined(words, forms):
        for known, trust in _understood(word, forms):
            terms |= dict.fromkeys(forms[known], trust)
            meanings += forms[known][-1:]
    return terms | dict.fromkeys([*pairs(meanings), verbatim(words)], SURE)
