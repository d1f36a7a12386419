"""Prompts, the words on buttons, and headlines."""

from typing import Any

from rulesbook.core import Action
from rulesbook.core.events import Event
from rulesbook.ftcamp.chase import LastPursuit, Pursue
from rulesbook.ftcamp.combat import Combat, Damage, Drive, SetThrust, Weapons
from rulesbook.ftcamp.decisions import Done
from rulesbook.ftcamp.entries import ChooseZone, EntryPoint, EntryPoints, EntryVector, EntryZone, EntryZones, MainZones
from rulesbook.ftcamp.orders import CastOff, Charge, GivingOrders, Jump, Launch, Recover, Tow
from rulesbook.ftcamp.placing import Move, Placing, PlacingNonPlayers, Returning, Steer
from rulesbook.ftcamp.setting_up import ChoosingEdge, LayingTerrain, SettingDrift
from rulesbook.tabletop import Prompt

_PROMPTS = {  # {piece} is the one in hand
    LayingTerrain.name: ("Lay the table.", "Roll for dust, asteroids and passing craft, or leave it empty."),
    ChoosingEdge.name: ("Choose your edge.", "You have the highest Engage Value."),
    SettingDrift.name: ("Will terrain and statics drift?", "Agree it with the others."),
    PlacingNonPlayers.name: ("Place {piece}.", "Drag it, or click where it goes."),
    EntryPoints.name: ("Where will {piece} jump in?", "Click a place, or a dot for its course."),
    MainZones.name: ("Centre your arrival zone.", "Pick a point in your share of the rim."),
    EntryZones.name: ("Where will {piece} come in?", "Pick a point on the rim."),
    Placing.name: ("Place {piece}.", "Drag it or click a place, and pick a dot for its course."),
    Returning.name: ("{piece} is back.", "Pick a dot for its course, or click where it will fly."),
    GivingOrders.name: ("Report {piece}'s move.", "Click where it ends, or let it fly on."),
    Combat.name: ("Report the damage.", "Click a ship, then the last box lost."),
    LastPursuit.name: ("Give chase?", "Pick a ship, then the fugitive. One that nobody follows escapes."),
}
_DONE = {
    EntryPoints.name: "Keep these entries",
    EntryZones.name: "Keep these zones",
    GivingOrders.name: "End orders",
    Combat.name: "End reports",
    LastPursuit.name: "Send no more",
}
_ROLLED = {
    "arrival": ("{} does not arrive yet.", "{} arrives."),
    "readiness": ("{} is not ready yet.", "{} is Online."),
}


def prompt(step: str, piece: Any, order: Action | None, can_move: bool, can_steer: bool) -> Prompt | None:
    if isinstance(order, Steer | EntryVector) or (step == GivingOrders.name and can_steer and not can_move):
        return Prompt(f"Steer {piece}.", "Pick a dot for the course, or drag the arrow's tip.")
    if step == Combat.name and isinstance(order, Move):
        return Prompt(f"Correct the place of {piece}.", "Drag it, or click where it stands.")
    if step == GivingOrders.name and not can_move:
        return Prompt("Report your orders.", "Click a ship. One that is left alone holds its vector.")
    if step in (Placing.name, EntryPoints.name) and not can_steer:
        return Prompt(_PROMPTS[step][0].format(piece=piece), "Drag it, or click where it goes.")
    return Prompt(_PROMPTS[step][0].format(piece=piece), _PROMPTS[step][1]) if step in _PROMPTS else None


def verb(order: Action, step: str) -> str:
    """The card says whose order it is."""
    match order:
        case Done():
            return _DONE.get(step, "Done placing")
        case Move():
            return "Move here" if step == GivingOrders.name else "Place here"
        case EntryPoint() | EntryZone():
            return "Come in here"
        case Steer() | EntryVector():
            return f"Course {order.course}, speed {order.speed}"
        case ChooseZone():
            return "Centre it here"
        case Charge():
            return "Charge FTL"
        case Jump():
            return "Jump out"
        case Launch():
            return f"Launch {order.craft or 'all'}"
        case Recover() | Tow():
            return f"{type(order).__name__} {order.craft}"
        case CastOff():
            return "Cast off"
        case Pursue():
            return f"Chase {order.quarry}" if order.quarry else "Give chase"
        case Damage():
            return f"Mark {order.boxes} on {order.name}"
        case SetThrust():
            return f"Thrust now {order.thrust}"
        case Weapons():
            return "Weapons repaired" if order.working else "Weapons lost"
        case Drive():
            return "FTL repaired" if order.working else "FTL damaged"
    return str(order)


def headline(event: Event) -> str:
    if event.shows and event.kind in _ROLLED:
        return _ROLLED[event.kind][event.shows["passed"]].format(event.shows["name"])
    return ""
