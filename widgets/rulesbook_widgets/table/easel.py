"""A live picture for a lesson, and a game's position on show."""

from typing import Any

from rulesbook.core.game import Game
from rulesbook.presenter.easel import Easel, Position
from rulesbook.presenter.frame import Picture
from rulesbook.tabletop.panes import Accents, still
from rulesbook_widgets.exhibit import Exhibit
from rulesbook_widgets.table.host import Host


def still_of(picture: Picture) -> str | None:
    panes = picture.panes
    return still(panes, [picture.accents.get(pane.key, Accents()) for pane in panes]) if panes else None


class LivePicture(Exhibit):
    """Shows an `Easel`. Call `draw` when something other than a touch on it has changed the picture."""

    def __init__(self, easel: Easel) -> None:
        super().__init__()
        self.easel, self.host = easel, Host(easel)
        self.children: tuple[Any, ...] = (self.host,)

    def draw(self) -> None:
        self.host.show([self.easel.cue()])

    def still_svg(self) -> str | None:
        return still_of(self.easel.picture)

    def frozen(self) -> str:
        return self.easel.drawing.as_json() if self.easel.drawing else ""


class BoardView(LivePicture):
    """A game to look at without playing, as `side` sees it. `select` shows one piece's card and reach."""

    def __init__(self, game: Game, side: str = "", select: Any = None) -> None:
        super().__init__(Position(game, side, select))
