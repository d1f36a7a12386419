"""AeroBattle's board. Each step's gestures are those of its `Task`."""

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from typing import Any

from rulesbook.battlespace import aerobattle as aero
from rulesbook.battlespace.aerobattle.combat import CombatPhase, ReturnFirePhase
from rulesbook.battlespace.aerobattle.low_altitude import LowAltitudeMovement
from rulesbook.battlespace.aerobattle.space import SpaceMovement
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.battlespace.aerobattle.weapon_hits import WeaponHits
from rulesbook.battlespace.battle.hanging_back import MARGIN
from rulesbook.battlespace.boards.aerobattle import cards, telling
from rulesbook.battlespace.boards.aerobattle.firing import Firing, FiringBack, LosingMount
from rulesbook.battlespace.boards.aerobattle.moving import Moving
from rulesbook.battlespace.boards.aerobattle.picture import Picture, going
from rulesbook.battlespace.boards.aerobattle.raiding import Raiding
from rulesbook.battlespace.boards.aerobattle.sheet import fighter_sheet, ground_sheet
from rulesbook.battlespace.boards.aerobattle.task import Chances, Task
from rulesbook.core import Action, Bar, Hex
from rulesbook.core.events import Event
from rulesbook.tabletop import Board, Card, Draft, Hand, Pane, Point, Prompt, Shape
from rulesbook.tabletop.hexes import hex_at
from rulesbook.tabletop.svg import sheets_html

_TASKS: dict[str, type[Task]] = {
    LowAltitudeMovement.name: Moving,
    SpaceMovement.name: Moving,
    CombatPhase.name: Firing,
    ReturnFirePhase.name: FiringBack,
    WeaponHits.name: LosingMount,
}
_WARNED_AT = 3  # turns of hanging back more than the enemy


class AeroBoard(Board[Sky]):
    weighty = (aero.Stall, aero.BreakOff, aero.Eject, aero.Coast)
    drawn = (
        *(aero.FlyTo, aero.FlyOn, aero.Burn, aero.Coast, aero.Stall, aero.BreakOff, aero.Eject),
        *(aero.WingmanFirst, aero.DeclareFirst, aero.Shoot),
        *(aero.Strike, aero.Strafe, aero.DiveBomb, aero.RippleBomb, aero.Designate, aero.PassOver),
    )

    @cached_property
    def _picture(self) -> Picture:
        return Picture(self.view, self.colours)

    @cached_property
    def _task(self) -> Task:
        kind = _TASKS.get(self.step, Task)
        is_raiding = kind is Firing and self.view.active.name in self.view.lines
        return (Raiding if is_raiding else kind)(self._picture, self.offers)

    @cached_property
    def _panes(self) -> list[Pane]:
        due = self._task.due()
        sky, air = self.view, self._picture.air(due)
        if not sky.board:
            return [air]
        is_aloft = not sky.lines or any(name in sky.fighters and name not in sky.lines for name in sky.in_hand)
        if is_aloft and self.is_puzzle:  # the run is planned on the mapboard, so it needs room too
            return [air, self._picture.ground(due)]
        return [air._replace(is_large=is_aloft), self._picture.ground(due)._replace(is_large=not is_aloft)]

    def panes(self, hand: Hand) -> Sequence[Pane]:
        return [self._task.marked(pane, hand) for pane in self._panes]

    def ghost(self, order: Action, pane: str) -> Sequence[Shape]:
        return self._task.ghost(order, pane)

    def effects(self, event: Event, pane: str) -> Sequence[Shape]:
        return telling.effects(self.view, event, pane)

    def take(self, piece: Any) -> Hand:
        """Only the unit whose turn it is can be in hand."""
        return Hand(next(iter(self.view.in_hand), None), self._task.opening())

    def click(self, hand: Hand, piece: Any) -> Draft | Bar | None:
        return self._task.click(hand, piece)

    def place_at(self, pane: str, point: Point) -> Hex:
        return hex_at(point)

    def order_at(self, hand: Hand, pane: str, place: Hex) -> Draft | Bar | None:
        return self._task.order_at(hand, pane, place)

    def usual(self, hand: Hand) -> Draft:
        return self._task.usual()

    def way_out(self, hand: Hand) -> Draft | None:
        holding = (aero.HoldFire(), aero.ReturnFire(None))
        return next((draft for draft in self.offers.drafts if draft.order in holding), None)

    def advised(self, order: Action) -> Draft:
        return self._task.dialled(order)

    def is_routine(self) -> bool:
        return self._task.is_routine()

    def prompt(self, hand: Hand) -> Prompt | None:
        return self._task.prompt(hand)

    def verb(self, order: Action) -> str:
        return self._task.verb(order)

    def tip(self, order: Action) -> Sequence[str]:
        return self._task.tip(order)

    def chances(self, order: Action) -> Chances | None:
        return self._task.chances(order)

    def rank(self, result: Any) -> Any:
        return str(result).count("hit (needs"), str(result)

    def card(self, piece: Any, hand: Hand) -> Card | None:
        sky, colour = self.view, self.colour_of(piece)
        if unit := sky.ground.get(piece):
            note = "out of action" if not unit.is_standing else "★ objective" * unit.is_objective
            return Card(unit.name, colour, note, list(cards.unit_rows(unit)))
        if not (fighter := sky.fighters.get(piece)):
            return None
        note = f"{fighter.frame.name}, {fighter.fate or going(sky, fighter).removesuffix(' altitude')}"
        rows, buttons = (self._task.rows(hand), self._task.buttons(hand)) if piece in sky.in_hand else ((), ())
        return Card(fighter.name, colour, note, rows or list(cards.fighter_rows(sky, fighter)), buttons)

    def has_sheet(self, piece: Any) -> bool:
        return piece in self.view.fighters

    def sheet(self, piece: Any) -> str:
        return sheets_html([fighter_sheet(self.view.fighters[piece])]) if self.has_sheet(piece) else ""

    def records(self) -> str:
        sky = self.view
        return sheets_html([*map(fighter_sheet, sky.fighters.values()), *map(ground_sheet, sky.ground.values())])

    @cached_property
    def names(self) -> Mapping[str, Hashable]:
        return {name: name for name in (*self.view.fighters, *self.view.ground)}

    def colour_of(self, piece: Any) -> str:
        unit = self.view.fighters.get(piece) or self.view.ground.get(piece)
        return self.colours[unit.side] if unit else ""

    def headline(self, event: Event) -> str:
        return telling.headline(event) or super().headline(event)

    def warnings(self) -> Sequence[str]:
        sky = self.view
        if sky.outcome:
            return ()
        ahead = "drifts" if sky.in_space else "goes one hex ahead and down"
        found = [
            f"{fighter} {'is Out-of-Control' if fighter.out_of_control else 'has no thrust'}, so it {ahead} by itself."
            for fighter in sky.flying
            if fighter.side == self.side and fighter.is_adrift
        ]
        lag = sky.hung_back.get(self.side, 0) - min(sky.hung_back.get(side, 0) for side in sky.sides)
        if lag >= _WARNED_AT:
            found.append(f"You have hung back {lag} turns more than the enemy. At {MARGIN}, you lose if time runs out.")
        return found

    def goal(self) -> str:
        sky = self.view
        objectives = [unit for unit in sky.ground.values() if unit.is_objective]
        if len(guards := {unit.side for unit in objectives}) == 1:
            return (
                f"The raiders must knock out every objective (★) within {sky.turn_limit} turns. "
                f"{guards.pop()} wins if one is left, or if the raiders have no armed fighter. "
                "Hanging back is not counted in a raid."
            )
        task = "Knock out the enemy's objectives (★)" if objectives else "Put every enemy out of the fight"
        return (
            f"{task} within {sky.turn_limit} turns. If time runs out, a side loses if it has hung back, "
            f"neither closing nor attacking, in {MARGIN} more turns than the other."
        )

    def forces(self) -> Mapping[str, Sequence[str]]:
        sky = self.view
        named = [(x.side, x.frame.name) for x in sky.flying] + [(x.side, x.name) for x in sky.standing]
        return {side: [name for owner, name in named if owner == side] for side in sky.sides}

    def losses(self) -> Mapping[str, Sequence[str]]:
        sky = self.view
        lost = [(x.side, f"{x} ({x.fate})") for x in sky.fighters.values() if x.fate]
        lost += [(x.side, x.name) for x in sky.ground.values() if not x.is_standing]
        return {side: [name for owner, name in lost if owner == side] for side in sky.sides}
