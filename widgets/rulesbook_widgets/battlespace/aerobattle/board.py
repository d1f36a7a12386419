"""AeroBattle's board: the map of space or of low altitude, and the mapboard under one of its hexes."""

from collections.abc import Sequence
from html import escape

import ipywidgets as w

from rulesbook.battlespace.aerobattle import mapboard
from rulesbook.battlespace.aerobattle.air_attacks import Shoot
from rulesbook.battlespace.aerobattle.combat import CombatPhase
from rulesbook.battlespace.aerobattle.fighter import Fighter
from rulesbook.battlespace.aerobattle.flight import Course, altitude_name
from rulesbook.battlespace.aerobattle.ground_attacks import GroundAttack, PassOver
from rulesbook.battlespace.aerobattle.gunnery import mounts_bearing, shot_to_hit
from rulesbook.battlespace.aerobattle.low_altitude import FlyTo, LowAltitudeMovement
from rulesbook.battlespace.aerobattle.movement import endings, flown, reachable
from rulesbook.battlespace.aerobattle.space import Burn, SpaceMovement
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.core.actions import Action
from rulesbook.core.events import Event
from rulesbook.core.hexes import DIRECTIONS, Hex
from rulesbook.tabletop.colours import GREEN, GREY, PINK, RED, YELLOW, livery
from rulesbook.tabletop.svg import sheets_html
from rulesbook_widgets.battlespace.aerobattle.sheet import fighter_sheet
from rulesbook_widgets.hexes.live_map import NIGHT, Area, Counter, HexMap, Picture, Track, Window
from rulesbook_widgets.play.board import Board
from rulesbook_widgets.text import grid

_HEIGHT, _WIDTH, _GROUND_WIDTH = 420, 820, 330
_SKY, _HILLS, _WOODS = "#eef5fb", ("#e6d5b0", "#d2b37c", "#b08d57"), "#9cc69b"
_MOVEMENT = LowAltitudeMovement.name, SpaceMovement.name


class AeroMap(Board):
    """A click picks the hex to fly to, the enemy to shoot at, or the spot on the mapboard to attack.

    A fighter's label gives its altitude level, or in space its velocity. A second click tries the next facing.
    """

    def __init__(self) -> None:
        super().__init__()
        self.sky: Sky | None = None
        self.map: HexMap | None = None
        self.ground: HexMap | None = None
        self._is_acting = False
        self.plan: FlyTo | Burn = FlyTo(Hex(0, 0), "", "")
        self.gauge = w.HTML(layout={"min_height": "44px"})

    def show(self, view: Sky, side: str, events: Sequence[Event]) -> None:
        self.sky, self._is_acting = view, view.to_act == side and view.job.step in (*_MOVEMENT, CombatPhase.name)
        if self.map is None:  # its width depends on whether there is a mapboard
            width = _WIDTH - _GROUND_WIDTH if view.board else _WIDTH
            self.map = HexMap(on_hex=self.click, width=width, height=_HEIGHT)
            maps = [self.map]
            if view.board:
                self.ground = HexMap(on_hex=self.click_ground, width=_GROUND_WIDTH, height=_HEIGHT)
                maps.append(self.ground)
            self.children = (w.HBox(maps), self.gauge)
        if not (self.choices and self._is_acting):  # otherwise a preview follows at once
            self.preview(None)

    def preview(self, action: Action | None) -> None:
        sky = self.sky
        if sky is None or self.map is None:
            return
        planned, told = None, _status(sky)
        if isinstance(action, FlyTo | Burn) and sky.job.step in _MOVEMENT:
            self.plan = action
            if bar := action.bar(sky):
                told = bar.reason
            else:
                planned = action.outcome(sky)
                told = _prospects(sky, planned)
        self.map.draw(self._air_picture(sky, planned))
        if self.ground:
            self.ground.draw(_ground_picture(sky, action if sky.job.step == CombatPhase.name else None))
        self.gauge.value = escape(told)

    def _air_picture(self, sky: Sky, planned: Fighter | None) -> Picture:
        acting = sky.active if self._is_acting else None
        counters = [_counter(sky, fighter, is_selected=fighter is acting) for fighter in sky.flying]
        trails = [x for x in sky.flying if len(x.trail) > 1]
        tracks = [
            Track(x.trail, livery(sky.sides.index(x.side)).colour, has_arrow=False, is_faint=True) for x in trails
        ]
        tints = []
        if acting and sky.job.step in _MOVEMENT:
            moves = [flown(sky, acting, *end) for end in self._endings_shown(sky)]
            safe = {move.hex for move in moves if not move.is_overthrusting}
            tints = [Area(safe, GREEN, "safe thrust"), Area({move.hex for move in moves} - safe, YELLOW, "overthrust")]
        if planned:
            counters.append(_counter(sky, planned)._replace(key="plan", label="", is_faint=True))
            tracks.append(Track(planned.trail, has_arrow=False))
        terrain = [Area([sky.board.under], _HILLS[2], "mapboard")] if sky.board else []
        window, backdrop = Window(0, 0, sky.columns, sky.rows), NIGHT if sky.in_space else _SKY
        return Picture(window, counters, terrain, tints, tracks, sides=sky.sides, ground=backdrop, title=sky.title)

    def _endings_shown(self, sky: Sky) -> list[tuple[Hex, int, int, Course]]:
        """In space the cheapest ending in each hex; in air all those at the chosen altitude."""
        if isinstance(self.plan, FlyTo) and not sky.in_space:
            ends, height = endings(sky, sky.active), self.plan.altitude
            return [(at, way, level, course) for at, way, level, course in ends if altitude_name(level) == height]
        return [(place, *ends[0]) for place, ends in reachable(sky, sky.active).items()]

    def _plan_for(self, sky: Sky, place: Hex) -> FlyTo | Burn | None:
        """The cheapest way to end in a hex, or the next facing if the plan already ends there."""
        plan, ends = self.plan, reachable(sky, sky.active).get(place, [])
        ways: Sequence[FlyTo | Burn]
        if isinstance(plan, Burn):
            ways = [Burn(place, DIRECTIONS[facing], velocity) for facing, velocity, _ in ends]
        else:
            flights = [FlyTo(place, DIRECTIONS[facing], altitude_name(level)) for facing, level, _ in ends]
            ways = [flight for flight in flights if flight.altitude == plan.altitude] or flights[:1]
        facings = list(dict.fromkeys(way.facing for way in ways))
        after = facings.index(plan.facing) + 1 if plan.hex == place and plan.facing in facings else 0
        return next((way for way in ways if way.facing == facings[after % len(facings)]), None)

    def click(self, place: Hex) -> None:
        sky, choices = self.sky, self.choices
        if not (sky and choices and self._is_acting):
            return
        if (menu := choices.showing(FlyTo, Burn)) and (plan := self._plan_for(sky, place)):
            choices.point_to(lambda move: move == plan, menu)
        shots = [menu for menu in choices.menus if menu.kind is Shoot]
        choices.point_to(lambda shot: sky.fighters[shot.target].hex == place, *shots)

    def click_ground(self, place: Hex) -> None:
        """Aim every attack that can begin at this hex. The first of them is the one drawn."""
        sky, choices = self.sky, self.choices
        if not (sky and choices):
            return
        for menu in reversed(choices.menus):
            if issubclass(menu.kind, GroundAttack | PassOver):
                choices.point_to(lambda attack: attack.concerns(sky).place == place, menu)

    def records(self) -> str:
        if self.sky is None:
            return ""
        lines = [
            (
                x.name,
                x.hex,
                f"{max(0, x.strength - x.damage)} of {x.strength}",
                f"{x.cover:+}",
                ", ".join(f"{damage} at range {reach}" for damage, reach in x.weapons),
            )
            for x in self.sky.ground.values()
        ]
        table = grid(("On the ground", "Hex", "Strength", "Cover", "Weapons"), lines) if lines else ""
        return sheets_html(map(fighter_sheet, self.sky.fighters.values())) + table

    def still_svg(self) -> str | None:
        shown = self.ground or self.map
        return shown.still_svg() if shown else None


def _counter(sky: Sky, fighter: Fighter, is_selected: bool = False) -> Counter:
    side = sky.sides.index(fighter.side)
    label = f"{fighter.name} ({fighter.velocity if sky.in_space else fighter.altitude})"
    return Counter(fighter.name, fighter.hex, side, fighter.facing, label, is_selected=is_selected)


def _status(sky: Sky) -> str:
    if not sky.order:
        objectives = [unit.name for unit in sky.standing if unit.is_objective]
        aim = (
            f"The raiders must put these (★) out of action: {', '.join(objectives)}."
            if objectives
            else "Put every enemy fighter out of the fight."
        )
        shown = "Velocities" if sky.in_space else "Altitude levels"
        return f"{sky.title}. {aim} There are {sky.turn_limit} turns. {shown} are in brackets."
    return " · ".join(f"{x.name}: {_state_of(sky, x)}, armor {'/'.join(map(str, x.armor))}" for x in sky.flying)


def _state_of(sky: Sky, fighter: Fighter) -> str:
    going = f"velocity {fighter.velocity}" if sky.in_space else altitude_name(fighter.altitude)
    return going + (", evading" if fighter.evading else "") + (", adrift" if fighter.is_adrift else "")


def _prospects(sky: Sky, planned: Fighter) -> str:
    shots = [
        f"{enemy.name} on {shot_to_hit(sky, planned, enemy).value}"
        + (" (it has yet to move)" if enemy.name in sky.waiting else "")
        for enemy in sky.flying
        if enemy.side != planned.side and mounts_bearing(planned, enemy)
    ]
    strain = ", which is more than is safe: +2 to hit" if planned.is_overthrusting else ""
    ground = " It ends over the mapboard." if sky.board and sky.board.under == planned.hex else ""
    aim = f"From there it hits {', '.join(shots)}." if shots else "No enemy fighter would be in its sights."
    return f"It flies {len(planned.trail) - 1} for {planned.spent} thrust{strain}. {aim}{ground}"


def _aimed_at(sky: Sky, action: Action | None) -> Sequence[Hex]:
    if isinstance(action, GroundAttack):
        return [*filter(mapboard.is_on_board, action.declared(sky).hexes)]
    return [action.through] if isinstance(action, PassOver) else []


def _ground_picture(sky: Sky, action: Action | None) -> Picture:
    board = sky.board
    assert board
    terrain = [
        Area(
            [place for place, height in board.hills if height == level],
            _HILLS[min(level, len(_HILLS)) - 1],
            text=str(level),
        )
        for level in sorted({level for _, level in board.hills if level})
    ]
    terrain.append(Area(board.woods, _WOODS, "woods"))
    aim = _aimed_at(sky, action)
    marks = (Area(sky.fires, RED, "fire"), Area(sky.mines, GREY, "mines"), Area(aim, PINK, "aim"))
    lines = dict(sky.lines) | ({sky.active.name: mapboard.attack_line(aim[0], sky.active.facing)} if aim else {})
    tracks = [
        Track(line, livery(sky.sides.index(sky.fighters[name].side)).colour)
        for name, line in lines.items()
        if len(line) > 1
    ]
    labels = {x: f"{x.name} ★" if x.is_objective else x.name for x in sky.ground.values()}
    counters = [
        Counter(x.name, x.hex, sky.sides.index(x.side), None, label, is_faint=not x.is_standing)
        for x, label in labels.items()
    ]
    window = Window(1, 1, mapboard.COLUMNS, mapboard.ROWS)
    return Picture(window, counters, terrain, [area for area in marks if area.hexes], tracks, title="The mapboard")
