"""How the `standard` opponent spends Political Points: by what each face of the die is worth."""

from functools import lru_cache
from random import Random

from rulesbook.battlefleet.opponents.strategic.doctrine import Doctrine
from rulesbook.battlefleet.sides import ARES, MARTIANS
from rulesbook.battlefleet.strategic.bids import Bidding, Declare, Spend, most_points, possible_bids, rival_bids
from rulesbook.battlefleet.strategic.political_rolls import results_of, shifted
from rulesbook.battlefleet.strategic.politics import HUSHED_BY_TRUCE, rebel_asteroids
from rulesbook.battlefleet.strategic.state import War
from rulesbook.core import Action, Advice
from rulesbook.core.wording import counted

# To Ares, in about the value of a Morale Point.
_WORTH = {
    "Ares victory": 60,
    "Martian victory": -60,
    "WORD supports Ares": 9,
    "WORD neutrality": -7,
    "major sabotage": -3,
    "minor sabotage": -1,
    "saboteurs exposed": 2,
    "bystanders killed": 6,
    "sabotage": 1.5,
}
_ASTEROID = 8
_LAST_PRICE = 0.2


def _worth(view: War, result: str) -> float:
    job, sign = view.job, 1 if view.job.side == ARES else -1
    if job.table in ("revolt", "counter-revolt"):
        letter, ships = result.split("/")
        return (_ASTEROID if letter == "L" else 0) - (int(ships) if job.table == "revolt" else 0)
    if job.table == "assassination":
        return sign * {"killed": 2 * view.agents[job.number].power - 1, "bungled": -1}.get(result, 0)
    if job.table in ("truce", "negotiation"):
        return result.count(ARES) - result.count(MARTIANS)
    if view.in_truce and result in HUSHED_BY_TRUCE:
        return 0
    if " down " in result:
        return sign * int(result.split()[-1])
    return {"assassin": sign, "counter-revolt": len(rebel_asteroids(view))}.get(result, _WORTH.get(result, 0))


@lru_cache(maxsize=4096)
def _expected(faces: tuple[float, ...], shifts: range) -> float:
    return sum([sum(shifted(faces, shift)) for shift in shifts]) / 6 / len(shifts)


def best_amount(war: War, price: float) -> tuple[int, float]:
    """The points that gain the side to act most over their `price`, and the gain. The last roll gets them cheap."""
    faces = tuple([_worth(war, result) for result in results_of(war.job, war.morale.get(war.job.side, 0))])
    if war.side == MARTIANS:  # so that our points add to the die
        faces = tuple([-worth for worth in reversed(faces)])
    rivals = rival_bids(war)

    def expected(points: int) -> float:
        return _expected(faces, range(points - rivals[-1], points - rivals[0] + 1))

    if not any(job.table in ("morale", "revolt") and job.step == "declare" for job in war.agenda):
        price = _LAST_PRICE
    points = max(amounts(war), key=lambda points: expected(points) - price * points)
    return points, expected(points) - expected(0)


def bidding(war: War, rng: Random, doctrine: Doctrine) -> Advice:
    price = doctrine.thrift * rng.uniform(0.5, 1.3)  # varied, so that the enemy cannot count on it
    points, gain = best_amount(war, price)
    worth = f"{spending(points)} is worth about {gain:.1f} Morale Points."
    return Advice(order_for(war, points), worth if points else "This roll is not worth a point.")


def spending(points: int) -> str:
    """A reason begins with the amount, as a declaration does not name one."""
    return f"Spending {counted(points, 'Political Point')}" if points else "Spending nothing"


def amounts(war: War) -> range:
    """What the side to act may spend. Having declared, it must spend something."""
    return range(war.job.step == Bidding.name, most_points(war, war.side) + 1)


def order_for(war: War, points: int) -> Action:
    """The declaration or the bid of a side that means to spend so many, through its weakest agents."""
    if war.job.step != Bidding.name:
        return Declare(points > 0)
    return Spend(*next(bid for bid in possible_bids(war, war.side) if bid.points == points))
