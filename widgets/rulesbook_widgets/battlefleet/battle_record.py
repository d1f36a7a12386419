"""The Battle Record [18.2]."""

from rulesbook.battlefleet.boards.battle.records import record_of
from rulesbook.battlefleet.tactical.ships import Ship


class BattleRecord:
    """The record lines of some ships."""

    def __init__(self, *ships: Ship) -> None:
        self.ships = ships

    def _repr_html_(self) -> str:
        return record_of(self.ships)

    def __repr__(self) -> str:
        return "\n".join(map(repr, self.ships))
