"""The Battle Record [18.2]: a line a ship, with damage struck out."""

from collections.abc import Iterable
from html import escape

from rulesbook.battlefleet.sides import SIDES
from rulesbook.battlefleet.tactical.ships import REPAIR_TRACK, Ship
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.battlefleet.tactical.victory import victory_points
from rulesbook.core.wording import counted
from rulesbook.tabletop.colours import RED
from rulesbook_widgets.text import side_name

_STYLE = f"""<style>
.rb-record td, .rb-record th {{ padding: 1px 7px; text-align: left; line-height: 1.6; white-space: nowrap }}
.rb-record kbd, .rb-record del {{ font: inherit; display: inline-block; min-width: 1.3em; text-align: center;
  padding: 0; border: 1px solid #8888; border-radius: 0; box-shadow: none; background: none; line-height: 1.3 }}
.rb-record del {{ background: {RED}44; opacity: .7 }}
</style>"""
_HEADER = ("Ship", "Laser", "Burn", "Launch", "Repair", "Aboard", "Position", "Velocity", "")


def _track(labels: Iterable[object], marked: int) -> str:
    return "".join(f"<del>{x}</del>" if i < marked else f"<kbd>{x}</kbd>" for i, x in enumerate(labels))


def _line(ship: Ship, where: str = "") -> str:
    full, marked = ship.full, ship.marked
    aboard = [counted(n, what) for n, what in ((ship.missiles, "missile"), (ship.fighters, "fighter")) if n]
    state = "crippled" if ship.is_crippled else "neutralized" if ship.is_neutralized else ""
    cells = (
        escape(str(ship)),
        _track(range(full.laser - 1, -1, -1), marked.laser),
        _track(range(full.burn, 0, -1), marked.burn),
        _track(range(full.launch, 0, -1), marked.launch),
        _track((str(x).replace("1/2", "½") for x in REPAIR_TRACK[full.repair : 0 : -1]), marked.repair),
        ", ".join(aboard),
        *(("", "", where) if where else (str(ship.position), ship.velocity.signed, state)),
    )
    return "<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>"


def _table(lines: Iterable[str]) -> str:
    return f'<table class="rb-record"><tr>{"".join(f"<th>{x}</th>" for x in _HEADER)}</tr>{"".join(lines)}</table>'


class BattleRecord:
    """The record lines of some ships."""

    def __init__(self, *ships: Ship) -> None:
        self.ships = ships

    def _repr_html_(self) -> str:
        return _STYLE + _table(map(_line, self.ships))

    def __repr__(self) -> str:
        return "\n".join(map(repr, self.ships))


def battle_records(view: Battle) -> str:
    """Both sides' records, with the score so far."""
    parts, fates = [_STYLE], dict(view.recoveries)
    for side in SIDES:
        lines = [_line(ship, fates.get(ship.number, "")) for ship in view.fleet(side)]
        for ship in view.reserves.values():
            turn = view.arrivals.get(ship.number) or 1
            if ship.side == side:
                lines.append(_line(ship, f"due on turn {turn}" if turn > 1 else "not deployed"))
        lines += [
            _line(s, fates.get(s.number, how)) for s, how in view.departures if s.side == side and s.kind != "Fighter"
        ]
        score = f": {victory_points(view, side)} Victory Points" if view.schedule else ""
        parts += [f"<div>{side_name(side, SIDES)}{score}</div>", _table(lines)]
    note = "Laser Strengths are borrowed figures, and the other ratings are house figures: see the table “ships”."
    return f'<div style="max-height:420px;overflow:auto">{"".join(parts)}<small>{note}</small></div>'
