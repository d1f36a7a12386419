"""How much a captain makes of each thing. Values are in hull boxes, or in shares of a turn's fire."""

from typing import NamedTuple


class Temper(NamedTuple):
    """The defaults are `standard`'s."""

    # Where to end a move.
    caution: float = 0.225  # the enemy's fire from where she lies, against our own
    foresight: float = 0.225  # her fire from the best place that her next move can reach
    reloading: float = 0.4  # what a gun counts for if it cannot fire this turn
    pull: float = 0.2  # each hex nearer the quarry
    height: float = 0.1  # each level
    boulders: float = 1.0  # the fear of lob guns
    boarders: float = 1.0  # of boarding parties
    double_move: float = 0.0  # of those who could reach her by moving last, and then first
    rams: float = 0.0  # and of rams
    overhead: float = 2.0  # lying where racks, mines or drogues can be used
    city: float = 0.5  # lying over the city, which holds back its reinforcements [Scenario 4]
    rubble: float = 2.0  # fire at the city, against fire at its defenders
    wariness: float = 0.0  # how much of all this still counts when she has an errand

    # What to fire at, and when.
    weakest: float = 0.0  # how far she prefers the ship that is soonest brought down
    grape: float = 1.0  # against solid shot
    patience: float = 0.0  # she holds a shot that is worth less than this share of one after her move
    thrift: float = 0.0  # the same, for a gun that would lose next turn's shot by reloading

    # The crew's work.
    odds: float = 0.5  # that her first party wants before it boards, since all hands can follow
    will_ram: bool = False  # for the harm alone
    will_feint: bool = False  # a grapple, to take the initiative from a ship that could ram her
    firemen: float = 0.0  # the share of a fire that she calls up the men to put out in one turn
    ship_mines: bool = True  # rather than moor them [Scenario 4]
    land_by: int = 30  # the turn on which raiders stop waiting for the kraag's guns to fall silent [Scenario 6]


STANDARD = Temper()
EXPERT = Temper(patience=0.8, thrift=0.4, firemen=1.0, weakest=0.5, height=0.2)


def expert_temper(mission: str, is_first: bool) -> Temper:
    return EXPERT
