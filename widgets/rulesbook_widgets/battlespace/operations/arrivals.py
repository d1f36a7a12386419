"""The ledger's card for craft that have come back from a battle or a voyage."""

from collections.abc import Callable
from pathlib import Path

import ipywidgets as w

from rulesbook.battlespace.operations import Ledger, Return
from rulesbook.battlespace.operations.homecoming import Homecoming, is_same_class
from rulesbook.battlespace.operations.ledger_file import LEDGER_FILE, decode_ledger
from rulesbook.core.errors import RulesbookError
from rulesbook.core.files import read_document
from rulesbook.core.keeping import DRAFT, format_of, kept_folder, saved_work
from rulesbook.core.plain_data import from_data
from rulesbook_widgets.exhibit import button, dropdown, fields, set_visible, update
from rulesbook_widgets.files.drafts import Draft
from rulesbook_widgets.look.cards import heading, styled
from rulesbook_widgets.text import notice


def _ledger_at(path: Path) -> Ledger | None:
    try:
        file = read_document(path, DRAFT.limit)
        if format_of(file.content) != DRAFT.name:
            return decode_ledger(file.content, file.name)
        return from_data(Ledger, from_data(Draft, DRAFT.decode(file.content, file.name), file.name).work, file.name)
    except RulesbookError:
        return None  # a damaged one is not offered; opening it from the list says what is wrong


class Arrivals(w.VBox):  # type: ignore[misc]
    """`enter` is given a craft's return, and the file of the ledger that it is to go into, or None for a new one."""

    def __init__(self, enter: Callable[[Return, Path | None], str]) -> None:
        self._enter, self._returns = enter, list[Return]()
        self.title, self.message = w.HTML(), w.HTML()
        self.craft, self.into = dropdown("Craft"), dropdown("Its damage goes into")
        self.button = button("Enter the damage")
        super().__init__([self.title, fields(self.craft, self.into, self.button), self.message])
        styled(self, "card")
        self.craft.observe(lambda _: self.list_ledgers(), "index")
        self.button.on_click(lambda _: self.enter())
        set_visible(self, False)

    def offer(self, home: Homecoming) -> None:
        """List the craft, the player's own first."""
        self._returns = sorted(home.returns, key=lambda back: back.side != home.side)
        names = [f"{back.after} ({back.side})" if back.side else back.after.name for back in self._returns]
        self.title.value = heading(f"Back from {self._returns[0].outing.rpartition(' (')[0]}")
        update(self.craft, options=names, index=0)
        self.list_ledgers()
        self.tell("")
        set_visible(self, True)

    @property
    def chosen(self) -> Return:
        return self._returns[self.craft.index or 0]

    def list_ledgers(self) -> None:
        """Those of the chosen craft's class. One that has this damage already is the only choice.

        The one from which the craft set out comes first, ahead of a new one.
        """
        back = self.chosen
        holding, own, others = (list[tuple[str, Path]]() for _ in range(3))
        for kept in (kept for kept in saved_work() if kept.kind == LEDGER_FILE.name):
            if (ledger := _ledger_at(kept.path)) and is_same_class(ledger.craft.design, back.after.design):
                file = f"{kept.changed.day} {kept.changed:%b, %H:%M}" if kept.path.parent == kept_folder() else ""
                option = f"the ledger of {kept.name} · {kept.stage} · {file or kept.path.name}", kept.path
                if back.entry in ledger.outings:
                    holding.append(option)
                else:
                    (own if ledger.craft == back.before else others).append(option)
        self.is_plain = bool(holding) or not (own or others)  # there is nothing to ask
        update(self.into, options=holding or [*own, ("a new ledger", ""), *others], index=0)
        self.button.description = "Open it" if holding else "Enter the damage"

    def enter(self) -> None:
        try:
            self.tell(self._enter(self.chosen, self.into.value or None))
        except RulesbookError as error:
            self.message.value = notice(error)
        self.list_ledgers()

    def tell(self, news: str, good: bool = True) -> None:
        self.message.value = notice(news, good) if news else ""
