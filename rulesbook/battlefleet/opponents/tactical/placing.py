"""Where a computer player sets its ships up."""

from collections.abc import Sequence

from rulesbook.battlefleet.opponents.tactical.pilot import towards
from rulesbook.battlefleet.opponents.tactical.stances import GROUP_RANGE, has_missiles, is_screened, working_bases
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

MOST_STACKED = 30  # ships. It takes an order each

_HUDDLE = "In one cube, every laser can stop a missile that is meant for any ship."
_CLOSE_ORDER = "In one cube, no ship lengthens a Fire Group's range."
_USUAL = Advice(AcceptDeployment(), "The usual places keep the fleet together.")


def _gather(view: Battle, ships: Sequence[Ship], cube: Vector, reason: str) -> Advice:
    """The next of `ships` goes to `cube`, once any Bases have their usual places."""
    if not any(ship.kind == "Base" for ship in due(view, view.side)):
        return Advice(Place(ships[0].number, cube), reason)
    base = next(ship for ship in default_deployment(view) if ship.kind == "Base")
    return Advice(Place(base.number, base.position), "A Base belongs at the world.")


def _in_one_cube(view: Battle, reason: str) -> Advice:
    """With the side's Base if that is allowed, and otherwise where the first ship would usually go."""
    ships = [ship for ship in default_deployment(view) if ship.kind != "Base"]
    if not ships or len(ships) > MOST_STACKED:
        return _USUAL
    if view.phase == "entry" and view.side not in dict(view.entries):
        return Advice(ChooseEntry(*default_entry(view)), "Head straight for the world.")
    there = [ship for ship in view.fleet(view.side) if ship.velocity == ships[0].velocity]
    places = [ship.position for ship in sorted(there, key=lambda ship: ship.kind != "Base")]
    cube = next((cube for cube in places if not Place(ships[0].number, cube).bar(view)), ships[0].position)
    return _gather(view, ships, cube, reason)


def enter(view: Battle) -> Advice:
    bases = working_bases(view, view.defender) if view.side == view.attacker else []
    if any(is_screened(view, base) for base in bases) and has_missiles(view, view.side):
        return Advice(AcceptDeployment(), "Our missile run will end among their fighters, so keep open order.")
    is_late = view.side == view.defender and view.turn > 1
    return _in_one_cube(view, _HUDDLE if is_late and has_missiles(view, view.attacker) else _CLOSE_ORDER)


def deploy(view: Battle) -> Advice:
    side, corner = view.side, view.centre + (view.display,) * 3
    ships = [ship for ship in due(view, side) if ship.burn_capacity]
    if not ships:
        return _in_one_cube(view, _CLOSE_ORDER)
    if side == view.defender and any((turn or 1) > 1 for turn in view.arrivals.values()):
        if not view.fleet(side):  # a relief force is no use unless somebody is left when it comes
            picket = min(ships, key=lambda ship: ship.left.laser)
            return Advice(Place(picket.number, corner), "One ship must last until help comes.")
        if has_missiles(view, view.attacker):
            return _in_one_cube(view, _HUDDLE)
    if has_missiles(view, side):
        return _in_one_cube(view, _CLOSE_ORDER)
    if side == view.defender and view.conquest_wins and has_missiles(view, view.attacker):
        return _gather(view, ships, corner, "Wait far off while the Bases draw the missiles, and then strike back.")
    if side == view.attacker and (bases := [ship for ship in view.ships.values() if ship.kind == "Base"]):
        x, y, z = map(round, towards(bases[0].position, view.centre - (view.display, 0, 0), GROUP_RANGE))
        if len(ships) <= MOST_STACKED and view.is_near(cube := Vector(x, y, z)):
            return _gather(view, ships, cube, "Start at rest and at long range, which suits Fire Groups.")
    return _in_one_cube(view, _CLOSE_ORDER)
