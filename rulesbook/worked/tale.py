"""One telling of a story. Its author's function calls these methods; the steps come from the engine."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import Any, TypeVar

from rulesbook import catalog
from rulesbook.book.examples import Example, judged, worded
from rulesbook.core import Action, Cell, Dice
from rulesbook.core.actions import EnterRoll
from rulesbook.core.chance import chances
from rulesbook.core.errors import BadInput, IllegalAction
from rulesbook.core.events import Event
from rulesbook.core.game import Game
from rulesbook.core.markup import Html
from rulesbook.tabletop import Card, Hand
from rulesbook.worked.beats import Line, Part, Picture, Words
from rulesbook.worked.cup import Cup, Rolled
from rulesbook.worked.pictures import Drawable, Framing, Size, board_at, drawn

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)

_MOST_MOVES = 200
_ERRATA = {True: "The official errata mend it.", False: "No official erratum that we have mends it."}


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "." * (not text.endswith((".", "?", "!")))


def _play(game: Game, order: Action, dice: Dice) -> None:
    game.play(order)
    while game.waiting:
        number, sides, why = game.waiting.throw
        game.play(EnterRoll(dice.roll(why, number, sides)))


class Tale:
    """If it `is_the_books`, no input or die has been changed, so the printed answers apply."""

    def __init__(self, name: str, rule: str, cup: Cup, is_the_books: bool) -> None:
        self.name, self.rule, self.cup, self.is_the_books = name, rule, cup, is_the_books
        self.beats: list[Words | Picture | Line | Part] = []
        self._game: Game | None = None
        self._opening: Game | None = None
        self.notes: list[tuple[str, Any]] = []  # the working that the engine has noted
        self._part: Part | None = None
        self._last_move: list[Line] = []

    def _add(self, *beats: Words | Picture | Line) -> None:
        for beat in beats:
            self._part.beats.append(beat) if self._part else self.beats.append(beat)

    # Words.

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
            note = misprint and f"{_sentence(misprint)} {_ERRATA[in_errata]}"
            part.example = judged(part.id, printed, computed, tolerance, note, rests_on, correct)

    def slip(self, text: str, at: str = "") -> None:
        """Say what the book does instead of the last step, or of the last one that has the words `at`."""
        if self.is_the_books and self._part:
            beats = self._part.beats
            place = max(i for i, beat in enumerate(beats) if isinstance(beat, Line) and at in beat.text)
            beats[place] = Line._make(beats[place])._replace(slip=_sentence(text))

    # A game.

    def begin(self, setup: object, **options: Any) -> Game:
        """Set up a position, as `new_game` would. A story may begin again."""
        self.notes.clear()
        self._game = catalog.new_game(self.name, setup, 1, dice="typed", study=True, **options)
        return self._game

    @property
    def game(self) -> Game:
        assert self._game, "begin a game first"
        return self._game

    def prepare(self, *orders: Action, dice: Sequence[int] = (), then: int | None = None) -> None:
        """Moves that only lead up to the position, and are not told."""
        cup = Cup()
        handful = cup.handful(dice, then)
        for order in orders:
            _play(self.game, order, handful)
        cup.check_empty()

    def pass_until(self, stage: str, *dice: int) -> None:
        """Take each side's first choice, untold, until the game is at this `stage`. Each move may use these dice."""
        while self.game.rules.stage(self.game.now.state) != stage:
            if self.game.outcome:
                raise BadInput(f"The game ends before it comes to this: {stage}.")
            _play(self.game, self.game.legal_actions()[0], Cup().handful(dice))

    def play(self, order: Action, *dice: int, then: int | None = None, only: Collection[str] | None = None) -> None:
        """Play a move with exactly these rolls, and tell its events, or `only` those under these rules.

        With `then`, each further die shows that face. It is for what follows the example, such as the next turn.
        """
        self._opening = self._opening or self.game.copy()
        self._add(Line(self._given(order), kind="order"))
        self.cup.untold.clear()
        self.notes.clear()
        _play(self.game, order, self.cup.handful(dice, then))
        self._last_move = list(self._lines_of(self.game.now.events, iter(self._take_rolls())))
        self._add(*(line for line in self._last_move if only is None or line.rule in only))

    def play_on(
        self, until: Callable[[], object], *dice: int, then: int | None = None, only: Collection[str] = ()
    ) -> None:
        """Give the first order on offer, which does least, `until` that holds. Tell `only` these rules' events."""
        if only:
            self._opening = self._opening or self.game.copy()
        self.notes.clear()
        handful, self._last_move = self.cup.handful(dice, then), []
        for _ in range(_MOST_MOVES):
            if until() or self.game.outcome:
                break
            self.cup.untold.clear()
            _play(self.game, self.game.legal_actions()[0], handful)
            self._last_move += self._lines_of(self.game.now.events, iter(self._take_rolls()))
        self._add(*(line for line in self._last_move if line.rule in only))
        if not until():
            raise BadInput("With these rolls, the game does not come to the moment that the example is about.")

    def _given(self, order: Action) -> str:
        return f"Order by {self.game.to_act} — {_sentence(str(order))}"

    @staticmethod
    def _lines_of(events: Iterable[Event], rolls: Iterator[Rolled]) -> Iterator[Line]:
        for event in events:
            thrown, cells = tuple(islice(rolls, len(event.rolls))), tuple(dict.fromkeys(event.cells))
            read = next((cell for cell in cells if thrown and cell not in event.rests_on), None)
            if event.kind != "heading":
                yield Line(event.text, event.rule, thrown, cells, "event", read)

    def recall(self, *rules: str, words: str = "") -> None:
        """Tell the last move's events that are under these rules and have these words, as for a later question."""
        self._add(*(line for line in self._last_move if (line.rule in rules or not rules) and words in line.text))

    def retell(self, *events: Event) -> None:
        """Tell just these of the last move's events, where `recall` cannot tell them apart."""
        told = [event for event in self.game.now.events if event.kind != "heading"]
        self._add(*(line for it, line in zip(told, self._last_move, strict=True) if any(it is one for one in events)))

    def reported(self, kind: type[T]) -> list[T]:
        """The parts of the last move's events that are of this kind, such as each `Total`."""
        return [part for event in self.game.now.events for part in event.parts if isinstance(part, kind)]

    def may(self, order: Action) -> bool:
        """Try an order on a copy of the game, and tell whether it was taken."""
        self._opening = self._opening or self.game.copy()
        try:
            self.game.copy().play(order)
        except IllegalAction as refusal:
            self._add(Line(f"{self._given(order)} Refused: {refusal.reason}", refusal.rule, kind="refusal"))
            return False
        self._add(Line(f"{self._given(order)} Allowed.", kind="order"))
        return True

    def each_roll(
        self, order: Action, judge: Callable[[Game], H], *before: int, then: int | None = None
    ) -> dict[H, list[int]]:
        """Play a move on copies of the game, with every total for the roll after those `before`.

        `judge` names what came of it. The totals are told and returned by that name.
        """
        self._opening = self._opening or self.game.copy()
        asked, found = self.game.copy(), defaultdict(list)
        for action in (order, *map(EnterRoll, before)):
            asked.play(action)
        if not asked.waiting:
            raise BadInput(f"{_sentence(str(order))} No die is rolled for that here.")
        throw = asked.waiting.throw
        for total in throw.totals:
            _play(trial := self.game.copy(), order, Cup().handful((*before, total), then))
            found[judge(trial)].append(total)
        results = "; ".join(f"{worded(totals)}: {worded(result)}" for result, totals in found.items())
        self._add(Line(f"{self._given(order)} With each roll of {throw} in turn. {results}.", kind="event"))
        return dict(found)

    def odds(self, order: Action, judge: Callable[[Game], H]) -> dict[H, Fraction]:
        """Play a move on copies of the game, with every fall of all its dice, and tell the chance of each result."""
        self._opening = self._opening or self.game.copy()

        def played(dice: Dice) -> H:
            trial = self.game.copy()
            trial.now = trial.moment_after(order, dice)
            return judge(trial)

        found = chances(played)
        results = "; ".join(f"{worded(result)} {float(chance):.0%}" for result, chance in found.items())
        self._add(Line(f"{self._given(order)} Over every fall of the dice: {results}.", kind="event"))
        return found

    # A rule outside any game.

    def rolls(self, *totals: int, then: int | None = None) -> Dice:
        """Dice for a rule's function. The next step shows them, and each must be used. `then` is as in `play`."""
        return self.cup.handful(totals, then)

    def tell(self, events: Iterable[Event], without: Collection[str] = ()) -> None:
        """The events that a rule's function has logged with those dice, but for any that have the words `without`."""
        lines = self._lines_of(events, iter(self._take_rolls()))
        self._add(*(line._replace(kind="") for line in lines if not any(words in line.text for words in without)))

    def _take_rolls(self) -> tuple[Rolled, ...]:
        taken, self.cup.untold = tuple(self.cup.untold), []
        return taken

    def work(self, rule: Callable[..., T], *arguments: Any, only: Collection[str] = (), **keywords: Any) -> T:
        """Call one of the engine's functions, and tell the working that it notes, or `only` that with these labels."""
        self.notes.clear()
        result = rule(*arguments, **keywords)
        self.working(*only)
        return result

    def working(self, *labels: str) -> None:
        """Tell what the engine has noted since the last move or call began, or only what has these labels."""
        wanted = [(label, noted) for label, noted in self.notes if label in labels or not labels]
        for label, noted in {(label, str(noted)): (label, noted) for label, noted in wanted}.values():
            self.step(label, noted)

    def step(self, label: str, value: T, rule: str = "", cells: Iterable[Cell] = ()) -> T:
        """Tell something that the engine has worked out or looked up, such as a `Total`, a `Check` or a `Cell`."""
        own = (value,) if isinstance(value, Cell) else getattr(value, "cells", ())
        found, rolls = tuple(dict.fromkeys((*own, *cells))), self._take_rolls()
        read = found[0] if found and (rolls or isinstance(value, Cell)) else None
        self._add(Line(_sentence(f"{label}: {worded(value)}"), rule, rolls, found, read=read))
        return value

    # Pictures. Those that follow one another stand side by side.

    def picture(self, caption: str, **framing: Any) -> None:
        """The board as it now stands. The keywords are the fields of `Framing`."""
        game, framed = self.game.copy(), Framing(**framing)
        self._add(Picture(caption, lambda: framed.draw(game)))

    def card(self, caption: str, piece: Any, *rows: str) -> None:
        """A piece's card, or only the rows with these labels."""
        card = board_at(self.game).card(piece, Hand()) or Card(str(piece), note="no longer in play")
        self.draw(caption, card._replace(rows=[row for row in card.rows if row.label in rows or not rows]))

    def sheet(self, caption: str, piece: Any) -> None:
        """A piece's whole record sheet."""
        game = self.game.copy()
        self._add(Picture(caption, lambda: Html(board_at(game).sheet(piece))))

    def draw(self, caption: str, thing: Drawable, size: Size | None = None) -> None:
        """Panes, a card or an `Svg` that no game's board gives."""
        self._add(Picture(caption, lambda: drawn(thing, size)))

    # What came of it.

    @property
    def parts(self) -> list[Part]:
        return [beat for beat in self.beats if isinstance(beat, Part)]

    @property
    def opening(self) -> Game | None:
        """The position before the first move that is told."""
        return self._opening or self._game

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
