"""Bringing a position to the phase that an example is about."""

from itertools import cycle

from rulesbook.battlefleet.sides import ARES, MARTIANS
from rulesbook.battlefleet.strategic.bids import Declare, Spend, most_points, possible_bids
from rulesbook.battlefleet.strategic.political_rolls import roll_title
from rulesbook.core import Action
from rulesbook.core.actions import EnterRoll
from rulesbook.core.errors import BadInput
from rulesbook.core.game import Game
from rulesbook.core.players import idle_orders


def coast_to(game: Game, phase: str, lead: str = ARES) -> Game:
    """Let both sides do nothing until a phase such as "burn" or "combat", in this turn or the next.

    If the dice are typed, `lead` wins each roll to go first, and any other roll is as high or as low as can be.
    """
    last_turn, ends = game.view(lead).turn + 1, cycle((-1, 0) if lead == ARES else (0, -1))

    def is_there() -> bool:
        return game.view(lead).phase == phase and not game.waiting

    for order in idle_orders(game, lambda: is_there() or game.view(lead).turn > last_turn):
        game.play(EnterRoll(game.waiting.throw.totals[next(ends)]) if game.waiting else order)
    if not is_there():
        raise BadInput(f"Nobody has anything to do in the phase called {phase!r}.")
    return game


def bidding(game: Game, ares: int, martians: int) -> list[Action]:
    """The orders by which the sides spend so many Political Points on the roll that the war has come to [11.33]."""
    war = game.view(ARES)
    if war.job.step != "declare":
        raise BadInput("The war is not at a roll on which points can be spent.")
    declarations: list[Action] = []
    bids: list[Action] = []
    for side, points in ((ARES, ares), (MARTIANS, martians)):
        if points > (most := most_points(war, side)):
            raise BadInput(f"{side} can spend at most {most} on {roll_title(war)} [11.36].")
        declarations += [Declare(points > 0)] * (most > 0)
        if points and len(choice := possible_bids(war, side)) > 1:  # an only bid is made unasked
            bids.append(Spend(*next(bid for bid in choice if bid.points == points)))
    return declarations + bids
