"""What the reader has done: one small file in their own folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal

from rulesbook.core.errors import BadInput, FileError
from rulesbook.core.files import Format, read_bytes, write_file
from rulesbook.core.keeping import readers_folder
from rulesbook.core.plain_data import from_data
from rulesbook.learn.puzzles import Puzzle

FORMAT = Format("Rulesbook progress", 1, 1_000_000)
_OWED = 2  # right answers, before a kind of question that was missed stops coming back

Grade = Literal["solved", "par"]


@dataclass
class Progress:
    """Every key is a game's name, a slash, and the name of a chapter, a puzzle or a kind of question."""

    chapters: list[str] = field(default_factory=list)  # those that are finished
    puzzles: dict[str, Grade] = field(default_factory=dict)
    owed: dict[str, int] = field(default_factory=dict)
    latest: str = ""  # the chapter in which something was last done

    def grade(self, puzzle: Puzzle) -> Grade | None:
        return self.puzzles.get(f"{puzzle.game}/{puzzle.name}")

    def solve(self, puzzle: Puzzle, grade: Grade) -> None:
        """A star is never taken away."""
        if self.grade(puzzle) != "par":
            self.puzzles[f"{puzzle.game}/{puzzle.name}"] = grade
        self.latest = f"{puzzle.game}/{puzzle.chapter}"

    def finish(self, chapter: str, is_finished: bool = True) -> None:
        self.chapters = [it for it in self.chapters if it != chapter] + [chapter] * is_finished
        self.latest = chapter

    def answer(self, game: str, kind: str, is_right: bool) -> None:
        key = f"{game}/{kind}"
        if (owed := self.owed.pop(key, 0) - 1 if is_right else _OWED) > 0:
            self.owed[key] = owed


def path() -> Path:
    return readers_folder() / "progress.json"


def _read() -> tuple[Progress, bytes | None]:
    if not path().exists():
        return Progress(), None
    content = read_bytes(path(), FORMAT.limit)
    try:
        return from_data(Progress, FORMAT.decode(content, str(path())), str(path())), content
    except (BadInput, FileError) as error:
        raise FileError(f"{error} Mend it, or move it away to start afresh.") from None


def read() -> tuple[Progress, str]:
    """With the reason, if the file cannot be read. Nothing then counts as done, and the file is left alone."""
    try:
        return _read()[0], ""
    except FileError as error:
        return Progress(), f"Your progress is not being kept. {error}"


@contextmanager
def recording() -> Iterator[Progress]:
    """Read afresh and write back at once, since each open chapter has a kernel of its own."""
    try:
        progress, old = _read()
        yield progress
        write_file(path(), FORMAT.encode(asdict(progress), indent=1), over=old, make_folder=True)
    except FileError as error:
        raise FileError(f"Your progress is not being kept. {error}") from None
