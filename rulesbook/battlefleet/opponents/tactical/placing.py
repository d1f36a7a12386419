"""Where a computer player sets its ships up."""

from collections.abc import Sequence

from rulesbook.battlefleet.opponents.tactical.pilot import towards
from rulesbook.battlefleet.sides import enemy_of
from rulesbook.battlefleet.tactical.deployment import (
    AcceptDeployment,
    ChooseEntry,
    Place,
    default_deployment,
    default_entry,
    due,
)
from rulesbook.battlefleet.tactical.ships import Ship
from rulesbook.battlefleet.tactical.space import Vector
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core import Advice

AMBUSH_RANGE = 4
MOST_STACKED = 30  # ships. It takes an order each

_USUAL = Advice(AcceptDeployment(), "The usual places keep the fleet together.")


def _has_missiles(view: Battle, side: str) -> bool:
    return any(ship.missiles for ship in (view.ships | view.reserves).values() if ship.side == side)


def _gather(view: Battle, ships: Sequence[Ship], cube: Vector, reason: str) -> Advice:
    """The next of `ships` goes to `cube`, once any Bases have their usual places."""
    if not any(ship.kind == "Base" for ship in due(view, view.side)):
        return Advice(Place(ships[0].number, cube), reason)
    base = next(ship for ship in default_deployment(view) if ship.kind == "Base")
    return Advice(Place(base.number, base.position), "A Base belongs at the world.")


def deploy(view: Battle) -> Advice:
    side, corner = view.side, view.centre + (view.display,) * 3
    ships = [ship for ship in due(view, side) if ship.burn_capacity]
    if not ships:
        return _USUAL
    if side == view.defender and any((turn or 1) > 1 for turn in view.arrivals.values()):
        if not view.fleet(side):  # a relief force is no use unless somebody is left when it comes
            picket = min(ships, key=lambda ship: ship.left.laser)
            return Advice(Place(picket.number, corner), "One ship must last until help comes.")
        return _gather(view, ships, view.centre, "In one cube, every laser can stop a missile meant for any ship.")
    if not _has_missiles(view, enemy_of(side)) or _has_missiles(view, side):
        return _USUAL
    if side == view.defender and view.conquest_wins:
        return _gather(view, ships, corner, "Wait far off while the Bases draw the missiles, and then strike back.")
    if side == view.attacker and (bases := [ship for ship in view.ships.values() if ship.kind == "Base"]):
        x, y, z = map(round, towards(bases[0].position, view.centre - (view.display, 0, 0), AMBUSH_RANGE))
        if view.is_near(cube := Vector(x, y, z)):
            return _gather(view, ships, cube, "Start close, to fire before their missiles can strike.")
    return _USUAL


def deploy_in_one_cube(view: Battle) -> Advice:
    """A Fire Group measures from its furthest ship, and every laser in a missile's cube has a sure hit on it."""
    reason, entry = "In one cube, no ship lengthens a Fire Group's range.", dict(view.entries).get(view.side)
    if view.phase == "deployment" and (advice := deploy(view)) is not _USUAL:
        return advice
    ships = [ship for ship in default_deployment(view) if ship.kind != "Base"]
    if not ships or len(ships) > MOST_STACKED:
        return _USUAL
    if view.phase == "entry" and not entry:
        return Advice(ChooseEntry(*default_entry(view)), "Head straight for the world.")
    there = [ship for ship in view.fleet(view.side) if ship.velocity == ships[0].velocity]
    places = [ship.position for ship in sorted(there, key=lambda ship: ship.kind != "Base")]
    cube = next((cube for cube in places if not Place(ships[0].number, cube).bar(view)), ships[0].position)
    return _gather(view, ships, cube, reason)
