"""Orders that name a world: the draft that a click on it spells, and what a voyage comes to."""

from collections.abc import Sequence
from functools import partial
from math import dist
from typing import Any

from rulesbook.battlefleet.strategic.allocation import Send
from rulesbook.battlefleet.strategic.combat import total_strength
from rulesbook.battlefleet.strategic.contact import Retreat, Surrender
from rulesbook.battlefleet.strategic.opening import START_BOXES, Dispatch
from rulesbook.battlefleet.strategic.physics import BURNS
from rulesbook.battlefleet.strategic.task_forces import FleetMenu, in_sailing_order, plan
from rulesbook.battlefleet.strategic.units import Unit
from rulesbook.battlefleet.strategic.view import WarView
from rulesbook.battlefleet.strategic.worlds import WORLDS
from rulesbook.core import Menu, counted
from rulesbook.tabletop import Draft

_TO = "_to"  # the axis that a click on a world sets
_WORLD_AXES = (_TO, "to")


def redirected(draft: Draft | None, world: str) -> Draft | None:
    """The same order to another world, so that the dials stay as they were set."""
    axis = next((axis for axis in _WORLD_AXES if draft and axis in draft.picks), None)
    return draft.turned(**{axis: world}) if draft and axis else None


def sailing(view: WarView, kind: type[Send | Retreat], ships: Sequence[Unit], world: str) -> Draft:
    """All of `ships`, with a dial for each kind."""
    other: dict[str, Sequence[Any]] = {_TO: WORLDS}
    if view.options.burns and not ships[0].force:
        other["burn"] = BURNS
    return Draft.of(FleetMenu(kind.__name__, kind, in_sailing_order(view, ships), other)).turned(**{_TO: world})


def starting(ship: int, world: str) -> Draft:
    return Draft.of(Menu("Start", partial(Dispatch, ship), {_TO: WORLDS, "box": START_BOXES}), world, START_BOXES[0])


def surrendering(haven: str) -> Draft:
    return Draft.of(Menu("Surrender", Surrender, {_TO: WORLDS}), haven) if haven else Draft(Surrender())


def duration(view: WarView, ships: Sequence[Unit], world: str, burn: int = 0) -> str:
    if not ships[0].force and world == ships[0].world:
        return ""
    turns = plan(view, ships, world, burn).course.box
    return counted(turns, "turn") if turns else "this turn"


def voyage_tip(view: WarView, order: Send | Retreat) -> list[str]:
    ships, world = view.named(order.ships), order.destination
    planned = plan(view, ships, world, order.burn)
    left = min(ship.fuel for ship in ships) - order.burn
    fuel = f"burns {order.burn} fuel, leaving {left}" if order.burn else "no fuel"
    turns, way = duration(view, ships, world, order.burn), f"{dist(*planned.course.line(view.turn)):.0f} million km"
    return [
        f"{world}: {turns}" if turns else "A cometary orbit: back in 1 turn",
        f"{'A change of course' if ships[0].force else way}, {fuel}.{planned.timing}",
        f"{counted(len(ships), 'ship')}, strength {total_strength(ships).value}",
    ]
