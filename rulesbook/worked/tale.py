"""One telling of a story. Its author's function calls these methods; the steps come from the engine."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any, TypeVar

from rulesbook import catalog
from rulesbook.book.examples import worded
from rulesbook.core import Action, Cell, Dice
from rulesbook.core.actions import EnterRoll
from rulesbook.core.chance import chances
from rulesbook.core.errors import BadInput, IllegalAction
from rulesbook.core.events import Event
from rulesbook.core.game import Game
from rulesbook.core.markup import Html
from rulesbook.core.players import idle_orders
from rulesbook.tabletop import Card, Hand
from rulesbook.worked.beats import Line, Picture
from rulesbook.worked.cup import Cup, Rolled
from rulesbook.worked.pictures import Drawable, Framing, Size, board_at, drawn
from rulesbook.worked.transcript import Transcript, sentence

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)

_MOST_MOVES = 200


def _play(game: Game, order: Action, dice: Dice) -> None:
    game.play(order)
    while game.waiting:
        number, sides, why = game.waiting.throw
        game.play(EnterRoll(dice.roll(why, number, sides)))


class Tale(Transcript):
    def __init__(self, name: str, rule: str, cup: Cup, is_the_books: bool) -> None:
        super().__init__(name, rule, is_the_books)
        self.cup = cup
        self._game: Game | None = None
        self._opening: Game | None = None
        self.notes: list[tuple[str, Any]] = []  # the working that the engine has noted
        self._last_move: list[Line] = []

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

    @property
    def opening(self) -> Game | None:
        """The position before the first move that is told."""
        return self._opening or self._game

    def _keep_opening(self) -> None:
        self._opening = self._opening or self.game.copy()

    def prepare(self, *orders: Action, dice: Sequence[int] = (), then: int | None = None) -> None:
        """Moves that only lead up to the position, and are not told."""
        cup = Cup()
        handful = cup.handful(dice, then, self.game.sides)
        for order in orders:
            _play(self.game, order, handful)
        cup.check_empty()

    def pass_until(self, stage: str, *dice: int) -> None:
        """Take each side's first choice, untold, until the game is at this `stage`. Each move may use these dice."""
        for order in self._idle_orders(lambda: self.game.rules.stage(self.game.now.state) == stage):
            _play(self.game, order, Cup().handful(dice))

    def _idle_orders(self, until: Callable[[], object]) -> Iterator[Action]:
        yield from islice(idle_orders(self.game, until), _MOST_MOVES)
        if not until():
            raise BadInput("With these rolls, the game does not come to the moment that the example is about.")

    def _move(self, order: Action, dice: Dice) -> list[Line]:
        self.cup.untold.clear()
        _play(self.game, order, dice)
        return list(self._lines_of(self.game.now.events, iter(self._take_rolls())))

    def play(self, order: Action, *dice: int, then: int | None = None, only: Collection[str] | None = None) -> None:
        """Play a move with exactly these rolls, and tell its events, or `only` those under these rules.

        With `then`, each further die shows that face. It is for what follows the example, such as the next turn.
        """
        self._keep_opening()
        self._add(Line(self._given(order), kind="order"))
        self.notes.clear()
        self._last_move = self._move(order, self.cup.handful(dice, then, self.game.sides))
        self._add(*(line for line in self._last_move if only is None or line.rule in only))

    def play_on(
        self, until: Callable[[], object], *dice: int, then: int | None = None, only: Collection[str] = ()
    ) -> None:
        """Give the first order on offer, which does least, `until` that holds. Tell `only` these rules' events."""
        if only:
            self._keep_opening()
        self.notes.clear()
        handful, self._last_move = self.cup.handful(dice, then, self.game.sides), []
        for order in self._idle_orders(until):
            self._last_move += (lines := self._move(order, handful))
            self._add(*(line for line in lines if line.rule in only))

    def _given(self, order: Action) -> str:
        return f"Order by {self.game.to_act} — {sentence(str(order))}"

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
        self._keep_opening()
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
        self._keep_opening()
        asked, found = self.game.copy(), defaultdict(list)
        for action in (order, *map(EnterRoll, before)):
            asked.play(action)
        if not asked.waiting:
            raise BadInput(f"{sentence(str(order))} No die is rolled for that here.")
        throw = asked.waiting.throw
        for total in throw.totals:
            trial = self.game.copy()
            _play(trial, order, Cup().handful((*before, total), then, trial.sides))
            found[judge(trial)].append(total)
        results = "; ".join(f"{worded(totals)}: {worded(result)}" for result, totals in found.items())
        self._add(Line(f"{self._given(order)} We try every roll of {throw}. {results}.", kind="event"))
        return dict(found)

    def odds(self, order: Action, judge: Callable[[Game], H]) -> dict[H, Fraction]:
        """Play a move on copies of the game, with every fall of all its dice, and tell the chance of each result."""
        self._keep_opening()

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
        self._add(Line(sentence(f"{label}: {worded(value)}"), rule, rolls, found, read=read))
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
