"""The games by name: their scenarios, tables and rulings, and new and saved games."""

import dataclasses
import os
import secrets
import warnings
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib import import_module
from os import PathLike
from typing import Any, Literal

from rulesbook.core import house_rules as house_file
from rulesbook.core import loading
from rulesbook.core import scenario as scenario_file
from rulesbook.core.errors import BadInput, FileError, RulesbookError, true_or_false, unknown, whole_number
from rulesbook.core.figure_trials import unplayable
from rulesbook.core.figures import IN_FORCE, Figures
from rulesbook.core.files import read_bytes
from rulesbook.core.game import MAX_SEED, Game
from rulesbook.core.house_rules import HOUSE_RULES, HouseRules
from rulesbook.core.plain_data import from_data
from rulesbook.core.rules import Rules, Title
from rulesbook.core.rulings import Omission, Rulings, register
from rulesbook.core.scenario import SCENARIO, Scenario
from rulesbook.core.tables import Table, load_table, table_names

# This line is all that the shared code needs to know of a game (docs/adding-a-game.md).
_GAMES = ("battlefleet", "galleons", "battlespace", "ftcamp")

House = HouseRules | str | PathLike[str]  # a set of house rules, or its file


def games() -> tuple[str, ...]:
    """The names of the games."""
    return _GAMES


def known_game(game: str) -> str:
    """The name, checked without importing the game."""
    if game not in _GAMES:
        raise unknown("game", game, games())
    return game


def title(game: str) -> Title:
    return _title(known_game(game))


@cache
def _title(game: str) -> Title:
    found: Title = import_module(f"rulesbook.{game}").TITLE
    return found


def scenarios(game: str) -> tuple[str, ...]:
    """The names of a game's scenarios."""
    return tuple([name for rules in title(game).rules for name in rules.scenarios])


def tables(game: str) -> tuple[str, ...]:
    """The names of a game's tables."""
    return table_names(known_game(game))


def table(game: str, name: str) -> Table:
    """One table. Its `cells` are a DataFrame with each figure's source."""
    return load_table(known_game(game), str(name))


def rulings(game: str, *names: str) -> Rulings:
    """The named rulings, or a game's whole register."""
    known = register(known_game(game)).rulings
    for name in names:
        if str(name) not in known:
            raise unknown(f"{game} ruling", name, known)
    return Rulings(known[name] for name in names or known)


def omissions(game: str) -> tuple[Omission, ...]:
    """The parts of a rulebook that the engine leaves out."""
    return tuple(register(known_game(game)).omissions.values())


def new_game(
    game: str,
    scenario: object,
    seed: int | None = None,
    *,
    dice: Literal["seeded", "typed"] | Iterable[int] = "seeded",
    study: bool = False,
    strict: bool | None = None,
    figures: Figures | None = None,
    house: House | None = None,
    **options: Any,
) -> Game:
    """Start a game.

    `scenario` is a name from `scenarios(game)`, a scenario file, or a set-up of your own. `dice` may be "typed", for
    real dice, or a list of totals to use first. `study` lets undo pass die rolls. `strict` refuses results that
    rest on stand-ins for lost figures. `house` is a set of house rules, or its file, for this game alone. Other
    keywords are the game's options, such as `turn_limit`. They outrank the set's, which outrank a scenario file's.
    """
    scenario, briefing = resolved(game, scenario), None
    rules, name, setup = _find_scenario(game, scenario)
    figures = figures or IN_FORCE.get()
    if not isinstance(figures, Figures):
        raise BadInput(
            f"figures must be a Figures, such as another game's .figures, not a {type(figures).__name__}. "
            "To change one figure, use house rules or rb.set_figure."
        )
    if house is not None:
        house = house_rules(house, figures)
        if house.game != game:
            raise BadInput(f"The house rules {house.name!r} are for {house.game}, not {game}.")
        figures, options = house.over(figures), house.options_for(rules) | options
    if isinstance(scenario, Scenario):
        briefing, options = scenario.briefing, {**scenario.options, **options}
    if options:
        check_options(game, scenario, options)
    begun = Game(
        rules,
        name,
        setup,
        from_data(rules.options_type, options, "The options") if options else rules.options_type(),
        seed=secrets.randbits(32) if seed is None else whole_number("The seed", seed, -MAX_SEED, MAX_SEED),
        script=_script(dice),
        study=true_or_false("study", study),
        figures=figures if strict is None else Figures(figures.cells, true_or_false("strict", strict)),
    )
    begun.briefing, begun.house = briefing, house.in_force(begun.options) if house else None
    return begun


def house_rules(house: House, under: Figures | None = None) -> HouseRules:
    """A set of house rules, read if it is a file, and checked. `under` are the figures that it is to lie over."""
    if isinstance(house, str | PathLike):
        return house_rules_in(read_bytes(house, HOUSE_RULES.limit), str(house), under)
    if not isinstance(house, HouseRules):
        raise BadInput(f"house must be an rb.HouseRules, or the name of its file, not a {type(house).__name__}.")
    checked, under = house.checked(title(house.game).rules), under or IN_FORCE.get()
    if checked.figures and (problem := _first_problem(under, checked.over(under))):
        raise BadInput(problem)
    return checked


def house_rules_in(content: bytes, origin: str, under: Figures | None = None) -> HouseRules:
    house = house_file.decode(content, origin)
    try:
        return house_rules(house, under)
    except RulesbookError as error:
        raise FileError(f"{origin} cannot be opened. {error}") from None


@lru_cache(maxsize=32)  # a trial takes up to half a second
def _first_problem(under: Figures, varied: Figures) -> str:
    problems = unplayable(sorted(under.cells), varied.variants, title)
    return next((f"The house rules' figure for {cell.address}: {problem}" for cell, problem in problems), "")


def resolved(game: str, scenario: object) -> object:
    """`scenario` as it is, unless it names a file, which is then read."""
    if isinstance(scenario, str) and scenario not in scenarios(game):
        return load_scenario(scenario) if scenario.lower().endswith(".json") or os.path.isfile(scenario) else scenario
    return load_scenario(scenario) if isinstance(scenario, PathLike) else scenario


def load_scenario(path: str | PathLike[str]) -> Scenario:
    """Read a scenario file."""
    return scenario_in(read_bytes(path, SCENARIO.limit), str(path))


def scenario_in(content: bytes, origin: str) -> Scenario:
    return scenario_file.decode(content, origin, _find_rules)


def check_options(game: str, scenario: object, names: Iterable[str]) -> None:
    """Refuse any name that is not an option of this scenario."""
    known = [field.name for field in dataclasses.fields(_find_scenario(game, scenario)[0].options_type)]
    for name in names:
        if name not in known:
            raise unknown("option", name, known)


def load(path: str | PathLike[str]) -> Game:
    """Open a saved game. If its moves no longer replay, a warning says so."""
    game = load_bytes(read_bytes(path), str(path))
    for notice in game.notices:
        warnings.warn(f"{path}: {notice}", stacklevel=2)
    return game


def load_bytes(content: bytes, origin: str) -> Game:
    """Open a saved game from a file's contents; `origin` names the file in any error."""
    return loading.decode(content, origin, _find_rules)


def _script(dice: str | Iterable[int]) -> tuple[int, ...] | None:
    if isinstance(dice, str):
        if dice not in ("seeded", "typed"):
            raise unknown("kind of dice", dice, ["seeded", "typed", "a list of totals"])
        return None if dice == "seeded" else ()
    if not isinstance(dice, Iterable):
        raise BadInput(f'dice must be "seeded", "typed" or a list of totals, not {dice!r}.')
    return tuple(whole_number("A scripted roll", total, 1, 1000) for total in dice)


def _find_scenario(game: str, scenario: object) -> tuple[Rules[Any, Any, Any], str, Any]:
    if isinstance(scenario := resolved(game, scenario), Scenario):
        if scenario.rules not in title(game).rules:
            raise BadInput(f"{scenario.briefing.title} is a scenario for {scenario.rules.game}, not {game}.")
        return scenario.rules, "custom", scenario.setup
    for rules in title(game).rules:
        if isinstance(scenario, rules.setup_type):
            return rules, "custom", scenario
        if isinstance(scenario, str) and scenario in rules.scenarios:
            return rules, scenario, rules.scenarios[scenario]
    raise unknown(f"{game} scenario", scenario, scenarios(game))


def _find_rules(game: str, name: str) -> Rules[Any, Any, Any]:
    known = {rules.name: rules for rules in title(game).rules}
    if name not in known:
        raise unknown(f"way to play {game} called", name, known)
    return known[name]
