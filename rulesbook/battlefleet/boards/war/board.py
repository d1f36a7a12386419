"""The war's board. A fleet is one piece, keyed as `fleets.py` says; worlds go by name, agents and units by number."""

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, ClassVar

from rulesbook import battlefleet as bf
from rulesbook.battlefleet.boards.war import cards, rolls, sheets, voyages, words
from rulesbook.battlefleet.boards.war.close_up import ATTACKERS, CLOSE_UP, DEFENDERS, battle_pane
from rulesbook.battlefleet.boards.war.fleets import Fleet, bases_at, fleet_key, fleets_in, key_of
from rulesbook.battlefleet.boards.war.meetings import is_hopeless
from rulesbook.battlefleet.boards.war.picture import fleet_at, solar_pane
from rulesbook.battlefleet.boards.war.solar import course_shapes, world_at
from rulesbook.battlefleet.sides import SIDES, enemy_of
from rulesbook.battlefleet.strategic.allocation import free_ships
from rulesbook.battlefleet.strategic.contact import open_havens, staying
from rulesbook.battlefleet.strategic.logistics import is_short
from rulesbook.battlefleet.strategic.task_forces import plan
from rulesbook.battlefleet.strategic.units import Group, Unit, numbers
from rulesbook.battlefleet.strategic.view import WarView
from rulesbook.battlefleet.strategic.worlds import HOME, WORLDS
from rulesbook.battlefleet.tactical.ships import SHIP_KINDS, kind_of
from rulesbook.core import Action, Bar, Concerns, Forecast, Order, counted
from rulesbook.core.events import Event
from rulesbook.tabletop import Board, Card, Draft, Hand, Pane, Point, Prompt, Shape, Shot
from rulesbook.tabletop.colours import on_dark
from rulesbook.tabletop.offers import Offers


class WarBoard(Board[WarView]):
    weighty = (bf.Surrender, bf.BreakTruce, bf.Assassinate)
    drawn = (
        *(bf.Post, bf.Dispatch, bf.Send, bf.Regroup, bf.Embark, bf.Retreat, bf.Surrender, bf.EndOrders),
        *(bf.Spend, bf.Assassinate, bf.ChooseSite, bf.SiteBase, bf.TakeLoss),
    )
    short_titles: ClassVar = {
        "The revolt": "",
        "Ship Movement Phase": "Ships move",
        "Transit Allocation Phase": "Orders",
        "Political Phase": "Politics",
        "Planetary Movement Phase": "Worlds move",
    }

    def __init__(self, *given: Any) -> None:
        super().__init__(*given)
        self.offers = Offers(self.offers.actions, partial(self._concerns, self.offers))
        self.paints = {side: on_dark(colour) for side, colour in self.colours.items()}  # space is dark in both themes

    def _concerns(self, offers: Offers, order: Action) -> Concerns:
        """The rules give orders to ships, and the map gives them to the fleets that those are in."""
        view, about = self.view, offers.concerns(order)
        match order:
            case bf.Post() | bf.Dispatch() | bf.TakeLoss():
                return about
            case bf.Embark(_, ship):
                return Concerns((key_of(view.units[ship]),))
            case bf.Debark(agent):
                return Concerns((key_of(view.units[view.agents[agent].ship]),))
            case bf.Send() | bf.Retreat() | bf.Regroup() | bf.Load() | bf.Transfer():
                return Concerns((key_of(view.units[about.pieces[0]]),), about.place)
        return Concerns((), about.target or about.place or None)

    @cached_property
    def fleets(self) -> dict[str, Fleet]:
        return fleets_in(self.view)

    @property
    def at_stake(self) -> str:
        """The viewer's fleet at the world that the step is about."""
        return fleet_key(self.side, self.view.here)

    @cached_property
    def free(self) -> dict[str, list[Unit]]:
        """The ships that can now be given a course, by fleet."""
        if self.step == "orders":
            return {key_of(ships[0]): ships for ships in free_ships(self.view).values()}
        return {self.at_stake: ships} if self.step in ("stand", "retreat") and (ships := staying(self.view)) else {}

    def place_of(self, ship: Unit) -> Point:
        return fleet_at(self, self.fleets[key_of(ship)])

    # The picture.

    def _is_close(self, hand: Hand) -> bool:
        """A battle that has begun is seen from close to, until the player looks for somewhere to go."""
        contact = self.view.contact
        return bool(contact and contact.rolls) and not isinstance(hand.order, bf.Retreat)

    def _places(self, hand: Hand) -> dict[str, str]:
        """The worlds that can be picked, each with how far off it is."""
        view, ships = self.view, self.free.get(hand.piece)
        drafts = {world: draft for world in WORLDS if (draft := self._bound_for(Hand(hand.piece), world))}
        legal = [world for world, (order, *_) in drafts.items() if isinstance(order, Order) and not order.bar(view)]
        burn = getattr(hand.order, "burn", 0)
        return {world: voyages.duration(view, ships, world, burn) if ships else "" for world in legal}

    def panes(self, hand: Hand) -> Sequence[Pane]:
        return [battle_pane(self) if self._is_close(hand) else solar_pane(self, hand, self._places(hand))]

    def ghost(self, order: Action, pane: str) -> Sequence[Shape]:
        if pane == CLOSE_UP or not isinstance(order, bf.Send | bf.Retreat):
            return ()
        ships = self.view.named(order.ships)
        course = plan(self.view, ships, order.destination, order.burn).course
        return course_shapes(course, self.view.turn, self.place_of(ships[0]), self.paints[self.side], is_bold=True)

    def effects(self, event: Event, pane: str) -> Sequence[Shape]:
        view, shows, is_close = self.view, event.shows or {}, pane == CLOSE_UP
        if event.kind == "news" and not is_close:
            at = world_at(shows["world"], view.turn)
            return [Shot(at, at, shows["is_blow"], shows["says"])]
        if event.kind != "round":
            return ()
        world = shows["world"]
        raiders = self.fleets.get(fleet_key(view.attacker_at(world), world))
        at = world_at(world, view.turn)
        ends = (ATTACKERS, DEFENDERS) if is_close else (fleet_at(self, raiders) if raiders else at, at)
        volleys = zip(ends[::-1], ends, shows["losses"], strict=True)
        return [Shot(start, end, bool(lost), f"−{lost}" if lost else "") for start, end, lost in volleys]

    # Gestures.

    def first_hand(self, last: Any) -> Hand:
        if self.step == "deploy":  # after a ship, the next ship
            waiting = sorted(self.offers.pieces, key=lambda piece: not {piece, last} <= self.view.units.keys())
            return Hand(next(iter(waiting), None))
        if self.step in ("stand", "retreat"):
            return Hand(next(iter(self.free), None))
        return Hand(last if self.step == "maintenance" and last in self.offers.pieces else None)

    def _bound_for(self, hand: Hand, world: str) -> Draft | None:
        if draft := voyages.redirected(hand.draft, world):
            return draft
        match self.step:
            case "deploy" if hand.piece in self.view.agents:
                return Draft(bf.Post(hand.piece, world))
            case "deploy" if hand.piece in self.view.units:
                return voyages.starting(hand.piece, world)
            case "site":
                return Draft(bf.ChooseSite(world))
            case "new base":
                return Draft(bf.SiteBase(world))
        if ships := self.free.get(hand.piece):
            return voyages.sailing(self.view, bf.Send if self.step == "orders" else bf.Retreat, ships, world)
        return None

    def _joining(self, hand: Hand, marker: Any) -> Draft | None:
        """Ships of the Task Force in hand, to another on the very same course [8.13]."""
        drafts = self.offers.of(bf.Regroup, piece=hand.piece) if hand.piece in self.free else ()
        joins = (draft for draft in drafts if draft.menu and marker in draft.menu.axes.get("marker", ()))
        return next((draft.turned(marker=marker) for draft in joins), None)

    def click(self, hand: Hand, piece: Any) -> Hand | Draft | Bar | None:
        if piece in WORLDS and (draft := self._bound_for(hand, piece)):
            return draft
        if self.step == "target" and piece in self.view.agents:
            return Draft(bf.Assassinate(piece))
        if self.step == "losses":
            return self.offers.first(bf.TakeLoss, piece=piece)
        if joining := self._joining(hand, piece):
            return joining
        if piece == hand.piece and self.step in ("orders", "maintenance"):
            return Hand()
        held = (piece, fleet_key(self.side, piece)) if piece in WORLDS else (piece,)
        return next((Hand(key) for key in held if key in self.offers.pieces), None)

    def order_at(self, hand: Hand, pane: str, place: Any) -> Draft | Bar | None:
        return self._bound_for(hand, place)

    def usual(self, hand: Hand) -> Draft:
        view = self.view
        match self.step:
            case "stand" if is_hopeless(view):
                return Draft(bf.Retreat(numbers(staying(view)), open_havens(view)[0]))
            case "site":
                return Draft(bf.ChooseSite(HOME[self.side]))
            case "new base":
                return Draft(bf.SiteBase(HOME[self.side]))
        return super().usual(hand)

    def way_out(self, hand: Hand) -> Draft | None:
        """There is none beside a drawn course, which it would throw away."""
        if self.step == "declare":
            return Draft(bf.Declare(True))
        return None if self.step == "orders" else super().way_out(hand)

    def advised(self, order: Action) -> Draft:
        """A course comes with its dials, if they can spell it."""
        if isinstance(order, bf.Send | bf.Retreat):
            ships = self.view.named(order.ships)
            draft = voyages.sailing(self.view, type(order), self.free[key_of(ships[0])], order.destination)
            counts = {f"{kind.lower()}s": str(sum(ship.kind == kind for ship in ships)) for kind in SHIP_KINDS}
            counts = {axis: count for axis, count in counts.items() if axis in draft.picks}
            if (dialled := draft.turned(**counts)).order == order:
                return dialled
        return Draft(order)

    def is_routine(self) -> bool:
        match self.step:
            case "orders":
                return not self.offers.pieces
            case "yards":
                return not is_short(self.view)
            case "losses":
                return not words.broken_by(self.view, bf.SpreadLosses())
        return False

    # Words.

    def prompt(self, hand: Hand) -> Prompt | None:
        return words.prompt_for(self, hand)

    def verb(self, order: Action) -> str:
        return words.verb_for(self.view, order)

    def tip(self, order: Action) -> Sequence[str]:
        return words.tip_for(self.view, order)

    def forecast(self, order: Action) -> Forecast | None:
        if isinstance(order, bf.Spend) or order == bf.Declare(False):
            return rolls.forecast_of(self.view, getattr(order, "points", 0))
        return super().forecast(order)

    @cached_property
    def _faces(self) -> list[str]:
        return rolls.faces(self.view) if self.step in ("declare", "bid") else ["bungled", "fails", "killed"]

    def rank(self, result: Any) -> Any:
        return self._faces.index(result)

    def card(self, piece: Any, hand: Hand) -> Card | None:
        view = self.view
        if view.contact and view.job.step in ("stand", "losses") and piece in (None, self.at_stake):
            return cards.meeting_card(self)
        if piece in self.fleets:
            return cards.fleet_card(self, self.fleets[piece], hand)
        if piece in WORLDS:
            return cards.world_card(self, piece)
        if piece in view.agents:
            return cards.agent_card(self, view.agents[piece])
        if piece in view.units:
            return cards.unit_card(self, view.units[piece])
        return cards.roll_card(self) if self.step in ("declare", "bid") else cards.war_card(self)

    def _units_of(self, piece: Any) -> list[Unit]:
        if piece in WORLDS:
            return bases_at(self.view, piece)
        return self.fleets[piece].ships if piece in self.fleets else []

    def has_sheet(self, piece: Any) -> bool:
        return bool(self._units_of(piece))

    def sheet(self, piece: Any) -> str:
        return sheets.status_chart(self.view, self._units_of(piece))

    def records(self) -> str:
        return sheets.all_records(self.view)

    @cached_property
    def names(self) -> Mapping[str, Hashable]:
        return {name: name for name in (*WORLDS, *self.fleets)} | {str(a): n for n, a in self.view.agents.items()}

    def colour_of(self, piece: Any) -> str:
        found = self.fleets.get(piece) or self.view.agents.get(piece)
        return self.colours.get(found.side if found else self.view.owners.get(piece, ""), "")

    def headline(self, event: Event) -> str:
        if event.kind == "round" and event.shows:
            attack, defence = event.shows["losses"]
            return f"Battle of {event.shows['world']}: the attacker loses {attack}, and the defender {defence}."
        return super().headline(event)

    def goal(self) -> str:
        return f"Take {HOME[enemy_of(self.side)]}, or wear its morale down until it gives up the war."

    def forces(self) -> Mapping[str, Sequence[str]]:
        view = self.view
        theirs = [counted(count, kind.lower()) for kind, count in view.enemy_ships.items()]
        ours = [str(Group(numbers(fleet)))] if (fleet := view.fleet(self.side)) else []
        to_come = ["the ships that defect in the revolt"] * (view.phase == "setup")
        return {side: (ours if side == self.side else theirs) or to_come for side in SIDES}

    def losses(self) -> Mapping[str, Sequence[str]]:
        view = self.view
        return {
            side: [
                *(kind_of(number) for loser, number in view.lost if loser == side),
                *(world for world in view.handed_over if view.owners[world] != side),
            ]
            for side in SIDES
        }
