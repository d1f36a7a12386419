"""A battle on the hex map. Each step's gestures are those of its `Handling`."""

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from typing import Any

from rulesbook.core import Action, Bar, Hex
from rulesbook.core.events import Event
from rulesbook.core.hexes import DIRECTIONS
from rulesbook.galleons.altitudes import level
from rulesbook.galleons.battle.deployment import GROUNDED, Place, zone
from rulesbook.galleons.battle.firing import Broadside, Fire
from rulesbook.galleons.battle.mines import CutMines
from rulesbook.galleons.battle.movement import Move, NextShip
from rulesbook.galleons.battle.parties import JoinParty
from rulesbook.galleons.battle.plotting import Plot
from rulesbook.galleons.battle.prizes import Scuttle
from rulesbook.galleons.battle.ships import SHIP, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.battle.threats import CLEAR
from rulesbook.galleons.boards import picture, telling
from rulesbook.galleons.boards.arcs import arcs
from rulesbook.galleons.boards.cards import card_of
from rulesbook.galleons.boards.close_action import Boarding, Picking, Threatened
from rulesbook.galleons.boards.deploying import Deployment
from rulesbook.galleons.boards.firing import Gunnery
from rulesbook.galleons.boards.flying import Flight, Plotting
from rulesbook.galleons.boards.handling import Handling
from rulesbook.galleons.boards.ordering import Initiative, Orders
from rulesbook.galleons.boards.sheet import ship_sheet
from rulesbook.galleons.boards.solid import Sky
from rulesbook.galleons.boards.terrain import BOUNDS, legend, terrain
from rulesbook.tabletop import SAND, Board, Card, Draft, Hand, Pane, Piece, Point, Prompt, Shape, Spot, box_around
from rulesbook.tabletop.hexes import hex_at
from rulesbook.tabletop.svg import sheets_html

_HANDLINGS = {
    step: kind
    for kind in (Deployment, Orders, Plotting, Initiative, Flight, Boarding, Gunnery, Threatened, Picking)
    for step in kind.steps
}


class BattleBoard(Board[Battle]):
    drawn = (Move, NextShip, Plot, Broadside, JoinParty)
    solid_view = "offered"
    weighty = (Move, Plot, Place, Scuttle, CutMines)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.handling = _HANDLINGS.get(self.step, Handling)(self.view, self.offers, self.colours)
        self.offers = self.handling.offers

    # The picture.

    @cached_property
    def _marks(self) -> list[Shape]:
        return list(picture.standing_marks(self.view, self.events, self.colours))

    def _pieces(self, hand: Hand) -> list[Piece]:
        view, handling = self.view, self.handling
        due = [*self.offers.pieces, *(handling.targets(hand) if isinstance(handling, Gunnery) else ())]
        unplaced = view.waiting[1:] if view.job.step == "deploy" else ()
        pieces = []
        for unit in view.units.values():
            piece = picture.piece_of(view, unit, self.colours, unit.kind == SHIP or unit.name == hand.piece)
            pieces.append(piece._replace(is_due=unit.name in due, is_faint=piece.is_faint or unit.side in unplaced))
        return [*pieces, *picture.devices(view, self.colours)]

    def _on_show(self, ship: Ship) -> tuple[Sequence[Shape], Sequence[Spot]]:
        """With nobody to give orders: where the ship that is moving can go, or another's aspects."""
        if self.view.job.step == "move" and ship.name == self.view.focus:
            return (), Flight(self.view, self.offers, self.colours).spots(Hand(ship.name))
        return list(arcs(ship, is_named=True)) if ship.guns else (), ()

    def panes(self, hand: Hand) -> Sequence[Pane]:
        view, held = self.view, self.view.units.get(hand.piece)
        marks, spots = list(self.handling.marks(hand)), self.handling.spots(hand)
        places = [unit.hex.centre for unit in view.units.values()]
        if held and not self.offers:
            shapes, spots = self._on_show(held)
            marks += shapes
            places += [held.hex.step(way, 0 if spots else held.reach).centre for way in range(6)]
        scene, focus, scales = "battle", box_around([*places, *(spot.at for spot in spots)], 0.5), (38, 46)
        if self.step == "deploy" and view.zones[self.side] in GROUNDED:  # a few hexes, with much to place in them
            scene, focus, scales = "defences", box_around((it.centre for it in zone(view, self.side)), 1), (8, 110)
        elif self.step == "deploy":
            scene, scales = "placing", (8, 46)
        elif view.job.step in ("wind", "deploy"):
            scene, focus, scales = "set-up", BOUNDS, (8, 60)
        pane = Pane(
            "map",
            focus,
            SAND,
            terrain(view.map),
            [*self._marks, *marks],
            spots,
            self._pieces(hand),
            scene=scene,
            scales=scales,
            bounds=BOUNDS,
            piece_size=0.5,
            compass=None if view.job.step == "wind" else (60 * view.wind + 180, "Wind"),
            legend=legend(view.chart),
        )
        return [pane]

    def ghost(self, order: Action, pane: str) -> Sequence[Shape]:
        return list(self.handling.ghost(order))

    def solid(self, hand: Hand, happening: Sequence[Event] = ()) -> Sky:
        order, units = hand.order, self.view.units
        sky = Sky(self.view, self.colours, [hex_at(spot.at) for spot in self.handling.spots(Hand(hand.piece))])
        if isinstance(order, Move | Plot) and isinstance(self.handling, Flight):
            sky.course(units[order.ship], self.handling.helms(order))
        elif isinstance(order, Place) and order.unit in units:
            sky.ghost(units[order.unit], order.hex, level(order.altitude), DIRECTIONS.index(order.facing))
        elif isinstance(order, Broadside | Fire):
            sky.shot(order.ship, order.target, is_dashed=True)
        for shown in (event.shows for event in happening if event.kind == "shot" and event.shows):
            sky.shot(shown["by"], shown["at"])
        return sky

    def effects(self, event: Event, pane: str) -> Sequence[Shape]:
        return telling.effects(self.view, event)

    # Gestures.

    def first_hand(self, last: str | None) -> Hand:
        return self.take(self.handling.first_piece(last))

    def take(self, piece: str | None) -> Hand:
        return Hand() if piece is None else self.handling.take(piece)

    def click(self, hand: Hand, piece: str) -> Hand | Draft | Bar | None:
        if piece in self.offers.pieces:
            return self.take(piece)
        return None if hand.piece is None else self.handling.aim(hand, piece)

    def place_at(self, pane: str, point: Point) -> Hex:
        return hex_at(point)

    def order_at(self, hand: Hand, pane: str, place: Hex) -> Draft | Bar | None:
        return self.handling.order_at(hand, place)

    def usual(self, hand: Hand) -> Draft:
        return self.handling.usual(hand)

    def way_out(self, hand: Hand) -> Draft | None:
        return self.handling.way_out(hand)

    def is_routine(self) -> bool:
        return self.handling.is_routine()

    # Words.

    def prompt(self, hand: Hand) -> Prompt | None:
        return self.handling.prompt(hand)

    def verb(self, order: Action) -> str:
        return self.handling.verb(order)

    def tip(self, order: Action) -> Sequence[str]:
        return list(self.handling.tip(order))

    def chances(self, order: Action) -> tuple[Sequence[tuple[str, float]], str] | None:
        return self.handling.chances(order) if isinstance(self.handling, Gunnery) else None

    def rank(self, result: str) -> bool:
        return result != CLEAR

    def card(self, piece: str | None, hand: Hand) -> Card | None:
        card = None if piece is None else card_of(self.view, piece, self.colours)
        if card and self.offers and piece == hand.piece:
            return card._replace(buttons=list(self.handling.buttons(hand)))
        return card

    @cached_property
    def _units(self) -> dict[str, Ship]:
        return {unit.name: unit for unit in self.view.gone} | self.view.units

    def has_sheet(self, piece: Hashable) -> bool:
        return piece in self._units and self._units[str(piece)].kind == SHIP

    def sheet(self, piece: str) -> str:
        return sheets_html([ship_sheet(self._units[piece], self.view.turn)]) if self.has_sheet(piece) else ""

    def records(self) -> str:
        return sheets_html(ship_sheet(unit, self.view.turn) for unit in self._units.values() if unit.kind == SHIP)

    @cached_property
    def names(self) -> Mapping[str, Hashable]:
        return {name: name for name in self._units}

    def colour_of(self, piece: str) -> str:
        found = self._units.get(piece) or self.view.moorings.get(piece)
        return self.colours[found.side] if found else ""

    def headline(self, event: Event) -> str:
        return telling.headline(event) or event.text

    def warnings(self) -> Sequence[str]:
        return list(telling.warnings(self.view, self.side))

    def goal(self) -> str:
        return telling.goal(self.view)

    def forces(self) -> Mapping[str, Sequence[str]]:
        mines = [mine.side for mine in self.view.moorings.values()]
        return {
            side: [unit.design.name for unit in self.view.fleet(side)] + ["Tether mine"] * mines.count(side)
            for side in self.view.sides
        }

    def losses(self) -> Mapping[str, Sequence[str]]:
        fates = [(unit, fate) for unit in self._units.values() if (fate := telling.fate_of(unit))]
        return {side: [f"{it.name} ({fate})" for it, fate in fates if it.flag == side] for side in self.view.sides}

    def has_got_away(self) -> bool:
        own = (unit for unit in self.view.gone if unit.flag == unit.side == self.side and unit.kind == SHIP)
        return self.view.mission == "encounter" and any(ship.fate == "left" for ship in own)
