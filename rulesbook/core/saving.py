"""A game as the bytes of a save. It is written at every click, so whatever has not changed is not encoded again."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from rulesbook.core.actions import Action
from rulesbook.core.history import Journal, Moment, Seating
from rulesbook.core.notation import write_action, write_event
from rulesbook.core.plain_data import saved_fields, to_data
from rulesbook.core.save_format import SAVE, canonical, checksum


class _Json(NamedTuple):
    """One value as JSON: `sorted` for the checksum, and `ordered` for the file, since ships keep their order."""

    sorted: bytes
    ordered: bytes


def _json(value: object) -> _Json:
    data = to_data(value)
    return _Json(canonical(data).encode(), json.dumps(data).encode())


def _members(**values: object) -> dict[str, _Json]:
    return {name: _json(value) for name, value in values.items()}


def _braced(members: Iterable[tuple[str, bytes]]) -> bytes:
    return b"{%b}" % b", ".join([b"%b: %b" % (json.dumps(name).encode(), value) for name, value in members])


def _sorted(members: Mapping[str, _Json]) -> bytes:
    return _braced((name, members[name].sorted) for name in sorted(members))


def _ordered(members: Mapping[str, _Json]) -> bytes:
    return _braced((name, value.ordered) for name, value in members.items())


def _object(members: Mapping[str, _Json]) -> _Json:
    return _Json(_sorted(members), _ordered(members))


def _array(items: list[bytes]) -> _Json:
    joined = b"[%b]" % b", ".join(items)
    return _Json(joined, joined)


def _move(action: Action, rolls: tuple[int, ...], followed: Iterable[Action] = ()) -> dict[str, Any]:
    return write_action(action) | {"rolls": rolls, "followed": [write_action(order) for order in followed]}


def _seats(seating: Seating) -> dict[str, Any]:
    return {"computers": seating.names, "viewer": seating.viewer} | ({"referee": True} if seating.is_refereed else {})


class _Mark(NamedTuple):
    """How much had been written when a moment was reached."""

    moment: Moment
    moves: int
    lines: int


class Encoder:
    """Encodes one game again and again, as it goes on."""

    def __init__(self, game: Journal) -> None:
        self._game = game
        first = game.now.history()[0]
        self._moves = [canonical(move).encode() for move in first.earlier or ()]
        self._lines: list[bytes] = []
        self._marks: list[_Mark] = []
        self._places: dict[int, int] = {}  # in `_marks`, by a moment's id
        self._pieces: dict[int, tuple[object, _Json]] = {}  # the last state's, by id; holding each keeps its id
        self._add(first)
        self._fixed = _members(
            rules=game.rules.name,
            scenario=game.scenario,
            briefing=game.briefing,
            house=game.house,
            sides=game.sides,
            setup=game.setup,
            options=game.options,
            seed=game.seed,
            study=game.study,
            figures=sorted(game.figures.cells),
            strict=game.figures.strict,
        )
        self._fixed["resumed"] = _json(None) if first.earlier is None else self._position()

    def encode(self) -> bytes:
        game = self._game
        self._catch_up()
        # These come first, since a list of saved games reads only the start of each file.
        body = _members(game=game.rules.game, name=game.name, stage=game.stage, is_over=game.to_act is None)
        body |= self._fixed | _members(
            seats=game.seating and _seats(game.seating),
            script=game.now.script,
            waiting=game.waiting and _move(game.waiting.action, game.waiting.typed),
        )
        body |= {"position": self._position(), "moves": _array(self._moves), "log": _array(self._lines)}
        seal = _members(format=SAVE.name, version=SAVE.version, checksum=checksum(_sorted(body)))
        return SAVE.within_limit(_ordered(seal | body))

    def _catch_up(self) -> None:
        new, moment = [], self._game.now
        while id(moment) not in self._places:
            assert moment.before
            new.append(moment)
            moment = moment.before
        while self._marks[-1].moment is not moment:  # these were taken back
            del self._places[id(self._marks.pop().moment)]
        del self._moves[self._marks[-1].moves :], self._lines[self._marks[-1].lines :]
        for moment in reversed(new):
            self._add(moment)

    def _add(self, moment: Moment) -> None:
        if moment.action:
            self._moves.append(canonical(_move(moment.action, moment.rolls, moment.followed)).encode())
        self._lines += [canonical(write_event(event)).encode() for event in moment.events]
        self._places[id(moment)] = len(self._marks)
        self._marks.append(_Mark(moment, len(self._moves), len(self._lines)))

    def _position(self) -> _Json:
        """The last mark's. A move leaves most ships as the very same objects, whose JSON is known."""
        known, self._pieces = self._pieces, {}

        def piece(value: object) -> _Json:
            if isinstance(value, dict):
                return _object({str(key): piece(inner) for key, inner in value.items()})
            self._pieces[id(value)] = entry = known.get(id(value)) or (value, _json(value))
            return entry[1]

        moment, moves, lines = self._marks[-1]
        state = {name: getattr(moment.state, name) for name in saved_fields(type(moment.state)) or ()}
        return piece({"state": state, "rolled": moment.rolled, "moves": moves, "lines": lines})


def encode(game: Journal) -> bytes:
    return Encoder(game).encode()
