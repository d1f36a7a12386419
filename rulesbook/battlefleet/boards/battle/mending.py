"""Choosing what the crews repair [24]."""

from typing import Any

from rulesbook.battlefleet.boards.battle.controls import Controls
from rulesbook.battlefleet.tactical.repair import Repair
from rulesbook.core import counted
from rulesbook.tabletop import Hand, Prompt


class Mending(Controls):
    def prompt(self, hand: Hand) -> Prompt | None:
        if not (boxes := self.view.repairs.get(hand.piece)):
            return None
        return Prompt(f"Repair {self.view.ships[hand.piece]}.", f"Choose {counted(boxes, 'box', 'boxes')} on its card.")

    def verb(self, order: Any) -> str:
        return f"Mend {order.track.title()}" if isinstance(order, Repair) else "Mend engines first"
