"""What the war's table says: prompts, the words on buttons, and tips."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulesbook import battlefleet as bf
from rulesbook.battlefleet.boards.war.meetings import is_hopeless
from rulesbook.battlefleet.boards.war.voyages import voyage_tip
from rulesbook.battlefleet.strategic.bids import most_points
from rulesbook.battlefleet.strategic.combat import spread_losses
from rulesbook.battlefleet.strategic.conquest import combatants, contact_of
from rulesbook.battlefleet.strategic.contact import must_go
from rulesbook.battlefleet.strategic.economy import COSTS
from rulesbook.battlefleet.strategic.logistics import budget, service_cost
from rulesbook.battlefleet.strategic.political_rolls import roll_title
from rulesbook.battlefleet.strategic.politics import is_protected
from rulesbook.battlefleet.strategic.units import STRENGTHS, Group, Unit, numbers
from rulesbook.battlefleet.strategic.view import WarView
from rulesbook.battlefleet.strategic.worlds import HOME
from rulesbook.battlefleet.tactical.ships import label
from rulesbook.core import Action, counted
from rulesbook.tabletop import Hand, Prompt

if TYPE_CHECKING:
    from rulesbook.battlefleet.boards.war.board import WarBoard


def _ordering(board: WarBoard, hand: Hand) -> Prompt:
    if isinstance(hand.order, bf.Send):
        return Prompt("Set this course.", "Dial the ships on the card.")
    if isinstance(hand.order, bf.Regroup):
        return Prompt("Regroup.", "Dial the ships on the card.")
    if hand.piece in board.free:
        return Prompt(f"Send {board.fleets[hand.piece].title}.", "Pick a marked world.")
    return Prompt("Give your orders.", "Click a fleet, then a world." if board.free else "No ship is free to sail.")


def _standing(view: WarView) -> Prompt | None:
    if must_go(view):
        return None
    if is_hopeless(view):
        where = "The card can plan it." if contact_of(view).rolls else "Any marked world will do."
        return Prompt(f"You are outmatched at {view.here}.", f"Withdraw while you can. {where}")
    return None


def prompt_for(board: WarBoard, hand: Hand) -> Prompt | None:
    """None leaves it to the step."""
    view = board.view
    match board.step:
        case "deploy" if hand.piece in view.agents:
            return Prompt(f"Post Agent {hand.piece}.", "Pick a marked world, or take the usual set-up.")
        case "deploy" if hand.piece in view.units:
            return Prompt(f"Start {label(hand.piece)} in transit.", "Pick the world that it is bound for.")
        case "orders":
            return _ordering(board, hand)
        case "stand":
            return _standing(view)
        case "retreat":
            return Prompt(f"{counted(len(must_go(view)), 'ship')} must leave {view.here}.", "Pick a marked world.")
        case "losses":
            return Prompt(f"Lose {counted(view.owed, 'Strength Point')}.", "Click a ship, or have them spread.")
        case "declare" | "bid":
            way = "adds 1 to" if board.side == bf.ARES else "takes 1 from"
            lead = "Sway {}?" if board.step == "declare" else "Bid for {}."
            most = most_points(view, board.side)
            return Prompt(
                lead.format(roll_title(view)),
                f"Each point {way} the die. Spend up to {most} of your {view.political[board.side]}.",
            )
        case "movement" | "ceasefire":
            return Prompt("Keep the truce?", board.rules.prompt(view))
        case "target":
            return Prompt("You may have an agent killed.", "Click an enemy agent, or make no attempt.")
        case "maintenance" if board.offers.of(bf.Build, bf.Service):
            return Prompt(f"Spend up to {counted(budget(view), 'Logistics Point')}.", "Build or service on the card.")
        case "maintenance":
            return Prompt("Share out your weapons.", "Click a fleet to load them or pass them on.")
    return None


def verb_for(view: WarView, order: Action) -> str:
    match order:
        case bf.Send(ships, world) if ships:
            return f"Send {counted(len(ships), 'ship')} to {world}"
        case bf.Retreat(ships, world) if ships:
            return f"Withdraw {counted(len(ships), 'ship')} to {world}"
        case bf.Regroup(ships, force) if ships:
            return f"Put {counted(len(ships), 'ship')} under {force or 'a new marker'}"
        case bf.Surrender() if view.here == HOME[view.viewer]:
            return f"Surrender {view.here}, and lose the war"
        case bf.Surrender(haven):
            return f"Surrender {view.here}" + f", and withdraw to {haven}" * bool(haven)
        case bf.AcceptSetup():
            return "Take the usual set-up"
        case bf.Spend(points):
            return f"Spend {counted(points, 'point')}"
        case bf.Build(kind):
            return f"{order} for {COSTS.number(kind, 'cost')}"
        case bf.Service(units):
            return f"{order} for {service_cost(view, *view.named(units))}"
    return str(order)


def broken_by(view: WarView, order: bf.SpreadLosses) -> list[Unit]:
    """The units that this way of spreading a loss would destroy, or leave with major damage."""
    before = combatants(view, view.side)
    pairs = zip(before, spread_losses(before, view.owed, contact_of(view).bases, order.keep), strict=True)
    return [new for old, new in pairs if not new.strength or (new.needs_service and not old.needs_service)]


def tip_for(view: WarView, order: Action) -> list[str]:
    match order:
        case bf.Send() | bf.Retreat():
            return voyage_tip(view, order)
        case bf.Surrender():
            return [f"{view.here} and its Bases pass to the enemy, with no battle."]
        case bf.BreakTruce():
            return [f"Unless the enemy breaks it too, morale moves: {bf.breach_swing(view.side)}."]
        case bf.Assassinate(int(number)):
            agent = view.agents[number]
            breach = ["This breaks the truce."] * is_protected(view, agent)
            return [f"{agent}, value {agent.power}, at {agent.world}", *breach, "The odds are before any bids."]
        case bf.SpreadLosses():
            broken = broken_by(view, order)
            dead, lame = (Group(numbers(u for u in broken if bool(u.strength) == lives)) for lives in (False, True))
            return [f"Destroyed: {dead}. Major damage: {lame}."]
        case bf.TakeLoss(number, points):
            unit = view.units[number]._replace(strength=view.units[number].strength - points)
            return [repr(unit) if unit.strength else f"{unit} is destroyed"]
        case bf.Build(kind):
            return [f"Ready in {counted(COSTS.number(kind, 'turns'), 'turn')}, with strength {STRENGTHS.number(kind)}."]
        case bf.Post() | bf.Dispatch() | bf.SiteBase() | bf.ChooseSite():
            return [str(order)]
    return []
