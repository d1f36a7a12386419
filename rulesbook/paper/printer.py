"""The table's buttons for paper. Each sends a file to the browser, on any host."""

from collections.abc import Iterator
from typing import Any

from rulesbook.core.errors import RulesbookError
from rulesbook.core.figures import using
from rulesbook.core.game import Game
from rulesbook.core.keeping import slug
from rulesbook.presenter import Presenter
from rulesbook.presenter.frame import Note
from rulesbook.presenter.gestures import Answerer, Wire
from rulesbook.presenter.telling import title_of

SENT = "Sent {} to your browser's downloads. Open it there to read or print it."


def printed(game: Game, what: str) -> tuple[str, str]:
    """The name and text of the game's "kit", its "report", or its appendix of "tables"."""
    # Most games print nothing, so these are not imported when the table opens.
    from rulesbook.paper.aid import player_aid
    from rulesbook.paper.kit import kit
    from rulesbook.paper.report import report

    if what == "tables":
        with using(game.figures):
            return f"{game.rules.game}-tables.html", player_aid(game.rules.game, "appendix")
    what, make = ("report", report) if what == "report" else ("kit", kit)
    return f"{slug(title_of(game))}-{what}.html", make(game)


class PrintingWire(Wire):
    """It answers a click on a "print" button with the file, before the page."""

    def answer(self, presenter: Answerer, message: dict[str, Any]) -> Iterator[dict[str, Any]]:
        if isinstance(presenter, Presenter) and (message.get("kind"), message.get("do")) == ("click", "print"):
            try:
                name, text = printed(presenter.sitting.game, message.get("value", ""))
            except RulesbookError as error:
                presenter.standing.note = Note(str(error), "warning")
            else:
                presenter.standing.note, presenter.standing.sheet = Note(SENT.format(name)), None
                yield {"file": {"name": name, "text": text}}
        yield from super().answer(presenter, message)
