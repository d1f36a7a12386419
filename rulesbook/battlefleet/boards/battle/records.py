"""The Battle Record [18.2]: a ship's card, and a line a ship with its damage struck out."""

from collections.abc import Iterable, Mapping

from rulesbook.battlefleet.sides import SIDES
from rulesbook.battlefleet.tactical.ships import RATINGS, REPAIR_TRACK, Missile, Ship
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.battlefleet.tactical.victory import victory_points
from rulesbook.core import counted
from rulesbook.tabletop import Boxes, Card, Fact
from rulesbook.tabletop.nodes import Node, markup, node

_STYLE = """<style>
.bf-record { font-size: 12px }
.bf-record td, .bf-record th { padding: 1px 4px; text-align: left; line-height: 1.6; white-space: nowrap }
.bf-record kbd, .bf-record del { font: inherit; display: inline-block; min-width: 1.1em; margin-right: 1px; padding: 0;
  border: 1px solid #888a; border-radius: 3px; box-shadow: none; background: none; line-height: 1.3;
  text-align: center }
.bf-record del { border-color: #c93a28; background: #c93a28; color: #fff }
</style>"""
_HEADER = "Ship", "Laser", "Burn", "Launch", "Repair", "Aboard", "Position", "Velocity", ""
_SOURCES = "Laser Strengths are borrowed figures, and the other ratings are house figures: see the table “ships”."


def tracks(ship: Ship) -> list[Boxes]:
    full, marked = ship.full, ship.marked
    faces = (
        range(full.laser - 1, -1, -1),
        range(full.burn, 0, -1),
        range(full.launch, 0, -1),
        [str(capacity).replace("1/2", "½") for capacity in REPAIR_TRACK[full.repair : 0 : -1]],
    )
    return [Boxes(_HEADER[1 + i], full[i], marked[i], [str(face) for face in faces[i]]) for i in range(len(full))]


def aboard(ship: Ship) -> str:
    return ", ".join(counted(n, what) for n, what in ((ship.missiles, "missile"), (ship.fighters, "fighter")) if n)


def condition(ship: Ship) -> str:
    return "crippled" if ship.is_crippled else "neutralized" if ship.is_neutralized else ""


def unit_card(unit: Ship | Missile, colour: str, is_placed: bool = True) -> Card:
    if isinstance(unit, Missile):
        stage = "ready to detonate" if unit.aimed else "yet to steer"
        return Card(str(unit), colour, stage, [Fact("At", f"{unit.position}, drift {unit.drift.signed}")])
    rows: list[Fact | Boxes] = [
        track
        for track in tracks(unit)
        if track.total and (track.label != "Launch" or aboard(unit) or unit.marked.launch)
    ]
    rows += [Fact("Aboard", aboard(unit))] * bool(aboard(unit))
    speed = f"moving {unit.velocity.signed}" if any(unit.velocity) else "at rest"
    rows += [Fact("At", f"{unit.position}, {speed}")] * is_placed
    return Card(str(unit), colour, condition(unit), rows)


def target_line(unit: Ship | Missile) -> Fact:
    if isinstance(unit, Missile):
        return Fact("Target", str(unit))
    laser = "no laser" if unit.laser_strength is None else f"Laser {unit.laser_strength}"
    return Fact("Target", f"{unit.number}: {laser}, {condition(unit) or f'Burn {unit.burn_capacity}'}")


def _line(ship: Ship, where: str = "") -> Node:
    boxes = [
        [node("kbd" if place >= marked else "del", face) for place, face in enumerate(track.faces)]
        for track, marked in zip(tracks(ship), ship.marked, strict=True)
    ]
    place = ("", "", where) if where else (str(ship.position), ship.velocity.signed, condition(ship))
    cells: list[str | list[Node]] = [str(ship), *boxes, aboard(ship), *place]
    return node("tr", [node("td", cell) for cell in cells])


def _table(lines: Iterable[Node]) -> str:
    return markup(node("table.bf-record", (node("tr", [node("th", name) for name in _HEADER]), *lines)))


def record_of(ships: Iterable[Ship]) -> str:
    return _STYLE + _table(map(_line, ships))


def sources() -> str:
    varied = [" ".join(cell.keys) for cell in RATINGS if cell.source == "variant"]
    return _SOURCES + (f" House rules make variants of these: {', '.join(varied)}." if varied else "")


def battle_records(view: Battle, colours: Mapping[str, str]) -> str:
    """Both sides' records, with the score so far."""
    parts, fates = [_STYLE], dict(view.recoveries)
    for side in SIDES:
        lines = [_line(ship, fates.get(ship.number, "")) for ship in view.fleet(side)]
        for ship in view.reserves.values():
            turn = view.arrivals.get(ship.number) or 1
            if ship.side == side:
                lines.append(_line(ship, f"due on turn {turn}" if turn > 1 else "not deployed"))
        gone = [(ship, how) for ship, how in view.departures if ship.side == side and ship.kind != "Fighter"]
        lines += [_line(ship, fates.get(ship.number, how)) for ship, how in gone]
        score = f": {victory_points(view, side)} Victory Points" if view.schedule else ""
        parts += markup(node("h4", side + score, style=f"color:{colours[side]}")), _table(lines)
    return "".join(parts) + markup(node("small", sources()))
