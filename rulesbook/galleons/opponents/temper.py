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
    care: float = 1.0  # harm to herself against harm to the enemy, when she looks ahead

    # What to fire at, and when.
    weakest: float = 0.0  # how far she prefers the ship that is soonest brought down
    fliers: float = 1.0  # what a flying party counts for as a target
    grape: float = 1.0  # against solid shot
    patience: float = 0.0  # she holds a shot that is worth less than this share of one after her move
    thrift: float = 0.0  # the same, for a gun that would lose next turn's shot by reloading

    # The crew's work.
    odds: float = 0.5  # that her first party wants before it boards, since all hands can follow
    will_ram: bool = False  # for the harm alone
    will_grapple: bool = False  # with every man that she can spare, a ship that would dodge her ram
    will_feint: bool = False  # a grapple that she does not mean, for the sake of the first move
    firemen: float = 0.0  # the share of a fire that she calls up the men to put out in one turn
    steals_a_march: bool = False  # she sets up as near to the kite or the city as she may [Scenario 3, Scenario 4]
    is_prompt: bool = False  # to run or give chase: she sets up for it, moves first, and minds the wind
    harpoon_until: int = 30  # the turn after which she leaves a stopped kite, to deal with the escorts [Scenario 3]
    all_hands: bool = False  # go in her first boarding party
    land_by: int = 40  # the turn on which raiders stop waiting for the kraag's guns to fall silent [Scenario 6]


STANDARD = Temper()
# Against the Navy's best, a wooden fleet has no chance unless it presses on, keeps its height and fights its fires.
OUTGUNNED = Temper(caution=0.05, foresight=0, pull=1, height=1.5, grape=1.5, thrift=0.55, firemen=1.0)
# High Martians win by swarming aboard, so a ship with longer guns gives up much of her fire to keep away.
ALOOF = Temper(caution=2, foresight=2)

# The expert's, by the part that a side has to play.
_EXPERT = Temper(patience=0.6, thrift=0.55, firemen=1.0, will_grapple=True, will_feint=True, steals_a_march=True)
GUNBOAT = _EXPERT._replace(
    caution=0.5, foresight=0.6, pull=0.1, height=0.4, boarders=1.5, rams=1, wariness=0.3, weakest=0.5
)
SNIPER = GUNBOAT._replace(caution=ALOOF.caution, foresight=ALOOF.foresight)
HUNTER = GUNBOAT._replace(harpoon_until=0)
_EXPENDABLE = _EXPERT._replace(foresight=0.05, pull=0.6, care=0.3)
BOARDER = _EXPENDABLE._replace(caution=0.1, height=0.6, wariness=1, weakest=1, grape=0.7, odds=0.25)
# High Martians close at any cost, since a gunboat will keep away while she can.
SWARM = BOARDER._replace(
    caution=0, foresight=0, pull=1.5, wariness=0, grape=1, odds=0.05, will_ram=True, all_hands=True
)
PURSUER = STANDARD._replace(caution=0, foresight=0, care=0.05, firemen=1.0)  # she may get only one broadside
ESCORT = _EXPENDABLE._replace(height=0.3, grape=0.3, wariness=1)
BOMBARDER = _EXPERT._replace(caution=0.5, height=0.7, boulders=4, boarders=2, rams=2, city=3, siege=1)
RAIDER = _EXPERT._replace(caution=0.3, foresight=0.1, height=0, land_by=48, wariness=0.3, will_feint=False)
FOWLER = RAIDER._replace(fliers=5, boarders=0.6)  # once the batteries are silent [Scenario 6]
GARRISON = _EXPERT._replace(caution=0.3, height=0.3, wariness=3)
