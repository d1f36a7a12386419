"""What every scenario of every game must do, under seeded random play."""

import dataclasses
import json
from functools import cache
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

import rulesbook as rb
from rulesbook.book.lookup import by_mark
from rulesbook.catalog import load_bytes, title
from rulesbook.core import loading, saving
from rulesbook.core.chance import chances
from rulesbook.core.dice import SeededDice
from rulesbook.core.figures import using
from rulesbook.core.game import STRIDE
from rulesbook.core.notation import write_event
from rulesbook.core.plain_data import from_data, to_data
from rulesbook.core.rules import Rules
from rulesbook.core.seat import Seat

TESTS = Path(__file__).parent
MAX_MOVES = 60_000
GUIDED_MOVES = 400
SAMPLES = 25  # positions examined closely in each game

every_scenario = pytest.mark.parametrize(
    ("name", "scenario"), [(name, scenario) for name in rb.games() for scenario in rb.scenarios(name)]
)


@cache
def random_game(name, scenario, seed):
    """A copy of the game before each move, and at the end.

    Pure chance seldom gets far into a fight, so with seed 2 `standard` makes most of the first moves.
    """
    game, rng = rb.new_game(name, scenario, seed=seed, study=True), Random(seed)
    positions = [game.copy()]
    while game.to_act is not None:
        assert len(positions) < MAX_MOVES, "random play does not end"
        assert game.to_act in game.sides and game.outcome is None
        actions = game.legal_actions()
        assert len(actions) > 0, f"dead end: {game.prompt}"
        guided = seed == 2 and len(positions) < GUIDED_MOVES and "standard" in game.rules.opponents
        game.play(rb.advise(game, rng=rng).action if guided and rng.random() < 0.9 else rng.choice(actions))
        positions.append(game.copy())
    return positions


def sample(name, scenario, count=SAMPLES):
    """Unfinished positions from two games."""
    positions = [*random_game(name, scenario, 1)[:-1], *random_game(name, scenario, 2)[:-1]]
    return [game.copy() for game in Random(0).sample(positions, min(count, len(positions)))]


def some(actions, count, rng):
    return [actions[i] for i in rng.sample(range(len(actions)), min(count, len(actions)))]


def seen_by(game, side):
    return game.view(side), [str(event) for event in game.log_for(side)]


def everything(game):
    return saving.encode(game), game.to_act, game.prompt


@every_scenario
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_random_play_ends_with_an_explained_outcome(name, scenario, seed):
    game = random_game(name, scenario, seed)[-1]
    assert set(game.outcome.winners) <= set(game.sides)
    assert game.outcome.reason and game.outcome.rule
    assert len(game.legal_actions()) == 0
    for side in game.sides:
        assert all(event.rule and event.text for event in game.log_for(side))


@every_scenario
def test_what_must_always_be_true_is(name, scenario):
    """Each function `always_...(before, moment)` in tests/<game>/invariants*.py holds at every move."""
    modules = [import_module(f"tests.{name}.{path.stem}") for path in (TESTS / name).glob("invariants*.py")]
    laws = [law for module in modules for title, law in vars(module).items() if title.startswith("always_")]
    for seed in (1, 2, 3):
        for before, moment in pairwise(random_game(name, scenario, seed)[-1].now.history()):
            assert moment.side == before.state.to_act
            for law in laws:
                law(before.state, moment)


@every_scenario
def test_a_forgotten_state_comes_back_as_it_was(name, scenario):
    game, rng = rb.new_game(name, scenario, seed=5), Random(5)
    states = [game.now.state]
    while game.to_act and len(states) < 200:
        game.play(rng.choice(game.legal_actions()))
        states.append(game.now.state)
    moments = game.now.history()
    assert sum(moment.kept is not None for moment in moments) <= len(moments) // STRIDE + 8
    assert [moment.state for moment in reversed(moments)] == states[::-1]


@every_scenario
def test_offered_actions_are_accepted_and_read_well(name, scenario):
    rng = Random(0)
    for game in sample(name, scenario):
        assert game.prompt
        before = to_data(game.now.state)
        for action in [game.legal_actions()[0], *some(game.legal_actions(), 12, rng)]:
            assert str(action) and str(action) != repr(action)
            assert repr(action.typed()) == repr(action) and hash(action), "an offer's fields are trusted in play"
            game.copy().play(action)
        assert to_data(game.now.state) == before, "playing on a copy changed the original"


ODD_VALUES = (None, True, -1, 0, 10**400, 1.5, float("nan"), "", "{0}", (), (10**9,), ("x",), [1], (1, 2), (1, 2, 3))


@cache
def trials(name, scenario):
    """Positions, each with actions that may not be on offer: from elsewhere, or with a field changed."""
    rng, games = Random(0), sample(name, scenario, 2 * SAMPLES)
    elsewhere = [action for game in games for action in some(game.legal_actions(), 4, rng)]
    values = {}
    for action in elsewhere:
        for field in dataclasses.fields(action):
            values.setdefault(field.name, []).append(getattr(action, field.name))
    found = []
    for game in games:
        offered = some(game.legal_actions(), 6, rng)
        changed = [
            dataclasses.replace(action, **{field.name: rng.choice(pool)})
            for action in offered
            for field in dataclasses.fields(action)
            for pool in (values.get(field.name, ODD_VALUES), ODD_VALUES)
        ]
        found.append((game, [*offered, *changed, *some(elsewhere, 8, rng), "fire", None]))
    return found


@every_scenario
def test_why_not_agrees_with_play_and_neither_changes_anything(name, scenario):
    refusals = 0
    for game, actions in trials(name, scenario):
        before = to_data(game.now.state)
        for action in actions:
            trial, foreseen = game.copy(), game.why_not(action)
            if foreseen is None:
                trial.play(action)
                assert all(event.text for event in trial.now.events)
                continue
            refusals += 1
            with pytest.raises(rb.IllegalAction) as refusal:
                trial.play(action)
            assert str(refusal.value) == str(foreseen) and foreseen.reason and trial.now is game.now
        assert to_data(game.now.state) == before
    assert refusals > 2 * len(trials(name, scenario))


@every_scenario
def test_every_event_and_refusal_cites_a_rule_that_a_chapter_words(name, scenario):
    histories = (random_game(name, scenario, seed)[-1].now.history() for seed in (1, 2, 3))
    cited = {event.rule for history in histories for moment in history for event in moment.events}
    refusals = (game.why_not(action) for game, actions in trials(name, scenario) for action in actions)
    cited |= {refusal.rule for refusal in refusals if refusal}
    assert sorted(cited - set(by_mark(name))) == []


def leaves(data):
    """Every key and value, as text."""
    if isinstance(data, dict):
        return {*data, *leaves(list(data.values()))}
    return {leaf for part in data for leaf in leaves(part)} if isinstance(data, list) else {str(data)}


@every_scenario
def test_an_action_concerns_pieces_that_are_in_view_and_its_odds_can_be_found(name, scenario):
    rng, with_pieces = Random(0), 0
    for game in sample(name, scenario):
        view = game.view(game.to_act)
        seen = leaves(to_data(view))
        for action in some(game.legal_actions(), 6, rng):
            pieces, target, place = game.rules.concerns(view, action)
            assert {str(piece) for piece in (*pieces, target) if piece is not None} <= seen, action
            assert json.dumps(to_data(place))
            with_pieces += bool(pieces)
            if rule := game.rules.forecast(view, action):
                assert sum(chances(rule).values()) == 1
    assert with_pieces


@every_scenario
def test_one_phase_of_the_track_is_lit(name, scenario):
    for game in sample(name, scenario):
        assert game.rules.step(game.now.state) is Rules.step(game.rules, game.now.state), "a shortcut disagrees"
        track = game.rules.track(game.view(game.to_act))
        assert [mark.is_lit for mark in track].count(True) == 1 and all(mark.title and mark.rule for mark in track)


@every_scenario
def test_save_load_and_replay_agree(name, scenario, tmp_path):
    for game in [*sample(name, scenario, 2), random_game(name, scenario, 1)[-1].copy()]:
        game.save(tmp_path / "game.json")
        loaded = rb.load(tmp_path / "game.json")
        assert len(loaded.now.history()) == len(game.now.history()), "the moves did not replay to the snapshot"
        assert loaded.outcome == game.outcome
        if game.to_act is not None:
            action = Random(0).choice(game.legal_actions())
            game.play(action)
            loaded.play(action)
        assert all(seen_by(loaded, side) == seen_by(game, side) for side in game.sides)


@every_scenario
def test_a_position_and_log_survive_with_no_replay(name, scenario, monkeypatch):
    games = sample(name, scenario, 2)
    monkeypatch.setattr(loading, "_replayed", lambda *_: None)
    for game in games:
        loaded = load_bytes(saving.encode(game), "game.json")
        assert loaded.now.before is None and loaded.now.state == game.now.state
        for side in game.sides:
            assert list(map(write_event, loaded.log_for(side))) == list(map(write_event, game.log_for(side)))


@every_scenario
def test_what_is_not_saved_can_be_worked_out_again(name, scenario):
    for game in sample(name, scenario, 80):
        state = from_data(game.rules.state_type, to_data(game.now.state), "The state")
        with using(game.figures):
            game.rules.restore(state)
        assert state == game.now.state


@every_scenario
def test_saving_at_every_move_gives_the_same_file_as_saving_once(name, scenario):
    positions = random_game(name, scenario, 2)[:-1][:60]
    game = positions[0].copy()
    encoder = saving.Encoder(game)
    for position in [*positions, *positions[::-7]]:  # and back, as by undo
        game.now = position.now
        encoder.encode()
    game.play(game.legal_actions()[-1])
    assert encoder.encode() == saving.encode(game)


def changeable(value, found):
    """Everything in `value` that can be written to, by id."""
    is_record = dataclasses.is_dataclass(value)
    if isinstance(value, dict | list | set) or (is_record and not value.__dataclass_params__.frozen):
        found[id(value)] = value
    if is_record:
        value = [getattr(value, field.name) for field in dataclasses.fields(value)]
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, tuple | list) else ():
        changeable(part, found)
    return found


@every_scenario
def test_a_seat_shares_nothing_that_can_be_changed_with_the_state(name, scenario):
    for game in sample(name, scenario, 12):
        own = changeable(game.now.state, {})
        for seat in (Seat(game, side) for side in game.sides):
            assert [value for key, value in changeable([seat.view(), seat.log()[-30:]], {}).items() if key in own] == []


@every_scenario
def test_a_seats_traffic_survives_json(name, scenario):
    rng = Random(0)
    for game in sample(name, scenario, 4):
        seat, twin = Seat(game, game.to_act), game.copy()
        report = json.loads(json.dumps(seat.report(), allow_nan=False))
        assert report == seat.report() and len(report["log"]) == len(seat.log())
        place = rng.randrange(len(report["choices"]))
        seat.play(report["choices"][place], report["moment"])
        twin.play(twin.legal_actions()[place])
        assert game.now.state == twin.now.state


@every_scenario
def test_undo_restores_the_game(name, scenario):
    for game in sample(name, scenario, 4):
        before = everything(game)
        game.play(Random(0).choice(game.legal_actions()))
        game.undo()
        assert everything(game) == before


@every_scenario
def test_a_secret_choice_changes_nothing_that_the_others_see(name, scenario):
    rng = Random(0)
    positions = [game for seed in (1, 2, 3) for game in random_game(name, scenario, seed)[1:]]
    after_secrets = [game for game in positions if game.now.action.secret and not game.now.revealed]
    for game in rng.sample(after_secrets, min(SAMPLES, len(after_secrets))):
        start = game.copy()
        start.undo()
        for action in some(start.legal_actions(), 4, rng):
            other = start.copy()
            other.play(action)
            if not action.secret or other.now.revealed or other.to_act != game.to_act:
                continue
            for side in set(game.sides) - {start.to_act}:
                assert other.view(side) == game.view(side), f"{side} can tell {action} from {game.now.action}"
                assert seen_by(other, side) == seen_by(game, side)
                if game.to_act == side:
                    assert other.prompt == game.prompt
                    assert len(other.legal_actions()) == len(game.legal_actions())


@every_scenario
def test_nothing_that_a_side_is_told_depends_on_a_secret(name, scenario):
    """Whatever `imagine` redraws is a secret, so it must leave no trace in a view, an offer or a refusal."""
    rng, redrawn = Random(0), 0
    for game, actions in trials(name, scenario):
        for side in game.sides:
            imagined = game.imagine(side, rng.randrange(1000))
            redrawn += imagined.now.state != game.now.state
            assert seen_by(imagined, side) == seen_by(game, side)
            assert (imagined.to_act, imagined.stage) == (game.to_act, game.stage)
            if side == game.to_act:
                offers, real = imagined.legal_actions(), game.legal_actions()
                assert (imagined.prompt, len(offers)) == (game.prompt, len(real))
                assert some(offers, 20, Random(0)) == some(real, 20, Random(0))
                assert [str(imagined.why_not(x)) for x in actions] == [str(game.why_not(x)) for x in actions]
                assert_told_alike(game, imagined, rng.choice(real))
    assert game.rules.has_secrets or not redrawn


def assert_told_alike(game, imagined, action):
    """A move whose events depend on a secret must call `log.reveal()`."""
    moments = [either.moment_after(action, SeededDice(0)) for either in (game, imagined)]
    if not any(moment.revealed for moment in moments):
        real, other = ([str(x) for x in moment.events if not x.only or game.to_act in x.only] for moment in moments)
        assert real == other


@pytest.mark.parametrize(
    "rules", [rules for name in rb.games() for rules in title(name).rules], ids=lambda x: f"{x.game}-{x.name}"
)
def test_imagining_redraws_something_if_there_are_secrets(rules):
    games = (game for scenario in rules.scenarios for game in sample(rules.game, scenario, 200))
    is_redrawn = (game.imagine(side, 1).now.state != game.now.state for game in games for side in game.sides)
    assert any(is_redrawn) == rules.has_secrets


@every_scenario
def test_an_imagined_game_plays_on_with_other_dice_and_can_be_saved(name, scenario):
    rng = Random(0)
    for game in sample(name, scenario, 8):
        before, side = to_data(game.now.state), rng.choice(game.sides)
        imagined = game.imagine(side, game.seed)
        assert imagined.seed != game.seed and imagined.now.state == game.imagine(side, game.seed).now.state
        for _ in range(60):
            if imagined.to_act:
                imagined.play(rng.choice(imagined.legal_actions()))
        assert to_data(game.now.state) == before
    assert load_bytes(saving.encode(imagined), "game.json").now.state == imagined.now.state


@every_scenario
def test_each_opponent_offers_a_legal_action_in_any_position(name, scenario):
    for game in sample(name, scenario, 10):
        for player in game.rules.opponents.keys() - {"expert"}:
            advice = rb.advise(game, player)
            assert advice.reason
            game.copy().play(advice.action)


@every_scenario
def test_the_expert_knows_neither_the_secrets_nor_the_coming_dice(name, scenario):
    for game in sample(name, scenario, 4):
        if "expert" in game.rules.opponents:
            before, advice = to_data(game.now.state), rb.advise(game, "expert", Random(1))
            assert advice.reason
            assert rb.advise(game.imagine(game.to_act, 7), "expert", Random(2)) == advice
            assert to_data(game.now.state) == before
            game.play(advice.action)
