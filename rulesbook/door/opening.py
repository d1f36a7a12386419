"""From a link to a game or a puzzle on the table, and back."""

from collections.abc import Iterable
from pathlib import Path

from rulesbook import catalog
from rulesbook.core.errors import FileError, unknown
from rulesbook.core.files import Document, read_document
from rulesbook.core.game import Game
from rulesbook.core.keeping import Kept, format_of, kept_folder, saved_work
from rulesbook.core.save_format import SAVE
from rulesbook.core.scenario import SCENARIO, Scenario
from rulesbook.core.sitting import Sitting
from rulesbook.door.links import Link
from rulesbook.learn.puzzles import Puzzle, puzzles
from rulesbook.learn.table import PuzzleTable
from rulesbook.presenter import Presenter
from rulesbook.presenter.levels import levels_first
from rulesbook.presenter.seating import sitting_for

PERSON = "person"  # as `against`, it seats people at every side


def named(what: str, name: str, known: Iterable[str]) -> str:
    """People retype links, so capitals do not count."""
    by_name = {it.casefold(): it for it in known}
    if name.casefold() not in by_name:
        raise unknown(what, name, by_name.values())
    return by_name[name.casefold()]


def is_scenario(file: Document) -> bool:
    return format_of(file.content) == SCENARIO.name


def begun(scenario: Scenario) -> Game:
    """With fresh dice. As for a save with no seats, the table asks who plays which side."""
    game = catalog.new_game(scenario.rules.game, scenario)
    game.origin = scenario.briefing.title
    return game


def game_in(file: Document) -> Game:
    if is_scenario(file):
        return begun(catalog.scenario_in(file.content, file.name))
    return catalog.load_bytes(file.content, file.name)


def resumed(file: Document) -> Sitting:
    sitting = Sitting(game_in(file))
    sitting.keeper.go_on_with(file)
    return sitting


def kept_file(link: Link) -> Path | None:
    return next((path for path in kept_folder().glob("*.json") if path.stem == link.saved), None)


def sitting_at(link: Link) -> Sitting:
    """The game that it names if that is kept here. Otherwise, as for a friend, the same start."""
    if path := kept_file(link):
        return resumed(read_document(path))
    sitting = sitting_for(*start_at(link))
    if link.saved:
        sitting.notices.append("The saved game that this link names is not here, so this is a new one.")
    return sitting


def start_at(link: Link) -> tuple[Game, str | None, str | None]:
    """The new game, your side, and the computer's way of playing the others."""
    if not link.scenario:
        raise FileError(f"The saved game {link.saved} is not here. It stays on the computer where it was played.")
    scenario = named(f"{link.game} scenario", link.scenario, catalog.scenarios(link.game))
    game = catalog.new_game(link.game, scenario, int(link.seed) if link.seed else None)
    side = named("side", link.side, game.sides) if link.side else None
    against = named("opponent", link.against, [*levels_first(game), PERSON]) if link.against else "standard"
    return game, side, None if against == PERSON else against


def puzzle_at(link: Link) -> Puzzle:
    known = {puzzle.name: puzzle for puzzle in puzzles(link.game)}
    return known[named(f"{link.game} puzzle", link.puzzle, known)]


def link_to(presenter: Presenter) -> Link:
    """The address of what is on the table, by which a reload finds it again."""
    if isinstance(presenter, PuzzleTable):
        return Link(presenter.puzzle.game, puzzle=presenter.puzzle.name)
    sitting = presenter.sitting
    game, saved = sitting.game, sitting.keeper.path.stem if sitting.keeper.path else ""
    if game.house or game.scenario not in game.rules.scenarios:
        return Link(game.rules.game, saved=saved)
    rival = next(iter(sitting.computers.values()), PERSON)
    side, against = sitting.viewer if sitting.computers else "", rival if isinstance(rival, str) else ""
    seed = "" if sitting.keeps_secrets else str(game.seed)  # it would deal the rival's secrets again, and the dice
    return Link(game.rules.game, game.scenario, side, "" if against == "standard" else against, seed, saved)


def kept_games() -> list[Kept]:
    """Those that a link can reach, newest first."""
    return [it for it in saved_work() if it.kind == SAVE.name and it.path.parent == kept_folder()]


def link_to_kept(kept: Kept) -> Link:
    return Link(kept.game if kept.game in catalog.games() else "", saved=kept.path.stem)
