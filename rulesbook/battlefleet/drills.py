"""Bringing a position to the phase that an example is about."""

from itertools import cycle

from rulesbook.battlefleet.sides import ARES
from rulesbook.core.actions import EnterRoll
from rulesbook.core.errors import BadInput
from rulesbook.core.game import Game


def coast_to(game: Game, phase: str, lead: str = ARES) -> Game:
    """Let both sides do nothing until a phase such as "burn" or "combat", in this turn or the next.

    If the dice are typed, `lead` wins each roll to go first, and any other roll is as high or as low as can be.
    """
    last_turn, ends = game.view(lead).turn + 1, cycle((-1, 0) if lead == ARES else (0, -1))
    while (battle := game.view(lead)).phase != phase or game.waiting:
        if battle.outcome or battle.turn > last_turn:
            raise BadInput(f"Nobody has anything to do in the phase called {phase!r}.")
        game.play(EnterRoll(game.waiting.throw.totals[next(ends)]) if game.waiting else game.legal_actions()[0])
    return game
