"""A game from the bytes of a save: replayed if it can be, and otherwise resumed from its position."""

from collections.abc import Callable
from typing import Any

from rulesbook.core import version1
from rulesbook.core.actions import EnterRoll
from rulesbook.core.dice import ScriptedDice
from rulesbook.core.errors import BadInput, FileError, RulesbookError
from rulesbook.core.figures import Figures, using
from rulesbook.core.game import Game
from rulesbook.core.history import Moment, Seating
from rulesbook.core.plain_data import from_data, to_data
from rulesbook.core.rules import Rules
from rulesbook.core.save_format import SAVE, Move, Position, Save, canonical, checksum

FindRules = Callable[[str, str], Rules[Any, Any, Any]]

RESUMED = (
    "A rule or figure has changed since this game was saved, so its moves no longer replay. Its position and its log "
    "are whole, and play goes on by today's rules. Undo and Replay start from here."
)
UNROLLED = "The move that was waiting for dice cannot be finished under today's rules. Choose again."


def decode(content: bytes, origin: str, find_rules: FindRules) -> Game:
    version, body = SAVE.unpack(content, origin)
    # The checksum tells a damaged file from a sound one that a corrected rule no longer replays.
    if body.pop("checksum", None) != checksum(canonical(body).encode()):
        raise FileError(f"{origin} is damaged or was edited: its contents do not match its checksum.")
    try:
        save = from_data(Save, version1.upgrade_save(body) if version == 1 else body, "The save")
        game = _restore(save, find_rules(save.game, save.rules))
    except RulesbookError as error:
        raise FileError(f"{origin} cannot be opened. {error}") from None
    game.origin = origin
    return game


def _restore(save: Save, rules: Rules[Any, Any, Any]) -> Game:
    figures = Figures(save.figures, save.strict)
    with using(figures):
        position = _moment(save.position, save, rules)
        start = _moment(save.resumed, save, rules) if save.resumed else None
        try:
            setup: Any = from_data(rules.setup_type, save.setup, "The set-up")
        except RulesbookError:
            setup = save.setup  # today's rules would not begin this game, but they can finish it
    options = from_data(rules.options_type, save.options, "The options")
    game = Game(
        rules,
        save.scenario,
        setup,
        options,
        seed=save.seed,
        script=save.script,
        study=save.study,
        figures=figures,
        resumed=(save.sides, position),
    )
    game.briefing, game.house = save.briefing, save.house
    if seats := save.seats:
        if not {seats.viewer, *seats.computers} <= set(save.sides):
            raise BadInput("It seats a side that is not in the game.")
        game.seating = Seating(seats.computers, seats.viewer, seats.referee and not seats.computers)
    replayed = _replayed(game.copy(), start, save.moves[save.resumed.moves if save.resumed else 0 :])
    if replayed and replayed.rolled == position.rolled and _agrees(save.position.state, replayed.state):
        game.now = replayed
    else:
        game.notices += (RESUMED,)
    if save.waiting:
        _wait_again(game, save.waiting)
    return game


def _moment(position: Position, save: Save, rules: Rules[Any, Any, Any]) -> Moment:
    state = from_data(rules.state_type, position.state, "The position")
    rules.restore(state)
    events = [line.read() for line in save.log[: position.lines]]
    earlier = tuple(to_data(save.moves[: position.moves]))
    return Moment(None, state, jottings=events, rolled=position.rolled, script=save.script, earlier=earlier)


def _replayed(game: Game, start: Moment | None, moves: list[Move]) -> Moment | None:
    """Where `moves` lead under today's rules, or None if one of them is refused."""
    rules, script = game.rules, game.now.script
    if start is None and not isinstance(game.setup, rules.setup_type):
        return None
    try:
        game.now = start or game.opening(script)
        for move in moves:
            followed = None if move.followed is None else [order.read(rules) for order in move.followed]
            game.now = game.moment_after(move.read(rules), ScriptedDice(move.rolls), followed).with_script(script)
    except RulesbookError:
        return None
    return game.now


def _agrees(stored: Any, found: Any) -> bool:
    """Whether `found` is what was `stored`, apart from new fields and from which cells its figures rest on."""
    if isinstance(stored, dict):
        if isinstance(found, dict):
            entries = {str(key): value for key, value in found.items()}
            return stored.keys() == entries.keys() and all(_agrees(stored[key], entries[key]) for key in stored)
        names = stored.keys() - {"rests_on"}
        return all(hasattr(found, name) and _agrees(stored[name], getattr(found, name)) for name in names)
    if isinstance(stored, list):
        return isinstance(found, tuple | list) and len(stored) == len(found) and all(map(_agrees, stored, found))
    return bool(stored == found)


def _wait_again(game: Game, move: Move) -> None:
    trial = game.copy()
    try:
        for action in (move.read(game.rules), *map(EnterRoll, move.rolls)):
            trial.play(action)
    except RulesbookError:
        trial.waiting = None
    if trial.waiting:
        game.waiting = trial.waiting
    else:
        game.notices += (UNROLLED,)
