"""The two views: the sky or space, and the mapboard."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from rulesbook.battlespace.aerobattle.fighter import Fighter
from rulesbook.battlespace.aerobattle.flight import altitude_name
from rulesbook.battlespace.aerobattle.mapboard import GroundUnit, is_on_board
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.battlespace.boards.aerobattle import scenery, silhouettes
from rulesbook.core import Hex
from rulesbook.core.hexes import DIRECTIONS
from rulesbook.tabletop import SPACE, HexGrid, Line, Pane, Piece, Shape, Text, box_around
from rulesbook.tabletop.colours import NEUTRAL
from rulesbook.tabletop.hexes import bounds_of, centre

SKY, GROUND = "sky", "mapboard"
FIRE, MINES = "#f0553d", "#7a6f8f"
HEIGHTS = "NOE", "VL", "L", "M", "H", "VH"


def going(sky: Sky, fighter: Fighter) -> str:
    """Its altitude, or in space its velocity."""
    return f"velocity {fighter.velocity}" if sky.in_space else f"{altitude_name(fighter.altitude)} altitude"


def has_left(fate: str) -> bool:
    """Whether a fighter with this fate flew off the map, and so left no wreck."""
    return fate == "breaks off" or fate.endswith("off the map")


class Picture:
    def __init__(self, sky: Sky, colours: Mapping[str, str]) -> None:
        self.sky, self.colours = sky, colours

    def fighter(self, fighter: Fighter, is_due: bool = False) -> Piece:
        sky = self.sky
        return Piece(
            fighter.name,
            centre(fighter.hex),
            silhouettes.of_fighter(fighter.frame),
            self.colours[fighter.side],
            60 * fighter.facing,
            fighter.name,
            f"v{fighter.velocity}" if sky.in_space else HEIGHTS[fighter.altitude - 1],
            sum(fighter.armor) / sum(fighter.frame.armor),
            lift=0 if sky.in_space else 1.6 * fighter.altitude,
            is_burning=bool(fighter.criticals) or not all(fighter.armor),
            is_due=is_due,
            told=f"{fighter.side}, in {fighter.hex}, facing {DIRECTIONS[fighter.facing]}, at {going(sky, fighter)}",
        )

    def _unit(self, unit: GroundUnit, is_due: bool) -> Piece:
        return Piece(
            unit.name,
            centre(unit.hex),
            silhouettes.of_unit(unit),
            self.colours[unit.side] if unit.is_standing else NEUTRAL,
            label=f"★ {unit}" if unit.is_objective else unit.name,
            health=1 - unit.damage / unit.strength if unit.is_standing else None,
            is_faint=not unit.is_standing,
            is_burning=not unit.is_standing,
            is_due=is_due,
            told=f"{unit.side}, in {unit.hex}{', an objective' * unit.is_objective}",
        )

    def heading_on(self, fighter: Fighter) -> Line:
        """Where its velocity would carry it."""
        ahead = fighter.hex.step(fighter.facing, fighter.velocity)
        return Line([centre(fighter.hex), centre(ahead)], self.colours[fighter.side], 1.2, 0.7, has_arrow=True)

    def attack_line(self, fighter: Fighter, line: Sequence[Hex], opacity: float = 0.6) -> Line:
        ends = centre(line[0]), centre(line[-1].step(fighter.facing))
        return Line(ends, self.colours[fighter.side], 2, opacity, is_dashed=True, has_arrow=True)

    def _sky_marks(self) -> Iterator[Shape]:
        sky = self.sky
        for fighter in sky.fighters.values():
            if not fighter.fate:
                yield Line([*map(centre, fighter.trail)], self.colours[fighter.side], 4, 0.28)
                if sky.in_space:
                    yield self.heading_on(fighter)
            elif not has_left(fighter.fate):
                yield self.fighter(fighter)._replace(colour=NEUTRAL, size=0.6)
        if sky.board and all(fighter.hex != sky.board.under for fighter in sky.flying):
            yield Text(centre(sky.board.under), "mapboard", size=10, shift=(0, 22))
        for attack in sky.declared if not sky.outcome else ():
            if attack.kind == "air":
                by, at = sky.fighters[attack.by], sky.fighters[attack.target]
                yield Line([centre(by.hex), centre(at.hex)], self.colours[by.side], 1.2, 0.8, is_dashed=True)

    def air(self, due: Collection[str]) -> Pane:
        sky, grid = self.sky, HexGrid(0, 0, self.sky.columns, self.sky.rows)
        under = sky.board.under if sky.board else None
        places = [fighter.hex for fighter in sky.flying] + ([under] if under else [])
        return Pane(
            SKY,
            box_around(map(centre, places)) if places else bounds_of(grid),
            SPACE if sky.in_space else scenery.HAZE,
            scenery.sky(grid, sky.in_space, under),
            list(self._sky_marks()),
            pieces=[self.fighter(fighter, fighter.name in due) for fighter in sky.flying],
            title="The sky" if under else "",
            scene=bool(sky.order),  # it opens on everything, and comes closer once play begins
            scales=(0.001, 36) if not sky.order else (27, 32) if under else (34, 40),
            bounds=bounds_of(grid),
            piece_size=0.49,
        )

    def _ground_marks(self) -> Iterator[Shape]:
        sky = self.sky
        for places, colour in ((sky.mines, MINES), (sky.fires, FIRE)):
            if places:
                yield scenery.region(places, colour, 0.45, colour)
        for name, line in sky.lines.items():
            yield self.attack_line(sky.fighters[name], line, 0.35)
        for attack in sky.declared:
            if attack.hexes:
                colour = self.colours[sky.fighters[attack.by].side]
                yield scenery.region(filter(is_on_board, attack.hexes), colour, 0.2, colour)

    def ground(self, due: Collection[str]) -> Pane:
        """A fighter overhead stands where its attack line comes in."""
        sky = self.sky
        assert sky.board
        overhead = [x._replace(hex=sky.lines[x.name][0]) for x in sky.flying if x.name in sky.lines]
        units = [self._unit(unit, unit.name in due) for unit in sky.ground.values()]
        legend = (MINES, "mines", sky.mines), (FIRE, "fire", sky.fires)
        return Pane(
            GROUND,
            box_around(map(centre, (Hex.at(1, 1), Hex.at(15, 17))), -0.3),
            scenery.EARTH,
            scenery.ground(sky.board),
            list(self._ground_marks()),
            pieces=[*units, *(self.fighter(fighter, fighter.name in due) for fighter in overhead)],
            title="Mapboard",
            bounds=bounds_of(scenery.MAPBOARD),
            piece_size=0.5,
            legend=[(colour, name) for colour, name, places in legend if places],
        )
