"""Endless seeded questions. Each module here is named for its game, and lists its makers in `QUESTIONS`."""

from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules
from random import Random

from rulesbook import catalog
from rulesbook.book.exercises import Question
from rulesbook.core.errors import unknown


def kinds(game: str) -> dict[str, Callable[[Random], Question]]:
    """The kinds of question that a game has."""
    name = catalog.title(game).name
    modules = [module.name for module in iter_modules(__path__) if module.name.partition("_")[0] == name]
    return {kind: make for m in modules for kind, make in import_module(f"{__name__}.{m}").QUESTIONS.items()}


def question(game: str, kind: str | None = None, seed: int = 0) -> Question:
    """The question numbered `seed`: of one kind, or of any."""
    known, rng = kinds(game), Random(f"{game} {seed}")
    if kind is not None and kind not in known:
        raise unknown("kind of question", kind, known)
    return known[kind or rng.choice(list(known))](rng)
