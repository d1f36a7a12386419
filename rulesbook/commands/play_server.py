"""The server of `rulesbook play`."""

import webbrowser
from html import escape
from pathlib import Path
from threading import Thread
from typing import Any

from tornado.web import RedirectHandler
from voila.app import Voila

from rulesbook.book.site_links import HOME

_HOME_PATH = f"/voila/render/{HOME}"


class PlayServer(Voila):  # type: ignore[misc]
    """Serves the whole folder, so that links to chapters work, but opens at the home page."""

    @property
    def display_url(self) -> str:
        return str(super().display_url).replace("/?", f"{_HOME_PATH}?")

    def init_handlers(self) -> list[Any]:
        return [("/", RedirectHandler, {"url": _HOME_PATH, "permanent": False}), *super().init_handlers()]

    def launch_browser(self) -> None:
        """By way of a file in the server's private folder, since other users can read a command line's token."""
        page = Path(self.connection_dir, "open.html")
        address = escape(self.display_url)
        page.write_text(f'<meta http-equiv="refresh" content="0;url={address}"><a href="{address}">Rulesbook</a>')
        Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
