"""Adding a craft of one's own to a battle that is already set up."""

from dataclasses import replace
from itertools import count

from rulesbook.battlespace.battle.ground import SDS_BASE
from rulesbook.battlespace.battle.planet import CEILINGS, LOW_ORBIT
from rulesbook.battlespace.battle.state import Goal, Options
from rulesbook.battlespace.craft import roster
from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.craft.design import GROUND_FORCES, MAX_NAME
from rulesbook.battlespace.operations.landing import LANDERS
from rulesbook.battlespace.scenarios.deployment import start
from rulesbook.battlespace.scenarios.setup import Force, Placement, Setup, scenario, unit
from rulesbook.core import Hex
from rulesbook.core.errors import BadInput, unknown


def duel(craft: Craft, enemy: str) -> Setup:
    """A trial against one craft from the roster."""
    ours = unit(craft, (7, 12), "north-east", min(craft.design.safe_thrust, 2))
    theirs = unit(enemy, (22, 5), "south-west", 2, f"Enemy {enemy}")
    return scenario({"Yours": ours, "Enemy": theirs}, title=f"Trial against the {enemy}", size=(30, 18))


def _is_craft(placed: Placement) -> bool:
    given = placed.craft
    if isinstance(given, str):
        return given != SDS_BASE and roster.design(given).kind not in GROUND_FORCES
    return (given.design if isinstance(given, Craft) else given).kind not in GROUND_FORCES


def _force(setup: Setup, side: str) -> Force:
    forces = {force.side: force for force in setup.forces}
    if side not in forces:
        raise unknown("side", side, forces)
    return forces[side]


def places(setup: Setup, side: str) -> dict[str, Placement]:
    """The units of a side whose place a craft could take: all but troops and bases."""
    return {placed.name: placed for placed in _force(setup, side).units if _is_craft(placed)}


def with_craft(setup: Setup, craft: Craft, side: str, instead_of: str = "") -> Setup:
    """`craft`, with its damage, joins a side. Or it serves `instead_of` a unit, and has that unit's load and goals."""
    force, own = _force(setup, side), places(setup, side)
    if instead_of and instead_of not in own:
        raise unknown(f"craft of {side} called", instead_of, own)
    name = _free_name(setup, craft.name, instead_of)
    try:
        if setup.gravity and craft.design.is_large and not craft.design.max_thrust:
            raise BadInput("It has no thrust to stay up with, and would fall onto the planet.")
        if instead_of:
            _check_goals(setup, craft, own[instead_of])
            units = [_standing_in(craft, name, it) if it.name == instead_of else it for it in force.units]
        else:
            units = [*force.units, _alongside(setup, force, craft, name)]
        forces = [replace(force, units=tuple(units)) if it is force else it for it in setup.forces]
        joined = _renamed(setup, forces, {instead_of: name})
        start(joined, Options())
    except BadInput as fault:
        part = f"take the place of {instead_of}" if instead_of else f"join {side}"
        raise BadInput(f"{craft} cannot {part}. {fault}") from None
    return joined


def _free_name(setup: Setup, wanted: str, leaving: str) -> str:
    taken = {placed.name for force in setup.forces for placed in force.units} - {leaving}
    numbered = (f"{wanted[: MAX_NAME - 4]} {number}" for number in count(2))
    return next(name for name in numbered if name not in taken) if wanted in taken else wanted


def _check_goals(setup: Setup, craft: Craft, old: Placement) -> None:
    for goal in setup.goals:
        if old.name in goal.set_down and craft.design.kind not in LANDERS:
            raise BadInput(f"{old.name} has to land, which takes a DropShip or a small craft.")
        if old.name in goal.escape and not (craft.design.drive_integrity or old.docked_to or old.aboard):
            raise BadInput(f"{old.name} has to jump out, which takes a K-F drive.")


def _standing_in(craft: Craft, name: str, old: Placement) -> Placement:
    """It starts as the old unit would have, as far as its kind can."""
    design, can_jump = craft.design, old.jump_ready and craft.design.drive_integrity > 0
    if old.landed and design.kind not in LANDERS:
        raise BadInput(f"{old.name} starts on the ground, which takes a DropShip or a small craft.")
    return replace(
        old,
        craft=craft,
        name=name,
        velocity=old.velocity if design.max_thrust else 0,
        quality=None,
        fighters=None,
        defenders=None,
        loose=old.loose and design.kind == "fighter",
        alamos=min(old.alamos, craft.fighters),
        sail_out=old.sail_out and craft.sail_integrity > 0,
        jump_ready=can_jump,
        quick_hours=old.quick_hours if can_jump else None,
    )


def _alongside(setup: Setup, force: Force, craft: Craft, name: str) -> Placement:
    """In the nearest free hex to the side's first craft, on its course. Beside a planet, it starts in space."""
    on_map = [placed for placed in force.units if not (placed.aboard or placed.docked_to)]
    lead = next(filter(_is_craft, on_map), (on_map or force.units)[0])
    taken = {*setup.asteroids, *((placed.column, placed.row) for it in setup.forces for placed in it.units)}
    ceiling = CEILINGS.get(craft.design.conventional)
    columns = [ceiling] if ceiling else range(LOW_ORBIT if setup.gravity else 0, setup.columns)
    free = [(column, row) for column in columns for row in range(setup.rows) if (column, row) not in taken]
    if not free:
        raise BadInput("The map has no free hex.")
    at = min(free, key=lambda place: (Hex.at(*place).distance(Hex.at(lead.column, lead.row)), -place[0]))
    return unit(craft, at, lead.heading, lead.velocity if craft.design.max_thrust else 0, name)


def _renamed(setup: Setup, forces: list[Force], names: dict[str, str]) -> Setup:
    def hosted(placed: Placement) -> Placement:
        docked_to, aboard = (host and names.get(host, host) for host in (placed.docked_to, placed.aboard))
        return replace(placed, docked_to=docked_to, aboard=aboard)

    def aimed(goal: Goal) -> Goal:
        destroy, capture, escape, set_down = (tuple(names.get(it, it) for it in listed) for listed in goal.lists)
        return goal._replace(destroy=destroy, capture=capture, escape=escape, set_down=set_down)

    renamed = tuple(replace(force, units=tuple(map(hosted, force.units))) for force in forces)
    return replace(setup, forces=renamed, goals=tuple(map(aimed, setup.goals)))
