"""How the `standard` opponent spends Political Points: by what each face of the die is worth."""

from random import Random

from rulesbook.battlefleet.sides import ARES, MARTIANS, enemy_of
from rulesbook.battlefleet.strategic.bids import most_points, possible_bids
from rulesbook.battlefleet.strategic.political_rolls import roll_at_hand
from rulesbook.battlefleet.strategic.politics import HUSHED_BY_TRUCE, rebel_asteroids
from rulesbook.battlefleet.strategic.state import Bid
from rulesbook.battlefleet.strategic.view import WarView
from rulesbook.core.dice import rolls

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
    "sabotage": 1,
}
_ASTEROID = 8


def _worth(view: WarView, result: str) -> float:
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


def best_bid(view: WarView, rng: Random, must_spend: bool) -> tuple[Bid, float]:
    """The bid that gains most over its price, and the gain. Points are dear while Mars's roll is still to come."""
    side = view.viewer
    sign = 1 if side == ARES else -1
    faces = [sign * _worth(view, roll_at_hand(view, rolls(die), 0, 0).result) for die in range(1, 7)]
    most = most_points(view, enemy_of(side))
    rivals = range(most + 1) if view.job.step == "declare" else range(1, most + 1) if len(view.spenders) > 1 else [0]

    def expected(points: int) -> float:
        shifts = [sign * (points - rival) for rival in rivals]
        return sum(faces[max(0, min(5, face + shift))] for face in range(6) for shift in shifts) / 6 / len(shifts)

    is_more_to_come = any(job.table in ("morale", "revolt") and job.step == "declare" for job in view.agenda)
    price = rng.uniform(0.5, 1.3) if is_more_to_come else 0.2  # varied, so that the enemy cannot count on it
    bids = possible_bids(view, side) if must_spend else [Bid(0, ()), *possible_bids(view, side)]
    gains = {points: expected(points) - expected(0) for points in {bid.points for bid in bids}}
    best = max(bids, key=lambda bid: gains[bid.points] - price * bid.points)
    return best, gains[best.points]
