"""Withdrawing, and answering the enemy's requests [19, 20.5]."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Any

from rulesbook.battlefleet.boards.battle.controls import Controls
from rulesbook.battlefleet.boards.battle.plot import PLAN, Mark, Sphere
from rulesbook.battlefleet.opponents.tactical.score import is_beaten
from rulesbook.battlefleet.sides import enemy_of
from rulesbook.battlefleet.tactical.ships import Missile, Ship, label
from rulesbook.battlefleet.tactical.space import distances
from rulesbook.battlefleet.tactical.withdrawal import WITHDRAWAL_RANGE, AskLeave, EndWithdrawal, Withdraw, free_to_go
from rulesbook.tabletop import Button, Hand, Prompt


class Leaving(Controls):
    def _might_go(self, ship: Ship) -> bool:
        """It has lost its laser, or is flying away. A cripple rolls for recovery whether it goes or not [19.25]."""
        enemies = self.view.fleet(enemy_of(ship.side))
        now = min(distances(ship.position, [enemy.position for enemy in enemies]), default=0)
        soon = min(distances(ship.moved().position, [enemy.position for enemy in enemies]), default=0)
        return not ship.is_crippled and (not ship.is_armed or soon > now)

    @cached_property
    def due(self) -> Collection[Any]:
        return free_to_go(self.view) if self.view.is_deployed else ()

    def guides(self, hand: Hand, unit: Ship | Missile | None) -> Iterator[Mark]:
        if unit and self.view.is_deployed:
            yield Sphere(unit.position, WITHDRAWAL_RANGE, PLAN)

    def first_hand(self, last: Any) -> Hand:
        return Hand()

    def is_routine(self) -> bool:
        view = self.view
        if not view.is_deployed or view.withdrawing or view.released or is_beaten(view, self.board.side):
            return False
        return not any(self._might_go(view.ships[number]) for number in free_to_go(view))

    def buttons(self, hand: Hand) -> Iterator[Button]:
        if hand.piece is None and (ways := self.offers.of(Withdraw) or self.offers.of(AskLeave)):
            yield Button(self.verb(ways[-1].order), ways[-1], is_draft=True)

    def prompt(self, hand: Hand) -> Prompt:
        if noted := self.view.withdrawing:
            return Prompt("Withdraw any more?", f"Leaving: {', '.join(map(str, noted))}.")
        lead = "You are outgunned." if is_beaten(self.view, self.board.side) else "Stay or go?"
        if not self.view.is_deployed:
            return Prompt(lead, "Any ship may slip away before the fleets deploy.")
        if self.offers.of(Withdraw):
            return Prompt(lead, "Click a ringed ship to withdraw it.")
        return Prompt(lead, f"A ship within {WITHDRAWAL_RANGE} cubes of an enemy needs leave to go.")

    def verb(self, order: Any) -> str:
        if isinstance(order, Withdraw | AskLeave):
            who = label(order.ships[0]) if len(order.ships) == 1 else f"{len(order.ships)} ships"
            return f"Withdraw {who}" if isinstance(order, Withdraw) else f"Ask leave for {who}"
        return "Withdraw no more" if isinstance(order, EndWithdrawal) and self.view.withdrawing else str(order)

    def tip(self, order: Any) -> Sequence[str]:
        return ["A ship that withdraws never comes back."] if isinstance(order, Withdraw) else ()
