"""Saved games (docs/saves.md): the moves with their rolls, and a snapshot in case a rule has changed."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from os import PathLike
from typing import Any

from rulesbook.core.actions import Action, EnterRoll
from rulesbook.core.dice import ScriptedDice
from rulesbook.core.errors import BadInput, FileError, RulesbookError, unknown
from rulesbook.core.events import Event
from rulesbook.core.figures import Cell, Figures
from rulesbook.core.files import Format, write_file
from rulesbook.core.game import Game
from rulesbook.core.history import Moment
from rulesbook.core.records import from_data, to_data
from rulesbook.core.rules import Rules

SAVE = Format("Rulesbook save", 1)

FindRules = Callable[[str, str], Rules[Any, Any, Any]]


@dataclass
class Move:
    action: str
    fields: dict[str, Any]
    rolls: tuple[int, ...]


@dataclass
class Line:
    """An event as it was worded when the game was saved."""

    rule: str
    text: str
    only: tuple[str, ...] | None
    kind: str
    unprinted: tuple[Cell, ...]


@dataclass
class Position:
    state: Any
    rolled: int
    log: list[Line]


@dataclass
class Save:
    game: str
    rules: str
    scenario: str
    setup: Any
    options: Any
    seed: int
    script: tuple[int, ...] | None
    study: bool
    figures: list[Cell]
    strict: bool
    earlier: tuple[Move, ...]
    resumed: Position | None
    moves: list[Move]
    waiting: Move | None
    snapshot: Position


def _checksum(body: dict[str, Any]) -> str:
    return sha256(json.dumps(body, sort_keys=True).encode()).hexdigest()


def _move(action: Action, rolls: tuple[int, ...]) -> Move:
    return Move(type(action).__name__, to_data(action), rolls)


def _line(event: Event) -> Line:
    unprinted = tuple(cell._replace(note="") for cell in event.cells if cell.is_unprinted)
    return Line(event.rule, event.text, event.only, "heading" * (event.kind == "heading"), unprinted)


def _position(moment: Moment) -> Position:
    log = [_line(event) for past in moment.history() for event in past.events]
    return Position(to_data(moment.state), moment.rolled, log)


def encode(game: Game) -> bytes:
    first, *later = game.now.history()
    body = to_data(
        Save(
            game=game.rules.game,
            rules=game.rules.name,
            scenario=game.scenario,
            setup=to_data(game.setup),
            options=to_data(game.options),
            seed=game.seed,
            script=game.now.script,
            study=game.study,
            figures=sorted(game.figures.cells),
            strict=game.figures.strict,
            earlier=first.earlier or (),
            resumed=None if first.earlier is None else _position(first),
            moves=[_move(moment.action, moment.rolls) for moment in later if moment.action],
            waiting=_move(game.waiting.action, game.waiting.typed) if game.waiting else None,
            snapshot=_position(game.now),
        )
    )
    return SAVE.encode({"checksum": _checksum(body), **body})


def write(game: Game, path: str | PathLike[str]) -> None:
    write_file(path, encode(game), replace=True)


def decode(content: bytes, origin: str, find_rules: FindRules) -> Game:
    body = SAVE.decode(content, origin)
    # The checksum tells a damaged file from a sound one that a corrected rule no longer replays.
    if body.pop("checksum", None) != _checksum(body):
        raise FileError(f"{origin} is damaged or was edited: its contents do not match its checksum.")
    try:
        save = from_data(Save, body, "The save")
        return _restore(save, find_rules(save.game, save.rules))
    except BadInput as error:
        raise FileError(f"{origin} cannot be opened. {error}") from None


def _action(move: Move, game: Game) -> Action:
    kinds = {kind.__name__: kind for kind in game.rules.action_types}
    if move.action not in kinds:
        raise unknown("action", move.action, kinds)
    return from_data(kinds[move.action], move.fields, f"The action {move.action}")


def _moment(position: Position, earlier: tuple[Move, ...], game: Game) -> Moment:
    events = [Event(x.rule, "{}", (x.text,), (), x.unprinted, x.only, x.kind) for x in position.log]
    state = from_data(game.rules.state_type, position.state, "The snapshot")
    return Moment(None, state, events=events, rolled=position.rolled, script=game.now.script, earlier=earlier)


def _replays(game: Game, moves: list[Move], snapshot: Moment) -> bool:
    """Play `moves` on `game`, and say whether they still lead to the snapshot."""
    try:
        for move in moves:
            game.now = game.step(_action(move, game), ScriptedDice(move.rolls))._replace(script=snapshot.script)
    except RulesbookError:
        return False
    return bool(game.now.state == snapshot.state) and game.now.rolled == snapshot.rolled


def _restore(save: Save, rules: Rules[Any, Any, Any]) -> Game:
    game = Game(
        rules,
        save.scenario,
        from_data(rules.setup_type, save.setup, "The set-up"),
        from_data(rules.options_type, save.options, "The options"),
        seed=save.seed,
        script=save.script,
        study=save.study,
        figures=Figures(save.figures, save.strict),
    )
    if save.resumed:
        game.now = _moment(save.resumed, save.earlier, game)
    snapshot = _moment(save.snapshot, (*save.earlier, *save.moves), game)
    if not _replays(game, save.moves, snapshot):
        game.now = snapshot
    if save.waiting:
        for action in (_action(save.waiting, game), *map(EnterRoll, save.waiting.rolls)):
            game.play(action)
    return game
