"""The live home page."""

import os
from collections.abc import Sequence
from functools import partial

import ipywidgets as w
from IPython.core.getipython import get_ipython

from rulesbook import catalog
from rulesbook.core.errors import RulesbookError
from rulesbook.core.files import Document
from rulesbook.core.keeping import Kept
from rulesbook.door.bar import bar_in_place
from rulesbook.door.home import STYLE, home
from rulesbook.door.links import FIRST_GAME, Link
from rulesbook.door.opening import kept_games
from rulesbook.presenter.telling import title_of
from rulesbook_widgets.exhibit import Exhibit, close_all, set_visible, update
from rulesbook_widgets.files.browser_copy import when_restored
from rulesbook_widgets.files.saved_list import SavedList
from rulesbook_widgets.files.saved_work import can_open, widget_for
from rulesbook_widgets.lifeline import Lifeline
from rulesbook_widgets.look.cards import card, styled
from rulesbook_widgets.look.page import bring_into_view
from rulesbook_widgets.play.door import Door
from rulesbook_widgets.play.launcher import Launcher
from rulesbook_widgets.play.places import link_of, presenter_of, tools_of, widget_at
from rulesbook_widgets.text import notice


def _home(kept: Sequence[Kept] = (), first: str = "") -> str:
    return home({game: list(tools_of(game)) for game in catalog.games()}, kept, first)


class Gallery(Exhibit):
    """The home page, whose links open in its place. A tool stays as you left it, and a game is kept in its file."""

    is_framed = False

    def __init__(self) -> None:
        super().__init__()
        self.door, self.trouble, self.place, self._foot = Door(self.go), w.HTML(), w.VBox(), w.VBox()
        self.children = (Lifeline(self), self.trouble, self.door, self.place, self._foot)
        self.shown: w.Widget | None = None
        self.saved: SavedList | None = None  # made with the home page, which a link to a game does without
        self._asked, self._tools = Link(), dict[Link, w.Widget]()
        if shell := get_ipython():
            shell.events.register("post_execute", self.follow)  # it comes after each click, too
        query = os.environ.get("QUERY_STRING", "")  # Voila sets it
        if not ("saved=" in query and when_restored(partial(self.go, query))):
            self.go(query)

    def go(self, query: str) -> None:
        """Follow a link, such as "?game=GAME&scenario=NAME"."""
        try:
            self._check_kept()
        except RulesbookError as error:
            self._tell(error)
            return
        try:
            link = Link.read(query)
            self._show(None if link.is_home else self._widget_at(link), link)
        except RulesbookError as error:
            self._show(None, Link())
            self._tell(f"That link leads nowhere. {error}")

    def take(self, file: Document) -> None:
        """Open a saved game, design or ledger."""
        widget = (self._tool_playing(file.path.stem) if file.path else None) or widget_for(file)
        self.door.send({"leaving": True})
        self._show(widget, Link())

    def _check_kept(self) -> None:
        if presenter := presenter_of(self.shown):
            presenter.sitting.check_kept()

    def _tool_playing(self, saved: str) -> w.Widget | None:
        """A second table for the same file would fork the game."""
        return next((it for it in self._tools.values() if saved and saved == link_of(it, Link()).saved), None)

    def _widget_at(self, link: Link) -> w.Widget:
        widget = self._tools.get(link) or self._tool_playing(link.saved) or widget_at(link)
        if isinstance(widget, Launcher) and link in self._tools:
            widget.refresh()  # a scenario or a set of house rules may have been made meanwhile
        if link.tool:
            self._tools[link] = widget
        return widget

    def _show(self, widget: w.Widget | None, asked: Link) -> None:
        """None shows the home page."""
        old, self.shown, self._asked = self.shown, widget, asked
        tools = list(self._tools.values())
        self.place.children = (*tools, widget) if widget and widget not in tools else tools
        for tool in tools:
            set_visible(tool, tool is widget)
        set_visible(self._foot, not widget)
        if widget:
            self.door.page = bar_in_place(link_of(widget, asked).game)
            bring_into_view(self)
        else:
            self._draw_home()
            self._list_saved_work()
        if old and old not in tools:
            close_all(old)
        self._tell("")

    def _list_saved_work(self) -> None:
        if self.saved:
            self.saved.refresh()
        else:
            self.saved = SavedList(self.take, can_open, uploads=True)
            self.saved.list.observe(self._draw_home, "options")  # Continue follows what is deleted or restored
            self._foot.children = (styled(card(self.saved, title="Your saved work"), "foot"),)

    def _draw_home(self, _: object = None) -> None:
        if not self.shown:
            self.door.page = _home(kept_games(), self._asked.game or os.environ.get(FIRST_GAME, ""))

    def _tell(self, trouble: object) -> None:
        self.trouble.value = notice(trouble) if trouble else ""
        set_visible(self.trouble, trouble)
        self.follow()
        self.door.send({})  # the address may have gone ahead to a place that did not open

    def follow(self) -> None:
        """Bring the page's address and title up to date."""
        presenter, link = presenter_of(self.shown), link_of(self.shown, self._asked)
        name = title_of(presenter.sitting.game) if presenter and not link.puzzle else link.tool
        update(self.door, query=str(link).removesuffix("?"), title=f"{name} · Rulesbook" if name else "Rulesbook")

    def close(self) -> None:
        if getattr(self, "comm", None) is not None and (shell := get_ipython()):
            shell.events.unregister("post_execute", self.follow)
        super().close()

    def still_html(self) -> str | None:
        """There is none in Voila, where it would never be seen, and would import every game."""
        return None if "VOILA_KERNEL_ID" in os.environ else f"<style>{STYLE}</style>{_home()}"
