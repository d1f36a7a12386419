"""Endless seeded questions. Each game's `practice` module lists the functions that make them in `QUESTIONS`."""

from collections.abc import Callable, Sequence
from importlib import import_module
from random import Random

from rulesbook import catalog
from rulesbook.core.errors import unknown
from rulesbook.core.questions import Question


def kinds(game: str) -> dict[str, Callable[[Random], Question]]:
    """The kinds of question that a game has."""
    return dict(import_module(f"rulesbook.{catalog.title(game).name}.practice").QUESTIONS)


def drawn(game: str, kind: str | None, seed: int, missed: Sequence[str] = ()) -> tuple[str, Question]:
    """The question numbered `seed`, and its kind. With no `kind`, every other one is of a kind that was `missed`."""
    known, rng = kinds(game), Random(f"{game} {seed}")
    if kind is not None and kind not in known:
        raise unknown("kind of question", kind, known)
    kind = kind or rng.choice(missed if missed and seed % 2 else list(known))
    return kind, known[kind](rng)


def question(game: str, kind: str | None = None, seed: int = 0) -> Question:
    """The question numbered `seed`: of one kind, or of any."""
    return drawn(game, kind, seed)[1]
