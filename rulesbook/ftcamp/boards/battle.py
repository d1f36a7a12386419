"""The plan of the table as a board."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

from rulesbook.core import Action, Bar
from rulesbook.core.events import Event
from rulesbook.ftcamp.boards import cards, previews, tracker, words
from rulesbook.ftcamp.boards.plan import HOUR, Plan
from rulesbook.ftcamp.boards.pointing import Pointing
from rulesbook.ftcamp.boards.scenery import scenery
from rulesbook.ftcamp.chase import Pursue, who_ran
from rulesbook.ftcamp.combat import Combat, Damage, Drive, SetThrust, Weapons
from rulesbook.ftcamp.consent import CallHalt, Scroll
from rulesbook.ftcamp.decisions import Done
from rulesbook.ftcamp.entries import ChooseZone, EntryPoint, EntryVector, EntryZone, MainZones
from rulesbook.ftcamp.ftl import JUMP_RESULTS
from rulesbook.ftcamp.orders import Charge, GivingOrders, Jump
from rulesbook.ftcamp.placing import Move, Steer
from rulesbook.ftcamp.sequels import chase_battle
from rulesbook.ftcamp.setting_up import ChooseEdge
from rulesbook.ftcamp.state import CHASED, CHASING, DESTROYED, Battle, Craft, Force
from rulesbook.ftcamp.turn_start import Rolling
from rulesbook.tabletop import Board, Card, Draft, Grip, Hand, Pane, Point, Prompt, Sequel, Shape, box_around


class BattleBoard(Board[Battle]):
    weighty = (Jump, Pursue, CallHalt, Scroll)
    drawn = (Done, ChooseEdge, ChooseZone, EntryZone, SetThrust, Scroll, CallHalt)
    reported: ClassVar[Mapping[type[Action], Sequence[str]]] = {
        Damage: ("boxes",),
        SetThrust: ("thrust",),
        **dict.fromkeys((Move, EntryPoint), ("x", "y")),
        **dict.fromkeys((Steer, EntryVector), ("course", "speed")),
        **dict.fromkeys((Weapons, Drive, Charge, Jump), ()),
    }

    @cached_property
    def plan(self) -> Plan:
        return Plan(self.view, self.colours)

    @cached_property
    def pointing(self) -> Pointing:
        kinds = self.rules.step(self.view).orders if self.offers else ()
        return Pointing(self.view, self.step, tuple(it for it in kinds if it in (self.taught or kinds)), self.offers)

    # The picture.

    def panes(self, hand: Hand) -> Sequence[Pane]:
        view, plan, colour = self.view, self.plan, self.plan.colours[self.side]
        marks, held = list(plan.marks), plan.subjects.get(hand.piece)
        if isinstance(held, Craft) and held.is_on_table and (self.step == Combat.name or not self.offers):
            marks += plan.reach(held, held.at)
        if grip := self.pointing.grip(hand):
            marks.append(Grip(grip, colour))
        due = self._unmoved if self.step == GivingOrders.name else ()
        whole = box_around([(0, 0), view.surface], max(view.surface) / 40)
        pane = Pane(
            "plan",
            whole,
            scenery=scenery(view.surface, plan.terrain),
            marks=marks,
            spots=list(self.pointing.spots(hand, colour)),
            pieces=[piece._replace(is_due=piece.key in due) for piece in plan.pieces],
            bounds=whole,
            scales=(0.001, 14),
            piece_size=2,
            compass=(view.drift.course * HOUR, f"drift {view.drift.speed}") if view.drift.speed else None,
            legend=plan.legend,
        )
        return [pane]

    def ghost(self, order: Action, pane: str) -> Sequence[Shape]:
        return list(previews.ghost(self.plan, order))

    def effects(self, event: Event, pane: str) -> Sequence[Shape]:
        return previews.effects(event)

    # Gestures.

    @cached_property
    def _unmoved(self) -> list[str]:
        """The side's ships whose move has not been reported."""
        own = (craft for craft in self.view.own_craft if not craft.is_steered and craft.bound_for is None)
        return [craft.name for craft in own if self.offers.first(Move, piece=craft.name)]

    def first_hand(self, last: Any) -> Hand:
        if self.step == MainZones.name:
            return Hand(None, self.offers.drafts[0])
        if self.step == GivingOrders.name and self._unmoved:
            return Hand(last if last in self._unmoved else self._unmoved[0])
        if self.step == Combat.name and last in self.view.craft and self.view.craft[last].player == self.side:
            last = last if self.view.reported else None  # the offers begin with the enemy, whose damage is wanted
        return super().first_hand(last)

    def click(self, hand: Hand, piece: Any) -> Hand | Draft | Bar | None:
        """A click on a fugitive sends the ship in hand after it. Tows and recoveries wait on the card."""
        fugitives = [craft.name for craft in self.view.fugitives]
        if piece in fugitives and hand.piece in self.view.craft and self.offers.first(Pursue):
            return Draft(Pursue(hand.piece, piece))
        is_ours = piece in self.offers.pieces or self.pointing.placing(piece) or self.pointing.grip(Hand(piece))
        return self.take(piece) if is_ours else None

    def place_at(self, pane: str, point: Point) -> Hashable:
        return round(point[0]), round(point[1])

    def order_at(self, hand: Hand, pane: str, place: Any) -> Draft | Bar | None:
        return self.pointing.order_at(hand, place)

    def is_routine(self) -> bool:
        """The order of the rolls makes no difference, and a referee has reported all damage for the first player."""
        is_reported = self.is_refereed and self.step == Combat.name and self.side != self.view.players[0]
        return is_reported or self.step == Rolling.name

    def way_out(self, hand: Hand) -> Draft | None:
        """Done would throw a drawn order away, and the first edge or zone is no better than another."""
        return None if hand.draft else super().way_out(hand)

    # Words.

    def prompt(self, hand: Hand) -> Prompt | None:
        if self.step == Combat.name and not isinstance(hand.order, Move):
            if self.is_refereed:
                return Prompt("Report all sides' damage.", "Click a ship, then the last box lost.")
            if self.is_solo and not self.is_puzzle:
                return Prompt(
                    "Report your shots and the computer's.", "Roll both. Click a ship, then the last box lost."
                )
        can_move, can_steer = (bool(it(hand.piece)) for it in (self.pointing.placing, self.pointing.steering))
        return words.prompt(self.step, hand.piece, hand.order, can_move, can_steer)

    def verb(self, order: Action) -> str:
        return words.verb(order, self.step)

    def tip(self, order: Action) -> Sequence[str]:
        return list(previews.tip(self.view, order))

    def rank(self, result: Any) -> Any:
        return JUMP_RESULTS.index(result) if result in JUMP_RESULTS else str(result)

    def card(self, piece: Any, hand: Hand) -> Card | None:
        view, subject, colour = self.view, self.plan.subjects.get(piece), self.colour_of(piece)
        pointing = self.pointing if self.offers and piece == hand.piece else None
        if isinstance(subject, Craft):
            return cards.craft_card(view, subject, colour, pointing, hand.order)
        if piece in view.features:
            buttons = list(cards.motion_buttons(pointing, piece)) if pointing else []
            return Card(piece, note="non-player craft", buttons=buttons)
        return cards.group_card(view, subject, colour, pointing) if subject else cards.books_card(view)

    def has_sheet(self, piece: Any) -> bool:
        return piece in self.plan.subjects

    def sheet(self, piece: Any) -> str:
        """The referee keeps one set of books for all."""
        return self.records()

    def records(self) -> str:
        return f"{tracker.tracker_html(self.view, self.colours)}{tracker.records_html(self.view)}"

    @cached_property
    def names(self) -> Mapping[str, Hashable]:
        passing = {feature.name: feature.name for feature in self.view.non_players}
        return passing | {subject.name: key for key, subject in self.plan.subjects.items()}

    def colour_of(self, piece: Any) -> str:
        return self.colours[subject.player] if (subject := self.plan.subjects.get(piece)) else ""

    def roster(self) -> Sequence[tuple[Hashable, str, str]]:
        """Who is still to come or to wake, with the roll that each will need."""
        view = self.view
        if view.outcome or not view.turn:
            return ()
        turn, rolls = tracker.next_rolls(view)
        found = []
        for owed in rolls:
            subject: Craft | Force = view.craft[owed.name] if owed.purpose == "waking" else view.forces[owed.name]
            needs = tracker.need(view, owed, turn).split()[0].rstrip(",")
            found.append((self.plan.key(subject), owed.name, f"{needs} {tracker.purpose(owed)}"))
        return found

    def headline(self, event: Event) -> str:
        return words.headline(event) or super().headline(event)

    def telling_rolls(self, event: Event) -> slice:
        """The rolls for empty squares are passed over."""
        return {"terrain": slice(-1, None), "empty": slice(0)}.get(event.kind, slice(None))

    def warnings(self) -> Sequence[str]:
        if self.step != GivingOrders.name:
            return ()
        view = self.view
        bound = [craft for craft in view.own_craft if craft.is_overcharging and not craft.order]
        told = [f"{craft.name} is overcharged, so it {tracker.drive_state(craft)} this turn." for craft in bound]
        return told + [f"{who_ran(view)}. You can give chase only in these orders."] * bool(self.offers.first(Pursue))

    def goal(self) -> str:
        return (
            "Have the best Victory Points at the end: what you have left, plus what your enemies lost, over what you "
            "brought. Fight by Full Thrust's rules, and report moves and damage here."
        )

    def forces(self) -> Mapping[str, Sequence[str]]:
        groups = self.view.forces.values()
        return {player: [f"{it.name} ({it.role})" for it in groups if it.player == player] for player in self.sides}

    def losses(self) -> Mapping[str, Sequence[str]]:
        lost = [craft for craft in self.view.craft.values() if craft.status == DESTROYED]
        return {player: [craft.name for craft in lost if craft.player == player] for player in self.sides}

    def sequels(self) -> Sequence[Sequel]:
        return list(self._chases())

    def _chases(self) -> Iterator[Sequel]:
        gone = [craft for craft in self.view.craft.values() if not craft.aboard]
        for chase in dict.fromkeys(craft.chase for craft in gone if craft.status == CHASING):
            ran, followed = ([c.name for c in gone if (c.chase, c.status) == (chase, it)] for it in (CHASED, CHASING))
            told = f"A chase battle is still to be fought: {', '.join(followed)} after {', '.join(ran)}."
            yield Sequel(f"Play the chase of {ran[0]}", told, chase_battle(self.view, followed[0]))
