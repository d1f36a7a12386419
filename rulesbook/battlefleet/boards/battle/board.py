"""The board of a battle. The gestures of each step are in that step's `Controls`."""

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

from rulesbook.battlefleet.boards.battle import picture, reports
from rulesbook.battlefleet.boards.battle.controls import Controls, Finishing, parts_of
from rulesbook.battlefleet.boards.battle.deploying import Entering, Placing
from rulesbook.battlefleet.boards.battle.firing import Firing, Grouping
from rulesbook.battlefleet.boards.battle.flying import Flying
from rulesbook.battlefleet.boards.battle.leaving import Leaving
from rulesbook.battlefleet.boards.battle.mending import Mending
from rulesbook.battlefleet.boards.battle.ordnance import Launching, Steering
from rulesbook.battlefleet.boards.battle.plot import (
    PLANES,
    Counter,
    Mark,
    Plot,
    Stroke,
    arrow,
    cubes_of,
    flattened,
    square_at,
)
from rulesbook.battlefleet.boards.battle.records import battle_records, target_line, unit_card
from rulesbook.battlefleet.strategic.tactical_battle import HandOver
from rulesbook.battlefleet.tactical.burning import Burn
from rulesbook.battlefleet.tactical.deployment import ChooseEntry, Place
from rulesbook.battlefleet.tactical.formations import JoinGroup
from rulesbook.battlefleet.tactical.lasers import Fire
from rulesbook.battlefleet.tactical.missiles import Aim, Detonate, Steer
from rulesbook.battlefleet.tactical.salvos import Launch
from rulesbook.battlefleet.tactical.ships import Missile, Ship, label
from rulesbook.battlefleet.tactical.space import Vector
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.battlefleet.tactical.withdrawal import AskLeave, ProposeShift, Withdraw
from rulesbook.core import Action, Bar, Forecast
from rulesbook.core.events import Event
from rulesbook.tabletop import Board, Card, Draft, Hand, Pane, Point, Prompt, Shape
from rulesbook.tabletop.colours import on_dark
from rulesbook.tabletop.solids import Drawing

_CONTROLS: dict[str, type[Controls]] = {
    "withdrawal": Leaving,
    "deployment": Placing,
    "entry": Placing,
    "missiles": Steering,
    "burn": Flying,
    "salvo": Launching,
    "grouping": Grouping,
    "combat": Firing,
    "repair": Mending,
}


class BattleBoard(Board[Battle]):
    weighty = Withdraw, AskLeave, HandOver
    solid_view = "shown"
    drawn = Burn, Fire, Detonate, Aim, Steer, Place, ChooseEntry, JoinGroup, Launch, ProposeShift
    short_titles: ClassVar = {
        "Withdrawal Phase": "Withdraw",
        "Deployment": "",
        "Missile Burn and Movement Phase": "Missiles",
        "Joint Burn Phase": "Burn",
        "Missile and Fighter Salvo Phase": "Salvo",
        "Combat Phase: Fire Groups": "",
        "Joint Movement Phase": "Move",
    }

    @cached_property
    def controls(self) -> Controls:
        is_entering = self.step == "entry" and self.offers.of(ChooseEntry)
        return (Entering if is_entering else _CONTROLS.get(self.step, Controls))(self)

    # The picture.

    @cached_property
    def _lit(self) -> dict[str, str]:
        """Space is dark in either theme."""
        return {side: on_dark(colour) for side, colour in self.colours.items()}

    @cached_property
    def _past_and_planned(self) -> list[Mark]:
        ships = self.view.ships
        wakes = picture.trails(ships, self.events).items()
        burns = [(ships[number], change) for number, change in self.view.burns.items()]
        return [
            *(Stroke(trail, self._lit[ships[number].side], 1.2, 0.25) for number, trail in wakes),
            *(arrow(ship.position, ship.moved().position + change, opacity=0.6) for ship, change in burns),
        ]

    def plot(self, hand: Hand) -> Plot:
        view, controls = self.view, self.controls
        waiting = controls.unplaced(hand) if view.is_deployed else picture.parade(view)
        ships = [*view.ships.values(), *waiting]
        units: dict[int, Ship | Missile] = {**{ship.number: ship for ship in ships}, **view.missiles}
        due = controls.due
        target = self.offers.concerns(hand.order).target if hand.order else None
        named = picture.labelled(units.values(), self.side) | {hand.piece, target}
        counters = [
            Counter(
                unit,
                self._lit[unit.side],
                "" if isinstance(controls, Entering) and number in view.reserves else picture.short_name(unit),
                is_ghost=number in view.withdrawing or (view.is_deployed and number in view.reserves),
                is_due=number in due,
                is_held=number == hand.piece,
                is_minor=number not in named,
            )
            for number, unit in units.items()
        ]
        guides = controls.guides(hand, units.get(hand.piece))
        marks = [*self._past_and_planned, *picture.courses(ships, self._lit), *guides]
        focus = [*controls.focus(picture.fight(ships), hand), *cubes_of(self.sought)]
        if self.is_puzzle:  # so that nothing lies under a display's title
            focus += [cube + Vector(0, 1, 1) for cube in focus]
        if not view.is_deployed:
            return Plot(counters, marks, focus, scene="parade")
        return Plot(counters, marks, focus, view.centre, view.display)

    def panes(self, hand: Hand) -> Sequence[Pane]:
        return self.plot(hand).panes()

    def plan(self, order: Action | None) -> list[Mark]:
        """What a legal order would do."""
        return [mark for part in parts_of(order) for mark in self.controls.ghost(part)]

    def ghost(self, order: Action, pane: str) -> Sequence[Shape]:
        return flattened(self.plan(order), PLANES[pane])

    def solid(self, hand: Hand, happening: Sequence[Event] = ()) -> Drawing:
        """It keeps the whole fight in view, while the flat views close in on an order."""
        plot = self.plot(hand)
        plot.focus = [*plot.focus, *picture.fight(counter.unit for counter in plot.counters)]
        return plot.solid([*self.plan(hand.order), *self.sought, *reports.beams(happening)])

    def effects(self, event: Event, pane: str) -> Sequence[Shape]:
        return reports.shots(event, PLANES[pane])

    # Gestures.

    def first_hand(self, last: Any) -> Hand:
        return self.controls.first_hand(last)

    def take(self, piece: Any) -> Hand:
        return self.controls.take(piece)

    def click(self, hand: Hand, piece: Any) -> Hand | Draft | Bar | None:
        return self.controls.click(hand, piece)

    def place_at(self, pane: str, point: Point) -> Hashable:
        return square_at(point)

    def order_at(self, hand: Hand, pane: str, place: Any) -> Draft | None:
        return self.controls.order_at(hand, PLANES[pane], place)

    def usual(self, hand: Hand) -> Draft:
        return self.controls.usual(hand)

    def way_out(self, hand: Hand) -> Draft | None:
        return None if self.step == "missiles" else super().way_out(hand)

    def advised(self, order: Action) -> Draft:
        return self.controls.draft(order)

    def is_routine(self) -> bool:
        return self.controls.is_routine()

    # Words.

    def prompt(self, hand: Hand) -> Prompt | None:
        return self.controls.prompt(hand)

    def verb(self, order: Action) -> str:
        if isinstance(order, Finishing):
            return order.words or self.verb(order.given[0])
        return str(order) if isinstance(order, HandOver) else self.controls.verb(order)

    def tip(self, order: Action) -> Sequence[str]:
        first, *others = parts_of(order)
        return () if others or isinstance(first, HandOver) else self.controls.tip(first)

    def forecast(self, order: Action) -> Forecast | None:
        rule = super().forecast(order)
        return (lambda dice: reports.in_brief(str(rule(dice)))) if rule else None

    def rank(self, result: Any) -> Any:
        return reports.severity(result)

    def card(self, piece: Any, hand: Hand) -> Card | None:
        if unit := self._known.get(piece):
            is_placed = piece in self.view.ships or piece in self.view.missiles
            card = unit_card(unit, self.colours[unit.side], is_placed)
            card = card._replace(note=reports.note_on(unit, self.view, self._known.get(hand.piece)) or card.note)
        else:
            card = Card(self.side, self.colours[self.side], rows=reports.standing(self.view, self.side))
        if piece != hand.piece:
            return card
        if isinstance(hand.order, Fire | Aim | Detonate) and (target := self._known.get(hand.order.target)):
            card = card._replace(rows=[*card.rows[:-1], target_line(target)])  # in place of its position
        return card._replace(buttons=list(self.controls.buttons(hand)))

    @cached_property
    def _known(self) -> dict[int, Ship | Missile]:
        gone = {departure.ship.number: departure.ship for departure in self.view.departures}
        return {**gone, **self.view.reserves, **self.view.ships, **self.view.missiles}

    def has_sheet(self, piece: Any) -> bool:
        return isinstance(self._known.get(piece), Ship)

    def sheet(self, piece: Any) -> str:
        """Every ship is a line on the one Battle Record."""
        return self.records()

    def records(self) -> str:
        return battle_records(self.view, self.colours)

    @cached_property
    def names(self) -> Mapping[str, Hashable]:
        return {
            name: number for number, unit in self._known.items() for name in (str(number), label(number), str(unit))
        }

    def colour_of(self, piece: Any) -> str:
        return self.colours[unit.side] if (unit := self._known.get(piece)) else ""

    def roster(self) -> Sequence[tuple[Hashable, str, str]]:
        """Missiles crowd into one cube, so those that can be given an order are listed too."""
        return [(number, label(number), "") for number in self.view.missiles if number in self.offers.pieces]

    def headline(self, event: Event) -> str:
        return reports.strike_headline(event) or super().headline(event)

    def warnings(self) -> Sequence[str]:
        return reports.warnings(self.view, self.side)

    def goal(self) -> str:
        return reports.goal(self.view)

    def forces(self) -> Mapping[str, Sequence[str]]:
        return reports.forces(self.view)

    def losses(self) -> Mapping[str, Sequence[str]]:
        return reports.losses(self.view)

    def has_got_away(self) -> bool:
        left = (how for ship, how in self.view.departures if ship.side == self.side and not ship.is_crippled)
        return self.view.in_war and self.side == self.view.attacker and any(how.startswith("withdrawn") for how in left)
