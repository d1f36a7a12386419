"""Which ships should fight and which should leave. Only a ship that is destroyed counts against the score [4.1]."""

from collections.abc import Iterable
from math import dist

from rulesbook.ftcamp.ftl import FULL_CHARGE
from rulesbook.ftcamp.orders import bar_to_ftl
from rulesbook.ftcamp.state import OVERSHOT, PRESENT, WAITING, Battle, Craft
from rulesbook.ftcamp.surface import Point
from rulesbook.ftcamp.victory import scores, threatens

CRIPPLED = 1 / 3  # of its hull left, at which a ship is worth more saved than fighting


def hull_share(craft: Craft) -> float:
    return craft.hull_left / craft.ship.hull


def is_fit(craft: Craft) -> bool:
    return craft.is_armed and hull_share(craft) > CRIPPLED


def enemies(view: Battle, player: str) -> list[Craft]:
    return [craft for craft in view.on_table if view.are_enemies(craft.player, player)]


def still_fighting(view: Battle, player: str) -> list[Craft]:
    """The alliance's armed craft that are here or due back."""
    here = (craft for craft in view.craft.values() if craft.is_armed and craft.status in (PRESENT, OVERSHOT))
    return [craft for craft in here if not view.are_enemies(craft.player, player)]


def nearest(at: Point, craft: Iterable[Craft]) -> Craft | None:
    return min(craft, key=lambda one: dist(at, one.at), default=None)


def margin(view: Battle, player: str) -> float:
    """The best score in the player's alliance, less the best of its enemies'."""
    found = scores(view)
    ours = max((score for other, score in found.items() if not view.are_enemies(other, player)), default=1)
    return float(ours - max((score for other, score in found.items() if view.are_enemies(other, player)), default=1))


def ward_of(view: Battle, tug: Craft) -> Craft | None:
    """The nearest of its owner's craft that could leave only behind this tug."""
    if tug.ship.tug == "no" or bar_to_ftl(tug):
        return None
    stuck = (craft for craft in view.on_table if not (craft.thrust or craft.tug) and bar_to_ftl(craft))
    return nearest(tug.at, (craft for craft in stuck if craft.player == tug.player))


def _should_leave(view: Battle, craft: Craft) -> bool:
    if hull_share(craft) <= CRIPPLED:
        return True
    if craft.is_armed or ward_of(view, craft) or any(is_fit(rider) for rider in view.riders(craft.name)):
        return False
    # A jump has its own risk, so the unarmed wait until there is shooting.
    has_begun = any(other.damage for other in view.craft.values() if other.status != WAITING)
    return has_begun and any(threatens(view, enemy, craft) for enemy in view.on_table)


def leavers(view: Battle) -> set[str]:
    """The craft that the player to act wants out of the battle."""
    names = {craft.name for craft in view.own_craft if _should_leave(view, craft)}
    if names:
        fighting = still_fighting(view, view.side)
        if fighting and not any(map(is_fit, fighting)) and margin(view, view.side) > 0:
            # A side that leaves the field is not named the winner, so one stays.
            names.discard(max(fighting, key=lambda craft: (not craft.aboard, craft.hull_left)).name)
        names.update([craft.tug for craft in view.own_craft if craft.tug and craft.name in names])
    return names


def is_committed(craft: Craft) -> bool:
    """Whether it has begun to overcharge, or is about to."""
    return craft.is_overcharging or (craft.charge == FULL_CHARGE and craft.order == "charge")


def mark_of(view: Battle, fireship: Craft) -> Craft | None:
    """The nearest enemy that is worth more than this ship, and that the blast of its drive could destroy [3.1.2]."""
    if view.options.overcharge_helps:
        return None
    ship = fireship.ship
    prizes = (e for e in enemies(view, fireship.player) if e.ship.points > ship.points and e.hull_left <= ship.hull)
    return nearest(fireship.at, prizes)


def would_follow(view: Battle, quarry: Craft) -> Craft | None:
    """The cheapest of the player's ships that can keep up with `quarry`, and that the battle here can spare."""
    others = [enemy for enemy in enemies(view, view.side) if enemy.is_armed and enemy.name != quarry.name]
    spare = sum(c.ship.points for c in still_fighting(view, view.side) if is_fit(c)) - sum(
        e.ship.points for e in others
    )
    able = [c for c in view.own_craft if is_fit(c) and not c.tug and c.usable_thrust >= max(1, quarry.thrust)]
    return min((c for c in able if c.ship.points <= spare), key=lambda craft: craft.ship.points, default=None)
