"""The campaign on the table. A battle within it has the battle's board."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from rulesbook.core import Action, Bar, Hex, counted
from rulesbook.core.events import Event
from rulesbook.galleons.boards import campaign_yard as yard
from rulesbook.galleons.boards.campaign_cards import captains_card, ledger, pounds, purse, ship_rows
from rulesbook.galleons.boards.campaign_picture import MARS, OWN, mars, route
from rulesbook.galleons.boards.campaign_voyages import Passage, about, meetings, name_of, nights_of, outlook, passage_to
from rulesbook.galleons.boards.sheet import ship_sheet
from rulesbook.galleons.campaign.atlas import HOME, atlas
from rulesbook.galleons.campaign.dockyard import Commission, Refit, Repair, Retire, owed_repairs
from rulesbook.galleons.campaign.encounters import CAPTAIN, ENEMY, TYPES, encounter_number
from rulesbook.galleons.campaign.marching import March, Trekking
from rulesbook.galleons.campaign.port import Auction
from rulesbook.galleons.campaign.state import AUCTION, CRUISE, TREK, WEEK, YARD, Campaign
from rulesbook.galleons.campaign.trek import RESULTS
from rulesbook.galleons.campaign.voyage import Patrol, Sail, in_reach
from rulesbook.tabletop import (
    Board,
    Button,
    Card,
    Draft,
    Fact,
    Hand,
    Pane,
    Point,
    Prompt,
    Shape,
    Shot,
)
from rulesbook.tabletop.hexes import hex_at
from rulesbook.tabletop.svg import sheets_html


class CampaignBoard(Board[Campaign]):
    weighty = (Commission, Refit, Repair, Auction, Retire)
    drawn = (Sail, March, Patrol, Commission, Refit)

    @cached_property
    def _colour(self) -> str:
        return self.colours[CAPTAIN]

    # The picture.

    @cached_property
    def _mars(self) -> Pane:
        marches = [order.hex for order in self.offers.orders(March)]
        return mars(self.view, in_reach(self.view) if self.step == CRUISE else marches, self._colour)

    def panes(self, hand: Hand) -> Sequence[Pane]:
        if self.step == YARD or isinstance(hand.order, Commission):
            return [yard.slips(self.view, hand.order, self._colour)]
        return [self._mars]

    def ghost(self, order: Action, pane: str) -> Sequence[Shape]:
        nights = (order.hex,) if isinstance(order, March) else nights_of(self.view, order)
        return route(self.view, nights, self._colour) if pane == MARS and nights and nights[-1] != self.view.hex else ()

    def effects(self, event: Event, pane: str) -> Sequence[Shape]:
        if event.kind != "sighting" or not event.shows:
            return ()
        return [Shot(self.view.hex.centre, event.shows["at"].centre, True, "Sail ho!", self.colours[ENEMY])]

    # Gestures.

    def first_hand(self, last: Any) -> Hand:
        return self.take(OWN)

    def take(self, piece: Any) -> Hand:
        """A purchase that he cannot do without is drawn for him."""
        if self.step == YARD:
            return Hand(OWN, self.offers.first(Commission))
        return Hand(OWN, self.offers.first(Repair) if self.step == CRUISE and owed_repairs(self.view) else None)

    def click(self, hand: Hand, piece: Any) -> Draft | Bar | None:
        if piece == OWN:
            return self.order_at(hand, MARS, self.view.hex)
        return Draft(order) if (order := yard.berths(self.view).get(piece)) else None

    def place_at(self, pane: str, point: Point) -> Hex | None:
        return place if pane == MARS and (place := hex_at(point)) in atlas().lands else None

    def order_at(self, hand: Hand, pane: str, place: Any) -> Draft | None:
        if self.step != CRUISE:
            return Draft(March(place)) if self.step == TREK else None
        if place == self.view.hex:
            return Draft(Patrol())
        return Draft(Sail(place) if place in in_reach(self.view) else passage_to(self.view, place))

    def usual(self, hand: Hand) -> Draft:
        if self.step == TREK:
            havens = atlas().havens
            return Draft(min(self.offers.orders(March), key=lambda it: min(map(it.hex.distance, havens), default=0)))
        return super().usual(hand)

    def way_out(self, hand: Hand) -> Draft | None:
        return self.offers.first(Auction)

    # Words.

    def prompt(self, hand: Hand) -> Prompt | None:
        view = self.view
        if isinstance(hand.order, Commission) or (self.step == YARD and self.offers.first(Commission)):
            return Prompt("Choose a ship.", f"Pick one on the slips. You have {pounds(view.money)}.")
        if self.step == AUCTION:
            return Prompt(f"Auction the {view.prizes[0].design.name}.", "Sell her, or buy her for yourself.")
        if self.step == TREK:
            return Prompt("Walk to a friendly city.", "Pick a marked hex. Each takes a week.")
        if self.step != CRUISE:
            return None
        if owed_repairs(view):
            return Prompt("Repair her.", "She may not sail until you have mended what you can pay for.")
        if isinstance(hand.order, Refit):
            return Prompt("Refit her.", "The card shows her as she would be.")
        if view.prizes:
            return Prompt("Bring your prize home.", "Pick a friendly city, or hunt on.")
        if not encounter_number(view.land.territory, patrolling=True):
            return Prompt("Set a course.", "Pick any hex. Nobody is met in British skies.")
        return Prompt("Patrol, or sail on.", "Pick any hex. The marked ones are a day away.")

    def verb(self, order: Action) -> str:
        view, nights = self.view, nights_of(self.view, order)
        if nights and nights[-1] == view.hex:
            return f"Patrol for up to {len(nights)} days" if nights[1:] else "Patrol for a day"
        if nights:
            return f"Sail to {name_of(nights[-1])}"
        if isinstance(order, March):
            return f"March to {name_of(order.hex)}"
        price = yard.price_of(view, order)
        if isinstance(order, Auction):
            return "Sell her" if price is None else f"Buy her: {pounds(price)}"
        return str(order) if price is None else f"{order}: {pounds(price)}"

    def tip(self, order: Action) -> Sequence[str]:
        if isinstance(order, March):
            land = atlas().lands[order.hex]
            return [about(order.hex), "Safe at last" if land.is_haven else f"A week in {land.standing} country"]
        if isinstance(order, Retire):
            return ["This ends the campaign."]
        nights = nights_of(self.view, order)
        return outlook(self.view, nights) if nights else list(yard.terms(self.view, order))

    def chances(self, order: Action) -> tuple[Sequence[tuple[str, float]], str] | None:
        nights = nights_of(self.view, order)
        return (list(meetings(self.view.hex, nights).items()), "") if nights else None

    def rank(self, result: Any) -> Any:
        """A week on foot, from the best to the worst."""
        order = ("found", *RESULTS.values())
        return next(place for place, name in enumerate(order) if result.startswith(name)), result

    def _dockyard(self, hand: Hand) -> Iterator[Button]:
        """With an order drawn, those that have nothing to do with it wait under "More"."""
        order, berths = hand.order, list(yard.berths(self.view).values())
        if self.step == CRUISE and berths and not isinstance(order, Commission):
            yield Button("Visit the slips…", Draft(berths[0]), True, is_rare=order is not None)
        if (refits := self.offers.orders(Refit)) and not isinstance(order, Refit):
            yield Button("Refit…", yard.refits(refits), True, is_rare=order is not None)
        is_building = self.step == YARD or isinstance(order, Commission)
        yield Button("Build from a file…", self._from_files[Commission], True, is_rare=not is_building)
        if self.view.ship:
            yield Button("Refit from a file…", self._from_files[Refit], True, is_rare=not isinstance(order, Refit))

    @cached_property
    def _from_files(self) -> dict[type[Action], Draft]:
        return {kind: yard.from_a_file(kind) for kind in (Commission, Refit)}

    def _buttons(self, hand: Hand) -> Iterator[Button]:
        view, is_cruising = self.view, self.step == CRUISE and not owed_repairs(self.view)
        if is_cruising and view.days_left > 1 and encounter_number(view.land.territory, patrolling=True):
            watch = Passage(view.day, view.hex, (view.hex,) * min(WEEK, view.days_left))
            yield Button(self.verb(watch), Draft(watch))
        if self.step == YARD or (is_cruising and view.land.city == HOME):
            yield from self._dockyard(hand)

    def card(self, piece: Any, hand: Hand) -> Card:
        """His own, unless a ship is on offer."""
        view, order = self.view, yard.berths(self.view).get(piece, hand.order)
        card = captains_card(view, self._colour)
        if (new := yard.bought(view, order)) and (price := yard.price_of(view, order)) is not None:
            rows = [Fact("Price", pounds(price), price > view.money), Fact("Purse", pounds(view.money))]
            if view.ship and not isinstance(order, Refit):
                rows.append(Fact("Replaces", f"your {view.ship.design.name}", is_harm=True))
            card = Card(new.design.name, self._colour, "on offer", [*rows, *ship_rows(new)])
        elif self.step == AUCTION:
            prize = view.prizes[0]
            share = Fact("Share", yard.takings(prize))
            card = Card(prize.design.name, self._colour, "your prize", [*purse(view), share, *ship_rows(prize)])
        return card._replace(buttons=list(self._buttons(hand)))

    def has_sheet(self, piece: Any) -> bool:
        return piece == OWN and self.view.ship is not None

    def sheet(self, piece: Any) -> str:
        return self.records()

    def records(self) -> str:
        return sheets_html(map(ship_sheet, filter(None, (self.view.ship, *self.view.prizes)))) + ledger(self.view)

    def headline(self, event: Event) -> str:
        return event.text if event.rule == Trekking.rule else super().headline(event)

    def warnings(self) -> Sequence[str]:
        view = self.view
        if self.step != CRUISE or not view.ship:
            return ()
        told = {
            f"She has no speed left, and limps a hex a day until she is mended at {HOME}.": view.ship.is_immobile,
            "Time is short. A prize earns nothing until it is sold.": view.prizes and view.days_left <= WEEK,
        }
        return [text for text, holds in told.items() if holds]

    def goal(self) -> str:
        options = self.view.options
        at_once = f" Earning {pounds(options.goal)} wins at once." if options.goal else ""
        return f"Have a ship and some prize money after {counted(options.weeks, 'week')}.{at_once}"

    def forces(self) -> Mapping[str, Sequence[str]]:
        view = self.view
        own = [view.ship.design.name] if view.ship else []
        return {
            CAPTAIN: [*own, pounds(view.money), f"{view.quality} crew"],
            ENEMY: [it for it in TYPES if it != "Prize"],
        }

    def losses(self) -> Mapping[str, Sequence[str]]:
        return {CAPTAIN: ["his ship"] if self.view.battles and not self.view.ship else []}
