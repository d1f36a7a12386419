"""The ways in which a computer player manoeuvres. Each gives the burn for ships that share a velocity, and why."""

from collections.abc import Callable, Sequence
from math import dist

from rulesbook.battlefleet.opponents.tactical.pilot import head_for, intercept, middle, nearest_burn, towards
from rulesbook.battlefleet.tactical.burning import Burn, EndBurns, burning_formations, unordered
from rulesbook.battlefleet.tactical.lasers import MAX_RANGE
from rulesbook.battlefleet.tactical.missiles import MISSILE_REACH
from rulesbook.battlefleet.tactical.ships import Ship
from rulesbook.battlefleet.tactical.space import ZERO, Vector
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core import Advice

GUARD_RADIUS = 3  # how near defenders keep to their Base
SORTIE_RADIUS = 6  # how far they go from it for a shot
SIEGE_RANGE = 7.5
GROUP_RANGE = 7  # far enough for the 2 cubes that a Fire Group takes off to tell, and beyond a missile's reach

Course = tuple[Vector, str]
Stance = Callable[[Battle, list[Ship]], Course]


def holding(view: Battle) -> list[Ship]:
    """The enemies that keep their side in the battle."""
    side = view.side
    return [ship for ship in view.ships.values() if ship.side != side and view.counts(ship)]


def working_bases(view: Battle, side: str) -> list[Ship]:
    return [ship for ship in view.ships.values() if ship.kind == "Base" and ship.side == side and ship.can_fire]


def has_missiles(view: Battle, side: str) -> bool:
    return any(ship.missiles for ship in view.mustered if ship.side == side)


def is_screened(view: Battle, base: Ship) -> bool:
    """Whether fighters guard `base`, launched or not. Those of a home world do not count: its fleet waits far off."""
    return not view.conquest_wins and any(
        (ship.fighters or ship.kind == "Fighter") and dist(ship.position, base.position) <= GUARD_RADIUS
        for ship in view.fleet(base.side)
    )


def nearest(ships: Sequence[Ship], cube: Sequence[float]) -> Ship:
    gaps = [dist(ship.position, cube) for ship in ships]
    return ships[gaps.index(min(gaps))]


def hold_the_world(view: Battle, ships: list[Ship]) -> Course:
    return head_for(ships, view.centre, view.drift), "They will not fight, and the side nearer the world will hold it."


def close(view: Battle, ships: list[Ship]) -> Course:
    goal = nearest(holding(view), middle(ships))
    return intercept(ships, goal), f"Close on {goal} together, slowly enough to stay with it."


def stand_off(cubes: float, view: Battle, ships: list[Ship]) -> Course:
    enemies, here = holding(view), middle(ships)
    goal = nearest([ship for ship in enemies if ship.can_fire] or enemies, here)
    change = head_for(ships, towards(goal.position, here, cubes), goal.velocity)
    return change, f"Keep about {cubes:.0f} cubes from {goal}."


def bombard(view: Battle, ships: list[Ship]) -> Course:
    """A garrison keeps by its Base, so the attacker chooses the range. At rest, even its cripples stay in the fight."""
    here = middle(ships)
    goal = nearest([s for s in holding(view) if s.kind == "Base" or (s.missiles and s.launch_capacity)], here)
    change = head_for(ships, towards(goal.position, here, GROUP_RANGE), goal.velocity)
    return change, f"Stand {GROUP_RANGE} cubes from {goal}, a range that suits Fire Groups."


def besiege(view: Battle, ships: list[Ship]) -> Course:
    """A Base's missiles reach less far than lasers do. Stay between the two, on the side away from its friends."""
    here, enemies = middle(ships), holding(view)
    goal = nearest(enemies, here)
    place: Sequence[float] = towards(goal.position, here, SIEGE_RANGE)
    if friends := [ship for ship in enemies if ship is not goal and ship.can_fire]:
        away = towards(ZERO, goal.position - middle(friends), 0.8 * SIEGE_RANGE)
        place = towards(goal.position, [part + more for part, more in zip(place, away, strict=True)], SIEGE_RANGE)
    return head_for(ships, place, goal.velocity), f"Fire on {goal} from beyond the reach of its missiles."


def guard(view: Battle, ships: list[Ship]) -> Course:
    """The enemy has to come to the Base, and is best met where its laser joins in."""
    here, reason = middle(ships), "Fight under the Base's laser."
    base = nearest(working_bases(view, view.side), nearest(holding(view), here).position)
    if dist(base.position, here) > GUARD_RADIUS:
        return intercept(ships, base), reason
    return nearest_burn(base.velocity - ships[0].velocity, min([ship.left.burn for ship in ships])), reason


def sortie(view: Battle, ships: list[Ship]) -> Course:
    """Out for a shot at an enemy that hangs back, but no further than the Base can cover."""
    goal = nearest(holding(view), middle(ships))
    base = nearest(working_bases(view, view.side), goal.position)
    wanted = MISSILE_REACH - 2 if any(ship.missiles and ship.launch_capacity for ship in ships) else MAX_RANGE - 2
    reach = dist(base.position, goal.position) - wanted
    if not GUARD_RADIUS - 2 < reach <= SORTIE_RADIUS + 1:
        return guard(view, ships)
    place = towards(base.position, goal.position, min(reach, SORTIE_RADIUS))
    return head_for(ships, place, base.velocity), f"{goal} hangs back: go out for a shot, with the Base close behind."


def run(view: Battle, ships: list[Ship]) -> Course:
    """Fighters cannot withdraw, so they cover the others."""
    if not any(ship.is_ship for ship in ships):
        return close(view, ships)
    side, here = view.side, middle(ships)
    threat = nearest([ship for ship in view.ships.values() if ship.side != side], here).moved().position
    ahead, capacity = here + ships[0].velocity, min([ship.left.burn for ship in ships])
    away = towards(ZERO, ahead - threat, 2 * capacity)
    return nearest_burn(away, capacity), "Open the range past 9 cubes, to withdraw."


def steer(view: Battle, stance: Stance) -> Advice:
    """The next burn that `stance` asks for: formations first, and then single ships."""
    free = unordered(view)
    flights = burning_formations(view, free)
    together = {ship.number for ships in flights for ship in ships}
    flights += [[ship] for ship in free if ship.number not in together]
    for ships in flights:
        change, reason = stance(view, ships)
        if change != ZERO:
            return Advice(Burn(tuple(sorted([ship.number for ship in ships])), change), reason)
    return Advice(EndBurns(), "The other ships are on a good course.")
