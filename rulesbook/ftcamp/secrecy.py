"""What each player is not told: ships yet to arrive, where they will come in [2.2] to [2.4], and jumps [3.1.2]."""

from dataclasses import replace
from random import Random

from rulesbook.ftcamp.arrivals import ONLINE, zone_width
from rulesbook.ftcamp.entries import bonus_for, entry_offsets, entry_speed_limit, entry_zone, main_points
from rulesbook.ftcamp.forces import BY_JUMP, BY_ZONE
from rulesbook.ftcamp.orders import Jump
from rulesbook.ftcamp.state import WAITING, Battle, Entry, Force, unused
from rulesbook.ftcamp.surface import COURSES, Stretch


def _has_rolled_to_arrive(force: Force) -> bool:
    """If so, the roll has shown everyone its bonus from Success Points."""
    return force.level == ONLINE and force.rolled_on >= force.ready_on


def seen_by(battle: Battle, player: str) -> Battle:
    view = battle.copy()
    view.craft = {n: craft for n, craft in battle.craft.items() if craft.player == player or craft.status != WAITING}
    for craft in battle.craft.values():
        if craft.order == "jump" and craft.player != player:
            view.amend(craft.name, order="")
    for force in battle.forces.values():
        if force.player != player and not force.has_arrived:
            success = force.success if _has_rolled_to_arrive(force) else 0
            view.amend_force(force.name, entry=None, zone=None, success=success)
    view.zones = {p: zone if p == player else Stretch(zone.middle, 0) for p, zone in battle.zones.items()}
    if battle.to_act != player and not battle.turn:
        view.reported = ()
    return view


def guess_secrets(view: Battle, player: str, rng: Random) -> None:
    """Draw afresh all that `seen_by` hid from `player`."""
    hidden = [force for force in view.forces.values() if force.player != player and not force.has_arrived]
    for force in hidden:
        _guess_ships(view, force, rng)
    view.zones = {p: zone._replace(width=zone_width(main_points(view, p))) for p, zone in view.zones.items()}
    for force in hidden:
        if force.role in BY_JUMP:
            at = rng.randint(0, view.surface.length), rng.randint(0, view.surface.width)
            speed = rng.randint(0, entry_speed_limit(view, force.name))
            view.amend_force(force.name, entry=Entry(at, rng.choice(COURSES), speed))
        elif force.role in BY_ZONE and force.player in view.zones:
            _guess_zone(view, force, rng)
    if view.is_giving_orders:
        _guess_jumps(view, player, rng)


def _guess_jumps(view: Battle, player: str, rng: Random) -> None:
    """For the players who have begun their orders."""
    _, *yet_to_begin = view.waiting[view.motion.voters if view.motion else 0 :]
    for craft in view.on_table:
        may_have = craft.player not in (player, *yet_to_begin) and not Jump(craft.name).bar_for(view, craft)
        if may_have and rng.choice((True, False)):
            view.amend(craft.name, order="jump")


def _guess_ships(view: Battle, force: Force, rng: Random) -> None:
    """One to three, each like a ship that is known."""
    known = [craft.ship for craft in view.craft.values() if not craft.ship.aboard]
    for number in range(1, rng.randint(1, 3) + 1):
        ship = rng.choice(known)
        thrust = 0 if force.role == "static" else max(1, ship.thrust)
        view.enlist(replace(ship, name=unused(f"{force.name} {number}", view.craft), group=force.name, thrust=thrust))


def _guess_zone(view: Battle, force: Force, rng: Random) -> None:
    offsets = list(entry_offsets(view, force))
    if _has_rolled_to_arrive(force):
        offsets = [offset for offset in offsets if bonus_for(view, force, offset) == force.success]
    offset = rng.choice(offsets)
    view.amend_force(force.name, zone=entry_zone(view, force, offset), success=bonus_for(view, force, offset))
