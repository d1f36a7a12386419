"""The sequence machine tells a game's author of mistakes that would otherwise be silent."""

from collections import Counter
from dataclasses import make_dataclass

import pytest

import rulesbook as rb
from rulesbook.core import Job, Log, Rules, State, Step
from rulesbook.core.saving import encode


def state_with(hint, value):
    return make_dataclass("Battle", [("ships", hint)], bases=(State,))(value, job=Job("idle"))


@pytest.mark.parametrize("hint", [dict, dict[str, int], Counter[str]])
def test_a_copy_has_its_own_dicts(hint):
    state = state_with(hint, Counter(a=1))
    state.copy().ships["a"] = 2
    assert state.ships == {"a": 1}


@pytest.mark.parametrize("hint", [list, list[int], set[str], dict[str, int] | None])
def test_a_field_that_copies_would_share_is_refused(hint):
    with pytest.raises(TypeError, match=r"share Battle\.ships"):
        state_with(hint, {}).copy()


def test_steps_that_ask_nobody_do_not_hang():
    class Idle(Step):
        name = "idle"

    class Endless(Rules):
        name, steps, sides, start = "endless", (Idle(),), None, None

    with pytest.raises(RuntimeError, match="ask nobody"):
        Endless().play_on(State(job=Job("idle")), rb.rolls(), Log(rb.rolls()))


def test_an_imagined_game_does_not_carry_hidden_ships_in_its_set_up():
    game = rb.new_game("ftcamp", "border-station", seed=1)
    assert b"Anvil" in encode(game) and b"Anvil" not in encode(game.imagine("Blue", 1))
