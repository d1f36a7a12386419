"""What every scenario of every game must do, under seeded random play."""

import dataclasses
import json
from functools import cache
from random import Random

import pytest

import rulesbook as rb
from rulesbook.catalog import load_bytes
from rulesbook.core import saves
from rulesbook.core.figures import using
from rulesbook.core.notation import write_event
from rulesbook.core.records import from_data, to_data
from rulesbook.core.seat import Seat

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
    return saves.encode(game), game.to_act, game.prompt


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
def test_offered_actions_are_accepted_and_read_well(name, scenario):
    rng = Random(0)
    for game in sample(name, scenario):
        assert game.prompt
        before = to_data(game.now.state)
        for action in [game.legal_actions()[0], *some(game.legal_actions(), 12, rng)]:
            assert str(action) and str(action) != repr(action)
            game.copy().play(action)
        assert to_data(game.now.state) == before, "playing on a copy changed the original"


@every_scenario
def test_a_refusal_names_its_rule_and_changes_nothing(name, scenario):
    rng, games = Random(0), sample(name, scenario)
    elsewhere = [action for game in games for action in some(game.legal_actions(), 2, rng)]
    refusals = 0
    for game in games:
        before = to_data(game.now.state), game.now
        for action in [*some(elsewhere, 12, rng), "fire", None]:
            trial = game.copy()
            try:
                trial.play(action)
            except rb.IllegalAction as refusal:
                refusals += 1
                assert refusal.rule and refusal.rule in str(refusal)
                assert to_data(trial.now.state) == before[0] and trial.now is before[1]
    assert refusals >= 2 * len(games)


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
    monkeypatch.setattr(saves.reading, "_replayed", lambda *_: None)
    for game in games:
        loaded = load_bytes(saves.encode(game), "game.json")
        assert loaded.now.before is None and loaded.now.state == game.now.state
        for side in game.sides:
            assert list(map(write_event, loaded.log_for(side))) == list(map(write_event, game.log_for(side)))


@every_scenario
def test_what_is_not_saved_can_be_worked_out_again(name, scenario):
    for game in sample(name, scenario, 80):
        state = from_data(game.rules.state_type, to_data(game.now.state), "The state")
        with using(game.figures):
            game.rules.fill_caches(state)
        assert state == game.now.state


@every_scenario
def test_saving_at_every_move_gives_the_same_file_as_saving_once(name, scenario):
    positions = random_game(name, scenario, 2)[:60]
    game = positions[0].copy()
    encoder = saves.Encoder(game)
    for position in [*positions, *positions[::-7]]:  # and back, as by undo
        game.now = position.now
        encoder.encode()
    game.play(game.legal_actions()[-1])
    assert encoder.encode() == saves.encode(game)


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
def test_each_opponent_offers_a_legal_action_in_any_position(name, scenario):
    for game in sample(name, scenario, 10):
        for player in game.rules.opponents:
            advice = rb.advise(game, player)
            assert advice.reason
            game.copy().play(advice.action)
