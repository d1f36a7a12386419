"""The play panel: any game, on the table."""

from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path

from rulesbook.core.actions import Action
from rulesbook.core.files import Document
from rulesbook.core.game import Game
from rulesbook.core.keeping import describe, slug
from rulesbook.core.rules import Opponent
from rulesbook.core.scenario import Scenario
from rulesbook.core.sitting import Computers, Sitting
from rulesbook.door.opening import begun, game_in, is_scenario
from rulesbook.presenter import Presenter
from rulesbook.presenter.seating import sitting_for
from rulesbook.tabletop.nodes import markup, node
from rulesbook_widgets.exhibit import Exhibit
from rulesbook_widgets.files.browser_copy import when_restored
from rulesbook_widgets.files.file_bar import FileBar
from rulesbook_widgets.files.saved_list import Continue
from rulesbook_widgets.lifeline import Lifeline
from rulesbook_widgets.play.annex import Annex
from rulesbook_widgets.table.easel import still_of
from rulesbook_widgets.table.host import Host


class PlayPanel(Exhibit):
    """Play `game`. By default you take the first side and the computer the others; a saved game keeps its seats.

    `you` names your side. `computer=None` seats a person at every side; it may also be an opponent's
    name, a function of your own, or a dict of either by side. Without `you`, a name or function takes the sides that
    the computer had in a saved game. `coach` maps words in a stage's name, such as "Combat", to advice that is shown
    during it. With `orders`, a list of classes, only those are offered, and the computer takes your other steps.
    """

    def __init__(
        self,
        game: Game,
        you: str | None = None,
        computer: str | Opponent | Computers | None = "standard",
        coach: Mapping[str, str] | None = None,
        orders: Iterable[type[Action]] | None = None,
    ) -> None:
        super().__init__()
        opponent = "standard" if computer is None or isinstance(computer, Mapping) else computer
        self.presenter = Presenter(sitting_for(game, you, computer, orders), coach, opponent)
        self.latest = Continue(lambda file: self.files.take(file))
        self.files = FileBar(f"{slug(game.scenario)}.json", lambda _: self.sitting.encode(), self._take)
        self.host = Host(self.presenter, files=self.files)
        self.annex = Annex()
        self.children = (self.latest, Lifeline(self), self.host, self.annex)
        self.presenter.hand_on = self.annex.hand_on
        self.presenter.on_new_game = self.files.forget
        if self.is_made_by_cell and not game.origin:
            self._offer_earlier()
            when_restored(self._offer_earlier)

    def _offer_earlier(self) -> None:
        self.latest.offer(describe(self.replaced or self.sitting.keeper.earlier()))

    @classmethod
    def of_file(cls, file: Document) -> "PlayPanel":
        """A saved game goes on, and a scenario begins."""
        panel = cls(game_in(file))
        if not is_scenario(file):
            panel.sitting.keeper.go_on_with(file)
            panel.files.note(file)
        return panel

    @classmethod
    def of_scenario(cls, scenario: Scenario) -> "PlayPanel":
        return cls(begun(scenario))

    @property
    def sitting(self) -> Sitting:
        return self.presenter.sitting

    @property
    def game(self) -> Game:
        return self.sitting.game

    @property
    def game_kept_at(self) -> Path | None:
        return self.sitting.keeper.path

    def play(self, action: Action) -> None:
        """Take an action as a click would: the computer replies, and a refusal is shown."""
        self.host.show(self.presenter.perform(partial(self.presenter.give, action)))

    def draw(self) -> None:
        """Show the game as it stands. Call this after playing on `game` from Python."""
        self.host.show([self.presenter.cue()])

    def _take(self, file: Document) -> bool:
        """Open a saved game or a scenario in place of this one, which is then on offer."""
        self.sitting.check_kept()
        game, left = game_in(file), self.game_kept_at
        if game.rules != self.game.rules:
            self.presenter.coach, self.presenter.opponent = {}, "standard"
        self.presenter.seat_at(Sitting(game, self.sitting.computers))
        self.sitting.keeper.go_on_with(file)
        self.files.name.value = f"{slug(game.scenario)}.json"
        self.latest.offer_replaced(left, self.game_kept_at)
        self.files.forget()
        self.draw()
        return not is_scenario(file)

    def still_svg(self) -> str | None:
        return still_of(self.presenter.frame().picture)

    def frozen(self) -> str:
        solid = self.presenter.cue().solid
        return solid() if solid else ""

    def still_html(self) -> str:
        frame = self.presenter.frame()
        return markup(node("p", (node("b", f"{frame.title}. "), " ".join(frame.prompt))))
