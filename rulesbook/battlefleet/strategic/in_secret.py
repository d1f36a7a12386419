"""A step in which the sides choose at the same time."""

from rulesbook.battlefleet.strategic.state import War
from rulesbook.core import Dice, Log, Step


class InSecret(Step[War]):
    """They are asked one after the other, and neither learns the other's choice until the step ends."""

    def choosers(self, war: War) -> tuple[str, ...]:
        raise NotImplementedError

    def begin(self, war: War, dice: Dice, log: Log) -> None:
        war.waiting = self.choosers(war)
