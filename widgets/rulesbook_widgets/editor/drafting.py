"""A scenario as it is edited. It is always one that would begin."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from rulesbook import catalog
from rulesbook.core.errors import BadInput
from rulesbook.core.figures import using
from rulesbook.core.plain_data import from_data, to_data
from rulesbook.core.scenario import Scenario
from rulesbook.core.seat import Seat
from rulesbook.presenter.boards import board_of
from rulesbook.presenter.frame import Picture
from rulesbook.tabletop import Hand, Pane, Point
from rulesbook.tabletop.panes import Accents
from rulesbook.tabletop.shapes import Grip
from rulesbook_widgets.editor.stage import Data, Stage

MOST_UNDONE = 100


class Choice(NamedTuple):
    """A force, and perhaps one of its units, by their places in the lists."""

    force: int = 0
    unit: int | None = None


class Drafting:
    def __init__(self, stages: Sequence[type[Stage]], scenario: Scenario) -> None:
        self._stages = {stage.rules: stage for stage in stages}
        self.open(scenario)

    def open(self, scenario: Scenario) -> None:
        self._take_up(scenario, Choice())
        self._past: list[tuple[Scenario, Choice]] = []
        self._last_edit: Hashable = None

    def _stage_for(self, scenario: Scenario) -> Stage:
        if scenario.rules.name not in self._stages or not self._stages[scenario.rules.name].can_edit(scenario.setup):
            raise BadInput(f"The editor makes battles that have yet to begin, unlike {scenario.briefing.title}.")
        return self._stages[scenario.rules.name](to_data(scenario.setup))

    def _take_up(self, scenario: Scenario, chosen: Choice) -> None:
        """Nothing changes unless it can be begun and drawn."""
        stage, game = self._stage_for(scenario), catalog.new_game(scenario.rules.game, scenario, seed=0)
        stage.lay_out(game)
        with using(game.figures):
            board = board_of(game, game.sides[0], Seat(game, game.sides[0]).chronicle.entries())
            keys, goal, flaw = stage.keys(board.view), board.goal(), stage.flaw(board.view)
            loose = {key for key, unit in zip(keys, stage.all_units(), strict=True) if not stage.is_placed(unit)}
            panes = [_overview(pane, stage.whole(pane, board.view), loose) for pane in board.panes(Hand())]
        self.scenario, self.stage, self.board, self._panes = scenario, stage, board, panes
        self.goal, self.flaw = goal, flaw
        choices = [Choice(i, j) for i in range(len(stage.forces())) for j in range(len(stage.units(i)))]
        self._keys = dict(zip(choices, keys, strict=True))
        self.chosen = chosen if chosen in self._keys else Choice(min(chosen.force, len(stage.forces()) - 1))

    # Editing. Edits of the same `kind` in a row, such as a drag, are undone as one.

    def become(self, scenario: Scenario, chosen: Choice | None = None, kind: Hashable = None) -> None:
        before = self.scenario, self.chosen
        if "title" in vars(scenario.setup):
            scenario = replace(scenario, setup=replace(scenario.setup, title=scenario.briefing.title))
        if scenario == self.scenario:
            return
        self._take_up(scenario, chosen or self.chosen)
        if kind is None or kind != self._last_edit:
            self._past = [*self._past[1 - MOST_UNDONE :], before]
        self._last_edit = kind

    def edit(self, change: Callable[[Stage], object], kind: Hashable = None) -> None:
        """If `change` gives a unit, that is chosen."""
        stage, chosen = self._stage_for(self.scenario), self.chosen
        made = change(stage)
        for force in range(len(stage.forces())):
            chosen = next((Choice(force, i) for i, unit in enumerate(stage.units(force)) if unit is made), chosen)
        setup = from_data(self.scenario.rules.setup_type, stage.setup, "The set-up")
        self.become(replace(self.scenario, setup=setup), chosen, kind)

    def word(self, **parts: str) -> None:
        self.become(replace(self.scenario, briefing=self.scenario.briefing._replace(**parts)), kind=tuple(parts))

    def set_options(self, options: Mapping[str, Any]) -> None:
        usual = to_data(self.scenario.rules.options_type())
        self.become(replace(self.scenario, options={name: x for name, x in options.items() if x != usual[name]}))

    def move(self, pane: str, point: Point) -> None:
        place, shown = self.board.place_at(pane, point), self.shown
        self.edit(lambda stage: stage.place(self.unit_in(stage), pane, place, shown), ("move", self.chosen))

    def paint(self, brush: str, pane: str, point: Point) -> None:
        self.edit(lambda stage: stage.brushes()[brush](pane, self.board.place_at(pane, point)))

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    def undo(self) -> None:
        if self._past:
            self._take_up(*self._past.pop())
            self._last_edit = None

    # What is chosen.

    def choose(self, chosen: Choice) -> None:
        self.chosen, self._last_edit = chosen, None

    def choice_of(self, piece: Any) -> Choice | None:
        return next((choice for choice, key in self._keys.items() if key == piece), None)

    def unit_in(self, stage: Stage) -> Data:
        if self.chosen.unit is None:
            raise BadInput("Choose a unit first.")
        return stage.units(self.chosen.force)[self.chosen.unit]

    @property
    def shown(self) -> Any:
        return self.stage.shown(self.board.view, self._keys.get(self.chosen))

    def labels(self) -> list[str]:
        """Of the chosen force's units."""
        force = self.chosen.force
        return [self.stage.label(unit, self._keys[Choice(force, i)]) for i, unit in enumerate(self.stage.units(force))]

    def picture(self, is_in_hand: bool, pointed: tuple[str, Point] | None = None) -> Picture:
        """While the chosen unit `is_in_hand` it can be dragged, and its ghost follows the pointer."""
        key, panes, accents = self._keys.get(self.chosen), [], {}
        for pane in self._panes:
            held = [piece for piece in pane.pieces if piece.key == key and is_in_hand]
            ghost = [it._replace(at=pointed[1], label="") for it in held if pointed and pointed[0] == pane.key]
            panes.append(pane._replace(marks=[*pane.marks, *(Grip(it.at, it.colour) for it in held)]))
            accents[pane.key] = Accents([piece.key for piece in held], ghost=ghost)
        return Picture(panes, accents)


def _overview(pane: Pane, whole: Any, loose: set[Hashable]) -> Pane:
    """The whole map, with no orders marked. The units that their players will set up are faint."""
    pieces = [piece._replace(is_due=False, is_faint=piece.key in loose) for piece in pane.pieces]
    camera = {"focus": whole, "scene": whole, "follows": False, "scales": (0.001, pane.scales[1])}
    return pane._replace(pieces=pieces, spots=(), **camera)
