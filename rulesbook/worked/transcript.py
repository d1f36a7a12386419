"""What a telling has said so far: its words, questions, steps and answers."""

from dataclasses import replace

from rulesbook.book.examples import Example, judged
from rulesbook.worked.beats import Line, Part, Picture, Words

_ERRATA = {True: "The official errata mend it.", False: "No official erratum that we have mends it."}


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "." * (not text.endswith((".", "?", "!")))


class Transcript:
    """If it `is_the_books`, no input or die has been changed, so the printed answers apply."""

    def __init__(self, name: str, rule: str, is_the_books: bool) -> None:
        self.name, self.rule, self.is_the_books = name, rule, is_the_books
        self.beats: list[Words | Picture | Line | Part] = []
        self._part: Part | None = None

    def _add(self, *beats: Words | Picture | Line) -> None:
        for beat in beats:
            self._part.beats.append(beat) if self._part else self.beats.append(beat)

    def say(self, text: str) -> None:
        """The situation, or a remark. Never the working."""
        self._add(Words(text))

    def ask(self, question: str, id: str = "", rule: str = "") -> None:
        """Open a question, which `answer` closes. One that the book does not ask has no `id`."""
        self._part = Part(id, question, rule or self.rule)
        self.beats.append(self._part)

    def answer(
        self,
        computed: object,
        *,
        printed: object = None,
        tolerance: float = 0,
        misprint: str = "",
        correct: object = None,
        in_errata: bool = False,
        rests_on: str = "",
    ) -> None:
        """A `misprint` says why the book is wrong, and needs the `correct` answer and a `slip`."""
        part, self._part = self._part, None
        assert part, "ask before you answer"
        part.computed, part.tolerance = computed, tolerance
        if part.id and self.is_the_books:
            assert not misprint or (correct is not None and any(line.slip for line in part.lines)), part.id
            note = misprint and f"{sentence(misprint)} {_ERRATA[in_errata]}"
            part.example = judged(part.id, printed, computed, tolerance, note, rests_on, correct)

    def slip(self, text: str, at: str = "") -> None:
        """Say what the book does instead of the last step, or of the last one that has the words `at`."""
        if self.is_the_books and self._part:
            beats = self._part.beats
            place = max(i for i, beat in enumerate(beats) if isinstance(beat, Line) and at in beat.text)
            beats[place] = Line._make(beats[place])._replace(slip=sentence(text))

    # What came of it.

    @property
    def parts(self) -> list[Part]:
        return [beat for beat in self.beats if isinstance(beat, Part)]

    def lines_up_to(self, part: Part | None) -> list[Line]:
        """Every step as far as the end of `part`."""
        found: list[Line] = []
        for beat in self.beats:
            found += beat.lines if isinstance(beat, Part) else [beat] if isinstance(beat, Line) else []
            if beat is part:
                break
        return found

    @property
    def has_picture(self) -> bool:
        return any(isinstance(beat, Picture) for beat in (*self.beats, *(b for p in self.parts for b in p.beats)))

    @property
    def examples(self) -> list[Example]:
        """Each stands alone: it has all that was said and done outside the questions, up to its own."""
        found, said, done = [], [], []
        for beat in self.beats:
            if isinstance(beat, Words):
                said.append(beat.text)
            elif isinstance(beat, Line):
                done.append(beat)
            elif isinstance(beat, Part) and beat.example:
                question, steps = " ".join([*said, beat.question]), [*done, *beat.lines]
                told = replace(beat.example, game=self.name, rule=beat.rule, question=question)
                is_played = any(line.kind for line in beat.lines)
                found.append(replace(told, steps=list(map(str, steps)), played=is_played, pictured=self.has_picture))
        return found
