"""The prompt and the card's buttons while a unit moves."""

from collections.abc import Iterator

from rulesbook.battlespace.battle.move_orders import Fly
from rulesbook.battlespace.boards.battle.moving import STANCES, Flight, Helm
from rulesbook.battlespace.operations.ground_orders import Brake
from rulesbook.core import Menu, allowed
from rulesbook.tabletop import Button, Draft, Hand, Prompt
from rulesbook.tabletop.offers import Offers

_MOST_MEETINGS = 3
_TYPED = Draft.of(Menu("Route", Fly, {"route": ()}, only=[("F",)]))


def prompt(helm: Helm, hand: Hand) -> Prompt:
    lead, draft = f"Move {helm.unit}.", hand.draft
    if draft and isinstance(draft.order, Flight):
        has_dials = draft.menu and len(draft.menu) > 1
        return Prompt(
            lead, "Set its facing and velocity on the card." if has_dials else "Fly there, or pick another hex."
        )
    if not helm.battle.holds(helm.coasts_to):
        if not helm.least_thrust:
            return Prompt(lead, "It is going too fast to stay on the map.")
        return Prompt(lead, "If it coasts, it leaves the battle. Pick a marked hex.")
    if len(helm.least_thrust) > 1:
        return Prompt(lead, "Pick a marked hex.")
    return Prompt(f"Orders for {helm.unit}.", "Choose one on the card, or end its move.")


def _stances(helm: Helm, hand: Hand, offers: Offers) -> Iterator[Button]:
    """Each is a tick box on the move that is drawn, or else on coasting."""
    flight = hand.order if isinstance(hand.order, Flight) else None
    place, stance = (flight.end, flight.stance) if flight else (helm.coasts_to, None)
    for order in (order for kind in STANCES for order in offers.orders(kind) if place in helm.courses):
        draft = helm.draft(place, None if order == stance else order)
        draft = draft.turned(**hand.draft.picks) if flight and hand.draft else draft
        yield Button(str(order), draft, is_draft=True, is_on=order == stance)


def _meetings(helm: Helm) -> Iterator[Button]:
    """A click on a piece never moves one, so a hex with a piece in it has a button. Prizes and carriers come first."""
    unit, thrust = helm.unit, helm.least_thrust
    near = [it for it in helm.battle.units.values() if it.host is None and it.hex in thrust and it.hex != unit.hex]
    near.sort(key=lambda it: (not (it.craft.design.sheet or it.is_ground_target), thrust[it.hex]))
    if unit.hex in thrust and (len(thrust) > 1 or helm.move.budget > unit.spent):
        yield Button("Stay in this hex…", helm.draft(unit.hex), is_draft=True)
    for place, other in enumerate(near):
        yield Button(f"To {other}…", helm.meeting(other), is_draft=True, is_rare=place >= _MOST_MEETINGS)


def buttons(helm: Helm, hand: Hand, offers: Offers) -> Iterator[Button]:
    yield from _stances(helm, hand, offers)
    if not isinstance(hand.order, Flight):
        yield from _meetings(helm)
    if not offers.first(Brake):  # on a long strip it is legal, though not offered
        for order in allowed(helm.battle, [Brake(circle=True), Brake()]):
            yield Button(str(order), Draft(order), is_draft=True, is_rare=True)
    yield Button("Type a route…", _TYPED, is_draft=True, is_rare=True)
