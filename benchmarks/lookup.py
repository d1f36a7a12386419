"""How often the look-up puts the right rule first, and how fast it is.

python -m benchmarks.lookup [QUESTIONS] [--misses]

`--misses` lists the failures of the tuning half only.
"""

import sys
from pathlib import Path
from statistics import median
from time import process_time
from typing import NamedTuple

import rulesbook as rb

QUESTIONS = Path(__file__).with_name("lookup_questions.txt")


class Question(NamedTuple):
    game: str
    words: str
    marks: set[str]

    def found(self) -> list[tuple[str, ...]]:
        try:
            return [passage.marks for passage in rb.rule(self.game, self.words)]
        except rb.UnknownName:
            return []

    def is_within(self, places: int) -> bool:
        return any(self.marks.intersection(marks) for marks in self.found()[:places])


def questions(path: Path = QUESTIONS) -> list[Question]:
    lines = [line.split(" | ") for line in path.read_text(encoding="utf-8").splitlines() if line and line[0] != "#"]
    return [Question(game, words, set(marks.split("; "))) for game, words, marks in lines]


def share(asked: list[Question], places: int) -> float:
    return sum(question.is_within(places) for question in asked) / len(asked)


def main() -> None:
    asked = questions(*(Path(name) for name in sys.argv[1:] if name != "--misses"))
    times: dict[str, list[float]] = {}
    for question in asked:
        start = process_time()
        question.found()
        times.setdefault(question.game, []).append(1000 * (process_time() - start))
    for game, (first, *later) in times.items():
        print(f"{game}: first search {first:.0f} ms, then a median of {median(later):.1f} and at most {max(later):.1f}")
    for name, half in (("tuning", asked[::2]), ("held out", asked[1::2])):
        print(f"{name}: of {len(half)}, {share(half, 1):.0%} first and {share(half, 3):.0%} in the first three")
    for question in asked[::2] if "--misses" in sys.argv else ():
        if not question.is_within(1):
            print(question.game, question.words, sorted(question.marks), question.found()[:3], sep=" | ")


if __name__ == "__main__":
    main()
