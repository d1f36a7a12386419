"""Every playable demo, behind two drop-down lists."""

import os
from collections.abc import Callable
from functools import partial

import ipywidgets as w

from rulesbook import catalog
from rulesbook.door.home import STYLE, home
from rulesbook_widgets.exhibit import Exhibit, dropdown, row, set_visible
from rulesbook_widgets.files.saved_work import SavedWork
from rulesbook_widgets.game_widgets import own_demos
from rulesbook_widgets.look.cards import styled
from rulesbook_widgets.play.launcher import Launcher
from rulesbook_widgets.reading.reading_room import PlayerAid, Practice, RuleSearch, Tables, game_list
from rulesbook_widgets.worked.claim_checker import ClaimChecker


def demos(game: str) -> dict[str, Callable[[], w.Widget]]:
    own = own_demos(game)
    shared = {
        "Practice": Practice,
        "Look up a rule": RuleSearch,
        "Check an example": ClaimChecker,
        "Tables": Tables,
        "Player aid": PlayerAid,
    }
    return {"Play a scenario": partial(Launcher, game), **own, **{name: partial(x, game) for name, x in shared.items()}}


class Gallery(Exhibit):
    """Your saved work, and the demos. A demo is made when first chosen and then stays as you left it."""

    is_framed = False

    def __init__(self) -> None:
        super().__init__()
        self.games, self.demos = game_list(None), dropdown("Demo")
        self.games.value = os.environ.get("RULESBOOK_GAME") or self.games.value  # set by `rulesbook play GAME`
        self.saved = SavedWork()
        self.opened: dict[tuple[str, str], w.Widget] = {}
        self.children: tuple[w.Widget, ...] = (self.saved, styled(row(self.games, self.demos), "bar"))
        self.games.observe(self._on_game, "value")
        self.demos.observe(self._open, "value")
        self._on_game()

    def _on_game(self, _: object = None) -> None:
        self.demos.options = tuple(demos(self.games.value))
        self.demos.index = 0
        self._open()

    def _open(self, _: object = None) -> None:
        game, name = chosen = self.games.value, self.demos.value
        if name is not None and chosen not in self.opened:
            made = self.opened[chosen] = demos(game)[name]()
            if isinstance(made, Launcher):
                set_visible(made.saved, False)  # the list at the top has it all
            self.children += (made,)
        for key, demo in self.opened.items():
            set_visible(demo, key == chosen)

    def still_html(self) -> str:
        return f"<style>{STYLE}</style>{home({game: list(demos(game)) for game in catalog.games()})}"
