"""What an order would do, and what is seen as a thing happens."""

from collections.abc import Iterator
from math import dist
from typing import Any

from rulesbook.core import Action, Log, Order, counted
from rulesbook.core.dice import rolls
from rulesbook.core.events import Event
from rulesbook.ftcamp.arrivals import turns_away
from rulesbook.ftcamp.boards.plan import Plan
from rulesbook.ftcamp.boards.scenery import given_up
from rulesbook.ftcamp.chase import Pursue
from rulesbook.ftcamp.combat import Damage
from rulesbook.ftcamp.consent import CallHalt, Escape, Overshoot, Scroll
from rulesbook.ftcamp.entries import ChooseZone, EntryPoint, EntryVector, EntryZone, points_of
from rulesbook.ftcamp.ftl import FULL_CHARGE, blast_reach
from rulesbook.ftcamp.movement import destination, jump_point
from rulesbook.ftcamp.orders import Charge, Jump, Recover, Tow
from rulesbook.ftcamp.placing import Move, Steer
from rulesbook.ftcamp.scrolling import scroll_distance, scroll_kind
from rulesbook.ftcamp.setting_up import ChooseEdge
from rulesbook.ftcamp.state import Battle, Craft
from rulesbook.ftcamp.surface import Point, hours_between, worded
from rulesbook.tabletop import Disc, Line, Shape, Shot

_FTL, _FIRE = "#8fe3ff", "#ffb13d"


def _after(view: Battle, order: Order[Any]) -> Battle:
    """For an order that rolls no dice."""
    battle, dice = view.copy(), rolls()
    order.carry_out(battle, dice, Log(dice))
    return battle


def _end(battle: Battle, craft: Craft) -> Point:
    return destination(battle, craft) if battle.is_giving_orders else craft.at


def blast_ring(craft: Craft) -> Disc:
    """Where it would jump from, and how far its blast would reach."""
    return Disc(jump_point(craft), blast_reach(), _FIRE, 0.18, _FIRE, is_dashed=True)


def ghost(plan: Plan, order: Action) -> Iterator[Shape]:
    view = plan.view
    if isinstance(order, ChooseEdge):
        yield from Plan(_after(view, order), plan.colours).shares()
    elif isinstance(order, ChooseZone):
        yield from plan.zone(view.side, _after(view, order).zones[view.side], 0.35)
    elif isinstance(order, EntryPoint | EntryVector | EntryZone):
        force = _after(view, order).forces[order.group]
        yield from plan.zone(force.player, force.zone, 0.3) if force.zone else plan.entry_vector(force)
        yield from filter(None, [plan.marker(force)])
    elif isinstance(order, Move) and order.name in view.features:
        yield from (piece._replace(at=order.at) for piece in plan.pieces if piece.key == order.name)
    elif isinstance(order, Move | Steer):
        after = _after(view, order)
        craft = after.craft[order.name]
        yield from plan.reach(craft, _end(after, craft)) if view.is_giving_orders else ()
        yield Plan(after, plan.colours).vector(craft)._replace(width=2.4, opacity=1, is_dashed=True)
        yield plan.model(craft)._replace(at=_end(after, craft))
    elif isinstance(order, Scroll):
        distance = scroll_distance(view.on_table, order.edge, view.surface, view.scrolled)
        yield given_up(view.surface, order.edge, distance)._replace(opacity=0.16)
    elif isinstance(order, Jump):
        yield blast_ring(view.craft[order.name])
    elif isinstance(order, Tow | Recover):
        yield Line((view.craft[order.craft].at, view.craft[order.name].at), is_dashed=True, has_arrow=True)


def turn_between(was: Craft, now: Craft) -> int:
    """In hours of the clock, with starboard positive."""
    return hours_between(was.course, now.course)


def nearest_enemy(view: Battle, craft: Craft, at: Point) -> str:
    """In the orders, an enemy is taken to be where its own move will end."""
    enemies = [other for other in view.on_table if view.are_enemies(other.player, craft.player)]
    if not enemies:
        return ""
    gap, name = min((dist(at, _end(view, other)), other.name) for other in enemies)
    return f"{name} at {gap:.0f} mu{', in reach' * (craft.is_armed and gap <= craft.ship.reach)}"


def _move_tip(view: Battle, order: Move | Steer) -> Iterator[str]:
    after = _after(view, order)
    was, craft = view.craft[order.name], after.craft[order.name]
    end, vector = _end(after, craft), f"Course {craft.course}, speed {craft.speed}"
    if not view.is_giving_orders:
        yield vector if isinstance(order, Steer) else f"At {worded(end)}"
    else:
        yield f"{vector}, to {worded(end)}"
        turn = turn_between(was, craft)
        turned = f"{'Starboard' if turn > 0 else 'Port'} {abs(turn)}" if turn else "No turn"
        yield f"{turned}, speed {craft.speed - was.speed:+} (thrust {craft.thrust})"
    if not view.surface.holds(end):
        yield "It leaves the table"
    elif enemy := nearest_enemy(view, craft, end):
        yield enemy


def tip(view: Battle, order: Action) -> Iterator[str]:
    match order:
        case Move() if order.name in view.features:
            yield f"At {worded(order.at)}"
        case Move() | Steer():
            yield from _move_tip(view, order)
        case ChooseEdge():
            yield f"The {order.edge} edge"
            yield "Your side's share of the rim is centred here"
        case ChooseZone():
            zone = _after(view, order).zones[view.side]
            yield f"{zone.width:g} mu wide, centred on {worded(view.surface.point(zone.middle))}"
        case EntryPoint() | EntryVector():
            if entry := _after(view, order).forces[order.group].entry:
                yield f"Jumps in at {worded(entry.at)}"
                yield f"Course {entry.course}, speed {entry.speed}"
        case EntryZone():
            force = _after(view, order).forces[order.group]
            yield str(order)
            yield f"{force.success:+} to arrive, from {counted(points_of(view, force), 'Success Point')}"
        case Damage():
            left = view.craft[order.name].hull_left - order.boxes
            yield f"{order.boxes} damage: {f'{left} hull left' if left > 0 else 'it is destroyed'}"
        case Charge():
            yield f"The charge rises to {view.craft[order.name].charge + 1}. A jump needs {FULL_CHARGE}."
        case Scroll():
            distance = scroll_distance(view.on_table, order.edge, view.surface, view.scrolled)
            yield scroll_kind(view.on_table, order.edge, view.surface) or "The others must agree"
            yield f"Every model moves {distance} mu away from the {order.edge} edge"
        case Overshoot():
            craft = view.craft[view.job.subject]
            away = turns_away(craft.speed, craft.usable_thrust)
            yield "It cannot turn back." if away is None else f"It will be back on turn {view.turn + away}."
        case Escape():
            yield "If anyone objects, it may be chased."
        case Pursue():
            yield f"{order.name} leaves this table, {_after(view, order).craft[order.name].behind} mu behind."
        case CallHalt():
            yield "If all agree, the battle is scored as it stands."


def _rings(at: Point, colour: str) -> list[Shape]:
    return [Disc(at, fill=colour, opacity=0.18, edge=colour, width=0.8, pixels=size) for size in (12, 21, 32)]


def effects(event: Event) -> list[Shape]:
    """The kit is not told who fired, so damage bursts on the spot, unless it comes from a blast."""
    shows = event.shows or {}
    if "at" not in shows:
        return []
    at = shows["at"][0], shows["at"][1]
    match event.kind:
        case "damage":
            x, y = shows.get("from", at)
            return [Shot((x, y), at, True, f"−{shows['boxes']}")]
        case "destroyed":  # its word goes below, clear of any figure for damage
            return [
                *_rings(at, _FIRE),
                Shot(at, at, True, "destroyed", is_text_below=True),
            ]
        case "jump" if shows["result"] == "Destroyed":  # the next event says so
            return _rings(at, _FTL)
        case "jump":
            return [*_rings(at, _FTL), Shot(at, at, False, f"jump: {shows['result']}", _FTL)]
    return [*_rings(at, _FTL), Shot(at, at, False, "jumps in", _FTL)]
