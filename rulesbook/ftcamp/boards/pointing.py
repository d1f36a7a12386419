"""The places that are marked on the plan, and the order that each place spells."""

from collections.abc import Iterator
from functools import partial
from math import dist
from typing import Any, NamedTuple

from rulesbook.core import Menu
from rulesbook.ftcamp.boards.scenery import SCROLL, box, middle_of
from rulesbook.ftcamp.combat import Combat, Damage
from rulesbook.ftcamp.consent import Scroll
from rulesbook.ftcamp.entries import (
    ChooseZone,
    EntryPoint,
    EntryPoints,
    EntryVector,
    EntryZone,
    EntryZones,
    MainZones,
    entry_offsets,
    entry_speed_limit,
    entry_zone,
)
from rulesbook.ftcamp.movement import destination
from rulesbook.ftcamp.placing import Move, Steer, fastest, point_axes
from rulesbook.ftcamp.setting_up import ChooseEdge, ChoosingEdge
from rulesbook.ftcamp.state import Battle, Craft
from rulesbook.ftcamp.surface import COURSES, EDGES, OUTWARD, ZONE_DEPTH, Point, ahead, course_to
from rulesbook.tabletop import Draft, Hand, Spot
from rulesbook.tabletop.offers import Offers

_SPACING = 6  # mu between the marks along the rim
_STEERING = (Steer, EntryVector)


class Motion(NamedTuple):
    """How a model or an entry point stands. `end` is the place that a click on the plan would change."""

    at: Point
    end: Point
    course: int = 12
    speed: int = 0
    fastest: int = 0


class Pointing:
    """For the side to act. `kinds` are the orders that the step takes, and that the player has been taught."""

    def __init__(self, view: Battle, step: str, kinds: tuple[type, ...], offers: Offers) -> None:
        self.view, self.surface, self.step, self.kinds, self.offers = view, view.surface, step, kinds, offers

    def motion(self, name: Any) -> Motion | None:
        """None unless it is one that the side may be moving or steering in this step."""
        view = self.view
        if self.step == EntryPoints.name:
            force = view.forces.get(name)
            if not force or not force.entry or force.player != view.side:
                return None
            return Motion(force.entry.at, *force.entry, entry_speed_limit(view, name))
        if Move not in self.kinds and Steer not in self.kinds:
            return None
        if name in view.features:
            at = view.features[name].at
            return None if Move(name, *self.surface.nearest(at)).bar(view) else Motion(at, at)
        craft = view.craft.get(name)
        if not craft or not craft.is_on_table or craft.player != view.side:
            return None
        end = destination(view, craft) if view.is_giving_orders else craft.at
        return Motion(craft.at, end, craft.course, craft.speed, fastest(view, craft))

    def steering(self, name: Any, course: int | None = None, speed: int | None = None) -> Draft | None:
        """By default, the vector that it has. None if it may not be steered."""
        kind = EntryVector if self.step == EntryPoints.name else Steer
        if kind not in self.kinds or not (now := self.motion(name)) or kind(name, now.course, 0).bar(self.view):
            return None
        speed = min(now.fastest, now.speed if speed is None else speed)
        likely = max(speed, now.speed) + 2 * self.view.craft[name].thrust if self.view.is_giving_orders else now.fastest
        axes = {"_course": COURSES, "speed": range(min(likely, now.fastest) + 1)}
        heading = "Steer" if kind is Steer else "Entry vector"
        return Draft.of(Menu(heading, partial(kind, name), axes, name), course or now.course, speed)

    def placing(self, name: Any) -> Draft | None:
        """The place that it has, with a dial for each figure: for the keyboard, or a place read off a tape."""
        kind = EntryPoint if self.step == EntryPoints.name else Move
        if kind not in self.kinds or not (now := self.motion(name)):
            return None
        x, y = map(round, self.surface.nearest(now.end))
        if kind(name, *self.surface.nearest(now.end)).bar(self.view):
            return None
        heading = "Move" if kind is Move else "Entry point"
        return Draft.of(Menu(heading, partial(kind, name), point_axes(self.surface), name), x, y)

    def damaging(self, craft: Craft) -> Draft:
        axes = {"boxes": range(1, craft.hull_left + 1)}
        return Draft.of(Menu("Mark damage", partial(Damage, craft.name), axes, craft.name))

    def _rim_place(self, at: Point) -> float:
        return self.surface.beside(self.surface.nearest_edge(at), self.surface.nearest(at))

    def _zoned(self, name: Any) -> bool:
        force = self.view.forces.get(name) if self.step == EntryZones.name else None
        return bool(force and force.zone and force.player == self.view.side)

    def order_at(self, hand: Hand, place: Any) -> Draft | None:
        """`place` is an edge, an hour on the clock, or a point."""
        name, surface = hand.piece, self.surface
        if isinstance(place, str):
            return Draft(ChooseEdge(place) if self.step == ChoosingEdge.name else Scroll(place))
        if isinstance(place, int):
            return self.steering(name, place, hand.order.speed if isinstance(hand.order, _STEERING) else None)
        if self.step == ChoosingEdge.name:
            return Draft(ChooseEdge(surface.nearest_edge(place)))
        if self.step == MainZones.name:
            edge, along = surface.edge_at(self._rim_place(place))
            return Draft(ChooseZone(edge, round(along)))
        if self._zoned(name):
            offset = surface.offset(self.view.zones[self.view.side].middle, self._rim_place(place))
            return Draft(EntryZone(name, round(offset)))
        if not (now := self.motion(name)):
            return None
        if isinstance(hand.order, _STEERING) or not {Move, EntryPoint} & {*self.kinds}:
            return self.steering(name, course_to(now.at, place), round(dist(now.at, place)))
        if self.step == Combat.name and not isinstance(hand.order, Move) and name not in self.view.features:
            return None  # a ship is taken up for its damage, so its place waits for the button on its card
        return Draft((EntryPoint if self.step == EntryPoints.name else Move)(name, *place))

    def grip(self, hand: Hand) -> Point | None:
        """What there is to drag."""
        order, now = hand.order, self.motion(hand.piece)
        if isinstance(order, ChooseZone | EntryZone | Move | EntryPoint):
            return None if isinstance(order, EntryZone) and order.bar(self.view) else order.concerns(self.view).place
        if now and isinstance(order, _STEERING):
            return ahead(now.at, order.course, order.speed)
        if self._zoned(hand.piece) and (zone := self.view.forces[hand.piece].zone):
            return self.surface.point(zone.middle, ZONE_DEPTH / 2)
        return now.end if now and self.step != Combat.name and self._is_draggable(hand.piece) else None

    def _is_draggable(self, name: Any) -> bool:
        return bool(self.placing(name) or (self.view.is_giving_orders and self.steering(name)))

    def spots(self, hand: Hand, colour: str) -> Iterator[Spot]:
        """What has been settled is not marked again, though it can still be changed."""
        view, surface = self.view, self.surface
        is_steerable = isinstance(hand.order, _STEERING) or self.offers.first(*_STEERING, piece=hand.piece)
        if self.step == ChoosingEdge.name:
            for edge in EDGES:
                half = surface.edge_length(edge) / 2 - ZONE_DEPTH
                x, y = (ZONE_DEPTH / 2, half) if OUTWARD[edge][0] else (half, ZONE_DEPTH / 2)
                at = middle_of(surface, edge, ZONE_DEPTH / 2)
                yield Spot(edge, at, tuple(box((-x, -y), (x, y))), colour, f"The {edge} edge")
        elif self.step == MainZones.name:
            places = {order.concerns(view).place: order for order in self._marked_zones()}
            yield from (Spot(at, at, colour=colour, told=str(order)) for at, order in places.items())
        elif self._zoned(hand.piece) and hand.piece in self.offers.pieces:
            force = view.forces[hand.piece]
            offsets = [offset for offset in entry_offsets(view, force) if not offset % (_SPACING // 2)]
            zones = {surface.point(entry_zone(view, force, it).middle): EntryZone(force.name, it) for it in offsets}
            yield from (Spot(at, at, colour=colour, told=str(order)) for at, order in zones.items())
        elif (now := self.motion(hand.piece)) and is_steerable:
            speed = hand.order.speed if isinstance(hand.order, _STEERING) else now.speed
            radius = min(max(speed, max(surface) / 13), min(surface) / 2)
            yield from (Spot(it, ahead(now.at, it, radius), colour=colour, told=f"Course {it}") for it in COURSES)
        scrolls = self.offers.orders(Scroll)
        for due in view.scrolls_due if scrolls else ():
            if Scroll(due.edge) in scrolls:
                dx, dy = (max(surface) / 40 * part for part in OUTWARD[due.edge])
                arrow = (dx, dy), (-dx - 2 * dy, -dy + 2 * dx), (-dx + 2 * dy, -dy - 2 * dx)
                yield Spot(due.edge, middle_of(surface, due.edge), arrow, SCROLL, str(due))

    def _marked_zones(self) -> list[ChooseZone]:
        return [order for order in self.offers.orders(ChooseZone) if not order.along % _SPACING]
