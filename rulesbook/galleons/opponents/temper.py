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
    rams: float = 0.0  # and of rams
    overhead: float = 2.0  # lying where racks, mines or drogues can be used
    city: float = 0.5  # lying over the city, which holds back its reinforcements [Scenario 4]
    siege: float = 2.0  # her fire at the city, against all else
    wariness: float = 0.0  # how much of all this still counts when she has an errand

    # What to fire at, and when.
    weakest: float = 0.0  # how far she prefers the ship that is soonest brought down
    grape: float = 1.0  # against solid shot
    patience: float = 0.0  # she holds a shot that is worth less than this share of one after her move
    thrift: float = 0.0  # the same, for a gun that would lose next turn's shot by reloading

    # The crew's work.
    odds: float = 0.5  # that her first party wants before it boards, since all hands can follow
    will_ram: bool = False  # for the harm alone
    will_feint: bool = False  # a grapple that she does not mean, for the sake of the first move
    firemen: float = 0.0  # the share of a fire that she calls up the men to put out in one turn
    steals_a_march: bool = False  # she sets up as near to the kite or the city as she may [Scenario 3, Scenario 4]
    land_by: int = 40  # the turn on which raiders stop waiting for the kraag's guns to fall silent [Scenario 6]


STANDARD = Temper()
# Against the Navy's best, a wooden fleet has no chance unless it keeps its height and fights its fires [Scenario 7].
OUTGUNNED = Temper(foresight=0.05, height=0.6, grape=1.5, thrift=0.55, firemen=1.0)

# The expert's were fitted by playing each seat against `standard`.
_EXPERT = Temper(caution=0.3, height=0.3, patience=0.6, thrift=0.55, firemen=1.0, will_feint=True)
_GALLEYS = _EXPERT._replace(caution=0.15, foresight=0.05, height=0.6, patience=0.9, will_feint=False)
_LONGEST_STAND_OFF = 35  # turns
_SEATS = {  # by mission: the first side's, and the others'
    "thieves": (_EXPERT._replace(caution=0.7, foresight=1.3, reloading=0.6, pull=0.06, thrift=0.8, patience=0.9),) * 2,
    "john-bull": (
        _EXPERT._replace(caution=0.6, pull=0.1, patience=0),
        _EXPERT._replace(caution=0.225, reloading=0.6, patience=0.9, will_ram=True),
    ),
    "incident": (
        _EXPERT._replace(foresight=0, pull=0.6, grape=0.3, wariness=1),
        _EXPERT._replace(caution=0.8, height=0.5, grape=0.4, steals_a_march=True),
    ),
    "slash": (
        _EXPERT._replace(caution=0.5, height=0.7, boulders=2, city=3, siege=1, boarders=0.7, steals_a_march=True),
        _GALLEYS._replace(height=1.2, pull=0.9, overhead=0, grape=1.8, odds=0.2, will_ram=True),
    ),
    "hearts": (
        _EXPERT._replace(foresight=0.7, pull=0.1, height=0.6, boarders=1.5, grape=0.6),
        _GALLEYS._replace(caution=0.05, pull=0.6, overhead=6, grape=0.6, odds=0.15),
    ),
    "raid": (
        _EXPERT._replace(foresight=0.1, height=0, land_by=48, wariness=0.3, will_feint=False),
        _GALLEYS._replace(
            pull=0.5, caution=0.2, foresight=0.2, height=0.1, reloading=0.6, overhead=1, weakest=1, odds=0.4
        ),
    ),
    "pitched": (
        _EXPERT._replace(caution=0.5, foresight=0.6, pull=0.1, height=0, rams=2, weakest=1),
        _GALLEYS._replace(caution=0.3, grape=1.5),
    ),
}


def expert_temper(mission: str, is_first: bool, turn: int) -> Temper:
    if mission == "thieves" and turn > _LONGEST_STAND_OFF:
        return _EXPERT
    return _SEATS[mission][not is_first] if mission in _SEATS else _EXPERT
