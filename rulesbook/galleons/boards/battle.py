"""A battle on the hex map."""

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from itertools import groupby

from rulesbook.core import Action, Bar, Hex, Menu, counted
from rulesbook.core.events import Event
from rulesbook.core.hexes import DIRECTIONS
from rulesbook.galleons.altitudes import ALTITUDES, INITIALS
from rulesbook.galleons.battle.allowances import limits
from rulesbook.galleons.battle.courses import Helm, courses
from rulesbook.galleons.battle.crew import headcount
from rulesbook.galleons.battle.firing import Broadside, Fire
from rulesbook.galleons.battle.manoeuvres import HALT, foresee, hazards, is_moving, plotted
from rulesbook.galleons.battle.movement import Move
from rulesbook.galleons.battle.ships import SHIP, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.boards.silhouettes import silhouette
from rulesbook.galleons.boards.terrain import BOUNDS, terrain
from rulesbook.tabletop import (
    SAND,
    Bead,
    Board,
    Boxes,
    Card,
    Draft,
    Fact,
    Hand,
    Line,
    Pane,
    Piece,
    Point,
    Prompt,
    Shape,
    Shot,
    box_around,
)
from rulesbook.tabletop.hexes import hex_at, hex_spot


class BattleBoard(Board[Battle]):
    drawn = (Move, Broadside, Fire)

    def _piece(self, unit: Ship) -> Piece:
        boxes = unit.top * unit.size
        return Piece(
            unit.name,
            unit.hex.centre,
            silhouette(unit),
            self.colours[unit.side],
            60 * unit.facing * (unit.kind == SHIP),
            unit.name,
            INITIALS[unit.altitude],
            1 - unit.hull_hits / boxes if unit.kind == SHIP else None,
            lift=2 * (unit.altitude - self.view.chart.heights[unit.hex]),
            is_faint=unit.struck,
            is_burning=bool(unit.fire),
        )

    @cached_property
    def _courses(self) -> Menu:
        """Every way in which the ship at the helm could end her move, those that keep her altitude first."""
        view, ways = self.view, dict[tuple[Hex, str, str], tuple[str, ...]]()
        ship, helm = view.units[view.focus], view.helm
        assert helm
        found = courses(limits(view, ship), helm, hazards(view, ship)) if is_moving(view, ship) else ()
        for end, path in sorted(found, key=lambda it: (abs(it[0].altitude - helm.altitude), -it[0].points, len(it[1]))):
            if not end.end:
                ways.setdefault((end.hex, ALTITUDES[end.altitude], DIRECTIONS[end.facing]), (*plotted(path, end), HALT))
        axes = {"_hex": (), "altitude": ALTITUDES, "facing": DIRECTIONS}
        return Menu("Fly", lambda *way: Move(ship.name, ways[way]), axes, only=list(ways))

    def panes(self, hand: Hand) -> Sequence[Pane]:
        view = self.view
        is_flying = self.step == "move" and hand.piece == view.focus
        places = dict.fromkeys(way[0] for way in self._courses.combinations()) if is_flying else {}
        spots = [hex_spot(place, self.colours[self.side]) for place in places]
        pieces = list(map(self._piece, view.units.values()))
        focus = box_around((unit.hex.centre for unit in view.units.values()), 1)
        wind = None if view.job.step == "wind" else (60 * view.wind + 180, "Wind")
        return [
            Pane("map", focus, SAND, terrain(view.map), (), spots, pieces, scales=(42, 52), bounds=BOUNDS, compass=wind)
        ]

    def _helms(self, order: Move) -> list[Helm]:
        view = self.view
        assert view.helm
        found = (
            foresee(view, view.units[order.ship], view.helm, order.steps[:count])
            for count in range(len(order.steps) + 1)
        )
        return [helm for helm in found if isinstance(helm, Helm)]

    def ghost(self, order: Action, pane: str) -> Sequence[Shape]:
        units, colour = self.view.units, self.colours[self.side]
        if isinstance(order, Move):
            helms = self._helms(order)
            path = [place.centre for place, _ in groupby(helm.hex for helm in helms)]
            beads = [Bead(at, str(number), colour) for number, at in enumerate(path[1:-1], 1)]
            there = self._piece(units[order.ship])._replace(at=path[-1], heading=60 * helms[-1].facing)
            return [Line(path, colour, 2.5, is_dashed=True), *beads, there]
        if isinstance(order, Broadside | Fire) and order.target in units:
            return [Line([units[order.ship].hex.centre, units[order.target].hex.centre], "#e2492f", is_dashed=True)]
        return ()

    def effects(self, event: Event, pane: str) -> Sequence[Shape]:
        units, shows = self.view.units, event.shows or {}
        if event.kind == "shot" and shows["by"] in units and shows["at"] in units:
            hits = event.parts[-1]
            return [
                Shot(units[shows["by"]].hex.centre, units[shows["at"]].hex.centre, hits > 0, "Hit" if hits else "Miss")
            ]
        return ()

    def first_hand(self, last: str) -> Hand:
        return self.take(self.view.focus) if self.step == "move" else super().first_hand(last)

    def take(self, piece: str) -> Hand:
        return Hand(piece, self.offers.first(Broadside, piece=piece))

    def click(self, hand: Hand, piece: str) -> Hand | Draft | Bar | None:
        unit = self.view.units.get(piece)
        if self.step == "fire" and hand.piece and unit and unit.team != self.view.teams[self.side]:
            return Draft(Broadside(hand.piece, piece))
        return super().click(hand, piece)

    def place_at(self, pane: str, point: Point) -> Hex:
        return hex_at(point)

    def order_at(self, hand: Hand, pane: str, place: Hex) -> Draft | Bar | None:
        if self.step != "move" or hand.piece != self.view.focus:
            return None
        way = next((way for way in self._courses.combinations() if way[0] == place), None)
        return (
            Draft.of(self._courses, *way) if way else Bar("Movement", "{} cannot reach that hex this turn.", hand.piece)
        )

    def prompt(self, hand: Hand) -> Prompt | None:
        return Prompt(f"Fly {self.view.focus}.", "Pick a marked hex.") if self.step == "move" else None

    def verb(self, order: Action) -> str:
        if isinstance(order, Move) and order.steps[-1] == HALT:
            return "Fly here" if len(order.steps) > 1 else "Stay here"
        return (
            f"Fire at {order.target}"
            if isinstance(order, Broadside)
            else str(order).removeprefix(f"{getattr(order, 'ship', '')}: ")
        )

    def tip(self, order: Action) -> Sequence[str]:
        if not isinstance(order, Move):
            return ()
        ship, end = self.view.units[order.ship], self._helms(order)[-1]
        return [f"{ship.points - end.points} of {counted(ship.points, 'point')}, ends facing {DIRECTIONS[end.facing]}"]

    def card(self, piece: str | None, hand: Hand) -> Card | None:
        if piece not in self.view.units:
            return None
        unit = self.view.units[piece]
        lost, men = sum(gun.is_lost for gun in unit.guns.values()), headcount(unit.complement)
        rows = Boxes("Hull", unit.top * unit.size, unit.hull_hits), Boxes("Crew", men, max(0, men - unit.men))
        guns = Fact("Guns", f"{len(unit.guns) - lost} whole, {lost} lost")
        return Card(
            unit.name, self.colours[unit.side], f"speed {unit.speed} · {ALTITUDES[unit.altitude]}", (*rows, guns)
        )

    @cached_property
    def names(self) -> Mapping[str, Hashable]:
        return {unit.name: unit.name for unit in (*self.view.units.values(), *self.view.gone)}

    def colour_of(self, piece: str) -> str:
        return self.colours[(self.view.moorings.get(piece) or self.view.find(piece)).side]

    def forces(self) -> Mapping[str, Sequence[str]]:
        return {side: [unit.name for unit in self.view.fleet(side)] for side in self.sides}

    def losses(self) -> Mapping[str, Sequence[str]]:
        return {side: [f"{it.name} ({it.fate})" for it in self.view.gone if it.flag == side] for side in self.sides}
