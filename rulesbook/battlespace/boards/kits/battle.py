"""A fleet battle on a real table [Counters]."""

from collections.abc import Iterator

from rulesbook.battlespace.battle.gunnery import FLAT_NUMBERS, SDS_RANGE
from rulesbook.battlespace.battle.state import Battle, Unit
from rulesbook.battlespace.boards.battle import picture
from rulesbook.battlespace.boards.battle.board import BattleBoard
from rulesbook.battlespace.boards.battle.scenery import arrow, grid_of
from rulesbook.battlespace.boards.sheet import sheet
from rulesbook.battlespace.boards.silhouettes import SILHOUETTES
from rulesbook.battlespace.craft.design import GROUND_FORCES
from rulesbook.core import Cell, counted
from rulesbook.tabletop import Silhouette, forms
from rulesbook.tabletop.kit import Counter, Kit, Map, hex_map
from rulesbook.tabletop.nodes import Content

_ARROW = Silhouette("M0-10 7-1H2.5V10H-2.5V-1H-7Z")
_DEBRIS = Silhouette("M-8-6-3-9-2-3ZM2-8 8-5 4-1ZM-9 2-3 0-5 7ZM0 1 5 3 1 6ZM5 6 9 4 8 9Z")
_TURNS_ACROSS, _MOST_TURNS = 20, 40  # of a log


def flight_log(what: str, starts: list[tuple[str, object]], turn_limit: int) -> Iterator[Content]:
    """It counts the turns too, and has a line to tick when the side hangs back."""
    lines, turns = [*starts, ("Hung back?", "")], min(turn_limit, _MOST_TURNS)
    return forms.turn_log(f"{what} at the end of each turn", lines, turns, _TURNS_ACROSS)


def _flies(unit: Unit) -> bool:
    return unit.craft.design.kind not in GROUND_FORCES


def _notes(view: Battle, unit: Unit) -> str:
    """What its record sheet does not show."""
    doors = "; ".join(f"{it.doors} to bay {n} ({it.contents})" for n, it in enumerate(unit.craft.design.holds, 1))
    notes = {
        f"{'docked to' if unit.place == 'docked' else 'aboard'} {unit.host}": unit.host,
        "landed": unit.place == "landed",
        "loose formation": unit.loose,
        "sail out": unit.sail_out,
        "ready to jump": unit.jump_ready,
        f"{unit.boarders:g} Marine Points to board": unit.boarders,
        f"{unit.defenders:g} Marine Points to defend": unit.craft.design.sheet and unit.defenders,
        f"doors: {doors}": any(it.host == unit.name and it.place == "aboard" for it in view.units.values()),
        f"Piloting {unit.piloting}": view.gravity and _flies(unit),
        counted(unit.alamos, "Alamo"): unit.alamos,
    }
    return ", ".join(note for note, holds in notes.items() if holds)


class BattleKit(Kit[BattleBoard]):
    def set_up(self) -> Iterator[Content]:
        view = self.board.view
        if view.gravity:
            air = "no air" if view.airless else "an atmosphere"
            yield f"A planet of {view.gravity:g} G, with {air}, lies along the map's lower edge."
            yield f"Ships land on: {view.landing_ground}, with a run of {view.runway} metres."
        if view.clans:
            yield f"Under the Clan rules of engagement: {', '.join(view.clans)}."
        yield f"The turn limit is {view.turn_limit}. A facing is as seen on the map."
        rows = []
        for unit in view.units.values():
            is_on_map = unit.place != "aboard"
            course = (arrow(view, unit.facing), unit.velocity) if is_on_map and _flies(unit) else ("", "")
            notes = _notes(view, unit)
            rows.append((unit.side, unit.name, unit.craft.design.name, str(unit.hex) * is_on_map, *course, notes))
        yield forms.ruled(("Side", "Unit", "Class", "Hex", "Facing", "Velocity", "Notes"), rows)

    def special_rules(self) -> Iterator[str]:
        units = self.board.view.units.values()
        if any(it.place == "aboard" and _flies(it) for it in units):
            yield (
                "Two small craft a turn can leave by each door of their bay, if the ship neither turns nor evades. "
                "They are placed once all have moved [Launching Small Craft]."
            )
        if any(it.craft.design.kind == "ground base" and it.craft.design.bays for it in units):
            yield (
                f"A ground base fires into the 60° wedge above it, to a range of {SDS_RANGE}, and needs "
                f"{FLAT_NUMBERS['surface to orbit']} with the usual modifiers. Only its missiles can hit fighters "
                "[Surface to Orbit Fire]."
            )

    def tables(self) -> list[str]:
        landings = ["ops-landing-modifiers", "ops-failed-landing", "ops-failed-landing-small", "drop-landing"]
        return landings if self.board.view.gravity else []

    def maps(self) -> Iterator[Map]:
        view = self.board.view
        yield hex_map("Map", picture.pane(view, self.board.colours), grid_of(view))

    def counters(self) -> Iterator[Counter]:
        view = self.board.view
        for unit in view.units.values():
            yield Counter(unit.name, SILHOUETTES[unit.craft.design.kind], unit.side, has_front=_flies(unit))
        flying = list(filter(_flies, view.units.values()))
        squadrons = sum(bool(unit.craft.fighters) for unit in flying)
        ships, options = len(flying) - squadrons, view.options
        markers = {
            Counter("Rolled", face="↻"): ships,
            Counter("Evading", face="E"): len(flying),
            Counter("Out of control", face="!"): len(flying),
            Counter("Loose formation", face="L"): squadrons,
            Counter("Heading", _ARROW): len(flying) * options.separate_facing,
            Counter("Debris", _DEBRIS): ships * options.debris,
            Counter("Escape pods", SILHOUETTES["escape pod"], has_front=True): ships * options.lifeboats,
            Counter("Lifeboats", SILHOUETTES["lifeboat"], has_front=True): ships * options.lifeboats,
        }
        yield from (marker for marker, count in markers.items() for _ in range(count))

    def records(self, side: str) -> Iterator[Content]:
        units = [unit for unit in self.board.view.units.values() if unit.side == side]
        yield from (forms.picture(sheet(unit.sheet)) for unit in units)
        if flying := list(filter(_flies, units)):
            yield from flight_log("Velocity", [(it.name, it.velocity) for it in flying], self.board.view.turn_limit)

    def cells(self) -> Iterator[Cell]:
        for unit in self.board.view.units.values():
            yield from unit.craft.design.rests_on
            yield from unit.craft.grid.cells if unit.craft.design.sheet else ()
