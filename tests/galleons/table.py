"""Playing a position with chosen dice, through `game.play`."""

from dataclasses import replace

import pytest

import rulesbook as rb
from rulesbook import galleons as sg
from rulesbook.core.actions import EnterRoll


def start(*ships, begin="fire", map="open", wind=0, mission="open", **options):
    setup = sg.position(*ships, begin=begin, map=map, wind=wind, mission=mission)
    return rb.new_game("galleons", setup, dice="typed", **options)


def do(game, action, *rolls, rest=None):
    """Play an action that takes exactly these rolls, and then any number of `rest`."""
    game.play(action)
    for roll in rolls:
        assert game.waiting, f"{action} did not need the roll {roll}"
        game.play(EnterRoll(roll))
    while game.waiting and rest:
        totals = game.waiting.throw.totals
        is_initiative = "initiative" in game.waiting.throw.why
        roll = 6 - game.sides.index(game.waiting.throw.why.partition("(")[2][:-1]) if is_initiative else rest
        game.play(EnterRoll(min(max(roll, totals[0]), totals[-1])))
    assert not game.waiting, f"{action} also needs {game.waiting.throw}"
    return game


def idle_until(game, phase, turn=None, side=None, rest=2):
    """Take the first action, which does nothing much, until that step. The first side always moves first."""
    while game.to_act and not (
        state(game).phase == phase and turn in (None, state(game).turn) and side in (None, game.to_act)
    ):
        do(game, game.legal_actions()[0], rest=rest)
    return game


def cease(game, *rolls, rest=None):
    """Everyone holds what fire is left, and the damage is rolled."""
    while True:
        trial = game.copy()
        trial.play(sg.CeaseFire())
        if trial.waiting or state(trial).phase != "fire" or state(trial).order != state(game).order:
            return do(game, sg.CeaseFire(), *rolls, rest=rest)
        game.play(sg.CeaseFire())


def state(game):
    return game.now.state


def unit(game, name):
    return state(game).find(name)


def refused(game, action):
    with pytest.raises(rb.IllegalAction) as refusal:
        game.play(action)
    return refusal.value.rule


def move(name, *steps):
    return sg.Move(name, steps)


def ours(design="Sky Runner", at=(13, 10), **sheet):
    return sg.ship(design, "Us", at, **{"name": "A", **sheet})


def theirs(design="Sky Runner", at=(13, 8), **sheet):
    return sg.ship(design, "Them", at, **{"name": "B", **sheet})


def armed(base, *mounts, **changes):
    """A class with other weapons."""
    return replace(sg.stock(base), name="Trial", mounts=tuple(sg.Mount(*mount) for mount in mounts), **changes)


def without(ship, *stations):
    ship.crew = {station: men for station, men in ship.crew.items() if station not in stations}
    return ship


def told(game, words):
    return any(words in event.text for event in game.log)
