"""Five turns of the duel, refereed on paper from the chapters alone. The figures here are the paper's."""

import re

import rulesbook as rb
from rulesbook import battlespace as bs
from rulesbook.core.actions import EnterRoll

NOSE = ("nose PPC", "nose autocannon", "nose LRM")
FORE_RIGHT = ("fore-right PPC", "fore-right autocannon", "fore-right LRM", "fore-right laser")


def fly(route):
    return bs.Fly(route), bs.EndMove()


def fire(target, *bays):
    """A ship that has a bay to spare must then say that it has finished."""
    return [bs.Aim(target, bay) for bay in bays]


def roll(*totals):
    return map(EnterRoll, totals)


def play(game, *orders):
    """Gives the numbers that were needed, to hit and then for control."""
    start = len(game.log)
    for order in orders:
        game.play(order)
    told = "\n".join(event.text for event in game.log[start:])
    return [int(number) for number in re.findall(r"(\d+)(?: to hit)?, rolls", told)]


def record(game, name):
    """Hex, velocity, and the armor on the nose, left, right and aft."""
    ship = game.view("Davion").units[name]
    return str(ship.hex), ship.velocity, [ship.craft.armor_on(side) for side in ("nose", "left", "right", "aft")]


def akatsuki(game):
    return game.view("Davion").units["Akatsuki"]


def test_the_engine_agrees_with_a_duel_refereed_from_the_chapters():
    game = rb.new_game("battlespace", "dropship-duel", dice="typed")

    # A tie for the Initiative, and fire at medium range.
    needed = play(
        game,
        bs.RollInitiative(),
        *roll(7, 7, 5, 9),
        *fly("+1 F3"),
        *fly("+1 F2 L F1"),
        *fire("Akatsuki", *NOSE, *FORE_RIGHT),
        *fire("Resolute", *FORE_RIGHT, "aft-right laser"),
        *roll(8, 7, 9, 8, 10, 8, 11),
        *roll(8, 4, 12, 7, 9),
        *roll(10, 4),
    )
    assert needed == [8] * 12
    assert record(game, "Resolute") == ("1011", 3, [14, 18, 18, 10])
    assert record(game, "Akatsuki") == ("2007", 3, [18, 18, 10, 10])

    # Both shots come in at a corner. Akatsuki has rolled over, so its 11 o'clock counts as 1.
    needed = play(
        game,
        bs.RollOver(),
        *fly("-1 F1 R F1 R"),
        *fly("+2 F5 -1"),
        *fire("Resolute", "nose LRM", "nose laser", "fore-right LRM", "fore-right laser"),
        bs.CeaseFire(),
        *fire("Akatsuki", *NOSE, "nose laser", *FORE_RIGHT),
        bs.TakeOn("Resolute", "Akatsuki", "right"),
        bs.TakeOn("Akatsuki", "Resolute", "right"),
        *roll(6, 5, 7, 9),
        *roll(6, 7, 8, 9, 6, 7, 8, 9, 5, 4),
        *roll(8, 6),
    )
    assert needed == [6] * 12
    assert record(game, "Resolute") == ("1508", 4, [14, 18, 12, 10])
    assert record(game, "Akatsuki") == ("1908", 2, [18, 18, 0, 10])
    assert akatsuki(game).craft.crossed_out == ["docking collar"]

    # Akatsuki evades at rest, and is hit on its bare side from 2 o'clock.
    needed = play(
        game,
        *(bs.Evade(), bs.Thrust(-2), bs.SpeedUpAfterwards(), bs.EndMove()),
        *fly("-1 F1 R F2"),
        *fire("Resolute", "nose LRM", "fore-right laser", "aft-right laser"),
        bs.CeaseFire(),
        *fire("Akatsuki", *NOSE, "fore-left LRM", "fore-left laser", "aft-left laser"),
        bs.CeaseFire(),
        *roll(8, 7, 11),
        *roll(6, 2, 3, 5, 8, 1, 3, 7, 4, 1, 9, 3, 1, 10, 6, 6),
        *roll(3, 1, 3, 1),  # the bays that are lost
        *roll(9, 3),
    )
    assert needed == [8] * 3 + [6] * 6
    assert record(game, "Resolute") == ("1809", 3, [14, 14, 12, 10])
    assert record(game, "Akatsuki") == ("1908", 1, [18, 18, 0, 10])
    craft = akatsuki(game).craft
    assert sorted(craft.crossed_out) == sorted(
        [
            *("docking collar", "fore-right weapons", "bridge", "radar"),
            *("K-F boom", "nose weapons", "computer", "bay 1 door"),
            *("landing gear", "aft-right weapons"),
        ]
    )
    lost = {str(craft.design.bays[place]) for place in craft.lost_bays}
    assert lost == {"nose LRM", "nose PPC", "fore-right LRM", "fore-right PPC", "aft-right laser"}

    # Resolute overthrusts. Akatsuki burns too hard for its damaged bridge.
    needed = play(
        game,
        *fly("+3 F4"),
        *fly("-2 F1 L L"),
        *fire("Resolute", "aft laser"),
        *fire("Akatsuki", "nose LRM", "fore-left LRM"),
        bs.CeaseFire(),
        *roll(7, 8, 7, 7),
        *roll(9, 3),
    )
    assert needed == [7, 8, 8, 8]
    assert record(game, "Resolute") == ("1909", 1, [14, 12, 12, 10])
    assert record(game, "Akatsuki") == ("1506", 4, [18, 18, 0, 8])
    assert akatsuki(game).out_of_control

    # Akatsuki drifts after Resolute has moved, whoever has the Initiative, and then recovers.
    needed = play(
        game,
        *fly("F1 L"),
        *fire("Resolute", "aft laser"),
        bs.CeaseFire(),
        *fire("Akatsuki", "nose LRM"),
        bs.CeaseFire(),
        *roll(10, 9, 8),
        *roll(9, 3),
    )
    assert needed == [11, 8, 8]
    assert record(game, "Resolute") == ("1908", 1, [14, 12, 12, 10])
    assert record(game, "Akatsuki") == ("1104", 4, [18, 18, 0, 6])
    assert not akatsuki(game).out_of_control
