"""An AeroBattle on a real table."""

from collections.abc import Iterator

from rulesbook.battlespace.aerobattle.fighter import Fighter
from rulesbook.battlespace.aerobattle.mapboard import GroundUnit
from rulesbook.battlespace.boards.aerobattle import AeroBoard, scenery, silhouettes
from rulesbook.battlespace.boards.aerobattle.picture import HEIGHTS, Picture, going
from rulesbook.battlespace.boards.aerobattle.sheet import fighter_sheet, ground_sheet
from rulesbook.battlespace.boards.kits.battle import flight_log
from rulesbook.core import Cell
from rulesbook.core.hexes import DIRECTIONS
from rulesbook.tabletop import HexGrid, Text
from rulesbook.tabletop.forms import footnote, picture, ruled
from rulesbook.tabletop.hexes import centre
from rulesbook.tabletop.kit import Counter, Kit, Map, hex_map
from rulesbook.tabletop.nodes import Content

_LEFT_BY = {"inferno": Counter("Fire", face="F"), "mine": Counter("Mines", face="M")}
_MINED_HEXES = 7


def _fighter_notes(fighter: Fighter) -> str:
    """What the card asks for, and its record sheet does not show."""
    frame = fighter.frame
    notes = {
        frame.name: True,
        f"Piloting {fighter.piloting}": True,
        "OmniFighter": frame.is_omni,
        "conventional": frame.is_conventional,
        "VTOL": frame.is_vtol,
        f"thrust {frame.safe_thrust}/{frame.max_thrust} with no bombs": fighter.bombs,
    }
    return ", ".join(note for note, holds in notes.items() if holds)


def _ground_notes(unit: GroundUnit) -> str:
    notes = {
        "objective": unit.is_objective,
        "immobile": unit.is_immobile,
        "infantry": unit.is_infantry,
        f"its movement adds {unit.movement} to its fire": unit.movement,
    }
    return ", ".join(note for note, holds in notes.items() if holds)


class AeroKit(Kit[AeroBoard]):
    def set_up(self) -> Iterator[Content]:
        sky = self.board.view
        under = f" The mapboard is the ground under hex {sky.board.under} of the sky." if sky.board else ""
        yield f"The turn limit is {sky.turn_limit}. North is the edge with the lowest rows.{under}"
        rows: list[tuple[object, ...]] = [
            (it.side, it.name, it.hex, DIRECTIONS[it.facing], going(sky, it), _fighter_notes(it)) for it in sky.flying
        ]
        rows += [(it.side, it.name, f"mapboard {it.hex}", "", "", _ground_notes(it)) for it in sky.standing]
        yield ruled(("Side", "Unit", "Hex", "Facing", "Flying at", "Notes"), rows)

    def maps(self) -> Iterator[Map]:
        """The country under the sky is only for show, so it is left out."""
        sky = self.board.view
        drawn, grid = Picture(sky, self.board.colours), HexGrid(0, 0, sky.columns, sky.rows)
        under = [sky.board.under] if sky.board else []
        marked = scenery.region(under, scenery.TARGET_HEX)
        air = drawn.air(())._replace(scenery=(marked, grid, *(Text(centre(it), "mapboard") for it in under)), marks=())
        yield hex_map("Space" if sky.in_space else "The sky", air, grid)
        if sky.board:
            yield hex_map(
                "Mapboard", drawn.ground(()), scenery.MAPBOARD, "A hill's hex gives its level. Green marks are woods."
            )

    def counters(self) -> Iterator[Counter]:
        sky = self.board.view
        for fighter in sky.flying:  # a second one shows its pass over the mapboard
            counter = Counter(fighter.name, silhouettes.of_fighter(fighter.frame), fighter.side, has_front=True)
            yield from [counter] * (2 if sky.board else 1)
        for unit in sky.standing:
            yield Counter(unit.name, silhouettes.of_unit(unit), unit.side, corner="★" * unit.is_objective)
        for height in () if sky.in_space else HEIGHTS:
            yield from [Counter("Altitude", face=height)] * len(sky.flying)
        yield from [Counter("Out of control", face="!")] * len(sky.flying)
        for bomb in sorted(bomb for fighter in sky.flying for bomb in fighter.bombs if bomb in _LEFT_BY):
            yield from [_LEFT_BY[bomb]] * (_MINED_HEXES if bomb == "mine" else 1)

    def records(self, side: str) -> Iterator[Content]:
        sky = self.board.view
        fighters = [fighter for fighter in sky.flying if fighter.side == side]
        sheets = [*map(fighter_sheet, fighters), *(ground_sheet(unit) for unit in sky.standing if unit.side == side)]
        yield from (picture(sheet, is_half=True) for sheet in sheets)
        yield footnote(cell for fighter in fighters for cell in fighter.frame.rests_on)
        if fighters and sky.in_space:
            yield from flight_log("Velocity", [(it.name, it.velocity) for it in fighters], sky.turn_limit)
        elif fighters:
            yield from flight_log("Fuel", [(it.name, it.fuel) for it in fighters], sky.turn_limit)

    def cells(self) -> Iterator[Cell]:
        return (cell for fighter in self.board.view.flying for cell in fighter.frame.rests_on)
