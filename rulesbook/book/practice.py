"""Endless seeded questions. Each game's `practice` module lists the functions that make them in `QUESTIONS`."""

from collections.abc import Callable
from importlib import import_module
from random import Random

from rulesbook import catalog
from rulesbook.core.errors import unknown
from rulesbook.core.questions import Question


def kinds(game: str) -> dict[str, Callable[[Random], Question]]:
    """The kinds of question that a game has."""
    return dict(import_module(f"rulesbook.{catalog.title(game).name}.practice").QUESTIONS)


def question(game: str, kind: str | None = None, seed: int = 0) -> Question:
    """The question numbered `seed`: of one kind, or of any."""
    known, rng = kinds(game), Random(f"{game} {seed}")
    if kind is not None and kind not in known:
        raise unknown("kind of question", kind, known)
    return known[kind or rng.choice(list(known))](rng)
