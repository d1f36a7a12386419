"""The table explorer, for changing a figure in a set of house rules."""

from collections.abc import Callable

from rulesbook.core.figures import IN_FORCE, Figures
from rulesbook.core.house_rules import Change, HouseRules
from rulesbook_widgets.reading.cell_grid import Keys
from rulesbook_widgets.reading.table_explorer import TableExplorer


class VariantExplorer(TableExplorer):
    """`house` gives the set as it stands, and `change` takes its new figures, or raises if they will not do."""

    source = "variant"
    asking = "Your club plays it as", "your figure"
    actions = "Change it", "Put it back"

    def __init__(
        self, name: str, house: Callable[[], HouseRules], change: Callable[[tuple[Change, ...]], None]
    ) -> None:
        self._house, self._change = house, change
        super().__init__(house().game, name)

    def figures(self) -> Figures:
        return self._house().over(IN_FORCE.get())

    def put(self, keys: Keys, typed: str | None) -> str:
        others = tuple(it for it in self._house().figures if (it.table, it.keys) != (self.table.name, keys))
        self._change(others if typed is None else (*others, Change(self.table.name, keys, typed)))
        return "It is back as it was." if typed is None else "It counts only where these house rules are chosen."
