"""The reader's saved sets of house rules."""

from pathlib import Path

import ipywidgets as w

from rulesbook.core.house_rules import HOUSE_RULES
from rulesbook.core.keeping import saved_work
from rulesbook_widgets.exhibit import update
from rulesbook_widgets.files.saved_list import words_for


def offer_sets(control: w.Dropdown, game: str, none: str, but: Path | None = None) -> None:
    """Fill a list with `none` and the paths of the game's sets. What was chosen stays so, if it is still there."""
    found = [it for it in saved_work() if (it.kind, it.game) == (HOUSE_RULES.name, game) and it.path != but]
    names = [it.name for it in found]
    options = [(none, None), *((it.name if names.count(it.name) == 1 else words_for(it), it.path) for it in found)]
    paths = [path for _, path in options]
    if list(control.options) != options:
        update(control, options=options, index=paths.index(control.value) if control.value in paths else 0)
