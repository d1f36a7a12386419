"""The Initiative Phase: orders to each ship, asked for only when one might matter, and who moves first."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial

from rulesbook.core import Action, Actions, Menu
from rulesbook.galleons.battle.crew import DECKHANDS, MANOEUVRE, SIGNALMAN
from rulesbook.galleons.battle.initiative import Declare, MoveFirst, Ready, attended, open_intents, ship_orders
from rulesbook.galleons.battle.parties import FormParty, JoinParty, Reassign, free_men, usual_shifts
from rulesbook.galleons.battle.ships import SHIP, Ship
from rulesbook.galleons.battle.signals import STOCK_SIGNALS, Signal
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.boards.handling import Handling
from rulesbook.galleons.boards.picture import FIRE
from rulesbook.galleons.opponents.judgement import is_within_a_move, pace, would_carry
from rulesbook.galleons.weapons import PORTABLE, figure
from rulesbook.tabletop import Draft, Hand, Line, Prompt, Shape

_TIPS = {
    "ram": "She rams the first enemy that she meets at her own altitude, if her side moves first.",
    "grapple": "She throws grapples if she ends her move with an enemy, and her side moves first.",
}


def within_reach(view: Battle, ship: Ship) -> list[Ship]:
    """The enemies that she might ram or grapple in this turn."""
    if view.basic or "ram" not in open_intents(view, ship):
        return []
    others = (it for it in view.units.values() if it.kind == SHIP and it.team != ship.team)
    return [it for it in others if it.altitude <= ship.ceiling and is_within_a_move(ship, it.hex, it.altitude)]


def refill(ship: Ship) -> Reassign | None:
    """A deckhand for an empty station that matters, unless the deck needs him more."""
    if ship.fire or ship.party or ship.boarders:
        return None
    for order in usual_shifts(ship, free_men(ship)):
        if order.source == DECKHANDS and order.station != SIGNALMAN and (order.station != MANOEUVRE or ship.rows_lost):
            return order
    return None


def _stands_to_gain(ship: Ship, foe: Ship) -> bool:
    """By running her down: with a ram, with weight, or with the men to board."""
    return bool(ship.design.ram or ship.size > foe.size + 1 or ship.arms or ship.high_martian) or would_carry(ship, foe)


def _reasons(view: Battle, ship: Ship) -> Iterator[str]:
    """Why her player might want to give her an order. Nothing secret is used, or passing on would betray it."""
    if ship.fire and not ship.stunned:
        yield "She is on fire, and only men on deck fight it."
    if order := refill(ship):
        yield f"She is short of a man: {order.station}."
    if view.basic:
        return
    if ship.boarders:
        yield "Boarders are on her deck."
    if ship.lashed:
        yield "She is grappled."
    for foe in within_reach(view, ship):
        if _stands_to_gain(ship, foe):
            yield f"She could reach {foe.name} to ram or grapple."
    if ship.party:
        yield "Her boarding party is away from its stations."
    if ship.mines_up or ship.drogues_down:
        yield "Her mines or drogues are out, and slow her."
    for foe in view.enemies(ship.team):
        gap = foe.hex.distance(ship.hex)
        if gap <= pace(ship) + pace(foe):
            if "mines" in ship.stores or "drogues" in ship.stores:
                yield f"{foe.name} is near enough for mines or drogues."
            if ship.tow or ship.high_martian or "conveyors" in ship.stores:
                yield f"{foe.name} is near."
        portable = (gun.weapon for gun in ship.mounted.values() if gun.weapon in PORTABLE)
        if foe.altitude <= ship.altitude and any(gap <= figure(weapon, "Long") for weapon in portable):
            yield "A machine gun could be carried to another side."


def _laid_out(ship: str, orders: list[Action]) -> list[Sequence[Action]]:
    """One ship's buttons, and a menu for each kind of order that has many."""
    moves = [(it.source, it.station) for it in orders if isinstance(it, Reassign)]
    stations = [it.station for it in orders if isinstance(it, JoinParty)]
    signals = [(ship, STOCK_SIGNALS[0])] if any(isinstance(it, Signal) for it in orders) else []
    return [
        [it for it in orders if not isinstance(it, Reassign | JoinParty | Signal)],
        Menu(Reassign.heading, lambda move: Reassign(ship, *move), {"move": moves}),
        Menu(JoinParty.heading, partial(JoinParty, ship), {"station": stations}),
        Menu(Signal.heading, Signal, {"_ship": [ship], "words": ()}, only=signals),
    ]


class Orders(Handling):
    steps = ("orders",)

    @cached_property
    def _ships(self) -> list[Ship]:
        fleet = self.view.fleet(self.view.side)
        return [unit for unit in fleet if unit.kind == SHIP and not unit.struck and not unit.merchant]

    @cached_property
    def _why(self) -> dict[str, str]:
        return {ship.name: why for ship in self._ships if (why := next(_reasons(self.view, ship), ""))}

    def restated(self, actions: Sequence[Action]) -> Sequence[Action]:
        """Every ship's at once, so that taking one up is no move. A signal may have any words."""
        if not isinstance(actions[0], Ready):
            return actions
        parts: list[Sequence[Action]] = [[actions[0]]]
        usual = ship_orders(self.view, attended(self.view))
        untaught = set(map(type, usual)) - set(map(type, actions))  # a lesson offers only some kinds
        for ship in self._ships:
            orders = ship_orders(self.view, ship)
            parts += _laid_out(ship.name, [it for it in orders if type(it) not in untaught])
        return Actions(*parts)

    def first_piece(self, last: str | None) -> str | None:
        due = [name for name in self._why if name in self.offers.pieces]
        return last if last in due else due[0] if due else super().first_piece(last)

    def take(self, piece: str) -> Hand:
        order = refill(self.view.units[piece]) if piece in self.view.units else None
        return Hand(piece, Draft(order) if order else None)

    def is_routine(self) -> bool:
        return isinstance(self.offers.actions[0], Ready) and not (self._why or self.offers.of(Signal))

    def aim(self, hand: Hand, piece: str) -> Draft | None:
        ship = self.view.units[hand.piece]
        if ship.intent or piece not in [foe.name for foe in within_reach(self.view, ship)]:
            return None
        return Draft.of(Menu("Declare", Declare, {"_ship": [ship.name], "attack": list(_TIPS)}))

    def marks(self, hand: Hand) -> Iterator[Shape]:
        if ship := self.view.units.get(hand.piece):
            for foe in within_reach(self.view, ship):
                yield Line([ship.hex.centre, foe.hex.centre], FIRE, 3 if ship.intent else 1.2, 0.6, True)

    def prompt(self, hand: Hand) -> Prompt | None:
        if hand.piece is None:
            return None
        intent = self.view.units[hand.piece].intent
        why = f"She will {intent}, if you move first." if intent else self._why.get(hand.piece, "")
        return Prompt(f"Any orders for {hand.piece}?", why)

    def tip(self, order: Action) -> Iterator[str]:
        if isinstance(order, Declare) and order.intent:
            yield f"Declare a {order.intent}, in secret"
            yield _TIPS[order.intent]
        elif isinstance(order, FormParty):
            yield "They leave their stations, and can cross once she is grappled."

    def verb(self, order: Action) -> str:
        match order:
            case Reassign(station=station) if station != DECKHANDS:
                return f"Deckhand to {station}"
            case Reassign():
                return f"To the deck from {order.source}"
            case Signal():
                return "Hoist the signal"
        return super().verb(order)


class Initiative(Handling):
    steps = ("initiative",)

    def usual(self, hand: Hand) -> Draft:
        own = Draft(MoveFirst(self.view.side))
        return own if own in self.offers.drafts else self.offers.drafts[0]

    def prompt(self, hand: Hand) -> Prompt:
        rams = "" if self.view.basic else " Only the first can ram."
        return Prompt("You have the initiative.", f"Whoever moves last picks the range.{rams}")

    def verb(self, order: Action) -> str:
        assert isinstance(order, MoveFirst)
        return "Move first" if order.side == self.view.side else f"Let {order.side} move first"
