"""A review on the table: the wait for the coach, and then each mistake on the board as the player saw it."""

from dataclasses import replace

from rulesbook.core.figures import using
from rulesbook.core.history import Seating
from rulesbook.core.sitting import Sitting
from rulesbook.presenter.frame import Control, Frame, Notice, Orders, Picture, Task
from rulesbook.presenter.framing import THINKING
from rulesbook.presenter.standing import Standing
from rulesbook.study.mistakes import CAVEAT, Mistake, Review
from rulesbook.study.review import Coach
from rulesbook.tabletop import Prompt

_TO_BE_ASKED = "It takes routine steps for you, unless you tick Stop at every step under ⋯."


class Debrief:
    """`standing` is what the table shows: the `finished` game, or else the position of the mistake in hand."""

    def __init__(self, finished: Standing, side: str) -> None:
        self.finished = self.standing = finished
        self._coach = Coach(finished.sitting.game, side)
        self._thought = self._coach.think()
        self.review: Review | None = None
        self._place, self._shows_own = 0, False

    def is_of(self, sitting: Sitting, side: str) -> bool:
        return self._coach.game.now is sitting.game.now and self._coach.side == side

    @property
    def mistake(self) -> Mistake | None:
        return self.review[self._place] if self.review else None

    @property
    def percent(self) -> int:
        return int(100 * self._coach.progress)

    def think(self) -> None:
        try:
            next(self._thought)
        except StopIteration as end:
            self.review = end.value
            self.turn_to(0)

    def turn_to(self, place: int) -> None:
        if not self.review or place >= len(self.review):
            return
        self._place, self._shows_own = place, False
        game, side = self.review[place].position(), self.review.side
        game.seating = Seating({other: "random" for other in game.sides if other != side}, side)  # nobody will move
        with using(game.figures):
            self.standing = Standing(Sitting(game))
            self.draw(self.standing)

    def swap(self) -> None:
        self._shows_own = not self._shows_own
        self.draw(self.standing)

    def draw(self, standing: Standing) -> None:
        """The better order, or the player's own if they have asked to see it."""
        decision = standing.decision
        if (mistake := self.mistake) and decision.board.offers:
            draft = decision.board.shown(mistake.given if self._shows_own else mistake.better)
            if not decision.why_not(draft):
                decision.choose(draft)

    def branch(self) -> Sitting:
        """A game of its own from the mistake in hand, with the same players. The finished one is kept first."""
        assert self.mistake and self.review
        finished, game = self.finished.sitting, self.mistake.position()
        finished.keep()
        finished.check_kept()
        game.seating = Seating(finished.computers, self.review.side, finished.is_refereed)
        game.origin, game.notices = "", ()
        sitting = Sitting(game, taught=finished.taught)
        sitting.is_kept = finished.is_kept
        sitting.take_screen()  # its player is looking at it already
        sitting.keep()
        return sitting

    def over(self, frame: Frame) -> Frame:
        """`frame` is that of `standing`."""
        if self.review is None:
            prompt = Prompt(f"Reviewing: {self.percent}%.", "The coach is trying your orders against others.")
            stop = Control("Stop", "debrief", "close")
            return replace(frame, prompt=prompt, go=THINKING, buttons=[stop], curtain=None, progress=self.percent)
        if mistake := self.mistake:
            return self._showing(frame, self.review, mistake)
        told = [
            ("", self.review.summary),
            ("", "It tries only the orders that Expert would, and looks a little way on."),
        ]
        notice, go = Notice("Nothing to show", told), Control("Close the review", "debrief", "close")
        return replace(frame, prompt=Prompt("The review is done."), go=go, buttons=[], curtain=notice)

    def _showing(self, frame: Frame, review: Review, mistake: Mistake) -> Frame:
        place, close = self._place, Control("Close", "debrief", "close")
        told = [self._as_ordered(mistake), ("Better", mistake.advised)]
        told += [("Why", mistake.reason), ("Tried out", mistake.evidence), ("", CAVEAT)]
        tabs = [Control(str(it + 1), "debrief", str(it), is_on=it == place) for it in range(len(review))]
        swap = Control("Show the better" if self._shows_own else "Show mine", "debrief", "swap")
        is_last, picture = place + 1 == len(review), self._with_the_other(frame.picture, mistake)
        rest = f"{self._key_to(picture)} {'' if place else review.summary}".strip()
        return replace(
            frame,
            stage=mistake.stage,
            prompt=Prompt(f"{mistake.size} ({place + 1} of {len(review)}).", rest),
            go=Control("Close the review", "debrief", "close")
            if is_last
            else Control("Next", "debrief", str(place + 1)),
            buttons=[swap, Control("Play on from here", "debrief", "play on"), *[close] * (not is_last)],
            task=Task(Notice("", told), tabs, is_review=True),
            past=(0, 0),
            picture=picture,
            orders=Orders(odds=frame.orders.odds, lines=frame.orders.lines),
            notes=[self.standing.note] if self.standing.note else [],
            briefing=None,
        )

    def _as_ordered(self, mistake: Mistake) -> tuple[str, str]:
        if not mistake.later and self.finished.teller.taken.get(self.finished.entries[mistake.move + 1]):
            return "The table ordered", f"{mistake.ordered}. {_TO_BE_ASKED}"
        return "You ordered", mistake.ordered

    def _key_to(self, picture: Picture) -> str:
        """Some orders, such as a change of crew, have nothing to draw."""
        bold, faint = ("yours", "the better order") if self._shows_own else ("the better order", "yours")
        accents = picture.accents.values()
        told = [f"{bold} is drawn"] * any(it.ghost or it.target is not None for it in accents)
        told += [f"{faint} is faint"] * any(it.guide for it in accents)
        return f"{', and '.join(told).capitalize()}." if told else ""

    def _with_the_other(self, picture: Picture, mistake: Mistake) -> Picture:
        """The order that is not drawn is there too, faintly."""
        board, other = self.standing.decision.board, mistake.better if self._shows_own else mistake.given
        accents = {key: it._replace(guide=board.ghost(other, key)) for key, it in picture.accents.items()}
        return picture._replace(accents=accents)
