"""Marking an attempt at a puzzle, move by move."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from rulesbook.core import Action, Bar
from rulesbook.core.actions import Kinds, offers_any, way_on
from rulesbook.core.figures import using
from rulesbook.core.game import Game
from rulesbook.core.history import Moment
from rulesbook.tabletop.goals import Goal, Play

NEXT_TURN, AT_ONCE = "next turn", "at once"


class Terms(NamedTuple):
    """What is asked of the player. A round is one phase in which any of the `taught` orders is on offer."""

    opening: Game
    side: str
    taught: Kinds
    wanted: tuple[Goal[Any], ...]
    replies: tuple[Action, ...]
    rounds: int
    turns: int
    judged_at: str
    throughout: bool

    def asks(self, game: Game) -> bool:
        return game.to_act == self.side and offers_any(self.taught, game.legal_actions())

    def reply(self, game: Game) -> Action:
        """The next written reply, once it is allowed. Otherwise whatever only moves play on."""
        return next((it for it in self.replies[:1] if not game.why_not(it)), None) or game.legal_actions()[0]

    def after(self, action: Action | None) -> "Terms":
        return self._replace(replies=self.replies[1:]) if self.replies[:1] == (action,) else self

    def at_first_question(self) -> "Terms":
        terms, game = self, self.opening.copy()
        while not terms.asks(game):
            game.play(reply := terms.reply(game))
            terms = terms.after(reply)
        return terms._replace(opening=game)

    def count(self, orders: Iterable[Action]) -> int:
        return sum(type(order) in self.taught for order in orders)


class Verdict(NamedTuple):
    """`miss` says why the puzzle is not solved, and `goal` is the one that was missed."""

    orders: int
    miss: Bar | None = None
    goal: Goal[Any] | None = None

    @property
    def is_solved(self) -> bool:
        return self.miss is None

    def __repr__(self) -> str:
        return repr(self.miss) if self.miss else f"Solved in {self.orders}."


class _Round(NamedTuple):
    number: int = 0
    turn: int = 0
    phase: object = None  # None once it has closed
    is_judged: bool = True


class Stand(NamedTuple):
    """How an attempt stands at one moment: over with a `verdict`, due for a `reply`, or waiting for the player."""

    moment: Moment
    terms: Terms
    play: Play[Any]
    round: _Round
    verdict: Verdict | None = None
    reply: Action | None = None


def _judged(terms: Terms, play: Play[Any]) -> Verdict:
    misses = (Verdict(terms.count(play.orders), miss, goal) for goal in terms.wanted if (miss := goal.miss(play)))
    return next(misses, Verdict(terms.count(play.orders)))


def _stand(game: Game, terms: Terms, play: Play[Any], round: _Round) -> Stand:
    state, is_asked = game.now.state, terms.asks(game)
    phase, is_late = (game.stage, state.job), bool(state.outcome) or state.turn >= play.start.turn + terms.turns
    at = terms.judged_at
    if phase != round.phase or state.outcome or (at == AT_ONCE and not is_asked):
        round = round._replace(phase=None)
        is_time = state.turn > round.turn if at == NEXT_TURN else at in ("", AT_ONCE, state.job.step)
        if is_late or (not round.is_judged and (is_time or is_asked)):
            verdict, round = _judged(terms, play), round._replace(is_judged=True)
            if is_late or round.number == terms.rounds or verdict.is_solved != terms.throughout:
                return Stand(game.now, terms, play, round, verdict)
        if is_asked:
            round = _Round(round.number + 1, state.turn, phase, is_judged=False)
    return Stand(game.now, terms, play, round, reply=None if is_asked else terms.reply(game))


class Attempt:
    """It remembers the moments that it has marked, so that following a game costs only its new moves."""

    def __init__(self, terms: Terms) -> None:
        self.terms, self._game = terms, terms.opening.copy()
        self._before = [moment.action for moment in terms.opening.now.history()]
        self.stands = [_stand(self._game, terms, Play(terms.side, [self._game.now.state], [], []), _Round())]

    def follow(self, game: Game) -> Stand:
        moments, opening, first = game.now.history(), self.terms.opening, len(self._before)
        is_same = (game.setup, game.options) == (opening.setup, opening.options)
        if not is_same or [moment.action for moment in moments[:first]] != self._before:
            return self._void(self.stands[0], "This game did not begin from the puzzle's position.")
        del self.stands[len(moments) - first + 1 :]
        with using(game.figures):
            for place, moment in enumerate(moments[first:], 1):
                if place == len(self.stands) or self.stands[place].moment is not moment:
                    self.stands[place:] = [self._next(self.stands[place - 1], moment)]
        return self.stands[-1]

    def _void(self, stand: Stand, why: str) -> Stand:
        verdict = Verdict(self.terms.count(stand.play.orders), Bar(self._game.rules.sequence_rule, why))
        return stand._replace(verdict=verdict, reply=None)

    def _next(self, last: Stand, moment: Moment) -> Stand:
        game, action, play = self._game, moment.action, last.play
        if last.verdict or action is None:
            return last._replace(moment=moment)
        game.now = last.moment
        allowed = action if type(action) in self.terms.taught else way_on(game.legal_actions())[0]
        if action != (last.reply or allowed):
            return self._void(last._replace(moment=moment), f"The puzzle does not leave this choice to you: {action}.")
        game.now, orders = moment, play.orders if last.reply else [*play.orders, action]
        play = Play(play.side, [*play.states, moment.state], orders, [*play.events, *moment.events])
        return _stand(game, last.terms.after(last.reply), play, last.round)
