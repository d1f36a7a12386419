"""The arithmetic of a boarding fight [Boarding Actions]."""

from collections.abc import Mapping
from math import floor
from typing import Any, NamedTuple

from rulesbook.battlespace.craft.design import Design
from rulesbook.core import Cell, Dice, load_table
from rulesbook.core.errors import BadInput, whole_number
from rulesbook.core.reckoning import Number, Reckoning, noted, percent, term

POINTS = load_table("battlespace", "marine-points")
RESULTS = load_table("battlespace", "boarding")

MARINES_PER_TON = 5


def marine_points(people: Mapping[str, int]) -> float:
    """`marine_points({"marines": 10, "crew": 14})`. The kinds are the rows of the table "marine-points"."""
    counts = {kind: whole_number(f"The number of {kind}", count, 0, 1_000_000) for kind, count in people.items()}
    return round(sum(float(POINTS.cell(kind).value) * count for kind, count in counts.items()), 2)


def crew_strength(design: Design) -> float:
    crew = design.crew
    others = "other troops" if design.military else "civilians"
    return marine_points({"marines": crew.marines, "crew": crew.sailors, others: crew.passengers})


def boarding_column(attackers: float, defenders: float) -> str:
    """The odds, rounded in the defenders' favor."""
    if not attackers > 0 or not defenders > 0:
        raise BadInput("Both sides of a boarding action need more than 0 Marine Points.")
    noted("Attackers to each defender", term(attackers) / term(defenders))
    under, ratios, over = RESULTS.columns[0], RESULTS.columns[1:-1], RESULTS.columns[-1]
    reached = [ratio for ratio in ratios if attackers * int(ratio[2]) >= defenders * int(ratio[0])]
    return str(over if attackers > 3 * defenders else reached[-1] if reached else under)


class Round(NamedTuple):
    """One roll of a boarding action. The losses are as worked out, and may be more than a side has."""

    result: Cell
    attackers_lose: float
    full_loss: float  # the defenders', before it is halved
    defenders_lose: float
    attackers: float
    defenders: float
    has_partial_control: bool
    is_repulsed: bool

    def __repr__(self) -> str:
        left = f"{self.attackers:g} attackers and {self.defenders:g} defenders"
        return f"{self.result} at {self.result.keys[1]} leaves {left}"


def _rounded(points: Reckoning[Number]) -> Reckoning[int]:
    return points.then(floor(points.value + 0.5 + 1e-9), "rounded")


def _loss(share: str, enemy: Reckoning[float], own: Reckoning[float]) -> Reckoning[float]:
    return own if share == "E" else _rounded(percent(int(share)) * enemy)


def boarding_round(attackers: float, defenders: float, dice: Dice, has_partial_control: bool = False) -> Round:
    """Each side loses a percentage of the other's strength."""
    result = RESULTS.cell(dice.roll("the boarding action", 2), boarding_column(attackers, defenders))
    shares, _, flag = result.value.partition(" ")
    to_attackers, to_defenders = shares.split("/")
    is_repulsed = flag == "R"
    has_control = flag == "P" or (has_partial_control and not is_repulsed)
    boarders, crew = term(attackers, "attackers"), term(defenders, "defenders")
    lost = _loss(to_attackers, crew, boarders)
    is_doubled, is_halved = is_repulsed and to_attackers != "E", not has_control and to_defenders != "E"
    theirs: Any = noted("The attackers lose", lost * term(2, "for the repulse") if is_doubled else lost)
    ours = full = noted("The defenders' full loss", _loss(to_defenders, boarders, crew))
    if is_halved:
        ours = noted("Halved, with no partial control", _rounded(term(full) / 2))
    left = max(0, round(attackers - theirs, 2)), max(0, round(defenders - ours, 2))
    return Round(result, theirs, full, ours, *left, has_control, is_repulsed)
