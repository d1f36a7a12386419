"""The war's records as HTML: the Fleet Status Chart, the transit tracks, agents, yards and morale."""

from collections.abc import Iterable, Sequence
from html import escape

from rulesbook.battlefleet.boards.war.fleets import Fleet, bases_at, fleets_in
from rulesbook.battlefleet.sides import SIDES, enemy_of
from rulesbook.battlefleet.strategic.combat import total_strength
from rulesbook.battlefleet.strategic.morale import INDEX
from rulesbook.battlefleet.strategic.state import Agent
from rulesbook.battlefleet.strategic.task_forces import under_orders
from rulesbook.battlefleet.strategic.units import Unit, listed, numbers
from rulesbook.battlefleet.strategic.view import WarView
from rulesbook.battlefleet.strategic.worlds import WORLDS
from rulesbook.battlefleet.tactical.ships import full_boxes, label
from rulesbook.core import counted
from rulesbook.core.markup import html_table

_CELL = "padding:2px 8px 2px 0;text-align:left;font-size:12px;border-bottom:1px solid #8884"
_BOXES = range(1, 5)


def _section(title: str, header: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    table = html_table(header, rows, _CELL, "border-collapse:collapse")
    return f'<div style="margin-right:16px"><h4>{escape(title)}</h4>{table}</div>'


def destroyed(unit: Unit) -> str:
    """The boxes that a tactical battle has marked off [18.12]."""
    tracks = zip(unit.marked._fields, unit.marked, full_boxes(unit.kind), strict=True)
    return listed((f"{lost} of {full} {track.title()} boxes" for track, lost, full in tracks if lost), "")


def condition(unit: Unit) -> str:
    return f"{unit.condition}; destroyed: {destroyed(unit)}" if any(unit.marked) else unit.condition


def status_chart(view: WarView, units: Iterable[Unit]) -> str:
    """Sisters in the same state share a line [6.4]."""
    ordered = under_orders(view)
    alike: dict[tuple[str, ...], list[Unit]] = {}
    for unit in sorted(units, key=lambda unit: ((*WORLDS, "").index(unit.world), unit.force, unit)):
        place = f"{unit.force}, bound for {unit.world}" if unit.force else unit.world or "not yet placed"
        notes = ", ".join(filter(None, [condition(unit), "has orders" * (unit.number in ordered)]))
        alike.setdefault((place, unit.kind, f"{unit.strength} of {unit.full}", notes), []).append(unit)
    rows = [(place, kind, " ".join(map(str, numbers(units))), *rest) for (place, kind, *rest), units in alike.items()]
    return _section("Fleet Status Chart", ["Where", "Kind", "Numbers", "Strength", "Condition"], rows)


def _brief(fleet: Fleet) -> str:
    strength = f", strength {total_strength(fleet.ships).value}" if fleet.ships else ""
    return f"{fleet.force or fleet.side}: {counted(fleet.size, 'ship') if fleet.size else '?'}{strength}"


def transit_tracks(view: WarView) -> str:
    """A row a world: what orbits it, and the Task Forces in each box of its track [8.25]."""
    boxes: dict[tuple[str, int], list[str]] = {}
    for fleet in fleets_in(view).values():
        box = max(1, view.forces[fleet.force].course.box) if fleet.force else 0
        boxes.setdefault((fleet.world, box), []).append(_brief(fleet))
    rows = [
        (w, view.owners[w], len(bases_at(view, w)) or "", *("; ".join(boxes.get((w, box), ())) for box in (0, *_BOXES)))
        for w in WORLDS
    ]
    header = ["World", "Held by", "Bases", "In orbit", *(f"Box\N{NO-BREAK SPACE}{box}" for box in _BOXES)]
    return _section("Transit tracks", header, rows)


def whereabouts(agent: Agent) -> str:
    return "lost" if agent.is_lost else agent.world or (f"aboard {label(agent.ship)}" if agent.ship else "not in sight")


def all_records(view: WarView) -> str:
    agents = [(agent.side, agent.number, agent.power, whereabouts(agent)) for agent in view.agents.values()]
    keels = [(keel.side, label(keel.number), keel.box, keel.delay or "") for keel in view.keels]
    levels = [*view.chronicle, ("now", *(view.morale[side] for side in SIDES))]
    return "".join(
        (
            status_chart(view, (unit for unit in view.units.values() if unit.side == view.viewer)),
            transit_tracks(view),
            _section("Agents", ["Side", "Agent", "Value", "Where"], agents),
            _section("Production Track", ["Side", "Unit", "Box", "Delay"], keels),
            _section(f"The whole fleet of {enemy_of(view.viewer)}", ["Kind", "Ships"], view.enemy_ships.items()),
            _section("Morale", ["Turn", *INDEX.values()], levels),
        )
    )
